"""The strategy that does just what a page says."""

import numpy as np

from yahtzee_solver.arrays import Bools, Ints, distinct_columns
from yahtzee_solver.engine.actions import DecisionBatch
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import RulesError
from yahtzee_solver.objectives.simple.keeps import DICE, NO_HOLD, holds_of
from yahtzee_solver.objectives.simple.page import BONUS, UPPER, HoldRule, StrategyPage
from yahtzee_solver.rules.game import Rules

_UPPER_BOXES = (1 << DICE.sides) - 1


class Simple(Strategy):
    """Plays by a page, in any game with its boxes. It spends no spare rolls."""

    reads_sums = False

    def __init__(self, rules: Rules, page: StrategyPage | None = None) -> None:
        super().__init__(rules)
        self.page = page = page or StrategyPage.load()
        if rules.dice != DICE or list(rules.box_ids) != list(page.pars) or rules.lowest_wins:
            raise RulesError(
                f"The strategy simple is for Yahtzee's own dice, boxes and aim, and {rules.label} "
                "has others. Choose another strategy."
            )
        plain = np.array(list(page.pars.values()))
        self._pars = np.array([plain, [*page.bonus_pars.values(), *plain[DICE.sides :]]])
        """[whether the bonus is open, box]"""
        self._factors = np.ones_like(self._pars)
        self._factors[1, : DICE.sides] = page.multiplier

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        moves = np.full(len(hands), NO_HOLD)
        undecided = np.flatnonzero(rolls < self.rules.rolls)
        closed = self.closed(positions)
        for rule in self.page.holds:
            filled = closed[undecided]
            hand = hands[undecided]
            holds = holds_of(rule.keep)[filled & _UPPER_BOXES, hand]
            fits = (holds != NO_HOLD) & applies(self.rules, rule, filled, rolls[undecided])
            moves[undecided[fits]] = holds[fits]
            undecided = undecided[~fits]
        # A rule that keeps all the dice ends the turn, and where none fits, all are rolled again.
        moves[undecided] = self.rules.hands.holds - 1
        stops = np.flatnonzero(moves < self.rules.hands.count)
        moves[stops] = ~self.best_boxes(Decisions(positions[stops], hands[stops], rolls[stops]))
        return moves

    def best_boxes(self, decisions: Decisions) -> Ints:
        """[decision]: of the legal boxes with the best margin, the first on the card."""
        points = DecisionBatch(self.rules, decisions).points
        column = self.is_bonus_open(decisions.positions).astype(np.int64)
        margins = points * self._factors[column] - self._pars[column]
        boxes: Ints = np.where(points < 0, margins.min(initial=0) - 1, margins).argmax(axis=1)
        return boxes

    def closed(self, positions: Positions) -> Ints:
        """[position]: its filled boxes, and one more bit that is set unless the bonus is open."""
        bits: Ints = positions.filled | ~self.is_bonus_open(positions) << len(self.rules.boxes)
        return bits

    def is_bonus_open(self, positions: Positions) -> Bools:
        """Whether the upper bonus is still to be earned, and five alike in each box could do it."""
        is_open = np.zeros(len(positions), dtype=bool)
        for number, counter in enumerate(self.rules.counters):
            if counter.name == UPPER and counter.role == "bonus":
                total = positions.counters[:, number]
                sides = np.arange(DICE.sides)
                most = (~positions.filled[:, np.newaxis] >> sides & 1) @ (sides + 1) * DICE.number
                for tier in counter.tiers:
                    is_open |= (total < tier.reach) & (tier.reach <= total + most)
        return is_open

    def plan(self, positions: Positions) -> Ints:
        outcomes = self.rules.outcomes
        filled = positions.filled
        counters = positions.counters
        facts = outcomes.marks(filled, counters), outcomes.rolls(counters)
        examples, kinds = distinct_columns(np.array([*facts, self.is_bonus_open(positions)]))
        return super().plan(positions[examples])[kinds]


def applies(rules: Rules, rule: HoldRule, filled: Ints, rolls: Ints) -> Bools:
    """Whether a rule's conditions hold, given `Simple.closed`."""
    bits = {box: 1 << bit for bit, box in enumerate([*rules.box_ids, BONUS])}
    bits[UPPER] = _UPPER_BOXES

    def mask(boxes: tuple[str, ...]) -> int:
        return sum(bits[box] for box in boxes)

    fits: Bools = ~filled & mask(rule.all_filled) == 0
    if rule.any_open:
        fits &= ~filled & mask(rule.any_open) != 0
    return fits & (rolls == rule.roll) if rule.roll else fits

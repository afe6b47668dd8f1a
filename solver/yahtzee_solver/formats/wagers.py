"""A choice before the roll: a stake on the side of the card that the turn will score in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.engine.numpy_turn import TurnValues
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import MatchError, quote
from yahtzee_solver.formats.advisers import Advisers, Core, without_pay
from yahtzee_solver.formats.cards import Cards, Endings, Move
from yahtzee_solver.formats.contest import ONLY, Contest, Declared, Objective
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.writer import Content

LEAST_STAKE, FINE = 5, 20
LEFT, RIGHT, NO_BET = 0, 1, -1
SIDES = {"left": LEFT, "right": RIGHT, "none": NO_BET}
_SIDE_ALIASES = {"lhs": "left", "upper": "left", "rhs": "right", "lower": "right"}
_SHARES = np.linspace(0, 1, 11)
"""The stakes that are weighed, as shares of the cash."""
_RUIN = 1e-4
"""What is left of a fortune that is lost, where 0 has no logarithm."""
_MOST_CASH = 1e15
_LATER = "later turns are solved without the two bonuses and with stakes in tenths of the cash"
_ERROR = "In simulated standard games it is off by 0.2"


class Utility(NamedTuple):
    """What a player wants of the final cash."""

    objective: Objective
    at_end: float
    worth: Callable[[Floats, Floats], Floats]
    """Of some cash, or of a factor on it, given the value of the card that remains."""


UTILITIES = {
    "growth": Utility(
        Objective("growth", "Expected logarithm of the final cash", f"{_LATER}. {_ERROR}"),
        0.0,
        lambda cash, later: np.log(np.maximum(cash, _RUIN)) + later,
    ),
    "cash": Utility(
        Objective("cash", "Expected final cash", _LATER), 1.0, lambda cash, later: cash * later
    ),
}


def _returns(rules: Rules, outcomes: Ints, yahtzee: Bools, bonus: Bools) -> Floats:
    """[row, side, ending]: the multiple of the stake that is won."""
    known = rules.outcomes
    box, points = known.box[outcomes], known.points[outcomes]
    face = np.array([each.face or 0 for each in rules.boxes])[box]
    is_chance = np.array([each.kind == "chance" for each in rules.boxes])[box]
    left = np.select(
        [bonus, (face > 0) & (points >= 3 * face), yahtzee & (face == 0)], [2, 1, 0], -1
    )
    right = np.select([yahtzee, bonus, (face == 0) & (points > 0)], [2, 0, 1], -1)
    returns: Floats = np.stack([left * ~is_chance, right * ~is_chance], axis=1).astype(np.float64)
    return returns


@cache
def _bare_card(rules: Rules) -> Core:
    return Core(rules, "wagers", without_pay(rules, "payoffs", "bonuses"))


def _solve(utility: Utility, space: StateSpace, threads: int | None) -> Floats:
    """The value of each set of filled boxes, with the best bet and the best play in every turn."""
    from yahtzee_solver.engine.forward.turn_starts import value_turns

    rules, known = space.rules, space.rules.outcomes
    yahtzee = (known.all_alike & (rules.yahtzee_boxes >> known.box & 1 == 1))[np.newaxis]
    returns = _returns(rules, np.arange(known.count), yahtzee, np.zeros_like(yahtzee))[0]
    factors = 1 + (_SHARES[:, np.newaxis, np.newaxis] * returns).reshape(-1, known.count)
    values = np.full(space.count, utility.at_end)
    for level in range(1, space.levels):
        cards = space.cards(level)
        for filled in np.array_split(cards, len(cards) // 1000 + 1):
            later = values[space.first[filled[:, np.newaxis] | 1 << known.box]]
            worth = utility.worth(factors, later[:, np.newaxis]).reshape(-1, known.count)
            by_bet = value_turns(rules, np.repeat(filled, len(factors)), worth, threads)
            values[space.first[filled]] = by_bet.reshape(len(filled), -1).max(axis=1)
    return values


class Wagers(Contest):
    """The richest player wins, and one with no cash is out."""

    unit = "dollars"
    keys = ("side", "stake")
    facts = ("cash", "side", "stake")
    minds_rivals = False

    def __init__(self, cards: Cards, *, cash: int, objective: str) -> None:
        super().__init__(cards)
        if objective not in UTILITIES:
            raise MatchError(f"The objective is growth or cash, not {quote(objective)}.")
        if not cash:
            raise MatchError("With no cash there is nothing to bet. Start with 1 or more.")
        self.utility = UTILITIES[objective]
        self.objective = self.utility.objective
        self.points += cash
        self.side: Ints = np.full(len(cards.players), NO_BET)
        self.stake: Floats = np.zeros(len(cards.players))
        self.has_spoken = False
        """In a real match, whether this turn's bet, or that there is none, has been heard."""

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        if len({box.face is None for box in rules.boxes}) < 2:
            raise MatchError(
                f"A wager is on one of two sides of the card, and {rules.label} has only one. "
                "Choose other rules."
            )
        return super().adapt(rules)

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
        side = self.side[rows]
        returns = _returns(self.rules, move.outcome, ending.yahtzee, ending.bonus)
        won = np.where(
            side == NO_BET, -FINE, self.stake[rows] * returns[np.arange(len(rows)), side]
        )
        cash = np.clip(self.points[rows, self.seat] + won, 0, _MOST_CASH)
        self.points[rows, self.seat], self.side[rows] = cash, NO_BET
        self.has_spoken = False
        self.put_out(rows[cash == 0], self.seat, "no cash")

    def ranking(self) -> tuple[Array, ...]:
        return (self.points,)

    def resume(self, facts: Mapping[str, Any]) -> None:
        if self.round and "cash" not in facts:
            raise MatchError("Say how much cash you have, before this turn's bet, with --cash.")
        if not 0 < facts.get("cash", 1) <= _MOST_CASH:
            raise MatchError(f"--cash is 1 to {_MOST_CASH:,.0f}. A player with none is out.")
        self.points[0, self.seat] = facts.get("cash", self.points[0, self.seat])
        self.hear({key: str(facts[key]) for key in self.keys if key in facts}, None, ())

    def _worths(
        self, rows: Ints, advisers: Advisers, stakes: Floats, fine: Ints | int = 0
    ) -> Floats:
        """[row, stake, side, outcome], for `stakes` [row, stake]."""
        known, place = self.rules.outcomes, (rows, self.seat)
        content = Content(f"wager_{self.objective.name}", "<f8")
        space, values = advisers.stored(
            _bare_card(self.rules), content, partial(_solve, self.utility)
        )
        later = values[space.first[self.cards.filled[place][:, np.newaxis] | 1 << known.box]]
        endings = self.cards.endings(rows, self.seat)
        returns = _returns(self.rules, np.arange(known.count), endings.yahtzee, endings.bonus)
        won = stakes[:, :, np.newaxis, np.newaxis] * returns[:, np.newaxis]
        cash = np.maximum(self.points[place] - fine, 0).reshape(-1, 1, 1, 1) + won
        return self.utility.worth(cash, later[:, np.newaxis, np.newaxis])

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        has_bet = self.side[rows] != NO_BET
        stakes = (self.stake[rows] * has_bet)[:, np.newaxis]
        worths = self._worths(rows, advisers, stakes, FINE * ~has_bet)
        worth: Floats = worths[np.arange(len(rows)), 0, self.side[rows]]
        return worth

    def _bets(self, rows: Ints, advisers: Advisers) -> tuple[Floats, Floats]:
        """Stakes [row, stake], and the value of each on each side [row, stake, side]."""
        cash = self.points[rows, self.seat, np.newaxis]
        stakes = np.minimum(np.maximum(np.round(cash * _SHARES), LEAST_STAKE), cash)
        worths = self._worths(rows, advisers, stakes)
        by_turn = worths.reshape(-1, worths.shape[-1])
        if len(self.over) == 1:  # a real match need not load the compiler
            values = TurnValues(self.cards.position(self.seat), by_turn.T).start
        else:
            from yahtzee_solver.engine.forward.turn_starts import value_turns

            filled = np.repeat(self.cards.filled[rows, self.seat], len(by_turn) // len(rows))
            values = value_turns(self.rules, filled, by_turn, advisers.threads)
        return stakes, values.reshape(worths.shape[:-1])

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        if outcome is not None or self.has_spoken or notes.get("side") == "none":
            return {}
        questions = {"side": "Which side do you bet on, left or right?", "stake": "How much?"}
        return {key: question for key, question in questions.items() if key not in notes}

    def propose(self, rows: Ints, advisers: Advisers) -> Declared:
        stakes, values = self._bets(rows, advisers)
        stake, side = np.divmod(values.round(9).reshape(len(rows), -1).argmax(axis=1), 2)
        return {"side": side, "stake": stakes[np.arange(len(rows)), stake].astype(np.int64)}

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        """The least stake, on the side with more open boxes."""
        unfilled = self.rules.full_card & ~self.cards.filled[rows, self.seat]
        left = np.bitwise_count(unfilled & self.rules.mask(lambda box: box.face))
        right = unfilled & self.rules.mask(lambda box: not box.face and box.kind != "chance")
        stake = np.minimum(self.points[rows, self.seat], LEAST_STAKE).astype(np.int64)
        return {"side": np.where(left > np.bitwise_count(right), LEFT, RIGHT), "stake": stake}

    def declare(self, rows: Ints, declared: Declared) -> None:
        self.side[rows], self.stake[rows] = declared["side"], declared["stake"]

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        bet = {key: self.read(key, notes[key], names) for key in self.keys if key in notes}
        self.has_spoken = bool(bet)
        if len(bet) == len(self.keys):
            self.side[0], self.stake[0] = bet["side"], bet["stake"]
        elif bet and bet.get("side") != NO_BET:
            raise MatchError("A bet has both a side and a stake. Give the one that is missing.")

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        word = text.strip().lower()
        if key == "side":
            if (side := _SIDE_ALIASES.get(word, word)) not in SIDES:
                raise MatchError(f"The side is left or right, not {quote(text)}.")
            return SIDES[side]
        cash, digits = int(self.points[0, self.seat]), word.strip("$ ")
        least = min(LEAST_STAKE, cash)
        if word in ("all", "all in"):
            return cash
        if not (digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= cash):
            raise MatchError(
                f"The stake is whole dollars from {least} to {cash}, not {quote(text)}."
            )
        return int(digits)

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(SIDES) if key == "side" else ()

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        return list(SIDES)[value] if key == "side" else str(value)

    def weigh(self, advisers: Advisers) -> list[dict[str, Any]]:
        stakes, values = self._bets(ONLY, advisers)
        bets = {
            (int(stake), side): float(value)
            for stake, by_side in zip(stakes[0], values[0], strict=True)
            for side, value in zip(SIDES, by_side, strict=False)
        }
        ranked = sorted(bets.items(), key=lambda bet: -round(bet[1], 9))
        return [{"side": side, "stake": stake, "value": value} for (stake, side), value in ranked]

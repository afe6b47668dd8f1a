"""From a state that a forward pass met to a card and a command that people can try."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from operator import add, le
from typing import Any

import numpy as np

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.arrays import Ints, members
from yahtzee_solver.commands import spell_command
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.cards.turn_bonuses import yahtzee_bonus_points
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die


@dataclass(frozen=True)
class CostlyMove:
    """A move that a strategy makes in place of the best one."""

    position: Position
    """Its card is one of those with the same future."""
    dice: tuple[Die, ...]
    roll: int
    chance: float
    """That a game has this move."""
    played: Option
    best: Option

    @property
    def command(self) -> str:
        """The `advise` command for the decision."""
        return advise_command(self.position, self.dice, self.roll)

    def to_json(self) -> dict[str, Any]:
        return {
            "open": self.position.open_boxes,
            "loss": self.played.loss,
            "dice": self.dice,
            "roll": self.roll,
            "chance": self.chance,
            "played": self.played.to_json(),
            "best": self.best.to_json(),
            "command": self.command,
        }


def option_for(advice: Advice, move: int, loss: float) -> Option:
    """A move that loses so much, as an option. The advice may not list keeping all the dice."""
    rules = advice.position.rules
    if move < 0:
        return next(option for option in advice.options if option.box == rules.box_ids[~move])
    return Option("hold", advice.value - rules.sign * loss, loss, rules.hands.show(move))


def example_position(space: StateSpace, filled: int, counters: Sequence[int]) -> Position:
    """A card that is in a given state, or if its sums cannot occur together, has its future."""
    rules = space.rules
    bank = tuple(counters[len(counters) - space.rules.has_bank :])
    kept = slice(len(counters) - len(bank))
    steps = rules.outcomes.steps[:, kept]
    goals = rules.outcomes.goals[kept].tolist()
    cards = example_cards(rules, filled, steps, goals, counters[kept])
    sums = sorted(cards, reverse=True)
    states = space.index(filled, np.array([counters, *(each + bank for each in sums)], dtype=int))
    found = sums[int((states[1:] == states[0]).argmax())]
    return Position(rules, filled, found + bank, None, cards[found])


def example_cards(
    rules: Rules, filled: int, steps: Ints, goals: Sequence[int], counters: Sequence[int]
) -> dict[tuple[int, ...], dict[str, int]]:
    """Card points for all the values of some counters up to given ones.

    `steps` is [outcome, counter].
    """
    cards: dict[tuple[int, ...], dict[str, int]] = {(0,) * len(goals): {}}
    for box in members(filled):
        some = rules.outcomes.of_box[box]
        points = rules.outcomes.points[some].tolist()
        usual = 0.6 * max(points)
        entries: dict[tuple[int, ...], int] = {}
        for entry, step in sorted(
            zip(points, steps[some].tolist(), strict=True), key=lambda e: abs(e[0] - usual)
        ):
            entries.setdefault(tuple(step), entry)
        longer: dict[tuple[int, ...], dict[str, int]] = {}
        for values, card in cards.items():
            for step, entry in entries.items():
                after = tuple(map(min, map(add, values, step), goals))
                if after not in longer and all(map(le, after, counters)):
                    longer[after] = card | {rules.box_ids[box]: entry}
        cards = longer
    return cards


def advise_command(position: Position, dice: Sequence[Die], roll: int) -> str:
    rules = position.rules
    bonuses = yahtzee_bonus_points(position.rules, position.counters)
    fields = {"dice": show_dice(rules, dice), "roll": roll}
    fields |= _card_fields(rules, position.card, bonuses)
    fields |= {"spare": position.spare} if rules.has_bank else {}
    return spell_command("advise", {**fields, "rules": rules})


def _card_fields(rules: Rules, card: Mapping[str, int], bonuses: int) -> dict[str, object]:
    """The short form with as few fields as settle the position, or else the whole card."""
    if not card:
        return {}
    boxes = ",".join(box for box in rules.box_ids if box not in card)
    known = {"upper": sum(card.get(box.id, 0) for box in rules.boxes if box.face)}
    for box in members(rules.yahtzee_boxes):
        held = card.get(rules.box_ids[box], 0)
        known["yahtzee"] = held + bonuses * bool(held)
    for keys in (keys for size in range(3) for keys in combinations(known, size)):
        facts = {key: known[key] for key in keys}
        with suppress(PositionError):
            Position.from_open(rules, boxes, **facts)
            return {"open": boxes, **facts}
    return {"card": " ".join(f"{box}={points}" for box, points in card.items())}

"""A state as an `advise` command to paste."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from yahtzee_solver.arrays import Ints, members
from yahtzee_solver.commands import spell_command
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die


def example_card(
    rules: Rules, filled: int, steps: Ints, goals: Sequence[int], counters: Sequence[int]
) -> dict[str, int]:
    """Card points that take some counters to given values. `steps` is [outcome, counter]."""
    cards: dict[tuple[int, ...], dict[str, int]] = {(0,) * len(goals): {}}
    for box in members(filled):
        some = rules.outcomes.of_box[box]
        points = rules.outcomes.points[some].tolist()
        usual = 0.6 * max(points)
        entries = sorted(
            zip(points, steps[some].tolist(), strict=True), key=lambda e: abs(e[0] - usual)
        )
        longer: dict[tuple[int, ...], dict[str, int]] = {}
        for values, card in cards.items():
            for entry, step in entries:
                after = tuple(min(v + s, g) for v, s, g in zip(values, step, goals, strict=True))
                if after not in longer and all(
                    a <= c for a, c in zip(after, counters, strict=True)
                ):
                    longer[after] = card | {rules.box_ids[box]: entry}
        cards = longer
    return cards[tuple(counters)]


def advise_command(rules: Rules, card: dict[str, int], dice: Sequence[Die], roll: int) -> str:
    fields = {"dice": show_dice(rules, dice), "roll": roll, **_card_fields(rules, card)}
    return spell_command("advise", {**fields, "rules": rules})


def _card_fields(rules: Rules, card: dict[str, int]) -> dict[str, object]:
    """The short form with as few fields as settle the position, or else the whole card."""
    if not card:
        return {}
    boxes = ",".join(box for box in rules.box_ids if box not in card)
    known = {"upper": sum(card.get(box.id, 0) for box in rules.boxes if box.face)}
    for box in members(rules.yahtzee_boxes):
        known["yahtzee"] = card.get(rules.box_ids[box], 0)
    for keys in (keys for size in range(3) for keys in combinations(known, size)):
        facts = {key: known[key] for key in keys}
        with suppress(PositionError):
            Position.from_open(rules, boxes, **facts)
            return {"open": boxes, **facts}
    return {"card": " ".join(f"{box}={points}" for box, points in card.items())}

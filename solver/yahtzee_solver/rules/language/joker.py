"""The `joker` of a rule file: one of the named Jokers, or a table of the same keys."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from yahtzee_solver.arrays import members
from yahtzee_solver.rules.language.boxes import BoxNames, as_card_points
from yahtzee_solver.rules.language.section import Section, as_text
from yahtzee_solver.rules.mechanics import yahtzee_boxes
from yahtzee_solver.rules.model import JOKERS, Condition, Joker, Pattern, Place

KEYS = ("when", "goes", "values", "scores")
MOST_PLACES = 5
_MATCHING = "matching"


@cache
def presets() -> dict[str, dict[str, Any]]:
    """The keys that each named Joker stands for."""
    return tomllib.loads(Path(__file__).with_name("jokers.toml").read_text("utf-8"))


def read_joker(top: Section, card: BoxNames) -> Joker | None:
    name = ""
    keys = top.values.get("joker")
    if not isinstance(keys, Mapping):
        name = top.choice("joker", JOKERS) if top.has("joker") else "none"
        if name == "none":
            return None
        keys = presets()[name]
    section = Section(keys, "joker", KEYS)
    if not (own_boxes := yahtzee_boxes(card.boxes, card.dice)):
        problem = 'a Joker needs a box with the pattern "all alike".'
        top.fail("joker", problem + ' Add one, or set joker = "none".')
    when = card.before_scoring(section, "when") or (Condition("extra", boxes=own_boxes),)
    if section.has("when"):
        when += (Condition("pattern", pattern=Pattern("alike", (card.dice.number,))),)
    scores = Section(
        section.values.get("scores") or {}, "joker.scores", [*card.groups, *card.kinds]
    )
    joker = Joker(
        name=name,
        when=when,
        goes=section.each("goes", "all", lambda names: _place(names, card)),
        values=card.before_scoring(section, "values"),
        scores=tuple(
            (card.select(key), scores.one(key, as_card_points))
            for key in scores.values
            if scores.has(key)
        ),
    )
    if top.has("order") and section.has("goes") and keys["goes"] != presets()["forced"]["goes"]:
        if name:
            problem = (
                f"the {name} Joker is a rule of placement, which this game's set order overrides."
            )
            top.fail("joker", problem + " Use forced, free or none.")
        section.fail("goes", "this game's set order decides where the dice go. Remove this key.")
    if not name:
        _check_places(section, joker, card)
        if joker.values and not any(box.takes_joker for box in card.boxes):
            section.fail("values", "no box has joker = true. Mark some, or remove this key.")
    return joker


def _place(names: object, card: BoxNames) -> Place:
    listed = [as_text(name) for name in (names if isinstance(names, list) else [names])]
    boxes = [name for name in listed if name.strip().lower() != _MATCHING]
    return Place(card.select(boxes, also=[_MATCHING]), matching=len(boxes) < len(listed))


def _check_places(section: Section, joker: Joker, card: BoxNames) -> None:
    """Every box that can still be open has a place, and every place has a box of its own."""
    if len(joker.goes) > MOST_PLACES:
        section.fail("goes", f"expected up to {MOST_PLACES} places. Put some together in a list.")
    placed = 0
    has_matching = False
    for number, place in enumerate(joker.goes, start=1):
        has_matching = has_matching or not card.groups["upper"] & ~placed
        if not place.boxes & ~placed and (has_matching or not place.matching):
            problem = f"place {number} has no box that an earlier place lacks, so it is never used."
            section.fail("goes", problem + " Remove it, or move it forward.")
        placed = placed | place.boxes
        has_matching = has_matching or place.matching
    for test in joker.when:
        placed |= test.boxes * test.holds
    if left_out := members(card.groups["all"] & ~placed):
        box = card.boxes[left_out[0]].kind
        problem = f"a Joker has no legal move when only {box} is open."
        section.fail("goes", problem + ' Add that box, or end the list with "all".')

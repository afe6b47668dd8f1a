"""The `[bonuses]` of a rule file: those of single turns, and those of running totals."""

from collections.abc import Iterator
from itertools import pairwise

from yahtzee_solver.arrays import members
from yahtzee_solver.rules.language.boxes import BoxNames, as_amount
from yahtzee_solver.rules.language.section import Section, as_number, whole_number
from yahtzee_solver.rules.model import TALLIES, Clause, Counter, Tier

MOST_GOAL = 2_000
MOST_TIERS = 10


def read_bonuses(top: Section, card: BoxNames) -> tuple[tuple[Clause, ...], tuple[Counter, ...]]:
    by_turn: list[Clause] = []
    by_total: list[Counter] = []
    keys = ("boxes", "when", "reach", "counts", "points", "pays", "limit")
    for name, section in top.named("bonuses", keys):
        if section.has("when") == section.has("reach"):
            section.fail("when", "a bonus has either `when` (each time) or `reach` (once).")
        if section.has("when"):
            by_turn.append(_read_turn_bonus(name, section, card))
        else:
            by_total += _read_totals(name, section, card)
    return tuple(by_turn), tuple(by_total)


def _read_turn_bonus(name: str, section: Section, card: BoxNames) -> Clause:
    points = section.whole("points", 0 if section.has("pays") else None, 0)
    if section.has("counts"):
        section.fail("counts", "this key goes with `reach`, not with `when`. Remove it.")
    pays = section.each("pays", 0 if section.values.get("pays") is False else points, as_amount)
    limit = section.whole("limit", 0, 0)
    is_paid = any(n for amount in pays for n, _ in amount) and (limit or not section.has("limit"))
    clause = card.clause(name, section, None)
    return clause._replace(pays=pays if is_paid else (), points=points, limit=limit)


def _read_totals(name: str, section: Section, card: BoxNames) -> Iterator[Counter]:
    """The running total of each column."""
    tiers = _read_tiers(section)
    tally = section.choice("counts", TALLIES)
    boxes = members(card.boxes_at(section, "boxes"))
    for column, weight in enumerate(card.weights):
        own = sum(1 << box for box in boxes if card.boxes[box].column == column)
        label = name + card.suffix(column)
        named = tuple(
            Tier(f"{label}_at_{reach}" if number else label, reach, pays * weight, points)
            for number, (reach, pays, points) in enumerate(tiers)
        )
        yield Counter(label, "bonus", own, tally, named[-1].reach, named)


def _read_tiers(section: Section) -> list[tuple[int, float, int]]:
    """Each tier's goal, and what it adds to the pay and the points. The file gives their sums."""
    if section.has("limit"):
        section.fail("limit", "a bonus with `reach` is paid once, so it has no limit. Remove it.")
    points = section.each("points", 0 if section.has("pays") else None, whole_number(0))
    pays = section.each("pays", 0 if section.values.get("pays") is False else [*points], as_number)
    goals = section.each("reach", None, whole_number(1, MOST_GOAL))
    if len(goals) > MOST_TIERS or any(low >= high for low, high in pairwise(goals)):
        section.fail("reach", f"expected up to {MOST_TIERS} totals, each higher than the last.")
    for key, amounts in (("points", points), ("pays", pays)):
        if len(amounts) > len(goals):
            counts = f"this has {len(amounts)}, and `reach` has {len(goals)}"
            section.fail(key, f"a bonus with `reach` pays one number for each total: {counts}.")
    tiers: list[tuple[int, float, int]] = []
    for number, goal in enumerate(goals):
        paid = pays[: number + 1][-1]
        written = points[: number + 1][-1]
        more = paid - sum(each[1] for each in tiers), written - sum(each[2] for each in tiers)
        if any(more) or not tiers:
            tiers.append((goal, *more))
    return tiers

"""Checking many finished cards quickly: one that is like a card that passed, passes too.

Where boxes pay their card points, the checks depend on few facts: whether each entry is possible,
which bonuses the boxes reach or allow, and by how much each sum exceeds the boxes of each section.
`CardChecker` stays the only judge, of the first card with each set of those facts.
"""

from functools import cache
from itertools import accumulate, compress
from operator import getitem

import numpy as np

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import find_boxes, possible_scores
from yahtzee_solver.io.cards.entries import as_number, bonus_in_box
from yahtzee_solver.io.cards.sums import find_sum
from yahtzee_solver.io.sheets.written import SheetCard
from yahtzee_solver.position import Position
from yahtzee_solver.records.card_checks import CardChecker, FinishedCard
from yahtzee_solver.records.record import Problem
from yahtzee_solver.rules.game import Rules


class LikeCards:
    """Gives the same verdicts as a `CardChecker`."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._checker = rules, CardChecker(rules)
        self._applies = _pays_card_points(rules)
        self._places, self._number = cache(self._find_places), cache(as_number)
        self._entries = [_Entries(rules, box) for box in range(len(rules.boxes))]
        self._is_upper = [rules.upper_boxes >> box & 1 for box in range(len(rules.boxes))]
        self._yahtzees = [box for box in range(len(rules.boxes)) if rules.yahtzee_boxes >> box & 1]
        tiers = [tier for counter in rules.counters for tier in counter.tiers]
        self._reaches = [tier.reach for tier in tiers]
        turns = range(len(rules.boxes) + 1)
        extras = {0, *(times * bonus.points for bonus in rules.bonuses for times in turns)}
        earned = [0, *accumulate(tier.points for tier in tiers)]
        self._excess = {float(a + b): a + b for a in earned for b in extras}
        self._passed: dict[object, tuple[FinishedCard, float]] = {}

    def check(self, card: SheetCard, source: str) -> FinishedCard | list[Problem]:
        places = self._applies and self._places(card.names)
        cell = card.written.__getitem__
        points = list(map(getitem, self._entries, map(cell, places[0]))) if places else [-1]
        if not places or -1 in points:
            return self._checker.check(card, source)
        boxes, bonuses, totals, sums = places
        whole, upper, excess = sum(points), sum(compress(points, self._is_upper)), self._excess.get
        key: list[object] = [card.names, *map(cell, bonuses), *map(upper.__ge__, self._reaches)]
        key += [cell(boxes[box]) for box in self._yahtzees]
        for written in map(cell, totals):
            given = self._number(written)
            key.append(written if given is None else given - whole)
        for written in map(cell, sums):
            if (given := self._number(written)) is None:
                key.append(written)
            else:
                key.append(
                    (excess(given - whole), excess(given - upper), excess(given - whole + upper))
                )
        if (known := self._passed.get(tuple(key))) is None:
            checked = self._checker.check(card, source)
            if isinstance(checked, FinishedCard) and checked.position.total is not None:
                self._passed[tuple(key)] = checked, checked.position.total - whole
            return checked
        (like, bonus), rules = known, self._rules
        counters = tuple(
            min(upper, counter.goal) if counter.role == "bonus" else value
            for counter, value in zip(rules.counters, like.position.counters, strict=True)
        )
        written_in = dict(zip(rules.box_ids, points, strict=True))
        position = Position(rules, like.position.filled, counters, whole + bonus, written_in)
        return FinishedCard(source, card.line, card.player, card.game, position, like.bonuses)

    def _find_places(self, names: tuple[str, ...]) -> tuple[list[int], ...] | None:
        """Where some names have the boxes in card order, the bonuses, the totals and other sums."""
        lines = [find_sum(self._rules, name) for name in names]
        places = [place for place, line in enumerate(lines) if line is None]
        try:
            boxes = find_boxes(self._rules, [names[place] for place in places])
        except PositionError:
            return None
        if sorted(boxes) != list(range(len(self._rules.boxes))):
            return None
        named = {place: line for place, line in enumerate(lines) if line}
        sums = [place for place, line in named.items() if line.kind != "bonus"]
        return (
            [place for _, place in sorted(zip(boxes, places, strict=True))],
            [place for place in named if place not in sums],
            [place for place in sums if named[place].is_total],
            [place for place in sums if not named[place].is_total],
        )


class _Entries(dict[str, int]):
    """The card points of each text in a box, or -1 if the box cannot hold it."""

    def __init__(self, rules: Rules, box: int) -> None:
        self._rules, self._box = rules, box

    def __missing__(self, written: str) -> int:
        number = as_number(written)
        points = -1 if number is None else number - bonus_in_box(self._rules, self._box, number)
        self[written] = int(points) if points in possible_scores(self._rules, self._box) else -1
        return self[written]


def _pays_card_points(rules: Rules) -> bool:
    """Whether a game is plain enough for cards to be alike in this way."""
    known = rules.outcomes
    upper = rules.upper_boxes, "card points"
    tested = [test.boxes for bonus in rules.bonuses for test in bonus.when]
    tested += [each.boxes for each in rules.counters if each.role in ("flag", "lives")]
    return bool(
        (known.parts[0] == known.points).all()
        and np.all(np.equal(rules.turn_weights, 1))
        and not (rules.boxes[-1].column or rules.dice.palette or rules.order)
        and all(bonus.points for bonus in rules.bonuses)
        and len([bonus for bonus in rules.bonuses if bonus.points]) < 2
        and all(boxes in (0, rules.yahtzee_boxes) for boxes in tested)
        and all(
            (each.boxes, each.tally) == upper for each in rules.counters if each.role == "bonus"
        )
        and all(tier.pays == tier.points for each in rules.counters for tier in each.tiers)
    )

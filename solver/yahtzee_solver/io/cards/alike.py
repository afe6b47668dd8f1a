"""Many cards at once. `CardReader` judges the first of each kind, and the rest share its verdict.

An entry is *plain* if it pays just its card points, and asks nothing of the other boxes. Cards of
plain entries are of one kind if they have the same names, move the counters equally far, list the
same bonuses, and have totals that exceed their boxes by as much. Any other card is judged alone.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import getitem
from typing import NamedTuple

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.cards.filled import CardFacts, CardReader, Layout
from yahtzee_solver.io.cards.turn_bonuses import is_yahtzee_bonus
from yahtzee_solver.io.cards.ways import Way, Ways, ways_of
from yahtzee_solver.rules.game import Rules

_BITS_A_COUNTER = 32
_number = lru_cache(maxsize=4096)(as_number)


class _Section(NamedTuple):
    """Some boxes that a subtotal may be the sum of."""

    boxes: list[int]
    """For each of a layout's boxes, whether it is one of them."""
    margins: set[float]
    """By how much the subtotal may exceed them, as it may have bonuses in it."""


class _Kind(NamedTuple):
    facts: CardFacts
    """Those of its first card."""
    bonuses: float
    """What its total has beyond its boxes."""
    subtotals: list[tuple[int, list[_Section]]]
    """The place of each, and what it may be the sum of."""


class AlikeCards:
    """Gives what `CardReader.read` gives with `infer`, several times as quickly."""

    def __init__(self, rules: Rules) -> None:
        reader = CardReader(rules)
        entries = [_PlainEntries(ways_of(rules), box) for box in range(len(rules.boxes))]
        self._reader = reader
        self._kinds = cache(lambda layout: _Kinds(rules, reader, layout, entries))

    def read(self, names: tuple[str, ...], written: Sequence[str]) -> CardFacts:
        return self._kinds(self._reader.layout_of(names, written)).read(names, written)


class _Kinds:
    """The kinds of card that have passed, of those with one layout."""

    def __init__(
        self, rules: Rules, reader: CardReader, layout: Layout, entries: list["_PlainEntries"]
    ) -> None:
        self._reader = reader
        self._layout = layout
        self._ids = [rules.box_ids[box] for box, _ in layout.boxes]
        self._box_places = [place for _, place in layout.boxes]
        self._listed_places = [place for place, _ in layout.bonuses] + layout.spares
        self._entries = [entries[box] for box, _ in layout.boxes]
        self._steps = [each.steps for each in self._entries]
        self._passed: dict[object, _Kind] = {}

    def read(self, names: tuple[str, ...], written: Sequence[str]) -> CardFacts:
        cell = written.__getitem__
        try:
            points = list(map(getitem, self._entries, map(cell, self._box_places)))
        except KeyError:
            return self._reader.read(names, written, infer=True)
        of_boxes = sum(points)
        steps = sum(map(getitem, self._steps, points))
        totals = [_excess(written[place], of_boxes) for place in self._layout.totals]
        key = (steps, *map(cell, self._listed_places), *totals)
        kind = self._passed.get(key)
        if kind and _subtotals_fit(kind, points, written):
            first = kind.facts
            card = dict(zip(self._ids, points))  # noqa: B905 - a keyword would double its time
            total = of_boxes + kind.bonuses
            return CardFacts(first.filled, first.counters, total, card, first.spare, first.earned)
        facts = self._reader.read(names, written, infer=True)
        if facts.total is not None and not facts.inferred:
            self._passed[key] = _Kind(facts, facts.total - of_boxes, self._subtotals(facts))
        return facts

    def _subtotals(self, facts: CardFacts) -> list[tuple[int, list[_Section]]]:
        standing = facts.standing
        assert standing
        found = []
        for place, line in self._layout.subtotals:
            margins = self._reader.subtotals.margins(line, standing.tallies, standing.bonus_points)
            sections = [
                _Section([boxes >> box & 1 for box, _ in self._layout.boxes], own)
                for boxes, own in margins.items()
            ]
            found.append((place, sections))
        return found


def _excess(total: str, of_boxes: int) -> float | str:
    number = _number(total)
    return total if number is None else number - of_boxes


def _subtotals_fit(kind: _Kind, points: list[int], written: Sequence[str]) -> bool:
    for place, sections in kind.subtotals:
        if not written[place]:
            continue
        for boxes, margins in sections:
            if _excess(written[place], sum(compress(points, boxes))) in margins:
                break
        else:
            return False
    return True


class _PlainEntries(dict[str, int]):
    """The card points of each text in one box. One that is no plain entry raises `KeyError`."""

    def __init__(self, ways: Ways, box: int) -> None:
        self.steps = _plain_steps(ways, box)

    def __missing__(self, written: str) -> int:
        points = _number(written)
        if points is None or points not in self.steps:
            raise KeyError(written)
        self[written] = int(points)
        return self[written]


def _plain_steps(ways: Ways, box: int) -> dict[int, int]:
    """How each plain entry of a box moves the counters, as one number that can be summed."""
    rules = ways.rules
    if rules.order or {*rules.turn_weights, rules.boxes[box].weight} != {1}:
        return {}
    all_ways = ways.of_box(box)
    is_tested = any(test.boxes >> box & 1 for bonus in rules.bonuses for test in bonus.when)
    found = {}
    for points in {way.points for way in all_ways if _asks_nothing(way)}:
        own = [way for way in all_ways if way.points == points]
        steps = {_packed_steps(ways, way) for way in own}
        if len(steps) == 1 and all(_pays_its_points(rules, way) for way in own):
            is_made = is_tested and points != 0
            found[points] = steps.pop() << len(rules.boxes) | is_made << box
    return found


def _asks_nothing(way: Way) -> bool:
    return not (way.needs or way.raised or way.lowered or any(way.earns))


def _pays_its_points(rules: Rules, way: Way) -> bool:
    """A Yahtzee bonus may come on top, since that is taken from its own entry."""
    bonuses = zip(rules.bonuses, way.earns, way.bonus_pays, strict=True)
    earned = [bonus for bonus, earns, pay in bonuses if earns or pay]
    return way.box_pay == way.points and all(is_yahtzee_bonus(rules, each) for each in earned)


def _packed_steps(ways: Ways, way: Way) -> int:
    """The times of a limited bonus are left out, for the same reason."""
    kept = [step for index, step in enumerate(way.steps) if index not in ways.limit_counters]
    return sum(step << _BITS_A_COUNTER * place for place, step in enumerate(kept))

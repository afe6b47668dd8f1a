"""A card given by its filled boxes and their card points, with any bonuses and sums."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.box_aliases import EITHER_STRAIGHT
from yahtzee_solver.io.boxes import find_boxes, plain
from yahtzee_solver.io.cards.entries import (
    DASHES,
    as_number,
    bonus_in_box,
    check_entry,
    is_blank,
    made_score,
    read_points,
)
from yahtzee_solver.io.cards.history import History
from yahtzee_solver.io.cards.spare import names_spare, read_spare
from yahtzee_solver.io.cards.standing import Listed, Standing, read_total, settle
from yahtzee_solver.io.cards.sums import Subtotals, SumLine, find_sum
from yahtzee_solver.io.cards.turn_bonuses import is_yahtzee_bonus
from yahtzee_solver.io.cards.typed import MADE, typed_entries
from yahtzee_solver.io.cards.ways import ways_of
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_number

Entry: TypeAlias = tuple[str, object]
"""A name and what is written beside it."""


class CardFacts(NamedTuple):
    """What a checked card says about its game, from which a `Position` is made."""

    filled: int
    counters: tuple[int, ...]
    total: float | None
    points: dict[str, int]
    spare: int | None = None
    """The spare rolls, if the card gives them. They are not in `counters`."""
    earned: Mapping[str, bool] = {}
    """For each bonus that stands on cards, and each tier: whether the card has it."""
    inferred: Mapping[str, int] = {}
    """The points of Yahtzee bonuses of which a sum is the only sign."""
    standing: Standing | None = None
    """All that followed from it, if its boxes were given and it was judged alone."""


@dataclass(frozen=True, eq=False)
class Layout:
    """What each of a card's names is, with its place among them."""

    boxes: list[tuple[int, int]]
    bonuses: list[tuple[int, SumLine]]
    subtotals: list[tuple[int, SumLine]]
    totals: list[int]
    spares: list[int]


def read_card(
    rules: Rules, card: str | Mapping[str, object], total: float | None = None
) -> CardFacts:
    """Check a card, typed as `ones=3 fours=12` or given as a mapping."""
    if isinstance(card, str):
        return read_entries(rules, typed_entries(rules, card), total)
    if isinstance(card, Mapping):
        return read_entries(rules, card.items(), total)
    raise PositionError(f'{quote(card)} is not a card. Write it like "ones=3 fours=12".')


def read_entries(
    rules: Rules, entries: Iterable[Entry], total: float | None = None, *, infer: bool = False
) -> CardFacts:
    """`CardReader.read`, for one card."""
    pairs = list(entries)
    names = tuple(name for name, _ in pairs)
    return _reader_of(rules).read(names, [written for _, written in pairs], total, infer=infer)


class CardReader:
    """Reads the cards of one game. It remembers names and entries, since most recur."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._ways = ways_of(rules)
        self.subtotals = Subtotals(self._ways)
        self._yahtzee_bonuses = [
            bonus for bonus in rules.bonuses if bonus.pays and is_yahtzee_bonus(rules, bonus)
        ]
        self._written_bonuses = [each.name for each in rules.bonuses if each.points and each.pays]
        self._either_straight = lru_cache(maxsize=256)(_places_of_either_straight)
        self._layout = lru_cache(maxsize=256)(self._find_layout)
        self._known_entries: dict[tuple[int, object], tuple[int | None, int]] = {}

    def read(
        self,
        names: tuple[str, ...],
        written: Sequence[object],
        total: float | None = None,
        *,
        infer: bool = False,
    ) -> CardFacts:
        """Check each of a card's entries against the rules and against the other entries.

        With `infer`, sums that are too high by some Yahtzee bonuses are taken to include those.
        """
        layout = self.layout_of(names, written)
        spare = None
        for place in layout.spares:
            spare = read_spare(written[place], spare)
        card, in_box = self._read_boxes(layout, names, written)
        history = History(self._ways, {box: (points,) for box, points in card.items()})
        self._check_lives(card)
        listed = _read_bonuses(layout, names, written, in_box)
        given = _read_totals(layout, names, written, read_total(total))
        subtotals = [
            (line, names[place], points)
            for place, line in layout.subtotals
            if (points := _sum_points(names[place], written[place])) is not None
        ]

        def checked(listed: Listed) -> Standing:
            standing = settle(history, listed, given)
            for subtotal in subtotals:
                self.subtotals.check(*subtotal, card, standing.tallies, standing.bonus_points)
            return standing

        try:
            return self._facts(history, card, checked(listed), spare, {})
        except PositionError as error:
            for name, points in self._unlisted_bonuses(listed, len(card)) if infer else ():
                with suppress(PositionError):
                    more = replace(listed, points={**listed.points, name: {None: points}})
                    return self._facts(history, card, checked(more), spare, {name: points})
            if in_box:
                raise PositionError(*map(_how_read, in_box), error) from None
            raise

    def layout_of(self, names: tuple[str, ...], written: Sequence[object]) -> Layout:
        """Cards that have the same names get the same object."""
        straights = [_straight_points(written[place]) for place in self._either_straight(names)]
        return self._layout(names, tuple(straights))

    def _find_layout(self, names: tuple[str, ...], straights: tuple[object, ...]) -> Layout:
        """`straights` has the points beside each `ls`. A blank one is open, whichever it is."""
        rules = self._rules
        points_at = dict(zip(self._either_straight(names), straights, strict=True))
        layout = Layout([], [], [], [], [])
        places = []
        for place, name in enumerate(names):
            if names_spare(rules, name):
                layout.spares.append(place)
            elif (line := find_sum(rules, name)) is None:
                if points_at.get(place) != "":
                    places.append(place)
            elif line.bonus:
                layout.bonuses.append((place, line))
            elif line.is_total:
                layout.totals.append(place)
            else:
                layout.subtotals.append((place, line))
        points = [as_number(points_at.get(place)) for place in places]
        boxes = find_boxes(rules, [names[place] for place in places], points)
        named: dict[int, int] = {}
        for box, place in zip(boxes, places, strict=True):
            if named.setdefault(box, place) != place:
                raise PositionError(
                    f"{rules.boxes[box].title} is on the card twice, as {quote(names[named[box]])} "
                    f"and {quote(names[place])}. Keep one."
                )
        layout.boxes.extend(sorted(named.items()))
        return layout

    def _read_boxes(
        self, layout: Layout, names: tuple[str, ...], written: Sequence[object]
    ) -> tuple[dict[int, int], list[tuple[str, int, int]]]:
        """The points of the filled boxes, and the name, points and bonus of one that has both."""
        card = {}
        in_box = []
        for box, place in layout.boxes:
            cell = written[place]
            entry = self._known_entries.get((box, cell)) if type(cell) is str else None
            points, bonus = entry or self._read_entry(box, names[place], cell)
            if points is not None:
                card[box] = points
                if bonus:
                    in_box.append((names[place], points, bonus))
        return card, in_box

    def _read_entry(self, box: int, name: str, written: object) -> tuple[int | None, int]:
        """A box's own points, or None if it is open, and any Yahtzee bonuses that are in it."""
        if written is MADE:
            return made_score(self._rules, box), 0
        points = read_points(name, written)
        if points is None:
            return None, 0
        bonus = bonus_in_box(self._rules, box, points)
        entry = check_entry(self._rules, box, points - bonus), bonus
        if isinstance(written, str) and len(self._known_entries) < 10_000:
            self._known_entries[box, written] = entry
        return entry

    def _check_lives(self, card: Mapping[int, int]) -> None:
        rules = self._rules
        if rules.lives and (zeros := list(card.values()).count(0)) > rules.lives:
            end = "the first" if rules.lives == 1 else rules.lives
            raise PositionError(
                f"The card has {zeros} zeros, but {rules.name} ends at {end}. Leave open boxes out."
            )

    def _unlisted_bonuses(self, listed: Listed, turns: int) -> Iterable[tuple[str, int]]:
        """The Yahtzee bonuses that a card may have without an entry for them, the fewest first."""
        for bonus in self._yahtzee_bonuses:
            if bonus.name not in listed.points:
                yield from ((bonus.name, times * bonus.points) for times in range(1, turns))

    def _facts(
        self,
        history: History,
        card: Mapping[int, int],
        standing: Standing,
        spare: int | None,
        inferred: Mapping[str, int],
    ) -> CardFacts:
        rules = self._rules
        ids = rules.box_ids
        earned = {
            tier.name: value >= tier.reach
            for counter, value in zip(rules.counters, standing.counters, strict=True)
            for tier in counter.tiers
        }
        for name in self._written_bonuses:
            earned[name] = standing.times[name] > 0
        points = {ids[box]: each for box, each in card.items()}
        state = history.filled, standing.counters
        return CardFacts(*state, standing.total, points, spare, earned, inferred, standing)


_reader_of = lru_cache(maxsize=16)(CardReader)


def _places_of_either_straight(names: tuple[str, ...]) -> list[int]:
    return [place for place, name in enumerate(names) if plain(str(name)) == EITHER_STRAIGHT]


def _straight_points(written: object) -> object:
    return "" if is_blank(written) else as_number(written)


def _sum_points(name: str, written: object) -> float | None:
    """The number on a line that is no box. There, a dash is as good as a blank."""
    number = as_number(written)
    if number is None and str(written).strip(DASHES):
        return read_points(name, written)
    return number


def _read_bonuses(
    layout: Layout,
    names: tuple[str, ...],
    written: Sequence[object],
    in_box: list[tuple[str, int, int]],
) -> Listed:
    lines = [
        (line, names[place], points)
        for place, line in layout.bonuses
        if (points := _sum_points(names[place], written[place])) is not None
    ]
    for name, _, bonus in in_box:
        lines = [each for each in lines if each[0].bonus != "yahtzee" or each[2]]
        lines.append((SumLine("bonus", "yahtzee"), name, bonus))
    listed = Listed()
    for line, name, points in lines:
        listed.labels[line.bonus] = name
        if line.kind == "count":
            first = listed.counts.setdefault(line.bonus, points)
        else:
            first = listed.points.setdefault(line.bonus, {}).setdefault(line.column, points)
        if first != points:
            raise PositionError(f"The card has {quote(name)} twice. Keep one entry, with the sum.")
    return listed


def _read_totals(
    layout: Layout, names: tuple[str, ...], written: Sequence[object], given: float | None
) -> float | None:
    for place in layout.totals:
        points = _sum_points(names[place], written[place])
        if given is None:
            given = points
        elif points is not None and points != given:
            both = f"{show_number(given)} and as {show_number(points)}"
            raise PositionError(f"The total is given as {both}. Keep one.")
    return given


def _how_read(in_box: tuple[str, int, int]) -> str:
    name, points, bonus = in_box
    return f"{quote(name)} is read as {points} and a bonus of {bonus}. "

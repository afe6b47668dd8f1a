"""The lines of a card that are not boxes: its bonuses, subtotals and total."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from yahtzee_solver.arrays import members
from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import (
    LONGEST_NAME,
    meanings,
    plain,
    split_column,
    without_remark,
    words_of,
)
from yahtzee_solver.io.cards.turn_bonuses import is_yahtzee_bonus
from yahtzee_solver.io.cards.ways import Ways
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Counter
from yahtzee_solver.text import show_number

_SUMS = {name: kind for kind, names in aliases.SUMS.items() for name in names.split()}


class SumLine(NamedTuple):
    """What a line is: the `bonus` or the `count` of a named bonus, or a kind of `aliases.SUMS`."""

    kind: str
    bonus: str = ""
    column: int | None = None

    @property
    def is_total(self) -> bool:
        return self.kind in ("total", "grand total") and self.column is None


def find_sum(rules: Rules, name: object) -> SumLine | None:
    """The bonus or sum that a name stands for; None for a box or an unknown name."""
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        return None
    return _find_sum(rules, name)


@lru_cache(maxsize=1024)
def _find_sum(rules: Rules, name: str) -> SumLine | None:
    key = plain(name)
    if key in map(plain, rules.box_ids):
        return None
    if exact := _by_own_name(rules, name):
        return exact
    readings = [*split_column(rules, key), (key, None), (plain(without_remark(name)), None)]
    for stem, column in readings:
        if bonus := _bonus_named(rules, stem):
            return SumLine("bonus", bonus, column)
        if stem in _SUMS and not meanings(rules, name):
            return SumLine(_SUMS[stem], column=column)
    return None if meanings(rules, name) else _sum_in_words(rules, words_of(name))


def _by_own_name(rules: Rules, name: str) -> SumLine | None:
    """A bonus by the name that its rule file gives it, whatever words that has."""
    key = plain(name)
    # On a sheet, a `Yahtzee count` is that of all Yahtzees and not of their bonuses.
    counted = [each.name for each in rules.bonuses if not is_yahtzee_bonus(rules, each)]
    counted += [each.name for each in rules.totals if each.tally == "used dice"]
    for own in counted:
        if key == plain(own) + "count":
            return SumLine("count", own)
    for stem, column in [(key, None), *split_column(rules, key)]:
        for own in _bonus_names(rules):
            is_bare = stem == plain(own) and stem not in _SUMS and not meanings(rules, name)
            if is_bare or stem == plain(own) + "bonus":
                return SumLine("bonus", own, column)
    return None


def _bonus_names(rules: Rules) -> list[str]:
    return [each.name for each in rules.bonuses] + [stem_of(rules, each) for each in rules.totals]


def _sum_in_words(rules: Rules, words: list[str]) -> SumLine | None:
    """The same for a heading with more words, as `recorded_total` or `Total before bonus`."""
    kept = [word for word in words if word not in aliases.PADDING | aliases.COUNTING]
    if not kept:
        is_score = {"score", "points", "result", "final"} & {*words}
        return SumLine("total") if is_score and not {"count", "number", "n"} & {*words} else None
    joining = {*kept} & (aliases.WITHOUT | aliases.WITH)
    if joining and any(word.startswith("bonus") for word in kept):
        rest = "".join(word for word in kept if word not in joining and "bonus" not in word)
        kind = _SUMS.get(rest or "total")
        is_part = kind == "total" and joining & aliases.WITHOUT
        return SumLine("subtotal" if is_part else kind) if kind else None
    kept = ["bonus" if word in ("extra", "additional", "bonuses") else word for word in kept]
    key = "".join(word for word in kept if word != "total" or len(kept) < 3)
    if (
        "bonus" in kept
        and (len(kept) > 1 or "bonus" in words)
        and (bonus := _bonus_named(rules, key))
    ):
        return SumLine("bonus", bonus)
    return SumLine(_SUMS[key]) if key in _SUMS else None


def _bonus_named(rules: Rules, key: str) -> str:
    names = _bonus_names(rules)
    for word in aliases.BONUS.split():
        if word not in key:
            continue
        before, _, after = key.partition(word)
        rest = before + after
        for name in names:
            if plain(name).removesuffix("s") == rest.removesuffix("s").replace("color", "colour"):
                return name
        if not rest or _SUMS.get(rest) == "upper" or (not before and any(map(str.isdigit, after))):
            return "upper"
        if rest.removesuffix("s") in aliases.KINDS["yahtzee"].split():
            return "yahtzee"
    return ""


def stem_of(rules: Rules, counter: Counter) -> str:
    """The name of a running total without its column."""
    return counter.name.rpartition("_")[0] if rules.boxes[-1].column else counter.name


class Subtotals:
    """The check of a card's subtotals. Cards differ in whether they include bonuses and weights."""

    def __init__(self, ways: Ways) -> None:
        self._rules = ways.rules
        self._totals = [(n, each) for n, each in enumerate(ways.tallied) if each.role == "bonus"]
        self._sections = cache(self._find_sections)

    def check(
        self,
        line: SumLine,
        name: str,
        points: float,
        card: Mapping[int, int],
        tallies: Sequence[int],
        bonus_points: Mapping[str, float],
    ) -> None:
        """`tallies` and `bonus_points` are as in a `Standing`."""
        sections = self._sections(line)
        sums = (each for part in sections for each in self._sums(part, card, tallies, bonus_points))
        first = next(sums)
        if points != first and points not in sums:
            raise PositionError(
                f"{quote(name)} is {show_number(points)}, but its boxes add up to "
                f"{show_number(first)}. Correct the boxes, or leave the sum out."
            )

    def margins(
        self, line: SumLine, tallies: Sequence[int], bonus_points: Mapping[str, float]
    ) -> dict[int, set[float]]:
        """By how much a line may exceed each of its sections, on a card without weights."""
        sections = self._sections(line)
        return {boxes: set(self._sums(boxes, {}, tallies, bonus_points)) for boxes in sections}

    def _find_sections(self, line: SumLine) -> list[int]:
        """The sets of boxes that a line may be the sum of."""
        rules = self._rules
        upper = rules.upper_boxes
        colours = rules.mask(lambda box: box.patterns[0].kind == "colour")
        named = {"upper": [upper], "lower": [~upper, ~upper & ~colours]}
        anywhere = [upper, ~upper, ~upper & ~colours, colours or upper, rules.full_card]
        in_column = rules.mask(lambda box: line.column in (None, box.column))
        return list(dict.fromkeys(boxes & in_column for boxes in named.get(line.kind, anywhere)))

    def _sums(
        self,
        boxes: int,
        card: Mapping[int, int],
        tallies: Sequence[int],
        bonus_points: Mapping[str, float],
    ) -> Iterator[float]:
        """All that some boxes may be said to add up to, the plainest first."""
        rules = self._rules
        entries = [entry for entry in card.items() if boxes >> entry[0] & 1]
        plain_sum = sum([points for _, points in entries])
        yield plain_sum
        earned = [
            (members(counter.boxes)[0], counter.points_at(tallies[index]))
            for index, counter in self._totals
            if counter.boxes & boxes
        ]
        yield plain_sum + sum([points for _, points in earned])
        extras = {0.0}
        for bonus in rules.bonuses:
            stands_in = rules.yahtzee_boxes if rules.extra_yahtzee in bonus.when else bonus.boxes
            if stands_in & boxes:
                extras |= {extra + bonus_points[bonus.name] for extra in extras}
        weights = {rules.boxes[box].weight for box, _ in entries}
        if len(weights) == 1 and 0 not in weights:  # A column's own sum may come before its weight.
            extras |= {extra / min(weights) for extra in extras}
        for parts in (entries, entries + earned):
            for extra in extras:
                yield extra + sum([points for _, points in parts])
                yield extra + sum([points * rules.boxes[box].weight for box, points in parts])

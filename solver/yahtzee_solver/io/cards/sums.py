"""The lines of a card that are not boxes: its bonuses, subtotals and total."""

from collections.abc import Mapping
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
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.cards.history import History, Span
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Clause, Counter
from yahtzee_solver.text import show_number

_SUMS = {name: kind for kind, names in aliases.SUMS.items() for name in names.split()}


class SumLine(NamedTuple):
    """What a line is: a `bonus` and its name, or one of the kinds of `aliases.SUMS`."""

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
    key = plain(name)
    if key in map(plain, rules.box_ids):
        return None
    readings = [*split_column(rules, key), (key, None), (plain(without_remark(name)), None)]
    for stem, column in readings:
        if bonus := _bonus_named(rules, stem):
            return SumLine("bonus", bonus, column)
        if stem in _SUMS and not meanings(rules, name):
            return SumLine(_SUMS[stem], column=column)
    return None if meanings(rules, name) else _sum_in_words(rules, words_of(name))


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
    names = [each.name for each in rules.bonuses] + [_stem(rules, each) for each in rules.totals]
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


def _stem(rules: Rules, counter: Counter) -> str:
    """The name of a running total without its column."""
    return counter.name.rpartition("_")[0] if rules.boxes[-1].column else counter.name


class Sums:
    """The checks of a card's bonuses and subtotals against its boxes."""

    def __init__(self, history: History, card: Mapping[int, int]) -> None:
        self._rules, self._history, self._card = history.rules, history, card
        self._listed: dict[tuple[str, int | None], float] = {}

    def add_bonus(self, line: SumLine, name: str, points: float) -> None:
        """Check a bonus that the card lists, and remember its points."""
        rules = self._rules
        if self._listed.setdefault((line.bonus, line.column), points) != points:
            raise PositionError(f"The card has {quote(name)} twice. Keep one entry, with the sum.")
        by_turn = [each for each in rules.bonuses if each.name == line.bonus]
        by_total = [each for each in rules.totals if _stem(rules, each) == line.bonus]
        if by_turn:
            self._check_turn_bonus(by_turn[0], line.column, points)
        elif by_total:
            self._check_total_bonus(by_total, line.column, name, points)
        elif points:
            raise PositionError(
                f"{rules.name} has no {line.bonus} bonus. Remove {quote(name)}, or check the rules."
            )

    def _check_turn_bonus(self, bonus: Clause, column: int | None, points: float) -> None:
        """Check that the card has a filled box for each time that the bonus was earned."""
        if not points or not bonus.points:
            return
        rules, entry = self._rules, f"{bonus.name}_bonus={show_number(points)}"
        if points < 0 or points % bonus.points:
            raise PositionError(
                f"{entry} is impossible: each is worth {bonus.points}. Write their sum: "
                f"0, {bonus.points}, {2 * bonus.points} and so on."
            )
        turns = bonus.boxes & self._history.filled & self._in_column(column)
        for test in bonus.when:
            if test.holds and test.test in ("extra", "boxes made"):
                turns &= ~test.boxes
                least = int(test.test == "boxes made")
                for box in members(test.boxes):
                    if self._card.get(box, -1) < least:
                        state = "holds 0" if box in self._card else "is open"
                        raise PositionError(
                            f"{entry} is impossible while {rules.boxes[box].title} {state}. "
                            "Correct that box, or remove the bonus."
                        )
        weights = [rules.boxes[box].weight if column is None else 1 for box in members(turns)]
        if points > (most := bonus.points * sum(weights)):
            raise PositionError(
                f"{entry} is impossible: each one also fills a box, so this card has room for "
                f"{show_number(most)}. List every filled box, or correct the bonus."
            )

    def _check_total_bonus(
        self, counters: list[Counter], column: int | None, name: str, points: float
    ) -> None:
        counters = [each for each in counters if each.boxes & self._in_column(column)]
        if not any(tier.points for each in counters for tier in each.tiers):
            return
        earned = sum(map(self._earned, counters))
        if points != earned and (points or any(each.is_paid for each in counters)):
            first = counters[0]
            reached = self._history.bounds(first)[0]
            goal = min(
                (tier.reach for tier in first.tiers if tier.reach > reached), default=reached
            )
            stand = "have reached" if reached == goal else f"have {reached} of"
            more = " for more" * (first.tiers[0].reach <= reached < goal)
            raise PositionError(
                f"{quote(name)} is {show_number(points)}, but the boxes earn {earned}: "
                f"they {stand} the {goal} {first.tally} needed{more}. "
                "Correct the boxes, or leave the bonus out."
            )

    def _earned(self, counter: Counter) -> int:
        """The card points that a running total has earned."""
        return counter.points_at(self._history.bounds(counter)[0])

    def _in_column(self, column: int | None) -> int:
        return self._rules.mask(lambda box: column in (None, box.column))

    @property
    def turn_bonuses(self) -> dict[str, float]:
        """The card points of each bonus that single turns earn, times their columns' weights."""
        weights = {box.column: box.weight for box in self._rules.boxes}
        return {
            bonus.name: sum(
                points * (1 if column is None else weights[column])
                for (name, column), points in self._listed.items()
                if name == bonus.name
            )
            for bonus in self._rules.bonuses
            if bonus.points
        }

    def check_subtotal(self, line: SumLine, name: str, points: float) -> None:
        """Cards differ in whether a subtotal includes bonuses and weights, so each way passes."""
        rules, among = self._rules, self._in_column(line.column)
        upper = rules.upper_boxes
        colours = rules.mask(lambda box: box.patterns[0].kind == "colour")
        sections = {"upper": [upper], "lower": [~upper, ~upper & ~colours]}
        anywhere = [upper, ~upper, ~upper & ~colours, colours or upper, rules.full_card]
        sums = [
            each for part in sections.get(line.kind, anywhere) for each in self._sums(part & among)
        ]
        if points not in sums:
            raise PositionError(
                f"{quote(name)} is {show_number(points)}, but its boxes add up to "
                f"{show_number(sums[0])}. Correct the boxes, or leave the sum out."
            )

    def _sums(self, boxes: int) -> list[float]:
        rules = self._rules
        plain_points = [(box, points) for box, points in self._card.items() if boxes >> box & 1]
        earned = [
            (members(each.boxes)[0], self._earned(each))
            for each in rules.totals
            if each.boxes & boxes
        ]
        extras = {0, sum(self.turn_bonuses.values())}
        extras |= {
            points for (name, _), points in self._listed.items() if name in self.turn_bonuses
        }
        return [
            extra + sum(points * (rules.boxes[box].weight if weighted else 1) for box, points in of)
            for extra in sorted(extras if boxes & rules.yahtzee_boxes else {0})
            for of in (plain_points, plain_points + earned)
            for weighted in (False, True)
        ]


def read_total(total: object) -> float | None:
    """A total that a caller gave, as a number, or None if none was given."""
    number = as_number(total)
    if number is None and total is not None:
        raise PositionError(f"The total {quote(total)} is not a score. Give the payoff so far.")
    return number


def settle_total(history: History, span: Span, given: float | None) -> float | None:
    """The payoff so far: the one given if the card allows it, or else what it determines."""
    if given is None:
        return span.exact
    if span.low - 1e-6 <= given <= span.high + 1e-6:
        return given
    rules = history.rules
    made = show_number(span.low) + f" to {show_number(span.high)}" * (span.exact is None)
    remedy = "Correct the card, or leave the total out."
    for bonus in rules.bonuses:
        each = bonus.pays[-1][0][0] if bonus.pays and bonus.points else 0
        needed = [test.boxes for test in bonus.when if test.holds and test.test == "boxes made"]
        is_possible = all(
            history.filled >> box & 1 and max(history.scores(box)) > 0
            for boxes in needed
            for box in members(boxes)
        )
        if each and is_possible and given > span.high and (given - span.high) % each == 0:
            missing = show_number((given - span.high) / each * bonus.points)
            remedy = f"If the rest is {bonus.name} bonuses, add {missing} as {bonus.name}_bonus."
    raise PositionError(
        f"The total is given as {show_number(given)}, but the card makes {made} {rules.unit}. "
        + remedy
    )

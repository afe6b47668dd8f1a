"""The bonuses that single turns earn: how often a card has earned each, and what that paid."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from yahtzee_solver.arrays import members
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.cards.history import ROUNDING, History, Span, weighted
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Clause
from yahtzee_solver.text import in_a_row, show_number

ByColumn: TypeAlias = Mapping[int | None, float]
"""The card points that a card lists for a bonus. Under None is a weighted sum of all columns."""

NOTHING = Span(0.0, 0.0)


class Earned(NamedTuple):
    """What a card says about one bonus."""

    pays: dict[int, Span]
    """For each number of times that it may have been paid: what that adds to the boxes' pay."""
    is_apart: bool = True
    """False if the boxes prove each time, so that their pay has the bonus in it."""
    points: float | None = None
    """Its weighted card points, if they are listed or proved."""


_NEVER = Earned({0: NOTHING}, points=0)


def is_yahtzee_bonus(rules: Rules, bonus: Clause) -> bool:
    """Whether a bonus is the usual one for extra Yahtzees, which a card without any leaves out."""
    if not bonus.points or rules.extra_yahtzee not in bonus.when:
        return False
    return bonus.name == "yahtzee" or bonus.pays == (((bonus.points, "one"),),)


def times_earned(history: History, index: int, listed: ByColumn, count: float | None) -> Earned:
    """What the boxes prove about a bonus, narrowed by its listed points or its `count` of times."""
    rules = history.rules
    bonus = rules.bonuses[index]
    is_usual = is_yahtzee_bonus(rules, bonus)
    if is_usual:
        for column, points in listed.items():
            _check_yahtzee_room(history, bonus, column, points)
    if not bonus.pays:
        return _NEVER
    least, most = history.times(index)
    if is_usual and not least and not any(listed.values()):
        return _NEVER

    has_limit = history.ways.limit_counters[index] is not None
    limit = bonus.limit if has_limit else len(rules.boxes)
    proved = range(min(least, limit), min(most, limit) + 1)
    if listed and bonus.points and is_usual:
        # People list these without the boxes that took the dice, so only the room is checked.
        times = _within(range(proved.start, limit + 1), history, bonus, listed)
        points = _weighted_points(rules, listed)
        return Earned(dict.fromkeys(times, _pay_for(history, index, points)), points=points)

    turns = _Turns(history, index)
    times = _listed_times(proved, history, bonus, listed, count)
    written = None
    if listed and bonus.points:
        written = _weighted_points(rules, listed)
        times = [each for each in times if turns.points(each, has_limit).holds(written)]
        if not times:
            raise _impossible(history, bonus, written, proved)
    if least == most and not has_limit:
        return Earned({least: NOTHING}, is_apart=False, points=turns.points(least, False).exact)
    pays = {each: turns.pay(each, has_limit) for each in times}
    if written is not None:
        by_points = _pay_for(history, index, written)
        pays = {each: _overlap(pay, by_points) for each, pay in pays.items()}
    elif len(times) == 1:
        written = turns.points(times[0], has_limit).exact
    return Earned(pays, points=written)


def ask_for_bonus(history: History, bonus: Clause, times: Sequence[int]) -> str:
    """The question for a bonus that may have been paid any of these numbers of times."""
    doubt = f"The card does not show how often the {bonus.name} bonus has been paid."
    weights = {box.weight for box in history.rules.boxes}
    if not bonus.points:
        return f"{doubt} Add {bonus.name}_count={_one_of(times)}."
    if len(weights) > 1:
        box = _Turns(history, history.rules.bonuses.index(bonus)).boxes[-1]
        example = f"{bonus.name}_bonus_{history.rules.boxes[box].column + 1}={bonus.points}"
        return f"{doubt} Add its points in each column, as in {example}."
    points = [each * bonus.points * min(weights) for each in times]
    return f"{doubt} Add {bonus.name}_bonus={_one_of(points)}."


def limited_yahtzee_bonus(rules: Rules) -> Clause | None:
    """The bonus for extra Yahtzees, if it has a limit. The short form adds it to their box."""
    return next(
        (b for b in rules.limited_bonuses if b.points and rules.extra_yahtzee in b.when), None
    )


def yahtzee_bonus_points(rules: Rules, counters: Sequence[int]) -> int:
    """What the short form adds to the Yahtzee box for a state with these counters."""
    bonus = limited_yahtzee_bonus(rules)
    return bonus.points * counters[rules.counters.index(rules.limit_of(bonus))] if bonus else 0


class _Turns:
    """The filled boxes whose turns can have earned a bonus."""

    def __init__(self, history: History, index: int) -> None:
        rules = history.rules
        self.boxes: list[int] = []
        self._is_sure: list[bool] = []
        self._pays: list[Span] = []
        self._points: list[Span] = []
        for box in members(rules.bonuses[index].boxes & history.filled):
            ways = history.ways_of(box)
            if pays := [way.bonus_pays[index] for way in ways if way.earns[index]]:
                points = rules.bonuses[index].points * rules.boxes[box].weight
                self.boxes.append(box)
                self._is_sure.append(len(pays) == len(ways))
                self._pays.append(weighted(pays, history.weights))
                self._points.append(Span(points, points))

    def pay(self, times: int, has_limit: bool) -> Span:
        return self._sum(self._pays, times, has_limit)

    def points(self, times: int, has_limit: bool) -> Span:
        """The weighted card points."""
        return self._sum(self._points, times, has_limit)

    def _sum(self, amounts: list[Span], times: int, has_limit: bool) -> Span:
        """The sum of so many amounts. Under a limit, even a turn that earned one may go unpaid."""
        sure: list[Span] = []
        others: list[Span] = []
        for amount, is_sure in zip(amounts, self._is_sure, strict=True):
            (sure if is_sure and not has_limit else others).append(amount)
        more = times - len(sure)
        lowest = sorted(each.low for each in others)[:more]
        highest = sorted((each.high for each in others), reverse=True)[:more]
        low = sum(each.low for each in sure) + sum(lowest)
        high = sum(each.high for each in sure) + sum(highest)
        return Span(low, high)


def _listed_times(
    proved: range, history: History, bonus: Clause, listed: ByColumn, count: float | None
) -> list[int]:
    """Those of the times that the boxes allow which also fit what the card lists."""
    if listed and bonus.points:
        times = _within(proved, history, bonus, listed)
        proved = range(times[0], times[-1] + 1)
    elif any(listed.values()):
        raise PositionError(
            f"The {bonus.name} bonus writes no points on the card. Leave it out, or say how often "
            f"it was paid: {bonus.name}_count={_one_of(proved)}."
        )
    if count is None:
        return list(proved)
    if count not in proved:
        entry = f"{bonus.name}_count={show_number(count)}"
        raise PositionError(f"{entry} is impossible: the boxes allow {_one_of(proved)}.")
    return [int(count)]


def _within(allowed: range, history: History, bonus: Clause, listed: ByColumn) -> list[int]:
    """Those of some numbers of times that can have written the listed points."""
    weights = {box.weight for box in history.rules.boxes}
    least = most = 0.0
    for column, points in listed.items():
        times = points / bonus.points
        if column is not None:
            least += times
            most += times
        elif min(weights) > 0:
            least += times / max(weights)
            most += times / min(weights)
        else:
            most = math.inf
    found = [times for times in allowed if least - ROUNDING <= times <= most + ROUNDING]
    if not found:
        raise _impossible(history, bonus, _weighted_points(history.rules, listed), allowed)
    return found


def _impossible(history: History, bonus: Clause, points: float, allowed: range) -> PositionError:
    rules = history.rules
    if rules.limit_of(bonus) and points > bonus.limit * bonus.points:
        times = "once" if bonus.limit == 1 else f"{bonus.limit} times"
        cause = f"{rules.label} pays that bonus only {times}"
    else:
        cause = f"each is worth {bonus.points}, and the boxes show {_one_of(allowed)} of them"
    return PositionError(
        f"{bonus.name}_bonus={show_number(points)} is impossible: {cause}. "
        "Correct the bonus, or check the boxes and the rules."
    )


def _weighted_points(rules: Rules, listed: ByColumn) -> float:
    weights = {box.column: box.weight for box in rules.boxes}
    return sum(
        points * (1 if column is None else weights[column]) for column, points in listed.items()
    )


def _pay_for(history: History, index: int, points: float) -> Span:
    """What so many weighted card points of a bonus can have paid."""
    if (
        any(box.weight < 0 for box in history.rules.boxes)
        and len(set(history.ways.rates(index))) > 1
    ):
        return Span(-math.inf, math.inf)  # Points of either sign may have cancelled out.
    return weighted([points * rate for rate in history.ways.rates(index)], history.weights)


def _overlap(first: Span, second: Span) -> Span:
    return Span(max(first.low, second.low), min(first.high, second.high))


def _one_of(numbers: Sequence[float]) -> str:
    return in_a_row([show_number(number) for number in numbers], "or")


def _check_yahtzee_room(history: History, bonus: Clause, column: int | None, points: float) -> None:
    """Check that the card has a filled box for each time that the bonus was earned."""
    if not points:
        return
    rules = history.rules
    entry = f"{bonus.name}_bonus={show_number(points)}"
    weights = [box.weight if column is None else 1 for box in rules.boxes]
    is_plain = all(weight > 0 and not weight % 1 for weight in set(weights))
    if is_plain and (points < 0 or points % bonus.points):
        raise PositionError(
            f"{entry} is impossible: each is worth {bonus.points}. Write their sum: "
            f"0, {bonus.points}, {2 * bonus.points} and so on."
        )
    turns = bonus.boxes & history.filled
    for test in bonus.when:
        if test.holds and test.test in ("extra", "boxes made"):
            turns &= ~test.boxes
            for box in members(test.boxes):
                is_open = not history.filled >> box & 1
                if is_open or (test.test == "boxes made" and not history.may_be_made(box)):
                    state = "is open" if is_open else "holds 0"
                    raise PositionError(
                        f"{entry} is impossible while {rules.boxes[box].title} {state}. "
                        "Correct that box, or remove the bonus."
                    )
    in_column = [box for box in members(turns) if column in (None, rules.boxes[box].column)]
    room = bonus.points * sum(max(weights[box], 0) for box in in_column)
    if points > room:
        raise PositionError(
            f"{entry} is impossible: each one also fills a box, so this card has room for "
            f"{show_number(room)}. List every filled box, or correct the bonus."
        )

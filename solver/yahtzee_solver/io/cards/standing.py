"""Where a card stands: its counters and its total, from its boxes and what else it lists.

What the boxes leave open is a few *doubts*, such as how often a bonus was paid. Each is narrowed by
the card's own entry for it, and then by the total. One that remains is asked for if it matters.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from yahtzee_solver.arrays import members
from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.cards.entries import as_number, show_scores
from yahtzee_solver.io.cards.history import History, Span, weighted
from yahtzee_solver.io.cards.sums import stem_of
from yahtzee_solver.io.cards.turn_bonuses import (
    NOTHING,
    ask_for_bonus,
    is_yahtzee_bonus,
    times_earned,
)
from yahtzee_solver.io.cards.ways import Ways
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Clause, Counter
from yahtzee_solver.text import show_number

_MOST_READINGS = 4096
"""A total is tried against at most so many ways to settle the doubts."""


@dataclass
class Listed:
    """What a card lists about its bonuses, by their names."""

    points: dict[str, dict[int | None, float]] = field(default_factory=dict)
    """By column, or under None for all columns."""
    counts: dict[str, float] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    """How the card names each."""


class Standing(NamedTuple):
    """All that follows from a card."""

    counters: tuple[int, ...]
    total: float | None
    times: dict[str, int]
    """How often each bonus of single turns has been paid, at the least."""
    bonus_points: dict[str, float]
    """The weighted card points of those bonuses, where they are known."""
    tallies: tuple[int, ...]
    """The counters, then the running totals that pay nothing."""


class OpenEntryError(PositionError):
    """A card leaves something open, and the message asks for the entry that settles it."""

    least = ""
    """The entry by which as little as possible has been earned."""


class _Doubt(NamedTuple):
    """A bonus or a counter, and what each of its possible values has paid."""

    subject: Clause | Counter
    counter: int | None
    pays: dict[int, Span]


def settle(history: History, listed: Listed, given: float | None) -> Standing:
    """Raises `PositionError` if the entries disagree, or with the entry that has to be added."""
    rules = history.rules
    doubts = []
    bonus_points = {}
    apart = 0
    unearned = 0
    for index, bonus in enumerate(rules.bonuses):
        points = listed.points.get(bonus.name, {})
        earned = times_earned(history, index, points, listed.counts.get(bonus.name))
        doubts.append(_Doubt(bonus, history.ways.limit_counters[index], earned.pays))
        apart |= earned.is_apart << index
        unearned |= (not any(earned.pays)) << index
        if earned.points is not None:
            bonus_points[bonus.name] = earned.points
    values = _counter_values(history, listed)
    for index, counter in enumerate(rules.counters):
        if counter.role == "bonus":
            doubts.append(_tier_doubt(history, index, values[index]))

    boxes_pay = history.pay(apart, unearned)
    if given is not None:
        doubts = _fitting_total(history, boxes_pay, doubts, given)
    tallies = list(map(min, values))
    for doubt in doubts:
        if doubt.counter is not None:
            tallies[doubt.counter] = min(doubt.pays)
            if len(doubt.pays) > 1 and history.matters(doubt.counter, set(doubt.pays)):
                raise _ask(history, doubt)
    total = given if given is not None else _own_total(history, boxes_pay, doubts)

    times = {
        bonus.name: min(doubt.pays) for bonus, doubt in zip(rules.bonuses, doubts, strict=False)
    }
    for bonus in rules.bonuses:
        bonus_points.setdefault(bonus.name, times[bonus.name] * bonus.points)
    counters = tuple(tallies[: len(rules.counters)])
    return Standing(counters, total, times, bonus_points, tuple(tallies))


def tiers_pay(history: History, counter: Counter, value: int) -> Span:
    """What a running total has paid once it stands at a value."""
    reached = [tier.pays for tier in counter.tiers if tier.reach <= value]
    return add_spans([weighted([pays], history.weights) for pays in reached])


def add_spans(spans: list[Span]) -> Span:
    low = high = 0.0
    for span in spans:
        low += span.low
        high += span.high
    return Span(low, high)


def counter_entries(rules: Rules, counters: Sequence[int]) -> dict[str, float]:
    """The entries that state those of a card's counters which its boxes may leave open."""
    value_of = dict(zip(rules.counters, counters, strict=True))
    entries: dict[str, float] = {
        f"{counter.name}_count": value
        for counter, value in value_of.items()
        if counter.tally == "used dice"
    }
    for bonus in rules.bonuses:
        if (limit := rules.limit_of(bonus)) is None:
            continue
        if not is_yahtzee_bonus(rules, bonus):
            entries[f"{bonus.name}_count"] = value_of[limit]
        elif value_of[limit]:
            entries[f"{bonus.name}_bonus"] = value_of[limit] * bonus.points
    return entries


def read_total(total: object) -> float | None:
    """A total that a caller gave, as a number, or None if none was given."""
    if total is None:
        return None
    number = as_number(total)
    if number is None:
        raise PositionError(f"The total {quote(total)} is not a score. Give the payoff so far.")
    return number


def _counter_values(history: History, listed: Listed) -> list[set[int]]:
    """What each of `ways.tallied` can stand at, given the bonuses and counts that are listed."""
    tallied = history.ways.tallied
    values = [history.values(index) for index in range(len(tallied))]
    for index, counter in enumerate(tallied):
        if counter.role == "bonus" and (count := listed.counts.get(counter.name)) is not None:
            if min(count, counter.goal) not in values[index]:
                entry = f"{counter.name}_count={show_number(count)}"
                allowed = show_scores(values[index])
                raise PositionError(f"{entry} is impossible: the boxes allow {allowed}.")
            values[index] = {int(min(count, counter.goal))}
    for name, by_column in listed.points.items():
        if all(bonus.name != name for bonus in history.rules.bonuses):
            for column, points in by_column.items():
                _narrow_by_points(history, values, listed.labels[name], name, column, points)
    return values


def _narrow_by_points(
    history: History,
    values: list[set[int]],
    label: str,
    name: str,
    column: int | None,
    points: float,
) -> None:
    """Check the card points that are listed for a running total, in one column or in all."""
    rules = history.rules
    named = _totals_named(history.ways, name, column)
    if points and not named:
        remedy = f"Remove {quote(label)}, or check the rules."
        raise PositionError(f"{rules.name} has no {name} bonus. {remedy}")
    writes_points = any(tier.points for each in named.values() for tier in each.tiers)
    if not writes_points or not (points or any(each.is_paid for each in named.values())):
        return
    options = [{each.points_at(value) for value in values[index]} for index, each in named.items()]
    fitting = [parts for parts in product(*options) if sum(parts) == points]
    if not fitting:
        index, first = next(iter(named.items()))
        raise _wrong_points(first, min(values[index]), label, points, sum(map(min, options)))
    if len(fitting) == math.prod(map(len, options)):
        return
    for (index, counter), parts in zip(named.items(), zip(*fitting, strict=True), strict=True):
        values[index] = {value for value in values[index] if counter.points_at(value) in parts}


@lru_cache(maxsize=256)
def _totals_named(ways: Ways, name: str, column: int | None) -> dict[int, Counter]:
    """The running totals of a bonus, in one column or in all, by their place in `ways.tallied`."""
    in_column = ways.rules.mask(lambda box: column in (None, box.column))
    return {
        index: counter
        for index, counter in enumerate(ways.tallied)
        if counter.role == "bonus"
        and stem_of(ways.rules, counter) == name
        and counter.boxes & in_column
    }


def _wrong_points(
    counter: Counter, reached: int, label: str, points: float, earned: int
) -> PositionError:
    goal = min((tier.reach for tier in counter.tiers if tier.reach > reached), default=reached)
    stand = "have reached" if reached == goal else f"have {reached} of"
    more = " for more" if counter.tiers[0].reach <= reached < goal else ""
    return PositionError(
        f"{quote(label)} is {show_number(points)}, but the boxes earn {earned}: "
        f"they {stand} the {goal} {counter.tally} needed{more}. "
        "Correct the boxes, or leave the bonus out."
    )


def _tier_doubt(history: History, index: int, values: set[int]) -> _Doubt:
    counter = history.rules.counters[index]
    pays = {value: tiers_pay(history, counter, value) for value in sorted(values)}
    return _Doubt(counter, index, pays)


def _fitting_total(
    history: History, boxes_pay: Span, doubts: list[_Doubt], given: float
) -> list[_Doubt]:
    """The doubts with only those values that can go into a given total."""
    readings = math.prod([len(doubt.pays) for doubt in doubts])
    if readings == 1:
        span = add_spans([boxes_pay, *[pay for doubt in doubts for pay in doubt.pays.values()]])
        if not span.holds(given):
            raise wrong_total(history, span, given)
        return doubts
    if readings > _MOST_READINGS:
        raise _ask(history, max(doubts, key=lambda doubt: len(doubt.pays)))
    fitting: list[dict[int, Span]] = [{} for _ in doubts]
    fits = False
    for reading in product(*(doubt.pays.items() for doubt in doubts)):
        if add_spans([boxes_pay, *(pay for _, pay in reading)]).holds(given):
            fits = True
            for own, (value, pay) in zip(fitting, reading, strict=True):
                own[value] = pay
    if not fits:
        raise wrong_total(history, _whole_span(boxes_pay, doubts), given)
    return [
        _Doubt(each.subject, each.counter, own) for each, own in zip(doubts, fitting, strict=True)
    ]


def _own_total(history: History, boxes_pay: Span, doubts: list[_Doubt]) -> float | None:
    """The total that a card determines. A bonus that stands on cards is asked for if it would."""
    total = _whole_span(boxes_pay, doubts).exact
    pays = [boxes_pay, *(pay for doubt in doubts for pay in doubt.pays.values())]
    if total is None and all(pay.exact is not None for pay in pays):
        unsettled = [each for each in doubts if _whole_span(NOTHING, [each]).exact is None]
        if all(_stands_on_cards(each.subject) for each in unsettled):
            raise _ask(history, unsettled[0])
    return total


def _stands_on_cards(subject: Clause | Counter) -> bool:
    if isinstance(subject, Clause):
        return subject.points > 0
    return any(tier.points for tier in subject.tiers)


def _whole_span(boxes_pay: Span, doubts: list[_Doubt]) -> Span:
    low, high = boxes_pay
    for doubt in doubts:
        low += min(pay.low for pay in doubt.pays.values())
        high += max(pay.high for pay in doubt.pays.values())
    return Span(low, high)


def _ask(history: History, doubt: _Doubt) -> OpenEntryError:
    error = OpenEntryError(_question(history, doubt))
    error.least = f"{doubt.subject.name}_count={min(doubt.pays)}"
    return error


def _question(history: History, doubt: _Doubt) -> str:
    values = sorted(doubt.pays)
    if isinstance(doubt.subject, Clause):
        return ask_for_bonus(history, doubt.subject, values)
    counter = doubt.subject
    assert doubt.counter is not None
    points = sorted({counter.points_at(value) for value in values})
    remedy = f"{counter.name}_count={values[-1]}"
    if len(points) > 1 and not history.matters(doubt.counter, set(values)):
        remedy += f", or {stem_of(history.rules, counter)}_bonus={points[-1]}"
    return (
        f"Card points do not show how many {counter.tally} count for the {counter.name} bonus: "
        f"it is {values[0]} to {values[-1]}. Add that, as in {remedy}."
    )


def wrong_total(history: History, span: Span, given: float) -> PositionError:
    """The error for a total that a card rules out."""
    rules = history.rules
    made = show_number(span.low)
    if span.exact is None:
        made += f" to {show_number(span.high)}"
    remedy = "Correct the card, or leave the total out."
    if span.holds(given):
        remedy = f"No bonuses come to that. {remedy}"
    for bonus in rules.bonuses:
        if not (is_yahtzee_bonus(rules, bonus) and bonus.pays and given > span.high):
            continue
        each = bonus.pays[-1][0][0]
        needed = [test.boxes for test in bonus.when if test.holds and test.test == "boxes made"]
        is_possible = all(history.may_be_made(box) for boxes in needed for box in members(boxes))
        if each and is_possible and (given - span.high) % each == 0:
            missing = show_number((given - span.high) / each * bonus.points)
            remedy = f"If the rest is {bonus.name} bonuses, add {missing} as {bonus.name}_bonus."
    return PositionError(
        f"The total is given as {show_number(given)}, but the card makes {made} {rules.unit}. "
        + remedy
    )

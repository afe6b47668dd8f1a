"""A card given by its filled boxes and their card points, with any bonuses and sums."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from yahtzee_solver.arrays import members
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
from yahtzee_solver.io.cards.limits import times_listed
from yahtzee_solver.io.cards.spare import names_spare, read_spare
from yahtzee_solver.io.cards.sums import SumLine, Sums, find_sum, read_total, settle_total
from yahtzee_solver.io.cards.typed import MADE, typed_entries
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
    """The spare rolls, if the card gives them. `counters` has those of a new game."""


def read_card(
    rules: Rules, card: str | Mapping[str, object], total: float | None = None
) -> CardFacts:
    """Check a card, typed as `ones=3 fours=12` or given as a mapping."""
    if isinstance(card, str):
        return read_entries(rules, typed_entries(rules, card), total)
    if isinstance(card, Mapping):
        return read_entries(rules, card.items(), total)
    raise PositionError(f'{quote(card)} is not a card. Write it like "ones=3 fours=12".')


def read_entries(rules: Rules, entries: Iterable[Entry], total: float | None = None) -> CardFacts:
    """Check each of a card's entries against the rules and against the other entries."""
    boxes: list[Entry] = []
    lines: list[tuple[SumLine, str, float]] = []
    spare = None
    for name, written in entries:
        if names_spare(rules, name):
            spare = read_spare(written, spare)
        elif (line := find_sum(rules, name)) is None:
            boxes.append((name, written))
        elif str(written).strip(DASHES) and (points := read_points(name, written)) is not None:
            lines.append((line, name, points))
    card, extra = _read_boxes(rules, boxes)
    for name, points in extra.items():
        lines = [each for each in lines if each[0].bonus != "yahtzee" or each[2]]
        lines.append((SumLine("bonus", "yahtzee"), name, points))
    history = History(rules, {box: [points] for box, points in card.items()})
    _check_lives(rules, card)

    sums, given = Sums(history, card), read_total(total)
    for line, name, points in sorted(lines, key=lambda each: each[0].kind != "bonus"):
        if line.kind == "bonus":
            try:
                sums.add_bonus(line, name, points)
            except PositionError as error:
                held = max((card.get(box, 0) for box in members(rules.yahtzee_boxes)), default=0)
                inside = f"{quote(name)} is read as {held} and a bonus of {show_number(points)}. "
                raise PositionError(inside * (name in extra), error) from None
        elif not line.is_total:
            sums.check_subtotal(line, name, points)
        elif given in (None, points):
            given = points
        else:
            both = " and as ".join(show_number(each or 0) for each in (given, points))
            raise PositionError(f"The total is given as {both}. Keep one.")
    counters = _counters(history, sums.turn_bonuses)
    total = settle_total(history, history.payoff(counters, sums.turn_bonuses), given)
    by_id = {rules.box_ids[box]: card[box] for box in sorted(card)}
    return CardFacts(history.filled, counters, total, by_id, spare)


def read_with_bonuses(
    rules: Rules, entries: Sequence[Entry], usual: Mapping[str, int]
) -> tuple[CardFacts, dict[str, int]]:
    """Check a card whose total may be the only sign of a bonus for single turns.

    Returns also the points that such bonuses were taken to have: those of `usual`, unless the
    total needs others.
    """

    def attempt(extra: Mapping[str, int]) -> tuple[CardFacts, dict[str, int]]:
        more = [(f"{name}_bonus", points) for name, points in extra.items()]
        return read_entries(rules, [*entries, *more]), dict(extra)

    try:
        return attempt(usual)
    except PositionError:
        lines = (find_sum(rules, name) for name, cell in entries if as_number(cell) is not None)
        listed = {line.bonus for line in lines if line}
        for bonus in rules.bonuses:
            if bonus.name in listed or not (bonus.points and bonus.pays):
                continue
            for times in range(1, len(rules.boxes)):
                with suppress(PositionError):
                    return attempt({**usual, bonus.name: times * bonus.points})
        raise


def _read_boxes(rules: Rules, entries: list[Entry]) -> tuple[dict[int, int], dict[str, int]]:
    """The points of the filled boxes, and by name any bonuses that are written in a box.

    A blank `ls` is open whichever straight it is.
    """
    entries = [
        (name, written)
        for name, written in entries
        if not (is_blank(written) and plain(str(name)) == EITHER_STRAIGHT)
    ]
    boxes = find_boxes(
        rules, [name for name, _ in entries], [as_number(written) for _, written in entries]
    )
    card: dict[int, int] = {}
    named: dict[int, str] = {}
    extra: dict[str, int] = {}
    for box, (name, written) in zip(boxes, entries, strict=True):
        if box in named:
            raise PositionError(
                f"{rules.boxes[box].title} is on the card twice, as {quote(named[box])} and "
                f"{quote(name)}. Keep one."
            )
        named[box] = name
        if written is MADE:
            card[box] = made_score(rules, box)
        elif (points := read_points(name, written)) is not None:
            if bonus := bonus_in_box(rules, box, points):
                extra[name] = bonus
            card[box] = check_entry(rules, box, points - bonus)
    return card, extra


def _check_lives(rules: Rules, card: Mapping[int, int]) -> None:
    zeros = sum(points == 0 for points in card.values())
    if 0 < rules.lives < zeros:
        end = "the first" if rules.lives == 1 else rules.lives
        raise PositionError(
            f"The card has {zeros} zeros, but {rules.name} ends at {end}. Leave open boxes out."
        )


def _counters(history: History, bonuses: Mapping[str, float]) -> tuple[int, ...]:
    rules, values = history.rules, []
    limited = {rules.limit_of(bonus): bonus for bonus in rules.limited_bonuses}
    for counter in rules.counters:
        low, high = history.bounds(counter)
        if high and counter in limited:
            low = high = times_listed(rules, limited[counter], high, bonuses)
        if low != high:
            raise PositionError(
                f"Card points do not show how many {counter.tally} count for the {counter.name} "
                f"bonus: it is {low} to {high}. Give the game turn by turn, with `yahtzee play`."
            )
        values.append(low)
    return tuple(values)

"""A card given by its open boxes, the upper section's sum and what the Yahtzee box holds."""

from collections.abc import Iterable, Mapping
from itertools import product

from yahtzee_solver.arrays import members
from yahtzee_solver.errors import Field, Message, PositionError, quote
from yahtzee_solver.io.boxes import find_boxes, meanings, plain, possible_scores, split_names
from yahtzee_solver.io.cards.entries import as_number, show_scores
from yahtzee_solver.io.cards.filled import CardFacts
from yahtzee_solver.io.cards.history import History
from yahtzee_solver.io.cards.standing import add_spans, read_total, tiers_pay, wrong_total
from yahtzee_solver.io.cards.turn_bonuses import NOTHING, limited_yahtzee_bonus
from yahtzee_solver.io.cards.ways import Scores, ways_of
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Counter

LONGEST_LIST = 5_000
_CARD, _OPEN, _UPPER, _YAHTZEE = map(Field, ("card", "open", "upper", "yahtzee"))


def read_open_boxes(
    rules: Rules,
    boxes: str | Iterable[str],
    upper: int | None = None,
    yahtzee: int | None = None,
    total: float | None = None,
) -> CardFacts:
    """The card with these boxes open. It asks for `upper` or `yahtzee` only if they matter."""
    filled = rules.full_card & ~_open_boxes(rules, boxes)
    scores = {box: _any_score(rules, box) for box in members(filled)}
    bonus = limited_yahtzee_bonus(rules)
    times = 0
    if yahtzee is not None:
        entry, times = _yahtzee_entry(rules, scores, yahtzee)
        scores |= entry
    history = History(ways_of(rules), scores)
    upper_sum = None if upper is None else _upper_sum(history, upper)

    values = [_values(history, index, upper_sum) for index in range(len(rules.counters))]
    if bonus and yahtzee is not None:
        values[number := rules.counters.index(rules.limit_of(bonus))] &= {times}
        if not values[number]:
            cause = f" {quote(yahtzee)} is impossible: each bonus also fills a box."
            raise PositionError(_YAHTZEE, cause)
    unknown = [
        counter
        for index, counter in enumerate(rules.counters)
        if history.matters(index, values[index])
    ]
    if unknown:
        raise _what_to_add(history, unknown)
    counters = tuple(map(min, values))

    given = read_total(total)
    if not filled and given:
        raise wrong_total(history, NOTHING, given)
    if given is None and all(len(each) == 1 for each in values):
        given = _own_total(history, counters)
    known = {rules.box_ids[box]: each[0] for box, each in scores.items() if len(each) == 1}
    return CardFacts(filled, counters, given, known)


def _any_score(rules: Rules, box: int) -> Scores:
    """What a filled box may hold. Where the first zero ends the game, it cannot hold 0."""
    return tuple(score for score in possible_scores(rules, box) if score or rules.lives != 1)


def _values(history: History, index: int, upper_sum: int | None) -> set[int]:
    """The values that a counter can have in a game that goes on."""
    counter = history.rules.counters[index]
    values = history.values(index, upper_sum)
    if counter.role == "lives":
        return values - {counter.goal} or values
    return values


def _own_total(history: History, counters: tuple[int, ...]) -> float | None:
    """The total, where all that the filled boxes may hold pays the same, as in a roulette."""
    rules = history.rules
    for index, counter in enumerate(history.ways.limit_counters):
        if counter is not None and history.times(index)[1] > rules.bonuses[index].limit:
            return None
    tiers = [tiers_pay(history, *each) for each in zip(rules.counters, counters, strict=True)]
    return add_spans([history.pay(), *tiers]).exact


def _open_boxes(rules: Rules, boxes: object) -> int:
    if isinstance(boxes, Mapping) or not isinstance(boxes, Iterable):
        raise PositionError(f"{quote(boxes)} is not a list of boxes. Write it like fives,chance.")
    text = boxes if isinstance(boxes, str) else ",".join(map(str, boxes))
    if len(text) > LONGEST_LIST:
        raise PositionError(
            f"The open boxes take over {LONGEST_LIST:,} characters. List each once."
        )
    groups = _groups(rules)
    names = split_names(text, lambda name: meanings(rules, name) or plain(name) in groups)
    if not names:
        raise PositionError("No open box is given. List them, like fives,chance.")
    singles = [name for name in names if meanings(rules, name) or plain(name) not in groups]
    found = find_boxes(rules, singles)
    for name in names:
        if name not in singles:
            found += members(groups[plain(name)])
    for box in found:
        if found.count(box) > 1:
            raise PositionError(f"{rules.boxes[box].title} is listed as open twice. Keep one.")
    return sum(1 << box for box in found)


def _groups(rules: Rules) -> dict[str, int]:
    """The boxes that one word stands for, as in a rule file."""
    colours = rules.mask(lambda box: box.patterns[0].kind == "colour")
    sections = {
        "upper": rules.upper_boxes,
        "lower": rules.full_card & ~rules.upper_boxes,
        "colours": colours,
    }
    groups = {"all": rules.full_card, "none": 0}
    for name, boxes in sections.items():
        if boxes:
            groups[name] = groups[f"{name}section"] = boxes
    return groups


def _yahtzee_entry(
    rules: Rules, scores: Mapping[int, Scores], yahtzee: object
) -> tuple[dict[int, Scores], int]:
    """The Yahtzee box with its points, and the bonuses in `yahtzee` if these have a limit."""
    boxes = members(rules.yahtzee_boxes)
    if not boxes:
        raise PositionError(f"{rules.name} has no Yahtzee box. Leave ", _YAHTZEE, " out.")
    if len(boxes) > 1:
        raise _needs_card(f"{rules.name} has a Yahtzee box in each column.")
    box, title = boxes[0], rules.boxes[boxes[0]].title
    if box not in scores:
        cause = f" says what the {title} box holds, but that box is open. "
        raise PositionError(_YAHTZEE, cause, "Leave it out, or take the box out of ", _OPEN, ".")
    points, entries = as_number(yahtzee), _yahtzee_entries(rules, scores[box])
    if points is None or points not in entries:
        choices = " or ".join(map(str, entries))
        ends = " A zero ends this game." * (rules.lives == 1)
        meaning = f" is what the {title} box holds, {_bonuses_or_not(rules)}: {choices}"
        raise PositionError(_YAHTZEE, meaning, f", not {quote(yahtzee)}.{ends}")
    held, times = entries[int(points)]
    return {box: (held,)}, times


def _yahtzee_entries(rules: Rules, scores: Iterable[int]) -> dict[int, tuple[int, int]]:
    """What may be given for the Yahtzee box, each with the box's points and its bonuses."""
    entries = {score: (score, 0) for score in scores}
    if bonus := limited_yahtzee_bonus(rules):
        needs_points = rules.yahtzee_boxes in rules.marked
        paid = [score for score in entries if score or not needs_points]
        for times, score in product(range(1, bonus.limit + 1), paid):
            entries.setdefault(score + times * bonus.points, (score, times))
    return dict(sorted(entries.items()))


def _bonuses_or_not(rules: Rules) -> str:
    return "with its bonuses" if limited_yahtzee_bonus(rules) else "without bonuses"


def _needs_card(*cause: object) -> PositionError:
    return PositionError(*cause, " Give the whole card, with ", _CARD, ".")


def _upper_sum(history: History, upper: object) -> int:
    rules = history.rules
    if rules.boxes[-1].column:
        raise _needs_card(f"{rules.name} has an upper section in each column.")
    boxes = members(rules.upper_boxes & history.filled)
    sums = {0}
    for scores in map(history.scores, boxes):
        sums = {before + score for before in sums for score in scores}
    points = as_number(upper)
    if points is None or points not in sums:
        titles = ", ".join(rules.boxes[box].title for box in boxes) or "none"
        raise PositionError(
            _UPPER,
            f" {quote(upper)} is impossible. It is the sum of the filled upper boxes "
            f"({titles}) without the bonus, which can be {show_scores(sums)}.",
        )
    return int(points)


def _is_about_yahtzees(rules: Rules, counter: Counter) -> bool:
    if (bonus := limited_yahtzee_bonus(rules)) and counter == rules.limit_of(bonus):
        return True
    return counter.role == "flag" and counter.boxes == rules.yahtzee_boxes


def _what_to_add(history: History, unknown: list[Counter]) -> PositionError:
    rules = history.rules
    one_column = not rules.boxes[-1].column
    wanted = []
    for counter in reversed(unknown):
        if one_column and (counter.boxes, counter.tally) == (rules.upper_boxes, "card points"):
            wanted.append(
                Message(_UPPER, " (the sum of the filled upper boxes, without the bonus)")
            )
        elif one_column and _is_about_yahtzees(rules, counter):
            box = members(rules.yahtzee_boxes)[0]
            choices = " or ".join(map(str, _yahtzee_entries(rules, history.scores(box))))
            holds = f"what the {rules.boxes[box].title} box holds"
            holds += ", with its bonuses" * bool(limited_yahtzee_bonus(rules))
            wanted.append(Message(_YAHTZEE, f" ({holds}: {choices})"))
        else:
            what = {
                "bonus": f"the {counter.tally} towards the {counter.name} bonus",
                "flag": f"what {counter.name} holds",
                "limit": "how often a bonus has been paid",
                "lives": "the number of zeros",
            }
            cause = f"In {rules.name} the answer depends on {what[counter.role]}, which "
            return _needs_card(cause, _OPEN, " cannot say.")
    parts = [part for each in dict.fromkeys(wanted) for part in (" and ", each)]
    return PositionError("The answer depends on the filled boxes. Add ", *parts[1:], ".")

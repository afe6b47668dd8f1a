"""The facts of `Reasons` in plain sentences, for `advise`, batch lines, Python and `play`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from yahtzee_solver.advice.reasons.differences import Part
from yahtzee_solver.advice.reasons.facts import MoveComparison, Reasons
from yahtzee_solver.advice.reasons.prospects import Ending, Prospect
from yahtzee_solver.advice.reasons.worths import CardWorths
from yahtzee_solver.advice.wording import (
    box_title,
    describe_declaration,
    describe_move,
    meaning,
    show_chance,
)
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import in_a_row, printable, show_number

_MOST_FALLBACKS = 3
_LEAST_CHANCE = 0.05
"""A fallback that is rarer than this is not worth naming."""
_MOST_PARTS = 4
_MOST_DECIMALS = 8
_SUBJECTS = {
    "turn": "this turn's {unit}",
    "bonus": "the {name} bonus",
    "flag": "what a score in {name} allows later",
    "spare": "the spare rolls",
    "lives": "the risk of going out",
    "goal": "good results in {name}",
    "setback": "the risk of a poor turn",
}


def describe_move_comparison(reasons: Reasons, comparison: MoveComparison) -> list[str]:
    """Paragraphs: the difference that decides, and then what each of the moves leads to."""
    best, other, _, _ = comparison
    if other is None:
        return [f"{_name(reasons, best)} is the only legal move.", describe_prospect(reasons, best)]
    return [
        *(" ".join(each) for each in _weighing(reasons, comparison, other) if each),
        describe_prospect(reasons, best),
        describe_prospect(reasons, other),
    ]


def _weighing(reasons: Reasons, comparison: MoveComparison, other: Prospect) -> list[list[str]]:
    """The sentences of one paragraph, or of two for another aim than the mean."""
    assert other.option is not None
    advice = reasons.advice
    rules = reasons.rules
    loss = other.option.loss
    names = _name(reasons, comparison.best), _name(reasons, other)
    if loss and advice.is_mean:
        return [_account(rules, comparison.parts, names, _Scale(rules.unit, loss))]

    for_mean = comparison.mean_parts or []
    mean_gain = sum(part.size for part in for_mean)
    in_points = _Scale(rules.unit, mean_gain if not loss else 1)
    if not loss and (mean_gain < 0 or not in_points.shows(mean_gain)):
        return [[f"{names[0]} and {names[1]} are equally good."]]
    if not loss:
        value = f"The {_lower(meaning(advice))} is {_value(reasons, advice.value)} either way"
        return [[f"{value}, so the average decides.", *_account(rules, for_mean, names, in_points)]]

    scale = _Scale("percentage points", loss, 100) if advice.is_chance else _Scale("", loss)
    if advice.best.box and other.option.box:
        account = _between_boxes(rules, for_mean, names, in_points)
    else:
        account = _account(rules, comparison.parts, names, scale)
    ours = _value(reasons, advice.value)
    theirs = _value(reasons, other.option.value)
    standing = [f"{meaning(advice)}: {ours} with {names[0]}, and {theirs} with {names[1]}."]
    if in_points.shows(mean_gain) and mean_gain < 0:
        standing.append(f"For that, the advice averages {in_points.amount(mean_gain)} worse.")
    elif in_points.shows(mean_gain):
        standing.append(f"The advice is also {in_points.amount(mean_gain)} better on average.")
    return [account, standing]


class _Scale:
    """Shows the parts of one difference, with as many decimals as the whole of it needs."""

    def __init__(self, unit: str, whole: float, factor: float = 1) -> None:
        self._unit = unit
        self._factor = factor
        needed = -math.floor(math.log10(abs(whole) * factor)) if whole else 0
        self._decimals = min(max(2, needed), _MOST_DECIMALS)

    def shows(self, size: float) -> bool:
        return round(size * self._factor, self._decimals) != 0

    def number(self, size: float) -> str:
        return f"{abs(size) * self._factor:.{self._decimals}f}"

    def amount(self, size: float) -> str:
        return f"{self.number(size)} {self._unit}".rstrip()


def _account(rules: Rules, parts: Sequence[Part], names: Sequence[str], scale: _Scale) -> list[str]:
    """The part that decides, the others, and their sum."""
    whole = sum(part.size for part in parts)
    if not parts or not scale.shows(whole):
        return [f"{names[0]} and {names[1]} are all but equal."]
    lead, *others = parts
    sentences = _lead(rules, lead, names, scale)
    others.sort(key=lambda part: -abs(part.size))
    listed = [(_subject(rules, part), part.size) for part in others]
    if len(listed) > _MOST_PARTS:
        named = _MOST_PARTS - 1
        rest = sum(part.size for part in others[named:])
        listed = [*listed[:named], ("the rest", rest)]
    listed = [(subject, size) for subject, size in listed if scale.shows(size)]
    if not listed:
        return sentences
    gains = [f"{scale.number(size)} on {subject}" for subject, size in listed if size > 0]
    losses = [f"{scale.number(size)} on {subject}" for subject, size in listed if size < 0]
    if gains:
        sentences.append(f"{names[0]} also gains {in_a_row(gains)}.")
    if losses:
        sentences.append(f"{'It' if gains else names[0]} gives up {in_a_row(losses)}.")
    return [*sentences, f"In all, it is {scale.amount(whole)} better."]


def _trade(rules: Rules, part: Part, names: Sequence[str]) -> list[str]:
    """For a part of the kind `boxes`: what its box is worth beside another, and who fills it."""
    trade = part.trade
    if trade is None:
        return []
    box = box_title(rules, trade.box)
    sentences = []
    if round(trade.margin, 1) > 0:
        verb = "costs" if rules.lowest_wins else "is worth"
        instead = box_title(rules, trade.instead)
        sentences.append(f"Left open, {box} {verb} {trade.margin:.1f} more than {instead}.")
    if not math.isclose(abs(trade.best_fills - trade.other_fills), 1):
        best = _percent(trade.best_fills)
        other = _percent(trade.other_fills)
        sentences.append(f"{names[0]} fills {box} {best} of the time, and {names[1]} {other}.")
    return sentences


def _between_boxes(
    rules: Rules, for_mean: list[Part], names: Sequence[str], scale: _Scale
) -> list[str]:
    """Two boxes have no endings to compare, so the card tells what the better one has for it."""
    if not for_mean or for_mean[0].size < 0 or not scale.shows(for_mean[0].size):
        return []
    return _lead(rules, for_mean[0], names, scale)


def _lead(rules: Rules, part: Part, names: Sequence[str], scale: _Scale) -> list[str]:
    gain = f"{names[0]} is {scale.amount(part.size)} better than {names[1]}"
    subject = f"the {box_title(rules, part.trade.box)} box" if part.trade else _subject(rules, part)
    return [f"The main difference is {subject}: there {gain}.", *_trade(rules, part, names)]


def _subject(rules: Rules, part: Part) -> str:
    if part.trade:
        return f"the boxes left open (chiefly {box_title(rules, part.trade.box)})"
    name = box_title(rules, part.name) if part.name in rules.box_ids else _plain(part.name)
    return _SUBJECTS[part.kind].format(name=name, unit=rules.unit)


def describe_prospect(reasons: Reasons, prospect: Prospect) -> str:
    """What a move is going for, what it pays in this turn, and what it leaves."""
    rules = reasons.rules
    is_score = prospect.option is not None and prospect.option.box is not None
    as_mean = "z.1f" if rules.counts_points else "z.2f"
    if is_score:
        sentences = [f"{_name(reasons, prospect)} {_pay(reasons, prospect, 'now', 'z.12g')}."]
    else:
        pay = _pay(reasons, prospect, "on average", as_mean)
        sentences = [*_aims(reasons, prospect), f"The turn {pay}."]
        if prospect.earns is not None:
            unit = reasons.aim.winnings_unit
            sentences.append(f"It wins {unit} {_percent(prospect.earns)} of the time.")
    if prospect.later is not None and abs(prospect.later) > 1e-9:
        later = f"The turns after it average {prospect.later:{as_mean}}"
        need = reasons.advice.details.get("need")
        if is_score and need is not None and (rules.lowest_wins or need > prospect.now):
            bound = "may add at most" if rules.lowest_wins else "must bring"
            later += f", and {bound} {show_number(need - prospect.now)}"
        sentences.append(f"{later}.")
    return " ".join(sentences)


def _pay(reasons: Reasons, prospect: Prospect, when: str, form: str) -> str:
    """`pays 43 now, 35 of it in bonuses`, with its numbers in a `form`."""
    rules = reasons.rules
    if prospect.winnings is not None:
        return f"pays {prospect.winnings:{form}} {reasons.aim.winnings_unit} {when}"
    verb = "counts" if rules.lowest_wins else "pays"
    unit = "" if rules.counts_points else f" in {rules.unit}"
    pay = f"{verb} {prospect.now:{form}}{unit} {when}"
    if round(prospect.in_bonuses, 1):
        pay += f", {prospect.in_bonuses:{form}} of it in bonuses"
    return pay


def _aims(reasons: Reasons, prospect: Prospect) -> list[str]:
    rules = reasons.rules
    name = _name(reasons, prospect)
    likely = [each for each in prospect.fallbacks[:_MOST_FALLBACKS] if each.chance >= _LEAST_CHANCE]
    fallbacks = in_a_row([_fallback(rules, each) for each in likely], "or")
    usually = "most often " if len(likely) < len(prospect.fallbacks) else ""
    if not prospect.goals:
        return [f"{name} {usually}ends in {fallbacks}."] if likely else []
    goals = in_a_row([_goal(rules, each) for each in prospect.goals], "or")
    sentences = [f"{name} goes for {goals}."]
    if prospect.if_reached is not None and prospect.if_missed is not None:
        reached = _value(reasons, prospect.if_reached)
        missed = _value(reasons, prospect.if_missed)
        aim = _lower(meaning(reasons.advice)) if reasons.advice.is_chance else "value"
        sentences.append(f"If that comes off, the {aim} is {reached}, and if not, {missed}.")
    if likely:
        sentences.append(f"Otherwise it {usually}ends in {fallbacks}.")
    return sentences


def _goal(rules: Rules, goal: Ending) -> str:
    assert goal.box is not None
    points = f"{goal.fewest} to {goal.most}" if goal.fewest < goal.most else goal.most
    return f"{points} in {box_title(rules, goal.box)} ({_percent(goal.chance)})"


def _fallback(rules: Rules, ending: Ending) -> str:
    chance = _percent(ending.chance)
    if ending.box is None:
        return f"a zero ({chance})"
    about = "about " if ending.fewest < ending.most else ""
    return f"{box_title(rules, ending.box)} for {about}{ending.points:.0f} ({chance})"


def describe_choices(
    rules: Rules, weighed_by: str, choices: Sequence[Mapping[str, Any]], is_chance: bool
) -> str:
    """The first of some ranked declarations, beside the next two and the worst."""
    show = show_chance if is_chance else "{:.2f}".format
    if len(choices) == 1:
        return f"{describe_declaration(rules, choices[0])} is the only choice."
    shown = choices if len(choices) <= 4 else [*choices[:3], choices[-1]]
    best, *others = (
        f"{show(each['value'])} with {describe_declaration(rules, each)}" for each in shown
    )
    return f"{weighed_by}: {best}, against {in_a_row(others)}."


def describe_turn(reasons: Reasons) -> list[str]:
    """Paragraphs for before the first roll: another aim's goals, and what the card is worth."""
    paragraphs = []
    if not reasons.advice.is_mean:
        paragraphs.append(describe_prospect(reasons, reasons.prospect(None)))
    if reasons.aim.depends_on_total:
        paragraphs += _card(reasons.card)
    return paragraphs


def _card(worths: CardWorths) -> list[str]:
    """What the open boxes are still worth, and one more point in a section."""
    rules = worths.rules
    ranked = sorted(worths.box_values().items(), key=lambda each: -each[1])
    boxes = in_a_row([f"{box_title(rules, box)} {value:.1f}" for box, value in ranked])
    heading = f"What each open box is still worth, as the {rules.unit} lost by a zero there now"
    if rules.lowest_wins:
        heading = f"The {rules.unit} that each open box still adds on average"
    paragraphs = [f"{heading}: {boxes}."]
    for section, value in worths.point_values().items():
        name = _plain(section)
        if round(value, 2):
            paragraphs.append(
                f"One more point in the {name} section is worth {abs(value):.2f} {rules.unit} "
                f"through the {name} bonus, beside the point itself."
            )
    return paragraphs


def describe_outlooks(
    reasons: Reasons, comparison: MoveComparison, outlooks: Sequence[Mapping[str, Any]]
) -> list[str]:
    """A paragraph on the two moves' `bonuses` and `sd`, as far as those differ."""
    if comparison.other is None:
        return []
    figures = {}
    for bonus in outlooks[0]["bonuses"]:
        subject = f"The chance of the {_plain(bonus)} bonus"
        figures[subject] = [_percent(each["bonuses"][bonus]) for each in outlooks]
    figures["The spread (sd) of the final score"] = [f"{each['sd']:.1f}" for each in outlooks]
    best = _name(reasons, comparison.best)
    other = _name(reasons, comparison.other)
    sentences = [
        f"{subject} is {ours} with {best}, and {theirs} with {other}."
        for subject, (ours, theirs) in figures.items()
        if ours != theirs
    ]
    if sentences and not reasons.advice.is_mean:
        sentences.append("That assumes later turns that are played for the average.")
    return [" ".join(sentences)] if sentences else []


def _plain(name: str) -> str:
    return printable(name.replace("_", " "))


def _name(reasons: Reasons, prospect: Prospect) -> str:
    return describe_move(reasons.rules, prospect.option) if prospect.option else "This turn"


def _value(reasons: Reasons, value: float) -> str:
    return show_chance(value) if reasons.advice.is_chance else f"{value:.2f}"


def _percent(chance: float) -> str:
    """A whole percentage, with decimals only where it would look impossible or certain."""
    chance = round(chance, 12)
    if 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    return show_chance(chance)


def _lower(phrase: str) -> str:
    return phrase[0].lower() + phrase[1:]

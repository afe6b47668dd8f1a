"""Advice in plain words."""

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.certainty import NEARLY_CERTAIN
from yahtzee_solver.advice.wording import (
    box_title,
    describe_declaration,
    describe_move,
    hedged,
    show_chance,
    show_shortfall,
    show_value,
    spaced,
    unit_and_direction,
)
from yahtzee_solver.cli.output import bold, columns, more
from yahtzee_solver.errors import Wording, worded
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_number

SHOWN_MOVES = 6
NEAR_TIE = 0.05
"""A move that loses less than this, in points, is marked as nearly as good as the best."""
NEAR_TIE_CHANCE = 0.001
"""The same for chances, as a share of the best move's chance or of its complement, if smaller."""


def headline(advice: Advice) -> str:
    """The best move as a sentence."""
    rules = advice.position.rules
    best = advice.best
    if best.box is not None:
        move = f"Score {best.points} in {box_title(rules, best.box)}"
        if best.payoff is None or (best.payoff == best.points and rules.counts_points):
            return f"{move}."
        unit = "" if abs(best.payoff) == 1 else f" {rules.unit}"  # Units are plurals.
        return f"{move}. In all, the turn pays {show_number(best.payoff)}{unit}."
    rerolled = list(advice.dice or ())
    for die in best.dice or ():
        rerolled.remove(die)
    if not best.dice:
        return "Reroll all the dice."
    if not rerolled:
        return "Keep all the dice, and score them on a later roll."
    return f"Keep {spaced(best.dice)} and reroll {spaced(rerolled)}."


def near_tie(rules: Rules) -> float:
    """`NEAR_TIE` in a game's own unit."""
    return NEAR_TIE if rules.counts_points else NEAR_TIE / 10


def word_notes(advice: Advice, wording: Wording) -> Advice:
    if not advice.notes:
        return advice
    return advice.amended(notes=tuple(worded(note, wording) for note in advice.notes))


def describe_advice(advice: Advice, most: int | None, for_all: str = "--all") -> str:
    """The whole answer, with up to `most` moves. `for_all` is what to type to see the rest."""
    lines = [bold(headline(advice))] if advice.options else []
    lines += [*advice.notes, _value(advice)]
    if "for_mean" in advice.details:
        lines.append(_mean_play(advice))
    if advice.played is not None:
        lines.append(_played(advice, advice.played))
    if advice.estimate:
        lines.append(f"This is an estimate: {advice.estimate}")
    if len(advice.options) > 1:
        lines += ["", _moves(advice, most) + more(advice.options, most, for_all)]
    rules = advice.position.rules
    where = (
        f"Dice {spaced(advice.dice)}, roll {advice.roll} of {advice.position.rolls}. "
        if advice.dice
        else ""
    )
    if rules.has_bank:
        where += f"Spare rolls as the turn began: {advice.position.spare}. "
        for seat, each in enumerate(advice.details.get("opponents", ()), start=1):
            where += f"Opponent {seat} has {each['spare']}. " if "spare" in each else ""
    if "format" in advice.details:
        where += f"Format: {advice.details['format']} (objective: {advice.objective}). "
    return "\n".join([*lines, "", f"{where}Rules: {rules.label}."])


def _chance(advice: Advice) -> str:
    rules = advice.position.rules
    details = advice.details
    chance = show_chance(advice.value)
    if advice.value <= NEARLY_CERTAIN:  # A higher chance is shown as a bound.
        chance = hedged(advice, chance)
    if advice.target is not None:
        side = "less" if rules.lowest_wins else "more"
        line = f"Chance of {advice.target} {rules.unit} or {side}: {chance}"
    else:
        line = f"{details.get('meaning', 'Chance to win')}: {chance}"
    totals = [show_number(each["total"]) for each in details.get("opponents", ())]
    if totals or advice.position.total:
        standing = show_number(advice.position.total or 0) + " so far"
        if totals:
            standing += f" against {', '.join(totals)}"
        line += f" ({standing})"
    if advice.position.is_over:
        return f"The game is over. {line}."
    if len(advice.options) > 1 and not advice.options[1].loss:
        return f"{line}.\nAmong moves with that chance, the better mean decides."
    return f"{line}."


def _mean_play(advice: Advice) -> str:
    rules = advice.position.rules
    found = advice.details["for_mean"]
    parts = [f"an average of {found['value']:.2f} {rules.unit} from here"]
    if found["expected_total"] is not None:
        parts = [f"an average of {found['expected_total']:.2f} {rules.unit}"]
    if "chance" in found:
        parts.insert(0, f"a chance of {show_chance(found['chance'])}")
    lines = [f"Playing for the mean gives {' and '.join(parts)}."]
    if "move" in found:
        move = Option(**found["move"])
        cost = f"alone loses {show_shortfall(advice, move)}" if move.loss else "loses nothing"
        lines.append(f"Its move here, {describe_move(rules, move)}, {cost}.")
    return "\n".join(lines)


def _played(advice: Advice, played: Option) -> str:
    move = describe_move(advice.position.rules, played)
    cost = show_shortfall(advice, played) if played.loss else "nothing"
    if "strategy" not in advice.details:
        return f"{move} loses {cost}."
    return f"The strategy {advice.details['strategy']} plays {move}, which loses {cost}."


def _value(advice: Advice) -> str:
    if advice.is_chance:
        return _chance(advice)
    if "meaning" in advice.details:
        return f"{advice.details['meaning']}: {advice.value:.2f}."
    rules = advice.position.rules
    total = advice.position.total
    unit = unit_and_direction(rules)
    if advice.position.is_over:
        return "The game is over" + ("." if total is None else f": {show_number(total)} {unit}.")
    if risk := advice.details.get("risk"):
        aim = f"{'bold' if risk > 0 else 'cautious'} play (risk {show_number(risk)})"
        return f"For {aim}, the rest of the game is worth a sure {advice.value:.2f} {unit}."
    if advice.expected_total is None:
        return f"Expected still to come: {advice.value:.2f} {unit}."
    parts = f" ({show_number(total)} so far, {advice.value:.2f} to come)" if total else ""
    return f"Expected final score: {advice.expected_total:.2f} {unit}{parts}."


def _moves(advice: Advice, most: int | None) -> str:
    rules = advice.position.rules
    shown = advice.options[:most]
    near = near_tie(rules)
    heading = "To come" if advice.expected_total is None else "Final"
    if "meaning" in advice.details:
        heading = "Value"
        near = NEAR_TIE / 10
    if advice.is_chance:
        heading = "Chance"
        near = NEAR_TIE_CHANCE * min(advice.value, 1 - advice.value)
    rows = [("Move", heading, "Loses", "")]
    for rank, option in enumerate(shown):
        move = describe_move(rules, option)
        value = show_value(advice, option)
        if rank == 0:
            rows.append((move, value, "", "best"))
        else:
            rows.append((move, value, show_shortfall(advice, option), _closeness(option, near)))
    return columns(rows, "<>><")


def _closeness(option: Option, near: float) -> str:
    if not option.loss:
        return "tied"
    return "near tie" if option.loss < near else ""


def describe_declarations(advice: Advice, most: int | None) -> str:
    """What to declare before the roll, with up to `most` choices."""
    choices = advice.details["declarations"]
    labels = [describe_declaration(advice.position.rules, each) for each in choices]
    show = show_chance if advice.is_chance else "{:.2f}".format
    rows = [(label, show(each["value"])) for label, each in zip(labels, choices, strict=True)]
    table = columns([("Before the roll", advice.details["weighed_by"]), *rows[:most]], "<>")
    return f"{bold(labels[0] + '.')}\n\n{table}"

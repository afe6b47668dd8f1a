"""Moves, losses and chances in a few words, as advice and its reasons both show them."""

import math
from collections.abc import Mapping
from typing import Any

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.certainty import HIGHEST_IN_DOUBT, NEARLY_CERTAIN
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die
from yahtzee_solver.text import printable


def spaced(dice: tuple[Die, ...] | list[Die]) -> str:
    return " ".join(map(str, dice))


def box_title(rules: Rules, box: str) -> str:
    return rules.boxes[rules.box_ids.index(box)].title


def describe_move(rules: Rules, option: Option) -> str:
    """A move in a few words, for a list."""
    if option.box is not None:
        return f"{box_title(rules, option.box)} for {option.points}"
    return f"Keep {spaced(option.dice)}" if option.dice else "Reroll all"


def unit_and_direction(rules: Rules) -> str:
    """`points`, or `strokes, lowest wins`."""
    return f"{rules.unit}, lowest wins" if rules.lowest_wins else rules.unit


def show_value(advice: Advice, option: Option) -> str:
    """What one of the advice's moves is worth: a chance, or a score with any total so far."""
    if advice.is_chance:
        return show_chance(option.value)
    so_far = 0 if advice.expected_total is None else advice.position.total or 0
    return f"{so_far + option.value:.2f}"


def show_shortfall(advice: Advice, option: Option) -> str:
    """How much less one of the advice's moves is worth than the best."""
    return show_chance(option.loss) if advice.is_chance else show_loss(option.loss)


def hedged(advice: Advice, figure: str) -> str:
    """A figure of some advice, after `about` if that is an estimate."""
    return figure if advice.exact else f"about {figure}"


def meaning(advice: Advice) -> str:
    """What the advice's values are: `Chance to win`."""
    if advice.expected_total is not None:
        return "Expected final score"
    if "meaning" in advice.details:
        return str(advice.details["meaning"])
    if advice.is_mean:
        return "Expected to come"
    if advice.target is not None:
        return "Chance of the target"
    return "Chance to win" if advice.is_chance else "Sure value of the rest"


def describe_declaration(rules: Rules, choice: Mapping[str, Any]) -> str:
    """What a format has a player declare beside the dice."""
    if "call" in choice:
        return f"Call {box_title(rules, choice['call'])}"
    if "out" in choice:
        return f"Put out {printable(choice['out'])}"
    return f"Bet {choice['stake']} on the {choice['side']}"


def show_loss(loss: float) -> str:
    """A loss with two decimals, or as many as it takes not to look like zero."""
    return f"{loss:.{max(2, -math.floor(math.log10(loss)))}f}" if loss else "0"


def show_chance(chance: float) -> str:
    """A percentage with two decimals, or as many as it takes not to look impossible or certain."""
    doubt = min(chance, 1 - chance)
    if chance <= 0 or chance > (1 + HIGHEST_IN_DOUBT) / 2:
        return f"{chance:.0%}"
    if chance > NEARLY_CERTAIN:
        return f">{NEARLY_CERTAIN:.4%}"
    if doubt < TIE:
        return f"{100 * chance:.1e}%"
    return f"{chance:.{max(2, -math.floor(math.log10(100 * doubt)))}%}"

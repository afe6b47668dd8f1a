"""`yahtzee advise --format`"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from yahtzee_solver.advice.ranking import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import box_title
from yahtzee_solver.cli.format_options import FACTS, read_settings
from yahtzee_solver.cli.format_reading import read_score, with_own_rules
from yahtzee_solver.cli.output import bold, columns
from yahtzee_solver.errors import MatchError, quote
from yahtzee_solver.formats.advice import advise_turn, take_up
from yahtzee_solver.formats.catalogue import find_format
from yahtzee_solver.formats.scorekeeping import listed
from yahtzee_solver.formats.strategies.solved_games import SolvedGames
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import check_roll
from yahtzee_solver.text import printable

_POSITION_FLAGS = ("card", "card_file", "open", "upper", "yahtzee", "total", "against", "stage")


def answer_format(
    solver: Solver,
    flags: options.Flags,
    read_roll: Callable[[Rules, options.Flags], int],
    read_opponents: Callable[[Rules, options.Flags], list[Position]],
) -> Advice:
    """The advice for a match, from a record or from cards."""
    facts = {key: flags[key] for key in FACTS if flags[key] is not None}
    hand, roll = None, 1
    if flags["record"] is not None:
        for key in _POSITION_FLAGS + FACTS:
            if flags[key] not in (None, ()) and key not in ("call", "side", "stake"):
                raise MatchError(f"The record gives --{key.replace('_', '-')}. Leave that out.")
        score = read_score(flags["format"], (flags["record"],), flags)
        format, (_, referee, names, turn, _) = score.format, score.current()
        for key in sorted(facts.keys() - referee.keys):
            raise MatchError(f"--{key} means nothing in {format.name}. Leave it out.")
        if facts:
            referee.hear(facts, None, names)
        if turn and len(turn.hands) > len(turn.holds):
            hand = turn.hands[-1]
        roll = len(turn.holds) + 1 if turn else 1
        notes = [f"It is the turn of {listed([names[referee.seat]])}."]
        if hand is None and roll > 1 and not flags["dice"]:
            raise MatchError(f"The record stops before roll {roll}. Give its dice.")
    else:
        format = find_format(flags["format"])
        series = format.series(read_settings(flags))
        stage, stages = 1 if flags["stage"] is None else flags["stage"], len(series.stages())
        if not 1 <= stage <= stages:
            raise MatchError(f"--stage is 1 to {stages} in {format.name}, not {stage}.")
        rules = series.rules_of(stage - 1) or options.read_rules(with_own_rules(format, flags))
        rules = series.kind.adapt(rules)
        facts |= {key: _numbers(key, facts[key]) for key in ("carry", "scored") if key in facts}
        cards = options.read_position(rules, flags), read_opponents(rules, flags)
        referee, names, notes = take_up(format, series, stage - 1, *cards, facts)

    rules = referee.rules
    if flags["roll"] is not None or flags["rerolls_left"] is not None:
        roll = check_roll(rules, read_roll(rules, flags))
    if flags["dice"]:
        hand = parse_hand(rules, " ".join(flags["dice"]))
    solved = SolvedGames(solver if solver.rules == rules else options.read_solver(flags, rules))
    advice = advise_turn(format, referee, names, solved, hand, roll)
    declared = advice.details.get("declare", {})
    if "out" in declared:
        notes.append(f"Put out {printable(declared['out'])}.")
    elif declared and hand is not None:
        assumed = " ".join(f"--{key} {value}" for key, value in declared.items())
        notes.append(f"This assumes the advised {assumed}. Give the real one if it differs.")
    return replace(advice, notes=(*notes, *advice.notes))


def _numbers(key: str, text: str) -> list[float]:
    try:
        numbers = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        numbers = [math.nan]
    if not all(abs(number) < 1e9 for number in numbers):
        raise MatchError(f"--{key} takes numbers with commas between them, not {quote(text)}.")
    return numbers


def describe_declarations(advice: Advice, most: int | None) -> str:
    """What to declare before the roll, with up to `most` choices."""
    choices: list[dict[str, Any]] = advice.details["declarations"]
    best = choices[0]
    if "call" in best:
        rules = advice.position.rules
        titles = [box_title(rules, each["call"]) for each in choices]
        labels = [f"Call {title}" for title in titles]
    else:
        labels = [f"Bet {each['stake']} on the {each['side']}" for each in choices]
    rows = [(label, f"{each['value']:.2f}") for label, each in zip(labels, choices, strict=True)]
    table = columns([("Before the roll", advice.details["weighed_by"]), *rows[:most]], "<>")
    return f"{bold(labels[0] + '.')}\n\n{table}\n"

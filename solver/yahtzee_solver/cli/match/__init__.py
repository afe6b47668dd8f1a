"""`yahtzee match`"""

from __future__ import annotations

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.match.text import describe_formats, describe_result, describe_score
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.catalogue import FORMATS, find_format
from yahtzee_solver.formats.scoreboard import score_json
from yahtzee_solver.questions.match import USUAL_GAMES, SimulationRequest, read_score
from yahtzee_solver.questions.requests import FormatRequest, GameRequest, given


@click.command("match", cls=Command)
@click.argument("format", required=False)
@flag("--list", "List the formats.", name="lists")
@flag("--players A,B,...", "Simulate these: win, optimal or greedy.")
@flag("--games N", f"How many matches.  [default: {USUAL_GAMES}]", int)
@flag("--seed S", "Decides all the dice.  [default: 0]", int)
@flag("--record FILE", "Keep score of a real match. Repeats.", multiple=True)
@options.setting_option
@options.game_options
@options.json_option
def command(
    chosen: FormatRequest,
    game: GameRequest,
    output: Output,
    lists: bool,
    record: tuple[str, ...],
    simulated: SimulationRequest,
) -> None:
    """Competitions: simulate a format, or keep score of a real match.

    \b
      yahtzee match --list
      yahtzee match leader --players win,optimal,greedy --games 2000 --seed 1
      yahtzee match mega --record friday.txt
    """
    if lists:
        formats = [find_format(chosen.format)] if chosen.format else list(FORMATS.values())
        keys = ("name", "summary", "rules", "player_counts", "settings")
        listed = [{key: getattr(each, key) for key in keys} for each in formats]
        output.say(lambda: {"formats": listed}, lambda: describe_formats(formats))
    elif record:
        for key in given(simulated):
            raise MatchError(f"--{key} is for simulated matches. Leave it out with --record.")
        score = read_score(record, game, chosen)
        output.say(lambda: score_json(score), lambda: describe_score(score))
    elif chosen.format is None:
        raise MatchError("Name a format, as in: yahtzee match leader. --list shows them all.")
    else:
        result = simulated.play(game, chosen)
        output.say(result.to_json, lambda: describe_result(result))

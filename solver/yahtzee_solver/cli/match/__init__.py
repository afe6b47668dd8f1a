"""`yahtzee match`"""

from __future__ import annotations

from dataclasses import dataclass

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command
from yahtzee_solver.cli.match.text import describe_formats, describe_result, describe_score
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.catalogue import FORMATS, find_format
from yahtzee_solver.formats.scoreboard import score_json
from yahtzee_solver.formats.simulation import match
from yahtzee_solver.questions.match import read_score, usual_strategies
from yahtzee_solver.questions.requests import FormatRequest, GameRequest, given

USUAL_GAMES = 1000


@dataclass(frozen=True)
class _Simulated:
    """The flags that only simulated matches take."""

    players: str | None = None
    games: int | None = None
    seed: int | None = None


@click.command("match", cls=Command)
@click.argument("format", required=False)
@click.option("--list", "lists", is_flag=True, help="List the formats.")
@click.option("--players", metavar="A,B,...", help="Simulate these: win, optimal or greedy.")
@click.option("--games", type=int, metavar="N", help=f"How many matches.  [default: {USUAL_GAMES}]")
@click.option("--seed", type=int, metavar="S", help="Decides all the dice.  [default: 0]")
@click.option(
    "--record", metavar="FILE", multiple=True, help="Keep score of a real match. Repeats."
)
@options.setting_option
@options.rules_options
@options.table_option
@options.threads_option
@options.json_option
def command(
    chosen: FormatRequest,
    game: GameRequest,
    output: Output,
    lists: bool,
    record: tuple[str, ...],
    simulated: _Simulated,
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
        format, players = find_format(chosen.format), simulated.players
        result = match(
            format.name,
            usual_strategies(format) if players is None else players.split(","),
            games=USUAL_GAMES if simulated.games is None else simulated.games,
            seed=simulated.seed or 0,
            solver=game.solver(game.load(format.rules)),
            settings=chosen.settings(),
        )
        output.say(result.to_json, lambda: describe_result(result))

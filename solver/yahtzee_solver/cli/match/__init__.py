"""`yahtzee match`"""

from __future__ import annotations

from typing import Any

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.format_options import read_settings, setting_option
from yahtzee_solver.cli.format_reading import read_score, with_own_rules
from yahtzee_solver.cli.match.text import describe_formats, describe_result, describe_score
from yahtzee_solver.cli.output import say, say_json
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.catalogue import FORMATS, find_format
from yahtzee_solver.formats.scoreboard import score_json
from yahtzee_solver.formats.simulation import match

USUAL_GAMES = 1000


@click.command("match", cls=options.Command)
@click.argument("format", required=False)
@click.option("--list", "lists", is_flag=True, help="List the formats.")
@click.option("--players", metavar="A,B,...", help="Simulate these: win, optimal or greedy.")
@click.option("--games", type=int, metavar="N", help=f"How many matches.  [default: {USUAL_GAMES}]")
@click.option("--seed", type=int, metavar="S", help="Decides all the dice.  [default: 0]")
@click.option(
    "--record", metavar="FILE", multiple=True, help="Keep score of a real match. Repeats."
)
@setting_option
@options.rules_options
@options.table_option
@options.threads_option
@options.json_option
def command(**flags: Any) -> None:
    """Competitions: simulate a format, or keep score of a real match.

    \b
      yahtzee match --list
      yahtzee match leader --players win,optimal,greedy --games 2000 --seed 1
      yahtzee match mega --record friday.txt
    """
    if flags["lists"]:
        _list(flags)
    elif flags["record"]:
        for key in ("players", "games", "seed"):
            if flags[key] is not None:
                raise MatchError(f"--{key} is for simulated matches. Leave it out with --record.")
        score = read_score(flags["format"], flags["record"], flags)
        say_json(score_json(score)) if flags["as_json"] else say(describe_score(score))
    else:
        _simulate(flags)


def _list(flags: options.Flags) -> None:
    formats = [find_format(flags["format"])] if flags["format"] else list(FORMATS.values())
    if not flags["as_json"]:
        say(describe_formats(formats))
        return
    keys = ("name", "summary", "rules", "player_counts", "settings")
    say_json({"formats": [{key: getattr(each, key) for key in keys} for each in formats]})


def _simulate(flags: options.Flags) -> None:
    if flags["format"] is None:
        raise MatchError("Name a format, as in: yahtzee match leader. --list shows them all.")
    format = find_format(flags["format"])
    usual = ["win", *["optimal"] * (format.usual - 1)]
    solver = options.read_solver(with_own_rules(format, flags))
    result = match(
        format.name,
        usual if flags["players"] is None else flags["players"].split(","),
        games=USUAL_GAMES if flags["games"] is None else flags["games"],
        seed=flags["seed"] or 0,
        solver=solver,
        settings=read_settings(flags),
    )
    say_json(result.to_json()) if flags["as_json"] else say(describe_result(result))

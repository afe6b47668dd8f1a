"""`yahtzee match`"""

from collections.abc import Sequence

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import bold, columns, counted, lines
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import MatchError, quote
from yahtzee_solver.formats.catalogue import FORMATS, Format, find_format
from yahtzee_solver.formats.simulation import MatchResult, PlayerResult, SeatResult
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.round_table import round_table
from yahtzee_solver.game.scoreboard import (
    game_json,
    score_json,
    series_points,
    state_of_play,
    status,
    uncounted_note,
)
from yahtzee_solver.objectives.catalogue import STRATEGIES
from yahtzee_solver.questions.match import USUAL_GAMES, SimulationRequest, read_score
from yahtzee_solver.questions.requests import FormatRequest, GameRequest, given
from yahtzee_solver.text import printable, show_number


@click.command("match", cls=Command)
@click.argument("format", required=False)
@flag("--list", "List the formats.", name="lists")
@flag("--players A,B,...", f"Simulate these: win, {', '.join(STRATEGIES)}.")
@flag("--games N", f"How many matches.  [default: {USUAL_GAMES}]", int)
@flag("--seed S", "Decides all the dice.  [default: 0]", int)
@flag("--record FILE", "Keep score from a record or a sheet. Repeats.", multiple=True)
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
    elif "." in chosen.format:
        raise MatchError(f"{quote(chosen.format)} is no format. Put --record before a file's name.")
    else:
        result = simulated.play(game, chosen)
        output.say(result.to_json, lambda: describe_result(result))


def _show_settings(settings: dict[str, object]) -> str:
    return ", ".join(
        f"{key}={list(value) if isinstance(value, tuple) else value}"
        for key, value in settings.items()
    )


def describe_formats(formats: Sequence[Format]) -> str:
    rows = [(each.name, each.player_counts, each.summary) for each in formats]
    settings = [(each.name, _show_settings(dict(each.settings))) for each in formats]
    text = columns([("Format", "Players", ""), *rows], "<<<")
    if settings := [row for row in settings if row[1]]:
        text += "\n\n" + columns([("Format", "Defaults for --setting"), *settings], "<<")
    return text


def _footer(format: str, settings: dict[str, object], rules: str) -> str:
    changes = f" ({printable(_show_settings(settings))})" if settings else ""
    return f"Format: {format}{changes}. Rules: {rules}."


def _rate_cells(result: PlayerResult | SeatResult) -> list[str]:
    cells = [f"{result.win_rate:.2%}", f"{result.standard_error:.2%}"]
    if result.adjusted_rate is not None:
        cells += [f"{result.adjusted_rate:.2%}", f"{result.adjusted_error:.3%}"]
    return cells


def describe_result(result: MatchResult) -> str:
    has_teams = len({player.team for player in result.players}) < len(result.players)
    headings = ["Wins", "Standard error"]
    if result.players[0].adjusted_rate is not None:
        headings += ["Without luck", "Standard error"]
    by_player = [["Player", "Strategy", "Team", *headings]]
    for number, player in enumerate(result.players, start=1):
        cells = [str(number), printable(player.strategy), str(player.team)]
        by_player.append(cells + _rate_cells(player))
    if not has_teams:
        by_player = [row[:2] + row[3:] for row in by_player]
    by_seat = [["Seat", *headings]]
    by_seat += [[str(seat.seat), *_rate_cells(seat)] for seat in result.seats]
    tables = [
        columns(by_player, "<<".ljust(len(by_player[0]), ">")),
        columns(by_seat, "<".ljust(len(by_seat[0]), ">")),
    ]
    nobody = f"Nobody wins {rate:.2%} of the matches." if (rate := result.no_winner_rate) else ""
    played = f"{counted(result.games, 'match', 'es')}, seats rotated, seed {result.seed}."
    footer = _footer(result.format, dict(result.settings), result.rules.label)
    notes = f"\n{played} A tie shares the win."
    return lines("\n\n".join(tables), nobody, notes, result.rules.note, footer)


def _describe_game(game: Game) -> str:
    seats = game_json(game)["players"]
    unit = game.referee.unit.capitalize()
    total = game.referee.rules.unit.capitalize()
    headings = {"team": "Team", "total": total, "team_total": "Team total", "points": unit}
    keys = [key for key in headings if key in seats[0]]
    rows = [("Player", *(headings[key] for key in keys), "")]
    rows += [
        (printable(seat["name"]), *(show_number(seat[key]) for key in keys), status(game, seat))
        for seat in seats
    ]
    title = game.fixture.title
    table = columns(rows, "<" + ">" * len(keys) + "<")
    if rounds := round_table(game):
        table = columns(rounds, ">" * (len(rounds[0]) - 1) + "<") + "\n\n" + table
    return lines(title and bold(title), table, *uncounted_note(game))


def describe_score(game: Game) -> str:
    """A real match up to its latest game."""
    match = game.competition
    footer = _footer(match.format.name, dict(match.settings), match.rules.label)
    ending = "\n".join([*series_points(game), bold(state_of_play(game)), footer])
    return "\n\n".join([*map(_describe_game, game.games), ending])

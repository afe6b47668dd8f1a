"""`yahtzee play`"""

from __future__ import annotations

import math
import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import click

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.cli import format_options, options
from yahtzee_solver.cli.output import say, wrapped
from yahtzee_solver.cli.play.coach import Coach
from yahtzee_solver.cli.play.file import RecordFile
from yahtzee_solver.cli.play.keyboard import Keyboard
from yahtzee_solver.errors import PositionError, RecordError, YahtzeeError
from yahtzee_solver.play.host import Host
from yahtzee_solver.play.session import Session
from yahtzee_solver.position import Position
from yahtzee_solver.records.reader import check_players, split_players
from yahtzee_solver.records.record import MOST_PLAYERS, Record
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import LARGEST_SEED
from yahtzee_solver.text import printable

_FLAGS_OF = {
    "rules": ("rules", "joker", "changes"),
    "players": ("players",),
    "cards": ("card", "card_file", "open", "total", "against"),
    "seed": ("seed",),
    "format": ("format",),
    "settings": ("settings",),
}
"""The parts of a record, and the flags that set each."""


@click.command("play", cls=options.Command)
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--resume", is_flag=True, help="Go on with the game in FILE.")
@click.option("--overwrite", is_flag=True, help="Replace FILE with a new game.")
@click.option(
    "--seed", type=click.IntRange(0, LARGEST_SEED), metavar="S", help="Let the coach roll."
)
@click.option("--players", metavar="A,B,...", help="Their names in seat order, or how many.")
@click.option("--against", metavar="CARD", multiple=True, help="The next seat's card. Repeats.")
@click.option(
    "--target",
    type=click.IntRange(-(10**9), 10**9),
    metavar="N",
    help="Play for a final score of N or better.",
)
@click.option(
    "--train",
    type=click.FloatRange(0),
    is_flag=False,
    flag_value=1.0,
    metavar="[LOSS]",
    help="Hide the advice, and speak after a move that loses more than LOSS, or 1.",
)
@format_options.choice_options
@options.position_options
@options.rules_options
@options.table_option
@options.threads_option
def command(**flags: Any) -> None:
    """A coach for a whole game.

    Type the dice, then press Enter to take the advice or type another move. Every step is saved
    to FILE, by default a new file in this folder.

    \b
      yahtzee play
      yahtzee play --seed 7 --train 2
      yahtzee play friday.txt --players Ann,Bob
      yahtzee play friday.txt --resume
      yahtzee play --format mega --players Ann,Bob,Cy
    """
    if math.isnan(flags["train"] or 0):
        raise YahtzeeError("--train takes the loss to let pass, such as 2.")
    keyboard, path = Keyboard(), flags["file"]
    solver_for = cache(lambda rules: options.read_solver(flags, rules))
    file = RecordFile(path) if _resumes(flags, keyboard) else None
    games = file.games() if file else []
    records = _resumed(games, flags) if games else [new_record(flags)]
    solver_for(records[-1].rules)
    session = Session(choose_host(records[-1], solver_for), records)
    if file and games:
        file.keep_text(len(records) if records[-1].format else 1, games[-1])
    else:
        format_records(records)
        file = _new_file(path, flags)
    say(wrapped(f"Every step is saved to {file.name}. Type help to see what to type."))
    coach = Coach(session, file, keyboard, flags["train"])
    try:
        coach.run()
    except EOFError:
        say()
    except KeyboardInterrupt:
        say()
        _take_leave(coach, session, flags)
        raise SystemExit(130) from None
    _take_leave(coach, session, flags)


def choose_host(record: Record, solver_for: Callable[[Rules], Solver]) -> Host:
    """The host of a new or a resumed game."""
    if not record.format:
        return Host(solver_for)
    from yahtzee_solver.play.format_host import FormatHost

    return FormatHost(record, solver_for)


def new_record(flags: options.Flags) -> Record:
    """The game that the flags describe, before its first turn."""
    if not format_options.wants_format(flags):
        return _plain_record(flags)
    from yahtzee_solver.cli.format_reading import new_match

    return new_match(flags, _plain_record)


def _plain_record(flags: options.Flags) -> Record:
    rules = options.read_rules(flags)
    starts = [options.read_position(rules, flags)]
    starts += [Position.from_card(rules, card) for card in flags["against"]]
    players = _read_players(flags["players"], len(starts))
    if len(players) != len(starts) and starts != [Position.start(rules)]:
        raise PositionError(
            f"There are {len(players)} players and {len(starts)} cards. Give the first player's "
            "with --card, and each other's with --against."
        )
    cards = {seat: card for seat, card in enumerate(starts) if card.filled}
    return Record(rules, players, cards=cards, seed=flags["seed"], target=flags["target"])


def _read_players(text: str | None, cards: int) -> tuple[str, ...]:
    if text is None and cards == 1:
        return ("",)
    text = str(cards) if text is None else text.strip()
    if re.fullmatch("-?[0-9]{1,99}", text):
        names = [f"P{seat + 1}" for seat in range(min(int(text), MOST_PLAYERS + 1))]
    else:
        names = split_players(text)
    if not names:
        raise RecordError("--players names nobody. Write it like --players Ann,Bob.")
    check_players(names)
    return tuple(names)


def _resumes(flags: options.Flags, keyboard: Keyboard) -> bool:
    """Whether to go on with the file. If it exists and no flag says, a terminal is asked."""
    path, resume, overwrite = flags["file"], flags["resume"], flags["overwrite"]
    if resume and overwrite:
        raise RecordError("--resume and --overwrite disagree. Keep one.")
    if path is None and (resume or overwrite):
        raise RecordError("Name the file too, as in: yahtzee play game.txt --resume")
    if path is not None and path.exists() and not path.is_file():
        raise RecordError(f"{printable(str(path))} is not a regular file. Name another.")
    if resume or overwrite or path is None or not path.exists():
        return bool(resume)
    exists = f"{printable(str(path))} exists."
    if keyboard.is_terminal:
        try:
            answer = keyboard.ask(f"{exists} Go on with its game? [Y/n] ")
        except EOFError:
            answer = "no"
        if answer.strip().lower() in ("", "y", "yes"):
            return True
    raise RecordError(f"{exists} Add --resume to go on with it, or --overwrite to replace it.")


def _resumed(games: list[Record], flags: options.Flags) -> list[Record]:
    """A file's games. Flags may repeat what it says, and only the target may change."""
    *earlier, last = games
    first = games[0] if last.format else last
    for part, keys in _FLAGS_OF.items():
        if given := [key for key in keys if flags[key] not in (None, ())]:
            restated = _restated(flags, first)
            asked, recorded = getattr(new_record(restated), part), getattr(first, part)
            if part == "rules":
                asked, recorded = asked.outcomes.fingerprint, recorded.outcomes.fingerprint
            if asked != recorded:
                flag = {"changes": "set", "settings": "setting"}.get(given[0], given[0])
                flag = flag.replace("_", "-")
                raise RecordError(
                    f"--{flag} disagrees with {last.source}. To resume, leave it out."
                )
    return [*earlier, last if flags["target"] is None else replace(last, target=flags["target"])]


def _restated(flags: options.Flags, first: Record) -> options.Flags:
    """The flags, with a resumed match's format and players where they leave those out."""
    if not first.format:
        return flags
    entrants = first.settings.get("entrants", first.players)
    players = ",".join(f'"{name}"' for name in entrants) if isinstance(entrants, Sequence) else None
    given = {"format": first.format, "players": players}
    return {**flags, **{key: value for key, value in given.items() if flags[key] is None}}


def _new_file(path: Path | None, flags: options.Flags) -> RecordFile:
    if path is None:
        return RecordFile.dated()
    may_replace = (flags["overwrite"] or flags["resume"]) and path.exists()
    return RecordFile(path) if may_replace else RecordFile.create(path)


def _take_leave(coach: Coach, session: Session, flags: options.Flags) -> None:
    file = coach.file
    name = printable(shlex.quote(str(file.path)))
    if not coach.is_saved:
        say(coach.unsaved_text())
        raise RecordError("The game is not saved. Copy the record above into a file to resume it.")
    if flags["file"] is None and not any(record.turns for record in session.records):
        file.path.unlink(missing_ok=True)
    elif session.now.stage == "over":
        say(f"For luck and mistakes: yahtzee review {name}")
    else:
        say(f"To go on: yahtzee play {name} --resume")

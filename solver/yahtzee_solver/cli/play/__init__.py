"""`yahtzee play`"""

from contextlib import suppress
from pathlib import Path

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import say, wrapped
from yahtzee_solver.cli.play.coach import Coach
from yahtzee_solver.cli.play.keyboard import Keyboard
from yahtzee_solver.cli.play.tutor import Training
from yahtzee_solver.commands import shell_word
from yahtzee_solver.errors import RecordError, YahtzeeError
from yahtzee_solver.play.file import RecordFile
from yahtzee_solver.play.session import Session
from yahtzee_solver.questions.play import PlayRequest
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.sampling import LARGEST_SEED
from yahtzee_solver.text import printable


@click.command("play", cls=Command)
@click.argument(
    "path", metavar="[FILE]", required=False, type=click.Path(dir_okay=False, path_type=Path)
)
@flag("--resume", "Go on with the game in FILE.")
@flag("--overwrite", "Replace FILE with a new game.")
@flag("--seed S", "Let the coach roll.", click.IntRange(0, LARGEST_SEED))
@flag("--players A,B,...", "Their names in seat order, or how many.")
@flag(
    "--seat NAME=KIND",
    "advised, trained, scored, easy, medium, hard or computer. Repeats.",
    multiple=True,
)
@flag("--against CARD", "The next seat's card. Repeats.", multiple=True)
@flag("--target N", "Play for a final score of N or better.", click.IntRange(-(10**9), 10**9))
@flag(
    "--train [LOSS]",
    "Hide the advice, and speak after a move that loses more than LOSS, or is costly.",
    is_flag=False,
    flag_value="",
)
@options.format_options
@options.start_options
def command(
    request: PlayRequest, path: Path | None, resume: bool, overwrite: bool, train: str | None
) -> None:
    """A coach for a whole game.

    Type the dice, then press Enter to take the advice or type another move. Every step is saved
    to FILE, by default a new file in this folder.

    \b
      yahtzee play
      yahtzee play --seed 7 --train 2
      yahtzee play friday.txt --players Ann,Bob
      yahtzee play --players Ann,Bob,Max --seat Bob=scored --seat Max=medium
      yahtzee play friday.txt --resume
      yahtzee play --format mega --players Ann,Bob,Cy
    """
    training = _read_training(train)
    keyboard = Keyboard()
    file = RecordFile(path) if _resumes(path, resume, overwrite, keyboard) and path else None
    games = file.games() if file else []
    session = request.session(games)
    if file and games:
        file.keep_text(games)
    else:
        format_records(session.records)  # A game that cannot be written down gets no file.
        file = _new_file(path, may_replace=resume or overwrite)
    record = session.now.game.record
    say(wrapped(f"Every step is saved to {file.name}. Type help to see what to type."))
    if len(record.players) > 1 and record.seed is None and not record.seats:
        say("A turn can be given without its dice, as its box and points: sixes 24")
    coach = Coach(session, file, keyboard, training)
    is_interrupted = coach.run()
    _take_leave(coach, session, is_named=path is not None)
    if is_interrupted:
        raise SystemExit(130)


def _read_training(text: str | None) -> Training:
    if not text:
        return Training(is_for_all=text is not None)
    with suppress(ValueError):
        if (tolerance := float(text)) >= 0:
            return Training(is_for_all=True, tolerance=tolerance)
    raise YahtzeeError("--train takes the loss to let pass, such as 2.")


def _resumes(path: Path | None, resume: bool, overwrite: bool, keyboard: Keyboard) -> bool:
    """Whether to go on with the file. If it exists and no flag decides, the player is asked."""
    if resume and overwrite:
        raise RecordError("--resume and --overwrite disagree. Keep one.")
    if path is None and (resume or overwrite):
        raise RecordError("Name the file too, as in: yahtzee play game.txt --resume")
    if path is not None and path.exists() and not path.is_file():
        raise RecordError(f"{printable(str(path))} is not a regular file. Name another.")
    if resume or overwrite or path is None or not path.exists():
        return resume
    exists = f"{printable(str(path))} exists."
    if keyboard.is_terminal:
        try:
            answer = keyboard.ask(f"{exists} Go on with its game? [Y/n] ")
        except EOFError:
            answer = "no"
        if answer.strip().lower() in ("", "y", "yes"):
            return True
    raise RecordError(f"{exists} Add --resume to go on with it, or --overwrite to replace it.")


def _new_file(path: Path | None, *, may_replace: bool) -> RecordFile:
    if path is None:
        return RecordFile.dated()
    return RecordFile(path) if may_replace and path.exists() else RecordFile.create(path)


def _take_leave(coach: Coach, session: Session, *, is_named: bool) -> None:
    file = coach.file
    name = printable(shell_word(str(file.path)))
    if not coach.is_saved:
        say(format_records(session.records))
        raise RecordError("The game is not saved. Copy the record above into a file to resume it.")
    if not is_named and not any(record.turns for record in session.records):
        file.path.unlink(missing_ok=True)
    elif session.now.stage == "over":
        say(f"For luck and mistakes: yahtzee review {name}")
    else:
        say(f"To go on: yahtzee play {name} --resume")

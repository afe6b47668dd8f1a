"""`yahtzee review`"""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence

import click

from yahtzee_solver.analysis.review.cards import CardReview
from yahtzee_solver.analysis.review.games import Review
from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import more, say_json
from yahtzee_solver.cli.results import Output
from yahtzee_solver.cli.review.text import describe_cards, describe_review
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.text_files import read_source
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.questions.review import review_texts
from yahtzee_solver.records.reader import LARGEST_FILE
from yahtzee_solver.records.record import Problem

SHOWN_PROBLEMS = 20


@click.command("review", cls=Command)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.game_options
@flag("--all", "Every game, mistake and problem in full.", name="show_all")
@options.json_option
@options.csv_option
@options.plot_option
def command(files: tuple[str, ...], game: GameRequest, output: Output, show_all: bool) -> None:
    """Luck and mistakes of recorded games.

    FILE has game records, or finished cards as CSV to set beside best play; - is standard input.
    An illegal move or an impossible entry is reported, the other games are reviewed, and the exit
    status is 2.

    \b
      yahtzee review data/records/game.txt --plot game.png
      yahtzee review data/cards/family.csv
    """
    # A review makes many small objects and no cycles, so collecting would only slow it down.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    found = review_texts([_read(path) for path in files], game)
    reviewed = found.games if isinstance(found, Review) else found.cards
    if not reviewed and not found.problems:
        raise RecordError(
            "There is no turn to review. Write one a line, like: 12345 large_straight"
        )
    if reviewed:
        output.say(found.to_json, lambda: _describe(found, show_all), found.plot, games=found.rows)
    elif output.as_json:
        say_json(found.to_json())
    if found.problems:
        sys.stdout.flush()
        raise RecordError(_describe_problems(found.problems, bool(reviewed), show_all))


def _read(path: str) -> tuple[str, str]:
    """A file's name and its text."""
    source = sys.stdin.buffer if path == "-" else path
    _, text = read_source(source, most_bytes=LARGEST_FILE, error=RecordError)
    return "standard input" if path == "-" else path, text


def _describe(found: Review | CardReview, in_full: bool) -> str:
    if isinstance(found, Review):
        return describe_review(found, in_full=in_full)
    return describe_cards(found)


def _describe_problems(problems: Sequence[Problem], has_others: bool, in_full: bool) -> str:
    most = None if in_full else SHOWN_PROBLEMS
    lines = [str(problem) for problem in problems[:most]]
    if len(problems) > 1 or has_others:
        count = "a problem" if len(problems) == 1 else f"{len(problems):,} problems"
        lines.insert(0, f"Found {count}." + " The other games are reviewed." * has_others)
    return "\n".join(lines) + more(problems, most)

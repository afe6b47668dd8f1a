"""`yahtzee review`"""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import bold, columns, more, say_json, wrapped
from yahtzee_solver.cli.results import Output
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import RecordError, worded
from yahtzee_solver.io.sheets.pages import read_content
from yahtzee_solver.io.text_files import named_source
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.questions.review import review_texts
from yahtzee_solver.records.reader import LARGEST_FILE
from yahtzee_solver.records.record import Problem
from yahtzee_solver.reviews.cards import CardReview, PlayerCards
from yahtzee_solver.text import printable

if TYPE_CHECKING:
    from yahtzee_solver.reviews.games import Review

SHOWN_PROBLEMS = 20
PLAYERS_ABREAST = 3


@click.command("review", cls=Command)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.game_options
@flag("--all", "Every game, mistake and problem in full.", name="show_all")
@options.json_option
@options.csv_option
@options.plot_option
def command(files: tuple[str, ...], game: GameRequest, output: Output, show_all: bool) -> None:
    """Luck and mistakes of recorded games.

    FILE has game records, or finished cards to set beside best play: CSV, text, Markdown, JSON,
    xlsx or ods. - is standard input. An illegal move or an impossible entry is reported, the
    other games are reviewed, and the exit status is 2.

    \b
      yahtzee review data/records/game.txt --plot game.png
      yahtzee review data/cards/family.csv
    """
    # A review makes many small objects and no cycles, so collecting would only slow it down.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    sources = map(named_source, files)
    contents = [read_content(each, most_bytes=LARGEST_FILE, error=RecordError) for each in sources]
    found = review_texts(contents, game, show_all)
    for note in found.notes if isinstance(found, CardReview) and not output.as_json else ():
        game.reporter.note(note)
    reviewed = found.cards if isinstance(found, CardReview) else found.games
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


def _describe(found: Review | CardReview, in_full: bool) -> str:
    if isinstance(found, CardReview):
        return describe_cards(found)
    from yahtzee_solver.cli.review_text import describe_review

    return describe_review(found, in_full=in_full)


def _describe_problems(problems: Sequence[Problem], has_others: bool, in_full: bool) -> str:
    most = None if in_full else SHOWN_PROBLEMS
    lines = [worded(problem.in_full, spell_flag) for problem in problems[:most]]
    if len(problems) > 1 or has_others:
        count = "a problem" if len(problems) == 1 else f"{len(problems):,} problems"
        rest = " The other games are reviewed." if has_others else ""
        lines.insert(0, f"Found {count}.{rest}")
    return "\n".join(lines) + more(problems, most)


def describe_cards(review: CardReview) -> str:
    """Each player's averages, with how far they are from those of best play."""
    players = review.players
    parts = [
        _averages(review, players[start : start + PLAYERS_ABREAST])
        for start in range(0, len(players), PLAYERS_ABREAST)
    ]
    notes = ["A card does not show the dice, so it cannot tell luck from skill."]
    if review.best is None:
        notes.append("This game is too large to work out the averages of best play.")
    notes += [review.rules.note, f"Rules: {review.rules.label}."]
    return "\n\n".join([*parts, "\n".join(map(wrapped, filter(None, notes)))])


def _averages(review: CardReview, players: Sequence[PlayerCards]) -> str:
    best = review.best_figures() or {"mean": None, "boxes": {}, "bonus_rates": {}}

    def row(label: str, values: list[float | None], ideal: float | None, form: str) -> list[str]:
        cells = [label, "" if ideal is None else f"{ideal:{form}}"]
        for value in values:
            gap = "" if ideal is None or value is None else f"{value - ideal:+{form}}"
            cells += ["" if value is None else f"{value:{form}}", gap]
        return cells

    names = (printable(player.name)[:16] or "Cards" for player in players)
    best_play, gap = ("Best play", "Gap") if review.best else ("", "")
    rows = [["", best_play, *(cell for name in names for cell in (name, gap))]]
    rows.append(row("Games", [len(player.cards) for player in players], None, ","))
    for box in review.rules.boxes:
        means: list[float | None] = [player.boxes[box.id] for player in players]
        rows.append(row(box.title, means, best["boxes"].get(box.id), ".1f"))
    for name in players[0].bonus_rates:
        rates: list[float | None] = [player.bonus_rates[name] for player in players]
        rows.append(row(f"{name.capitalize()} bonus", rates, best["bonus_rates"].get(name), ".0%"))
    rows.append(row("Score", [player.mean for player in players], best["mean"], ".1f"))
    rows.append(row("Standard error", [player.standard_error for player in players], None, ".1f"))
    head, _, body = columns(rows, "<" + ">" * (len(rows[0]) - 1)).partition("\n")
    return f"{bold(head)}\n{body}"

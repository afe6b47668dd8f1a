"""How some games were played, whether their files hold records or finished cards."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.sheets.pages import Content
from yahtzee_solver.io.text_files import Source, read_source
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.records.kinds import FileKind, kind_of
from yahtzee_solver.records.reader import LARGEST_FILE
from yahtzee_solver.records.record import Problem, Record
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.reviews.cards import CardReview, review_sheets
from yahtzee_solver.text import printable

if TYPE_CHECKING:
    from yahtzee_solver.reviews.games import Review


def review(*sources: Source, threads: int | None = None, reporter: Reporter = SILENT) -> Review:
    """Review the recorded games in some files, each under the rules that it names."""
    from yahtzee_solver.game.replay import read_records
    from yahtzee_solver.reviews.games import review_records

    records: list[Record] = []
    problems: list[Problem] = []
    for source in sources:
        name, text = read_source(source, most_bytes=LARGEST_FILE, error=RecordError)
        records += read_records(text, name, report=problems.append)
    return review_records(records, problems, partial(Solver, threads=threads, reporter=reporter))


def review_texts(
    texts: Sequence[tuple[str, Content]], game: GameRequest, aims_all: bool = False
) -> Review | CardReview:
    """Review some files, each given as its name and its content. All must be of one kind."""
    records = []
    sheets = []
    for name, content in texts:
        if isinstance(content, bytes) or kind_of(name, content, game.load) is not FileKind.RECORD:
            sheets.append((name, content))
        else:
            records.append((name, content))
    if not sheets:
        return _review_records(records, game, aims_all)
    if records:
        cards = printable(sheets[0][0])
        raise RecordError(f"{cards} has cards, and another file has records. Review them apart.")
    return review_sheets(sheets, game.solver())


def _review_records(texts: list[tuple[str, str]], game: GameRequest, aims_all: bool) -> Review:
    """A review of cards starts sooner without these imports."""
    from yahtzee_solver.game.replay import read_records
    from yahtzee_solver.reviews.games import review_records

    records: list[Record] = []
    problems: list[Problem] = []
    rules = game.for_records()
    for name, text in texts:
        records += read_records(text, name, **rules, report=problems.append)
    return review_records(records, problems, game.solver, aims_all=aims_all)

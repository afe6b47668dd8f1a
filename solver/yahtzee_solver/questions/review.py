"""How some games were played, whether their files hold records or finished cards."""

from collections.abc import Sequence

from yahtzee_solver.analysis.review.cards import CardReview, review_sheets
from yahtzee_solver.analysis.review.games import Review
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.sheets.pages import Content
from yahtzee_solver.questions.records import review_games
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.records.kinds import Kind, kind_of
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Problem, Record
from yahtzee_solver.text import printable


def review_texts(
    texts: Sequence[tuple[str, Content]], game: GameRequest, aims_all: bool = False
) -> Review | CardReview:
    """Review some files, each given as its name and its content. All must be of one kind."""
    records: list[Record] = []
    problems: list[Problem] = []
    sheets, rules = [], game.for_records()
    for name, content in texts:
        if isinstance(content, bytes) or kind_of(name, content, game.load) is not Kind.RECORD:
            sheets.append((name, content))
        else:
            records += parse_records(content, name, **rules, report=problems.append)
    if not sheets:
        return review_games(records, problems, game.solver, aims_all=aims_all)
    if len(sheets) < len(texts):
        cards = printable(sheets[0][0])
        raise RecordError(f"{cards} has cards, and another file has records. Review them apart.")
    return review_sheets(sheets, game.solver())

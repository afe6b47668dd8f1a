"""How some games were played, whether their files hold records or finished cards."""

from collections.abc import Sequence

from yahtzee_solver.analysis.review.cards import CardReview, review_sheets
from yahtzee_solver.analysis.review.games import Review, review_records
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.sheets.reader import read_cards
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Detail, Problem, Record
from yahtzee_solver.text import printable


def review_texts(texts: Sequence[tuple[str, str]], game: GameRequest) -> Review | CardReview:
    """Review some files, each given as its name and its text. They must all be of one kind."""
    records: list[Record] = []
    problems: list[Problem] = []
    sheets, rules = [], game.for_records()
    for name, text in texts:
        faults: list[Problem] = []
        is_sheet = name.lower().endswith((".csv", ".tsv"))
        games = [] if is_sheet else parse_records(text, name, **rules, report=faults.append)
        if is_sheet or (not any(map(_is_surely_a_record, games)) and _has_cards(name, text, game)):
            sheets.append((name, text))
        else:
            records += games
            problems += faults
    if not sheets:
        return review_records(records, problems, game.solver)
    if len(sheets) < len(texts):
        cards = printable(sheets[0][0])
        raise RecordError(f"{cards} has cards, and another file has records. Review them apart.")
    return review_sheets(sheets, game.solver())


def _is_surely_a_record(game: Record) -> bool:
    """One player's boxes and points, a line each, may as well be a card."""
    return any(turn.hands or turn.player or turn.detail == Detail.POINTS for turn in game.turns)


def _has_cards(name: str, text: str, game: GameRequest) -> bool:
    try:
        return bool(read_cards(game.load(), text, name))
    except RecordError:
        return False

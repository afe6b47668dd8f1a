"""How some games were played, whether their files hold records or finished cards."""

import re
from collections.abc import Sequence

from yahtzee_solver.analysis.review.cards import CardReview, review_sheets
from yahtzee_solver.analysis.review.games import Review
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.sheets.pages import Content, is_sheet_file
from yahtzee_solver.io.sheets.reader import most_boxes
from yahtzee_solver.questions.records import review_games
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Detail, Problem, Record
from yahtzee_solver.text import printable

_FIRST_LINES = 200


def review_texts(
    texts: Sequence[tuple[str, Content]], game: GameRequest, aims_all: bool = False
) -> Review | CardReview:
    """Review some files, each given as its name and its content. All must be of one kind."""
    records: list[Record] = []
    problems: list[Problem] = []
    sheets, rules = [], game.for_records()
    for name, content in texts:
        if isinstance(content, bytes) or _is_sheet(name, content, game):
            sheets.append((name, content))
        else:
            records += parse_records(content, name, **rules, report=problems.append)
    if not sheets:
        return review_games(records, problems, game.solver, aims_all=aims_all)
    if len(sheets) < len(texts):
        cards = printable(sheets[0][0])
        raise RecordError(f"{cards} has cards, and another file has records. Review them apart.")
    return review_sheets(sheets, game.solver())


def _is_surely_a_record(game: Record) -> bool:
    """One player's boxes and points, a line each, may as well be a card."""
    return any(
        (turn.hands and turn.box is not None) or turn.player or turn.detail == Detail.POINTS
        for turn in game.turns
    )


def _is_sheet(name: str, text: str, game: GameRequest) -> bool:
    """Whether a file is a sheet, by its name or else by how it begins."""
    if is_sheet_file(name, text):
        return True
    if re.search(r"(?im)^\s*(?:version|rules|format|joker|set) *:", text[:1000]):
        return False
    start = "\n".join(text.split("\n", _FIRST_LINES)[:_FIRST_LINES])
    games = parse_records(start, name, **game.for_records(), report=lambda problem: None)
    if any(map(_is_surely_a_record, games)):
        return False
    rules = game.load()
    return most_boxes(rules, start) >= (len(rules.boxes) if any(g.turns for g in games) else 2)

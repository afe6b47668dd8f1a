"""A file is a record or a sheet by what it holds."""

import pytest

from tests.support.card_games import game
from tests.support.sheet_files import IDS, as_csv, as_xlsx, play, wide
from yahtzee_solver.records.kinds import FileKind, kind_of

(CARD,) = play(1, players=["Ann"])
BOXES = "".join(f"{box} {points}\n" for box, points in zip(IDS, CARD.points, strict=True))


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("game.txt", "12345 large_straight\n", FileKind.RECORD),
        ("game.csv", "12345 large_straight\n", FileKind.RECORD),
        ("game.txt", "rules: yatzy\nones 3\n", FileKind.RECORD),
        ("game.txt", "Ann: scored 30\nBob: scored 25\n", FileKind.RECORD),
        ("game.txt", "12345 large_stright\n", FileKind.RECORD),
        ("game.txt", "", FileKind.RECORD),
        ("card.txt", BOXES, FileKind.EITHER),
        ("card.txt", f"{BOXES}upper total {CARD.upper}\n", FileKind.SHEET),
        ("-", as_csv(wide([CARD])).decode(), FileKind.SHEET),
        ("-", as_xlsx(wide([CARD])), FileKind.SHEET),
        ("-", "Round,Ann,Bob\n1,30,25\n", FileKind.SHEET),
        ("-", '[{"ones": 3}]', FileKind.SHEET),
        ("empty.csv", "", FileKind.SHEET),
    ],
    ids=range(13),
)
def test_kinds(name, content, kind):
    assert kind_of(name, content, game) is kind

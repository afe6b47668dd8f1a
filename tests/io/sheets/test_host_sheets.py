"""A match from a host's sheet, and opponents in short."""

import json

import pytest

import yahtzee_solver as ys
from tests.support.sheet_files import KINDS, as_csv, as_xlsx, game_pad, play, turned, wide
from yahtzee_solver.game.round_table import round_table
from yahtzee_solver.questions.match import read_score
from yahtzee_solver.questions.requests import FormatRequest, GameRequest

ROUNDS = [["Turn", "A", "B", "C"], [1, 30, 25, 40], [2, 10, 29, 2]]
POSTED = [
    ["Round", "A", "B", "C", "Game points"],
    ["1", "30 (30)", "25 (25)", "40 (40)", "C +1"],
    ["2", "10 (40)", "29 (54)", "2 (42)", "B +1"],
]


@pytest.fixture
def score(tmp_path):
    def score(data, format="leader"):
        (path := tmp_path / "sheet").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_score([str(path)], GameRequest(), FormatRequest(format))

    return score


@pytest.mark.parametrize(
    "data",
    [
        *(write(ROUNDS) for write in KINDS.values()),
        as_csv([["Player", "Round 1", "Round 2"], *turned(ROUNDS)[1:]]),
        as_xlsx(Scores=ROUNDS, Notes=[["Bring dice"]]),
        json.dumps([dict(zip(ROUNDS[0], row, strict=True)) for row in ROUNDS[1:]]),
        "A,B,C\n30,25,40\n10,29,2",
        "Friday\n\n,A,B,C,Leader\nR2,10,29,2,B\nR1,30,25,40,C\nR3\nTotal,40,54,42",
        "Name,1,2,Total\nA,30,10,40\nB,25,29,54\nC,40,2,42",
        "Round  A   B   C\n1      30  25  40\n2      10  29  2",
        "Round,A,B,C\n1,30,25,40\n2,40,54,42\nTotal,40,54,42",
        "Round,A,B,C\n1,ss 30,fh 25,hs 40\n2,fives 10,chance 29,ones 2\nTotal,40,54,42",
        "round,player,points\n1,A,30\n1,B,25\n1,C,40\n2,A,10\n2,B,29\n2,C,2",
        "turn,name,box,score\n1,A,ss,30\n1,B,fh,25\n1,C,hs,40\n2,A,5s,10\n2,B,3k,29\n2,C,1s,2",
    ],
    ids=lambda data: str(len(data)),
)
def test_rounds_in_any_layout(score, data):
    assert round_table(score(data)) == POSTED


def test_a_round_under_way_is_posted(score):
    table = round_table(score(as_csv([*ROUNDS, [3, 12]])))
    assert table == [*POSTED, ["3", "12 (52)", "", "", ""]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Round,A,B\n1,30,25\nTotal,31,25", "Line 3: the total of 'A' is 31, but the rounds add"),
        ("Round,A,B\n1,ss 30,fh 25\nTotal,31,25", "total of 'A' is '31', but the turns make 30"),
        ("Round,A,B\n1,,25\n2,3,4", "Line 2: 'A' has a blank in round 1"),
        ("Round,A,B\n1,30,25\n3,3,4", "round 3 where 'A' needs round 2"),
        ("Round,A,B\n1,30,25\nBonus,35,0", "'Bonus' is no round"),
        ("Round,A,A\n1,30,25", "Two columns are headed 'A'"),
        ("Round,A,B\n1,3,2\n2,9,8\n3,20,30\n4,45,50", "may be totals so far"),
        ("Round,A,B\n1,3000,25", "line 2: No turn of yahtzee scores 3000"),
        ("Round,A,B\n1,1O,25", "line 2: '1O' is not a turn"),
        ("Player,Total\nA,231\nB,198", "needs the points of every turn"),
    ],
)
def test_what_is_doubtful_names_its_place(score, text, message):
    with pytest.raises(ys.RecordError, match=message):
        score(text)


CARDS = play(1, seed=2)


@pytest.mark.parametrize(
    "rows",
    [
        wide(CARDS),
        game_pad(CARDS),
        [["Player", "Score"], *([card.player, card.total] for card in CARDS)],
        turned([["Game", 1], *([card.player, card.total] for card in CARDS)]),
    ],
)
def test_totals_and_cards_are_enough_for_a_format_of_totals(score, rows):
    (played,) = score(as_csv(rows), "standard").games
    assert played.referee.cards.total[0].tolist() == [card.total for card in CARDS]
    assert (played.is_over, round_table(played)) == (True, [])


GAMES = [["", "A", "B"], ["Game 1", 230, 199], ["Game 2", 200, 300], ["Total", 430, 499]]


@pytest.mark.parametrize("rows", [GAMES, turned(GAMES), turned([["Player", "A", "B"], *GAMES[1:]])])
def test_a_total_over_the_games_is_no_game(score, rows):
    played = [game for game in score(as_csv(rows), "fast-n-furious").games if game.is_over]
    assert [game.referee.cards.total[0].tolist() for game in played] == [[230, 199], [200, 300]]


def test_an_opponent_in_short_is_the_same_opponent(solver_for):
    solver, top = solver_for(), "1s=3 2s=6 3s=9 5s=15 6s=18 3k=20 4k=0 fh=25 ss=30 hs=40 y=50"
    ours = ys.Position.from_card(solver.rules, top)

    def chance(opponent):
        return solver.advise("12446", ours, against=[opponent]).value

    assert chance("open fours,chance upper=51 yahtzee=50 total=216") == chance(ours)
    assert chance("total=246") == chance(f"{top} 4s=8 chance=22")
    assert 0 < chance("total=246") < 1

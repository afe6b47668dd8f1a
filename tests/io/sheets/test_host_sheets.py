"""A match from a host's sheet, and opponents in short."""

import json

import pytest

import yahtzee_solver as ys
from tests.support.card_games import game
from tests.support.sheet_files import (
    ERROR,
    KINDS,
    UNSAVED,
    as_csv,
    as_ods,
    as_xlsx,
    game_pad,
    play,
    turned,
    wide,
)
from yahtzee_solver.game.round_table import round_table
from yahtzee_solver.questions.match import read_score
from yahtzee_solver.questions.requests import FormatRequest, GameRequest
from yahtzee_solver.records.from_sheets import sheet_records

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


LONGER = [*ROUNDS, [3, 12, 4, 20]]


def beside(rows, *column):
    return [[*row, cell] for row, cell in zip(rows, column, strict=True)]


@pytest.mark.parametrize(
    "rows",
    [
        beside(ROUNDS, "Diff", 5, 19),
        beside(ROUNDS, "+/-", 5, -19),
        beside(ROUNDS, "Par", 20, 20),
        beside(ROUNDS, "Average", 32, 14),
        beside(ROUNDS, "Best", 40, 29),
        beside(ROUNDS, "A total", 30, 40),
        beside(ROUNDS, "Time", "19:30", "19:35"),
        beside(ROUNDS, "Remark", "2 rerolls", ""),
        [["Entry fee", 5], *ROUNDS, ["Rank", 3, 1, 2]],
        "Round,Player,Points\n1,A,30\n,B,25\n,C,40\n2,A,10\n,B,29\n,C,2",
        "Round,Player,Points,Total\n1,A,30,30\n1,B,25,25\n1,C,40,40\n2,A,10,40\n2,B,29,54\n2,C,2,42",
    ],
    ids=range(11),
)
def test_what_is_no_player_and_no_round(score, rows):
    assert round_table(score(rows if isinstance(rows, str) else as_csv(rows))) == POSTED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (as_xlsx([["Game", "A", "B", "C"], [1, 230, 225, ERROR]]), "Cell D2 has '#REF!'"),
        (as_ods([*ROUNDS, [3, 12, 4, UNSAVED]]), "Cell D4 has '=3\\*4'"),
        (as_csv(beside(ROUNDS, "", 12, 9)), "Line 2, column 5, .* a player's points"),
        (as_csv(beside(ROUNDS, "Counts", "yes", "no")), "could be a flag"),
        (as_csv(beside(ROUNDS, "Bonus", 0, 35)), "'Bonus', which could be a player"),
        (as_csv(beside(LONGER, "All", 95, 41, 36)), "'All', which could be a player"),
        ("Round,A,B,Ahead\n1,30,25,5\n2,10,29,19\n3,12,4,8", "'Ahead', which could be a player"),
        (as_csv([*ROUNDS, ["", 40, 54, 42]]), "Line 4: '40' is no round"),
        (as_csv([[1, 30, 25, 40], *ROUNDS]), "Line 1, column 1, .* a player's points"),
        (as_csv([*ROUNDS, [3, 12, 4, "ten"]]), "'ten' is not a turn"),
        ("Round,Ann,Bob,A-B\n1,30,25,5", "'A-B', which could be a player"),
        ("Round,Ann,Bob\n1,30,25\nBob +35 bonus", "Line 3 has 'Bob"),
        ("Round,A,B\n1,33,25", "line 2: No turn of yahtzee scores 33 in round 1"),
        ("Round,A,B\n" + "1,2,3\n" * 200_000, "over 100,000"),
    ],
    ids=range(14),
)
def test_what_could_be_a_player_or_a_turn_is_refused(score, data, message):
    with pytest.raises(ys.RecordError, match=message):
        score(data)


def players_of(text):
    (record,), _ = sheet_records(game(), text, "f")
    return ",".join(record.players)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Round,A,B,C\n1,30,25,5", "A,B,C"),
        ("Round,A,B,C,D\n1,25,25,25,25", "A,B,C,D"),
        ("Round,A,B\n1,0,0\n2,25,25", "A,B"),
        ("Round,A,B,Delta\n1,30,25,5\n2,10,29,19", "A,B"),
        ("Round,A,B,Lead\n1,30,25,5\n2,10,29,-14", "A,B"),
        ("Round,A,Running,B,Running\n1,30,30,25,25\n2,10,40,12,37", "A,B"),
        ("Round,A,B,Player Delta\n1,30,25,12", "A,B,Player Delta"),
        ("Round,A,B,Roll count\n1,30,25,6\n2,10,29,4", "A,B"),
        ("Game,A,B,Spread\n1,286,160,126", "A,B"),
    ],
)
def test_the_numbers_bear_out_the_headings(text, players):
    assert players_of(text) == players


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Round,A,B,Delta\n1,30,25,12", "Delta"),
        ("Round,A,B,Handicap\n1,30,25,5", "Handicap"),
        ("Round,A,B,Up\n1,30,25,5\n2,20,12,8", "Up"),
        ("Round,A,B,Up\n1,30,25,5\n2,20,12,13", "Up"),
        ("Round,A,Stand A,B,Stand B\n1,30,30,25,25", "Stand A"),
        ("Round,A,So far,B\n1,10,10,25\n2,12,22,8", "So far"),
        ("Round,A,B,Fee\n1,30,25,4\n2,20,12,4\n3,9,8,4\n4,6,30,4", "Fee"),
        ("Game,A,B,By\n1,286,160,126", "By"),
    ],
)
def test_a_column_whose_numbers_and_heading_disagree(text, heading):
    with pytest.raises(ys.RecordError, match=f"column '{heading}', which could be a player"):
        players_of(text)


def test_card_points_in_a_game_that_multiplies_them(tmp_path):
    def totals(text):
        (path := tmp_path / "sheet.csv").write_text("Round,Ann,Bob\n" + text)
        played = read_score([str(path)], GameRequest("exponential"), FormatRequest("standard"))
        return [card.total for card in played.cards]

    with pytest.raises(ys.RecordError, match=r"line 3: .* box too, as in chance 29"):
        totals("1,30,25\n2,10,29\n3,50,25")
    assert totals("1,ss 30,fh 25\n2,5s 10,chance 29\n3,yahtzee 50,5s 25") == [200, 158]


def test_the_notes_say_what_the_sheet_was_taken_to_be():
    _, notes = sheet_records(game(), as_csv(ROUNDS).decode(), "f")
    assert notes == ["f: Read as 1 game of A, B, C, with what each turn added to the total."]

"""Results as people say them: a box alone, the roll that a turn ended on, or `take sixes`."""

import pytest

from yahtzee_solver.errors import RecordError
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.turns import play_turn
from yahtzee_solver.records.writer import format_records


def last_card(text):
    """That of the last line's player, who has no other turn. Written again, it reads the same."""
    (record,) = parse_records(text)
    (again,) = parse_records(format_records([record]))
    turn = record.turns[-1]
    assert again.turns[-1]._replace(line=0) == turn._replace(line=0)
    return play_turn(record.start(turn.player), turn).after


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Ann: sixes 18\nBob: full house", {"full_house": 25}),
        ("players: Bob\nBob: Yahtzee", {"yahtzee": 50}),
        ("rules: yatzy\nBob: large straight", {"large_straight": 20}),
        ("Ann: 66612 take sixes", {"sixes": 18}),
        ("Ann: 66612, takes the sixes for 18", {"sixes": 18}),
        ("Ann: takes the full house", {"full_house": 25}),
        ("Ann: took sixes 18", {"sixes": 18}),
        ("Ann: 66612 take a zero on yahtzee", {"yahtzee": 0}),
    ],
)
def test_a_box_is_understood(text, card):
    assert last_card(text).card == card


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann: sixes 18\nBob: chance", "neither dice nor points"),
        ("Ann: sixes 18\nBob: y", "neither dice nor points"),
        ("Yahtzee\n66612 sixes", "Write rules: yahtzee"),
        ("Variant: Yatzy\nAnn: 66612 sixes", "Write rules: yatzy"),
    ],
)
def test_what_may_mean_something_else_is_refused(text, message):
    with pytest.raises(RecordError, match=message):
        parse_records(text)


@pytest.mark.parametrize(
    ("result", "strokes"),
    [
        ("sixes 18 roll 1", -2),
        ("sixes 18 on roll 2", -1),
        ("sixes 18 (roll 3)", 0),
        ("sixes 18, on the first roll", -2),
        ("sixes 18 2nd roll", -1),
        ("sixes 18 in 2 rolls", -1),
        ("sixes 18 roll=1", -2),
        ("full house roll 2", -1),
    ],
)
def test_the_last_roll_settles_what_golf_pays(result, strokes):
    assert last_card(f"rules: golf\nAnn: {result}").total == strokes


def test_the_last_roll_saves_the_others():
    assert last_card("rules: yatzy-saved\nAnn: sixes 18 roll 1").spare == 2


def test_play_takes_them_too(yahtzee, tmp_path):
    path = tmp_path / "game.txt"
    lines = "sixes 18 roll 1\nfull house roll 2\n55512\ntake fives\n"
    yahtzee.text(["play", path, "--rules", "golf"], input=lines)
    assert path.read_text().endswith("sixes 18 roll 1\nfull_house 25 roll 2\n12555 fives 15\n")

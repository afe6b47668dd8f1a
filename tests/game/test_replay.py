"""The coach, the review and the scorekeeper replay a record alike."""

import pytest

import yahtzee_solver as ys
from tests.support.match_records import column, refereed, still_in
from yahtzee_solver.game.replay import replay
from yahtzee_solver.play.session import Session
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import TurnLog


@pytest.mark.parametrize(
    ("rules", "turns", "totals"),
    [
        ("odds-and-evens", "11346 ones\n22246 twos\n22256 twos\n44456 fours", [8, 12]),
        ("maxi-yatzy", "666551 full_house 0\n666551 full_house", [0, 28]),
    ],
    ids=["a box of the wrong group", "a zero by choice"],
)
def test_all_three_reach_the_same_totals(rules, turns, totals):
    text = f"rules: {rules}\nplayers: A, B\n{turns}"
    (record,) = parse_records(text)
    assert [card.total for card in replay([record]).cards] == totals
    assert [card.total for card in Session([record], ys.Solver).now.game.cards] == totals
    assert list(column(refereed("standard", text), "total").values()) == totals


def test_the_coach_refuses_a_box_of_the_wrong_group_while_there_is_time():
    session = Session(parse_records("rules: odds-and-evens\n22246"), ys.Solver)
    with pytest.raises(ys.PositionError, match="Twos is out of order"):
        session.finish(TurnLog(box=1))
    assert session.now.stage == "move"


def test_a_penalty_loses_the_round():
    text = "rules: odds-and-evens\nplayers: A, B\n12346 ones\n22246 twos"
    assert column(refereed("lucky-7", text), "points") == {"A": 1, "B": 0}


def test_a_match_knows_a_name_however_its_accent_is_encoded():
    text = "players: Zo\u00eb, Al\n12345 chance"
    assert still_in(refereed("standard", text, entrants=["Zoe\u0308", "Al"])) == "Zoe\u0308Al"

"""Advice against opponents: ties, seats, which answers are exact, and how near the estimate is."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, Notes, end_game_late
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.tables.budget import Budget
from yahtzee_solver.tables.store import TableStore

UPPER = "ones=3 twos=6 threes=9 fours=12 fives=15 sixes=12"
ALL_BUT_CHANCE = f"{UPPER} 3k=20 4k=0 fh=25 ss=30 large=40 yahtzee=0"
"""172 points."""


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    return f"--rules {tmp_path / 'small.toml'}"


def against(*cards):
    return " ".join(f"--against '{card}'" for card in cards)


@pytest.mark.parametrize(
    ("rivals", "share"),
    [([22], 1), ([23], 1 / 2), ([23, 23], 1 / 3), ([23, 10, 23, 23], 1 / 4), ([23, 24], 0)],
)
def test_a_tie_shares_the_win(yahtzee, rivals, share):
    cards = against(*(f"{ALL_BUT_CHANCE} chance={points}" for points in rivals))
    answer = yahtzee.json(f"advise 44456 --roll 3 --card '{ALL_BUT_CHANCE}' {cards}")
    assert (answer["objective"], answer["exact"], answer["value"]) == ("win", True, share)
    over = yahtzee.json(f"advise --card '{ALL_BUT_CHANCE} chance=23' {cards}")
    assert (over["objective"], over["value"]) == ("win", share)


def test_a_tie_is_not_the_average_of_two_targets():
    box = 'chance = { pattern = "anything", score = "sum of all dice" }'
    solver = ys.Solver(parse_rules(f"dice = 1\n[boxes]\n{box}", "one-die.toml"))
    rival = ys.Position.from_card(solver.rules, "chance=5")
    # A 5 is worth 1/2 and is always kept, though the target of 6 would roll it again.
    won = solver.advise(against=[rival]).value
    assert won == pytest.approx(Fraction(19, 36))
    assert sum(solver.advise(target=target).value for target in (5, 6)) / 2 > won + 0.03


def test_three_open_boxes_each_are_exact_however_many_states_they_have(solver_for):
    solver = solver_for()
    ours = ys.Position.from_open(solver.rules, "4s,5s,6s", upper=20, yahtzee=50, total=200)
    advice = solver.advise("44556", ours, against=[ours])
    assert advice.exact
    assert 0.3 < advice.value < 0.7


def test_the_two_sides_of_a_duel_add_up():
    solver = ys.Solver(parse_rules(SMALL, "small.toml"))
    first, second = (ys.Position.from_card(solver.rules, each) for each in ("run=10", "fours=8"))
    for option in solver.advise("344", first, roll=3, against=[second]).options:
        reply = solver.advise(None, second, against=[first.score(option.box, "344")])
        assert option.value + reply.value == pytest.approx(1, abs=1e-12)


def test_an_estimate_says_so_and_is_near_the_exact_chance(yahtzee, small, monkeypatch):
    line = f"advise 344 {small} --card run=10 --against fours=8"
    exact = yahtzee.json(line)
    assert exact["exact"]
    assert "an estimate" not in yahtzee.text(line)
    end_game_late(monkeypatch)
    guess = yahtzee.json(line)
    assert not guess["exact"]
    assert guess["value"] == pytest.approx(exact["value"], abs=0.02)
    assert guess["options"][0]["dice"] == exact["options"][0]["dice"]
    assert "Chance to win: about" in (text := yahtzee.text(line))
    assert "This is an estimate" in text


def test_like_players_have_like_chances(yahtzee, small):
    answer = yahtzee.json(f"advise {small} {against('', '', '')}")
    assert not answer["exact"]
    assert answer["value"] == pytest.approx(1 / 4, abs=0.01)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (f"--card ones=3 {against('')}", "Opponent 1 has 13 open boxes and you have 12"),
        (against("ones=3", "ones=3 twos=6"), "Opponent 2 has 11 open boxes and you have 13"),
        (against("", "sixes=7"), "Opponent 2 (--against): "),
        (f"--card '{ALL_BUT_CHANCE} chance=9' {against(ALL_BUT_CHANCE)}", "Your game is over"),
        (f"--open chance --yahtzee 0 {against(ALL_BUT_CHANCE)}", "Add --total"),
        (f"--rules golf {against('ones=3')}", "opponent 1's score so far. Add total=N"),
        (against(*[""] * 21), "the limit is 20"),
    ],
)
def test_refusals(yahtzee, flags, message):
    assert message in yahtzee.error(f"advise {flags}")


def test_the_library_refuses_what_is_no_opponent(solver_for):
    solver = solver_for()
    start = ys.Position.start(solver.rules)
    for rivals in ("ones=3", [ys.Position.start(ys.load_rules("golf"))], [None]):
        with pytest.raises(ys.PositionError, match=r"Position|position is for"):
            solver.advise(against=rivals)
    with pytest.raises(ys.PositionError, match="has a total of"):
        solver.advise(against=[replace(start, total=1e300)])


def test_a_batch_line_may_have_opponents(yahtzee):
    rivals = [f"{ALL_BUT_CHANCE} chance=23"] * 2
    request = {"dice": "44456", "roll": 3, "card": ALL_BUT_CHANCE, "against": rivals}
    assert json.loads(yahtzee.text("advise --batch", json.dumps(request)))["value"] == 1 / 3


@pytest.mark.parametrize("opponents", [["fours=8 run=0"] * 2, ["fours=8"]])
def test_chances_that_took_long_serve_later_rolls_and_runs(
    empty_cache, monkeypatch, yahtzee, opponents
):
    monkeypatch.setattr(TableStore, "budget", Budget(unkept=0))
    rules = parse_rules(SMALL, "small.toml")
    ours, *theirs = (ys.Position.from_card(rules, each) for each in ("run=10", *opponents))

    def solves():
        advice = ys.Solver(rules, reporter=(notes := Notes())).advise("344", ours, against=theirs)
        return advice.options, [task for task in notes.tasks if "chance" in task]

    first, tasks = solves()
    assert tasks
    assert solves() == (first, [])
    assert all(each["status"] == "ok" for each in yahtzee.json("tables verify")["tables"])
    for path in empty_cache.glob("*.npz"):
        data = bytearray(path.read_bytes())
        data[len(data) * 2 // 3] ^= 4
        path.write_bytes(data)
    assert "damaged" in yahtzee.error("tables verify")
    assert solves() == (first, tasks)

"""Results without dice: a box and its points, points alone, and a total."""

from pathlib import Path

import pytest

import yahtzee_solver as ys
from tests.plain import GAMES
from tests.support import casual
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Field, Message, worded
from yahtzee_solver.game.game import RefusedError
from yahtzee_solver.game.replay import replay
from yahtzee_solver.game.scoreboard import score_json
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Problem, Record
from yahtzee_solver.records.writer import format_records


def totals(text):
    """Each player's total, or the problem's message."""
    try:
        (record,) = parse_records(text)
        return [card.total for card in replay([record]).cards]
    except RefusedError as refusal:
        return refusal.problem.message
    except ys.RecordError as error:
        return str(error)


def test_the_sample_of_version_2():
    text = (Path(__file__).parents[1] / "samples/record-version-2.txt").read_text()
    (record,) = parse_records(text)
    assert (record.objective, record.endgame_only) == ("win", True)
    assert list(map(record.help_for, range(4))) == ["trained", "scored", "advised", "computer"]
    assert totals(text) == [64, 202, 52, 231]
    written = format_records([record])
    assert written.startswith("version: 3\n")
    assert format_records(parse_records(written)) == written
    assert totals(written) == totals(text)


def test_the_sample_of_version_3():
    text = (Path(__file__).parents[1] / "samples/record-version-3.txt").read_text()
    assert totals(text) == [24, 245, 9]
    (record,) = parse_records(text)
    written = format_records([record])
    assert "Bob: open none total=245\n" in written
    assert totals(written) == totals(text)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Ann: Sixes: 24", 24),
        ("Ann: 24 in sixes", 24),
        ("Ann: sixes=24", 24),
        ("3 of a kind 22", 22),
        ("Ann: 6s 18.", 18),
        ("Ann: cross out the yahtzee", 0),
        ("12346 zero fives", 0),
        ("Ann: Scored 30 points", 30),
        ("Ann: 7 points\nAnn: paid=8\nAnn: chance 22", 37),
        ("Ann: total 231", 231),
        ("Ann: sixes 24\nAnn: total = 231\nAnn: total=231", 231),
        ("sixes 30\nfives 25\nfours 8", 98),
        ("yahtzee 50\nfives 25", 175),
        ("yahtzee 50\nfives 20\nchance 25", 95),
        ("yahtzee 50\nfives 20\nchance 25 +100", 195),
        ("yahtzee 50\nfives 20\nfull house 25 bonus 100", 195),
        ("yahtzee 50\nfives 20\nfull house 25 bonus=100", 195),
        ("rules: odds-and-evens\nones 3\nthrees 9", 3),
        ("rules: maxi-yatzy\nchance 0", 0),
        ("rules: golf\nscored -1", -1),
    ],
)
def test_a_result_as_people_write_it(text, total):
    assert totals(text) == [total]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann: sixes", "neither dice nor points"),
        ("sixes 25", "No roll gives 25"),
        ("sixes 24\nsixes 18", "already filled"),
        ("chance 25 +100", "pays 25, not 125"),
        ("scored 300", "No turn of yahtzee scores 300"),
        ("total=23100", "No game of yahtzee"),
        ("total=many", "takes a number"),
        ("sixes 24 total=24", "a line of its own"),
        ("total=231\ntotal=232", "add up to 231, not to 232"),
        ("total=231\nsixes 24", "The game is over"),
        ("scored 30\nsixes 24", "as in scored 30"),
        ("rules: golf\nyahtzee 50", "Add what the turn paid"),
        ("rules: russian-roulette\nscored 1", "Give the box too"),
        ("rules: sequence\nchance 20", "out of order"),
        ("aim: wen", "Did you mean 'win'"),
        ("aim: target", "target: 250"),
        ("players: Ann, Bob\nseat: Bob=compter", "Did you mean 'computer'"),
        ("players: Ann, Bob\nseat: trained", "whose seat"),
    ],
)
def test_a_result_that_is_not_enough_or_not_possible_says_why(text, words):
    assert words in totals(text)


def test_lines_of_version_1_keep_their_meaning():
    (record,) = parse_records("Aim: 12345 hs\nSeat: out=Aim 23456 hs\nAim: scored 11666")
    assert record.players == ("Aim", "Seat")
    assert [len(turn.hands) for turn in record.turns] == [1, 1, 1]
    assert parse_records(format_records([record]))[0].players == record.players


@pytest.mark.parametrize("name", ["yahtzee", "golf", "yatzy", "triple", "alley-catz"])
@pytest.mark.parametrize("seed", range(3))
def test_a_game_scores_the_same_without_its_dice(name, seed):
    played = casual.play(GAMES[name](), seed)
    (record,) = parse_records(casual.record(name, [played]))
    turns = [
        each.turn._replace(
            hands=(),
            holds=(),
            points=each.after.card[record.rules.box_ids[each.turn.box]],
            paid=each.after.total - each.before.total,
        )
        for each in replay([record]).played
    ]
    assert totals(format_records([Record(record.rules, turns=tuple(turns))])) == [played.score]


def score(format, text):
    return score_json(replay(parse_records(text), format))


def test_totals_decide_a_format_of_totals():
    result = score("standard", "Ann: total=231\nBob: sixes 24\nBob: total=245\nBob: total=245")
    assert (result["winners"], result["games"][0]["uncounted_turns"]) == (["Bob"], 0)


def test_points_alone_decide_the_rounds_of_leader():
    text = "A: scored 30\nB: scored 25\nC: large_straight 40\nA: scored 10\nB: scored 29\nC: ones 2"
    assert [seat["points"] for seat in score("leader", text)["games"][0]["players"]] == [0, 1, 1]


@pytest.mark.parametrize(
    ("format", "line", "words"),
    [("leader", "total=200", "points of every turn"), ("copycat", "scored 30", "box of every")],
)
def test_a_format_says_what_it_lacks(format, line, words):
    with pytest.raises(ys.RecordError, match=f"Line 2: .*{words}"):
        score(format, f"players: A, B, C\nA: {line}")


def test_a_problem_keeps_its_fields_for_the_front_end():
    problem = Problem("g.txt", 3, Message("Give ", Field("card"), "."))
    assert str(problem) == "g.txt, line 3: Give `card`."
    assert worded(problem.in_full, spell_flag) == "g.txt, line 3: Give --card."
    assert problem.to_json()["message"] == "Give --card."

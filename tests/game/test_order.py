"""Whose turn it is, and which lines count, is the same in every command."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

import yahtzee_solver as ys
from yahtzee_solver.game.replay import first_record, replay
from yahtzee_solver.game.scoreboard import score_json
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Record, TurnLog

RULES = ys.load_rules()
TWO = "players: Ann, Bob\n"
THREE = "players: Ann, Bob, Cy\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "game.txt"


@pytest.mark.parametrize(
    ("text", "mover"),
    [
        (TWO + "Ann: card ones=3 twos=6\nBob: 33345 threes", "Bob"),
        (TWO + "Ann: 11123 ones\nAnn: 22234 twos\nBob: 33345 threes", "Bob"),
        (TWO + "Bob: ones 3\nAnn: ones 2", "Bob"),
        (TWO + "Ann: ones 3\nAnn: twos 6\nBob: ones 2\nBob: twos 4", "Ann"),
        (TWO + "Ann: ones 3\nAnn: 12345 keep 12", "Ann"),
        (THREE + "Cy: card ones=3\nAnn: ones 3\nBob: ones 2", "Cy"),
        (THREE + "Ann: ones 3\nCy: total=200\nBob: ones 2", "Ann"),
        (THREE + "Ann: open none total=200", "Bob"),
        (THREE + "Ann: ones 3\nBob: resigns", "Cy"),
        ("format: leader\n" + TWO + "Bob: ones 3\nAnn: ones 2", "Ann"),
        ("format: leader\n" + TWO + "Ann: ones 3\nAnn: twos 6\nAnn: threes 9", "Bob"),
    ],
)
def test_every_command_has_the_same_player_to_move(yahtzee, file, text, mover):
    file.write_text(text + "\n")
    assert yahtzee.json("match --record game.txt")["to_move"] == mover
    assert f"of 13: {mover}  [" in yahtzee.text("play game.txt --resume", "quit\n")
    assert file.read_text() == text + "\n"
    assert f"It is the turn of {mover}." in yahtzee.json("advise 12246 --record game.txt")["notes"]


def test_a_line_that_waits_for_its_round_counts_once_the_gap_is_filled(yahtzee, file):
    text = "format: leader\n" + TWO + "Ann: ones 3  # early\nAnn: twos 6\n"
    file.write_text(text)
    shown = yahtzee.text("play game.txt --resume", "ones 4\nundo 2\nredo 2\nquit\n")
    assert "Not counted: 1 turn after an exit or a missing turn." in shown
    game = replay(parse_records(file.read_text()))
    assert [card.total for card in game.cards] == [9, 4]
    assert (game.mover, game.uncounted) == (1, ())
    assert "# early" in file.read_text()


def test_a_turn_after_a_full_card_is_an_error_in_a_plain_game_and_uncounted_in_a_match():
    records = parse_records(TWO + "Ann: open chance yahtzee=0 total=9\nAnn: chance 9\nAnn: ones 3")
    with pytest.raises(ys.RecordError, match="Line 4: The game is over"):
        replay(records)
    assert len(replay(records, "standard").uncounted) == 1


def test_a_match_holds_no_line_against_a_player_before_it_is_due():
    twice = TWO + "Ann: ones 3\nAnn: ones 3\n"
    assert len(replay(parse_records(twice), "standard").uncounted) == 1
    with pytest.raises(ys.RecordError, match="Line 3: Ones is already filled"):
        replay(parse_records(twice + "Bob: ones 2"), "standard")


def test_the_rounds_before_a_resignation_count_wherever_they_are_written():
    game = replay(parse_records(TWO + "Ann: ones 3\nAnn: resigns\nBob: ones 2\nBob: twos 4"))
    assert ([card.total for card in game.cards], len(game.uncounted)) == ([3, 2], 1)
    assert game.is_over


def random_turn(game, random):
    """Now and then a resignation, and otherwise any dice in any box that takes them."""
    seat = game.mover
    if random.random() < 0.02:
        return TurnLog(seat, resigns=True)
    while True:
        hand = random.randrange(RULES.hands.count)
        turn = TurnLog(seat, (hand,), box=random.randrange(len(RULES.boxes)))
        with suppress(ys.YahtzeeError):
            game.after([turn])
            return turn


@pytest.mark.parametrize("format", ["leader", "volleyball", "nfl", "mega", "wager", "standard"])
@pytest.mark.parametrize("seed", range(3))
def test_the_rule_is_the_referees_own_order_however_the_lines_are_mixed(format, seed):
    random = Random(f"{format} {seed}")
    game = replay([first_record(Record(RULES, tuple("ABCD"), format=format))])
    while not game.is_over:
        assert game.mover == game.referee.seat
        game = game.after([random_turn(game, random)])
    assert [card.total for card in game.cards] == game.referee.cards.total[0].tolist()
    assert score_json(replay([game.record])) == score_json(game)
    by_player = sorted(game.record.turns, key=lambda turn: -turn.player)
    mixed = replay([replace(game.record, turns=tuple(by_player))])
    assert score_json(mixed)["winners"] == score_json(game)["winners"]
    if game.referee.judges_turns:
        assert score_json(mixed) == score_json(game)


def test_a_game_is_not_changed_by_those_that_follow_from_it():
    game = replay(parse_records("format: leader\n" + TWO + "Ann: ones 3"))
    before = score_json(game)
    game.after([TurnLog(1, box=0, points=4), TurnLog(0, resigns=True)])
    assert score_json(game) == before

"""Elimination, calls and wagers, worked out line by line."""

import pytest

import yahtzee_solver as ys
from tests.support.match_records import (
    SMALL,
    chances,
    column,
    embedded,
    exits,
    refereed,
    rounds,
    still_in,
)


def test_mega_puts_out_the_lowest_total_and_not_the_lowest_turn():
    turns = rounds({"A": 30, "B": 10, "C": 9}, {"A": 5, "B": 20})
    score = refereed("mega", chances(3) + turns)
    assert exits(score) == {"C": (1, "the lowest total"), "B": (2, "the lowest total")}
    assert score["winners"] == ["A"]


def test_mega_ties_for_lowest_all_go_unless_that_is_everyone():
    turns = rounds({"A": 10, "B": 10, "C": 10}, {"A": 10, "B": 11, "C": 10})
    score = refereed("mega", chances(3) + turns)
    assert exits(score) == {"A": (2, "the lowest total"), "C": (2, "the lowest total")}


def test_mega_goes_to_the_best_total_if_the_cards_fill():
    score = refereed("mega", chances(1) + rounds({"A": 11, "B": 12, "C": 10}))
    assert score["winners"] == ["B"]


def test_a_mega_yahtzee_picks_its_victim_at_once():
    score = refereed(
        "mega",
        """
        players: A, B, C, D, E, F
        A: 66666 yahtzee out=c      # C never gets a turn
        B: 12345 large_straight
        D: 12346 small_straight
        E: 12346 ones               # lowest
        F: 22333 full_house
        A: 11111 ones out=B         # a bonus Yahtzee strikes too
        """,
    )
    struck = "put out by a Yahtzee"
    assert exits(score) == {"C": (1, struck), "E": (1, "the lowest total"), "B": (2, struck)}
    assert (score["to_move"], still_in(score)) == ("D", "ADF")


def test_against_one_rival_a_yahtzee_needs_no_name():
    assert refereed("mega", "A: 12345 hs\nB: 22222 yahtzee\n")["winners"] == ["B"]


def test_mega_second_zero():
    score = refereed(
        "mega",
        """
        A: 12346 yahtzee            # all tie at nothing, so nobody goes
        B: 12346 yahtzee
        C: 12346 yahtzee
        A: 66666 sixes              # no true Yahtzee, so nobody is struck
        B: 23456 ones
        """,
    )
    assert (exits(score), score["to_move"]) == ({"B": (2, "a second zero")}, "C")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("A: 66666 yahtzee", "line 2: A Yahtzee puts another player out"),
        ("A: 66666 yahtzee out=A", "not a rival who is still in"),
        ("A: 66666 sixes out=B", "Only a Yahtzee in its own box"),
        ("A: 66666 yahtzee uot=B", "Did you mean 'out'"),
    ],
)
def test_a_wrong_strike_is_refused(line, message):
    with pytest.raises(ys.YahtzeeError, match=f"(?i){message}"):
        refereed("mega", f"players: A, B, C\n{line}\n")


def test_roulette_ends_with_the_last_player_left_who_may_play_on():
    score = refereed(
        "russian-roulette",
        """
        rules: russian-roulette
        A: 23456 ones
        B: 12346 ones
        C: 12346 ones
        B: 13456 twos
        C: 13456 twos               # C has won by now
        """,
    )
    assert exits(score) == {"A": (1, "a zero"), "B": (2, "a zero")}
    assert (score["winners"], score["games"][0]["uncounted_turns"]) == (["C"], 1)


def test_survivors_of_the_roulette_compare_card_scores_with_bonuses():
    rules = embedded(SMALL.replace('"yahtzee"', '"russian-roulette"'))
    same = ["55551 four_of_a_kind", "22333 full_house", "12345 large_straight", "12346 chance"]
    turns = """
        A: 11111 yahtzee
        B: 11111 yahtzee
        A: 55512 fives      # 15
        B: 51234 fives      # 5
        A: 66612 sixes      # 18, and 35 for reaching 33
        B: 66666 sixes      # 30, the 35, and 100
    """ + "".join(f"A: {turn}\nB: {turn}\n" for turn in same)
    score = refereed("russian-roulette", rules + turns)
    assert column(score, "total") == {"A": 7, "B": 7}
    assert column(score, "points") == {"A": 50 + 33 + 35 + 102, "B": 50 + 35 + 135 + 102}
    assert score["winners"] == ["B"]


def test_roulette_sequence_returns_to_the_order_after_a_yahtzee():
    turns = """
        rules: russian-roulette-sequence
        A: 12346 ones
        B: 12346 ones
        A: 12346 twos
        B: 12346 twos
        A: 55555 yahtzee            # in place of Threes
        B: 12346 threes
        A: 66666 sixes              # a second one may go to its own number
        B: 12346 fours
    """
    assert refereed("russian-roulette-sequence", turns + "A: 12456 threes")["winners"] == ["B"]
    score = refereed("russian-roulette-sequence", turns + "A: 12346 fours")
    assert exits(score) == {"A": (5, "a box out of order")}


def test_copycat_swap_on_the_pages_own_example():
    turns = """
        A: call=threes 33312 threes
        B: 44444 yahtzee            # B owes Threes
        C: 12456 threes
        A: call=sixes 66612 sixes
        B: 66666 sixes              # a bonus Yahtzee, in the box called
        C: 66612 sixes
        A: call=yahtzee 12346 yahtzee
    """
    score = refereed("copycat", turns + "B: 33345 threes\nC: 11111 yahtzee\n")
    assert (exits(score), column(score, "total")) == ({}, {"A": 27, "B": 189, "C": 68})
    score = refereed("copycat", turns + "B: 33345 chance\n")
    assert exits(score) == {"B": (3, "not the box that was called")}


def test_the_call_overrides_the_forced_joker():
    score = refereed(
        "copycat",
        """
        A: call=yahtzee 44444 yahtzee
        B: 12346 yahtzee
        A: call=chance 44444 chance     # Fours is open
        """,
    )
    assert (exits(score), column(score, "total")["A"]) == ({}, 170)


def test_the_first_box_of_a_round_stands_for_its_call():
    score = refereed("copycat", chances(2) + "A: 66666 b\nB: 12345 b\nC: 12345 a\n")
    assert exits(score) == {"C": (1, "not the box that was called")}


@pytest.mark.parametrize(
    ("turns", "message"),
    [
        ("A: 44444 yahtzee\nB: 12345 ones", "does not show which box"),
        ("A: call=ones 12345 ones\nB: call=twos 12345 twos", "already Ones"),
        ("A: 12345 ones\nB: 12345 ones\nA: call=ones 12345 twos", "Ones has been called"),
    ],
)
def test_a_wrong_call_is_refused(turns, message):
    with pytest.raises(ys.YahtzeeError, match=message):
        refereed("copycat", turns)


def cash_after(*turns):
    """A's cash after each turn, while B stays neutral or wins."""
    others = ["11123 ones", "22213 twos", "33312 threes", "44412 fours"]
    pairs = zip(turns, others, strict=False)
    text = "".join(f"A: {ours}\nB: side=left stake=5 {theirs}\n" for ours, theirs in pairs)
    return column(refereed("wager", text), "points_by_round")["A"]


@pytest.mark.parametrize(
    ("side", "turn", "cash"),
    [
        ("left", "44412 fours", 110),
        ("left", "44123 fours", 90),
        ("left", "12345 large_straight", 90),
        ("left", "44444 fours", 110),
        ("left", "44444 yahtzee", 100),
        ("left", "12346 chance", 100),
        ("right", "12345 large_straight", 110),
        ("right", "12346 large_straight", 90),
        ("right", "44412 fours", 90),
        ("right", "44444 yahtzee", 120),
        ("right", "12346 chance", 100),
    ],
)
def test_one_wager(side, turn, cash):
    assert cash_after(f"side={side} stake=10 {turn}") == [cash]


def test_the_fine_for_no_wager():
    assert cash_after("12345 large_straight", "side=none 44412 fours") == [80, 60]


def test_the_bonuses_double_their_own_side_and_spare_the_other():
    start = ["side=left stake=10 66661 sixes", "side=lhs stake=$10 55551 fives"]
    assert cash_after(*start, "side=left stake=10 44444 fours") == [110, 120, 140]
    assert cash_after(*start, "side=right stake=10 44444 fours") == [110, 120, 120]
    start = ["side=right stake=10 66666 yahtzee", "side=left stake=10 55551 fives"]
    assert cash_after(*start, "side=right stake=10 55555 full_house") == [120, 130, 150]
    assert cash_after(*start, "side=left stake=10 55555 full_house") == [120, 130, 130]


def test_a_player_with_no_cash_is_out_and_a_poor_one_may_stake_what_is_left():
    turns = """
        A: side=left stake=97 12345 ones
        B: side=left stake=5 12345 ones
        A: side=left stake=3 12345 twos
    """
    score = refereed("wager", turns)
    assert (exits(score), score["winners"]) == ({"A": (2, "no cash")}, ["B"])


def test_the_richest_wins_whatever_the_cards():
    rules = embedded(SMALL)
    boxes = ["fives", "sixes", "4k", "full_house", "large_straight", "yahtzee", "chance"]
    turns = "".join(
        f"A: side=left stake=6 12345 {box}\nB: side=left stake=5 11223 {box}\n" for box in boxes
    )
    score = refereed("wager", rules + turns)
    assert (column(score, "points"), score["winners"]) == ({"A": 64, "B": 70}, ["B"])


@pytest.mark.parametrize(
    ("bet", "message"),
    [
        ("side=left stake=4", "from 5 to 100"),
        ("side=left stake=101", "from 5 to 100"),
        ("side=up stake=5", "left or right"),
        ("stake=5", "both a side and a stake"),
    ],
)
def test_a_wrong_bet_is_refused(bet, message):
    with pytest.raises(ys.YahtzeeError, match=message):
        refereed("wager", f"players: A, B\nA: {bet} 12345 ones\n")

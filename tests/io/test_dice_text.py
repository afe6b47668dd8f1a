from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.card_games import game
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import parse_faces, parse_hand, parse_hold, show_dice

seeded = settings(derandomize=True, deadline=None, database=None)


def hand(name, dice):
    return game(name).hands.show(parse_hand(game(name), dice))


@pytest.mark.parametrize(
    "dice",
    [
        *("22135", "2 2 1 3 5", "2,2,1,3,5", "2-2-1-3-5", "[2, 2, 1, 3, 5]", "⚁⚁⚀⚂⚄"),
        *(" 22 135\n", "(2; 2; 1; 3; 5)", "2 - 2 - 1 - 3 - 5", "\uff12\uff12135", 22135),
        *([2, 2, 1, 3, 5], ("2", "2", "1", "3", "5"), ["22135"], np.array([2.0, 2, 1, 3, 5])),
    ],
)
def test_every_way_to_type_a_roll(dice):
    assert hand("yahtzee", dice) == (1, 2, 2, 3, 5)


@pytest.mark.parametrize(
    ("name", "dice", "message"),
    [
        ("yahtzee", "1234", "has 5 dice, and '1234' is 4"),
        ("yahtzee", "123456", "has 5 dice, and '123456' is 6"),
        ("maxi-yatzy", "12345", "has 6 dice"),
        ("yahtzee", "", "none were given"),
        ("yahtzee", "12347", "No die shows 7: the faces are 1 to 6"),
        ("yahtzee", "02345", "No die shows 0"),
        ("yahtzee", [11, 6, 6, 6], "No die shows 11"),
        ("yahtzee", [1.5, 2, 3, 4, 5], "No die shows 1.5"),
        ("yahtzee", "-1 2 3 4 5", "Cannot read"),
        ("yahtzee", "1.5 2 3 4", "Cannot read"),
        ("yahtzee", [True, 2, 3, 4, 5], "Cannot read"),
        ("yahtzee", None, "Cannot read"),
        ("yahtzee", "1" * 2000, "Cannot read"),
        ("d12", "112", "No die shows 112"),
        ("colours", "123", "with its colour"),
        ("colours", "p1 r1 g1", "No die has the colour 'p'"),
        ("colours", "b1 r1 g1", "No die has a blue 1: the 1s are r1a r1b g1"),
        ("colours", "r1c r1 g1", "Die c has no red 1"),
        ("colours", "g2 b3 g1", "two faces of the same die"),
    ],
)
def test_wrong_dice_are_explained(name, dice, message):
    with pytest.raises(PositionError, match=message):
        parse_hand(game(name), dice)


@pytest.mark.parametrize("dice", ["none", "None", "", "[]", []])
def test_the_empty_hold(dice):
    assert game().hands.show(parse_hold(game(), dice)) == ()


def test_faces_keep_the_order_typed():
    assert parse_faces(game(), "612") == [5, 0, 1]


def test_large_dice_are_spaced():
    assert show_dice(game("d12"), hand("d12", "12-1-10")) == "1 10 12"


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("g1 r1 g2", ("g2", "r1b", "g1")),
        ("green1, RED 1, gr2", ("g2", "r1b", "g1")),
        ("g1r1g2", ("g2", "r1b", "g1")),
        ("r1 r3 r1", ("r1a", "r1b", "r3")),
        ("b2 r1 b2", ("r1a", "b2b", "b2c")),
    ],
)
def test_a_shared_face_goes_to_the_die_that_is_left(dice, expected):
    assert hand("colours", dice) == expected


def test_an_ambiguous_hold_needs_the_letter_of_its_die():
    rules = game("colours")
    with pytest.raises(PositionError, match="ambiguous: it can be r1a or r1b"):
        parse_hold(rules, "r1")
    assert rules.hands.show(parse_hold(rules, "r1b")) == ("r1b",)


def test_die_order_settles_an_ambiguous_roll():
    rules = game("twins")
    assert rules.hands.show(parse_hand(rules, "g2 r1 b1")) == ("g2a", "r1b", "b1")
    with pytest.raises(PositionError, match="ambiguous"):
        parse_hand(rules, "b1 r1 g2")


@pytest.mark.parametrize("name", ["yahtzee", "maxi-yatzy", "d12", "colours"])
def test_every_hold_reads_back_as_shown(name):
    rules = game(name)
    for hold in range(rules.hands.holds):
        dice = rules.hands.show(hold)
        assert parse_hold(rules, show_dice(rules, dice[::-1])) == parse_hold(rules, dice) == hold


@seeded
@given(st.sampled_from(["yahtzee", "d12", "colours"]), st.text("1237 ,-.[rgba⚀²\x1b\u0663"))
def test_any_text_is_dice_or_one_printable_message(name, text):
    try:
        assert 0 <= parse_hold(game(name), text) < game(name).hands.holds
    except PositionError as error:
        assert str(error).isprintable()


def test_nothing_passes_for_a_die_by_being_equal_to_it():
    assert hand("yahtzee", [1, 1, 6, 6, 6]) == hand("yahtzee", "61616") == (1, 1, 6, 6, 6)
    assert hand("yahtzee", np.array([6, 1, 6, 1, 6])) == (1, 1, 6, 6, 6)
    for wrong in ([True, 1, 6, 6, 6], (1, np.True_, 6, 6, 6), [1 + 0j, 1, 6, 6, 6], [[1]] * 5):
        with pytest.raises(PositionError, match="Cannot read"):
            hand("yahtzee", wrong)
    with pytest.raises(PositionError, match="has 6 dice"):
        hand("maxi-yatzy", "61616")


def test_every_roll_is_the_same_hand_in_any_order():
    for dice in product(range(1, 7), repeat=5):
        for spelling in (dice, list(dice), "".join(map(str, dice))):
            assert hand("yahtzee", spelling) == tuple(sorted(dice))

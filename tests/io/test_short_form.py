import pytest

from tests.support.card_games import game
from yahtzee_solver.errors import PositionError
from yahtzee_solver.position import Position

LOWER = "3k,4k,fh,ss,hs,yahtzee,chance"


def all_but(name, *filled):
    return [box for box in game(name).box_ids if box not in filled]


@pytest.mark.parametrize(
    "boxes",
    [
        "fives,4k,yahtzee,chance",
        "Chance; Four of a Kind; 5s; Yahtzee;",
        "fives four of a kind yahtzee chance",
        ["fives", "4k", "yahtzee", "chance"],
    ],
)
def test_the_short_form_matches_the_card(boxes):
    card = Position.from_card(game(), "1s=3 2s=6 3s=12 4s=12 6s=18 3k=9 fh=0 ss=0 hs=0")
    short = Position.from_open(game(), boxes, upper=51)
    assert (short.filled, short.counters, short.total) == (card.filled, card.counters, None)


@pytest.mark.parametrize("boxes", ["all", game().box_ids])
def test_no_box_filled_is_a_new_game(boxes):
    assert Position.from_open(game(), boxes) == Position.start(game())


@pytest.mark.parametrize(
    ("name", "boxes", "given", "counters"),
    [
        ("yahtzee", LOWER, {}, (0, 0)),
        ("yahtzee", all_but("yahtzee", "chance"), {}, (0, 0)),
        ("yahtzee", "sixes", {"upper": 70, "yahtzee": 50}, (1, 63)),
        ("yahtzee", "chance", {"yahtzee": 0}, (0, 0)),
        ("yatzy", "chance", {}, (0,)),
        ("golf", "ones,chance", {"upper": 40, "yahtzee": 50}, ()),
        ("golf", "ones,chance", {}, ()),
        ("wrestling", LOWER, {}, (0, 0)),
        ("wrestling", all_but("wrestling", "twos"), {"upper": 6}, (0, 3)),
        ("russian-roulette", "ones", {}, (0,)),
        ("lives", all_but("lives", "chance"), {}, (0,)),
        ("sequence", all_but("sequence", "yahtzee"), {}, (1, 0)),
    ],
)
def test_only_what_matters_is_needed(name, boxes, given, counters):
    assert Position.from_open(game(name), boxes, **given).counters == counters


def test_a_bonus_that_is_off_or_out_of_reach_needs_nothing():
    for rules in (game(upper_bonus=0, yahtzee_bonus=0), game(upper_threshold=106, yahtzee_bonus=0)):
        assert Position.from_open(rules, "ones").open_boxes == ("ones",)


def test_the_total_is_given_or_follows_from_the_boxes():
    assert Position.from_open(game(), LOWER, total=80).total == 80
    assert Position.from_open(game("russian-roulette"), "ones,twos").total == 11


@pytest.mark.parametrize(
    ("name", "boxes", "given", "message"),
    [
        ("yahtzee", "ones,yahtzee", {}, r"Add `upper` \([^)]*\)\.$"),
        ("yahtzee", "chance", {}, r"Add `yahtzee` \(.*0 or 50\)\.$"),
        ("yahtzee", "ones", {}, "Add `upper` .* and `yahtzee`"),
        ("yahtzee", all_but("yahtzee", "sixes"), {"upper": 7}, "0, 6, 12, 18, 24, 30"),
        ("yahtzee", LOWER, {"upper": 106}, "0 to 105"),
        ("yahtzee", LOWER, {"upper": -1}, "impossible"),
        ("yahtzee", "chance", {"yahtzee": 100}, "0 or 50, not 100"),
        ("yahtzee", LOWER, {"yahtzee": 50}, "that box is open"),
        ("yahtzee", LOWER, {"total": "lots"}, "not a score"),
        ("yahtzee", "all", {"total": 5}, "makes 0 points"),
        ("yahtzee", "", {}, "No open box"),
        ("yahtzee", 5, {}, "not a list of boxes"),
        ("yahtzee", "fh,full house", {}, "twice"),
        ("yahtzee", "ls,yahtzee", {}, "low straight to some"),
        ("yahtzee", "yahtzee ful house", {}, "Did you mean 'full_house'"),
        ("wrestling", "fives,yahtzee", {"upper": 51}, "`card`"),
        ("colours", "red", {}, "`card`"),
        ("columns", "ones_1", {}, "`card`"),
        ("columns", "ones_1", {"upper": 60}, "`card`"),
        ("lives", "ones", {}, "number of zeros.*`card`"),
        ("russian-roulette", "ones", {"yahtzee": 0}, "A zero ends this game"),
        ("sequence", "ones", {}, "Ones comes before it"),
    ],
)
def test_missing_and_impossible_values(name, boxes, given, message):
    with pytest.raises(PositionError, match=message):
        Position.from_open(game(name), boxes, **given)

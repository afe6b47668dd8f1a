import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.card_games import game
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import possible_scores
from yahtzee_solver.position import Position
from yahtzee_solver.rules.loader import game_names

seeded = settings(derandomize=True, deadline=None, database=None)
UPPER = "1s=3 2s=6 3s=9 4s=12 5s=15 6s=18"


@pytest.mark.parametrize(
    "card",
    [
        "ones=3 three_of_a_kind=20 full_house=25",
        "Aces: 3, 3 of a kind: 20; Full House = 25",
        "1s=3,3k=20,fh=25,chance=",
        "ones 3, 3 of a kind 20, full house - 25",
        "twos= ones=3.0 3k=20,0 fh=25 total=48 upper=3 bonus=0 ls=",
        '{"ones": 3, "3k": 20, "fh": 25}',
        "{'ones': 3, '3k': 20, 'fh': 25}",
        {"ones": 3.0, "3k": "20", "fh": np.int64(25), "chance": None},
    ],
)
def test_every_way_to_type_a_card(card):
    position = Position.from_card(game(), card)
    assert position.card == {"ones": 3, "three_of_a_kind": 20, "full_house": 25}
    assert position.total == 48


def test_an_empty_card_is_a_new_game():
    assert Position.from_card(game(), " ") == Position.start(game())


@pytest.mark.parametrize(
    ("name", "card", "total"),
    [
        ("yahtzee", "ones=3 fours=12 yahtzee=50 yahtzee_bonus=100", 165),
        ("yahtzee", UPPER, 98),
        ("yahtzee", UPPER + " upper_bonus=35 upper_total=98 lower=0 total=98", 98),
        ("yahtzee", UPPER.replace("1s=3", "1s=2"), 62),
        ("yahtzee", "ls=30 hs=0", 30),
        ("maxi-yatzy", "chance=0", 0),
        ("bowling", "fours=20 yahtzee=50 chance=19 yahtzee_bonus=100", 5 + 6 + 0 + 5),
        ("bowling", UPPER + " upper_bonus=35", 18 + 2),
        ("wrestling", UPPER, 90 + 35),
        ("wrestling", "yahtzee=0 fours=12", 15),
        ("wrestling", "yahtzee=0 fours=20", None),
        ("alley-catz", "fours=12 fh=25", 45),
        ("alley-catz", "yahtzee=50", None),
        ("alley-catz", "yahtzee=50 total=60", 60),
        ("russian-roulette", "fours=20 yahtzee=50 yahtzee_bonus=100", 2),
        ("golf", "fours=12", None),
        ("golf", "fours=12 total=-2", -2),
        ("golf", "fours=4 fh=0", 3),
        ("golf", UPPER + " upper_bonus=35", None),
        ("exponential", "ones=3 fours=12", None),
        ("leftovers", "fours=12", None),
        ("columns", "fh x2=25 1s@3=4", 62),
        ("columns", "y1=50 y2=50 y3=50 4s x2=20 yahtzee_bonus=200", 540),
        ("columns", "y1=50 y2=50 y3=50 4s x2=20 yahtzee_bonus_2=100", 540),
        ("colours", "red=5 blue=4 colour_bonus=25", 34),
    ],
)
def test_the_total_is_worked_out_where_the_card_determines_it(name, card, total):
    assert Position.from_card(game(name), card).total == total


def test_a_bonus_that_is_switched_off_may_stand_on_the_card():
    rules = game(yahtzee_bonus=0, upper_bonus=0)
    card = UPPER + " yahtzee=50 yahtzee_bonus=100 upper_bonus=35"
    assert Position.from_card(rules, card).total == 113


@pytest.mark.parametrize(
    ("name", "card", "message"),
    [
        ("yahtzee", "sixes=7", r"7 in Sixes \(sixes\).* 0, 6, 12, 18, 24, 30\."),
        ("yahtzee", "chance=0", "are 5 to 30"),
        ("yahtzee", "ones=2.5", "No roll gives 2.5"),
        ("yahtzee", "ones=-1", "No roll gives -1"),
        ("yahtzee", "ones=three", "not a score"),
        ("yahtzee", {"ones": float("nan")}, "not a score"),
        ("yahtzee", {"ones": True}, "not a score"),
        ("yahtzee", {"ones": 10**400}, "not a score"),
        ("yahtzee", "ones=-", "open to some and zero to others"),
        ("yahtzee", "ones", "has no points"),
        ("yahtzee", "ones=3 aces=3", "Ones is on the card twice"),
        ("yahtzee", "ls=0", "low straight to some"),
        ("yahtzee", ["ones"], "not a card"),
        ("yahtzee", "ones=3 " * 2000, "at most 10,000"),
        ("yahtzee", "fours=20 yahtzee=50 yahtzee_bonus=1", "each is worth 100"),
        ("yahtzee", "fours=20 yahtzee=0 yahtzee_bonus=100", "while Yahtzee holds 0"),
        ("yahtzee", "fours=20 yahtzee_bonus=100", "while Yahtzee is open"),
        ("yahtzee", "fours=20 yahtzee=50 yahtzee_bonus=200", "room for 100"),
        ("yahtzee", "fours=20 upper_bonus=35", "have 20 of the 63"),
        ("yahtzee", UPPER + " upper_bonus=0", "the boxes earn 35"),
        ("yahtzee", "fours=20 upper=21", "add up to 20"),
        ("yahtzee", "fours=20 total=21", "given as 21, but the card makes 20 points"),
        ("yahtzee", "fours=20 yahtzee=50 total=170", "add 100 as yahtzee_bonus"),
        ("yatzy", "yatzy=50 ones=5 yahtzee_bonus=100", "yatzy has no yahtzee bonus"),
        ("golf", "fours=12 total=12", "makes -2 to 0 strokes"),
        ("russian-roulette", "ones=0 twos=0", "ends at the first"),
        ("sequence", "twos=6", "Ones comes before it"),
        ("sequence", "ones=3 yahtzee=0", "Twos comes before it"),
    ],
)
def test_impossible_cards_are_explained(name, card, message):
    with pytest.raises(PositionError, match=message):
        Position.from_card(game(name), card)


def test_two_totals_must_agree():
    with pytest.raises(PositionError, match="as -1 and as -2"):
        Position.from_card(game("golf"), "fours=12 total=-2", total=-1)


def test_a_zero_ends_russian_roulette():
    assert Position.from_card(game("russian-roulette"), "ones=0").is_over


def test_possible_scores():
    assert possible_scores(game("yatzy"), 7) == [0, 6, 8, 10, 12, 14, 16, 18, 20, 22]


def random_game(rules, rng):
    """Positions of a game rich in Yahtzees, each with the bonuses that its card would list."""
    position, outcomes = Position.start(rules), rules.outcomes
    alike = np.flatnonzero(outcomes.cases.all_alike)
    bonuses = {f"{bonus.name}_bonus": 0 for bonus in rules.bonuses if bonus.points}
    while not position.is_over:
        hand = rng.choice(alike) if rng.random() < 0.4 else rng.randrange(rules.hands.count)
        found = position.find(hand, rng.randint(1, rules.rolls))
        legal = found[found >= 0].tolist()
        best = max(legal, key=lambda n: outcomes.points[n])
        outcome = rng.choice([best, best, rng.choice(legal)])
        flags = outcomes.flags(position.counter_array)
        for bonus, paid in zip(rules.bonuses, outcomes.parts[1:, flags, outcome], strict=True):
            if paid and bonus.points:
                weight = rules.boxes[outcomes.box[outcome]].weight
                bonuses[f"{bonus.name}_bonus"] += bonus.points * weight
        position = position.after(outcome)
        yield position, dict(bonuses)


@pytest.mark.parametrize(
    "rules",
    [
        *(name for name in game_names() if "painted" not in name),
        *("lives", "colours", "joker=free", "joker=original", "joker=none"),
    ],
)
def test_the_card_of_a_played_game_gives_its_position(rules):
    rules = game(joker=rules[6:]) if rules.startswith("joker") else game(rules)
    rng = random.Random(1)
    for _ in range(1 if len(rules.boxes) > 20 else 6):
        for played, bonuses in random_game(rules, rng):
            card = {**played.card, **bonuses}
            assert Position.from_card(rules, card, total=played.total, spare=played.spare) == played
            assert Position.from_card(rules, card).total in (None, played.total)


WORDS = [
    "ones",
    "fh",
    "ls",
    "y",
    "bonus",
    "total",
    "yahtzee_bonus",
    *"=:,- \n\x1b",
    "0",
    "25",
    "50",
]


@seeded
@given(st.lists(st.sampled_from(WORDS)).map("".join))
def test_any_text_is_a_card_or_one_printable_message(text):
    try:
        position = Position.from_card(game(), text)
    except PositionError as error:
        assert str(error).isprintable()
    else:
        assert position.total >= sum(position.card.values())


@pytest.mark.parametrize(
    "card",
    ["fh, ss, ones=3", "ones=3 full house small straight", "fh ones=3 ss", "ones 3, fh; ss 30"],
)
def test_a_box_with_one_score_needs_no_points(card):
    assert Position.from_card(game(), card).card == {
        "ones": 3,
        "full_house": 25,
        "small_straight": 30,
    }


@pytest.mark.parametrize("card", ["fh, chance", "chance fh=25"])
def test_a_box_with_several_scores_needs_its_points(card):
    with pytest.raises(PositionError, match="Chance has no points"):
        Position.from_card(game(), card)


@pytest.mark.parametrize("boxes", ["upper,chance", "Upper section chance", ["chance", "upper"]])
def test_a_section_can_be_open(boxes):
    position = Position.from_open(game(), boxes, yahtzee=0)
    assert position.open_boxes == (*game().box_ids[:6], "chance")

"""What a card proves is counted, and what it leaves open is asked for by name."""

import random
import re

import pytest

import yahtzee_solver as ys
from tests.support.sample_games import sample_rules
from tests.support.typed_cards import played_cards
from yahtzee_solver.io.cards.filled import read_entries
from yahtzee_solver.rules.loader import parse_rules

STRAIGHTS = 'boxes = ["small_straight", "large_straight"]'
FIRST_STRAIGHT = f'[bonuses.first_straight]\n{STRAIGHTS}\nwhen = "made"\nlimit = 1\npoints = 20'
BIG = '[bonuses.big]\nboxes = "large_straight"\nwhen = "made"\npoints = 20'
QUICK = f'[bonuses.quick]\n{STRAIGHTS}\nwhen = ["made", "roll 1"]\npoints = 5'
QUICK_ONCE = f"{QUICK}\nlimit = 1"
UNWRITTEN = QUICK_ONCE.replace("points", "pays")
PAIRS = """
[bonuses.many]
boxes = ["chance", "three_of_a_kind"]
counts = "used dice"
reach = 9
points = 7
[boxes.three_of_a_kind]
pattern = "3 or more alike"
"""
AFTER = '[bonuses.late]\nboxes = "chance"\nwhen = "full_house made"\npoints = 9'


def house(text):
    return parse_rules(f'extends = "yahtzee"\n{text}', "house")


@pytest.mark.parametrize(
    ("text", "card", "total"),
    [
        (FIRST_STRAIGHT, "ss=30", 50),
        (FIRST_STRAIGHT, "ss=30 hs=40", 90),
        (FIRST_STRAIGHT, "ss=0 ones=3", 3),
        (FIRST_STRAIGHT, "ss=30 first_straight_bonus=20 lower=50", 50),
        (BIG, "hs=40 lower=60", 60),
        (BIG, "hs=40 big=20", 60),
        (QUICK, "ss=30 hs=40 quick_bonus=5", 75),
        (QUICK, "ss=30 hs=40 total=80", 80),
        (QUICK, "ss=0 ones=3", 3),
        (QUICK_ONCE, "ss=30 total=35", 35),
        (UNWRITTEN, "ss=30 quick_count=1", 35),
        (UNWRITTEN, "ss=30 hs=40", None),
        (PAIRS, "3k=20 many_count=3", 20),
        (PAIRS, "3k=20 chance=9 many_bonus=7", 36),
        (AFTER, "chance=20", 20),
        (AFTER, "chance=20 fh=25 late_bonus=9", 54),
        (BIG, "yahtzee=50 sixes=30", 80),
    ],
)
def test_the_rules_give_the_total(text, card, total):
    assert ys.Position.from_card(house(text), card).total == total


@pytest.mark.parametrize(
    ("text", "card", "message"),
    [
        (QUICK, "ss=30 hs=40", "Add quick_bonus=0, 5 or 10"),
        (QUICK_ONCE, "ss=30", "Add quick_bonus=0 or 5"),
        (UNWRITTEN, "ss=30", "Add quick_count=0 or 1"),
        (UNWRITTEN, "ss=30 quick_bonus=5", "writes no points.*quick_count=0 or 1"),
        (AFTER, "chance=20 fh=25", "Add late_bonus=0 or 9"),
        (PAIRS, "3k=20", "it is 3 to 5. Add that, as in many_count=5"),
        (PAIRS, "3k=20 many_count=4", "the boxes allow 3, 5"),
        (FIRST_STRAIGHT, "ss=30 first_straight_bonus=0", "the boxes show 1 of them"),
        (FIRST_STRAIGHT, "ss=30 hs=40 first_straight_bonus=40", "only once"),
        (FIRST_STRAIGHT, "ss=30 total=30", "the card makes 50"),
        (BIG, "hs=0 big_bonus=20", "the boxes show 0 of them"),
        (QUICK, "ss=30 hs=40 total=77", "No bonuses come to that"),
    ],
)
def test_what_is_open_is_asked_for_and_what_is_impossible_is_refused(text, card, message):
    with pytest.raises(ys.PositionError, match=message):
        ys.Position.from_card(house(text), card)


def test_a_bonus_that_has_been_paid_is_not_played_for_again():
    rules = house(FIRST_STRAIGHT)
    upper = "1s=3 2s=6 3s=9 4s=12 5s=15 6s=18"
    position = ys.Position.from_card(rules, f"{upper} 3k=22 4k=0 fh=25 yahtzee=0 ss=30")
    advice = ys.Solver(rules).advise("13345", position, roll=2)
    assert advice.best.dice == (3, 4, 5)
    assert advice.expected_total == pytest.approx(228.53, abs=0.005)


def test_advice_names_a_bonus_that_it_counted(yahtzee, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(house(FIRST_STRAIGHT).to_toml())
    text = yahtzee.text(["advise", "--rules", path, "--card", "ss"])
    assert "has earned the first_straight bonus" in text
    assert "50 so far" in text


def test_a_file_may_show_its_yahtzee_bonus_only_in_its_total():
    entries = [("yahtzee", "50"), ("sixes", "30"), ("total", "180")]
    facts = read_entries(ys.load_rules(), entries, infer=True)
    assert facts.inferred == {"yahtzee": 100}
    assert facts.earned == {"upper": False, "yahtzee": True}


def same_future(typed, played):
    if typed.counters == played.counters or played.is_over:
        return typed.filled == played.filled and typed.is_over == played.is_over
    solver = ys.Solver(played.rules)
    return solver.value(typed) == pytest.approx(solver.value(played))


def check_games(seeds):
    """Returns how many cards gave their total, and how many led to a question."""
    known = asked = 0
    for seed in seeds:
        rules = sample_rules(seed)
        chance = random.Random(seed)
        for played, boxes, bonuses in (
            each for _ in range(4) for each in played_cards(rules, chance)
        ):
            whole = ys.Position.from_card(rules, boxes | bonuses, total=played.total)
            assert same_future(whole, played), (seed, boxes, bonuses)
            assert ys.Position.from_card(rules, boxes | bonuses).total in (None, played.total), seed
            try:
                typed = ys.Position.from_card(rules, boxes)
            except ys.PositionError as error:
                named = re.search(r"Add (?:.* as in )?(\w+)=", str(error))
                assert named and named[1] in bonuses, (seed, boxes, str(error))
                asked += 1
                continue
            assert typed.total in (None, played.total), (seed, boxes)
            assert same_future(typed, played), (seed, boxes)
            known += typed.total is not None
    return known, asked


def test_a_card_of_any_rules_gives_the_truth_or_a_question():
    known, asked = check_games(range(150))
    assert known > 5 * asked > 0


@pytest.mark.slow
def test_the_same_for_many_more_rules():
    known, asked = check_games(range(150, 3000))
    assert known > 5 * asked > 0

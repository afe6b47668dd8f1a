"""The formats' objectives against known values and a plain solver."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.match_records import SMALL, SMALL_SETTINGS
from yahtzee_solver.formats.advice import take_up
from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.formats.strategies.choice import strategy_for
from yahtzee_solver.formats.strategies.places import Gain
from yahtzee_solver.measured import measured

TINY = """
dice = 3
sides = 3
rolls = 2
[boxes]
ones = { pattern = "1s", score = "sum of used dice" }
threes = { pattern = "3s", score = "sum of used dice" }
run = { pattern = "run of 3", score = 7 }
yahtzee = { pattern = "all alike", score = 12 }
"""
TINY_BOXES = frozenset(["ones", "threes", "run", "yahtzee"])


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return tmp_path / "tiny.toml"


def tiny_points(dice, box):
    return {
        "ones": dice.count(1),
        "threes": 3 * dice.count(3),
        "run": 7 * (len(set(dice)) == 3),
        "yahtzee": 12 * (len(set(dice)) == 1),
    }[box]


def tiny_turn(worth):
    """The mean of `worth(dice)` after two rolls, with the best hold."""

    def rolled(kept):
        return [tuple(sorted(kept + new)) for new in product((1, 2, 3), repeat=3 - len(kept))]

    @cache
    def held(kept):
        return sum(map(worth, rolled(kept))) / len(rolled(kept))

    best = (max(held(k) for n in range(4) for k in combinations(dice, n)) for dice in rolled(()))
    return sum(best) / 27


@cache
def called(boxes, call=None):
    if not boxes:
        return Fraction(0)
    if call is None:
        return sum(called(boxes, box) for box in boxes) / len(boxes)

    def worth(dice):
        may_swap = "yahtzee" in boxes and len(set(dice)) == 1
        choices = [call, "yahtzee"] if may_swap else [call]
        return max(tiny_points(dice, box) + called(boxes - {box}) for box in choices)

    return tiny_turn(worth)


def test_copycat_is_solved_exactly_for_random_calls(yahtzee, tiny):
    answer = yahtzee.json(f"advise --format copycat --rules {tiny}")
    values = {each["call"]: each["value"] for each in answer["declarations"]}
    expected = {box: float(called(TINY_BOXES, box)) for box in TINY_BOXES}
    assert values == pytest.approx(expected, abs=1e-4)
    assert answer["declare"] == {"call": max(expected, key=expected.get)}


def test_copycat_advises_only_the_box_called_and_the_swap(yahtzee, tiny):
    def boxes(dice):
        answer = yahtzee.json(f"advise {dice} --format copycat --rules {tiny} --call ones")
        return {option["box"] for option in answer["options"] if "box" in option}

    assert (boxes("123"), boxes("333")) == ({"ones"}, {"ones", "yahtzee"})


def tiny_return(side, dice, box):
    made = tiny_points(dice, box) > 0
    if box == "yahtzee" and made:
        return 2 if side == "right" else 0
    if side == "left":
        return 1 if box in ("ones", "threes") and made and len(set(dice)) == 1 else -1
    return 1 if box == "run" and made else -1


@cache
def wagered(boxes):
    """The mean logarithm of what a fortune of 1 comes to, with stakes in tenths."""
    if not boxes:
        return 0
    bets = product(("left", "right"), range(11))
    return max(after_bet(boxes, side, tenths / 10) for side, tenths in bets)


def after_bet(boxes, side, share, cash=1):
    def worth(dice, box):
        left = cash * (1 + share * tiny_return(side, dice, box))
        return math.log(max(left, 1e-4)) + wagered(boxes - {box})

    return tiny_turn(lambda dice: max(worth(dice, box) for box in boxes))


def test_wagers_against_a_plain_solver(yahtzee, tiny):
    answer = yahtzee.json(f"advise --format wager --rules {tiny}")
    assert (answer["objective"], len(answer["declarations"])) == ("growth", 22)
    for bet in answer["declarations"]:
        expected = after_bet(TINY_BOXES, bet["side"], bet["stake"] / 100, 100)
        assert bet["value"] == pytest.approx(expected)
    assert answer["declare"]["stake"] < 100


@pytest.fixture
def advise(yahtzee, tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    return lambda flags: yahtzee.json(f"advise --rules {tmp_path / 'small.toml'} {flags}")


LAST = "fives=5 sixes=6 4k=13 full_house=25 large_straight=0"
"""With Yahtzee and Chance open."""


def test_nfl_counts_the_touchdown_the_steal_and_the_safety(advise):
    chance = 2783176 / 6**10  # of five alike in three rolls
    flags = f"--format nfl --card '{LAST} chance=20' --previous"
    assert advise(f"{flags} 3")["value"] == pytest.approx(7 * chance - 2 * (1 - chance))
    assert advise(f"{flags} 7")["value"] == pytest.approx(14 * chance - 2 * (1 - chance))


def test_leader_plays_for_the_lead_and_not_for_the_mean(advise):
    # Only Chance is open and 27 takes the lead; 26 ties it, and a tied lap scores too.
    cards = f"--card '{LAST} yahtzee=0' --against '{LAST} yahtzee=0 chance=26'"
    answer = advise(f"44456 --roll 2 --format leader {cards}")
    rolls = Counter(map(sum, product(range(1, 7), repeat=3)))
    hold_56 = sum(n for total, n in rolls.items() if total >= 15) / 216
    assert answer["options"][0]["dice"] == [5, 6]
    assert answer["value"] == pytest.approx(hold_56)


def test_mega_never_takes_a_second_zero_that_it_can_avoid(advise):
    cards = f"--card '{LAST}' --against '{LAST.replace('13', '7')} chance=5'"
    values = {
        o["box"]: o["value"] for o in advise(f"11224 --roll 3 --format mega {cards}")["options"]
    }
    assert values == {"chance": 1, "yahtzee": 0}


def test_mega_strikes_the_strongest_rival(advise):
    rivals = "--against sixes=12 --against 'large_straight=40' --against fives=5"
    answer = advise(f"66666 --format mega {rivals}")
    assert (answer["options"][0]["box"], answer["declare"]) == ("yahtzee", {"out": "Opponent 2"})


def test_only_true_chances_are_exact(advise):
    ours, done = f"--card '{LAST} yahtzee=0'", f"--against '{LAST} yahtzee=0 chance=25'"
    threshold = "--setting thresholds=[75,75,75]"
    exact = [f"over-or-out {threshold}", f"over-or-out {threshold} --stage 3 {done}"]
    for flags in exact:
        answer = advise(f"44456 --roll 2 {ours} --format {flags}")
        assert answer["exact"]
        assert answer["value"] == pytest.approx(5 / 54)
    assert advise(f"{ours} {done} --format standard")["exact"]
    for name in ("leader", "nascar", "fast-n-furious"):
        answer = advise(f"{ours} {done} --format {name}")
        assert not answer["exact"] and answer["estimate"]


def test_a_team_needs_what_the_partner_left_undone(advise):
    def card(chance):
        return f"--against '{LAST} yahtzee=0 chance={chance}'"

    ours = f"44456 --roll 2 --card '{LAST} yahtzee=0'"
    answer = advise(f"{ours} {card(30)} --format over-or-out-teams --setting thresholds=154,1")
    assert answer["value"] == pytest.approx(5 / 54)
    # The first seat's 20 and the third's 15 play against the second's 10 and ours: 26 wins.
    odds = advise(f"{ours} {card(20)} {card(10)} {card(15)} --format odds-vs-evens")
    assert odds["value"] == pytest.approx(advise(f"{ours} {card(25)}")["value"])


@pytest.mark.parametrize("flags", ["survivor --setting cuts=[1]", "ylc"])
def test_a_tie_that_goes_through_is_not_gambled_away(advise, flags):
    line = 30 if flags != "ylc" else 19
    against = " ".join(f"--against '{LAST} yahtzee=0 chance={n}'" for n in (line, 19))
    answer = advise(f"44443 --roll 2 --card '{LAST} yahtzee=0' {against} --format {flags}")
    assert (answer["options"][0].get("box"), answer["value"], answer["exact"]) == (
        "chance",
        1,
        True,
    )


def test_the_last_unfinished_card_is_exact_for_a_place(advise):
    against = " ".join(f"--against '{LAST} yahtzee=0 chance={n}'" for n in (30, 26))
    answer = advise(f"--card '{LAST}' {against} --format survivor")
    assert answer["exact"] and answer["objective"] == "win"
    assert answer["value"] == pytest.approx(advise(f"--card '{LAST}' --target 75")["value"])


def test_the_first_of_two_in_mega_knows_the_reply(yahtzee):
    answer = yahtzee.json("advise 66654 --roll 3 --format mega --against ''")
    assert 0.366 < answer["value"] < 0.380 and "percentage points" in answer["estimate"]


def test_a_stand_in_serves_where_the_cards_do_not_show_the_score(advise):
    assert advise("--format leader --against ''")["objective"] == "win"
    assert advise("--format leader")["objective"] == "round-points"
    later = advise("--format leader --card fives=5 --against sixes=6")
    assert later["objective"] == "round-points" and "--record" in later["notes"][0]
    assert advise("--format copycat --call fives")["objective"] == "called-boxes"
    assert advise("--format copycat --call fives --against ''")["objective"] == "win"


@pytest.mark.parametrize(
    ("flags", "others", "share"),
    [
        ("fast-n-furious", 2, 1 / 3),
        ("fast-n-furious --stage 2 --carry 90,90,90,90", 3, 1 / 4),
        ("tops-vs-bottoms", 5, 1 / 2),
        ("amazing-race", 7, 3 / 4),
    ],
)
def test_equal_sides_start_with_equal_chances(advise, flags, others, share):
    answer = advise(f"--format {flags} " + "--against '' " * others)
    assert answer["value"] == pytest.approx(share, abs=0.02) and not answer["exact"]


def test_gains_add_up_as_dice_do():
    die = Gain(np.ones(1), np.arange(6, 0, -1)[np.newaxis] / 6)
    total = Gain.sum([die, Gain.certain(np.array([10.0, 20.0])), die])
    sums = [a + b for a, b in product(range(1, 7), repeat=2)]
    assert total.least.tolist() == [12, 22]
    assert total.at_least[0] == pytest.approx([np.mean(np.array(sums) >= n) for n in range(2, 13)])
    reaches_seven = (np.arange(1, 13) >= 7)[np.newaxis].astype(float)
    assert die.mean_of(reaches_seven)[0] == pytest.approx(np.arange(7) / 6)


@pytest.mark.slow
def test_a_game_beyond_a_table_is_played_to_win(yahtzee):
    def advise(carry):
        return yahtzee.json(f"advise --format social-triathlon --stage 6 --against '' {carry}")

    level, ahead = advise("--carry 1500,1500"), advise("--carry 1740,1500")
    assert (level["objective"], level["exact"]) == ("win", False)
    assert level["value"] == pytest.approx(0.5, abs=0.01)
    assert ahead["value"] == pytest.approx(0.84, abs=0.02)  # a lead of one standard deviation


def test_carried_points_count_in_the_last_game(advise):
    ours = f"44456 --roll 2 --card '{LAST} yahtzee=0' --against '{LAST} yahtzee=0 chance="
    carried = advise(f"{ours}20' --format fast-n-furious --stage 3 --carry 300,305")
    assert carried["value"] == pytest.approx(advise(f"{ours}25'")["value"])
    assert (carried["total"], carried["opponents"][0]["total"]) == (349, 374)


@pytest.mark.parametrize(
    ("name", "stage"), [("odds-vs-evens", 0), ("over-or-out", 2), ("survivor", 0), ("ylc", 0)]
)
def test_advice_on_totals_is_what_the_simulation_plays_by(name, stage, small):
    format, store = FORMATS[name], small.store
    us, *others = (
        ys.Position.from_card(small.rules, card)
        for card in ("fives=15", "sixes=24", "yahtzee=50 chance=9", "fives=5 full_house=25")
    )
    referee, _, _ = take_up(format, SMALL_SETTINGS.get(name, {}), stage, us, others, {})
    is_open = small.rules.outcomes.box > 0
    real = strategy_for(referee, store)
    simulated = strategy_for(referee.select(ONLY.repeat(2)), store)
    played = simulated.batch_objective().worth(simulated.positions(np.arange(2)))[0]
    advised = real.objective().worth(real.positions(ONLY))[0]
    assert played[is_open] == pytest.approx(advised[is_open], abs=1e-3)
    assert np.ptp(advised[is_open]) > 0.1


@pytest.mark.parametrize("name", ["leader", "nfl", "wager", "odds-vs-evens"])
def test_an_estimate_gives_its_measured_error_as_a_number(name, small):
    format = FORMATS[name]
    start = ys.Position.start(small.rules)
    referee, _, _ = take_up(format, {}, 0, start, [start] * (format.usual - 1), {})
    objective = strategy_for(referee, small.store).objective()
    assert objective.is_chance
    assert objective.error == measured("errors")[f"{name} win"]["mean"]
    assert f"off by {100 * objective.error:.1f} percentage points" in objective.estimate

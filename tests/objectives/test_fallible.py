"""Players of a given strength: their exact means, and the kind of mistakes that they make."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.moves import listed_holds
from yahtzee_solver.objectives.fallible import calibration
from yahtzee_solver.objectives.fallible.plausible import goals_of_holds
from yahtzee_solver.objectives.fallible.player import Fallible
from yahtzee_solver.objectives.levels import LEVELS

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("level", "mean"),
    [("easy", 180), pytest.param("medium", 215, marks=slow), pytest.param("hard", 240, marks=slow)],
)
def test_the_levels_of_the_standard_game(solver_for, level, mean):
    assert ys.stats(solver_for(), strategy=level).mean == pytest.approx(mean, abs=0.5)


def test_the_other_levels_aim_at_their_means(solver_for):
    means = [share * solver_for().value() for share in LEVELS.values()]
    assert means == pytest.approx([180, 215, 240], abs=0.02)


@pytest.mark.parametrize(
    "game",
    [
        *("generala", "forced-yatzy"),
        *(pytest.param(name, marks=slow) for name in ("yahtzee", "yatzy", "kniffel", "one-roll")),
    ],
)
@pytest.mark.parametrize("share", [2 / 3, 0.9, 1])
def test_any_average_is_met(solver_for, game, share):
    solver = solver_for(game)
    average = round(share * solver.value())
    found = ys.stats(solver, strategy=f"average={average}")
    assert found.mean == pytest.approx(average, abs=1)


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(n, marks=slow) for n in range(6, 80))])
def test_a_random_game_has_the_level_or_refuses_it(seed):
    solver = ys.Solver.solve(sample_rules(seed))
    try:
        found = ys.stats(solver, strategy="medium")
    except ys.RulesError as refusal:
        assert "There is no strategy medium" in str(refusal)
    else:
        assert found.mean == pytest.approx(LEVELS["medium"] * solver.value(), abs=1)


@pytest.mark.parametrize(
    "game", ["yahtzee", "generala", "odds-and-evens", "russian-roulette", "one-roll", *range(6)]
)
@pytest.mark.parametrize("carelessness", [0.4, 3, 8])
def test_one_move_is_the_move_of_a_batch(solver_for, game, carelessness):
    solver = solver_for(game) if isinstance(game, str) else ys.Solver.solve(sample_rules(game))
    player = Fallible(solver.table, carelessness)
    cards, hands, rolls = zip(*random_decisions(solver.rules, Random(1), games=6), strict=True)
    batch = player.decide(Decisions(Positions.of(cards), np.array(hands), np.array(rolls)))
    assert batch.tolist() == list(map(player.move, cards, hands, rolls))


def test_simulated_games_have_the_exact_mean(solver_for):
    solver = solver_for("generala")
    exact = ys.stats(solver, strategy="medium")
    games = ys.simulate(solver, strategy="medium", games=40_000, seed=1)
    assert games.mean == pytest.approx(exact.mean, abs=4 * exact.sd / 200)


@pytest.mark.parametrize("carelessness", [0, 1, 4, 100])
@pytest.mark.parametrize("joker", ["forced", "none"])
def test_a_yahtzee_that_can_be_scored_is_never_broken_up(solver_for, carelessness, joker):
    solver = solver_for(joker=joker)
    rules = solver.rules
    player = Fallible(solver.table, carelessness)
    cards = [card for card, _, _ in random_decisions(rules, Random(2), games=30)]
    moves = player.plan(Positions.of(cards))[:, :, rules.hands.all_alike]
    seen = Counter()
    for card, own in zip(cards, moves, strict=True):
        if "yahtzee" in card.open_boxes:
            assert (own < 0).all()
            seen["open"] += 1
        elif card.card["yahtzee"] == 50 and joker == "forced":
            assert (own < 0).all()
            seen["bonus"] += 1
    assert seen["open"]
    assert seen["bonus"] or joker == "none"


def test_only_best_play_breaks_up_a_yahtzee_that_is_worth_little(solver_for):
    solver = solver_for("generala", **{"boxes.yahtzee.score": 1})
    card = ys.Position.from_open(solver.rules, "sixes,yahtzee")
    ones = int(solver.rules.hands.find([0] * 5))
    assert Fallible(solver.table, 0).move(card, ones, 1) >= 0
    assert Fallible(solver.table, 0.1).move(card, ones, 1) == ~solver.rules.box_ids.index("yahtzee")


@pytest.mark.parametrize(
    ("dice", "open_boxes", "plausible"),
    [
        ("23445", "large_straight,fours,twos", {"2345", "44", "5"}),
        ("23445", "fours", {"44"}),
        ("22556", "full_house,sixes", {"2255", "55", "22", "6"}),
        ("12355", "ones,twos,fives", {"55"}),
        ("12666", "ones,twos,small_straight,yahtzee", {"666"}),
        ("13346", "fives", set()),
    ],
)
def test_a_plausible_hold_is_tidy_and_goes_for_an_open_box(dice, open_boxes, plausible):
    rules = ys.load_rules()
    hand = int(rules.hands.find([int(die) - 1 for die in dice]))
    wanted = sum(1 << rules.box_ids.index(box) for box in open_boxes.split(","))
    holds = listed_holds(rules.outcomes, np.arange(rules.hands.count))[hand]
    found = holds[goals_of_holds(rules)[hand] & wanted != 0]
    assert {"".join(map(str, rules.hands.show(hold))) for hold in found} == plausible


def test_the_strength_is_set_once(empty_cache, monkeypatch):
    first = ys.Solver("generala").advise("22356", strategy="easy")
    monkeypatch.delattr(calibration, "calibrate")
    assert ys.Solver("generala").advise("22356", strategy="easy") == first


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stats --strategy average=300", "Choose an average from 170 to 255"),
        ("simulate --strategy average=100", "Choose an average from 170 to 255"),
        ("stats --strategy average", "Write average=N"),
        ("advise 12346 --rules golf --strategy easy", "no strategy easy in golf: the lowest"),
        ("simulate --rules triple --strategy hard", "no strategy hard in triple"),
        ("play --rules golf --players A,B --seat B=easy", "no strategy easy in golf"),
    ],
)
def test_a_strength_that_means_nothing_is_refused(yahtzee, line, cause):
    assert cause in yahtzee.error(line)

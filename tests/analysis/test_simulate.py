"""Simulated games: against exact means, and a user's own strategies."""

import csv
import io
import statistics
import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.plain import average, holds
from tests.plain.play import decisions, entry
from tests.support.agreement import close_to
from tests.support.endgames import last_turns, plain_solver, tiny
from tests.support.turns import greedy_worth
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.catalogue import STRATEGIES
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.tables.limits import can_follow

PUBLISHED = Path(__file__).parents[2] / "data/published_statistics.toml"


@pytest.fixture(scope="module")
def solver():
    return ys.Solver.solve(tiny())


def agrees(estimate, exact):
    return abs(estimate.mean - float(exact)) <= 4 * estimate.standard_error + 1e-9


def hasty(position, dice, roll):
    """Rerolls all but the twos, and then takes the first box that it may."""
    if roll < 3:
        return [die for die in dice if die == 2]
    for box in position.open_boxes:
        try:
            position.score(box, dice)
        except ys.PositionError:
            continue
        return box
    raise AssertionError("some box is always legal")


@pytest.mark.parametrize("game", ys.game_names())
def test_optimal_play_has_the_exact_mean_in_every_built_in_game(game, solver_for):
    solver = solver_for(game)
    start = ys.Position.start(solver.rules)
    position = start if can_follow(start) else last_turns(solver.rules, 4)
    played = ys.simulate(solver, position, games=1000, seed=1)
    assert agrees(played, position.total + solver.value(position))


def test_optimal_play_has_the_exact_distribution(solver):
    played, exact = ys.simulate(solver, games=100_000), ys.stats(solver).distribution
    gaps = [abs(played.distribution.at_most(s) - exact.at_most(s)) for s in exact.scores]
    assert max(gaps) < 1.95 / played.games**0.5  # Kolmogorov and Smirnov, at 0.1%
    assert played.standard_error == close_to(statistics.stdev(played.scores) / played.games**0.5)


@pytest.mark.parametrize("strategy", ["optimal", "greedy", "random"])
def test_only_the_seed_decides_the_games(strategy):
    def scores(threads, seed):
        solver = ys.Solver(tiny(lives=2), threads=threads)
        return ys.simulate(solver, strategy=strategy, games=17_000, seed=seed).scores

    assert (scores(1, 5) == scores(3, 5)).all()
    assert (scores(1, 5) != scores(1, 6)).any()


def test_more_games_begin_with_the_same_ones(solver):
    few, many = (ys.simulate(solver, games=games).scores for games in (300, 5000))
    assert (few == many[:300]).all()


def test_greedy_play_has_the_published_mean(solver_for):
    played = ys.simulate(solver_for(), strategy="greedy", games=10_000)
    assert agrees(played, tomllib.loads(PUBLISHED.read_text())["greedy"]["mean"])


def test_greedy_worth_is_the_turns_payoff():
    rules = ys.load_rules("exponential")
    positions = [last_turns(rules, count, seed) for count in (2, 9) for seed in range(3)]
    filled = np.array([each.filled for each in positions])
    worths = greedy_worth(rules, filled, np.array([each.counters for each in positions]))
    for position, worth in zip(positions, worths, strict=True):
        is_open = [rules.box_ids[box] in position.open_boxes for box in rules.outcomes.box]
        paid = [position.after(each).total - position.total for each in range(len(worth))]
        assert worth.tolist() == close_to((np.array(paid) * is_open).tolist())


def test_random_play_takes_each_legal_move_equally_often(solver):
    game = plain_solver(solver.rules).game

    @cache
    def thrown(state, held, roll):
        if game.is_over(state):
            return Fraction(0)
        return average(
            (n, seen(state, hand, roll + 1)) for hand, n in game.dice.throws(held).items()
        )

    @cache
    def seen(state, hand, roll):
        values = [move.payoff + thrown(move.after, (), 0) for move in game.moves(state, hand, roll)]
        if roll < game.rolls:
            values += [thrown(state, held, roll) for held in holds(hand) if held != hand]
        return average((1, value) for value in values)

    assert agrees(ys.simulate(solver, strategy="random", games=30_000), thrown(game.start, (), 0))


def test_a_function_that_follows_advice_plays_the_optimal_games_and_loses_nothing(solver):
    def advised(position, dice, roll):
        return solver.advise(dice, position, roll=roll).best

    own = ys.simulate(solver, strategy=advised, games=40, seed=3)
    assert (own.scores == ys.simulate(solver, games=40, seed=3).scores).all()
    assert (own.strategy, own.loss.total) == ("advised", (0, 0))


@pytest.mark.parametrize("wins", ["highest", "lowest"])
def test_a_functions_losses_have_their_exact_means(wins):
    rules = tiny(wins=wins)
    exact = plain_solver(rules)
    game = exact.game

    @cache
    def losses(state):
        def choose(hand, roll):
            if roll < 3:
                return tuple(die for die in hand if die == 2)
            return min((move.box for move in game.moves(state, hand, roll)), key=game.boxes.index)

        found = Counter()
        turn = () if game.is_over(state) else decisions(game, state, choose)
        for chance, hand, roll, choice in turn:
            loss = abs(
                exact.hand_value(state, hand, roll) - exact.options(state, hand, roll)[choice]
            )
            found[choice if isinstance(choice, str) else "holds"] += chance * loss
            if isinstance(choice, str):
                for key, later in losses(entry(game, state, hand, roll, choice).after).items():
                    found[key] += chance * later
        return found

    wanted = losses(game.start)
    played = ys.simulate(ys.Solver.solve(rules), strategy=hasty, games=150)
    assert agrees(played.loss.holds, wanted["holds"])
    assert agrees(played.loss.boxes, wanted.total() - wanted["holds"])
    assert agrees(played.loss.by_box["ones"], wanted["ones"])
    mean = exact.value(game.start) - rules.sign * wanted.total()
    assert agrees(played, mean)
    assert agrees(played.loss.implied_score, mean)
    assert played.to_json()["loss"]["holds"]["mean"] == played.summary_row()["loss_holds"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("ones", "already filled"),
        ("twoes", "Did you mean"),
        ((), "No roll is left"),
        ([1, 1, 1], "only dice that were rolled"),
        (None, "Return a box's name"),
    ],
)
def test_an_illegal_answer_is_reported_with_its_position(answer, reason, solver):
    with pytest.raises(ys.PositionError, match=rf"The strategy answered .* on roll \d.*{reason}"):
        ys.simulate(solver, strategy=lambda position, dice, roll: answer, games=20)


def test_a_strategy_that_runs_dry_does_not_pass_for_finished(solver):
    with pytest.raises(RuntimeError, match="StopIteration"):
        ys.simulate(solver, strategy=lambda position, dice, roll: next(iter(())), games=1)


def test_an_estimated_game_is_labelled(solver, monkeypatch):
    guess = Mean(solver.table)
    guess.estimate, guess.space = "a guess", None
    monkeypatch.setitem(STRATEGIES, "optimal", lambda store, start: BestPlay(guess))
    monkeypatch.setattr(solver.store, "exact_means_in_memory", lambda state: None)
    played = ys.simulate(solver, games=500)
    assert (played.to_json()["exact"], played.estimate) == (False, "a guess")
    assert ys.simulate(solver, strategy=hasty, games=2).loss is None
    monkeypatch.undo()
    assert (played.scores == ys.simulate(solver, games=500).scores).all()


def test_text_json_and_csv_agree(yahtzee, tmp_path):
    line = "simulate --games 200 --seed 4 --strategy greedy --rules yatzy"
    answer, text = yahtzee.json(line), yahtzee.text(f"{line} --plot {tmp_path}/games.png")
    assert f"mean {answer['mean']:.3f}, standard error {answer['standard_error']:.3f}" in text
    assert "200 games of greedy play, with seed 4" in text
    assert (tmp_path / "games.png").read_bytes().startswith(b"\x89PNG")
    (summary,) = csv.DictReader(io.StringIO(yahtzee.text(f"{line} --csv")))
    assert (summary["rules"], float(summary["mean"])) == ("yatzy", answer["mean"])
    games = csv.DictReader(io.StringIO(yahtzee.text(f"{line} --csv --part games")))
    assert statistics.mean(int(row["score"]) for row in games) == close_to(answer["mean"])


def test_one_game_has_no_standard_error(yahtzee):
    assert yahtzee.json("simulate --games 1")["standard_error"] is None
    assert "1 game of" in yahtzee.text("simulate --games 1")


@pytest.mark.parametrize("flags", ["--games 0", "--games 1000000000", "--seed -1"])
def test_refusals_name_the_range(flags, yahtzee):
    assert "Choose" in yahtzee.error(f"simulate {flags}")

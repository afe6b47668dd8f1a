"""Objectives on many games at once, against one position at a time and sums written out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, Notes, random_game
from tests.support.endgames import last_turns, tiny
from tests.support.turns import Given
from yahtzee_solver import Position, Solver, load_rules
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.engine.games import Decisions, Games, Positions, draw_dice
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.catalogue import STRATEGIES
from yahtzee_solver.objectives.estimated_win import EstimatedWin
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.target import Target
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.reviews.grades import grade
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.tables.targets import reach_for


def one_by_one(objective, batch):
    return np.vstack([objective.worth(batch[each : each + 1]) for each in range(len(batch))])


@pytest.mark.parametrize("seed", range(12))
def test_a_batch_has_the_worths_of_its_positions(seed, empty_cache):
    rules, _, ours, theirs = random_game(seed)
    solver, start, turns = Solver(rules), Position.start(rules), min(len(ours), len(theirs))
    us, them = (Positions.of([each for each, _ in side[:turns]]) for side in (ours, theirs))
    target = round(solver.value())
    done = Position(rules, rules.full_card, (0,) * len(rules.counters), target)
    by_duel = one_by_one(Target(solver.store, start, target), us)
    solver.store.targets(start, reach_for(target))
    assert Target(solver.store, start, target).worth(us) == pytest.approx(by_duel, abs=1e-6)

    batch = replace(us, opponents=(them, us, Positions.of([done] * turns)))
    for objective in (Mean(solver.table), EstimatedWin(solver.store, start, [start, start, done])):
        assert objective.worth(batch) == pytest.approx(one_by_one(objective, batch), abs=1e-9)


@pytest.mark.parametrize("has_tie_break", [False, True])
@pytest.mark.parametrize("game", ["yahtzee", "alley-catz", "sequence"])
def test_compiled_code_and_numpy_pick_the_same_moves(game, has_tie_break):
    """The worths take only a few values, so that most decisions are ties."""
    rules, random = load_rules(game), np.random.default_rng(0)
    positions = [last_turns(rules, count) for count in (1, 2, 9)]
    worth, ties = random.integers(2, size=(2, len(positions), rules.outcomes.count)).astype(float)
    objective, batch = Given(rules, worth, ties if has_tie_break else None), Positions.of(positions)
    hands, best = np.arange(rules.hands.count), BestPlay(objective)
    for game, position in enumerate(positions):
        adviser = Adviser(objective, position, batch[game : game + 1])
        for roll in range(1, rules.rolls + 1):
            decisions = Decisions(
                batch[np.full_like(hands, game)], hands, np.full_like(hands, roll)
            )
            moves = best.decide(decisions)
            assert moves.tolist() == adviser.turn.best_moves(roll).tolist()
            for hand in range(0, len(hands), 17):
                first, move = adviser.advise(hand, roll).best, moves[hand]
                named = rules.box_ids[~move] if move < 0 else rules.hands.show(move)
                assert (first.box or first.dice) == named
    draws = draw_dice(rules, random, 300)
    many = batch[np.arange(len(draws)) % len(batch)]
    assert np.array_equal(best.play(many, draws), Strategy.play(best, many, draws))


class FewestZeros(Objective):
    name = "fewest zeros"

    def worth(self, positions):
        is_open = positions.filled[:, np.newaxis] >> self.rules.outcomes.box & 1 == 0
        return 1.0 * is_open * (self.rules.outcomes.points > 0)


def test_a_new_objective_is_one_class_that_advises_reviews_simulates_and_competes(monkeypatch):
    solver = Solver(tiny())
    rules, start, objective = solver.rules, Position.start(solver.rules), FewestZeros(solver.rules)
    monkeypatch.setitem(
        STRATEGIES, "careful", lambda store, start: BestPlay(FewestZeros(store.rules))
    )
    advice = Adviser(objective, start).advise(0, 3)
    assert (advice.objective, advice.best.box, advice.value) == ("fewest zeros", "ones", 1)

    zero = PlayedTurn(TurnLog(hands=(0,), box=rules.box_ids.index("twos")), start, start)
    for turns in ([zero], [zero] * 2):
        assert {(each.best.value, each.played) for each in grade(objective, turns, 1)} == {(1, 0)}

    exact = ys.stats(solver, strategy="careful").mean
    played = ys.simulate(solver, strategy="careful", games=20_000)
    assert abs(played.mean - exact) < 4 * played.standard_error < solver.value() - exact
    result = ys.match("standard", ["careful", "optimal"], games=400, solver=solver)
    assert result.players[0].win_rate < 0.45


def test_threads_share_a_solver_and_solve_each_table_once(empty_cache):
    rules, notes = parse_rules(SMALL, "small.toml"), Notes()
    solver, start = Solver(rules, reporter=notes), Position.start(rules)
    questions = [{}, {"target": 60}, {"against": [start, start]}] * 4
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda aim: solver.advise("344", **aim), questions))
    assert len(notes.tasks) == len(set(notes.tasks))
    for aim, answer in zip(questions, answers, strict=True):
        assert answer.value == pytest.approx(Solver(rules).advise("344", **aim).value, abs=1e-6)


@pytest.mark.parametrize(("rivals", "places"), [(1, 1), (2, 1), (3, 1), (3, 2), (4, 4), (2, 5)])
def test_placing_is_a_sum_over_all_results(rivals, places):
    chances = np.random.default_rng(rivals).dirichlet(np.ones(4), rivals)
    at_least = np.column_stack([chances[:, ::-1].cumsum(axis=1)[:, ::-1], np.zeros(rivals)])
    expected = np.zeros(4)
    for ours, *theirs in product(range(4), repeat=rivals + 1):
        left = places - sum(score > ours for score in theirs)
        share = np.clip(left / (1 + theirs.count(ours)), 0, 1)
        expected[ours] += share * chances[range(rivals), theirs].prod()
    assert chance_to_place(list(at_least), places) == pytest.approx(expected, abs=1e-14)


def test_playing_to_win_beats_playing_for_the_mean():
    rules, games = parse_rules(SMALL, "small.toml"), 20_000
    solver, random = Solver(rules), np.random.default_rng(1)
    start, shares = Position.start(rules), []
    to_win, for_mean = EstimatedWin(solver.store, start, [start]), Mean(solver.table)
    for winner in (0, 1):
        cards, every = Games(start, (games, 2)), np.arange(games)
        for _, seat in product(rules.boxes, (0, 1)):
            us = replace(
                cards.positions(every, seat), opponents=(cards.positions(every, 1 - seat),)
            )
            player = BestPlay(to_win if seat == winner else for_mean)
            cards.write(every, player.play(us, draw_dice(rules, random, games)).outcome, seat)
        shares += list((1 + np.sign(cards.total[:, winner] - cards.total[:, 1 - winner])) / 2)
    assert np.mean(shares) - 0.5 > 2.58 * np.std(shares) / len(shares) ** 0.5


def test_a_game_too_large_for_a_chance_model_is_refused_before_it_is_solved(empty_cache):
    with pytest.raises(TooLargeError, match="Too much of maxi-yatzy is left"):
        ys.match("standard", ["win", "win"], solver=Solver("maxi-yatzy"))
    assert not empty_cache.exists()

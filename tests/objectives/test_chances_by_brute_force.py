"""Targets, finished opponents and duels against a recursion that shares no code with them."""

from dataclasses import replace
from random import Random

import pytest

from tests import plain
from tests.plain.contest import Alone, Duel, Seat, for_target, share_of_win
from tests.support.agreement import random_turns
from tests.support.contests import check_chances, random_game
from yahtzee_solver import Position, Solver
from yahtzee_solver.tables.build import solve_to_file
from yahtzee_solver.tables.targets import target_problem

SEEDS = range(20)


def late(turns, boxes):
    """The first turn start with no more than so many open boxes, or else the last."""
    return next((each for each in turns if len(each[0].open_boxes) <= boxes), turns[-1])


def finished(rules, total):
    return Position(rules, rules.full_card, (0,) * len(rules.counters), total)


def aims(solver, position):
    """Final totals around the mean."""
    mean = round(position.total + solver.value(position))
    return mean - 3, mean + 2


@pytest.mark.parametrize("seed", SEEDS)
def test_targets_of_a_random_game_with_and_without_a_table(seed, tmp_path, empty_cache):
    rules, game, turns, _ = random_game(seed)
    solve_to_file(target_problem(Position.start(rules), 512), tmp_path / "targets.h5", 2)
    solvers = {Solver(rules): 1e-12, Solver(rules, table=tmp_path / "targets.h5"): 1e-6}
    for target in aims(Solver(rules), late(turns, 3)[0]):
        exact = for_target(game, target)
        for position, state in (late(turns, boxes) for boxes in (3, 2, 1)):
            options = exact.turn(Seat(state, int(position.total)))
            for solver, within in solvers.items():

                def advise(dice, roll, solver=solver, position=position, target=target):
                    return solver.advise(dice, position, roll=roll, target=target)

                check_chances(advise, game, options, within)


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_finished_opponents_of_a_random_game(seed):
    rules, game, turns, _ = random_game(seed)
    solver, (position, state) = Solver(rules), late(turns, 3)
    worse, better = aims(solver, position)[:: rules.sign]
    for totals in ([worse], [better, worse, better]):
        exact = Alone(game, lambda total, totals=totals: share_of_win(game, total, totals))
        against = [finished(rules, total) for total in totals]

        def advise(dice, roll, against=against):
            return solver.advise(dice, position, roll=roll, against=against)

        check_chances(advise, game, exact.turn(Seat(state, int(position.total))))


@pytest.mark.parametrize("seed", SEEDS)
def test_duels_of_a_random_game(seed):
    rules, game, ours, theirs = random_game(seed)
    solver, exact = Solver(rules), Duel(game)
    # One solver answers them all, so what it keeps from one question must suit the next.
    for our_boxes, their_boxes in [(3, 2), (2, 2), (2, 1), (1, 1)][seed % 3 > 0 :]:
        (position, state), (rival, rival_state) = late(ours, our_boxes), late(theirs, their_boxes)
        if len(position.open_boxes) - len(rival.open_boxes) not in (0, 1):
            continue
        level = position.total + solver.value(position) - solver.value(rival)
        rival = replace(rival, total=round(level))
        seats = Seat(state, int(position.total)), Seat(rival_state, rival.total)

        def advise(dice, roll, position=position, rival=rival):
            return solver.advise(dice, position, roll=roll, against=[rival])

        check_chances(advise, game, exact.turn(*seats))


@pytest.mark.parametrize("name", ["yahtzee", "golf", "russian-roulette"])
def test_a_target_with_five_dice(solver_for, name):
    solver, game = solver_for(name), plain.GAMES[name]()
    position, state = late(list(random_turns(solver.rules, game, Random(5))), 2)
    target = aims(solver, position)[0] + 3
    options = for_target(game, target).turn(Seat(state, int(position.total)))

    def advise(dice, roll):
        return solver.advise(dice, position, roll=roll, target=target)

    check_chances(advise, game, options, 1e-6)


def test_a_duel_of_the_standard_game(solver_for):
    solver, game = solver_for(), plain.GAMES["yahtzee"]()
    card = {"ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}
    card |= {"three_of_a_kind": 20, "four_of_a_kind": 0, "full_house": 25, "small_straight": 30}
    card |= {"large_straight": 40, "yahtzee": 50, "chance": 22}
    cards = [
        {box: points for box, points in card.items() if box not in unfilled}
        for unfilled in (("sixes", "large_straight"), ("full_house",))
    ]
    position, rival = (Position.from_card(solver.rules, each) for each in cards)
    rival = replace(rival, total=position.total + 30)
    seats = Seat(game.state_of(cards[0]), 0), Seat(game.state_of(cards[1]), 30)

    def advise(dice, roll):
        return solver.advise(dice, position, roll=roll, against=[rival])

    check_chances(advise, game, Duel(game).turn(*seats))

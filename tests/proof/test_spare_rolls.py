"""Games with spare and saved rolls, against the plain solver, which plays each bank on its own."""

from contextlib import suppress
from functools import cache
from itertools import count
from random import Random

import numpy as np
import pytest
import tomli_w

import yahtzee_solver as ys
from tests import plain
from tests.plain.contest import Duel, Seat, for_target
from tests.plain.play import BestPlay
from tests.support.agreement import check_advice, check_moves, close_to, random_turns, some_hands
from tests.support.contests import check_chances
from tests.support.endgames import tiny
from tests.support.random_rules import HouseRuleWriter, RuleWriter
from yahtzee_solver.rules.loader import parse_rules

BANKS = [{"spare_rolls": 2}, {"save_rolls": True}, {"spare_rolls": 1, "save_rolls": True}]


@cache
def solvers(rules):
    return ys.Solver.solve(rules), plain.Solver(plain.bank.read(rules.to_toml()))


def random_rules(seed):
    """A game that is small enough to follow in exact fractions with every size of bank."""
    writer = RuleWriter if seed < 18 else HouseRuleWriter
    for attempt in count():
        document = writer(Random(f"bank {seed} {attempt}")).document()
        with suppress(ys.RulesError):  # Some house rules contradict themselves.
            rules = parse_rules(tomli_w.dumps(document | BANKS[seed % 3]), "random.toml")
            if rules.hands.holds <= 15 and len(rules.boxes) <= 3 and rules.has_bank:
                break
    return rules


def turn_with(boxes, rules, game, seed):
    turns = random_turns(rules, game, Random(seed))
    return next(each for each in turns if len(each[0].open_boxes) == boxes)


@pytest.mark.parametrize(
    "seed", [*range(30), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(30, 200))]
)
def test_every_move_of_a_random_game_has_its_exact_value(seed):
    solver, exact = solvers(random_rules(seed))
    game, random = exact.game, Random(seed)
    for position, state in random_turns(solver.rules, game, random):
        assert position.spare == state.spare
        stored = solver.table.values_at(position.filled, position.counter_array)
        assert stored == close_to(float(exact.value(state)))
        check_moves(position, game, state, some_hands(game, random, 2))
        check_advice(solver, position, exact, state, some_hands(game, random, 1)[:3])


@pytest.mark.parametrize(
    ("name", "boxes"),
    [
        ("yatzy-saved", ("two_pairs", "chance")),
        ("maxi-yatzy-saved", ("sixes",)),
        pytest.param("maxi-yatzy-saved", ("fives", "tower"), marks=pytest.mark.slow),
    ],
)
def test_an_endgame_of_a_built_in_game(name, boxes, solver_for):
    solver, game = solver_for(name), plain.GAMES[name]()
    card = dict.fromkeys(game.boxes, 0) | dict(
        zip(game.boxes, (3, 8, 12, 16, 20, 24), strict=False)
    )
    card = {box: points for box, points in card.items() if box not in boxes}
    position, state = ys.Position.from_card(solver.rules, card, spare=1), game.state_of(card, 1)
    check_advice(solver, position, plain.Solver(game), state, some_hands(game, Random(0), 2)[:3])


def test_an_endgame_of_the_standard_game_has_its_reference_value(yahtzee):
    answer = yahtzee.json("advise --set save_rolls=true --open 4k,fh,chance --yahtzee 0 --spare 2")
    assert answer["value"] == close_to(59.620908460715)


@pytest.mark.parametrize("bank", BANKS[:2], ids=str)
class TestSmallGame:
    def test_statistics_follow_every_course(self, bank):
        solver, exact = solvers(tiny(**bank))
        position, state = turn_with(3, solver.rules, exact.game, 1)
        found = ys.stats(solver, position).to_come
        wanted = dict.fromkeys(found.scores.tolist(), 0.0)
        for (score, _), chance in BestPlay(exact).scores(state).items():
            wanted[float(score)] += chance
        assert found.chances.tolist() == pytest.approx(list(wanted.values()), rel=1e-9, abs=0)

    def test_simulated_games_have_the_exact_mean(self, bank):
        solver, _ = solvers(tiny(**bank))
        played = ys.simulate(solver, games=20_000, seed=1)
        assert abs(played.mean - solver.value()) < 4 * played.standard_error

    def test_a_batch_has_each_positions_own_rolls(self, bank):
        solver, _ = solvers(tiny(**bank))
        spare, rolls = np.array([0, 2, 1, 2, 1]), np.array([3, 3, 4, 5, 1])
        start = ys.Position.from_card(solver.rules, "chance=5")
        boxes, holds = solver.option_values(start.filled, [[1, 1, 2]] * 5, rolls, spare=spare)
        assert np.isnan(holds).all(axis=1).tolist() == (rolls == 3 + spare).tolist()
        for each in range(5):
            advice = solver.advise("112", start.with_spare(spare[each]), roll=rolls[each])
            assert np.nanmax([*boxes[each], *holds[each]]) == close_to(advice.value)
        with pytest.raises(ys.PositionError, match="needs more spare rolls"):
            solver.option_values(start.filled, [[1, 1, 2]], 5, spare=1)

    def test_a_target(self, bank):
        solver, exact = solvers(tiny(**bank))
        position, state = turn_with(3, solver.rules, exact.game, 1)
        target = round(position.total + solver.value(position)) + 1
        options = for_target(exact.game, target).turn(Seat(state, int(position.total)))

        def advise(dice, roll):
            return solver.advise(dice, position, roll=roll, target=target)

        check_chances(advise, exact.game, options, 1e-6, position.rolls)

    def test_a_duel(self, bank):
        solver, exact = solvers(tiny(**bank))
        cards = [{"ones": 2, "twos": 4, "chance": 5}, {"ones": 3, "twos": 2, "full_house": 8}]
        ours, theirs = (
            ys.Position.from_card(solver.rules, c, spare=2 - n) for n, c in enumerate(cards)
        )
        seats = (
            Seat(exact.game.state_of(each.card, each.spare), int(each.total))
            for each in (ours, theirs)
        )

        def advise(dice, roll):
            return solver.advise(dice, ours, roll=roll, against=[theirs])

        assert 0 < advise(None, 1).value < 1
        check_chances(advise, exact.game, Duel(exact.game).turn(*seats), 1e-9, ours.rolls)

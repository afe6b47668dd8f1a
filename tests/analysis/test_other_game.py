"""Another game's solver as a strategy, against the crossovers of `compare`."""

from functools import cache

import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL
from yahtzee_solver.rules.loader import parse_rules

CHANGES = {
    "forced": {},
    "free": {"joker": "free"},
    "none": {"joker": "none"},
    "no upper bonus": {"bonuses.upper": False},
    "no second bonus": {"bonuses.again": False},
    "early bonus": {"bonuses.upper.reach": 9},
    "in order": {"order": {"boxes": ["threes", "fours", "run", "yahtzee", "chance"]}},
    "spare roll": {"spare_rolls": 1},
    "spare roll, no upper bonus": {"spare_rolls": 1, "bonuses.upper": False},
    "one second bonus": {"bonuses.again.limit": 1},
}
PAIRS = [
    ("free", "forced"),
    ("forced", "free"),
    ("none", "forced"),
    ("forced", "none"),
    ("forced", "no upper bonus"),
    ("no upper bonus", "forced"),
    ("forced", "no second bonus"),
    ("forced", "early bonus"),
    ("early bonus", "free"),
    ("free", "in order"),
    ("in order", "free"),
    ("spare roll", "spare roll, no upper bonus"),
]


@cache
def solver_of(name):
    return ys.Solver(parse_rules(SMALL, "small", **CHANGES[name]), threads=1)


def cost(strategy, under, start=None):
    games = {name: solver_of(name).rules for name in (strategy, under)}
    return ys.compare(games, start, threads=1, positions=0).crossovers[strategy, under].cost


@pytest.mark.parametrize(("strategy", "under"), PAIRS)
def test_it_scores_what_the_crossover_does(strategy, under):
    solver = solver_of(under)
    exact = ys.stats(solver, strategy=solver_of(strategy))
    assert exact.loss.total == pytest.approx(cost(strategy, under), abs=1e-9)
    assert exact.mean == pytest.approx(solver.value() - exact.loss.total, abs=1e-9)
    assert exact.strategy == solver_of(strategy).rules.label
    assert {each.position.rules for each in (exact, *exact.loss.positions)} == {solver.rules}

    sampled = ys.simulate(solver, strategy=solver_of(strategy), games=4000)
    assert abs(sampled.mean - exact.mean) < 4 * sampled.standard_error
    lost = sampled.loss.total
    assert abs(lost.mean - exact.loss.total) <= 4 * lost.standard_error + 1e-3


@pytest.mark.parametrize("under", ["no upper bonus", "none"])
def test_from_a_card_under_way(under):
    solver = solver_of(under)
    start = ys.Position.from_card(solver.rules, "threes=6 yahtzee=15")
    found = ys.stats(solver, start, strategy=solver_of("forced"))
    assert found.loss.total == pytest.approx(cost("forced", under, start), abs=1e-9)
    assert found.loss.total > 0


def test_a_games_own_solver_is_optimal():
    solver = solver_of("forced")
    by_solver = ys.simulate(solver, strategy=solver, games=500)
    assert (by_solver.scores == ys.simulate(solver, games=500).scores).all()


def test_in_a_match_it_wins_as_often_as_the_two_distributions_say():
    solver = solver_of("no upper bonus")
    other = solver_of("forced")
    ours = ys.stats(solver, strategy=other).distribution
    theirs = ys.stats(solver).distribution
    leads = ours.scores[:, None] - theirs.scores
    share = ours.chances @ ((leads > 0) + (leads == 0) / 2) @ theirs.chances
    found = ys.match("standard", [other, "optimal"], games=5000, solver=solver).players[0]
    assert found.strategy == other.rules.label
    assert abs(found.adjusted_rate - share) < 3.5 * found.adjusted_error < 0.5 - share


def test_a_count_that_the_rules_in_force_do_not_keep():
    solver = solver_of("forced")
    other = solver_of("one second bonus")
    with pytest.raises(ys.RulesError, match="Use `compare` or `simulate`"):
        ys.stats(solver, strategy=other)
    lost = ys.simulate(solver, strategy=other, games=4000).loss.total
    assert abs(lost.mean - cost("one second bonus", "forced")) < 4 * lost.standard_error


def test_what_cannot_be_played_is_refused():
    solver = solver_of("no upper bonus")
    for ask in (ys.stats, ys.simulate):
        with pytest.raises(ys.RulesError, match=r"cannot be played under .*different boxes"):
            ask(solver, strategy=ys.Solver("yatzy"))
    with pytest.raises(ys.RulesError, match="the spare rolls differ"):
        ys.match("standard", [solver_of("spare roll"), "optimal"], solver=solver)
    start = ys.Position.from_open(solver.rules, "fours,chance", yahtzee=0)
    with pytest.raises(ys.PositionError, match="Make it from a whole card"):
        ys.simulate(solver, start, strategy=solver_of("forced"))

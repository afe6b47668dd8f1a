"""Play for an exponential utility, against a plain recursion in decimals of 60 digits."""

from decimal import Decimal, localcontext
from functools import cache

import pytest

import yahtzee_solver as ys
from tests import plain
from tests.plain.game import holds
from tests.support.agreement import close_to
from tests.support.endgames import card_without, plain_solver, tiny


class PlainRisk:
    """E exp(T gain) under best play, which maximises it if T is above 0 and else minimises it."""

    def __init__(self, game, risk):
        self.game, self.best = game, max if risk > 0 else min
        self.rate = Decimal(risk) * (-1 if game.lowest_wins else 1)
        self.hold, self.options, self.paid = map(cache, (self.hold, self.options, self.paid))

    def paid(self, payoff):
        return (self.rate * payoff.numerator / payoff.denominator).exp()

    def hold(self, state, held=(), roll=0):
        if self.game.is_over(state):
            return Decimal(1)
        throws = self.game.dice.throws(held)
        bests = (
            n * self.best(self.options(state, h, roll + 1).values()) for h, n in throws.items()
        )
        return sum(bests) / throws.total()

    def options(self, state, hand, roll):
        options = {}
        for move in self.game.moves(state, hand, roll):
            utility = self.paid(move.payoff) * self.hold(move.after)
            options[move.box] = self.best(utility, options.get(move.box, utility))
        if roll < self.game.rolls:
            options |= {held: self.hold(state, held, roll) for held in holds(hand)}
        return options

    def sure(self, utility):
        return float(utility.ln() / self.rate)


def check(solver, position, game, state, risk, hands):
    with localcontext(prec=60):
        exact = PlainRisk(game, risk)
        assert solver.advise(None, position, risk=risk).value == close_to(
            exact.sure(exact.hold(state))
        )
        for hand, roll in ((hand, roll) for hand in hands for roll in (1, 2, 3)):
            wanted = {move: exact.sure(u) for move, u in exact.options(state, hand, roll).items()}
            advice = solver.advise(hand, position, roll=roll, risk=risk)
            best = (min if game.lowest_wins else max)(wanted.values())
            assert advice.value == close_to(best)
            for option in advice.options:
                value = wanted[option.box or option.dice]
                assert [option.value, option.loss] == close_to([value, abs(best - value)])


@pytest.mark.parametrize("risk", [-7, -0.5, -1e-3, -1e-13, 1e-7, 0.02, 7])
@pytest.mark.parametrize("wins", ["highest", "lowest"])
def test_a_small_game_has_every_value_of_the_plain_recursion(risk, wins):
    solver = ys.Solver(tiny(wins=wins))
    game = plain_solver(solver.rules).game
    check(solver, None, game, game.start, risk, game.dice.throws())


@pytest.mark.parametrize("risk", [-0.3, 0.3])
def test_an_endgame_stays_accurate_at_the_ends_of_the_range(risk, solver_for):
    solver, game, card = solver_for(), plain.GAMES["yahtzee"](), card_without("sixes", "chance")
    hands = [(1, 2, 3, 4, 6), (2, 2, 2, 2, 2), (3, 6, 6, 6, 6)]
    check(solver, ys.Position.from_card(solver.rules, card), game, game.state_of(card), risk, hands)


def test_the_standard_game_has_the_value_of_an_independent_solver(yahtzee):
    answer = yahtzee.json("advise --risk 0.02")
    assert (answer["objective"], answer["risk"]) == ("risk", 0.02)
    assert answer["value"] == pytest.approx(357.666870095909, abs=1e-9)


def test_it_meets_the_mean_as_the_risk_nears_zero():
    solver = ys.Solver(tiny(save_rolls=True))
    best = ys.stats(solver)
    assert solver.advise(risk=0).value == close_to(best.mean)
    slope = (solver.advise(risk=1e-6).value - best.mean) / 1e-6
    assert slope == pytest.approx(best.sd**2 / 2, rel=1e-2)


def test_it_is_one_aim_among_the_others(yahtzee):
    late = "advise 11256 --open sixes,chance --upper 50 --yahtzee 0"
    assert "worth a sure" in yahtzee.text(f"{late} --risk -0.1 --explain")
    assert "--target and --risk are different" in yahtzee.error(f"{late} --risk 0.1 --target 9")
    assert "--risk does not cover formats" in yahtzee.error("advise --risk 0.1 --format leader")
    for wrong in ("nan", "inf", "5"):
        assert "(cautious) to" in yahtzee.error(f"{late} --risk {wrong}")

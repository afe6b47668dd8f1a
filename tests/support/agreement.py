"""Play one game in the product and in the plain solver at once, and check that they agree."""

from functools import cache

import pytest

from tests.plain.words import colours, numbers
from yahtzee_solver.position import Position
from yahtzee_solver.rules.outcomes import ILLEGAL


def close_to(value):
    return pytest.approx(value, rel=0, abs=1e-9)


def some_hands(game, random, count):
    """A few hands as they come, then a few of one number or colour, which special rules concern."""
    hands, alike = _hands(game.dice)
    return random.sample(hands, min(count, len(hands))) + random.sample(alike, min(6, len(alike)))


@cache
def _hands(dice):
    hands = list(dice.throws())
    kinds = [numbers, colours] if dice.colours else [numbers]
    return hands, [hand for hand in hands if any(len(set(of(hand))) == 1 for of in kinds)]


def random_turns(rules, game, random):
    """Each turn start of one game of random moves, as a position and as a plain state."""
    position, state = Position.start(rules), game.start
    while not game.is_over(state):
        assert not position.is_over
        yield position, state
        roll = random.randint(1, game.last_roll(state))
        hands = some_hands(game, random, 6)
        choices = [
            (hand, move) for hand in hands for move in best_moves(game, state, hand, roll).values()
        ]
        scoring = [(hand, move) for hand, move in choices if move.points]
        survivable = [(hand, move) for hand, move in choices if not game.is_over(move.after)]
        hand, move = random.choice((random.random() < 0.7 and scoring) or survivable or choices)
        before, state = position, move.after
        position = position.score(move.box, game.dice.typed(hand), roll=roll)
        assert position.total - before.total == close_to(float(move.payoff))
    assert position.is_over


def best_moves(game, state, hand, roll):
    """A move for each legal box. A zero by choice is left out: the values show it never pays."""
    moves = sorted(game.moves(state, hand, roll), key=lambda move: move.points)
    return {move.box: move for move in moves}


def check_moves(position, game, state, hands):
    """The same boxes are legal on every roll, for the same card points and the same payoff."""
    rules, outcomes = position.rules, position.rules.outcomes
    for hand in hands:
        index = rules.hands.find([rules.hands.labels.index(die) for die in game.dice.typed(hand)])
        for roll in range(1, game.last_roll(state) + 1):
            found = position.find(index, roll)
            found = found[found != ILLEGAL]
            _, _, payoffs = outcomes.apply(position.filled, position.counter_array, found)
            ours = {
                rules.box_ids[outcomes.box[outcome]]: (outcomes.points[outcome], round(payoff, 9))
                for outcome, payoff in zip(found, payoffs.tolist(), strict=True)
            }
            theirs = {
                box: (move.points, round(float(move.payoff), 9))
                for box, move in best_moves(game, state, hand, roll).items()
            }
            assert ours == theirs, f"{hand} on roll {roll} with {dict(position.card)}"


def check_advice(solver, position, exact, state, hands):
    """The position and every option on every roll have the plain solver's values."""
    game = exact.game
    assert solver.value(position) == close_to(float(exact.value(state)))
    for hand in hands:
        dice = game.dice.typed(hand)
        for roll in range(1, game.last_roll(state) + 1):
            options = solver.advise(dice, position, roll=roll).options
            ours = {option.box or frozen(option.dice): option.value for option in options}
            theirs = {
                choice if isinstance(choice, str) else frozen(game.dice.typed(choice)): float(value)
                for choice, value in exact.options(state, hand, roll).items()
            }
            if frozen(dice) not in ours:
                theirs.pop(frozen(dice), None)  # waiting is listed only where it can pay
            where = f"{hand} on roll {roll} with {dict(position.card)}"
            assert len(options) == len(ours), where
            assert ours == close_to(theirs), where
            best = float(exact.hand_value(state, hand, roll))
            assert options[0].value == close_to(best), where
            losses = [abs(option.value - best) for option in options]
            assert [option.loss for option in options] == close_to(losses), where


def frozen(dice):
    return tuple(sorted(dice))

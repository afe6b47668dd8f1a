"""Which holds a person might make, in any game: tidy ones, that go for some box."""

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.engine.moves import TIE, listed_holds
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import NO_DIE, Hands
from yahtzee_solver.rules.state import State

_STRIKING = 3
"""So many dice alike, or in a row, catch anybody's eye."""


def goals_of_holds(rules: Rules) -> Ints:
    """[hand, place among its `listed_holds`]: the boxes that the hold goes for, if it is tidy."""
    holds = listed_holds(rules.outcomes, np.arange(rules.hands.count))
    is_tidy = (holds >= 0) & _are_tidy(rules.hands, holds)
    return np.where(is_tidy, _boxes_helped(rules)[holds], 0)


def _are_tidy(hands: Hands, holds: Ints) -> Bools:
    """[hand, place]: whether the hold is a run, or whole sets, and splits no striking set.

    The highest die counts as a set.
    """
    sides = np.arange(hands.dice.sides)
    faces = hands.faces[..., np.newaxis]
    counts = ((faces != NO_DIE) & (faces % hands.dice.sides == sides)).sum(axis=1)
    rolled = counts[: hands.count, np.newaxis]
    kept = counts[holds]

    highest = np.where(rolled > 0, sides, -1).max(axis=-1, keepdims=True)
    is_tempting = (rolled > 1) | (sides == highest)
    is_whole = (kept == 0) | ((kept == rolled) & is_tempting)
    is_sets = is_whole.all(axis=-1) & kept.any(axis=-1)

    splits_big_set = ((rolled >= _STRIKING) & (kept < rolled)).any(axis=-1)
    is_tidy: Bools = (is_sets | _are_runs(rolled, kept)) & ~splits_big_set
    return is_tidy


def _are_runs(rolled: Ints, kept: Ints) -> Bools:
    """Whether the dice kept, by side, are all that was rolled of a run. Four may have a gap."""
    sides = np.arange(kept.shape[-1])
    size = kept.sum(axis=-1)
    lowest = np.where(kept > 0, sides, len(sides)).min(axis=-1, keepdims=True)
    highest = np.where(kept > 0, sides, -1).max(axis=-1, keepdims=True)
    would_fit = (rolled > 0) & (lowest - 1 <= sides) & (sides <= highest + 1)
    has_one_of_each = (kept == would_fit).all(axis=-1)
    gaps = (highest - lowest)[..., 0] + 1 - size
    allowed_gaps = np.where(size > _STRIKING, 1, 0)
    are_runs: Bools = has_one_of_each & (size >= _STRIKING) & (gaps <= allowed_gaps)
    return are_runs


def _boxes_helped(rules: Rules) -> Ints:
    """[hold]: as bits, the boxes that it can score in after one roll, with no die in the way."""
    helped = np.zeros(rules.hands.holds, dtype=np.int64)
    pays = rules.outcomes.pays[0, :, np.newaxis]
    for box in range(len(rules.boxes)):
        alone = State(rules, rules.full_card ^ 1 << box, rules.first_counters)
        if alone.rolls > 1:
            worth = SolvedTurn(alone, pays).holds[-1, :, 0]
            with_a_die_fewer = worth[rules.hands.smaller].max(axis=1)
            helped[(worth > 0) & (worth >= with_a_die_fewer - TIE)] |= 1 << box
    return helped

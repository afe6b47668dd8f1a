"""How many turn starts a game can reach, before those with the same future are merged."""

import numpy as np

from yahtzee_solver.arrays import distinct_columns
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.outcomes import ILLEGAL

_AT_ONCE = 1 << 22


def count_turn_starts(space: StateSpace) -> int:
    """The distinct filled boxes and counters that play can lead to, finished games included."""
    rules = space.rules
    counted = [counter.boxes for counter in rules.counters]
    share_boxes = any(a & b for i, a in enumerate(counted) for b in counted[:i])
    if rules.order or rules.lives or rules.marked or share_boxes:
        return _count_by_playing(space)
    combinations = np.ones_like(space.sizes)
    for slots, groups in zip(space.slots, space.groups, strict=True):
        combinations *= slots.reachable.sum(axis=1)[groups]
    return int(combinations.sum())


def _count_by_playing(space: StateSpace) -> int:
    rules = space.rules
    outcomes = space.rules.outcomes
    moves, move_of = distinct_columns(np.vstack([outcomes.box, outcomes.steps.T]))
    hands = np.arange(rules.hands.count)
    rolls = np.arange(1, rules.rolls + 1)[:, np.newaxis]
    # Of the hands that allow the same moves on every card, only one needs to be tried.
    plain = np.append(move_of, ILLEGAL)[outcomes.table[:, :, hands]]
    special = np.isin(hands, outcomes.cases.special) * (hands + 1)
    tried, _ = distinct_columns(
        np.vstack([np.moveaxis(plain, 2, 3).reshape(-1, len(hands)), special])
    )
    at_once = max(1, _AT_ONCE // (rolls.size * tried.size * len(rules.boxes)))

    states = np.array([[space.root.filled, *space.root.counters]])
    count = 1
    for _ in space.boxes:
        states = states[~outcomes.out_of_lives(states[:, 1:])]
        examples, card_of = distinct_columns(
            outcomes.marks(states[:, 0], states[:, 1:])[np.newaxis]
        )
        possible = np.zeros((len(examples), len(moves) + 1), dtype=bool)
        for start in range(0, len(examples), at_once):
            cards = np.arange(start, min(start + at_once, len(examples)))
            starts = states[examples[cards], np.newaxis, np.newaxis]
            found = outcomes.find(starts[..., 0], starts[..., 1:], tried, rolls)
            found = np.append(move_of, ILLEGAL)[found.reshape(len(cards), -1)]
            possible[cards[:, np.newaxis], found] = True
        state, move = np.nonzero(possible[card_of, :-1])
        filled, counters, _ = outcomes.apply(states[state, 0], states[state, 1:], moves[move])
        states = np.column_stack([filled, counters])
        states = states[distinct_columns(states.T)[0]]
        count += len(states)
    return count

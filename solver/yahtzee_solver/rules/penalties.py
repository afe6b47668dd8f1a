"""Games whose groups of boxes take turns by round, and deduct a box of the wrong group."""

import numpy as np

from yahtzee_solver.arrays import members
from yahtzee_solver.rules.loader import change_rules
from yahtzee_solver.rules.state import State


def due_by_rounds(state: State) -> int:
    """The open boxes of this round's group, whatever was filled before. Other games have none."""
    order = state.rules.order
    if not (order and order.deducts):
        return 0
    rounds = (state.filled & sum(order.groups)).bit_count()
    return order.groups[rounds % len(order.groups)] & state.unfilled


def free_of_penalty(state: State) -> State:
    """The state under rules whose moves, for this one turn, are those that cost no penalty.

    These are its own rules, unless a penalty has put its groups out of step with the rounds. The
    outcomes keep their numbers.
    """
    rules, due = state.rules, due_by_rounds(state)
    if not rules.order or not due or due == rules.due(np.array(state.filled)):
        return state
    groups = due, sum(rules.order.groups) ^ due
    boxes = [[rules.box_ids[box] for box in members(group)] for group in groups]
    return State(change_rules(rules, **{"order.boxes": boxes}), state.filled, state.counters)

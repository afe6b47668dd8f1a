"""Games whose groups of boxes take turns by round, and deduct a box of the wrong group."""

import numpy as np

from yahtzee_solver.arrays import Bools, Ints, members
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules
from yahtzee_solver.rules.model import Order
from yahtzee_solver.rules.state import State


def due_by_rounds(state: State) -> int:
    """The open boxes of this round's group, whatever was filled before. Other games have none."""
    order = state.rules.order
    if not (order and order.deducts):
        return 0
    return int(_due_by_rounds(order, np.array(state.filled)))


def _due_by_rounds(order: Order, filled: Ints) -> Ints:
    rounds = np.bitwise_count(filled & sum(order.groups))
    due: Ints = np.take(order.groups, rounds % len(order.groups)) & ~filled
    return due


def are_out_of_step(rules: Rules, filled: Ints) -> Bools:
    """For each set of filled boxes, whether a penalty has made its order differ from the rounds."""
    if not (rules.order and rules.order.deducts):
        return np.zeros(filled.shape, dtype=bool)
    due = _due_by_rounds(rules.order, filled)
    differs: Bools = (due != 0) & (due != rules.due(filled))
    return differs


def free_of_penalty(state: State) -> State:
    """The state under rules whose moves, for this one turn, are those that cost no penalty.

    These are its own rules, unless a penalty has put its groups out of step with the rounds. The
    outcomes keep their numbers.
    """
    rules = state.rules
    if not rules.order or not are_out_of_step(rules, np.array(state.filled)):
        return state
    due = due_by_rounds(state)
    groups = due, sum(rules.order.groups) ^ due
    boxes = [[rules.box_ids[box] for box in members(group)] for group in groups]
    return State(change_rules(rules, **{"order.boxes": boxes}), state.filled, state.counters)

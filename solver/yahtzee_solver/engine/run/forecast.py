"""What a solve will take, known before anything is allocated or compiled.

Times here come from counting operations, so they are the same on every run and can decide what
is started or refused. `backward.timing` measures the time on the machine at hand.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import members
from yahtzee_solver.engine.run import machine
from yahtzee_solver.engine.space.states import bank_sizes, check_size, estimate_states
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.state import State
from yahtzee_solver.text import show_duration, show_size

LONGEST_SOLVE = 7 * 86400
"""No solve forecast to take more seconds than this is started."""
_SECONDS_A_STEP = 1e-10
"""One lane of one row operation on one thread, to within a factor of three on current machines."""
_BYTES_A_CARD = 128
_BYTES_OF_PROGRAM = 200_000_000
"""Python, NumPy and Numba."""
_IN_DOUBT = 0.7
"""About this share of a target table's chances is neither 0 nor 1."""


class Cost(NamedTuple):
    """A forecast for solving all that can follow a position."""

    states: int
    seconds: float
    memory: int
    """In bytes, for a solve that holds two levels at a time."""
    disk: int

    def on(self, cores: int) -> Cost:
        """This cost for one core, shared among several."""
        return self._replace(seconds=self.seconds / cores)

    def describe(self, about: str = "roughly") -> str:
        return (
            f"{self.states:,} states, {about} {show_duration(self.seconds)}, "
            f"{show_size(self.memory)} of memory and {show_size(self.disk)} of disk"
        )


def turn_length(root: State) -> float:
    """How many times as long a typical later turn takes to solve as one without spare rolls."""
    sizes = bank_sizes(root, root.unfilled.bit_count() // 2)
    return 1 + (sizes - 1) / root.rules.rolls


def seconds_a_lane(root: State) -> float:
    """About what one state takes on one thread."""
    rules = root.rules
    hands = root.rules.hands
    boxes = root.unfilled.bit_count()
    links = (hands.holds - hands.count) * rules.dice.sides + int(hands.variety.sum())
    steps = (rules.rolls - 1) * links + hands.count * (boxes / 2 + 1)
    return steps * turn_length(root) * _SECONDS_A_STEP


def one_core_cost(root: State, turns: float = 1, values: float = 1, stored_bytes: int = 8) -> Cost:
    """The cost where each state takes so many turns, working values and bytes of its table."""
    states = estimate_states(root)
    boxes = root.unfilled.bit_count()
    lanes = states + 4 * 2**boxes  # on average, half of a card's last row of lanes is empty
    largest_level = round(values * (states * math.comb(boxes, boxes // 2) // 2**boxes))
    index_bytes = (8 + 4 * len(root.counters)) * 2**boxes
    return Cost(
        states=states,
        seconds=turns * lanes * seconds_a_lane(root),
        memory=2 * 8 * largest_level + _BYTES_A_CARD * 2**boxes + _BYTES_OF_PROGRAM,
        disk=stored_bytes * states + index_bytes,
    )


def check_fits(root: State, memory: int) -> None:
    """Raise `TooLargeError` unless this machine has `memory` bytes for a solve from `root`."""
    check_size(root)
    if memory > (available := machine.memory()):
        raise TooLargeError(
            f"{root.rules.label} is too large for this machine: its {estimate_states(root):,} "
            f"states need {show_size(memory)} of memory, and there are {show_size(available)}. "
            "Use fewer boxes or bonuses."
        )


def check_time(root: State, cost: Cost) -> None:
    """Raise `TooLargeError` if a solve from `root` would take too long on the cores at hand."""
    if cost.seconds > LONGEST_SOLVE:
        raise TooLargeError(
            f"{root.rules.label} is too large for the cores at hand: its {cost.states:,} states "
            f"take roughly {show_duration(cost.seconds)}, and the limit is "
            f"{show_duration(LONGEST_SOLVE)}. Use fewer boxes or bonuses, or a cluster."
        )


def gain_bounds(root: State) -> tuple[int, int]:
    """Bounds on the gains of any run of turns after a position, the empty run included."""
    rules = root.rules
    outcomes = root.rules.outcomes
    may_be_set = [counter.boxes & root.unfilled != 0 for counter in rules.counters]
    most_flags = int(outcomes.flags(root.counter_array + outcomes.goals * may_be_set))
    pays = outcomes.pays[[flags & ~most_flags == 0 for flags in range(len(outcomes.pays))]]
    sources = [pays[:, outcomes.of_box[box]] for box in members(root.unfilled)]
    sources += list(outcomes.tier_pays[np.array(may_be_set, dtype=bool)].ravel())
    weights = rules.sign * np.array([0, *rules.turn_weights[root.filled.bit_count() :]])
    gains = [np.outer([source.min(), source.max()], weights) for source in sources]
    return round(sum(each.min() for each in gains)), round(sum(each.max() for each in gains))


def turn_order(ours: int, theirs: int) -> list[tuple[int, int]]:
    """The two players' open boxes between turns, from the end of the game back to our turn."""
    order = [(ours, theirs)]
    for left in reversed(range(ours)):
        order.append((left, theirs))
        if theirs:
            theirs -= 1
            order.append((left, theirs))
    return order[::-1]


def target_cost(root: State, targets: int) -> Cost:
    """The cost on one core of so many targets for every state after a position."""
    least, most = gain_bounds(root)
    lanes = min(targets, most - least) * _IN_DOUBT
    cost = one_core_cost(root, values=lanes, stored_bytes=4 * targets)
    return cost._replace(seconds=cost.states * lanes * seconds_a_lane(root))

"""What a solve will take, known before anything is allocated or compiled.

Times here come from counting operations, so they are the same on every run and can decide what
is started or refused. `backward.timing` measures the time on the machine at hand.
"""

from __future__ import annotations

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.engine.run.threads import usable_cores
from yahtzee_solver.engine.space.states import check_size, estimate_states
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
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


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


def seconds_a_lane(root: State) -> float:
    """About what one state takes on one thread."""
    rules, hands, boxes = root.rules, root.rules.hands, root.unfilled.bit_count()
    links = (hands.holds - hands.count) * rules.dice.sides + int(hands.variety.sum())
    return ((rules.rolls - 1) * links + hands.count * (boxes / 2 + 1)) * _SECONDS_A_STEP


def forecast(root: State, threads: int | None = None) -> Cost:
    """The cost of the best mean on some threads."""
    return one_core_cost(root).on(usable_cores(threads))


def one_core_cost(root: State, turns: float = 1, values: float = 1, stored_bytes: int = 8) -> Cost:
    """The cost where each state takes so many turns, working values and bytes of its table."""
    states, boxes = estimate_states(root), root.unfilled.bit_count()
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
    if memory > (available := machine_memory()):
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


def machine_memory() -> float:
    """The bytes of memory that this process may use, or infinity where that is unknown."""
    limits = [math.inf]
    with suppress(ImportError, ValueError, OSError):
        import resource

        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            limits.append(cap)
    with suppress(ValueError, OSError):
        limits.append(int(_CONTAINER_LIMIT.read_text()))
    return min(limits)

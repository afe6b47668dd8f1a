"""How much work goes into a chance model. It follows from the rules and the root alone."""

import math

from yahtzee_solver.engine.run.forecast import seconds_a_lane
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.rules.state import State

_STATES_OF_PLAIN_DETAIL = 400_000
_MOST_DETAIL = 4
_MOST_PROBES = 128
_USUAL_GROUPS = 3


class Effort:
    def __init__(self, root: State) -> None:
        self._root = root
        self._states = estimate_states(root)
        self.detail = max(1, min(_STATES_OF_PLAIN_DETAIL // self._states, _MOST_DETAIL))
        """A small game can afford so many times the probes, and so much finer weights."""

    def probes(self, level: int) -> int:
        """Rows are jagged near the end of a game, where they need more probes."""
        return min(self.detail * 8 * max(2, math.ceil(16 / level)), _MOST_PROBES)

    def sample(self, level: int) -> int:
        """How many states of a group are solved for every need."""
        return 4 * self.probes(level) + 32

    def seconds(self, width: int) -> float:
        """About how long one thread takes, for rows of so many needs."""
        boxes = self._root.unfilled.bit_count()
        middle = boxes // 2 + 1
        sampled = min(self._states, _USUAL_GROUPS * boxes * self.sample(middle))
        lanes = sampled * width + (self._states - sampled) * self.probes(middle)
        return lanes * seconds_a_lane(self._root)

"""How much work goes into a chance model. It follows from the rules and the root alone."""

from yahtzee_solver.engine.run.forecast import seconds_a_lane
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.rules.state import State

_STATES_OF_PLAIN_DETAIL = 400_000
_MOST_DETAIL = 4
_MOST_PROBES = 128
_MOST_FINENESS = 5
_USUAL_GROUPS = 3


class Effort:
    """A small game can afford more detail. So can the last levels, whose rows are jagged."""

    def __init__(self, root: State) -> None:
        self._root = root
        self._states = estimate_states(root)
        self._detail = max(1, min(_STATES_OF_PLAIN_DETAIL // self._states, _MOST_DETAIL))

    def probes(self, level: int) -> int:
        """For how many needs every state is solved."""
        return min(self._detail * 8 * max(2, round(20 / level)), _MOST_PROBES)

    def fineness(self, level: int) -> float:
        """How many times finer than usual the weights are."""
        return min(self._detail * max(1, 5 / level), _MOST_FINENESS)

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

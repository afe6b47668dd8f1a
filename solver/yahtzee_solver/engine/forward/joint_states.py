"""The states that one card can be in under several games' rules at once, turn by turn.

A *joint state* is a state of each game. A *change* is a box and a step for every game's counters,
so all the outcomes that make one change lead to the same joint state.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, distinct_columns, int64
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import Layout, new_layout, stepped
from yahtzee_solver.rules.state import State


class SolvedGame(NamedTuple):
    """A state to start from, and the mean values of a space that covers it."""

    start: State
    space: StateSpace
    values: Floats


class JointStates(NamedTuple):
    """Some joint states of one level, each with the first card that was found for it."""

    filled: Ints
    counters: Ints
    """[state, counter]: those of all the games, side by side."""


class Links(NamedTuple):
    """[link]: a joint state, and a change that some player's turn can make to it."""

    source: Ints
    change: Ints
    states: Ints
    """[space, link]: the state that it leads to in each distinct space, counted in its level."""


class JointSpace:
    """The joint states that can follow the starts of some games."""

    def __init__(self, games: Sequence[SolvedGame], steps: Mapping[int, Ints]) -> None:
        """`steps` has, for each game whose rules can be in force, [its outcome, counter]."""
        self._games = games
        ends = np.cumsum([len(game.start.counters) for game in games]).tolist()
        self.columns = [slice(*bounds) for bounds in zip([0, *ends], ends, strict=False)]
        """[game]: its counters among all."""
        self._goals = np.concatenate([game.space.rules.outcomes.goals for game in games])

        boxes = {judge: games[judge].space.rules.outcomes.box for judge in steps}
        listed = np.vstack([np.column_stack([boxes[judge], steps[judge]]) for judge in steps])
        examples, numbers = distinct_columns(listed.T)
        self.changes: Ints = listed[examples].astype(np.int64)
        """[change]: a box, and then the steps."""
        bounds = np.cumsum([len(each) for each in boxes.values()])[:-1]
        self.change_of = dict(zip(steps, np.split(numbers, bounds), strict=True))
        """[game][outcome]: the change that it makes."""
        self._distinct = list({self._motion(game): game for game in range(len(games))}.values())

    def _motion(self, game: int) -> tuple[bytes, ...]:
        """All that decides how a game's state moves. Games that agree in it are followed as one."""
        start, space, _ = self._games[game]
        layout = new_layout(space)
        steps = self.changes[:, 1:][:, self.columns[game]]
        facts = start.counter_array, steps, layout.first, layout.offsets, layout.slots, layout.goals
        return tuple(each.tobytes() for each in facts)

    @property
    def moves_as_one(self) -> bool:
        """Whether a joint state is no more than a state of any one game."""
        return len(self._distinct) == 1

    def start(self) -> JointStates:
        counters = np.concatenate([game.start.counter_array for game in self._games])
        return JointStates(np.array([self._games[0].start.filled]), counters[np.newaxis])

    def links(self, states: JointStates, is_made: Bools) -> Links:
        """Where some changes lead. `is_made` is [state, change]."""
        source, change = (each.astype(np.int32) for each in np.nonzero(is_made))
        after = np.empty((len(self._distinct), len(source)), dtype=np.int32)
        level = len(self._games[0].space.rules.boxes) - int(states.filled[0]).bit_count() - 1
        for game, out in zip(self._distinct, after, strict=True):
            space = self._games[game].space
            columns = self.columns[game]
            cards = space.card(states.filled)[source] | space.card(1 << self.changes[:, 0])[change]
            counters = np.ascontiguousarray(states.counters[:, columns])
            steps = np.ascontiguousarray(self.changes[:, 1:][:, columns])
            _step_states(new_layout(space), cards, counters, steps, source, change, out)
            out -= space.states(level).start
        return Links(source, change, after)

    def following(self, states: JointStates, links: Links) -> tuple[JointStates, Ints]:
        """The joint states that all a level's links lead to, and [state, change]: its place."""
        targets = _ranks(links.states[0])
        for own in links.states[1:]:
            targets = np.unique(targets * (int(own.max()) + 1) + own, return_inverse=True)[1]
        firsts = np.full(targets.max() + 1, len(targets))
        np.minimum.at(firsts, targets, np.arange(len(targets)))
        sources = links.source[firsts]
        changes = self.changes[links.change[firsts]]
        filled = states.filled[sources] | 1 << changes[:, 0]
        counters = np.clip(states.counters[sources] + changes[:, 1:], 0, self._goals)
        places = np.empty((len(states.filled), len(self.changes)), dtype=np.int32)
        places[links.source, links.change] = targets
        return JointStates(filled, counters), places


def _ranks(numbers: Ints) -> Ints:
    """For each of some small numbers, how many distinct ones are lower."""
    occurs = np.zeros(numbers.max() + 1, dtype=bool)
    occurs[numbers] = True
    ranks: Ints = (np.cumsum(occurs) - 1)[numbers]
    return ranks


@kernel
def _step_states(
    layout: Layout,
    cards: Ints,
    counters: Ints,
    steps: Ints,
    sources: Ints,
    changes: Ints,
    out: Ints,
) -> None:
    """[link]: the number of the state that it leads to, on its card in `cards`."""
    for link in range(np.uint64(len(out))):
        card = np.uint64(cards[link])
        source = np.uint64(sources[link])
        change = np.uint64(changes[link])
        state = int64(0)
        for counter in range(np.uint64(len(layout.goals))):
            offset = layout.offsets[card, counter]
            value = stepped(
                counters[source, counter], steps[change, counter], layout.goals[counter]
            )
            state = state * layout.slots[offset - 1] + layout.slots[offset + value]
        out[link] = layout.first[card] + state

"""Making a chance model from a game's rules, a level at a time from the end of the game.

A level's rows follow from those of the level after it, by one turn for each need. That is done for
every need only in a sample of each group. The sample shows which few needs, the *probes*, say most
about a whole row, and all other states are solved for those alone.
"""

from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.run.executor import Map, thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.reporting import Progress
from yahtzee_solver.tables.chances.effort import Effort
from yahtzee_solver.tables.chances.model import UNIT, ChanceModel, Level, as_heights
from yahtzee_solver.tables.chances.shapes import Shaped, choose_probes, shape_probed, shape_whole
from yahtzee_solver.tables.table import Table

_LEAST_DOUBT = 1e-5
_LEAST_CHANCE = 3e-4
"""A row is cut where failure, and then success, is less likely than this in all of a sample."""
_SCOUTING_STRIDE = 8
_STATES_A_TASK = 2048
_GOLDEN_RATIO = (1 + 5**0.5) / 2


def fit_chance_model(means: Table, threads: int | None, progress: Progress) -> ChanceModel:
    """The model of the states of a table of means. It does not depend on the threads."""
    space = means.space
    twins = StateSpace(space.root, "twins")
    effort = Effort(space.root)
    level = _finished_level(len(twins.states(0)))
    levels = [_in_table_order(level, 0, twins, space)]
    with thread_map(threads) as run:
        for number in range(1, space.levels):
            level = _LevelFit(twins, number, level, means, effort, run).fit()
            levels.append(_in_table_order(level, number, twins, space))
            progress(twins.states(number).stop, twins.count)
    return ChanceModel(means, levels.__getitem__)


def _finished_level(states: int) -> Level:
    return Level(
        first=np.zeros(states, dtype=np.int32),
        group=np.zeros(states, dtype=np.int16),
        weights=np.zeros((0, states), dtype=np.int8),
        shapes=np.array([[[UNIT, 0]]], dtype=np.int16),
    )


def _in_table_order(level: Level, number: int, twins: StateSpace, space: StateSpace) -> Level:
    """Twins are solved once, and each is given the result."""
    states = space.states(number)
    solved_as = twins.index(*space.describe(np.arange(states.start, states.stop)))
    return level.of_states(solved_as - twins.states(number).start)


class _Group(NamedTuple):
    """Some like states of a level, and their rows."""

    members: Ints
    offsets: range
    """The needs that the rows have, less each state's centre."""
    shaped: Shaped


class _LevelFit:
    def __init__(
        self, space: StateSpace, level: int, later: Level, means: Table, effort: Effort, run: Map
    ) -> None:
        self._space = space
        self._level = level
        self._effort = effort
        self._run = run
        states = space.states(level)
        self._filled, self._counters = space.describe(np.arange(states.start, states.stop))
        gains = space.rules.sign * means.values_at(self._filled, self._counters)
        self._centres = np.rint(gains).astype(np.int64)
        self._later = later
        self._needs = compiled.ChosenNeeds(space, level, compiled.new_shaped_rows(later, UNIT), run)

    def fit(self) -> Level:
        group = self._groups()
        members = [np.flatnonzero(group == each) for each in range(group.max() + 1)]
        samples = zip(members, list(self._run(self._solve_sample, members)), strict=True)
        groups = [self._fit_group(own, offsets, sample) for own, (offsets, sample) in samples]
        return self._as_level(group, groups)

    def _groups(self) -> Ints:
        """[state]: its group. A flag changes what boxes pay, and so the shape of a row."""
        keys = [np.zeros_like(self._filled)]
        for counter, values in zip(self._space.rules.counters, self._counters.T, strict=True):
            if counter.role in ("flag", "lives"):
                may_be_set = counter.boxes & ~self._filled != 0
                keys.append(np.where(values >= counter.goal, 2, may_be_set))
        return distinct_columns(np.array(keys))[1]

    def _solve_sample(self, members: Ints) -> tuple[range, Floats]:
        """The offsets that are in doubt in a group, and [state, offset] a sample's heights."""
        sample = _spread_over(members, self._effort.sample(self._level))
        offsets = self._offsets_in_doubt(sample)
        return offsets, self._heights(np.array(offsets), sample)

    def _offsets_in_doubt(self, sample: Ints) -> range:
        lowest, highest = self._offset_bounds(sample)
        scouts = np.arange(lowest, highest + _SCOUTING_STRIDE, _SCOUTING_STRIDE)
        chances = self._needs.solve(sample, self._centres[sample], scouts)
        last_certain = np.flatnonzero(chances.min(axis=0) >= 1 - _LEAST_DOUBT)[-1]
        last_possible = np.flatnonzero(chances.max(axis=0) > _LEAST_CHANCE)[-1]
        return range(scouts[last_certain], scouts[last_possible] + _SCOUTING_STRIDE)

    def _offset_bounds(self, sample: Ints) -> tuple[int, int]:
        """An offset that all these states are certain to gain, and one that none can."""
        rules = self._space.rules
        is_open = self._filled[sample, np.newaxis] >> rules.outcomes.box & 1 == 0
        source, outcome = np.nonzero(is_open)
        states = sample[source]
        after = rules.outcomes.apply(self._filled[states], self._counters[states], outcome)
        filled, counters, payoff = after
        places = self._space.index(filled, counters) - self._space.states(self._level - 1).start
        starts = self._later.first[places] + rules.sign * payoff - self._centres[states]
        return round(starts.min()), round(starts.max()) + self._later.width

    def _heights(self, offsets: Ints, states: Ints) -> Floats:
        return as_heights(self._needs.solve(states, self._centres[states], offsets))

    def _fit_group(self, members: Ints, offsets: range, sample: Floats) -> _Group:
        fineness = self._effort.fineness(self._level)
        if len(sample) == len(members):
            return _Group(members, offsets, shape_whole(sample, fineness))
        probes = choose_probes(sample, self._effort.probes(self._level))
        tasks = np.array_split(members, math.ceil(len(members) / _STATES_A_TASK))
        solved = self._run(partial(self._heights, offsets.start + probes), tasks)
        shaped = shape_probed(sample, probes, np.concatenate(list(solved)), fineness)
        return _Group(members, offsets, shaped)

    def _as_level(self, group: Ints, groups: list[_Group]) -> Level:
        """The groups' rows on one range of offsets, with a 1 before it and a 0 after it."""
        start = min(each.offsets.start for each in groups) - 1
        stop = max(each.offsets.stop for each in groups) + 1
        most_shapes = max(len(each.shaped.weights) for each in groups)
        weights = np.zeros((most_shapes, len(group)), dtype=np.int8)
        shapes = np.zeros((len(groups), most_shapes + 1, stop - start), dtype=np.int16)
        for own, (members, offsets, shaped) in zip(shapes, groups, strict=True):
            weights[: len(shaped.weights), members] = shaped.weights
            own[0, : offsets.start - start] = UNIT
            own[: len(shaped.shapes), offsets.start - start : offsets.stop - start] = shaped.shapes
        first = (self._centres + start).astype(np.int32)
        return Level(first, group.astype(np.int16), weights, shapes)


def _spread_over(members: Ints, count: int) -> Ints:
    """Up to so many members, at places that no period in their order can fall in step with."""
    if len(members) <= 2 * count:
        return members
    places = np.arange(count) * _GOLDEN_RATIO % 1 * len(members)
    return members[np.sort(places.astype(np.int64))]

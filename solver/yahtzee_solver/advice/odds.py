"""Chances in many games at once, from the whole target table: the strategy `win` and its kin.

`filled` is [game] and `counters` is [game, counter]. Totals and needs are in the game's own sign.
Each `_worth` is [game, outcome] for `engine.choices.play_turns`, with ties left to the mean.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_solver.advice.chances import reach_for
from yahtzee_solver.advice.endings import Endings
from yahtzee_solver.advice.placing import chance_to_place
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.run.threads import thread_map
from yahtzee_solver.position import Position
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.targets import USUAL_REACH, Targets, stored_targets

if TYPE_CHECKING:
    from yahtzee_solver.advice.solver import Solver

TIE_BREAK = 1e-8
"""What a point of the mean adds to a chance."""
_AT_ONCE = 256
"""Games in one task, so that its arrays stay in the processor's cache."""
_LOGISTIC_SLOPE = 1.7
"""With this slope the logistic curve is within 0.01 of the normal one."""


class Cards(NamedTuple):
    """Players' cards in many games: [game], or [game, rival]. `counters` has one more axis."""

    filled: Ints
    counters: Ints
    totals: Floats


class Odds:
    """A game's target table and table of means, both in memory."""

    def __init__(self, targets: Targets, means: Table, threads: int | None) -> None:
        self._rules, self._space, self._threads = means.rules, means.space, threads
        self._table, self._means = targets.load(), means.load()
        self._gains = np.array(targets.gains)
        self.amounts: Ints = self._rules.sign * self._gains
        """[k]: what may still come, from the worst to the best that the table tells apart."""

    def at_least(self, filled: Ints, counters: Ints) -> Floats:
        """[..., k]: the best chance of `amounts[k]` or better."""
        return self._table[self._states(filled, counters)]

    def _states(self, filled: Ints, counters: Ints) -> Ints:
        """A full card may have any counters, so that it can stand for a fixed score."""
        return np.where(filled == self._rules.full_card, 0, self._space.index(filled, counters))

    def target_worth(
        self, filled: Ints, counters: Ints, need: Floats, spread: Floats | None = None
    ) -> Floats:
        """For `need` [game] or better. With `spread` the need is a mean, and that its deviation."""
        needs = np.broadcast_to(self._rules.sign * np.asarray(need), filled.shape)
        if spread is not None:
            slopes = _LOGISTIC_SLOPE / 2 / np.maximum(np.broadcast_to(spread, filled.shape), 1e-9)

            def payoff(games: slice) -> Floats:
                margin = self._gains - needs[games, np.newaxis]
                reached: Floats = (1 + np.tanh(margin * slopes[games, np.newaxis])) / 2
                return reached

            return self._weighed(filled, counters, payoff)

        def chances(games: slice, states: Ints, gains: Ints) -> Floats:
            columns = np.ceil(needs[games, np.newaxis]).astype(np.int64) - gains - self._gains[0]
            inside = np.clip(columns, 0, len(self._gains) - 1)
            found: Floats = np.where(columns == inside, self._table[states, inside], columns < 0)
            return found

        return self._worth(filled, counters, chances)

    def win_worth(self, us: Cards, rivals: Cards, places: int = 1) -> Floats:
        """For finishing in the best `places`, ties being shared. See `advice.opponents`."""
        width = len(self._gains)
        leads = np.rint(self._rules.sign * (rivals.totals - us.totals[:, np.newaxis]))
        starts = width + 1 - np.clip(leads, -width, width + 1).astype(np.int64)

        def payoff(games: slice) -> Floats:
            at_least = []
            for rival, start in enumerate(starts[games].T):
                padded = np.zeros((len(start), 3 * width + 2))
                padded[:, : width + 1] = 1
                padded[:, width + 1 : 2 * width + 1] = self.at_least(
                    rivals.filled[games, rival], rivals.counters[games, rival]
                )
                shifts = sliding_window_view(padded, width + 1, axis=1)
                at_least.append(shifts[np.arange(len(start)), start])
            return chance_to_place(at_least, places)

        return self._weighed(us.filled, us.counters, payoff)

    def payoff_worth(self, filled: Ints, counters: Ints, payoff: Floats) -> Floats:
        """For any `payoff` [game, k] of `amounts[k]` still to come. It must not fall with `k`."""
        return self._weighed(filled, counters, payoff.__getitem__)

    def _weighed(self, filled: Ints, counters: Ints, payoff: Callable[[slice], Floats]) -> Floats:
        from yahtzee_solver.engine.forward.payoffs import weigh_outcomes

        def chances(games: slice, states: Ints, gains: Ints) -> Floats:
            return weigh_outcomes(self._table, payoff(games), states, gains)

        return self._worth(filled, counters, chances)

    def _worth(
        self, filled: Ints, counters: Ints, chances: Callable[[slice, Ints, Ints], Floats]
    ) -> Floats:
        """`chances` takes some games, and [game, outcome] their next states and their gains."""
        worth = np.empty((len(filled), self._rules.outcomes.count))

        def work(games: slice) -> None:
            after = Endings.of(self._rules, filled[games], counters[games])
            states, gains = np.full(after.is_open.shape, -1), np.full(after.is_open.shape, 0)
            states[after.is_open] = self._space.index(after.filled, after.counters)
            gains[after.is_open] = after.gain
            mean = gains + self._rules.sign * self._means[states]
            worth[games] = (chances(games, states, gains) + TIE_BREAK * mean) * after.is_open

        with thread_map(self._threads) as run:
            list(run(work, (slice(at, at + _AT_ONCE) for at in range(0, len(filled), _AT_ONCE))))
        return worth


def load_odds(solver: Solver) -> Odds:
    """A game's odds. One that is too large for a target table is refused before any solving."""
    stored_targets(Position.start(solver.rules), USUAL_REACH)
    return Odds(solver.chances.whole(reach_for(solver.value())), solver.table, solver.threads)

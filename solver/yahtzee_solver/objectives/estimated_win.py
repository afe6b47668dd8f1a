"""Estimates of the chance to win, from each player's best chance of every score.

Each opponent's final score is taken to follow their row of the target table, and each score that
we may have to beat is played for as a target of its own. That credits both sides with more than
one way of playing can achieve. Against one opponent, most of the excess can be taken out.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_solver.arrays import Bools, Floats, Ints, distinct_columns
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import value_turns
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.mean import mean_value
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.probability import (
    Probability,
    Transitions,
    as_gains,
    reach_for,
    weigh_payoffs,
)
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.targets import USUAL_REACH, Targets, stored_targets

_THEIR_EXCESS, _OUR_EXCESS = 1.75, 1.15
"""Each side's whole excess, as a multiple of the excess in its next turn. These are least-squares
fits to exact duels with four and five open boxes, on other dice than those that measure them."""
_ROUNDING = 1e-5


def _label(kind: str, method: str) -> str:
    figures = measured("duels")[kind]
    return (
        f"{method}. In two-player endgames of the standard game its chances are off by "
        f"{figures['error']:.1f} percentage points on average, and its moves lose "
        f"{figures['loss']:.1g} a turn."
    )


class EstimatedWin(Probability):
    """The estimated chance to finish first. A subclass may have another `payoff`."""

    name = "win"

    def __init__(self, store: TableStore, start: Scorecard, against: Sequence[Scorecard]) -> None:
        store.check_chances([start, *against])
        stored_targets(start, USUAL_REACH)  # refuses a game that is too large before any solving
        reach = reach_for(max(mean_value(store, each) for each in (start, *against)))
        self.table = store.targets(start, reach)
        self.rival_tables = [
            self.table if each.is_over else store.targets(each, reach) for each in against
        ]
        super().__init__(store, start)
        self.estimate = _label("plain", "it combines each player's best chance of every score")

    def worth(self, positions: Positions) -> Floats:
        return weigh_payoffs(self.table, positions, self.payoff)

    def payoff(self, positions: Positions) -> Floats:
        """[position, k]: the chance to win with a gain of `table.gains[k]` still to come."""
        return chance_to_place(self.rivals_reach(positions), places=1)

    def rivals_reach(self, positions: Positions) -> list[Floats]:
        """For each opponent, [position, k]: their chance to match our final score after each of
        `table.gains`, and after one more."""
        gains, reached = self.table.gains, []
        for rival, table in zip(positions.opponents, self.rival_tables, strict=True):
            leads = as_gains(self.rules, rival.total - positions.total)
            columns = gains[0] - leads - table.gains[0]
            reached.append(shifted(at_least(table, rival), columns, len(gains) + 1))
        return reached


class EstimatedDuel(EstimatedWin):
    """The estimate against one opponent, less the excess that it credits each side with.

    To solve a player's next turn makes them choose one way of playing it. What that costs them is
    the excess in that turn, and later turns are taken to have a proportional one.
    """

    def __init__(self, store: TableStore, start: Scorecard, against: Sequence[Scorecard]) -> None:
        super().__init__(store, start, against)
        method = "it solves both next turns, and combines the best chances of every later score"
        self.estimate = _label("refined", method)

    def worth(self, positions: Positions) -> Floats:
        plain = super().worth(positions)
        return np.array([self._refined(positions[n : n + 1], each) for n, each in enumerate(plain)])

    def _refined(self, us: Positions, plain: Floats) -> Floats:
        after, (rival,) = Transitions.of(self.rules, us), us.opponents
        if not _is_on(self.table, rival.filled, rival.counters)[0]:
            return plain
        cards = Positions.of_states(after.filled, after.counters)
        farthest = 2 * len(self.table.gains)
        leads = after.gain + as_gains(self.rules, us.total - rival.total).clip(-farthest, farthest)
        chances = plain[after.is_open[0]]
        theirs = self._with_their_turn(cards, leads, rival) - chances
        ours = np.zeros_like(chances)
        if (is_on := _is_on(self.table, cards.filled, cards.counters)).any():
            ours[is_on] = self._with_our_turn(cards[is_on], leads[is_on], rival) - chances[is_on]
        refined = (chances + _THEIR_EXCESS * theirs + _OUR_EXCESS * ours).clip(0, 1)
        # The table has single precision, so the corrections to a settled result are only noise.
        is_settled = np.minimum(chances, 1 - chances) < _ROUNDING
        worth: Floats = after.by_outcome(np.where(is_settled, chances, refined))[0]
        return worth

    def _with_their_turn(self, cards: Positions, leads: Ints, rival: Positions) -> Floats:
        """[card]: our chance, with the opponent's next turn solved against each of our cards."""
        reply = Transitions.of(self.rules, rival)
        theirs = at_least(self.rival_tables[0], Positions.of_states(reply.filled, reply.counters))
        worth = np.zeros((len(cards), self.rules.outcomes.count))
        ours = self._duel(at_least(self.table, cards), leads, theirs, reply.gain)
        worth[:, reply.is_open[0]] = 1 - ours
        rivals = rival[np.zeros(len(cards), dtype=np.int64)]
        return 1 - value_turns(self.rules, rivals.filled, rivals.counters, worth)

    def _with_our_turn(self, cards: Positions, leads: Ints, rival: Positions) -> Floats:
        """[card]: our chance, with our next turn from it solved."""
        after = Transitions.of(self.rules, cards)
        some, state = distinct_columns(np.vstack([after.filled, after.counters.T]))
        ours = at_least(self.table, Positions.of_states(after.filled[some], after.counters[some]))
        later_leads, lead = np.unique(leads[after.source] + after.gain, return_inverse=True)
        theirs = at_least(self.rival_tables[0], rival).repeat(len(later_leads), axis=0)
        chances = self._duel(ours, np.zeros_like(some), theirs, -later_leads)
        worth = after.by_outcome(chances[state, lead])
        return value_turns(self.rules, cards.filled, cards.counters, worth)

    def _duel(self, ours: Floats, our_gains: Ints, theirs: Floats, their_gains: Ints) -> Floats:
        """[ours, theirs]: our chance for each pair of rows of `at_least`, after these gains."""
        least, width = our_gains.min(), ours.shape[1] + np.ptp(our_gains) + 1
        ends_on = -np.diff(shifted(ours, least - our_gains, width))
        first = least + self.table.gains[0] - self.rival_tables[0].gains[0]
        reach = shifted(theirs, first - their_gains, width)
        chances: Floats = ends_on @ (1 - (reach[:, :-1] + reach[:, 1:]) / 2).T
        return chances


def _is_on(table: Targets, filled: Ints, counters: Ints) -> Bools:
    rules = table.table.rules
    is_on: Bools = (filled != rules.full_card) & ~rules.outcomes.out_of_lives(counters)
    return is_on


def at_least(table: Targets, positions: Positions) -> Floats:
    """[position, k]: its best chance to gain `table.gains[k]` or more. It may be finished."""
    is_on = _is_on(table, positions.filled, positions.counters)
    rows = np.tile((np.array(table.gains) <= 0).astype(np.float32), (len(positions), 1))
    rows[is_on] = table.rows(positions.filled[is_on], positions.counters[is_on])
    return rows


def shifted(rows: Floats, first: Ints, width: int) -> Floats:
    """[row, width]: each row from its column `first` on, with 1 before it and 0 after it."""
    padded = np.zeros((len(rows), rows.shape[1] + 2 * width))
    padded[:, :width], padded[:, width:-width] = 1, rows
    windows = sliding_window_view(padded, width, axis=1)
    return windows[np.arange(len(rows)), np.clip(first, -width, rows.shape[1]) + width]

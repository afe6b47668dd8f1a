"""The objective of winning. A k-way tie for first place is worth 1/k.

The chance is exact once the opponents have finished, and in a two-player endgame. Elsewhere it is
estimated: each opponent's final score is taken to follow their row of the target table, and each
score that we may have to beat is played for as a target of its own.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import Field, PositionError
from yahtzee_solver.objectives.mean import mean_value
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.probability import (
    Probability,
    SolvedDuel,
    as_gains,
    gain_so_far,
    our_gain,
    reach_for,
    weigh_payoffs,
)
from yahtzee_solver.objectives.target import Target
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.targets import USUAL_REACH, Targets, check_whole_numbers, stored_targets

MOST_OPPONENTS = 20
ESTIMATE = (
    "it combines each player's best chance of every score. In two-player endgames of the standard "
    "game its chances are off by 0.3 percentage points on average, and its moves lose 0.01 a turn."
)
"""The figures come from `scripts/winning.py estimate`."""


def win_objective(store: TableStore, start: Position, against: Sequence[Position]) -> Objective:
    """The best chance to win that can be had here. `against` begins with the next to move."""
    check_whole_numbers(store.rules)
    _check_seats(start, against)
    our_gain(start)
    gains = [
        gain_so_far(each, f"opponent {seat}'s", "Add total=N to that card.")
        for seat, each in enumerate(against, start=1)
    ]
    objective: Objective
    if all(each.is_over for each in against) and store.is_endgame([start]):
        share = 1 / (1 + gains.count(max(gains)))
        objective = Target(store, start, store.rules.sign * max(gains), share)
    elif len(against) == 1 and not against[0].is_over and store.affords_duel(start, against[0]):
        objective = ExactWin(store, start, against[0])
    else:
        objective = EstimatedWin(store, start, against)
    seats = [{"total": each.total, "open": list(each.open_boxes)} for each in against]
    objective.name, objective.details = "win", {"opponents": seats}
    return objective


class ExactWin(Probability):
    """The chance to beat one opponent who also plays to win."""

    name = "win"

    def __init__(self, store: TableStore, start: Position, opponent: Position) -> None:
        self._duel = SolvedDuel(store, start, opponent, share=0.5)
        super().__init__(store, start)

    def worth(self, positions: Positions) -> Floats:
        return self._duel.worth(positions, positions.opponents[0])


class EstimatedWin(Probability):
    """The estimated chance to finish first. A subclass may have another `payoff`."""

    name = "win"
    estimate = ESTIMATE

    def __init__(self, store: TableStore, start: Position, against: Sequence[Position]) -> None:
        store.check_chances([start, *against])
        stored_targets(start, USUAL_REACH)  # refuses a game that is too large before any solving
        reach = reach_for(max(mean_value(store, each) for each in (start, *against)))
        self.table = store.targets(start, reach)
        self.rival_tables = [
            self.table if each.is_over else store.targets(each, reach) for each in against
        ]
        super().__init__(store, start)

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
            reached.append(_shifted(at_least(table, rival), columns, len(gains) + 1))
        return reached


def at_least(table: Targets, positions: Positions) -> Floats:
    """[position, k]: its best chance to gain `table.gains[k]` or more. It may be finished."""
    rules = table.table.rules
    is_on = positions.filled != rules.full_card
    is_on &= ~rules.outcomes.out_of_lives(positions.counters)
    rows = np.tile((np.array(table.gains) <= 0).astype(np.float32), (len(positions), 1))
    rows[is_on] = table.rows(positions.filled[is_on], positions.counters[is_on])
    return rows


def _shifted(rows: Floats, first: Ints, width: int) -> Floats:
    """[row, width]: each row from its column `first` on, with 1 before it and 0 after it."""
    padded = np.zeros((len(rows), rows.shape[1] + 2 * width))
    padded[:, :width], padded[:, width:-width] = 1, rows
    windows = sliding_window_view(padded, width, axis=1)
    return windows[np.arange(len(rows)), np.clip(first, -width, rows.shape[1]) + width]


def _check_seats(position: Position, against: Sequence[Position]) -> None:
    if len(against) > MOST_OPPONENTS:
        raise PositionError(
            f"There are {len(against):,} opponents, and the limit is {MOST_OPPONENTS}. "
            "Leave out those who are furthest behind."
        )
    ours = position.unfilled.bit_count()
    for seat, each in enumerate(against, start=1):
        if each.is_over:
            continue
        if position.is_over:
            raise PositionError(
                f"Your game is over and opponent {seat}'s is not. Ask from their side: give "
                "their card as the position, and yours with ",
                Field("against"),
                ".",
            )
        if (theirs := each.unfilled.bit_count()) not in (ours, ours - 1):
            raise PositionError(
                f"Opponent {seat} has {theirs} open box{'es' * (theirs > 1)} and you have {ours}. "
                "An opponent has as many as you (moves after you), one fewer (has moved in this "
                "round) or a full card. Check both cards."
            )

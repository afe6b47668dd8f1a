"""The objective of winning. A k-way tie for first place is worth 1/k.

In the endgame the chance is exact against one opponent, and against any number who have all
finished. Elsewhere it is estimated from the chance model.
"""

from collections.abc import Sequence

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.errors import Field, PositionError
from yahtzee_solver.objectives.endgame import is_endgame
from yahtzee_solver.objectives.estimated_win import EstimatedWin
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.probability import (
    Probability,
    SolvedDuel,
    Transitions,
    gain_so_far,
    our_gain,
)
from yahtzee_solver.objectives.target import target_by_stage
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.targets import check_whole_numbers

MOST_OPPONENTS = 20


def win_objective(store: TableStore, start: Scorecard, against: Sequence[Scorecard]) -> Objective:
    """The best chance to win that can be had here. `against` begins with the next to move."""
    check_whole_numbers(store.rules)
    _check_seats(start, against)
    our_gain(start)
    gains = [
        gain_so_far(each, f"opponent {seat}'s", "Add total=N to that card.")
        for seat, each in enumerate(against, start=1)
    ]
    objective: Objective
    if all(each.is_over for each in against):
        share = 1 / (1 + gains.count(max(gains)))
        objective = target_by_stage(store, start, store.rules.sign * max(gains), share)
    elif len(against) == 1 and is_endgame(start, against[0]):
        objective = ExactWin(store, start, against[0])
    else:
        objective = EstimatedWin(store, start, against)
    objective.stand_for("win", {"opponents": opponents_json(against)})
    objective.sure_gain = 1 + max(a + _most_gain(b) for a, b in zip(gains, against, strict=True))
    return objective


def _most_gain(position: Scorecard) -> int:
    """A bound on what is still to come, which in the last turn counts no bonus out of reach."""
    if position.is_over:
        return 0
    if position.unfilled.bit_count() > 1:
        return gain_bounds(position)[1]
    return int(Transitions.of(position.rules, Positions.of([position])).gain.max())


def opponents_json(against: Sequence[Scorecard]) -> list[dict[str, object]]:
    return [
        {"total": each.total, "open": list(each.open_boxes)}
        | ({"spare": each.spare} if each.rules.has_bank and not each.is_over else {})
        for each in against
    ]


class ExactWin(Probability):
    """The chance to beat one opponent who also plays to win."""

    name = "win"

    def __init__(self, store: TableStore, start: Scorecard, opponent: Scorecard) -> None:
        self._duel = SolvedDuel(store, start, opponent, share=0.5)
        super().__init__(store, start)

    def worth(self, positions: Positions) -> Floats:
        return self._duel.worth(positions, positions.opponents[0])


def _check_seats(position: Scorecard, against: Sequence[Scorecard]) -> None:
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
            boxes = "boxes" if theirs > 1 else "box"
            raise PositionError(
                f"Opponent {seat} has {theirs} open {boxes} and you have {ours}. "
                "An opponent has as many as you (moves after you), one fewer (has moved in this "
                "round) or a full card. Check both cards."
            )

"""The objective of winning. A k-way tie for first place is worth 1/k.

The chance is exact once the opponents have finished, and in a two-player endgame. Elsewhere it is
estimated: each opponent's final score is taken to follow their row of the target table, and each
score that we may have to beat is played for as a target of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from yahtzee_solver.advice.chances import Chances, reach_for
from yahtzee_solver.advice.endings import Endings, gain_so_far, our_gain
from yahtzee_solver.advice.placing import chance_to_place
from yahtzee_solver.advice.ranking import Outlook
from yahtzee_solver.advice.target import chances_of
from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.run.probability_forecast import duel_seconds
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.errors import PositionError
from yahtzee_solver.position import Position
from yahtzee_solver.tables.targets import chances_at, check_whole_numbers

MOST_OPPONENTS = 20
LONGEST_DUEL = 5.0
"""A duel is exact if it is forecast to take one thread no more seconds than this."""
_MOST_DUEL_STATES = 20_000
ESTIMATE = (
    "it combines each player's best chance of every score. In two-player endgames of the standard "
    "game its chances are off by 0.3 percentage points on average, and its moves lose 0.01 a turn."
)
"""The figures come from `scripts/winning.py estimate`."""


def win_outlook(
    chances: Chances,
    position: Position,
    against: Sequence[Position],
    mean: Callable[[Position], float],
) -> Outlook:
    """The turn as seen by a player who wants to win. `mean` gives what is still to come."""
    rules = position.rules
    check_whole_numbers(rules)
    _check_seats(position, against)
    ours = our_gain(position)
    needs = [
        gain_so_far(each, f"opponent {seat}'s", "Add total=N to that card.") - ours
        for seat, each in enumerate(against, start=1)
    ]
    seats = [{"total": each.total, "open": list(each.open_boxes)} for each in against]
    outlook = Outlook("win", np.zeros(0), details={"opponents": seats})
    if all(each.is_over for each in against):
        share = 1 / (1 + needs.count(max(needs)))
        return outlook._replace(worth=chances_of(chances, position, max(needs), share))
    after = Endings.of(rules, position.filled, position.counter_array)
    if len(against) == 1 and is_endgame(position, against[0]):
        worth = chances.race(position, against[0], needs[0], 0.5, after)
        return outlook._replace(worth=after.by_outcome(worth))
    reach = reach_for(max(map(mean, (position, *against))))
    worth = estimate(chances, position, against, needs, reach)
    return outlook._replace(worth=worth, estimate=ESTIMATE)


def is_endgame(ours: Position, theirs: Position) -> bool:
    """Whether two players are near enough to the end to be solved exactly."""
    is_small = max(map(estimate_states, (ours, theirs))) <= _MOST_DUEL_STATES
    return is_small and duel_seconds(ours, theirs) <= LONGEST_DUEL


def estimate(
    chances: Chances, position: Position, against: Sequence[Position], needs: list[int], reach: int
) -> Floats:
    """[outcome]: about the chance to win. `needs` has each opponent's lead, as a gain."""
    after = Endings.of(position.rules, position.filled, position.counter_array)
    table = chances.table_for(position, reach)
    rows = table.rows(after.filled, after.counters)
    gains = np.arange(table.gains.start, table.gains.stop + 1)
    at_least: list[Floats] = []
    for rival, lead in zip(against, needs, strict=True):
        if rival.is_over:
            at_least.append((gains <= lead).astype(np.float64))
        else:
            theirs = chances.table_for(rival, reach)
            row = theirs.rows(rival.filled, rival.counter_array)
            at_least.append(chances_at(row, gains - lead - theirs.gains[0]))
    return weigh_endings(after, rows, chance_to_place(at_least, places=1))


def weigh_endings(after: Endings, rows: Floats, payoff: Floats) -> Floats:
    """[outcome]: the mean `payoff` [need], each step of it played for by the endings' `rows`."""
    reached = chances_at(rows, np.arange(1, len(payoff)) - after.gain[:, np.newaxis])
    return after.by_outcome(np.clip(payoff[0] + (reached * np.diff(payoff)).sum(axis=1), 0, 1))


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
                "their card as the position, and yours with --against."
            )
        if (theirs := each.unfilled.bit_count()) not in (ours, ours - 1):
            raise PositionError(
                f"Opponent {seat} has {theirs} open box{'es' * (theirs > 1)} and you have {ours}. "
                "An opponent has as many as you (moves after you), one fewer (has moved in this "
                "round) or a full card. Check both cards."
            )

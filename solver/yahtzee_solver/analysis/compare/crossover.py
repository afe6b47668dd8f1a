"""What it costs to play one game's best strategy under another game's rules, exactly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.kept_stats import start_detail
from yahtzee_solver.arrays import Array, Floats, Ints, distinct_columns, sum_by
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.position import Position
from yahtzee_solver.tables.memo import Memo

ILLEGAL_RULE = (
    "A strategy that stops for a box that the rules forbid takes its own best of the boxes that "
    "both games allow, or if there is none, the best box under the rules in force."
)
MEMO_VERSION = 1
FEWEST_KEPT = 10
"""So many of the costliest decisions are kept, even if fewer are asked for."""
_SPARE_SITUATIONS = 60
"""Further decisions are kept for a list in which other pairs have taken the first."""
_MOST_READ = 2000
"""Of the costliest decisions of one turn."""


class CostlyDecision(NamedTuple):
    """A decision in which no move is best under both games, as the forward pass met it."""

    cost: float
    """Its chance times its loss."""
    chance: float
    filled: int
    counters: tuple[int, ...]
    """Those of the rules in force, and then the strategy's."""
    roll: int
    hand: int
    move: int

    @property
    def situation(self) -> tuple[int, int, int]:
        """What a reader takes for the same position, whatever the sums on the card."""
        return self.filled, self.roll, self.hand


class CrossFigures(NamedTuple):
    """All that a forward pass tells of one strategy under one game's rules."""

    cost: float
    differences: float
    illegal: float
    to_come: Distribution
    decisions: list[CostlyDecision]
    """The costliest first. Past the first `complete`, they are only those of new situations."""
    complete: int

    def to_memo(self) -> dict[str, Any]:
        return self._asdict() | {"to_come": self.to_come.to_memo()}

    @classmethod
    def from_memo(cls, kept: dict[str, Any]) -> CrossFigures:
        decisions = [CostlyDecision(*each) for each in kept["decisions"]]
        return cls(**kept)._replace(
            to_come=Distribution.from_memo(kept["to_come"]),
            decisions=[each._replace(counters=tuple(each.counters)) for each in decisions],
        )


def crossover_memo(strategy: Position, actual: Position) -> Memo:
    """A strategy's counters say how it reads another game's card, which its table does not."""
    player = strategy.rules.outcomes.fingerprint, repr(strategy.rules.counters)
    starts = start_detail(strategy), start_detail(actual)
    return Memo("crossover", MEMO_VERSION, actual.rules, [player, starts])


def follow_crossover(
    turns: Iterable[compiled.JudgedStep],
    actual: Position,
    spaces: tuple[StateSpace, StateSpace] | None,
    most: int,
) -> CrossFigures:
    """Add up the turns of a strategy under the rules of `actual`.

    `spaces` are those of the rules and of the strategy, if the turns' states are finer than theirs.
    """
    scores = compiled.ScoreChances(actual.rules, threads=1)
    sums = np.zeros(3)
    decisions: list[CostlyDecision] = []
    complete = max(most, FEWEST_KEPT)
    for turn in turns:
        scores.advance(turn.step)
        losses = turn.losses
        reach = turn.reach * ~actual.rules.outcomes.out_of_lives(turn.step.counters)
        sums += [(reach * each).sum() for each in (losses.loss, losses.differences, losses.illegal)]
        if spaces:
            reach = _gathered(turn, reach, spaces)
        decisions += _costliest(turn, reach, complete)
    cost, differences, illegal = sums.tolist()
    decisions.sort(reverse=True)
    situations = np.array([each.situation for each in decisions]).reshape(-1, 3).T
    kept = [decisions[place] for place in _worth_keeping(situations, complete)]
    return CrossFigures(cost, differences, illegal, Distribution(*scores.totals()), kept, complete)


def _gathered(
    turn: compiled.JudgedStep, reach: Floats, spaces: tuple[StateSpace, StateSpace]
) -> Floats:
    """`reach`, with the chances of states that only other games tell apart put on one of them."""
    reached = np.flatnonzero(reach)
    filled = turn.step.filled[reached]
    ours = spaces[0].index(filled, turn.step.counters[reached])
    theirs = spaces[1].index(filled, turn.player_counters[reached])
    examples, numbers = distinct_columns(np.array([ours, theirs]))
    gathered = np.zeros_like(reach)
    gathered[reached[examples]] = sum_by(numbers, reach[reached])
    return gathered


def _costliest(turn: compiled.JudgedStep, reach: Floats, complete: int) -> Iterator[CostlyDecision]:
    """The worst decision of each state, as far as it is worth keeping."""
    losses = turn.losses
    costs = reach * losses.worst_cost
    costly = np.flatnonzero(costs > 0)
    if len(costly) > _MOST_READ:
        costly = costly[costs[costly] >= np.partition(costs[costly], -_MOST_READ)[-_MOST_READ]]
    costly = costly[np.argsort(-costs[costly], kind="stable")]
    situations = [each[costly] for each in (turn.step.filled, losses.worst_roll, losses.worst_hand)]
    for state in costly[_worth_keeping(np.array(situations), complete)].tolist():
        yield CostlyDecision(
            cost=float(costs[state]),
            chance=float(reach[state] * losses.worst_chance[state]),
            filled=int(turn.step.filled[state]),
            counters=(*turn.step.counters[state].tolist(), *turn.player_counters[state].tolist()),
            roll=int(losses.worst_roll[state]),
            hand=int(losses.worst_hand[state]),
            move=int(losses.worst_move[state]),
        )


def _worth_keeping(situations: Array, complete: int) -> Ints:
    """Of some decisions, the first `complete`, and then the first of each of some more situations.

    `situations` has a column for each.
    """
    firsts, _ = distinct_columns(situations)
    is_kept = np.arange(situations.shape[1]) < complete
    is_kept[np.sort(firsts)[: complete + _SPARE_SITUATIONS]] = True
    return np.flatnonzero(is_kept)

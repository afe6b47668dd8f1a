"""Games in which everyone plays to win by the estimate, with the luck taken out of the result.

A turn's luck is the worth of its outcome less the mean worth of the outcomes that the player's
moves could have led to. That has a mean of zero whatever the worths are. So a result less all the
later luck has the true chance as its mean, and a far smaller spread than the result itself.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Games, Positions
from yahtzee_solver.objectives.estimated_win import EstimatedWin, PlainEstimate
from yahtzee_solver.objectives.modelled import Endings, shifted
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.probability import as_gains

_AT_ONCE = 4096


class Turn(NamedTuple):
    """One seat's turn in each of some games."""

    seat: int
    positions: Positions
    worth: Floats
    chances: Floats
    """[game, outcome]: how likely the player's moves were to lead to it."""
    outcome: Ints


def outcome_chances(objective: Objective, positions: Positions, worth: Floats) -> Floats:
    """[position, outcome]: its chance in a turn that is played for `worth`."""
    rules = objective.rules
    ties = objective.tie_break(positions)
    worths = compiled.new_worths(rules, positions.filled, positions.counters, worth, ties)
    return compiled.outcome_chances(rules, worths)


class Players:
    """Some players of one game. Its turns are numbered from 0, through all the seats."""

    def __init__(self, solver: ys.Solver, players: int, seed: int) -> None:
        self.rules = solver.rules
        self.players = players
        self.turns = players * len(solver.rules.boxes)
        self._start = ys.Position.start(solver.rules)
        rivals = [self._start] * (players - 1)
        self.estimate = EstimatedWin(solver.store, self._start, rivals)
        self._onlookers = [_Onlooker(solver, rivals, rival) for rival in range(players - 1)]
        self._random = np.random.default_rng(seed)

    def open_boxes(self, turn: int) -> int:
        return len(self.rules.boxes) - turn // self.players

    def new_games(self, count: int) -> Games:
        return Games(self._start, (count, self.players))

    def play(self, games: Games, first_turn: int = 0) -> Iterator[Turn]:
        """Play the games to their end. Each turn is yielded once it is on the cards."""
        every = np.arange(len(games.filled))
        for turn in range(first_turn, self.turns):
            seat, *others = ((turn + later) % self.players for later in range(self.players))
            rivals = tuple(games.positions(every, other) for other in others)
            positions = replace(games.positions(every, seat), opponents=rivals)
            worth = self.estimate.worth(positions)
            chances = outcome_chances(self.estimate, positions, worth)
            drawn = self._random.random((len(every), 1)) * chances.sum(axis=1, keepdims=True)
            outcome = (chances.cumsum(axis=1) > drawn).argmax(axis=1)
            games.write(every, outcome, seat)
            yield Turn(seat, positions, worth, chances, outcome)

    def luck(self, turn: Turn, seat: int) -> Floats:
        """[game]: what the dice of a turn gave to a seat, which need not be the mover's."""
        if seat == turn.seat:
            worth = turn.worth
        elif self.players == 2:
            worth = -turn.worth
        else:
            onlooker = self._onlookers[(seat - turn.seat) % self.players - 1]
            worth = onlooker.worth_among(turn.positions, turn.chances > 0)
        return worth[np.arange(len(worth)), turn.outcome] - (turn.chances * worth).sum(axis=1)

    def shares(self, games: Games, seat: int) -> Floats:
        """[game]: a seat's share of the win."""
        gains = self.rules.sign * games.total
        is_best = gains == gains.max(axis=1, keepdims=True)
        return is_best[:, seat] / is_best.sum(axis=1)

    def true_chances(self, games: Games, first_turn: int, seat: int, repeats: int) -> Floats:
        """[game, repeat]: a seat's result less its luck, in games played on from these."""
        origins = np.repeat(np.arange(len(games.filled)), repeats)
        results = []
        for some in np.array_split(origins, len(origins) // _AT_ONCE + 1):
            copies = self.new_games(len(some))
            copies.filled[:] = games.filled[some]
            copies.counters[:] = games.counters[some]
            copies.total[:] = games.total[some]
            luck = sum(self.luck(turn, seat) for turn in self.play(copies, first_turn))
            results.append(self.shares(copies, seat) - luck)
        return np.concatenate(results).reshape(-1, repeats)

    def plain(self, turn: Turn) -> PlainEstimate:
        """[game]: the estimate after the outcome that came, before its correction."""
        came = np.arange(turn.chances.shape[1]) == turn.outcome[:, np.newaxis]
        return self.estimate.plain(turn.positions, self.estimate.endings(turn.positions, came))


class _Onlooker(EstimatedWin):
    """Roughly the chance of one of the mover's opponents. Any error adds only to the spread."""

    def __init__(self, solver: ys.Solver, rivals: list[ys.Position], watched: int) -> None:
        super().__init__(solver.store, rivals[0], rivals)
        self._watched = watched

    def chances(self, positions: Positions, endings: Endings) -> Floats:
        rows = [outlook.rows for outlook in self.rivals.outlooks(positions)]
        lowest = [
            as_gains(self.rules, rival.total) + own.first
            for rival, own in zip(positions.opponents, rows, strict=True)
        ]
        watched = rows.pop(self._watched).chances
        watched_lowest = lowest.pop(self._watched)
        others = [
            shifted(own.chances, watched_lowest - low, watched.shape[1])
            for own, low in zip(rows, lowest, strict=True)
        ]
        # [position, k]: the chance to end on `watched_lowest + k` or more, ahead of the others.
        wins = -np.diff(watched) * chance_to_place(others, places=1)
        tails = wins[:, ::-1].cumsum(axis=1)[:, ::-1]
        whole = np.maximum(tails[:, :1], 1e-12)

        def payoff(least: Ints, width: int) -> Floats:
            ours = as_gains(self.rules, positions.total) + least
            beyond = whole * shifted(tails / whole, ours - watched_lowest, width + 1)
            return (beyond[:, :-1] + beyond[:, 1:]) / 2

        return self.weigh(positions, endings, payoff).chance

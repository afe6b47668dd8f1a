"""What a turn's outcomes are worth: the referee's share once the rest of the game is played out.

Each outcome is played on a copy of the match. Where that ends the game, the referee gives the
share. Where two players are in the last round, the other's reply is solved in the same way.
Anywhere else a model estimates the share.
"""

from collections.abc import Callable

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.deferred import compiled
from yahtzee_solver.engine.numpy_turn import value_turns
from yahtzee_solver.formats.referees.referee import Declared, Referee

Estimator = Callable[[Referee, int], Floats]
"""Gives [match]: a seat's share, in matches that all have the same seat to move."""

FORBIDDEN = -1e12
"""The worth of an outcome that the card allows and the format does not."""
_NUDGE = 2.0**-20
"""Less than any real difference between two moves' chances, and far more than their rounding."""


def turn_values(referee: Referee, rows: Ints, worth: Floats, *, is_real: bool) -> Floats:
    """[row, ...]: the mover's turn before its first roll, given [row, ..., outcome] the worths."""
    by_turn = worth.reshape(-1, worth.shape[-1])
    cards = referee.cards.positions(rows.repeat(len(by_turn) // len(rows)), referee.seat)
    if is_real:  # a real match need not load the compiler
        values = value_turns(referee.rules, cards.filled, cards.counters, by_turn)
    else:
        turns = compiled.new_worths(referee.rules, cards.filled, cards.counters, by_turn)
        values = compiled.value_turns(referee.rules, turns)
    return values.reshape(worth.shape[:-1])


class Lookahead:
    """Looks on from one turn of a game. Its methods take that game's referee, or a later copy."""

    def __init__(self, referee: Referee, estimator: Estimator, *, is_real: bool) -> None:
        self._estimator, self.is_real = estimator, is_real
        self.is_last_round = not referee.rounds_left
        self.has_estimated = False
        """Whether any share so far has come from the model."""

    def worths(self, referee: Referee, rows: Ints, seat: int) -> Floats:
        """[row, outcome]: a seat's share after each outcome of the turn that is to be played."""
        return self.after(referee, rows, seat, referee.allowed(rows))

    def after(
        self,
        referee: Referee,
        rows: Ints,
        seat: int,
        among: Bools,
        declared: Declared | None = None,
    ) -> Floats:
        """The same for some outcomes, with 0 for the others, and with something `declared`."""
        among = among & referee.cards.open_outcomes(rows, referee.seat)
        source, outcome = np.nonzero(among)
        said = {key: each[source] for key, each in (declared or {}).items()}
        worths = np.zeros(among.shape)
        if len(source):
            worths[among] = self.shares(referee.after(rows[source], outcome, said), seat)
        return worths

    def shares(self, copy: Referee, seat: int) -> Floats:
        """[match]: a seat's share of matches at any point. This uses the copy up."""
        shares = np.full(len(copy.over), np.nan)
        for rows, part in copy.by_mover():
            found: Floats = np.zeros(len(rows))
            is_in = part.active[:, seat]
            is_solved = is_in & self.solves(part)
            if (is_estimated := is_in & ~is_solved).any():
                found, self.has_estimated = self._estimator(part, seat) * is_estimated, True
            if is_solved.any():
                found[is_solved] = self.turn_shares(part, np.flatnonzero(is_solved), seat)
            shares[rows] = found
        if len(ended := np.flatnonzero(np.isnan(shares))):
            shares[ended] = copy.select(ended).shares()[:, seat]
        return shares

    def solves(self, referee: Referee) -> Bools:
        """[match]: whether the turn that is to be played is solved, and not estimated."""
        are_two: Bools = referee.active.sum(axis=1) == 2
        return are_two & self.is_last_round

    def turn_shares(self, referee: Referee, rows: Ints, seat: int) -> Floats:
        """[row]: a seat's share before the roll, if the mover of two players plays best."""
        if seat == referee.seat:
            return self.best(referee, rows)
        if referee.divides_one_win:
            return 1 - self.best(referee, rows)
        # A nudge to the mover's worths changes no move but tied ones, so it changes the turn's
        # value by its own mean. A mover who has nothing to gain either way plays against us.
        theirs, ours = (self.worths(referee, rows, each) for each in (referee.seat, seat))
        views = np.stack([theirs, theirs - _NUDGE * ours], axis=1)
        best, nudged = turn_values(referee, rows, views, is_real=self.is_real).T
        shares: Floats = ((best - nudged) / _NUDGE).round(8)
        return shares

    def best(self, referee: Referee, rows: Ints) -> Floats:
        """[row]: the mover's share before the roll."""
        worths = self.worths(referee, rows, referee.seat)
        lawful = np.where(referee.allowed(rows), worths, FORBIDDEN)
        return turn_values(referee, rows, lawful, is_real=self.is_real).clip(0, 1).round(14)

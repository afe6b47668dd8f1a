"""What a turn's outcomes are worth: the referee's share once the rest of the game is played out.

Each outcome is played on a copy of the match. Where that ends the game, the referee gives the
share. Where two players are in the last round, the other's reply is solved in the same way.
Anywhere else a model estimates the share.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine import compiled, numpy_turn
from yahtzee_solver.formats.referees.referee import Declared, Referee
from yahtzee_solver.rules.game import Rules

Estimator = Callable[[Referee, int], Floats]
"""Gives [match]: a seat's share, in matches that all have the same seat to move."""

FORBIDDEN = -1e12
"""The worth of an outcome that the card allows and the format does not."""
_NUDGE = 2.0**-20
"""Less than any real difference between two moves' chances, and far more than their rounding."""
_AT_ONCE = 32_768
"""Copies that are played together, so that their arrays stay small."""


def is_single(referee: Referee) -> bool:
    """Whether a referee has just one match, as a real one has."""
    return len(referee.over) == 1


def lawful(referee: Referee, rows: Ints, worths: Floats) -> Floats:
    """[row, outcome]: some worths, with `FORBIDDEN` where the format does not allow the outcome."""
    allowed = referee.allowed(rows)
    return worths if allowed.all() else np.where(allowed, worths, FORBIDDEN)


def playable(referee: Referee, rows: Ints) -> Bools:
    """[row, outcome]: whether some dice can end the mover's turn so, and the format allows it."""
    outcomes = referee.rules.outcomes
    cards = referee.cards.positions(rows, referee.seat)
    of_plain_hands, by_case = _outcomes_by_case(referee.rules)
    marks = outcomes.marks(cards.filled, cards.counters)
    cases = outcomes.cases.find(marks[:, np.newaxis], outcomes.cases.special)
    is_possible: Bools = of_plain_hands | by_case[cases].any(axis=1)
    return is_possible & referee.cards.open_outcomes(rows, referee.seat) & referee.allowed(rows)


@lru_cache(maxsize=8)
def _outcomes_by_case(rules: Rules) -> tuple[Bools, Bools]:
    """[outcome] those of the hands that score alike on any card, and [case, outcome] all."""
    outcomes = rules.outcomes
    cases = np.arange(len(outcomes.cases.hand))
    by_case = np.zeros((len(cases), outcomes.count + 1), dtype=bool)  # The last is `ILLEGAL`.
    by_case[cases[:, np.newaxis], outcomes.table] = True
    is_plain = ~np.isin(outcomes.cases.hand, outcomes.cases.special)
    return np.asarray(by_case[is_plain, :-1].any(axis=0)), by_case[:, :-1]


class TurnSolver:
    """Solves turns of a referee's game. For a single match it does not load the compiler."""

    def __init__(self, referee: Referee) -> None:
        self._value_turns = numpy_turn.value_turns if is_single(referee) else _compiled_turns

    def values(self, referee: Referee, rows: Ints, worths: Floats) -> Floats:
        """[row, ...]: the mover's turn before its first roll, given [row, ..., outcome]."""
        by_turn = worths.reshape(-1, worths.shape[-1])
        cards = referee.cards.positions(rows.repeat(len(by_turn) // len(rows)), referee.seat)
        values = self._value_turns(referee.rules, cards.filled, cards.counters, by_turn)
        return values.reshape(worths.shape[:-1])

    def chances(self, referee: Referee, rows: Ints, worths: Floats) -> Floats:
        """The same for chances, less the rounding that would hide a tie or a certainty."""
        return self.values(referee, rows, worths).clip(0, 1).round(14)


def _compiled_turns(rules: Rules, filled: Ints, counters: Ints, worth: Floats) -> Floats:
    return compiled.value_turns(rules, compiled.new_worths(rules, filled, counters, worth))


class Lookahead:
    """Looks on from one turn of a game. Its methods take that game's referee, or a later copy."""

    def __init__(self, referee: Referee, estimator: Estimator) -> None:
        self._estimator = estimator
        self._is_last_round = not referee.rounds_left
        self.turns = TurnSolver(referee)
        self.has_estimated = False
        """Whether any share so far has come from the model."""

    def worths(self, referee: Referee, rows: Ints, seat: int, among: Bools) -> Floats:
        """[row, outcome]: a seat's share after some outcomes of the turn, and 0 for the others."""
        return self.after(referee, rows, seat, among, {})

    def after(
        self, referee: Referee, rows: Ints, seat: int, among: Bools, declared: Declared
    ) -> Floats:
        """The same, with what is `declared` in each row as the turn ends."""
        sources, outcomes = np.nonzero(among & referee.cards.open_outcomes(rows, referee.seat))
        worths = np.zeros(among.shape)
        for first in range(0, len(sources), _AT_ONCE):
            source = sources[first : first + _AT_ONCE]
            outcome = outcomes[first : first + _AT_ONCE]
            said = {key: each[source] for key, each in declared.items()}
            worths[source, outcome] = self.shares(referee.after(rows[source], outcome, said), seat)
        return worths

    def shares(self, copy: Referee, seat: int) -> Floats:
        """[match]: a seat's share of matches at any point. This uses the copy up."""
        shares = np.full(len(copy.over), np.nan)
        for rows, part in copy.by_mover():
            shares[rows] = self._unfinished_shares(part, seat)
        ended = np.flatnonzero(np.isnan(shares))
        if len(ended):
            shares[ended] = copy.select(ended).shares()[:, seat]
        return shares

    def _unfinished_shares(self, referee: Referee, seat: int) -> Floats:
        """The same for matches that all have the same seat to move."""
        is_in = referee.active[:, seat]
        is_solved = is_in & self.solves(referee)
        is_estimated = is_in & ~is_solved
        shares: Floats = np.zeros(len(is_in))
        if is_estimated.any():
            shares = np.where(is_estimated, self._estimator(referee, seat), 0.0)
            self.has_estimated = True
        if is_solved.any():
            shares[is_solved] = self._solved_shares(referee, np.flatnonzero(is_solved), seat)
        return shares

    def solves(self, referee: Referee) -> Bools:
        """[match]: whether the turn that is to be played is solved, and not estimated."""
        if not self._is_last_round:
            return np.zeros(len(referee.over), dtype=bool)
        are_two: Bools = referee.active.sum(axis=1) == 2
        return are_two

    def _solved_shares(self, referee: Referee, rows: Ints, seat: int) -> Floats:
        """[row]: a seat's share before the roll, if the mover of two players plays best."""
        if seat == referee.seat:
            return self.best(referee, rows)
        if referee.divides_one_win:
            return 1 - self.best(referee, rows)
        # A nudge to the mover's worths changes no move but tied ones, so it changes the turn's
        # value by its own mean. A mover who has nothing to gain either way plays against us.
        theirs = self.worths(referee, rows, referee.seat, playable(referee, rows))
        ours = self.worths(referee, rows, seat, playable(referee, rows))
        views = np.stack([theirs, theirs - _NUDGE * ours], axis=1)
        best, nudged = self.turns.values(referee, rows, views).T
        shares: Floats = ((best - nudged) / _NUDGE).round(8)
        return shares

    def best(self, referee: Referee, rows: Ints) -> Floats:
        """[row]: the mover's share before the roll."""
        worths = self.worths(referee, rows, referee.seat, playable(referee, rows))
        return self.turns.chances(referee, rows, lawful(referee, rows, worths))

"""The strategy that plays for the player's share of the match, in any kind of game."""

from functools import cached_property
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, members
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee
from yahtzee_solver.formats.referees.referee import ONLY, WIN, Declared, Referee
from yahtzee_solver.formats.strategies.lookahead import Lookahead
from yahtzee_solver.formats.strategies.models import MODEL_OF
from yahtzee_solver.formats.strategies.strategy import FormatStrategy, measured_error
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.tables.store import TableStore


class WinStrategy(FormatStrategy):
    """Asks a `Lookahead` what each outcome is worth."""

    name = WIN
    is_chance = True
    lookahead_kind = Lookahead

    def __init__(self, referee: Referee, store: TableStore, *, is_real: bool = True) -> None:
        super().__init__(referee, store, is_real=is_real)
        self.meaning = f"Chance to {referee.goal}"
        self.lookahead = self.lookahead_kind(referee, self._estimate, is_real=is_real)

    def _estimate(self, referee: Referee, seat: int) -> Floats:
        return MODEL_OF[type(referee)](referee, self.store).shares(seat)

    def objective(self) -> Objective:
        if self.is_real and not self._real[1]:
            error = measured_error(self.referee.format_name)
            method = "the referee plays each move, and a model that is fitted to simulated matches"
            self.estimate = f"{method} values what follows. {error}"
        return self

    @cached_property
    def _real(self) -> tuple[Floats, bool]:
        """The worths of a real turn, and whether they are exact."""
        self.lookahead.has_estimated = False
        worths = self.lookahead.worths(self.referee, ONLY, self.seat)
        return worths, not self.lookahead.has_estimated

    def worth(self, positions: Positions) -> Floats:
        if self.is_real:
            return self._real[0][positions.game]
        return self.lookahead.worths(self.referee, positions.game, self.seat)


class CallsWin(WinStrategy):
    """Calls the box that leaves the caller the largest share."""

    referee: CallsReferee

    def _by_call(self, rows: Ints) -> Floats:
        """[row, box]: the caller's share, or -1 if the box has been called."""
        referee = self.referee
        is_left = referee.uncalled[rows, np.newaxis] >> np.arange(len(self.rules.boxes)) & 1 == 1
        shares = np.full(is_left.shape, -1.0)
        for caller in set(referee.caller[rows].tolist()):
            row, box = np.nonzero(is_left & (referee.caller[rows, np.newaxis] == caller))
            copy = referee.select(rows[row])
            copy.declare(np.arange(len(row)), {"call": box})
            shares[row, box] = self.lookahead.shares(copy, caller)
        return shares

    def propose(self, rows: Ints) -> Declared:
        if (self.referee.call[rows] != NO_CALL).all():
            return {}
        return {"call": self._by_call(rows).round(9).argmax(axis=1)}

    @property
    def weighed_by(self) -> str:
        return "The caller's chance to win"

    def weigh(self) -> list[dict[str, Any]]:
        shares = self._by_call(ONLY)[0]
        boxes = sorted(members(int(self.referee.uncalled[0])), key=lambda b: -shares[b].round(9))
        return [{"call": self.rules.box_ids[box], "value": float(shares[box])} for box in boxes]


class KnockoutLookahead(Lookahead):
    """A Yahtzee is worth as much as its best victim makes it."""

    def worths(self, referee: Referee, rows: Ints, seat: int) -> Floats:
        strikes = referee.cards.effects(rows, referee.seat).yahtzee
        best: Floats = self.by_victim(referee, rows, strikes).max(axis=0)
        return np.where(strikes, best, self.after(referee, rows, seat, ~strikes))

    def by_victim(self, referee: Referee, rows: Ints, strikes: Bools) -> Floats:
        """[victim, row, outcome]: the mover's share, or -1 for a seat that is no rival."""
        assert isinstance(referee, KnockoutReferee)
        shares = []
        for victim, is_rival in enumerate(referee.rivals(rows).T[..., np.newaxis]):
            out = {"out": np.full(len(rows), victim)}
            after = self.after(referee, rows, referee.seat, strikes & is_rival, out)
            shares.append(np.where(is_rival, after, -1))
        return np.array(shares)

    def solves(self, referee: Referee) -> Bools:
        """Between the last two, nearly every round is the last. Advice can afford its reply."""
        is_reply = (referee.active.sum(axis=1) == 2) & ~referee.waiting.any(axis=1)
        solves: Bools = super().solves(referee) | is_reply & self.is_real
        return solves


class KnockoutWin(WinStrategy):
    """Puts out the player whose exit leaves the largest share."""

    lookahead_kind = KnockoutLookahead
    lookahead: KnockoutLookahead
    counts_zeros = True

    def conclude(self, rows: Ints, outcome: Ints) -> Declared:
        is_made = np.arange(self.rules.outcomes.count) == outcome[:, np.newaxis]
        strikes = is_made & self.cards.effects(rows, self.seat, outcome[:, np.newaxis]).yahtzee
        shares = self.lookahead.by_victim(self.referee, rows, strikes)
        return {"out": shares[:, np.arange(len(rows)), outcome].argmax(axis=0)}

"""Bets that play to win: the side, the stake and the holds together."""

from typing import Any

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.formats.referees.referee import ONLY, Declared, Referee
from yahtzee_solver.formats.referees.wagers import LEFT, MULTIPLES, WagersReferee
from yahtzee_solver.formats.strategies.lookahead import Lookahead, turn_values
from yahtzee_solver.formats.strategies.wagers import best_bet, ranked_bets, tenths
from yahtzee_solver.formats.strategies.win import WinStrategy

_AT_ONCE = 128
"""Matches whose bets are weighed together, so that their arrays stay small."""


class WagersLookahead(Lookahead):
    """Many bets and outcomes leave the same cash and boxes, so each such ending is played once."""

    def bets(self, referee: WagersReferee, rows: Ints, stakes: Floats) -> Floats:
        """[row, stake, side]: the mover's share before the roll, given [row, stake]."""
        known, seat = referee.rules.outcomes, referee.seat
        multiple = np.searchsorted(MULTIPLES, referee.returns(rows))
        row = np.arange(len(rows))[:, np.newaxis, np.newaxis]
        occurs = np.zeros((len(rows), len(MULTIPLES), len(referee.rules.boxes)), dtype=bool)
        occurs[row, multiple, known.box] = True
        occurs &= (
            referee.cards.filled[rows, seat, None, None] >> np.arange(occurs.shape[2]) & 1 == 0
        )

        won = stakes[:, np.newaxis] * np.array(MULTIPLES)[:, np.newaxis]
        is_new = np.diff(won, prepend=np.nan) != 0
        is_played = occurs[..., np.newaxis] & is_new[:, :, np.newaxis]
        source, kind, box, stake = np.nonzero(is_played)
        copy, lines = referee.select(rows[source]), np.arange(len(source))
        copy.points[:, seat] += won[source, kind, stake]
        any_of_box = np.array([each.start for each in known.of_box])[box]
        settled: Declared = {"side": np.full_like(lines, LEFT), "stake": np.zeros_like(lines)}
        shares = self.shares(copy.after(lines, any_of_box, settled), seat)

        # An ending that was not played is the one before it again, or that of a filled box.
        by_ending = shares[is_played.cumsum().reshape(is_played.shape) - 1] * occurs[..., None]
        worths = np.moveaxis(by_ending[row, multiple, known.box], -1, 1)
        return turn_values(referee, rows, worths, is_real=self.is_real).clip(0, 1).round(14)

    def best(self, referee: Referee, rows: Ints) -> Floats:
        """The last to bet needs only the least stake, if ahead, or else all the cash."""
        assert isinstance(referee, WagersReferee)
        stakes = referee.stakes(rows, np.array([0, np.inf]))
        best: Floats = self.bets(referee, rows, stakes).max(axis=(1, 2))
        return best


class WagersWin(WinStrategy):
    """Weighs tenths of the cash, and in the last round every stake that can make a difference."""

    referee: WagersReferee
    lookahead_kind = WagersLookahead
    lookahead: WagersLookahead

    def _stakes(self, rows: Ints) -> Floats:
        """[row, stake], rising. A higher stake risks more, so only the least for an aim counts."""
        referee = self.referee
        if referee.rounds_left:
            return tenths(referee, rows)
        others = referee.points[rows] * referee.active[rows]
        others[:, self.seat] = 0
        richest = others.argmax(axis=1)
        extremes = referee.stakes(rows, np.array([0, np.inf]), richest)
        swings = (extremes[..., np.newaxis] * MULTIPLES).reshape(len(rows), -1)
        behind = others.max(axis=1, keepdims=True) - referee.points[rows, self.seat, np.newaxis]
        gaps = behind + swings * referee.waiting[rows, richest][:, np.newaxis]
        to_tie = np.hstack([gaps / multiple for multiple in MULTIPLES if multiple > 0])
        wanted = np.hstack([np.ceil(to_tie), np.floor(to_tie) + 1, tenths(referee, rows)])
        return np.sort(referee.stakes(rows, wanted), axis=1)

    def _bets(self, rows: Ints) -> tuple[Floats, Floats]:
        stakes = self._stakes(rows)
        if self.is_real:
            stakes = np.array([sorted(set(stakes[0].tolist()))])
        parts = [slice(first, first + _AT_ONCE) for first in range(0, len(rows), _AT_ONCE)]
        values = [self.lookahead.bets(self.referee, rows[some], stakes[some]) for some in parts]
        return stakes, np.concatenate(values)

    def propose(self, rows: Ints) -> Declared:
        return best_bet(*self._bets(rows))

    def weigh(self) -> list[dict[str, Any]]:
        return ranked_bets(*self._bets(ONLY))

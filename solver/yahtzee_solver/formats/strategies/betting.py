"""Bets that play to win: the side, the stake and the holds together."""

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.formats.referees.referee import Declared, Referee
from yahtzee_solver.formats.referees.wagers import LEFT, MULTIPLES, WagersReferee
from yahtzee_solver.formats.strategies.lookahead import Lookahead
from yahtzee_solver.formats.strategies.model import WinModel
from yahtzee_solver.formats.strategies.wagers import Bettor, growth_to_come, tenths
from yahtzee_solver.formats.strategies.win import WinStrategy

_AT_ONCE = 128
"""Matches whose bets are weighed together, so that their arrays stay small."""
_LEAST_AND_ALL = np.array([0, np.inf])
"""The stakes to ask a referee for, to get the least that is allowed and all of the cash."""


class WagersModel(WinModel):
    """The ratio of the fortunes, now and after each has grown as fast as its card allows."""

    def terms(self, us: int, rival: int) -> list[Floats]:
        doubt = self.turns_left(us, rival) ** 0.5
        ratio = np.log(np.maximum(self.points[us], 1) / np.maximum(self.points[rival], 1))
        ours, theirs = growth_to_come(self.store, self.cards.filled[:, [us, rival]]).T
        margin = (ratio + ours - theirs) / doubt
        return [margin, np.tanh(2 * margin), (ours - theirs) / doubt]


class WagersLookahead(Lookahead):
    """Many bets and outcomes leave the same cash and boxes, so each such *ending* is played once.

    An ending is a multiple of the stake that is won, a box, and a stake.
    """

    def bets(self, referee: WagersReferee, rows: Ints, stakes: Floats) -> Floats:
        """[row, stake, side]: the mover's share before the roll, given [row, stake]."""
        boxes = np.arange(len(referee.rules.boxes))
        row = np.arange(len(rows))[:, np.newaxis, np.newaxis]
        multiple = np.searchsorted(MULTIPLES, referee.returns(rows))
        box = referee.rules.outcomes.box
        occurs = np.zeros((len(rows), len(MULTIPLES), len(boxes)), dtype=bool)
        occurs[row, multiple, box] = True
        is_open = referee.cards.filled[rows, referee.seat, np.newaxis] >> boxes & 1 == 0
        by_ending = self._endings(referee, rows, stakes, occurs & is_open[:, np.newaxis])
        worths = np.moveaxis(by_ending[row, multiple, box], -1, 1)
        return self.turns.chances(referee, rows, worths)

    def _endings(self, referee: WagersReferee, rows: Ints, stakes: Floats, occurs: Bools) -> Floats:
        """[row, multiple, box, stake]: the mover's share, or 0 where not [row, multiple, box]."""
        won = stakes[:, np.newaxis] * np.array(MULTIPLES)[:, np.newaxis]
        is_new = np.diff(won, prepend=np.nan) != 0
        is_played = occurs[..., np.newaxis] & is_new[:, :, np.newaxis]
        source, multiple, box, stake = np.nonzero(is_played)

        # The winnings are paid here, and the referee is told of a bet of nothing.
        copy = referee.select(rows[source])
        copy.points[:, referee.seat] += won[source, multiple, stake]
        lines = np.arange(len(source))
        nothing: Declared = {"side": np.full_like(lines, LEFT), "stake": np.zeros_like(lines)}
        any_outcome = np.array([each.start for each in referee.rules.outcomes.of_box])[box]
        shares = self.shares(copy.after(lines, any_outcome, nothing), referee.seat)

        # An ending that was not played is the one before it again, or does not occur.
        latest = is_played.cumsum().reshape(is_played.shape) - 1
        return np.where(occurs[..., np.newaxis], shares[latest], 0.0)

    def best(self, referee: Referee, rows: Ints) -> Floats:
        """The last to bet needs only the least stake, if ahead, or else all the cash."""
        assert isinstance(referee, WagersReferee)
        stakes = referee.stakes(rows, _LEAST_AND_ALL)
        best: Floats = self.bets(referee, rows, stakes).max(axis=(1, 2))
        return best


class WagersWin(Bettor, WinStrategy):
    """Weighs tenths of the cash, and in the last round every stake that can make a difference."""

    model = WagersModel
    lookahead_kind = WagersLookahead
    lookahead: WagersLookahead

    def _last_stakes(self, rows: Ints) -> Floats:
        """[row, stake], rising. A higher stake risks more, so only the least for an aim counts.

        The aims are to tie and to pass the richest rival, after any extreme bet still to come.
        """
        referee = self.referee
        others = referee.points[rows] * referee.active[rows]
        others[:, self.seat] = 0
        richest = others.argmax(axis=1)
        behind = others.max(axis=1, keepdims=True) - referee.points[rows, self.seat, np.newaxis]
        extremes = referee.stakes(rows, _LEAST_AND_ALL, richest)
        swings = (extremes[..., np.newaxis] * MULTIPLES).reshape(len(rows), -1)
        gaps = behind + swings * referee.waiting[rows, richest][:, np.newaxis]
        to_tie = np.hstack([gaps / multiple for multiple in MULTIPLES if multiple > 0])
        wanted = np.hstack([np.ceil(to_tie), np.floor(to_tie) + 1, tenths(referee, rows)])
        return np.sort(referee.stakes(rows, wanted), axis=1)

    def bets(self, rows: Ints) -> tuple[Floats, Floats]:
        stakes = tenths(self.referee, rows) if self.referee.rounds_left else self._last_stakes(rows)
        is_new = np.diff(stakes, prepend=np.nan) != 0
        stakes = stakes[:, is_new.any(axis=0)]
        parts = [slice(first, first + _AT_ONCE) for first in range(0, len(rows), _AT_ONCE)]
        values = [self.lookahead.bets(self.referee, rows[some], stakes[some]) for some in parts]
        return stakes, np.concatenate(values)

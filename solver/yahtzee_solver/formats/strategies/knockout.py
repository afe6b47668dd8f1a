"""The game that puts out the lowest total of each round: its model, and whom a Yahtzee strikes."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.formats.referees.elimination import KnockoutReferee
from yahtzee_solver.formats.referees.referee import ONLY, Declared, Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.lookahead import Estimator, Lookahead, is_single
from yahtzee_solver.formats.strategies.model import WinModel
from yahtzee_solver.formats.strategies.spread import chance_ahead
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.rules.game import Rules


@cache
def _two_lives(rules: Rules) -> Rescoring:
    return Rescoring(rules, "two lives", {"lives": 2})


class KnockoutModel(WinModel):
    """The chance to get through this round, and the leads that are expected in later ones."""

    @cached_property
    def to_come(self) -> Floats:
        return self.rescored(_two_lives(self.rules))

    @cached_property
    def _gets_through(self) -> Floats:
        """The log of the chance not to have this round's lowest total."""
        is_last = np.ones(self.merit.shape)
        for one, other in combinations(self.seats, 2):
            margin = self.at_round_end[one] - self.at_round_end[other]
            ahead = chance_ahead(self.spread, margin, self.waits[one] + self.waits[other])
            is_last[one] *= 1 - ahead * self.active[other]
            is_last[other] *= 1 - (1 - ahead) * self.active[one]
        return np.log(1 - is_last + 1e-3)

    def terms(self, us: int, rival: int) -> list[Floats]:
        later_cuts = np.clip(self.active.sum(axis=0) - 2, 0, self.left)
        is_last_cut = later_cuts == 0
        through = self._gets_through[us] - self._gets_through[rival]
        now = self.lead(self.at_round_end, us, rival) / self.spread
        turns = 2 * later_cuts + self.waits[us] + self.waits[rival]
        later = np.where(is_last_cut, 0.0, now / np.sqrt(turns + 1e-9))
        pace = self.lead(self.pace, us, rival) / self.spread
        zeros = self.lead(self.cards.zeros.T, us, rival)
        tempo = self.waits[us] - self.waits[rival]
        over_later_cuts = [each * later_cuts**0.5 for each in (pace, zeros)]
        at_last_cut = [each * is_last_cut for each in (through, np.tanh(now / 3), tempo)]
        return [through, later, np.tanh(later), *over_later_cuts, *at_last_cut]


class KnockoutLookahead(Lookahead):
    """A Yahtzee is worth as much as its best victim makes it."""

    def __init__(self, referee: Referee, estimator: Estimator) -> None:
        super().__init__(referee, estimator)
        self._affords_replies = is_single(referee)

    def worths(self, referee: Referee, rows: Ints, seat: int, among: Bools) -> Floats:
        strikes = among & referee.cards.effects(rows, referee.seat).yahtzee
        best: Floats = self.by_victim(referee, rows, strikes).max(axis=0)
        return np.where(strikes, best, super().worths(referee, rows, seat, among & ~strikes))

    def by_victim(self, referee: Referee, rows: Ints, strikes: Bools) -> Floats:
        """[victim, row, outcome]: the mover's share, or -1 for a seat that is no rival."""
        assert isinstance(referee, KnockoutReferee)
        rivals = referee.rivals(rows)
        shares = []
        for victim in range(referee.cards.seats):
            is_rival = rivals[:, victim, np.newaxis]
            out = {"out": np.full(len(rows), victim)}
            after = self.after(referee, rows, referee.seat, strikes & is_rival, out)
            shares.append(np.where(is_rival, after, -1))
        return np.array(shares)

    def solves(self, referee: Referee) -> Bools:
        """Between the last two, nearly every round is the last. One match can afford its reply."""
        solves = super().solves(referee)
        if self._affords_replies:
            solves |= (referee.active.sum(axis=1) == 2) & ~referee.waiting.any(axis=1)
        return solves


class KnockoutWin(WinStrategy):
    """Puts out the player whose exit leaves the largest share."""

    model = KnockoutModel
    lookahead_kind = KnockoutLookahead
    lookahead: KnockoutLookahead
    counts_zeros = True

    def conclude(self, rows: Ints, outcome: Ints) -> Declared:
        return {"out": self._by_victim(rows, outcome).argmax(axis=0)}

    def weigh_after(self, outcome: int, names: Sequence[str]) -> list[dict[str, Any]]:
        shares = self._by_victim(ONLY, np.array([outcome]))[:, 0]
        ranked = np.argsort(-shares, kind="stable")
        return [
            {"out": names[seat], "value": float(shares[seat])}
            for seat in ranked
            if shares[seat] >= 0
        ]

    def _by_victim(self, rows: Ints, outcome: Ints) -> Floats:
        """[victim, row]: the mover's share, or -1 for a seat that cannot be put out."""
        is_made = np.arange(self.rules.outcomes.count) == outcome[:, np.newaxis]
        is_yahtzee = self.cards.effects(rows, self.seat, outcome[:, np.newaxis]).yahtzee
        shares = self.lookahead.by_victim(self.referee, rows, is_made & is_yahtzee)
        return shares[:, np.arange(len(rows)), outcome]

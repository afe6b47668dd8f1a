"""The stand-ins for games that give points by round."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.cards import NOBODY
from yahtzee_solver.formats.referees.football import FootballReferee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.strategies.projection import chance_ahead, expected_prize, turn_spread
from yahtzee_solver.formats.strategies.strategy import FormatStrategy

_MODELLED = "the other turns are modelled from each card's mean"
_TIE = np.float32(1e-3)
"""Added to a lead that is final, since players who tie all take the higher place."""


class LapsStrategy(FormatStrategy):
    """Plays for the most game points over the remaining laps."""

    referee: LapsReferee
    name, meaning = "round-points", "Expected game points still to come"
    estimate = _MODELLED

    def worth(self, positions: Positions) -> Floats:
        rows, means = positions.game, self.mean.worth(positions)
        cards, left = self.cards, self.referee.rounds_left
        effects, merit = cards.effects(rows, self.seat), cards.merit[rows]
        is_open = cards.open_outcomes(rows, self.seat)
        row, gain = np.nonzero(is_open)[0], effects.gain[is_open]
        own_pace = (means[is_open] - gain) / max(left, 1)
        to_come = self.to_come(rows)
        rivals = []
        for seat in set(range(cards.seats)) - {self.seat}:
            waits = int(seat > self.seat)
            pace = to_come[row, seat] / max(left + waits, 1)
            lead = merit[row, self.seat] + gain - merit[row, seat] - waits * pace
            rivals.append((lead.astype(np.float32), (own_pace - pace).astype(np.float32), waits))
        prizes, spread = np.zeros(len(row)), turn_spread(self.store)
        for ahead in range(left + 1):
            beats = (
                chance_ahead(
                    spread, lead + ahead * drift + _TIE * (ahead + waits == 0), 2 * ahead + waits
                )
                for lead, drift, waits in rivals
            )
            prizes += expected_prize(beats, self.referee.prizes(ahead == left))
        worth = self.referee.extras(effects).astype(np.float64)
        worth[is_open] += prizes
        return worth


class BooksStrategy(FormatStrategy):
    """Plays for the largest lead in rounds won."""

    referee: BooksReferee
    name, meaning = "round-points", "Expected books to gain on the other team"
    estimate = _MODELLED

    def worth(self, positions: Positions) -> Floats:
        rows, means = positions.game, self.mean.worth(positions)
        cards, left, waiting = self.cards, self.referee.rounds_left, self.referee.waiting[rows]
        gain = cards.effects(rows, self.seat).gain
        to_come = self.to_come(rows)
        pace = to_come / np.maximum(left + waiting, 1)
        pace[:, self.seat] = 0
        this_round = np.where(waiting, pace, self.referee.gained[rows])
        sides = np.where(cards.mates(self.seat)[rows], 1, -1)
        lead = (sides * this_round).sum(axis=1, keepdims=True)
        drift = (sides * pace).sum(axis=1, keepdims=True)
        unplayed, spread = waiting.sum(axis=1, keepdims=True), turn_spread(self.store)
        now = chance_ahead(spread, gain + lead, unplayed)
        later = chance_ahead(spread, (means - gain) / max(left, 1) + drift, cards.seats)
        return self.stakes(rows, now, gain, this_round, spread) + left * (2 * later - 1)

    def stakes(
        self, rows: Ints, wins: Floats, gain: Floats, this_round: Floats, spread: float
    ) -> Floats:
        """[row, outcome]: what this round adds to the lead, given the chance that it `wins`."""
        return 2 * wins - 1


class RalliesStrategy(BooksStrategy):
    """Plays for the largest lead in points, given who serves."""

    referee: RalliesReferee
    name, meaning = "round-points", "Expected points to gain on the other team"
    estimate = _MODELLED

    def stakes(
        self, rows: Ints, wins: Floats, gain: Floats, this_round: Floats, spread: float
    ) -> Floats:
        mates, serve = self.cards.mates(self.seat)[rows], self.referee.serve[rows, np.newaxis]
        serving = serve == self.cards.team[rows, self.seat, np.newaxis]
        receiving = ~serving & (serve != NOBODY)
        theirs = (this_round * ~mates).sum(axis=1, keepdims=True)
        best = np.maximum(gain, (self.referee.gained[rows] * mates).max(axis=1, keepdims=True))
        unplayed = (self.referee.waiting[rows] & ~mates).sum(axis=1, keepdims=True)
        ace = np.minimum(chance_ahead(spread, best - theirs - 1e-3, unplayed), wins)
        # Between equal teams, the one that serves next ends half a point ahead.
        next_serve = (wins - 0.5) * (self.referee.rounds_left > 0)
        stakes: Floats = serving * (wins + ace) - receiving * (1 - wins) + next_serve
        return stakes


class FootballStrategy(FormatStrategy):
    """Plays for the most game points from the player's own card."""

    referee: FootballReferee
    name, meaning = "own-points", "Expected game points still to come from your card"
    estimate = (
        "your own points are solved exactly, but back-to-back scores count for this turn only, "
        "and the score of the match is left aside"
    )
    minds_rivals = False
    counts_zeros = True

    def worth(self, positions: Positions) -> Floats:
        rows = positions.game
        own = self.rescored_worth(self.referee.variant, positions)
        _, _, taken = self.referee.plays(rows, np.arange(self.rules.outcomes.count)[np.newaxis])
        return own + taken

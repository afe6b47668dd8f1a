"""The estimated chance to win, from each player's best chance of every score.

The *plain* estimate takes each opponent's final score to follow their row of the chance model, and
plays for each score that we may have to beat as a target of its own. So it credits every card with
a higher mean than any play can have. That *excess* is what a player could make of knowing the score
to beat, and those who move later in a round come nearer to knowing it. The correction is

    chance = p + p * (1 - p) * fade * (a * ours + b * theirs + c * (2 * p - 1) * (ours + theirs))

where `p` is the plain estimate, and `ours` and `theirs` are the excesses in standard deviations of
the final lead. `a`, `b` and `c` depend on the seat, and `fade` falls to 0 over our last turns.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.model_errors import ChanceKind, quoted_error
from yahtzee_solver.objectives.modelled import Endings, Modelled, shifted
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.probability import as_gains
from yahtzee_solver.objectives.rivals import RivalOutlook, Rivals
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.store import TableStore

FADING_TURNS = 3
"""With fewer turns than this to follow the present one, the correction shrinks in proportion."""


class PlainEstimate(NamedTuple):
    """[ending]: the estimate before its correction, and what that is made of."""

    chance: Floats
    terms: Floats
    """[term, ending]: what `a`, `b` and `c` multiply."""
    lateness: Floats
    """Our seat: 0 if we move first in a round, and 1 if we move last."""


class EstimatedWin(Modelled):
    """The estimated chance to finish first."""

    name = "win"

    def __init__(self, store: TableStore, start: Scorecard, against: Sequence[Scorecard]) -> None:
        super().__init__(store, start)
        self.rivals = Rivals(store, against)
        players: ChanceKind = "two" if len(against) == 1 else "more"
        self._weights = np.array(measured("win correction")[players])
        """[the first seat or the last, term]"""
        self.estimate, self.error = quoted_error(players, start)

    def chances(self, positions: Positions, endings: Endings) -> Floats:
        plain = self.plain(positions, endings)
        if_first, if_last = self._weights @ plain.terms
        chances: Floats = plain.chance + if_first + plain.lateness * (if_last - if_first)
        return chances

    def plain(self, positions: Positions, endings: Endings) -> PlainEstimate:
        outlooks = self.rivals.outlooks(positions)

        def payoff(least: Ints, width: int) -> Floats:
            match_us = []
            for rival, outlook in zip(positions.opponents, outlooks, strict=True):
                needed = least + as_gains(self.rules, positions.total - rival.total)
                rows = outlook.rows
                match_us.append(shifted(rows.chances, needed - rows.first, width + 1))
            return chance_to_place(match_us, places=1)

        valued = self.weigh(positions, endings, payoff)
        their_excess, their_variance, lateness = _averages(positions, outlooks)[:, endings.source]
        later_turns = len(self.rules.boxes) - int(positions.filled[0]).bit_count() - 1
        fade = min(1, later_turns / FADING_TURNS)
        chance = valued.chance.clip(0, 1)
        scale = fade * chance * (1 - chance) / np.sqrt(1 + valued.variance + their_variance)
        ours = scale * self.model.excess(endings.state, valued.mean)
        theirs = scale * their_excess
        terms = np.array([ours, theirs, (2 * chance - 1) * (ours + theirs)])
        return PlainEstimate(valued.chance, terms, lateness)


def _averages(positions: Positions, outlooks: Sequence[RivalOutlook]) -> Floats:
    """[3, position]: over the opponents who are still playing, the mean excess, the mean variance,
    and the share who have moved in this round."""
    sums = np.zeros((3, len(positions)))
    playing = np.zeros(len(positions))
    for rival, outlook in zip(positions.opponents, outlooks, strict=True):
        has_moved = np.bitwise_count(rival.filled) > np.bitwise_count(positions.filled)
        sums += outlook.is_playing * np.array([outlook.excess, outlook.rows.variance, has_moved])
        playing += outlook.is_playing
    return sums / np.maximum(playing, 1)

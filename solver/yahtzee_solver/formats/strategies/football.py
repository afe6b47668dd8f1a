"""Football: its model, and the stand-in that needs only the player's own card."""

import numpy as np

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.football import TOUCHDOWN, FootballReferee
from yahtzee_solver.formats.strategies.model import WinModel
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.win import WinStrategy


class FootballModel(WinModel):
    """The lead, what each card has left to score, and the scores that can be repeated."""

    referee: FootballReferee

    def terms(self, us: int, rival: int) -> list[Floats]:
        plays_again = self.turns[:, np.newaxis] > 0
        repeatable = np.where(plays_again, self.referee.previous.T, 0.0)
        parts = [
            self.lead(self.rescored(self.referee.variant), us, rival),
            self.lead(repeatable, us, rival),
            self.lead(TOUCHDOWN * (repeatable > 0), us, rival),
            self.points[us] - self.points[rival],
            np.tanh(self.final_lead(us, rival)),
        ]
        doubt = TOUCHDOWN * self.turns_left(us, rival) ** 0.5
        return [each / doubt for each in parts]


class FootballWin(WinStrategy):
    model = FootballModel


class OwnPoints(FormatStrategy):
    """Plays for the most game points from the player's own card."""

    referee: FootballReferee
    name = "own-points"
    meaning = "Expected game points still to come from your card"
    estimate = "it leaves aside the score of the match, and back-to-back scores in later turns."
    minds_rivals = False
    counts_zeros = True

    def worth(self, positions: Positions) -> Floats:
        own = self.rescored_worth(self.referee.variant, positions)
        every_outcome = np.arange(self.rules.outcomes.count)[np.newaxis]
        _, _, taken = self.referee.plays(positions.game, every_outcome)
        return own + taken

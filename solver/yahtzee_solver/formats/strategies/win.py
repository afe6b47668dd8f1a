"""The strategy that plays for the player's share of the match, in any kind of game."""

from yahtzee_solver.arrays import Bools, Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.referee import ONLY, WIN, Referee
from yahtzee_solver.formats.strategies.accuracy import accuracy
from yahtzee_solver.formats.strategies.lookahead import Lookahead, playable
from yahtzee_solver.formats.strategies.model import WinModel
from yahtzee_solver.formats.strategies.strategy import FormatStrategy, GivenChances
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.tables.store import TableStore

_METHOD = "a model values the rest of the game"


class WinStrategy(FormatStrategy):
    """Asks a `Lookahead` what each outcome is worth. A subclass names its kind of game's model."""

    name = WIN
    is_chance = True
    model: type[WinModel]
    lookahead_kind = Lookahead

    def __init__(self, referee: Referee, store: TableStore) -> None:
        super().__init__(referee, store)
        self.meaning = f"Chance to {referee.goal}"
        self.lookahead = self.lookahead_kind(referee, self._estimate)

    def _estimate(self, referee: Referee, seat: int) -> Floats:
        return self.model(referee, self.store).shares(seat)

    def worth(self, positions: Positions) -> Floats:
        return self.worth_among(positions, playable(self.referee, positions.game))

    def worth_among(self, positions: Positions, wanted: Bools) -> Floats:
        return self.lookahead.worths(self.referee, positions.game, self.seat, wanted)

    def objective(self) -> Objective:
        """The turn is worked out at once, since only that shows whether the model is needed."""
        self.lookahead.has_estimated = False
        turn = GivenChances(self.rules, self.worth(self.positions(ONLY)), self.mean)
        turn.name = self.name
        if self.lookahead.has_estimated:
            found = accuracy(_METHOD, self.referee.format_name, WIN, is_chance=True)
            turn.estimate = found.estimate
            turn.error = found.error
        return turn

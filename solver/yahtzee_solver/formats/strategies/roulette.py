"""The games in which a zero puts a player out: their model, and the stand-in of survival."""

from functools import cache, cached_property

import numpy as np

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.formats.strategies.model import WinModel, log_odds
from yahtzee_solver.formats.strategies.spread import chance_ahead
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.chances.source import chance_model
from yahtzee_solver.tables.targets import chances_at


@cache
def _survival(rules: Rules) -> Rescoring:
    """The game in which each turn that is survived pays 1."""
    changes = without_pay(rules, "payoffs", "bonuses")
    changes |= {"wins": "highest", "times": "one", "lives": 1, "payoffs.survived": {"pays": 1}}
    return Rescoring(rules, "survival", changes)


class RouletteModel(WinModel):
    """The chance to outlast a rival, from each card's best chance to survive so many turns."""

    @cached_property
    def _survives(self) -> list[Floats]:
        """For each seat, [match, round]: from the round before this one to the last."""
        variant = _survival(self.rules)
        model = chance_model(self.store.for_rules(variant.rules), State.start(variant.rules))
        counters = variant.counters(self.cards.points, self.cards.counters)
        chances = []
        for seat in self.seats:
            states = model.numbers(self.cards.filled[:, seat], counters[:, seat])
            rows = model.rows(states, are_many=len(states) > 1)
            turns = np.maximum(np.arange(-1, self.left + 1) + self.waits[seat], 0)
            chances.append(chances_at(rows.chances, turns - rows.first[:, np.newaxis]))
        return chances

    def terms(self, us: int, rival: int) -> list[Floats]:
        ours = self._survives[us]
        theirs = self._survives[rival]
        at_their_turn = ours[:, 1:] if us < rival else ours[:, :-1]
        outlasts = np.einsum("mr,mr->m", -np.diff(theirs), at_their_turn)
        both_finish = ours[:, -1] * theirs[:, -1]
        spread = float(self.rules.outcomes.points.std())
        on_points = chance_ahead(spread, self.points[us] - self.points[rival], self.turns.sum())
        odds = log_odds(np.clip(outlasts + both_finish * on_points, 0, 1))
        return [odds, np.tanh(odds / 2)]


class RouletteWin(WinStrategy):
    model = RouletteModel


class Survival(FormatStrategy):
    """Plays to survive for as many turns as possible."""

    name = "survival"
    meaning = "Expected turns still to survive"
    estimate = "survival is solved exactly, and stands in for outlasting the other players."
    minds_rivals = False

    def worth(self, positions: Positions) -> Floats:
        return self.rescored_worth(_survival(self.rules), positions)

    def tie_break(self, positions: Positions) -> Floats:
        return super().tie_break(positions) + self.rules.outcomes.points

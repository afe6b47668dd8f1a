"""The variants that stand for games in which players are put out, and Roulette's stand-in."""

from functools import cache

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.elimination import RouletteReferee
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.rules.game import Rules


@cache
def survival(rules: Rules) -> Rescoring:
    changes = without_pay(rules, "payoffs", "bonuses") | {"wins": "highest", "times": "one"}
    return Rescoring(rules, "survival", changes | {"lives": 1, "payoffs.survived": {"pays": 1}})


class RouletteStrategy(FormatStrategy):
    """Plays to survive for as many turns as possible."""

    referee: RouletteReferee
    name, meaning = "survival", "Expected turns still to survive"
    estimate = "survival is solved exactly, and stands in for outlasting the other players"
    minds_rivals = False

    def worth(self, positions: Positions) -> Floats:
        return self.rescored_worth(survival(self.rules), positions)

    def tie_break(self, positions: Positions) -> Floats:
        return super().tie_break(positions) + self.rules.outcomes.points


@cache
def two_lives(rules: Rules) -> Rescoring:
    return Rescoring(rules, "two lives", {"lives": 2})

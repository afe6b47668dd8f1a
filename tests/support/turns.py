"""Turns of many games, played by worths that a test has worked out itself."""

from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.greedy import Greedy
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.objective import Objective


class Given(Objective):
    def __init__(self, rules, worth, ties=None):
        super().__init__(rules)
        self._worth, self._ties = worth, ties

    def worth(self, positions):
        return self._worth[positions.game]

    def tie_break(self, positions):
        return None if self._ties is None else self._ties[positions.game]


def play_turns(rules, filled, counters, worth, draws):
    return BestPlay(Given(rules, worth)).play(Positions.of_states(filled, counters), draws)


def mean_worth(table, filled, counters):
    """[state, outcome], in the game's own sign."""
    return table.rules.sign * Mean(table).worth(Positions.of_states(filled, counters))


def greedy_worth(rules, filled, counters):
    """[state, outcome], in the game's own sign."""
    return rules.sign * Greedy(rules).worth(Positions.of_states(filled, counters))

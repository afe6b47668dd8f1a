"""The advice of `play` and of the page, which estimates a target too until the endgame."""

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.catalogue import objective_for
from yahtzee_solver.tables.budget import AT_THE_TABLE


def coachs_adviser(solver, own, target=None, against=()):
    objective = objective_for(solver.store.within(AT_THE_TABLE), own, target, against)
    return Adviser(objective, own, Positions.of([own], against))

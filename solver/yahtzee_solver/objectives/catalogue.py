"""The objectives and strategies that users can name. A new objective needs one line here."""

from collections.abc import Callable, Sequence

from yahtzee_solver.engine.strategy import RandomPlay, Strategy
from yahtzee_solver.errors import Field, PositionError, YahtzeeError, quote, suggest
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.greedy import Greedy
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.target import Target
from yahtzee_solver.objectives.win import win_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore

OBJECTIVES: dict[str, Callable[[TableStore, Position], Objective]] = {
    "optimal": lambda store, start: mean_objective(store, start, for_games=True),
    "greedy": lambda store, start: Greedy(store.rules),
}
"""By the name of the strategy that plays for each."""
STRATEGY_NAMES = (*OBJECTIVES, "random")


def strategy_named(name: str, store: TableStore, start: Position) -> Strategy:
    """A built-in strategy, for games that begin at `start`."""
    if name == "random":
        return RandomPlay(store.rules)
    if not isinstance(name, str) or name not in OBJECTIVES:
        hint = suggest(str(name), STRATEGY_NAMES)
        raise YahtzeeError(f"There is no strategy {quote(name)}. {hint}")
    return BestPlay(OBJECTIVES[name](store, start))


def objective_for(
    store: TableStore, start: Position, target: int | None = None, against: Sequence[Position] = ()
) -> Objective:
    """What a player aims at: a target, a win against some others, or else the best mean."""
    if target is not None and against:
        raise PositionError(
            Field("target"), " and ", Field("against"), " are different aims. Keep one."
        )
    if target is not None:
        return Target(store, start, target)
    if against:
        return win_objective(store, start, against)
    return mean_objective(store, start)

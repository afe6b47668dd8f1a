"""From a name or a function, as users give them, to a strategy."""

import inspect
from typing import TypeAlias

from yahtzee_solver.analysis.batch_strategy import BatchFunction, BatchStrategy
from yahtzee_solver.analysis.own_strategy import MoveFunction, OwnStrategy
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.catalogue import StrategyName
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore

StrategyLike: TypeAlias = str | MoveFunction | BatchFunction


def read_strategy(given: StrategyLike, store: TableStore, start: Position) -> tuple[str, Strategy]:
    """The strategy for games that begin at `start`, and what results call it."""
    if not callable(given):
        return str(name := StrategyName.read(given)), name.make(store, start)
    title = getattr(given, "__name__", type(given).__name__)
    if _takes_batches(given):
        return title, BatchStrategy(given, store.rules)  # type: ignore[arg-type]
    return title, OwnStrategy(given, start)  # type: ignore[arg-type]


def _takes_batches(function: MoveFunction | BatchFunction) -> bool:
    """One that can take a position, its dice and the roll is asked for a move at a time."""
    try:
        inspect.signature(function).bind("position", "dice", "roll")
    except TypeError:
        return True
    except ValueError:  # a compiled function may have no signature
        pass
    return False

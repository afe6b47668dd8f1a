"""From a name, a function or a solver, as users give them, to a strategy."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.batch_strategy import BatchFunction, BatchStrategy
from yahtzee_solver.analysis.other_game import OtherGamePlay
from yahtzee_solver.analysis.own_strategy import MoveFunction, OwnStrategy
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.catalogue import StrategyName
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore

StrategyLike: TypeAlias = str | MoveFunction | BatchFunction | Solver


@dataclass(frozen=True, eq=False)
class Entrant:
    """A strategy that has been read, and is not yet set to any game."""

    name: str
    """What results call it."""
    make: Callable[[TableStore, Position], Strategy]
    """The strategy, for games that begin at a position."""


def read_entrant(given: StrategyLike, others: Sequence[str] = ()) -> Entrant:
    """`others` are further names that the caller takes, for the message."""
    if isinstance(given, Solver):
        return Entrant(given.rules.label, partial(OtherGamePlay, given))
    if not callable(given):
        name = StrategyName.read(given, others)
        return Entrant(str(name), name.make)
    function: Any = given
    title = getattr(function, "__name__", type(function).__name__)
    if _takes_batches(function):
        return Entrant(title, lambda store, start: BatchStrategy(function, store.rules))
    return Entrant(title, lambda store, start: OwnStrategy(function, start))


def read_strategy(given: StrategyLike, store: TableStore, start: Position) -> tuple[str, Strategy]:
    """The strategy for games that begin at `start`, and what results call it."""
    entrant = read_entrant(given)
    return entrant.name, entrant.make(store, start)


def _takes_batches(function: MoveFunction | BatchFunction) -> bool:
    """One that can take a position, its dice and the roll is asked for a move at a time."""
    try:
        inspect.signature(function).bind("position", "dice", "roll")
    except TypeError:
        return True
    except ValueError:  # a compiled function may have no signature
        pass
    return False

"""Verifying a stored table, of whatever kind."""

from pathlib import Path

from yahtzee_solver.formats.strategies.calls import calls_equation
from yahtzee_solver.formats.strategies.wagers import GROWTH
from yahtzee_solver.tables import outlook, targets
from yahtzee_solver.tables.format import VALUES
from yahtzee_solver.tables.inventory import Stored, inspect
from yahtzee_solver.tables.spot_check import Equation


def verify(path: Path) -> Stored:
    """Check all of a file's bytes, and a table's values on some states of every level."""
    return inspect(path, equation_of)


def equation_of(kind: str) -> Equation | None:
    """What the values of a kind of table must satisfy. None for a kind that is not known."""
    known = {VALUES.kind: VALUES.equation, targets.KIND: targets.equation, "calls": calls_equation}
    known[GROWTH.kind] = GROWTH.equation
    known[outlook.KIND] = outlook.equation
    return known.get(kind)

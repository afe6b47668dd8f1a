"""The one door to compiled code.

Importing Numba takes longer than giving advice. So code outside the engine imports `compiled` from
here and calls `compiled.name(...)`, and Numba is imported at the first such call.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["compiled"]


class _Deferred:
    """Stands in for the module `engine.compiled`, and imports it when a name is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # tools such as doctest probe every object for special names
            raise AttributeError(name)
        return getattr(import_module("yahtzee_solver.engine.compiled"), name)


if TYPE_CHECKING:
    from yahtzee_solver.engine import compiled
else:
    compiled = _Deferred()

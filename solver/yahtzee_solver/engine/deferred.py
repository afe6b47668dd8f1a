"""The one door to compiled code.

Importing Numba takes longer than giving advice. So code outside the engine imports `compiled` from
here and calls `compiled.name(...)`, and Numba is imported at the first such call.
"""

from __future__ import annotations

import ast
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

__all__ = ["compiled"]


class _Deferred:
    """Stands in for `engine.compiled`, and imports the home of a name when it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # tools such as doctest probe every object for special names
            raise AttributeError(name)
        return getattr(import_module(_homes().get(name, f"{__package__}.compiled")), name)


@cache
def _homes() -> dict[str, str]:
    """The module of each name in `engine.compiled`, which is read so as not to import them all."""
    lines = ast.parse(Path(__file__).with_name("compiled.py").read_bytes()).body
    imports = [line for line in lines if isinstance(line, ast.ImportFrom)]
    return {each.name: str(line.module) for line in imports for each in line.names}


if TYPE_CHECKING:
    from yahtzee_solver.engine import compiled
else:
    compiled = _Deferred()

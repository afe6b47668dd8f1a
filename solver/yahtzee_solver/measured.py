"""The figures that `measured.json` ships: the errors that answers quote, and fitted weights.

The programs in `fitters/` and `studies/` each write their own entries.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_suffix(".json")


@cache
def _sections() -> dict[str, dict[str, Any]]:
    return dict(json.loads(FILE.read_bytes()))


def measured(section: str) -> dict[str, Any]:
    """The entries of a section, by name."""
    return _sections().setdefault(section, {})

"""TOML from users, within limits that keep reading it quick and its numbers printable."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import numpy as np

MOST_KEY_PARTS = 32
MOST_DIGITS = 100
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_KEY_PARTS}}}"


def load_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` or `RecursionError`."""
    # The time and the memory that tomllib takes grow with the square of a key's parts.
    if text.count(".") >= MOST_KEY_PARTS and re.search(_LONG_KEY, text):
        raise ValueError(f"a key has more than {MOST_KEY_PARTS} parts")
    document: dict[str, Any] = as_toml_value(tomllib.loads(text))
    return document


def as_toml_value(value: Any) -> Any:
    """A value with Python's own numbers in place of NumPy's. Raises `ValueError` for a vast one."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: as_toml_value(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_toml_value(each) for each in value]
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        raise ValueError(f"a number has more than {MOST_DIGITS} digits")
    return value

"""Typed reading of one table of a rule file. Every error names the key."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

from yahtzee_solver.errors import quote, suggest
from yahtzee_solver.rules.language.phrases import LARGEST_NUMBER, PhraseError

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

LONGEST_TEXT = 300
LONGEST_LIST = 100
_EMOJI_JOINER = "\u200d"


class KeyProblem(Exception):
    """Something wrong at a dotted key. The loader adds the file or the change that set the key."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key = key
        self.problem = problem


class StrayKey(KeyProblem):
    """A key that does not belong in its table."""


class Section:
    """One table of a rule file, with the keys that it may have."""

    def __init__(self, values: object, path: str, keys: Sequence[str]) -> None:
        if not isinstance(values, Mapping):
            raise StrayKey(path, f"expected a table with keys from: {', '.join(keys)}.")
        self.values: Mapping[str, Any] = values
        self._path = path
        for key in values:
            if key not in keys:
                raise StrayKey(self.path(key), f"unknown key. {suggest(key, keys)}")

    def path(self, key: str) -> str:
        return f"{self._path}.{key}" if self._path else key

    def fail(self, key: str, problem: str) -> NoReturn:
        raise KeyProblem(self.path(key), problem)

    def has(self, key: str) -> bool:
        """Whether the key is there. `false` removes a key that another file has set."""
        return self.values.get(key, False) is not False

    def _get(self, key: str, default: object) -> Any:
        if self.has(key):
            return self.values[key]
        if default is None:
            self.fail(key, f"this key is missing. Add a line such as: {key} = ...")
        return default

    def text(self, key: str, default: str) -> str:
        """Free text, as one line."""
        value = self._get(key, default)
        if not isinstance(value, str) or len(value) > LONGEST_TEXT:
            self.fail(key, f"expected text in quotes, up to {LONGEST_TEXT} characters.")
        line = " ".join(value.split())
        if unseen := [char for char in line if not char.isprintable() and char != _EMOJI_JOINER]:
            self.fail(key, f"{quote(unseen[0])} is not a character that can be shown. Remove it.")
        return line

    def choice(self, key: str, choices: Sequence[Word]) -> Word:
        """One of the given words. The default is the first."""
        value = self._get(key, choices[0])
        word = str(value).strip().lower()
        if word not in choices:
            self.fail(key, f"{quote(value)} is not allowed here. {suggest(word, choices)}")
        return choices[choices.index(word)]

    def switch(self, key: str) -> bool:
        value = self._get(key, False)
        if not isinstance(value, bool):
            self.fail(key, f"expected true or false, without quotes, not {quote(value)}.")
        return value

    def whole(self, key: str, default: int | None, low: int, high: int = LARGEST_NUMBER) -> int:
        return self.one(key, whole_number(low, high), default)

    def one(self, key: str, read: Callable[[Any], T], default: object = None) -> T:
        """Read one value."""
        try:
            return read(self._get(key, default))
        except PhraseError as error:
            self.fail(key, str(error))

    def each(self, key: str, default: object, read: Callable[[Any], T]) -> tuple[T, ...]:
        """Read one value, or a list of them."""
        value = self._get(key, default)
        items = value if isinstance(value, list) else [value]
        if not 0 < len(items) <= LONGEST_LIST:
            self.fail(key, f"expected a list of 1 to {LONGEST_LIST} entries.")
        try:
            return tuple(read(item) for item in items)
        except PhraseError as error:
            self.fail(key, str(error))

    def phrases(self, key: str, default: str | None, read: Callable[[str], T]) -> tuple[T, ...]:
        return self.each(key, default, lambda item: read(as_text(item)))

    def named(self, key: str, keys: Sequence[str]) -> Iterator[tuple[str, Section]]:
        """The tables within a table, each under a name of the user's choice."""
        tables = self._get(key, {})
        if not isinstance(tables, Mapping) or len(tables) > LONGEST_LIST:
            self.fail(key, f"expected up to {LONGEST_LIST} named tables, as in [{key}.NAME].")
        for name, values in tables.items():
            if not (name.isidentifier() and name == name.lower() and len(name) <= 40):
                problem = "a name is up to 40 small letters, digits and _, as in full_house."
                self.fail(f"{key}.{name}", problem)
            if values is not False:
                yield name, Section(values, self.path(f"{key}.{name}"), keys)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def as_text(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        raise PhraseError(f"expected a few words in quotes, not {quote(value)}.")
    return value


def as_number(value: Any) -> float:
    if not is_number(value) or not abs(value) <= LARGEST_NUMBER:
        wanted = f"a number up to {LARGEST_NUMBER:,}" + _without_quotes(value)
        raise PhraseError(f"expected {wanted}, not {quote(value)}.")
    return float(value)


def whole_number(low: int, high: int = LARGEST_NUMBER) -> Callable[[Any], int]:
    """A reader of whole numbers within these bounds."""

    def read(value: Any) -> int:
        if not is_number(value) or not low <= value <= high or value != int(value):
            wanted = f"a whole number from {low} to {high:,}" + _without_quotes(value)
            raise PhraseError(f"expected {wanted}, not {quote(value)}.")
        return int(value)

    return read


def _without_quotes(value: object) -> str:
    is_quoted_number = isinstance(value, str) and value.strip().isdigit()
    return ", without quotes" if is_quoted_number else ""

"""The errors that bad input raises. Each message names the cause and the remedy.

The library does not know whether its user typed a flag, a JSON key or a Python argument. So a
message is made of parts, and names what the user must change as a `Field` or a `Remedy`:

    raise PositionError("The chance depends on your score. Add ", Field("total"), ".")
    raise MatchError("Give the earlier scores, as in ", Field("carry", [480, 455]), ".")
    raise TooLargeError("There is no table yet. Run: ", Remedy("solve", rules, {"targets": 400}))
    raise RecordError(f"{path}: ", error)  # An f-string would lose the fields of `error`.
    note = Message("This assumes that you go first. Otherwise give ", Field("against"), ".")

`str(error)` words a field as a Python argument. Any other front end passes its own wording:

    worded(error, commands.spell_flag)             # The command line writes a flag.
    worded(error, lambda name, value: f"{name}=")  # A record writes `total=`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from yahtzee_solver.commands import NamedRules, spell_command, spell_install


class Field(NamedTuple):
    """A part of a question, named by its key in the batch mode, and perhaps a value for it."""

    name: str
    value: object = None


class Remedy(NamedTuple):
    """A command that would help, with the rules and the fields that it needs."""

    command: str
    rules: NamedRules | None = None
    fields: Mapping[str, object] = {}

    def __str__(self) -> str:
        rules = {"rules": self.rules} if self.rules else {}
        return spell_command(self.command, {**rules, **self.fields})


Part: TypeAlias = object
"""A `Field`, a `Message`, another error, or anything else, which is shown as its `str`."""
Wording: TypeAlias = Callable[[str, object], str]
"""How a front end writes a field, given its name and its value or None."""


class Message(str):
    """A note or an error's text. It reads as Python would word it, and it keeps its parts."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Message:
        message = super().__new__(cls, "".join(worded(part, _as_argument) for part in parts))
        message.parts = parts
        return message


def worded(part: Part, wording: Wording) -> str:
    """A note or an error as plain text, with each of its fields in a front end's wording."""
    if isinstance(part, YahtzeeError):
        part = part.args[0]
    if isinstance(part, Message):
        return "".join(worded(each, wording) for each in part.parts)
    return wording(*part) if isinstance(part, Field) else str(part)


def _as_argument(name: str, value: object) -> str:
    return f"`{name}`" if value is None else f"`{name}={value!r}`"


class YahtzeeError(Exception):
    """Input that the solver cannot use. The base of all its errors."""

    def __init__(self, *parts: Part) -> None:
        super().__init__(Message(*parts))


class RulesError(YahtzeeError):
    """A rule file or a changed rule is wrong."""


class PositionError(YahtzeeError):
    """Dice, a card or a move are mistyped or impossible."""


class RecordError(YahtzeeError):
    """A game record or a file of cards cannot be read or written."""


class MatchError(YahtzeeError):
    """A competition cannot have these players, settings, rules or declarations."""


class TableError(YahtzeeError):
    """A table is damaged, foreign, for other rules, or cannot be written."""


class TooLargeError(YahtzeeError):
    """The work is past a stated limit, or too long to start unasked."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word of which `word` may be a slip. One that merely shares letters is none."""
    import difflib

    word = word[:100]
    for close in difflib.get_close_matches(word, list(known)):
        likeness = difflib.SequenceMatcher(None, close, word)
        shared = sum(block.size for block in likeness.get_matching_blocks())
        longer = max(len(word), len(close))
        slips_allowed = 1 if longer < 7 else 2
        if longer - shared <= slips_allowed or likeness.ratio() >= 0.8:
            return close
    return None


def suggest(word: str, known: Iterable[str], *, most_listed: int = 30) -> str:
    """A sentence that offers the known word nearest to `word`, or else lists them."""
    choices = list(known)
    if meant := nearest(word, choices):
        return f"Did you mean {meant!r}?"
    more = ", ..." if len(choices) > most_listed else ""
    return f"Choose from: {', '.join(choices[:most_listed])}{more}."


def install_hint(package: str, extra: str) -> str:
    """A sentence with the command that adds an extra's package to the Python that is running."""
    return f"It is in the extra `{extra}`. Install it with: {spell_install(package)}"


def quote(text: object, *, longest: int = 60) -> str:
    """Users' text for a message: quoted, cut short, and with control characters escaped."""
    shown = repr(text)
    return shown if len(shown) <= longest else shown[:longest] + "..."

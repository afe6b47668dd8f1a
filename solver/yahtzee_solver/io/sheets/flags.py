"""Flags beside boxes, which say that a box is open, used or struck out."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache

from yahtzee_solver.io.boxes import LONGEST_NAME, plain, words_of
from yahtzee_solver.io.sheets import vocabulary as known


class State(Enum):
    """What a flag says of its box."""

    OPEN = "open"
    USED = "used"
    STRUCK = "struck out"


_WORDS = {State.OPEN: known.OPEN, State.USED: known.USED, State.STRUCK: known.STRUCK}
_STATES = re.compile(
    "|".join(
        f"(?:is|was|has)?(?P<{state.name}>{words})(?:out|off|through)?(?:boxes|categories|fields)?"
        for state, words in _WORDS.items()
    )
)


@lru_cache(maxsize=4096)
def state_named(text: str) -> State | None:
    """The state that a heading or a cell names: `is_used`, `crossed out`."""
    found = _STATES.fullmatch(plain(text[:LONGEST_NAME]))
    return State[found.lastgroup] if found and found.lastgroup else None


def mentions_striking(text: str) -> bool:
    return State.STRUCK in map(state_named, words_of(text[:LONGEST_NAME]))


@lru_cache(maxsize=4096)
def yes_or_no(text: str) -> bool | None:
    """What a word or a tick says. None for anything else."""
    word = text.casefold().replace("\ufe0f", "")
    if re.fullmatch(known.YES, word):
        return True
    return False if re.fullmatch(known.NO, word) else None


@lru_cache(maxsize=4096)
def is_raised(text: str) -> bool | None:
    """The same in a line of flags, where a cross or 1 is yes, and a blank or 0 is no."""
    if text in ("1", "1.0", "1,0") or text.casefold() in set(known.CROSSES):
        return True
    return False if text in ("", "-", "0", "0.0", "0,0") else yes_or_no(text)


def are_flags(texts: Iterable[str]) -> bool:
    return all(is_raised(text) is not None for text in set(texts))


def states_of(heading: str, texts: Sequence[str]) -> list[State | None] | None:
    """What each of some flags says of its box, if the heading or the words themselves tell."""
    raised = state_named(heading)
    if raised and are_flags(texts):
        lowered = {State.USED: State.OPEN, State.OPEN: State.USED}.get(raised)
        return [raised if is_raised(text) else lowered for text in texts]
    named = {text: state_named(text) for text in set(texts)}
    return [named[text] for text in texts] if any(named.values()) else None

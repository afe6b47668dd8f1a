"""What a heading or a title says, apart from boxes: whose card it is, or that it cannot matter."""

import re
from enum import Enum, auto
from functools import lru_cache

from yahtzee_solver.io.boxes import LONGEST_NAME, plain, words_of
from yahtzee_solver.io.sheets import vocabulary as known
from yahtzee_solver.io.sheets.cells import as_name


class Role(Enum):
    """What stands under a heading. Where several could name a game, the earliest here does."""

    PLAYER = auto()
    GAME = auto()
    NUMBER = auto()
    """Of a game, or only of a row."""
    ROUND = auto()
    """A turn to some, and a whole game to others."""
    DATE = auto()
    POINTS = auto()
    ASIDE = auto()
    """Something about a turn or a game that is not its points."""


GAME_ROLES = (Role.GAME, Role.NUMBER, Role.ROUND, Role.DATE)
_NUMBERED = f"(?:{known.NUMBER})?"
_NAMED = f"(?:{known.NUMBER}|{known.NAME})?"
_PATTERNS = {
    Role.PLAYER: f"(?:{known.PLAYER})s?{_NAMED}|(?:your|my)?(?:{known.NAME})s?|playedby",
    Role.GAME: f"(?:{known.GAME}|{known.CARD})e?s?{_NAMED}",
    Role.NUMBER: known.NUMBER,
    Role.ROUND: f"(?:{known.ROUND})s?{_NUMBERED}",
    Role.DATE: f"(?:{known.GAME})?(?:{known.DATE})(?:played)?|(?:played|created)(?:on|at)?",
    Role.POINTS: f"(?:turn|round|box|category|move)?(?:{known.POINTS})s?(?:scored|earned|awarded)?",
    Role.ASIDE: f"(?:{known.ASIDE})s?{_NUMBERED}",
}
_ROLES = re.compile("|".join(f"(?P<{role.name}>{form})" for role, form in _PATTERNS.items()))
_GAME_NUMBER = re.compile(
    rf"(.*?)[\s,:(_-]*(?<![^\W_])(?:{known.GAME}|{known.ROUND}|g)[\s_]*#?\s*(\d+)\)?[\s,:-]*(.*)",
    re.I,
)
_NUMBERED_GAME = re.compile(rf"\b(?:{known.GAME})[ #_]*\d", re.I)
_REFERENCE = re.compile(r"par\b.*|\+/?[-\u2212]|[\u00b1\u03b4\u2206]|(?:last|previous|prev)\W.*")
"""Matched with its accents, since Pär is a name."""


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    key = "no" if heading == "#" else plain(heading[:LONGEST_NAME])
    found = _ROLES.fullmatch(key)
    return Role[found.lastgroup] if found and found.lastgroup else None


def has_word(heading: str, choices: str) -> bool:
    """Whether a heading has one of some words of the vocabulary, or its plural."""
    return any(re.fullmatch(f"(?:{choices})s?", word) for word in words_of(heading[:LONGEST_NAME]))


def is_id(heading: str) -> bool:
    return bool(re.search(f"(?:{known.ID})$", plain(heading)))


@lru_cache(maxsize=4096)
def is_statistic(heading: str) -> bool:
    """Whether a heading such as Average, Diff or Par stands over figures that nobody scored."""
    heading = heading[:LONGEST_NAME]
    if role_of(heading) is Role.PLAYER:
        return False
    if _REFERENCE.fullmatch(heading.casefold()):
        return True
    return has_word(heading, known.STATISTIC)


def is_also_a_name(heading: str) -> bool:
    """Whether a statistic or a sum, such as Delta, may be a person. `Roll count` may not."""
    if not has_word(heading, known.ALSO_A_NAME):
        return False
    roles = set(map(role_of, words_of(heading[:LONGEST_NAME])))
    return roles <= {None, Role.PLAYER}


def is_adjustment(heading: str) -> bool:
    """Whether a heading such as Handicap or Penalty stands over points that no box has."""
    return bool(re.search(known.ADJUSTMENT, plain(heading[:LONGEST_NAME])))


@lru_cache(maxsize=4096)
def is_summary(heading: str) -> bool:
    """Whether a statistic, or a heading such as Total, is where a player's name would stand."""
    return is_statistic(heading) or has_word(heading, known.SUM)


@lru_cache(maxsize=4096)
def cannot_matter(heading: str) -> bool:
    """Whether a heading such as Date or `rolls_left` shows that no score or player is under it."""
    role = role_of(heading)
    if role is not None:
        return role not in (Role.PLAYER, Role.POINTS)
    words = words_of(heading[:LONGEST_NAME])
    if re.search(known.BONUS, "".join(words)):
        return False
    roles = set(map(role_of, words))
    if roles & {Role.POINTS, Role.PLAYER} or has_word(heading, known.SUM):
        return is_statistic(heading) or "rolls" in words
    return is_statistic(heading) or bool(roles & {Role.ASIDE, Role.DATE, Role.NUMBER})


@lru_cache(maxsize=4096)
def is_remark(label: str) -> bool:
    """Whether a label begins with a word such as Player or Date, and so names no entry."""
    first = next(iter(words_of(label[:LONGEST_NAME])), "")
    is_about = re.fullmatch(f"(?:{known.REMARK})s?", first) or first.isdigit()
    return bool(is_about) or label.startswith("#") or role_of(label) not in (None, Role.POINTS)


@lru_cache(maxsize=4096)
def is_wrapper(key: str) -> bool:
    """Whether a word such as `scores` or `upper` only groups entries, and names nobody."""
    return bool(re.fullmatch(f"(?:(?:{known.WRAPPER})s?){{0,3}}", plain(key[:LONGEST_NAME])))


def is_game_title(cell: str) -> bool:
    """Whether a cell numbers a game, as each of thousands of headings may."""
    return bool(_NUMBERED_GAME.search(cell))


@lru_cache(maxsize=4096)
def whose(title: str) -> tuple[str, str]:
    """The player and the game in a title such as `Ann`, `Game 2` or `Ann (game 2)`."""
    title = as_name(title[:LONGEST_NAME]).rstrip(": ")
    if both := _GAME_NUMBER.fullmatch(title):
        return both[1] or both[3], both[2]
    if re.search(r"\d", title) and not re.match(rf"(?:{known.PLAYER}|p)?[^\W\d]", title, re.I):
        return "", title
    return ("" if role_of(title) else title), ""

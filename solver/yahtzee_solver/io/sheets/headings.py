"""What a heading or a title says, apart from boxes: whose card it is, and from which game."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache

from yahtzee_solver.io.boxes import LONGEST_NAME, plain, words_of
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
    """Something about a turn that is not its points."""


GAME_ROLES = (Role.GAME, Role.NUMBER, Role.ROUND, Role.DATE)
_GAME = "game|match|spiel|spel|spill?|partie|partida|juego|peli"
_ROUND = "round|runde|runda|ronde|ronda|omgang|manche|kierros"
_POINTS = "point|pt|score|scored|value|result|punkte|poang|poeng|punten|punto|pisteet"
_ID = "id|uuid|uid|key"
_NUMBER = rf"{_ID}|no|nr|num|number|nummer|seq|sequence|index|idx|n"
_NAME = "(?:first|last|full|display|nick|sur|vor|nach)?name|namn|navn|naam|nom|nombre|nimi"
_PLAYER = (
    "player|user|person|participant|contestant|competitor|member|who|agent|bot|"
    "spieler|spielerin|spelare|spiller|speler|joueur|jugador|pelaaja"
)
_PATTERNS = {
    Role.PLAYER: rf"(?:{_PLAYER})s?(?:{_NUMBER}|{_NAME})?|(?:{_NAME})s?|playedby",
    Role.GAME: rf"(?:{_GAME}|session|episode|card|scorecard|sheet)e?s?(?:{_NUMBER}|{_NAME})?",
    Role.NUMBER: _NUMBER,
    Role.ROUND: rf"(?:{_ROUND})s?(?:{_NUMBER})?",
    Role.DATE: rf"(?:{_GAME})?(?:date|day|datum|dato|fecha|time|timestamp|datetime|when)(?:played)?"
    "|(?:played|created)(?:on|at)?",
    Role.POINTS: rf"(?:turn|round|box|category|move)?(?:{_POINTS})s?(?:scored|earned|awarded)?",
    Role.ASIDE: rf"(?:turn|roll|reroll|dice|finaldice|hand|order|note|comment)s?(?:{_NUMBER})?",
}
_ROLES = re.compile("|".join(f"(?P<{role.name}>{form})" for role, form in _PATTERNS.items()))
_GAME_NUMBER = re.compile(
    rf"(.*?)[\s,:(_-]*(?<![^\W_])(?:{_GAME}|{_ROUND}|g)[\s_]*#?\s*(\d+)\)?[\s,:-]*(.*)", re.I
)
_NUMBERED_GAME = re.compile(rf"\b(?:{_GAME})[ #_]*\d", re.I)
_ABOUT = (
    f"{_PLAYER}|{_NAME}|{_GAME}|{_ROUND}|date|datum|time|day|turn|no|nr|id|index|row|card|"
    "scorecard|rule|note|comment|place|table|sheet|page|exported|printed|generated|created|box|"
    "category"
)
_WRAPPERS = (
    f"{_PLAYER}|{_GAME}|{_ROUND}|{_POINTS}|upper|lower|top|bottom|section|card|scorecard|sheet|"
    "scoresheet|box|boxe|category|categorie|cat|field|total|bonus|bonuse|data|turn|move|entrie|"
    "row|item|record|history|filled|state|final"
)


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    key = "no" if heading == "#" else plain(heading[:LONGEST_NAME])
    found = _ROLES.fullmatch(key)
    return Role[found.lastgroup] if found and found.lastgroup else None


def is_id(heading: str) -> bool:
    return bool(re.search(f"(?:{_ID})$", plain(heading)))


@lru_cache(maxsize=4096)
def is_remark(label: str) -> bool:
    """Whether a label begins with a word such as Player or Date, and so names no entry."""
    first = next(iter(words_of(label[:LONGEST_NAME])), "")
    is_about = re.fullmatch(f"(?:{_ABOUT})s?", first) or first.isdigit()
    return bool(is_about) or label.startswith("#") or role_of(label) not in (None, Role.POINTS)


@lru_cache(maxsize=4096)
def is_wrapper(key: str) -> bool:
    """Whether a word such as `scores` or `upper` only groups entries, and names nobody."""
    return bool(re.fullmatch(f"(?:(?:{_WRAPPERS})s?){{0,3}}", plain(key[:LONGEST_NAME])))


def is_game_title(cell: str) -> bool:
    """Whether a cell numbers a game, as each of thousands of headings may."""
    return bool(_NUMBERED_GAME.search(cell))


@lru_cache(maxsize=4096)
def whose(title: str) -> tuple[str, str]:
    """The player and the game in a title such as `Ann`, `Game 2` or `Ann (game 2)`."""
    title = as_name(title[:LONGEST_NAME]).rstrip(": ")
    if both := _GAME_NUMBER.fullmatch(title):
        return both[1] or both[3], both[2]
    if re.search(r"\d", title) and not re.match(rf"(?:{_PLAYER}|p)?[^\W\d]", title, re.I):
        return "", title
    return ("" if role_of(title) else title), ""


class Owners:
    """The columns of a table that say whose card each row is, and from which game."""

    def __init__(self, headings: dict[int, str], column: Callable[[int], Sequence[str]]) -> None:
        """`headings` has each heading by its column, and `column` gives a column's cells."""
        self._column = column
        filled = {n: text for n, text in headings.items() if any(column(n))}
        self.by_role = {
            role: [n for n, text in filled.items() if role_of(text) is role] for role in Role
        }
        self.player = self.by_role[Role.PLAYER]
        self._ids = [n for n in self.player if is_id(headings[n])]
        worded = [n for n in self.player if n not in self._ids and has_letters(column(n))]
        self.player = worded or self.player[:1]
        self._ids = [n for n in self._ids if n not in self.player]
        self.game = [n for role in GAME_ROLES for n in self.by_role[role]][:1]

    @property
    def used(self) -> set[int]:
        return {*self.player, *self._ids, *self.game}

    def players(self, count: int) -> list[str]:
        """Each row's player. Two with one name are told apart by their ids, if they have any."""
        names = self._joined(self.player, count)
        if self._ids:
            pairs = list(zip(names, self._joined(self._ids, count), strict=True))
            first = dict(reversed(pairs))
            shared = {name for name, key in pairs if key != first[name]}
            names = [f"{name} ({key})" if name in shared else name for name, key in pairs]
        return names

    def games(self, count: int) -> list[str]:
        return self._joined(self.game, count)

    def _joined(self, places: list[int], count: int) -> list[str]:
        if not places:
            return [""] * count
        rows = zip(*map(self._column, places), strict=True)
        cells = list(map(str.strip, map(" ".join, rows)))
        names = {cell: as_name(cell) for cell in set(cells)}
        return list(map(names.__getitem__, cells))


def has_letters(cells: Sequence[str]) -> bool:
    return any(char.isalpha() for cell in set(cells) for char in cell)


def spelled_alike(cells: Sequence[str]) -> Sequence[str]:
    """A column in which names that differ only in case or encoding are all as the first of them."""
    first: dict[str, str] = {}
    spelling = {
        cell: first.setdefault(unicodedata.normalize("NFKC", cell).casefold(), cell)
        for cell in dict.fromkeys(cells)
    }
    return cells if len(first) == len(spelling) else [spelling[cell] for cell in cells]


def filled_down(cells: Sequence[str]) -> list[str]:
    """A column in which a blank repeats the cell above it, as merged cells are saved."""
    last = ""
    return [last := cell or last for cell in cells]

"""What a heading or a title says, apart from boxes: whose card it is, or that it cannot matter."""

import re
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
    """Something about a turn or a game that is not its points."""


GAME_ROLES = (Role.GAME, Role.NUMBER, Role.ROUND, Role.DATE)
_GAME = "game|match|spiel|spel|spill?|partie|partida|juego|peli"
_ROUND = "round|runde|runda|ronde|ronda|omgang|manche|kierros"
_POINTS = "point|pt|score|scored|value|result|punkte|pkt|poang|poeng|punten|punto|pisteet"
_ID = "id|uuid|uid|key"
_NUMBER = rf"{_ID}|no|nr|num|number|nummer|seq|sequence|index|idx|n"
_NAME = "(?:first|last|full|display|nick|sur|vor|nach)?name|namn|navn|naam|nom|nombre|nimi"
_PLAYER = (
    "player|user|person|participant|contestant|competitor|member|who|agent|bot|"
    "spieler|spielerin|spelare|spiller|speler|joueur|jugador|pelaaja"
)
_ASIDE = (
    "turn|roll|reroll|dice|die|finaldice|hand|keep|kept|hold|held|order|wurfel|"
    "note|comment|remark|memo|notiz|notizen|bemerkung|bemerkungen|kommentar|opmerking|remarque|"
    "howtoscore|howto|how|description|rule|hint|section|"
    "rank|ranking|place|placing|position|pos|platz|winner|leader|gewinner|sieger|win|won|"
    "location|venue|ort|table|tisch|seat|age|year|month|week|weekday|season|duration|minute|"
    "second|version|seed|stake|pot|prize|hole|frame|opponent|against|vs"
)
_PATTERNS = {
    Role.PLAYER: rf"(?:{_PLAYER})s?(?:{_NUMBER}|{_NAME})?|(?:your|my)?(?:{_NAME})s?|playedby",
    Role.GAME: rf"(?:{_GAME}|session|episode|card|scorecard|sheet)e?s?(?:{_NUMBER}|{_NAME})?",
    Role.NUMBER: _NUMBER,
    Role.ROUND: rf"(?:{_ROUND})s?(?:{_NUMBER})?",
    Role.DATE: rf"(?:{_GAME})?(?:date|day|datum|dato|fecha|time|timestamp|datetime|when)(?:played)?"
    "|(?:played|created)(?:on|at)?",
    Role.POINTS: rf"(?:turn|round|box|category|move)?(?:{_POINTS})s?(?:scored|earned|awarded)?",
    Role.ASIDE: rf"(?:{_ASIDE})s?(?:{_NUMBER})?",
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
_STATISTIC = re.compile(
    "(?:average|avg|mean|median|stdev|stddev|std|minimum|maximum|durchschnitt|schnitt|mittelwert|"
    "medel|snitt|gemiddelde|moyenne|promedio|diff|difference|differenz|differens|verschil|ecart|"
    "delta|gap|margin|lead|vorsprung|abstand|target|goal|soll|ziel|potential|preview|rank)s?"
)
_SUM = re.compile("(?:total|sum|count|summe|gesamt|summa|totaal|running|cumulative)s?")
_ALSO_NAMES = frozenset(["count", "delta", "gap", "goal", "lead", "running"])
_REFERENCE = re.compile(r"par\b.*|\+/?[-\u2212]|[\u00b1\u03b4\u2206]|(?:last|previous|prev)\W.*")
"""Matched with its accents, since Pär is a name."""


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    key = "no" if heading == "#" else plain(heading[:LONGEST_NAME])
    found = _ROLES.fullmatch(key)
    return Role[found.lastgroup] if found and found.lastgroup else None


def is_id(heading: str) -> bool:
    return bool(re.search(f"(?:{_ID})$", plain(heading)))


@lru_cache(maxsize=4096)
def is_statistic(heading: str) -> bool:
    """Whether a heading such as Average, Diff or Par stands over figures that nobody scored."""
    heading = heading[:LONGEST_NAME]
    if role_of(heading) is Role.PLAYER:
        return False
    if _REFERENCE.fullmatch(heading.casefold()):
        return True
    return any(map(_STATISTIC.fullmatch, words_of(heading)))


def may_be_person(heading: str) -> bool:
    """Whether a heading that mostly means something else, as Day or Delta does, may be a name."""
    words = words_of(heading[:LONGEST_NAME])
    return role_of(heading) is not None or not _ALSO_NAMES.isdisjoint(words)


@lru_cache(maxsize=4096)
def is_summary(heading: str) -> bool:
    """The same, or a heading such as Total where a player's name would stand."""
    return is_statistic(heading) or any(map(_SUM.fullmatch, words_of(heading[:LONGEST_NAME])))


@lru_cache(maxsize=4096)
def cannot_matter(heading: str) -> bool:
    """Whether a heading such as Date or `rolls_left` shows that no score or player is under it."""
    role = role_of(heading)
    if role is not None:
        return role not in (Role.PLAYER, Role.POINTS)
    words = words_of(heading[:LONGEST_NAME])
    if re.search("bonus|extra|joker|ya[ht]+z|kniffel", "".join(words)):
        return False
    roles = set(map(role_of, words))
    if roles & {Role.POINTS, Role.PLAYER} or any(map(_SUM.fullmatch, words)):
        return is_statistic(heading) or "rolls" in words
    return is_statistic(heading) or bool(roles & {Role.ASIDE, Role.DATE, Role.NUMBER})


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

"""From the name of a box, as people type it in any of several languages, to the box."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from yahtzee_solver.errors import PositionError, nearest, quote, suggest
from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.mechanics import yahtzee_boxes
from yahtzee_solver.rules.model import Box, Dice

LONGEST_NAME = 200
_KEPT_NAMES = 1024
MOST_WORDS = 7
"""In one name, such as `Three of a Kind (column 2)`."""
_NOT_PLAIN = re.compile(r"[\W_]+")
_WORD_BREAK = re.compile(r"[\s_.,:;/()=+-]+|(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_STRAIGHTS = ("small_straight", "large_straight")
_COLUMN_WORDS = ("", "column", "col", "x")


def plain(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return _plain(name) if len(name) <= LONGEST_NAME else _plain.__wrapped__(name)


@lru_cache(maxsize=_KEPT_NAMES)
def _plain(name: str) -> str:
    if not name.isascii():
        import unicodedata

        name = unicodedata.normalize("NFKD", name.replace("\u00d7", "x"))
    name = name.casefold()
    return name if name.isalnum() else _NOT_PLAIN.sub("", name)


def words_of(name: str) -> list[str]:
    """The plain words of a name, also where capitals or digits alone divide them: `gameId2`."""
    return list(filter(None, map(plain, _WORD_BREAK.split(name))))


def without_remark(name: str) -> str:
    """`Full House (25 points)` without the words in brackets."""
    return name.partition("(")[0] if name.rstrip().endswith(")") else name


def find_box(rules: Rules, name: str) -> int:
    """The box that a name stands for, as a place in `rules.boxes`."""
    if isinstance(name, str):
        return _remembered_box(rules, name)
    return find_boxes(rules, [name])[0]


@lru_cache(maxsize=_KEPT_NAMES)
def _remembered_box(rules: Rules, name: str) -> int:
    return find_boxes(rules, [name])[0]


def find_boxes(
    rules: Rules, names: Sequence[str], points: Sequence[float | None] | None = None
) -> list[int]:
    """The box for each name of one card or list. `points` has each name's points, if known.

    The points and the other names settle which straight `ls` is.
    """
    meanings = [_meanings_or_error(rules, name) for name in names]
    if all(len(boxes) == 1 for boxes in meanings):
        return [box for (box,) in meanings]
    certain = {
        boxes[0]: name for boxes, name in zip(meanings, names, strict=True) if len(boxes) == 1
    }
    return [
        boxes[0] if len(boxes) == 1 else _settle_straight(rules, name, boxes, written, certain)
        for name, boxes, written in zip(names, meanings, points or [None] * len(names), strict=True)
    ]


def meanings(rules: Rules, name: str) -> list[int]:
    """The boxes that a name can stand for: none, one, both straights, or one in each column."""
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        return []
    return list(_meanings(rules, name))


@lru_cache(maxsize=_KEPT_NAMES)
def _meanings(rules: Rules, name: str) -> tuple[int, ...]:
    kinds, column = _read(rules, name)
    return tuple(
        index
        for index, box in enumerate(rules.boxes)
        if box.kind in kinds and column in (None, box.column)
    )


def split_names(text: str, is_name: Callable[[str], object]) -> list[str]:
    """The names in `full house chance, ones`, longest first. What is left over counts as one."""
    names = []
    for part in re.split(r"[,;|\n]", text):
        words = part.strip("[]\"' ").split()
        while words:
            lengths = range(min(len(words), MOST_WORDS), 0, -1)
            length = next((n for n in lengths if is_name(" ".join(words[:n]))), len(words))
            names.append(" ".join(words[:length]))
            words = words[length:]
    return names


def possible_scores(rules: Rules, box: int) -> list[int]:
    """All the card points that can be written in a box, lowest first."""
    outcomes = rules.outcomes
    scores = set(outcomes.points[outcomes.of_box[box]].tolist())
    return sorted(scores | {0} if rules.zero_by_choice else scores)


def fixed_score(rules: Rules, box: int) -> int | None:
    """What a box holds whenever it is made, as a full house holds 25; None if that varies."""
    scores = [score for score in possible_scores(rules, box) if score]
    return scores[0] if len(scores) == 1 else None


def split_column(rules: Rules, key: str) -> Iterator[tuple[str, int]]:
    """The ways to read a plain name as a shorter one and a column. `x2` goes by the weight."""
    weights = {box.column: f"{box.weight:g}" for box in rules.boxes}
    if len(weights) == 1:
        return
    by_weight = len(set(weights.values())) == len(weights)
    for column, weight in weights.items():
        for word in _COLUMN_WORDS:
            ending = word + (plain(weight) if word == "x" and by_weight else str(column + 1))
            if key.endswith(ending):
                yield key.removesuffix(ending), column


def _read(rules: Rules, name: str) -> tuple[tuple[str, ...], int | None]:
    """The kinds of box that a name can mean, and its column if it gives one."""
    known = _known_names(rules.boxes, rules.dice)
    for key in map(plain, (name, without_remark(name))):
        if key in known:
            return known[key], None
        for stem, column in split_column(rules, key):
            if stem in known:
                return known[stem], column
    return (), None


@lru_cache(maxsize=16)
def _known_names(boxes: tuple[Box, ...], dice: Dice) -> dict[str, tuple[str, ...]]:
    """Plain names and their kinds of box. A game's own ids and titles come before any alias."""
    column = [box for box in boxes if box.column == 0]
    kinds = {box.kind for box in column}
    known: dict[str, tuple[str, ...]] = {}
    if kinds.issuperset(_STRAIGHTS):
        known[aliases.EITHER_STRAIGHT] = _STRAIGHTS
    yahtzees = yahtzee_boxes(boxes, dice)
    for index, box in enumerate(column):
        known |= dict.fromkeys(_aliases(box, dice, kinds, bool(yahtzees >> index & 1)), (box.kind,))
    for box in column:
        if box.kind in _STRAIGHTS:  # Yacht's `L. Straight` is its Little Straight.
            known[plain(box.title[:1]) + "straight"] = (box.kind,)
    known |= {plain(box.title.partition(" (column")[0]): (box.kind,) for box in column}
    known |= {plain(box.kind): (box.kind,) for box in column}
    known.pop("", None)
    return known


def _aliases(box: Box, dice: Dice, kinds: set[str], is_yahtzee: bool) -> list[str]:
    names = aliases.KINDS.get(box.kind, "").split()
    pattern = box.patterns[0]
    if box.kind == "full_house" and "castle" not in kinds:
        names.append(aliases.HOUSE)
    if box.face is not None:
        names += aliases.FACES.get(box.face, "").split()
        names += [form.format(box.face) for form in aliases.FACE_FORMS]
    elif pattern.kind == "colour":
        colour = dice.palette[pattern.numbers[0]]
        names += [plain(colour + ending) for ending in ("", "s", "dice")]
    elif is_yahtzee:
        names += aliases.KINDS["yahtzee"].split()
        if dice.number == 5 and "five_of_a_kind" not in kinds:
            names += aliases.KINDS["five_of_a_kind"].split()
    return names


def _meanings_or_error(rules: Rules, name: str) -> list[int]:
    boxes = meanings(rules, name)
    if not boxes:
        raise PositionError(f"{rules.name} has no box {quote(name)}. {_hint(rules, name)}")
    if len(boxes) > 1 and len({rules.boxes[box].column for box in boxes}) > 1:
        kind = rules.boxes[boxes[-1]].kind
        choices = " or ".join(box.id for box in rules.boxes if box.kind == kind)
        raise PositionError(f"{quote(name)} is in every column. Add the column: {choices}.")
    return boxes


def _hint(rules: Rules, name: object) -> str:
    known = _known_names(rules.boxes, rules.dice)
    key = plain(str(name)[:LONGEST_NAME])
    kinds = list(dict.fromkeys(box.kind for box in rules.boxes))
    columns = rules.boxes[-1].column + 1
    if columns > 1 and key.rstrip("0123456789").removesuffix("x") in known:
        return f"Its columns are 1 to {columns}."
    is_another_games_box = any(
        key == plain(kind) or key in names.split() for kind, names in aliases.KINDS.items()
    )
    close = nearest(key, [each for each in known if len(each) > 2])
    if close and not is_another_games_box:
        return f"Did you mean {known[close][0]!r}?"
    return suggest("", kinds)


def _settle_straight(
    rules: Rules, name: str, both: list[int], points: float | None, beside: dict[int, str]
) -> int:
    """`ls` is the straight that no other name stands for, or else the one that fits its points."""
    abbreviated = {
        rules.boxes[box].kind for box, other in beside.items() if plain(other)[:2] in ("ss", "hs")
    }
    unnamed = [
        box for box in both if box not in beside and rules.boxes[box].kind not in abbreviated
    ]
    fitting = [box for box in both if points in possible_scores(rules, box)]
    for boxes in (unnamed, fitting):
        if len(boxes) == 1:
            return boxes[0]
    choices = " or ".join(rules.box_ids[box] for box in both)
    raise PositionError(
        f"{quote(name)} is the low straight to some and the large straight to others. "
        f"Write {choices} (ss or hs for short)."
    )

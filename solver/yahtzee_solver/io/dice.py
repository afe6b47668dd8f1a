"""Dice as people type them, and as they are shown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die, Hands

LONGEST_TEXT = 1_000
_SEPARATORS = ",;/|+[](){}'\"\u2010\u2011\u2013\u2014\u3001"
_PLAIN = {ord(mark): " " for mark in _SEPARATORS} | {0x2680 + n: f" {n + 1} " for n in range(6)}
_NO_DICE = ("", "none", "nothing", "-")
_PAINTED_DIE = r"\s*([^\W\d_]+)\s*([0-9]{1,2})([a-z](?![^\W_]))?\s*"

_Path = dict[Any, Any]
"""For some dice: what each further die leads to, which is a path or, after the last, their hand."""


class _Paths(dict[Hands, _Path]):
    """The path from no dice, for each kind of dice. A die is its number, or that as a digit."""

    def __missing__(self, hands: Hands) -> _Path:
        if hands.dice.colours:
            return self.setdefault(hands, {})
        by_hold: list[Any] = list(range(hands.count))
        for larger in hands.larger[hands.count :].tolist():
            following = [by_hold[hold] for hold in larger]
            path: _Path = dict(enumerate(following, start=1))
            if hands.dice.sides <= 9:
                path.update(zip("123456789", following, strict=False))
            by_hold.append(path)
        return self.setdefault(hands, by_hold[-1])


_PATHS = _Paths()


def parse_hand(rules: Rules, dice: str | Sequence[Die]) -> int:
    """The hand of `rules.hands` that these dice are. All the game's dice must be there.

    Plain digits or numbers are looked up die by die, in a fiftieth of the time to read them.
    """
    found: Any = _PATHS[rules.hands]
    try:
        if type(dice) is str:
            for digit in dice:
                found = found[digit]
        elif type(dice) is list or type(dice) is tuple:
            for die in dice:
                if type(die) is not int and type(die) is not np.int64:  # True equals 1, too.
                    raise KeyError(die)
                found = found[die]
        elif isinstance(dice, np.ndarray) and dice.ndim == 1 and dice.dtype.kind in "iu":
            return parse_hand(rules, dice.tolist())
    except (KeyError, TypeError):
        found = None
    if type(found) is int:
        return found
    return _read_text(rules, _as_text(rules, dice))


@lru_cache(maxsize=8192)
def _read_text(rules: Rules, text: str) -> int:
    faces = parse_faces(rules, text)
    if len(faces) != rules.dice.number:
        given = f"{quote(show_dice(rules, _labels(rules, faces)))} is {so_many_dice(len(faces))}"
        raise PositionError(
            f"A roll has {rules.dice.number} dice, and {given if faces else 'none were given'}. "
            f"Type them all, like {_example(rules)}."
        )
    return int(rules.hands.find(faces))


def so_many_dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def parse_hold(rules: Rules, dice: str | Sequence[Die]) -> int:
    """The hold of `rules.hands` that these dice are. `none`, or nothing, is the empty hold."""
    return int(rules.hands.find(parse_faces(rules, dice)))


def parse_faces(rules: Rules, dice: str | Sequence[Die]) -> list[int]:
    """The faces of up to all the game's dice, in the order typed, as places in `Hands.labels`."""
    typed = _as_text(rules, dice)
    text = _plain(typed)
    if text in _NO_DICE:
        return []
    text = re.sub(r"(?<=\w)(?:-| - )(?=\w)", " ", text)
    read = _painted_candidates if rules.dice.colours else _like_candidates
    candidates = read(rules, text, typed)
    if len(candidates) > rules.dice.number:
        raise PositionError(
            f"A roll has {rules.dice.number} dice, and {quote(typed)} is {len(candidates)} dice. "
            f"Type them like {_example(rules)}."
        )
    if rules.dice.colours:
        return _one_face_a_die(rules, candidates, typed)
    return [face for (face,) in candidates]


def show_dice(rules: Rules, dice: Sequence[Die]) -> str:
    """Dice in the shortest form that reads back: `11666`, `3 10 12`, `r1 b4`."""
    gap = " " if rules.dice.colours or rules.dice.sides > 9 else ""
    return gap.join(map(str, dice))


def _labels(rules: Rules, faces: Iterable[int]) -> list[Die]:
    return [rules.hands.labels[face] for face in faces]


def _example(rules: Rules) -> str:
    number, sides, colours, _ = rules.dice
    faces = (die % sides + (die * sides if colours else 0) for die in range(number))
    return show_dice(rules, _labels(rules, faces))


def _not_dice(rules: Rules, typed: object) -> PositionError:
    how = "each with its colour and number, " if rules.dice.colours else ""
    return PositionError(
        f"Cannot read {quote(typed)} as dice. Type them {how}like {_example(rules)}."
    )


def _no_such_face(rules: Rules, number: object) -> PositionError:
    return PositionError(
        f"No die shows {number}: the faces are 1 to {rules.dice.sides}. "
        f"Type the dice like {_example(rules)}."
    )


def _as_text(rules: Rules, dice: object) -> str:
    """Text, a list of dice, or a number such as 11666, as text."""
    if isinstance(dice, str):
        text = dice
    elif type(dice) is int and abs(dice) < 10**20:
        text = str(dice)
    elif isinstance(dice, Iterable) and not isinstance(dice, Mapping | bytes):
        text = " ".join(_die_as_text(rules, die) for die in dice)
    else:
        raise _not_dice(rules, dice)
    if len(text) > LONGEST_TEXT:
        raise _not_dice(rules, text)
    return text


def _die_as_text(rules: Rules, die: object) -> str:
    if isinstance(die, str):
        return die
    if isinstance(die, bool) or not isinstance(die, Real):
        raise _not_dice(rules, die)
    if die not in range(1, rules.dice.sides + 1):
        raise _no_such_face(rules, str(die)[:20])
    return str(int(float(die)))


def _plain(text: str) -> str:
    if not text.isascii():
        import unicodedata

        text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").replace("\ufe0e", "")
    return " ".join(text.lower().translate(_PLAIN).split())


def _like_candidates(rules: Rules, text: str, typed: str) -> list[list[int]]:
    words = text.split()
    if not all(word.isascii() and word.isdigit() for word in words):
        raise _not_dice(rules, typed)
    numbers = [int(word) for word in (words if rules.dice.sides > 9 else "".join(words))]
    for number in numbers:
        if not 1 <= number <= rules.dice.sides:
            raise _no_such_face(rules, str(number)[:20])
    return [[number - 1] for number in numbers]


def _painted_candidates(rules: Rules, text: str, typed: str) -> list[list[int]]:
    """For each die typed, the faces that it could be."""
    if re.sub(_PAINTED_DIE, "", text):
        raise _not_dice(rules, typed)
    return [_painted_faces(rules, *parts) for parts in re.findall(_PAINTED_DIE, text)]


def _painted_faces(rules: Rules, word: str, digits: str, letter: str) -> list[int]:
    dice = rules.dice
    number = int(digits)
    colour = next((colour for colour in dice.palette if colour.startswith(word)), None)
    if colour is None:
        raise PositionError(
            f"No die has the colour {quote(word)}. Use {', '.join(dice.palette)}, "
            "or their first letters."
        )
    if not 1 <= number <= dice.sides:
        raise _no_such_face(rules, number)
    showing = range(number - 1, dice.number * dice.sides, dice.sides)
    faces = [
        face
        for face, die, name in zip(showing, dice.colours, "abcdefghij", strict=False)
        if die[number - 1] == colour and letter in ("", name)
    ]
    if not faces:
        subject = f"Die {letter} has no" if letter else "No die has a"
        raise PositionError(
            f"{subject} {colour} {number}: the {number}s are "
            f"{show_dice(rules, _labels(rules, showing))}. "
            "If your dice differ, give their colours in a rule file."
        )
    return faces


def _one_face_a_die(rules: Rules, candidates: list[list[int]], typed: str) -> list[int]:
    """Match the typed faces to different dice. If several matches fit, take the typed order."""
    sides = rules.dice.sides
    ways: list[list[int]] = [[]]
    for faces in candidates:
        longer = (
            [*way, face]
            for way in ways
            for face in faces
            if all(face // sides != taken // sides for taken in way)
        )
        ways = list({frozenset(way): way for way in longer}.values())
    if not ways:
        raise PositionError(
            f"{quote(typed)} needs two faces of the same die. Check the colours; "
            "if your dice differ, give their colours in a rule file."
        )
    if len(ways) == 1:
        return ways[0]
    in_order = [
        face for die, faces in enumerate(candidates) for face in faces if face // sides == die
    ]
    if len(in_order) == rules.dice.number:
        return in_order
    first, second = (show_dice(rules, _labels(rules, way)) for way in ways[:2])
    raise PositionError(
        f"{quote(typed)} is ambiguous: it can be {first} or {second}. "
        "Add the die's letter as there, or type a whole roll in the order of the dice."
    )

"""Dice as people type them, and as they are shown."""

import marshal
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real

import numpy as np

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die, Hands

LONGEST_TEXT = 1_000
_SEPARATORS = ",;/|+[](){}'\"\u2010\u2011\u2013\u2014\u3001"
_PLAIN = {ord(mark): " " for mark in _SEPARATORS} | {0x2680 + n: f" {n + 1} " for n in range(6)}
_NO_DICE = ("", "none", "nothing", "-")
_PAINTED_DIE = r"\s*([^\W\d_]+)\s*([0-9]{1,2})([a-z](?![^\W_]))?\s*"

_KNOWN: defaultdict[Hands, dict[object, int]] = defaultdict(dict)
"""The hand of each spelling that has been read without an error."""
_MOST_KNOWN = 50_000
_LONGEST_KNOWN = 100


def parse_hand(rules: Rules, dice: str | Sequence[Die]) -> int:
    """The hand of `rules.hands` that these dice are. All the game's dice must be there."""
    try:
        # A list's bytes tell its types too. As a tuple, it would take True for the die 1.
        spelling = dice if type(dice) is str else marshal.dumps(dice, 2)  # type: ignore[arg-type]
    except ValueError:
        return _read_hand(rules, dice)
    hand = _KNOWN[rules.hands].get(spelling)
    return _learn(rules, dice, spelling) if hand is None else hand


def learn_every_roll(rules: Rules) -> None:
    """Read the plain spellings of all rolls now, for a program that will give very many."""
    number, sides, colours, _ = rules.dice
    known = _KNOWN[rules.hands]
    if colours or sides > 9 or len(known) + 4 * sides**number > _MOST_KNOWN:
        return
    rolls = np.indices([sides] * number).reshape(number, -1).T
    for dice, hand in zip((rolls + 1).tolist(), rules.hands.find(rolls).tolist(), strict=True):
        known[marshal.dumps(dice, 2)] = hand
        known[marshal.dumps(tuple(dice), 2)] = hand
        known["".join(map(str, dice))] = hand


def _learn(rules: Rules, dice: str | Sequence[Die], spelling: str | bytes) -> int:
    """Read a new spelling, unless the same numbers are known in another order."""
    known = _KNOWN[rules.hands]
    if len(known) >= _MOST_KNOWN:
        known.clear()
    numbers = _plain_numbers(rules, dice)
    if numbers is None:
        hand = _read_hand(rules, dice)
    elif numbers in known:
        hand = known[numbers]
    else:
        hand = known[numbers] = _read_hand(rules, dice)
    is_plain = type(dice) in (str, list, tuple) and {int, str}.issuperset(map(type, dice))
    if is_plain and len(spelling) <= _LONGEST_KNOWN:
        known[spelling] = hand
    return hand


def _plain_numbers(rules: Rules, dice: object) -> tuple[Die, ...] | None:
    """A roll that is given as numbers alone, sorted. In other spellings the order may matter."""
    if rules.dice.colours:
        return None
    if isinstance(dice, np.ndarray) and dice.shape == (rules.dice.number,):
        dice = dice.tolist()
    if isinstance(dice, str) and dice.isdecimal() and rules.dice.sides <= 9:
        return tuple(sorted(dice))
    if isinstance(dice, list | tuple) and {int, np.int64}.issuperset(map(type, dice)):
        return tuple(sorted(dice))
    return None


def _read_hand(rules: Rules, dice: str | Sequence[Die]) -> int:
    faces = parse_faces(rules, dice)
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
    how = "each with its colour and number, " * bool(rules.dice.colours)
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
    dice, number = rules.dice, int(digits)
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

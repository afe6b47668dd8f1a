"""The phrases of a rule file: patterns, amounts and conditions. They are matched, never run."""

import re
from collections.abc import Callable, Mapping

from yahtzee_solver.errors import quote, suggest
from yahtzee_solver.rules.model import Amount, Condition, Dice, Measure, Pattern

LARGEST_NUMBER = 1_000_000

_PATTERNS = (
    "anything",
    "4s",
    "3 alike",
    "3 or more alike",
    "3 alike + 2 alike",
    "run of 4",
    "1 2 3 4 5",
    "sum at least 20",
    "sum at most 10",
    "red dice",
    "4 of a colour",
    "5 colours",
    "2 alike + 2 alike of one colour",
)
_CONDITIONS = (
    "always",
    "made",
    "not made",
    "roll 1",
    "2 used dice",
    "3 or more used dice",
    "extra yahtzee",
    "yahtzee made",
    "yahtzee not made",
    "matching box filled",
)
_SUMS: dict[str, Measure] = {
    "sum of all dice": "sum",
    "sum of used dice": "used sum",
    "sum of unused dice": "unused sum",
    "card points": "card points",
}
_RATES: dict[str, Measure] = {"per used die": "used dice", "per unused die": "unused dice"}


class PhraseError(ValueError):
    """A phrase that means nothing. The loader adds the file and the key."""


def _plain(phrase: str) -> str:
    return " ".join(phrase.lower().replace("color", "colour").replace("+", " + ").split())


def _whole(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 8


def parse_pattern(phrase: str, dice: Dice) -> Pattern:
    """What the dice must show, such as `3 alike + 2 alike`."""
    pattern = _match_pattern(_plain(phrase), dice)
    if pattern is None:
        raise PhraseError(f"{quote(phrase)} is not a pattern. {suggest(phrase, _PATTERNS)}")
    if reason := _why_impossible(pattern, dice):
        raise PhraseError(f"no roll shows {quote(phrase)}: {reason}. Change it or the dice.")
    return pattern


def _match_pattern(text: str, dice: Dice) -> Pattern | None:
    match text.split():
        case [*groups, "of", "one", "colour"]:
            alike = _match_pattern(" ".join(groups), dice)
            return alike._replace(one_colour=True) if alike and alike.kind == "alike" else None
        case ["anything"]:
            return Pattern("anything")
        case [word] if word.endswith("s") and _whole(word[:-1]):
            return Pattern("face", (int(word[:-1]),))
        case [colour, "dice"] if colour in dice.palette:
            return Pattern("colour", (dice.palette.index(colour),))
        case ["all", "alike"]:
            return Pattern("alike", (dice.number,))
        case ["run", "of", length] if _whole(length):
            return Pattern("run", (int(length),))
        case ["sum", "at", "least", bound] if _whole(bound):
            return Pattern("sum at least", (int(bound),))
        case ["sum", "at", "most", bound] if _whole(bound):
            return Pattern("sum at most", (int(bound),))
        case [count, "colours"] if _whole(count) and 0 < int(count) < 100:
            return Pattern("same colour", (1,) * int(count))
        case [size, "or", "more", "alike"] if _whole(size):
            return Pattern("alike", (int(size),), or_more=True)
        case [size, "or", "more", "of", "a", "colour"] if _whole(size):
            return Pattern("same colour", (int(size),), or_more=True)
        case [_, *_] as faces if all(map(_whole, faces)):
            return Pattern("faces", tuple(map(int, faces)))
    sizes, _, words = zip(*(group.partition(" ") for group in text.split(" + ")), strict=True)
    if all(map(_whole, sizes)) and set(words) in ({"alike"}, {"of a colour"}):
        return Pattern("alike" if words[0] == "alike" else "same colour", tuple(map(int, sizes)))
    return None


def _why_impossible(pattern: Pattern, dice: Dice) -> str:
    kind = pattern.kind
    numbers = pattern.numbers
    if kind == "same colour" and len(numbers) > len(dice.palette):
        return f"the dice have {len(dice.palette) or 'no'} colours"
    if pattern.one_colour:
        by_colour = [
            {face % dice.sides for face, each in enumerate(dice.face_colours) if each == colour}
            for colour in dice.palette
        ]
        if len(numbers) > max(map(len, by_colour), default=0):
            return (
                f"no colour has {len(numbers)} numbers" if by_colour else "the dice have no colours"
            )
    if kind in ("face", "faces", "alike", "same colour", "run") and 0 in numbers:
        return "its numbers start at 1"
    needed = {"faces": len(numbers)} | dict.fromkeys(("alike", "same colour", "run"), sum(numbers))
    if needed.get(kind, 0) > dice.number:
        return f"it needs {needed[kind]} dice and the game has {dice.number}"
    if kind == "sum at least" and numbers[0] > dice.number * dice.sides:
        return f"the highest sum is {dice.number * dice.sides}"
    if kind == "sum at most" and numbers[0] < dice.number:
        return f"the lowest sum is {dice.number}"
    sides = max(numbers) if kind in ("face", "faces", "run") else len(numbers) * (kind == "alike")
    if sides > dice.sides:
        return f"the dice have {dice.sides} sides"
    return ""


def parse_amount(value: str | float) -> Amount:
    """A number, or terms such as `sum of all dice + 10` and `5 per used die`."""
    if not isinstance(value, str):
        return ((_bounded(value), "one"),)
    terms = _plain(value).replace(" - ", " + -").split(" + ")
    return tuple(_parse_term(term) for term in terms)


def _parse_term(term: str) -> tuple[float, Measure]:
    if (words := term.removeprefix("-")) in _SUMS:
        return 1.0 if words == term else -1.0, _SUMS[words]
    number, _, rest = term.partition(" ")
    measures: dict[str, Measure] = {"": "one", **_RATES}
    measures |= {f"times {each}": measure for each, measure in _SUMS.items()}
    if rest in measures and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", number):
        return _bounded(float(number)), measures[rest]
    known = [*_SUMS, "5 per used die", "1 per unused die", "2 times sum of all dice"]
    raise PhraseError(f"{quote(term)} is not a number or an amount. {suggest(term, known)}")


def _bounded(number: float) -> float:
    if not abs(number) <= LARGEST_NUMBER:
        raise PhraseError(f"use a number from -{LARGEST_NUMBER:,} to {LARGEST_NUMBER:,}.")
    return float(number)


def parse_condition(phrase: str, dice: Dice, kinds: Mapping[str, int]) -> Condition:
    """One test, such as `extra yahtzee`. `kinds` gives the boxes that each box name stands for."""

    def boxes(name: str) -> int:
        if name not in kinds:
            raise PhraseError(f"there is no box {quote(name)}. {suggest(name, kinds)}")
        return kinds[name]

    words = _plain(phrase).split()
    holds = "not" not in words
    if not holds:
        words.remove("not")
    condition = _match_condition(words, dice, boxes)
    if condition is None:
        known = _CONDITIONS + _PATTERNS
        raise PhraseError(f"{quote(phrase)} is not a condition. {suggest(phrase, known)}")
    return condition._replace(holds=holds)


def _match_condition(words: list[str], dice: Dice, boxes: Callable[[str], int]) -> Condition | None:
    match words:
        case ["always"]:
            return Condition("pattern", pattern=Pattern("anything"))
        case ["made"]:
            return Condition("made")
        case ["matching", "box", "filled"]:
            return Condition("matching box filled")
        case ["roll", roll] if _whole(roll):
            return Condition("roll", bounds=(int(roll), int(roll)))
        case [count, "used", "die" | "dice"] if _whole(count):
            return Condition("used dice", bounds=(int(count), int(count)))
        case [count, "or", "more", "used", "dice"] if _whole(count):
            return Condition("used dice", bounds=(int(count), dice.number))
        case ["extra", *name] if name:
            return Condition("extra", boxes=boxes("_".join(name)))
        case [*name, "made"]:
            return Condition("boxes made", boxes=boxes("_".join(name)))
    if _match_pattern(" ".join(words), dice):
        return Condition("pattern", pattern=parse_pattern(" ".join(words), dice))
    return None

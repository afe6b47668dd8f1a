"""One step of a turn as people say it: `keep 666`, `hold the threes`, `reroll 11`, or new dice."""

import re
from collections.abc import Iterator, Sequence

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.dice import parse_faces, parse_hand, parse_hold, so_many_dice
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.records.turn_text import KEEP, NONE, TurnReader, Words, show_hold, split_words
from yahtzee_solver.rules.hands import NO_DIE, Die

REROLL = ("reroll", "re-roll", "r", "throw", "toss")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1, "an": 1, "pair": 2, "both": 2} | {name: n + 1 for n, name in enumerate(_NUMBERS)}
_IDLE = ("the", "my", "of", "and", "&", "just", "only", "them", "dice", "those", "these")
_EVERYTHING = (("all",), ("everything",))


class MoveReader(TurnReader):
    """Reads the steps of a turn one at a time, each in the light of the dice on the table."""

    def read_move(self, hand: int, text: str, *, may_reroll: bool) -> int | TurnLog:
        """A hold, or a box with any points."""
        words = split_words(text)
        if not words:
            raise PositionError(f"{quote(text)} is not a move. Type keep and dice, or a box.")
        hold = self.read_hold(hand, words, may_reroll=may_reroll)
        if hold is not None:
            return hold
        box, points = self.read_box(words)
        return TurnLog(box=box, points=points)

    def read_hold(self, hand: int, words: Words, *, may_reroll: bool) -> int | None:
        """The dice that a move keeps of a hand, or None if it names a box."""
        verb = words[0]
        dice = tuple(word for word in words[1:] if word not in _IDLE)
        if verb in REROLL:
            return self._without(hand, self._chosen(hand, dice or ("all",)))
        if verb in KEEP and not dice:
            raise PositionError("Say which dice to keep, or keep none.")
        if verb in KEEP or words in _EVERYTHING:
            return self._chosen(hand, dice or words)
        is_dice = all(self.count_dice(word) or word in NONE for word in words)
        is_box = not may_reroll and self.starts_box(words)
        return self._chosen(hand, words) if is_dice and not is_box else None

    def _chosen(self, hand: int, words: Words) -> int:
        if words in _EVERYTHING:
            return hand
        dice = _spoken_dice(self.rules.hands.show(hand), words)
        return parse_hold(self.rules, " ".join(dice))

    def _without(self, hand: int, thrown: int) -> int:
        rules = self.rules
        if not self._within(thrown, hand):
            dice = f"{show_hold(rules, thrown)}: the dice are {show_hold(rules, hand)}"
            raise PositionError(f"Cannot reroll {dice}. Choose some of those.")
        for face in rules.hands.faces[thrown]:
            hand = hand if face == NO_DIE else int(rules.hands.without[hand, face])
        return hand

    def read_reroll(self, hold: int, text: str) -> int:
        """The hand after a hold, from all its dice or only the new ones."""
        rules = self.rules
        kept = show_hold(self.rules, hold)
        count = self.dice_in(split_words(text)) or len(parse_faces(rules, text))
        new = rules.dice.number - int(rules.hands.sizes[hold])
        if count == new < rules.dice.number:
            text = f"{kept} {text}"
        elif count != rules.dice.number > new:
            raise PositionError(
                f"You typed {so_many_dice(count)} ({quote(text)}), but you kept {kept} and rolled "
                f"{so_many_dice(new)}. Type just {'that' if new == 1 else 'those'}, "
                f"or all {rules.dice.number}."
            )
        hand = parse_hand(rules, text)
        self.check_roll(hold, hand)
        return hand


def _spoken_dice(hand: Sequence[Die], words: Words) -> Iterator[str]:
    """Words with `threes`, `two 3s` and `the six` spelt out as the hand's dice."""
    count = None
    for word, following in zip(words, [*words[1:], ""], strict=True):
        face = _plural(word)
        is_count = word in _COUNTS and (_plural(following) or word not in _NUMBERS)
        if word == "one" and (following in _NUMBERS or following.isdigit()) and len(words) == 2:
            is_count = True
        if word.isdecimal() and len(word) == 1 and (next_face := _plural(following)):
            is_count = _is_count(hand, int(word), next_face)
        if word == "all" and following:
            continue
        if is_count:
            count = _COUNTS.get(word) or int(word)
            continue
        if face is None and word in _NUMBERS:
            face = _COUNTS[word]
            count = 1
        yield from [word] if face is None else _showing(hand, face, count)
        count = None


def _plural(word: str) -> int | None:
    """The number in `3s`, `3's` or `threes`."""
    if digits := re.fullmatch(r"([0-9]{1,2})['\u2019]?s", word):
        return int(digits[1])
    name = {"sixes": "six", "aces": "one", "deuces": "two"}.get(word, word.removesuffix("s"))
    return _COUNTS[name] if name != word and name in _NUMBERS else None


def _is_count(hand: Sequence[Die], number: int, face: int) -> bool:
    """Whether the 2 of `2 6s` counts the sixes, or is a die of its own."""
    may_count = 1 < number <= len(_with_face(hand, face))
    if may_count and number != face and _with_face(hand, number):
        raise PositionError(
            f"That may mean {_NUMBERS[number - 1]} {face}s, or a {number} and the {face}s. "
            "Type each die that you mean."
        )
    return may_count


def _with_face(hand: Sequence[Die], face: int) -> list[str]:
    return [str(die) for die in hand if re.sub(r"\D", "", str(die)) == str(face)]


def _showing(hand: Sequence[Die], face: int, count: int | None) -> list[str]:
    """So many of the dice that show a number, or all of them."""
    found = _with_face(hand, face)
    shown = " ".join(map(str, hand))
    if len(found) < (count or 1):
        some = f"only {_NUMBERS[len(found) - 1]}" if found else "no"
        faces = str(face) if len(found) == 1 else f"{face}s"
        raise PositionError(f"The dice are {shown}, with {some} {faces}.")
    if count and count < len(found) and len(set(found)) > 1:
        raise PositionError(f"The {face}s differ in colour. Type each die that you mean.")
    return found[:count]

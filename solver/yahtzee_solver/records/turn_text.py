"""A turn as one line of text: `11666 keep 666 26666 keep 6666 36666 sixes 24`."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import find_boxes, meanings
from yahtzee_solver.io.dice import parse_faces, parse_hand, parse_hold, show_dice
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import NO_DIE

QUOTED = r'"(?:[^"\\]|\\.)*"'
KEEP = ("keep", "keeps", "kept", "hold", "holds", "held", "k", "h")
NONE = ("none", "nothing")
_FILLERS = ("roll", "rolls", "rolled", "then", "score", "scores", "scored", "in", "for", "points")
_NOTE = re.compile(rf"(?<!\S)([A-Za-z_]+)=({QUOTED}|\S+)")
_SPACES = dict.fromkeys(map(ord, ",;:=/|+[](){}>\u2192\u2013\u2014"), " ")
_FACES = {0x2680 + face: str(face + 1) for face in range(6)} | {0xFE0E: None, 0xFE0F: None}
_PAINTED = re.compile(r"([^\W\d_]+)[0-9]{1,2}(?:[a-z]$)?")
_ORDINALS = {2: "second", 3: "third", 4: "fourth"}

Words = tuple[str, ...]


def unquote(text: str) -> str:
    """Text that may be in double quotes, with the escapes of JSON."""
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]


def in_quotes(text: str, bare: str) -> str:
    """Text as it stands if it matches the pattern `bare`, and else so that `unquote` reads it."""
    if re.fullmatch(bare, text) and text.isprintable():
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())


def format_turn(rules: Rules, turn: TurnLog) -> str:
    """The line of a turn, without its player."""
    parts = [key + "=" + in_quotes(text, r'[^\s"#]+') for key, text in turn.notes.items()]
    for roll, hand in enumerate(turn.hands):
        parts.append(show_hold(rules, hand))
        parts += [f"keep {show_hold(rules, hold)}" for hold in turn.holds[roll : roll + 1]]
    if turn.box is not None:
        parts += [rules.box_ids[turn.box], *[str(turn.points)] * (turn.points is not None)]
    return " ".join(parts)


def show_hold(rules: Rules, hold: int) -> str:
    return show_dice(rules, rules.hands.show(hold)) or "none"


def split_words(text: str) -> Words:
    """The words of a move, without case, punctuation and words such as `then`."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_FACES)
    text = re.sub(r"(?<=\d)-(?=\d)", " ", text.lower().translate(_SPACES))
    words = (word.strip(".-'") for word in text.split())
    return tuple(word for word in words if word and word not in _FILLERS)


class TurnReader:
    """Reads the turns of one game's rules. It remembers what it has read, since most recurs."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.count_dice = lru_cache(None)(self._count_dice)
        self.read_box = lru_cache(None)(self._read_box)
        self._hand = lru_cache(None)(lambda words: parse_hand(rules, " ".join(words)))
        self._hold = lru_cache(None)(lambda words: parse_hold(rules, " ".join(words)))
        self._within = lru_cache(None)(self._is_within)
        self._is_box = lru_cache(None)(lambda words: bool(meanings(rules, " ".join(words))))

    def read(self, text: str) -> TurnLog:
        """A turn whose dice obey the rules. Its box is not checked against any card."""
        notes: dict[str, str] = {}
        if "=" in text:
            text = _NOTE.sub(lambda note: self._take_note(note, notes), text)
        words = split_words(text)
        cuts = [place for place, word in enumerate(words) if word in KEEP]
        *rolls, last = (
            words[start + 1 : end]
            for start, end in zip([-1, *cuts], [*cuts, len(words)], strict=True)
        )
        dice = next((n for n, word in enumerate(last) if not self._is_dice(word)), len(last))
        try:
            turn = self._turn([*rolls, last[:dice]], last[dice:])
        except PositionError:
            # The last number may begin the box's name, as in `3 of a kind`.
            name = last[dice - 1 :]
            if not (dice > 1 and name[0].isdigit() and self.starts_box(name)):
                raise
            turn = self._turn([*rolls, last[: dice - 1]], name)
        return turn._replace(notes=notes) if notes else turn

    def _take_note(self, note: re.Match[str], notes: dict[str, str]) -> str:
        key = note[1].lower()
        if key in (*KEEP, *_FILLERS) or self._is_box((key,)):
            return note[0]
        if key in notes:
            raise PositionError(f"The turn has {key}= twice. Keep one.")
        notes[key] = unquote(note[2])
        return ""

    def _count_dice(self, word: str) -> int:
        """How many dice a word is; 0 if it is something else."""
        dice = self.rules.dice
        if not dice.colours:
            return (len(word) if dice.sides < 10 else 1) * (word.isascii() and word.isdigit())
        starts = _PAINTED.findall(word) if not _PAINTED.sub("", word) else []
        is_colour = (any(each.startswith(start) for each in dice.palette) for start in starts)
        return len(starts) * all(is_colour)

    def _is_dice(self, word: str) -> bool:
        return self.count_dice(word) > 0 or word in NONE or word == "all"

    def starts_box(self, words: Words) -> bool:
        """Whether these words name a box, with or without its points."""
        return self._is_box(words) or self._is_box(words[:-1])

    def _read_box(self, words: Words) -> tuple[int, int | None]:
        """A box, and its points if they follow its name."""
        points = None
        if len(words) > 1 and re.fullmatch("[0-9]{1,9}", words[-1]) and not self._is_box(words):
            words, points = words[:-1], int(words[-1])
        return find_boxes(self.rules, [" ".join(words)], [points])[0], points

    def _turn(self, parts: list[Words], name: Words) -> TurnLog:
        if not parts[0]:
            if len(parts) == 1 and not name:
                return TurnLog()
            raise PositionError(
                f"A turn begins with its first roll, not with {quote(' '.join(name) or 'keep')}. "
                "Add the dice, or begin a remark with #."
            )
        if len(parts) == 1 and self.dice_in(parts[0]) == 2 * self.rules.dice.number:
            raise PositionError("Two rolls follow each other. Write keep and the dice between.")
        hands, holds = [self._hand(parts[0])], []
        box, points = self.read_box(name) if name else (None, None)
        for number, part in enumerate(parts[1:], start=2):
            is_last = number == len(parts)
            hold, hand = self._reroll(hands[-1], part)
            if hold == hands[-1]:
                stops = is_last and hand is None and box is not None
                if hand in (None, hold) and (stops or len(hands) == self.rules.rolls):
                    continue
                hand = hold if hand is None else hand
            self.check_hold(hands, hold)
            holds.append(hold)
            if hand is not None:
                self.check_roll(hold, hand)
                hands.append(hand)
            elif name or not is_last:
                kept = show_hold(self.rules, hold)
                raise PositionError(f"No roll follows keep {kept}. Add all the dice after it.")
        return TurnLog(0, tuple(hands), tuple(holds), box, points)

    def dice_in(self, words: Words) -> int:
        return sum(map(self.count_dice, words))

    def _reroll(self, hand: int, words: Words) -> tuple[int, int | None]:
        """The words after `keep`: the hold, then any roll, whole or only its new dice."""
        number, count = self.rules.dice.number, self.dice_in(words)
        if not words:
            raise PositionError("No dice follow keep. Write them, or keep none.")
        if words[0] == "all":
            return hand, self._hand(words[1:]) if words[1:] else None
        if stray := next((word for word in words[1:] if not self.count_dice(word)), ""):
            raise PositionError(f"{quote(stray)} stands among the dice. Put one turn on a line.")
        if words[0] in NONE:
            return self._hold(()), self._hand(words[1:]) if words[1:] else None
        is_grouped = len(words) == 2 and count > 2
        if is_grouped and count == number:
            return self._hold(words[:1]), self._hand(words)
        if not is_grouped and count <= number:
            return self._hold(words), None
        cuts = (cut for cut in range(1, len(words)) if self.dice_in(words[cut:]) == number)
        cut = next(cuts, 1)
        return self._hold(words[:cut]), self._hand(words[cut:])

    def _is_within(self, hold: int, hand: int) -> bool:
        """Whether a hand has all the dice of a hold."""
        kept, rolled = (Counter(self.rules.hands.faces[each].tolist()) for each in (hold, hand))
        del kept[NO_DIE]
        return kept <= rolled

    def check_hold(self, hands: Sequence[int], hold: int) -> None:
        """Refuse a hold after the last roll, or of dice that are not there."""
        rules = self.rules
        if len(hands) >= rules.rolls:
            extra = _ORDINALS.get(rules.rolls + 1, "further")
            allowed = "one roll" if rules.rolls == 1 else f"{rules.rolls} rolls"
            raise PositionError(
                f"There is no {extra} roll: a turn of {rules.name} has {allowed}. Choose a box."
            )
        if not self._within(hold, hands[-1]):
            kept, rolled = show_hold(rules, hold), show_hold(rules, hands[-1])
            raise PositionError(f"Cannot keep {kept}: the dice are {rolled}. Keep some of those.")

    def check_roll(self, hold: int, hand: int) -> None:
        """Refuse a roll that has lost a kept die."""
        if not self._within(hold, hand):
            kept, rolled = show_hold(self.rules, hold), show_hold(self.rules, hand)
            raise PositionError(
                f"{rolled} cannot follow keep {kept}: kept dice stay as they are. Check the dice."
            )

    def read_hold(self, hands: Sequence[int], words: Words) -> int | None:
        """The dice that a player's move keeps of the last of `hands`, or None if it names a box."""
        rules = self.rules
        if words[0] in KEEP and not words[1:]:
            raise PositionError("Say which dice to keep, or keep none.")
        if words[0] in ("reroll", "r"):
            if words[1:] in ((), ("all",)):
                return parse_hold(rules, "")
            thrown = parse_hold(rules, " ".join(words[1:]))
            if not self._within(thrown, hands[-1]):
                dice = f"{show_hold(rules, thrown)}: the dice are {show_hold(rules, hands[-1])}"
                raise PositionError(f"Cannot reroll {dice}. Choose some of those.")
            hold = hands[-1]
            for face in rules.hands.faces[thrown]:
                hold = hold if face == NO_DIE else int(rules.hands.without[hold, face])
            return hold
        dice_words = words[words[0] in KEEP :]
        if dice_words == ("all",):
            return hands[-1]
        is_dice = all(self.count_dice(word) or word in NONE for word in words)
        is_box = len(hands) >= rules.rolls and self.starts_box(words)
        if words[0] in KEEP or (is_dice and not is_box):
            return parse_hold(rules, " ".join(dice_words))
        return None

    def read_reroll(self, hold: int, text: str) -> int:
        """The hand after a hold, from all its dice or only the new ones."""
        rules = self.rules
        count = self.dice_in(split_words(text)) or len(parse_faces(rules, text))
        new = rules.dice.number - int(rules.hands.sizes[hold])
        if count == new < rules.dice.number:
            text = f"{show_hold(rules, hold)} {text}"
        elif count != rules.dice.number > new:
            wanted = "die" if new == 1 else f"{new} dice"
            raise PositionError(
                f"{quote(text)} is {count}. Type the {wanted} just rolled, "
                f"or all {rules.dice.number}."
            )
        hand = parse_hand(rules, text)
        self.check_roll(hold, hand)
        return hand

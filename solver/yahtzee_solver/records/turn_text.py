"""A turn as one line of text: `11666 keep 666 26666 keep 6666 36666 sixes 24`.

A result without dice is `sixes 24`, `full house`, `sixes 18 roll 1`, `scored 30` or `total=231`.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import find_boxes, fixed_score, meanings
from yahtzee_solver.io.dice import parse_hand, parse_hold, show_dice
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import NO_DIE
from yahtzee_solver.text import show_number

QUOTED = r'"(?:[^"\\]|\\.)*"'
KEEP = ("keep", "keeps", "kept", "hold", "holds", "held", "k", "h")
NONE = ("none", "nothing")
FILLERS = (
    *("roll", "rolls", "rolled", "then", "in", "for", "points"),
    *("score", "scores", "scored", "take", "takes", "took"),
)
_NOTE = re.compile(rf"(?<!\S)([A-Za-z_]+)=({QUOTED}|\S+)")
_SPACES = dict.fromkeys(map(ord, ",;:=/|+[](){}>\u2192\u2013\u2014"), " ")
_FACES = {0x2680 + face: str(face + 1) for face in range(6)} | {0xFE0E: None, 0xFE0F: None}
_PAINTED = re.compile(r"([^\W\d_]+)[0-9]{1,2}(?:[a-z]$)?")
_ZERO = re.compile(
    r"(?:scratch|scratched|zero|zeroed|dump|(?:cross|strike)(?: out| off)?|a zero(?: on)?)"
    r"(?: the| my)? (.+)"
)
_AMOUNT = r"-?[0-9]{1,12}(?:\.[0-9]{1,12})?"
_POINTS_ALONE = re.compile(
    rf"(?:scored?|scores)[\s:=]+({_AMOUNT})(?: points?)?|({_AMOUNT}) points?"
)
_TOTAL_ALONE = re.compile(rf"total[\s:=]+({_AMOUNT})")
_POINTS_FIRST = re.compile(r"(?:scored? )?([0-9]{1,3})(?: points?)? (?:in|on) (?:the )?(.+)")
_BONUS = re.compile(rf"(.*[0-9])\s*(?:\+|bonus[\s=]*)\s*({_AMOUNT})(?: bonus)?")
_LAST_ROLL = re.compile(
    r"[\s,(]+(?:(?:on|in|after)(?: the)? )?"
    r"(?:roll[\s=:]*([1-9][0-9]?)|(first|second|third|[1-9](?:st|nd|rd|th)) roll"
    r"|(?:(?<= [io]n )|(?<= after ))([1-9][0-9]?) rolls?)\)?(?=\s|$)"
)
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}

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
        parts.append(rules.box_ids[turn.box])
        if turn.points is not None:
            parts.append(str(turn.points))
    if turn.roll is not None:
        parts.append(f"roll {turn.roll}")
    if turn.total is not None:
        parts.append(f"total={show_number(turn.total)}")
    elif turn.paid is not None:
        paid = show_number(turn.paid)
        is_clear = turn.box is None and not TurnReader(rules).is_hand(paid)
        parts.append(f"scored {paid}" if is_clear else f"paid={paid}")
    if turn.resigns:
        parts.append("resigns")
    return " ".join(parts)


def show_hold(rules: Rules, hold: int) -> str:
    return show_dice(rules, rules.hands.show(hold)) or "none"


def split_words(text: str) -> Words:
    """The words of a move, without case, punctuation and words such as `then`."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_FACES)
    text = re.sub(r"(?<=\d)-(?=\d)", " ", text.lower().translate(_SPACES))
    words = (word.strip(".-'") for word in text.split())
    return tuple(word for word in words if word and word not in FILLERS)


def _zeroed(words: Words) -> Words:
    """The name of the box in `scratch yahtzee` or `zero ones`; nothing if the words differ."""
    found = _ZERO.fullmatch(" ".join(words))
    return tuple(found[1].split()) if found else ()


def _split_roll(text: str) -> tuple[str, int | None]:
    """A result without its `roll 2`, `on the second roll` or `in 2 rolls`, and that roll."""
    found = _LAST_ROLL.search(text)
    if found is None:
        return text, None
    word = found[1] or found[2] or found[3]
    numbers = {name: number for number, name in _ORDINALS.items()}
    roll = numbers.get(word) or int(word.rstrip("stndrh"))
    return text[: found.start()] + text[found.end() :], roll


def _with_amounts(turn: TurnLog, notes: dict[str, str]) -> TurnLog:
    """A turn without dice, with the amounts that are taken out of its notes."""
    amounts = {}
    for key in notes.keys() & {"paid", "total", "bonus"}:
        if not re.fullmatch(_AMOUNT, text := notes.pop(key)):
            raise PositionError(f"{key}= takes a number, not {quote(text)}.")
        amounts[key] = float(text)
    if "bonus" in amounts:
        amounts.setdefault("paid", (turn.points or turn.paid or 0) + amounts["bonus"])
    turn = turn._replace(paid=amounts.get("paid", turn.paid))
    if "total" in amounts and turn.is_finished:
        raise PositionError("A total is that of a finished game. Give it a line of its own.")
    return turn._replace(total=amounts.get("total", turn.total))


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
        try:
            turn = self._with_dice(text)
        except PositionError:
            if (result := self._without_dice(text)) is None:
                raise
            turn = result
        if notes and not turn.hands:
            turn = _with_amounts(turn, notes)
        return turn._replace(notes=notes) if notes else turn

    def _with_dice(self, text: str) -> TurnLog:
        words = split_words(text)
        cuts = [place for place, word in enumerate(words) if word in KEEP]
        *rolls, last = (
            words[start + 1 : end]
            for start, end in zip([-1, *cuts], [*cuts, len(words)], strict=True)
        )
        dice = next((n for n, word in enumerate(last) if not self._is_dice(word)), len(last))
        try:
            return self._turn([*rolls, last[:dice]], last[dice:])
        except PositionError:
            # The last number may begin the box's name, as in `3 of a kind`.
            name = last[dice - 1 :]
            if not (dice > 1 and name[0].isdigit() and self.starts_box(name)):
                raise
            return self._turn([*rolls, last[: dice - 1]], name)

    def _without_dice(self, text: str) -> TurnLog | None:
        """A box and its points, points alone, a total or a resignation; None if it is none."""
        text = " ".join(text.lower().split()).rstrip(".")
        bonus = None
        if text in ("resigns", "resigned", "resign"):
            return TurnLog(resigns=True)
        if alone := _POINTS_ALONE.fullmatch(text):
            return TurnLog(paid=float(alone[1] or alone[2]))
        if alone := _TOTAL_ALONE.fullmatch(text):
            return TurnLog(total=float(alone[1]))
        text, roll = _split_roll(text)
        if with_bonus := _BONUS.fullmatch(text):
            text = with_bonus[1]
            bonus = float(with_bonus[2])
        if points_first := _POINTS_FIRST.fullmatch(text):
            text = f"{points_first[2]} {points_first[1]}"
        words = split_words(text)
        if not words or all(map(self.count_dice, words)) or not self.starts_box(words):
            return None
        box, points = self.read_box(words)
        if points is None and len("".join(words)) > 1:  # A `y` alone may be meant as yes.
            points = fixed_score(self.rules, box)
        if points is None:
            title = self.rules.boxes[box].title
            raise PositionError(
                f"{title} has neither dice nor points. Put the dice before it or its points after."
            )
        paid = None if bonus is None else points + bonus
        return TurnLog(box=box, points=points, paid=paid, roll=roll)

    def is_hand(self, text: str) -> bool:
        with suppress(PositionError):
            return self._hand(split_words(text)) >= 0
        return False

    def _take_note(self, note: re.Match[str], notes: dict[str, str]) -> str:
        key = note[1].lower()
        if key in (*KEEP, *FILLERS) or self._is_box((key,)):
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
        words = _zeroed(words) or self._without_the(words)
        return self._is_box(words) or self._is_box(words[:-1])

    def _without_the(self, words: Words) -> Words:
        """`the sixes` as `sixes`, unless a box's own title begins so."""
        is_title = self._is_box(words) or self._is_box(words[:-1])
        return words[1:] if words[:1] == ("the",) and words[1:] and not is_title else words

    def _read_box(self, words: Words) -> tuple[int, int | None]:
        """A box, and its points if they follow its name. `scratch yahtzee` gives it 0."""
        points = None
        words = self._without_the(words)
        if not self._is_box(words) and (name := _zeroed(words)):
            words = name
            points = 0
        elif len(words) > 1 and re.fullmatch("[0-9]{1,9}", words[-1]) and not self._is_box(words):
            points = int(words[-1])
            words = words[:-1]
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
        hands = [self._hand(parts[0])]
        holds = []
        box, points = self.read_box(name) if name else (None, None)
        for number, part in enumerate(parts[1:], start=2):
            is_last = number == len(parts)
            hold, hand = self._reroll(hands[-1], part)
            if hold == hands[-1]:
                stops = is_last and hand is None and box is not None
                if hand in (None, hold) and (stops or len(hands) == self.rules.most_rolls):
                    continue
                hand = hold if hand is None else hand
            self.check_hold(hands, hold, self.rules.most_rolls)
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
        number = self.rules.dice.number
        count = self.dice_in(words)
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

    def check_hold(self, hands: Sequence[int], hold: int, rolls: int) -> None:
        """Refuse a hold after the last of so many rolls, or of dice that are not there."""
        rules = self.rules
        if len(hands) >= rolls:
            extra = _ORDINALS.get(rolls + 1, "further")
            allowed = "one roll" if rolls == 1 else f"{rolls} rolls"
            turn = "this turn" if rules.has_bank else f"a turn of {rules.name}"
            raise PositionError(f"There is no {extra} roll: {turn} has {allowed}. Choose a box.")
        if not self._within(hold, hands[-1]):
            kept = show_hold(rules, hold)
            rolled = show_hold(rules, hands[-1])
            raise PositionError(f"Cannot keep {kept}: the dice are {rolled}. Keep some of those.")

    def check_roll(self, hold: int, hand: int) -> None:
        """Refuse a roll that has lost a kept die."""
        if not self._within(hold, hand):
            kept = show_hold(self.rules, hold)
            rolled = show_hold(self.rules, hand)
            raise PositionError(
                f"{rolled} cannot follow keep {kept}: kept dice stay as they are. Check the dice."
            )

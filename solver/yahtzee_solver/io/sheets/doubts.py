"""The ways in which a value that was not read could change a score, or say whose it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from yahtzee_solver.errors import Field, Part, PositionError, quote
from yahtzee_solver.io.box_aliases import KINDS
from yahtzee_solver.io.boxes import LONGEST_NAME, find_box, plain
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.card_room import CardRoom
from yahtzee_solver.io.sheets.cells import has_digits, has_letters, has_words, is_score
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, mentions_striking, state_named
from yahtzee_solver.io.sheets.headings import Role, is_remark, role_of
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Leftover
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import SheetCard

_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}.*|\d\d?:\d\d.*")
_POINTS_AND_WORDS = re.compile(r"\W{0,2}\d{1,3}\D+")
_ADJUSTMENT = re.compile("bonus|penalt|straf|handicap|adjust|deduct|abzug|correction")
_BOXES_OF_OTHER_GAMES = frozenset(
    name for kind, names in KINDS.items() for name in (plain(kind), *names.split()) if len(name) > 3
)
_ADDED_POINTS = re.compile(r"(?<!\w)[+-]\d|bonus\D*\d|\d\W*bonus", re.I)
_FIRST_CELLS = 60
"""How much of a long row or column shows what kind it is."""
_FEW_CARDS = 12
_MOST_MARKS = 4
"""Beside boxes, more different words than this are remarks."""
_ABOUT_FLAGS = "Head it Used, Open or Struck, or leave open boxes blank and write 0 in the rest."
_OR_ELSE = "If it does not count, head it Note or delete it."


class Doubt(NamedTuple):
    number: int
    """Which of a leftover's texts it is about."""
    reason: tuple[Part, ...]
    """What follows the cell and its text in the refusal."""


class Doubts(Protocol):
    def about(self, leftover: Leftover) -> Doubt | None:
        """The first reason to think that something which was not read could matter."""


def _could_be(number: int, leftover: Leftover, what: str, remedy: str) -> Doubt:
    under = f" under {quote(leftover.heading)}" if leftover.heading else ""
    return Doubt(number, (f"{under}, which could be {what}. {remedy} {_OR_ELSE}",))


class RoundDoubts:
    """In a host's sheet any number could be a turn, and any flag could void one."""

    def __init__(self, labels: Labels, players: Collection[str]) -> None:
        self._labels = labels
        self._players = set(map(plain, players))

    def about(self, leftover: Leftover) -> Doubt | None:
        texts = leftover.texts
        if leftover.is_loose:
            numbers = [n for n, text in enumerate(texts) if as_number(text) or self._adds(text)]
            if len(numbers) == 1 and self._is_a_fact(leftover.heading):
                return None
        elif are_flags(texts) and len(set(texts)) > 1 and not any(map(has_digits, texts)):
            first = next(n for n, text in enumerate(texts) if text)
            return _could_be(first, leftover, "a flag on its round", "Keep only what counts.")
        else:
            numbers = [n for n, text in enumerate(texts) if self._has_points(text)]
        if not numbers:
            return None
        remedy = "Give each player a name, and each round a number."
        return _could_be(numbers[0], leftover, "a player's points", remedy)

    def _is_a_fact(self, heading: str) -> bool:
        """Whether a heading beside one number is like `Entry fee`, and unlike `Ann` or `Bonus`."""
        if not heading or self._labels.is_name(heading) or role_of(heading):
            return False
        return self._players.isdisjoint(map(plain, [heading, *heading.split()]))

    def _adds(self, text: str) -> bool:
        """Whether a remark gives a player points, as `Bob +35` does."""
        is_named = not self._players.isdisjoint(map(plain, text.split()))
        return is_named and bool(_ADDED_POINTS.search(text))

    def _has_points(self, text: str) -> bool:
        is_player = plain(text) in self._players or as_number(text) == 0
        return has_digits(text) and not is_player and not _DATE_OR_TIME.fullmatch(text)


class CardDoubts:
    """A card's total is checked against its boxes, so a card that has one leaves few doubts."""

    def __init__(self, reading: Reading, cards: Sequence[SheetCard]) -> None:
        self._labels = reading.labels
        self._rules = reading.labels.rules
        self._is_in_play = reading.wanted is Wanted.CARD_IN_PLAY
        self._cards = cards
        self._names_under: dict[str, set[str]] = defaultdict(set)
        self._room = cache(self._find_room)

    def about(self, leftover: Leftover) -> Doubt | None:
        checks = (
            self._as_named_entry,
            self._as_mistyped_box,
            self._as_told_state,
            self._as_flag,
            self._as_bonus,
            self._as_total,
            self._as_house_rule,
            self._as_unnamed_entry,
            self._as_card,
            self._as_player,
        )
        return next(filter(None, (check(leftover) for check in checks)), None)

    def _find_room(self, card: SheetCard) -> CardRoom:
        return CardRoom(self._labels, card.whole)

    def _beside(self, leftover: Leftover, number: int) -> Sequence[CardRoom]:
        """The cards that a text may be about."""
        return [self._room(leftover.cards[number])] if leftover.cards else self._all

    @cached_property
    def _all(self) -> list[CardRoom]:
        return list(map(self._room, self._cards))

    def _as_named_entry(self, leftover: Leftover) -> Doubt | None:
        """Points beside the name of a box or a bonus, outside every card."""
        labels = self._labels
        line = labels.sum(leftover.heading)
        is_bonus = line is not None and line.kind == "bonus"
        if not (is_bonus or labels.is_box(leftover.heading)):
            return None
        for number, text in enumerate(leftover.texts):
            if (is_bonus and as_number(text)) or labels.could_be_points(text):
                reason = f" for {quote(leftover.heading)}, outside every card."
                return Doubt(number, (reason, " Move it to its card, or delete it."))
        return None

    def _as_mistyped_box(self, leftover: Leftover) -> Doubt | None:
        """Points under an unknown name or none, where a card does not name all its boxes."""
        heading = leftover.heading
        is_fact = is_remark(heading) and not re.match(r"\W*\d+ ?[^\d./:-]", heading)
        if leftover.entries or is_fact or self._labels.is_name(heading):
            return None
        points = set(filter(self._labels.could_be_points, filter(is_score, set(leftover.texts))))
        if leftover.is_loose or not has_words(heading):
            points = {text for text in points if not is_dash(text)}  # That is a ruled line.
        for number in _places_of(points, leftover):
            cards = self._beside(leftover, number) if leftover.cards else self._incomplete
            if lacking := next((card for card in cards if card.lacks), None):
                return (
                    Doubt(number, self._no_such_box(heading, lacking))
                    if heading
                    else _no_box_for(number)
                )
        return None

    @cached_property
    def _incomplete(self) -> list[CardRoom]:
        return [card for card in self._all if card.lacks]

    def _no_such_box(self, name: str, card: CardRoom) -> tuple[Part, ...]:
        hint = ""
        try:
            find_box(self._rules, name)
        except PositionError as error:
            hint = str(error)
        if self._is_in_play:
            return (f". {hint} {_OR_ELSE}",)
        lacks = f", and its card lacks {', '.join(card.lacks)}. {hint}"
        return lacks, " Name every box, or choose the game with ", Field("rules"), "."

    def _as_house_rule(self, leftover: Leftover) -> Doubt | None:
        """Points under a penalty, a bonus or a box that these rules do not have."""
        key = plain(leftover.heading[:LONGEST_NAME])
        if not (_ADJUSTMENT.search(key) or key in _BOXES_OF_OTHER_GAMES):
            return None
        for number in _places_of(set(filter(as_number, set(leftover.texts))), leftover):
            if not all(card.has_total for card in self._beside(leftover, number)):
                under = f" under {quote(leftover.heading)}, which is no part of {self._rules.name}."
                return Doubt(
                    number, (under, " Choose the game with ", Field("rules"), f". {_OR_ELSE}")
                )
        return None

    def _as_told_state(self, leftover: Leftover) -> Doubt | None:
        """Words which say that a box of a card in play is struck out, open or used."""
        for number, text in enumerate(leftover.texts if self._is_in_play else ()):
            is_told = mentions_striking(text) or state_named(leftover.heading)
            if is_told and self._mentions_box(text):
                return _could_be(number, leftover, "a flag on a box", _ABOUT_FLAGS)
        return None

    def _mentions_box(self, text: str) -> bool:
        words = re.findall(r"\w+", text[:LONGEST_NAME])
        names = (words[start : start + size] for size in (1, 2, 4) for start in range(len(words)))
        return any(self._labels.is_box(" ".join(name)) for name in names)

    def _as_flag(self, leftover: Leftover) -> Doubt | None:
        """A mark that differs between boxes, and says more than their section or their points."""
        texts = set(leftover.texts)
        if not (leftover.entries and leftover.cards and 1 < len(texts) <= _MOST_MARKS):
            return None
        marks = list(self._marks(leftover))
        by_section = {(self._is_upper(leftover.entries[n]), text) for n, text, _ in marks}
        if len(by_section) == len({is_upper for is_upper, _ in by_section}) and not are_flags(
            texts
        ):
            return None
        doubtful = []
        if not are_flags(texts):
            times = Counter(leftover.texts)
            doubtful = [n for n, text, written in marks if self._may_tell(text, times, written)]
        elif any(is_raised(text) != bool(written) for _, text, written in marks):
            doubtful = [number for number, text, _ in marks if is_raised(text)]
        if not doubtful or len({text for _, text, _ in marks}) == 1:
            return None
        return _could_be(doubtful[0], leftover, "a flag on its box", _ABOUT_FLAGS)

    def _may_tell(self, text: str, times: Counter[str], written: str) -> bool:
        """Whether a word beside a blank or a 0 could say if that box is open, and is no remark."""
        is_word = bool(text) and " " not in text and (is_dash(text) or not is_score(text))
        if not (self._is_in_play and is_word) or as_number(written):
            return False
        return not written or times[text] > 1 or len(text) < 3

    def _marks(self, leftover: Leftover) -> Iterator[tuple[int, str, str]]:
        """Each text beside a box of a card that it could change, and what that box holds."""
        for number, (card, name) in enumerate(zip(leftover.cards, leftover.entries, strict=True)):
            if self._labels.boxes(name) and (self._is_in_play or not self._room(card).has_total):
                yield number, leftover.texts[number], self._labels.written_for(card.whole, name)

    def _is_upper(self, name: str) -> bool:
        return bool(self._rules.boxes[self._labels.boxes(name)[0]].face)

    def _as_bonus(self, leftover: Leftover) -> Doubt | None:
        """The points of a bonus that single turns earn, a remark on one, or a count of them."""
        for bonus, each in self._labels.turn_bonuses.items():
            alike = self._bonus_points(leftover, each) | _bonus_remarks(leftover, each)
            for number in _places_of(alike, leftover) or self._bonus_counts(leftover, bonus):
                if any(card.may_hide(bonus) for card in self._beside(leftover, number)):
                    remedy = f"Head it {bonus.capitalize()} bonus, or give the card's total."
                    return _could_be(number, leftover, f"a {bonus} bonus", remedy)
        return None

    def _bonus_points(self, leftover: Leftover, each: int) -> set[str]:
        """The multiples of a bonus, unless they are a few by chance among other numbers."""
        multiples = range(each, len(self._rules.boxes) * each, each)
        numbers = set(filter(as_number, set(leftover.texts)))
        alike = {text for text in numbers if as_number(text) in multiples}
        return alike if leftover.is_loose or 2 * len(alike) >= len(numbers) else set()

    def _bonus_counts(self, leftover: Leftover, bonus: str) -> list[int]:
        """Small numbers or ticks, if all are in the bonus's row or on cards that could have it."""
        if plain(leftover.heading[:LONGEST_NAME]) in _BOXES_OF_OTHER_GAMES:
            return []
        counts = {text: as_number(text) or is_raised(text) for text in set(leftover.texts)}
        given = {text for text, count in counts.items() if count}
        if not leftover.cards or any(
            counts[text] not in range(len(self._rules.boxes)) for text in given
        ):
            return []
        places = _places_of(given, leftover)
        if leftover.entries:
            lines = (self._labels.sum(leftover.entries[number]) for number in places)
            return places if all(line and line.bonus == bonus for line in lines) else []
        cards = (self._room(leftover.cards[number]) for number in places)
        fits = all(card.can_earn(bonus) and bonus not in card.listed for card in cards)
        return places if fits else []

    def _as_total(self, leftover: Leftover) -> Doubt | None:
        """Numbers that are mostly their cards' totals, of which one shows a bonus."""
        large = {text for text in set(leftover.texts) if not self._labels.could_be_points(text)}
        numbers = _places_of(set(filter(as_number, large)), leftover)
        fitting = 0
        doubtful = []
        for number in numbers if leftover.cards else self._first_few(numbers):
            total = as_number(leftover.texts[number]) or 0
            cards = self._beside(leftover, number)
            hidden = [card.hidden_by(total) for card in cards]
            fitting += any(each is not None for each in hidden)
            if any(hidden) and 0 not in hidden:
                doubtful.append(number)
        is_running = bool(leftover.entries) or leftover.is_loose
        if not doubtful or (2 * fitting < len(numbers) and not is_running):
            return None
        if leftover.entries and 4 * fitting < len({*leftover.cards}):
            return None
        return _could_be(doubtful[0], leftover, "a total with a bonus in it", "Head it Total.")

    def _first_few(self, numbers: list[int]) -> list[int]:
        """Among many cards, some card fits any number that stands with none of them."""
        return numbers[:_FIRST_CELLS] if len(self._cards) <= _FEW_CARDS else []

    def _as_unnamed_entry(self, leftover: Leftover) -> Doubt | None:
        """Points with no name may have slipped out of their box, and have pushed others along."""
        if leftover.heading or not leftover.cards:
            return None
        for number, text in enumerate(leftover.texts):
            card = self._room(leftover.cards[number])
            points = as_number(text)
            if not points or not self._labels.could_be_points(text) or card.has_total:
                continue
            if self._could_fill(leftover, number) if leftover.entries else points not in card.sums:
                return _no_box_for(number)
        return None

    def _could_fill(self, leftover: Leftover, number: int) -> bool:
        """Whether a blank box could hold a number, which is not merely the most that it can."""
        labels = self._labels
        name = leftover.entries[number]
        if labels.written_for(leftover.cards[number].whole, name) or are_flags(leftover.texts):
            return False
        points = as_number(leftover.texts[number])
        is_sparse = sum(map(bool, leftover.texts)) < 7
        return is_sparse and any(points in labels.scores(box)[:-1] for box in labels.boxes(name))

    def _as_card(self, leftover: Leftover) -> Doubt | None:
        """Points beside many boxes, or a total, that are not those of the card next to them."""
        if not leftover.entries:
            return None
        texts = leftover.texts[:_FIRST_CELLS]
        worded = [number for number, text in enumerate(texts) if _is_points_and_words(text)]
        if len(worded) > len(self._rules.boxes) // 2:
            return _could_be(worded[0], leftover, "a card's points", "Write only numbers there.")
        numbers = [number for number, text in enumerate(texts) if as_number(text)]
        are_totals = all(self._labels.is_total(leftover.entries[number]) for number in numbers)
        if numbers and are_totals and leftover.heading:
            return _could_be(numbers[0], leftover, "a card's total", "Fill in its boxes.")
        if leftover.cards and not self._is_in_play and self._is_second_card(leftover):
            return _could_be(0, leftover, "another card's points", "Give each card its own rows.")
        return None

    def _is_second_card(self, leftover: Leftover) -> bool:
        """Whether the first card's boxes could each hold the number beside them, and do not."""
        labels = self._labels
        card = leftover.cards[0]
        beside = {
            leftover.entries[number]: text
            for number, text in enumerate(leftover.texts[:_FIRST_CELLS])
            if leftover.cards[number] is card and labels.boxes(leftover.entries[number])
        }
        for name, text in beside.items():
            if as_number(text) not in labels.scores(labels.boxes(name)[0]):
                return False
        differs = any(labels.written_for(card.whole, name) != beside[name] for name in beside)
        return differs and len(set(beside.values())) > labels.many

    def _as_player(self, leftover: Leftover) -> Doubt | None:
        """Words that are one for each card without a player, and differ between such cards."""
        if not leftover.cards or all(card.whole.player for card in leftover.cards):
            return None
        if role_of(leftover.heading) is Role.POINTS:
            return None
        pairs = set(zip(leftover.cards, leftover.texts, strict=True))
        named = [(card, text) for card, text in pairs if _could_be_name(text)]
        is_one_each = len(named) == len(dict(named)) > len(dict(pairs)) / 2
        is_headed = role_of(leftover.heading) is Role.PLAYER
        if not (named and (is_one_each or is_headed)):
            return None
        own = {text for _, text in named}
        names = self._names_under[leftover.heading]  # Each pad of a page has its own leftover.
        names |= own
        if len(names) == 1 and not is_headed:
            return None
        number = next(n for n, text in enumerate(leftover.texts) if text in own)
        return _could_be(number, leftover, "a player's name", "Head it Player.")


def _places_of(texts: set[str], leftover: Leftover) -> list[int]:
    return [number for number, text in enumerate(leftover.texts) if text in texts] if texts else []


def _bonus_remarks(leftover: Leftover, each: int) -> set[str]:
    """Words such as `+100`. A column with many different ones explains the boxes."""
    worded = {text for text in set(leftover.texts) if text and not is_score(text)}
    remark = re.compile(rf"(?i)(?:\+ ?|bonus\D*){each}\b|\b{each}\W*bonus")
    is_legend = bool(leftover.entries) and len(worded) > _MOST_MARKS
    return set() if is_legend else set(filter(remark.search, worded))


def _no_box_for(number: int) -> Doubt:
    remedy = "check that the points line up with the boxes and that none has a decimal comma"
    return Doubt(number, (f" but no box for it. Add its name, or {remedy}.",))


def _is_points_and_words(text: str) -> bool:
    return bool(_POINTS_AND_WORDS.fullmatch(text)) and not is_score(text)


def _could_be_name(text: str) -> bool:
    is_short = len(text.split()) <= 3 and not _DATE_OR_TIME.fullmatch(text)
    return is_short and has_letters([text]) and is_raised(text) is None

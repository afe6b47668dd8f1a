"""The ways in which a value that was not read could change a score, or say whose it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple, Protocol

from yahtzee_solver.errors import Field, Part, PositionError, quote
from yahtzee_solver.io.boxes import find_box, plain
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.cells import has_digits, has_letters, has_words, is_score
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, mentions_striking, state_named
from yahtzee_solver.io.sheets.headings import Role, is_remark, role_of
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Leftover
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import SheetCard

_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}.*|\d\d?:\d\d.*")
_POINTS_AND_WORDS = re.compile(r"\W{0,2}\d{1,3}\D+")
_FIRST_CELLS = 60
"""How much of a long row or column shows what kind it is."""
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
            numbers = [n for n, text in enumerate(texts) if as_number(text)]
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

    def _has_points(self, text: str) -> bool:
        is_player = plain(text) in self._players
        return has_digits(text) and not is_player and not _DATE_OR_TIME.fullmatch(text)


class CardDoubts:
    """A card's total is checked against its boxes, so a card that has one leaves few doubts."""

    def __init__(self, reading: Reading, cards: Sequence[SheetCard]) -> None:
        self._labels = reading.labels
        self._rules = reading.labels.rules
        self._is_in_play = reading.wanted is Wanted.CARD_IN_PLAY
        self._cards = cards
        self._names_under: dict[str, set[str]] = defaultdict(set)
        self._facts = cache(self._find_facts)

    def about(self, leftover: Leftover) -> Doubt | None:
        checks = (
            self._as_named_entry,
            self._as_mistyped_box,
            self._as_flag,
            self._as_bonus,
            self._as_total,
            self._as_unnamed_entry,
            self._as_card,
            self._as_player,
        )
        return next(filter(None, (check(leftover) for check in checks)), None)

    def _find_facts(self, card: SheetCard) -> "_CardFacts":
        return _CardFacts(self._labels, card.whole)

    def _beside(self, leftover: Leftover, number: int) -> Sequence["_CardFacts"]:
        """The cards that a text may be about."""
        return [self._facts(leftover.cards[number])] if leftover.cards else self._all

    @cached_property
    def _all(self) -> list["_CardFacts"]:
        return list(map(self._facts, self._cards))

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
        if leftover.entries or is_remark(heading) or self._labels.is_name(heading):
            return None
        for number, text in enumerate(leftover.texts):
            is_rule = is_dash(text) and (leftover.is_loose or not has_words(heading))
            if is_rule or not self._labels.could_be_points(text):
                continue
            lacking = next((each for each in self._beside(leftover, number) if each.lacks), None)
            if lacking and heading:
                return Doubt(number, self._no_such_box(heading, lacking))
            if lacking:
                return _no_box_for(number)
        return None

    def _no_such_box(self, name: str, card: "_CardFacts") -> tuple[Part, ...]:
        hint = ""
        try:
            find_box(self._rules, name)
        except PositionError as error:
            hint = str(error)
        if self._is_in_play:
            return (f". {hint} {_OR_ELSE}",)
        lacks = f", and its card lacks {', '.join(card.lacks)}. {hint}"
        return lacks, " Name every box, or choose the game with ", Field("rules"), "."

    def _as_flag(self, leftover: Leftover) -> Doubt | None:
        """A mark that differs between boxes, or words that say that a box is struck out."""
        remedy = "Head it Used, Open or Struck, or leave open boxes blank and write 0 in the rest."
        if self._is_in_play:
            for number, text in enumerate(leftover.texts):
                is_told = mentions_striking(text) or state_named(leftover.heading)
                if is_told and any(map(self._labels.is_box, re.split(r"[:,;] *| ", text))):
                    return _could_be(number, leftover, "a flag on a box", remedy)
        texts = set(leftover.texts)
        if not (leftover.entries and leftover.cards and 1 < len(texts) <= 4):
            return None
        marks = list(self._marks(leftover))
        by_section = {(self._is_upper(leftover.entries[n]), text) for n, text, _ in marks}
        if len(by_section) == len({is_upper for is_upper, _ in by_section}):
            return None
        if are_flags(texts):
            is_telling = any(is_raised(text) != bool(written) for _, text, written in marks)
            doubtful = [n for n, text, _ in marks if is_raised(text) and is_telling]
        else:
            times = Counter(leftover.texts)
            doubtful = [
                number
                for number, text, written in marks
                if self._is_in_play and _is_mark(text)
                if not written or (not as_number(written) and (times[text] > 1 or len(text) < 3))
            ]
        return _could_be(doubtful[0], leftover, "a flag on its box", remedy) if doubtful else None

    def _marks(self, leftover: Leftover) -> Iterator[tuple[int, str, str]]:
        """Each text beside a box of a card that it could change, and what that box holds."""
        for number, (card, name) in enumerate(zip(leftover.cards, leftover.entries, strict=True)):
            if self._labels.boxes(name) and (self._is_in_play or not self._facts(card).has_total):
                yield number, leftover.texts[number], self._labels.written_for(card.whole, name)

    def _is_upper(self, name: str) -> bool:
        return bool(self._rules.boxes[self._labels.boxes(name)[0]].face)

    def _as_bonus(self, leftover: Leftover) -> Doubt | None:
        """The points of a bonus that single turns earn, a count of them, or a remark on one."""
        for bonus, each in self._labels.turn_bonuses.items():
            for number in self._like_bonuses(leftover, bonus, each):
                if any(card.may_hide(bonus) for card in self._beside(leftover, number)):
                    remedy = f"Head it {bonus.capitalize()} bonus, or give the card's total."
                    return _could_be(number, leftover, f"a {bonus} bonus", remedy)
        return None

    def _like_bonuses(self, leftover: Leftover, bonus: str, each: int) -> list[int]:
        """Where a leftover has values of a kind that could be this bonus."""
        most = len(self._rules.boxes)
        values = {text: as_number(text) or is_raised(text) or 0 for text in set(leftover.texts)}
        given = {text for text, value in values.items() if value}
        alike = {text for text in given if values[text] in range(each, most * each, each)}
        if 2 * len(alike) < len(given) and not leftover.is_loose:
            alike = set()
        remark = re.compile(rf"(?i)(?:\+ ?|bonus\D*){each}\b|\b{each}\W*bonus")
        if len(set(filter(has_letters_in, values))) < 3 or leftover.is_loose:
            alike |= {text for text in values if text not in given and remark.search(text)}
        found = [n for n, text in enumerate(leftover.texts) if text in alike] if alike else []
        if found or not given or any(values[text] not in range(most) for text in given):
            return found
        counts = [n for n, text in enumerate(leftover.texts) if text in given]
        if leftover.entries:
            lines = [self._labels.sum(leftover.entries[number]) for number in counts]
            is_bonus_row = all(line and line.bonus == bonus for line in lines)
            return counts if is_bonus_row else []
        cards = (self._facts(leftover.cards[number]) for number in counts if leftover.cards)
        fits = all(card.can_earn(bonus) and bonus not in card.listed for card in cards)
        return counts if fits and leftover.cards else []

    def _as_total(self, leftover: Leftover) -> Doubt | None:
        """Numbers that are mostly their cards' totals, of which one shows a bonus."""
        if not self._labels.turn_bonuses or len(self._cards) * len(leftover.texts) > 1e9:
            return None
        large = {text for text in set(leftover.texts) if not self._labels.could_be_points(text)}
        large = set(filter(as_number, large))
        numbers = [n for n, text in enumerate(leftover.texts) if text in large] if large else []
        fitting = 0
        doubtful = []
        for number in numbers if leftover.cards else numbers[:50]:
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

    def _as_unnamed_entry(self, leftover: Leftover) -> Doubt | None:
        """Points with no name may have slipped out of their box, and have pushed others along."""
        if leftover.heading or not leftover.cards:
            return None
        for number, text in enumerate(leftover.texts):
            card = self._facts(leftover.cards[number])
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


def has_letters_in(text: str) -> bool:
    return has_letters([text])


def _no_box_for(number: int) -> Doubt:
    remedy = "check that the points line up with the boxes and that none has a decimal comma"
    return Doubt(number, (f" but no box for it. Add its name, or {remedy}.",))


def _is_mark(text: str) -> bool:
    return bool(text) and " " not in text and (is_dash(text) or not is_score(text))


def _is_points_and_words(text: str) -> bool:
    return bool(_POINTS_AND_WORDS.fullmatch(text)) and not is_score(text)


def _could_be_name(text: str) -> bool:
    is_short = len(text.split()) <= 3 and not _DATE_OR_TIME.fullmatch(text)
    return is_short and has_letters([text]) and is_raised(text) is None


class _CardFacts:
    """What a card that is not yet checked leaves room for."""

    def __init__(self, labels: Labels, card: SheetCard) -> None:
        self._labels = labels
        self.card = card
        self.has_total = labels.has_total(card)

    @cached_property
    def lacks(self) -> list[str]:
        """The boxes that it does not name."""
        mask = self._labels.box_mask(self.card.names)
        return [name for box, name in enumerate(self._labels.rules.box_ids) if not mask >> box & 1]

    @cached_property
    def _points(self) -> dict[int, float]:
        pairs = zip(map(self._labels.boxes, self.card.names), self.card.written, strict=True)
        return {boxes[-1]: as_number(written) or 0 for boxes, written in pairs if boxes}

    @cached_property
    def listed(self) -> dict[str, float]:
        """What it gives for each bonus that it has an entry for."""
        pairs = zip(map(self._labels.sum, self.card.names), self.card.written, strict=True)
        return {line.bonus: as_number(text) or 0 for line, text in pairs if line and line.bonus}

    @cached_property
    def _section_bonuses(self) -> list[float]:
        tiers = [tier.points for counter in self._labels.rules.counters for tier in counter.tiers]
        return [0, *accumulate(tiers)]

    @cached_property
    def sums(self) -> set[float]:
        """The subtotals that a pad may give without a name."""
        upper_boxes = self._labels.rules.upper_boxes
        upper = sum(points for box, points in self._points.items() if upper_boxes >> box & 1)
        whole = sum(self._points.values())
        parts = (0, upper, whole - upper, whole)
        return {part + bonus for part in parts for bonus in self._section_bonuses}

    def can_earn(self, bonus: str) -> bool:
        """Whether the boxes that a bonus needs are made."""
        clause = next(each for each in self._labels.rules.bonuses if each.name == bonus)
        needed = [test.boxes for test in clause.when if test.holds and test.test == "boxes made"]
        made = sum(1 << box for box, points in self._points.items() if points)
        return all(boxes & made for boxes in needed)

    def may_hide(self, bonus: str) -> bool:
        return not self.has_total and self.can_earn(bonus)

    def hidden_by(self, total: float) -> float | None:
        """The bonus points that this total would add to the card. None if it cannot be its own."""
        labels = self._labels
        listed = sum(self.listed.get(bonus, 0) for bonus in labels.turn_bonuses)
        for earned in self._section_bonuses:
            excess = total - sum(self._points.values()) - earned
            if excess in (0, listed):
                return 0
            for bonus, each in labels.turn_bonuses.items():
                if excess in range(each, len(self._points) * each, each) and self.may_hide(bonus):
                    return excess
        return None

"""The layout with entries in lines of text, such as `Full House: 25`, among titles and remarks."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.typed import split_entries
from yahtzee_solver.io.sheets.cells import has_digits, has_words, is_date, is_score, without_days
from yahtzee_solver.io.sheets.headings import Role, is_remark, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Ledger
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import CardTable, SheetCard

_OWNER = re.compile(r"([^:=]{1,60}): *(?=[^:=]+=|[^:=\d]+ \d+,)")


class _Line(NamedTuple):
    owner: str
    """The name before a whole card, as in `Ann: ones=3 twos=6`."""
    entries: list[tuple[str, str]]
    unknown: list[tuple[str, str]]
    """What looks like an entry, and names no box or sum."""
    boxes: list[str]
    """The names of the boxes that it fills."""


def cards_in_lines(reading: Reading, ledger: Ledger) -> CardTable:
    """The cards in a page of text. A box that comes again begins another, as does an owner."""
    labels = reading.labels
    read_line = cache(partial(_read_line, reading))  # Most lines recur.
    owners = [""]
    entries: list[list[tuple[int, str, str]]] = [[]]
    seen = set[str]()
    read: list[int] = []
    unknown = []
    for number, (line, cells) in enumerate(ledger.page.rows):
        try:
            owner, own, others, boxes = read_line(tuple(cells), bool(read))
        except PositionError as error:
            raise PositionError(f"Line {line}: ", error) from None
        if owner or (not seen.isdisjoint(boxes) and labels.names_many(seen)):
            owners.append(owner)
            entries.append([])
            seen.clear()
        seen.update(boxes)
        for name, written in own:
            entries[-1].append((line, name, written))
        if own:
            read.append(number)
        for name, written in others:
            unknown.append((number, name, written, len(entries) - 1))
    cards = {n: _card(labels, owners[n], own) for n, own in enumerate(entries) if own}
    ledger.read_rows(read)
    for number, name, written, card in unknown:
        ledger.set_aside_entry(number, name, written, [cards[card]] if card in cards else [])
    return list(cards.values())


def _card(labels: Labels, owner: str, entries: list[tuple[int, str, str]]) -> SheetCard:
    """A title `Yahtzee` at either end is no entry, if the card has that box elsewhere."""
    for end in (0, -1):
        _, name, written = entries[end]
        if not written and labels.could_be_title(name):
            boxes = [labels.boxes(entry[1]) for entry in entries]
            if boxes.count(labels.boxes(name)) > 1:
                del entries[end]
    card = SheetCard.of(entries[0][0], entries)
    card.player, card.game = whose(owner)
    return card


def add_lines_around(reading: Reading, ledger: Ledger, cards: CardTable) -> None:
    """A line such as `Total: 235` beside a table is an entry, if the page has only one card."""
    for number in ledger.untouched_rows():
        row = ledger.page.rows[number]
        try:
            line = _read_line(reading, tuple(row.cells), row.line > cards[0].line)
        except PositionError as error:
            raise PositionError(f"Line {row.line}: ", error) from None
        is_one_text = len(row.cells) == 1 or has_digits(row.cells[0]) or line.entries
        unused = line.unknown if is_one_text else []  # Else its cells are judged one by one.
        entries = [(name, written) for name, written in line.entries if written]
        is_title = row.line < cards[0].line and not all(
            reading.labels.could_be_points(written) for _, written in entries
        )
        if len(cards) > 1 or line.owner or is_title:
            unused = entries + unused
        elif entries:
            ledger.read_rows([number])
            for name, written in entries:
                cards[0].add(row.line, name, written)
        for name, written in unused:
            ledger.set_aside_entry(number, name, written, [])


def _read_line(reading: Reading, cells: Sequence[str], is_begun: bool) -> _Line:
    labels = reading.labels
    owner = ""
    if (found := _OWNER.match(cells[0])) and not labels.is_name(found[1]):
        owner = found[1]
        cells = [cells[0][found.end() :], *cells[1:]]
    kept = []
    for cell in cells:
        key, colon, value = cell.partition(":")
        role = role_of(key) if colon and len(cells) > 1 and not labels.sum(key) else None
        if role is Role.PLAYER:
            owner = value.strip()
        elif role is None:
            kept.append(cell)
    try:
        pairs = _entries(labels, ",".join(kept).strip(","), is_begun)
    except PositionError:
        if reading.wanted is Wanted.CARD_IN_PLAY:
            raise
        pairs = []  # If it was meant as an entry, a finished card shows that it lacks one.
    entries = [pair for pair in pairs if labels.is_name(pair[0])]
    unknown = [pair for pair in pairs if pair not in entries]
    boxes = [name for name, written in entries if written and labels.boxes(name)]
    return _Line(owner if entries else "", entries, unknown, boxes)


@lru_cache(maxsize=4096)
def _entries(labels: Labels, text: str, is_begun: bool) -> list[tuple[str, str]]:
    """A title or a remark has no entries. A line that could be a mistyped entry is never one."""
    key = re.match(r"([^:]+):[^=]*$", text)
    if not has_words(text) or (key and role_of(key[1]) and not _is_sum(labels, key[1])):
        return []
    text = _without_decoration(text)
    if key and role_of(key[1]) is Role.POINTS and not labels.sum(key[1]):
        text = "total" + text[text.index(":") :]
    if labels.is_label(text) and not re.search(r"\(\d+\)", text) and not text[-1].isdigit():
        return [(text.rstrip(":= "), "")]
    if not _could_be_entry(labels, text, is_begun):
        return []
    try:
        return split_entries(text)
    except PositionError as error:
        raise PositionError(f"{error} Begin a remark with #.") from None


def _is_sum(labels: Labels, name: str) -> bool:
    return labels.sum(name) is not None or role_of(name) is Role.POINTS


def _without_decoration(text: str) -> str:
    """A line without its number in a list, the unit or the dice after it, and leading dots."""
    text = re.sub(r"^\d{1,2}[.)] +(?=[^\d\s=:])|(?<=\d) ?(?:pts|points)\b\.?$", "", text)
    text = re.sub(r"(?<=\d) *(?:[\u2680-\u2685 ]{5,}|\((?:\d[ ,-]*){5,6}\))$", "", text)
    text = re.sub(r"\.{2,}(?=\d+$)", " ", text)
    return text if re.search("[=:]", text) else re.sub(r",(?=\d+$)(?<!\d,)", " ", text)


def _could_be_entry(labels: Labels, text: str, is_begun: bool) -> bool:
    """Whether a line begins with a box, or has points or a sign. The first may be the title."""
    words = re.split(r"[\s,;=:]+", text)
    name = next(filter(labels.is_name, (" ".join(words[:n]) for n in range(1, 6))), "")
    if (not name or name.isdigit()) and (rest := without_days(text)) != text:
        return _could_be_entry(labels, rest.strip(" ,"), is_begun)
    if not name:
        if is_date(words[0]) or (is_remark(text) and not words[0].isdigit()):
            if "=" in text and any(map(labels.is_label, words)):
                raise PositionError("It mixes a remark with entries. Split it in two.")
            return False
        player, game = whose(text)
        if game and re.fullmatch(r"\D+", player):
            return False
    is_title = not is_begun and labels.could_be_title(name)
    begins_with_box = labels.boxes(name) and not is_title and not name.isdigit()
    has_points = any(labels.could_be_points(word) for word in words if plain(word).isdigit())
    has_sign = "=" in text or (name and ":" in text)
    ends_with_points = name and is_score(words[-1]) and labels.is_name(" ".join(words[:-1]))
    return bool(begins_with_box or has_points or has_sign or ends_with_points)

"""The layout with a row for each entry: its box, its points, and columns that say whose it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from operator import itemgetter

from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import (
    SheetRow,
    as_name,
    columns_of,
    filled_down,
    has_letters,
    is_score,
)
from yahtzee_solver.io.sheets.flags import are_flags
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, role_of
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.owners import Owners, spelled_alike
from yahtzee_solver.io.sheets.ledger import Block, Ledger
from yahtzee_solver.io.sheets.reading import Reading
from yahtzee_solver.io.sheets.written import CardTable, SheetCard

_WIDEST = 200
"""The most columns that a list has. A pad may have thousands."""


def list_table(reading: Reading, ledger: Ledger, column: int) -> CardTable | None:
    """The cards of a list whose boxes are in `column`. None if the rows are those of a pad."""
    labels = reading.labels
    rows = ledger.page.rows
    cells = ledger.page.cells
    first = _first_entry(labels, rows, column)
    top = next((row for row in reversed(range(first)) if rows[row].cells[1:]), None)
    header = SheetRow(0, []) if top is None else rows[top]
    points = _points_columns(labels, header, rows[first:], column)
    if not points:
        return None
    headings = header.cells
    headers = {row for row in range(top or 0, len(rows)) if cells[row] == headings}
    ledger.read_rows(sorted(headers))
    body = [row for row in range(first, len(rows)) if row not in headers]
    return _List(reading, ledger, header, body, column, points).cards()


def _first_entry(labels: Labels, rows: list[SheetRow], column: int) -> int:
    """The row after the heading Points, since the first box may be mistyped. Else the first box."""
    entries = (n for n, row in enumerate(rows) if row.cells[1:] and labels.boxes(row.cell(column)))
    first = next(entries, 0)
    headed = [n for n in range(first) if Role.POINTS in map(role_of, rows[n].cells[:_WIDEST])]
    return headed[-1] + 1 if headed else first


def _points_columns(
    labels: Labels, header: SheetRow, rows: list[SheetRow], column: int
) -> list[int]:
    """The columns that may have a list's points. There are none if the rows are no list."""
    if len(header.cells) > _WIDEST:
        return []
    others = {n: text for n, text in enumerate(header.cells) if n != column}
    if not others:
        is_narrow = all(len(row.cells) <= column + 2 for row in rows)
        return [column + 1] if is_narrow and _boxes_recur(labels, rows, column) else []
    headed = [n for n, text in others.items() if role_of(text) is Role.POINTS]
    has_keys = any(role_of(text) in (Role.PLAYER, *GAME_ROLES) for text in others.values())
    if not headed:
        has_players = Role.PLAYER in map(role_of, others.values())
        return [n for n, text in others.items() if has_players and labels.is_total(text)]
    if len({others[n] for n in headed}) < len(headed):
        return []  # A pad has Points under each player.
    has_sums = any(labels.sum(text) for n, text in others.items() if n not in headed)
    return headed if has_keys or has_sums or _boxes_recur(labels, rows, column) else []


def _boxes_recur(labels: Labels, rows: list[SheetRow], column: int) -> bool:
    """Whether boxes come again, with no headings in between, and beside more than their points."""
    names = Counter(row.cell(column) for row in rows if row.cells[2:])
    known = [times for name, times in names.items() if labels.is_name(name)]
    has_headings = any(role_of(row.cells[-1]) is Role.POINTS for row in rows[:_WIDEST])
    return sum(known) > max(len(known), 0.95 * len(rows)) and not has_headings


class _List:
    """The rows of a list that are entries, a column at a time."""

    def __init__(
        self,
        reading: Reading,
        ledger: Ledger,
        header: SheetRow,
        rows: list[int],
        column: int,
        headed: list[int],
    ) -> None:
        self._labels = reading.labels
        self._notes = reading.notes
        self._ledger = ledger
        self._header = header
        page = ledger.page
        points = min(headed, key=lambda place: not self._has_points(rows, place))
        self._rows = self._entries(rows, column, points)
        self._lines = [page.rows[row].line for row in self._rows]
        self._columns = columns_of(map(page.cells.__getitem__, self._rows))
        self._columns += [("",) * len(self._rows)] * (page.width + 1 - len(self._columns))
        self._names = self._columns[column]
        self._written = self._columns[points]
        self._read = {column, points}
        self._key_column = cache(lambda place: spelled_alike(self._filled(place)))
        self._groups = cache(self._find_groups)

    def _has_points(self, rows: list[int], place: int) -> bool:
        cells = [*filter(None, (self._ledger.page.rows[row].cell(place) for row in rows[:50]))]
        return 2 * sum(map(self._labels.could_be_points, cells)) > len(cells)

    def _entries(self, rows: list[int], column: int, points: int) -> list[int]:
        """A list has only entries, so an unknown name with points is a mistake, and is kept."""
        all_rows = self._ledger.page.rows
        cells = map(self._ledger.page.cells.__getitem__, rows)
        names = [own[column] if column < len(own) else "" for own in cells]
        known = set(filter(self._labels.is_name, set(names)))
        if known.issuperset(names):
            return rows
        return [
            row
            for row, name in zip(rows, names, strict=True)
            if name in known or (name and is_score(all_rows[row].cell(points)))
        ]

    def cards(self) -> CardTable:
        header = self._header
        rest = [n for n, cells in enumerate(self._columns) if n not in self._read and any(cells)]
        owners = Owners({n: header.cell(n) for n in rest}, self._filled)
        sums = {n: self._sum_headed(header.cell(n)) for n in rest if n not in owners.used}
        sums = {n: (owner, name) for n, (owner, name) in sums.items() if name}
        keys = self._keys(owners, [n for n in rest if n not in sums])
        players = owners.players(len(self._rows))
        games = owners.games(len(self._rows))
        cards = []
        card_of = dict[int, SheetCard]()
        for places in self._runs(keys):
            first = places[0]
            pick = itemgetter(*places, first)  # One more, so that a single entry is a tuple too.
            card = SheetCard(
                self._lines[first],
                pick(self._names)[:-1],
                pick(self._written)[:-1],
                pick(self._lines)[:-1],
                players[first],
                as_name(games[first]),
            )
            for n, (owner, name) in sums.items():
                if not owner or _is_called(card.player, owner):
                    self._add_sum(card, name, pick(self._columns[n])[:-1])
                    self._read.add(n)
            cards.append(card)
            card_of |= dict.fromkeys(places, card)
        self._read |= {*keys, *owners.used}
        self._ledger.read(Block(self._rows, sorted(self._read - {self._ledger.page.width})))
        self._set_aside([n for n in rest if n not in self._read], card_of)
        return cards

    def _set_aside(self, columns: list[int], card_of: dict[int, SheetCard]) -> None:
        cards = [card_of[place] for place in range(len(self._rows))] if columns else []
        for column in columns:
            block = Block(self._rows, [column])
            self._ledger.set_aside(self._header.cell(column), block, cards, self._names)

    def _sum_headed(self, heading: str) -> tuple[str, str]:
        """Whose sum a heading such as `total` or `player1_score` is, and its name."""
        if self._labels.sum(heading):
            return "", heading
        owner, name = self._labels.split_heading(heading)
        return (owner, name) if owner and self._labels.sum(name) else ("", "")

    def _filled(self, place: int) -> Sequence[str]:
        cells = self._columns[place]
        return filled_down(cells) if "" in cells else cells

    def _keys(self, owners: Owners, others: list[int]) -> list[int]:
        """The columns that tell the cards apart. While boxes recur, any that parts them is one."""
        keys = owners.with_role(Role.PLAYER, Role.GAME)
        numbered = owners.with_role(*GAME_ROLES[1:])
        owners.game = owners.with_role(Role.GAME)[:1]
        groups, cards = self._count(keys)
        for n in dict.fromkeys([*numbered, *others]):
            kinds = set(self._columns[n])
            is_needed = len(kinds) > 1 and groups < cards
            may_name_game = n in numbered and not owners.game
            if n in keys or len(kinds) > cards or not (is_needed or may_name_game):
                continue
            parted, needed = self._count([*keys, n])
            if needed != cards or (parted == groups and n not in numbered):
                continue
            is_worded = has_letters(kinds) and n not in numbered
            if is_worded and are_flags(kinds):
                continue
            keys.append(n)
            groups = parted
            if is_worded and not owners.player:
                owners.player = [n]
                self._notes.assume(f"Column {n + 1} is taken to name the players.")
            elif not owners.game:
                owners.game = [n]
        return keys

    def _find_groups(self, keys: tuple[int, ...]) -> list[list[int]]:
        """The rows that agree in these columns."""
        groups: dict[Hashable, list[int]] = defaultdict(list)
        rows = zip(*map(self._key_column, keys), strict=True) if keys else [()] * len(self._rows)
        for place, key in enumerate(rows):
            groups[key].append(place)
        return list(groups.values())

    def _count(self, keys: list[int]) -> tuple[int, int]:
        """How many groups these columns make, and how many cards it takes to hold their boxes."""

        @cache
        def cards_for(names: tuple[str, ...]) -> int:
            return max(Counter(filter(self._labels.boxes, names)).values(), default=0)

        name_at = self._names.__getitem__
        cards = [cards_for(tuple(map(name_at, places))) for places in self._groups(tuple(keys))]
        return len(cards) - cards.count(0), sum(cards)

    def _runs(self, keys: list[int]) -> Iterator[list[int]]:
        """The rows of each card. Rows with equal keys are several cards if most boxes recur."""
        labels = self._labels
        for places in self._groups(tuple(keys)):
            names = list(map(self._names.__getitem__, places))
            start = 0
            seen = set[str]()
            if len(names) - len(set(names)) > len(labels.rules.boxes) // 2:
                for end, name in enumerate(names):
                    if name in seen and labels.boxes(name):
                        yield places[start:end]
                        start = end
                        seen.clear()
                    seen.add(name)
            yield places[start:]

    def _add_sum(self, card: SheetCard, name: str, cells: Sequence[str]) -> None:
        """A sum is in each of a card's rows or in one, or it runs, or it is paid turn by turn."""
        line = self._labels.sum(name)
        values = list(filter(None, cells))
        numbers = [number for number in map(as_number, values) if number is not None]
        written = next((cell for cell in values if as_number(cell) is None), "")
        if line and line.kind == "bonus" and are_flags(values) and len(set(cells)) > 1:
            written = " ".join(values) if line.bonus in self._labels.turn_bonuses else ""
        elif line and numbers and not written:
            is_by_turn = line.kind == "bonus" and not _is_standing(cells)
            final = sum(numbers) if is_by_turn else max(numbers, key=abs)
            boxes = sum(filter(None, map(as_number, card.written)))
            if line.is_total and len(set(numbers)) > 1 and final == boxes:
                return  # A running total may leave out the bonuses, which come at the end.
            written = f"{final:.12g}"
        card.add(card.lines[-1], name, written)


def _is_standing(cells: Sequence[str]) -> bool:
    """Whether a column repeats a bonus once it is earned, and does not give it only on its turn."""
    numbers = [as_number(cell) or 0 for cell in cells]
    return numbers == sorted(numbers) and numbers.count(numbers[-1]) > 1


def _is_called(player: str, owner: str) -> bool:
    """Whether `player1` in a heading stands for this player, who may be just `1`."""
    number = re.sub(r"\D", "", owner)
    return plain(player) == plain(owner) or (bool(number) and re.sub(r"\D", "", player) == number)

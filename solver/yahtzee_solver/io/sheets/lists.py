"""The layout with a row for each entry: its box, its points, and columns that say whose it is."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import compress
from operator import itemgetter

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import SheetRow, as_name, columns_of
from yahtzee_solver.io.sheets.headings import (
    GAME_ROLES,
    Owners,
    Role,
    filled_down,
    has_letters,
    role_of,
    spelled_alike,
)
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.written import CardTable, SheetCard


def list_table(
    labels: Labels, notes: SheetNotes, header: SheetRow, rows: list[SheetRow], column: int
) -> CardTable | None:
    """The cards of a list whose boxes are in `column`. None if the rows are those of a pad."""
    others = {n: text for n, text in enumerate(header.cells) if n != column}
    headed = [n for n, text in others.items() if role_of(text) is Role.POINTS]
    if headed:
        has_keys = any(role_of(text) in (Role.PLAYER, *GAME_ROLES) for text in others.values())
        sums = [text for n, text in others.items() if n not in headed and labels.sum(text)]
        if len({others[n] for n in headed}) < len(headed):
            return None
        is_list = has_keys or sums or _boxes_recur(labels, rows, column)
    else:
        headed = [column + 1]
        is_list = not header.cells and all(len(row.cells) <= column + 2 for row in rows)
        is_list = is_list and _boxes_recur(labels, rows, column)
    return _List(labels, notes, header, rows, column, headed).cards() if is_list else None


def _boxes_recur(labels: Labels, rows: list[SheetRow], column: int) -> bool:
    """Whether boxes come again, with no headings in between, and beside more than their points."""
    names = Counter(row.cell(column) for row in rows if row.cells[2:])
    return names.total() == len(rows) > len(names) and all(map(labels.is_name, names))


class _List:
    def __init__(
        self,
        labels: Labels,
        notes: SheetNotes,
        header: SheetRow,
        rows: list[SheetRow],
        column: int,
        headed: list[int],
    ) -> None:
        self._labels, self._notes, self._header = labels, notes, header
        rows = [row for row in rows if row.cells != header.cells]
        columns = columns_of(rows)
        columns += [("",) * len(rows)] * (max(len(header.cells), *headed) + 1 - len(columns))
        points = min(headed, key=lambda n: not self._could_be_points(columns[n]))
        # A list has only entries, so an unknown name with points is a mistake, and is kept.
        is_named = {name: labels.is_name(name) for name in set(columns[column])}
        self._lines = [row.line for row in rows]
        if not all(is_named.values()):
            pairs = zip(columns[column], columns[points], strict=True)
            kept = [is_named[name] or (bool(name) and is_score(cell)) for name, cell in pairs]
            for row in compress(rows, (not each for each in kept)):
                if is_score(row.cell(points)):
                    notes.unused_line(row.line, "")
            self._lines = list(compress(self._lines, kept))
            columns = [tuple(compress(cells, kept)) for cells in columns]
        self._columns = columns
        self._names, self._written = self._columns[column], self._columns[points]
        self._key_column = cache(lambda place: spelled_alike(self._column(place)))
        self._groups = cache(self._find_groups)
        self._rest = [n for n in range(len(columns)) if n not in (column, points)]

    def _could_be_points(self, cells: Sequence[str]) -> bool:
        return 2 * sum(map(self._labels.could_be_points, cells[:50])) > len(cells[:50])

    def cards(self) -> CardTable:
        header, labels = self._header, self._labels
        owners = Owners({n: header.cell(n) for n in self._rest}, self._column)
        sums = [n for n in self._rest if labels.sum(header.cell(n)) and any(self._columns[n])]
        keys = self._keys(owners, [n for n in self._rest if n not in sums])
        players = owners.players(len(self._lines))
        games = self._column(owners.game[0]) if owners.game else ("",) * len(players)
        for n in self._rest:
            if n not in (*keys, *owners.used, *sums) and any(self._columns[n]):
                self._notes.unused_column(n, header.cell(n))
        cards = []
        for places in self._runs(keys):
            first, pick = places[0], itemgetter(*places, places[0])
            names, written = pick(self._names)[:-1], pick(self._written)[:-1]
            card = SheetCard(self._lines[first], names, written, pick(self._lines)[:-1])
            card.player, card.game = players[first], as_name(games[first])
            for n in sums:
                self._add_sum(card, header.cell(n), pick(self._columns[n])[:-1])
            cards.append(card)
        return cards

    def _column(self, place: int) -> Sequence[str]:
        cells = self._columns[place]
        return filled_down(cells) if "" in cells else cells

    def _keys(self, owners: Owners, others: list[int]) -> list[int]:
        """The columns that tell the cards apart. While boxes recur, any that parts them is one."""
        games = owners.by_role[Role.GAME]
        keys = [*owners.by_role[Role.PLAYER], *games]
        headed = [n for role in GAME_ROLES[1:] for n in owners.by_role[role]]
        owners.game = games[:1]
        groups, cards = self._count(keys)
        for n in dict.fromkeys([*headed, *others]):
            kinds = len(set(self._columns[n]))
            is_wanted = kinds > 1 and groups < cards
            if n in keys or kinds > cards or not (is_wanted or (n in headed and not owners.game)):
                continue
            parted, needed = self._count([*keys, n])
            if needed == cards and (parted > groups or n in headed):
                keys.append(n)
                groups = parted
                if n not in headed and not owners.player and has_letters(self._columns[n]):
                    owners.player = [n]
                    self._notes.assume(f"Column {n + 1} is taken to name the players.")
                elif not owners.game:
                    owners.game = [n]
        return keys

    def _find_groups(self, keys: tuple[int, ...]) -> list[list[int]]:
        """The rows that agree in these columns."""
        groups: dict[Hashable, list[int]] = defaultdict(list)
        rows = zip(*map(self._key_column, keys), strict=True) if keys else [()] * len(self._lines)
        for place, key in enumerate(rows):
            groups[key].append(place)
        return list(groups.values())

    def _count(self, keys: list[int]) -> tuple[int, int]:
        """How many groups these columns make, and how many cards it takes to hold their boxes."""
        is_box, name_at = self._labels.boxes, self._names.__getitem__
        most = cache(lambda names: max(Counter(filter(is_box, names)).values(), default=0))
        cards = [most(tuple(map(name_at, places))) for places in self._groups(tuple(keys))]
        return len(cards) - cards.count(0), sum(cards)

    def _runs(self, keys: list[int]) -> Iterator[list[int]]:
        """The rows of each card. Rows with equal keys are several cards if most boxes recur."""
        boxes, is_box = len(self._labels.rules.boxes), self._labels.boxes
        for places in self._groups(tuple(keys)):
            names = list(map(self._names.__getitem__, places))
            start, seen = 0, set[str]()
            if len(names) - len(set(names)) > boxes // 2:
                for end, name in enumerate(names):
                    if name in seen and is_box(name):
                        yield places[start:end]
                        start = end
                        seen.clear()
                    seen.add(name)
            yield places[start:]

    def _add_sum(self, card: SheetCard, name: str, cells: Sequence[str]) -> None:
        """A sum is in each of a card's rows or in one, or it runs, or it is paid turn by turn."""
        line, values = self._labels.sum(name), list(filter(None, cells))
        written = values[-1] if values else ""
        if line and len(set(values)) > 1:
            numbers = [as_number(cell) or 0 for cell in values]
            is_running = numbers == sorted(numbers) and numbers.count(numbers[-1]) > 1
            is_by_turn = line.kind == "bonus" and not is_running
            final = sum(numbers) if is_by_turn else max(numbers, key=abs)
            if line.is_total and final == sum(as_number(cell) or 0 for cell in card.written):
                return  # A running total may leave out the bonuses, which come at the end.
            written = f"{final:.12g}" if all(map(is_score, values)) else written
        card.add(SheetCard(card.line, (name,), (written,), card.lines[-1:]))

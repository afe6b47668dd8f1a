"""The layout with the boxes named along a row, and a card in each row under it.

Through a turned `View`, it is also the layout of a score pad, which has a card in each column.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import as_name, has_digits, is_score
from yahtzee_solver.io.sheets.flags import are_flags
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, cannot_matter, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.captions import heading_of, merged_names, read_captions
from yahtzee_solver.io.sheets.layouts.card_rows import Row, find_card_rows
from yahtzee_solver.io.sheets.layouts.runs import Run, find_runs
from yahtzee_solver.io.sheets.layouts.summaries import may_sum_up
from yahtzee_solver.io.sheets.layouts.view import View
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import CardTable, SheetCard


def grid_tables(reading: Reading, view: View, headers: list[int]) -> list[CardTable]:
    """The tables under some rows of headings."""
    tables = []
    for header, end in pairwise([*headers, len(view.rows)]):
        body = range(header + 1, end)
        margin = range(header if header == headers[0] and view.is_turned else 0)
        if margin and not _has_points(reading.labels, view, header, body):
            body = margin[::-1]  # This pad has its points to the left of the names.
            margin = range(0)
        tables += _tables_under(reading, view, header, body, margin)
    return tables


def _has_points(labels: Labels, view: View, header: int, rows: range) -> bool:
    named = labels.named(view.rows[header])
    return any(is_score(view.rows[row][column]) for row in rows for column in named)


def _tables_under(
    reading: Reading, view: View, header: int, body: range, margin: range
) -> list[CardTable]:
    """A table for each run of names in one row. `margin` is what a pad has left of its names."""
    tables: list[_Table] = []
    for run in find_runs(reading.labels, view, header, body):
        table = _Table(reading, view, run, header, body)
        if tables:
            table.inherit(tables[-1])
        table.read_cards()
        table.name_cards()
        table.set_aside_rows()
        for place in margin:
            table.read_margin(place)
        tables.append(table)
    read = {column for table in tables for column in table.captions.columns}
    for table in tables:
        table.set_aside_columns(read)
    if view.is_turned:
        return [table.cards for table in tables]
    cards = [card for table in tables for card in table.cards]
    return [sorted(cards, key=lambda card: card.line)]


class _Table:
    """One run of names, and the rows under it. A `row` counts from there, a `place` in the view."""

    def __init__(self, reading: Reading, view: View, run: Run, header: int, body: range) -> None:
        self._reading = reading
        self._labels = reading.labels
        self._view = view
        self._ledger = view.ledger
        self._header = header
        self._body = body
        self._run = self._with_points_as_total(run)
        self._columns = list(self._run.names)
        self._names = tuple(self._run.names.values())
        self._cells = self._cells_under(self._columns)
        self._summaries = set[int]()
        self._by_row: dict[int, SheetCard] = {}
        self._first_rows: list[int] = []
        self.captions = read_captions(self._labels, view, self._run, header, body)
        self.cards: CardTable = []

    def _with_points_as_total(self, run: Run) -> Run:
        """A column headed `pts` is the total, if a card has no other and no box holds so much."""
        labels = self._labels
        if labels.totals(tuple(run.names.values())):
            return run
        for column in run.others:
            if role_of(self._view.rows[self._header][column]) is Role.POINTS:
                numbers = list(filter(as_number, self._view.cells(self._body, column)))
                if 2 * sum(map(labels.could_be_points, numbers)) < len(numbers):
                    names = dict(sorted((run.names | {column: "Grand total"}).items()))
                    return Run(names, [each for each in run.others if each != column], run.owner)
        return run

    def _cells_under(self, columns: list[int]) -> list[tuple[str, ...]]:
        rows = map(self._view.rows.__getitem__, self._body)
        if len(columns) == 1:
            return [(cells[columns[0]],) for cells in rows]
        return list(map(itemgetter(*columns), rows))

    def inherit(self, before: "_Table") -> None:
        """The headings above one pad also head the next, as a row's date covers all its cards."""
        own = self.captions
        earlier = before.captions
        if not (self._view.is_turned or own.games):
            own.games.extend(earlier.games)
        if own.titles or self._run.owner:
            return
        headings = (self._view.rows[self._header][column] for column in self._run.others)
        may_have_own = self._view.is_turned and any(whose(text)[0] for text in headings)
        if not may_have_own or len({card.player for card in before.cards}) > 1:
            own.players.extend(earlier.players)
            own.titles.extend(earlier.titles)

    def read_cards(self) -> None:
        view = self._view
        boxes = {n: name for n, name in self._run.names.items() if self._labels.boxes(name)}
        rows = {
            row: Row(self._title(row), cells)
            for row, cells in enumerate(self._cells_under(list(boxes)))
            if self._body[row] not in view.text_rows
        }
        found, self._summaries = find_card_rows(self._reading, list(boxes.values()), rows)
        for span in self._spans(found, list(boxes.values())):
            card = self._card(span)
            self.cards.append(card)
            self._first_rows.append(span[0])
            for row in span:
                if row < len(self._body):
                    self._by_row[row] = card
        if not found and self._reading.wanted is Wanted.CARD_IN_PLAY:
            self.cards.append(self._blank_card())
        read = sorted([*self._columns, *self.captions.columns])
        self._ledger.read(view.block([self._header], self._columns))
        self._ledger.read(view.block(sorted(self._body[row] for row in self._by_row), read))

    def _title(self, row: int) -> str:
        """What a row is called: by its captions, or else by what stands before its boxes."""
        for titles in reversed(self.captions.titles):
            if titles[row]:
                return titles[row]
        cells = self._view.rows[self._body[row]]
        leading = (cells[column] for column in self._run.others if column < self._columns[0])
        return next(filter(may_sum_up, leading), "")

    def _spans(self, rows: list[int], boxes: list[str]) -> list[Sequence[int]]:
        """The rows of each card. In a game with several columns, a card has a row for each."""
        width = self._labels.columns
        if width == 1 or not rows or any(len(self._labels.boxes(name)) < width for name in boxes):
            return [[row] for row in rows]
        end = max(width, rows[-1] + 1)
        starts = range(end - width, max(rows[0] - width, -1), -width)
        return [range(start, start + width) for start in reversed(starts)]

    def _card(self, span: Sequence[int]) -> SheetCard:
        place = self._body[span[0]]
        lines = self._view.lines(place, self._columns)
        column = place if self._view.is_turned else self._columns[0]
        if len(span) == 1:
            return SheetCard(lines[0], self._names, self._cells[span[0]], lines, column=column)
        card = SheetCard(lines[0], (), (), (), column=column)
        for number, row in enumerate(span, start=1):
            cells = self._cells[row] if row < len(self._body) else [""] * len(lines)
            for line, name, cell in zip(lines, self._names, cells, strict=True):
                card.add(line, f"{name} @{number}", cell)
        return card

    def _blank_card(self) -> SheetCard:
        """Names with nothing under them are the card of a new game."""
        lines = self._view.lines(self._header, self._columns)
        return SheetCard(lines[0], self._names, ("",) * len(lines), lines)

    def name_cards(self) -> None:
        """A player's name may stand over their dice, but over nothing else that is no card."""
        rows = self._first_rows
        others = [row for row, cells in enumerate(self._cells) if row not in self._by_row]
        ignored = {row for row in others if any(self._cells[row]) and not self._is_under_name(row)}
        columns = self.captions.players
        if len(rows) == 1 < len(self._by_row) and len(self.captions.titles) < 2:
            columns = []  # Its only caption names the game's columns.
        players = merged_names(columns, rows, ignored)
        games = merged_names(self.captions.games, rows, ignored)
        own_player, own_game = _owner_named(self._run.owner)
        for row, player, game in zip(rows, players, games, strict=True):
            self._by_row[row].player = player or own_player
            self._by_row[row].game = f"{game} {own_game}".strip()
        for above, row in pairwise(rows if columns else ()):
            if not any(columns[-1][above + 1 : row + 1]):
                self._check_repeat(row, self._by_row[above])

    def _is_under_name(self, row: int) -> bool:
        titles = self.captions.titles
        return len(titles) > 1 and role_of(titles[-1][row]) is Role.ASIDE

    def _check_repeat(self, row: int, before: SheetCard) -> None:
        """One player cannot have two cards in one game, so then a blank is a missing name."""
        view = self._view
        card = self._by_row[row]
        if not card.player or card.player != before.player:
            return
        is_pad_of_several = view.is_turned and self.cards[0].player != self.cards[-1].player
        if card.game == before.game and (card.game or is_pad_of_several):
            where = self._ledger.page.name_of(view.place(self._body[row], self._columns[0]))
            raise PositionError(
                f"{where} begins a card without a player, after that of {quote(card.player)}. "
                "Add its player's name."
            )
        if not view.is_turned:
            self._reading.notes.assume("A row without a player is taken to be the one's above it.")

    def set_aside_rows(self) -> None:
        """A row of flags or remarks goes with the card before it."""
        view = self._view
        card = self.cards[0] if self.cards else None
        last = max(self._by_row, default=-1)
        for row, place in enumerate(self._body):
            if row in self._by_row:
                card = self._by_row[row]
                continue
            cells = self._cells[row]
            may_be_title = row > last and not view.is_turned and not any(map(has_digits, cells))
            if place in view.text_rows or may_be_title or not any(cells):
                continue
            title = self._title(row)
            rest = view.block([place], self._run.others)
            if row in self._summaries:
                self._ledger.set_aside(title, view.block([place], self._columns), is_summary=True)
                self._ledger.pass_over(rest)
                continue
            self._set_aside_beside_boxes(title, place, card)
            if not view.is_turned:
                self._ledger.set_aside(title, rest)

    def _set_aside_beside_boxes(self, title: str, place: int, card: SheetCard | None) -> None:
        cards = [card] * len(self._columns) if card else []
        self._ledger.set_aside(title, self._view.block([place], self._columns), cards, self._names)

    def read_margin(self, place: int) -> None:
        """A column to the left of a pad's boxes may have its one player or game."""
        cells = self._view.rows[place]
        top = min(self._run.others, default=self._columns[0])
        own = list(filter(None, cells[top : self._columns[0]]))
        above = (cells[column] for column in range(self._columns[0] - 1, -1, -1))
        title = own[-1] if own else next(filter(role_of, above), "")
        role = role_of(title)
        texts = {cells[column] for column in self._columns} - {""}
        if len(texts) != 1 or role not in (Role.PLAYER, *GAME_ROLES):
            self._set_aside_beside_boxes(title, place, self.cards[0] if self.cards else None)
            return
        self._ledger.read(self._view.block([place], self._columns))
        (text,) = texts
        for card in self.cards:
            if role is Role.PLAYER:
                card.player = card.player or as_name(text)
            else:
                card.game = card.game or text

    def set_aside_columns(self, read: set[int]) -> None:
        """Those with a box in their headings, as `ones used`, go together by the rest of it."""
        view = self._view
        rows = sorted(self._by_row, key=self._body.__getitem__)
        places = [self._body[row] for row in rows]
        cards = [self._by_row[row] for row in rows]
        beside_boxes: dict[str, dict[int, str]] = defaultdict(dict)
        for column in self._run.others:
            if column in read:
                continue
            heading = heading_of(view, self._run, self._header, column)
            if view.is_turned:
                if not _is_text(heading, [view.rows[place][column] for place in places]):
                    self._ledger.set_aside(heading, view.block(places, [column]), cards)
                continue
            rest, name = self._labels.split_heading(heading)
            if name or any(view.cells(self._body, column)):
                self._ledger.read(view.block([self._header], [column]))
            is_about_entry = rest and (self._labels.boxes(name) or name in self._names)
            cells = view.cells(self._body, column)
            if is_about_entry and (cannot_matter(rest) or not _has_own_numbers(cells)):
                beside_boxes[rest][column] = name
            else:
                self._ledger.set_aside(heading, view.block(places, [column]), cards)
        for rest, names in beside_boxes.items():
            block = view.block(places, list(names))
            each_card = [card for card in cards for _ in names]
            self._ledger.set_aside(rest, block, each_card, [*names.values()] * len(cards))


def _owner_named(owner: str) -> tuple[str, str]:
    """The player and the game that a run's headings have in them."""
    return (f"Player {owner}", "") if owner.isdigit() else whose(owner)


def _has_own_numbers(cells: Sequence[str]) -> bool:
    """Whether a column has points or counts, as under `Two pairs`, and not flags about the Twos."""
    return any(map(as_number, cells)) and not are_flags(cells)


def _is_text(first: str, others: list[str]) -> bool:
    """Whether a row of a pad is a line of text, as `fh=25, yahtzee=50` or `Ann,Name` is."""
    if any(map(is_score, others)):
        return False
    is_entry = "=" in first or (first[-1:].isdigit() and not first.isdigit())
    return is_entry or Role.PLAYER in map(role_of, others)

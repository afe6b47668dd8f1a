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
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, is_summary, role_of, whose
from yahtzee_solver.io.sheets.layouts.captions import (
    Captions,
    heading_of,
    merged_names,
    read_captions,
)
from yahtzee_solver.io.sheets.layouts.runs import Run, find_runs
from yahtzee_solver.io.sheets.layouts.summaries import (
    are_points,
    extreme_named,
    heads_no_card,
    is_extreme,
    is_legend,
)
from yahtzee_solver.io.sheets.layouts.view import View
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import CardTable, SheetCard


def grid_tables(reading: Reading, view: View, headers: list[int]) -> list[CardTable]:
    """The tables under some rows of headings."""
    tables = []
    for header, end in pairwise([*headers, len(view.rows)]):
        body = range(header + 1, end)
        margin = range(header if header == headers[0] and view.is_turned else 0)
        if margin and not _has_points(reading, view, header, body):
            margin, body = range(0), range(header - 1, -1, -1)  # The points are before the names.
        tables += _band_tables(reading, view, header, body, margin)
    return tables


def _has_points(reading: Reading, view: View, header: int, rows: range) -> bool:
    boxes = reading.labels.named(view.rows[header])
    return any(is_score(view.rows[row][column]) for row in rows for column in boxes)


def _band_tables(
    reading: Reading, view: View, header: int, body: range, margin: range
) -> list[CardTable]:
    """A table for each run of names in one row of headings."""
    tables: list[_Table] = []
    for run in find_runs(reading.labels, view, header, body):
        table = _Table(reading, view, run, header, body)
        if tables:
            table.inherit(tables[-1])
        table.read(margin)
        tables.append(table)
    read = {column for table in tables for column in table.captions.columns}
    for table in tables:
        table.set_aside_columns(read)
    if view.is_turned or len(tables) < 2:
        return [table.cards for table in tables]
    cards = [card for table in tables for card in table.cards]
    return [sorted(cards, key=lambda card: card.line)]


class _Table:
    """One run of names, and the rows under it. Rows are counted from the headings."""

    def __init__(self, reading: Reading, view: View, run: Run, header: int, body: range) -> None:
        self._reading = reading
        self._labels = reading.labels
        self._view = view
        self._header = header
        self._body = body
        self.captions: Captions = read_captions(self._labels, view, run, header, body)
        self._run = self._with_points_as_total(run)
        self._columns = list(self._run.names)
        self._names = tuple(self._run.names.values())
        boxes = [column for column, name in run.names.items() if self._labels.boxes(name)]
        self._box_names = [run.names[column] for column in boxes]
        self._box_cells = _cells_of(view, body, boxes)
        self._cells = _cells_of(view, body, self._columns)
        self._by_row: dict[int, SheetCard] = {}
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

    def read(self, margin: range) -> None:
        """Make the cards, and set aside the rows that are none."""
        view = self._view
        rows, summaries = self._card_rows()
        spans = self._spans(rows)
        self.cards = [self._card(span) for span in spans]
        self._by_row = {
            row: card for span, card in zip(spans, self.cards, strict=True) for row in span
        }
        self._name_cards([span[0] for span in spans], len(spans[0]) > 1 if spans else False)
        places = sorted(self._body[row] for row in self._by_row if row < len(self._body))
        view.ledger.read(view.block([self._header], self._columns))
        view.ledger.read(view.block(places, sorted([*self._columns, *self.captions.columns])))
        last = max(self._by_row, default=-1)
        for row, place in enumerate(self._body):
            if row in self._by_row or view.is_text(place) or not any(self._cells[row]):
                continue
            may_be_title = row > last and not any(map(has_digits, self._cells[row]))
            if view.is_turned or not may_be_title:
                self._set_aside_row(place, self._title(row), row, is_summary=row in summaries)
        for place in margin:
            self._read_margin(place)

    def _title(self, row: int) -> str:
        """What a row is called: by its captions, or else by what stands before its boxes."""
        for titles in reversed(self.captions.titles):
            if titles[row]:
                return titles[row]
        cells = self._view.rows[self._body[row]]
        leading = (cells[column] for column in self._run.others if column < self._columns[0])
        return next((cell for cell in leading if is_summary(cell) or extreme_named(cell)), "")

    def _card_rows(self) -> tuple[list[int], set[int]]:
        """The rows that are cards, and those that are known to sum up or compare cards."""
        scored = [row for row, cells in enumerate(self._box_cells) if any(map(is_score, cells))]
        scored = [row for row in scored if not self._view.is_text(self._body[row])]
        titles = {row: self._title(row) for row in scored}
        summaries = {row for row, title in titles.items() if self._is_summary(row, title, titles)}
        rows = [row for row in scored if row not in summaries]
        if len(scored) > 1:
            rows = [row for row in rows if are_points(titles[row], self._box_cells[row])]
        if self._reading.wanted is Wanted.CARD_IN_PLAY and (main := self._main_row(summaries)):
            others = (row for row in rows if row not in main)
            summaries.update(row for row in others if self._could_be_card(row))
            return main, summaries
        return rows or self._first_row(summaries), summaries

    def _is_summary(self, row: int, title: str, titles: dict[int, str]) -> bool:
        if heads_no_card(title):
            return True
        if len(titles) == 1 or (title and role_of(title) is None and not extreme_named(title)):
            return False
        if is_legend(self._labels, self._box_names, self._box_cells[row]):
            return True
        if not extreme_named(title):
            return False
        games = (
            n for n, each in titles.items() if not (heads_no_card(each) or extreme_named(each))
        )
        return is_extreme(title, self._box_cells[row], [self._box_cells[n] for n in games])

    def _main_row(self, summaries: set[int]) -> list[int]:
        """The one row that is headed Points, if there is one and all others have headings too."""
        rows = [row for row in range(len(self._body)) if row not in summaries]
        main = [row for row in rows if role_of(self._title(row)) is Role.POINTS]
        main = [row for row in main if are_points("", self._box_cells[row])] or main
        is_headed = all(self._title(row) for row in rows if any(map(is_score, self._cells[row])))
        return main if len(main) == 1 and is_headed and self._view.is_turned else []

    def _could_be_card(self, row: int) -> bool:
        return all(map(self._labels.could_be_points, filter(None, self._box_cells[row])))

    def _first_row(self, summaries: set[int]) -> list[int]:
        """Where no row has points, the first is a card all the same: a new one, or a mistyped one.

        It may lie past the last row.
        """
        if self._reading.wanted is not Wanted.CARD_IN_PLAY:
            return []
        rows = (row for row, place in enumerate(self._body) if not self._view.is_text(place))
        rows = (row for row in rows if row not in summaries and not heads_no_card(self._title(row)))
        return [next(rows, len(self._body))]

    def _spans(self, rows: list[int]) -> list[Sequence[int]]:
        """The rows of each card. In a game with several columns, a card has a row for each."""
        width = self._labels.columns
        are_apart = any(len(self._labels.boxes(name)) < width for name in self._box_names)
        if width == 1 or are_apart or not rows:
            return [[row] for row in rows]
        end = max(width, rows[-1] + 1)
        starts = range(end - width, max(rows[0] - width, -1), -width)
        return [range(start, start + width) for start in reversed(starts)]

    def _card(self, span: Sequence[int]) -> SheetCard:
        view = self._view
        is_there = span[0] < len(self._body)
        place = self._body[span[0]] if is_there else self._header
        lines = view.lines(place, self._columns)
        column = view.place(place, self._columns[0]).column
        if len(span) == 1 and is_there:
            return SheetCard(lines[0], self._names, self._cells[span[0]], lines, column=column)
        card = SheetCard(lines[0], (), (), (), column=column)
        for number, row in enumerate(span, start=1):
            cells = self._cells[row] if row < len(self._body) else [""] * len(lines)
            for line, name, cell in zip(lines, self._names, cells, strict=True):
                card.add(line, f"{name} @{number}" if len(span) > 1 else name, cell)
        return card

    def _name_cards(self, rows: list[int], are_spans: bool) -> None:
        """A player's name may stand over their dice, but over nothing else that is no card."""
        captions = self.captions
        others = (
            row for row, cells in enumerate(self._cells) if row not in self._by_row and any(cells)
        )
        ignored = {row for row in others if not self._is_under_name(row)}
        columns = captions.players
        if are_spans and len(captions.titles) < 2 and len(rows) == 1:
            columns = []  # Its only caption names the game's columns.
        players = merged_names(columns, rows, ignored)
        games = merged_names(captions.games, rows, ignored)
        own_player, own_game = _owner_named(self._run.owner)
        for card, player, game in zip(self.cards, players, games, strict=True):
            card.player = player or own_player
            card.game = f"{game} {own_game}".strip()
        for (above, before), (row, card) in pairwise(zip(rows, self.cards, strict=True)):
            if (
                card.player == before.player
                and columns
                and not any(columns[-1][above + 1 : row + 1])
            ):
                self._check_repeat(row, card, before)

    def _is_under_name(self, row: int) -> bool:
        titles = self.captions.titles
        return len(titles) > 1 and role_of(titles[-1][row]) is Role.ASIDE

    def _check_repeat(self, row: int, card: SheetCard, before: SheetCard) -> None:
        """One player cannot have two cards in one game, so then a blank is a missing name."""
        is_pad_of_several = self._view.is_turned and self.cards[0].player != self.cards[-1].player
        if card.player and card.game == before.game and (card.game or is_pad_of_several):
            place = self._view.place(self._body[row], self._columns[0])
            raise PositionError(
                f"{self._view.ledger.page.name_of(place)} begins a card without a player, after "
                f"that of {quote(before.player)}. Add its player's name."
            )
        if card.player and not self._view.is_turned:
            self._reading.notes.assume("A row without a player is taken to be the one's above it.")

    def _set_aside_row(self, place: int, title: str, row: int, *, is_summary: bool) -> None:
        """A row of flags or remarks goes with the card before it."""
        view = self._view
        cards: list[SheetCard] = []
        if not is_summary and self.cards:
            before = (each for each in range(row, -1, -1) if each in self._by_row)
            cards = [self._by_row.get(next(before, -1), self.cards[0])] * len(self._columns)
        block = view.block([place], self._columns)
        view.ledger.set_aside(title, block, cards, self._names, is_summary=is_summary)
        if is_summary:
            view.ledger.pass_over(view.block([place], self._run.others))
        elif not view.is_turned:
            view.ledger.set_aside(title, view.block([place], self._run.others))

    def _read_margin(self, place: int) -> None:
        """A column to the left of a pad's boxes may have its one player or game."""
        view = self._view
        cells = view.rows[place]
        above = (cells[column] for column in range(self._columns[0] - 1, -1, -1))
        title = next(filter(role_of, above), "")
        role = role_of(title)
        texts = {cells[column] for column in self._columns} - {""}
        if len(texts) != 1 or role not in (Role.PLAYER, *GAME_ROLES):
            self._set_aside_row(place, title, -1, is_summary=False)
            return
        view.ledger.read(view.block([place], self._columns))
        for card in self.cards:
            if role is Role.PLAYER:
                card.player = card.player or as_name(min(texts))
            else:
                card.game = card.game or min(texts)

    def set_aside_columns(self, read: set[int]) -> None:
        """Those with a box in their headings, as `ones used`, go together by the rest of it."""
        view = self._view
        rows = sorted((row for row in self._by_row if row < len(self._body)), key=self._place_of)
        places = [self._body[row] for row in rows]
        cards = [self._by_row[row] for row in rows]
        beside: dict[str, dict[int, str]] = defaultdict(dict)
        for column in self._run.others:
            if column in read:
                continue
            heading = heading_of(view, self._run, self._header, column)
            rest, name = ("", "") if view.is_turned else self._labels.split_heading(heading)
            if rest and (self._labels.boxes(name) or name in self._names):
                beside[rest][column] = name
            elif not self._is_text(heading, column, places):
                view.ledger.set_aside(heading, view.block(places, [column]), cards)
                if not view.is_turned and any(view.cells(self._body, column)):
                    view.ledger.read(view.block([self._header], [column]))
        for rest, names in beside.items():
            view.ledger.read(view.block([self._header], list(names)))
            each_cell = [card for card in cards for _ in names]
            block = view.block(places, list(names))
            view.ledger.set_aside(rest, block, each_cell, [*names.values()] * len(cards))

    def _is_text(self, heading: str, column: int, places: list[int]) -> bool:
        """Whether a row of a pad is a line of text, as `fh=25, yahtzee=50` or `Ann,Name` is."""
        if not self._view.is_turned:
            return False
        cells = [self._view.rows[place][column] for place in places]
        if any(map(is_score, cells)):
            return False
        is_entry = "=" in heading or (heading[-1:].isdigit() and not heading.isdigit())
        return is_entry or Role.PLAYER in map(role_of, cells)

    def _place_of(self, row: int) -> int:
        return self._body[row]


def _cells_of(view: View, rows: range, columns: list[int]) -> list[tuple[str, ...]]:
    if len(columns) == 1:
        return [(view.rows[row][columns[0]],) for row in rows]
    return list(map(itemgetter(*columns), map(view.rows.__getitem__, rows)))


def _owner_named(owner: str) -> tuple[str, str]:
    """The player and the game that a run's headings have in them."""
    return (f"Player {owner}", "") if owner.isdigit() else whose(owner)

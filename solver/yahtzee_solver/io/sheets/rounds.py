"""A host's sheet: what each player scored in each round, or in each whole game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.cells import (
    Page,
    SheetRow,
    as_name,
    columns_of,
    text_page,
    with_words,
)
from yahtzee_solver.io.sheets.headings import Role, filled_down, role_of, spelled_alike
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.summaries import is_summary_label
from yahtzee_solver.io.sheets.written import SheetEntry
from yahtzee_solver.text import show_number

MOST_CELLS = 100_000
_ROUND = re.compile(
    r"(?:round|turn|rd?|t|runde|runda|ronde|tour)?\W*(\d+)(?:\.0*|st|nd|rd|th)?", re.I
)
_GAME = re.compile(r"(?:game|g|spiel|spel|partie)\W*(\d+)", re.I)
_TURN = re.compile(r"(?:turn|tour|zug|beurt)s?(?:\W*(?:no|nr|number))?\W*", re.I)


@dataclass
class HostGame:
    """One game of a host's sheet. Each entry is named by the label of its round."""

    line: int
    turns: dict[str, list[SheetEntry]] = field(default_factory=dict)
    """By player, in the order of the seats."""
    totals: dict[str, SheetEntry] = field(default_factory=dict)


def host_games(labels: Labels, notes: SheetNotes, pages: list[Page]) -> list[HostGame]:
    """The games of all pages in order, each with its players' turns in the order of the rounds."""
    if sum(len(row.cells) for page in pages for row in page.rows) > MOST_CELLS:
        raise PositionError(f"This is over {MOST_CELLS:,} cells. Keep one match in it.")
    games: dict[object, HostGame] = {}
    for page in pages:
        before = len(games)
        for header, rows in _tables(notes, with_words(page.rows)):
            for key, player, entry in _Table(labels, notes, header, rows).entries():
                game = games.setdefault((page.tab, header.line, key), HostGame(header.line))
                turns, line = game.turns.setdefault(player, []), labels.sum(entry.name)
                if not (line and line.is_total):
                    turns.append(entry)
                elif entry.written and game.totals.setdefault(player, entry) is not entry:
                    raise PositionError(f"Line {entry.line} is a second total for {quote(player)}.")
        if page.tab and len(games) == before:
            notes.unused("tab", page.tab)
    for game in games.values():
        for player, turns in game.turns.items():
            turns[:] = _in_order(notes, player, turns)
        _settle_totals(notes, game)
    return list(games.values())


def has_rounds(text: str) -> bool:
    """Whether some text has a row of headings with points under it."""
    try:
        return any(_tables(SheetNotes(), with_words(text_page(text).rows)))
    except PositionError:
        return False


def _tables(notes: SheetNotes, rows: list[SheetRow]) -> Iterator[tuple[SheetRow, list[SheetRow]]]:
    """Each row of headings that has points under it, with the rows down to the next."""
    starts = [
        place
        for place, (row, below) in enumerate(pairwise(rows))
        if _is_header(row) and not _is_header(below) and any(map(_has_digits, below.cells[1:]))
    ]
    for start, end in pairwise([*starts, len(rows)]):
        body = [row for row in rows[start + 1 : end] if row.cells[1:] or _number(row.cells[0])]
        yield rows[start], body
    for row in rows[: starts[0]] if starts else ():
        if any(map(is_score, row.cells[1:])):
            notes.unused_line(row.line, row.cells[0])


def _has_digits(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_header(row: SheetRow) -> bool:
    first, *rest = row.cells
    if not rest or _number(first):
        return False
    is_keyed = not first or role_of(first) is not None
    return not any(map(is_score, row.cells)) if not is_keyed else _heads(first, rest)


def _heads(first: str, rest: list[str]) -> bool:
    """Rounds may be headed by their numbers, but a total is a row of points."""
    numbers = [as_number(cell) for cell in rest if is_score(cell)]
    return role_of(first) is not Role.POINTS and numbers == list(range(1, len(numbers) + 1))


def _number(label: str) -> int | None:
    if (number := as_number(label)) is not None:
        return int(number) if number.is_integer() else None
    found = _ROUND.fullmatch(label[:20])
    return int(found[1]) if found else None


class _Table:
    def __init__(
        self, labels: Labels, notes: SheetNotes, header: SheetRow, rows: list[SheetRow]
    ) -> None:
        self._labels, self._notes, self._header, self._rows = labels, notes, header, rows
        self._columns = [cells[1:] for cells in columns_of([header, *rows])]
        self._free = list(range(len(self._columns)))

    def _take(self, *roles: Role) -> list[str]:
        """The cells of the first column that has one of these roles; blanks if there is none."""
        for role, place in ((role, place) for role in roles for place in self._free):
            heading = self._header.cell(place)
            if role is (Role.ROUND if _TURN.fullmatch(heading) else role_of(heading)):
                return self._take_column(place)
        return [""] * len(self._rows)

    def _take_column(self, place: int) -> list[str]:
        self._free.remove(place)
        return list(self._columns[place])

    def entries(self) -> Iterator[tuple[str, str, SheetEntry]]:
        """Each cell of points, with its game and its player."""
        players, games = (
            [*spelled_alike(self._take(Role.PLAYER))],
            filled_down(self._take(Role.GAME)),
        )
        rounds, first = self._take(Role.ROUND, Role.NUMBER), self._columns[0]
        if 0 in self._free and not any(rounds) and not any(players):
            is_unheaded = not self._header.cells[0]
            is_numbered = _number(first[0]) and (is_unheaded or not is_score(first[0]))
            if is_numbered or _GAME.fullmatch(first[0]):
                rounds = self._take_column(0)
            elif is_unheaded or not _has_digits("".join(first)):
                players = self._take_column(0)
        is_box = self._labels.is_box
        named = [n for n in self._free if all(map(is_box, filter(None, self._columns[n][:3])))]
        named = [n for n in named if any(self._columns[n][:3])]
        boxes = self._take_column(named[0]) if named else [""] * len(rounds)
        has_players, has_rounds = any(players), any(rounds)
        places = self._points_columns(by_player=not has_players)
        are_single = len({*zip(games, players, strict=True)}) == len(games)
        if has_players and not has_rounds and are_single:
            rounds = ["total"] * len(rounds)  # A player's only row has the whole game's points.
        labels = map(self._header.cell, places) if has_players else rounds
        by_game = any(map(_GAME.fullmatch, labels))
        for n, row in enumerate(self._rows):
            for place in places:
                heading, cell = self._header.cell(place), row.cell(place)
                label = rounds[n]
                if has_players:
                    label = label if role_of(heading) is Role.POINTS else heading
                if is_summary_label(games[n]) or self._is_summary(label, players[n], has_players):
                    self._notes.unused_line(row.line, games[n] or label or players[n])
                    continue
                if by_game and self._labels.sum(label):  # It adds up the games, and is not one.
                    self._notes.unused("sum", heading if has_players else label)
                    continue
                game = games[n]
                if _GAME.fullmatch(label) or (game and not has_players and not has_rounds):
                    game, label = label or game, "total"
                player = as_name(players[n] if has_players else heading)
                written = f"{boxes[n]} {cell}".strip() if is_score(cell) else cell
                yield game, player, SheetEntry(row.line, label, written)

    def _is_summary(self, label: str, player: str, has_players: bool) -> bool:
        if has_players:
            return not player or bool(self._labels.sum(player))
        return is_summary_label(label) and not self._labels.sum(label)

    def _points_columns(self, by_player: bool) -> list[int]:
        places = []
        for place in self._free:
            heading, cells = self._header.cell(place), [*filter(None, self._columns[place])]
            role, line = role_of(heading), self._labels.sum(heading)
            if by_player:
                is_sum = line or (" " in heading and is_summary_label(heading))
                is_used = heading and not role and not is_sum
            else:
                is_round = _number(heading) or _GAME.fullmatch(heading) or role is Role.POINTS
                is_used = bool(is_round or line)
            if is_used and (not cells or 2 * sum(map(_is_turn, cells)) >= len(cells)):
                places.append(place)
            elif cells:
                self._notes.unused_column(place, heading)
        names = [self._header.cell(place) for place in places]
        for name in (name for name in names if names.count(name) > 1):
            raise PositionError(f"Two columns are headed {quote(name)}. Give each its own name.")
        return places


def _is_turn(cell: str) -> bool:
    return _has_digits(cell) or is_dash(cell) or cell.lower() == "out"


def _in_order(notes: SheetNotes, player: str, turns: list[SheetEntry]) -> list[SheetEntry]:
    """A player's turns by round, without the blanks after the last."""
    for line, label, written in turns:
        if label and not _number(label) and as_number(written) != 0 and written:
            raise PositionError(
                f"Line {line}: {quote(label)} is no round. Number each round, and add a bonus to "
                "the turn that earned it."
            )
    turns = [turn for turn in turns if _number(turn.name) or not turn.name]
    if all(turn.name for turn in turns):
        turns.sort(key=lambda turn: _number(turn.name) or 0)
        for due, turn in enumerate(turns, start=1):
            if _number(turn.name) != due:
                raise PositionError(
                    f"Line {turn.line} has round {_number(turn.name)} where {quote(player)} needs "
                    f"round {due}. Give each round once, and each game its own headings."
                )
    while turns and not _has_digits(turns[-1].written):
        if mark := turns.pop().written:
            notes.assume(f"{quote(mark)} after a player's last points is taken as no turn.")
    for number, (line, _, written) in enumerate(turns, start=1):
        if not _has_digits(written):
            raise PositionError(
                f"Line {line}: {quote(player)} has {quote(written) if written else 'a blank'} in "
                f"round {number}, and points after it. Write that turn's points, or 0."
            )
    return turns


def _settle_totals(notes: SheetNotes, game: HostGame) -> None:
    """Check the totals beside turns, which then add nothing. They also show running totals."""
    points = {
        player: [as_number(turn.written.split()[-1]) or 0 for turn in turns]
        for player, turns in game.turns.items()
        if turns and all(is_score(turn.written) for turn in turns)
    }
    totals = {
        player: as_number(game.totals[player].written) for player in points.keys() & game.totals
    }
    rises = all(each == sorted(each) for each in points.values())
    longest = max(map(len, points.values()), default=0)
    if rises and totals and all(total == points[player][-1] for player, total in totals.items()):
        if longest > 1:
            notes.assume("Each cell is taken as the total so far, since the last one is the total.")
        for player, each in points.items():
            game.turns[player] = [
                turn._replace(written=show_number(after - before))
                for turn, (before, after) in zip(
                    game.turns[player], pairwise([0, *each]), strict=True
                )
            ]
        totals = dict.fromkeys(totals)
    elif rises and longest > 3 and not totals:
        raise PositionError(
            "Every player's numbers only rise, so they may be totals so far, and not the points "
            "of turns. Add a row called Total, which settles that."
        )
    for player, total in totals.items():
        line = game.totals.pop(player).line
        if total not in (None, made := sum(points[player])):
            raise PositionError(
                f"Line {line}: the total of {quote(player)} is {show_number(total or 0)}, but the "
                f"rounds add up to {show_number(made)}. Correct one or the other."
            )

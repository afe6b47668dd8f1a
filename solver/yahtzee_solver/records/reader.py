"""Game records from text: headings that set up a game, then one turn a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from yahtzee_solver.errors import (
    Message,
    RecordError,
    YahtzeeError,
    nearest,
    quote,
    suggest,
)
from yahtzee_solver.position import Position
from yahtzee_solver.records.headings import HeadingReader
from yahtzee_solver.records.lines import (
    HEADINGS,
    LONGEST_LINE,
    NAMED,
    REMARKS,
    START,
    Line,
    RecordBlock,
    split_blocks,
)
from yahtzee_solver.records.record import (
    Problem,
    Record,
    TurnLog,
    check_players,
    find_player,
    name_key,
)
from yahtzee_solver.records.turn_text import TurnReader, split_words, unquote
from yahtzee_solver.records.typed_cards import read_start, settled_card
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import built_in_name
from yahtzee_solver.text import printable

LARGEST_FILE = 25_000_000
_NUMBERING = re.compile(r"(?:(?:turn|round)\s*\d{1,2}[.):]?|\d{1,2}[.):]|[-*\u2022])\s+", re.I)

Report = Callable[[Problem], None]


def parse_records(
    text: str,
    source: str = "",
    *,
    rules: Rules | None = None,
    changes: Mapping[str, object] | None = None,
    report: Report | None = None,
    default: str = "yahtzee",
) -> list[Record]:
    """The games in some text. `rules` replaces the rules that it names, and `changes` alters them.

    The first bad line raises `RecordError`. With `report`, each goes there instead, and its game
    is left out. A game that names no rules is of the `default` ones.
    """
    reader = _Reader(source, HeadingReader(source, rules, changes or {}, default), report)
    return [record for block in split_blocks(text) for record in reader.games(block)]


class _Reader:
    """Turns blocks into games, and reports their bad lines."""

    def __init__(self, source: str, headings: HeadingReader, report: Report | None) -> None:
        self._source = printable(source)
        self._report = report
        self._headings = headings
        self._reported: set[int] = set()
        self._numbers = count(1)

    def games(self, block: RecordBlock) -> Iterator[Record]:
        try:
            blank, reader = self._headings.read(block)
        except YahtzeeError as error:
            next(self._numbers)
            self._fail(self._headings.line, error)
            return
        game = _Game(blank, reader)
        for line in block.body:
            if line.after_gap and game.is_full:
                yield from game.finish(next(self._numbers))
                game = _Game(replace(blank, line=line.number, title="", seed=None), reader)
            try:
                game.add(line)
            except YahtzeeError as error:
                game.is_broken = True
                self._fail(line.number, error)
        yield from game.finish(next(self._numbers))

    def _fail(self, line: int, error: YahtzeeError) -> None:
        problem = Problem(self._source, line, Message(error))
        if self._report is None:
            raise RecordError(problem.in_full) from None
        if line not in self._reported:
            self._reported.add(line)
            self._report(problem)


class _Game:
    """A game being read."""

    def __init__(self, blank: Record, reader: TurnReader) -> None:
        self.is_broken = False
        self._blank = blank
        self._reader = reader
        self._players = list(blank.players)
        self._cards: dict[int, Position] = {}
        self._turns: list[TurnLog] = []
        self._filled: Counter[int] = Counter()
        self._seat = -1

    @property
    def is_full(self) -> bool:
        """Whether every player has had a line for each box."""
        boxes = len(self._blank.rules.boxes)
        seats = range(len(self._players) or 1)
        return all(self._filled[seat] >= boxes for seat in seats)

    def finish(self, number: int) -> Iterator[Record]:
        if not self.is_broken:
            players = tuple(self._players) or ("",)
            turns = tuple(self._turns)
            cards = self._cards
            yield replace(self._blank, players=players, turns=turns, cards=cards, number=number)

    def add(self, line: Line) -> None:
        if len(line.text) > LONGEST_LINE:
            raise RecordError(f"The line is over {LONGEST_LINE:,} characters. Write a turn a line.")
        name, text = self._split_name(line.text)
        if start := START.fullmatch(text):
            self._add_card(name, start[1].lower(), start[2])
            return
        if name is None and not any(map(str.isalnum, text)) and not split_words(text):
            return
        if not self._turns and name not in self._players and (game := built_in_name(text)):
            raise RecordError(
                f"{quote(line.text)} is no heading, and has no dice. Did you mean 'rules'? "
                f"Write rules: {game}, or give the turn's dice or points."
            )
        try:
            turn = self._reader.read(text)
        except YahtzeeError:
            self._filled[self._seat_of(name) if name in (None, *self._players) else -1] += 1
            if name and not self._players and not any(map(str.isdigit, text)):
                self._refuse_as_heading(name, text)
            raise
        if not (turn.hands or turn.notes or turn.is_finished):
            raise RecordError("The line has no dice. Write each turn on one line, after its name.")
        self._seat = self._seat_of(name)
        is_last = turn.resigns or turn.total is not None
        self._filled[self._seat] += len(self._blank.rules.boxes) if is_last else 1
        if self._turns and not self._turns[-1].is_finished and not self.is_broken:
            raise RecordError(
                f"The turn before this one, on line {self._turns[-1].line}, has no box. "
                "Add it, and keep each turn on one line."
            )
        self._turns.append(turn._replace(player=self._seat, line=line.number))

    def _refuse_as_heading(self, name: str, text: str) -> None:
        """Raise if an unreadable line is more likely a misspelt heading than a player's turn."""
        headings = HEADINGS[: -len(REMARKS)]
        if nearest(name.lower(), headings) or not self._reader.starts_box(split_words(text)):
            cause = f"{quote(name)} is no heading, and has no dice."
            raise RecordError(f"{cause} {suggest(name.lower(), headings)}") from None

    def _split_name(self, text: str) -> tuple[str | None, str]:
        if numbering := _NUMBERING.match(text):
            text = text[numbering.end() :]
        named = NAMED.fullmatch(text) if ":" in text else None
        if named is None or (START.fullmatch(text) and not START.fullmatch(named[2])):
            return None, text
        name = named[1].strip()
        words = split_words(name)
        is_dice = self._reader.dice_in(words[:1]) and (len(words) > 1 or words[0].isdigit())
        return (None, text) if is_dice and name not in self._players else (unquote(name), named[2])

    def _seat_of(self, name: str | None) -> int:
        players = self._players
        if name is None:
            if players and not self._blank.players and len(players) > 1:
                raise RecordError("Other turns name their player. Begin this one with a name too.")
            return (self._seat + 1) % (len(players) or 1)
        if self._blank.players or name_key(name) in map(name_key, players):
            return find_player(players, name)
        if not players and (self._turns or self._cards):
            raise RecordError("Earlier lines name no player. Add a players: line above them.")
        check_players([*players, name])
        players.append(name)
        return len(players) - 1

    def _add_card(self, name: str | None, kind: str, text: str) -> None:
        if name is None and len(self._players) > 1:
            raise RecordError(f"Whose card is this? Begin with a name, as in Ann: {kind} ...")
        seat = 0 if name is None else self._seat_of(name)
        if self._filled[seat]:
            raise RecordError("A player has one card, before any turn. Begin a new game with game:")
        if kind == "card" and self._blank.version < 3:
            text = settled_card(self._blank.rules, text)
        self._cards[seat] = position = read_start(self._blank.rules, kind, text)
        self._filled[seat] = position.filled.bit_count()

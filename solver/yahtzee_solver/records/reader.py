"""Game records from text: headings that set up a game, then one turn a line."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from yahtzee_solver.errors import PositionError, RecordError, YahtzeeError, quote, suggest, worded
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.rule_files import find_rule_file, load_rules
from yahtzee_solver.position import Position
from yahtzee_solver.records.lines import (
    HEADINGS,
    LONGEST_LINE,
    NAMED,
    REMARKS,
    START,
    Block,
    Line,
    split_blocks,
)
from yahtzee_solver.records.record import VERSION, Problem, Record, TurnLog, check_players, name_key
from yahtzee_solver.records.turn_text import QUOTED, TurnReader, split_words, unquote
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules, parse_rules, parse_value
from yahtzee_solver.text import printable

LARGEST_FILE = 25_000_000
_ENDED_BY = {"rules": ("joker", "set", "|"), "format": ("setting",)}
"""A heading ends what earlier games said under these others."""
_NUMBERING = re.compile(r"(?:(?:turn|round)\s*\d{1,2}[.):]?|\d{1,2}[.):]|[-*\u2022])\s+", re.I)

Report = Callable[[Problem], None]


def parse_records(
    text: str,
    source: str = "",
    *,
    rules: Rules | None = None,
    changes: Mapping[str, object] | None = None,
    report: Report | None = None,
) -> list[Record]:
    """The games in some text. `rules` replaces the rules that it names, and `changes` alters them.

    The first bad line raises `RecordError`. With `report`, each goes there instead, and its game
    is left out.
    """
    reader = _Reader(source, rules, changes or {}, report)
    return [record for block in split_blocks(text) for record in reader.games(block)]


class _Reader:
    """Turns blocks into games, with the headings that carry over from one to the next."""

    def __init__(
        self, source: str, rules: Rules | None, changes: Mapping[str, object], report: Report | None
    ) -> None:
        self._source, self._folder = printable(source), Path(source).parent
        self._rules, self._changes, self._report = rules, changes, report
        self._standing: dict[str, list[Line]] = {}
        self._readers: dict[object, TurnReader] = {}
        self._reported: set[int] = set()
        self._numbers = count(1)
        self._line = 0
        """The line being read, to which any error belongs."""

    def games(self, block: Block) -> Iterator[Record]:
        self._inherit(block)
        try:
            blank, reader = self._set_up(block)
        except YahtzeeError as error:
            next(self._numbers)
            self._fail(error)
            return
        game = _Game(blank, reader)
        for line in block.body:
            if line.after_gap and game.is_full:
                yield from game.finish(next(self._numbers))
                game = _Game(replace(blank, line=line.number, title="", seed=None), reader)
            self._line = line.number
            try:
                game.add(line)
            except YahtzeeError as error:
                game.is_broken = True
                self._fail(error)
        yield from game.finish(next(self._numbers))

    def _fail(self, error: YahtzeeError) -> None:
        problem = Problem(self._source, self._line, str(error))
        if self._report is None:
            raise RecordError(problem) from None
        if self._line not in self._reported:
            self._reported.add(self._line)
            self._report(problem)

    def _inherit(self, block: Block) -> None:
        own = block.headings
        ended = {"game", "seed", "target", *(k for key in own for k in _ENDED_BY.get(key, ()))}
        headings = {} if "version" in own else self._standing
        headings = {key: lines for key, lines in headings.items() if key not in ended}
        for key, lines in own.items():
            repeats = key in ("set", "setting")
            latest = {line.text.partition("=")[0]: line for line in headings.get(key, [])}
            headings[key] = [*latest.values(), *lines] if repeats else lines
        block.headings = self._standing = headings

    def _text(self, block: Block, key: str) -> str:
        """The value of a heading that a game has at most once."""
        self._line = block.last(key).number
        if len(set(block.texts(key))) > 1:
            raise RecordError(f"This game has two different {key}: lines. Keep one.")
        return unquote(block.last(key).text)

    def _pairs(self, block: Block, key: str) -> dict[str, object]:
        pairs = {}
        for self._line, text, _ in block.headings.get(key, ()):
            name, equals, value = text.partition("=")
            if not equals:
                raise RecordError(f"{quote(text)} has no value. Write {key}: name=value.")
            pairs[name.strip().replace("-", "_")] = parse_value(value)
        return pairs

    def _set_up(self, block: Block) -> tuple[Record, TurnReader]:
        """The game that the headings describe, with no turns."""
        if (version := self._text(block, "version")) and as_number(version) != VERSION:
            raise RecordError(
                f"This release reads records of version {VERSION}, not {quote(version)}. "
                "Upgrade yahtzee-solver."
            )
        key = tuple(block.texts(key) for key in ("rules", *_ENDED_BY["rules"]))
        if key not in self._readers:
            self._readers[key] = TurnReader(self._read_rules(block))
        reader = self._readers[key]
        if (seed := self._text(block, "seed")) and not re.fullmatch("[0-9]{1,40}", seed):
            raise RecordError(f"The seed {quote(seed)} is not a whole number. Write one, like 7.")
        if (target := self._text(block, "target")) and not re.fullmatch("-?[0-9]{1,10}", target):
            raise RecordError(f"The target {quote(target)} is not a score. Write one, like 250.")
        record = Record(
            reader.rules,
            self._read_players(block),
            title=self._text(block, "game"),
            format=self._text(block, "format"),
            settings=self._pairs(block, "setting"),
            seed=int(seed) if seed else None,
            target=int(target) if target else None,
            source=self._source,
            line=block.line,
        )
        return record, reader

    def _read_rules(self, block: Block) -> Rules:
        if self._rules:
            return change_rules(self._rules, **self._changes) if self._changes else self._rules
        changes = self._pairs(block, "set")
        if joker := self._text(block, "joker"):
            changes = {"joker": joker.lower(), **changes}
        changes |= self._changes
        name = self._text(block, "rules")
        if embedded := block.texts("|"):
            return parse_rules("\n".join(embedded), printable(name) or "embedded", **changes)
        name = name or "yahtzee"
        beside = find_rule_file(name, self._folder)
        is_beside = beside == self._folder / name and os.path.isfile(beside)  # noqa: PTH113
        return load_rules(beside if is_beside else name, **changes)

    def _read_players(self, block: Block) -> tuple[str, ...]:
        names: list[str] = []
        for self._line, text, _ in block.headings.get("players", ()):
            names += split_players(text)
            check_players(names)
        return tuple(names)


def split_players(text: str) -> list[str]:
    """The names in `Ann, Bob, "Smith, J"`."""
    names = (name.strip() for name in re.findall(rf"\s*{QUOTED}\s*(?=[,;]|$)|[^,;]+", text))
    return [unquote(name) for name in names if name]


class _Game:
    """A game being read."""

    def __init__(self, blank: Record, reader: TurnReader) -> None:
        self.is_broken = False
        self._blank, self._reader = blank, reader
        self._players = list(blank.players)
        self._cards: dict[int, Position] = {}
        self._turns: list[TurnLog] = []
        self._filled: Counter[int] = Counter()
        self._seat = -1

    @property
    def is_full(self) -> bool:
        """Whether every player has had a line for each box."""
        boxes, seats = len(self._blank.rules.boxes), range(len(self._players) or 1)
        return all(self._filled[seat] >= boxes for seat in seats)

    def finish(self, number: int) -> Iterator[Record]:
        if not self.is_broken:
            players = tuple(self._players) or ("",)
            turns, cards = tuple(self._turns), self._cards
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
        try:
            turn = self._reader.read(text)
        except YahtzeeError:
            self._filled[self._seat_of(name) if name in (None, *self._players) else -1] += 1
            if name and not self._players and not self._reader.dice_in(split_words(text)):
                hint = suggest(name.lower(), HEADINGS[: -len(REMARKS)])
                raise RecordError(f"{quote(name)} is no heading, and has no dice. {hint}") from None
            raise
        if not (turn.hands or turn.notes):
            raise RecordError("The line has no dice. Write each turn on one line, after its name.")
        self._seat = self._seat_of(name)
        self._filled[self._seat] += 1
        if self._turns and self._turns[-1].box is None and not self.is_broken:
            raise RecordError(
                f"The turn before this one, on line {self._turns[-1].line}, has no box. "
                "Add it, and keep each turn on one line."
            )
        self._turns.append(TurnLog(self._seat, *turn[1:-1], line=line.number))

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
        folded = [name_key(each) for each in players]
        if name_key(name) in folded:
            return folded.index(name_key(name))
        if self._blank.players:
            raise RecordError(
                f"{quote(name)} is not a player. {suggest(name, map(printable, players))}"
            )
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
        self._cards[seat] = position = read_start(self._blank.rules, kind, text)
        self._filled[seat] = position.filled.bit_count()


def read_start(rules: Rules, kind: str, text: str) -> Position:
    """A starting card: `ones=3 fours=12` after `card`, or `fives,4k upper=51` after `open`."""
    if kind == "card":
        return Position.from_card(rules, text)
    facts = r"\b(upper|yahtzee|total)\s*=\s*([^\s,;]+)"
    given: dict[str, Any] = {
        key.lower(): parse_value(value) for key, value in re.findall(facts, text, re.I)
    }
    boxes = re.sub(facts, "", text, flags=re.I)
    try:
        return Position.from_open(rules, boxes, **given)
    except PositionError as error:
        raise PositionError(worded(error, _as_written)) from None


def _as_written(field: str, _: object) -> str:
    """A field of a starting card as a record has it."""
    return {"open": "`open`", "card": "`card`"}.get(field, f"{field}=")

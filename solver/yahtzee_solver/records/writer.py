"""Game records as text that `reader` reads back, on any machine."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from yahtzee_solver.errors import Field, RecordError, YahtzeeError
from yahtzee_solver.io.cards.standing import counter_entries
from yahtzee_solver.io.cards.turn_bonuses import yahtzee_bonus_points
from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.position import Position
from yahtzee_solver.records.lines import HEADINGS, START_WORDS, heading_of
from yahtzee_solver.records.record import ENDGAME_ONLY, VERSION, Record, TurnLog
from yahtzee_solver.records.results import hidden_boxes
from yahtzee_solver.records.turn_text import format_turn, in_quotes
from yahtzee_solver.records.typed_cards import read_start
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import game_names
from yahtzee_solver.text import show_number

_RESERVED = "|".join((*HEADINGS, *START_WORDS, "aim", "seat", "turn", "round"))
_BARE_NAME = rf"(?!(?i:{_RESERVED})(?![^\W\d]))[^\W\d_]+(?:[ .'-]?[^\W\d_])*(?: ?[0-9]+)?"
_BARE_TEXT = r"[\w(](?:[\w .,:/=()-]*[\w)])?"


def format_records(records: Iterable[Record]) -> str:
    """The text of some games. A game's setup is stated only where it differs from the last."""
    paragraphs = []
    before = None
    for record in records:
        setup = (record.rules, record.players, record.format, record.settings, record.seats)
        if setup != before:
            paragraphs.append("\n".join(_setup(record)))
        before = setup
        paragraphs.append("\n".join(_game(record)))
    return "\n\n".join(paragraphs) + "\n"


def _setup(record: Record) -> Iterator[str]:
    yield f"version: {VERSION}"
    yield from rules_headings(record.rules)
    if record.format:
        yield f"format: {in_quotes(record.format, _BARE_TEXT)}"
    yield from (f"setting: {key}={_value(value)}" for key, value in record.settings.items())
    if any(record.players):
        yield _players(record)
    yield from _seats(record)


def _players(record: Record) -> str:
    return "players: " + ", ".join(in_quotes(name, _BARE_NAME) for name in record.players)


def _seats(record: Record) -> Iterator[str]:
    for name, kind in record.seats.items():
        if name in record.players:
            yield f"seat: {in_quotes(name, _BARE_NAME)}={kind}" if name else f"seat: {kind}"


def rules_headings(rules: Rules) -> Iterator[str]:
    """A built-in game goes by its name. Any other is embedded, since its file may change."""
    if rules.name in game_names() and load_rules(rules.name, **rules.overrides) == rules:
        yield f"rules: {rules.name}"
        for key, value in rules.overrides.items():
            is_named = key == "joker" and isinstance(value, str)
            yield f"joker: {value}" if is_named else f"set: {key}={_value(value)}"
    else:
        yield f"rules: {in_quotes(rules.label, _BARE_TEXT)}"
        yield from (f"| {line}".rstrip() for line in rules.to_toml().strip().split("\n"))


def _value(value: object) -> str:
    """A value in TOML, on one line."""
    if isinstance(value, Mapping):
        pairs = (f"{_value(key)} = {_value(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _game(record: Record) -> Iterator[str]:
    yield f"game: {in_quotes(record.title, _BARE_TEXT)}" if record.title else "game:"
    if record.seed is not None:
        yield f"seed: {record.seed}"
    yield from _aim(record)
    yield from (_name(record, seat) + _start(card) for seat, card in record.cards.items())
    yield from format_turns(record, record.turns)


def _aim(record: Record) -> Iterator[str]:
    if record.target is not None:
        yield f"target: {show_number(record.target)}"
    if record.aim:
        when = ENDGAME_ONLY if record.endgame_only else ""
        yield f"aim: {record.aim}{when}"


def restated(lines: list[str], read: Record, record: Record) -> list[str]:
    """The lines of a file whose last game was `read`, with the headings that `record` needs."""
    wanted = [*_seats(record), *_aim(record)]
    if wanted == [*_seats(read), *_aim(read)]:
        return lines
    keys = [heading_of(line) for line in lines]
    if record.seats and any(record.players) and "players" not in keys:
        wanted.insert(0, _players(record))
    first = read.line - 1
    body = next((n for n in range(first, len(keys)) if keys[n] == ""), len(keys))
    kept = [n for n in range(first, len(keys)) if keys[n] not in ("seat", "target", "aim")]
    above = [lines[n] for n in kept if n < body]
    below = [lines[n] for n in kept if n >= body]
    return [*lines[:first], *above, *wanted, *below]


def in_this_version(lines: list[str]) -> list[str]:
    """The lines of a file that has been added to. If it states a version, that is now this one."""
    for place in reversed(range(len(lines))):
        if heading_of(lines[place]) == "version":
            return [*lines[:place], f"version: {VERSION}", *lines[place + 1 :]]
    return lines


def format_turns(record: Record, turns: Iterable[TurnLog]) -> list[str]:
    """The lines of some turns of a game."""
    return [_name(record, turn.player) + format_turn(record.rules, turn) for turn in turns]


def _name(record: Record, seat: int) -> str:
    name = record.players[seat]
    return name and in_quotes(name, _BARE_NAME) + ": "


def _start(position: Position) -> str:
    """The first way of writing a card that reads back as the same position."""
    if hidden_boxes(position):
        return f"open none total={show_number(position.total or 0)}"
    wanted = (position.filled, position.counters, position.total)
    spare = f" spare={position.spare}" if position.rules.has_bank else ""
    for kind, boxes in _ways_to_write(position):
        text = boxes + spare
        with suppress(YahtzeeError):
            read = read_start(position.rules, kind, text)
            if (read.filled, read.counters, read.total) == wanted:
                return f"{kind} {text}"
    remedy = "Give all its boxes with ", Field("card")
    raise RecordError("This starting card cannot be written down. ", *remedy, ".")


def _ways_to_write(position: Position) -> Iterator[tuple[str, str]]:
    rules = position.rules
    card = position.card
    total = "" if position.total is None else f" total={show_number(position.total)}"
    if len(card) == position.filled.bit_count():
        entries = " ".join(f"{box}={points}" for box, points in card.items())
        yield "card", entries
        yield "card", entries + total
        for bonus in rules.bonuses:
            for times in range(1, len(card) * (rules.boxes[-1].column + 1)):
                yield "card", f"{entries} {bonus.name}_bonus={times * bonus.points}{total}"
        counts = counter_entries(rules, position.counters)
        yield "card", entries + "".join(f" {name}={each}" for name, each in counts.items()) + total
    boxes = ",".join(position.open_boxes)
    ids = [box for n, box in enumerate(rules.box_ids) if rules.yahtzee_boxes >> n & 1]
    bonuses = yahtzee_bonus_points(rules, position.counters)
    yahtzee = "".join(f" yahtzee={card[box] + bonuses}" for box in ids[:1] if box in card)
    counted = zip(rules.counters, position.counters, strict=True)
    for counter, value in counted:
        if counter.name == "upper" and position.filled & counter.boxes:
            # The counter stops at its goal, which itself may be a sum that the boxes cannot make.
            most = value + rules.dice.sides if value == counter.goal else value
            for upper in range(value, most + 1):
                yield "open", f"{boxes} upper={upper}{yahtzee}{total}"
    yield "open", boxes + yahtzee + total

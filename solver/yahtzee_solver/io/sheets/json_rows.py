"""From JSON to rows of cells: a row for each object, under a heading for each key.

An object inside another adds its keys to that row, if it is a part of it such as `scores`. If it
is one of several cards, it has its own row, which repeats what the outer object says. No value is
left out, so the rows can be accounted for like those of any other file.
"""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.sheets.cells import Page, tidy_rows
from yahtzee_solver.io.sheets.flags import state_named
from yahtzee_solver.io.sheets.headings import Role, is_wrapper, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels

MOST_CELLS = 5_000_000
_Fields: TypeAlias = dict[str, str]


def json_page(labels: Labels, text: str) -> Page | None:
    """The rows of a JSON value, or of one a line. None if the text is not JSON."""
    try:
        values = list(_values(text))
        value = values[0] if len(values) == 1 else values
        if isinstance(value, list) and all(map(_is_flat_list, value)):
            return _page([list(map(_as_text, row)) for row in value])
        if isinstance(value, dict) and _is_by_column(labels, value):
            return _page([[key, *map(_as_text, column)] for key, column in value.items()])
        rows = _rows(labels, value, "")
    except json.JSONDecodeError as error:
        if text.count("{") < 2:
            return None  # One card in braces can be read as text.
        place = f"line {error.lineno}, column {error.colno}"
        raise PositionError(f"The JSON is broken at {place}: {error.msg}. Correct it.") from None
    except RecursionError:
        raise PositionError("The JSON is nested too deeply to be a sheet.") from None
    keys = list(dict.fromkeys(key for row in rows for key in row))
    if len(keys) * len(rows) > MOST_CELLS:
        raise PositionError(f"The JSON makes over {MOST_CELLS:,} cells. Use one set of keys.")
    if len(keys) == 1:
        return _page([[*keys, *(row.get(keys[0], "") for row in rows)]])
    table = [keys, *([row.get(key, "") for key in keys] for row in rows)]
    return Page(tidy_rows(enumerate(table)), "objects")


def _page(rows: list[list[str]]) -> Page:
    return Page(tidy_rows(enumerate(rows, start=1)))


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=str, parse_float=str)
    place = len(text) - len(text.lstrip())
    text = text.rstrip()
    while place < len(text):
        value, place = decoder.raw_decode(text, place)
        yield value
        while text[place : place + 1].isspace():
            place += 1


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise PositionError(f"An object has the key {quote(key)} twice. Keep one.")
            seen.add(key)
    return found


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(each, dict | list) for each in value)


def _is_by_column(labels: Labels, value: dict[str, Any]) -> bool:
    return all(map(_is_flat_list, value.values())) and any(map(labels.is_box, value))


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value)


def _rows(labels: Labels, value: object, key: str) -> list[_Fields]:
    """The rows of a value that stands under `key`."""
    if isinstance(value, list):
        return [row for each in value for row in _rows(labels, each, key)]
    if not isinstance(value, dict):
        return [] if value is None else [{key: _as_text(value)}]
    own: _Fields = {}
    inner: list[_Fields] = []
    for name, each in value.items():
        if isinstance(each, str) and name not in own:
            own[name] = each
            continue
        fields, rows = _member(labels, name, each)
        if own.keys().isdisjoint(fields):
            own |= fields
        else:
            own = _joined(own, fields)
        inner += rows
    for name, names in value.items() if inner else ():
        if isinstance(names, list) and names[1:] and name in own and role_of(name) is Role.PLAYER:
            inner = _with_players(inner, list(map(_as_text, names)))
            own[f"listed {name}"] = own.pop(name)
    if role_of(key) in (Role.PLAYER, Role.GAME) and not own.keys().isdisjoint(("id", "name")):
        own = {f"{key} {name}" if name in ("id", "name") else name: own[name] for name in own}
    return [_joined(own, row) for row in inner] or [own]


def _with_players(rows: list[_Fields], names: list[str]) -> list[_Fields]:
    """A list of players beside a list of cards names them in order, if they have no names."""
    if any(role_of(key) is Role.PLAYER for key in rows[0]):
        return rows
    if len(names) != len(rows):
        counts = f"{len(names)} players are listed beside {len(rows)} cards or entries"
        raise PositionError(f'{counts}. Give each of those a key "player".')
    return [{"player": name} | row for name, row in zip(names, rows, strict=True)]


def _member(labels: Labels, name: str, value: object) -> tuple[_Fields, list[_Fields]]:
    """What one key adds to the row of its object, and the rows of any cards or entries under it."""
    if isinstance(value, list) and _is_flat_list(value) and state_named(name):
        return _flags_of_listed(labels, name, list(map(_as_text, value))), []
    if not isinstance(value, dict | list) or _is_flat_list(value):
        return {name: _as_text(value)}, []
    if isinstance(value, dict) and _is_one_entry(labels, name, value):
        return _entry_fields(name, value), []
    rows = _rows(labels, value, name)
    has_boxes = any(_names_a_box(labels, row) for row in rows)
    if has_boxes and not is_wrapper(name) and not state_named(name):
        player, game = whose(name)
        owner = {"player": player} if player else {"game": game}
        return {}, [_joined(owner, row) for row in rows]
    if isinstance(value, dict) and len(rows) == 1:
        fields: _Fields = {}
        for part, cell in rows[0].items():
            heading = _within(labels, name, part, cell)
            fields[f"{name} {part}" if heading in fields else heading] = cell
        return fields, []
    return ({}, rows) if has_boxes else ({name: _as_text(value)}, [])


def _flags_of_listed(labels: Labels, name: str, listed: list[str]) -> _Fields:
    """`"struck": ["ones"]` is a flag for every box."""
    if not all(map(labels.boxes, listed)):
        return {name: " ".join(listed)}
    mask = labels.box_mask(tuple(listed))
    ids = labels.rules.box_ids
    return {f"{ids[box]} {name}": str(bool(mask >> box & 1)) for box in range(len(ids))}


def _is_one_entry(labels: Labels, name: str, value: dict[str, Any]) -> bool:
    """Whether an object is about one box or bonus, as in `"ones": {"value": 3, "used": true}`."""
    line = labels.sum(name)
    is_entry = labels.is_box(name) or (line is not None and line.kind == "bonus")
    has_parts = any(role_of(key) is Role.POINTS or state_named(key) for key in value)
    return is_entry and has_parts and not any(map(labels.is_box, value))


def _entry_fields(name: str, value: dict[str, Any]) -> _Fields:
    """The points go under the entry's name, and all else under that name with its own key."""
    numbers = (key for key, each in value.items() if not isinstance(each, bool))
    points = next((key for key in numbers if role_of(key) is Role.POINTS), None)
    others = {f"{name} {key}": _as_text(each) for key, each in value.items() if key != points}
    return {name: "" if points is None else _as_text(value[points])} | others


def _names_a_box(labels: Labels, row: _Fields) -> bool:
    return any(map(labels.is_box, row)) or any(map(labels.is_box, row.values()))


def _within(labels: Labels, outer: str, key: str, cell: str) -> str:
    """The heading for a key of an inner object: `upper total`, `player name`, but `ones`."""
    if labels.boxes(key):
        return f"{key} {outer}" if state_named(outer) and cell in ("True", "False") else key
    if plain(key).startswith(plain(outer)):
        return key
    return f"{outer} {key}" if labels.sum(f"{outer} {key}") or not is_wrapper(outer) else key


def _joined(outer: _Fields, inner: _Fields) -> _Fields:
    """Both objects' keys. One that they share is kept apart, so that neither value is lost."""
    joined = outer | inner
    if len(joined) == len(outer) + len(inner):
        return joined
    kept = {key: cell for key, cell in outer.items() if key not in inner}
    shared = {f"outer {key}": cell for key, cell in outer.items() if key in inner}
    return _joined(_joined(kept, shared), inner)

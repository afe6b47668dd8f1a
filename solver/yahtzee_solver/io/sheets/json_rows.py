"""From JSON to rows of cells: a row for each object, under a heading for each key.

An object inside another adds its keys to that row, if it is a part of it such as `scores`. If it
is one of several cards, it has its own row, which repeats what the outer object says.
"""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.sheets.cells import Page, tidy_rows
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
    return _page([keys, *([row.get(key, "") for key in keys] for row in rows)], first_line=0)


def _page(rows: list[list[str]], first_line: int = 1) -> Page:
    return Page(tidy_rows(enumerate(rows, start=first_line)))


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=str, parse_float=str)
    text, place = text.rstrip(), len(text) - len(text.lstrip())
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
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value)


def _rows(labels: Labels, value: object, key: str) -> list[_Fields]:
    """The rows of a value that stands under `key`."""
    if isinstance(value, list):
        return [row for each in value for row in _rows(labels, each, key)]
    if not isinstance(value, dict):
        return []
    own: _Fields = {}
    inner: list[_Fields] = []
    for name, each in value.items():
        if isinstance(each, str):
            own[name] = each
        elif not isinstance(each, dict | list) or _is_flat_list(each):
            own[name] = _as_text(each)
        elif isinstance(each, dict) and labels.is_box(name) and (points := _points_key(each)):
            own[name] = _as_text(each[points])
        else:
            rows = _rows(labels, each, name)
            has_boxes = any(_names_a_box(labels, row) for row in rows)
            if has_boxes and not is_wrapper(name):
                player, game = whose(name)
                owner = {"player": player} if player else {"game": game}
                inner += [owner | row for row in rows]
            elif isinstance(each, dict) and len(rows) == 1:
                own |= {_within(labels, name, part): cell for part, cell in rows[0].items()}
            elif has_boxes:
                inner += rows
            else:
                own[name] = "..."
    if role_of(key) in (Role.PLAYER, Role.GAME) and not own.keys().isdisjoint(("id", "name")):
        own = {f"{key} {name}" if name in ("id", "name") else name: own[name] for name in own}
    return [_joined(own, row) for row in inner] or [own]


def _points_key(value: dict[str, Any]) -> str:
    """Where a box's own object has its points."""
    return next((key for key in value if role_of(key) is Role.POINTS), "")


def _names_a_box(labels: Labels, row: _Fields) -> bool:
    return any(map(labels.is_box, row)) or any(map(labels.is_box, row.values()))


def _within(labels: Labels, outer: str, key: str) -> str:
    """The heading for a key of an inner object: `upper total`, `player name`, but `ones`."""
    if labels.boxes(key) or plain(key).startswith(plain(outer)):
        return key
    return f"{outer} {key}" if labels.sum(f"{outer} {key}") or not is_wrapper(outer) else key


def _joined(outer: _Fields, inner: _Fields) -> _Fields:
    """Both objects' keys. One that they share is kept apart, so that neither value is lost."""
    return {f"outer {key}" if key in inner else key: outer[key] for key in outer} | inner

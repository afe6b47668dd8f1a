"""`yahtzee advise --batch`: a JSON object a line in, an answer or an error a line out."""

import json
import math
import sys
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any, get_type_hints

import orjson

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.cli.advice_text import word_notes
from yahtzee_solver.cli.output import read_lines
from yahtzee_solver.errors import Field, YahtzeeError, quote, suggest, worded
from yahtzee_solver.questions.advice import AdviceRequest
from yahtzee_solver.questions.requests import GameRequest, fill

LONGEST_LINE = 100_000
_PATIENCE = 600
"""So many lines are answered in the time that it takes to load Numba."""
_TEXTS = tuple[str, ...]
_WHOLE = int | None
_NUMBER = float | None


def answer_lines(defaults: AdviceRequest) -> None:
    """Answer standard input. Each line's keys replace those fields of `defaults`."""
    solver_for = lru_cache(maxsize=8)(_solver)
    solver_for(defaults.game)  # Wrong rules on the command line are refused before any line.
    # An answer is JSON with every move in any case, so these two keys change nothing.
    kinds = dict(_keys_of(AdviceRequest), json=bool, all=bool)
    for number, line in enumerate(read_lines(sys.stdin.buffer, LONGEST_LINE + 1), start=1):
        if not line.strip():
            continue
        echoed: dict[str, Any] = {}
        try:
            values = _parse(line)
            echoed = {"id": values.pop("id")} if "id" in values else {}
            request = fill(defaults, dict(_read_fields(values, kinds)))
            advice = request.answer(solver_for(request.game))
            answer = _as_json(echoed | word_notes(advice, _as_key).to_json())
        except YahtzeeError as error:
            answer = json.dumps(echoed | {"error": worded(error, _as_key), "line": number})
        sys.stdout.buffer.write(f"{answer}\n".encode())
        sys.stdout.buffer.flush()  # The program that asked may be waiting for it.


def _solver(game: GameRequest) -> Solver:
    solver = game.solver()
    solver.advisers.patience = _PATIENCE
    return solver


def _as_json(answer: dict[str, Any]) -> str:
    """`json.dumps`, which would spend half of a line's time on the floats of its options.

    Those have no text but ids and dice, so their marks can be spaced without being parsed.
    """
    options = orjson.dumps(answer.pop("options")).replace(b",", b", ").replace(b":", b": ")
    return f'{json.dumps(answer)[:-1]}, "options": {options.decode()}}}'


def _as_key(name: str, value: object) -> str:
    return f'"{name}"' if value is None else f'"{name}": {json.dumps(value)}'


def _parse(line: bytes) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise YahtzeeError(f"The line is over the limit of {LONGEST_LINE:,} bytes.")
    remedy = 'Send one object a line, such as {"dice": "11666"}.'
    try:
        request = _DECODER.decode(line.decode(json.detect_encoding(line), "surrogatepass"))
    except (ValueError, RecursionError) as error:
        raise YahtzeeError(f"The line is not JSON ({error}). {remedy}") from None
    if not isinstance(request, dict):
        raise YahtzeeError(f"The line is not a JSON object. {remedy}")
    return request


def _finite(text: str) -> float | str:
    """A number, or its text if it is too large for one, which JSON could not give back."""
    return number if math.isfinite(number := float(text)) else text


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=str)


def _keys_of(request: object) -> Iterator[tuple[str, object]]:
    """The name and the type of each field that a line can give, in a request and in its parts."""
    for name, kind in get_type_hints(request).items():
        if is_dataclass(kind):
            yield from _keys_of(kind)
        elif name != "reporter":
            yield name, kind


def _read_fields(values: dict[str, Any], kinds: dict[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if (name := key.lstrip("-").replace("-", "_")) not in kinds:
            raise YahtzeeError(f"Unknown key {quote(key)}. {suggest(key, [*kinds, 'id'])}")
        if value is not None:
            yield name, _read_value(name, kinds[name], value)


def _read_value(name: str, kind: object, value: object) -> object:
    """A JSON value as its field's type. Numbers may be given as text, and text as a list."""
    if kind is bool:
        if not isinstance(value, bool):
            raise YahtzeeError(Field(name), f" is true or false, not {quote(value)}.")
        return value
    if name in ("set", "setting") and isinstance(value, dict):
        show = json.dumps if name == "set" else str
        return tuple(f"{key}={show(each)}" for key, each in value.items())
    if kind == _TEXTS:
        items = value if isinstance(value, list) else [value]
        return tuple(_as_text(_without_nesting(each), ",") for each in items)
    text = _as_text(value, " " if name == "dice" else ",")
    try:
        return int(text) if kind == _WHOLE else float(text) if kind == _NUMBER else text
    except ValueError:
        number = "a whole number" if kind == _WHOLE else "a number"
        raise YahtzeeError(Field(name), f" is {number}, not {quote(value)}.") from None


def _without_nesting(value: object) -> object:
    """An opponent that is given as a pack takes it, with its boxes under `card`, as one card."""
    if not isinstance(value, dict) or not isinstance(value.get("card"), dict):
        return value
    beside = {key: each for key, each in value.items() if key != "card"}
    return value["card"] | beside


def _as_text(value: object, separator: str) -> str:
    if isinstance(value, dict):
        return separator.join(f"{key}={each}" for key, each in value.items() if each is not None)
    return separator.join(map(str, value)) if isinstance(value, list) else str(value)

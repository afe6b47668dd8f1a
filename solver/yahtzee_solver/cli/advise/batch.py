"""`yahtzee advise --batch`: a JSON object a line in, an answer or an error a line out.

A request is turned into flags and parsed by the command itself, so the two cannot drift apart.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import click

from yahtzee_solver.advice.ranking import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.cli.options import Flags, read_solver
from yahtzee_solver.cli.output import say_json
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import YahtzeeError, quote, suggest, worded

LONGEST_LINE = 100_000
_SOLVER_FLAGS = ("rules", "joker", "changes", "table", "threads")
_NOT_KEYS = ("batch", "plot", "help", "as_csv")


def answer_lines(context: click.Context, answer: Callable[[Solver, Flags], Advice]) -> None:
    """Answer standard input. The command's own flags are the defaults for every line."""

    @lru_cache(maxsize=8)
    def solver_for(*values: object) -> Solver:
        return read_solver(dict(zip(_SOLVER_FLAGS, values, strict=True)))

    solver_for(*(context.params[key] for key in _SOLVER_FLAGS))
    for number, line in enumerate(_lines(), start=1):
        if not line.strip():
            continue
        echoed: dict[str, Any] = {}
        try:
            request = _parse(line)
            echoed = {"id": request.pop("id")} if "id" in request else {}
            flags = _read_flags(context, request)
            solver = solver_for(*(flags[key] for key in _SOLVER_FLAGS))
            say_json(echoed | answer(solver, flags).to_json())
        except (YahtzeeError, click.UsageError) as error:
            message = (
                error.format_message()
                if isinstance(error, click.UsageError)
                else worded(error, spell_flag)
            )
            say_json(echoed | {"error": message, "line": number})


def _lines() -> Iterator[bytes]:
    """Each line as soon as it is complete. One that is too long is cut, and the rest skipped."""
    while line := sys.stdin.buffer.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE)
        yield line


def _parse(line: bytes) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise YahtzeeError(f"The line is over the limit of {LONGEST_LINE:,} bytes.")
    remedy = 'Send one object a line, such as {"dice": "11666"}.'
    try:
        request = json.loads(line, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise YahtzeeError(f"The line is not JSON ({error}). {remedy}") from None
    if not isinstance(request, dict):
        raise YahtzeeError(f"The line is not a JSON object. {remedy}")
    return request


def _read_flags(context: click.Context, request: dict[str, Any]) -> Flags:
    known = {
        parameter.opts[-1].lstrip("-").replace("-", "_"): parameter
        for parameter in context.command.params
        if parameter.name not in _NOT_KEYS
    }
    words, dice, names = [], [], []
    for key, value in request.items():
        parameter = known.get(key.lstrip("-").replace("-", "_"))
        if parameter is None:
            raise YahtzeeError(f"Unknown key {quote(key)}. {suggest(key, [*known, 'id'])}")
        if value is None:
            continue
        names.append(str(parameter.name))
        if isinstance(parameter, click.Argument):
            dice = [_as_text(value, " ")]
        elif getattr(parameter, "is_flag", False):
            if not isinstance(value, bool):
                raise YahtzeeError(f"{quote(key)} is true or false, not {quote(value)}.")
            words += parameter.opts[-1:] * value
        else:
            if parameter.name == "changes" and isinstance(value, dict):
                value = [f"{name}={json.dumps(each)}" for name, each in value.items()]
            for each in value if parameter.multiple and isinstance(value, list) else [value]:
                words.append(f"{parameter.opts[-1]}={_as_text(each, ',')}")
    parsed = context.command.make_context("advise", [*words, "--", *dice]).params
    return context.params | {name: parsed[name] for name in names}


def _as_text(value: object, separator: str) -> str:
    if isinstance(value, dict):
        return separator.join(f"{key}={each}" for key, each in value.items() if each is not None)
    return separator.join(map(str, value)) if isinstance(value, list) else str(value)

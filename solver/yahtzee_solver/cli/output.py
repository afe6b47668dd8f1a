"""Results go to standard output; notes and progress go to standard error."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import worded
from yahtzee_solver.reporting import Progress, Reporter
from yahtzee_solver.text import show_duration

WIDTH = 79
_BAR_WIDTH = 20
_QUIET_SECONDS = 0.5
_LOG_SECONDS = 30.0


def say(text: str = "") -> None:
    """Print a result. Its styles are dropped except on a terminal that wants them."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text, color=False if plain else None)


def say_json(result: Mapping[str, Any]) -> None:
    import json

    click.echo(json.dumps(result))


def bold(text: str) -> str:
    return click.style(text, bold=True)


def can_show(characters: str) -> bool:
    """Whether standard output has these characters, or needs plain ASCII in their place."""
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def wrapped(text: str, indent: str = "") -> str:
    import textwrap

    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def columns(rows: Sequence[Sequence[str]], align: str) -> str:
    """Rows of cells as aligned lines. `align` has `<` or `>` for each column."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(align))]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)
        ).rstrip()
        for row in rows
    )


class TerminalReporter(Reporter):
    """Shows a bar on a terminal. Elsewhere it logs a line now and then during long work."""

    def note(self, text: str) -> None:
        click.echo(("\r\x1b[K" if sys.stderr.isatty() else "") + worded(text, spell_flag), err=True)

    @contextmanager
    def task(self, title: str) -> Iterator[Progress]:
        on_terminal = sys.stderr.isatty()
        shown_at = time.monotonic() + _QUIET_SECONDS
        first: list[tuple[float, int]] = []

        def show(done: int, total: int) -> None:
            nonlocal shown_at
            now = time.monotonic()
            first[:] = first or [(now, done)]
            since, done_then = first[0]
            if now - shown_at < (0.1 if on_terminal else _LOG_SECONDS) or done <= done_then:
                return
            shown_at = now
            left = (now - since) * (total - done) / (done - done_then)
            status = f"{done / total:4.0%}, {show_duration(round(left))} left"
            if on_terminal:
                bar = "#" * (_BAR_WIDTH * done // total)
                line = f"\r\x1b[K{title[:36]} [{bar:{_BAR_WIDTH}}] {status}"
                click.echo(line, err=True, nl=False)
            else:
                click.echo(f"{title}: {status.strip()}", err=True)

        try:
            yield show
        finally:
            if on_terminal:
                click.echo("\r\x1b[K", err=True, nl=False)


REPORTER = TerminalReporter()

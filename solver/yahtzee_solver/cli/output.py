"""The terminal: results go to standard output, and notes and progress to standard error."""

import io
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from typing import IO, Any, AnyStr

import click

from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import worded
from yahtzee_solver.reporting import Progress, Reporter
from yahtzee_solver.text import columns as columns
from yahtzee_solver.text import padded as padded
from yahtzee_solver.text import width as width

WIDTH = 79
_QUIET_SECONDS = 0.5
"""Work that is done sooner gets no bar, and does not wait for the bar's library to load."""
_BAR: dict[str, Any] = {"bar_format": "{desc:.36} |{bar:20}| {percentage:3.0f}%, {remaining} left"}
_LOG = {"bar_format": "{desc}: {percentage:.0f}%, {remaining} left", "mininterval": 30}


def say(text: str = "") -> None:
    """Print a result. Its styles are dropped except on a terminal that wants them."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text, color=False if plain else None)


def read_lines(stream: IO[AnyStr], longest: int) -> Iterator[AnyStr]:
    """Each line as soon as it is complete. One that is too long is cut, and the rest skipped."""
    while line := stream.readline(longest):
        rest = line
        while rest and rest[-1:] not in ("\n", b"\n"):
            rest = stream.readline(longest)
        yield line


def say_data(pieces: Iterable[str]) -> None:
    """Print text for other programs. In a file or a pipe it is UTF-8, whatever the locale."""
    is_terminal = sys.stdout.isatty()
    for piece in pieces:
        click.echo(piece if is_terminal else piece.encode(errors="backslashreplace"), nl=False)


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


def lines(*texts: str) -> str:
    """The texts that are not empty, each on its own line."""
    return "\n".join(filter(None, texts))


def counted(number: int, noun: str, ending: str = "s") -> str:
    """A number with its noun: `1 game`, `2,000 games`."""
    return f"{number:,} {noun}{ending * (number != 1)}"


def more(items: Sized, most: int | None, how: str = "--all") -> str:
    """A further line that counts the items after the first `most`, if there are any."""
    hidden = 0 if most is None else len(items) - most
    return f"\n({hidden:,} more with {how})" if hidden > 0 else ""


class TerminalReporter(Reporter):
    """Shows a bar on a terminal. Elsewhere it logs a line now and then during long work."""

    def note(self, text: str) -> None:
        click.echo(("\r\x1b[K" if sys.stderr.isatty() else "") + worded(text, spell_flag), err=True)

    @contextmanager
    def task(self, title: str) -> Iterator[Progress]:
        on_terminal = sys.stderr.isatty()
        bar = None
        due = time.monotonic() + _QUIET_SECONDS

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and time.monotonic() >= due:
                from tqdm import tqdm

                style = _BAR if on_terminal else _LOG | {"file": io.StringIO()}
                bar = tqdm(desc=title, initial=done, total=total, leave=False, miniters=1, **style)
            elif bar is not None and bar.update(done - bar.n) and not on_terminal:
                self.note(str(bar))

        try:
            yield show
        finally:
            if bar is not None:
                bar.close()


REPORTER = TerminalReporter()

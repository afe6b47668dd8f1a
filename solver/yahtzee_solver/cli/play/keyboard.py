"""Lines from a terminal, with editing and completion, or from a pipe."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from yahtzee_solver.cli.output import read_lines
from yahtzee_solver.records.lines import LONGEST_LINE
from yahtzee_solver.text import printable


class Keyboard:
    """Asks for lines. Those from a pipe are echoed, so that the output reads the same."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin.isatty()
        self._words: Sequence[str] = ()
        if reconfigure := getattr(sys.stdin, "reconfigure", None):
            reconfigure(errors="replace")
        if self.is_terminal and sys.platform != "win32":
            with suppress(ImportError):
                import readline

                is_libedit = "libedit" in (readline.__doc__ or "")
                readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
                readline.set_completer_delims(" ")
                readline.set_completer(self._complete)

    def _complete(self, start: str, number: int) -> str | None:
        fitting = [word for word in self._words if word.lower().startswith(start.lower())]
        return fitting[number] if number < len(fitting) else None

    def ask(self, prompt: str, words: Sequence[str] = ()) -> str:
        """One line, in which Tab completes `words`. Raises `EOFError` at the end of input."""
        self._words = words
        if self.is_terminal:
            return input(prompt.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
        click.echo(prompt, nl=False)
        for raw in read_lines(sys.stdin, LONGEST_LINE):
            if not (line := raw.lstrip("\ufeff").strip()).startswith("#"):
                click.echo(printable(line[:200]))
                return line
        raise EOFError

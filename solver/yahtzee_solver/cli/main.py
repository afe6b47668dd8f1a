"""The entry point: finds the command, and turns every failure into one message."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from yahtzee_solver.cli import interrupts
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import YahtzeeError, quote, suggest, worded

COMMANDS = (
    *("advise", "play", "review", "web"),
    *("solve", "tables", "export"),
    *("rules", "stats", "compare", "simulate", "match"),
)
"""Each is the `command` of the module with its name, which is imported only when it is run."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # A shell is asking for completions.
                return None
            ctx.fail(f"There is no command {quote(cmd_name)}. {suggest(cmd_name, COMMANDS)}")
        command: click.Command = import_module(f"{__package__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_message(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_message(ctx):
            return super().invoke(ctx)


@contextmanager
def _one_message(ctx: click.Context) -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except YahtzeeError as error:
        raise _Refusal(worded(error, spell_flag)) from None
    except MemoryError:
        raise _Refusal("Out of memory. Use a smaller game or fewer games at once.") from None
    except KeyboardInterrupt:
        click.echo("\nInterrupted.", err=True)
        ctx.exit(interrupts.STATUS)
    except BrokenPipeError:
        _drop_output()
        ctx.exit(0)
    except OSError as error:
        _drop_output()
        raise _Refusal(f"{error.filename or 'Output'}: {error.strerror or error}.") from None


class _Refusal(click.ClickException):
    exit_code = 2


def _drop_output() -> None:
    """Keep Python from trying a failed standard output once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="yahtzee-solver")
def cli() -> None:
    """The exact optimal-strategy solver for Yahtzee and its variants.

    Start with: yahtzee advise 11666
    """


def main() -> None:
    """Run the command line."""
    # Nothing here multiplies matrices, and starting their threads slows every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and the compiler make many objects and little garbage, so look for it less often.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller has closed this stream.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="yahtzee")
    finally:
        gc.freeze()  # Python then exits without a last search through every object.

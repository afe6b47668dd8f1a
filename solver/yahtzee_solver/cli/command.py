"""What commands share: their flags reach them as typed requests, and their help has headings."""

from __future__ import annotations

from dataclasses import is_dataclass
from typing import Any, get_type_hints

import click

from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.questions.requests import fill

_HEADINGS = {
    "Position": "roll rerolls-left card card-file open upper yahtzee total",
    "Aim": "target against format setting",
    "The match so far": "record stage carry scored serve previous call cash side stake",
    "Rules": "rules joker set",
    "Output": "output all explain json csv part plot batch",
    "Solving": "table threads scheduler",
}
_LISTS = ("--card", "--card-file", "--open", "--players", "--sweep", "--carry", "--scored")
"""Flags that may not repeat, since the second would silently replace the first."""


class Command(click.Command):
    """A command whose function takes each flag by its name, alone or as a field of a request.

    An argument annotated with a dataclass, such as `game: GameRequest`, is filled from the flags
    that are named as its fields. So a new flag needs only its option and its field.
    """

    def invoke(self, ctx: click.Context) -> Any:
        assert self.callback
        values = ctx.params | {"reporter": REPORTER}
        kinds: dict[str, Any] = get_type_hints(self.callback)
        arguments = {
            name: fill(kinds[name](), values) if is_dataclass(kind) else values[name]
            for name, kind in kinds.items()
            if name != "return"
        }
        return ctx.invoke(self.callback, **arguments)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names = [word.partition("=")[0] for word in args]
        for flag in _LISTS:
            if names.count(flag) > 1:
                raise click.UsageError(f"{flag} is given more than once. Give just one.", ctx)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        flags = [each for each in self.params if isinstance(each, click.Option)]
        left = {flag.opts[-1].removeprefix("--"): flag for flag in flags}
        sections: dict[str, list[click.Option]] = {}
        for heading, names in _HEADINGS.items():
            if len(found := [name for name in names.split() if name in left]) > 1:
                sections[heading] = [left.pop(name) for name in found]
        for heading, listed in {"Options": list(left.values()), **sections}.items():
            if listed:
                with formatter.section(heading):
                    formatter.write_dl(list(map(_help_line, listed)), col_max=20)


def _help_line(flag: click.Option) -> tuple[str, str]:
    """A flag's line of help. Unlike click's own, it leaves out the range of a number."""
    default = f"  [default: {flag.default}]" if flag.show_default else ""
    return f"{', '.join(flag.opts)} {flag.metavar or ''}".strip(), f"{flag.help}{default}"

"""The flags that commands share, how help lists them, and what they turn into.

A command takes the flags of a group as keywords, and hands them on: `read_solver(flags)`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import click
import h5py

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.engine.run.threads import MOST_THREADS
from yahtzee_solver.errors import PositionError, RulesError, YahtzeeError, quote
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules, load_rules, parse_value
from yahtzee_solver.rules.model import JOKERS
from yahtzee_solver.tables.reader import TableFile
from yahtzee_solver.text import printable

F = TypeVar("F", bound=Callable[..., Any])
Flags: TypeAlias = Mapping[str, Any]


_HEADINGS = {
    "Position": "roll rerolls-left card card-file open upper yahtzee total",
    "Aim": "target against format setting",
    "The match so far": "record stage carry scored serve previous call cash side stake",
    "Rules": "rules joker set",
    "Output": "output all explain json csv part plot batch",
    "Solving": "table threads scheduler",
}
_LISTS = ("--card", "--card-file", "--open", "--players", "--sweep", "--carry", "--scored")
"""Flags that look as if a second one would add to the first, which it would silently replace."""
_TABLE_ENDINGS = (".h5", ".hdf5")


class Command(click.Command):
    """A command whose help lists its own flags first, and the shared ones under headings."""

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
    """As click has it, but without the range of a number, which a refusal gives."""
    default = f"  [default: {flag.default}]" if flag.show_default else ""
    return f"{', '.join(flag.opts)} {flag.metavar or ''}".strip(), f"{flag.help}{default}"


def group(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


change_options = group(
    click.option(
        "--joker",
        type=click.Choice(JOKERS, case_sensitive=False),
        metavar="NAME",
        help=f"The Joker rule: {', '.join(JOKERS)}.",
    ),
    click.option(
        "--set",
        "changes",
        metavar="KEY=VALUE",
        multiple=True,
        help="Change a rule, such as upper_bonus=37. Repeats.",
    ),
)
rules_options = group(
    click.option(
        "--rules",
        metavar="NAME|FILE",
        help="A built-in game or a rule file.  [default: yahtzee]",
    ),
    change_options,
)
table_option = click.option("--table", metavar="FILE.h5", help="Use this table, not the cache.")
threads_option = click.option(
    "--threads",
    type=click.IntRange(1, MOST_THREADS),
    metavar="N",
    help="How many threads to use.  [default: all cores]",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread the work over this Dask scheduler's workers."
)
seed_option = click.option(
    "--seed", default=0, show_default=True, metavar="S", help="Decides all the dice."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
position_options = group(
    click.option("--card", metavar="TEXT", help='The filled boxes, such as "ones=3 fours=12".'),
    click.option("--card-file", metavar="FILE", help="The card, from a text or CSV file."),
    click.option("--open", metavar="BOXES", help="The open boxes, in place of a card."),
    click.option("--upper", type=int, metavar="N", help="With --open: the upper section's sum."),
    click.option("--yahtzee", type=int, metavar="0|50", help="With --open: the Yahtzee box."),
    click.option("--total", type=float, metavar="N", help="The score so far, in the game's units."),
)


def read_pairs(
    flag: str, pairs: Iterable[str], example: str, error: type[YahtzeeError]
) -> dict[str, object]:
    """The values of a flag that repeats as `KEY=VALUE`."""
    found: dict[str, object] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise error(f"{flag} {quote(pair)} has no value. Write it as in {example}.")
        key, value = key.strip().replace("-", "_"), parse_value(text)
        if key in found and found[key] != value:
            raise error(f"{quote(key)} is given two different values. Keep one.")
        found[key] = value
    return found


def read_changes(flags: Flags) -> dict[str, object]:
    """`--joker` and `--set` as changes to a game."""
    joker = [f"joker={flags['joker']}"] if flags["joker"] else []
    return read_pairs("--set", [*joker, *flags["changes"]], "upper_bonus=37", RulesError)


def read_rules(flags: Flags) -> Rules:
    """The game that `rules_options` select. A table stands for the rules that it was solved for."""
    source = "yahtzee" if flags["rules"] is None else flags["rules"]
    if source.lower().endswith(_TABLE_ENDINGS):
        return change_rules(TableFile(source).rules, **read_changes(flags))
    return load_rules(source, **read_changes(flags))


def read_solver(flags: Flags, rules: Rules | None = None) -> Solver:
    """The solver for `rules_options`, with `--table` and `--threads` where a command has them."""
    return Solver(
        rules or read_rules(flags),
        table=flags.get("table"),
        threads=flags.get("threads"),
        reporter=REPORTER,
    )


def check_output(flags: Flags, *, is_table: bool) -> None:
    """Refuse an `-o` that puts a table in place of another kind of file, or the other way round."""
    path: Path | None = flags["output"]
    if path is None or not path.is_file() or not path.stat().st_size:
        return
    holds_table = h5py.is_hdf5(path) or (is_table and path.suffix.lower() in _TABLE_ENDINGS)
    if holds_table != is_table:
        kind = "a table" if holds_table else "not a table"
        raise YahtzeeError(
            f"{printable(str(path))} is {kind}, and -o would replace it. "
            "Choose another name, or remove the file first."
        )


def read_scheduler(flags: Flags) -> str | None:
    """The address that `scheduler_option` gives."""
    address: str | None = flags["scheduler"]
    if address is not None and flags["threads"] is not None:
        remedy = "Leave it out, and start the workers with `dask worker --nthreads N`."
        raise YahtzeeError(f"--threads is for this machine, and not for a --scheduler. {remedy}")
    return address


def read_position(rules: Rules, flags: Flags) -> Position:
    """The position that `position_options` describe; a new game if there are none."""
    given = [key for key in ("card", "card_file", "open") if flags[key] is not None]
    if len(given) > 1:
        first, second = (f"--{key.replace('_', '-')}" for key in given[:2])
        raise PositionError(f"{first} and {second} both describe the card. Keep one.")
    upper, yahtzee, total = flags["upper"], flags["yahtzee"], flags["total"]
    if given == ["open"]:
        return Position.from_open(rules, flags["open"], upper=upper, yahtzee=yahtzee, total=total)
    for key in ("upper", "yahtzee"):
        if flags[key] is not None:
            raise PositionError(f"--{key} goes with --open. Add that, or leave out --{key}.")
    if given == ["card_file"]:
        return Position.from_file(rules, flags["card_file"], total=total)
    if given or total is not None:
        return Position.from_card(rules, flags["card"] or "", total=total)
    return Position.start(rules)

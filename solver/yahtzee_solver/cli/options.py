"""The flags that several commands have. Each is named as the field of a request that it fills."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from yahtzee_solver.engine.run.threads import MOST_THREADS
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.rules.model import JOKERS

F = TypeVar("F", bound=Callable[..., Any])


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
start_options = group(position_options, rules_options, table_option, threads_option)
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
plot_option = click.option("--plot", metavar="FILE", help="Also draw a .png, .svg or .pdf.")
setting_option = click.option(
    "--setting",
    metavar="KEY=VALUE",
    multiple=True,
    help="Change a setting of the format, such as objective=cash. Repeats.",
)
format_options = group(
    click.option("--format", metavar="NAME", help="Play to win a format: see `match --list`."),
    setting_option,
)


def result_options(*parts: str) -> Callable[[F], F]:
    """The flags of an `Output`. `parts` name a result's tables, and the first is the usual one."""
    text = f"With --csv: {parts[0]} (the default), {', '.join(parts[1:])}."
    part_option = click.option("--part", type=click.Choice(parts), metavar="NAME", help=text)
    return group(json_option, csv_option, part_option, plot_option)


def check_scheduler(scheduler: str | None, threads: int | None) -> None:
    if scheduler is not None and threads is not None:
        remedy = "Leave it out, and start the workers with `dask worker --nthreads N`."
        raise YahtzeeError(f"--threads is for this machine, and not for a --scheduler. {remedy}")

"""The flags that several commands have. Each is named as the field of a request that it fills."""

from collections.abc import Iterable

import click

from yahtzee_solver.cli.command import Decorator, flag, group
from yahtzee_solver.engine.run.executor import MOST_THREADS
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.rules.model import JOKERS

change_options = group(
    flag(
        "--joker NAME",
        f"The Joker rule: {', '.join(JOKERS)}.",
        click.Choice(JOKERS, case_sensitive=False),
    ),
    flag("--set KEY=VALUE", "Change a rule, such as upper_bonus=37. Repeats.", multiple=True),
)
rules_options = group(
    flag("--rules NAME|FILE", "A built-in game or a rule file.  [default: yahtzee]"), change_options
)
threads_option = flag(
    "--threads N", "How many threads to use.  [default: all cores]", click.IntRange(1, MOST_THREADS)
)
scheduler_option = flag("--scheduler ADDRESS", "Spread the work over this Dask cluster.")
seed_option = flag("--seed S", "Decides all the dice.", default=0)
json_option = flag("--json", "Print one JSON object.", name="as_json")
position_options = group(
    flag("--card TEXT", 'The filled boxes, such as "ones=3 fours=12".'),
    flag("--card-file FILE", "The card, from a sheet; - is standard input."),
    flag("--open BOXES", "The open boxes, in place of a card."),
    flag("--upper N", "With --open: the upper section's sum.", int),
    flag("--yahtzee 0|50", "With --open: the Yahtzee box.", int),
    flag("--total N", "The score so far, in the game's units.", float),
    flag("--spare N", "The spare rolls in hand when this turn began.", int),
)
game_options = group(
    rules_options, flag("--table FILE.h5", "Use this table, not the cache."), threads_option
)
start_options = group(position_options, game_options)
site_options = group(
    flag(
        "--rules NAME|FILE",
        "A game to offer. Repeats.  [default: the common games]",
        name="games",
        multiple=True,
    ),
    change_options,
    threads_option,
)
reach_option = flag(
    "--reach N", "The chance of this final score or better. Repeats.", float, multiple=True
)
csv_option = flag("--csv", "Print CSV.", name="as_csv")
plot_option = flag("--plot FILE", "Also draw a .png, .svg or .pdf.")
setting_option = flag(
    "--setting KEY=VALUE", "Change a setting, such as cash=200. Repeats.", multiple=True
)
format_options = group(
    flag("--format NAME", "Play to win a format: see `match --list`."),
    setting_option,
)


def strategy_option(names: Iterable[str]) -> Decorator:
    """The flag passes on any name, since the library refuses a wrong one."""
    return flag(
        "--strategy NAME", f"How to play: {', '.join(names)}.", str.lower, default="optimal"
    )


def result_options(*parts: str) -> Decorator:
    """The flags of an `Output`. `parts` name a result's tables, and the first is the usual one."""
    text = f"With --csv: {parts[0]} (the default), {', '.join(parts[1:])}."
    part_option = flag("--part NAME", text, click.Choice(parts))
    return group(json_option, csv_option, part_option, plot_option)


def check_scheduler(scheduler: str | None, threads: int | None) -> None:
    if scheduler is not None and threads is not None:
        remedy = "Leave it out, and start the workers with `dask worker --nthreads N`."
        raise YahtzeeError(f"--threads is for this machine, and not for a --scheduler. {remedy}")

"""`yahtzee solve`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click
import numpy as np

from yahtzee_solver.cli import options
from yahtzee_solver.cli.output import REPORTER, columns, say, say_json
from yahtzee_solver.cli.solve.targets import solve_targets
from yahtzee_solver.engine.space.reachable import count_turn_starts
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.build import Plan, Solved, describe_cost, plan_solve, solve_to_file
from yahtzee_solver.tables.targets import USUAL_REACH
from yahtzee_solver.text import printable, show_duration


@click.command("solve", cls=options.Command)
@options.rules_options
@click.option("-o", "--output", type=Path, metavar="FILE.h5", help="Write here, not to the cache.")
@click.option(
    "--targets",
    "reach",
    type=click.IntRange(0),
    is_flag=False,
    flag_value=USUAL_REACH,
    metavar="[N]",
    help=f"Store the best chance of every need up to N.  [default: {USUAL_REACH}]",
)
@click.option("--plot", metavar="FILE", help="With --targets: draw the chance of every score.")
@click.option("--dry-run", is_flag=True, help="Only measure what the solve would take.")
@options.threads_option
@options.scheduler_option
@options.json_option
def command(**flags: Any) -> None:
    """Solve a game afresh and store its table.

    A long solve that was stopped goes on from where it was.

    \b
      yahtzee solve --joker free -o free.h5
      yahtzee solve --targets
      yahtzee solve --rules maxi-yatzy --dry-run
    """
    rules, scheduler = options.read_rules(flags), options.read_scheduler(flags)
    options.check_output(flags, is_table=True)
    if flags["reach"] is not None:
        if flags["dry_run"] or scheduler is not None:
            raise YahtzeeError("--targets takes neither --dry-run nor --scheduler. Leave them out.")
        solve_targets(rules, flags)
    elif flags["plot"] is not None:
        raise YahtzeeError("--plot draws a table of targets. Add --targets, or leave out --plot.")
    elif flags["dry_run"]:
        _say_plan(rules, plan_solve(rules, flags["threads"], scheduler), flags["as_json"])
    else:
        solved = solve_to_file(rules, flags["output"], flags["threads"], REPORTER, scheduler)
        _say_solved(rules, solved, flags["as_json"])


def _say_solved(rules: Rules, solved: Solved, as_json: bool) -> None:
    table, seconds, resumed = solved
    value = float(table.read(np.array(table.space.count - 1)))
    states, share = count_turn_starts(table.space), resumed / table.space.count
    if as_json:
        found = {"value": value, "states": states, "seconds": seconds, "path": str(table.path)}
        say_json(rules.to_json() | found | {"resumed_from": share})
        return
    say(f"A new game of {rules.label} is worth {value:.12f} {rules.unit}.")
    if rules.note:
        say(rules.note)
    took = f"{seconds:.3f} s" + (f", resuming from {share:.1%}" if resumed else "")
    say(f"Solved {states:,} turn starts in {took}. Table: {printable(str(table.path))}")


def _say_plan(rules: Rules, plan: Plan, as_json: bool) -> None:
    levels = list(enumerate(plan.levels))
    if as_json:
        listed = [{"open": n, "states": states, "seconds": time} for n, (states, time) in levels]
        forecast = plan.cost._asdict() | {"cores": plan.cores, "levels": listed}
        say_json(rules.to_json() | {"forecast": forecast})
        return
    rows = [(str(n), f"{states:,}", show_duration(time)) for n, (states, time) in levels[1:]]
    say(columns([("Open boxes", "States", "Time"), *rows], ">>>"))
    cores = f"{plan.cores} core{'s' * (plan.cores > 1)}"
    say(f"\nTo solve {rules.label} on {cores}: {describe_cost(plan.cost, 'about')}.")
    if rules.note:
        say(rules.note)

"""`yahtzee solve`"""

from pathlib import Path

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import columns, counted, lines
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.questions.solve import SolveReport, plan_means, solve_means, solve_targets
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.build import Plan
from yahtzee_solver.tables.targets import USUAL_REACH
from yahtzee_solver.text import printable, show_duration


@click.command("solve", cls=Command)
@options.rules_options
@flag("-o --output FILE.h5", "Write here, not to the cache.", Path, name="path")
@flag(
    "--targets [N]",
    f"Store the best chance of every need up to N.  [default: {USUAL_REACH}]",
    click.IntRange(0),
    name="reach",
    is_flag=False,
    flag_value=USUAL_REACH,
)
@flag("--plot FILE", "With --targets: draw the chance of every score.")
@flag("--dry-run", "Only measure what the solve would take.")
@options.threads_option
@options.scheduler_option
@options.json_option
def command(
    game: GameRequest, output: Output, reach: int | None, dry_run: bool, scheduler: str | None
) -> None:
    """Solve a game afresh and store its table.

    A long solve that was stopped goes on from where it was.

    \b
      yahtzee solve --joker free -o free.h5
      yahtzee solve --targets
      yahtzee solve --rules maxi-yatzy --dry-run
    """
    options.check_scheduler(scheduler, game.threads)
    output.check_path(is_table=True)
    if reach is not None and dry_run:
        raise YahtzeeError("--dry-run measures a table of means. Leave it out, or --targets.")
    if reach is None and output.plot is not None:
        raise YahtzeeError("--plot draws a table of targets. Add --targets, or leave out --plot.")
    if dry_run:
        rules = game.load()
        plan = plan_means(rules, game.threads, scheduler)
        output.say(lambda: _plan_json(rules, plan), lambda: _describe_plan(rules, plan))
        return
    if reach is None:
        solved = solve_means(game, output.path, scheduler)
    else:
        solved = solve_targets(game, output.path, reach, output.plot, scheduler)
    output.say(solved.to_json, lambda: _describe(solved))


def _describe(solved: SolveReport) -> str:
    rules, value, states, seconds, path, resumed, needs = solved
    name = rules.label
    table = printable(path)
    if needs:
        found = f"Solved the best chance of every need from {needs[0]} to {needs[1]} in {name}."
    else:
        found = f"A new game of {name} is worth {value:.12f} {rules.unit}."
    took = f"{seconds:.3f} s" + (f", resuming from {resumed:.1%}" if resumed else "")
    return lines(found, rules.note, f"Solved {states:,} turn starts in {took}. Table: {table}")


def _plan_json(rules: Rules, plan: Plan) -> dict[str, object]:
    levels = [{"open": n, "states": s, "seconds": time} for n, (s, time) in enumerate(plan.levels)]
    forecast = plan.cost._asdict() | {"cores": plan.cores, "levels": levels}
    return rules.to_json() | {"forecast": forecast}


def _describe_plan(rules: Rules, plan: Plan) -> str:
    rows = [(str(n), f"{s:,}", show_duration(time)) for n, (s, time) in enumerate(plan.levels)]
    cost = f"on {counted(plan.cores, 'core')}: {plan.cost.describe('about')}"
    table = columns([("Open boxes", "States", "Time"), *rows[1:]], ">>>")
    return lines(table, f"\nTo solve {rules.label} {cost}.", rules.note)

"""`yahtzee stats`"""

import math

import click

from yahtzee_solver.analysis.stats import TIE_RULE, Stats, stats
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import box_title
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.figures_text import describe_quantiles, footer, histogram, percent, subject
from yahtzee_solver.cli.output import bold, columns
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import PositionError
from yahtzee_solver.questions.requests import StartRequest
from yahtzee_solver.text import printable, show_number


@click.command("stats", cls=Command)
@flag("--reach N", "The chance of this final score or better. Repeats.", float, multiple=True)
@options.start_options
@options.result_options("distribution", "boxes", "summary")
def command(start: StartRequest, output: Output, reach: tuple[float, ...]) -> None:
    """The exact distribution of the final score under best play.

    \b
      yahtzee stats --reach 300 --plot scores.png
      yahtzee stats --rules golf --csv
      yahtzee stats --open sixes,yahtzee,chance --upper 48 --total 170
    """
    solver, position = start.solver_and_position()
    if not all(map(math.isfinite, reach)):
        raise PositionError("--reach takes a score, such as 300.")
    if reach and position.total is None:
        raise PositionError("--reach is a final score, so it needs the score so far. Add --total.")
    found = stats(solver, position)
    chances = {show_number(score): found.chance_of(score) for score in reach}
    cells = {f"reach_{score}": chance for score, chance in chances.items()}
    output.say(
        lambda: found.to_json() | ({"reach": chances} if reach else {}),
        lambda: _describe(found, chances),
        found.plot,
        distribution=found.score_rows,
        boxes=found.box_rows,
        summary=lambda: [{**found.summary_row(), **cells}],
    )


def _describe(found: Stats, reach: dict[str, float]) -> str:
    position, rules = found.position, found.position.rules
    figures = f"mean {found.mean:.4f}, sd {found.sd:.4f}, median {show_number(found.median)}"
    better = "less" if rules.lowest_wins else "more"
    opening = [
        bold(f"{subject(position)}: {figures}"),
        *(f"Chance of {score} or {better}: {percent(chance)}" for score, chance in reach.items()),
    ]
    parts = [
        "\n".join(opening),
        describe_quantiles(found.distribution),
        histogram(found.distribution),
    ]
    if found.boxes:
        rows = [
            (box_title(rules, name), f"{box.mean:.2f}", percent(box.zero_rate))
            for name, box in found.boxes.items()
        ]
        parts.append(columns([("Box", "Mean", "Zero"), *rows], "<>>"))
    if found.bonuses:
        rows = [
            (printable(name), f"{bonus.mean:.2f}", percent(bonus.rate))
            for name, bonus in found.bonuses.items()
        ]
        parts.append(columns([("Bonus", "Mean", "Earned"), *rows], "<>>"))
    method = click.wrap_text(f"Exact, under best play for the mean. {TIE_RULE}")
    return "\n\n".join([*parts, f"{method}\n{footer(position)}"])

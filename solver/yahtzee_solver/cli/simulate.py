"""`yahtzee simulate`"""

import click

from yahtzee_solver.analysis.simulation import Simulation, simulate
from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.figures_text import describe_quantiles, footer, histogram, subject
from yahtzee_solver.cli.output import bold, counted
from yahtzee_solver.cli.results import Output
from yahtzee_solver.objectives.catalogue import STRATEGIES
from yahtzee_solver.questions.requests import StartRequest


@click.command("simulate", cls=Command)
@flag("--games N", "How many to play.", default=10_000)
@options.seed_option
@options.strategy_option(STRATEGIES)
@options.start_options
@options.result_options("summary", "games")
def command(start: StartRequest, output: Output, games: int, seed: int, strategy: str) -> None:
    """Play seeded games with a strategy.

    \b
      yahtzee simulate --games 1000000 --seed 7
      yahtzee simulate --strategy greedy --rules yatzy --csv --part games
    """
    solver, position = start.solver_and_position()
    played = simulate(solver, position, strategy=strategy, games=games, seed=seed)
    tables = {"summary": lambda: [played.summary_row()], "games": played.game_rows}
    output.say(played.to_json, lambda: _describe(played), played.plot, **tables)


def _describe(played: Simulation) -> str:
    figures = f"mean {played.mean:.3f}"
    if played.games > 1:
        figures += f", standard error {played.standard_error:.3f}, sd {played.sd:.2f}"
    games = counted(played.games, "game")
    closing = [f"Sampled from {games} of {played.strategy} play, with seed {played.seed}."]
    if played.estimate:
        closing.append(f"The play follows an estimate, and is not exactly best: {played.estimate}")
    parts = [
        bold(f"{subject(played.position)}: {figures}"),
        describe_quantiles(played.distribution),
        histogram(played.distribution),
        "\n".join([*closing, footer(played.position)]),
    ]
    return "\n\n".join(parts)

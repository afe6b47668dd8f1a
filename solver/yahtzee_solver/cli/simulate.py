"""`yahtzee simulate`"""

from __future__ import annotations

import click

from yahtzee_solver.analysis.players import STRATEGIES
from yahtzee_solver.analysis.simulation import Simulation, simulate
from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command
from yahtzee_solver.cli.figures_text import describe_quantiles, footer, histogram, subject
from yahtzee_solver.cli.output import bold, counted
from yahtzee_solver.cli.results import Output
from yahtzee_solver.questions.requests import GameRequest, PositionRequest


@click.command("simulate", cls=Command)
@click.option("--games", default=10_000, show_default=True, metavar="N", help="How many to play.")
@options.seed_option
@click.option(
    "--strategy",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    default="optimal",
    show_default=True,
    metavar="NAME",
    help="optimal (the best mean), greedy (the most for this turn) or random.",
)
@options.start_options
@options.result_options("summary", "games")
def command(
    game: GameRequest, start: PositionRequest, output: Output, games: int, seed: int, strategy: str
) -> None:
    """Play seeded games with a strategy.

    \b
      yahtzee simulate --games 1000000 --seed 7
      yahtzee simulate --strategy greedy --rules yatzy --csv --part games
    """
    solver = game.solver()
    position = start.position(solver.rules)
    played = simulate(solver, position, strategy=strategy, games=games, seed=seed)
    output.draw(played)
    tables = {"summary": lambda: [played.summary_row()], "games": played.game_rows}
    output.say(played.to_json, lambda: _describe(played), **tables)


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
        "\n".join(closing + footer(played.position)),
    ]
    return "\n\n".join(parts)

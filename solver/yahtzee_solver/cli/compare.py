"""`yahtzee compare`"""

import click

from yahtzee_solver.analysis.compare.comparison import compare
from yahtzee_solver.analysis.compare.sweep import sweep
from yahtzee_solver.analysis.compare.variants import joker_named, place
from yahtzee_solver.analysis.score_stats import check_reach
from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.compare_text import describe_comparison, describe_sweep
from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import RulesError, YahtzeeError, quote
from yahtzee_solver.questions.compare import read_games, read_sweep
from yahtzee_solver.questions.requests import StartRequest
from yahtzee_solver.rules.game import Rules


@click.command("compare", cls=Command)
@click.argument("games", nargs=-1)
@flag(
    "--sweep KEY=VALUES",
    "Vary a rule, or risk: FROM:TO[:STEP] or A,B,... May be given twice.",
    name="swept",
    multiple=True,
)
@flag("--no-crossovers", "Do not play each strategy under the other rules.")
@options.reach_option
@flag("--positions N", "How many of the most costly decisions to give for each game.", default=3)
@options.position_options
@options.rules_options
@options.threads_option
@options.scheduler_option
@options.result_options("variants", "distribution", "crossovers", "positions", "jokers")
def command(
    games: tuple[str, ...],
    start: StartRequest,
    output: Output,
    swept: tuple[str, ...],
    no_crossovers: bool,
    positions: int,
    reach: tuple[float, ...],
    scheduler: str | None,
) -> None:
    """Games side by side, exactly.

    Each of GAMES is a built-in game, a rule file, or a Joker's name, which stands for the game of
    --rules with that Joker. --set changes them all.

    \b
      yahtzee compare forced free original none --reach 300
      yahtzee compare yahtzee kniffel house-rules.toml --plot games.png
      yahtzee compare --sweep yahtzee_bonus=0:200:25 --plot sweep.png
      yahtzee compare --sweep joker=forced,free --sweep upper_bonus=0:70:35
      yahtzee compare --sweep risk=-0.04:0.04:0.01 --plot frontier.png
    """
    named = read_games(games, start.game)
    if swept:
        if reach:
            raise YahtzeeError("A sweep has no distributions, so it takes no --reach. Keep one.")
        if any(map(joker_named, games)) and "joker" in dict(map(read_sweep, swept)):
            raise RulesError("A game is named by its Joker, which --sweep changes. Keep one.")
        _sweep(named, swept, start, output, scheduler)
        return
    if scheduler is not None:
        raise YahtzeeError("Only a --sweep is spread over a --scheduler. Add one, or leave it out.")
    needs_crossovers = output.part in ("crossovers", "positions")
    if needs_crossovers and no_crossovers:
        raise YahtzeeError(f"--part {output.part} needs the crossovers. Leave out --no-crossovers.")
    for position in place(named.values(), start.card.position):
        check_reach(reach, position)
    found = compare(
        named,
        start.card.position,
        crossovers=needs_crossovers if output.as_csv else not no_crossovers,
        positions=positions,
        threads=start.game.threads,
        reporter=REPORTER,
    )
    output.say(
        lambda: found.to_json(reach),
        lambda: describe_comparison(found, reach),
        found.plot,
        variants=lambda: found.variant_rows(reach),
        distribution=found.score_rows,
        crossovers=found.crossover_rows,
        positions=found.position_rows,
        jokers=found.joker_rows,
    )


def _sweep(
    games: dict[str, Rules],
    texts: tuple[str, ...],
    start: StartRequest,
    output: Output,
    scheduler: str | None,
) -> None:
    if len(axes := list(map(read_sweep, texts))) > 2:
        raise YahtzeeError(f"--sweep is given {len(axes)} times. Give it once or twice.")
    for key in dict(axes).keys() & start.game.changes():
        raise RulesError(f"--set and --sweep both change {quote(key)}. Keep one.")
    if output.part not in (None, "variants"):
        raise YahtzeeError("A sweep has only one table. Leave out --part.")
    position = start.card.position
    threads = start.game.threads
    options.check_scheduler(scheduler, threads)
    found = sweep(
        games,
        *axes[0],
        position,
        second=axes[1] if axes[1:] else None,
        threads=threads,
        scheduler=scheduler,
        reporter=REPORTER,
    )
    output.say(found.to_json, lambda: describe_sweep(found), found.plot, variants=found.rows)

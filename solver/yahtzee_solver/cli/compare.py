"""`yahtzee compare`"""

from collections.abc import Iterator, Sequence

import click

from yahtzee_solver.analysis.compare.comparison import Comparison, compare
from yahtzee_solver.analysis.compare.crossover import ILLEGAL_RULE, Disagreement
from yahtzee_solver.analysis.compare.points import show_value
from yahtzee_solver.analysis.compare.sweep import RISK, Sweep, sweep
from yahtzee_solver.analysis.compare.variants import joker_named
from yahtzee_solver.analysis.distribution import QUANTILES
from yahtzee_solver.analysis.tally import BonusStats
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import describe_move, show_loss
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.figures_text import percent, subject
from yahtzee_solver.cli.joker_text import joker_rows
from yahtzee_solver.cli.output import REPORTER, bold, columns
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import RulesError, YahtzeeError, quote
from yahtzee_solver.position import Position
from yahtzee_solver.questions.compare import read_games, read_sweep
from yahtzee_solver.questions.requests import StartRequest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable, show_number

_MATRICES = {
    "cost": "What a game loses with the row's strategy under the column's rules",
    "differences": "Decisions a game in which no move is best under both",
    "illegal": "Decisions a game in which the strategy's move is illegal",
}


@click.command("compare", cls=Command)
@click.argument("games", nargs=-1)
@flag(
    "--sweep KEY=VALUES",
    "Vary a rule, or risk: FROM:TO[:STEP] or A,B,... May be given twice.",
    name="swept",
    multiple=True,
)
@flag("--no-crossovers", "Do not play each strategy under the other rules.")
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
    scheduler: str | None,
) -> None:
    """Games side by side, exactly.

    Each of GAMES is a built-in game, a rule file, or a Joker's name, which stands for the game of
    --rules with that Joker. --set changes them all.

    \b
      yahtzee compare forced free original none
      yahtzee compare yahtzee kniffel house-rules.toml --plot games.png
      yahtzee compare --sweep yahtzee_bonus=0:200:25 --plot sweep.png
      yahtzee compare --sweep joker=forced,free --sweep upper_bonus=0:70:35
      yahtzee compare --sweep risk=-0.04:0.04:0.01 --plot frontier.png
    """
    named = read_games(games, start.game)
    if swept:
        if any(map(joker_named, games)) and "joker" in dict(map(read_sweep, swept)):
            raise RulesError("A game is named by its Joker, which --sweep changes. Keep one.")
        _sweep(named, swept, start, output, scheduler)
        return
    if scheduler is not None:
        raise YahtzeeError("Only a --sweep is spread over a --scheduler. Add one, or leave it out.")
    needs_crossovers = output.part in ("crossovers", "positions")
    if needs_crossovers and no_crossovers:
        raise YahtzeeError(f"--part {output.part} needs the crossovers. Leave out --no-crossovers.")
    found = compare(
        named,
        start.card.position,
        crossovers=needs_crossovers if output.as_csv else not no_crossovers,
        positions=positions,
        threads=start.game.threads,
        reporter=REPORTER,
    )
    output.say(
        found.to_json,
        lambda: describe_comparison(found, positions),
        found.plot,
        variants=found.variant_rows,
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
    position, threads = start.card.position, start.game.threads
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


def describe_comparison(found: Comparison, positions: int) -> str:
    parts = [_scores(found), _shifts(found)]
    if rows := joker_rows(found.variants):
        parts.append(_table("Jokers, and where they go", rows))
    if found.crossovers:
        parts += [_matrix(found, figure, title) for figure, title in _MATRICES.items()]
        parts[-1] += "\n" + click.wrap_text(ILLEGAL_RULE)
    if found.not_playable:
        parts.append(
            "\n".join(
                f"The strategy of {strategy} cannot be played under {under}: {reason}."
                for (strategy, under), reason in found.not_playable.items()
            )
        )
    parts += _positions(found, positions)
    return "\n\n".join([*parts, _closing({n: each.position for n, each in found.variants.items()})])


def describe_sweep(found: Sweep) -> str:
    bonuses = list(dict.fromkeys(name for point in found.points for name in point.bonuses))
    keys = list(found.values_of(found.points[0]))
    rows = [["Game", *map(printable, keys), "Mean", "Sd", *(f"{b} bonus" for b in bonuses)]]
    for point in found.points:
        rates = (_rate(point.bonuses.get(name)) for name in bonuses)
        figures = f"{point.mean:.4f}", f"{point.sd:.4f}"
        rows.append(
            [point.name, *map(show_value, found.values_of(point).values()), *figures, *rates]
        )
    firsts = {point.name: point.position for point in reversed(found.points)}
    title = _title(list(firsts.values()))
    return f"{_table(title, rows)}\n\n{_closing(dict(reversed(firsts.items())), keys)}"


def _table(title: str, rows: list[list[str]]) -> str:
    return f"{bold(title)}\n{columns(rows, '<' + '>' * (len(rows[0]) - 1))}"


def _title(positions: list[Position]) -> str:
    return " or ".join(dict.fromkeys(map(subject, positions)))


def _rate(bonus: BonusStats | None) -> str:
    return "-" if bonus is None else percent(bonus.rate)


def _scores(found: Comparison) -> str:
    variants = list(found.variants.values())
    rows = [
        ["", *found.variants],
        ["Mean", *(f"{each.mean:.4f}" for each in variants)],
        ["Sd", *(f"{each.sd:.4f}" for each in variants)],
    ]
    for share in QUANTILES:
        scores = (show_number(each.distribution.quantile(share)) for each in variants)
        rows.append(["Median" if share == 0.5 else f"{share:.0%} quantile", *scores])
    for name in dict.fromkeys(name for each in variants for name in each.bonuses):
        rows.append([f"Earns {name} bonus", *(_rate(each.bonuses.get(name)) for each in variants)])
    return _table(_title([each.position for each in variants]), rows)


def _shifts(found: Comparison) -> str:
    base, *others = shares = [each.shares() for each in found.variants.values()]
    rows = [["", *found.variants]]
    for title in dict.fromkeys(title for each in shares for title in each):
        first = f"{base[title]:.4f}" if title in base else "-"
        shifts = (f"{o[title] - base.get(title, 0):+z.4f}" if title in o else "-" for o in others)
        rows.append([title, first, *shifts])
    return _table(f"Mean of each box in {rows[0][1]}, and the shift from that", rows)


def _matrix(found: Comparison, figure: str, title: str) -> str:
    def cell(strategy: str, under: str) -> str:
        if (crossover := found.crossovers.get((strategy, under))) is None:
            return "-" if strategy == under else "n/a"
        number = getattr(crossover, figure)
        return f"{number:.5f}" if number >= 5e-5 else f"{number:.2g}"

    rows = [[name, *(cell(name, under) for under in found.variants)] for name in found.variants]
    return _table(title, [["", *found.variants], *rows])


def _positions(found: Comparison, most: int) -> Iterator[str]:
    """For each game's rules, the decisions of other strategies that cost most."""
    for name in found.variants:
        by_decision: dict[tuple[str, str], list[str]] = {}
        figures: dict[tuple[str, str], Disagreement] = {}
        for (strategy, under), crossover in found.crossovers.items():
            for each in crossover.positions if under == name else ():
                key = each.command, describe_move(each.position.rules, each.played)
                by_decision.setdefault(key, []).append(strategy)
                figures.setdefault(key, each)
        lines = []
        costliest = sorted(figures, key=lambda k: -figures[k].chance * figures[k].played.loss)
        for key in costliest[:most]:
            each, (first, *rest) = figures[key], by_decision[key]
            also = f" (also {', '.join(rest)})" if rest else ""
            best = describe_move(each.position.rules, each.best)
            lines += [
                each.command,
                f"  Best: {best}. {first}{also}: {key[1]}, which loses "
                f"{show_loss(each.played.loss)} in 1 game of {1 / each.chance:,.0f}.",
            ]
        if lines:
            yield "\n".join([bold(f"Where it matters most under {name}"), *lines])


def _closing(positions: dict[str, Position], swept: Sequence[str] = ()) -> str:
    lines = [f"Exact, under best play for {'each risk' if RISK in swept else 'the mean'}. Rules:"]
    for name, position in positions.items():
        rules = position.rules
        changes = ", ".join(f"{k}={v}" for k, v in rules.overrides.items() if k not in swept)
        label = f"{rules.name} ({changes})" if changes else rules.name
        lines.append(f"  {name + ': ' if name != label else ''}{label}. {rules.note}".rstrip())
    return "\n".join(lines)

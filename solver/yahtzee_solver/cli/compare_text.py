"""Comparisons and sweeps, in words."""

from collections.abc import Callable, Iterator, Sequence

import click

from yahtzee_solver.analysis.compare.comparison import Comparison, Crossover, Example
from yahtzee_solver.analysis.compare.crossover import ILLEGAL_RULE
from yahtzee_solver.analysis.compare.points import show_value
from yahtzee_solver.analysis.compare.sweep import RISK, Sweep
from yahtzee_solver.analysis.distribution import QUANTILES
from yahtzee_solver.analysis.tally import BonusStats
from yahtzee_solver.cli.figures_text import describe_costly_move, percent, subject
from yahtzee_solver.cli.joker_text import joker_rows
from yahtzee_solver.cli.output import bold, columns, lines
from yahtzee_solver.position import Position
from yahtzee_solver.text import printable, show_number


def describe_comparison(found: Comparison, reach: Sequence[float]) -> str:
    parts = [_scores(found, reach), _shifts(found)]
    if rows := joker_rows(found.variants):
        parts.append(_table("Jokers, and where they go", rows))
    if found.crossovers:
        parts += _crossovers(found)
    if found.not_playable:
        parts.append(
            "\n".join(
                f"The strategy of {strategy} cannot be played under {under}: {reason}."
                for (strategy, under), reason in found.not_playable.items()
            )
        )
    parts += _examples(found)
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


def _scores(found: Comparison, reach: Sequence[float]) -> str:
    variants = list(found.variants.values())
    rows = [
        ["", *found.variants],
        ["Mean", *(f"{each.mean:.4f}" for each in variants)],
        ["Sd", *(f"{each.sd:.4f}" for each in variants)],
    ]
    for share in QUANTILES:
        scores = (show_number(each.distribution.quantile(share)) for each in variants)
        rows.append(["Median" if share == 0.5 else f"{share:.0%} quantile", *scores])
    for score in reach:
        chances = (percent(each.chance_of(score)) for each in variants)
        rows.append([f"{show_number(score)} or better", *chances])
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


def _crossovers(found: Comparison) -> Iterator[str]:
    title = "What a game loses with the row's strategy under the column's rules"
    yield _matrix(found, title, lambda each: _small(each.cost))
    title = "Its chances to win and to tie against the column's own best play"
    yield _matrix(found, title, lambda each: f"{percent(each.wins)} {percent(each.ties)}")
    title = "Decisions a game in which no move is best under both"
    yield _matrix(found, title, lambda each: _small(each.differences))
    title = "Decisions a game in which the strategy's move is illegal"
    illegal = _matrix(found, title, lambda each: _small(each.illegal))
    yield lines(illegal, click.wrap_text(ILLEGAL_RULE))


def _small(number: float) -> str:
    return f"{number:.5f}" if number >= 5e-5 else f"{number:.2g}"


def _matrix(found: Comparison, title: str, show: Callable[[Crossover], str]) -> str:
    def cell(strategy: str, under: str) -> str:
        if crossover := found.crossovers.get((strategy, under)):
            return show(crossover)
        return "-" if strategy == under else "n/a"

    rows = [[name, *(cell(name, under) for under in found.variants)] for name in found.variants]
    return _table(title, [["", *found.variants], *rows])


def _examples(found: Comparison) -> Iterator[str]:
    """For each game's rules, the decisions of other strategies that cost most."""
    for name in found.variants:
        cases = [_example(each) for each in found.examples if each.under == name]
        if cases:
            yield lines(bold(f"Where it matters most under {name}"), *cases)


def _example(example: Example) -> str:
    first, *rest = example.strategies
    who = f"{first} (also {', '.join(rest)})" if rest else first
    return describe_costly_move(example.decision, who)


def _closing(positions: dict[str, Position], swept: Sequence[str] = ()) -> str:
    lines = [f"Exact, under best play for {'each risk' if RISK in swept else 'the mean'}. Rules:"]
    for name, position in positions.items():
        rules = position.rules
        changes = ", ".join(f"{k}={v}" for k, v in rules.overrides.items() if k not in swept)
        label = f"{rules.name} ({changes})" if changes else rules.name
        lines.append(f"  {name + ': ' if name != label else ''}{label}. {rules.note}".rstrip())
    return "\n".join(lines)

"""`yahtzee stats`"""

from collections.abc import Iterator

import click

from yahtzee_solver.advice.wording import box_title
from yahtzee_solver.analysis.distribution import Odds
from yahtzee_solver.analysis.losses import ExactLoss
from yahtzee_solver.analysis.score_stats import TIE_RULE, Stats, check_reach
from yahtzee_solver.analysis.stats import stats
from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.figures_text import (
    describe_costly_move,
    describe_quantiles,
    footer,
    histogram,
    percent,
    subject,
)
from yahtzee_solver.cli.joker_text import describe_jokers
from yahtzee_solver.cli.output import bold, columns, lines
from yahtzee_solver.cli.results import Output
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.objectives.catalogue import STRATEGIES, StrategyName
from yahtzee_solver.questions.requests import StartRequest
from yahtzee_solver.text import printable, show_number

_SHOWN_COUNTS = 5
_SHOWN_POSITIONS = 3


@click.command("stats", cls=Command)
@options.strategy_option(STRATEGIES)
@flag("--versus NAME", "The chance to beat this strategy. Repeats.", multiple=True)
@options.reach_option
@options.start_options
@options.result_options(
    "distribution",
    "boxes",
    "summary",
    "yahtzees",
    "bonuses",
    "order",
    "jokers",
    "loss",
    "positions",
)
def command(
    start: StartRequest,
    output: Output,
    strategy: str,
    versus: tuple[str, ...],
    reach: tuple[float, ...],
) -> None:
    """The exact distribution of the final score under a strategy.

    \b
      yahtzee stats --reach 300 --plot scores.png
      yahtzee stats --strategy greedy --versus optimal
      yahtzee stats --rules golf --csv
      yahtzee stats --open sixes,yahtzee,chance --upper 48 --total 170
    """
    solver, position = start.solver_and_position()
    check_reach(reach, position)
    ours, *others = names = [str(StrategyName.read(name)) for name in (strategy, *versus)]
    if output.part in ("loss", "positions") and ours == "optimal":
        raise YahtzeeError(f"Best play loses nothing, so --part {output.part} needs a --strategy.")
    played = {name: stats(solver, position, strategy=name) for name in dict.fromkeys(names)}
    found = played[ours]
    loss = played[ours].loss
    odds = {name: found.versus(played[name]) for name in others}
    chances = found.chances_of(reach)
    asked = {"reach": chances, "versus": {name: each._asdict() for name, each in odds.items()}}
    cells = {f"{k}_versus_{n}": p for n, each in odds.items() for k, p in each._asdict().items()}
    output.say(
        lambda: found.to_json() | {key: answer for key, answer in asked.items() if answer},
        lambda: _describe(found, chances, odds),
        found.plot,
        distribution=found.score_rows,
        boxes=found.box_rows,
        jokers=found.joker_rows,
        summary=lambda: [{**found.summary_row(reach), **cells}],
        yahtzees=found.yahtzee_rows,
        bonuses=found.bonus_set_rows,
        order=found.order_rows,
        loss=lambda: loss.rows() if loss else (),
        positions=lambda: loss.position_rows() if loss else (),
    )


def _describe(found: Stats, reach: dict[str, float], odds: dict[str, Odds]) -> str:
    position = found.position
    rules = found.position.rules
    figures = f"mean {found.mean:.4f}, sd {found.sd:.4f}, median {show_number(found.median)}"
    better = "less" if rules.lowest_wins else "more"
    opening = [
        bold(f"{subject(position)}: {figures}"),
        *(f"Chance of {score} or {better}: {percent(chance)}" for score, chance in reach.items()),
        *(
            f"Against {name}: wins {percent(wins)}, ties {percent(ties)}, loses {percent(losses)}"
            for name, (wins, ties, losses) in odds.items()
        ),
    ]
    how = f"the strategy {found.strategy}" if found.loss else "best play for the mean"
    parts = [
        lines(*opening),
        describe_quantiles(found.distribution),
        histogram(found.distribution),
        *(_boxes_and_bonuses(found) if found.boxes or found.bonuses else ()),
        *describe_jokers(found),
        *(_losses(found, found.loss) if found.loss and found.boxes else ()),
        lines(click.wrap_text(f"Exact, under {how}. {TIE_RULE}"), footer(position)),
    ]
    return "\n\n".join(parts)


def _boxes_and_bonuses(found: Stats) -> Iterator[str]:
    rules = found.position.rules
    loss = found.loss
    rows = [["Box", "Mean", "Zero", "Mean turn"]]
    if loss:
        rows[0].append("Loses")
    for name, box in found.boxes.items():
        turn = "-" if (mean := found.mean_turn(name)) is None else f"{mean:.1f}"
        lost = [f"{loss.by_box[name]:.2f}"] if loss else []
        rows.append(
            [box_title(rules, name), f"{box.mean:.2f}", percent(box.zero_rate), turn, *lost]
        )
    if found.boxes:
        yield _table(rows)
    rows = [["Bonus", "Mean", "Earned"]]
    rows += [[printable(n), f"{b.mean:.2f}", percent(b.rate)] for n, b in found.bonuses.items()]
    if len(found.bonuses) > 1 and (sets := list(found.bonus_sets.values())):
        rows += [["all of them", "", percent(sets[-1])], ["none of them", "", percent(sets[0])]]
    if found.bonuses:
        yield _table(rows)
    if len(counts := found.yahtzees) > 1:
        shown = {str(count): chance for count, chance in enumerate(counts[:_SHOWN_COUNTS])}
        shown |= {"more": sum(counts[_SHOWN_COUNTS:])} if len(counts) > _SHOWN_COUNTS else {}
        yield _table([["Turns with all alike", *shown], ["Chance", *map(percent, shown.values())]])


def _losses(found: Stats, loss: ExactLoss) -> Iterator[str]:
    first = found.position.filled.bit_count() + 1
    split = f"{loss.holds:.2f} by its holds and {loss.boxes:.2f} by its boxes"
    yield bold(f"It loses {loss.total:.2f} against best play: {split}")
    for title, losses, start in (("Turn", loss.by_turn, first), ("Roll", loss.by_roll, 1)):
        numbers = map(str, range(start, start + len(losses)))
        yield _table(
            [
                [title, *numbers],
                ["Loses", *(f"{each:.{1 if each >= 9.995 else 2}f}" for each in losses)],
            ]
        )
    if worst := loss.positions[:_SHOWN_POSITIONS]:
        cases = (describe_costly_move(each, "Played") for each in worst)
        yield lines(bold("Its costliest moves"), *cases)


def _table(rows: list[list[str]]) -> str:
    return columns(rows, "<" + ">" * (len(rows[0]) - 1))

"""Games side by side: their statistics, and each one's strategy under the others' rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.compare.crossover import (
    ILLEGAL_RULE,
    Crossover,
    Side,
    cross,
    why_not_playable,
)
from yahtzee_solver.analysis.compare.variants import Start, Variants, name_variants, place
from yahtzee_solver.analysis.distribution import tails_at
from yahtzee_solver.analysis.plots import (
    TAIL,
    Figure,
    PlotPath,
    drawing,
    figure_of,
    legend_label,
    plain,
    score_label,
)
from yahtzee_solver.analysis.rows import ResultRow, move_cell, with_all_keys
from yahtzee_solver.analysis.stats import TIE_RULE, Stats, stats
from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.sampling import whole_number
from yahtzee_solver.tables.limits import check_can_follow

MOST_VARIANTS = 24
MOST_POSITIONS = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Tabular):
    """Get it from `compare`. A pair of names is a strategy, then the rules in force."""

    variants: dict[str, Stats]
    crossovers: dict[tuple[str, str], Crossover]
    not_playable: dict[tuple[str, str], str]
    """The pairs whose cards do not allow a crossover, each with the reason."""

    def shifts(self, name: str) -> dict[str, float]:
        """The mean of each box that a variant shares with the first, less its mean in the first."""
        base, boxes = next(iter(self.variants.values())).boxes, self.variants[name].boxes
        return {box: each.mean - base[box].mean for box, each in boxes.items() if box in base}

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        games = [
            {"game": name, "mean": each.mean, "sd": each.sd}
            | {f"{bonus} bonus rate": figures.rate for bonus, figures in each.bonuses.items()}
            for name, each in self.variants.items()
        ]
        crossovers = (
            {"Crossovers": list(map(dict, self.crossover_rows()))} if self.crossovers else {}
        )
        return {"Exact, under best play": games, **crossovers}

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee compare` prints."""
        variants = []
        for name, each in self.variants.items():
            figures = {key: value for key, value in each.to_json().items() if key != "ties"}
            variants.append({"name": name, **figures, "box_shifts": self.shifts(name)})
        crossovers = [
            {"strategy": strategy, "under": under, **each._asdict()}
            | {"positions": [position.to_json() for position in each.positions]}
            for (strategy, under), each in self.crossovers.items()
        ]
        return {
            "variants": variants,
            "crossovers": crossovers,
            "not_playable": [
                {"strategy": strategy, "under": under, "reason": reason}
                for (strategy, under), reason in self.not_playable.items()
            ],
            "ties": TIE_RULE,
            "illegal_moves": ILLEGAL_RULE,
        }

    def variant_rows(self) -> list[ResultRow]:
        return with_all_keys(
            [{"name": n, **each.summary_row()} for n, each in self.variants.items()]
        )

    def score_rows(self) -> Iterator[ResultRow]:
        for name, each in self.variants.items():
            yield from ({"name": name, **row} for row in each.score_rows())

    def joker_rows(self) -> Iterator[ResultRow]:
        for name, each in self.variants.items():
            yield from ({"name": name, **row} for row in each.joker_rows())

    def crossover_rows(self) -> Iterator[ResultRow]:
        for pair in permutations(self.variants, 2):
            cost, differences, illegal, _ = self.crossovers.get(pair, (None,) * 4)
            figures = {"cost": cost, "differences": differences, "illegal": illegal}
            reason = self.not_playable.get(pair)
            yield {"strategy": pair[0], "under": pair[1], **figures, "not_playable": reason}

    def position_rows(self) -> Iterator[ResultRow]:
        for (strategy, under), crossover in self.crossovers.items():
            for each in crossover.positions:
                yield {
                    "strategy": strategy,
                    "under": under,
                    "chance": each.chance,
                    "loss": each.played.loss,
                    "played": move_cell(each.played.box, each.played.dice),
                    "best": move_cell(each.best.box, each.best.dice),
                    "command": each.command,
                    "strategy_command": each.strategy_command,
                }

    def plot(self, path: PlotPath = None) -> Figure:
        """Draw the distributions and the boxes' shifts. This needs the `plot` extra."""
        variants = self.variants
        (base_name, base), *others = variants.items()
        low = min(each.distribution.quantile(TAIL) for each in variants.values())
        high = max(each.distribution.quantile(1 - TAIL) for each in variants.values())
        scores = np.unique(np.concatenate([each.distribution.scores for each in variants.values()]))
        scores = scores[(low <= scores) & (scores <= high)]
        tails = {name: 100 * tails_at(each.distribution, scores) for name, each in variants.items()}
        with drawing(path, columns=3, size=(13, 4.5)) as (whole, gaps, shifts):
            for colour, (name, tail) in enumerate(tails.items()):
                dashes = ("-", "--", "-.", ":")[colour % 4]
                whole.step(
                    scores, tail, label=legend_label(name), color=f"C{colour}", linestyle=dashes
                )
                gaps.step(scores, tail - tails[base_name], color=f"C{colour}")
            label = score_label(base.position)
            whole.set(title="Chance of this score or more", xlabel=label, ylabel="%")
            whole.legend()
            gaps.set(
                title=f"That chance, less {plain(base_name)}'s",
                xlabel=label,
                ylabel="Percentage points",
            )

            means = [each.shares() for each in variants.values()]
            rows = list(dict.fromkeys(name for each in means for name in each))
            height = 0.8 / len(others)
            for number, own in enumerate(means[1:]):
                shift = [own.get(row, 0) - means[0].get(row, 0) for row in rows]
                middles = np.arange(len(rows)) - 0.4 + (number + 0.5) * height
                shifts.barh(middles, shift, height, color=f"C{number + 1}")
            shifts.set_yticks(range(len(rows)), list(map(plain, rows)))
            shifts.set(title=f"Mean of each box, less {plain(base_name)}'s", xlabel="Shift")
            shifts.invert_yaxis()
        return figure_of(whole)


def compare(
    variants: Variants,
    position: Start = None,
    *,
    crossovers: bool = True,
    positions: int = 3,
    threads: int | None = None,
    reporter: Reporter = SILENT,
) -> Comparison:
    """Compare games exactly: `compare(["forced", "free", "my-rules.toml"])`.

    With `crossovers`, each game's strategy is also played under each other's rules, and up to
    `positions` of the most costly decisions are kept for each pair.
    """
    games = name_variants(variants)
    if not 2 <= len(games) <= MOST_VARIANTS:
        example = "such as `forced` and `free`"
        raise YahtzeeError(f"Name 2 to {MOST_VARIANTS} games to compare, {example}.")
    most = whole_number("positions", positions, 0, MOST_POSITIONS)
    starts = dict(zip(games, place(games.values(), position), strict=True))
    for start in starts.values():
        check_can_follow(start)
    solvers = {n: Solver(rules, threads=threads, reporter=reporter) for n, rules in games.items()}
    result = Comparison({name: stats(solvers[name], starts[name]) for name in games}, {}, {})
    if not crossovers:
        return result
    sides = {n: Side(starts[n], solvers[n].store.means_in_memory(starts[n])) for n in games}
    pairs, found = list(permutations(games, 2)), dict[tuple[str, str], Crossover]()
    for strategy, under in pairs:
        if reason := why_not_playable(starts[strategy], starts[under]):
            result.not_playable[strategy, under] = reason
    playable = [pair for pair in pairs if pair not in result.not_playable]
    for strategy, under in playable:
        if (strategy, under) not in found:
            ways = [way for way in [(strategy, under), (under, strategy)] if way in playable]
            title = f"{len(found) + 1}/{len(playable)}: {strategy} under {under}"
            with reporter.task(title) as progress:
                each = cross(sides[strategy], sides[under], len(ways) > 1, most, threads, progress)
            found.update(zip(ways, each, strict=True))
        result.crossovers[strategy, under] = found[strategy, under]
    return result

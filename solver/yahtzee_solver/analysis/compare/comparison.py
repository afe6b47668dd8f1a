"""Games side by side: their statistics, and each one's strategy under the others' rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

from yahtzee_solver.analysis.compare.comparison_plot import draw_comparison
from yahtzee_solver.analysis.compare.crossover import ILLEGAL_RULE, CostlyDecision
from yahtzee_solver.analysis.compare.disagreements import Disagreement, describe, highlights
from yahtzee_solver.analysis.compare.following import Passes
from yahtzee_solver.analysis.compare.groups import Pair
from yahtzee_solver.analysis.compare.variants import Start, Variants, name_variants, place
from yahtzee_solver.analysis.distribution import odds_of
from yahtzee_solver.analysis.playable import why_not_playable
from yahtzee_solver.analysis.plots import (
    Axes,
    Figure,
    PlotPath,
)
from yahtzee_solver.analysis.rows import ResultRow, move_cell, with_all_keys
from yahtzee_solver.analysis.score_stats import TIE_RULE, Stats
from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.sampling import whole_number
from yahtzee_solver.tables.limits import check_can_follow

MOST_VARIANTS = 24
MOST_POSITIONS = 1000


class Crossover(NamedTuple):
    """One game's strategy, played under another's rules. The first three are means for one game."""

    cost: float
    """How much worse the score is than with the rules' own best play."""
    differences: float
    """Decisions in which no move is best under both games."""
    illegal: float
    """Decisions in which the strategy's move is not allowed."""
    positions: tuple[Disagreement, ...]
    """Those with the highest chance times loss, and at most one for each turn start."""
    wins: float
    """The chance to beat the rules' own best play, which has dice of its own."""
    ties: float
    losses: float


_FIGURES = [field for field in Crossover._fields if field != "positions"]


class Example(NamedTuple):
    """A position in which it matters which rules hold."""

    under: str
    strategies: list[str]
    """Those that make the wrong move. Its chance is that of the first."""
    decision: Disagreement


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Tabular):
    """Get it from `compare`. A pair of names is a strategy, then the rules in force."""

    variants: dict[str, Stats]
    crossovers: dict[Pair, Crossover]
    not_playable: dict[Pair, str]
    """The pairs whose cards do not allow a crossover, each with the reason."""
    examples: tuple[Example, ...] = ()
    """Distinct positions, the costliest first, with one or more for each pair that differs."""

    def shifts(self, name: str) -> dict[str, float]:
        """The mean of each box that a variant shares with the first, less its mean in the first."""
        base = next(iter(self.variants.values())).boxes
        boxes = self.variants[name].boxes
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

    def to_json(self, reach: Sequence[float] = ()) -> dict[str, Any]:
        """The JSON that `yahtzee compare` prints, with the chances to `reach` some scores."""
        variants = []
        for name, each in self.variants.items():
            figures = {key: value for key, value in each.to_json().items() if key != "ties"}
            if reach:
                figures["reach"] = each.chances_of(reach)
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

    def variant_rows(self, reach: Sequence[float] = ()) -> list[ResultRow]:
        return with_all_keys(
            [{"name": n, **each.summary_row(reach)} for n, each in self.variants.items()]
        )

    def score_rows(self) -> Iterator[ResultRow]:
        for name, each in self.variants.items():
            yield from ({"name": name, **row} for row in each.score_rows())

    def joker_rows(self) -> Iterator[ResultRow]:
        for name, each in self.variants.items():
            yield from ({"name": name, **row} for row in each.joker_rows())

    def crossover_rows(self) -> Iterator[ResultRow]:
        for pair in permutations(self.variants, 2):
            crossover = self.crossovers.get(pair)
            figures = {key: getattr(crossover, key, None) for key in _FIGURES}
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

    def plot(self, path: PlotPath = None, *, ax: Axes | None = None) -> Figure:
        """Draw the distributions and the boxes' shifts. This needs the `plot` extra."""
        return draw_comparison(self.variants, path, ax)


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
    passes = Passes(starts, threads, reporter)
    pairs = list(permutations(games, 2)) if crossovers else []
    reasons = {pair: why_not_playable(starts[pair[0]], starts[pair[1]]) for pair in pairs}
    figures = passes.crossovers([pair for pair in pairs if not reasons[pair]], most)
    best = {name: passes.stats(name) for name in games}

    @cache
    def told(strategy: str, under: str, decision: CostlyDecision) -> Disagreement:
        return describe(decision, games[strategy], games[under], passes.tables[under])

    found = {}
    for (strategy, under), each in figures.items():
        costliest = tuple(told(strategy, under, decision) for decision in each.decisions[:most])
        odds = odds_of(each.to_come, best[under].to_come, games[under].lowest_wins)
        found[strategy, under] = Crossover(
            each.cost, each.differences, each.illegal, costliest, *odds
        )
    examples = tuple(
        Example(under, strategies, told(strategies[0], under, decision))
        for under, strategies, decision in highlights(figures, most)
    )
    not_playable = {pair: reason for pair, reason in reasons.items() if reason}
    return Comparison(best, found, not_playable, examples)

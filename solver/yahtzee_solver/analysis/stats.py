"""The exact distribution of the final score under a strategy, with each box's and bonus's share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.batch_strategy import BatchFunction
from yahtzee_solver.analysis.distribution import Distribution, chances_above
from yahtzee_solver.analysis.evaluation import Evaluation
from yahtzee_solver.analysis.jokers import JokerBox, JokerStats, JokerTally
from yahtzee_solver.analysis.losses import ExactLoss
from yahtzee_solver.analysis.plots import (
    Figure,
    PlotPath,
    draw_histogram,
    drawing,
    figure_of,
    plain,
)
from yahtzee_solver.analysis.rows import ResultRow, score_cell
from yahtzee_solver.analysis.strategies import read_strategy
from yahtzee_solver.analysis.tally import BonusStats, BoxStats, BoxTally
from yahtzee_solver.display import Tabular
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.cache import cache_path
from yahtzee_solver.tables.memo import Memo
from yahtzee_solver.tables.store import TableStore

MEMO_VERSION = 2
TIE_RULE = (
    "Of moves within 1e-9 of the best, a box comes before a hold, boxes go in card order, "
    "and holds of more dice, then of higher dice, come first."
)


class Odds(NamedTuple):
    """The chances of one score against another."""

    wins: float
    ties: float
    losses: float


@dataclass(frozen=True, eq=False, repr=False)
class Stats(Tabular):
    """What a strategy brings from a position. Get it from `stats`."""

    position: Position
    to_come: Distribution
    """The payoff still to come."""
    boxes: dict[str, BoxStats]
    """The open boxes, by id."""
    bonuses: dict[str, BonusStats]
    bonus_sets: dict[tuple[str, ...], float]
    """The chance of earning just these bonuses, and none of the others."""
    yahtzees: list[float]
    """[count]: the chance that so many turns end with all dice alike, in whichever box."""
    order: dict[str, list[float]]
    """For each open box, the chance that it is filled in each turn from the next on."""
    joker: JokerStats | None
    """None if the game has no Joker."""
    strategy: str = "optimal"
    loss: ExactLoss | None = None
    """None for best play for the mean."""

    @cached_property
    def distribution(self) -> Distribution:
        """The final score; the payoff still to come if the position's total is not known."""
        return Distribution(self.to_come.scores + (self.position.total or 0), self.to_come.chances)

    @property
    def mean(self) -> float:
        return self.distribution.mean

    @property
    def sd(self) -> float:
        return self.to_come.sd

    @property
    def median(self) -> float:
        return self.distribution.quantile(0.5)

    @property
    def upper_bonus_rate(self) -> float | None:
        """None if the game pays no upper bonus, or the position does not say if it was earned."""
        return self.bonuses["upper"].rate if "upper" in self.bonuses else None

    def chance_of(self, score: float) -> float:
        """The chance of this score or a better one, which is a lower one where lowest wins."""
        if self.position.rules.lowest_wins:
            return self.distribution.at_most(score)
        return self.distribution.at_least(score)

    def versus(self, other: "Stats") -> Odds:
        """The chances against another player's score, where neither minds the other's card."""
        if self.position.rules.lowest_wins != other.position.rules.lowest_wins:
            raise YahtzeeError("The lowest score wins in only one of these games.")
        if (self.position.total is None) != (other.position.total is None):
            raise YahtzeeError("Only one of these positions has its score so far. Give both.")
        above, equal, below = chances_above(self.distribution, other.distribution)
        return Odds(*(above, equal, below)[:: self.position.rules.sign])

    def mean_turn(self, box: str) -> float | None:
        """When a box is filled on average, counting the game's turns from 1. None if never."""
        turns = np.arange(len(self.order[box])) + self.position.filled.bit_count() + 1
        return float(np.average(turns, weights=self.order[box])) if any(self.order[box]) else None

    def shares(self) -> dict[str, float]:
        """The mean of each open box and each bonus, by its title."""
        titles = {box.id: box.title for box in self.position.rules.boxes}
        boxes = {titles[box]: figures.mean for box, figures in self.boxes.items()}
        return boxes | {f"{name.capitalize()} bonus": b.mean for name, b in self.bonuses.items()}

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        title = f"{self.position.rules.label}: exact, under {self.strategy} play"
        lost = {"loss": self.loss.total} if self.loss else {}
        boxes = [
            {"box": name, **box._asdict(), "mean turn": self.mean_turn(name)}
            for name, box in self.boxes.items()
        ]
        bonuses = [{"bonus": name, **bonus._asdict()} for name, bonus in self.bonuses.items()]
        summary = {"mean": self.mean, "sd": self.sd, "median": score_cell(self.median), **lost}
        return {title: [summary], "Boxes": boxes, "Bonuses": bonuses}

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee stats` prints."""
        return {
            **self.position.rules.to_json(),
            "exact": True,
            "strategy": self.strategy,
            "total": self.position.total,
            "mean": self.mean,
            "sd": self.sd,
            "median": self.median,
            "quantiles": self.distribution.quantiles(),
            "upper_bonus_rate": self.upper_bonus_rate,
            "boxes": {box: figures._asdict() for box, figures in self.boxes.items()},
            "bonuses": {name: figures._asdict() for name, figures in self.bonuses.items()},
            "bonus_sets": [{"bonuses": b, "chance": p} for b, p in self.bonus_sets.items()],
            "yahtzees": self.yahtzees,
            "order": self.order,
            "joker": self.joker and self.joker.to_json(),
            **({"loss": self.loss.to_json()} if self.loss else {}),
            "ties": TIE_RULE,
            "distribution": self.distribution.to_json(),
        }

    def summary_row(self) -> ResultRow:
        """All but the distribution, as one row."""
        quantiles = self.distribution.quantiles()
        return {
            "rules": self.position.rules.label,
            "mean": self.mean,
            "sd": self.sd,
            **{f"quantile_{share}": score for share, score in quantiles.items()},
            **share_cells(self.boxes, self.bonuses),
            **({"strategy": self.strategy, "loss": self.loss.total} if self.loss else {}),
        }

    def box_rows(self) -> Iterator[ResultRow]:
        for box, figures in self.boxes.items():
            yield {"rules": self.position.rules.label, "box": box, **figures._asdict()}

    def joker_rows(self) -> Iterator[ResultRow]:
        for box in self.boxes:
            figures = self.joker.boxes[box] if self.joker else JokerBox(0.0, 0.0, 0.0)
            yield {"rules": self.position.rules.label, "box": box, **figures._asdict()}

    def yahtzee_rows(self) -> Iterator[ResultRow]:
        for count, chance in enumerate(self.yahtzees):
            yield {"rules": self.position.rules.label, "yahtzees": count, "chance": chance}

    def bonus_set_rows(self) -> Iterator[ResultRow]:
        for earned, chance in self.bonus_sets.items():
            marks = {f"{name}_bonus": int(name in earned) for name in self.bonuses}
            yield {"rules": self.position.rules.label, **marks, "chance": chance}

    def order_rows(self) -> Iterator[ResultRow]:
        for box, chances in self.order.items():
            turns = enumerate(chances, start=self.position.filled.bit_count() + 1)
            cells = {f"turn_{turn}": chance for turn, chance in turns}
            yield {"rules": self.position.rules.label, "box": box, **cells}

    def score_rows(self) -> Iterator[ResultRow]:
        scores, chances = self.distribution.scores, self.distribution.chances
        sums = np.minimum([np.cumsum(chances), np.cumsum(chances[::-1])[::-1]], 1)
        for score, chance, at_most, at_least in np.vstack([scores, chances, sums]).T.tolist():
            yield {
                "rules": self.position.rules.label,
                "score": score_cell(score),
                "chance": chance,
                "at_most": at_most,
                "at_least": at_least,
            }

    def plot(self, path: PlotPath = None) -> Figure:
        """Draw the distribution and the boxes. This needs the `plot` extra."""
        rules = self.position.rules
        with drawing(path, columns=2, size=(11, 4.5)) as (scores, shares):
            draw_histogram(scores, self.distribution, self.position, 500)
            how = plain(self.strategy) if self.loss else "best"
            scores.set_title(f"{plain(rules.label)}: exact, under {how} play")
            means = self.shares()
            bars = shares.barh(list(map(plain, means)), list(means.values()))
            shares.bar_label(bars, fmt="%.2f", padding=3, fontsize="small")
            shares.set(title="What each box and bonus pays", xlabel=f"Mean ({plain(rules.unit)})")
            shares.margins(x=0.12)
            shares.invert_yaxis()
            shares.grid(axis="y", visible=False)
        return figure_of(scores)


def share_cells(boxes: dict[str, BoxStats], bonuses: dict[str, BonusStats]) -> dict[str, float]:
    """The figures of bonuses and boxes as the cells of one row."""
    cells: dict[str, float] = {}
    for name, bonus in bonuses.items():
        cells |= {f"{name}_bonus_rate": bonus.rate, f"{name}_bonus_mean": bonus.mean}
    for name, box in boxes.items():
        cells |= {f"{name}_mean": box.mean, f"{name}_zero_rate": box.zero_rate}
    return cells


def stats(
    solver: Solver, position: Position | None = None, *, strategy: str | BatchFunction = "optimal"
) -> Stats:
    """Exact statistics of a strategy from a position, by default of best play in a new game.

    `strategy` is a built-in one's name, or a function from a `DecisionBatch` to its actions, which
    always gives the same action for the same decision. The figures of best play in a new game are
    kept beside its table, if that is in the cache.
    """
    position, store = solver.own(position), solver.store
    table = store.means_in_memory(position)
    if strategy != "optimal":
        return follow(store, *read_strategy(strategy, store, position), position)
    work = partial(follow, store, "optimal", BestPlay(Mean(table)), position)
    if position.filled or position.spare != solver.rules.spare_rolls:
        return work()
    if table.path != cache_path(solver.rules):
        return work()
    memo = stats_memo(solver.rules)
    if (kept := memo.load(store.reporter)) is not None:
        return _from_memo(position, kept)
    memo.save(_to_memo(found := work()), store.reporter)
    return found


def _to_memo(found: Stats) -> dict[str, Any]:
    return {
        "scores": found.to_come.scores.tolist(),
        "chances": found.to_come.chances.tolist(),
        "joker": found.joker and found.joker.to_json(),
        "bonus_sets": list(found.bonus_sets.items()),
        **{key: getattr(found, key) for key in ("boxes", "bonuses", "yahtzees", "order")},
    }


def _from_memo(position: Position, kept: dict[str, Any]) -> Stats:
    return Stats(
        position,
        Distribution(np.array(kept["scores"]), np.array(kept["chances"])),
        boxes={name: BoxStats(*each) for name, each in kept["boxes"].items()},
        bonuses={name: BonusStats(*each) for name, each in kept["bonuses"].items()},
        bonus_sets={tuple(names): chance for names, chance in kept["bonus_sets"]},
        yahtzees=kept["yahtzees"],
        order=kept["order"],
        joker=kept["joker"] and JokerStats.from_json(kept["joker"]),
    )


def stats_memo(rules: Rules) -> Memo:
    """Games that share a table may name or split their payoffs differently."""
    bonuses = [each.name for each in rules.bonuses if each.pays]
    names = [rules.box_ids, bonuses, [each.name for each in rules.counters]]
    joker = rules.joker and rules.joker.when
    paid = [part.tolist() for part in rules.outcomes.parts if part.any()]
    return Memo("statistics", MEMO_VERSION, rules, [names, paid, joker])


def follow(store: TableStore, name: str, strategy: Strategy, position: Position) -> Stats:
    """The exact figures of any strategy."""
    games, tally = Evaluation(store, strategy, position), BoxTally(position)
    jokers = JokerTally(position)
    with store.reporter.task(f"Following {store.rules.label}") as progress:
        for turn in games.steps(progress):
            jokers.add(turn, tally.reach)
            tally.add(turn)
    bonuses, sets = tally.bonuses(), games.bonus_sets()
    for bonus in bonuses if strategy.reads_scores else ():
        # The tally sees only states, and here a bonus earned earlier changes the later moves.
        rate = sum(chance for earned, chance in sets.items() if bonus in earned)
        bonuses[bonus] = bonuses[bonus]._replace(rate=min(rate, 1.0))
    return Stats(
        position,
        games.distribution(),
        boxes=tally.boxes(),
        bonuses=bonuses,
        bonus_sets=sets,
        yahtzees=games.yahtzees(),
        order=tally.order(),
        joker=jokers.figures(reads_scores=strategy.reads_scores),
        strategy=name,
        loss=games.loss(),
    )

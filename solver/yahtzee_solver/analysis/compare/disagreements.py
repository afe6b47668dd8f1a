"""The decisions in which two games' best plays part, told as positions that people can try."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.analysis.compare.crossover import CostlyDecision, CrossFigures
from yahtzee_solver.analysis.compare.groups import Pair
from yahtzee_solver.analysis.examples import CostlyMove, advise_command, example_cards, option_for
from yahtzee_solver.analysis.playable import steps_read
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.table import Table


@dataclass(frozen=True)
class Disagreement(CostlyMove):
    """A decision in which no move is best under both games, told under the rules in force."""

    strategy_position: Position
    """The same card under the strategy's own rules."""

    @property
    def strategy_command(self) -> str:
        """The `advise` command under the strategy's own rules."""
        return advise_command(self.strategy_position, self.dice, self.roll)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"strategy_command": self.strategy_command}


def describe(found: CostlyDecision, strategy: Rules, rules: Rules, table: Table) -> Disagreement:
    """`table` has the means of `rules`, which are in force."""
    steps = steps_read(strategy, rules)
    assert steps is not None
    counters = *rules.counters, *strategy.counters
    sums = [number for number, each in enumerate(counters) if each.role != "bank"]
    goals = [counters[number].goal for number in sums]
    values = tuple(found.counters[number] for number in sums)
    both = np.hstack([rules.outcomes.steps, steps])[:, sums]
    card = example_cards(rules, found.filled, both, goals, values)[values]
    own = len(rules.counters)
    position = Position(rules, found.filled, found.counters[:own], None, card)
    advice = Adviser(Mean(table), position).advise(found.hand, found.roll)
    return Disagreement(
        position,
        rules.hands.show(found.hand),
        found.roll,
        found.chance,
        played=option_for(advice, found.move, found.cost / found.chance),
        best=advice.best,
        strategy_position=Position(strategy, found.filled, found.counters[own:], None, card),
    )


class Highlight(NamedTuple):
    """A decision under one game's rules, with the strategies that make the same wrong move."""

    under: str
    strategies: list[str]
    decision: CostlyDecision
    """As the first of the strategies meets it."""


def highlights(figures: Mapping[Pair, CrossFigures], most: int) -> Iterator[Highlight]:
    """Where the choice of rules matters most, in distinct situations.

    Each pair that differs has one, and each game's rules get further ones until they have `most`.
    """
    shown: dict[tuple[int, int, int], Highlight] = {}
    repeated = []
    differing = [pair for pair in figures if figures[pair].decisions] if most else []
    for strategy, under in sorted(differing, key=lambda pair: -figures[pair].decisions[0].cost):
        decisions = figures[strategy, under].decisions
        for each in decisions:
            row = shown.setdefault(each.situation, Highlight(under, [], each))
            if row.under == under and _is_same(row.decision, each):
                row.strategies.append(strategy)
                break
        else:
            repeated.append(Highlight(under, [strategy], decisions[0]))

    rest = [Highlight(p[1], [p[0]], each) for p in differing for each in figures[p].decisions]
    for row in sorted(rest, key=lambda row: -row.decision.cost):
        if sum(each.under == row.under for each in (*shown.values(), *repeated)) < most:
            shown.setdefault(row.decision.situation, row)
    yield from sorted([*shown.values(), *repeated], key=lambda row: -row.decision.cost)


def _is_same(one: CostlyDecision, other: CostlyDecision) -> bool:
    return (one.counters, one.move) == (other.counters, other.move)

"""What the strategies of all kinds of game share."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.formats.referees.referee import WIN, Declared, Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.lookahead import FORBIDDEN
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.mean import Mean, mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table


def rescored_table(store: TableStore, variant: Rescoring) -> Table:
    """A variant's values under best play."""
    try:
        return store.for_rules(variant.rules).means()
    except TooLargeError:
        raise TooLargeError(
            f"This format's strategy needs a table of {variant.rules.label}, which would take "
            "too long to solve. Choose a smaller game."
        ) from None


def measured_error(format: str, objective: str = WIN) -> str:
    """A sentence on how far an objective's values are from what then happens."""
    if not (found := measured("errors").get(f"{format} {objective}")):
        return "Its error has not been measured"
    scale, unit = (100, " percentage points") if objective == WIN else (1, "")
    mean, worst = (f"{scale * found[key]:.1f}" for key in ("mean", "worst"))
    return (
        f"In {found['matches']:,} simulated {format} matches of {found['players']} players, it is "
        f"off by {mean}{unit} on average, and by {worst} in the worst tenth"
    )


class FormatStrategy(Objective):
    """What the seat to move aims at in this turn, and what it declares.

    `rows`, like the games of a batch of positions, are the numbers of some of the matches.
    """

    meaning = ""
    """What its values are, in words."""
    depends_on_scores = True
    minds_rivals = True
    """Whether the strategy reads the other players' cards and totals."""
    counts_zeros = False
    """Whether the strategy must know which boxes hold a zero."""

    def __init__(self, referee: Referee, store: TableStore, *, is_real: bool = True) -> None:
        """A real match needs tables only from its own cards on; simulated ones, from a new game."""
        super().__init__(referee.rules)
        self.referee, self.store, self.is_real = referee, store.for_rules(self.rules), is_real
        self.cards, self.seat = referee.cards, referee.seat
        self.start = self.cards.position(self.seat) if is_real else Position.start(self.rules)
        if self.estimate and f"{referee.format_name} {self.name}" in measured("errors"):
            self.estimate += f". {measured_error(referee.format_name, self.name)}"

    def objective(self) -> Objective:
        """What this turn is played for: the strategy itself, unless a plain objective serves."""
        return self

    def positions(self, rows: Ints) -> Positions:
        return self.cards.positions(rows, self.seat)

    @cached_property
    def mean(self) -> Objective:
        return mean_objective(self.store, self.start)

    def tie_break(self, positions: Positions) -> Floats:
        return self.mean.worth(positions)

    def to_come(self, rows: Ints) -> Floats:
        """[row, seat]: the mean still to come, higher being better."""
        cards = self.cards.filled[rows], self.cards.counters[rows]
        return self.rules.sign * self.store.means().values_at(*cards)

    def rescored_worth(self, variant: Rescoring, positions: Positions) -> Floats:
        """[position, outcome]: its worth for the best mean of a variant."""
        points = self.cards.points[positions.game, self.seat]
        counters = variant.counters(points, positions.counters)
        worth = Mean(rescored_table(self.store, variant)).worth(
            replace(positions, counters=counters)
        )
        return worth[:, variant.outcomes]

    # What players declare beside their dice, in the few kinds of game that have any of that.

    @property
    def weighed_by(self) -> str:
        """What the values of `weigh` are."""
        return self.meaning

    def propose(self, rows: Ints) -> Declared:
        """What it declares before the roll."""
        return {}

    def conclude(self, rows: Ints, outcome: Ints) -> Declared:
        """What it declares once the turn has ended so."""
        return {}

    def weigh(self) -> list[dict[str, Any]]:
        """In a real match, all that can be declared before the roll with its value, best first."""
        return []


class WithinFormat(Objective):
    """Another objective, kept to the outcomes that a referee allows."""

    def __init__(self, inner: Objective, referee: Referee) -> None:
        super().__init__(inner.rules)
        self.name, self.estimate, self.details = inner.name, inner.estimate, inner.details
        self.is_mean = inner.is_mean
        self.is_chance = inner.is_chance
        self.target = inner.target
        self.error = inner.error
        self._inner, self._referee = inner, referee

    def worth(self, positions: Positions) -> Floats:
        allowed = self._referee.allowed(positions.game)
        return np.where(allowed, self._inner.worth(positions), FORBIDDEN)

    def tie_break(self, positions: Positions) -> Floats | None:
        return self._inner.tie_break(positions)

    def value(self, worth: Floats) -> Floats:
        return self._inner.value(worth)

"""What the strategies of all kinds of game share."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.formats.referees.referee import Declared, Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.lookahead import is_single, lawful, playable
from yahtzee_solver.objectives.mean import Mean, mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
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


class FormatStrategy(Objective):
    """What the seat to move aims at in this turn, and what it declares.

    It serves all of a referee's matches, and a real match is a batch of one. `rows`, like the games
    of a batch of positions, are the numbers of some of the matches.
    """

    meaning = ""
    """What its values are, in words."""
    depends_on_scores = True
    minds_rivals = True
    """Whether the strategy reads the other players' cards and totals."""
    counts_zeros = False
    """Whether the strategy must know which boxes hold a zero."""

    def __init__(self, referee: Referee, store: TableStore) -> None:
        super().__init__(referee.rules)
        self.referee = referee
        self.cards = referee.cards
        self.seat = referee.seat
        self.store = store.for_rules(self.rules)

    def batch_objective(self) -> Objective:
        """What this turn is played for in any of the matches."""
        return self

    def objective(self) -> Objective:
        """The same for advice in a real match. It may be more exact, and it says how exact."""
        return self.batch_objective()

    @cached_property
    def start(self) -> Position:
        """A card that the mover's follows from in every match. Tables are needed from there on."""
        if is_single(self.referee):
            return self.cards.position(self.seat)
        return Position.start(self.rules)

    def positions(self, rows: Ints) -> Positions:
        return self.cards.positions(rows, self.seat)

    @cached_property
    def mean(self) -> Objective:
        return mean_objective(self.store, self.start)

    def tie_break(self, positions: Positions) -> Floats:
        return self.mean.worth(positions)

    def rescored_worth(self, variant: Rescoring, positions: Positions) -> Floats:
        """[position, outcome]: its worth for the best mean of a variant."""
        points = self.cards.points[positions.game, self.seat]
        rescored = replace(positions, counters=variant.counters(points, positions.counters))
        worth = Mean(rescored_table(self.store, variant)).worth(rescored)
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

    def weigh_after(self, outcome: int, names: Sequence[str]) -> list[dict[str, Any]]:
        """The same for what is declared once the turn has ended so, given the names by seat."""
        return []


class GivenChances(Objective):
    """The chances after each outcome of one turn, which have been worked out already."""

    is_chance = True
    depends_on_scores = True

    def __init__(self, rules: Rules, chances: Floats, ties: Objective | None = None) -> None:
        """`chances` is [match, outcome]. The worths of `ties` decide between tied moves."""
        super().__init__(rules)
        self._chances = chances
        self._ties = ties

    def worth(self, positions: Positions) -> Floats:
        return self._chances[positions.game]

    def tie_break(self, positions: Positions) -> Floats | None:
        return self._ties.worth(positions) if self._ties else None


class WithinFormat(Objective):
    """Another objective, kept to the outcomes that a referee allows."""

    def __init__(self, inner: Objective, referee: Referee) -> None:
        super().__init__(inner.rules)
        self.name = inner.name
        self.is_chance = inner.is_chance
        self.target = inner.target
        self.estimate = inner.estimate
        self.error = inner.error
        self.details = inner.details
        self.depends_on_total = not referee.judges_turns
        self.winnings_unit = referee.unit
        self._inner = inner
        self._referee = referee

    def winnings(self) -> Floats | None:
        if not self.winnings_unit:
            return None
        points = self._referee.turn_points()
        return points if points.any() else None

    def worth(self, positions: Positions) -> Floats:
        rows = positions.game
        if self.is_chance and len(rows) > 1:  # In a batch, it pays to leave some outcomes out.
            worths = self._inner.worth_among(positions, playable(self._referee, rows))
        else:
            worths = self._inner.worth(positions)
        return lawful(self._referee, rows, worths)

    def tie_break(self, positions: Positions) -> Floats | None:
        return self._inner.tie_break(positions)

    def value(self, worth: Floats) -> Floats:
        return self._inner.value(worth)

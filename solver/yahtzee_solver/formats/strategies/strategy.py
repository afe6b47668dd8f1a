"""What the strategies of all kinds of game share."""

from __future__ import annotations

from typing import Any, NamedTuple

from yahtzee_solver.advice.ranking import Outlook
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.formats.referees.referee import ONLY, Declared, Referee
from yahtzee_solver.formats.strategies.solved_games import SolvedGames

TIE_BREAK = 1e-7
"""What a point of the mean adds to a worth, so that the better mean decides between tied moves."""
FORBIDDEN = -1e12
"""The worth of an outcome that the card allows and the format does not."""


class ObjectiveText(NamedTuple):
    """What a strategy maximises, in words."""

    name: str
    meaning: str
    estimate: str
    """How it falls short of the true chance of winning."""


class FormatStrategy:
    """How the seat to move plays its turn. `rows` are the numbers of some of the matches."""

    objective: ObjectiveText
    minds_rivals = True
    """Whether the strategy reads the other players' cards and totals."""
    counts_zeros = False
    """Whether the strategy must know which boxes hold a zero."""

    def __init__(self, referee: Referee, solved: SolvedGames) -> None:
        self.referee, self.solved = referee, solved
        self.cards, self.rules, self.seat = referee.cards, referee.rules, referee.seat

    def aim(self, rows: Ints, means: Floats) -> Floats:
        """[row, outcome]: the worth under `objective`. `means` is that for the best mean."""
        raise NotImplementedError

    def means(self, rows: Ints) -> Floats:
        """[row, outcome]: the worth in best solitaire play, higher being better."""
        place, solver = (rows, self.seat), self.solved.solver(self.rules)
        worth, _ = solver.mean_worths(self.cards.filled[place], self.cards.counters[place])
        return self.rules.sign * worth

    def tie_break(self, means: Floats) -> Floats:
        """[row, outcome]: what decides between moves that `aim` holds equal."""
        return means

    def worth(self, rows: Ints) -> Floats:
        """[row, outcome]: what the strategy `win` plays by."""
        means = self.means(rows)
        return self.aim(rows, means) + TIE_BREAK * self.tie_break(means)

    def outlook(self) -> tuple[ObjectiveText, Outlook]:
        """The worth of each outcome in a real match, with its objective in words."""
        means = self.means(ONLY)
        worth, objective = self.aim(ONLY, means)[0], self.objective
        tie_break = self.tie_break(means)[0]
        return objective, Outlook(objective.name, worth, 1, tie_break, objective.estimate)

    # What players declare beside their dice, in the few kinds of game that have any of that.

    @property
    def weighed_by(self) -> str:
        """What the values of `weigh` are."""
        return self.objective.meaning

    def propose(self, rows: Ints) -> Declared:
        """What the strategy `win` declares."""
        return {}

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        """What a solitaire strategy declares. `luck` is [row], uniform between 0 and 1."""
        return {}

    def weigh(self) -> list[dict[str, Any]]:
        """In a real match, all that can be declared before the roll with its value, best first."""
        return []

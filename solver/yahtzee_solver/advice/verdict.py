"""The one rule for what a move lost by the game's aim, and whether that is a mistake.

The coach, the tutor and the review all ask here. Packs carry `thresholds`, so the page applies
the same numbers.
"""

from typing import NamedTuple, Self

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.rules.game import Rules

TIED = 2.0**-18
"""A move that is this close to the best is as good. A pack rounds its values to a quarter of it."""
COSTLY_POINTS = 1.0
"""A tutor speaks up if a move loses more of the mean than this."""
COSTLY_IN_OTHER_UNITS = 0.1
"""The same in a game that counts in something scarcer than points."""
COSTLY_CHANCE = 0.01
"""The same for a chance to win or to reach a target."""
ALWAYS_AIMED_BOXES = 5
"""In a record whose aim is `in the endgame`, this many last turns were advised for that aim."""


class Scale(NamedTuple):
    """What the moves of one turn are measured in."""

    is_chance: bool = False
    """Whether values are chances. Otherwise they count in the game's own unit."""
    error: float = 0.0
    """The measured error of values that are estimates."""

    @classmethod
    def of(cls, basis: Objective | Advice) -> Self:
        return cls(basis.is_chance, basis.error)

    def loss(self, shortfall: float) -> float:
        """What a move lost, given how much less it is worth than the best move.

        Whatever loses anything is a mistake. A tie loses nothing, and nor does a move that an
        estimate cannot tell from the best.
        """
        if abs(shortfall) <= max(TIED, self.error):
            return 0.0
        return shortfall

    def costly(self, rules: Rules) -> float:
        """The loss beyond which a mistake is worth an interruption."""
        if self.is_chance:
            return COSTLY_CHANCE
        return COSTLY_POINTS if rules.counts_points else COSTLY_IN_OTHER_UNITS


class Verdict(NamedTuple):
    """One move, beside the best one."""

    best: Option
    loss: float
    """As `Scale.loss` gives it. Above 0, the move is a mistake."""
    is_chance: bool = False


class FormerAdvice(NamedTuple):
    """A turn of a record whose aim is `in the endgame`, which another method advised.

    That played for the mean at first, and then for a win by a rougher estimate than today's. A
    move that may have obeyed it loses nothing.
    """

    open_boxes: int
    is_exact: bool
    """Whether the turn's chances are exact today."""
    is_for_win: bool

    def excuses(self, loss: float, mean_loss: float) -> bool:
        may_be_for_mean = not self.is_exact or self.open_boxes > ALWAYS_AIMED_BOXES
        if may_be_for_mean and not mean_loss:
            return True
        return self.is_for_win and self.open_boxes > 1 and loss <= COSTLY_CHANCE


def thresholds(rules: Rules) -> dict[str, float]:
    """The numbers of this rule, as a pack carries them."""
    return {
        "tied": TIED,
        "costly": Scale().costly(rules),
        "costly_chance": COSTLY_CHANCE,
        "always_aimed_boxes": ALWAYS_AIMED_BOXES,
    }

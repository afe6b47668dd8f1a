"""What a move is going for, and how else its turn ends. The page's twin is `game/prospects.js`."""

from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.options import Option
from yahtzee_solver.arrays import Bools, Floats
from yahtzee_solver.rules.game import Rules

_MOST_GOALS = 2
_LEAST_SHARE = 0.2
"""A box is no goal if it has less than this share of the hope that the first one has."""


class Ending(NamedTuple):
    """Some ways to end a turn: a range of points in one box, or a zero in any."""

    box: str | None
    fewest: int
    most: int
    points: float
    """Their mean."""
    chance: float


class Prospect(NamedTuple):
    """One move, if the rest of its turn follows the advice."""

    option: Option | None
    """None stands for the whole turn, before its first roll."""
    goals: tuple[Ending, ...]
    fallbacks: tuple[Ending, ...]
    """All the other endings, the likeliest first."""
    now: float
    """The mean of what the turn pays."""
    in_bonuses: float
    """The part of that which comes from bonuses."""
    later: float | None
    """The mean of what later turns pay if played for that, where the aim depends on it."""
    winnings: float | None = None
    """The mean of what the turn pays in a format's own unit, where it can pay any."""
    earns: float | None = None
    """The chance that it pays more than nothing in that unit."""
    if_reached: float | None = None
    if_missed: float | None = None
    """For another aim than the mean: its value after one of the goals, and after none."""

    def to_json(self) -> dict[str, Any]:
        found = self._asdict() | {
            "goals": [each._asdict() for each in self.goals],
            "fallbacks": [each._asdict() for each in self.fallbacks],
        }
        del found["option"]
        facts = {key: fact for key, fact in found.items() if fact is not None}
        return (self.option.to_json() if self.option else {}) | facts


Hopes = dict[int, tuple[int, int]]
"""By box, the chief one first: the fewest and the most points that a move hopes for there."""


def find_hopes(rules: Rules, chances: Floats, worths: Floats, tie: float) -> Hopes:
    """A move hopes for the outcomes that are worth more than itself, and chiefly in a box or two.

    A gain counts by its square root, or nearly every hold would be said to go for the longest shot.
    """
    box = rules.outcomes.box
    points = rules.outcomes.points
    gains = worths - chances @ worths
    is_hoped = (chances > 0) & (gains > tie) & (points > 0)
    by_box = np.bincount(box, chances * np.sqrt(gains * is_hoped))
    hopes = {}
    for goal in np.argsort(-by_box, kind="stable")[:_MOST_GOALS].tolist():
        if by_box[goal] > _LEAST_SHARE * by_box.max():
            hoped = points[is_hoped & (box == goal)]
            hopes[goal] = int(hoped.min()), int(hoped.max())
    return hopes


def goal_outcomes(rules: Rules, hopes: Hopes, rival: Hopes) -> list[Bools]:
    """[outcome] for each goal. Two moves that go for one box count the same points as a success."""
    box = rules.outcomes.box
    points = rules.outcomes.points
    goals = []
    for goal, own in hopes.items():
        bounds = *own, *rival.get(goal, ())
        goals.append((box == goal) & (points >= min(bounds)) & (points <= max(bounds)))
    return goals


def find_fallbacks(rules: Rules, chances: Floats, is_goal: Bools) -> tuple[Ending, ...]:
    """The endings outside the goals, the likeliest first."""
    is_zero = rules.outcomes.points == 0
    groups = [(rules.outcomes.box == box) & ~is_zero & ~is_goal for box in range(len(rules.boxes))]
    endings = [ending(rules, chances, each) for each in [*groups, is_zero] if chances[each].any()]
    return tuple(sorted(endings, key=lambda each: -round(each.chance, 12)))


def ending(rules: Rules, chances: Floats, is_in: Bools) -> Ending:
    """Some outcomes of one box, or some zeros, taken together."""
    outcomes = np.flatnonzero(is_in & (chances > 0))
    points = rules.outcomes.points[outcomes]
    chance = float(chances[outcomes].sum())
    box = rules.box_ids[rules.outcomes.box[outcomes[0]]] if points.any() else None
    mean = float(chances[outcomes] @ points) / chance
    return Ending(box, int(points.min()), int(points.max()), mean, min(chance, 1.0))

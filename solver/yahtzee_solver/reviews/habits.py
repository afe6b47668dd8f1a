"""A player over many games: the averages, and the kinds of mistake that cost most."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean
from typing import Any, NamedTuple

from yahtzee_solver.advice.answer import Option
from yahtzee_solver.reviews.ledger import DecisionCounts, GameReview, ReviewedRoll
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die
from yahtzee_solver.sampling import standard_error

_GROUPS = {(2,): "a pair", (2, 2): "two pairs", (2, 2, 2): "three pairs", (3, 2): "a full house"}


class Habit(NamedTuple):
    """Mistakes of one kind."""

    name: str
    times: int
    loss: float
    worst: ReviewedRoll
    source: str
    """The file that has the worst of them."""


@dataclass(frozen=True, eq=False, repr=False)
class PlayerReview:
    """The games that one player has played under one set of rules."""

    games: tuple[GameReview, ...]

    @property
    def name(self) -> str:
        return self.games[0].player

    @property
    def rules(self) -> Rules:
        return self.games[0].rules

    def mean(self, figure: str) -> float:
        """The mean `score`, `expected`, `luck` or `mistakes` of a game."""
        return fmean(getattr(game, figure) for game in self.games)

    def standard_error(self, figure: str) -> float | None:
        return standard_error([getattr(game, figure) for game in self.games])

    @cached_property
    def decisions(self) -> dict[str, DecisionCounts]:
        return DecisionCounts.among([step for game in self.games for step in game.steps])

    @cached_property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        kinds: dict[str, list[tuple[ReviewedRoll, str]]] = defaultdict(list)
        titles = {box.id: box.title.partition(" (column")[0] for box in self.rules.boxes}
        for game in self.games:
            for step in game.steps:
                if step.move and step.loss > 0:
                    kinds[_habit(titles, step.move, step.best)].append((step, game.source))
        habits = (
            Habit(
                name,
                len(found),
                math.fsum(step.loss for step, _ in found),
                *max(found, key=lambda each: each[0].loss),
            )
            for name, found in kinds.items()
        )
        return sorted(habits, key=lambda habit: -habit.loss)

    def to_json(self) -> dict[str, Any]:
        return {
            **self.rules.to_json(),
            "player": self.name,
            "games": len(self.games),
            **{key: self.mean(key) for key in ("score", "expected", "luck", "mistakes")},
            "ungraded": self.mean("ungraded"),
            "luck_standard_error": self.standard_error("luck"),
            **{kind: each.to_json() for kind, each in self.decisions.items()},
            "habits": [
                {
                    "habit": habit.name,
                    "times": habit.times,
                    "loss": habit.loss,
                    "loss_per_game": habit.loss / len(self.games),
                    "worst": {"file": habit.source, **habit.worst.move_json()},
                }
                for habit in self.habits
            ],
        }


def _habit(titles: dict[str, str], move: Option, best: Option) -> str:
    if move.box and best.box:
        return f"{'Scoring' if move.points else 'Zeroing'} {titles[move.box]}, not a better box"
    if move.box:
        return f"{'Taking' if move.points else 'Zeroing'} {titles[move.box]} with a reroll left"
    if best.box:
        return f"Rolling on, not taking {titles[best.box]}"
    kept = _shape(move.dice or ())
    better = _shape(best.dice or ())
    return (
        f"Keeping {kept}, but the wrong dice" if kept == better else f"Keeping {kept}, not {better}"
    )


@cache
def _shape(dice: tuple[Die, ...]) -> str:
    """What a hold looks like, whatever its numbers."""
    if len(dice) < 2:
        return "one die" if dice else "nothing"
    counts = Counter("".join(filter(str.isdigit, str(die))) for die in dice)
    groups = tuple(sorted((count for count in counts.values() if count > 1), reverse=True))
    if not groups:
        return f"{len(dice)} different dice"
    name = _GROUPS.get(groups) or " and ".join(f"{count} alike" for count in groups)
    return f"{name} and more" if sum(groups) < len(dice) else name

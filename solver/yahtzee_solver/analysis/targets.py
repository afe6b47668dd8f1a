"""The best chance of every final score, beside its chance when playing for the mean."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from yahtzee_solver.advice.following import mean_play_scores
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.distribution import Distribution, tails_at
from yahtzee_solver.analysis.plots import (
    COLOURS,
    Axes,
    Figure,
    PlotPath,
    drawing,
    figure_of,
    line_style,
    plain,
)
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.display import Tabular
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.objectives.probability import Transitions, our_gain
from yahtzee_solver.position import DiceLike, Position
from yahtzee_solver.tables.targets import Targets, chances_at, reach_for

_TAIL = 0.002
"""The plot leaves out scores whose chances are this close to 0 or 1."""
_AT_ONCE = 64


@dataclass(frozen=True, eq=False, repr=False)
class TargetChances(Tabular):
    """The chances of each final score or a better one. Get them from `target_chances`."""

    position: Position
    scores: Ints
    """In rising order."""
    best: Floats
    """When playing for that score."""
    for_mean: Floats
    """When playing for the mean."""

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        some = self._in_doubt()
        figures = (each[some].tolist() for each in (self.scores, self.best, self.for_mean))
        rows = [{"score": s, "best": b, "for_mean": m} for s, b, m in zip(*figures, strict=True)]
        title = f"{self.position.rules.label}: the chance of a score or a better one"
        return {title: rows[:: len(rows) // 20 + 1]}

    def _in_doubt(self) -> slice:
        places = np.flatnonzero((self.best > _TAIL) & (self.for_mean < 1 - _TAIL))
        return slice(max(places[0] - 1, 0), places[-1] + 2) if len(places) else slice(None)

    def plot(
        self, path: PlotPath = None, target: int | None = None, *, ax: Axes | None = None
    ) -> Figure:
        """Draw the two chances and their difference, with `target` marked."""
        rules = self.position.rules
        some = self._in_doubt()
        scores = self.scores[some]
        best = 100 * self.best[some]
        for_mean = 100 * self.for_mean[some]
        side = "less" if rules.lowest_wins else "more"
        with drawing(path, ax, [["chances"], ["gains"]], height=5) as panels:
            chances, *sides = panels
            chances.plot(scores, best, label="Playing for that score", **line_style(0, 2))
            chances.plot(scores, for_mean, label="Playing for the mean", **line_style(1, 2))
            chances.set(title=plain(rules.caption), ylabel=f"Chance of the score or {side} (%)")
            for gains in sides:
                gains.sharex(chances)
                gains.plot(scores, best - for_mean, color=COLOURS[2])
                gains.set(ylabel="Difference (percentage points)", ylim=(0, None))
            panels[-1].set_xlabel(plain(f"Final score ({rules.unit})"))
            panels[-1].locator_params("x", integer=True)
            if target is not None and scores[0] <= target <= scores[-1]:
                for axes in panels:
                    axes.axvline(target, color="grey", linestyle=":", label=f"Target {target}")
            chances.legend()
        return figure_of(chances)


def target_chances(
    solver: Solver, position: Position | None = None, *, dice: DiceLike | None = None, roll: int = 1
) -> TargetChances:
    """The chances from a position, by default a new game, and if given from `dice` on a roll."""
    position = solver.own(position)
    rules = solver.rules
    hand = None if dice is None else parse_hand(rules, dice)
    roll = position.check_roll(roll)
    if position.is_over:
        raise PositionError("The game is over, so no score is in doubt. Leave a box open.")
    our_gain(position)  # asks for a missing total before any solving
    table = solver.store.targets(position, reach_for(solver.value(position)))
    return read_chances(solver, table, position, hand, roll)


def read_chances(
    solver: Solver, table: Targets, position: Position, hand: int | None, roll: int
) -> TargetChances:
    """`target_chances` for the needs of a given table."""
    rules = solver.rules
    after = Transitions.of(rules, Positions.of([position]))
    rows = table.rows(after.filled, after.counters)
    gains = np.array(table.gains)
    worth = np.zeros((rules.outcomes.count, len(gains)))
    worth[after.is_open[0]] = chances_at(rows, gains - gains[0] - after.gain[:, np.newaxis])
    turns = (
        SolvedTurn(position, worth[:, first : first + _AT_ONCE])
        for first in range(0, len(gains), _AT_ONCE)
    )
    best = np.concatenate([t.start if hand is None else t.hands[roll - 1, hand] for t in turns])

    to_come, chances = mean_play_scores(solver.store, position, hand, roll)
    gained = Distribution(rules.sign * to_come[:: rules.sign], chances[:: rules.sign])
    for_mean = tails_at(gained, gains)
    scores = rules.sign * (our_gain(position) + gains)
    rising = slice(None, None, rules.sign)
    return TargetChances(position, scores[rising], *np.minimum([best, for_mean], 1)[:, rising])

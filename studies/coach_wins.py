"""How often the coach beats best play for the mean, with and without the target table.

    .venv/bin/python -m studies.coach_wins [GAMES]

Each way plays the same dice, from both seats. To play many games at once, it plays to win by the
plain estimate, which the coach refines, and reads the target table even in the endgame.
"""

import math
import sys
from dataclasses import replace
from functools import cache

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.games import Games, draw_dice
from yahtzee_solver.engine.run.forecast import target_cost
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.estimated_win import EstimatedWin
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.budget import AT_THE_TABLE
from yahtzee_solver.tables.targets import USUAL_REACH

SEED = 1


def play(solver: ys.Solver, count: int, endgame: float) -> tuple[np.ndarray, np.ndarray]:
    """[game]: the coached player's share of the win, and how many turns they played to win."""
    rules, random = solver.rules, np.random.default_rng(SEED)
    start, every = ys.Position.start(rules), np.arange(count)
    for_mean = BestPlay(Mean(solver.table))
    to_win = BestPlay(EstimatedWin(solver.store, start, [start]))
    games, aimed = Games(start, (count, 2)), np.zeros(count, dtype=int)

    @cache
    def seconds(filled: int, *counters: int) -> float:
        return target_cost(State(rules, filled, counters), USUAL_REACH).seconds

    def is_endgame(game: int) -> bool:
        cards = zip(games.filled[game].tolist(), games.counters[game].tolist(), strict=True)
        return sum(seconds(filled, *counters) for filled, counters in cards) <= endgame

    for turn in range(2 * len(rules.boxes)):
        seat, draws = turn % 2, draw_dice(rules, random, count)
        aims = every % 2 == seat
        if endgame < math.inf:
            aims[aims] = [endgame > 0 and (aimed[n] > 0 or is_endgame(n)) for n in every[aims]]
        aimed += aims
        for strategy, some in ((to_win, every[aims]), (for_mean, every[~aims])):
            if len(some):
                rivals = (games.positions(some, 1 - seat),)
                positions = replace(games.positions(some, seat), opponents=rivals)
                games.write(some, strategy.play(positions, draws[some], None).outcome, seat)
    lead = games.total[every, every % 2] - games.total[every, 1 - every % 2]
    return (1 + np.sign(lead)) / 2, aimed


def main() -> None:
    count, solver = int(sys.argv[1]) if sys.argv[1:] else 10_000, ys.Solver()
    for_mean, _ = play(solver, count, 0)
    print(f"{count:,} games. A rate is 50% plus the gain over playing the same dice for the mean.")
    for title, endgame in (("Without the table", AT_THE_TABLE.endgame), ("With it", math.inf)):
        shares, turns = play(solver, count, endgame)
        gains = shares - for_mean
        error = gains.std(ddof=1) / math.sqrt(count)
        print(f"{title}: {0.5 + gains.mean():.1%}, standard error {error:.2%}; ", end="")
        print(f"{turns.mean():.1f} turns played to win", flush=True)


if __name__ == "__main__":
    main()

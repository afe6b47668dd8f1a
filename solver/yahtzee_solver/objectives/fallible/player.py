"""A player who undervalues later turns, and often makes a hold that is second best."""

from collections.abc import Callable

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Decisions, Positions, Turns
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.slips import Slips, scoring_yahtzees, slipped_move
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.fallible.plausible import goals_of_holds
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.table import PACK_STEP, Table

_MARGIN_IN_TURNS = 0.2
"""The margin at a carelessness of 1, in mean turns of best play."""
_ODDNESS_IN_TURNS = 1.0
_LARGEST_TASK = 500_000
"""In states times holds, so that a task's plans stay in the processor's cache."""


class Fallible(Strategy):
    """Plays for the mean with too little `foresight`, and strays from that by its `slips`.

    Both faults grow with one number, its carelessness, which is 0 for best play. It reads the
    table as a pack rounds it, so that JavaScript compares the very same worths.
    """

    reads_sums = False
    batch = 1 << 20

    def __init__(self, table: Table, carelessness: float) -> None:
        """`table` has the means of the whole game."""
        rules = table.rules
        super().__init__(rules)
        self.foresight = 1 / (1 + carelessness) ** 2
        """The share of their worth that it allows the later turns."""
        mean_turn = table.value_of(State.start(rules)) / len(rules.boxes)
        self.slips = Slips(
            margin=carelessness * _MARGIN_IN_TURNS * mean_turn,
            oddness=_ODDNESS_IN_TURNS * mean_turn,
            goals=goals_of_holds(rules),
            yahtzees=scoring_yahtzees(rules),
        )
        rounded = np.rint(table.load() / PACK_STEP) * PACK_STEP
        self._space = table.space
        self._believed = Mean(Table(table.space, self.foresight * rounded))

    def move(self, card: Scorecard, hand: int, roll: int) -> int:
        turn = self._believed.turn(card, Positions.of([card]))
        return slipped_move(self.slips, turn, hand, roll)

    def plan(self, positions: Positions) -> Ints:
        worth = self._believed.worth(positions)
        worths = compiled.new_worths(self.rules, positions.filled, positions.counters, worth)
        return compiled.slipped_plans(self.rules, worths, self.slips)

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        moves = np.empty(len(hands), dtype=np.int64)

        def look_up(games: Ints, plans: Ints, plan_of: Ints) -> None:
            moves[games] = plans[plan_of, rolls[games] - 1, hands[games]]

        self._with_plans(look_up, positions, threads=1)
        return moves

    def play(self, positions: Positions, draws: Ints, threads: int | None = 1) -> Played:
        played = Played(*np.zeros((3, len(positions)), dtype=np.int64))

        def follow(games: Ints, plans: Ints, plan_of: Ints) -> None:
            turns = Turns(self.rules, positions[games], draws.take(games, axis=0))
            _, rolls, hands = turns.played
            while len(some := turns.undecided):
                moves = plans[plan_of[some], rolls[some] - 1, hands[some]]
                turns.step(some, moves.astype(np.int64))
            for whole, part in zip(played, turns.played, strict=True):
                whole[games] = part

        self._with_plans(follow, positions, threads)
        return played

    def _with_plans(
        self, work: Callable[[Ints, Ints, Ints], None], positions: Positions, threads: int | None
    ) -> None:
        """Hand `work` some games at a time, their states' plans, and [game] its plan's place."""
        states = self._space.index(positions.filled, positions.counters)
        games = np.argsort(states)
        is_new = np.diff(states[games], prepend=-1) != 0
        plan_of = np.cumsum(is_new) - 1
        size = _LARGEST_TASK // self.rules.hands.holds + 1
        starts = np.flatnonzero(is_new)[::size].tolist()

        def task(start: int, end: int) -> None:
            some = games[start:end]
            plans = self.plan(positions[some[is_new[start:end]]])
            work(some, plans, plan_of[start:end] - plan_of[start])

        bounds = list(zip(starts, [*starts[1:], len(games)], strict=False))
        with thread_map(threads if len(bounds) > 1 else 1) as run:
            list(run(lambda each: task(*each), bounds))

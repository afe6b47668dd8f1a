"""Training data: the decisions of seeded games, each with the exact value of every move."""

import itertools
import math
from collections.abc import Iterator
from numbers import Real

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.export import in_play, loaded_table
from yahtzee_solver.analysis.rows import ResultRow
from yahtzee_solver.analysis.simulation import play_batch
from yahtzee_solver.analysis.strategies import StrategyLike, read_strategy
from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine.actions import DecisionBatch, actions_of, subsets
from yahtzee_solver.engine.games import Decisions
from yahtzee_solver.engine.strategy import Exploring, Strategy, Wrapper
from yahtzee_solver.errors import Field, YahtzeeError, quote
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.sampling import check_seed, whole_number
from yahtzee_solver.tables.format import counter_names
from yahtzee_solver.tables.table import Table

MOST_POSITIONS = 10_000_000


def sample_positions(
    solver: Solver,
    position: Position | None = None,
    *,
    count: int = 10_000,
    seed: int = 0,
    strategy: StrategyLike = "optimal",
    explore: float = 0.0,
) -> Iterator[ResultRow]:
    """The first decisions of seeded games, game by game, each with the value of every move.

    The games follow `strategy`, but for a share `explore` of the moves, which are made at random.
    """
    start, seed = in_play(solver, position), check_seed(seed)
    count = whole_number("count", count, 1, MOST_POSITIONS)
    if not isinstance(explore, Real) or not 0 <= explore <= 1:
        raise YahtzeeError(Field("explore"), f" is {quote(explore)}. Give a share from 0 to 1.")
    table, threads = loaded_table(solver, start), solver.store.threads
    _, player = read_strategy(strategy, solver.store, start)
    recorder = _Recorder(Exploring(player, explore) if explore else player, table, threads)

    def rows() -> Iterator[ResultRow]:
        for first in itertools.count(step=recorder.batch):
            play_batch(recorder, start, seed, first, recorder.batch, threads)
            yield from recorder.rows(first)

    return itertools.islice(rows(), count)


class _Recorder(Wrapper):
    """Plays as another strategy does, and notes the value of every move."""

    def __init__(self, player: Strategy, table: Table, threads: int | None) -> None:
        super().__init__(player)
        self.batch, self._best, self._threads = 256, BestPlay(Mean(table)), threads
        dice, boxes = self.rules.dice.number, self.rules.box_ids
        self._actions = [f"score_{box}" for box in boxes]
        self._actions += ["hold_" + "".join(map(str, kept)) for kept in subsets(dice).tolist()]
        self._keys = [
            *("rules", "game", *(f"{box}_open" for box in boxes)),
            *(*counter_names(table.space), "roll", *(f"die_{die + 1}" for die in range(dice))),
            *("best", *self._actions, "played"),
        ]

    def begin(self, games: int, random: np.random.Generator) -> None:
        super().begin(games, random)
        self._seen: list[list[list[object]]] = [[] for _ in range(games)]

    def decide(self, decisions: Decisions) -> Ints:
        (positions, hands, rolls), rules = decisions, self.rules
        moves = self._best.decide(decisions), self.player.decide(decisions)
        names = np.take(
            self._actions, [actions_of(rules, hands, each) for each in moves]
        ).T.tolist()
        values = self._best.move_values(positions, rules.hands.faces[hands], rolls, self._threads)
        is_open = DecisionBatch(rules, decisions).open
        facts = np.column_stack([is_open, positions.counters, rolls]).tolist()
        for each, game in enumerate(positions.game.tolist()):
            numbers = [None if math.isnan(value) else value for value in values[each].tolist()]
            dice, (best, played) = rules.hands.show(hands[each]), names[each]
            self._seen[game].append([*facts[each], *dice, best, *numbers, played])
        return moves[1]

    def rows(self, first: int) -> Iterator[ResultRow]:
        for game, decisions in enumerate(self._seen, start=first + 1):
            for cells in decisions:
                yield dict(zip(self._keys, (self.rules.label, game, *cells), strict=True))

"""Training data: the decisions of seeded games, each with the exact value of every move."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Real

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.export import in_play, loaded_table
from yahtzee_solver.analysis.rows import ResultRow, csv_cells, csv_numbers
from yahtzee_solver.analysis.simulation import play_batch
from yahtzee_solver.analysis.strategies import StrategyLike, read_strategy
from yahtzee_solver.arrays import Array, Ints
from yahtzee_solver.engine.actions import DecisionBatch, actions_of, best_actions, subsets
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.strategy import Exploring, Wrapper
from yahtzee_solver.errors import Field, YahtzeeError, quote
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import check_seed, whole_number
from yahtzee_solver.tables.format import counter_names
from yahtzee_solver.tables.table import Table

MOST_POSITIONS = 10_000_000
_GAMES_AT_ONCE = 256
"""The random moves of a seed depend on this."""
_MOST_BATCHES = 4
_ROWS_A_PIECE = 500
"""So many rows' text stays in the processor's cache."""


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
    samples = sample_blocks(
        solver, position, count=count, seed=seed, strategy=strategy, explore=explore
    )
    return itertools.chain.from_iterable(sample.rows() for sample in samples)


def sample_blocks(
    solver: Solver,
    position: Position | None,
    *,
    count: int,
    seed: int,
    strategy: StrategyLike,
    explore: float,
) -> Iterator[Sample]:
    """The decisions of `sample_positions`, some thousands at a time."""
    start = in_play(solver, position)
    seed = check_seed(seed)
    count = whole_number("count", count, 1, MOST_POSITIONS)
    if not isinstance(explore, Real) or not 0 <= explore <= 1:
        raise YahtzeeError(Field("explore"), f" is {quote(explore)}. Give a share from 0 to 1.")
    table = loaded_table(solver, start)
    threads = solver.store.threads
    _, player = read_strategy(strategy, solver.store, start)
    recorder = _Recorder(Exploring(player, explore) if explore else player)
    is_best_play = isinstance(recorder.player, BestPlay)
    per_batch = _GAMES_AT_ONCE * start.unfilled.bit_count() * solver.rules.rolls

    def samples(left: int) -> Iterator[Sample]:
        first = 0
        while left:
            # Best play makes no random moves, and shares more turns among more games.
            batches = min(left // per_batch, _MOST_BATCHES) if is_best_play else 1
            games = _GAMES_AT_ONCE * max(batches, 1)
            play_batch(recorder, start, seed, first, games, threads)
            decisions, played = recorder.game_by_game(left)
            yield Sample(table, first, decisions, played, threads)
            first += games
            left -= len(played)

    return samples(count)


class Sample:
    """Some decisions with the value of every move, as columns."""

    def __init__(
        self, table: Table, first_game: int, decisions: Decisions, played: Ints, threads: int | None
    ) -> None:
        """`first_game` is the number of games that came before theirs."""
        self._rules = rules = table.rules
        positions, hands, rolls = decisions
        is_open = DecisionBatch(rules, decisions).open
        games = positions.game + first_game + 1
        self._facts = np.column_stack([games, is_open, positions.counters, rolls])
        self._hands: list[int] = hands.tolist()
        faces = rules.hands.faces[hands]
        self._values = BestPlay(Mean(table)).move_values(positions, faces, rolls, threads)
        best = best_actions(rules, hands, self._values)
        actions = _action_names(rules)
        self._best = [actions[each] for each in best.tolist()]
        self._played = [actions[each] for each in actions_of(rules, hands, played).tolist()]
        self.keys = [
            "rules",
            "game",
            *(f"{box}_open" for box in rules.box_ids),
            *counter_names(table.space),
            "roll",
            *(f"die_{die + 1}" for die in range(rules.dice.number)),
            "best",
            *actions,
            "played",
        ]

    def __len__(self) -> int:
        return len(self._hands)

    def rows(self) -> Iterator[ResultRow]:
        label = self._rules.label
        show = self._rules.hands.show
        values = self._values.astype(object)
        values[np.isnan(self._values)] = None
        columns = self._facts.tolist(), self._hands, self._best, values.tolist(), self._played
        for facts, hand, best, numbers, played in zip(*columns, strict=True):
            cells = label, *facts, *show(hand), best, *numbers, played
            yield dict(zip(self.keys, cells, strict=True))

    def csv_lines(self) -> Iterator[str]:
        """The `rows` as CSV in pieces, without a heading."""
        label = csv_cells([self._rules.label])
        dice = {hand: csv_cells(self._rules.hands.show(hand)) for hand in set(self._hands)}
        for first in range(0, len(self), _ROWS_A_PIECE):
            some = slice(first, first + _ROWS_A_PIECE)
            columns = (
                itertools.repeat(label),
                csv_numbers(self._facts[some]),
                map(dice.__getitem__, self._hands[some]),
                self._best[some],
                csv_numbers(self._values[some]),
                self._played[some],
            )
            yield "\n".join(map(",".join, zip(*columns, strict=False))) + "\n"


def samples_as_csv(samples: Iterable[Sample]) -> Iterator[str]:
    """What `csv_text` makes of their rows, many times as fast."""
    for number, sample in enumerate(samples):
        if number == 0:
            yield csv_cells(sample.keys) + "\n"
        yield from sample.csv_lines()


def _action_names(rules: Rules) -> list[str]:
    holds = ("".join(map(str, kept)) for kept in subsets(rules.dice.number).tolist())
    return [*(f"score_{box}" for box in rules.box_ids), *(f"hold_{kept}" for kept in holds)]


class _Recorder(Wrapper):
    """Plays as another strategy does, and notes each decision with the move that it made."""

    def begin(self, games: int, random: np.random.Generator) -> None:
        super().begin(games, random)
        self._seen: list[tuple[Array, ...]] = []

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        moves = self.player.decide(decisions)
        seen = positions.game, positions.filled, positions.counters, hands, rolls, moves
        self._seen.append(tuple(np.array(each) for each in seen))
        return moves

    def game_by_game(self, most: int) -> tuple[Decisions, Ints]:
        """The first so many decisions of the last batch, and their moves."""
        columns = [np.concatenate(each) for each in zip(*self._seen, strict=True)]
        order = np.argsort(columns[0], kind="stable")[:most]
        games, filled, counters, hands, rolls, moves = (each[order] for each in columns)
        positions = replace(Positions.of_states(filled, counters), game=games)
        return Decisions(positions, hands, rolls), moves

"""Exact statistics of any strategy, added up along a forward pass."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.batch_strategy import BatchFunction
from yahtzee_solver.analysis.evaluation import Evaluation, GameTotals
from yahtzee_solver.analysis.jokers import JokerTally
from yahtzee_solver.analysis.kept_stats import keep_stats, kept_stats
from yahtzee_solver.analysis.other_game import CardReading
from yahtzee_solver.analysis.score_stats import Stats
from yahtzee_solver.analysis.strategies import read_strategy
from yahtzee_solver.analysis.tally import BoxTally
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.tables.problem import mean_problem
from yahtzee_solver.tables.store import TableStore


def stats(
    solver: Solver,
    position: Position | None = None,
    *,
    strategy: str | BatchFunction | Solver = "optimal",
) -> Stats:
    """Exact statistics of a strategy from a position, by default of best play in a new game.

    `strategy` is a built-in one's name; another game's `Solver`; or a function from a
    `DecisionBatch` to its actions, which always gives the same action for the same decision. The
    figures of best play, unless late in a game, are kept beside its table if that is in the cache.
    """
    position = solver.own(position)
    store = solver.store
    table = store.means_in_memory(position)
    if isinstance(strategy, Solver):
        return _follow_other_game(store, strategy, position)
    if strategy != "optimal":
        return follow(store, *read_strategy(strategy, store, position), position)
    if kept := kept_stats(solver, position):
        return kept
    found = follow(store, "optimal", BestPlay(Mean(table)), position)
    keep_stats(solver, found)
    return found


def follow(store: TableStore, name: str, strategy: Strategy, position: Position) -> Stats:
    """The exact figures of any strategy."""
    games = Evaluation(store, strategy, position)
    with store.reporter.task(f"Following {store.rules.label}") as progress:
        found = _add_up(games.totals, games.steps(progress), position, strategy.reads_scores)
    return replace(found, strategy=name, loss=games.loss())


def _follow_other_game(store: TableStore, other: Solver, position: Position) -> Stats:
    """Its moves may depend on sums that the rules in force do not keep, so those are added."""
    reading = CardReading(other.rules, position)
    start = reading.widened()
    if start is not position:
        store = TableStore(start.rules, store.threads, store.reporter)
        store.use(store.solve(mean_problem(start)))
    found = follow(store, *read_strategy(other, store, start), start)
    assert found.loss
    moves = [
        replace(each, position=reading.narrowed(each.position)) for each in found.loss.positions
    ]
    return replace(found, position=position, loss=found.loss._replace(positions=tuple(moves)))


def follow_best(turns: Iterable[compiled.Step], position: Position) -> Stats:
    """The figures of best play, from its turns in a pass that several games share."""
    totals = GameTotals(position, threads=1)
    return _add_up(totals, totals.carry(turns), position, reads_scores=False)


def _add_up(
    totals: GameTotals, turns: Iterable[compiled.Step], position: Position, reads_scores: bool
) -> Stats:
    """`totals` are filled as the turns are taken."""
    tally = BoxTally(position)
    jokers = JokerTally(position)
    for turn in turns:
        jokers.add(turn, tally.reach)
        tally.add(turn)
    bonuses = tally.bonuses()
    sets = totals.bonus_sets()
    for bonus in bonuses if reads_scores else ():
        # The tally sees only states, and here a bonus earned earlier changes the later moves.
        rate = sum(chance for earned, chance in sets.items() if bonus in earned)
        bonuses[bonus] = bonuses[bonus]._replace(rate=min(rate, 1.0))
    return Stats(
        position,
        totals.distribution(),
        boxes=tally.boxes(),
        bonuses=bonuses,
        bonus_sets=sets,
        yahtzees=totals.yahtzees(),
        order=tally.order(),
        joker=jokers.figures(reads_scores=reads_scores),
    )

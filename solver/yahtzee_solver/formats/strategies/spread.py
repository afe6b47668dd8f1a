"""How much a turn varies, and the chance that a lead survives so many turns of that."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Games, draw_dice
from yahtzee_solver.engine.strategy import play_out
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.memo import Memo
from yahtzee_solver.tables.store import TableStore

_GAMES = 500
"""Enough to find a turn's spread to within a few percent."""


def turn_spread(store: TableStore) -> float:
    """How much a turn's gain varies, from seeded games of best play. The cache keeps it."""
    return store.once("turn spread", lambda: _load_spread(store))


def _load_spread(store: TableStore) -> float:
    memo = Memo("spread", 1, store.rules, _GAMES)
    content = memo.load(store.reporter)
    if content is None:
        content = {"spread": _measure_spread(store)}
        memo.save(content, store.reporter)
    return float(content["spread"])


def _measure_spread(store: TableStore) -> float:
    start = Position.start(store.rules)
    random = np.random.default_rng(0)
    dice = (draw_dice(store.rules, random, _GAMES) for _ in start.open_boxes)
    turns = play_out(Games(start, _GAMES), BestPlay(mean_objective(store, start)), dice)
    gains = np.zeros((len(start.open_boxes), _GAMES))
    for turn, (positions, _, payoffs) in enumerate(turns):
        gains[turn, positions.game] = payoffs
    # The bell curve with the same mean deviation: rare bonuses would inflate the standard one.
    deviation = np.abs(gains - gains.mean(axis=1, keepdims=True)).mean()
    return float(np.sqrt(np.pi / 2) * deviation)


def chance_above(margin: Floats, spread: Floats) -> Floats:
    """The chance that something with this mean and standard deviation is positive.

    The curve is the logistic one that is nearest to the normal distribution's.
    """
    chance: Floats = np.tanh(margin * np.float32(0.851 / (spread + 1e-9)))
    chance *= 0.5
    chance += 0.5
    return chance


def chance_ahead(spread: float, margin: Floats, turns: Ints | int) -> Floats:
    """The chance that an expected `margin` holds up, with so many turns of `spread` to come."""
    return chance_above(margin, spread * np.sqrt(turns))

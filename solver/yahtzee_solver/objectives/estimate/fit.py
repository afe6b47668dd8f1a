"""Fitting the estimate: backward induction over a sample of the states.

A sampled state's value is its turn, solved exactly, given the estimate of the level after it.
Each level is a regression on those values. The sample is all that earlier fits met in play, so
each round corrects the one before in the very states that it overrated.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.forward.choices import Played, draw_dice, play_turns
from yahtzee_solver.engine.forward.turn_starts import value_turns
from yahtzee_solver.objectives.estimate.model import Model
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules

_ROUNDS = (1, 1, 1.5, 2, 4.5)
"""Tenths of the games that each round adds. Every round pays again for the earlier games."""
_MOST_GAMES, _WORK = 1000, 200_000_000
"""Two bounds on the sample: its games, and the holds of all their rolls."""
_STIFFNESS = 0.1
"""How firmly a level keeps the weights of the next, where its sample says little."""
_UNSEEN = 0.1
"""How often an outcome counts as written before any game is played."""


class Turns(NamedTuple):
    """One turn of each of some games."""

    filled: Ints
    counters: Ints
    worth: Floats
    played: Played


def play_out(
    model: Model,
    start: Position,
    games: int,
    random: np.random.Generator,
    threads: int | None,
    *,
    whimsical: bool = False,
) -> Iterator[Turns]:
    """Play games by the estimate until their cards are full. No game loses its last life.

    `whimsical` players misjudge the boxes: most of them hardly, and a few so badly that they reach
    the lopsided cards that people do.
    """
    rules, outcomes = model.rules, model.rules.outcomes
    filled, counters = np.full(games, start.filled), np.tile(start.counter_array, (games, 1))
    whims = _draw_whims(rules, games, random) * whimsical
    for _ in start.open_boxes:
        worth = model.worth(filled, counters)
        seen = rules.sign * worth + whims * outcomes.scale(filled, counters)[:, np.newaxis]
        played = play_turns(rules, filled, seen, draw_dice(rules, random, games), threads)
        yield Turns(filled, counters, worth, played)
        filled, counters, _ = outcomes.apply(filled, counters, played.outcome)
        counters = np.minimum(counters, outcomes.goals - outcomes.is_lives)


def _draw_whims(rules: Rules, games: int, random: np.random.Generator) -> Floats:
    """[game, outcome]: how much its player overrates each box and column, all game long."""
    outcomes, shape = rules.outcomes, (games, len(rules.boxes))
    columns = [box.column for box in rules.boxes]
    whims = random.normal(size=shape) + random.normal(size=shape)[:, columns]
    sizes = np.abs(outcomes.pays[0]).mean() * random.random((games, 1)) ** 4
    scaled: Floats = whims * sizes
    return scaled[:, outcomes.box]


def fit_model(
    rules: Rules, random: np.random.Generator, threads: int | None, progress: Progress
) -> Model:
    """An estimate made from the rules alone. The first round's player is nearly greedy."""
    boxes, outcomes = len(rules.boxes), rules.outcomes
    games = min(_MOST_GAMES, _WORK / (boxes * rules.rolls * rules.hands.holds))
    added = [max(1, round(games * tenths / 10)) for tenths in _ROUNDS]
    done, work = 0, boxes * int(np.cumsum(added).sum())

    frequencies = np.full(outcomes.count, _UNSEEN)
    model = Model(rules, frequencies)
    sample: list[list[tuple[Ints, Ints]]] = [[] for _ in range(boxes + 1)]
    for count in added:
        turns = play_out(model, Position.start(rules), count, random, threads, whimsical=True)
        for level, turn in zip(range(boxes, 0, -1), turns, strict=True):
            sample[level].append((turn.filled, turn.counters))
            frequencies = frequencies + np.bincount(turn.played.outcome, minlength=outcomes.count)
        model = Model(rules, frequencies)
        for level in range(1, boxes + 1):
            filled, counters = map(np.concatenate, zip(*sample[level], strict=True))
            _fit_level(model, level, filled, counters, threads)
            progress(done := done + len(filled), work)
    return model


def _fit_level(model: Model, level: int, filled: Ints, counters: Ints, threads: int | None) -> None:
    rules, weights = model.rules, model.weights
    worth = model.worth(filled, counters)
    values = rules.sign * value_turns(rules, filled, rules.sign * worth, threads)
    fixed, terms = model.terms(level, filled, counters)
    missing = values - fixed - terms @ weights[level - 1]
    change = _ridge(terms - terms.mean(axis=0), missing - missing.mean())
    change[0] += (missing - terms @ change).mean()  # the constant moves freely
    weights[level] = weights[level - 1] + change


def _ridge(terms: Floats, wanted: Floats) -> Floats:
    """Small weights that give nearly what is wanted, through the smaller of two equal systems."""
    stiffness = _STIFFNESS * np.eye(min(terms.shape))
    if len(terms) < terms.shape[1]:
        return terms.T @ np.linalg.solve(terms @ terms.T + stiffness, wanted)
    return np.linalg.solve(terms.T @ terms + stiffness, terms.T @ wanted)

"""Fitting the estimate: backward induction over a sample of the states.

A sampled state's value is its turn, solved exactly, given the estimate of the level after it.
Each level is a regression on those values. The sample is all that earlier fits met in play, so
each round corrects the one before in the very states that it overrated.
"""

from collections.abc import Iterator

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Games, Positions, draw_dice
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.strategy import play_out
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.estimate.model import EstimatedMean, Model
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.scorecard import Scorecard

_ROUNDS = (1, 1, 1.5, 2, 4.5)
"""Tenths of the games that each round adds. Every round pays again for the earlier games."""
_MOST_GAMES = 1000
_WORK = 200_000_000
"""Two bounds on the sample: its games, and the holds of all their rolls."""
_STIFFNESS = 0.1
"""How firmly a level keeps the weights of the next, where its sample says little."""
_UNSEEN = 0.1
"""How often an outcome counts as written before any game is played."""


class _Biased(EstimatedMean):
    """The estimate as seen by players who misjudge the boxes, each in one way all game long.

    Most of them are hardly off, but a few reach the lopsided cards that people do.
    """

    def __init__(self, model: Model, games: int, random: np.random.Generator) -> None:
        super().__init__(model)
        outcomes = self.rules.outcomes
        shape = (games, len(self.rules.boxes))
        columns = [box.column for box in self.rules.boxes]
        biases = random.normal(size=shape) + random.normal(size=shape)[:, columns]
        self._biases = biases * (np.abs(outcomes.pays[0]).mean() * random.random((games, 1)) ** 4)

    def worth(self, positions: Positions) -> Floats:
        outcomes = self.rules.outcomes
        scale = outcomes.scale(positions.filled, positions.counters)[:, np.newaxis]
        biases: Floats = self._biases[positions.game][:, outcomes.box]
        return super().worth(positions) + biases * scale


def self_play(
    model: Model,
    start: Scorecard,
    count: int,
    random: np.random.Generator,
    threads: int | None,
    *,
    biased: bool = False,
) -> Iterator[tuple[Positions, Played]]:
    """The turns of games that are played by the estimate. No game loses its last life."""
    outcomes = model.rules.outcomes
    games = Games(start, count)
    misjudged = _Biased(model, count, random)  # drawn in any case, so that the dice are the same
    strategy = BestPlay(misjudged if biased else EstimatedMean(model))
    dice = (draw_dice(model.rules, random, count) for _ in start.open_boxes)
    for positions, played, _ in play_out(games, strategy, dice, threads):
        games.counters = np.minimum(games.counters, outcomes.goals - outcomes.is_lives)
        yield positions, played


def fit_model(
    rules: Rules, random: np.random.Generator, threads: int | None, progress: Progress
) -> Model:
    """An estimate made from the rules alone. The first round's player is nearly greedy."""
    boxes = len(rules.boxes)
    outcomes = rules.outcomes
    games = min(_MOST_GAMES, _WORK / (boxes * rules.rolls * rules.hands.holds))
    added = [max(1, round(games * tenths / 10)) for tenths in _ROUNDS]
    done = 0
    work = boxes * int(np.cumsum(added).sum())

    frequencies = np.full(outcomes.count, _UNSEEN)
    model = Model(rules, frequencies)
    sample: list[list[tuple[Ints, Ints]]] = [[] for _ in range(boxes + 1)]
    for count in added:
        turns = self_play(model, Scorecard.start(rules), count, random, threads, biased=True)
        for level, (turn, played) in zip(range(boxes, 0, -1), turns, strict=True):
            sample[level].append((turn.filled, turn.counters))
            frequencies = frequencies + np.bincount(played.outcome, minlength=outcomes.count)
        model = Model(rules, frequencies)
        for level in range(1, boxes + 1):
            filled, counters = map(np.concatenate, zip(*sample[level], strict=True))
            _fit_level(model, level, filled, counters, threads)
            progress(done := done + len(filled), work)
    return model


def _fit_level(model: Model, level: int, filled: Ints, counters: Ints, threads: int | None) -> None:
    weights = model.weights
    positions = Positions.of_states(filled, counters)
    values = BestPlay(EstimatedMean(model)).turn_values(positions, threads)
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

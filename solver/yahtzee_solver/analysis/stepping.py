"""Many games' turns, one roll at a time, for whatever must see or make each single decision.

A decision is a place on the *menu*: the boxes in card order, then `hold_choices` for the hand.
That is also the order that breaks ties.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.advice.course import hold_choices
from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine import TIE
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import NO_DIE
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.tables.table import Table


class Decisions(NamedTuple):
    """Some games that face a decision on the same roll."""

    games: Ints
    """Their places among the games in play."""
    filled: Ints
    counters: Ints
    hands: Ints
    roll: int


Decide: TypeAlias = Callable[[Decisions], Ints]
"""Gives each game's move: a hold, or `~box`."""


def step_turns(rules: Rules, filled: Ints, counters: Ints, draws: Ints, decide: Decide) -> Ints:
    """[game]: the outcome of one turn. It uses `draws` just as `engine.choices.play_lane` does."""
    hands = rules.hands
    outcome, games = np.empty(len(filled), dtype=np.int64), np.arange(len(filled))
    held = np.full(len(filled), hands.holds - 1)
    for roll in range(1, rules.rolls + 1):
        kept = hands.sizes[held]
        for die in range(rules.dice.number):
            held = np.where(die < kept, held, hands.larger[held, draws[games, roll - 1, die]])
        moves = decide(Decisions(games, filled[games], counters[games], held, roll))
        stops = moves < 0
        found = rules.outcomes.find(filled[games[stops]], held[stops], roll)
        outcome[games[stops]] = found[np.arange(len(found)), ~moves[stops]]
        games, held = games[~stops], moves[~stops]
        if not len(games):
            break
    return outcome


def menu(rules: Rules, asked: Decisions) -> tuple[Ints, Bools]:
    """[game, place]: the move, and whether it is legal."""
    is_open = rules.outcomes.find(asked.filled, asked.hands, asked.roll) != ILLEGAL
    holds = hold_choices(rules)[asked.hands]
    boxes = np.broadcast_to(~np.arange(len(rules.boxes)), is_open.shape)
    return np.hstack([boxes, holds]), np.hstack(
        [is_open, (holds >= 0) & (asked.roll < rules.rolls)]
    )


def random_moves(rules: Rules, asked: Decisions, random: np.random.Generator) -> Ints:
    """Any of the legal moves, each as likely as the others."""
    moves, is_legal = menu(rules, asked)
    ranks = np.cumsum(is_legal, axis=1, dtype=np.int16)
    places = (ranks > random.integers(ranks[:, -1])[:, np.newaxis]).argmax(axis=1)
    return _pick(moves, places)


def _pick(moves: Ints, places: Ints) -> Ints:
    return np.take_along_axis(moves, places[:, np.newaxis], axis=1).ravel()


class Values:
    """The value of every move in some decisions, as `Solver.option_values` gives them."""

    def __init__(self, table: Table, asked: Decisions, threads: int | None) -> None:
        from yahtzee_solver.engine.forward.options import value_moves

        self._rules, self._asked = table.rules, asked
        hands = table.rules.hands
        faces, rolls = hands.faces[asked.hands], np.full(len(asked.hands), asked.roll)
        self.boxes, self.holds = value_moves(
            table.space, table.load(), asked.filled, asked.counters, faces, rolls, threads
        )
        dice = np.arange(hands.dice.number)
        keeps = np.arange(1 << len(dice))[:, np.newaxis] >> dice & 1 == 1
        distinct, numbers = np.unique(asked.hands, return_inverse=True)
        self._subsets = hands.find(np.where(keeps, hands.faces[distinct, np.newaxis], NO_DIE))[
            numbers
        ]
        """[game, subset]: the hold."""

    def of(self, moves: Ints) -> Floats:
        """[game]: the value of one move each."""
        games, subset = (
            np.arange(len(moves)),
            (self._subsets == moves[:, np.newaxis]).argmax(axis=1),
        )
        boxes = self.boxes[games, np.maximum(~moves, 0)]
        return np.where(moves < 0, boxes, self.holds[games, subset])

    def column(self, game: int, move: int) -> int:
        """Where a move is among a game's `boxes` and then its `holds`."""
        return ~move if move < 0 else self.boxes.shape[1] + self._subsets[game].tolist().index(move)

    def best(self) -> Ints:
        """[game]: the best move."""
        moves, is_legal = menu(self._rules, self._asked)
        values = np.column_stack([self.of(column) for column in moves.T])
        worths = np.where(is_legal, self._rules.sign * values, -np.inf)
        places = (worths >= worths.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        return _pick(moves, places)

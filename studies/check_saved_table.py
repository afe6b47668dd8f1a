"""Checks the table of `maxi-yatzy-saved` by the plain rules in tests/plain, with no engine code.

    .venv/bin/python -m studies.check_saved_table TABLE.h5

Endgames are solved outright. Earlier states must follow by one turn from the table's later values.
"""

import sys
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

import numpy as np

import yahtzee_solver as ys
from tests.plain.bank import maxi_yatzy_saved
from tests.plain.game import holds

ENDGAME_BOXES = 3
STATES_A_LEVEL = 10
GAME = maxi_yatzy_saved().game
HANDS = list(GAME.dice.throws())
HOLDS = {held: n for n, held in enumerate(sorted({h for hand in HANDS for h in holds(hand)}))}
PARTS = np.array([np.resize([HOLDS[held] for held in holds(hand)], 64) for hand in HANDS])
WAYS = np.array([[GAME.dice.throws(held)[hand] for hand in HANDS] for held in HOLDS])
CHANCES = WAYS / WAYS.sum(axis=1, keepdims=True)


@cache
def stops(card: Any) -> dict[Any, Any]:
    """For each card that can follow, the most that each hand is paid on the way to it."""
    found: dict[Any, Any] = {}
    for number, hand in enumerate(HANDS):
        for move in GAME.moves(card, hand, 1):
            pays = found.setdefault(move.after, np.full(len(HANDS), -np.inf))
            pays[number] = max(pays[number], move.payoff)
    return found


def turn(card: Any, spare: int, later: Callable[[Any, int], float]) -> float:
    """The value of a turn start, back from its last roll. The rolls that are left are saved."""
    hold_values = np.full(len(HOLDS), -np.inf)
    for left in range(GAME.rolls + spare):
        stop = np.max([pays + later(after, left) for after, pays in stops(card).items()], axis=0)
        hold_values = CHANCES @ np.maximum(stop, hold_values[PARTS].max(axis=1))
    return float(hold_values[HOLDS[()]])


@cache
def solved(card: Any, spare: int) -> float:
    return 0.0 if GAME.is_over(card) else turn(card, spare, solved)


def random_state(random: Random, turns: int) -> tuple[Any, int]:
    """A card whose upper boxes are near par, with any bank that its turns can have saved."""
    card = dict.fromkeys(random.sample(GAME.boxes, turns), 0)
    for face, box in enumerate(GAME.boxes[:6], start=1):
        if box in card:
            card[box] = face * random.randint(3, 5)
    return GAME.state_of(card), random.randint(0, 2 * turns)


def main(path: str) -> None:
    solver = ys.Solver("maxi-yatzy-saved", table=path)
    random = Random(1)

    def stored(card: Any, spare: int) -> float:
        filled = sum(1 << solver.rules.box_ids.index(box) for box in card.filled)
        return float(solver.table.values_at(filled, np.array([card.upper, spare])))

    print("Open boxes  Checked against  Largest difference")
    for boxes in range(1, len(GAME.boxes) + 1):
        later = solved if boxes <= ENDGAME_BOXES else stored
        states = {random_state(random, len(GAME.boxes) - boxes) for _ in range(STATES_A_LEVEL)}
        worst = max(abs(turn(*state, later) - stored(*state)) for state in states)
        print(f"{boxes:10}  {'the endgame' if later is solved else 'one turn':15}  {worst:.1e}")
        stops.cache_clear()


if __name__ == "__main__":
    main(*sys.argv[1:])

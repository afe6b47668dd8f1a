"""The fastest other programs that do the same work: `yatzy-solver` and `pyhtzee`."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Any

import numpy as np

import yahtzee_solver as ys

VARIANT = "american+forced-joker"
"""The standard game, in yatzy-solver."""
EXPORT = f"""
import sys, yatzy_solver
solver = yatzy_solver.Solver.load(sys.argv[1], yatzy_solver.Variant({VARIANT!r}))
solver.export("peer.jsonl", 100_000)
"""
"""A program that exports positions from a stored table."""


def solve() -> Any:
    from yatzy_solver import Solver, Variant

    return Solver.build(Variant(VARIANT))


yatzy_solver = cache(solve)


@cache
def stored_table(path: str) -> str:
    from yatzy_solver import Solver, Variant

    Solver.build_table(Variant(VARIANT), path, "f64")
    return path


def situation(dice: list[int], position: ys.Position, roll: int) -> str:
    """A decision in yatzy-solver's notation."""
    card = position.card
    boxes = position.rules.box_ids
    filled = ",".join(box for box in boxes if box in card) or "-"
    parts = [
        f"dice {' '.join(map(str, sorted(dice)))}",
        f"rolls {3 - roll}",
        f"upper {min(sum(card.get(box, 0) for box in boxes[:6]), 63)}",
        f"filled {filled}",
    ]
    if "yahtzee" in card:
        parts.append(f"yahtzee {card['yahtzee']}")
    return " | ".join(parts).replace("yahtzee", "five_of_a_kind")


def option_values(
    filled: np.ndarray, upper: np.ndarray, made: np.ndarray, dice: np.ndarray, roll: np.ndarray
) -> Callable[[], object]:
    return partial(
        yatzy_solver().option_values_batch,
        filled.astype(np.uint32),
        upper.astype(np.uint16),
        made.astype(bool),
        dice.astype(np.uint8),
        (3 - roll).astype(np.uint8),
    )


def pyhtzee_games(random: Random, steps: int) -> tuple[Callable[[], None], int]:
    """A function that makes about so many legal moves, chosen before, and their number."""
    from pyhtzee import Pyhtzee

    games = {}
    made = 0
    while made < steps:
        seed = 1 + random.getrandbits(32)
        game = Pyhtzee(seed)
        games[seed] = []
        while not game.is_finished():
            games[seed].append(random.choice(game.get_possible_actions()))
            game.take_action(games[seed][-1])
            made += 1

    def run() -> None:
        for seed, actions in games.items():
            game = Pyhtzee(seed)
            for action in actions:
                game.take_action(action)

    return run, made

"""Fits the weights that correct the estimated chance to win, and writes them into measured.json.

    .venv/bin/python -m fitters.win_correction FOLDER

FOLDER holds the exact games of `studies.whole_duels`. The weights are a least-squares fit to the
true chance after each turn of some games. That is exact in those two, and elsewhere it is the
game's result with the later luck taken out. `studies.win_errors` measures them on other dice.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from studies.played_out import Players, Turn
from studies.whole_duels import GAMES, WholeDuel
from yahtzee_solver.arrays import Floats
from yahtzee_solver.cli.output import REPORTER

SEED = 100
GAMES_OF_TWO = 4000
GAMES_OF_MORE = 2500
MORE_PLAYERS = {"yahtzee": 4, "yacht": 3}
ALWAYS_EXACT = 4
"""Two players' turns with no more open boxes than this are not estimated, and so not fitted."""


class Equations(NamedTuple):
    """[turn]: how the correction depends on the weights, and what it should be."""

    terms: Floats
    """[turn, weight]: the first seat's weights, and then the last seat's."""
    wanted: Floats


def equations(players: Players, turn: Turn, truth: Floats) -> Equations:
    plain = players.plain(turn)
    terms = np.vstack([plain.terms * (1 - plain.lateness), plain.terms * plain.lateness])
    return Equations(terms.T, truth - plain.chance)


def from_exact_game(game: str, folder: Path) -> Iterator[Equations]:
    players = Players(ys.Solver(game, reporter=REPORTER), 2, SEED)
    exact = WholeDuel(players.rules, folder)
    for number, turn in enumerate(players.play(players.new_games(GAMES_OF_TWO))):
        if players.open_boxes(number) > ALWAYS_EXACT:
            truth = exact.worth(turn.positions)[np.arange(GAMES_OF_TWO), turn.outcome]
            yield equations(players, turn, truth)


def from_results(game: str, seats: int, count: int) -> Iterator[Equations]:
    players = Players(ys.Solver(game, reporter=REPORTER), seats, SEED)
    games = players.new_games(count)
    turns = list(players.play(games))
    for seat in range(seats):
        truth = players.shares(games, seat)
        for number, turn in reversed(list(enumerate(turns))):
            if turn.seat == seat and (seats > 2 or players.open_boxes(number) > ALWAYS_EXACT):
                yield equations(players, turn, truth)
            truth = truth - players.luck(turn, seat)


def fit(name: str, parts: list[Equations]) -> None:
    terms, wanted = map(np.concatenate, zip(*parts, strict=True))
    weights = np.linalg.lstsq(terms, wanted, rcond=None)[0].reshape(2, -1).round(3)
    print(name, weights.tolist(), flush=True)
    record("win correction", name, weights.tolist())


def main(folder: Path) -> None:
    two = [part for game in GAMES for part in from_exact_game(game, folder)]
    fit("two", [*two, *from_results("yahtzee", 2, 2 * GAMES_OF_TWO)])
    more = (from_results(game, seats, GAMES_OF_MORE) for game, seats in MORE_PLAYERS.items())
    fit("more", [part for parts in more for part in parts])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)

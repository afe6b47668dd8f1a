"""Fits the weights of the formats' models, and writes them into the package's `measured.json`.

    .venv/bin/python -m fitters.format_weights [NAME ...]    # all take about two minutes

All seats play the format's stand-in, and then, where that plays quite unlike it, `win` itself.
Run `studies.format_figures` afterwards, to measure the new weights on other dice.
"""

import argparse
from typing import NamedTuple

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from studies.format_figures import new_game, strategies_of, without_luck
from yahtzee_solver.formats.catalogue import FORMATS, Format
from yahtzee_solver.tables.store import TableStore

SEED = 1000
"""Not the seed of any measurement."""
MATCHES = {2: 1_000, 4: 400}
"""By the number of players."""
OWN_MATCHES = {
    "mega": {2: 1_000, 3: 600, 4: 800, 8: 100},
    "wager": {2: 400, 3: 100},
    "nfl": MATCHES,
    "lucky-7": {2: 3_000, 4: 2_000},
    "russian-roulette-sequence": {2: 3_000, 4: 1_000},
}
"""The formats that are fitted again to their own play."""
FORESIGHT = 0.8
"""A position is fitted to the model's own view of what follows, as in TD(lambda). This is how much
of that view comes from beyond the next round. It takes most of the dice's noise out of the fit."""
RIDGE = 0.3


class SeenMatches(NamedTuple):
    """Many matches, as each seat sees them before each turn."""

    designs: np.ndarray
    """[turn, seat, match, rival, weight]"""
    rivals: np.ndarray
    """[turn, seat, match, rival]: whether both are still in the game."""
    shares: np.ndarray
    """[seat, match], at the end."""


def play(
    format: Format, store: TableStore, strategy: str, players: int, matches: int
) -> SeenMatches:
    simulator = without_luck(format, [strategy] * players, store)
    game = new_game(simulator, matches, (SEED, players, len(strategy)))
    referee = game.referee
    sides = range(players // referee.team_size)
    designs = []
    rivals = []
    for _ in game.turns():
        model = strategies_of(format).win.model(referee, store.for_rules(referee.rules))
        comparisons = [list(model.comparisons(seat)) for seat in sides]
        is_in = [[each for each, _ in by_rival] for by_rival in comparisons]
        terms = [[each for _, each in by_rival] for by_rival in comparisons]
        design = np.einsum("fm,srtm->smrft", model.stage, terms).astype(np.float32)
        designs.append(design.reshape(*design.shape[:3], -1))
        is_playing = model.active[sides] & ~referee.over
        rivals.append(np.swapaxes(is_in, 1, 2) & is_playing[..., np.newaxis])
    return SeenMatches(np.array(designs), np.array(rivals), referee.shares().T[sides])


def normal_equations(game: SeenMatches, weights: np.ndarray, foresight: float) -> np.ndarray:
    """[weight, weight + 1]: the curvature of the log-likelihood, and then its slope."""
    odds = np.exp(-(game.designs @ weights.astype(np.float32)).clip(-30, 30)) * game.rivals
    chances = 1 / (1 + odds.sum(axis=-1))
    is_on = game.rivals.any(axis=-1)
    kept = foresight ** (13 / len(chances))
    followed = [game.shares]
    for chance, goes_on in zip(chances[:0:-1], is_on[:0:-1], strict=True):
        followed.append(np.where(goes_on, chance + kept * (followed[-1] - chance), followed[-1]))
    parts = odds / np.maximum(odds.sum(axis=-1, keepdims=True), 1e-30)
    slopes = np.einsum("tsmr,tsmrw->tsmw", parts, game.designs)[is_on]
    chance = chances[is_on]
    curved = slopes * (chance * (1 - chance))[:, np.newaxis]
    return slopes.T @ np.column_stack([curved, np.array(followed[::-1])[is_on] - chance])


def fit(games: list[SeenMatches]) -> np.ndarray:
    """[factor, term], by Newton's method: first to the results alone."""
    weights = np.zeros(games[0].designs.shape[-1])
    for foresight in [1.0] * 5 + [FORESIGHT] * 4:
        sums = sum(normal_equations(game, weights, foresight) for game in games)
        curvature = sums[:, :-1] + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, sums[:, -1] - RIDGE * weights)
    return weights.reshape(4, -1)


def fit_format(format: Format, store: TableStore) -> None:
    stand_in = strategies_of(format).stand_in
    strategies = [stand_in.name if stand_in else "greedy"]
    if format.name in OWN_MATCHES:
        strategies += ["win", "win"]
    sizes = OWN_MATCHES.get(format.name, MATCHES)
    for strategy in strategies:
        games = [play(format, store, strategy, *size) for size in sizes.items()]
        record("weights", format.name, fit(games).tolist())


def main() -> None:
    modelled = [name for name, each in FORMATS.items() if hasattr(strategies_of(each).win, "model")]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(modelled))
    standard = ys.Solver(threads=1).store
    for name in parser.parse_args().names or modelled:
        format = FORMATS[name]
        fit_format(format, standard.for_rules(ys.load_rules(format.rules)))
        print(name, flush=True)


if __name__ == "__main__":
    main()

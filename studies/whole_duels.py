"""Two-player games solved exactly from the first turn, where both play to win.

    .venv/bin/python -m studies.whole_duels FOLDER

Prints the first player's share of a new game. Every chance of each game is saved in FOLDER, where
`studies.win_errors` and `fitters.win_correction` read them, and a game that is there already is not
solved again. That takes ten minutes of one core, 5 GB of memory and 9 GB of disk.
"""

import argparse
from pathlib import Path

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.induction import solve_levels
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.executor import open_executor
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.probability import Transitions, as_gains
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

GAMES = ("generala", "yacht")


class WholeDuel(Objective):
    """The exact chance to win of either player, on any turn."""

    depends_on_scores = True

    def __init__(self, rules: Rules, folder: Path) -> None:
        super().__init__(rules)
        start = State.start(rules)
        self._duel = compiled.Duel(start, start, 0, 0.5)
        paths = [folder / f"{rules.name}-{level}.npy" for level in range(len(self._duel.sizes))]
        if not paths[-1].exists():
            self._solve(paths)
        self._duel.values.update(enumerate(np.load(path, mmap_mode="r") for path in paths))

    def _solve(self, paths: list[Path]) -> None:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        with open_executor(None) as executor:
            for piece in solve_levels(self._duel, executor, lambda done, total: None):
                if piece.solved.stop == len(piece.values):
                    # The level after the first turn gives the published figure, so it stays whole.
                    kind = np.float64 if paths[piece.level] == paths[-1] else np.float32
                    np.save(paths[piece.level], piece.values.astype(kind))

    def worth(self, positions: Positions) -> Floats:
        """All the positions must be at the same point of the game."""
        after = Transitions.of(self.rules, positions)
        rival = positions.opponents[0][after.source]
        behind = as_gains(self.rules, rival.total - positions.total[after.source]) - after.gain
        ours = after.filled, after.counters
        theirs = rival.filled, rival.counters
        if np.bitwise_count(rival.filled[0]) == np.bitwise_count(positions.filled[0]):
            return after.by_outcome(self._duel.chances(ours, theirs, behind))
        return after.by_outcome(1 - self._duel.chances(theirs, ours, -behind))

    def first_share(self) -> float:
        start = ys.Position.start(self.rules)
        worth = self.worth(Positions.of([start], [start]))
        return float(SolvedTurn(start, worth.T).start[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    duels = parser.parse_args().folder
    for game in GAMES:
        print(f"{game}: {WholeDuel(ys.Solver(game).rules, duels).first_share():.8%}")

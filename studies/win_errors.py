"""The figures of docs/reference/winning.md.

    .venv/bin/python -m studies.win_errors targets|estimate|duels

Each part needs the standard game's target table, and solves it into the cache if it is missing.
`estimate` also writes the errors that answers quote into the package's `measured.json`.
"""

import argparse
from pathlib import Path

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.engine.games import Positions, draw_dice
from yahtzee_solver.engine.run.forecast import duel_seconds
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.estimated_win import EstimatedDuel, EstimatedWin
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.win import ExactWin
from yahtzee_solver.tables.targets import USUAL_REACH

FIGURE = Path(__file__).parents[1] / "docs" / "images" / "targets.png"
SEED = 1
LONGEST_DUEL = 1.0
"""In forecast seconds, for the duels that the estimates are compared with."""


def targets(solver: ys.Solver, games: int) -> None:
    """The best chance of each score from a new game, and its chance when playing for the mean."""
    found = ys.target_chances(solver)
    FIGURE.parent.mkdir(exist_ok=True)
    found.plot(FIGURE)
    print("| Score | Playing for it | Playing for the mean |\n|--:|--:|--:|")
    for score in (150, 200, 225, 250, 275, 300, 350, 400, 500):
        print(f"| {score} | {found.best[score]:.2%} | {found.for_mean[score]:.2%} |")
    widest = np.argmax(found.best - found.for_mean)
    print(f"Widest gap: {found.best[widest] - found.for_mean[widest]:.2%}, at {widest}")


def seats(solver: ys.Solver, games: int) -> dict[int, list[tuple[ys.Position, ys.Position]]]:
    """By open boxes: a player and an opponent from games played for the mean, in either seat."""
    rules, random = solver.rules, np.random.default_rng(SEED)
    positions, by_open = [ys.Position.start(rules)] * (2 * games), {}
    for boxes in reversed(range(1, len(rules.boxes) + 1)):
        draws = draw_dice(rules, random, len(positions))
        played = BestPlay(Mean(solver.table)).play(Positions.of(positions), draws)
        after = list(map(ys.Position.after, positions, played.outcome))
        by_open[boxes] = [
            (positions[game], (positions, after)[game % 2][games + game]) for game in range(games)
        ]
        positions = after
    return by_open


def estimate_loss(solver: ys.Solver, games: int) -> None:
    """What a turn played for each estimate, or for the mean, loses against the exact endgame."""
    endgames, everything = seats(solver, games), []
    print("| Open boxes | Endgames | Loss a turn | Largest | Error | Largest ", end="")
    print("| Plain: loss | Plain: error | The mean: loss |\n" + "|--:" * 9 + "|")
    by_boxes = {4: [], 5: []}
    for game in range(games):
        for boxes in (5, 4):  # the earlier duel has the later one in it
            if duel_seconds(*endgames[boxes][game]) <= LONGEST_DUEL:
                by_boxes[boxes].append(losses(solver, *endgames[boxes][game]))
    for boxes, rows in by_boxes.items():
        loss, error, plain_loss, plain_error, for_mean = np.transpose(rows)
        cells = [with_error(loss), f"{loss.max():.2f}", f"{error.mean():.2f}", f"{error.max():.1f}"]
        cells += [with_error(plain_loss), f"{plain_error.mean():.2f}", f"{for_mean.mean():.2f}"]
        print(f"| {boxes} | {len(rows)} | {' | '.join(cells)} |")
        everything += rows
    for kind, (loss, error) in zip(
        ("refined", "plain"), np.mean(everything, axis=0)[:4].reshape(2, 2), strict=True
    ):
        record("duels", kind, {"endgames": len(everything), "loss": loss, "error": error})


def losses(solver: ys.Solver, ours: ys.Position, theirs: ys.Position) -> np.ndarray:
    """In percentage points: each estimate's loss and error, and the loss of the mean."""
    store, batch = solver.store, Positions.of([ours], [theirs])
    exact = Adviser(ExactWin(store, ours, theirs), ours, batch).turn
    estimates = (kind(store, ours, [theirs]) for kind in (EstimatedDuel, EstimatedWin))
    found = []
    for aim in (*estimates, Mean(solver.table)):
        turn = Adviser(aim, ours, batch).turn
        found += [turn.outcome_chances(None, 1) @ exact.worth[:, 0], turn.start[0]]
    return 100 * np.abs(np.array(found[:-1]) - exact.start[0])


def with_error(values: np.ndarray) -> str:
    return f"{values.mean():.4f} ± {values.std(ddof=1) / np.sqrt(len(values)):.4f}"


def duels(solver: ys.Solver, games: int) -> None:
    """How often a two-player game is near enough to its end to be solved exactly."""
    for boxes, pairs in seats(solver, games).items():
        share = np.mean([solver.store.affords_duel(*pair) for pair in pairs])
        print(f"{boxes} open: {share:.0%} exact")


PARTS = {"targets": (targets, 0), "estimate": (estimate_loss, 180), "duels": (duels, 300)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=PARTS)
    part, games = PARTS[parser.parse_args().part]
    standard = ys.Solver(reporter=REPORTER)
    standard.store.targets(ys.Position.start(standard.rules), USUAL_REACH)
    part(standard, games)

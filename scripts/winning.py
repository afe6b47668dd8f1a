"""The figures of docs/reference/winning.md.

    .venv/bin/python scripts/winning.py targets|estimate|duels

Each part needs the standard game's target table, and solves it into the cache if it is missing.
"""

import argparse
from pathlib import Path

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.engine.games import Positions, draw_dice
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.win import EstimatedWin, ExactWin
from yahtzee_solver.tables.targets import USUAL_REACH

FIGURE = Path(__file__).parents[1] / "docs" / "images" / "targets.png"
SEED = 1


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
    """What a turn played for the estimate, or for the mean, loses against the exact endgame."""
    print("| Open boxes | Endgames | Loss a turn | Largest | Playing for the mean |", end="")
    print(" Error of the chance | Largest |\n" + "|--:" * 7 + "|")
    endgames, store, everything = seats(solver, games), solver.store, []
    for boxes in (1, 2, 3, 4, 5):
        rows = []
        for ours, theirs in endgames[boxes]:
            if theirs.is_over or not store.affords_duel(ours, theirs):
                continue
            aims = ExactWin(store, ours, theirs), EstimatedWin(store, ours, [theirs])
            batch = Positions.of([ours], [theirs])
            turns = [Adviser(aim, ours, batch).turn for aim in (*aims, Mean(solver.table))]
            best, guessed, mean = (turn.outcome_chances(None, 1) for turn in turns)
            exact, guess = (turn.worth[:, 0] for turn in turns[:2])
            losses = (best - guessed) @ exact, (best - mean) @ exact
            rows.append([*losses, abs(guessed @ guess - best @ exact)])
        everything += rows
        show_losses(str(boxes), rows)
    show_losses("all", everything)


def show_losses(title: str, rows: list[list[float]]) -> None:
    loss, for_mean, error = 100 * np.abs(rows).T
    cells = [f"{each:.4f}" for each in (loss.mean(), loss.max(), for_mean.mean())]
    cells += [f"{each:.2f}" for each in (error.mean(), error.max())]
    print(f"| {title} | {len(rows)} | {' | '.join(cells)} |", flush=True)


def duels(solver: ys.Solver, games: int) -> None:
    """How often a two-player game is near enough to its end to be solved exactly."""
    for boxes, pairs in seats(solver, games).items():
        share = np.mean([solver.store.affords_duel(*pair) for pair in pairs])
        print(f"{boxes} open: {share:.0%} exact")


PARTS = {"targets": (targets, 0), "estimate": (estimate_loss, 60), "duels": (duels, 300)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=PARTS)
    part, games = PARTS[parser.parse_args().part]
    standard = ys.Solver(reporter=REPORTER)
    standard.store.targets(ys.Position.start(standard.rules), USUAL_REACH)
    part(standard, games)

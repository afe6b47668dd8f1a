"""The figures of docs/reference/estimates.md.

    .venv/bin/python -m studies.estimate_errors endgames|spreads|means|columns|solved

Each part takes a few minutes at most. The first two also write the package's `measured.json`.
"""

import argparse

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from tests.support.column_tables import play_by_columns
from tests.support.turns import greedy_worth, mean_worth, play_turns
from yahtzee_solver.engine.games import draw_dice
from yahtzee_solver.objectives.estimate.cached import load_estimate
from yahtzee_solver.objectives.estimate.fit import fit_model, self_play
from yahtzee_solver.objectives.estimate.measure import judge_turns, measure, reach_endgames
from yahtzee_solver.tables.limits import ENDGAME_WORK, is_quick_to_solve

SEED = 1
"""Not the seed of the fit."""


def quietly(done: int, total: int) -> None:
    """Drops progress."""


def mean(values: np.ndarray, digits: int = 1) -> str:
    error = values.std(ddof=1) / np.sqrt(len(values))
    return f"{values.mean():.{digits}f} ± {error:.{digits}f} ({len(values):,} games)"


def careless_endgame(rules: ys.Rules, random: np.random.Generator) -> ys.Position:
    """The endgame of a player who fills the boxes in a random order, and rolls for each in turn."""
    position = ys.Position.start(rules)
    order = random.permutation(len(rules.boxes))
    while not is_quick_to_solve(position):
        filled = np.array([position.filled])
        counters = position.counter_array[np.newaxis]
        worth = greedy_worth(rules, filled, counters)
        worth += 10_000 * order[rules.outcomes.box]
        played = play_turns(rules, filled, counters, worth, draw_dice(rules, random, 1))
        position = position.after(played.outcome[0])
    return position


def endgames() -> None:
    """The estimate against exact values, from the first position that advice solves exactly."""
    for name, count in [("triple", 200), ("painted", 40)]:
        model = load_estimate(ys.load_rules(name)).model
        random = np.random.default_rng(SEED)
        own = reach_endgames(model, count, ENDGAME_WORK, random, None)
        careless = [careless_endgame(model.rules, random) for _ in range(count // 2)]
        for cards, roots in [("its own", own), ("careless", careless)]:
            accuracy = measure(model, roots, random, None, quietly)
            print(name, cards, accuracy, flush=True)
            if roots is own:
                identity = {"fingerprint": model.rules.outcomes.fingerprint}
                record("estimates", name, identity | {"accuracy": accuracy._asdict()})


def spreads() -> None:
    """The standard deviation of a game's score, for the series that have such a game to come."""
    for name, games in [("triple", 1_000), ("painted", 400)]:
        record("spreads", name, ys.simulate(ys.Solver(name), games=games, seed=SEED).scores.std())


def means() -> None:
    """Whole games by the estimate alone, and by the greedy player."""
    for name, games in [("triple", 10_000), ("painted", 2_000)]:
        solver = ys.Solver(name)
        print(f"{name}: the estimate values a new game at {solver.value():.1f}")
        for strategy in ("optimal", "greedy"):
            print(
                name,
                strategy,
                mean(ys.simulate(solver, strategy=strategy, games=games, seed=SEED).scores),
            )


def columns() -> None:
    """Triple by the weighted sum of three single-column tables, with and without their 100."""
    rules = ys.load_rules("triple")
    for changes in ({}, {"joker": "none", "yahtzee_bonus": 0}):
        table = ys.Solver(ys.load_rules("yahtzee", **changes)).table
        scores = [play_by_columns(rules, table, 500, [SEED, batch]) for batch in range(10)]
        print(table.rules.label, mean(np.concatenate(scores)))


def solved() -> None:
    """The same fit in games that have a table, where the loss of a whole game is known."""
    for name in ("yahtzee", "yatzy"):
        solver = ys.Solver(name)
        random = np.random.default_rng(SEED)
        rules = solver.rules
        start = ys.Position.start(solver.rules)
        model = fit_model(rules, random, None, quietly)
        losses = np.zeros(2_000)
        for turn, _ in self_play(model, start, len(losses), random, None):
            filled = turn.filled
            counters = turn.counters
            exact = mean_worth(solver.table, filled, counters)
            losses += judge_turns(rules, filled, model.worth(filled, counters), exact)[0]
        print(f"{name}: best play {solver.value():.2f}; the estimate loses {mean(losses, 3)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (endgames, spreads, means, columns, solved)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()

"""The figures of docs/reference/winning.md and chances.md.

    .venv/bin/python -m studies.win_errors targets|endgames|model|more
    .venv/bin/python -m studies.win_errors two FOLDER

`targets` and `model` solve whole target tables into the cache, and FOLDER holds the exact games of
`studies.whole_duels`. `model`, `two` and `more` write the errors that answers quote into the
package's `measured.json`. All figures are in percentage points.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from studies.played_out import Players, Turn, outcome_chances
from studies.whole_duels import GAMES, WholeDuel
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.endgame import is_endgame
from yahtzee_solver.objectives.modelled import shifted
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.probability import Transitions, as_gains
from yahtzee_solver.objectives.target import EstimatedTarget, Target
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.targets import Targets, reach_for

FIGURE = Path(__file__).parents[1] / "docs" / "images" / "targets.png"
SEED = 1
MODELLED = {
    "yahtzee": {},
    "yahtzee with a spare roll": {"spare_rolls": 1},
    "yatzy": {},
    "golf": {},
    "generala": {},
    "yacht": {},
}


def targets() -> None:
    """The best chance of each score from a new game, and its chance when playing for the mean."""
    found = ys.target_chances(ys.Solver(reporter=REPORTER))
    FIGURE.parent.mkdir(exist_ok=True)
    found.plot(FIGURE)
    print("| Score | Playing for it | Playing for the mean |\n|--:|--:|--:|")
    for score in (150, 200, 225, 250, 275, 300, 350, 400, 500):
        print(f"| {score} | {found.best[score]:.2%} | {found.for_mean[score]:.2%} |")
    widest = np.argmax(found.best - found.for_mean)
    print(f"Widest gap: {found.best[widest] - found.for_mean[widest]:.2%}, at {widest}")


def endgames(count: int = 300) -> None:
    """How often a standard game of two is near enough to its end to be solved exactly."""
    players = Players(ys.Solver(reporter=REPORTER), 2, SEED)
    print("| Open boxes | Against one opponent | For a target |\n|--:|--:|--:|")
    for number, turn in enumerate(players.play(players.new_games(count))):
        if turn.seat == 0:
            ours = _states(players.rules, turn.positions)
            theirs = _states(players.rules, turn.positions.opponents[0])
            against = np.mean(list(map(is_endgame, ours, theirs)))
            alone = np.mean(list(map(is_endgame, ours)))
            print(f"| {players.open_boxes(number)} | {against:.0%} | {alone:.0%} |")


def _states(rules: Rules, positions: Positions) -> list[State]:
    cards = zip(positions.filled.tolist(), positions.counters.tolist(), strict=True)
    return [State(rules, filled, tuple(counters)) for filled, counters in cards]


def _error_and_loss(judge: Objective, positions: Positions, worth: Floats, truth: Floats) -> Floats:
    """The mean error of the chance after a turn played for `worth`, and what that turn loses."""
    played = outcome_chances(judge, positions, worth)
    best = outcome_chances(judge, positions, truth)
    error = (played * np.abs(worth - truth)).sum(axis=1).mean()
    return np.array([error, ((best - played) * truth).sum(axis=1).mean()])


def _quoted(rules: Rules, by_turn: Floats, players: int = 1) -> dict[str, object]:
    """An entry of `measured.json`, with the errors by the number of open boxes."""
    errors = np.reshape(by_turn, (-1, players)).mean(axis=1)[::-1].round(5).tolist()
    return {"name": rules.label, "fingerprint": rules.outcomes.fingerprint, "errors": errors}


def model(count: int = 100) -> None:
    """The chance model against the whole target table."""
    print("| Game | Two players: error | Loss | Four: error | Loss | A target: error | Loss |")
    print("|---|" + "--:|" * 6)
    quoted = []
    for title, changes in MODELLED.items():
        solver = ys.Solver(ys.load_rules(title.split()[0], **changes), reporter=REPORTER)
        start = ys.Position.start(solver.rules)
        store = solver.store.within(solver.store.budget._replace(chances=np.inf))
        table = store.targets(start, reach_for(solver.value()))
        seatings = (Players(solver, seats, SEED) for seats in (2, 4))
        found = [list(_against_table(players, table, count)) for players in seatings]
        for_target = np.array(list(_target_errors(solver, count)))
        quoted.append(_quoted(solver.rules, for_target[:, 0]))
        figures = [100 * np.mean(each, axis=0) for each in (*found, for_target)]
        cells = [f"{error:.2f} | {loss:.4f}" for error, loss in figures]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
    record("chance errors", "target", quoted)


def _against_table(players: Players, table: Targets, count: int) -> Iterator[Floats]:
    estimate = players.estimate
    for turn in players.play(players.new_games(count)):
        after = Transitions.of(players.rules, turn.positions)
        plain = estimate.plain(turn.positions, estimate.endings(turn.positions, after.is_open))
        truth = _plain_by_table(table, turn.positions, after)
        worths = (after.by_outcome(each.clip(0, 1)) for each in (plain.chance, truth))
        yield _error_and_loss(estimate, turn.positions, *worths)


def _plain_by_table(table: Targets, positions: Positions, after: Transitions) -> Floats:
    """[transition]: the plain estimate, from whole rows of the target table."""
    rules = table.table.rules
    # Outcomes may lose points, and so the payoff begins that much below the table.
    below = max(0, -int(after.gain.min()))
    width = below + len(table.gains) + max(0, int(after.gain.max()))

    def at_least(filled: Ints, counters: Ints, ahead: Ints) -> Floats:
        return shifted(table.rows(filled, counters), ahead - below, width + 1)

    match_us = [
        at_least(rival.filled, rival.counters, as_gains(rules, positions.total - rival.total))
        for rival in positions.opponents
    ]
    payoff = chance_to_place(match_us, places=1)[after.source]
    ends_on = -np.diff(at_least(after.filled, after.counters, -after.gain))
    return (payoff * ends_on).sum(axis=1) + payoff[:, 0] * (1 - ends_on.sum(axis=1))


def _target_errors(solver: ys.Solver, count: int) -> Iterator[Floats]:
    """Each card plays for the total that its opponent ends on."""
    players = Players(solver, 2, SEED)
    start = ys.Position.start(solver.rules)
    games = players.new_games(count)
    turns = [turn for turn in players.play(games) if turn.seat == 0]
    target = round(solver.value())
    exact = Target(solver.store, start, target)
    estimate = EstimatedTarget(solver.store, start, target)
    for turn in turns:
        cards = replace(turn.positions, total=turn.positions.total + target - games.total[:, 1])
        truth = np.vstack([exact.worth(cards[game : game + 1]) for game in range(count)])
        yield _error_and_loss(estimate, cards, estimate.worth(cards), truth)


def two(folder: Path) -> None:
    """The estimate against the true chance, after every turn of either seat."""
    standard = Players(ys.Solver(reporter=REPORTER), 2, SEED)
    _new_game(standard, 20_000)
    errors = _played_out_errors(standard, count=40, repeats=150)
    quoted = [_quoted(standard.rules, errors, 2)]
    for game in GAMES:
        players = Players(ys.Solver(game, reporter=REPORTER), 2, SEED)
        exact = WholeDuel(players.rules, folder)
        turns = list(players.play(players.new_games(2000)))
        first = (turns[0].chances * turns[0].worth)[0].sum()
        print(f"{game}: a new game is {exact.first_share():.8%}, and estimated at {first:.2%}")
        found = np.array([_against_exact(players, exact, turn) for turn in turns])
        _show(players, ("bias", "error", "loss"), found)
        quoted.append(_quoted(players.rules, found[:, 1], 2))
    record("chance errors", "two", quoted)


def _against_exact(players: Players, exact: WholeDuel, turn: Turn) -> list[float]:
    truth = exact.worth(turn.positions)
    bias = (turn.chances * (turn.worth - truth)).sum(axis=1).mean()
    return [bias, *_error_and_loss(players.estimate, turn.positions, turn.worth, truth)]


def more() -> None:
    """The same for four players of the standard game."""
    players = Players(ys.Solver(reporter=REPORTER), 4, SEED)
    _new_game(players, 2000)
    errors = _played_out_errors(players, count=8, repeats=100)
    record("chance errors", "more", [_quoted(players.rules, errors, 4)])


def _new_game(players: Players, repeats: int) -> None:
    results = players.true_chances(players.new_games(1), 0, 0, repeats)
    turn = next(players.play(players.new_games(1)))
    truth = f"{results.mean():.2%} ± {results.std() / repeats**0.5:.2%}"
    estimate = f"{(turn.chances * turn.worth).sum():.2%}"
    print(f"The first of {players.players} players has {truth}, and is estimated at {estimate}")


def _played_out_errors(players: Players, count: int, repeats: int) -> Floats:
    """[turn]: the mean error. It includes the noise of the repeats, which is shown beside it."""
    games = players.new_games(count)
    found = []
    for number, turn in enumerate(players.play(games)):
        results = players.true_chances(games, number + 1, turn.seat, repeats)
        misses = turn.worth[np.arange(count), turn.outcome] - results.mean(axis=1)
        noise = (results.std(axis=1) / repeats**0.5).mean()
        found.append([misses.mean(), np.abs(misses).mean(), noise])
    _show(players, ("bias", "error", "noise"), np.array(found))
    return np.array(found)[:, 1]


def _show(players: Players, names: tuple[str, ...], by_turn: Floats) -> None:
    """A row for each figure and seat, with a column for each round."""
    for name, figures in zip(names, 100 * by_turn.T, strict=True):
        for seat in range(players.players):
            digits = 3 if name == "loss" else 2
            cells = [f"{each:.{digits}f}" for each in figures[seat :: players.players]]
            print(f"| {name}, seat {seat + 1} | {' | '.join(cells)} |", flush=True)


PARTS = {"targets": targets, "endgames": endgames, "model": model, "two": two, "more": more}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("folder", type=Path, nargs="*")
    given = parser.parse_args()
    PARTS[given.part](*given.folder)

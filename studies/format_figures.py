"""The figures of docs/reference/format-models.md, which it rewrites in place.

    .venv/bin/python -m studies.format_figures edges [NAME ...]
    .venv/bin/python -m studies.format_figures errors [NAME ...]     # also writes `measured.json`
    .venv/bin/python -m studies.format_figures times [NAME ...]

For all the formats, each part takes some minutes.
"""

import argparse
import re
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from yahtzee_solver.formats.advice import solve_format_turn
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import FORMATS, Format
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.referee import ONLY, WIN
from yahtzee_solver.formats.referees.rounds import BooksReferee
from yahtzee_solver.formats.simulation import MatchSums
from yahtzee_solver.formats.simulator import SimulatedGame, Simulator, rotations
from yahtzee_solver.formats.strategies.choice import STRATEGIES_OF, Strategies
from yahtzee_solver.formats.strategies.rounds import RoundPoints
from yahtzee_solver.formats.strategies.wagers import Growth, log_cash
from yahtzee_solver.tables.store import TableStore

PAGE = Path(__file__).parents[1] / "docs/reference/format-models.md"
HEADING = "## How good they are"
SEED = 1
"""Not the seed of any fit."""
Z = 1.96
"""For 95% intervals."""
STAGES = {"over-or-out": 2, "over-or-out-teams": 1, "fast-n-furious": 2, "social-triathlon": 5}
"""The last game of a series whose values are measured. By default it is the first."""
EDGE_MATCHES = {
    **dict.fromkeys(FORMATS, 9_600),
    **dict.fromkeys(("standard", "wrestling", "nascar", "nfl", "mega"), 4_800),
    **dict.fromkeys(("odds-vs-evens", "tops-vs-bottoms", "fast-n-furious", "ylc"), 2_400),
    **dict.fromkeys(("over-or-out-teams", "wager"), 2_400),
    **dict.fromkeys(("survivor", "amazing-race"), 800),
    "social-triathlon": 300,
}
"""More where much noise is left, and fewer where a match takes long."""
ERROR_MATCHES = {
    **dict.fromkeys(FORMATS, 1_500),
    **dict.fromkeys(("odds-vs-evens", "tops-vs-bottoms", "fast-n-furious", "ylc"), 600),
    **dict.fromkeys(("over-or-out-teams", "nascar", "wager"), 600),
    **dict.fromkeys(("survivor", "amazing-race"), 300),
    "social-triathlon": 150,
}
STAND_IN_MATCHES = 600


def strategies_of(format: Format) -> Strategies:
    return STRATEGIES_OF[format.series({}).kind]


def new_game(
    simulator: Simulator, matches: int, seed: tuple, stage: int = 0, by_seat=None, **terms
) -> SimulatedGame:
    """One game of a format, for a caller who looks at every turn. By default no seats rotate."""
    format = simulator.format
    players = len(simulator.players)
    seats = np.tile(np.arange(players), (matches, 1))
    rules = simulator.series.rules_of(stage) or simulator.rules
    cards = Scorecards(rules, seats, format.team_numbers(players))
    referee = simulator.series.stages()[stage](cards, **terms)
    referee.format_name = format.name
    return SimulatedGame(simulator, referee, seats if by_seat is None else by_seat, seed)


def without_luck(format: Format, players: list[str], store: TableStore) -> Simulator:
    """A simulator that spends no time on measuring luck."""
    simulator = Simulator(format, {}, players, store)
    simulator.has_chances = False
    return simulator


class Claims(NamedTuple):
    """[move]: the values that were shown, and what then followed."""

    shown: np.ndarray
    followed: np.ndarray
    matches: int


def chance_claims(format: Format, store: TableStore) -> Claims:
    """All seats play `win`. What follows a move is the share, less the luck of the later turns.

    Games that are added up share a result.
    """
    matches = ERROR_MATCHES[format.name]
    last = STAGES.get(format.name, 0)
    is_summed = bool(format.series({}).unit)
    earlier_luck = np.zeros((matches, format.usual))
    simulator = Simulator(format, {}, [WIN] * format.usual, store)
    carry = {}
    moves = []
    for stage in range(0 if is_summed else last, last + 1):
        game = new_game(simulator, matches, (SEED, stage), stage, **carry)
        for rows, _, chance in game.turns():
            seats = np.full_like(rows, game.referee.seat)
            moves.append((rows, seats, chance, (earlier_luck + game.luck.by_seat)[rows, seats]))
        earlier_luck += game.luck.by_seat
        if is_summed:
            carry = {"carry": game.referee.merit}
    rows, seats, shown, luck_so_far = map(np.concatenate, zip(*moves, strict=True))
    later_luck = earlier_luck[rows, seats] - luck_so_far
    return Claims(shown, game.referee.shares()[rows, seats] - later_luck, matches)


def stand_in_claims(format: Format, store: TableStore) -> Claims:
    """One seat plays a stand-in that counts points or cash, and the others `optimal`."""
    kind = strategies_of(format).stand_in
    players = [kind.name] + ["optimal"] * (format.usual - 1)
    by_seat = (np.arange(format.usual) - np.arange(STAND_IN_MATCHES)[:, np.newaxis]) % format.usual
    simulator = without_luck(format, players, store)
    game = new_game(simulator, STAND_IN_MATCHES, (SEED, 0), by_seat=by_seat)
    referee = game.referee
    if type(referee) is BooksReferee:  # Its value counts the books of all the rounds.

        def count_every_book(playing: np.ndarray) -> None:
            referee.points += referee.round_winners(playing)

        referee.after_round = count_every_book

    def standing() -> np.ndarray:
        """[match, seat]: what the stand-in counts, so far."""
        if isinstance(referee, BooksReferee):
            return referee.points - referee.points[:, ::-1]
        return referee.points

    moves = []
    for rows, played, _ in game.turns():
        is_own = by_seat[rows, referee.seat] == 0
        if is_own.any():
            own = rows[is_own]
            strategy = kind(referee, store)
            worths = strategy.worth(strategy.positions(own))
            shown = worths[np.arange(len(own)), played.outcome[is_own]]
            seats = np.full_like(own, referee.seat)
            moves.append((own, seats, shown, standing()[own, seats]))
    rows, seats, shown, before = map(np.concatenate, zip(*moves, strict=True))
    end = standing()[rows, seats]
    return Claims(shown, log_cash(end) if kind is Growth else end - before, STAND_IN_MATCHES)


def record_error(format: Format, objective: str, claims: Claims) -> np.ndarray:
    """Sort the values into ten groups, and compare the mean of each with what followed."""
    groups = np.array_split(np.argsort(claims.shown, kind="stable"), 10)
    gaps = np.abs([(claims.shown - claims.followed)[group].mean() for group in groups])
    figures = {"mean": gaps.mean(), "worst": gaps.max()}
    figures |= {"players": format.usual, "matches": claims.matches}
    record("errors", f"{format.name} {objective}", figures)
    return gaps


def errors(format: Format, store: TableStore) -> list[str]:
    stand_in = strategies_of(format).stand_in
    if stand_in and issubclass(stand_in, RoundPoints | Growth):
        record_error(format, stand_in.name, stand_in_claims(format, store))
    gaps = record_error(format, WIN, chance_claims(format, store))
    return [f"{100 * gaps.mean():.1f}", f"{100 * gaps.max():.1f}"]


def edge(format: Format, store: TableStore, rival: str) -> str:
    """How much more often one side wins with `win` than each other does with another strategy."""
    teams = format.team_numbers(format.usual)
    players = [WIN if team == 0 else rival for team in teams]
    plays_to_win = teams[rotations(teams)] == 0
    gaps = MatchSums(rotations=len(teams), figures=1)
    simulator = Simulator(format, {}, players, store)
    for rotation, shares, luck in simulator.play(EDGE_MATCHES[format.name], SEED):
        rates = 100 * (shares - luck)
        ours = rates.mean(axis=1, where=plays_to_win[rotation])
        theirs = rates.mean(axis=1, where=~plays_to_win[rotation])
        gaps.add(rotation, (ours - theirs)[:, np.newaxis])
    return f"{gaps.means()[0]:+.2f} ± {Z * gaps.errors()[0]:.2f}"


def edges(format: Format, store: TableStore) -> list[str]:
    stand_in = strategies_of(format).stand_in
    return [
        str(format.usual),
        f"{EDGE_MATCHES[format.name]:,}",
        edge(format, store, "optimal"),
        edge(format, store, stand_in.name) if stand_in else "",
    ]


def times(format: Format, store: TableStore) -> list[str]:
    """The longest processor time of advice on any turn of some games, once it has its tables."""
    names = [f"P{seat}" for seat in range(format.usual)]
    stages = STAGES.get(format.name, 0) + 1

    def advise(game: SimulatedGame, hand: int) -> float:
        referee = game.referee.select(ONLY)
        if isinstance(referee, CallsReferee) and not referee.seat:
            referee.call[:] = NO_CALL
        start = time.process_time()
        solve_format_turn(format, referee, names, store.for_rules(referee.rules)).advise(hand, 1)
        return time.process_time() - start

    simulator = without_luck(format, ["optimal"] * format.usual, store)
    seconds = []
    for number in range(max(stages, 2)):
        game = new_game(simulator, 1, (SEED, number), number % stages)
        for turn in game.turns():
            hand = int(turn.played.hand[0])
            advise(game, hand)
            seconds.append(advise(game, hand))
    return [f"{1000 * max(seconds):.0f}"]


def rewrite(name: str, first: int, cells: list[str]) -> None:
    """Replace some cells of a format's row in the table of figures."""
    before, heading, table = PAGE.read_text("utf-8").partition(HEADING)
    row = re.search(rf"(?m)^\| `{name}` \|.*$", table)[0]
    old = [cell.strip() for cell in row.split("|")[1:-1]]
    new = " | ".join([*old[:first], *cells, *old[first + len(cells) :]])
    PAGE.write_text(before + heading + table.replace(row, f"| {new} |"), "utf-8")


PARTS = {"edges": (edges, 1), "errors": (errors, 5), "times": (times, 7)}
"""What measures each part, and its first column in the table."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("names", nargs="*", metavar="NAME")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(FORMATS):
        parser.error(f"no such format: {', '.join(sorted(unknown))}")
    measure, column = PARTS[arguments.part]
    standard = ys.Solver(threads=1).store
    for name in arguments.names or FORMATS:
        format = FORMATS[name]
        start = time.process_time()
        cells = measure(format, standard.for_rules(ys.load_rules(format.rules)))
        print(f"{name}: {cells} in {time.process_time() - start:.0f} s", flush=True)
        rewrite(name, column, cells)


if __name__ == "__main__":
    main()

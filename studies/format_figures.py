"""The figures of docs/reference/formats.md, which it rewrites in place.

    .venv/bin/python -m studies.format_figures errors [NAME ...]     # also writes `measured.json`
    .venv/bin/python -m studies.format_figures matches [NAME ...]
    .venv/bin/python -m studies.format_figures times [NAME ...]

Each part takes up to fifteen minutes for all the formats.
"""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import yahtzee_solver as ys
from fitters.recording import record
from yahtzee_solver.formats.advice import advise_turn
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import FORMATS, Format
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.referee import ONLY, WIN, Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee
from yahtzee_solver.formats.simulation import play_game, play_matches
from yahtzee_solver.formats.strategies.choice import STRATEGIES_OF
from yahtzee_solver.tables.store import TableStore

PAGE = Path(__file__).parents[1] / "docs/reference/formats.md"
SEED = 1
"""Not the seed of any fit."""
Z = 1.96
"""For 95% intervals."""
STAGES = {"over-or-out": 2, "over-or-out-teams": 1, "fast-n-furious": 2, "social-triathlon": 5}
"""The last game of a series whose values are measured. By default it is the first."""
MATCHES = dict.fromkeys(FORMATS, 4_800) | dict.fromkeys(("survivor", "amazing-race"), 1_600)
"""The matches that measure an edge."""
MATCHES |= {"ylc": 2_400, "wager": 2_400, "social-triathlon": 600}
GAMES = dict.fromkeys(FORMATS, 1_500) | dict.fromkeys(("survivor", "amazing-race"), 600)
"""The matches that measure an error."""
GAMES |= dict.fromkeys(("lucky-7", "nascar", "volleyball", "mega", "ylc"), 1_000)
GAMES["social-triathlon"] = 300


def stand_ins(format: Format) -> list[str]:
    stand_in = STRATEGIES_OF[format.series({}).kind].stand_in
    return [stand_in.name] if stand_in else []


def new_game(format: Format, players: int, matches: int, stage: int = 0, **terms) -> Referee:
    series, seats = format.series({}), np.tile(np.arange(players), (matches, 1))
    rules = series.rules_of(stage) or series.kind.adapt(ys.load_rules(format.rules))
    cards = Scorecards(rules, seats, format.team_numbers(players))
    referee = series.stages()[stage](cards, **terms)
    referee.format_name = format.name
    return referee


def watched(
    referee: Referee, names: np.ndarray, store: TableStore, seed: tuple, note: Callable
) -> None:
    """Play a game, and call `note(rows, move)` just before each turn is written."""
    kind = type(referee)
    play = kind.play

    def noting_play(self: Referee, rows: np.ndarray, move) -> None:
        if self is referee:
            note(rows, move)
        play(self, rows, move)

    kind.play = noting_play
    try:
        play_game(referee, names, store, seed, np.arange(len(names)))
    finally:
        kind.play = play


def claims(referee: Referee, objective: str, uses: np.ndarray, store: TableStore, game: int):
    """Play a game. For each move of the seats that use an objective: its match, its seat, the value
    shown, and the points before it."""
    found = []

    def note(rows: np.ndarray, move) -> None:
        if not len(some := rows[own := uses[rows, referee.seat]]):
            return
        strategy = STRATEGIES_OF[type(referee)].by_name()[objective](referee, store)
        aim, seat, outcome = strategy.batch_objective(), referee.seat, move.outcome[own]
        if aim is strategy and objective == WIN:
            shown = strategy.lookahead.shares(referee.after(some, outcome), seat)
        else:
            shown = aim.worth(strategy.positions(some))[np.arange(len(some)), outcome]
        found.append([some, np.full_like(some, seat), shown, standing(referee)[some, seat]])

    watched(referee, np.where(uses, objective, "optimal"), store, (SEED, game), note)
    return [np.concatenate(each) for each in zip(*found, strict=True)]


def standing(referee: Referee) -> np.ndarray:
    """[match, seat]: what a stand-in counts, so far."""
    if isinstance(referee, BooksReferee):
        return referee.points - referee.points[:, ::-1]
    return referee.points.copy()


def win_error(format: Format, store: TableStore) -> tuple[np.ndarray, np.ndarray, int]:
    """The chances shown, and the shares that followed. Games that are added up share a result."""
    players, matches, last = format.usual, GAMES[format.name], STAGES.get(format.name, 0)
    uses, series = np.ones((matches, players), dtype=bool), format.series({})
    is_summed, found, carry = bool(series.unit), [], {}
    for stage in range(0 if is_summed else last, last + 1):
        referee = new_game(format, players, matches, stage, **carry)
        found.append(claims(referee, WIN, uses, store, stage))
        carry = {"carry": referee.merit} if is_summed else {}
    rows, seats, shown, _ = (np.concatenate(each) for each in zip(*found, strict=True))
    return shown, referee.shares()[rows, seats], matches


def stand_in_error(format: Format, store: TableStore) -> tuple[np.ndarray, np.ndarray, int]:
    """The same for a stand-in that counts points or cash, against `optimal`."""
    matches, objective, players = 600, stand_ins(format)[0], format.usual
    referee = new_game(format, players, matches)
    if type(referee) is BooksReferee:  # its value counts the books of all the rounds

        def all_rounds(playing: np.ndarray) -> None:
            referee.points += referee.round_winners(playing)

        referee.after_round = all_rounds
    uses = np.arange(players) == np.arange(matches)[:, np.newaxis] % players
    rows, seats, shown, before = claims(referee, objective, uses, store, 0)
    end = standing(referee)[rows, seats]
    return shown, np.log(np.maximum(end, 1e-4)) if objective == "growth" else end - before, matches


def errors(format: Format, store: TableStore) -> list[str]:
    """Sort the values into ten groups, and compare the mean of each with what followed."""
    parts = {WIN: win_error}
    parts |= {
        name: stand_in_error for name in stand_ins(format) if name in ("round-points", "growth")
    }
    for objective, part in reversed(parts.items()):
        shown, followed, matches = part(format, store)
        groups = np.array_split(np.argsort(shown, kind="stable"), 10)
        gaps = np.abs([(shown - followed)[group].mean() for group in groups])
        figures = {"mean": gaps.mean(), "worst": gaps.max(), "players": format.usual}
        record("errors", f"{format.name} {objective}", figures | {"matches": matches})
    return [f"{100 * gaps.mean():.1f}", f"{100 * gaps.max():.1f}"]


def edge(format: Format, store: TableStore, rival: str) -> str:
    """How much more often one side wins with `win` than the others do with another strategy."""
    players = format.usual
    rules = format.series({}).kind.adapt(ys.load_rules(format.rules))
    to_win = format.team_numbers(players) == 0
    how = rules, np.where(to_win, WIN, rival).tolist(), MATCHES[format.name], SEED, store
    shares = np.concatenate(list(play_matches(format, {}, *how, common_dice=True)))
    gaps = 100 * (shares[:, to_win].mean(axis=1) - shares[:, ~to_win].mean(axis=1))
    by_deal = gaps.reshape(-1, players).mean(axis=1)
    return f"{by_deal.mean():+.1f} ± {Z * by_deal.std(ddof=1) / np.sqrt(len(by_deal)):.1f}"


def matches(format: Format, store: TableStore) -> list[str]:
    against = [edge(format, store, rival) for rival in ("optimal", *stand_ins(format)[:1])]
    return [str(format.usual), f"{MATCHES[format.name]:,}", *against, ""][:4]


def times(format: Format, store: TableStore) -> list[str]:
    """The longest processor time of advice on any turn of some games, once it has its tables."""
    players, seconds, own = format.usual, [], ys.Solver(threads=1).store
    names, stages = [f"P{seat}" for seat in range(players)], STAGES.get(format.name, 0) + 1

    def advise(hand: int) -> float:
        twin, start = referee.select(ONLY), time.process_time()
        if isinstance(twin, CallsReferee) and not twin.seat:
            twin.call[:] = NO_CALL
        advise_turn(format, twin, names, own.for_rules(twin.rules), hand, 1)
        return time.process_time() - start

    def note(rows: np.ndarray, move) -> None:
        advise(int(move.hand[0]))
        seconds.append(advise(int(move.hand[0])))

    for game in range(max(stages, 2)):
        referee = new_game(format, players, 1, game % stages)
        watched(referee, np.full((1, players), "optimal"), store, (SEED, game), note)
    return [f"{1000 * max(seconds):.0f}"]


def rewrite(name: str, first: int, cells: list[str]) -> None:
    """Replace some cells of a format's row in the table of figures."""
    before, heading, table = PAGE.read_text("utf-8").partition("## How good it is")
    row = re.search(rf"(?m)^\| `{name}` \|.*$", table)[0]
    old = [cell.strip() for cell in row.split("|")[1:-1]]
    new = " | ".join([*old[:first], *cells, *old[first + len(cells) :]])
    PAGE.write_text(before + heading + table.replace(row, f"| {new} |"), "utf-8")


PARTS = {"matches": (matches, 1), "errors": (errors, 5), "times": (times, 7)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("names", nargs="*", metavar="NAME")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(FORMATS):
        parser.error(f"no such format: {', '.join(sorted(unknown))}")
    (measure, column), standard = PARTS[arguments.part], ys.Solver(threads=1).store
    standard = standard.within(standard.budget._replace(chances=np.inf))
    for each in arguments.names or FORMATS:
        print(each, found := measure(FORMATS[each], standard), flush=True)
        rewrite(each, column, found)

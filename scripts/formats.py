"""The figures of docs/reference/formats.md, which it rewrites in place.

    .venv/bin/python scripts/formats.py [NAME ...]    # the table's rows: all take about ten minutes
    .venv/bin/python scripts/formats.py --errors      # prints how far the estimates are off

In each row one side plays `win` and all others play `optimal`. The first two cells are kept.
"""

import argparse
import re
from functools import partial
from pathlib import Path

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import FORMATS, Format
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee
from yahtzee_solver.formats.simulation import play_game, play_matches
from yahtzee_solver.formats.strategies.choice import strategy_for
from yahtzee_solver.tables.store import TableStore

PAGE = Path(__file__).parents[1] / "docs/reference/formats.md"
SEED = 1
Z = 1.96
"""For 95% intervals."""
MATCHES = {
    **dict.fromkeys(FORMATS, 2_520),
    "standard": 40_000,
    **dict.fromkeys(("copycat", "over-or-out"), 5_040),
    **dict.fromkeys(("russian-roulette", "russian-roulette-sequence"), 5_040),
    **dict.fromkeys(("survivor", "amazing-race", "ylc"), 1_200),
    "social-triathlon": 240,
}
PLAYERS = {**{name: each.usual for name, each in FORMATS.items()}, "wrestling": 4, "ylc": 8}


def interval(values: np.ndarray) -> tuple[float, float]:
    return values.mean(), Z * values.std(ddof=1) / np.sqrt(len(values))


def first_game(format: Format, rules: ys.Rules, matches: int, stage: int = 0) -> Referee:
    seats = np.tile(np.arange(format.usual), (matches, 1))
    return format.series({}).stages()[stage](
        Scorecards(rules, seats, format.team_numbers(format.usual))
    )


def figures(format: Format, store: TableStore) -> list[str]:
    """The cells of a format's row that follow its reading."""
    series, players, matches = format.series({}), PLAYERS[format.name], MATCHES[format.name]
    rules = series.kind.adapt(ys.load_rules(format.rules))
    to_win = format.team_numbers(players) == 0
    strategies = np.where(to_win, "win", "optimal").tolist()
    played = play_matches(format, series, rules, strategies, matches, SEED, store)
    shares = np.concatenate(list(played))
    ours, theirs = shares[:, to_win].mean(axis=1), shares[:, ~to_win].mean(axis=1)
    (rate, width), (edge, doubt) = interval(ours), interval(ours - theirs)
    verdict = "better" if edge > doubt else "worse" if edge < -doubt else "level"
    objective = f"`{strategy_for(first_game(format, rules, 1), store).name}`"
    if "thresholds" in format.settings and players == len(set(format.team_numbers(players))):
        objective = f"`target`, {objective}"
    rates = [f"{100 * rate:.1f} ± {100 * width:.1f}", f"{100 * theirs.mean():.1f}"]
    return [objective, str(players), f"{matches:,}", *rates, verdict]


def rewrite(names: list[str]) -> None:
    store = ys.Solver().store
    for name in names:
        cells = " | ".join(figures(FORMATS[name], store))
        print(name, cells, flush=True)
        row = rf"(?m)^(\| `{name}` \|[^|]*\|).*$"
        text, found = re.subn(row, rf"\1 {cells} |", PAGE.read_text("utf-8"), count=1)
        if not found:
            raise SystemExit(f"{PAGE} has no row for {name}.")
        PAGE.write_text(text, "utf-8")


def standing(referee: Referee) -> np.ndarray:
    """[match, seat]: what a referee's objective counts, so far."""
    if isinstance(referee, BooksReferee):
        return referee.points - referee.points[:, ::-1]
    return referee.points.copy()


def estimate_error(name: str, stage: int, store: TableStore) -> str:
    """Sort the values of `win`'s moves into ten groups, and compare each with what followed."""
    referee = first_game(FORMATS[name], ys.load_rules(), 2_520, stage)
    matches, seats = referee.active.shape
    to_win = np.arange(seats) == np.arange(matches)[:, np.newaxis] % seats
    play, claims = referee.play, []

    def noting_play(rows: np.ndarray, move) -> None:
        if len(some := rows[uses := to_win[rows, referee.seat]]):
            strategy = strategy_for(referee, store, is_real=False)
            worths = strategy.objective().worth(strategy.positions(some))
            claimed = worths[np.arange(len(some)), move.outcome[uses]]
            claims.append((some, referee.seat, claimed, standing(referee)[some, referee.seat]))
        play(rows, move)

    def all_rounds(playing: np.ndarray) -> None:
        referee.points += referee.round_winners(playing)

    referee.play = noting_play
    if type(referee) is BooksReferee:
        referee.after_round = all_rounds
    play_game(referee, np.where(to_win, "win", "optimal"), store, (SEED,))

    objective, end = strategy_for(referee, store).name, standing(referee)
    followed = {
        "win": lambda rows, seat, before: referee.winners()[rows, seat],
        "growth": lambda rows, seat, before: np.log(np.maximum(end[rows, seat], 1e-4)),
        "round-points": lambda rows, seat, before: end[rows, seat] - before,
    }[objective]
    claimed = np.concatenate([claim[2] for claim in claims])
    real = np.concatenate([followed(rows, seat, before) for rows, seat, _, before in claims])
    groups = np.array_split(np.argsort(claimed), 10)
    errors = [abs(claimed[group].mean() - real[group].mean()) for group in groups]
    return (
        f"{name} ({objective}): off by {np.mean(errors):.3f} on average, at most {max(errors):.3f}"
    )


def errors() -> None:
    measure = partial(estimate_error, store=ys.Solver().store)
    for name, stage in [("odds-vs-evens", 0), ("over-or-out", 2), ("survivor", 0)]:
        print(measure(name, stage), flush=True)
    for name in ("mega", "leader", "nascar", "lucky-7", "volleyball", "wager"):
        print(measure(name, 0), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(FORMATS):
        parser.error(f"no such format: {', '.join(sorted(unknown))}")
    errors() if arguments.errors else rewrite(arguments.names or list(FORMATS))


if __name__ == "__main__":
    main()

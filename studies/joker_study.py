"""Prints the tables of docs/reference/joker-study.md, and draws its plots into docs/images.

.venv/bin/python -m studies.joker_study
"""

from collections.abc import Iterable
from pathlib import Path

import yahtzee_solver as ys
from yahtzee_solver.advice.wording import describe_move
from yahtzee_solver.cli.joker_text import joker_rows
from yahtzee_solver.cli.output import REPORTER

IMAGES = Path(__file__).parents[1] / "docs" / "images"
JOKERS = ("forced", "free", "original", "none")
MATCHES = 10_000
NEEDS_FIFTY = Path(__file__).parents[1] / "data" / "rules" / "joker-needs-fifty.toml"


def print_table(heading: list[str], rows: Iterable[list[str]]) -> None:
    rule = ["---", *["--:"] * (len(heading) - 1)]
    print(
        *(f"| {' | '.join(cells)} |" for cells in (heading, rule, *rows)), "", sep="\n", flush=True
    )


def scores(found: ys.Comparison) -> None:
    figures = {
        "Mean": lambda each: f"{each.mean:.4f}",
        "Standard deviation": lambda each: f"{each.sd:.4f}",
        "5% quantile": lambda each: f"{each.distribution.quantile(0.05):g}",
        "Median": lambda each: f"{each.median:g}",
        "95% quantile": lambda each: f"{each.distribution.quantile(0.95):g}",
        "99% quantile": lambda each: f"{each.distribution.quantile(0.99):g}",
        "Highest score": lambda each: f"{each.distribution.quantile(1):g}",
        "400 or more": lambda each: f"{each.chance_of(400):.3%}",
        "Upper bonus": lambda each: f"{each.upper_bonus_rate:.3%}",
        "A bonus Yahtzee": lambda each: f"{each.bonuses['yahtzee'].rate:.3%}",
    }
    variants = found.variants.values()
    print_table(
        ["", *found.variants], ([name, *map(show, variants)] for name, show in figures.items())
    )
    base, *others = (each.shares() for each in variants)
    rows = (
        [box, f"{mean:.4f}", *(f"{other[box] - mean:+z.4f}" for other in others)]
        for box, mean in base.items()
    )
    print_table(["", *found.variants], rows)


def matrices(found: ys.Comparison) -> None:
    for figure in ("differences", "illegal", "cost"):
        cells = {pair: f"{getattr(each, figure):.5f}" for pair, each in found.crossovers.items()}
        rows = (
            [own, *(cells.get((own, under), "") for under in found.variants)]
            for own in found.variants
        )
        print_table([figure, *found.variants], rows)


def head_to_head(found: ys.Comparison) -> None:
    shares = {pair: each.wins + each.ties / 2 for pair, each in found.crossovers.items()}
    rows = (
        [own, *(f"{shares[own, under]:.3%}" if own != under else "" for under in found.variants)]
        for own in found.variants
    )
    print_table(["share of the wins", *found.variants], rows)
    ties = [each.ties for each in found.crossovers.values()]
    print(f"Ties: {min(ties):.2%} to {max(ties):.2%}\n")


def first_seat() -> None:
    rows = []
    for joker in JOKERS:
        solver = ys.Solver(ys.load_rules(joker=joker), reporter=REPORTER)
        first, _ = ys.match("standard", ["win", "win"], games=MATCHES, seed=1, solver=solver).seats
        counted = f"{100 * first.win_rate:.1f} ± {100 * first.standard_error:.1f}"
        adjusted = f"{100 * first.adjusted_rate:.3f} ± {100 * first.adjusted_error:.3f}"
        rows.append([joker, adjusted, counted])
    print_table(["Joker", "With the luck taken out (%)", "Counted (%)"], rows)


def positions(found: ys.Comparison) -> None:
    for (strategy, under), crossover in found.crossovers.items():
        if "forced" in (strategy, under):
            for each in crossover.positions[:1]:
                best, played = (
                    describe_move(each.position.rules, m) for m in (each.best, each.played)
                )
                print(f"{strategy} under {under}: {each.command}")
                print(
                    f"  {played}, not {best}: {each.played.loss:.2f}, 1 in {1 / each.chance:,.0f}"
                )
    print()


def house_rules() -> None:
    games = {
        "forced": ys.load_rules(),
        "needs 50": ys.load_rules(NEEDS_FIFTY),
        "one bonus": ys.load_rules(yahtzee_bonus_limit=1),
    }
    found = ys.compare(games, reporter=REPORTER)
    scores(found)
    matrices(found)


def jokers() -> None:
    games = {name: name for name in JOKERS[:3]}
    games |= {"needs 50": str(NEEDS_FIFTY), "championship": "kniffel-championship"}
    heading, *rows = joker_rows(ys.compare(games, crossovers=False, reporter=REPORTER).variants)
    print_table(heading, rows)


def bonus() -> None:
    found = ys.sweep("yahtzee", "yahtzee_bonus", range(0, 201, 50), reporter=REPORTER)
    found.plot(IMAGES / "yahtzee-bonus.png")
    rows = (
        [
            str(p.value),
            f"{p.mean:.4f}",
            f"{p.sd:.2f}",
            f"{p.boxes['yahtzee'].zero_rate:.2%}",
        ]
        for p in found.points
    )
    print_table(["Bonus", "Mean", "Sd", "Yahtzee box zeroed"], rows)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    found = ys.compare(JOKERS, reporter=REPORTER)
    found.variants["forced"].plot(IMAGES / "scores.png")
    found.plot(IMAGES / "jokers.png")
    scores(found)
    matrices(found)
    head_to_head(found)
    first_seat()
    positions(found)
    jokers()
    house_rules()
    bonus()


if __name__ == "__main__":
    main()

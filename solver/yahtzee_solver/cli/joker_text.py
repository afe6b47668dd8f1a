"""The Jokers of `stats` and `compare`, in words."""

from collections.abc import Callable, Mapping

from yahtzee_solver.advice.wording import box_title
from yahtzee_solver.analysis.jokers import JokerStats
from yahtzee_solver.analysis.score_stats import Stats
from yahtzee_solver.cli.figures_text import percent
from yahtzee_solver.cli.output import columns


def describe_jokers(found: Stats) -> list[str]:
    """A sentence and a table, or nothing where no Joker can come."""
    rules = found.position.rules
    jokers = found.joker
    if not jokers or not jokers.times:
        return []
    games = "" if jokers.rate is None else f", in {percent(jokers.rate)} of games"
    opening = (
        f"A Joker comes {jokers.times:.4f} times a game{games}.\n"
        f"Jokers pay {jokers.mean:.2f} a game in their boxes, and {jokers.bonuses:.2f} in bonuses."
    )
    rows = [
        (
            box_title(rules, name),
            percent(box.rate / jokers.times),
            f"{box.mean / box.rate:.2f}",
            f"{box.bonuses / box.rate:.2f}",
        )
        for name, box in jokers.boxes.items()
        if box.rate
    ]
    return [opening, columns([("A Joker goes in", "Share", "Pays", "Bonus"), *rows], "<>>>")]


def joker_rows(variants: Mapping[str, Stats]) -> list[list[str]]:
    """The rows of a table with a column for each game; none if no game has a Joker to come."""
    found = [each.joker if each.joker and each.joker.times else None for each in variants.values()]

    def row(title: str, cell: Callable[[JokerStats], str]) -> list[str]:
        return [title, *(cell(jokers) if jokers else "-" for jokers in found)]

    def shares(box: str, title: str) -> list[str]:
        return row(
            f"Share in {title}",
            lambda each: percent(each.boxes[box].rate / each.times) if box in each.boxes else "-",
        )

    used = {box for each in filter(None, found) for box in each.boxes if each.boxes[box].rate}
    titles = {
        box.id: box.title
        for each in reversed([*variants.values()])
        for box in each.position.rules.boxes
    }
    if not used:
        return []
    return [
        ["", *variants],
        row("Games with one", lambda each: percent(each.rate or 0)),
        row("Times a game", lambda each: f"{each.times:.4f}"),
        row("Pay in boxes", lambda each: f"{each.mean:.4f}"),
        row("Pay in bonuses", lambda each: f"{each.bonuses:.4f}"),
        *(shares(box, title) for box, title in titles.items() if box in used),
    ]

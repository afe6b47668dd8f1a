"""Advice and its reasons as rows for CSV."""

from collections.abc import Iterator

from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.analysis.rows import ResultRow, move_cell


def option_rows(advice: Advice) -> Iterator[ResultRow]:
    """A row for each legal move, with the reasons of those that are explained."""
    rules = advice.position.rules
    reasons = advice.details.get("explain", ())
    common = {"rules": rules.label, "objective": advice.objective, "exact": advice.exact}
    if not advice.options:
        yield common | {"value": advice.value}
    for rank, option in enumerate(advice.options):
        row = common | {
            "action": option.action,
            "move": move_cell(option.box, option.dice),
            "points": option.points,
            "value": option.value,
            "loss": option.loss,
        }
        if advice.played is not None:
            row["played"] = option == advice.played
        reason = reasons[rank] if rank < len(reasons) else {}
        row |= {"sd": reason["sd"]} if "sd" in reason else {}
        for key, ending in (("bonuses", "bonus"), ("made", "made"), ("best_chance", "best_chance")):
            row |= {f"{name}_{ending}": each for name, each in reason.get(key, {}).items()}
        yield row

"""The reasons behind advice, as a table for people or as rows for CSV."""

from collections.abc import Iterator

from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.advice.wording import box_title, describe_move
from yahtzee_solver.analysis.rows import ResultRow, move_cell
from yahtzee_solver.cli.figures_text import percent
from yahtzee_solver.cli.output import columns
from yahtzee_solver.text import printable


def describe_reasons(advice: Advice) -> str:
    """A column for each move that is explained; nothing if none is."""
    if not (reasons := advice.details.get("explain")):
        return ""
    rules, options = advice.position.rules, advice.options[: len(reasons)]
    rows = [["", *(describe_move(rules, option) for option in options)]]
    if "sd" in reasons[0]:
        rows.append(["Spread (sd) of the final score", *(f"{each['sd']:.2f}" for each in reasons)])
        for name in reasons[0]["bonuses"]:
            chances = (percent(each["bonuses"][name], 1) for each in reasons)
            rows.append([f"Chance of the {printable(name)} bonus", *chances])
    rows.append(["Chance of making, this turn:", *[""] * len(reasons)])
    for box in advice.position.open_boxes:
        if any(each["best_chance"][box] for each in reasons):
            cells = [
                percent(each["made"][box], 1)
                + f" {'(' + percent(each['best_chance'][box], 1):>6})" * (each["action"] == "hold")
                for each in reasons
            ]
            rows.append([f"  {box_title(rules, box)}", *cells])
    lines = [columns(rows, "<" + ">" * len(reasons))]
    if any(option.action == "hold" for option in options):
        lines.append("In brackets: the chance if the rest of the turn goes for that box alone.")
    if not advice.is_mean and "sd" in reasons[0]:
        lines.append("The spread and the bonus assume that later turns are played for the mean.")
    return "\n".join(lines)


def option_rows(advice: Advice) -> Iterator[ResultRow]:
    """A row for each legal move, with the reasons of those that are explained."""
    rules, reasons = advice.position.rules, advice.details.get("explain", ())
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

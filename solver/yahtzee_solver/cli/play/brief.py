"""The coach's advice and what a move has lost, in brief."""

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.wording import describe_move, hedged, meaning, show_shortfall, show_value
from yahtzee_solver.cli.advice_text import headline
from yahtzee_solver.cli.output import WIDTH, bold, wrapped


def brief_advice(advice: Advice) -> str:
    """The best move with what it leads to, and on a second line the next best."""
    first = headline(advice)
    second = _value(advice)
    fits = len(first) + len(second) + 3 <= WIDTH
    lines = [f"  {bold(first)} {second}"] if fits else [bold(wrapped(first, "  ")), f"  {second}"]
    if advice.is_chance and advice.options[1:] and not advice.options[-1].loss:
        return "\n".join([*lines, "  No move changes that chance, so the best average decides."])
    is_lowest = advice.is_mean and advice.position.rules.lowest_wins
    others = ""
    worse = "+" if is_lowest else "-"
    for option in advice.options[1:4]:
        loss = f"{worse}{show_shortfall(advice, option)}" if option.loss else "tied"
        longer = f"{others}{', ' if others else '  Or: '}"
        longer += f"{describe_move(advice.position.rules, option)} ({loss})"
        if len(longer) > WIDTH:
            break
        others = longer
    if others:
        lines.append(others)
    return "\n".join(lines)


def _value(advice: Advice) -> str:
    value = f"{meaning(advice)} {show_value(advice, advice.best)}"
    return f"{value}." if advice.exact else f"{value} (estimate)."


def describe_loss(advice: Advice, chosen: Option) -> str:
    rules = advice.position.rules
    loss = show_shortfall(advice, chosen)
    if advice.is_chance:
        loss += f" of the {meaning(advice).lower()}"
    elif advice.is_mean:
        loss += f" {rules.unit}"
    return (
        f"That loses {hedged(advice, loss)}. "
        f"The best move was: {describe_move(rules, advice.best)}. Type why, or undo."
    )

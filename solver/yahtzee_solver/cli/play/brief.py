"""The coach's advice and what a move has lost, in brief."""

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.wording import describe_move, meaning, show_chance, show_loss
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
    show = show_chance if advice.is_chance else show_loss
    others = ""
    worse = "+" if is_lowest else "-"
    for option in advice.options[1:4]:
        loss = f"{worse}{show(option.loss)}" if option.loss else "tied"
        longer = f"{others}{', ' if others else '  Or: '}"
        longer += f"{describe_move(advice.position.rules, option)} ({loss})"
        if len(longer) > WIDTH:
            break
        others = longer
    return "\n".join(lines + [others] * bool(others))


def _shown(advice: Advice, option: Option) -> str:
    if advice.is_chance:
        return show_chance(option.value)
    so_far = 0 if advice.expected_total is None else advice.position.total or 0
    return f"{so_far + option.value:.2f}"


def _value(advice: Advice) -> str:
    return f"{meaning(advice)} {_shown(advice, advice.best)}{' (estimate)' * (not advice.exact)}."


def describe_loss(advice: Advice, chosen: Option) -> str:
    rules = advice.position.rules
    if advice.is_chance:
        loss = f"{show_chance(chosen.loss)} of the {meaning(advice).lower()}"
    else:
        loss = show_loss(chosen.loss) + f" {rules.unit}" * advice.is_mean
    return (
        f"That loses {'about ' * (not advice.exact)}{loss}. "
        f"The best move was: {describe_move(rules, advice.best)}. Type why, or undo."
    )

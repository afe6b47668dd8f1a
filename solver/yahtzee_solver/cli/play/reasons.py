"""The coach's advice and its reasons, in words."""

from collections.abc import Iterator

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.prospects import Prospect
from yahtzee_solver.advice.wording import box_title, describe_move, show_chance, show_loss
from yahtzee_solver.cli.advice_text import headline
from yahtzee_solver.cli.output import WIDTH, bold, wrapped
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import in_a_row

_MOST_BOXES = 3
_LEAST_CHANCE = 0.05
"""A box that a hold leads to less often than this is not worth naming."""


def brief_advice(advice: Advice) -> str:
    """The best move with what it leads to, and on a second line the next best."""
    first, second = headline(advice), _value(advice)
    fits = len(first) + len(second) + 3 <= WIDTH
    lines = [f"  {bold(first)} {second}"] if fits else [bold(wrapped(first, "  ")), f"  {second}"]
    if advice.is_chance and advice.options[1:] and not advice.options[-1].loss:
        return "\n".join([*lines, "  No move changes that chance, so the best average decides."])
    is_lowest = advice.is_mean and advice.position.rules.lowest_wins
    show = show_chance if advice.is_chance else show_loss
    others, worse = "", "+" if is_lowest else "-"
    for option in advice.options[1:4]:
        loss = f"{worse}{show(option.loss)}" if option.loss else "tied"
        longer = f"{others}{', ' if others else '  Or: '}"
        longer += f"{describe_move(advice.position.rules, option)} ({loss})"
        if len(longer) > WIDTH:
            break
        others = longer
    return "\n".join(lines + [others] * bool(others))


def _meaning(advice: Advice) -> str:
    """What the advice's values are: `Chance to win`."""
    if advice.expected_total is not None:
        return "Expected final score"
    if "meaning" in advice.details:
        return str(advice.details["meaning"])
    if advice.is_mean:
        return "Expected to come"
    return "Chance to win" if advice.target is None else "Chance of the target"


def _shown(advice: Advice, option: Option) -> str:
    if advice.is_chance:
        return show_chance(option.value)
    so_far = 0 if advice.expected_total is None else advice.position.total or 0
    return f"{so_far + option.value:.2f}"


def _value(advice: Advice) -> str:
    return f"{_meaning(advice)} {_shown(advice, advice.best)}{' (estimate)' * (not advice.exact)}."


def describe_loss(advice: Advice, chosen: Option) -> str:
    rules = advice.position.rules
    if advice.is_chance:
        loss = f"{show_chance(chosen.loss)} of the {_meaning(advice).lower()}"
    else:
        loss = show_loss(chosen.loss) + f" {rules.unit}" * advice.is_mean
    return (
        f"That loses {'about ' * (not advice.exact)}{loss}. "
        f"The best move was: {describe_move(rules, advice.best)}. Type why, or undo."
    )


def describe_why(advice: Advice, other: Option | None, prospects: list[Prospect]) -> Iterator[str]:
    """A paragraph on what each of two moves leads to, and one that weighs them."""
    rules, best = advice.position.rules, advice.best
    yield from (_prospect(rules, each) for each in prospects)
    if other is None:
        yield f"{describe_move(rules, best)} is the only legal move."
        return
    first, second = (describe_move(rules, option) for option in (best, other))
    text = (
        f"{_meaning(advice)}: {_shown(advice, best)} with {first}, "
        f"and {_shown(advice, other)} with {second}."
    )
    yield f"{text} {_weighing(advice, other, *prospects)}" if prospects else text


def _prospect(rules: Rules, prospect: Prospect) -> str:
    option, made, now, later = prospect
    move, rest = describe_move(rules, option), "It is the last turn."
    if abs(later) > 1e-9:
        rest = f"The turns after it then average {later:.1f}."
    if option.box:
        return f"{move} pays {now:g} now. {rest}"
    likely = [
        f"{box_title(rules, box)} ({chance:.0%})"
        for box, chance in list(made.items())[:_MOST_BOXES]
        if chance >= _LEAST_CHANCE
    ]
    if (zero := 1 - sum(made.values())) >= _LEAST_CHANCE:
        likely.append(f"a zero ({zero:.0%})")
    return f"{move} ends in {in_a_row(likely, 'or')}, and pays {now:.1f} on average. {rest}"


def _weighing(advice: Advice, other: Option, best: Prospect, second: Prospect) -> str:
    rules = advice.position.rules
    now, later = rules.sign * (best.now - second.now), rules.sign * (best.later - second.later)
    if not other.loss and not advice.is_mean and now + later > 0.005:
        return "With nothing else between them, the better average decides."
    if not other.loss:
        return "The two are equally good."
    if not advice.is_mean and now + later < -0.005:
        return f"For that, the advice gives up {-now - later:.2f} {rules.unit} of the average."
    if not advice.is_mean:
        return "The advice costs nothing on average either."
    if now < 0:
        return "The advice does worse in this turn, but leaves a card that more than makes it up."
    if later < -0.005:
        return "The advice gains more in this turn than it costs the later ones."
    return "The advice does better in this turn, and no worse afterwards."

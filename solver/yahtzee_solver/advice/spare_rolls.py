"""What the best move does to the bank of spare rolls, in words."""

from yahtzee_solver.advice.answer import Option
from yahtzee_solver.rules.state import State


def spare_notes(state: State, roll: int, best: Option) -> tuple[str, ...]:
    """Whether to spend a spare roll, where there is that choice, or how many a stop saves."""
    rules, left = state.rules, state.rolls - roll
    is_last_turn = state.unfilled.bit_count() == 1
    if roll < rules.rolls:
        if not (best.box and rules.save_rolls) or is_last_turn:
            return ()
        return (
            f"Stopping here saves {_rolls(rules.rolls - roll)}, so you will have {left} spare.",
        )
    if not left:
        return ()
    if best.box:
        kept = "" if is_last_turn else f" You keep {_rolls(left)} for later."
        return (f"A spare roll is not worth spending here.{kept}",)
    return (f"A spare roll is worth spending here. That leaves {left - 1 or 'none'}.",)


def _rolls(count: int) -> str:
    return f"{count} roll{'s' * (count != 1)}"

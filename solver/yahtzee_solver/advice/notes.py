"""What an answer says beside its moves: about the Joker rule, and about spare rolls."""

from yahtzee_solver.arrays import members
from yahtzee_solver.rules.scoring import on_roll
from yahtzee_solver.rules.state import State


def joker_notes(state: State, hand: int, roll: int, best_box: str | None) -> tuple[str, ...]:
    """Where the Joker rule forces a hand, and whether it makes the best box score in full."""
    rules = state.rules
    if not rules.joker:
        return ()
    scoring = rules.outcomes.scoring
    case = state.case(hand)
    notes = []
    allows = on_roll(scoring.joker_allows, roll)[case].tolist()
    if not all(allows):
        unfilled = members(state.unfilled)
        allowed = [rules.boxes[box].title for box in unfilled if allows[box]]
        if len(allowed) < len(unfilled):
            where = allowed[0] if len(allowed) == 1 else "one of " + ", ".join(allowed)
            notes.append(f"{rules.joker.title} forces these dice, if scored, into {where}.")
    if best_box:
        box = rules.box_ids.index(best_box)
        if on_roll(scoring.as_joker, roll)[case, box]:
            notes.append(f"These dice are a Joker, so {rules.boxes[box].title} scores in full.")
    return tuple(notes)


def spare_notes(state: State, roll: int, stops: bool) -> tuple[str, ...]:
    """Whether to spend a spare roll, where there is that choice, or how many a stop saves."""
    rules = state.rules
    if not rules.has_bank:
        return ()
    left = state.rolls - roll
    is_last_turn = state.unfilled.bit_count() == 1
    if roll < rules.rolls:
        if not (stops and rules.save_rolls) or is_last_turn:
            return ()
        saved = _rolls(rules.rolls - roll)
        return (f"Stopping here saves {saved}, so you will have {left} spare.",)
    if not left:
        return ()
    if stops:
        kept = "" if is_last_turn else f" You keep {_rolls(left)} for later."
        return (f"A spare roll is not worth spending here.{kept}",)
    return (f"A spare roll is worth spending here. That leaves {left - 1 or 'none'}.",)


def _rolls(count: int) -> str:
    return "1 roll" if count == 1 else f"{count} rolls"

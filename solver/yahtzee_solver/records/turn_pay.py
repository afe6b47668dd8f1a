"""What a turn can pay on a card, for checking a result that gives neither dice nor a box."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.errors import PositionError
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.text import show_number


def check_turn_pay(card: Scorecard, unknown_turns: int, paid: float) -> None:
    """Refuse points that no turn can add to the total after this card.

    `card` has the turns whose boxes are known, and so many others were played beside those.
    """
    rules = card.rules
    turn = card.filled.bit_count() + unknown_turns
    weight = rules.turn_weights[turn]
    pays = _possible_pays(card, unknown_turns)
    if np.isclose(pays * weight, paid).any() or (paid == 0 and rules.zero_by_choice):
        return
    points = show_number(paid)
    fault = f"No turn of {rules.name} scores {points} in round {turn + 1}"
    box = _box_that_holds(card, paid)
    if box is None or not pays_other_than_card_points(card):
        raise PositionError(f"{fault}. Check it.")
    raise PositionError(
        f"{fault}, and a number alone is what the turn added to the total. "
        f"To give card points, write each turn's box too, as in {box} {points}."
    )


def pays_other_than_card_points(card: Scorecard) -> bool:
    """Whether what is written in a box may differ from what it adds to the total."""
    known = card.rules.outcomes
    return bool((known.parts[0] != known.points).any() or set(card.rules.turn_weights) != {1})


def _box_that_holds(card: Scorecard, points: float) -> str | None:
    known = card.rules.outcomes
    boxes = set(known.box[known.points == points].tolist()) & set(members(card.unfilled))
    return card.rules.box_ids[max(boxes)] if boxes else None


def _possible_pays(card: Scorecard, unknown_turns: int) -> Floats:
    """Before the round's weight. What the unknown turns leave open is allowed either way."""
    known = card.rules.outcomes
    least = card.counter_array
    most = np.minimum(least + _most_steps(card, unknown_turns), known.goals)
    is_loose = unknown_turns or card.rules.order
    outcomes = _open_outcomes(card) if is_loose else _legal_outcomes(card)
    surely = int(known.flags(least))
    perhaps = int(known.flags(most))
    states = [flags for flags in range(perhaps + 1) if surely == flags & surely]
    pays = known.pays[[flags for flags in states if flags & perhaps == flags]][:, outcomes]
    steps = known.steps[outcomes]
    for counter, tier in np.argwhere(known.tier_pays):
        goal = known.tier_goals[counter, tier]
        step = steps[:, counter]
        may_reach = (step > 0) & (least[counter] < goal) & (goal <= most[counter] + step)
        with_bonus = pays + np.where(may_reach, known.tier_pays[counter, tier], 0)
        pays = np.unique(np.concatenate([pays, with_bonus]), axis=0)
    return np.unique(pays)


def _most_steps(card: Scorecard, turns: int) -> Ints:
    """[counter]: the furthest that so many turns in the open boxes can move it."""
    known = card.rules.outcomes
    by_box = [known.steps[known.of_box[box]].max(axis=0) for box in members(card.unfilled)]
    largest_first = np.sort(np.maximum(by_box, 0), axis=0)[::-1]
    steps: Ints = largest_first[:turns].sum(axis=0)
    return steps


def _open_outcomes(card: Scorecard) -> Ints:
    return np.flatnonzero(card.unfilled >> card.rules.outcomes.box & 1)


def _legal_outcomes(card: Scorecard) -> Ints:
    rules = card.rules
    hands = np.arange(rules.hands.count)
    rolls = np.arange(1, rules.most_rolls + 1)[:, np.newaxis]
    found = rules.outcomes.find(card.filled, card.counter_array, hands, rolls)
    return np.unique(found[found != ILLEGAL])

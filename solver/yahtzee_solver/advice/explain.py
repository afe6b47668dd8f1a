"""Advice with its reasons in its `details`, as JSON has them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.following import known_bonuses, mean_play_scores
from yahtzee_solver.advice.reasons import sentences
from yahtzee_solver.advice.reasons.facts import MoveComparison, Reasons, move_number
from yahtzee_solver.arrays import Floats, members
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables import outlook
from yahtzee_solver.tables.limits import can_follow
from yahtzee_solver.tables.store import TableStore

_DECIMALS = 14
"""Of a chance, so that a certainty comes out as 1."""


def with_why(store: TableStore, adviser: Adviser, advice: Advice) -> Advice:
    """The advice with `details["why"]` alone, which looks no further than this turn."""
    reasons = Reasons(store, adviser, advice)
    why = _why(reasons, reasons.compare(advice.played))
    return advice.amended(details={**advice.details, "why": why})


def explain(store: TableStore, adviser: Adviser, advice: Advice, moves: int = 3) -> Advice:
    """The advice with `details["why"]`, and `details["explain"]` for each of its top `moves`.

    `made` is the chance that the turn ends by making each open box, and `best_chance` what that
    chance would be if the rest of the turn went for that box alone. `sd` is the spread of the final
    score, and `bonuses` the chance of each bonus that a running total earns. These two assume
    later turns that are played for the mean, and are left out in a game too large to follow.

    For another aim than the mean, `details["for_mean"]` says what playing for the mean would give.
    Without dice, `box_values` and `point_values` take the place of `explain`.
    """
    if not isinstance(moves, int) or moves < 1:
        raise YahtzeeError(f"Cannot explain {quote(moves)} moves. Ask for 1 or more.")
    position = advice.position
    store = store.for_rules(position.rules)
    details = dict(advice.details)
    is_by_total = adviser.objective.depends_on_total
    if is_by_total and not advice.is_mean:
        details["for_mean"] = _for_mean(store, advice)
    if position.is_over:
        return advice.amended(details=details)
    reasons = Reasons(store, adviser, advice)
    if advice.hand is None:
        return advice.amended(details=details | _before_the_roll(reasons))

    notes = advice.notes
    comparison = reasons.compare(advice.played)
    why = _why(reasons, comparison)
    figures = _this_turn(reasons, advice.options[:moves])
    if is_by_total and can_follow(position):
        compared = [each.option for each in (comparison.best, comparison.other) if each]
        options = [*advice.options[:moves], *compared]
        outlooks = _later(store, position, np.array([reasons.chances(each) for each in options]))
        for facts, later in zip([*figures, *why["moves"]], outlooks, strict=True):
            facts.update(later)
        why["text"] += sentences.describe_outlooks(reasons, comparison, outlooks[len(figures) :])
    elif is_by_total:
        notes += ("Too many states follow this position for the spread and the bonus chances.",)
    return advice.amended(notes=notes, details=details | {"why": why, "explain": figures})


def _why(reasons: Reasons, comparison: MoveComparison) -> dict[str, Any]:
    return comparison.to_json() | {"text": sentences.describe_move_comparison(reasons, comparison)}


def _before_the_roll(reasons: Reasons) -> dict[str, Any]:
    advice = reasons.advice
    text = sentences.describe_turn(reasons)
    if choices := advice.details.get("declarations"):
        weighed_by = advice.details["weighed_by"]
        text.insert(
            0, sentences.describe_choices(reasons.rules, weighed_by, choices, advice.is_chance)
        )
    found: dict[str, Any] = {"why": {"turn": reasons.prospect(None).to_json(), "text": text}}
    if reasons.aim.depends_on_total:
        found["box_values"] = reasons.card.box_values()
        found["point_values"] = reasons.card.point_values()
    return found


def _for_mean(store: TableStore, advice: Advice) -> dict[str, object]:
    """The `expected_total` and the `value` of playing for the mean and, with dice, its `move` as
    the advice values it. For a target, also the `chance` of reaching that by such play."""
    position = advice.position
    mean = Adviser(mean_objective(store, position), position).advise(advice.hand, advice.roll)
    found: dict[str, object] = {"expected_total": mean.expected_total, "value": mean.value}
    if mean.options:
        move = mean.best.dice, mean.best.box
        found["move"] = next(o for o in advice.options if (o.dice, o.box) == move).to_json()
    if advice.target is not None and not position.is_over and can_follow(position):
        scores, chances = mean_play_scores(store, position, advice.hand, advice.roll)
        reaches = position.rules.sign * (scores - advice.details["need"]) >= 0
        found["chance"] = min(float(chances[reaches].sum()), 1.0)
    return found


def _this_turn(reasons: Reasons, options: Sequence[Option]) -> list[dict[str, Any]]:
    """Each option with its `made` and its `best_chance`."""
    position = reasons.advice.position
    known = position.rules.outcomes
    in_box = known.box[:, np.newaxis] == members(position.unfilled)
    makes = (in_box & (known.points[:, np.newaxis] > 0)).astype(np.float64)
    chase = SolvedTurn(position, makes)

    def by_box(chances: Floats) -> dict[str, float]:
        return dict(zip(position.open_boxes, chances.round(_DECIMALS).tolist(), strict=True))

    found = []
    for option in options:
        made = reasons.chances(option) @ makes
        move = move_number(position.rules, option)
        best = made if move < 0 else chase.holds[reasons.advice.roll - 1, move]
        found.append(option.to_json() | {"made": by_box(made), "best_chance": by_box(best)})
    return found


def _later(store: TableStore, position: Position, endings: Floats) -> list[dict[str, Any]]:
    """For each row of `endings[move, outcome]`, the final score's spread and the bonus chances."""
    rules = position.rules
    is_possible = endings.any(axis=0)
    every = np.arange(rules.outcomes.count)
    filled, counters, payoff = rules.outcomes.apply(position.filled, position.counter_array, every)
    table = outlook.outlook_table(store, position)
    later = np.zeros((len(every), table.shape[1]))
    later[is_possible] = table.values_at(filled[is_possible], counters[is_possible])
    tiers = outlook.tiers_of(rules)
    found = []
    for chances in endings:
        row = outlook.row_before(position, chances, payoff, later)
        bonuses = {}
        for counter, tier in known_bonuses(position):
            is_earned = position.counters[counter] >= tier.reach
            chance = row[outlook.FIRST_TIER + tiers.index((counter, tier))]
            bonuses[tier.name] = 1.0 if is_earned else round(float(chance), _DECIMALS)
        found.append({"sd": float(np.sqrt(row[outlook.VARIANCE])), "bonuses": bonuses})
    return found

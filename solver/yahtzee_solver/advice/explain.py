"""The reasons behind advice: what each of the top moves leads to."""

from typing import Any

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.following import known_bonuses, mean_play_scores
from yahtzee_solver.arrays import Floats, members
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.io.dice import parse_hold
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables import outlook
from yahtzee_solver.tables.limits import can_follow
from yahtzee_solver.tables.store import TableStore

_DECIMALS = 14
"""Of a chance, so that a certainty comes out as 1."""


def explain(store: TableStore, adviser: Adviser, hand: int | None, roll: int, moves: int) -> Advice:
    """The advice with `details["explain"]`, which has a dict for each of its top `moves`.

    `made` is the chance that the turn ends by making each open box, and `best_chance` what that
    chance would be if the rest of the turn went for that box alone. `sd` is the spread of the final
    score, and `bonuses` the chance of each bonus that a running total earns. These two assume
    later turns that are played for the mean, and are left out in a game too large to follow.

    For another aim than the mean, `details["for_mean"]` says what playing for the mean would give.
    """
    advice, position = adviser.advise(hand, roll), adviser.position
    details, notes = dict(advice.details), advice.notes
    if not advice.is_mean:
        details["for_mean"] = _for_mean(store, advice, hand)
    elif hand is None:
        raise PositionError("There are no moves to explain without dice. Give the dice.")
    if hand is None:
        return advice.amended(details=details)
    if not isinstance(moves, int) or moves < 1:
        raise YahtzeeError(f"Cannot explain {quote(moves)} moves. Ask for 1 or more.")
    options = advice.options[:moves]
    numbers = [move_number(position.rules, option) for option in options]
    endings = np.array([adviser.turn.outcome_chances(hand, roll, move) for move in numbers])
    reasons = _this_turn(advice, numbers, endings)
    if can_follow(position):
        for reason, later in zip(reasons, _later(store, position, endings), strict=True):
            reason.update(later)
    else:
        notes += ("Too many states follow this position for the spread and the bonus chances.",)
    return advice.amended(notes=notes, details={**details, "explain": reasons})


def move_number(rules: Rules, option: Option) -> int:
    return ~rules.box_ids.index(option.box) if option.box else parse_hold(rules, option.dice or ())


def _for_mean(store: TableStore, advice: Advice, hand: int | None) -> dict[str, object]:
    """The `expected_total` and the `value` of playing for the mean and, with dice, its `move` as
    the advice values it. For a target, also the `chance` of reaching that by such play."""
    position = advice.position
    mean = Adviser(mean_objective(store, position), position).advise(hand, advice.roll)
    found: dict[str, object] = {"expected_total": mean.expected_total, "value": mean.value}
    if mean.options:
        move = mean.best.dice, mean.best.box
        found["move"] = next(o for o in advice.options if (o.dice, o.box) == move).to_json()
    if advice.target is not None and not position.is_over and can_follow(position):
        scores, chances = mean_play_scores(store, position, hand, advice.roll)
        reaches = position.rules.sign * (scores - advice.details["need"]) >= 0
        found["chance"] = min(float(chances[reaches].sum()), 1.0)
    return found


def _this_turn(advice: Advice, moves: list[int], endings: Floats) -> list[dict[str, Any]]:
    position, rules = advice.position, advice.position.rules
    box, points = rules.outcomes.box[:, np.newaxis], rules.outcomes.points[:, np.newaxis]
    makes = ((box == members(position.unfilled)) & (points > 0)).astype(np.float64)
    chase = SolvedTurn(position, makes)
    reasons = []
    for option, move, chances in zip(advice.options, moves, endings, strict=False):
        best = made = chances @ makes
        if move >= 0:
            best = chase.holds[advice.roll - 1, move]
        by_box = {"made": made, "best_chance": best}
        reasons.append(
            option.to_json()
            | {
                key: dict(zip(position.open_boxes, each.round(_DECIMALS).tolist(), strict=True))
                for key, each in by_box.items()
            }
        )
    return reasons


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

"""The reasons behind advice: what each of the top moves leads to."""

from typing import Any

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.following import follow_mean_play, known_bonuses, mean_play_scores
from yahtzee_solver.arrays import Floats, members
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.io.dice import parse_hold
from yahtzee_solver.objectives.mean import Mean, mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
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
    rules, table = position.rules, store.means_in_memory(position)
    values, possible = table.load(), np.flatnonzero(endings.any(axis=0))
    endings, worth = endings[:, possible], Mean(table).worth(Positions.of([position]))[0, possible]
    variances = (endings * (worth - (endings @ worth)[:, np.newaxis]) ** 2).sum(axis=1)
    filled, counters, _ = rules.outcomes.apply(position.filled, position.counter_array, possible)
    earned = {
        (number, tier): endings @ (counters[:, number] >= tier.reach)
        for number, tier in known_bonuses(position)
    }
    states, places = np.unique(table.space.index(filled, counters), return_inverse=True)
    reach = np.array([np.bincount(places, chances) for chances in endings])
    with store.reporter.task("Following the moves") as progress:
        for turn in follow_mean_play(table, states, store.threads, progress):
            variances += (reach * turn.variances(values)).sum(axis=1)
            alive = reach * ~rules.outcomes.out_of_lives(turn.counters)
            for (number, tier), chances in earned.items():
                reaches = turn.reaches(rules, number, tier.reach)
                chances += (alive * turn.expect(reaches)).sum(axis=1)
            reach = np.array([turn.carry(each) for each in reach])
    return [
        {
            "sd": float(np.sqrt(variance)),
            "bonuses": {
                tier.name: round(float(chances[move]), _DECIMALS)
                for (_, tier), chances in earned.items()
            },
        }
        for move, variance in enumerate(variances)
    ]

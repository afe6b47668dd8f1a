"""From an objective and a position to a ranked list of moves."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.certainty import HIGHEST_IN_DOUBT, NEARLY_CERTAIN, sure_turn
from yahtzee_solver.advice.spare_rolls import spare_notes
from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.moves import TIE, first_best
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.errors import PositionError
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.penalties import free_of_penalty
from yahtzee_solver.rules.scoring import on_roll

_OUT_OF_STEP = "after a penalty, later turns are valued as if the groups came back into step."


class Adviser:
    """One turn of one player, solved for an objective."""

    def __init__(self, objective: Objective, position: Position, batch: Positions | None = None):
        """`batch` is the position as the objective is to see it, such as with its opponents."""
        self.objective, self.position = objective, position
        self._batch = batch or Positions.of([position])

    @cached_property
    def turn(self) -> SolvedTurn:
        keys = self.objective.worth(self._batch), self.objective.tie_break(self._batch)
        return SolvedTurn(
            free_of_penalty(self.position), np.vstack([key for key in keys if key is not None]).T
        )

    def advise(self, hand: int | None = None, roll: int = 1) -> Advice:
        """Every legal move of a hand, best first; with no hand, the value before the first roll."""
        position, objective, rules = self.position, self.objective, self.position.rules
        advice = Advice(position, None, roll, objective.name, 0.0, details=dict(objective.details))
        if position.is_over and hand is not None:
            raise PositionError("The game is over, so there is no move. Leave out the dice.")
        if position.is_over:
            return replace(advice, value=objective.final_value(position))
        notes = (rules.note,) if rules.note else ()
        advice = replace(advice, estimate=objective.estimate, notes=notes)
        if self.turn.state is not position:
            advice = replace(advice, estimate=advice.estimate or _OUT_OF_STEP)
        if hand is None:
            return replace(advice, value=self._values(lambda turn: turn.start[:1])[0])
        options = tuple(self._options(hand, roll))
        jokers = _joker_notes(position, hand, roll, options[0])
        spare = spare_notes(position, roll, options[0])
        advice = replace(advice, notes=notes + jokers + spare, joker_notes=jokers)
        return replace(advice, dice=rules.hands.show(hand), value=options[0].value, options=options)

    def _values(self, read: Callable[[SolvedTurn], Floats]) -> list[float]:
        """Some of a turn's worths as values. Rounding takes no chance to 1, or past it."""
        within = np.minimum(read(self.turn), self.turn.worth[:, 0].max())
        if (goal := self.objective.sure_gain) is not None and within.max() > NEARLY_CERTAIN:
            is_sure = read(sure_turn(self.position, goal)) == 0
            within = np.where(is_sure, 1.0, np.minimum(within, HIGHEST_IN_DOUBT))
        return list((self.objective.value(within) + self.objective.baseline(self._batch)).tolist())

    def _options(self, hand: int, roll: int) -> Iterator[Option]:
        position, rules = self.position, self.position.rules
        (moves,), (worths,) = self.turn.options(np.array([hand]), roll)
        places = _best_first(worths)
        outcomes = self.turn.outcomes[roll - 1, hand]
        _, _, payoffs = rules.outcomes.apply(position.filled, position.counter_array, outcomes)
        values = self._values(lambda turn: turn.options(np.array([hand]), roll)[1][0, places, 0])
        is_tied = worths[places[0], 0] - worths[places, 0] <= TIE
        for move, value, tied in zip(moves[places].tolist(), values, is_tied.tolist(), strict=True):
            loss = abs(values[0] - value)
            loss = 0.0 if tied and loss <= TIE else loss
            if move >= 0:
                yield Option("hold", value, loss, rules.hands.show(move))
            else:
                points, payoff = rules.outcomes.points[outcomes[~move]], payoffs[~move] + 0.0
                box = rules.box_ids[~move]
                yield Option("score", value, loss, None, box, int(points), float(payoff))


def _best_first(worths: Floats) -> list[int]:
    """The places of the legal moves, each the best of those that are left."""
    first = worths[:, 0].tolist()
    left = sorted(
        (place for place, each in enumerate(first) if each > -np.inf), key=first.__getitem__
    )
    ranked = []
    while left:
        place = left[-1]
        if len(left) > 1 and first[left[-2]] >= first[place] - TIE:
            in_order = sorted(left)
            place = in_order[first_best(worths[in_order])]
        ranked.append(place)
        left.remove(place)
    return ranked


def _joker_notes(position: Position, hand: int, roll: int, best: Option) -> tuple[str, ...]:
    rules, scoring = position.rules, position.rules.outcomes.scoring
    if not rules.joker:
        return ()
    case = position.case(hand)
    allows, as_joker = (
        on_roll(each, roll)[case] for each in (scoring.joker_allows, scoring.as_joker)
    )
    unfilled = [box for box in range(len(rules.boxes)) if position.unfilled >> box & 1]
    allowed = [rules.boxes[box].title for box in unfilled if allows[box]]
    notes = []
    if len(allowed) < len(unfilled):
        where = allowed[0] if len(allowed) == 1 else "one of " + ", ".join(allowed)
        notes.append(f"{rules.joker.title} forces these dice, if scored, into {where}.")
    if best.box and as_joker[box := rules.box_ids.index(best.box)]:
        notes.append(f"These dice are a Joker, so {rules.boxes[box].title} scores in full.")
    return tuple(notes)

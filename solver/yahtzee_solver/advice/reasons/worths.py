"""What the boxes and running totals of a card are worth to the rest of its game, on average.

All of it comes from looking up the means of cards that differ in one respect. The page's twin is
`game/worths.js`.
"""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.rules.state import State


class CardWorths:
    """The means of the cards around one state, in the game's own units and sign."""

    def __init__(self, mean: Objective, state: State) -> None:
        self.state = state
        self.rules = state.rules
        self.open: Ints = np.array(members(state.unfilled))
        self.scale = float(self.rules.outcomes.scale(state.filled, state.counter_array))
        self._mean = mean

    def _of_cards(self, filled: Ints, counters: Ints) -> Floats:
        """[card]: what is still to come, and what its running totals have paid; NaN if unknown."""
        worths = self._mean.values_at(filled, counters)
        for number, counter in enumerate(self.rules.counters):
            for tier in counter.tiers:
                worths = worths + self.scale * tier.pays * (counters[:, number] >= tier.reach)
        return worths

    def _of_own_card(self, counters: Ints) -> float:
        """The same for the state's own boxes, with other counters."""
        return float(self._of_cards(np.array([self.state.filled]), counters[np.newaxis])[0])

    def after_filling(self, boxes: Ints, counters: Ints) -> Floats:
        """The same once each of some boxes is filled, given [box, counter]."""
        return self._of_cards(self.state.filled | 1 << boxes, counters)

    def box_values(self) -> dict[str, float]:
        """By open box: what the rest of the game loses if it is closed now with no points."""
        outcomes = self.rules.outcomes
        steps = []
        for box in self.open:
            own = outcomes.of_box[box]
            is_blank = outcomes.points[own] == outcomes.points[own].min()
            steps.append([_nearest(each, 0) for each in outcomes.steps[own][is_blank].T])
        closed = self.after_filling(self.open, self._moved(steps))
        values = self._of_own_card(self.state.counter_array) - closed
        return dict(zip(self.state.open_boxes, values.tolist(), strict=True))

    def point_values(self) -> dict[str, float]:
        """By section that has a bonus and an open box: what one more point adds by that bonus."""
        return {
            counter.name: self._point_value(number)
            for number, counter in enumerate(self.rules.counters)
            if counter.tally == "card points" and counter.boxes & self.state.unfilled
        }

    def _point_value(self, number: int) -> float:
        counter = self.rules.counters[number]
        counters = self.state.counter_array
        before = self._of_own_card(counters)
        counters[number] = min(counters[number] + 1, counter.goal)
        value = self._of_own_card(counters) - before
        return self._slope_at_par(number) if np.isnan(value) else value

    def _slope_at_par(self, number: int) -> float:
        """For a sum that no card can have: what a point adds in the open box of smallest steps."""
        counted = members(self.rules.counters[number].boxes & self.state.unfilled)
        box = min(counted, key=lambda box: self._steps(box, number)[-1])
        steps = self._steps(box, number).tolist()
        lower = self._par_steps(box)
        higher = lower.copy()
        place = steps.index(lower[number])
        lower[number] = steps[max(place - 1, 0)]
        higher[number] = steps[min(place + 1, len(steps) - 1)]
        low, high = self.after_filling(np.array([box, box]), self._moved([lower, higher]))
        return float(high - low) / max(higher[number] - lower[number], 1)

    def neutral_counters(self) -> Ints:
        """[open box, counter]: with these, filling a box is valued apart from its bonuses.

        If the card can have a bonus settled, it is. Until it can, each box gets its par.
        """
        counters = self._moved([self._par_steps(box) for box in self.open])
        for number in range(len(self.rules.counters)):
            settled = self._settled_value(number)
            if settled is None:
                continue
            tried = counters.copy()
            tried[:, number] = settled
            if not np.isnan(self.after_filling(self.open, tried)).any():
                counters = tried
        return counters

    def _settled_value(self, number: int) -> int | None:
        """A total of the filled boxes at which a bonus is earned, or else out of reach."""
        counter = self.rules.counters[number]
        if not counter.tiers:
            return None
        if self._most_in(self.state.filled, number) >= counter.goal:
            return counter.goal
        if self._most_in(self.state.unfilled, number) < counter.tiers[0].reach:
            return 0
        return None

    def _par_steps(self, box: int) -> list[int]:
        """By counter: a box's fair share of the way to its first bonus, such as three sixes."""
        par = []
        for number, counter in enumerate(self.rules.counters):
            steps = self._steps(box, number)
            share = 0.0
            if counter.tiers and steps[-1]:
                share = counter.tiers[0].reach / self._most_in(counter.boxes, number)
            par.append(_nearest(steps, share * steps[-1]))
        return par

    def _steps(self, box: int, number: int) -> Ints:
        """All that a box can add to a counter, rising."""
        outcomes = self.rules.outcomes
        return np.array(sorted(set(outcomes.steps[outcomes.of_box[box], number].tolist())))

    def _most_in(self, boxes: int, number: int) -> int:
        counted = members(boxes & self.rules.counters[number].boxes)
        return sum(int(self._steps(box, number)[-1]) for box in counted)

    def _moved(self, steps: list[list[int]]) -> Ints:
        moved = self.state.counter_array + np.array(steps, dtype=np.int64)
        return np.clip(moved, 0, self.rules.outcomes.goals)


def _nearest(steps: Ints, wanted: float) -> int:
    """Of two that are as near, the lower."""
    return int(min(steps.tolist(), key=lambda step: (abs(step - wanted), step)))

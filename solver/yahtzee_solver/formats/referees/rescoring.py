"""A game's boxes and dice with other payoffs, such as a format's own points."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from yahtzee_solver.arrays import Ints, members
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules


class Rescoring:
    """A game's boxes and dice with other payoffs: the part of a format that one player controls."""

    def __init__(self, rules: Rules, name: str, changes: Mapping[str, object]) -> None:
        changed = change_rules(rules, **{"zero_by_choice": False, **changes})
        self.rules = replace(changed, name=f"{name} in {rules.label}", overrides={})
        own = self.rules.outcomes
        theirs = rules.outcomes
        by_entry = np.zeros((len(rules.boxes), own.points.max() + 1, 2), dtype=np.int64)
        by_entry[own.box, own.points, own.all_alike * 1] = np.arange(own.count)
        self.outcomes: Ints = by_entry[theirs.box, theirs.points, theirs.all_alike * 1]
        """[outcome of the game]: the variant's outcome that writes the same."""
        self._steps = np.zeros((*by_entry.shape[:1], by_entry.shape[1] + 1, len(own.goals)), int)
        for number, counter in enumerate(self.rules.counters):  # a zero by choice is no outcome
            self._steps[members(counter.boxes), 0, number] = counter.tally == "zeros"
        self._steps[own.box, own.points] = own.steps
        self._shared = {
            number: rules.counters.index(counter)
            for number, counter in enumerate(self.rules.counters)
            if counter in rules.counters
        }

    def counters(self, points: Ints, own: Ints) -> Ints:
        """[..., counter]: the variant's counters, given the game's `own` and its card points.

        `points` is [..., box], with `OPEN`. They do not show every count, such as a bonus's times.
        """
        counters = np.zeros((*points.shape[:-1], len(self.rules.counters)), dtype=np.int64)
        for number, counter in enumerate(self.rules.counters):
            if number in self._shared:
                counters[..., number] = own[..., self._shared[number]]
                continue
            steps = (
                self._steps[box, :, number][points[..., box]] for box in members(counter.boxes)
            )
            counters[..., number] = np.minimum(sum(steps), counter.goal)
        return counters


def without_pay(rules: Rules, *tables: str) -> dict[str, object]:
    """The changes that switch off all of a game's `payoffs` or `bonuses`."""
    return {f"{table}.{name}": False for table in tables for name in rules.document.get(table, {})}

"""The parts of the difference between two moves, which add up to what the worse one loses.

A move is given by the chances of the outcomes that it leads to. So an outcome's worth is split,
and each piece is weighed by how much likelier the better move makes that outcome. The page's twin
is `game/differences.js`.
"""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

import numpy as np

from yahtzee_solver.advice.reasons.worths import CardWorths
from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Counter

Kind = Literal["turn", "boxes", "bonus", "flag", "spare", "lives", "goal", "setback", "card"]


class Trade(NamedTuple):
    """The box that matters most among those which two moves leave open unequally often."""

    box: str
    instead: str
    """The box that is most often filled in its place."""
    margin: float
    """How much more than that one it brings later, apart from any bonus that they count for."""
    best_fills: float
    other_fills: float
    """The chances that each of the moves fills it in this turn."""


class Part(NamedTuple):
    """One respect in which two moves differ."""

    kind: Kind
    size: float
    """What the better move gains by it, in the units of a loss. Below 0, it loses."""
    name: str = ""
    """That of the bonus or the flag, or the box of the goal."""
    trade: Trade | None = None
    """For the kind `boxes`."""

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {"kind": self.kind, "size": self.size}
        if self.name:
            found["name"] = self.name
        if self.trade:
            found |= self.trade._asdict()
        return found


def mean_parts(worths: CardWorths, best: Floats, other: Floats) -> list[Part]:
    """The difference in the mean between two moves, whose outcomes have these chances.

    An outcome is worth what its box pays, what each bonus adds now and later, and the boxes that it
    leaves. Those are valued with neutral counters, which then take their true values one by one.
    """
    state = worths.state
    rules = state.rules
    known = rules.outcomes
    outcomes = np.flatnonzero(best + other)
    weights = rules.sign * (best - other)[outcomes]
    boxes = known.box[outcomes]
    sizes: dict[tuple[Kind, str], float] = defaultdict(float)

    flags = known.flags(state.counter_array)
    of_box, *of_bonuses = worths.scale * known.parts[:, flags, outcomes] @ weights
    sizes["turn", ""] = of_box
    for bonus, size in zip(rules.bonuses, of_bonuses, strict=True):
        sizes["bonus", bonus.name] += size

    counters = worths.neutral_counters()[np.searchsorted(worths.open, boxes)]
    _, true_counters, _ = known.apply(state.filled, state.counter_array, outcomes)
    left = worths.after_filling(boxes, counters)
    box_worths = np.zeros(len(rules.boxes))
    box_worths[boxes] = -left
    for number, counter in enumerate(rules.counters):
        counters[:, number] = true_counters[:, number]
        now_left = worths.after_filling(boxes, counters)
        sizes[_source(rules, counter)] += float((now_left - left) @ weights)
        left = now_left

    parts = [Part(kind, float(size), name) for (kind, name), size in sizes.items()]
    return _largest_first([*parts, _boxes_part(rules, box_worths, best, other)])


def _source(rules: Rules, counter: Counter) -> tuple[Kind, str]:
    """The part that a counter belongs to. A flag or a limit goes with its bonus."""
    if counter.role == "bank":
        return "spare", ""
    if counter.role == "lives":
        return "lives", ""
    for bonus in rules.bonuses:
        if bonus.name == counter.name or rules.limit_of(bonus) == counter:
            return "bonus", bonus.name
    return "bonus" if counter.role == "bonus" else "flag", counter.name


def _boxes_part(rules: Rules, box_worths: Floats, best: Floats, other: Floats) -> Part:
    best_fills = np.bincount(rules.outcomes.box, best)
    other_fills = np.bincount(rules.outcomes.box, other)
    spared = other_fills - best_fills
    size = rules.sign * float(box_worths @ spared)
    if box_worths @ spared < 0:
        spared = -spared
    # Only differences between the boxes' worths have a meaning, so they count from the least.
    above_least = box_worths - box_worths[best_fills + other_fills > 0].min()
    box = (above_least * spared).round(11).argmax()
    instead = spared.round(12).argmin()
    trade = Trade(
        rules.box_ids[box],
        rules.box_ids[instead],
        margin=float(box_worths[box] - box_worths[instead]),
        best_fills=float(best_fills[box]),
        other_fills=float(other_fills[box]),
    )
    return Part("boxes", size, trade=trade)


def ending_parts(rules: Rules, gains: Floats, best: Floats, other: Floats) -> list[Part]:
    """The difference by any aim, given [outcome] how much better it is than some yardstick.

    The outcomes above that count by their box, as goals, and those below it together, as setbacks.
    """
    by_outcome = (best - other) * gains
    by_box = np.bincount(rules.outcomes.box, np.where(gains > 0, by_outcome, 0))
    parts = [Part("goal", float(size), rules.box_ids[box]) for box, size in enumerate(by_box)]
    parts.append(Part("setback", float(by_outcome[gains < 0].sum())))
    return _largest_first(parts)


def _largest_first(parts: list[Part]) -> list[Part]:
    """From the greatest gain to the greatest loss, without those that are mere rounding."""
    telling = [part for part in parts if abs(part.size) > TIE / 100]
    return sorted(telling, key=lambda part: -part.size)

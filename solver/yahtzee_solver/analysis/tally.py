"""What each box and each bonus brings, added up along a forward pass."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.following import known_bonuses
from yahtzee_solver.arrays import Floats, members, sum_by
from yahtzee_solver.engine import compiled
from yahtzee_solver.position import Position


class BoxStats(NamedTuple):
    """One open box."""

    mean: float
    """What it pays, without bonuses."""
    points: float
    """Its mean card points."""
    zero_rate: float
    """The chance that it takes a zero. A box that a lost game leaves open takes none."""


class BonusStats(NamedTuple):
    """One bonus."""

    rate: float
    """The chance of earning it at least once more; 1 for a running total that has earned it."""
    times: float
    """How often it is still earned, on average."""
    mean: float
    """What it still pays."""


class BoxTally:
    """Takes the steps of a forward pass from a position, in order."""

    def __init__(self, position: Position) -> None:
        self._position = position
        rules = self._rules = position.rules
        self.reach: Floats = np.ones(1)
        """[state]: the chance of each state of the next step."""
        self._played, self._paid = np.zeros((2, *rules.outcomes.pays.shape))
        """[flags, outcome]: its chance, and that times the turn's weight."""
        self._order: list[Floats] = []
        """[turn][box]: the chance that it is filled then."""
        self._goals = {bonus: np.zeros(2) for bonus in known_bonuses(position)}
        """[counter and tier]: the chance of reaching it, and that times the turn's weight."""
        self._without: dict[int, Floats] = {
            part: np.ones(1) for part, bonus in enumerate(rules.bonuses, start=1) if bonus.pays
        }
        """[part][state]: the chance of being there without having earned that bonus."""
        self._rates = dict.fromkeys(self._without, 0.0)

    def add(self, turn: compiled.Step) -> None:
        rules = self._rules
        outcomes = self._rules.outcomes
        weight = rules.turn_weights[int(turn.filled[0]).bit_count()]
        is_alive = ~outcomes.out_of_lives(turn.counters)
        reach = self.reach * is_alive
        flags = outcomes.flags(turn.counters)
        played = turn.flows(reach, flags, self._played.shape)
        self._played += played
        self._order.append(sum_by(outcomes.box, played.sum(axis=0), len(rules.boxes)))
        self._paid += played * weight
        for (counter, tier), sums in self._goals.items():
            sums += self._chance_to_reach(turn, reach, counter, tier.reach) * np.array([1, weight])
        for part, without in self._without.items():
            earns = outcomes.parts[part] != 0
            # A game that is out of lives earns nothing more, so it is not carried on.
            self._without[part], first_times = turn.carry_without(without * is_alive, flags, earns)
            self._rates[part] += first_times
        self.reach = turn.carry(self.reach)

    def _chance_to_reach(
        self, turn: compiled.Step, reach: Floats, counter: int, goal: int
    ) -> float:
        """The chance that this turn takes a counter to a goal."""
        steps = self._rules.outcomes.steps[:, counter]
        lacking = goal - turn.counters[:, counter]
        kinds = np.where((lacking > 0) & (lacking <= steps.max()), lacking, 0)
        flows = turn.flows(reach, kinds, (kinds.max() + 1, len(steps)))
        is_enough = steps >= np.arange(1, len(flows))[:, np.newaxis]
        return float(flows[1:][is_enough].sum())

    def boxes(self) -> dict[str, BoxStats]:
        outcomes = self._rules.outcomes
        played = self._played.sum(axis=0)
        paid = (self._paid * outcomes.parts[0]).sum(axis=0)
        figures = np.array([paid, played * outcomes.points, played * (outcomes.points == 0)])
        return {
            self._rules.box_ids[box]: BoxStats(*figures[:, outcomes.of_box[box]].sum(1).tolist())
            for box in members(self._position.unfilled)
        }

    def order(self) -> dict[str, list[float]]:
        """For each open box, the chance that it is filled in each turn from the next on."""
        ids = self._rules.box_ids
        boxes = members(self._position.unfilled)
        return {ids[box]: [float(turn[box]) for turn in self._order] for box in boxes}

    def bonuses(self) -> dict[str, BonusStats]:
        rules = self._rules
        found = {}
        for (number, tier), sums in self._goals.items():
            times, weighted = sums.tolist()
            rate = 1.0 if self._position.counters[number] >= tier.reach else min(times, 1.0)
            found[tier.name] = BonusStats(rate, times, weighted * tier.pays)
        for part, rate in self._rates.items():
            pays = rules.outcomes.parts[part]
            times = float(self._played[pays != 0].sum())
            mean = float((self._paid * pays).sum())
            found[rules.bonuses[part - 1].name] = BonusStats(min(rate, 1.0), times, mean)
        return found

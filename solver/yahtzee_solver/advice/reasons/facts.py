"""The one set of facts behind every "why?". The page's twin is `game/reasons.js`.

They look no further than the end of the turn, and so are quick in any game.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.reasons.differences import Part, ending_parts, mean_parts
from yahtzee_solver.advice.reasons.prospects import (
    Hopes,
    Prospect,
    ending,
    find_fallbacks,
    find_hopes,
    goal_outcomes,
)
from yahtzee_solver.advice.reasons.worths import CardWorths
from yahtzee_solver.advice.verdict import TIED
from yahtzee_solver.arrays import Bools, Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.io.dice import parse_hold
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore


class MoveComparison(NamedTuple):
    """The best move beside another, unless it is the only one."""

    best: Prospect
    other: Prospect | None
    parts: list[Part]
    """They add up to what the other move loses."""
    mean_parts: list[Part] | None
    """For an aim that depends on the score but is not its mean: the difference in that mean."""

    def to_json(self) -> dict[str, Any]:
        found = {
            "moves": [each.to_json() for each in (self.best, self.other) if each],
            "parts": [part.to_json() for part in self.parts],
        }
        if self.mean_parts is not None:
            found["mean_parts"] = [part.to_json() for part in self.mean_parts]
        return found


def move_number(rules: Rules, option: Option) -> int:
    return ~rules.box_ids.index(option.box) if option.box else parse_hold(rules, option.dice or ())


class Reasons:
    """The facts behind one piece of advice, in a game that is not over."""

    def __init__(self, store: TableStore, adviser: Adviser, advice: Advice) -> None:
        self.advice = advice
        self.rules = advice.position.rules
        self.aim = adviser.objective
        self._store = store.for_rules(self.rules)
        self._adviser = adviser
        self._worths = adviser.turn.worth[:, 0]
        self._chances: dict[Option | None, Floats] = {}

    @cached_property
    def card(self) -> CardWorths:
        """What the card's boxes and running totals are worth to the mean."""
        return CardWorths(self._mean, self.advice.position)

    def chances(self, option: Option | None) -> Floats:
        """[outcome]: its chance after a move, or from before the first roll."""
        if option not in self._chances:
            advice = self.advice
            move = option and move_number(self.rules, option)
            found = self._adviser.turn.outcome_chances(advice.hand, advice.roll, move)
            self._chances[option] = found
        return self._chances[option]

    def compare(self, named: Option | None = None) -> MoveComparison:
        """The best move beside one that is named, or else beside the next best."""
        best, *others = self.advice.options
        if not others:
            return MoveComparison(self.prospect(best), None, [], None)
        other = named if named in others else others[0]
        prospects = self.prospect(best, beside=other), self.prospect(other, beside=best)
        for_mean = None
        if self.aim.depends_on_total:
            for_mean = mean_parts(self.card, self.chances(best), self.chances(other))
        if for_mean is not None and self.aim.is_mean:
            return MoveComparison(*prospects, for_mean, None)
        return MoveComparison(*prospects, self._parts_by_aim(best, other), for_mean)

    def prospect(self, option: Option | None, beside: Option | None = None) -> Prospect:
        """What a move leads to, or with None the whole turn."""
        rules = self.rules
        chances = self.chances(option)
        goals = goal_outcomes(rules, self._hopes(option), self._hopes(beside) if beside else {})
        is_goal = sum(goals, np.zeros(len(chances))) > 0
        prospect = Prospect(
            option,
            goals=tuple(ending(rules, chances, goal) for goal in goals),
            fallbacks=find_fallbacks(rules, chances, is_goal),
            now=float(chances @ self._payoffs),
            in_bonuses=float(chances @ (self._payoffs - self._box_pays)),
            later=float(chances @ self._later) if self.aim.depends_on_total else None,
        )
        if self._winnings is not None:
            earns = float(chances @ (self._winnings > 0))
            prospect = prospect._replace(winnings=float(chances @ self._winnings), earns=earns)
        if not (goals and prospect.fallbacks and self._is_aim_at_stake(chances)):
            return prospect
        return prospect._replace(
            if_reached=self._value_given(chances, is_goal),
            if_missed=self._value_given(chances, ~is_goal),
        )

    def _hopes(self, option: Option | None) -> Hopes:
        """A move that cannot change the aim's value is played for the mean."""
        chances = self.chances(option)
        if self._is_aim_at_stake(chances) or not self.aim.depends_on_total:
            return find_hopes(self.rules, chances, self._worths, TIE)
        return find_hopes(self.rules, chances, self._mean_worths, TIED)

    def _is_aim_at_stake(self, chances: Floats) -> bool:
        """Whether some outcomes of a move differ for an aim that is not the mean."""
        return not self.aim.is_mean and bool(np.ptp(self._worths[chances > 0]) > TIE)

    def _parts_by_aim(self, best: Option, other: Option) -> list[Part]:
        """Outcomes are measured from a move that ends the turn, or else from the worse hold."""
        if not other.loss:
            return []
        if best.box and other.box:
            return [Part("card", other.loss)]
        best_chances = self.chances(best)
        other_chances = self.chances(other)
        high = float(best_chances @ self._worths)
        low = float(other_chances @ self._worths)
        gains = self._worths - (high if best.box else low)
        if not self.aim.is_chance:  # A utility's worths are not in the units of its values.
            gains *= abs(self._value(high) - self._value(low)) / (high - low)
        return ending_parts(self.rules, gains, best_chances, other_chances)

    def _value_given(self, chances: Floats, is_so: Bools) -> float:
        return self._value(float(np.average(self._worths[is_so], weights=chances[is_so])))

    def _value(self, worth: float) -> float:
        return float((self.aim.value(np.array([worth])) + self._adviser.baseline)[0])

    @cached_property
    def _mean(self) -> Objective:
        return self.aim if self.aim.is_mean else mean_objective(self._store, self.advice.position)

    @cached_property
    def _payoffs(self) -> Floats:
        position = self.advice.position
        known = self.rules.outcomes
        return known.apply(position.filled, position.counter_array, np.arange(known.count))[2]

    @cached_property
    def _box_pays(self) -> Floats:
        position = self.advice.position
        known = self.rules.outcomes
        scale = known.scale(position.filled, position.counter_array)
        pays: Floats = scale * known.parts[0, known.flags(position.counter_array)]
        return pays

    @cached_property
    def _mean_worths(self) -> Floats:
        if self.aim.is_mean:
            return self._worths
        worths: Floats = self._mean.worth(Positions.of([self.advice.position]))[0]
        return worths

    @cached_property
    def _later(self) -> Floats:
        return self._mean.value(self._mean_worths) - self._payoffs

    @cached_property
    def _winnings(self) -> Floats | None:
        return self.aim.winnings()

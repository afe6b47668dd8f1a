"""Football: boxes score touchdowns and field goals."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import Field, MatchError
from yahtzee_solver.formats.cards import Scorecards, TurnEffects
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.rules.game import Rules

TOUCHDOWN = 7
FIELD_GOAL = 3
SAFETY = -2
_PLAYS = {
    "three_of_a_kind": (FIELD_GOAL, "made"),
    "full_house": (FIELD_GOAL, "made"),
    "small_straight": (FIELD_GOAL, "made"),
    "chance": (FIELD_GOAL, "sum at least 20"),
    "four_of_a_kind": (TOUCHDOWN, "made"),
    "large_straight": (TOUCHDOWN, "made"),
    "yahtzee": (TOUCHDOWN, "made"),
}


@cache
def _football(rules: Rules) -> Rescoring:
    changes = without_pay(rules, "payoffs", "bonuses") | {"wins": "highest", "times": "one"}
    changes["payoffs.no_score"] = {"when": "always", "pays": 0}
    for box, (pays, when) in _PLAYS.items():
        if box in rules.box_ids:
            changes[f"payoffs.{box}_play"] = {"boxes": box, "when": when, "pays": pays}
    changes["payoffs.bonus_yahtzee"] = {"when": ["all alike", "yahtzee made"], "pays": TOUCHDOWN}
    changes["bonuses.safety"] = {"counts": "zeros", "reach": 2, "pays": SAFETY}
    for name, bonus in rules.document.get("bonuses", {}).items():
        if any(total.name == name and total.is_paid for total in rules.totals):
            changes[f"bonuses.{name}"] = {**bonus, "pays": TOUCHDOWN}
    return Rescoring(rules, "football points", changes)


class FootballReferee(Referee):
    """Two teams. Boxes score touchdowns and field goals, and a repeat costs the other team."""

    unit = "game points"
    facts = ("previous",)

    def __init__(self, cards: Scorecards) -> None:
        super().__init__(cards)
        self.variant = _football(self.rules)
        self.previous: Floats = np.zeros(cards.players.shape)
        """[match, seat]: the score of the player's latest turn."""

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        if "yahtzee" not in rules.box_ids or rules.dice.number * rules.dice.sides < 20:
            raise MatchError(
                f"Touchdowns and field goals need an ordinary card and dice, which {rules.label} "
                "does not have. Choose other rules."
            )
        return super().adapt(rules)

    def plays(self, rows: Ints, outcomes: Ints) -> tuple[Floats, Floats, Floats]:
        """[row, ending]: the points for the own team, the score, and what the other team loses."""
        known = self.variant.rules.outcomes
        place = (rows, self.seat, np.newaxis)
        bonus = self.cards.effects(rows, self.seat, outcomes).bonus
        counters = self.variant.counters(self.cards.points[place], self.cards.counters[place])
        outcomes = self.variant.outcomes[outcomes]
        _, _, points = known.apply(self.cards.filled[place], counters, outcomes)
        score = np.maximum(known.pays[known.flags(counters), outcomes], TOUCHDOWN * bonus)
        return points, score, score * (score == self.previous[place])

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
        known = self.rules.outcomes  # any miss stands for a zero, which may be one by choice
        outcome = np.where(ending.zero, (known.points + known.all_alike).argmin(), move.outcome)
        points, score, taken = self.plays(rows, outcome[:, np.newaxis])
        self.points[rows] += np.where(self.cards.mates(self.seat)[rows], points, -taken)
        self.previous[rows, self.seat] = score[:, 0]

    def resume(self, facts: Mapping[str, Any]) -> None:
        if self.round and facts.get("previous") not in (0, FIELD_GOAL, TOUCHDOWN):
            raise MatchError(
                "Say what your previous turn scored: ",
                Field("previous", TOUCHDOWN),
                f" for a touchdown, {FIELD_GOAL} for a field goal, or 0.",
            )
        self.previous[0, self.seat] = facts.get("previous", 0) * (self.round > 0)

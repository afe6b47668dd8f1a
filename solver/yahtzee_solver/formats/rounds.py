"""Points by round: for the lead, for the better turn, or for the boxes that are made."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any, ClassVar

import numpy as np

from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.advisers import Advisers, Core, without_pay
from yahtzee_solver.formats.cards import NOBODY, Cards, Endings, Move, count_ahead, prizes_for
from yahtzee_solver.formats.contest import Contest, Objective
from yahtzee_solver.formats.projection import chance_ahead, expected_prize
from yahtzee_solver.rules.game import Rules


def _round_points(meaning: str, error: str) -> Objective:
    method = "the other turns are modelled from each card's mean"
    measured = f"In simulated standard games it is off by {error}"
    return Objective("round-points", meaning, f"{method}. {measured}")


class Laps(Contest):
    """After each round, points for the places by total so far; at the end, more for the finish."""

    unit = "game points"
    objective = _round_points("Expected game points still to come", "0.3 in leader and 4 in nascar")

    def __init__(
        self,
        cards: Cards,
        *,
        lap: tuple[float, ...],
        finish: tuple[float, ...] = (),
        yahtzee: float = 0,
        bonus: float = 0,
    ) -> None:
        super().__init__(cards)
        self.lap, self.finish, self.yahtzee, self.bonus = lap, finish, yahtzee, bonus

    def _extras(self, endings: Endings) -> Floats:
        return self.yahtzee * endings.yahtzee + self.bonus * endings.bonus

    def _prizes(self, is_last: bool) -> tuple[float, ...]:
        finish = self.finish * is_last
        places = range(max(len(self.lap), len(finish)))
        return tuple(sum(self.lap[i : i + 1] + finish[i : i + 1]) for i in places)

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
        self.points[rows, self.seat] += self._extras(ending)

    def after_round(self, playing: Bools) -> None:
        ahead = count_ahead(playing, self.cards.merit)
        self.points += playing * prizes_for(ahead, self._prizes(not self.rounds_left))

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        cards, left = self.cards, self.rounds_left
        endings, merit = cards.endings(rows, self.seat), cards.merit[rows]
        is_open = cards.filled[rows, self.seat, np.newaxis] >> self.rules.outcomes.box & 1 == 0
        row, gain = np.nonzero(is_open)[0], endings.gain[is_open]
        own_pace = (means[is_open] - gain) / max(left, 1)
        to_come = advisers.to_come(self.rules, cards.filled[rows], cards.counters[rows])
        rivals = []
        for seat in set(range(cards.seats)) - {self.seat}:
            waits = int(seat > self.seat)
            pace = to_come[row, seat] / max(left + waits, 1)
            lead = merit[row, self.seat] + gain - merit[row, seat] - waits * pace
            rivals.append((lead.astype(np.float32), (own_pace - pace).astype(np.float32), waits))
        prizes, spread = np.zeros(len(row)), advisers.spread(self.rules)
        for ahead in range(left + 1):
            beats = (
                chance_ahead(spread, lead + ahead * drift, 2 * ahead + waits)
                for lead, drift, waits in rivals
            )
            prizes += expected_prize(beats, self._prizes(ahead == left))
        worth = self._extras(endings).astype(np.float64)
        worth[is_open] += prizes
        return worth


class Books(Contest):
    """Two teams. The one that gains more in a round wins its book, and most books win."""

    unit = "books"
    objective = _round_points("Expected books to gain on the other team", "0.4")
    facts: ClassVar[tuple[str, ...]] = ("scored",)

    def round_winners(self, playing: Bools) -> Bools:
        ours = self.cards.team_sum(self.gained)
        won: Bools = playing & (2 * ours > self.gained.sum(axis=1, keepdims=True))
        return won

    def after_round(self, playing: Bools) -> None:
        self.points += self.round_winners(playing)
        self.over |= (2 * self.points > len(self.rules.boxes)).any(axis=1)

    def resume(self, facts: Mapping[str, Any]) -> None:
        scored = facts.get("scored", self.cards.total[0, : self.seat] if not self.round else ())
        if len(scored) != self.seat:
            raise MatchError(
                f"{self.seat} of the players have moved in this round. Give what each of their "
                "turns scored, in playing order, with --scored: for example --scored 25,18."
            )
        self.gained[0, : self.seat] = self.rules.sign * np.array(scored)

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        cards, left, waiting = self.cards, self.rounds_left, self.waiting[rows]
        gain = cards.endings(rows, self.seat).gain
        to_come = advisers.to_come(self.rules, cards.filled[rows], cards.counters[rows])
        pace = to_come / np.maximum(left + waiting, 1)
        pace[:, self.seat] = 0
        this_round = np.where(waiting, pace, self.gained[rows])
        sides = np.where(cards.mates(self.seat)[rows], 1, -1)

        def margin(gains: Floats) -> Floats:
            total: Floats = (sides * gains).sum(axis=1, keepdims=True)
            return total

        unplayed, spread = waiting.sum(axis=1, keepdims=True), advisers.spread(self.rules)
        now = chance_ahead(spread, gain + margin(this_round), unplayed)
        later = chance_ahead(spread, (means - gain) / max(left, 1) + margin(pace), cards.seats)
        return self.stakes(rows, now, gain, this_round, spread) + left * (2 * later - 1)

    def stakes(
        self, rows: Ints, wins: Floats, gain: Floats, this_round: Floats, spread: float
    ) -> Floats:
        """[row, outcome]: what this round adds to the lead, given the chance that it `wins`."""
        return 2 * wins - 1


class Rallies(Books):
    """As `Books`, but only the team that serves can score. The other wins the serve."""

    unit = "game points"
    objective = _round_points("Expected points to gain on the other team", "0.6")
    facts = ("scored", "serve")

    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self.serve: Ints = np.full(len(cards.players), NOBODY)
        """[match]: a team."""

    def after_round(self, playing: Bools) -> None:
        cards, won = self.cards, self.round_winners(playing)
        theirs = self.gained.sum(axis=1, keepdims=True) - cards.team_sum(self.gained)
        ace = cards.team_sum(self.gained > theirs) > 0
        self.points += (won & (cards.team == self.serve[:, np.newaxis])) * (1 + ace)
        self.serve = np.where(won.any(axis=1), (cards.team * won).max(axis=1), self.serve)

    def resume(self, facts: Mapping[str, Any]) -> None:
        super().resume(facts)
        if self.round and "serve" not in facts:
            raise MatchError("Say who serves: --serve us, them or nobody.")
        ours = self.cards.team[0, self.seat]
        self.serve[0] = {"us": ours, "them": 1 - ours}.get(facts.get("serve", ""), NOBODY)

    def remarks(self, names: Sequence[str]) -> list[str]:
        serving = list(compress(names, self.cards.team[0] == self.serve[0]))
        return [f"Serving: {' and '.join(serving) or 'nobody yet'}."]

    def stakes(
        self, rows: Ints, wins: Floats, gain: Floats, this_round: Floats, spread: float
    ) -> Floats:
        mates, serve = self.cards.mates(self.seat)[rows], self.serve[rows, np.newaxis]
        serving = serve == self.cards.team[rows, self.seat, np.newaxis]
        receiving = ~serving & (serve != NOBODY)
        theirs = (this_round * ~mates).sum(axis=1, keepdims=True)
        best = np.maximum(gain, (self.gained[rows] * mates).max(axis=1, keepdims=True))
        unplayed = (self.waiting[rows] & ~mates).sum(axis=1, keepdims=True)
        ace = np.minimum(chance_ahead(spread, best - theirs - 1e-3, unplayed), wins)
        # Between equal teams, the one that serves next ends half a point ahead.
        next_serve = (wins - 0.5) * (self.rounds_left > 0)
        stakes: Floats = serving * (wins + ace) - receiving * (1 - wins) + next_serve
        return stakes


TOUCHDOWN, FIELD_GOAL, SAFETY = 7, 3, -2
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
def _football(rules: Rules) -> Core:
    changes = without_pay(rules, "payoffs", "bonuses") | {"wins": "highest", "times": "one"}
    changes["payoffs.no_score"] = {"when": "always", "pays": 0}
    for box, (pays, when) in _PLAYS.items():
        if box in rules.box_ids:
            changes[f"payoffs.{box}_play"] = {"boxes": box, "when": when, "pays": pays}
    changes["payoffs.bonus_yahtzee"] = {"when": ["all alike", "yahtzee made"], "pays": TOUCHDOWN}
    changes["bonuses.safety"] = {"counts": "zeros", "reach": 2, "pays": SAFETY}
    for name, bonus in rules.document.get("bonuses", {}).items():
        if any(total.name == name and total.pays for total in rules.totals):
            changes[f"bonuses.{name}"] = {**bonus, "pays": TOUCHDOWN}
    return Core(rules, "football points", changes)


class Football(Contest):
    """Two teams. Boxes score touchdowns and field goals, and a repeat costs the other team."""

    unit = "game points"
    objective = Objective(
        "own-points",
        "Expected game points still to come from your card",
        "your own points are solved exactly, but back-to-back scores count for this turn only, "
        "and the score of the match is left aside",
    )
    facts = ("previous",)
    minds_rivals = False
    counts_zeros = True

    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self.core = _football(self.rules)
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

    def _plays(self, rows: Ints, outcomes: Ints) -> tuple[Floats, Floats, Floats]:
        """[row, ending]: the points for the own team, the score, and what the other team loses."""
        known, place = self.core.rules.outcomes, (rows, self.seat, np.newaxis)
        bonus = self.cards.endings(rows, self.seat, outcomes).bonus
        counters = self.core.counters(self.cards.points[place])
        outcomes = self.core.outcomes[outcomes]
        _, _, points = known.apply(self.cards.filled[place], counters, outcomes)
        score = np.maximum(known.pays[known.flags(counters), outcomes], TOUCHDOWN * bonus)
        return points, score, score * (score == self.previous[place])

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
        points, score, taken = self._plays(rows, move.outcome[:, np.newaxis])
        self.points[rows] += np.where(self.cards.mates(self.seat)[rows], points, -taken)
        self.previous[rows, self.seat] = score[:, 0]

    def resume(self, facts: Mapping[str, Any]) -> None:
        if self.round and facts.get("previous") not in (0, FIELD_GOAL, TOUCHDOWN):
            raise MatchError(
                f"Say what your previous turn scored: --previous {TOUCHDOWN} for a touchdown, "
                f"{FIELD_GOAL} for a field goal, or 0."
            )
        self.previous[0, self.seat] = facts.get("previous", 0) * (self.round > 0)

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        core, place = self.core, (rows, self.seat)
        counters = core.counters(self.cards.points[place])
        own = mean_worth(advisers.core_table(core), self.cards.filled[place], counters)
        _, _, taken = self._plays(rows, np.arange(self.rules.outcomes.count)[np.newaxis])
        worth: Floats = own[:, core.outcomes] + taken
        return worth

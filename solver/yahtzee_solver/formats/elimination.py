"""Elimination within a game: the last player left wins."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.errors import MatchError, quote, suggest
from yahtzee_solver.formats.advisers import Advisers, Core, without_pay
from yahtzee_solver.formats.cards import NOBODY, Cards, Endings, Move, best_among
from yahtzee_solver.formats.contest import ONLY, Contest, Declared, Objective
from yahtzee_solver.formats.projection import chance_ahead, nth_best
from yahtzee_solver.rules.game import Rules


@cache
def _survival(rules: Rules) -> Core:
    changes = without_pay(rules, "payoffs", "bonuses") | {"wins": "highest", "times": "one"}
    return Core(rules, "survival", changes | {"lives": 1, "payoffs.survived": {"pays": 1}})


@cache
def _card_score(rules: Rules) -> Core:
    changes = without_pay(rules, "payoffs") | {"wins": "highest", "times": "one", "lives": 0}
    for name, bonus in rules.document.get("bonuses", {}).items():
        if bonus:
            changes[f"bonuses.{name}.pays"] = bonus.get("points", 0)
    return Core(rules, "card points", changes)


class Roulette(Contest):
    """A zero puts a player out. Between players who fill their cards, the card's score decides."""

    unit = "card points"
    objective = Objective(
        "survival",
        "Expected turns still to survive",
        "survival is solved exactly, and stands in for outlasting the other players",
    )
    minds_rivals = False

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        return rules

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
        score, place = _card_score(self.rules), (rows, self.seat)
        filled, known = self.cards.filled[place], score.rules.outcomes
        box = self.rules.outcomes.box[move.outcome]
        written = known.find(filled, move.hand, move.roll)[np.arange(len(rows)), box]
        _, _, points = known.apply(filled, score.counters(self.cards.points[place]), written)
        self.points[place] += points * ~ending.zero
        self.put_out(rows[ending.zero], self.seat, "a zero")

    def ranking(self) -> tuple[Array, ...]:
        return (self.points,)

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        core, place = _survival(self.rules), (rows, self.seat)
        counters = core.counters(self.cards.points[place])
        turns = mean_worth(advisers.core_table(core), self.cards.filled[place], counters)
        return turns[:, core.outcomes]

    def tie_break(self, means: Floats) -> Floats:
        return means + self.rules.outcomes.points


@cache
def _two_lives(rules: Rules) -> Core:
    return Core(rules, "two lives", {"lives": 2})


class Knockout(Contest):
    """The lowest total of each round is out; so are a second zero and a Yahtzee's victim."""

    objective = Objective(
        "win",
        "Chance to be the last player left",
        "each coming cut is modelled on its own, from the exact means of play with two lives. "
        "In simulated standard games it is off by 22 percentage points",
    )
    keys = ("out",)
    counts_zeros = True

    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self.victim: Ints = np.full(len(cards.players), NOBODY)
        """[match]: whom the player to move puts out with a Yahtzee."""

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        if rules.lowest_wins:
            raise MatchError(
                f"This format puts out the lowest score, which wins in {rules.label}. "
                "Choose other rules."
            )
        return super().adapt(rules)

    def _rivals(self, rows: Ints) -> Bools:
        rivals: Bools = self.active[rows] & (np.arange(self.cards.seats) != self.seat)
        return rivals

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
        struck = rows[ending.yahtzee]
        self.put_out(struck, self.victim[struck], "put out by a Yahtzee")
        second_zero = ending.zero & (self.cards.zeros[rows, self.seat] > 0) & ~self.over[rows]
        self.put_out(rows[second_zero], self.seat, "a second zero")

    def after_round(self, playing: Bools) -> None:
        lowest = best_among(playing, -self.cards.merit)
        lowest &= (lowest != playing).any(axis=1, keepdims=True)
        rows, seats = np.nonzero(lowest)
        self.put_out(rows, seats, "the lowest total")

    def resume(self, facts: Mapping[str, Any]) -> None:
        if (self.cards.zeros > 1).any():
            raise MatchError("A card with two zeros is out. Give only the players still in.")

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        cards, core, left = self.cards, _two_lives(self.rules), self.rounds_left
        table, counters = advisers.core_table(core), core.counters(cards.points[rows])
        own = mean_worth(table, cards.filled[rows, self.seat], counters[:, self.seat])
        endings, waiting, rivals = (
            cards.endings(rows, self.seat),
            self.waiting[rows],
            self._rivals(rows),
        )
        total = cards.merit[rows, self.seat, np.newaxis] + endings.gain
        own_pace = (own[:, core.outcomes] - endings.gain) / max(left, 1)
        pace = table.values_at(cards.filled[rows], counters) / np.maximum(left + waiting, 1)
        theirs = np.where(rivals, cards.merit[rows] + waiting * pace, -np.inf)

        loses_to_all, spread = np.ones_like(total), advisers.spread(self.rules)
        for seat in np.flatnonzero(rivals.any(axis=0)):
            margin, waits = theirs[:, seat, np.newaxis] - total, waiting[:, seat, np.newaxis]
            behind = chance_ahead(spread, margin, waits * 1)
            loses_to_all *= np.where(rivals[:, seat, np.newaxis], behind, 1)
        count = rivals.sum(axis=1)
        cuts = count[:, np.newaxis] - endings.yahtzee
        chance = np.where(cuts > 0, 1 - loses_to_all, 1)
        for cut in range(1, count.max()):
            ahead = min(cut, left)
            bar = nth_best(theirs + ahead * pace, np.maximum(count - cut, 1), spread * ahead**0.5)
            margin = total + ahead * own_pace - bar[:, np.newaxis]
            chance *= np.where(cut < cuts, chance_ahead(spread, margin, 2 * ahead + 1), 1)
        second_zero = endings.zero & (cards.zeros[rows, self.seat, np.newaxis] > 0)
        worth: Floats = chance * (~second_zero | (cuts == 0))
        return worth

    def _is_yahtzee(self, outcome: int) -> bool:
        return bool(self.cards.endings(ONLY, self.seat, np.array([[outcome]])).yahtzee[0, 0])

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        if outcome is None or "out" in notes or self._rivals(ONLY).sum() == 1:
            return {}
        return {"out": "Whom do you put out?"} if self._is_yahtzee(outcome) else {}

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        return {"out": np.where(self._rivals(rows), self.cards.merit[rows], -np.inf).argmax(axis=1)}

    def propose(self, rows: Ints, advisers: Advisers) -> Declared:
        """The rival whose total is expected to be highest when the last cut comes."""
        cards, core, rivals = self.cards, _two_lives(self.rules), self._rivals(rows)
        counters, waiting = core.counters(cards.points[rows]), self.waiting[rows]
        to_come = advisers.core_table(core).values_at(cards.filled[rows], counters)
        ahead = np.clip(rivals.sum(axis=1, keepdims=True) - 2, 0, self.rounds_left)
        share = (ahead + waiting) / np.maximum(self.rounds_left + waiting, 1)
        return {
            "out": np.where(rivals, cards.merit[rows] + share * to_come, -np.inf).argmax(axis=1)
        }

    def declare(self, rows: Ints, declared: Declared) -> None:
        self.victim[rows] = declared["out"]

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        if "out" not in notes:
            if self.asks(outcome, notes):
                raise MatchError("A Yahtzee puts another player out. Say whom, with out=NAME.")
            self.declare(ONLY, self.presume(ONLY, np.zeros(1)))
        elif outcome is None or self._is_yahtzee(outcome):
            self.victim[0] = self.read("out", notes["out"], names)
        else:
            raise MatchError(
                "Only a Yahtzee in its own box, or a bonus Yahtzee, puts a player out. Remove out=."
            )

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        rivals = self.choices(key, names)
        for name in rivals:
            if name.casefold() == text.strip().casefold():
                return names.index(name)
        raise MatchError(f"{quote(text)} is not a rival who is still in. {suggest(text, rivals)}")

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(compress(names, self._rivals(ONLY)[0]))

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        return names[value]

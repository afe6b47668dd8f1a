"""The strategies for games in which players are put out."""

from functools import cache

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.elimination import KnockoutReferee, RouletteReferee
from yahtzee_solver.formats.referees.referee import Declared
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.formats.strategies.projection import chance_ahead, nth_best, turn_spread
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.rules.game import Rules


@cache
def _survival(rules: Rules) -> Rescoring:
    changes = without_pay(rules, "payoffs", "bonuses") | {"wins": "highest", "times": "one"}
    return Rescoring(rules, "survival", changes | {"lives": 1, "payoffs.survived": {"pays": 1}})


class RouletteStrategy(FormatStrategy):
    """Plays to survive for as many turns as possible."""

    referee: RouletteReferee
    name, meaning = "survival", "Expected turns still to survive"
    estimate = "survival is solved exactly, and stands in for outlasting the other players"
    minds_rivals = False

    def worth(self, positions: Positions) -> Floats:
        return self.rescored_worth(_survival(self.rules), positions)

    def tie_break(self, positions: Positions) -> Floats:
        return super().tie_break(positions) + self.rules.outcomes.points


@cache
def _two_lives(rules: Rules) -> Rescoring:
    return Rescoring(rules, "two lives", {"lives": 2})


class KnockoutStrategy(FormatStrategy):
    """Plays to survive each of the coming cuts."""

    referee: KnockoutReferee
    name, meaning = "win", "Chance to be the last player left"
    estimate = (
        "each coming cut is modelled on its own, from the exact means of play with two lives. "
        "In simulated standard games it is off by 22 percentage points"
    )
    counts_zeros = True

    def worth(self, positions: Positions) -> Floats:
        rows = positions.game
        cards, variant, left = self.cards, _two_lives(self.rules), self.referee.rounds_left
        table, counters = (
            self.rescored_table(variant),
            variant.counters(cards.points[rows], cards.counters[rows]),
        )
        own = self.rescored_worth(variant, positions)
        effects = cards.effects(rows, self.seat)
        waiting, rivals = self.referee.waiting[rows], self.referee.rivals(rows)
        total = cards.merit[rows, self.seat, np.newaxis] + effects.gain
        own_pace = (own - effects.gain) / max(left, 1)
        pace = table.values_at(cards.filled[rows], counters) / np.maximum(left + waiting, 1)
        theirs = np.where(rivals, cards.merit[rows] + waiting * pace, -np.inf)

        loses_to_all, spread = np.ones_like(total), turn_spread(self.store)
        for seat in np.flatnonzero(rivals.any(axis=0)):
            margin, waits = theirs[:, seat, np.newaxis] - total, waiting[:, seat, np.newaxis]
            behind = chance_ahead(spread, margin, waits * 1)
            loses_to_all *= np.where(rivals[:, seat, np.newaxis], behind, 1)
        count = rivals.sum(axis=1)
        cuts = count[:, np.newaxis] - effects.yahtzee
        chance = np.where(cuts > 0, 1 - loses_to_all, 1)
        for cut in range(1, count.max()):
            ahead = min(cut, left)
            bar = nth_best(theirs + ahead * pace, np.maximum(count - cut, 1), spread * ahead**0.5)
            margin = total + ahead * own_pace - bar[:, np.newaxis]
            chance *= np.where(cut < cuts, chance_ahead(spread, margin, 2 * ahead + 1), 1)
        second_zero = effects.zero & (cards.zeros[rows, self.seat, np.newaxis] > 0)
        worth: Floats = chance * (~second_zero | (cuts == 0))
        return worth

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        """The rival with the highest total now."""
        return self._leading_rival(rows, self.cards.merit[rows])

    def _leading_rival(self, rows: Ints, totals: Floats) -> Declared:
        return {"out": np.where(self.referee.rivals(rows), totals, -np.inf).argmax(axis=1)}

    def propose(self, rows: Ints) -> Declared:
        """The rival whose total is expected to be highest when the last cut comes."""
        cards, variant, rivals = self.cards, _two_lives(self.rules), self.referee.rivals(rows)
        counters, waiting = (
            variant.counters(cards.points[rows], cards.counters[rows]),
            self.referee.waiting[rows],
        )
        to_come = self.rescored_table(variant).values_at(cards.filled[rows], counters)
        ahead = np.clip(rivals.sum(axis=1, keepdims=True) - 2, 0, self.referee.rounds_left)
        share = (ahead + waiting) / np.maximum(self.referee.rounds_left + waiting, 1)
        return self._leading_rival(rows, cards.merit[rows] + share * to_come)

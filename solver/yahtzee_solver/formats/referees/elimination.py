"""Elimination within a game: the last player left wins."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Ints
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import MatchError, quote, suggest
from yahtzee_solver.formats.cards import NOBODY, Scorecards, TurnEffects, best_among
from yahtzee_solver.formats.referees.referee import ONLY, Declared, Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import name_key
from yahtzee_solver.rules.game import Rules


@cache
def _card_score(rules: Rules) -> Rescoring:
    changes = without_pay(rules, "payoffs") | {"wins": "highest", "times": "one", "lives": 0}
    for name, bonus in rules.document.get("bonuses", {}).items():
        if bonus:
            changes[f"bonuses.{name}.pays"] = bonus.get("points", 0)
    return Rescoring(rules, "card points", changes)


class RouletteReferee(Referee):
    """A zero puts a player out. Between players who fill their cards, the card's score decides."""

    unit = "card points"
    allows_lives = True

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
        score = _card_score(self.rules)
        place = (rows, self.seat)
        filled = self.cards.filled[place]
        known = score.rules.outcomes
        counters = score.counters(self.cards.points[place], self.cards.counters[place])
        written = score.outcomes[move.outcome]
        if move.roll.any():  # a bonus may depend on the very dice
            box = known.box[written]
            written = known.find(filled, counters, move.hand, move.roll)[np.arange(len(rows)), box]
        _, _, points = known.apply(filled, counters, written)
        self.points[place] += points * ~ending.zero
        self.put_out(rows[ending.zero], self.seat, "a zero")

    def ranking(self) -> tuple[Array, ...]:
        return (self.points,)

    def resume(self, facts: Mapping[str, Any]) -> None:
        scored = _card_score(self.rules).rules
        totals = []
        for card in map(self.cards.position, range(self.cards.seats)):
            is_shown = len(card.card) == card.filled.bit_count() and all(card.card.values())
            totals.append(Position.from_card(scored, card.card).total if is_shown else None)
        self.is_known = None not in totals
        self.points[0] = [total or 0 for total in totals]


class KnockoutReferee(Referee):
    """The lowest total of each round is out; so are a second zero and a Yahtzee's victim."""

    keys = ("out",)

    def __init__(self, cards: Scorecards) -> None:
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

    def rivals(self, rows: Ints) -> Bools:
        rivals: Bools = self.active[rows] & (np.arange(self.cards.seats) != self.seat)
        return rivals

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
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

    def _is_yahtzee(self, outcome: int) -> bool:
        return bool(self.cards.effects(ONLY, self.seat, np.array([[outcome]])).yahtzee[0, 0])

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        if outcome is None or "out" in notes or self.rivals(ONLY).sum() == 1:
            return {}
        return {"out": "Whom do you put out?"} if self._is_yahtzee(outcome) else {}

    def declare(self, rows: Ints, declared: Declared) -> None:
        self.victim[rows] = declared.get("out", NOBODY)

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        if "out" not in notes:
            if self.asks(outcome, notes):
                raise MatchError("A Yahtzee puts another player out. Say whom, with out=NAME.")
            self.victim[0] = self.rivals(ONLY).argmax()
        elif outcome is None or self._is_yahtzee(outcome):
            self.victim[0] = self.read("out", notes["out"], names)
        else:
            raise MatchError(
                "Only a Yahtzee in its own box, or a bonus Yahtzee, puts a player out. Remove out=."
            )

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        rivals = self.choices(key, names)
        for name in rivals:
            if name_key(name) == name_key(text.strip()):
                return names.index(name)
        raise MatchError(f"{quote(text)} is not a rival who is still in. {suggest(text, rivals)}")

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(compress(names, self.rivals(ONLY)[0]))

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        return names[value]

"""A choice before the roll: a stake on the side of the card that the turn will score in."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import Field, MatchError, quote
from yahtzee_solver.formats.cards import Scorecards, TurnEffects
from yahtzee_solver.formats.referees.referee import ONLY, Declared, Referee
from yahtzee_solver.rules.game import Rules

LEAST_STAKE = 5
FINE = 20
LEFT = 0
RIGHT = 1
NO_BET = -1
SIDES = {"left": LEFT, "right": RIGHT, "none": NO_BET}
_SIDE_ALIASES = {"lhs": "left", "upper": "left", "rhs": "right", "lower": "right"}
MULTIPLES = (-1, 0, 1, 2)
"""All that `bet_returns` can be."""
_MOST_CASH = 1e15


def bet_returns(rules: Rules, outcomes: Ints, yahtzee: Bools, bonus: Bools) -> Floats:
    """[row, side, ending]: the multiple of the stake that is won."""
    known = rules.outcomes
    box = known.box[outcomes]
    points = known.points[outcomes]
    face = np.array([each.face or 0 for each in rules.boxes])[box]
    is_chance = np.array([each.kind == "chance" for each in rules.boxes])[box]
    left = np.select(
        [bonus, (face > 0) & (points >= 3 * face), yahtzee & (face == 0)], [2, 1, 0], -1
    )
    right = np.select([yahtzee, bonus, (face == 0) & (points > 0)], [2, 0, 1], -1)
    return np.stack([left * ~is_chance, right * ~is_chance], axis=1).astype(np.float64)


class WagersReferee(Referee):
    """The richest player wins, and one with no cash is out."""

    unit = "dollars"
    keys = ("side", "stake")
    facts = ("cash", "side", "stake")

    def __init__(self, cards: Scorecards, *, cash: int) -> None:
        super().__init__(cards)
        if not cash:
            raise MatchError("With no cash there is nothing to bet. Start with 1 or more.")
        self.points[:] = self.first_points = cash
        self.side: Ints = np.full(len(cards.players), NO_BET)
        self.stake: Floats = np.zeros(len(cards.players))
        self.has_spoken = False
        """In a real match, whether the player has yet declared a bet or declined to bet."""

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        if len({box.face is None for box in rules.boxes}) < 2:
            raise MatchError(
                f"A wager is on one of two sides of the card, and {rules.label} has only one. "
                "Choose other rules."
            )
        return super().adapt(rules)

    def returns(self, rows: Ints) -> Floats:
        """[row, side, outcome]: the multiple of the stake that this turn wins."""
        effects = self.cards.effects(rows, self.seat)
        every = np.arange(self.rules.outcomes.count)
        return bet_returns(self.rules, every, effects.yahtzee, effects.bonus)

    def winnings(self, rows: Ints, returns: Floats) -> Floats:
        """[row, ending]: what the declared bet wins, given its `returns`."""
        side = self.side[rows]
        won = self.stake[rows, np.newaxis] * returns[np.arange(len(rows)), side]
        return np.where(side[:, np.newaxis] == NO_BET, -FINE, won)

    def stakes(self, rows: Ints, wanted: Floats, seat: Ints | None = None) -> Floats:
        """[row, stake]: the nearest that a seat may bet, by default the one to move."""
        cash = self.points[rows, self.seat if seat is None else seat][:, np.newaxis]
        stakes: Floats = np.minimum(np.maximum(np.round(wanted), LEAST_STAKE), cash)
        return stakes

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
        returns = bet_returns(self.rules, move.outcome, ending.yahtzee, ending.bonus)
        won = self.winnings(rows, returns[..., np.newaxis])[:, 0]
        cash = np.clip(self.points[rows, self.seat] + won, 0, _MOST_CASH)
        self.points[rows, self.seat] = cash
        self.side[rows] = NO_BET
        self.has_spoken = False
        self.put_out(rows[cash == 0], self.seat, "no cash")

    def ranking(self) -> tuple[Array, ...]:
        return (self.points,)

    def resume(self, facts: Mapping[str, Any]) -> None:
        if self.round and "cash" not in facts:
            raise MatchError("Say what you have before this bet, with ", Field("cash"), ".")
        if not 0 < facts.get("cash", 1) <= _MOST_CASH:
            limits = f" is 1 to {_MOST_CASH:,.0f}. A player with none is out."
            raise MatchError(Field("cash"), limits)
        cash = facts.get("cash", self.first_points)
        self.points[0, self.seat] = cash
        self.is_known = self.is_known and cash == self.first_points
        self.hear({key: str(facts[key]) for key in self.keys if key in facts}, None, ())

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        if outcome is not None or self.has_spoken or notes.get("side") == "none":
            return {}
        questions = {"side": "Which side do you bet on, left or right?", "stake": "How much?"}
        return {key: question for key, question in questions.items() if key not in notes}

    def declare(self, rows: Ints, declared: Declared) -> None:
        self.side[rows] = declared["side"]
        self.stake[rows] = declared["stake"]

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        bet = {key: self.read(key, notes[key], names) for key in self.keys if key in notes}
        self.has_spoken = bool(bet)
        if len(bet) == len(self.keys):
            self.side[0] = bet["side"]
            self.stake[0] = bet["stake"]
        elif bet and bet.get("side") != NO_BET:
            raise MatchError("A bet has both a side and a stake. Give the one that is missing.")

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        word = text.strip().lower()
        if key == "side":
            if (side := _SIDE_ALIASES.get(word, word)) not in SIDES:
                raise MatchError(f"The side is left or right, not {quote(text)}.")
            return SIDES[side]
        least, cash = map(int, self.stakes(ONLY, np.array([0, np.inf]))[0])
        digits = word.strip("$ ")
        if word in ("all", "all in"):
            return cash
        if not (digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= cash):
            raise MatchError(
                f"The stake is whole dollars from {least} to {cash}, not {quote(text)}."
            )
        return int(digits)

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(SIDES) if key == "side" else ()

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        return list(SIDES)[value] if key == "side" else str(value)

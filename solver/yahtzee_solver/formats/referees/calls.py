"""A choice before the roll: the players take turns to call the box that all must fill."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Ints, members
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import Field, MatchError
from yahtzee_solver.formats.cards import Scorecards, TurnEffects
from yahtzee_solver.formats.referees.referee import Declared, Referee
from yahtzee_solver.io.boxes import find_box
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules

NO_CALL = -1


class CallsReferee(Referee):
    """A Yahtzee may go in its own box; the box that it skips is due when Yahtzee is called."""

    keys = ("call",)
    facts = ("call",)

    def __init__(self, cards: Scorecards) -> None:
        super().__init__(cards)
        self.call: Ints = np.full(len(cards.players), NO_CALL)
        self.caller: Ints = np.full(len(cards.players), self.round % cards.seats)
        self.uncalled: Ints = np.full(len(cards.players), self.rules.full_card)
        """[match]: the boxes that no earlier round has called, as bits."""

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        joker = rules.joker
        has_own_places = joker and joker.name != "forced" and len(joker.goes) > 1
        if rules.order or has_own_places or rules.yahtzee_boxes.bit_count() > 1:
            raise MatchError(
                f"In this format the calls decide where the dice go, and {rules.label} has its own "
                "rules for that. Choose other rules."
            )
        rules = super().adapt(rules)
        return change_rules(rules, joker="free") if joker and joker.name == "forced" else rules

    def due(self, rows: Ints, seat: int, call: Ints | int) -> Ints:
        """[row]: the box that a call asks of a seat."""
        unfilled = self.rules.full_card & ~self.cards.filled[rows, seat]
        due = np.where(unfilled >> call & 1, 1 << call, unfilled & ~self.uncalled[rows])
        box: Ints = np.bitwise_count(np.maximum(due, 1) - 1).astype(np.int64)
        return box

    def allowed(self, rows: Ints) -> Bools:
        known = self.rules.outcomes
        swap = known.all_alike & (self.rules.yahtzee_boxes >> known.box & 1 == 1)
        due = self.due(rows, self.seat, self.call[rows])
        allowed: Bools = (known.box == due[:, np.newaxis]) | swap
        return allowed

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
        obeyed = self.allowed(rows)[np.arange(len(rows)), move.outcome]
        self.put_out(rows[~obeyed], self.seat, "not the box that was called")

    def after_round(self, playing: Bools) -> None:
        self.uncalled &= ~(1 << np.maximum(self.call, 0))
        self.call[:] = NO_CALL
        seats = self.cards.seats
        after_caller = (np.arange(seats) - self.caller[:, np.newaxis] - 1) % seats
        self.caller = np.where(self.active, after_caller, seats).argmin(axis=1)

    def ranking(self) -> tuple[Array, ...]:
        return (self.cards.merit,)

    def resume(self, facts: Mapping[str, Any]) -> None:
        unfilled = self.rules.full_card & ~self.cards.filled[0, self.seat :]
        uncalled = int(np.bitwise_and.reduce(unfilled))
        if uncalled.bit_count() <= self.rounds_left:
            uncalled |= self.rules.yahtzee_boxes
        if uncalled.bit_count() <= self.rounds_left:
            raise MatchError("The cards have different boxes filled. Check them against the calls.")
        self.uncalled[0] = uncalled
        self.caller[0] = self.seat
        self.is_known &= not np.isnan(self.cards.total).any()
        if "call" in facts:
            box = find_box(self.rules, facts["call"])
            if not (uncalled | unfilled[0]) >> box & 1:
                raise MatchError(
                    f"{self.rules.boxes[box].title} is filled. Give ",
                    Field("call"),
                    " the box that you must fill: after a swap, the one that you skipped.",
                )
            self.call[0] = box

    def remarks(self, names: Sequence[str]) -> list[str]:
        if self.call[0] == NO_CALL:
            return [f"{names[self.caller[0]]} calls the box."]
        return [f"{names[self.caller[0]]} has called {self.rules.boxes[self.call[0]].title}."]

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        is_due = outcome is None and self.call[0] == NO_CALL and "call" not in notes
        return {"call": "Which box is called?"} if is_due else {}

    def deciders(self, rows: Ints) -> Ints:
        return self.caller[rows]

    def declare(self, rows: Ints, declared: Declared) -> None:
        self.call[rows] = declared.get("call", self.call[rows])

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        known = self.rules.outcomes
        if "call" in notes:
            call = self.read("call", notes["call"], names)
            if self.call[0] not in (NO_CALL, call):
                raise MatchError(
                    f"This round's call is already {self.rules.boxes[self.call[0]].title}. "
                    "Write call=BOX once, on the round's first turn."
                )
            self.call[0] = call
        elif self.call[0] == NO_CALL and outcome is not None:
            box = int(known.box[outcome])
            is_yahtzee = self.rules.yahtzee_boxes >> box & 1
            if is_yahtzee and known.all_alike[outcome] and self.rounds_left:
                raise MatchError("This Yahtzee does not show which box was called. Add call=BOX.")
            was_skipped = not self.uncalled[0] >> box & 1
            self.call[0] = members(self.rules.yahtzee_boxes)[0] if was_skipped else box

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        box = find_box(self.rules, text)
        if not self.uncalled[0] >> box & 1:
            titles = ", ".join(self.rules.boxes[b].title for b in members(int(self.uncalled[0])))
            raise MatchError(
                f"{self.rules.boxes[box].title} has been called. Choose from {titles}."
            )
        return box

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.rules.box_ids[box] for box in members(int(self.uncalled[0])))

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        return self.rules.box_ids[value]

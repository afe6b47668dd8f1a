"""A choice before the roll: the players take turns to call the box that all must fill."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.arrays import Array, Bools, Floats, Ints, members
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.advisers import Advisers, Core
from yahtzee_solver.formats.cards import Cards, Endings, Move
from yahtzee_solver.formats.contest import ONLY, Contest, Declared, Objective
from yahtzee_solver.io.boxes import find_box
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.writer import Content

NO_CALL = -1


@cache
def _called_boxes(rules: Rules) -> Core:
    order: dict[str, object] = {"boxes": list(rules.box_ids)}
    for box in members(rules.yahtzee_boxes):
        order["except"] = {"swap": {"boxes": rules.box_ids[box], "when": "made"}}
    return Core(rules, "called boxes", {"order": order})


def _solve(space: StateSpace, threads: int | None) -> Floats:
    from yahtzee_solver.engine.backward.called_boxes import solve_calls

    return solve_calls(space, threads)


class Calls(Contest):
    """A Yahtzee may go in its own box; the box that it skips is due when Yahtzee is called."""

    objective = Objective(
        "called-boxes",
        "Expected score still to come",
        "it is solved exactly for later calls that are made at random, and stands in for winning",
    )
    keys = ("call",)
    facts = ("call",)
    minds_rivals = False

    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self.call: Ints = np.full(len(cards.players), NO_CALL)
        self.caller: Ints = np.full(len(cards.players), self.round % cards.seats)
        self.uncalled: Ints = np.full(len(cards.players), self.rules.full_card)
        """[match]: a set of boxes, with this round's among them."""

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        if rules.order or rules.joker == "original" or rules.yahtzee_boxes.bit_count() > 1:
            raise MatchError(
                f"In this format the calls decide where the dice go, and {rules.label} has its own "
                "rules for that. Choose other rules."
            )
        return super().adapt(
            change_rules(rules, joker="free") if rules.joker == "forced" else rules
        )

    def _due(self, rows: Ints, seat: int, call: Ints | int) -> Ints:
        """[row]: the box that a call asks of a seat."""
        unfilled = self.rules.full_card & ~self.cards.filled[rows, seat]
        due = np.where(unfilled >> call & 1, 1 << call, unfilled & ~self.uncalled[rows])
        box: Ints = np.bitwise_count(np.maximum(due, 1) - 1).astype(np.int64)
        return box

    def allowed(self, rows: Ints) -> Bools:
        known = self.rules.outcomes
        swap = known.all_alike & (self.rules.yahtzee_boxes >> known.box & 1 == 1)
        due = self._due(rows, self.seat, self.call[rows])
        allowed: Bools = (known.box == due[:, np.newaxis]) | swap
        return allowed

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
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
        self.uncalled[0], self.caller[0] = uncalled, self.seat
        if "call" in facts:
            box = find_box(self.rules, facts["call"])
            if not (uncalled | unfilled[0]) >> box & 1:
                raise MatchError(
                    f"{self.rules.boxes[box].title} is filled. Give --call the box that you must "
                    "fill: after a swap, the one that you skipped."
                )
            self.call[0] = box

    def remarks(self, names: Sequence[str]) -> list[str]:
        if self.call[0] == NO_CALL:
            return [f"{names[self.caller[0]]} calls the box."]
        return [f"{names[self.caller[0]]} has called {self.rules.boxes[self.call[0]].title}."]

    def _values(self, advisers: Advisers) -> tuple[StateSpace, Floats]:
        content = Content("calls", "<f4", (("call", len(self.rules.boxes) + 1),))
        return advisers.stored(_called_boxes(self.rules), content, _solve)

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        space, values = self._values(advisers)
        filled, counters = self.cards.filled[rows, self.seat], self.cards.counters[rows, self.seat]
        # The core differs only in what is legal, so it has the game's own outcomes and counters.
        return self.rules.sign * mean_worth(Table(space, values[:, -1]), filled, counters)

    def _margins(self, rows: Ints, advisers: Advisers) -> Floats:
        """[row, box]: the caller's expected lead over the nearest rivals if the box is called."""
        cards, boxes = self.cards, np.arange(len(self.rules.boxes))
        space, values = self._values(advisers)
        states = space.index(cards.filled[rows], cards.counters[rows])
        finals = np.empty((len(rows), cards.seats, len(boxes)))
        for seat in range(cards.seats):
            for box in boxes.tolist():
                finals[:, seat, box] = values[states[:, seat], self._due(rows, seat, box)]
        finals = self.rules.sign * (finals + np.nan_to_num(cards.total[rows, :, np.newaxis]))
        is_caller = np.arange(cards.seats) == self.caller[rows, np.newaxis]
        rivals = (self.active[rows] & ~is_caller)[..., np.newaxis]
        best = np.where(rivals, finals, -np.inf).max(axis=1) if cards.seats > 1 else 0
        is_uncalled = self.uncalled[rows, np.newaxis] >> boxes & 1
        return np.where(is_uncalled, finals[is_caller] - best, -np.inf)

    @property
    def weighed_by(self) -> str:
        return "Expected lead at the end" if self.cards.seats > 1 else "Expected final score"

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        is_due = outcome is None and self.call[0] == NO_CALL and "call" not in notes
        return {"call": "Which box is called?"} if is_due else {}

    def deciders(self, rows: Ints) -> Ints:
        return self.caller[rows]

    def propose(self, rows: Ints, advisers: Advisers) -> Declared:
        if (self.call[rows] != NO_CALL).all():
            return {}
        return {"call": self._margins(rows, advisers).round(4).argmax(axis=1)}

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        if (self.call[rows] != NO_CALL).all():
            return {}
        is_uncalled = self.uncalled[rows, np.newaxis] >> np.arange(len(self.rules.boxes)) & 1
        counts = is_uncalled.cumsum(axis=1)
        return {"call": (counts > luck[:, np.newaxis] * counts[:, -1:]).argmax(axis=1)}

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

    def weigh(self, advisers: Advisers) -> list[dict[str, Any]]:
        margins = self._margins(ONLY, advisers)[0].round(4)
        boxes = sorted(members(int(self.uncalled[0])), key=lambda box: -margins[box])
        return [{"call": self.rules.box_ids[box], "value": float(margins[box])} for box in boxes]

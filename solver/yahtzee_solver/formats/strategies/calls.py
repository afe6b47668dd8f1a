"""Games in which the players call the boxes: their table, their model and their strategies."""

from functools import cache, cached_property
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, members
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.forecast import one_core_cost
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.referee import ONLY, Declared
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.model import WinModel
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.format import Content
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.spot_check import mean_equation
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table


@cache
def _called_boxes(rules: Rules) -> Rescoring:
    order: dict[str, object] = {"boxes": list(rules.box_ids)}
    for box in members(rules.yahtzee_boxes):
        order["except"] = {"swap": {"boxes": rules.box_ids[box], "when": "made"}}
    return Rescoring(rules, "called boxes", {"order": order})


def calls_equation(state: State, payoff: Floats, later: Floats) -> Floats:
    """A state's row, for the call that the game's order makes due."""
    row = np.full(later.shape[1], np.nan if state.unfilled else 0.0)
    for box in members(int(state.rules.due(np.array(state.filled)))):
        row[box] = mean_equation(state, payoff, later[:, -1])
    return row


@cache
def _problem(rules: Rules) -> TableProblem:
    root = State.start(_called_boxes(rules).rules)
    width = len(rules.boxes) + 1
    content = Content("calls", "<f4", calls_equation, (("call", width),))
    cost = one_core_cost(root, turns=width / 2, values=width, stored_bytes=content.state_bytes)
    return TableProblem(
        root, root.rules.label, content, cost, lambda root: compiled.CalledBoxRecurrence(root)
    )


def called_table(store: TableStore) -> Table:
    """A state's row has its mean once each box is due, and then its mean before a random call."""
    problem = _problem(store.rules)
    return store.for_rules(problem.root.rules).whole(problem)


def _box_variances(rules: Rules) -> Floats:
    """[box]: the variance of its payoff, in a turn that is played for that box alone."""
    pays = rules.outcomes.pays[0]
    variances = []
    for box in range(len(rules.boxes)):
        card = State(rules, rules.full_card ^ 1 << box, rules.first_counters)
        turn = SolvedTurn(card, (rules.sign * pays)[:, np.newaxis])
        variances.append(turn.outcome_chances(None, 1) @ pays**2 - turn.start[0] ** 2)
    return np.array(variances)


class CallsModel(WinModel):
    """The expected lead if later calls are random, beside the doubt in the open boxes."""

    referee: CallsReferee

    @cached_property
    def to_come(self) -> Floats:
        table = called_table(self.store)
        call = self.referee.call
        rows = np.arange(len(call))
        states = table.space.index(self.cards.filled, self.cards.counters)
        due = np.array([self.referee.due(rows, seat, np.maximum(call, 0)) for seat in self.seats])
        is_due = (call != NO_CALL) & (self.waits[:, np.newaxis] == 1)
        values: Floats = self.rules.sign * table.load()[states.T, np.where(is_due, due, -1)]
        return values

    def terms(self, us: int, rival: int) -> list[Floats]:
        variances = self.store.once("variances of boxes", lambda: _box_variances(self.rules))
        unfilled = ~self.cards.filled[:, [us, rival]].T
        doubt = np.zeros(unfilled.shape[1])
        for box, variance in enumerate(variances):
            doubt += (unfilled >> box & 1).sum(axis=0) * variance
        margin = self.lead(self.merit + self.to_come, us, rival) / np.sqrt(doubt + 0.25)
        return [margin, np.arcsinh(margin)]


class Caller(FormatStrategy):
    """Calls the box that `call_values` puts first."""

    referee: CallsReferee
    decimals: int
    """Calls whose values agree to so many decimals are tied, and go by the order of the card."""

    def call_values(self, rows: Ints, is_left: Bools) -> Floats:
        """[row, box]: what a call is worth to the caller, for the boxes that are left to call."""
        raise NotImplementedError

    def _by_call(self, rows: Ints) -> Floats:
        """The same, with -inf for a box that has been called."""
        boxes = np.arange(len(self.rules.boxes))
        is_left = self.referee.uncalled[rows, np.newaxis] >> boxes & 1 == 1
        return np.where(is_left, self.call_values(rows, is_left), -np.inf)

    def propose(self, rows: Ints) -> Declared:
        if (self.referee.call[rows] != NO_CALL).all():
            return {}
        return {"call": self._by_call(rows).round(self.decimals).argmax(axis=1)}

    def weigh(self) -> list[dict[str, Any]]:
        (values,) = self._by_call(ONLY)
        boxes = members(int(self.referee.uncalled[0]))
        ranked = sorted(boxes, key=lambda box: -values[box].round(self.decimals))
        return [{"call": self.rules.box_ids[box], "value": float(values[box])} for box in ranked]


class CallsWin(Caller, WinStrategy):
    """Calls the box that leaves the caller the largest share."""

    model = CallsModel
    decimals = 9

    @property
    def weighed_by(self) -> str:
        return "The caller's chance to win"

    def call_values(self, rows: Ints, is_left: Bools) -> Floats:
        callers = self.referee.caller[rows]
        shares = np.zeros(is_left.shape)
        for caller in set(callers.tolist()):
            row, box = np.nonzero(is_left & (callers[:, np.newaxis] == caller))
            copy = self.referee.select(rows[row])
            copy.declare(np.arange(len(row)), {"call": box})
            shares[row, box] = self.lookahead.shares(copy, caller)
        return shares


class CalledBoxes(Caller):
    """The stand-in: it plays for the best mean, and calls the box that gives the largest lead."""

    name = "called-boxes"
    meaning = "Expected score still to come"
    estimate = "it is exact if later calls are made at random, and stands in for winning."
    minds_rivals = False
    decimals = 4

    def worth(self, positions: Positions) -> Floats:
        def before_the_call() -> Mean:
            table = called_table(self.store)
            return Mean(Table(table.space, table.load()[:, -1].astype(np.float64)))

        # The variant differs only in what is legal, so it has the game's own outcomes and counters.
        return self.store.once("before the call", before_the_call).worth(positions)

    @property
    def weighed_by(self) -> str:
        return "Expected lead at the end" if self.cards.seats > 1 else "Expected final score"

    def call_values(self, rows: Ints, is_left: Bools) -> Floats:
        finals = self._finals(rows)
        is_caller = np.arange(self.cards.seats) == self.referee.caller[rows, np.newaxis]
        margins: Floats = finals[is_caller]
        if self.cards.seats > 1:
            is_rival = self.referee.active[rows] & ~is_caller
            margins -= np.where(is_rival[..., np.newaxis], finals, -np.inf).max(axis=1)
        return margins.round(self.decimals)

    def _finals(self, rows: Ints) -> Floats:
        """[row, seat, box]: the mean final total if the box is called, higher being better."""
        table = called_table(self.store)
        values = table.load()
        states = table.space.index(self.cards.filled[rows], self.cards.counters[rows])
        to_come = np.empty((len(rows), self.cards.seats, len(self.rules.boxes)))
        for seat in range(self.cards.seats):
            for box in range(len(self.rules.boxes)):
                to_come[:, seat, box] = values[states[:, seat], self.referee.due(rows, seat, box)]
        so_far = np.nan_to_num(self.cards.total[rows, :, np.newaxis])
        finals: Floats = self.rules.sign * (to_come + so_far)
        return finals

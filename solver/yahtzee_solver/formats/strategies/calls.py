"""The stand-in for games in which the players call the boxes."""

from functools import cache
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.engine.deferred import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import one_core_cost
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.referee import ONLY, Declared
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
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
    root, width = State.start(_called_boxes(rules).rules), len(rules.boxes) + 1
    content = Content("calls", "<f4", calls_equation, (("call", width),))
    cost = one_core_cost(root, turns=width / 2, values=width, stored_bytes=content.state_bytes)
    return TableProblem(
        root, root.rules.label, content, cost, lambda root: compiled.CalledBoxRecurrence(root)
    )


def called_table(store: TableStore) -> Table:
    """A state's row has its mean once each box is due, and then its mean before a random call."""
    problem = _problem(store.rules)
    return store.for_rules(problem.root.rules).whole(problem)


class CallsStrategy(FormatStrategy):
    """Plays for the best mean, and calls the box that gives the largest lead."""

    referee: CallsReferee
    name, meaning = "called-boxes", "Expected score still to come"
    estimate = (
        "it is solved exactly for later calls that are made at random, and stands in for winning"
    )
    minds_rivals = False

    def worth(self, positions: Positions) -> Floats:
        def before_the_call() -> Mean:
            table = called_table(self.store)
            return Mean(Table(table.space, table.load()[:, -1].astype(np.float64)))

        # The variant differs only in what is legal, so it has the game's own outcomes and counters.
        return self.store.once("before the call", before_the_call).worth(positions)

    def _margins(self, rows: Ints) -> Floats:
        """[row, box]: the caller's expected lead over the nearest rivals if the box is called."""
        cards, boxes = self.cards, np.arange(len(self.rules.boxes))
        space, values = called_table(self.store).space, called_table(self.store).load()
        states = space.index(cards.filled[rows], cards.counters[rows])
        finals = np.empty((len(rows), cards.seats, len(boxes)))
        for seat in range(cards.seats):
            for box in boxes.tolist():
                finals[:, seat, box] = values[states[:, seat], self.referee.due(rows, seat, box)]
        finals = self.rules.sign * (finals + np.nan_to_num(cards.total[rows, :, np.newaxis]))
        is_caller = np.arange(cards.seats) == self.referee.caller[rows, np.newaxis]
        rivals = (self.referee.active[rows] & ~is_caller)[..., np.newaxis]
        best = np.where(rivals, finals, -np.inf).max(axis=1) if cards.seats > 1 else 0
        is_uncalled = self.referee.uncalled[rows, np.newaxis] >> boxes & 1
        return np.where(is_uncalled, finals[is_caller] - best, -np.inf)

    @property
    def weighed_by(self) -> str:
        return "Expected lead at the end" if self.cards.seats > 1 else "Expected final score"

    def propose(self, rows: Ints) -> Declared:
        if (self.referee.call[rows] != NO_CALL).all():
            return {}
        return {"call": self._margins(rows).round(4).argmax(axis=1)}

    def weigh(self) -> list[dict[str, Any]]:
        margins = self._margins(ONLY)[0].round(4)
        boxes = sorted(members(int(self.referee.uncalled[0])), key=lambda box: -margins[box])
        return [{"call": self.rules.box_ids[box], "value": float(margins[box])} for box in boxes]

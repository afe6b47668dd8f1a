"""One turn from one state, in NumPy, so that advice need not load the compiler.

This is the recurrence of `kernel.turn`, and the policy of `forward.policy`. They are tested equal.
"""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns
from yahtzee_solver.engine.moves import NO_MOVE, Verdict, first_best, menu
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

_MOST_AT_ONCE = 1 << 14
"""In lanes times holds, so that a turn's arrays stay in the processor's cache."""


class SolvedTurn:
    """What every hand and hold of a turn is worth, given what each outcome is worth.

    `worth` is [outcome, lane], and higher is better. The lanes are solved side by side. To choose
    moves, give the objective's worth in the first lane and any tie-break in the second.
    """

    def __init__(self, state: State, worth: Floats) -> None:
        self.state, self.worth = state, worth
        rules, hands = state.rules, state.rules.hands
        rolls = np.arange(1, state.rolls + 1)[:, np.newaxis]
        found = state.find(np.arange(hands.count), rolls)
        self.outcomes: Ints = found
        """[roll - 1, hand, box]: the outcome, or `ILLEGAL`."""
        with_illegal = np.concatenate([worth, np.full((1, worth.shape[1]), -np.inf)])
        self.hands: Floats = with_illegal[found].max(axis=2)
        """[roll - 1, hand, lane]: with the best move."""
        self.holds: Floats = np.empty((state.rolls - 1, hands.holds, worth.shape[1]))
        """[roll - 1, hold, lane]: for holding these dice after that roll."""

        by_size = [hands.of_size(size) for size in range(rules.dice.number + 1)]
        for roll in reversed(range(state.rolls - 1)):
            holds = self.holds[roll]
            holds[: hands.count] = self.hands[roll + 1]
            for some in reversed(by_size[:-1]):
                holds[some] = holds[hands.larger[some]].mean(axis=1)
            best = holds.copy()
            for some in by_size[1:]:
                best[some] = np.maximum(best[some], best[hands.smaller[some]].max(axis=1))
            self.hands[roll] = np.maximum(self.hands[roll], best[: hands.count])
        self.start: Floats = np.einsum("h,hl->l", hands.chances, self.hands[0])
        """[lane]: before the first roll."""

    def options(self, hands: Ints, roll: int) -> tuple[Ints, Floats]:
        """The `menu` of some hands, and [hand, place, lane] each move's worth: -inf if illegal."""
        state = self.state
        moves, is_legal = menu(state.rules, state.filled, state.counter_array, hands, roll)
        boxes = self.outcomes.shape[2]
        worths = np.zeros((*moves.shape, self.worth.shape[1]))
        worths[:, :boxes] = self.worth[self.outcomes[roll - 1, hands]]
        if roll <= len(self.holds):
            worths[:, boxes:] = self.holds[roll - 1, moves[:, boxes:]]
        worths[~is_legal] = -np.inf
        return moves, worths

    def best_moves(self, roll: int) -> Ints:
        """[hand]: the best move on a roll."""
        hands = np.arange(self.state.rules.hands.count)
        moves, worths = self.options(hands, roll)
        return moves[hands, first_best(worths)]

    def judge(self, hands: Ints, rolls: Ints, made: Ints) -> Verdict:
        """The best move of some decisions of this turn, beside the move `made` in each."""
        found = []
        for hand, roll, move in zip(hands.tolist(), rolls.tolist(), made.tolist(), strict=True):
            (moves,), (worths,) = self.options(np.array([hand]), roll)
            best, by_move = first_best(worths), worths[:, 0]
            if move == NO_MOVE:
                worth = -np.inf
            else:
                worth = by_move[~move] if move < 0 else self.holds[roll - 1, move, 0]
            found.append((moves[best], by_move[best], worth, np.isfinite(by_move).sum()))
        return Verdict._make(map(np.array, zip(*found, strict=True)))

    def outcome_chances(self, hand: int | None, roll: int, move: int | None = None) -> Floats:
        """[outcome]: its chance under best play from a hand, or from before the first roll.

        `move` replaces the best move for that hand.
        """
        rules, hands = self.state.rules, self.state.rules.hands
        chances, flow = np.zeros(len(self.worth)), np.zeros(hands.holds)
        flow[: hands.count] = hands.chances if hand is None else np.arange(hands.count) == hand
        for now in range(1 if hand is None else roll, self.state.rolls + 1):
            is_given = move is not None and now == roll
            moves = np.full(hands.count, move) if is_given else self.best_moves(now)
            reach = flow[: hands.count]
            stops, rolls_on = (moves < 0) & (reach > 0), moves >= 0
            ends = self.outcomes[now - 1, stops, ~moves[stops]]
            chances += np.bincount(ends, reach[stops], len(chances))
            flow[:] = np.bincount(moves[rolls_on], reach[rolls_on], hands.holds)
            for some in map(hands.of_size, range(rules.dice.number)):
                np.add.at(flow, hands.larger[some], flow[some, np.newaxis] / rules.dice.sides)
        return chances


def value_turns(rules: Rules, filled: Ints, counters: Ints, worth: Floats) -> Floats:
    """[position]: the worth of its turn before the first roll, given [position, outcome]."""
    limits_moves = [counter.role != "bonus" for counter in rules.counters]
    firsts, kinds = distinct_columns(np.vstack([filled, counters.T[limits_moves]]))
    values, at_once = np.empty(len(filled)), _MOST_AT_ONCE // rules.hands.holds + 1
    for kind, first in enumerate(firsts):
        state = State(rules, int(filled[first]), tuple(counters[first].tolist()))
        alike = np.flatnonzero(kinds == kind)
        for some in np.split(alike, range(at_once, len(alike), at_once)):
            values[some] = SolvedTurn(state, worth[some].T).start
    return values

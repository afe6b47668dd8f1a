"""One turn from one state, in NumPy, so that advice need not load the compiler.

This is the recurrence of `kernel.turn`, and the policy of `forward.policy`. They are tested equal.
"""

from functools import cache, reduce

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns, members
from yahtzee_solver.engine.moves import NO_MOVE, Weighed, first_best, listed_holds, menu
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Hands
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.state import State

_Links = tuple[slice, Ints]
"""Some holds, and [link, hold] the others that each depends on."""

_MOST_AT_ONCE = 1 << 14
"""In lanes times holds, so that a turn's arrays stay in the processor's cache."""


class SolvedTurn:
    """What every hand and hold of a turn is worth, given what each outcome is worth.

    `worth` is [outcome, lane], and higher is better. The lanes are solved side by side. To choose
    moves, give the objective's worth in the first lane and any tie-break in the second.
    """

    def __init__(self, state: State, worth: Floats) -> None:
        self.state = state
        self.worth = worth
        hands = state.rules.hands
        self.outcomes: Ints = _outcomes_of_hands(state)
        """[roll - 1, hand, box]: the outcome, or `ILLEGAL`."""
        self.hands: Floats = self._best_stops()
        """[roll - 1, hand, lane]: with the best move."""
        self.holds: Floats = np.empty((state.rolls - 1, hands.holds, worth.shape[1]))
        """[roll - 1, hold, lane]: for holding these dice after that roll."""

        share = 1 / hands.dice.sides
        to_smaller, to_larger = _passes(hands)
        for roll in reversed(range(state.rolls - 1)):
            holds = self.holds[roll]
            holds[: hands.count] = self.hands[roll + 1]
            for some, larger in to_smaller:  # The sum is taken in the compiled turn's order.
                holds[some] = reduce(np.add, holds.take(larger, axis=0)) * share
            best = holds.copy()
            for some, within in to_larger:
                best[some] = np.maximum.reduce(best.take(within, axis=0))
            np.maximum(self.hands[roll], best[: hands.count], out=self.hands[roll])
        self.start: Floats = np.einsum("h,hl->l", hands.chances, self.hands[0])
        """[lane]: before the first roll."""

    def _best_stops(self) -> Floats:
        """[roll - 1, hand, lane]: the worth of the best box."""
        with_illegal = np.concatenate([self.worth, np.full((1, self.worth.shape[1]), -np.inf)])
        by_box = self.outcomes.transpose(2, 0, 1)
        stops: Floats = np.maximum.reduce(with_illegal.take(by_box, axis=0))
        return stops

    def legal_moves(self, hand: int, roll: int) -> list[int]:
        """The moves of one decision, as a `Menu` has them."""
        outcomes = self.outcomes[roll - 1, hand].tolist()
        moves = [~outcome for outcome in outcomes if outcome != ILLEGAL]
        if roll <= len(self.holds):
            moves += listed_holds(self.state.rules.outcomes, np.array([hand]))[0].tolist()
        return moves

    def worths_of(self, moves: list[int], roll: int) -> Floats:
        """[place, lane]: what some `legal_moves` are worth."""
        stops = self.worth.take([~move for move in moves if move < 0], axis=0)
        if len(stops) == len(moves):
            return stops
        return np.concatenate([stops, self.holds[roll - 1].take(moves[len(stops) :], axis=0)])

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

    def judge(self, hands: Ints, rolls: Ints, made: Ints) -> Weighed:
        """The best move of some decisions of this turn, beside the move `made` in each."""
        found = []
        for hand, roll, move in zip(hands.tolist(), rolls.tolist(), made.tolist(), strict=True):
            (moves,), (worths,) = self.options(np.array([hand]), roll)
            best = first_best(worths)
            by_move = worths[:, 0]
            if move == NO_MOVE:
                worth = -np.inf
            else:
                worth = by_move[~move] if move < 0 else self.holds[roll - 1, move, 0]
            found.append((moves[best], by_move[best], worth, np.isfinite(by_move).sum()))
        return Weighed._make(map(np.array, zip(*found, strict=True)))

    def outcome_chances(self, hand: int | None, roll: int, move: int | None = None) -> Floats:
        """[outcome]: its chance under best play from a hand, or from before the first roll.

        `move` replaces the best move for that hand.
        """
        rules = self.state.rules
        hands = self.state.rules.hands
        chances = np.zeros(len(self.worth))
        flow = np.zeros(hands.holds)
        flow[: hands.count] = hands.chances if hand is None else np.arange(hands.count) == hand
        for now in range(1 if hand is None else roll, self.state.rolls + 1):
            is_given = move is not None and now == roll
            moves = np.full(hands.count, move) if is_given else self.best_moves(now)
            reach = flow[: hands.count]
            stops = (moves < 0) & (reach > 0)
            rolls_on = moves >= 0
            ends = self.outcomes[now - 1, stops, ~moves[stops]]
            chances += np.bincount(ends, reach[stops], len(chances))
            flow[:] = np.bincount(moves[rolls_on], reach[rolls_on], hands.holds)
            for some in map(hands.of_size, range(rules.dice.number)):
                np.add.at(flow, hands.larger[some], flow[some, np.newaxis] / rules.dice.sides)
        return chances


def _outcomes_of_hands(state: State) -> Ints:
    """[roll - 1, hand, box]: `state.find` for every hand on every roll."""
    rules = state.rules
    outcomes = state.rules.outcomes
    marks = outcomes.marks(state.filled, state.counter_array)
    cases = outcomes.cases.find(marks, np.arange(rules.hands.count))
    due = rules.scalar.due(state.filled)
    by_box = np.full((len(rules.boxes), state.rolls, len(cases)), ILLEGAL)
    for box in members(state.unfilled):
        by_box[box] = outcomes.table[: state.rolls, due >> box & 1, :, box].take(cases, axis=1)
    return by_box.transpose(1, 2, 0)


@cache
def _passes(hands: Hands) -> tuple[list[_Links], list[_Links]]:
    """The holds of each size from the largest down with those of one die more, and from the
    smallest up with themselves and those of one die fewer."""
    by_size = [hands.of_size(size) for size in range(hands.dice.number + 1)]
    within = np.column_stack([np.arange(hands.holds), hands.smaller])
    to_smaller = [(some, hands.larger[some].T.copy()) for some in reversed(by_size[:-1])]
    to_larger = [(some, within[some].T.copy()) for some in by_size[1:]]
    return to_smaller, to_larger


def value_turns(rules: Rules, filled: Ints, counters: Ints, worth: Floats) -> Floats:
    """[position]: the worth of its turn before the first roll, given [position, outcome]."""
    limits_moves = [counter.role != "bonus" for counter in rules.counters]
    firsts, kinds = distinct_columns(np.vstack([filled, counters.T[limits_moves]]))
    values = np.empty(len(filled))
    at_once = _MOST_AT_ONCE // rules.hands.holds + 1
    for kind, first in enumerate(firsts):
        state = State(rules, int(filled[first]), tuple(counters[first].tolist()))
        alike = np.flatnonzero(kinds == kind)
        for some in np.split(alike, range(at_once, len(alike), at_once)):
            values[some] = SolvedTurn(state, worth[some].T).start
    return values

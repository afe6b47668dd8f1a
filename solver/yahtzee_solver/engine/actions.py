"""Decisions as arrays for programs that learn: what they see, and their moves as numbers.

An *action* is a box's number or, counting on after the boxes, a subset of the dice to hold. Bit `i`
of a subset keeps the `i`-th die in rising order. Unlike moves, the actions are the same for every
hand, so that they can be the outputs of a network.
"""

from functools import cache, cached_property, lru_cache

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.games import Decisions
from yahtzee_solver.engine.moves import first_best, listed_holds
from yahtzee_solver.errors import PositionError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import NO_DIE, Hands
from yahtzee_solver.rules.outcomes import ILLEGAL


def subsets(dice: int) -> Ints:
    """[subset, die]: 1 if it keeps the die."""
    kept: Ints = np.arange(1 << dice)[:, np.newaxis] >> np.arange(dice) & 1
    return kept


def count_actions(rules: Rules) -> int:
    return len(rules.boxes) + (1 << rules.dice.number)


@cache
def moves_by_action(hands: Hands, boxes: int) -> Ints:
    """[hand, action]: the move."""
    faces = hands.faces[: hands.count, np.newaxis]
    holds = hands.find(np.where(subsets(hands.dice.number), faces, NO_DIE))
    return np.hstack([np.tile(~np.arange(boxes), (hands.count, 1)), holds])


def moves_of(rules: Rules, hands: Ints, actions: Ints) -> Ints:
    moves = moves_by_action(rules.hands, len(rules.boxes))
    found: Ints = moves.take(hands * moves.shape[1] + actions)
    return found


def actions_of(rules: Rules, hands: Ints, moves: Ints) -> Ints:
    """The first action that makes each move."""
    actions: Ints = (
        moves_by_action(rules.hands, len(rules.boxes))[hands] == moves[:, None]
    ).argmax(axis=1)
    return actions


def best_actions(rules: Rules, hands: Ints, values: Floats) -> Ints:
    """[decision]: the action of the move that advice puts first, given [decision, action] each
    one's value, or NaN."""
    actions = _menu_actions(rules)[hands]
    worths = np.nan_to_num(rules.sign * np.take_along_axis(values, actions, 1), nan=-np.inf)
    best: Ints = actions[np.arange(len(hands)), first_best(worths[..., np.newaxis])]
    return best


@lru_cache(maxsize=4)
def _menu_actions(rules: Rules) -> Ints:
    """[hand, place]: the first action that makes each move of its menu, padded with the first."""
    hands = np.arange(rules.hands.count)
    boxes = np.tile(np.arange(len(rules.boxes)), (len(hands), 1))
    holds = listed_holds(rules.outcomes, hands)
    by_place = [np.where(each >= 0, actions_of(rules, hands, each), 0) for each in holds.T]
    return np.column_stack([boxes, *by_place])


@cache
def observed_dice(hands: Hands, first: int) -> Floats:
    """[hand, feature]: from the `first` feature on, 1 for the side that each die shows."""
    shows = hands.numbers[..., np.newaxis] == np.arange(1, hands.dice.sides + 1)
    return np.pad(shows.reshape(hands.count, -1), ((0, 0), (first, 0))).astype(np.float32)


class DecisionBatch:
    """Many decisions, as a strategy of your own gets them. Each array has a row for each.

    An array is worked out when it is first read, so a strategy pays only for what it uses.
    """

    def __init__(self, rules: Rules, decisions: Decisions) -> None:
        self.rules = rules
        self._positions = decisions.positions
        self._hands = decisions.hands
        self.filled: Ints = decisions.positions.filled
        """Bit `i` is set if box `i` is filled."""
        self.roll: Ints = decisions.rolls
        self._where = self.filled, self._positions.counters, self._hands, self.roll

    def __len__(self) -> int:
        return len(self.roll)

    def __repr__(self) -> str:
        return f"<DecisionBatch of {len(self):,} in {self.rules.label}>"

    @cached_property
    def dice(self) -> Ints:
        """[decision, die]: the numbers in rising order, or of painted dice in the dice's order."""
        return self.rules.hands.numbers.take(self._hands, axis=0)

    @cached_property
    def rolls_left(self) -> Ints:
        """How often the dice may still be rolled, spare rolls included."""
        return self.rules.outcomes.rolls(self._positions.counters) - self.roll

    @cached_property
    def open(self) -> Bools:
        """[decision, box]"""
        return self._by_box(~self.filled)

    @cached_property
    def counters(self) -> dict[str, Ints]:
        """The game's running totals by name. Each stops at its goal."""
        names = (counter.name for counter in self.rules.counters)
        return dict(zip(names, self._positions.counters.T, strict=True))

    @cached_property
    def points(self) -> Ints:
        """[decision, box]: the card points that the dice would score, or -1 if that is illegal."""
        outcomes = self.rules.outcomes
        return np.append(outcomes.points, -1).take(outcomes.find(*self._where))

    @cached_property
    def action_mask(self) -> Bools:
        """[decision, action]: whether it is legal."""
        mask = np.empty((len(self), count_actions(self.rules)), bool)
        boxes = len(self.rules.boxes)
        mask[:, :boxes] = self._by_box(self.rules.outcomes.legal_boxes(*self._where))
        mask[:, boxes:] = (self.rolls_left > 0)[:, np.newaxis]
        return mask

    @cached_property
    def observation(self) -> Floats:
        """[decision, feature]: the open boxes, the counters, the rolls left and each die's side."""
        rules = self.rules
        boxes = len(self.rules.boxes)
        shares = [*zip(self._positions.counters.T, rules.outcomes.goals.tolist(), strict=True)]
        shares.append((self.rolls_left, rules.most_rolls - 1))
        seen: Floats = observed_dice(rules.hands, boxes + len(shares)).take(self._hands, axis=0)
        seen[:, :boxes] = self.open
        for feature, (values, most) in enumerate(shares, start=boxes):
            seen[:, feature] = values / max(most, 1)
        return seen

    def hold(self, keep: Bools) -> Ints:
        """The actions that hold the dice marked in `keep`, which is [decision, die]."""
        marks = np.asarray(keep, dtype=bool)
        bits = 1 << np.arange(self.rules.dice.number)
        if marks.shape[-1:] != bits.shape:
            raise PositionError(
                f"`hold` got the shape {marks.shape}. Give it a truth value for each die of each "
                f"decision, in the shape of `dice`: {self.dice.shape}."
            )
        actions: Ints = len(self.rules.boxes) + marks @ bits
        return actions

    def _by_box(self, boxes: Ints) -> Bools:
        """[decision, box]: some sets of boxes, spelt out."""
        kind = np.min_scalar_type(self.rules.full_card).newbyteorder("<")
        bits = np.unpackbits(boxes.astype(kind).view(np.uint8), bitorder="little")
        return bits.reshape(-1, 8 * kind.itemsize)[:, : len(self.rules.boxes)].view(bool)


def are_legal(rules: Rules, decisions: Decisions, moves: Ints) -> Bools:
    """[decision]: whether a box or a hold from its hand may be chosen."""
    positions, hands, rolls = decisions
    is_legal: Bools = rolls < rules.outcomes.rolls(positions.counters)
    stops = np.flatnonzero(moves < 0)
    where = (
        positions.filled[stops],
        positions.counters.take(stops, axis=0),
        hands[stops],
        rolls[stops],
    )
    is_legal[stops] = rules.outcomes.find_in(~moves[stops], *where) != ILLEGAL
    return is_legal

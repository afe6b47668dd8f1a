"""The turn starts that a position can still reach, numbered.

A *state* is a set of filled boxes and a value for each counter. States are numbered level by
level, from the full card back to the root, so that a level needs only the one before it. The
states of one set of boxes lie side by side, one for each combination of the counters' *slots*.
Only values that can occur have a slot, and values with the same future share one: a bonus out
of reach is as good as a bonus paid. The bank of spare rolls has a slot for every size up to the
most that so many turns can save.
"""

import math
from functools import cached_property
from typing import Literal

import numpy as np

from yahtzee_solver.arrays import Bools, Ints, members
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.state import State

MOST_OPEN_BOXES = 22
MOST_SLOTS = 1 << 25
"""A bound on one counter's table: its goal, times the subsets of its boxes."""
UNREACHABLE = -1
Merging = Literal["none", "settled", "twins"]
"""Which values of a running total share a slot.

Stored tables merge those whose bonuses are settled. *Twins* also have the same future: with only
Sixes open, to lack 7 points is as good as to lack 12.
"""


def over_subsets(weights: list[int]) -> Ints:
    """[subset]: the sum of the weights whose bits are set."""
    sums = np.zeros(1 << len(weights), dtype=np.int64)
    for bit, weight in enumerate(weights):
        np.add(sums[: 1 << bit], weight, out=sums[1 << bit : 2 << bit])
    return sums


class Slots:
    """One counter's slots, for each *group* of cards on which it can have the same values."""

    weights: dict[int, int]
    """[open box]: what filling it adds to the number of a card's group."""
    reachable: Bools
    """[group, value]"""
    slot: Ints
    """[group, value]: its slot, or `UNREACHABLE`."""
    width: Ints
    """[group]: how many slots it has."""

    @cached_property
    def value(self) -> Ints:
        """[group, slot]: the highest value that has the slot."""
        groups, values = np.nonzero(self.reachable)
        table = np.zeros_like(self.slot)
        np.maximum.at(table, (groups, self.slot[groups, values]), values.astype(table.dtype))
        return table


class TotalSlots(Slots):
    """The slots of a running total. A group is a subset of its boxes that are open at the root."""

    def __init__(self, root: State, number: int, merging: Merging = "settled") -> None:
        counter = root.rules.counters[number]
        outcomes = root.rules.outcomes
        boxes = members(counter.boxes & root.unfilled)
        goal = counter.goal
        self.weights = {box: 1 << bit for bit, box in enumerate(boxes)}
        steps = [set(outcomes.steps[outcomes.of_box[box], number].tolist()) for box in boxes]

        reachable = np.zeros((1 << len(steps), goal + 1), dtype=bool)
        reachable[0, root.counters[number]] = True
        for bit, sizes in enumerate(steps):
            before = reachable[: 1 << bit]
            after = reachable[1 << bit : 2 << bit]
            for size in sizes:
                after[:, size:] |= before[:, : goal + 1 - size]
                after[:, goal] |= before[:, goal - size :].any(axis=1)
        self.reachable = reachable

        still_to_gain = over_subsets([max(sizes) for sizes in steps])[::-1, np.newaxis]
        values = np.arange(goal + 1)
        tiers = [tier.reach for tier in counter.tiers]
        next_goal = np.array([*tiers, goal])[np.searchsorted(tiers, values, side="right")]
        settled = values + still_to_gain < next_goal
        settled[:, goal] = counter.role == "bonus"
        settled &= merging != "none"
        alone = is_new = reachable & ~settled
        if merging == "twins":
            kinds = np.where(alone, _count_thresholds(steps, [*tiers, goal]), -1)
            is_new = np.diff(np.maximum.accumulate(kinds, axis=1), prepend=-1) > 0
        has_settled = np.asarray((reachable & settled).any(axis=1))
        own_slot = np.cumsum(is_new, axis=1) - 1 + has_settled[:, np.newaxis]
        self.slot = np.where(reachable, own_slot * alone, UNREACHABLE).astype(np.int16)
        self.width = is_new.sum(axis=1) + has_settled


def _count_thresholds(steps: list[set[int]], goals: list[int]) -> Ints:
    """[group, value]: how many values up to it fall short of a goal by a sum of open boxes."""
    top = max(goals)
    is_threshold = np.zeros((1 << len(steps), top + 1), dtype=bool)
    is_threshold[0, goals] = True
    for bit, sizes in enumerate(steps):
        for size in sizes | {0}:
            is_threshold[1 << bit : 2 << bit, : top + 1 - size] |= is_threshold[: 1 << bit, size:]
    return np.cumsum(is_threshold[::-1], axis=1)


class BankSlots(Slots):
    """The slots of the bank of spare rolls. A group is the number of turns since the root."""

    def __init__(self, root: State) -> None:
        self.weights = dict.fromkeys(members(root.unfilled), 1)
        self.width = np.array([bank_sizes(root, turns) for turns in range(len(self.weights) + 1)])
        values = np.arange(root.rules.counters[-1].goal + 1)
        self.reachable = values < self.width[:, np.newaxis]
        self.slot = np.where(self.reachable, values, UNREACHABLE).astype(np.int16)


def bank_sizes(root: State, turns: int) -> int:
    """How many sizes the bank of spare rolls can have, so many turns after `root`."""
    rules = root.rules
    return root.spare + rules.most_spare(turns) - rules.spare_rolls + 1


def estimate_states(root: State) -> int:
    """The size of the space from `root`, without building it.

    Exact if no two counters share a box. A counter too large to list counts with all its values.
    """
    boxes = root.unfilled.bit_count()
    states = float(2**boxes)
    turns = boxes / 2
    for number, counter in enumerate(root.rules.counters):
        own = (counter.boxes & root.unfilled).bit_count()
        if counter.role == "bank":
            states *= root.spare + 1 + turns * (bank_sizes(root, 1) - bank_sizes(root, 0))
        elif (counter.goal + 1) << own > MOST_SLOTS >> 4:
            states *= counter.goal + 1
        else:
            width = TotalSlots(root, number).width
            states *= float(width.mean())
            # The bank grows with the mean number of turns played, over all the states.
            turns += float(
                np.average(np.bitwise_count(np.arange(len(width))), None, width) - own / 2
            )
    return round(states)


def check_size(root: State) -> None:
    """Raise `TooLargeError` if the states from `root` are too many even to number."""
    rules = root.rules
    open_boxes = root.unfilled.bit_count()
    slots = [(each.goal + 1) << (each.boxes & root.unfilled).bit_count() for each in rules.counters]
    if open_boxes > MOST_OPEN_BOXES:
        limit = f"{open_boxes} boxes are open, and the limit is {MOST_OPEN_BOXES}"
    elif max(slots, default=0) > MOST_SLOTS:
        limit = f"a running total has {max(slots):,} settings, and the limit is {MOST_SLOTS:,}"
    else:
        return
    size = f"about {estimate_states(root):.2g} states"
    raise TooLargeError(f"{rules.label} is too large to solve ({size}): {limit}. Use fewer boxes.")


class StateSpace:
    """The states that can follow a root position: all of them if it is a new game.

    A *card* is a set of filled boxes, counting only those that are open at the root: bit `i`
    stands for box `boxes[i]`. From a new game, a card is the same as a `filled` mask.
    """

    def __init__(self, root: State, merging: Merging = "settled") -> None:
        check_size(root)
        self.root = root
        self._merging = merging
        self.rules = root.rules
        self.boxes = members(root.unfilled)
        self.slots = [
            BankSlots(root) if counter.role == "bank" else TotalSlots(root, number, merging)
            for number, counter in enumerate(root.rules.counters)
        ]

        self.groups: list[Ints] = []
        """[counter][card]: the group."""
        self.sizes: Ints = np.ones(1 << len(self.boxes), dtype=np.int64)
        """[card]: how many states it has."""
        for slots in self.slots:
            self.groups.append(over_subsets([slots.weights.get(box, 0) for box in self.boxes]))
            self.sizes *= slots.width[self.groups[-1]]

        self.levels = len(self.boxes) + 1
        """Level `n` has the states with `n` boxes still open."""
        self._cards = np.argsort(np.bitwise_count(np.arange(len(self.sizes))[::-1]), kind="stable")
        starts = np.concatenate([[0], np.cumsum(self.sizes[self._cards])])
        self.first: Ints = np.empty_like(self.sizes)
        """[card]: the number of its first state."""
        self.first[self._cards] = starts[:-1]
        self.count = int(starts[-1])
        counts = [math.comb(len(self.boxes), level) for level in range(self.levels)]
        self._card_bounds: list[int] = np.cumsum([0, *counts]).tolist()
        self._state_bounds: list[int] = starts[self._card_bounds].tolist()

    def __reduce__(self) -> tuple[object, tuple[State, Merging]]:
        return StateSpace, (self.root, self._merging)

    def cards(self, level: int) -> Ints:
        """The cards of a level, in the order of their states."""
        return self._cards[self._card_bounds[level] : self._card_bounds[level + 1]]

    def states(self, level: int) -> range:
        """The numbers of a level's states."""
        return range(*self._state_bounds[level : level + 2])

    def filled(self, cards: Ints) -> Ints:
        """Cards as masks of all the filled boxes."""
        if not self.root.filled:
            return cards
        bits = (cards[..., np.newaxis] >> np.arange(len(self.boxes)) & 1) << np.array(
            self.boxes, int
        )
        filled: Ints = bits.sum(axis=-1) | self.root.filled
        return filled

    def kernel_cards(self, cards: Ints) -> Ints:
        """[i]: a card, its marks, its due boxes, and the first and the end of some of its states.

        Those states have the same moves, so a card has a row for each setting of its marked flags.
        """
        outcomes = self.rules.outcomes
        runs = np.ones_like(cards)
        for slots, groups in zip(self.slots[: outcomes.marked], self.groups, strict=False):
            runs = runs * slots.width[groups[cards]]
        run = np.arange(runs.sum()) - np.repeat(np.cumsum(runs) - runs, runs)
        size = np.repeat(self.sizes[cards] // runs, runs)
        cards = np.repeat(cards, runs)
        marks = filled = self.filled(cards)
        if outcomes.marked:
            marks = outcomes.marks(*self.describe(self.first[cards] + run * size))
        return np.column_stack([cards, marks, self.rules.due(filled), run * size, (run + 1) * size])

    def cards_after(self, cards: Ints) -> Ints:
        """The cards with one box more filled than one of `cards`, in the order of their states."""
        after = cards[:, np.newaxis] | 1 << np.arange(len(self.boxes))
        return np.unique(after[after != cards[:, np.newaxis]])

    def card(self, filled: Ints) -> Ints:
        """Masks of all the filled boxes as cards."""
        if not self.root.filled:
            return filled
        bits = filled[..., np.newaxis] >> np.array(self.boxes, int) & 1
        cards: Ints = (bits << np.arange(len(self.boxes))).sum(axis=-1)
        return cards

    def index(self, filled: Ints | int, counters: Ints) -> Ints:
        """The number of each state, or `UNREACHABLE`. `counters` is [..., counter]."""
        filled = np.asarray(filled)
        cards = self.card(filled)
        within = np.zeros(np.broadcast_shapes(cards.shape, counters.shape[:-1]), dtype=np.int64)
        exists = filled & self.root.filled == self.root.filled
        for number, (slots, groups) in enumerate(zip(self.slots, self.groups, strict=True)):
            group = groups[cards]
            slot = slots.slot[group, counters[..., number]]
            within = within * slots.width[group] + slot
            exists = exists & (slot != UNREACHABLE)
        return np.where(exists, self.first[cards] + within, UNREACHABLE)

    def describe(self, states: Ints) -> tuple[Ints, Ints]:
        """The inverse of `index`: the filled boxes, and counters that stand for each state."""
        cards = self._cards[np.searchsorted(self.first[self._cards], states, side="right") - 1]
        within = states - self.first[cards]
        counters = np.empty((*states.shape, len(self.slots)), dtype=np.int64)
        for number in reversed(range(len(self.slots))):
            group = self.groups[number][cards]
            within, slot = np.divmod(within, self.slots[number].width[group])
            counters[..., number] = self.slots[number].value[group, slot]
        return self.filled(cards), counters

    def index_of(self, state: State) -> Ints:
        """The number of one state, as an array of one."""
        return np.array([self.number_of(state)])

    def number_of(self, state: State) -> int:
        """`index` for one state, in plain Python."""
        card = state.filled
        if self.root.filled:
            if self.root.filled & ~card:
                return UNREACHABLE
            card = sum(1 << bit for bit, box in enumerate(self.boxes) if card >> box & 1)
        within = 0
        for slots, groups, value in zip(self.slots, self.groups, state.counters, strict=True):
            group = groups.item(card)
            slot = slots.slot.item(group, value)
            if slot == UNREACHABLE:
                return UNREACHABLE
            within = within * slots.width.item(group) + slot
        number: int = self.first.item(card) + within
        return number

    def lacks(self, position: State) -> bool:
        """Whether a zero by choice may have led to a position to which no listed move leads."""
        return self.rules.zero_by_choice and not self.contains(position)

    def contains(self, position: State) -> bool:
        return self.number_of(position) != UNREACHABLE

"""The part of a game's rules that decides play: its dice, boxes, bonuses and order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.rules.hands import Hands, hands_of
from yahtzee_solver.rules.model import Box, Clause, Condition, Counter, Dice, Joker, Order


@dataclass(frozen=True, repr=False)
class Mechanics(ABC):
    """Everything that `Outcomes` is compiled from. `Rules` adds the game's name and its source."""

    dice: Dice
    rolls: int
    """The ordinary rolls of a turn."""
    spare_rolls: int
    """The extra rolls that a player starts the game with."""
    save_rolls: bool
    """Whether a turn's unused rolls become spare rolls."""
    lowest_wins: bool
    boxes: tuple[Box, ...]
    joker: Joker | None
    zero_by_choice: bool
    order: Order | None
    payoffs: tuple[Clause, ...]
    """What a box pays in place of its card points. The last clause that holds decides."""
    bonuses: tuple[Clause, ...]
    """Bonuses that a single turn earns, on top of its box."""
    totals: tuple[Counter, ...]
    """Bonuses that a running total earns."""
    lives: int
    """The game ends at this many zeros; 0 if zeros never end it."""
    turn_weights: tuple[float, ...]

    @property
    @abstractmethod
    def label(self) -> str:
        """What messages call the game."""

    @cached_property
    def sign(self) -> int:
        """What turns a payoff into something to maximise."""
        return -1 if self.lowest_wins else 1

    @cached_property
    def full_card(self) -> int:
        return (1 << len(self.boxes)) - 1

    def most_spare(self, turns: int) -> int:
        """The most spare rolls that a player can have after so many turns."""
        return self.spare_rolls + turns * (self.rolls - 1) * self.save_rolls

    @cached_property
    def has_bank(self) -> bool:
        """Whether a player can have spare rolls. If so, the last counter says how many."""
        return self.most_spare(1) > 0

    @cached_property
    def most_rolls(self) -> int:
        """The rolls of the longest turn that a game can have."""
        return self.rolls + self.most_spare(len(self.boxes) - 1)

    def mask(self, wanted: Callable[[Box], object]) -> int:
        """The set of the boxes that pass a test."""
        return sum(1 << index for index, box in enumerate(self.boxes) if wanted(box))

    @cached_property
    def upper_boxes(self) -> int:
        """The boxes that count one face."""
        return self.mask(lambda box: box.face is not None)

    @cached_property
    def yahtzee_boxes(self) -> int:
        """The box for all dice alike, in every column; empty if the card has none."""
        return yahtzee_boxes(self.boxes, self.dice)

    @property
    def extra_yahtzee(self) -> Condition:
        """The test for all dice alike once their box is filled."""
        return Condition("extra", boxes=self.yahtzee_boxes)

    @property
    def exceptions(self) -> tuple[Clause, ...]:
        """Where and when a box may be written although it is not due."""
        return self.order.exceptions if self.order else ()

    @cached_property
    def limited_bonuses(self) -> tuple[Clause, ...]:
        """The bonuses that a game could earn more often than they are paid."""
        paying = (bonus for bonus in self.bonuses if bonus.pays)
        return tuple(bonus for bonus in paying if 0 < bonus.limit < bonus.boxes.bit_count())

    def limit_of(self, bonus: Clause) -> Counter | None:
        """The counter of the times that a bonus has been paid, if it needs one."""
        if bonus not in self.limited_bonuses:
            return None
        return Counter(
            f"{bonus.name}_bonuses", "limit", bonus.boxes, "times", bonus.limit, when=bonus.when
        )

    def conditions(self) -> Iterator[Condition]:
        """The conditions of all rules that have an effect."""
        yield from self._deciding_conditions()
        for clause in (*self.payoffs, *(bonus for bonus in self.bonuses if bonus.pays)):
            yield from clause.when

    def _deciding_conditions(self) -> Iterator[Condition]:
        """Those that decide more than a payoff: what is legal, written on the card or counted."""
        if self.joker:
            yield from (*self.joker.when, *self.joker.values)
        for rule in (*self.exceptions, *self.limited_bonuses):
            yield from rule.when
        for box in self.boxes:
            yield from box.when

    @cached_property
    def marked(self) -> tuple[int, ...]:
        """The boxes whose being made decides more than a payoff. Theirs are the first counters."""
        return tuple(
            sorted({c.boxes for c in self._deciding_conditions() if c.test == "boxes made"})
        )

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        """All that a state must remember beside which boxes are filled. Flags come first."""
        flagged = sorted({test.boxes for test in self.conditions() if test.test == "boxes made"})
        flags = [
            Counter(self.boxes[b.bit_length() - 1].kind, "flag", b, "boxes made", b.bit_count())
            for b in dict.fromkeys([*self.marked, *flagged])
        ]
        counters = [*flags, *filter(None, map(self.limit_of, self.bonuses))]
        if self.lives > 0:
            counters.append(Counter("zeros", "lives", self.full_card, "zeros", self.lives))
        counters += [total for total in self.totals if total.is_paid]
        if self.has_bank:
            counters.append(Counter("spare", "bank", 0, "rolls", self.most_spare(len(self.boxes))))
        return tuple(counters)

    @cached_property
    def first_counters(self) -> tuple[int, ...]:
        """The counters of a new game."""
        return tuple(self.spare_rolls * (each.role == "bank") for each in self.counters)

    def due(self, filled: Ints) -> Ints:
        """For each set of filled boxes, the open boxes that the order allows next.

        The group whose turn it is has an open box and, among those, the fewest boxes filled.
        """
        unfilled = self.full_card & ~filled
        if self.order is None:
            return unfilled
        due = unfilled & self.order.last
        fewest = np.full(np.shape(filled), len(self.boxes))
        for group in self.order.groups:
            used = np.bitwise_count(filled & group)
            is_next = (unfilled & group != 0) & (used < fewest)
            due = np.where(is_next, unfilled & group, due)
            fewest = np.where(is_next, used, fewest)
        return due

    @cached_property
    def hands(self) -> Hands:
        return hands_of(self.dice)


def yahtzee_boxes(boxes: tuple[Box, ...], dice: Dice) -> int:
    """The first box whose only pattern is all dice alike, in every column."""
    for box in boxes:
        if [(p.kind, p.numbers) for p in box.patterns] == [("alike", (dice.number,))]:
            return sum(1 << i for i, other in enumerate(boxes) if other.kind == box.kind)
    return 0

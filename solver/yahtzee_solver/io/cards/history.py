"""What the filled boxes of a card tell about the turns that filled them."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, members
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import possible_scores
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Counter
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.scoring import by_roll


class Span(NamedTuple):
    """The least and the most that a payoff can be."""

    low: float
    high: float

    @property
    def exact(self) -> float | None:
        return self.low if self.high - self.low < 1e-9 else None


class History:
    """The ways in which each filled box can have been written, given the scores it may hold.

    A way is a roll and a case of `rules.outcomes`. Each box is judged alone, so the ways include
    the true one and perhaps some that the other boxes rule out. What holds for all is certain.
    """

    def __init__(self, rules: Rules, scores: Mapping[int, Collection[int]]) -> None:
        self.rules = rules
        self.filled = sum(1 << box for box in scores)
        self._scores = scores
        self._scoring = scoring = rules.outcomes.scoring
        self._steps: dict[Counter, Ints] = {}

        cases = scoring.cases
        self._shape = (rules.rolls, *scoring.points.shape[1:])
        self._points = by_roll(scoring.points, self._shape)
        self._needs: Ints = np.zeros(len(cases.hand), dtype=np.int64)
        """[case]: the marks that the card had before it."""
        for bit, watched in enumerate(cases.watched):
            self._needs |= watched[cases.hand] * (cases.full >> bit & 1)
        self._marks = self.filled
        """Those that the card may have now."""
        for bit, boxes in enumerate(rules.marked, start=len(rules.boxes)):
            self._needs |= boxes * (self._needs >> bit & 1)
            self._marks |= all(any(scores.get(box, ())) for box in members(boxes)) << bit
        self._ways = {box: self._cases_giving(box) for box in scores}
        if rules.order:
            self._follow_order()
        for box, ways in self._ways.items():
            if not ways.any() and not self._zero_by_choice(box):
                raise PositionError(
                    f"{rules.boxes[box].title} can hold that score only {self._need_of(box)}. "
                    "Check the score, and that every filled box is listed."
                )

    def _need_of(self, box: int) -> str:
        boxes = self.rules.boxes
        for test in boxes[box].when:
            if test.boxes and test.holds:
                state = "made" if test.test == "boxes made" else "filled"
                return f"once {boxes[members(test.boxes)[0]].title} is {state}"
        return "as a Joker, and this card allows none"

    def _cases_giving(self, box: int) -> Bools:
        gives = self._points[..., box, np.newaxis] == np.array(list(self._scores[box]))
        others = self._marks & ~(1 << box)
        ways: Bools = gives.any(axis=-1) & (self._needs & ~others == 0)
        return ways & self._scoring.joker_allows[..., box]

    def _zero_by_choice(self, box: int) -> bool:
        return self.rules.zero_by_choice and 0 in self._scores[box]

    def _follow_order(self) -> None:
        """Replay the set order. A box that it never comes to was written out of order."""
        rules = self.rules
        may_jump = (rules.outcomes.table[:, 0] != ILLEGAL).any(axis=0)
        jumps = {box: ways & may_jump[:, box] for box, ways in self._ways.items()}
        done = 0
        while due := members(int(rules.due(np.array(done))) & self.filled):
            done |= 1 << min(due, key=lambda box: bool(jumps[box].any()))
        for box in members(self.filled & ~done):
            if not jumps[box].any():
                first = " or ".join(
                    rules.boxes[each].title for each in members(int(rules.due(np.array(done))))
                )
                raise PositionError(
                    f"{rules.boxes[box].title} cannot be filled like this yet: in {rules.name}, "
                    f"{first} comes before it. Check which boxes are filled."
                )
            self._ways[box] = jumps[box]

    def scores(self, box: int) -> set[int]:
        """The card points that a filled box can hold."""
        found = set(self._points[self._ways[box], box].tolist())
        return found | {0} if self._zero_by_choice(box) else found

    def steps(self, counter: Counter, box: int) -> set[tuple[int, int]]:
        """The card points that a filled box can hold, each with how far it moved a counter."""
        ways = self._ways[box]
        points, steps = self._points[ways, box], self._all_steps(counter)[ways, box]
        found = set(zip(points.tolist(), steps.tolist(), strict=True))
        if self._zero_by_choice(box):
            found.add((0, int(counter.tally == "zeros")))
        return found

    def _all_steps(self, counter: Counter) -> Ints:
        if counter not in self._steps:
            self._steps[counter] = by_roll(self._scoring.steps(counter), self._shape)
        return self._steps[counter]

    def bounds(self, counter: Counter) -> tuple[int, int]:
        """The least and the most that a counter can stand at. Neither is past its goal."""
        boxes = members(counter.boxes & self.filled)
        steps = [[step for _, step in self.steps(counter, box)] for box in boxes]
        return min(sum(map(min, steps)), counter.goal), min(sum(map(max, steps)), counter.goal)

    def room(self, counter: Counter) -> int:
        """The most that the open boxes can add to a counter."""
        boxes = members(counter.boxes & ~self.filled)
        return int(self._all_steps(counter)[..., boxes].max(axis=(0, 1)).sum())

    def payoff(self, counters: tuple[int, ...], bonuses: Mapping[str, float]) -> Span:
        """Bounds on the payoff so far.

        `bonuses` has the card points of the bonuses that the card lists, by name.
        """
        rules = self.rules
        flags = int(rules.outcomes.flags(np.array(counters, dtype=np.int64)))
        unlisted = [0] + [i + 1 for i, each in enumerate(rules.bonuses) if each.name not in bonuses]
        pays = rules.outcomes.parts[unlisted].sum(axis=0)
        amounts = [list(self._box_pays(box, pays, flags)) for box in self._ways]
        amounts += [
            [tier.pays]
            for counter, value in zip(rules.counters, counters, strict=True)
            for tier in counter.tiers
            if value >= tier.reach
        ]
        amounts += [
            [bonuses[bonus.name] * rate for rate in self._rates(index)]
            for index, bonus in enumerate(rules.bonuses)
            if bonuses.get(bonus.name)
        ]
        turns = rules.turn_weights[: len(self._ways)]
        weighted = [
            [amount * weight for amount in each for weight in (min(turns), max(turns))]
            for each in amounts
        ]
        return Span(float(sum(map(min, weighted))), float(sum(map(max, weighted))))

    def _box_pays(self, box: int, pays: Floats, flags_now: int) -> Iterator[float]:
        """The least and the most that a box can have paid, for each earlier state of the flags."""
        if self._zero_by_choice(box):
            yield 0.0
        for flags in range(flags_now + 1):
            if flags & ~flags_now:
                continue
            ways = self._ways[box]
            for bit in members(flags_now):
                boxes = self.rules.counters[bit].boxes
                if self.rules.counters[bit].role == "limit":
                    continue
                if flags >> bit & 1:
                    ways = ways & (not boxes >> box & 1)
                else:
                    ways = ways & (boxes & ~self._needs != 0)
            if ways.any():
                paid = pays[flags, self.rules.outcomes.table[: self.rules.rolls, 1, :, box][ways]]
                yield from (float(paid.min()), float(paid.max()))

    def _rates(self, bonus: int) -> list[float]:
        """The least and the most that one card point of a bonus pays."""
        rules, outcomes = self.rules, self.rules.outcomes
        paid = outcomes.parts[bonus + 1]
        weights = np.array([box.weight for box in rules.boxes])[outcomes.box]
        written = np.broadcast_to(weights * rules.bonuses[bonus].points, paid.shape)
        rates = paid[paid != 0] / written[paid != 0]
        return [float(rates.min()), float(rates.max())] if rates.size else [0.0]


def any_score(rules: Rules, box: int) -> list[int]:
    """What a filled box may hold. Where the first zero ends the game, it cannot hold 0."""
    return [score for score in possible_scores(rules, box) if score or rules.lives != 1]

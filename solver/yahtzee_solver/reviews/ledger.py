"""One player's game, split into what was expected, luck and mistakes.

The expected final score moves twice a roll: the dice move it by luck, and the move that follows
takes off what it loses. A turn without dice moves it once, by an amount that is neither. It starts
at `expected` and ends at `score`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from typing import Any, NamedTuple

from yahtzee_solver.advice.answer import Option
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.advice.verdict import Verdict
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.records.results import hidden_boxes
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.reviews.grades import Grade
from yahtzee_solver.reviews.verdicts import AimReview
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die

KINDS = ("holds", "boxes")
LISTED = 3
"""How many of a game's luckiest and unluckiest rolls are listed."""


class ReviewedRoll(NamedTuple):
    """A roll, and the move that followed it."""

    line: int
    turn: int
    roll: int
    kept: tuple[Die, ...]
    """The dice that were held for this roll."""
    dice: tuple[Die, ...]
    luck: float
    """What the roll added to the expected final score; positive is good in every game."""
    expected: float
    """The expected final score once the dice lay there."""
    best: Option
    move: Option | None
    """None where the record ends before the move."""
    forced: bool

    @property
    def loss(self) -> float:
        return self.move.loss if self.move else 0.0

    @property
    def kind(self) -> str:
        """A decision is about boxes if both the move and the best move are; else about holds."""
        return KINDS[bool(self.move and self.move.box and self.best.box)]

    def roll_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("line", "turn", "roll", "kept", "dice", "luck")}

    def move_json(self) -> dict[str, Any]:
        assert self.move is not None
        place = {key: getattr(self, key) for key in ("line", "turn", "roll", "dice", "loss")}
        return place | {"move": self.move.to_json(), "best": self.best.to_json()}


class Penalty(NamedTuple):
    """A box of the wrong group, in a game that deducts its score."""

    line: int
    box: str
    deducted: float


class Ungraded(NamedTuple):
    """Turns whose moves are not known: one, or all that a final total stands for."""

    line: int
    turns: range
    gain: float
    """What they added to the expected final score; positive is good in every game."""


class DecisionCounts(NamedTuple):
    """The unforced decisions of one kind."""

    made: int
    mistakes: int
    loss: float

    @classmethod
    def among(cls, steps: Sequence[ReviewedRoll]) -> dict[str, DecisionCounts]:
        losses: dict[str, list[float]] = {kind: [] for kind in KINDS}
        for step in steps:
            if step.move and (step.move.loss or not step.forced):
                losses[step.kind].append(step.move.loss)
        return {
            kind: cls(len(each), len(each) - each.count(0.0), math.fsum(each))
            for kind, each in losses.items()
        }

    @property
    def loss_per_decision(self) -> float | None:
        return self.loss / self.made if self.made else None

    def to_json(self) -> dict[str, Any]:
        counts = {"decisions": self.made, "mistakes": self.mistakes, "loss": self.loss}
        return counts | {"loss_per_decision": self.loss_per_decision}


@dataclass(frozen=True, eq=False, repr=False)
class GameReview:
    """score = expected + luck - mistakes + ungraded. Where lowest wins, those three turn round."""

    rules: Rules
    source: str
    line: int
    game: str
    """The game's title, or else its number in its file."""
    player: str
    finished: bool
    points: float
    """The payoff on the card."""
    to_come: float
    """The value still to come, in an unfinished game."""
    expected: float
    steps: tuple[ReviewedRoll, ...]
    penalties: tuple[Penalty, ...]
    percentile: float | None
    """Of 100 games of best play, how many end worse, counting a tie as half."""
    estimate: str
    """Empty if all values are exact. Else the method and its measured error."""
    aim: AimReview
    gaps: tuple[Ungraded, ...]

    def __repr__(self) -> str:
        parts = (f"{key} {getattr(self, key):.2f}" for key in ("score", "luck", "mistakes"))
        return f"<GameReview: {', '.join(parts)}>"

    @property
    def score(self) -> float:
        return self.points + self.to_come

    @cached_property
    def luck(self) -> float:
        return math.fsum(step.luck for step in self.steps)

    @cached_property
    def mistakes(self) -> float:
        return math.fsum(step.loss for step in self.steps)

    @property
    def ungraded(self) -> float:
        """The luck less the mistakes of the turns that could not be graded."""
        return math.fsum(gap.gain for gap in self.gaps)

    @property
    def ungraded_turns(self) -> list[int]:
        return [turn for gap in self.gaps for turn in gap.turns]

    @cached_property
    def decisions(self) -> dict[str, DecisionCounts]:
        """For `holds` and for `boxes`."""
        return DecisionCounts.among(self.steps)

    @property
    def verdicts(self) -> list[Verdict | None]:
        """For each of `steps`: by the game's aim, or by the mean where the aim cannot judge."""
        return [
            None if step.move is None else self.aim.moves.get(place, Verdict(step.best, step.loss))
            for place, step in enumerate(self.steps)
        ]

    @property
    def costliest(self) -> list[ReviewedRoll]:
        """The moves that lost any of the mean, the worst first."""
        return sorted((step for step in self.steps if step.loss > 0), key=lambda step: -step.loss)

    @property
    def luckiest(self) -> list[ReviewedRoll]:
        return nlargest(LISTED, (s for s in self.steps if s.luck > TIE), key=lambda s: s.luck)

    @property
    def unluckiest(self) -> list[ReviewedRoll]:
        return nlargest(LISTED, (s for s in self.steps if s.luck < -TIE), key=lambda s: -s.luck)

    def figures(self) -> dict[str, Any]:
        keys = ("game", "player", "score", "expected", "luck", "mistakes", "finished", "points")
        figures = {key: getattr(self, key) for key in (*keys, "to_come", "percentile")}
        return {"file": self.source, "line": self.line, **figures, "exact": not self.estimate}

    def to_json(self) -> dict[str, Any]:
        return {
            **self.rules.to_json(),
            **self.figures(),
            **({"estimate": self.estimate} if self.estimate else {}),
            **{kind: each.to_json() for kind, each in self.decisions.items()},
            "costliest": [step.move_json() for step in self.costliest],
            "luckiest": [step.roll_json() for step in self.luckiest],
            "unluckiest": [step.roll_json() for step in self.unluckiest],
            "penalties": [penalty._asdict() for penalty in self.penalties],
            "aim": self.aim.to_json(),
            "ungraded": self.ungraded,
            "ungraded_turns": self.ungraded_turns,
        }


class ScoreLedger:
    """Follows the expected final score through a game's turns.

    A roll's luck is the best value after it less the value before it, which is that of the hold,
    or for a first roll of the last box. So what two estimates disagree on counts as luck, and so
    does a shortfall that is too small to be a mistake.
    """

    def __init__(
        self, solver: Solver, expected: float, show: Callable[[int], tuple[Die, ...]]
    ) -> None:
        self.expected = expected
        self.steps: list[ReviewedRoll] = []
        self.gaps: list[Ungraded] = []
        self.estimate = ""
        self._solver = solver
        self._show = show

    def add(self, played: PlayedTurn, grades: Iterator[Grade]) -> None:
        if not played.has_grades:
            self._pass_over(played)
            return
        turn = played.turn
        sign = self._solver.rules.sign
        total = played.before.total or 0.0
        number = played.number
        kept: tuple[Die, ...] = ()
        for roll, hand in enumerate(turn.hands):
            grade = next(grades)
            best = grade.best
            now = total + best.value
            luck = sign * (now - self.expected)
            move = None
            if roll < len(turn.holds):
                loss = self._loss(grade, grade.played)
                move = Option("hold", grade.played, loss, self._show(turn.holds[roll]))
            elif turn.box is not None:
                move = self._box_move(played, turn.box, grade)
            dice = self._show(hand)
            self.steps.append(
                ReviewedRoll(
                    turn.line, number, roll + 1, kept, dice, luck, now, best, move, grade.forced
                )
            )
            self.expected = total + move.value if move and move.loss else now
            self.estimate = self.estimate or grade.estimate
            kept = (move.dice or ()) if move else ()

    def _pass_over(self, played: PlayedTurn) -> None:
        """While a card's boxes are not known, the expected final score stays as it was."""
        after = played.after
        before = self.expected
        if after.is_over:
            self.expected = after.total or 0.0
        elif not hidden_boxes(after):
            self.expected = (after.total or 0.0) + self._solver.value(after)
        turns = range(played.number, after.filled.bit_count() + 1)
        gain = after.rules.sign * (self.expected - before)
        if played.turn.is_finished and (turns or abs(gain) > TIE):
            self.gaps.append(Ungraded(played.turn.line, turns, gain))

    def _loss(self, grade: Grade, value: float) -> float:
        return grade.scale.loss(self._solver.rules.sign * (grade.best.value - value))

    def _box_move(self, played: PlayedTurn, box: int, grade: Grade) -> Option:
        """A penalty or a zero by choice is no listed move, so it is valued by what follows it."""
        rules = self._solver.rules
        after = played.after
        points = after.card[rules.box_ids[box]]
        value = grade.played
        if math.isnan(value) or played.penalty is not None or (rules.zero_by_choice and not points):
            paid = (after.total or 0.0) - (played.before.total or 0.0)
            value = paid + self._solver.value(after)
        return Option("score", value, self._loss(grade, value), None, rules.box_ids[box], points)

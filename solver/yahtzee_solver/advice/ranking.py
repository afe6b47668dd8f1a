"""From what each outcome is worth to a ranked list of moves. Every objective ends here."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine import TIE as TIE
from yahtzee_solver.engine.numpy_turn import TurnValues
from yahtzee_solver.errors import PositionError
from yahtzee_solver.position import Position
from yahtzee_solver.rules.hands import Die
from yahtzee_solver.rules.outcomes import ILLEGAL


class Outlook(NamedTuple):
    """An objective's view of one turn: what each way of ending it is worth."""

    objective: str
    worth: Floats
    """[outcome]: in the objective's own units. Entries for filled boxes are never read."""
    sign: int = 1
    """-1 where a lower worth is better."""
    tie_break: Floats | None = None
    """[outcome]: a second worth, higher being better, that decides between tied moves."""
    estimate: str = ""
    """Empty if the worths are exact. Else the method and its measured error, for the user."""
    details: Mapping[str, Any] = MappingProxyType({})
    """For `Advice.details`."""


class Option(NamedTuple):
    """One legal move: dice to hold, or a box to score."""

    action: Literal["hold", "score"]
    value: float
    loss: float
    """How much worse it is than the best move; never negative."""
    dice: tuple[Die, ...] | None = None
    box: str | None = None
    points: int | None = None
    """The card points that the box takes."""
    payoff: float | None = None
    """All that the turn pays if it ends in this box, bonuses included, in the game's units."""

    def to_json(self) -> dict[str, Any]:
        keys = ("action", "dice", "box", "points", "payoff", "value", "loss")
        return {key: value for key in keys if (value := getattr(self, key)) is not None}


@dataclass(frozen=True)
class Advice:
    """The answer for a position: its value, and with dice every legal move, best first."""

    position: Position
    dice: tuple[Die, ...] | None
    roll: int
    objective: str
    value: float
    options: tuple[Option, ...] = ()
    estimate: str = ""
    """Empty if the values are exact. Else the method and its measured error."""
    notes: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What only some objectives have, such as the target."""

    @property
    def exact(self) -> bool:
        return not self.estimate

    @property
    def best(self) -> Option:
        if not self.options:
            raise PositionError(
                "There is no best move without dice. Give the dice that you rolled."
            )
        return self.options[0]

    @property
    def expected_total(self) -> float | None:
        """The expected final score, if the objective is the mean and the total is known."""
        known = self.objective == "mean" and self.position.total is not None
        return self.value + (self.position.total or 0) if known else None

    def to_json(self) -> dict[str, Any]:
        """The object that `yahtzee advise --json` prints."""
        rules = self.position.rules
        extras = {
            "dice": self.dice,
            "roll": self.dice and self.roll,
            "total": self.position.total,
            "expected_total": self.expected_total,
            "estimate": self.estimate or None,
            "notes": self.notes or None,
        }
        return {
            **rules.to_json(),
            "objective": self.objective,
            "exact": self.exact,
            "value": self.value,
            **{key: value for key, value in extras.items() if value is not None},
            **self.details,
            "options": [option.to_json() for option in self.options],
        }


def solve_outlook(position: Position, outlook: Outlook) -> TurnValues:
    """The turn in two lanes, higher being better in both: the worth, then the tie-break."""
    second = np.zeros_like(outlook.worth) if outlook.tie_break is None else outlook.tie_break
    return TurnValues(position, np.column_stack([outlook.sign * outlook.worth, second]))


def rank_moves(position: Position, hand: int | None, roll: int, outlook: Outlook) -> Advice:
    """Advice for a hand on a roll, or with no hand the value of the turn before it begins."""
    rules, outcomes = position.rules, position.rules.outcomes
    turn = solve_outlook(position, outlook)
    advice = Advice(
        position,
        None,
        roll,
        outlook.objective,
        _within(outlook, outlook.sign * float(turn.start[0])),
        estimate=outlook.estimate,
        notes=(rules.note,) if rules.note else (),
        details=dict(outlook.details),
    )
    if hand is None:
        return advice

    legal = turn.outcomes[roll - 1, hand]
    legal = legal[legal != ILLEGAL]
    _, _, payoffs = outcomes.apply(position.filled, position.counter_array, legal)
    options = [
        Option("score", float(outlook.worth[outcome]) + 0.0, 0.0)._replace(
            box=rules.box_ids[outcomes.box[outcome]],
            points=int(outcomes.points[outcome]),
            payoff=payoff + 0.0,
        )
        for outcome, payoff in zip(legal, payoffs.tolist(), strict=True)
    ]
    seconds = [0.0] * len(legal) if outlook.tie_break is None else outlook.tie_break[legal].tolist()
    if roll < rules.rolls:
        holds = rules.hands.choices(hand)[0 if outcomes.waiting_can_pay else 1 :]
        for hold, (worth, second) in zip(holds, turn.holds[roll - 1, holds].tolist(), strict=True):
            value = _within(outlook, outlook.sign * worth)
            options.append(Option("hold", value, 0.0, rules.hands.show(hold)))
            seconds.append(second)

    ranked = _best_first(options, seconds, outlook.sign)
    notes = advice.notes + _joker_notes(position, hand, ranked[0])
    dice = rules.hands.show(hand)
    return replace(advice, dice=dice, value=ranked[0].value, options=ranked, notes=notes)


def _within(outlook: Outlook, mean: float) -> float:
    """A mean of worths, less any rounding that takes it past the highest: no chance is over 1."""
    return min(mean, float(outlook.worth.max())) + 0.0


def _best_first(options: list[Option], seconds: list[float], sign: int) -> tuple[Option, ...]:
    worths = [sign * option.value for option in options]
    left, ranked = list(range(len(options))), []
    while left:
        tied = left
        for key in (worths, seconds):
            top = max(key[each] for each in tied)
            tied = [each for each in tied if key[each] >= top - TIE]
        ranked.append(tied[0])
        left.remove(tied[0])
    losses = [worths[ranked[0]] - worths[each] for each in ranked]
    return tuple(
        options[each]._replace(loss=loss if loss > TIE else 0.0)
        for each, loss in zip(ranked, losses, strict=True)
    )


def _joker_notes(position: Position, hand: int, best: Option) -> tuple[str, ...]:
    rules, scoring = position.rules, position.rules.outcomes.scoring
    case = int(scoring.cases.find(position.filled, hand))
    unfilled = [box for box in range(len(rules.boxes)) if position.unfilled >> box & 1]
    allowed = [rules.boxes[box].title for box in unfilled if scoring.joker_allows[case, box]]
    notes = []
    if len(allowed) < len(unfilled):
        where = allowed[0] if len(allowed) == 1 else "one of " + ", ".join(allowed)
        notes.append(f"The {rules.joker} Joker rule forces these dice, if scored, into {where}.")
    if best.box and scoring.as_joker[case, box := rules.box_ids.index(best.box)]:
        notes.append(f"These dice are a Joker, so {rules.boxes[box].title} scores in full.")
    return tuple(notes)

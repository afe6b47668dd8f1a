"""A user's function of one decision as a strategy."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from yahtzee_solver.advice.answer import Option
from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.io.boxes import find_box, meanings
from yahtzee_solver.io.dice import parse_hold, show_dice
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die

MoveFunction: TypeAlias = Callable[[Position, tuple[Die, ...], int], str | Sequence[Die] | Option]
"""Given the position, the dice and the roll, it returns a box's name or the dice to hold."""


class OwnStrategy(Strategy):
    """Asks a function for each move, and shows it the whole card."""

    batch = 256

    def __init__(self, function: MoveFunction, start: Position) -> None:
        super().__init__(start.rules)
        self._function = function
        self._start = start

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._positions = [self._start] * games

    def end_turn(self, positions: Positions, played: Played) -> None:
        for game, outcome in zip(positions.game.tolist(), played.outcome.tolist(), strict=True):
            self._positions[game] = self._positions[game].after(outcome)

    def decide(self, decisions: Decisions) -> Ints:
        games = decisions.positions.game
        hands = decisions.hands
        rolls = decisions.rolls
        asked = zip(games.tolist(), hands.tolist(), rolls.tolist(), strict=True)
        return np.array([self._ask(self._positions[game], *dice) for game, *dice in asked])

    def plan(self, positions: Positions) -> Ints:
        raise YahtzeeError(
            "A function of a position, its dice and the roll may read the whole card, so it cannot "
            "be followed exactly. Give a function of one batch of decisions, or use `simulate`."
        )

    def _ask(self, position: Position, hand: int, roll: int) -> int:
        dice = position.rules.hands.show(hand)
        try:
            answer = self._function(position, dice, roll)
        except StopIteration as error:  # it would quietly end the loop over the batches
            raise RuntimeError("the strategy raised StopIteration") from error
        try:
            return _read_move(position, hand, roll, answer)
        except PositionError as error:
            where = f"{show_dice(position.rules, dice)} on roll {roll}"
            boxes = ", ".join(position.open_boxes)
            raise PositionError(
                f"The strategy answered {quote(answer)} to {where}, with {boxes} open. {error}"
            ) from None


def _read_move(
    position: Position, hand: int, roll: int, answer: str | Sequence[Die] | Option
) -> int:
    rules = position.rules
    if isinstance(answer, Option):
        answer = answer.box or answer.dice or ()
    if answer is None:
        raise PositionError("Return a box's name, or the dice to hold.")
    if isinstance(answer, str) and _names_a_box(rules, answer):
        box = rules.box_ids.index(answer) if answer in rules.box_ids else find_box(rules, answer)
        position.outcome(box, hand, roll)
        return ~box
    hold = parse_hold(rules, answer)
    if roll == position.rolls:
        raise PositionError("No roll is left, so return a box's name.")
    if hold not in rules.hands.all_choices[hand]:
        raise PositionError("Hold only dice that were rolled.")
    return hold


def _names_a_box(rules: Rules, text: str) -> bool:
    """Words are meant as a box even if misspelt. Painted dice have letters, but digits too."""
    is_words = text.strip().lower() not in ("", "none") and not any(map(str.isdigit, text))
    return is_words or bool(not text.isdigit() and meanings(rules, text))

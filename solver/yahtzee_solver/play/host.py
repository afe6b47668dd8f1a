"""Whose turn it is, what is allowed, what is advised and who leads, in an ordinary game.

A host keeps no state: each answer follows from a `GameState`, so a game can be undone or replayed
without it. `FormatHost` does the same for a competition format.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import Message, YahtzeeError
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, TurnLog
from yahtzee_solver.records.replay import play_turn
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable, show_number


@dataclass(frozen=True)
class GameState:
    """A game between turns."""

    record: Record
    """The record of the completed turns."""
    history: tuple[tuple[Position, ...], ...]
    """Every seat's card at the start, and after each turn."""
    earlier: tuple[GameState, ...] = ()
    """The finished games of the series."""

    @classmethod
    def begin(cls, record: Record, earlier: tuple[GameState, ...] = ()) -> GameState:
        """A record's game before its first turn."""
        cards = tuple(record.start(seat) for seat in range(len(record.players)))
        return cls(replace(record, turns=()), (cards,), earlier)

    @property
    def positions(self) -> tuple[Position, ...]:
        return self.history[-1]

    def after(self, turn: TurnLog, position: Position) -> GameState:
        """The game with one more turn, which has left its player with this card."""
        cards = (*self.positions[: turn.player], position, *self.positions[turn.player + 1 :])
        record = replace(self.record, turns=(*self.record.turns, turn))
        return GameState(record, (*self.history, cards), self.earlier)


class Question(NamedTuple):
    """Something that a player must declare."""

    key: str
    """The note of the turn that takes the answer."""
    prompt: str
    read: Callable[[str], str]
    """Turns what was typed into the note. It raises a `YahtzeeError` for a wrong answer."""
    advised: str = ""
    choices: tuple[str, ...] = ()


class Host:
    """Players take turns until all cards are full. The `standard` format says who wins."""

    def __init__(self, solver_for: Callable[[Rules], Solver]) -> None:
        self.solver_for = solver_for

    def to_move(self, game: GameState) -> int | None:
        """The next seat among those with the most boxes open; None once the game is finished."""
        cards, turns = game.positions, game.record.turns
        first = turns[-1].player + 1 if turns else 0
        seats = [seat % len(cards) for seat in range(first, first + len(cards))]
        playing = [seat for seat in seats if not cards[seat].is_over]
        return max(playing, key=lambda seat: cards[seat].unfilled.bit_count(), default=None)

    def question(self, game: GameState, turn: TurnLog) -> Question | None:
        """What is still to declare. Asked before a turn's first roll, and after its box."""
        return None

    def score(self, game: GameState, turn: TurnLog) -> Position:
        """The player's card after the turn's box. Raises if the box is not allowed."""
        return play_turn(game.positions[turn.player], turn).after

    def advise(self, game: GameState, turn: TurnLog) -> Advice:
        """The moves for the latest roll: for the target, else to win, else for the best mean."""
        record, seat = game.record, turn.player
        solver, position = self.solver_for(record.rules), game.positions[seat]
        dice, roll = record.rules.hands.show(turn.hands[-1]), len(turn.hands)
        others = (*game.positions[seat + 1 :], *game.positions[:seat])
        notes: tuple[str, ...] = ()
        try:
            if record.target is not None:
                return solver.advise(dice, position, roll=roll, target=record.target)
            if others:
                return solver.advise(dice, position, roll=roll, against=others)
        except YahtzeeError as obstacle:
            aim = "to win" if record.target is None else "for the target"
            notes = (Message(f"This advice is for the best mean, not {aim}. ", obstacle),)
        advice = solver.advise(dice, position, roll=roll)
        return replace(advice, notes=(*advice.notes, *notes))

    def standings(self, game: GameState) -> list[str]:
        """A few lines to show under the cards: at the end, the result."""
        record, seats = game.record, np.arange(len(game.positions))
        cards = Scorecards(record.rules, seats[np.newaxis], seats)
        for seat, position in enumerate(game.positions):
            cards.take(seat, position)
        if self.to_move(game) is not None or np.isnan(cards.total).any():
            return []
        target = record.target if cards.seats == 1 else None
        wins = TotalsReferee(cards, threshold=target).winners()[0]
        result = f"{show_number(float(cards.total[0, wins.argmax()]))} {record.rules.unit}"
        if cards.seats > 1:
            verb = "wins" if wins.sum() == 1 else "share the win"
            names = " and ".join(compress(record.players, wins))
            return [f"{printable(names)} {verb} with {result}."]
        if target is None:
            return [f"Final score: {result}."]
        verdict = "reached" if wins[0] else "missed"
        return [f"Final score: {result}. The target of {show_number(target)} is {verdict}."]

    def next_game(self, game: GameState) -> Record | None:
        """Once a game is finished, the next of its series, with no turns."""
        return None

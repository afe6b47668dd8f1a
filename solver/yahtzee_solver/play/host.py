"""Whose turn it is, what is allowed, what is advised and who leads, in an ordinary game.

A host keeps no state: each answer follows from a `GameState`, so a game can be undone or replayed
without it. `FormatHost` does the same for a competition format.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.coached import adviser_by_aim
from yahtzee_solver.advice.prospects import Prospect, prospect
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import Message, PositionError, TooEarlyError, YahtzeeError
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, TurnLog
from yahtzee_solver.records.replay import play_turn
from yahtzee_solver.records.results import hidden_boxes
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
        cards, turns = game.positions, [turn for turn in game.record.turns if turn.total is None]
        first = turns[-1].player + 1 if turns else 0
        seats = [seat % len(cards) for seat in range(first, first + len(cards))]
        playing = [seat for seat in seats if not cards[seat].is_over]
        return max(playing, key=lambda seat: cards[seat].unfilled.bit_count(), default=None)

    def question(self, game: GameState, turn: TurnLog) -> Question | None:
        """What is still to declare. Asked before a turn's first roll, and after its box."""
        return None

    def score(self, game: GameState, turn: TurnLog) -> Position:
        """The player's card after the turn's box. Raises if the box is not allowed."""
        if turn.resigns:
            raise PositionError("Only a match has resignations. Give the total, as in total=120.")
        return play_turn(game.positions[turn.player], turn).after

    def advise(self, game: GameState, turn: TurnLog) -> Advice:
        """The moves for the latest roll: by the game's aim if that can be had, or by the mean."""
        adviser, notes = self._adviser(game, turn)
        advice = adviser.advise(turn.hands[-1], len(turn.hands))
        return advice.amended(notes=(*advice.notes, *notes))

    def prospects(
        self, game: GameState, turn: TurnLog, options: Sequence[Option]
    ) -> list[Prospect]:
        """What some of the advice's moves lead to."""
        (adviser, _), store = self._adviser(game, turn), self.solver_for(game.record.rules).store
        hand, roll = turn.hands[-1], len(turn.hands)
        return [prospect(store, adviser, hand, roll, option) for option in options]

    def _adviser(self, game: GameState, turn: TurnLog) -> tuple[Adviser, tuple[str, ...]]:
        """The turn solved, and a note if that is not by the game's aim."""
        record, card = game.record, game.positions[turn.player]
        store = self.solver_for(record.rules).store
        if hidden_boxes(card):
            raise PositionError("Some of this player's turns have no box. Add those with fix.")
        try:
            return self.by_aim(game, turn), ()
        except YahtzeeError as obstacle:
            aim = "for the target" if record.objective == "target" else "to win"
            cause = f"This advice is for the best mean, not {aim}. "
            if isinstance(obstacle, TooEarlyError):
                cause = f"The advice is for the best mean at first, and {aim} in the endgame. "
            return Adviser(mean_objective(store, card), card), (Message(cause, obstacle),)

    def by_aim(self, game: GameState, turn: TurnLog) -> Adviser:
        """The turn solved for the game's aim. If that cannot be had, the error says why."""
        store = self.solver_for(game.record.rules).store
        return adviser_by_aim(store, game.record, game.positions, turn.player)

    def with_aim(self, record: Record) -> Record:
        """A game about to begin, which says so if its first turns will be advised for the mean."""
        if record.objective == "mean" or any(turn.total is None for turn in record.turns):
            return record
        game = GameState.begin(record)
        with suppress(YahtzeeError):
            for turn in record.turns:
                game = game.after(turn, self.score(game, turn))
            try:
                if (seat := self.to_move(game)) is not None:
                    self.by_aim(game, TurnLog(seat))
            except TooEarlyError:
                return replace(record, aim=record.objective, endgame_only=True)
        return record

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

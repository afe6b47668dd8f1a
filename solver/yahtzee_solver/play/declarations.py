"""What a format has a player declare beside the dice, such as a call or a stake."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.game.game import Game
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.tables.budget import AT_THE_TABLE
from yahtzee_solver.tables.store import TableStore


@dataclass(frozen=True)
class Question:
    """Something that a player must declare before a turn's first roll, or after its box."""

    key: str
    """The note of the turn that takes the answer."""
    prompt: str
    game: Game
    turn: TurnLog
    store: TableStore

    @classmethod
    def next_in(cls, game: Game, turn: TurnLog, store: TableStore) -> Question | None:
        """The first that the referee still has about a turn."""
        if turn.resigns or not game.referee.keys:
            return None
        outcome = game.try_turn(turn).outcome
        if turn.is_finished and outcome is None:
            return None
        for key, prompt in game.referee.asks(outcome, turn.notes).items():
            return cls(key, prompt, game, turn, store)
        return None

    @property
    def choices(self) -> tuple[str, ...]:
        return self.game.referee.choices(self.key, self.game.names)

    @cached_property
    def advised(self) -> str:
        """The best answer that goes with those already given; none if no advice can be had."""
        from yahtzee_solver.formats.strategies.choice import strategy_for

        game = self.game
        with suppress(YahtzeeError):
            strategy = strategy_for(game.referee, self.store.within(AT_THE_TABLE))
            for choice in strategy.weigh():
                if all(str(choice.get(key)) == text for key, text in self.turn.notes.items()):
                    return str(choice[self.key])
            if (outcome := game.try_turn(self.turn).outcome) is not None:
                best = strategy.conclude(ONLY, np.array([outcome]))[self.key]
                return game.referee.show(self.key, int(best[0]), game.names)
        return ""


def declared(game: Game, turn: TurnLog, key: str, text: str) -> TurnLog:
    """A turn with an answer, spelt as records have it. Raises if the referee does not allow it."""
    referee = game.referee
    answer = referee.show(key, referee.read(key, text, game.names), game.names)
    return turn._replace(notes={**turn.notes, key: answer})

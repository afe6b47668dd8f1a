"""What a format has a player declare beside the dice, such as a call or a stake."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from yahtzee_solver.advice.reasons.facts import Reasons
from yahtzee_solver.advice.reasons.sentences import describe_choices, describe_turn
from yahtzee_solver.errors import PositionError, YahtzeeError
from yahtzee_solver.game.aims import counsel
from yahtzee_solver.game.game import Game
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.tables.budget import AT_THE_TABLE
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.text import in_a_row

if TYPE_CHECKING:
    from yahtzee_solver.formats.strategies.strategy import FormatStrategy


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
        with suppress(YahtzeeError):
            return next(iter(self._ranked), "")
        return ""

    def reasons(self, named: str) -> list[str]:
        """Paragraphs on the advised answer beside one that is `named`, or else beside others."""
        ranked = self._ranked
        choices = list(ranked.values())
        if named:
            answer = declared(self.game, self.turn, self.key, named).notes[self.key]
            if answer not in ranked:
                weighed = in_a_row(sorted(ranked, key=lambda each: (len(each), each)))
                raise PositionError(f"The advice has weighed only {weighed}. Name one of those.")
            if answer != self.advised:
                choices = [choices[0], ranked[answer]]
        strategy = self._strategy
        paragraphs = [
            describe_choices(strategy.rules, strategy.weighed_by, choices, strategy.is_chance)
        ]
        if not self.turn.is_finished:
            notes = {key: str(choices[0][key]) for key in self.game.referee.keys}
            solved = counsel(self.game, self.turn._replace(notes=notes), self.store)
            reasons = Reasons(self.store, solved.adviser, solved.advise(None, 1))
            paragraphs += describe_turn(reasons)
        return paragraphs

    @cached_property
    def _strategy(self) -> FormatStrategy:
        from yahtzee_solver.formats.strategies.choice import strategy_for

        return strategy_for(self.game.referee, self.store.within(AT_THE_TABLE))

    @cached_property
    def _ranked(self) -> dict[str, dict[str, Any]]:
        """By answer, best first: the best declaration with it and with those already given."""
        outcome = self.game.try_turn(self.turn).outcome
        if outcome is None:
            choices = self._strategy.weigh()
        else:
            choices = self._strategy.weigh_after(outcome, self.game.names)
        ranked: dict[str, dict[str, Any]] = {}
        for choice in choices:
            if all(str(choice.get(key)) == text for key, text in self.turn.notes.items()):
                ranked.setdefault(str(choice[self.key]), choice)
        return ranked


def declared(game: Game, turn: TurnLog, key: str, text: str) -> TurnLog:
    """A turn with an answer, spelt as records have it. Raises if the referee does not allow it."""
    referee = game.referee
    answer = referee.show(key, referee.read(key, text, game.names), game.names)
    return turn._replace(notes={**turn.notes, key: answer})

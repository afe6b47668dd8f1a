"""A game between two steps of a turn, and the step that led there."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from yahtzee_solver.game.game import Game
from yahtzee_solver.play.declarations import Question
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import TurnLog, is_computer

Stage = Literal["declare", "roll", "move", "over"]
ActionKind = Literal["declare", "roll", "hold", "score", "fix"]


class Action(NamedTuple):
    """One step that was taken in a game."""

    kind: ActionKind
    game: Game
    """The game before it."""
    turn: TurnLog
    """The turn as it left it."""
    is_typed: bool
    """Whether a player gave it. The coach's own steps are undone along with these."""
    card: Position | None = None
    """The player's card after it, if it has ended their turn."""


class Moment(NamedTuple):
    """A game between two steps, and what it waits for."""

    game: Game
    """With its finished turns."""
    turn: TurnLog
    """The turn under way."""
    stage: Stage
    question: Question | None = None
    action: Action | None = None
    """What led to it."""

    @property
    def card(self) -> Position:
        return self.game.cards[self.turn.player]

    @property
    def help(self) -> str:
        """The kind of help that the player to move has: one of `SEATS`."""
        return self.game.record.help_for(self.turn.player)

    @property
    def has_begun(self) -> bool:
        """Whether the turn under way has anything to write down."""
        return bool(self.turn.hands or self.turn.notes or self.turn.is_finished)

    @property
    def may_reroll(self) -> bool:
        return len(self.turn.hands) < self.card.rolls

    def needs_box(self, hold: int) -> bool:
        """Whether a hold ends the turn: it keeps all the dice, and a later roll pays no more."""
        can_wait = self.may_reroll and self.game.rules.outcomes.waiting_can_pay
        return hold == self.turn.hands[-1] and not can_wait

    @property
    def is_automatic(self) -> bool:
        """Whether the next step needs no player: the coach rolls, or no die is left to roll."""
        turn = self.turn
        is_seeded = self.game.record.seed is not None
        keeps_all = bool(turn.holds) and turn.holds[-1] == turn.hands[-1]
        coach_rolls = is_computer(self.help) or (is_seeded and self.help != "scored")
        return self.stage == "roll" and (coach_rolls or keeps_all)

    @property
    def is_computers(self) -> bool:
        return self.stage != "over" and is_computer(self.help)

    def acts(self, kind: ActionKind, turn: TurnLog, card: Position | None = None) -> Action:
        """The step from here that leaves the turn so."""
        is_typed = not (self.is_automatic or self.is_computers)
        return Action(kind, self.game, turn, is_typed, card)


def steps_of(game: Game, line: TurnLog) -> Iterator[tuple[ActionKind, TurnLog]]:
    """The steps that a recorded turn stands for, each with the turn as it left it."""
    turn = TurnLog(line.player)
    for key in game.referee.asks(None, {}):
        if key in line.notes:
            turn = turn._replace(notes={**turn.notes, key: line.notes[key]})
            yield "declare", turn
    for roll in range(1, len(line.hands) + 1):
        turn = turn._replace(hands=line.hands[:roll])
        yield "roll", turn
        if roll <= len(line.holds):
            turn = turn._replace(holds=line.holds[:roll])
            yield "hold", turn
    if line.is_finished:
        yield "score", line

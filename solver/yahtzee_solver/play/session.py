"""A game as it is being played: one step at a time, and back again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.play.host import GameState, Host, Question
from yahtzee_solver.records.record import Record, TurnLog

Stage = Literal["declare", "roll", "move", "over"]


class Moment(NamedTuple):
    """A game between two steps, and what it waits for."""

    game: GameState
    turn: TurnLog
    stage: Stage
    question: Question | None = None

    @property
    def may_reroll(self) -> bool:
        return len(self.turn.hands) < self.game.record.rules.rolls

    def needs_box(self, hold: int) -> bool:
        """Whether a hold ends the turn: it keeps all the dice, and a later roll pays no more."""
        can_wait = self.may_reroll and self.game.record.rules.outcomes.waiting_can_pay
        return hold == self.turn.hands[-1] and not can_wait

    @property
    def is_automatic(self) -> bool:
        """Whether the next step needs no player: the coach rolls, or no die is left to roll."""
        turn = self.turn
        keeps_all = bool(turn.holds) and turn.holds[-1] == turn.hands[-1]
        return self.stage == "roll" and (self.game.record.seed is not None or keeps_all)

    @property
    def awaits_player(self) -> bool:
        return self.stage != "over" and not self.is_automatic


class Session:
    """Every moment of a game or a series so far. Undoing a step drops the last of them."""

    def __init__(self, host: Host, records: Sequence[Record]) -> None:
        """Take up the last of some games. In a competition the others are its earlier games."""
        self.host = host
        self._undone: list[Moment] = []
        earlier: tuple[GameState, ...] = ()
        for record in records if records[-1].format else records[-1:]:
            self._moments = [self._start_of_turn(GameState.begin(record, earlier))]
            for turn in record.turns:
                self._replay(record, turn)
            earlier += (self.now.game,)
        self._go_on()

    @property
    def now(self) -> Moment:
        return self._moments[-1]

    @property
    def records(self) -> list[Record]:
        """The games of the series, the last with the turn under way."""
        game, turn = self.now.game, self.now.turn
        turns = game.record.turns + (turn,) * bool(turn.hands or turn.notes)
        return [*(each.record for each in game.earlier), replace(game.record, turns=turns)]

    def declare(self, text: str) -> None:
        """Answer the host's question."""
        self._declare(text)
        self._go_on()

    def roll(self, hand: int) -> None:
        self._roll(hand)
        self._go_on()

    def hold(self, hold: int) -> None:
        self._hold(hold)
        self._go_on()

    def score(self, box: int, points: int | None = None) -> None:
        """Write the dice in a box. If that is refused, nothing changes."""
        game, turn, *_ = self.now
        if game.record.rules.order:  # a box that a record may pay a penalty for is still refused
            game.positions[turn.player].outcome(box, turn.hands[-1], len(turn.hands))
        self._score(box, points)
        self._go_on()

    def undo(self) -> bool:
        """Go back to the moment before a player's last step. False if there is none."""
        for place in reversed(range(len(self._moments) - 1)):
            if self._moments[place].awaits_player:
                self._undone += reversed(self._moments[place + 1 :])
                del self._moments[place + 1 :]
                return True
        return False

    def redo(self) -> bool:
        """Take again the step that was last undone. False if there is none."""
        while self._undone:
            self._moments.append(self._undone.pop())
            if self.now.awaits_player or not self._undone:
                return True
        return False

    def _go_on(self) -> None:
        """Take the steps that need no player."""
        self._undone.clear()
        while self.now.stage == "over" and (record := self.host.next_game(self.now.game)):
            game = self.now.game
            game = GameState.begin(replace(record, seed=game.record.seed), (*game.earlier, game))
            self._moments.append(self._start_of_turn(game))
        if self.now.is_automatic:
            self._roll(self._draw())

    def _draw(self) -> int:
        """The dice depend only on the seed and on which roll this is, so undo cannot reroll."""
        game, turn = self.now.game, self.now.turn
        rules = game.record.rules
        place = (len(game.earlier), len(game.record.turns), len(turn.hands))
        random = np.random.default_rng(np.random.SeedSequence(game.record.seed, spawn_key=place))
        hold = turn.holds[-1] if turn.holds else rules.hands.holds - 1
        for side in random.integers(rules.dice.sides, size=rules.dice.number):
            hold = int(rules.hands.larger[hold, side])
        return hold

    def _start_of_turn(self, game: GameState) -> Moment:
        seat = self.host.to_move(game)
        return (
            Moment(game, TurnLog(), "over") if seat is None else self._between(game, TurnLog(seat))
        )

    def _between(self, game: GameState, turn: TurnLog, *, asks: bool = True) -> Moment:
        """The moment before a turn's first roll or after its box, when the host may ask."""
        if asks and (question := self.host.question(game, turn)):
            return Moment(game, turn, "declare", question)
        if turn.box is None:
            return Moment(game, turn, "roll")
        return self._start_of_turn(game.after(turn, self.host.score(game, turn)))

    def _declare(self, text: str) -> None:
        game, turn, _, question = self.now
        assert question is not None
        notes = {**turn.notes, question.key: question.read(text)}
        self._moments.append(self._between(game, turn._replace(notes=notes)))

    def _roll(self, hand: int) -> None:
        game, turn, *_ = self.now
        self._moments.append(Moment(game, turn._replace(hands=(*turn.hands, hand)), "move"))

    def _hold(self, hold: int) -> None:
        game, turn, *_ = self.now
        self._moments.append(Moment(game, turn._replace(holds=(*turn.holds, hold)), "roll"))

    def _score(self, box: int, points: int | None) -> None:
        game, turn = self.now.game, self.now.turn._replace(box=box, points=points)
        points = self.host.score(game, turn).card[game.record.rules.box_ids[box]]
        self._moments.append(self._between(game, turn._replace(points=points)))

    def _replay(self, record: Record, turn: TurnLog) -> None:
        if self.now.stage == "declare" and self.now.turn.box is not None:
            self._moments.append(self._between(self.now.game, self.now.turn, asks=False))
        if self.now.stage == "over":
            raise record.error(turn.line, "The game is over. Begin another with a game: line.")
        if turn.player != self.now.turn.player:
            name = quote(record.players[self.now.turn.player])
            raise record.error(turn.line, f"It is the turn of {name}. Put the turns in order.")
        completed = len(self.now.game.record.turns)
        try:
            self._declare_from(turn, completed)
            for roll, hand in enumerate(turn.hands):
                self._roll(hand)
                if roll < len(turn.holds):
                    self._hold(turn.holds[roll])
            if turn.box is not None:
                self._score(turn.box, turn.points)
                self._declare_from(turn, completed)
        except YahtzeeError as error:
            raise record.error(turn.line, error) from None

    def _declare_from(self, turn: TurnLog, completed: int) -> None:
        """Give a recorded turn's answers, for as long as that turn lasts."""
        while (
            (question := self.now.question)
            and question.key in turn.notes
            and len(self.now.game.record.turns) == completed
        ):
            self._declare(turn.notes[question.key])

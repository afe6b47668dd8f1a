"""A game as it is being played: one step at a time, and back again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from yahtzee_solver.advice.answer import Option
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.io.dice import parse_hold
from yahtzee_solver.play.host import GameState, Host, Question
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, TurnLog
from yahtzee_solver.text import printable

Stage = Literal["declare", "roll", "move", "over"]
StepKind = Literal["declare", "roll", "hold", "score", "fix"]


class Step(NamedTuple):
    """Something that was done in a game."""

    kind: StepKind
    game: GameState
    """The game before it."""
    turn: TurnLog
    """The turn as it left it."""
    is_typed: bool
    """Whether a player gave it. The coach's own steps are undone along with these."""
    card: Position | None = None
    """The player's card after it, if it has ended their turn."""


class Moment(NamedTuple):
    """A game between two steps, and what it waits for."""

    game: GameState
    turn: TurnLog
    stage: Stage
    question: Question | None = None
    step: Step | None = None
    """What led to it."""

    @property
    def card(self) -> Position:
        return self.game.positions[self.turn.player]

    @property
    def help(self) -> str:
        """The kind of help that the player to move has: one of `SEATS`."""
        return self.game.record.help_for(self.turn.player)

    @property
    def may_reroll(self) -> bool:
        return len(self.turn.hands) < self.card.rolls

    def needs_box(self, hold: int) -> bool:
        """Whether a hold ends the turn: it keeps all the dice, and a later roll pays no more."""
        can_wait = self.may_reroll and self.game.record.rules.outcomes.waiting_can_pay
        return hold == self.turn.hands[-1] and not can_wait

    @property
    def is_automatic(self) -> bool:
        """Whether the next step needs no player: the coach rolls, or no die is left to roll."""
        turn, is_seeded = self.turn, self.game.record.seed is not None
        keeps_all = bool(turn.holds) and turn.holds[-1] == turn.hands[-1]
        coach_rolls = self.help == "computer" or (is_seeded and self.help != "scored")
        return self.stage == "roll" and (coach_rolls or keeps_all)

    @property
    def is_computers(self) -> bool:
        return self.stage != "over" and self.help == "computer"


class Session:
    """Every moment of a game or a series so far. Undoing a step drops the last of them."""

    def __init__(self, host: Host, records: Sequence[Record]) -> None:
        """Take up the last of some games. In a competition the others are its earlier games."""
        self.host = host
        self._undone: list[Moment] = []
        self._entropy = np.random.SeedSequence().entropy
        """What the computer's dice follow from, in a game without a seed."""
        earlier: tuple[GameState, ...] = ()
        for record in records if records[-1].format else records[-1:]:
            self._moments = [self._start_of_turn(GameState.begin(record, earlier))]
            for turn in record.turns:
                try:
                    self._replay(turn)
                except YahtzeeError as error:
                    raise record.error(turn.line, error) from None
            earlier += (self.now.game,)
        self._go_on()

    @property
    def now(self) -> Moment:
        return self._moments[-1]

    @property
    def steps(self) -> list[Step]:
        """All that has been done since the last recorded game began."""
        return [moment.step for moment in self._moments if moment.step]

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

    def finish(self, result: TurnLog) -> Step:
        """End the turn with a result's box or amounts. If that is refused, nothing changes."""
        card, hands = self.now.card, self.now.turn.hands
        if hands and result.box is not None and card.rules.order:
            card.outcome(result.box, hands[-1], len(hands))  # A record would pay a penalty.
        step = self._finish(result)
        self._go_on()
        return step

    def take(self, option: Option) -> Step | None:
        """Make an advised move. Returns the step if it has ended the turn."""
        rules = self.now.card.rules
        if option.box is None:
            self.hold(parse_hold(rules, option.dice or ()))
            return None
        return self.finish(TurnLog(box=rules.box_ids.index(option.box)))

    def play_for_computer(self) -> Step | None:
        """Take the advice for the next step. Returns the step if it has ended the turn."""
        if self.now.question:
            self.declare(self.now.question.advised)
            return None
        return self.take(self.host.advise(self.now.game, self.now.turn).best)

    def correct(self, corrections: Mapping[int, TurnLog]) -> None:
        """Replace completed turns of this game, by their places. All the others stay.

        This is one step, which `undo` takes back. If a turn would be illegal, nothing changes.
        """
        moments, (game, *_), record = self._moments, self.now, self.records[-1]
        self._moments = [self._start_of_turn(GameState.begin(record, game.earlier))]
        try:
            for place, turn in enumerate(record.turns):
                try:
                    self._replay(corrections.get(place, turn))
                except YahtzeeError as error:
                    which = name_turn(record, place)
                    raise PositionError(
                        f"Nothing is changed, because of {which}: ", error
                    ) from None
            step = Step("fix", game, corrections[min(corrections)], is_typed=True)
            moments.append(self.now._replace(step=step))
        finally:
            self._moments = moments
        self._go_on()

    def undo(self) -> Step | None:
        """Go back to the moment before a player's last step, if there is one. Returns that step."""
        for place in reversed(range(1, len(self._moments))):
            if (step := self._moments[place].step) and step.is_typed:
                self._undone += reversed(self._moments[place:])
                del self._moments[place:]
                return step
        return None

    def redo(self) -> Step | None:
        """Take again the step that was last undone, if there is one. Returns that step."""
        if not self._undone:
            return None
        self._moments.append(first := self._undone.pop())
        while self._undone and not ((step := self._undone[-1].step) and step.is_typed):
            self._moments.append(self._undone.pop())
        return first.step

    def _go_on(self) -> None:
        """Take the steps that need no decision."""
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
        rules, seed = game.record.rules, game.record.seed
        place = (len(game.earlier), len(game.record.turns), len(turn.hands))
        sequence = np.random.SeedSequence(self._entropy if seed is None else seed, spawn_key=place)
        hold = turn.holds[-1] if turn.holds else rules.hands.holds - 1
        sides = np.random.default_rng(sequence).integers(rules.dice.sides, size=rules.dice.number)
        for side in sides:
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
        if not turn.is_finished:
            return Moment(game, turn, "roll")
        return self._start_of_turn(game.after(turn, self.host.score(game, turn)))

    def _step(self, kind: StepKind, turn: TurnLog, card: Position | None = None) -> Step:
        now = self.now
        step = Step(kind, now.game, turn, not (now.is_automatic or now.is_computers), card)
        if kind in ("roll", "hold"):
            after = Moment(now.game, turn, "move" if kind == "roll" else "roll")
        else:
            after = self._between(now.game, turn)
        self._moments.append(after._replace(step=step))
        return step

    def _declare(self, text: str) -> None:
        turn, question = self.now.turn, self.now.question
        assert question is not None
        notes = {**turn.notes, question.key: question.read(text)}
        self._step("declare", turn._replace(notes=notes))

    def _roll(self, hand: int) -> None:
        self._step("roll", self.now.turn._replace(hands=(*self.now.turn.hands, hand)))

    def _hold(self, hold: int) -> None:
        self._step("hold", self.now.turn._replace(holds=(*self.now.turn.holds, hold)))

    def _finish(self, result: TurnLog) -> Step:
        game, (seat, hands, holds, _, _, notes, *_) = self.now.game, self.now.turn
        turn = result._replace(player=seat, hands=hands, holds=holds, notes=notes, line=0)
        after = self.host.score(game, turn)
        if turn.box is not None:
            turn = turn._replace(points=after.card.get(after.rules.box_ids[turn.box], turn.points))
        return self._step("score", turn, after)

    def _replay(self, turn: TurnLog) -> None:
        if self.now.stage == "declare" and self.now.turn.is_finished:
            self._moments.append(self._between(self.now.game, self.now.turn, asks=False))
        if self.now.stage == "over":
            raise PositionError("The game is over. Begin another with a game: line.")
        game, record = self.now.game, self.now.game.record
        if turn.player != self.now.turn.player:
            if turn.total is not None and not record.format:  # A final total is known at any time.
                after = game.after(turn, self.host.score(game, turn))
                self._moments[-1] = self._start_of_turn(after)._replace(step=self.now.step)
                return
            name = quote(record.players[self.now.turn.player])
            raise PositionError(f"It is the turn of {name}. Put the turns in order.")
        self._declare_from(turn, len(record.turns))
        for roll, hand in enumerate(turn.hands):
            self._roll(hand)
            if roll < len(turn.holds):
                self._hold(turn.holds[roll])
        if turn.is_finished:
            self._finish(turn)
            self._declare_from(turn, len(record.turns))

    def _declare_from(self, turn: TurnLog, completed: int) -> None:
        """Give a recorded turn's answers, for as long as that turn lasts."""
        while (
            (question := self.now.question)
            and question.key in turn.notes
            and len(self.now.game.record.turns) == completed
        ):
            self._declare(turn.notes[question.key])


def name_turn(record: Record, place: int) -> str:
    """`Ann's turn 3`, for the turn at a place of a record."""
    name = printable(record.players[record.turns[place].player])
    return f"{name}'s " * bool(name) + f"turn {record.turn_number(place)}"

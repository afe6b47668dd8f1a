"""A game as it is being played: one step at a time, and back again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from yahtzee_solver.advice.answer import Option
from yahtzee_solver.advice.played import option_of
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.game.aims import Counsel, counsel
from yahtzee_solver.game.game import Game, RefusedError
from yahtzee_solver.game.replay import replay
from yahtzee_solver.io.dice import parse_hold
from yahtzee_solver.objectives.catalogue import StrategyName
from yahtzee_solver.play.declarations import Question, declared
from yahtzee_solver.play.moments import Action, ActionKind, Moment, steps_of
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, TurnLog, is_fallible
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.text import printable


class Session:
    """The moments of a game or a match so far. Undoing a step drops the last of them."""

    def __init__(self, records: Sequence[Record], solver_for: Callable[[Rules], Solver]) -> None:
        """Take up the last of some games. In a match, the others are its earlier games."""
        self._solver_for = solver_for
        self._undone: list[Moment] = []
        self._entropy = np.random.SeedSequence().entropy
        """What the computer's dice follow from, in a game without a seed."""
        self._counselled: tuple[tuple[object, ...], Counsel] | None = None
        self._moments = [self._taken_up(records)]
        self._go_on()

    @property
    def now(self) -> Moment:
        return self._moments[-1]

    @property
    def records(self) -> list[Record]:
        """The games of the match, the last with the turn under way."""
        game = self.now.game
        record = game.record
        if self.now.has_begun:
            record = replace(record, turns=(*record.turns, self.now.turn))
        return [*(each.record for each in game.earlier), record]

    def store_for(self, game: Game) -> TableStore:
        return self._solver_for(game.rules).store

    def counsel(self, moment: Moment) -> Counsel:
        """A moment's turn, solved once for all its rolls. If it cannot be, the error says why."""
        game = moment.game
        turn = moment.turn
        key = (game, turn.player, turn.notes)
        if self._counselled is None or self._counselled[0] != key:
            self._counselled = key, counsel(game, turn, self.store_for(game))
        return self._counselled[1]

    def declare(self, text: str) -> None:
        """Answer the referee's question."""
        game, turn, _, question, _ = self.now
        assert question is not None
        self._act("declare", declared(game, turn, question.key, text))

    def roll(self, hand: int) -> None:
        turn = self.now.turn
        self._act("roll", turn._replace(hands=(*turn.hands, hand)))

    def hold(self, hold: int) -> None:
        turn = self.now.turn
        self._act("hold", turn._replace(holds=(*turn.holds, hold)))

    def finish(self, result: TurnLog) -> Action:
        """End the turn with a result's box or amounts. If that is refused, nothing changes."""
        card = self.now.card
        begun = self.now.turn
        if begun.hands and result.box is not None and card.rules.order:
            # In a record, a box out of order would cost a penalty. Here there is time to refuse.
            card.outcome(result.box, begun.hands[-1], len(begun.hands))
        turn = result._replace(
            player=begun.player, hands=begun.hands, holds=begun.holds, notes=begun.notes, line=0
        )
        played = self.now.game.try_turn(turn)
        return self._act("score", played.with_points, played.after)

    def take(self, option: Option) -> Action | None:
        """Make an advised move. Returns the step if it has ended the turn."""
        rules = self.now.card.rules
        if option.box is None:
            self.hold(parse_hold(rules, option.dice or ()))
            return None
        return self.finish(TurnLog(box=rules.box_ids.index(option.box)))

    def play_for_computer(self) -> Action | None:
        """Take the computer's next step. Returns the step if it has ended the turn."""
        now = self.now
        if now.question:
            self.declare(now.question.advised)
            return None
        return self.take(self._computers_move(now))

    def _computers_move(self, now: Moment) -> Option:
        """The best move for the game's aim, or a fallible seat's own if the format allows that."""
        hand = now.turn.hands[-1]
        roll = len(now.turn.hands)
        advice = self.counsel(now).advise(hand, roll)
        if not is_fallible(now.help):
            return advice.best
        move = self._strategy(now.help).move(now.card, hand, roll)
        return option_of(advice, move) or advice.best

    def prepare_computers(self) -> None:
        """Set the strength of each fallible seat. Raises if the game has no such player."""
        if self.now.stage != "over":
            for seat in filter(is_fallible, self.now.game.record.seats.values()):
                self._strategy(seat)

    def _strategy(self, seat: str) -> Strategy:
        now = self.now
        return StrategyName.read(seat).make(self.store_for(now.game), now.card)

    def correct(self, corrections: Mapping[int, TurnLog]) -> None:
        """Replace finished turns of this game, by their places. All the others stay.

        This is one step, which `undo` takes back. If a turn would be illegal, nothing changes.
        """
        now = self.now
        record = self.records[-1]
        lines = [corrections.get(place, turn) for place, turn in enumerate(record.turns)]
        try:
            game = now.game.restarted().after(lines[: len(now.game.record.turns)])
            _check_all_count(game, list(corrections.values()))
            moment = self._resumed(game, now.turn if now.has_begun else None)
        except RefusedError as refusal:
            place = next(place for place, line in enumerate(lines) if line is refusal.turn)
            because = f"Nothing is changed, because of {name_turn(record, place)}: "
            raise PositionError(because, refusal.cause) from None
        action = Action("fix", now.game, corrections[min(corrections)], is_typed=True)
        self._moments.append(moment._replace(action=action))
        self._go_on()

    def undo(self) -> Action | None:
        """Go back to the moment before a player's last step, if there is one. Returns that step."""
        while True:
            for place in reversed(range(1, len(self._moments))):
                if (action := self._moments[place].action) and action.is_typed:
                    self._undone += reversed(self._moments[place:])
                    del self._moments[place:]
                    return action
            if not self._retrace():
                return None

    def redo(self) -> Action | None:
        """Take again the step that was last undone, if there is one. Returns that step."""
        if not self._undone:
            return None
        self._moments.append(first := self._undone.pop())
        while self._undone and not ((action := self._undone[-1].action) and action.is_typed):
            self._moments.append(self._undone.pop())
        return first.action

    def _act(self, kind: ActionKind, turn: TurnLog, card: Position | None = None) -> Action:
        action = self.now.acts(kind, turn, card)
        try:
            moment = self._moment(self.now.game, turn)
        except RefusedError as refusal:
            raise (refusal.cause if refusal.turn is turn else refusal) from None
        self._moments.append(moment._replace(action=action))
        self._go_on()
        return action

    def _go_on(self) -> None:
        """Take the steps that need no decision."""
        self._undone.clear()
        while game := self.now.game.next_game():
            self._moments.append(self._start_of_turn(game))
        if self.now.is_automatic:
            self.roll(self._draw())

    def _draw(self) -> int:
        """The dice depend only on the seed and on which roll this is, so undo cannot reroll."""
        game = self.now.game
        turn = self.now.turn
        rules = game.rules
        seed = self._entropy if game.record.seed is None else game.record.seed
        place = (len(game.earlier), len(game.record.turns), len(turn.hands))
        random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=place))
        hand = turn.holds[-1] if turn.holds else rules.hands.holds - 1
        for side in random.integers(rules.dice.sides, size=rules.dice.number):
            hand = int(rules.hands.larger[hand, side])
        return hand

    def _start_of_turn(self, game: Game) -> Moment:
        if game.mover is None:
            return Moment(game, TurnLog(), "over")
        return self._moment(game, TurnLog(game.mover))

    def _moment(self, game: Game, turn: TurnLog) -> Moment:
        """What a game waits for once a turn has gone so far."""
        if question := Question.next_in(game, turn, self.store_for(game)):
            return Moment(game, turn, "declare", question)
        if turn.is_finished:
            return self._start_of_turn(game.after([turn]))
        return Moment(game, turn, "move" if len(turn.hands) > len(turn.holds) else "roll")

    def _taken_up(self, records: Sequence[Record]) -> Moment:
        """The last line of a record may be a turn under way, or still owe the referee an answer."""
        *earlier, last = records
        if not last.turns:
            return self._start_of_turn(replay(records))
        line = last.turns[-1]
        before = replay([*earlier, replace(last, turns=last.turns[:-1])])
        if not line.is_finished or self._owes_answer(before, line):
            return self._resumed(before, line)
        return self._resumed(replay(records), None)

    def _owes_answer(self, game: Game, line: TurnLog) -> bool:
        try:
            is_due = game.may_move(line.player)
            return is_due and Question.next_in(game, line, self.store_for(game)) is not None
        except YahtzeeError:
            return False  # The replay names the fault.

    def _resumed(self, game: Game, begun: TurnLog | None) -> Moment:
        """The moment of a game that has been replayed, with any turn that is under way."""
        game = _with_points(game)
        if begun is None:
            return self._start_of_turn(game)
        try:
            _check_may_move(game, begun.player)
            turn = game.try_turn(begun).with_points
            for key in game.referee.keys:
                if key in turn.notes:
                    turn = declared(game, turn, key, turn.notes[key])
            return self._moment(game, turn)
        except YahtzeeError as error:
            raise RefusedError(game.record, begun, error) from None

    def _retrace(self) -> bool:
        """Put the steps of the last recorded turn, if there is one, before the first moment."""
        first = self._moments[0]
        game = first.game
        line = first.turn
        if not first.has_begun:
            if not game.record.turns:
                return False
            *turns, line = game.record.turns
            game = game.restarted().after(turns)
        steps = list(steps_of(game, line)) if game.may_move(line.player) else []
        *leading, (last_kind, _) = steps or [("score", line)]
        moments = [self._start_of_turn(game)]
        moment = Moment(game, TurnLog(line.player), "roll")
        if moments[0].turn.player == line.player:
            moment = moments[0]
        for kind, turn in leading:
            moment = self._moment(game, turn)._replace(action=moment.acts(kind, turn))
            moments.append(moment)
        self._moments[:1] = [*moments, first._replace(action=moment.acts(last_kind, line))]
        return True


def _with_points(game: Game) -> Game:
    """The same game, with the card points in every line that has a box."""
    scored = {id(played.turn): played.with_points for played in game.played}
    lines = tuple(scored.get(id(line), line) for line in game.record.turns)
    return replace(game, record=replace(game.record, turns=lines))


def _check_may_move(game: Game, seat: int) -> None:
    if game.mover is None:
        raise PositionError("The game is over. Begin another with a game: line.")
    if not game.may_move(seat):
        name = quote(game.names[game.mover])
        raise PositionError(f"It is the turn of {name}. Put the turns in order.")


def _check_all_count(game: Game, corrections: list[TurnLog]) -> None:
    """In a record, a box out of order would put its player out. Here there is time to refuse."""
    kept = [*(played.turn for played in game.played), *game.uncounted]
    for turn in corrections:
        if not turn.resigns and not any(turn is each for each in kept):
            raise RefusedError(game.record, turn, PositionError("That box is out of order."))


def name_turn(record: Record, place: int) -> str:
    """`Ann's turn 3`, for the turn at a place of a record."""
    name = printable(record.players[record.turns[place].player])
    turn = f"turn {record.turn_number(place)}"
    return f"{name}'s {turn}" if name else turn

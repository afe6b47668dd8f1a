"""The lines that move a game on in `yahtzee play`: dice, holds, boxes and results."""

from yahtzee_solver.cli.play.text import describe_score, tell
from yahtzee_solver.cli.play.tutor import Tutor
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.play.moments import Action
from yahtzee_solver.play.session import Session
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.records.turn_text import KEEP, format_turn, split_words
from yahtzee_solver.records.turns import without_dice
from yahtzee_solver.records.typed_moves import REROLL, MoveReader


class StepTaker:
    """Takes the step that a line gives, and says what came of it."""

    def __init__(self, session: Session, tutor: Tutor) -> None:
        self._session = session
        self._tutor = tutor
        self._reader = MoveReader(session.now.card.rules)

    @property
    def reader(self) -> MoveReader:
        """For the game under way, since the games of a series can have different rules."""
        if self._reader.rules is not (rules := self._session.now.game.rules):
            self._reader = MoveReader(rules)
        return self._reader

    def take(self, text: str) -> None:
        session = self._session
        now = self._session.now
        text = text if now.question else text.partition("#")[0]
        if now.question:
            takes_advice = not text and self._tutor.shows_advice(now)
            session.declare(now.question.advised if takes_advice else text)
        elif now.stage == "move":
            self._move(text)
        elif not text and now.help == "scored" and not now.turn.hands:
            raise PositionError("Type the box and its points, as in sixes 24.")
        elif not text:
            raise PositionError("Type the dice that you rolled. With --seed, the coach rolls.")
        elif now.turn.holds:
            session.roll(self.reader.read_reroll(now.turn.holds[-1], text))
        else:
            self._whole_turn(text)

    def play_for_computer(self) -> None:
        if self._session.now.stage == "move":
            self._tutor.advise(self._session.now)  # It shows only the caveats.
        self._announce(self._session.play_for_computer())

    def _whole_turn(self, text: str) -> None:
        """Take a first roll and whatever follows it, or a result, as they would be in a record."""
        session = self._session
        reader = self.reader
        words = split_words(text)
        try:
            typed = reader.read(text)
        except PositionError:
            if words and (reader.count_dice(words[0]) or reader.starts_box(words)):
                raise
            typed = TurnLog()
        if not (typed.hands or typed.is_finished):
            typed = TurnLog(hands=(self._dice_in_words(text),))
        is_bare = len(typed.hands) == 1 and typed.is_finished
        if is_bare and session.now.help == "scored":
            typed = without_dice(session.now.card, typed)
            is_bare = False
        for roll, hand in enumerate(typed.hands):
            if session.now.stage == "roll":
                session.roll(hand)
            if roll < len(typed.holds):
                self._hold(typed.holds[roll])
        if typed.is_finished:
            self._finish(typed, may_be_result=is_bare and session.now.may_reroll)

    def _dice_in_words(self, text: str) -> int:
        try:
            return parse_hand(self.reader.rules, text)
        except PositionError as error:
            if (words := split_words(text)) and words[0] in (*KEEP, *REROLL):
                raise PositionError("This turn has no dice yet. Type its first roll.") from None
            if len(words) > 1 and words[-1].isdigit():
                self.reader.read_box(words)  # Its error names the nearest box.
            raise PositionError(error, " A turn without its dice is typed like sixes 24.") from None

    def _move(self, text: str) -> None:
        now = self._session.now
        if not text and not self._tutor.shows_advice(now):
            raise PositionError("Type your move: keep and dice, or a box. For advice, type hint.")
        if not text:
            self._announce(self._session.take(self._tutor.advice(now).best))
            return
        move = self.reader.read_move(now.turn.hands[-1], text, may_reroll=now.may_reroll)
        if isinstance(move, TurnLog):
            self._finish(move)
        elif now.needs_box(move):
            tell("You keep all the dice. Which box do they go in?")
        else:
            self._hold(move)

    def _hold(self, hold: int) -> None:
        then = self._session.now
        self.reader.check_hold(then.turn.hands, hold, then.card.rolls)
        self._session.hold(hold)
        self._tutor.remark(then, lambda option: option.dice == then.card.rules.hands.show(hold))

    def _finish(self, result: TurnLog, *, may_be_result: bool = False) -> None:
        then = self._session.now
        rules = self.reader.rules
        self._announce(step := self._session.finish(result))
        box = step.turn.box
        points = step.turn.points
        if box is None or not step.turn.hands:
            return
        loses = self._tutor.remark(then, lambda option: option.box == rules.box_ids[box], points)
        if loses and may_be_result:
            line = format_turn(rules, without_dice(then.card, step.turn))
            tell(f"If those were the turn's last dice, not its first, type: fix {line}")

    def _announce(self, step: Action | None) -> None:
        if step and step.card:
            tell(describe_score(step, step.card))

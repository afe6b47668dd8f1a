"""The help that each seat gets in `yahtzee play`: advice, a word after a poor move, and why."""

from collections.abc import Callable
from typing import NamedTuple

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.advice.played import named_option
from yahtzee_solver.advice.reasons.facts import Reasons
from yahtzee_solver.advice.reasons.sentences import describe_move_comparison, describe_turn
from yahtzee_solver.advice.verdict import Scale
from yahtzee_solver.cli.advice_text import describe_advice, word_notes
from yahtzee_solver.cli.output import say
from yahtzee_solver.cli.play.brief import brief_advice, describe_loss
from yahtzee_solver.cli.play.text import tell
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, PositionError, YahtzeeError
from yahtzee_solver.game.aims import purpose
from yahtzee_solver.play.moments import Moment
from yahtzee_solver.play.session import Session

Chooses = Callable[[Option], bool]
"""Picks a player's move out of the advice."""


class Training(NamedTuple):
    """What `--train` asks for."""

    is_for_all: bool = False
    """Whether the seats that would be advised are trained too."""
    tolerance: float | None = None
    """The loss to let pass, a chance being in percentage points. By default, all but the costly."""


class _Remark(NamedTuple):
    """A move that was said to lose something."""

    moment: Moment
    advice: Advice
    chosen: Option
    next: Moment


class Tutor:
    """Says what the advice is and what a move has lost, as far as each seat wants to know."""

    def __init__(self, session: Session, training: Training) -> None:
        self._session = session
        self._training = training
        self._latest: tuple[Moment, Advice] | None = None
        self._remark: _Remark | None = None
        self._said: set[str] = set()
        """The topics that are spoken of only once."""
        self._for_mean: set[int] = set()
        """The seats whose latest advice was for the mean in place of the game's aim."""

    def shows_advice(self, now: Moment) -> bool:
        return now.help == "advised" and not self._training.is_for_all

    def advice(self, now: Moment) -> Advice:
        """The advice for the dice on the table. If there is none, the error says why."""
        if now.stage != "move":
            raise PositionError("There is no advice at this step. Type help to see what to type.")
        if self._latest is None or self._latest[0] is not now:
            counsel = self._session.counsel(now)
            self._latest = now, counsel.advise(now.turn.hands[-1], len(now.turn.hands))
        return self._latest[1]

    def advise(self, now: Moment) -> None:
        """Show as much of the advice as the seat wants, and say each caveat once."""
        if now.help == "scored":
            return
        try:
            advice = self.advice(now)
        except YahtzeeError as obstacle:
            self._say_once(Message("There is no advice yet. ", obstacle), "no advice")
            return
        if note := now.game.rules.note:
            self._say_once(note, note)
        self._say_aim(now)
        if advice.estimate:
            self._say_once(f"The advice is an estimate: {advice.estimate}", "estimate")
        if self.shows_advice(now):
            say(brief_advice(advice))
            for note in advice.notes:
                if note in advice.joker_notes:
                    tell(note)
                else:
                    self._say_once(note, note)

    def _say_once(self, text: str, topic: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            tell(text)

    def _say_aim(self, now: Moment) -> None:
        """Speak when the advice leaves the game's aim for the mean, and when it comes back."""
        seat = now.turn.player
        if caveat := self._session.counsel(now).caveat:
            if not self._for_mean:
                tell(caveat)
            self._for_mean.add(seat)
        elif seat in self._for_mean:
            self._for_mean.remove(seat)
            self._say_once(f"From here on, the advice is {purpose(now.game.aim)}.", "by the aim")

    def remark(self, then: Moment, chooses: Chooses, points: int | None = None) -> bool:
        """Say what the move just made has lost, unless that may pass. Returns whether it did."""
        try:
            advice = None if then.help == "scored" else self.advice(then)
        except YahtzeeError:
            advice = None
        if advice is None or (chosen := next(filter(chooses, advice.options), None)) is None:
            return False
        if chosen.points != points:
            tell(f"These dice would have scored {chosen.points} there.")
            return False
        scale = Scale.of(advice)
        if scale.loss(chosen.loss) <= self._tolerance(then, scale):
            return False
        self._remark = _Remark(then, advice, chosen, self._session.now)
        tell(describe_loss(advice, chosen))
        return True

    def _tolerance(self, then: Moment, scale: Scale) -> float:
        """The loss that a seat lets pass. One that is shown the advice hears of every mistake."""
        if (given := self._training.tolerance) is not None:
            return given / 100 if scale.is_chance else given
        is_trained = then.help == "trained" or self._training.is_for_all
        return scale.costly(then.game.rules) if is_trained else 0.0

    def hint(self, now: Moment, most: int | None) -> None:
        advice = self.advice(now)
        if caveat := self._session.counsel(now).caveat:
            advice = advice.amended(notes=(*advice.notes, caveat))
        say(describe_advice(word_notes(advice, spell_flag), most, for_all="moves"))

    def why(self, now: Moment, move: str) -> None:
        """Set the best move beside another: one that is named, was just made, or comes second."""
        for paragraph in self._reasons(now, move):
            tell(paragraph)

    def _reasons(self, now: Moment, move: str) -> list[str]:
        other: Option | None
        if not move and self._remark and self._remark.next is now:
            now, advice, other, _ = self._remark
            self._remark = None
        elif now.question and now.question.advised:
            return now.question.reasons(move)
        elif now.stage == "roll" and not now.turn.hands:
            counsel = self._session.counsel(now)
            store = self._session.store_for(now.game)
            return describe_turn(Reasons(store, counsel.adviser, counsel.advise(None, 1)))
        else:
            advice = self.advice(now)
            other = named_option(advice, move) if move else None
        adviser = self._session.counsel(now).adviser
        reasons = Reasons(self._session.store_for(now.game), adviser, advice)
        return describe_move_comparison(reasons, reasons.compare(other))

"""The help that each seat gets in `yahtzee play`: advice, a word after a poor move, and why."""

from collections.abc import Callable
from typing import NamedTuple

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.cli.advice_text import CHANCES, describe_advice, word_notes
from yahtzee_solver.cli.output import say
from yahtzee_solver.cli.play.reasons import brief_advice, describe_loss, describe_why
from yahtzee_solver.cli.play.text import tell
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, PositionError, YahtzeeError
from yahtzee_solver.play.session import Moment, Session

USUAL_TOLERANCE = 1.0
Chooses = Callable[[Option], bool]
"""Picks a player's move out of the advice."""


class _Remark(NamedTuple):
    """A move that was said to lose something."""

    moment: Moment
    advice: Advice
    chosen: Option
    next: Moment


class Tutor:
    """A `tolerance` trains every seat that would be advised, and is the loss to let pass."""

    def __init__(self, session: Session, tolerance: float | None) -> None:
        self._session, self._tolerance = session, tolerance
        self._latest: tuple[Moment, Advice] | None = None
        self._remark: _Remark | None = None
        self._said: set[str] = set()

    def shows_advice(self, now: Moment) -> bool:
        return now.help == "advised" and self._tolerance is None

    def advice(self, now: Moment) -> Advice:
        """The advice for the dice on the table. If there is none, the error says why."""
        if now.stage != "move":
            raise PositionError("There is no advice at this step. Type help to see what to type.")
        if self._latest is None or self._latest[0] is not now:
            self._latest = now, self._session.host.advise(now.game, now.turn)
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
        for note in advice.notes:
            if note not in advice.joker_notes:
                self._say_once(note, note.partition(". ")[0])
        if advice.objective in CHANCES and any("the best mean" in each for each in self._said):
            aim = "to win" if advice.objective == "win" else "for the target"
            self._say_once(f"From here on, the advice is {aim}.", "by the aim")
        if advice.estimate:
            self._say_once(f"The advice is an estimate: {advice.estimate}", "estimate")
        if self.shows_advice(now):
            say(brief_advice(advice))
            for note in advice.joker_notes:
                tell(note)

    def _say_once(self, text: str, topic: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            tell(text)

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
        tolerance = USUAL_TOLERANCE * (then.help == "trained")
        tolerance = tolerance if self._tolerance is None else self._tolerance
        scale = 100 if advice.objective in CHANCES else 1  # Chances are in percentage points.
        if chosen.loss * scale <= tolerance:
            return False
        self._remark = _Remark(then, advice, chosen, self._session.now)
        tell(describe_loss(advice, chosen))
        return True

    def hint(self, now: Moment, most: int | None) -> None:
        say(describe_advice(word_notes(self.advice(now), spell_flag), most, for_all="moves"))

    def why(self, now: Moment, chooses: Chooses | None) -> None:
        """Set the best move beside another: one that is named, was just made, or comes second."""
        other: Option | None
        if chooses is None and self._remark and self._remark.next is now:
            (now, advice, other, _), self._remark = self._remark, None
        else:
            advice = self.advice(now)
            other = next(filter(chooses, advice.options), None) if chooses else advice.best
            if other is None:
                raise PositionError("That is not a legal move here. Type moves to see them all.")
            if other is advice.best:
                other = next(iter(advice.options[1:]), None)
        options = [advice.best, other] if other else []
        prospects = self._session.host.prospects(now.game, now.turn, options)
        for paragraph in describe_why(advice, other, prospects):
            tell(paragraph)

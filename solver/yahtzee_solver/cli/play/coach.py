"""The dialogue of `yahtzee play`: show what is new, ask, and take the step."""

from difflib import get_close_matches
from pathlib import Path

import click

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.cli.advice_text import (
    CHANCES,
    SHOWN_MOVES,
    describe_advice,
    describe_move,
    spaced,
    word_notes,
)
from yahtzee_solver.cli.output import WIDTH, bold, counted, say, wrapped
from yahtzee_solver.cli.play.keyboard import Keyboard
from yahtzee_solver.cli.play.text import HELP, brief_advice, describe_cards, describe_loss
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, PositionError, YahtzeeError, quote, suggest, worded
from yahtzee_solver.io.dice import parse_hand, parse_hold
from yahtzee_solver.play.file import RecordFile
from yahtzee_solver.play.host import GameState
from yahtzee_solver.play.session import Moment, Session
from yahtzee_solver.play.typed_moves import MoveReader
from yahtzee_solver.records.turn_text import KEEP, show_hold, split_words
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable, show_number

COMMANDS = ("undo", "redo", "hint", "moves", "card", "save", "help", "quit")
_SHORT = {"u": "undo", "back": "undo", "?": "help", "q": "quit", "exit": "quit", "advice": "hint"}


class Coach:
    """Leads the players through a session. A `tolerance` hides the advice and smaller losses."""

    def __init__(
        self, session: Session, file: RecordFile, keyboard: Keyboard, tolerance: float | None
    ) -> None:
        self.file = file
        self.is_saved = True
        self._session, self._keyboard, self._tolerance = session, keyboard, tolerance
        self._reader = MoveReader(self._rules)
        self._shown: Moment | None = None
        self._advice: Advice | None = None
        self._said: set[str] = set()

    @property
    def _rules(self) -> Rules:
        return self._session.now.game.record.rules

    def run(self) -> bool:
        """Go on until the players stop or the input ends. Returns whether Ctrl-C stopped it."""
        try:
            self._converse()
        except (EOFError, KeyboardInterrupt) as stop:
            self._save()
            say()
            return isinstance(stop, KeyboardInterrupt)
        return False

    def _converse(self) -> None:
        while True:
            self._save()
            self._show()
            text = self._keyboard.ask(self._prompt(), self._completions()).strip()
            word, _, rest = text.partition(" ")
            command = _SHORT.get(word.lower(), word.lower())
            question = self._session.now.question
            if question and text in question.choices:
                command = ""
            if command == "quit" or (self._session.now.stage == "over" and not text):
                return
            try:
                if command in COMMANDS:
                    self._obey(command, rest.strip())
                else:
                    self._take_step(text)
            except YahtzeeError as error:
                _warn(self._misspelling(text) or worded(error, spell_flag))

    def _misspelling(self, text: str) -> str:
        """A suggestion if a line begins with a misspelt command, and otherwise nothing."""
        words, known = split_words(text), ("keep", "hold", "reroll", *COMMANDS)
        if not words or words[0] in (*known, *KEEP, *_SHORT) or self._session.now.question:
            return ""
        nearest = get_close_matches(words[0], known, n=1, cutoff=0.75)
        if not nearest or self._reader.starts_box(words[:1]):
            return ""
        return f"Cannot read {quote(words[0])}. Did you mean {nearest[0]!r}?"

    def _save(self) -> None:
        try:
            self.file.save(self._session.records, len(self._session.now.game.record.turns))
            self.is_saved = True
        except YahtzeeError as error:
            _warn(f"Not saved. {error} Type save FILE to go on in a new file.")
            self.is_saved = False

    def _show(self) -> None:
        now, before = self._session.now, self._shown
        if now is before:
            return
        self._shown, self._advice = now, None
        if self._reader.rules is not self._rules:
            self._reader = MoveReader(self._rules)
        if before and len(now.game.earlier) > len(before.game.earlier):
            self._show_cards(now.game.earlier[-1], None)
        if before is None or now.game is not before.game:
            self._show_cards(now.game, None if now.stage == "over" else now.turn.player)
        if now.stage == "move":
            if now.game.record.seed is not None:
                say(f"Rolled {spaced(self._rules.hands.show(now.turn.hands[-1]))}")
            self._advise(now)

    def _show_cards(self, game: GameState, seat: int | None) -> None:
        record, title = game.record, "The game is over"
        if seat is not None:
            number = game.positions[seat].filled.bit_count() + 1
            title = f"Turn {number} of {len(record.rules.boxes)}"
            title += f": {printable(record.players[seat])}" * bool(record.players[seat])
        about = [record.rules.label, printable(record.format), printable(record.title)]
        if record.target is not None:
            about.append(f"target {show_number(record.target)}")
        say("\n" + bold(wrapped(f"{title}  [{', '.join(filter(None, about))}]")))
        say(describe_cards(game, seat or 0))
        for line in self._session.host.standings(game):
            say(line if len(line) <= WIDTH else wrapped(line))

    def _advise(self, now: Moment) -> None:
        try:
            self._advice = advice = self._session.host.advise(now.game, now.turn)
        except YahtzeeError as obstacle:
            self._say_once(Message("There is no advice yet. ", obstacle), "no advice")
            return
        if advice.estimate:
            self._say_once(f"The advice is an estimate: {advice.estimate}", "estimate")
        if self._tolerance is None:
            say(brief_advice(advice))
        for note in advice.notes:
            if note not in advice.joker_notes:
                self._say_once(note, note.partition(". ")[0])
            elif self._tolerance is None:
                say(wrapped(note, "  "))

    def _say_once(self, text: str, topic: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            say(wrapped(worded(text, spell_flag), "  "))

    def _prompt(self) -> str:
        rules, (_, turn, stage, question) = self._rules, self._session.now
        if question:
            shows_advice = question.advised and self._tolerance is None
            return question.prompt + f" [{printable(question.advised)}]" * bool(shows_advice) + "> "
        if stage == "over":
            return "Enter to leave, or undo> "
        if stage == "roll":
            kept = f", keeping {show_hold(rules, turn.holds[-1])}" if turn.holds else ""
            return f"Dice of roll {len(turn.hands) + 1}{kept}> "
        dice = spaced(rules.hands.show(turn.hands[-1]))
        wanted = "Move" if self._session.now.may_reroll else "Box"
        return f"Roll {len(turn.hands)} is {dice}. {wanted}> "

    def _completions(self) -> list[str]:
        game, turn, stage, question = self._session.now
        if stage == "move":
            return [*game.positions[turn.player].open_boxes, "keep", "reroll", *COMMANDS]
        return [*(question.choices if question else ()), *COMMANDS]

    def _obey(self, command: str, rest: str) -> None:
        now = self._session.now
        if command in ("undo", "redo"):
            self._go_back_or_forth(command, rest)
        elif command == "help":
            say(HELP)
        elif command == "card":
            self._show_cards(now.game, None if now.stage == "over" else now.turn.player)
        elif command == "save":
            if rest:
                self.file = RecordFile.create(Path(rest))
            say(wrapped(f"Every step goes to {self.file.name}."))
        elif now.question and now.question.advised:
            say(wrapped(f"The advice is {printable(now.question.advised)}."))
        elif self._advice is None:
            raise PositionError("There is no advice at this step. Type help to see what to type.")
        else:
            most = SHOWN_MOVES if command == "hint" else None
            say(describe_advice(word_notes(self._advice, spell_flag), most, for_all="moves"))

    def _go_back_or_forth(self, command: str, count: str) -> None:
        if count and not (count.isascii() and count.isdigit() and len(count) < 7):
            raise PositionError(f"{quote(count)} is not a number of steps, as in {command} 2.")
        step = self._session.undo if command == "undo" else self._session.redo
        done = 0
        while done < int(count or 1) and step():
            done += 1
        if not done:
            raise PositionError(f"There is no step to {command}.")
        say(f"  {'Undid' if command == 'undo' else 'Redid'} {counted(done, 'step')}.")

    def _take_step(self, text: str) -> None:
        session, (_, turn, stage, question) = self._session, self._session.now
        text = text if question else text.partition("#")[0]
        if question:
            session.declare(text or question.advised * (self._tolerance is None))
        elif stage == "over":
            raise PositionError(f"The game is over. {suggest(text, COMMANDS)}")
        elif stage == "move":
            self._move(text)
        elif not text:
            raise PositionError("Type the dice that you rolled. With --seed, the coach rolls.")
        elif turn.holds:
            session.roll(self._reader.read_reroll(turn.holds[-1], text))
        else:
            self._first_roll(text)

    def _first_roll(self, text: str) -> None:
        """Take the first roll, and any holds and box that follow it as they would in a record."""
        words = split_words(text)
        if not words or not self._reader.count_dice(words[0]):
            self._session.roll(parse_hand(self._rules, text))
            return
        typed = self._reader.read(text)
        for roll, hand in enumerate(typed.hands):
            if self._session.now.stage == "roll":
                self._session.roll(hand)
            if roll < len(typed.holds):
                self._advise_quietly()
                self._hold(typed.holds[roll])
        if typed.box is not None:
            self._advise_quietly()
            self._score(typed.box, typed.points)

    def _advise_quietly(self) -> None:
        game, turn, *_ = self._session.now
        try:
            self._advice = self._session.host.advise(game, turn)
        except YahtzeeError:
            self._advice = None

    def _move(self, text: str) -> None:
        words, hands = split_words(text), self._session.now.turn.hands
        may_reroll = self._session.now.may_reroll
        if not text:
            self._accept()
        elif not words:
            raise PositionError(f"{quote(text)} is not a move. Type keep and dice, or a box.")
        elif (hold := self._reader.read_hold(hands[-1], words, may_reroll=may_reroll)) is None:
            self._score(*self._reader.read_box(words))
        elif self._session.now.needs_box(hold):
            say("  Keeping them all. Which box?")
        else:
            self._reader.check_hold(hands, hold)
            self._hold(hold)

    def _accept(self) -> None:
        if self._advice is None or self._tolerance is not None:
            hint = " For the advice, type hint." * (self._advice is not None)
            raise PositionError(f"Type your move: keep and some dice, or a box.{hint}")
        best = self._advice.best
        if best.box is None:
            self._hold(parse_hold(self._rules, best.dice or ()))
        else:
            self._score(self._rules.box_ids.index(best.box), None)

    def _hold(self, hold: int) -> None:
        dice = self._rules.hands.show(hold)
        self._session.hold(hold)
        options = self._advice.options if self._advice else ()
        self._comment(next((each for each in options if each.dice == dice), None))

    def _score(self, box: int, points: int | None) -> None:
        rules, (game, turn, *_) = self._rules, self._session.now
        name, before = rules.box_ids[box], game.positions[turn.player]
        after = self._session.host.score(game, turn._replace(box=box, points=points))
        self._session.score(box, points)
        points, text = after.card[name], ""
        if before.total is not None and after.total is not None:
            paid = after.total - before.total
            text = f" The turn pays {show_number(paid)}." * (paid != points)
        say(wrapped(f"Scored {points} in {rules.boxes[box].title}.{text}", "  "))
        options = self._advice.options if self._advice else ()
        chosen = next((each for each in options if each.box == name), None)
        if chosen and chosen.points != points:
            say(wrapped(f"These dice would have scored {chosen.points} there.", "  "))
        else:
            self._comment(chosen)

    def _comment(self, chosen: Option | None) -> None:
        """Say what a move loses, if that is more than the player cares to let pass."""
        advice = self._advice
        if advice is None or chosen is None:
            return
        scale = 100 if advice.objective in CHANCES else 1  # Chances are in percentage points.
        if chosen.loss * scale > (self._tolerance or 0):
            loss = describe_loss(advice, chosen.loss) + " (estimate)" * (not advice.exact)
            best = describe_move(advice.position.rules, advice.best)
            say(wrapped(f"That loses {loss}. Best: {best}. Type undo to go back.", "  "))


def _warn(text: str) -> None:
    click.echo(wrapped(text, "  "), err=True)

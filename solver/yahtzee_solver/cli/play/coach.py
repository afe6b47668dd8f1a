"""The dialogue of `yahtzee play`: show what is new, ask, and obey."""

from difflib import get_close_matches
from pathlib import Path

from yahtzee_solver.advice.wording import spaced
from yahtzee_solver.cli.advice_text import SHOWN_MOVES
from yahtzee_solver.cli.output import WIDTH, bold, say, wrapped
from yahtzee_solver.cli.play.cards import describe_cards
from yahtzee_solver.cli.play.keyboard import Keyboard
from yahtzee_solver.cli.play.steps import StepTaker
from yahtzee_solver.cli.play.text import (
    HELP,
    describe_steps,
    describe_title,
    describe_turns,
    tell,
    warn,
)
from yahtzee_solver.cli.play.tutor import Training, Tutor
from yahtzee_solver.errors import Message, PositionError, YahtzeeError, quote, suggest
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.scoreboard import brief
from yahtzee_solver.play.corrections import read_corrections
from yahtzee_solver.play.file import RecordFile
from yahtzee_solver.play.moments import Action, Moment
from yahtzee_solver.play.session import Session, name_turn
from yahtzee_solver.records.record import find_player
from yahtzee_solver.records.turn_text import KEEP, format_turn, show_hold, split_words
from yahtzee_solver.text import printable

COMMANDS = ("why", "hint", "moves", "undo", "redo", "fix", "turns", "card", "save", "help", "quit")
_OTHER_NAMES = {
    "u": "undo",
    "back": "undo",
    "?": "help",
    "q": "quit",
    "exit": "quit",
    "advice": "hint",
    "why?": "why",
    "explain": "why",
    "correct": "fix",
    "edit": "fix",
    "cards": "card",
}


class Coach:
    """Leads the players through a session."""

    def __init__(
        self, session: Session, file: RecordFile, keyboard: Keyboard, training: Training
    ) -> None:
        self.file = file
        self.is_saved = True
        self._session = session
        self._keyboard = keyboard
        self._tutor = Tutor(session, training)
        self._steps = StepTaker(session, self._tutor)
        self._shown: Moment | None = None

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
            if self._session.now.is_computers and self._let_computer_play():
                continue
            self._show()
            text = self._keyboard.ask(self._prompt(), self._completions()).strip()
            word, _, rest = text.partition(" ")
            command = _OTHER_NAMES.get(word.lower(), word.lower())
            now = self._session.now
            if now.question and text in now.question.choices:
                command = ""
            if command == "quit" or (now.stage == "over" and not text):
                return
            try:
                if command in COMMANDS:
                    self._obey(command, rest.strip())
                elif now.stage == "over":
                    raise PositionError(f"The game is over. {suggest(text, COMMANDS)}")
                else:
                    self._steps.take(text)
            except YahtzeeError as error:
                warn(self._misspelling(text) or error)

    def _let_computer_play(self) -> bool:
        """Take one of its steps. Without advice it cannot, and the players are asked for it."""
        try:
            self._steps.play_for_computer()
        except YahtzeeError as error:
            warn(Message("The computer cannot move, so move for it. ", error))
            return False
        return True

    def _misspelling(self, text: str) -> str:
        """A suggestion if a line begins with a misspelt command, and otherwise nothing."""
        words = split_words(text)
        known = ("keep", "hold", "reroll", "scratch", *COMMANDS)
        if not words or words[0] in (*known, *KEEP, *_OTHER_NAMES) or self._session.now.question:
            return ""
        nearest = get_close_matches(words[0], known, n=1, cutoff=0.75)
        if not nearest or self._steps.reader.starts_box(words[:1]):
            return ""
        return f"Cannot read {quote(words[0])}. Did you mean {nearest[0]!r}?"

    def _save(self) -> None:
        try:
            self.file.save(self._session.records, len(self._session.now.game.record.turns))
            self.is_saved = True
        except YahtzeeError as error:
            warn(f"The game is not saved. {error} Type save FILE to go on in a new file.")
            self.is_saved = False

    def _show(self) -> None:
        now = self._session.now
        before = self._shown
        if now is before:
            return
        self._shown = now
        for finished in now.game.earlier[len(before.game.earlier) :] if before else ():
            self._show_cards(finished, None)
        if before is None or now.game is not before.game:
            self._show_cards(now.game, None if now.stage == "over" else now.turn.player)
        if now.stage == "move":
            if now.action and now.action.kind == "roll" and not now.action.is_typed:
                say(f"Rolled {spaced(now.card.rules.hands.show(now.turn.hands[-1]))}")
            self._tutor.advise(now)

    def _show_cards(self, game: Game, seat: int | None) -> None:
        say("\n" + bold(describe_title(game, seat)))
        say(describe_cards(game, seat or 0))
        for line in brief(game):
            say(line if len(line) <= WIDTH else wrapped(line))

    def _prompt(self) -> str:
        now = self._session.now
        rules = now.card.rules
        turn = now.turn
        question = now.question
        if question:
            if self._tutor.shows_advice(now) and question.advised:
                return f"{question.prompt} [{printable(question.advised)}]> "
            return f"{question.prompt}> "
        if now.stage == "over":
            return "Enter to leave, or undo> "
        if now.stage == "roll" and now.help == "scored" and not turn.hands:
            return "Box and points, as in sixes 24> "
        if now.stage == "roll":
            kept = f", keeping {show_hold(rules, turn.holds[-1])}" if turn.holds else ""
            return f"Dice of roll {len(turn.hands) + 1}{kept}> "
        dice = spaced(rules.hands.show(turn.hands[-1]))
        return f"Roll {len(turn.hands)} is {dice}. {'Move' if now.may_reroll else 'Box'}> "

    def _completions(self) -> list[str]:
        now = self._session.now
        if now.question:
            return [*now.question.choices, *COMMANDS]
        verbs = ["keep", "reroll"] if now.stage == "move" else []
        return [*now.card.open_boxes, *verbs, *COMMANDS]

    def _obey(self, command: str, rest: str) -> None:
        now = self._session.now
        record = self._session.now.game.record
        if command in ("undo", "redo"):
            self._go_back_or_forth(command, rest)
        elif command == "help":
            say(HELP)
        elif command == "card":
            self._show_cards(now.game, None if now.stage == "over" else now.turn.player)
        elif command == "turns":
            say(describe_turns(record, find_player(record.players, rest) if rest else None))
        elif command == "fix":
            self._correct(rest)
        elif command == "save":
            if rest:
                self.file = RecordFile.create(Path(rest))
            tell(f"Every step goes to {self.file.name}.")
        elif command == "why":
            self._tutor.why(now, rest.rstrip("?").removeprefix("not "))
        elif now.question and now.question.advised:
            tell(f"The advice is {printable(now.question.advised)}.")
        else:
            self._tutor.hint(now, SHOWN_MOVES if command == "hint" else None)

    def _correct(self, text: str) -> None:
        record = self._session.now.game.record
        corrections = read_corrections(record, self._steps.reader, text)
        self._session.correct(corrections)
        for place, turn in corrections.items():
            old, new = (format_turn(record.rules, each) for each in (record.turns[place], turn))
            tell(printable(f"Changed {name_turn(record, place)} from '{old}' to '{new}'."))

    def _go_back_or_forth(self, command: str, count: str) -> None:
        if count and not (count.isascii() and count.isdigit() and len(count) < 7):
            raise PositionError(f"{quote(count)} is not a number of steps, as in {command} 2.")
        move = self._session.undo if command == "undo" else self._session.redo
        steps: list[Action] = []
        while len(steps) < int(count or 1) and (step := move()):
            steps.append(step)
        if not steps:
            raise PositionError(f"There is no step to {command}.")
        tell(describe_steps("Undid" if command == "undo" else "Redid", steps))

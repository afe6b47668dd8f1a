"""The score of a real match, from the records of its games."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import MatchError, PositionError, YahtzeeError, quote, suggest
from yahtzee_solver.formats.cards import NOBODY, Scorecards
from yahtzee_solver.formats.catalogue import Format, find_format
from yahtzee_solver.formats.referees.referee import ONLY, Referee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.series import Fixture, Match
from yahtzee_solver.position import Position
from yahtzee_solver.records.headings import split_players
from yahtzee_solver.records.record import Detail, Record, TurnLog, check_players, name_key
from yahtzee_solver.records.replay import PlayedTurn, play_turn
from yahtzee_solver.records.results import dice_for, hidden_boxes
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

ENTRANTS = "entrants"
"""The setting that lists a match's players, where its first game does not seat them all."""
_NEEDED = {
    Detail.POINTS: "the points of every turn, not only a total. Write each, as in scored 30",
    Detail.BOX: "the box of every turn, with its points. Write each, as in sixes 24",
}


class RefereedGame(NamedTuple):
    """One game, as far as its record goes."""

    fixture: Fixture
    referee: Referee
    names: tuple[str, ...]
    """The players, by seat."""
    unfinished: TurnLog | None = None
    uncounted: int = 0
    """Turns that follow their player's exit, the result, or a gap in the record."""

    @property
    def is_over(self) -> bool:
        return bool(self.referee.over[0])


class Score:
    """A match so far."""

    def __init__(
        self, format: Format, settings: Mapping[str, object], rules: Rules, names: tuple[str, ...]
    ) -> None:
        format.check_players(len(names))
        self.format, self.settings, self.names = format, settings, names
        self.series = format.series(settings)
        self.rules = self.series.kind.adapt(rules)
        self.match = Match(1, format.team_numbers(len(names)))
        self.games: list[RefereedGame] = []
        self._run = self.series.run(self.match)
        self.due: Fixture | None = next(self._run)
        """The game that is under way or next; None once the match is decided."""

    def add(self, record: Record) -> None:
        """Referee the next game. Each player's turns are taken in order, however they are mixed."""
        try:
            self.games.append(game := self._open(record))
        except YahtzeeError as error:
            raise record.error(record.line, error) from None
        self._go_on()
        turns: list[deque[TurnLog]] = [deque() for _ in game.names]
        for turn in record.turns:
            turns[turn.player].append(turn)
        while not self.games[-1].unfinished and (due := _due(game.referee, turns)):
            turn = due.popleft()
            try:
                self.take(turn)
            except YahtzeeError as error:
                raise record.error(turn.line, error) from None
        left = [turn for each in turns for turn in each if not _confirms(record, game, turn)]
        self.games[-1] = self.games[-1]._replace(uncounted=len(left))

    def take(self, turn: TurnLog) -> None:
        """Referee a turn of the player to move, or anyone's resignation."""
        _, referee, names, *_ = game = self.games[-1]
        for key in sorted(turn.notes.keys() - referee.keys) if referee.keys else ():
            raise MatchError(f"{quote(key)} means nothing here. {suggest(key, referee.keys)}")
        if turn.resigns or _breaks_order(referee, turn):
            referee.resign(turn.player, "resigned" if turn.resigns else "a box out of order")
            self._go_on()
            return
        played, outcome = try_turn(referee, turn), None
        if turn.box is not None and played.outcome is None and referee.needs > Detail.POINTS:
            outcome = referee.rules.outcomes.of_box[turn.box].start
        referee.hear(turn.notes, outcome if played.outcome is None else played.outcome, names)
        if not turn.is_finished:
            self.games[-1] = game._replace(unfinished=turn)
        elif played.outcome is None:
            referee.take_card(played.after, zeroed=outcome)
        else:
            move = Played(*np.array([[played.outcome], [len(turn.hands)], turn.hands[-1:] or [0]]))
            referee.play(ONLY, move, played.penalty or 0)
        self._go_on()

    def _go_on(self) -> None:
        if self.games[-1].is_over:
            try:
                self.due = self._run.send(self.games[-1].referee)
            except StopIteration:
                self.due = None

    def _open(self, record: Record) -> RefereedGame:
        if record.format and find_format(record.format) is not self.format:
            raise MatchError(
                f"This game is of {printable(record.format)}, not of {self.format.name}. "
                "Name the same format, or change its format: line."
            )
        if self.due is None:
            raise MatchError("The match is decided before this game. Give each match its own file.")
        if self.games and not (before := self.games[-1]).is_over:
            name = listed([before.names[before.referee.seat]])
            raise MatchError(f"The game before this one is unfinished. Add the turn of {name}.")
        choices = (self.due, *self.due.others)
        fixture = next((each for each in choices if self._admits(each, record.players)), self.due)
        rules = self.rules_of(fixture)
        if self.series.kind.adapt(record.rules).outcomes.fingerprint != rules.outcomes.fingerprint:
            raise MatchError(
                f"{fixture.title} is played as {rules.label}, not as {record.rules.label}. "
                "Give it that rules: line."
            )
        return self.begin(fixture, record.players, record.cards)

    def rules_of(self, fixture: Fixture) -> Rules:
        return fixture.rules or self.rules

    def drawn(self, fixture: Fixture) -> tuple[str, ...]:
        return tuple(self.names[player] for player in np.flatnonzero(fixture.playing[0]))

    def current(self) -> RefereedGame:
        """The game under way, or else the next one before its first turn."""
        if self.due is None:
            raise MatchError("The match is over, so there is no move to make.")
        if self.games and not self.games[-1].is_over:
            return self.games[-1]
        return self.begin(self.due, self.drawn(self.due), {})

    def _places(self, names: Sequence[str]) -> list[int]:
        places = {name_key(name): place for place, name in enumerate(self.names)}
        return [places.get(name_key(name), NOBODY) for name in names]

    def _admits(self, fixture: Fixture, names: Sequence[str]) -> bool:
        sizes = (*fixture.sizes, fixture.playing.sum())
        return set(self._places(names)) <= set(_allowed(fixture)) and len(names) in sizes

    def begin(
        self, fixture: Fixture, names: tuple[str, ...], starts: Mapping[int, Position]
    ) -> RefereedGame:
        """A game of these players, by seat, before its first turn."""
        if not self._admits(fixture, names):
            some = "" if fixture.eligible is None else f"{_show_range(fixture.sizes)} of "
            some += listed([self.names[player] for player in _allowed(fixture)])
            raise MatchError(
                f"{fixture.title or 'This game'} is for {some}, but the record has "
                f"{listed(names)}. Correct its players: line."
            )
        cards = Scorecards(
            self.rules_of(fixture), np.array([self._places(names)]), self.match.teams
        )
        for seat, position in starts.items():
            cards.take(seat, position)
        referee = fixture.referee(cards)
        referee.format_name = self.format.name
        by_totals = isinstance(referee, TotalsReferee)
        if starts and (not by_totals or np.isnan(cards.total).any()):
            need = "every total" if by_totals else "every turn from the first"
            raise MatchError(f"To keep score, {self.format.name} needs {need}. Give that too.")
        return RefereedGame(fixture, referee, names)


def _due(referee: Referee, turns: Sequence[deque[TurnLog]]) -> deque[TurnLog] | None:
    """The lines of the player who is next: the one to move, or else one who resigns."""
    still_in = compress(turns, referee.active[0])
    leaving = next((each for each in still_in if each and each[0].resigns), None)
    return None if referee.over[0] else turns[referee.seat] or leaving


def _allowed(fixture: Fixture) -> list[int]:
    may_play = fixture.playing if fixture.eligible is None else fixture.eligible
    return list(np.flatnonzero(may_play).tolist())


def _breaks_order(referee: Referee, turn: TurnLog) -> bool:
    """Whether a turn fills an open box out of a set order, for which the player must resign."""
    order, card = referee.rules.order, referee.cards.position(referee.seat)
    if not order or order.deducts or turn.box is None or hidden_boxes(card):
        return False
    early = card.unfilled & ~int(card.rules.due(np.array(card.filled)))
    if not early >> turn.box & 1:
        return False
    if turn.hands:
        hand, roll = turn.hands[-1], len(turn.hands)
    else:
        hand, roll = dice_for(card, turn)
    with suppress(PositionError):
        card.outcome(turn.box, hand, roll)
        return False  # the order makes an exception for these dice
    return True


def _confirms(record: Record, game: RefereedGame, turn: TurnLog) -> bool:
    """Whether a line is the total of a card that is finished. Raises if it is a wrong one."""
    card = game.referee.cards.position(turn.player)
    try:
        return turn.total is not None and card.is_over and bool(play_turn(card, turn))
    except PositionError as error:
        raise record.error(turn.line, error) from None


def _show_range(sizes: range) -> str:
    return str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"


def listed(names: Sequence[str]) -> str:
    """Names as in a sentence: `Ann, Bob and Cy`."""
    shown = [printable(name) or "the player" for name in names]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def keep_score(
    format: Format, records: Sequence[Record], settings: Mapping[str, object] | None = None
) -> Score:
    """Referee some games in order. `settings` replace those of the first record."""
    record = records[0]
    try:
        settings = {**record.settings, **(settings or {})}
        names = _entrants(settings.pop(ENTRANTS, None), records)
        score = Score(format, settings, record.rules, names)
    except YahtzeeError as error:
        raise record.error(record.line, error) from None
    for record in records:
        score.add(record)
    return score


def first_game(format: Format, record: Record, settings: Mapping[str, object]) -> Record:
    """The first game of a match between a record's players."""
    names = record.players
    score = Score(format, settings, record.rules, names)
    fixture = score.current().fixture
    players = score.drawn(fixture)
    places = enumerate(map(names.index, players))
    cards = {seat: record.cards[place] for seat, place in places if place in record.cards}
    score.begin(fixture, players, cards)
    if players != names:
        settings = {**settings, ENTRANTS: list(names)}
    return replace(
        record,
        rules=score.rules_of(fixture),
        players=players,
        cards=cards,
        title=fixture.title,
        format=format.name,
        settings=settings,
    )


def _entrants(given: object, records: Sequence[Record]) -> tuple[str, ...]:
    if given is None:
        by_name = {name_key(name): name for each in reversed(records) for name in each.players}
        order = dict.fromkeys(name_key(name) for each in records for name in each.players)
        return tuple(by_name[name] for name in order)
    names = list(map(str, given)) if isinstance(given, list | tuple) else split_players(str(given))
    check_players(names)
    return tuple(names)


def try_turn(referee: Referee, turn: TurnLog) -> PlayedTurn:
    """What a turn would do to the card of the seat to move. Raises if the card forbids it."""
    if turn.detail < referee.needs:
        raise MatchError(f"This format needs {_NEEDED[referee.needs]}.")
    return play_turn(referee.cards.position(referee.seat), turn)

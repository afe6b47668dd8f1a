"""The score of a real match, from the records of its games."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import MatchError, PositionError, YahtzeeError, quote, suggest
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import Format, find_format
from yahtzee_solver.formats.referees.referee import ONLY, Referee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.series import Fixture, Match
from yahtzee_solver.position import Position
from yahtzee_solver.records.headings import split_players
from yahtzee_solver.records.record import Detail, Record, TurnLog, check_players, name_key
from yahtzee_solver.records.replay import PlayedTurn, play_turn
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
        while not game.is_over and turns[game.referee.seat] and not self.games[-1].unfinished:
            turn = turns[game.referee.seat].popleft()
            try:
                self.take(turn)
            except YahtzeeError as error:
                raise record.error(turn.line, error) from None
        left = [turn for each in turns for turn in each if not _confirms(record, game, turn)]
        self.games[-1] = self.games[-1]._replace(uncounted=len(left))

    def take(self, turn: TurnLog) -> None:
        """Referee a turn of the player to move."""
        _, referee, names, *_ = game = self.games[-1]
        for key in sorted(turn.notes.keys() - referee.keys) if referee.keys else ():
            raise MatchError(f"{quote(key)} means nothing here. {suggest(key, referee.keys)}")
        played = try_turn(referee, turn)
        referee.hear(turn.notes, played.outcome, names)
        if not turn.is_finished:
            self.games[-1] = game._replace(unfinished=turn)
        elif played.outcome is None:
            referee.take_card(played.after)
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
        rules = self.rules_of(self.due)
        if self.series.kind.adapt(record.rules).outcomes.fingerprint != rules.outcomes.fingerprint:
            raise MatchError(
                f"{self.due.title} is played as {rules.label}, not as {record.rules.label}. "
                "Give it that rules: line."
            )
        return self.begin(self.due, record.players, record.cards)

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

    def begin(
        self, fixture: Fixture, names: tuple[str, ...], starts: Mapping[int, Position]
    ) -> RefereedGame:
        """A game of these players, by seat, before its first turn."""
        places = {name_key(name): place for place, name in enumerate(self.names)}
        players = [places.get(name_key(name), -1) for name in names]
        allowed = np.flatnonzero(fixture.playing if fixture.eligible is None else fixture.eligible)
        sizes = [len(allowed)] if fixture.eligible is None else fixture.sizes
        if not set(players) <= set(allowed) or len(players) not in (*sizes, fixture.playing.sum()):
            some = "" if fixture.eligible is None else f"{_show_range(fixture.sizes)} of "
            some += listed([self.names[player] for player in allowed])
            raise MatchError(
                f"{fixture.title or 'This game'} is for {some}, but the record has "
                f"{listed(names)}. Correct its players: line."
            )
        cards = Scorecards(self.rules_of(fixture), np.array([players]), self.match.teams)
        for seat, position in starts.items():
            cards.take(seat, position)
        referee = fixture.referee(cards)
        by_totals = isinstance(referee, TotalsReferee)
        if starts and (not by_totals or np.isnan(cards.total).any()):
            need = "every total" if by_totals else "every turn from the first"
            raise MatchError(f"To keep score, {self.format.name} needs {need}. Give that too.")
        return RefereedGame(fixture, referee, names)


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
    played = play_turn(referee.cards.position(referee.seat), turn)
    if turn.box is not None and played.outcome is None and referee.needs > Detail.POINTS:
        title = referee.rules.boxes[turn.box].title
        raise PositionError(f"In a match, {title} cannot be zeroed by choice. Write its points.")
    return played

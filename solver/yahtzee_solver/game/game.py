"""A real game: its record, its cards and its referee."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from yahtzee_solver.errors import MatchError, Message, RecordError, YahtzeeError
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.series import Fixture
from yahtzee_solver.game.competition import STANDARD, Competition, Standings, listed
from yahtzee_solver.game.order import follows_gap, lines_that_count, whose_turn
from yahtzee_solver.game.refereeing import breaks_order, judge_turn, try_turn
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Aim, Problem, Record, TurnLog
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.rules.game import Rules


class RefusedError(RecordError):
    """A line of a record that breaks a rule. Without a turn, it is the game's first line."""

    def __init__(self, record: Record, turn: TurnLog | None, cause: YahtzeeError) -> None:
        self.turn = turn
        self.cause = cause
        line = record.line if turn is None else turn.line
        self.problem = Problem(record.source, line, Message(cause))
        super().__init__(self.problem.in_full)


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game as far as its record goes. It never changes: `after` makes the next one."""

    record: Record
    """With all the lines so far, in the order in which they were given."""
    competition: Competition
    earlier: tuple[Game, ...]
    """The finished games of the same match."""
    fixture: Fixture
    """Which game of the match this is."""
    referee: Referee
    """It stands at the seat to move. Whoever would change it takes `referee_for` instead."""
    cards: tuple[Position, ...]
    """By seat."""
    played: tuple[PlayedTurn, ...] = ()
    """The turns that count, in the order in which they were taken."""
    uncounted: tuple[TurnLog, ...] = ()
    """The lines that follow their player's exit or the result, or that wait for a missing turn."""

    @classmethod
    def begin(
        cls, record: Record, competition: Competition, earlier: tuple[Game, ...] = ()
    ) -> Game:
        """A record's game before its first turn. Raises if it is not the one that is due."""
        fixture = competition.fixture_for(record, _due(competition, earlier))
        scorecards = competition.empty_cards(fixture, record.players)
        for seat, card in record.cards.items():
            scorecards.take(seat, card)
        referee = fixture.referee(scorecards)
        referee.format_name = competition.format.name
        _check_starts(record, competition, referee)
        empty = Position.start(referee.rules)
        cards = tuple(record.cards.get(seat, empty) for seat in range(len(record.players)))
        return cls(replace(record, turns=()), competition, earlier, fixture, referee, cards)

    def after(self, turns: Iterable[TurnLog]) -> Game:
        """The game with more lines. The first that breaks a rule raises a `RefusedError`."""
        turns = tuple(turns)
        lines = (*self.uncounted, *turns)
        referee = self.referee.copy()
        cards = list(self.cards)
        played = list(self.played)
        taken = set()
        not_due = set()
        for place in lines_that_count(lines, cards, referee, is_match=self.is_match):
            line = lines[place]
            if line.player in not_due:
                continue
            try:
                step = self._take(line, cards, referee)
            except YahtzeeError as error:
                if not (self.is_match and follows_gap(lines[place:], cards, referee)):
                    raise RefusedError(self.record, line, error) from None
                not_due.add(line.player)  # A match holds no line against a player before its turn.
                continue
            cards[line.player] = step.after
            played.append(step)
            taken.add(place)
        if not referee.judges_turns:
            referee.take_cards(cards, whose_turn(cards, played, referee))
        return replace(
            self,
            record=replace(self.record, turns=(*self.record.turns, *turns)),
            referee=referee,
            cards=tuple(cards),
            played=tuple(played),
            uncounted=tuple(line for place, line in enumerate(lines) if place not in taken),
        )

    def _take(self, turn: TurnLog, cards: list[Position], referee: Referee) -> PlayedTurn:
        card = cards[turn.player]
        if turn.resigns or (self.is_match and breaks_order(card, turn)):
            if not referee.judges_turns:
                referee.take_cards(cards, turn.player)
            referee.resign(turn.player, "resigned" if turn.resigns else "a box out of order")
            return PlayedTurn(TurnLog(turn.player, line=turn.line, resigns=True), card, card)
        played = try_turn(referee, card, turn)
        if referee.judges_turns and not card.is_over:
            judge_turn(referee, played, self.names)
        return played

    def restarted(self) -> Game:
        """The same game before its first turn."""
        return Game.begin(self.record, self.competition, self.earlier)

    def history(self) -> Iterator[tuple[Game, PlayedTurn]]:
        """Each turn that counts, after the game as it stood before that turn."""
        game = self.restarted()
        for played in self.played:
            yield game, played
            game = game.after([played.turn])

    @property
    def rules(self) -> Rules:
        """The rules that the cards follow, which a format may have adapted."""
        return self.referee.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self.record.players

    @property
    def games(self) -> tuple[Game, ...]:
        """The games of its match so far, of which it is the last."""
        return (*self.earlier, self)

    @property
    def is_match(self) -> bool:
        """Whether its record names a format. Otherwise it is a plain game."""
        return bool(self.record.format)

    @property
    def aim(self) -> Aim:
        """What the players play for: as the record has it, unless the format leaves no choice."""
        if self.referee.judges_turns:
            return Aim.WIN
        aim = self.record.objective
        has_nobody_to_beat = len(self.names) == 1 and self.competition.format is STANDARD
        return Aim.MEAN if aim is Aim.WIN and has_nobody_to_beat else aim

    @cached_property
    def mover(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return whose_turn(self.cards, self.played, self.referee)

    @property
    def is_over(self) -> bool:
        return self.mover is None

    @property
    def unfinished(self) -> TurnLog | None:
        """The turn that the record stops in."""
        if self.played and not self.played[-1].turn.is_finished:
            return self.played[-1].turn
        return None

    def may_move(self, seat: int) -> bool:
        """Whether a turn of this seat would count now."""
        line = TurnLog(seat)
        return any(True for _ in lines_that_count([line], self.cards, self.referee, is_match=True))

    def try_turn(self, turn: TurnLog) -> PlayedTurn:
        """What a turn would do to its player's card. Raises if it is not allowed."""
        return try_turn(self.referee, self.cards[turn.player], turn)

    def referee_for(self, seat: int) -> Referee:
        """A copy of the referee, at the turn of a seat that may move."""
        referee = self.referee.copy()
        if not referee.judges_turns:
            referee.take_cards(self.cards, seat)
        return referee

    @cached_property
    def standings(self) -> Standings:
        """The match after its finished games, which may include this one."""
        finished = self.games if self.is_over else self.earlier
        return self.competition.standings([game.referee for game in finished])

    def next_game(self) -> Game | None:
        """Once this game is over, the next of its match before any turn, if there is one."""
        fixture = self.standings.due
        if fixture is None or not self.is_over:
            return None
        record = replace(
            self.record,
            rules=self.competition.rules_of(fixture),
            players=self.competition.drawn(fixture),
            cards={},
            title=fixture.title,
        )
        return Game.begin(record, self.competition, self.games)


def _due(competition: Competition, earlier: tuple[Game, ...]) -> Fixture:
    if earlier and (mover := earlier[-1].mover) is not None:
        name = listed([earlier[-1].names[mover]])
        raise MatchError(f"The game before this one is unfinished. Add the turn of {name}.")
    due = competition.standings([game.referee for game in earlier]).due
    if due is None:
        raise MatchError("The match is decided before this game. Give each match its own file.")
    return due


def _check_starts(record: Record, competition: Competition, referee: Referee) -> None:
    """A plain game can begin from any cards, but a match must be able to name its winner."""
    if not (record.format and record.cards):
        return
    needs = f"To keep score, {competition.format.name} needs"
    if referee.judges_turns:
        raise MatchError(f"{needs} every turn from the first. Give that too.")
    if any(card.total is None for card in record.cards.values()):
        raise MatchError(f"{needs} every total. Give that too.")

"""Plays seeded matches of a format side by side, with the seats rotated."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from yahtzee_solver.analysis.strategies import Entrant, StrategyLike, read_entrant
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import draw_dice
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.run.machine import keep_freed_memory
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import MatchError, YahtzeeError
from yahtzee_solver.formats.cards import Scorecards, seating
from yahtzee_solver.formats.catalogue import Format
from yahtzee_solver.formats.luck import GameLuck, TurnLuck, series_luck
from yahtzee_solver.formats.movers import Chances, Turn, play_turn
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.series import Match, Single
from yahtzee_solver.formats.strategies.choice import STRATEGIES_OF, Strategies
from yahtzee_solver.formats.strategies.solitaire import presume
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore

_AT_ONCE = 2_520
"""Matches that are played side by side. Results depend on this, as they do on the seed."""

Player = Entrant | type[FormatStrategy]
"""A solitaire strategy, or one of the format's own."""


class Results(NamedTuple):
    """Some matches. Arrays are [match, place in the list of players, once that is rotated]."""

    rotation: Ints
    """[match]: its row of `rotations`."""
    shares: Floats
    luck: Floats | None
    """None if the match has no chances to measure it in."""


class SeenTurn(NamedTuple):
    """A turn that has been played, and that the referee is about to take."""

    rows: Ints
    played: Played
    chance: Floats
    """[row]: the mover's, once it is taken; NaN if the match has no chances."""


def rotations(teams: Ints) -> Ints:
    """[rotation, place]: who takes each place in the list. Teams move round, and so do members."""
    places = np.argsort(teams, kind="stable").reshape(teams.max() + 1, -1)
    table = np.empty((len(teams), len(teams)), dtype=np.int64)
    for turn in range(len(teams)):
        within, among = divmod(turn, len(places))
        table[turn, places] = np.roll(places, (-among, -within), axis=(0, 1))
    return table


def _read_players(given: Sequence[StrategyLike], strategies: Strategies) -> list[Player]:
    """Players of one name are one object, so that their turns are played together."""
    named: dict[str, Player] = dict(strategies.by_name())
    own_names = list(named)
    players: list[Player] = []
    for each in given:
        if not isinstance(each, str):
            players.append(read_entrant(each, own_names))
            continue
        name = each.strip().lower()
        if name not in named:
            named[name] = read_entrant(name, own_names)
        players.append(named[name])
    return players


class Simulator:
    """A format with its players."""

    def __init__(
        self,
        format: Format,
        settings: Mapping[str, object],
        players: Sequence[StrategyLike],
        store: TableStore,
    ) -> None:
        self.format = format
        self.series = format.series(settings)
        self._strategies = STRATEGIES_OF[self.series.kind]
        try:
            self.players = _read_players(players, self._strategies)
        except YahtzeeError as error:
            raise MatchError(error) from None
        self.rules = self.series.kind.adapt(store.rules)
        self.has_chances = True
        """Whether the chances that luck is measured in could be had for every turn so far."""
        # To name a strategy is to ask for its tables. The luck alone waits no longer than advice.
        self._store = store.within(store.budget._replace(chances=math.inf))
        self._luck_store = self._store if self._strategies.win in self.players else store
        self._made: dict[tuple[Entrant, Rules], Strategy] = {}

    def play(self, matches: int, seed: int) -> Iterator[Results]:
        """Some of the matches at a time."""
        keep_freed_memory()
        for first in range(0, matches, _AT_ONCE):
            yield self._play_some(np.arange(first, min(first + _AT_ONCE, matches)), seed)

    def _play_some(self, numbers: Ints, seed: int) -> Results:
        players = len(self.players)
        teams = self.format.team_numbers(players)
        cycle, rotation = np.divmod(numbers, players)
        by_place = rotations(teams)[rotation]
        state = Match(len(numbers), teams)
        run = self.series.run(state)
        by_game = []
        fixture = next(run)
        for game in count():
            cards = Scorecards(fixture.rules or self.rules, seating(fixture.playing), teams)
            referee = fixture.referee(cards)
            referee.format_name = self.format.name
            luck = GameLuck(referee)
            by_seat = np.take_along_axis(by_place, cards.players, axis=1)
            for _ in self.turns(referee, by_seat, (seed, int(numbers[0]), game), luck):
                pass
            by_game.append(cards.by_player(luck.by_seat, players))
            try:
                fixture = run.send(referee)
            except StopIteration:
                break
        shares = state.shares()
        if not self.has_chances:
            return Results(rotation, shares, None)
        if isinstance(self.series, Single):
            return Results(rotation, shares, by_game[0])
        return Results(rotation, shares, series_luck(shares, by_game, halves=cycle % 2))

    def turns(
        self, referee: Referee, by_seat: Ints, seed: tuple[int, ...], luck: GameLuck
    ) -> Iterator[SeenTurn]:
        """Play a referee's game to its end. `by_seat` is [match, seat]: the players' numbers."""
        matches = len(referee.over)
        random = np.random.default_rng(seed)
        (self._sampling,) = random.spawn(1)
        for player in dict.fromkeys(self.players):
            if isinstance(player, Entrant):
                self._solitaire(player, referee.rules).begin(by_seat.size, random)
        while not referee.over.all():
            # Each turn has a stream of its own, so the dice do not depend on who plays.
            random.bit_generator.state = np.random.PCG64([*seed, referee.round, referee.seat]).state
            draws = draw_dice(referee.rules, random, matches)
            rows = referee.movers()
            self._declare(referee, rows, by_seat, random.random(matches))
            turn = self._move(referee, rows, by_seat, draws, luck)
            yield turn
            referee.play(rows, turn.played)

    def _groups(self, numbers: Ints) -> Iterator[tuple[Player, Ints]]:
        """Each distinct player among some, with the places of `numbers` that it has."""
        firsts = np.array([self.players.index(player) for player in self.players])[numbers]
        for number in np.unique(firsts).tolist():
            yield self.players[number], np.flatnonzero(firsts == number)

    def _declare(self, referee: Referee, rows: Ints, by_seat: Ints, lots: Floats) -> None:
        """What is said before the roll."""
        for player, places in self._groups(by_seat[rows, referee.deciders(rows)]):
            some = rows[places]
            if isinstance(player, Entrant):
                referee.declare(some, presume(referee, self._store, some, lots[some]))
            else:
                referee.declare(some, player(referee, self._store).propose(some))

    def _move(
        self, referee: Referee, rows: Ints, by_seat: Ints, draws: Ints, luck: GameLuck
    ) -> SeenTurn:
        played = np.zeros((len(Played._fields), len(rows)), dtype=np.int64)
        chance = np.full(len(rows), np.nan)
        for player, places in self._groups(by_seat[rows, referee.seat]):
            some = rows[places]
            played[:, places], turn_luck = self._move_player(player, referee, some, draws[some])
            if turn_luck:
                luck.add(some, turn_luck)
                chance[places] = turn_luck.chance
        return SeenTurn(rows, Played(*played), chance)

    def _move_player(
        self, player: Player, referee: Referee, rows: Ints, draws: Ints
    ) -> tuple[Played, TurnLuck | None]:
        threads = self._store.threads
        if isinstance(player, Entrant):
            turn = Turn(referee, referee.cards.positions(rows, referee.seat), draws, threads)
            strategy = self._solitaire(player, referee.rules)
            return play_turn(strategy, turn, self._chances(referee, rows))
        own = player(referee, self._store)
        objective = own.batch_objective()
        turn = Turn(referee, own.positions(rows), draws, threads)
        if player is self._strategies.win:
            chances: Chances | None = Chances(objective, turn.positions)
        else:
            chances = self._chances(referee, rows)
        played, luck = play_turn(BestPlay(objective), turn, chances)
        if declared := own.conclude(rows, played.outcome):
            referee.declare(rows, declared)
        return played, luck

    def _solitaire(self, entrant: Entrant, rules: Rules) -> Strategy:
        if (entrant, rules) not in self._made:
            store = self._store.for_rules(rules)
            self._made[entrant, rules] = entrant.make(store, Position.start(rules))
        return self._made[entrant, rules]

    def _chances(self, referee: Referee, rows: Ints) -> Chances | None:
        """Those that `win` would play this turn by, unless the game has none."""
        if not self.has_chances:
            return None
        try:
            win = self._strategies.win(referee, self._luck_store)
            objective = win.batch_objective()
            if not (
                referee.round or referee.seat
            ):  # A model asks for its tables when it is first used.
                objective.worth(win.positions(rows[:1]))
        except YahtzeeError:
            self.has_chances = False
            return None
        if objective is win and referee.rounds_left:  # Each outcome needs a copy of the match.
            return Chances(objective, win.positions(rows), self._sampling.random(len(rows)))
        return Chances(objective, win.positions(rows))

"""Plays seeded matches of a format side by side, with the seats rotated."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from yahtzee_solver.analysis.strategies import Entrant, StrategyLike, read_entrant
from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.games import draw_dice
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.run.machine import keep_freed_memory
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import MatchError, YahtzeeError
from yahtzee_solver.formats.cards import Scorecards, seating
from yahtzee_solver.formats.catalogue import Format
from yahtzee_solver.formats.luck import GameLuck, TurnLuck, series_luck
from yahtzee_solver.formats.movers import Chances, Turn, play_seat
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
        strategies = STRATEGIES_OF[self.series.kind]
        self.win = strategies.win
        try:
            self.players = _read_players(players, strategies)
        except YahtzeeError as error:
            raise MatchError(error) from None
        self.rules = self.series.kind.adapt(store.rules)
        self.has_chances = True
        """Whether the chances that luck is measured in could be had for every turn so far."""
        # To name a strategy is to ask for its tables. The luck alone waits no longer than advice.
        self.store = store.within(store.budget._replace(chances=math.inf))
        self.luck_store = self.store if self.win in self.players else store
        self._made: dict[tuple[Entrant, Rules], Strategy] = {}

    def play(self, matches: int, seed: int) -> Iterator[Results]:
        """Some of the matches at a time."""
        keep_freed_memory()
        for first in range(0, matches, _AT_ONCE):
            yield self._play_some(np.arange(first, min(first + _AT_ONCE, matches)), seed)

    def _play_some(self, numbers: Ints, seed: int) -> Results:
        """The matches of some numbers, from the first game of the series to the last."""
        players = len(self.players)
        teams = self.format.team_numbers(players)
        cycle, rotation = np.divmod(numbers, players)
        by_place = rotations(teams)[rotation]
        state = Match(len(numbers), teams)
        run = self.series.run(state)
        by_game = []
        fixture = next(run)
        for number in count():
            cards = Scorecards(fixture.rules or self.rules, seating(fixture.playing), teams)
            referee = fixture.referee(cards)
            referee.format_name = self.format.name
            by_seat = np.take_along_axis(by_place, cards.players, axis=1)
            game = SimulatedGame(self, referee, by_seat, (seed, int(numbers[0]), number))
            game.play()
            by_game.append(cards.by_player(game.luck.by_seat, players))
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

    def solitaire(self, entrant: Entrant, rules: Rules) -> Strategy:
        """An entrant's strategy for some rules, which is made once."""
        if (entrant, rules) not in self._made:
            store = self.store.for_rules(rules)
            self._made[entrant, rules] = entrant.make(store, Position.start(rules))
        return self._made[entrant, rules]


class SimulatedGame:
    """One game of many matches."""

    def __init__(
        self, simulator: Simulator, referee: Referee, by_seat: Ints, seed: tuple[int, ...]
    ) -> None:
        """`by_seat` is [match, seat]: the number of the player who sits there."""
        self.referee = referee
        self.luck = GameLuck(referee)
        self._simulator = simulator
        self._store = simulator.store
        self._seed = seed
        players = simulator.players
        self._by_seat = np.array([players.index(player) for player in players])[by_seat]
        """The same, with one number for players who are alike."""
        self._random = np.random.default_rng(seed)
        (self._sampling,) = self._random.spawn(1)

    def play(self) -> None:
        for _ in self.turns():
            pass

    def turns(self) -> Iterator[SeenTurn]:
        """Play the game to its end, and show each turn."""
        referee = self.referee
        matches = len(referee.over)
        for player in dict.fromkeys(self._simulator.players):
            if isinstance(player, Entrant):
                strategy = self._simulator.solitaire(player, referee.rules)
                strategy.begin(self._by_seat.size, self._random)
        while not referee.over.all():
            # Each turn has a stream of its own, so the dice do not depend on who plays.
            stream = np.random.PCG64([*self._seed, referee.round, referee.seat])
            self._random.bit_generator.state = stream.state
            draws = draw_dice(referee.rules, self._random, matches)
            rows = referee.movers()
            self._declare(rows, lots=self._random.random(matches))
            turn = self._move(rows, draws)
            yield turn
            referee.play(rows, turn.played)

    def _groups(self, rows: Ints, seats: Ints | int) -> Iterator[tuple[Player, Bools]]:
        """Each player who has the seat in some of these matches, with [row] whether in each."""
        numbers = self._by_seat[rows, seats]
        for number in np.unique(numbers).tolist():
            yield self._simulator.players[number], numbers == number

    def _declare(self, rows: Ints, lots: Floats) -> None:
        """What is said before the roll."""
        referee = self.referee
        for player, is_theirs in self._groups(rows, referee.deciders(rows)):
            some = rows[is_theirs]
            if isinstance(player, Entrant):
                referee.declare(some, presume(referee, self._store, some, lots[some]))
            else:
                referee.declare(some, player(referee, self._store).propose(some))

    def _move(self, rows: Ints, draws: Ints) -> SeenTurn:
        played = np.zeros((len(Played._fields), len(rows)), dtype=np.int64)
        chance = np.full(len(rows), np.nan)
        for player, is_theirs in self._groups(rows, self.referee.seat):
            some = rows[is_theirs]
            if isinstance(player, Entrant):
                played[:, is_theirs], luck = self._move_alone(player, some, draws[some])
            else:
                played[:, is_theirs], luck = self._move_for_format(player, some, draws[some])
            if luck:
                self.luck.add(some, luck)
                chance[is_theirs] = luck.chance
        return SeenTurn(rows, Played(*played), chance)

    def _move_alone(
        self, entrant: Entrant, rows: Ints, draws: Ints
    ) -> tuple[Played, TurnLuck | None]:
        """The turn of a solitaire strategy."""
        referee = self.referee
        turn = Turn(
            referee, referee.cards.positions(rows, referee.seat), draws, self._store.threads
        )
        strategy = self._simulator.solitaire(entrant, referee.rules)
        return play_seat(strategy, turn, self._chances(rows))

    def _move_for_format(
        self, kind: type[FormatStrategy], rows: Ints, draws: Ints
    ) -> tuple[Played, TurnLuck | None]:
        """The turn of `win` or a stand-in."""
        strategy = kind(self.referee, self._store)
        objective = strategy.batch_objective()
        turn = Turn(self.referee, strategy.positions(rows), draws, self._store.threads)
        is_win = kind is self._simulator.win
        chances = Chances(objective, turn.positions) if is_win else self._chances(rows)
        played, luck = play_seat(BestPlay(objective), turn, chances)
        if declared := strategy.conclude(rows, played.outcome):
            self.referee.declare(rows, declared)
        return played, luck

    def _chances(self, rows: Ints) -> Chances | None:
        """Those that `win` would play this turn by, unless the game has none."""
        simulator = self._simulator
        referee = self.referee
        if not simulator.has_chances:
            return None
        try:
            win = simulator.win(referee, simulator.luck_store)
            objective = win.batch_objective()
            if referee.round == referee.seat == 0:
                objective.worth(win.positions(rows[:1]))  # A model asks for its tables when used.
        except YahtzeeError:
            simulator.has_chances = False
            return None
        if objective is win and referee.rounds_left:  # Each outcome needs a copy of the match.
            return Chances(objective, win.positions(rows), self._sampling.random(len(rows)))
        return Chances(objective, win.positions(rows))

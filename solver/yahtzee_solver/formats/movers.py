"""One turn of one strategy in many matches: within the format's rules, and with its luck measured.

`luck.py` says what luck is. How its mean is found depends on how the moves are chosen.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.strategy import Strategy, Wrapper
from yahtzee_solver.formats.luck import TurnLuck
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.strategies.lookahead import lawful
from yahtzee_solver.formats.strategies.strategy import GivenChances, WithinFormat
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.rules.outcomes import ILLEGAL

_RARE = 0.08
"""Where chances are slow to find, an outcome less likely than this is looked at only sometimes."""


class Turn(NamedTuple):
    """The turn of the seat to move, in some of a referee's matches."""

    referee: Referee
    positions: Positions
    """As the mover sees them."""
    draws: Ints
    threads: int | None


class Chances(NamedTuple):
    """What luck is measured in: the objective of `win`, and a turn's positions as it sees them."""

    objective: Objective
    positions: Positions
    lots: Floats | None = None
    """[position], uniform between 0 and 1, if the chances are so slow to find that they are only
    sampled for rare outcomes."""


def play_seat(
    player: Strategy, turn: Turn, chances: Chances | None
) -> tuple[Played, TurnLuck | None]:
    """Best play minds the format's rules from the first roll. For others, see `_Seated`."""
    if type(player) is BestPlay:
        if chances:
            return _MeasuredBestPlay(player.objective, turn, chances).play_measured()
        player = BestPlay(WithinFormat(player.objective, turn.referee))
    else:
        player = _Seated(player, turn.referee)
        if chances:
            return _MeasuredRolls(player, turn, chances).play_measured()
    return player.play(turn.positions, turn.draws, turn.threads), None


class _Seated(Wrapper):
    """A solitaire strategy in the seat to move. Each seat of each match is one of its games.

    If it stops for a box that the format forbids, it takes the first that is allowed.
    """

    def __init__(self, player: Strategy, referee: Referee) -> None:
        super().__init__(player)
        self._referee = referee

    def _as_own_games(self, positions: Positions) -> Positions:
        games = positions.game * self._referee.cards.seats + self._referee.seat
        return replace(positions, game=games)

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        moves = self.player.decide(Decisions(self._as_own_games(positions), hands, rolls))
        stops = np.flatnonzero(moves < 0)
        allowed = self._referee.allowed(positions.game[stops])
        if allowed.all():
            return moves
        cards = positions[stops]
        outcomes = self.rules.outcomes.find(
            cards.filled, cards.counters, hands[stops], rolls[stops]
        )
        may_write = np.take_along_axis(allowed, outcomes, axis=1) & (outcomes != ILLEGAL)
        is_forbidden = ~may_write[np.arange(len(stops)), ~moves[stops]]
        moves[stops[is_forbidden]] = ~may_write[is_forbidden].argmax(axis=1)
        return moves

    def end_turn(self, positions: Positions, played: Played) -> None:
        self.player.end_turn(self._as_own_games(positions), played)


class _MeasuredBestPlay(BestPlay):
    """Best play, whose chance of each outcome follows from the worths that it plays by."""

    def __init__(self, objective: Objective, turn: Turn, chances: Chances) -> None:
        super().__init__(WithinFormat(objective, turn.referee))
        self._turn = turn
        self._chances = chances
        self._plays_for_chances = objective is chances.objective

    def play_measured(self) -> tuple[Played, TurnLuck]:
        games = np.arange(len(self._turn.positions))
        runs = np.column_stack([games, games + 1])
        played = Played(*np.zeros((3, len(games)), dtype=np.int64))
        found = TurnLuck(*np.zeros((2, len(games))))

        def work(some: Ints, worths: compiled.Worths) -> None:
            compiled.play_turns(self.rules, worths, runs[some], games, self._turn.draws, played)
            measure = self._by_own_worths if self._plays_for_chances else self._by_reach
            found.chance[some], found.luck[some] = measure(some, worths, played.outcome[some])

        self._map(work, self._turn.positions, self._turn.threads)
        return played, found

    def _by_own_worths(self, some: Ints, worths: compiled.Worths, outcome: Ints) -> TurnLuck:
        """For a player who plays for the chances, their mean is the value of the turn."""
        chance = worths.worth[np.arange(len(some)), outcome]
        untied = worths._replace(tie_break=worths.tie_break[:0])
        return TurnLuck(chance, chance - compiled.value_turns(self.rules, untied))

    def _by_reach(self, some: Ints, worths: compiled.Worths, outcome: Ints) -> TurnLuck:
        """For any other, the chances are found just for the outcomes that it can reach."""
        objective, positions, lots = self._chances
        lines = np.arange(len(some))
        weights = compiled.outcome_chances(self.rules, worths)
        likeliest = weights.argmax(axis=1)
        if lots is not None:
            weights = _thinned(weights, lots[some])
        wanted = weights > 0
        wanted[lines, outcome] = True
        wanted[lines, likeliest] = True
        chances = objective.worth_among(positions[some], wanted)
        # Thinned weights add up to 1 only on average, so they weigh the gaps to a usual chance.
        usual = chances[lines, likeliest]
        mean = usual + np.einsum("po,po->p", weights, chances - usual[:, np.newaxis])
        chance = chances[lines, outcome]
        return TurnLuck(chance, chance - mean)


def _thinned(reach: Floats, lots: Floats) -> Floats:
    """[position, outcome]: weights that are mostly 0, and whose means over the lots are `reach`.

    A rare outcome has the weight `_RARE` or none. They are picked evenly along the card.
    """
    picks = np.minimum(reach / _RARE, 1).cumsum(axis=1) + lots[:, np.newaxis]
    is_picked = np.diff(np.floor(picks), prepend=0) > 0
    return np.where(is_picked, np.maximum(reach, _RARE), 0.0)


class _MeasuredRolls(Wrapper):
    """Any other strategy, whose moves for other dice are not known.

    So its luck is taken a roll at a time: what the hand is worth under best play for the chances,
    less what the dice that were held were worth.
    """

    def __init__(self, player: Strategy, turn: Turn, chances: Chances) -> None:
        super().__init__(player)
        self._turn = turn
        rows = turn.positions.game
        self._worths = np.zeros((len(turn.referee.over), self.rules.outcomes.count))
        self._worths[rows] = lawful(turn.referee, rows, chances.objective.worth(chances.positions))
        self._best = BestPlay(GivenChances(self.rules, self._worths))
        self._luck = np.zeros(len(self._worths))

    def play_measured(self) -> tuple[Played, TurnLuck]:
        _, positions, draws, threads = self._turn
        rows = positions.game
        self._luck[rows] = -self._best.turn_values(positions, threads)
        played = self.play(positions, draws, threads)
        return played, TurnLuck(self._worths[rows, played.outcome], self._luck[rows])

    def decide(self, decisions: Decisions) -> Ints:
        moves = self.player.decide(decisions)
        verdict = self._best.judge(decisions, moves, self._turn.threads)
        held = np.where(moves >= 0, verdict.made_worth, 0.0)
        self._luck[decisions.positions.game] += verdict.best_worth - held
        return moves

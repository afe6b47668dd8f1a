"""The host of a game that is part of a match. It asks the format's referee and strategy."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import TooEarlyError, YahtzeeError
from yahtzee_solver.formats.advice import advise_turn, adviser_of
from yahtzee_solver.formats.catalogue import find_format
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.formats.scoreboard import brief
from yahtzee_solver.formats.scorekeeping import RefereedGame, Score, keep_score, try_turn
from yahtzee_solver.formats.strategies.choice import strategy_for
from yahtzee_solver.play.host import GameState, Host, Question
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, TurnLog
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.budget import AT_THE_TABLE


class FormatHost(Host):
    """Turns, declarations, advice and standings by a format's rules."""

    def __init__(self, record: Record, solver_for: Callable[[Rules], Solver]) -> None:
        super().__init__(solver_for)
        self._format = find_format(record.format)
        self._store = solver_for(record.rules).store.within(AT_THE_TABLE)
        self._latest: tuple[GameState, Score] | None = None

    def _score(self, game: GameState) -> Score:
        """The match up to a game. The latest is kept, since the next is mostly one turn later."""
        if self._latest:
            (latest, score), turns = self._latest, game.record.turns
            if latest is game:
                return score
            if turns and latest.earlier is game.earlier and latest.record.turns == turns[:-1]:
                self._latest = None
                score.take(turns[-1])
                self._latest = game, score
                return score
        score = keep_score(self._format, [*(each.record for each in game.earlier), game.record])
        self._latest = game, score
        return score

    def to_move(self, game: GameState) -> int | None:
        current = self._score(game).games[-1]
        return None if current.is_over else current.referee.seat

    def question(self, game: GameState, turn: TurnLog) -> Question | None:
        if turn.resigns:
            return None
        current = self._score(game).games[-1]
        referee, names = current.referee.select(ONLY), current.names
        asked = referee.asks(try_turn(referee, turn).outcome, turn.notes)
        if not asked:
            return None
        key = next(iter(asked))

        def read(text: str) -> str:
            return referee.show(key, referee.read(key, text, names), names)

        advised = self._advised(current, turn, key)
        return Question(key, asked[key], read, advised, referee.choices(key, names))

    def _advised(self, game: RefereedGame, turn: TurnLog, key: str) -> str:
        """The best answer that goes with those already given; none if no advice can be had."""
        referee, strategy = game.referee, strategy_for(game.referee, self._store)
        with suppress(YahtzeeError):
            for choice in strategy.weigh():
                if all(str(choice.get(given)) == text for given, text in turn.notes.items()):
                    return str(choice[key])
            if (outcome := try_turn(referee, turn).outcome) is not None:
                best = strategy.conclude(ONLY, np.array([outcome]))[key]
                return referee.show(key, int(best[0]), game.names)
        return ""

    def score(self, game: GameState, turn: TurnLog) -> Position:
        if turn.resigns:
            return game.positions[turn.player]
        return try_turn(self._score(game).games[-1].referee, turn).after

    def advise(self, game: GameState, turn: TurnLog) -> Advice:
        _, referee, names, *_ = self._score(game).games[-1]
        referee = referee.select(ONLY)
        referee.hear(turn.notes, None, names)
        hand, roll = turn.hands[-1], len(turn.hands)
        try:
            return advise_turn(self._format, referee, names, self._store, hand, roll)
        except TooEarlyError:
            return super().advise(game, turn)

    def by_aim(self, game: GameState, turn: TurnLog) -> Adviser:
        _, referee, names, *_ = self._score(game).games[-1]
        referee = referee.select(ONLY)
        referee.hear(turn.notes, None, names)
        return adviser_of(strategy_for(referee, self._store))

    def standings(self, game: GameState) -> list[str]:
        return brief(self._score(game))

    def next_game(self, game: GameState) -> Record | None:
        score = self._score(game)
        if (fixture := score.due) is None:
            return None
        rules, players = score.rules_of(fixture), score.drawn(fixture)
        return replace(
            game.record, rules=rules, players=players, turns=(), cards={}, title=fixture.title
        )

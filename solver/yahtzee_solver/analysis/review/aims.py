"""What a player's moves gave up by the game's own aim: a target, or a win."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Option
from yahtzee_solver.advice.coached import adviser_by_aim, is_early
from yahtzee_solver.analysis.review.grades import grade_turn
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, YahtzeeError, worded
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record
from yahtzee_solver.records.replay import PlayedTurn
from yahtzee_solver.tables.store import TableStore

SAME_CHANCE = 1e-6
"""Chances this close are tied: a target table holds them to seven digits, and a solve to more."""

AdviserAt: TypeAlias = Callable[[int, Sequence[Position]], Adviser]
"""Solves the turn at a place of a record for the game's aim, given every card before it."""


class Judgement(NamedTuple):
    """One move, by the aim."""

    best: Option
    loss: float


class Aim(NamedTuple):
    """One player's game, by its aim."""

    objective: str
    lost: float | None
    """What the moves gave up in all: a chance, or for the mean the mistakes. None if unknown."""
    moves: Mapping[int, Judgement] = {}
    """By their places among the game's rolls, the moves that were judged by a chance."""
    unjudged: tuple[int, ...] = ()
    """The turns with dice that could be judged only by the mean."""
    obstacle: str = ""
    """Why they could not be judged by the aim."""
    estimate: str = ""
    target: int | None = None

    def to_json(self) -> dict[str, Any]:
        extras = {
            "target": self.target,
            "estimate": self.estimate or None,
            "obstacle": worded(self.obstacle, spell_flag) or None,
        }
        return {
            "objective": self.objective,
            "lost": self.lost,
            "exact": not self.estimate,
            "unjudged_turns": list(self.unjudged),
            **{key: value for key, value in extras.items() if value is not None},
        }


class _Turn(NamedTuple):
    moves: list[Judgement | None]
    """For each roll; None where there is no move that the aim can judge."""
    is_for_mean: bool = False
    """Whether the coach advised this turn for the mean."""
    estimate: str = ""
    obstacle: str = ""


def plain_advisers(store: TableStore, record: Record) -> AdviserAt:
    """For a game that is no part of a competition."""
    return lambda place, cards: adviser_by_aim(store, record, cards, record.turns[place].player)


class AimJudge:
    """Judges all the players of one game, each turn in the light of every card before it."""

    def __init__(
        self, store: TableStore, record: Record, seats: list[list[PlayedTurn]], advisers: AdviserAt
    ) -> None:
        self._store, self._record, self._advisers = store, record, advisers
        self._turns: list[list[tuple[PlayedTurn, _Turn]]] = [[] for _ in seats]
        cards = [record.start(seat) for seat in range(len(seats))]
        has_total = [card.total is not None for card in cards]
        queues = [iter(turns) for turns in seats]
        for place, turn in enumerate(record.turns):
            played = next(queues[turn.player])
            if played.has_grades:
                self._turns[turn.player].append((played, self._judge(place, cards, played)))
            cards[turn.player] = played.after
            if not has_total[turn.player] and turn.total is None:
                cards[turn.player] = replace(played.after, total=None)

    def _judge(self, place: int, cards: Sequence[Position], played: PlayedTurn) -> _Turn:
        record, rolls = self._record, len(played.turn.hands)
        try:
            adviser = self._advisers(place, cards)
            grades = list(grade_turn(adviser, played))
        except YahtzeeError as obstacle:
            return _Turn([None] * rolls, obstacle=Message(obstacle))
        losses = [grade.best.value - grade.played for grade in grades]
        moves = [
            Judgement(grade.best, loss * (loss > SAME_CHANCE)) if abs(loss) <= 1 else None
            for grade, loss in zip(grades, losses, strict=True)
        ]
        if played.penalty is not None or played.is_zero_by_choice:
            moves[-1] = None  # The advice lists no such move.
        early = record.endgame_only and is_early(self._store, record, cards, played.turn.player)
        return _Turn(moves, early, adviser.objective.estimate)

    def aim(self, seat: int, mean_losses: Sequence[float]) -> Aim:
        """A seat's part, given what each of its moves lost in the mean."""
        record, turns = self._record, self._turns[seat]
        moves = {
            # Who was advised for the mean and took that advice has made no mistake.
            place: move._replace(loss=0.0) if is_for_mean and not mean_losses[place] else move
            for place, (move, is_for_mean) in enumerate(self._moves(seat))
            if move
        }
        return Aim(
            record.objective,
            math.fsum(move.loss for move in moves.values()),
            moves,
            tuple(played.number for played, turn in turns if turn.obstacle),
            next((turn.obstacle for _, turn in turns if turn.obstacle), ""),
            next((turn.estimate for _, turn in turns if turn.estimate), ""),
            record.target if record.objective == "target" else None,
        )

    def _moves(self, seat: int) -> Iterator[tuple[Judgement | None, bool]]:
        for _, turn in self._turns[seat]:
            yield from ((move, turn.is_for_mean) for move in turn.moves)

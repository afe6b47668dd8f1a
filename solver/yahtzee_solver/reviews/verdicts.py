"""The verdict on every move of a game that was played for a target or to win."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from yahtzee_solver.advice.verdict import FormerAdvice, Verdict
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, YahtzeeError, worded
from yahtzee_solver.game.aims import by_aim
from yahtzee_solver.game.game import Game
from yahtzee_solver.records.record import Aim
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.reviews.grades import grade_turn
from yahtzee_solver.tables.store import TableStore

_NOT_COUNTED = "A turn that does not count for the result is judged only by the mean."


class AimReview(NamedTuple):
    """One player's game, by its aim."""

    objective: Aim
    lost: float | None
    """What the moves gave up in all: a chance, or for the mean the mistakes. None if unknown."""
    moves: Mapping[int, Verdict] = {}
    """By their places among the player's rolls, the moves that were judged by a chance."""
    unjudged: tuple[int, ...] = ()
    """The turns with dice that could be judged only by the mean."""
    obstacle: str = ""
    """Why they could not be judged by the aim."""
    estimate: str = ""
    target: int | None = None
    error: float = 0.0
    """The largest error of the estimates by which its moves were judged."""

    @property
    def is_for_mean(self) -> bool:
        return self.objective is Aim.MEAN

    def to_json(self) -> dict[str, Any]:
        extras = {
            "target": self.target,
            "estimate": self.estimate or None,
            "obstacle": worded(self.obstacle, spell_flag) or None,
        }
        return {
            "objective": self.objective.value,
            "lost": self.lost,
            "exact": not self.estimate,
            "unjudged_turns": list(self.unjudged),
            **{key: value for key, value in extras.items() if value is not None},
        }


class JudgedTurn(NamedTuple):
    """The moves of one turn, by the aim."""

    moves: Sequence[Verdict | None] = ()
    """For each roll; None where there is no move that the aim can judge."""
    former_advice: FormerAdvice | None = None
    estimate: str = ""
    error: float = 0.0
    obstacle: str = ""


def judge_game(game: Game, store: TableStore) -> list[list[JudgedTurn]]:
    """By seat, the turns that count and have grades, each in the light of the cards before it."""
    seats: list[list[JudgedTurn]] = [[] for _ in game.names]
    for before, played in game.history():
        if played.has_grades:
            seats[played.turn.player].append(_judge_turn(before, played, store))
    return seats


def _judge_turn(before: Game, played: PlayedTurn, store: TableStore) -> JudgedTurn:
    try:
        adviser = by_aim(before, played.turn, store).adviser
        grades = list(grade_turn(adviser, played))
    except YahtzeeError as obstacle:
        return JudgedTurn(obstacle=Message(obstacle))
    moves: list[Verdict | None] = []
    for grade in grades:
        if math.isnan(grade.played):
            moves.append(None)
            continue
        chance = max(grade.played, 0.0)  # A move that the format forbids puts its player out.
        loss = grade.scale.loss(grade.best.value - chance)
        moves.append(Verdict(grade.best, loss, is_chance=True))
    if played.penalty is not None or played.is_zero_by_choice:
        moves[-1] = None  # The advice lists no such move.
    estimate = adviser.objective.estimate
    former = None
    if before.record.endgame_only:
        open_boxes = played.before.unfilled.bit_count()
        former = FormerAdvice(open_boxes, is_exact=not estimate, is_for_win=before.aim is Aim.WIN)
    return JudgedTurn(moves, former, estimate, adviser.objective.error)


def review_aim(
    game: Game,
    turns: Sequence[PlayedTurn],
    judged: Iterator[JudgedTurn],
    mean_losses: Sequence[float],
) -> AimReview:
    """One player's part, from their turns with grades and what each move lost in the mean."""
    moves: dict[int, Verdict] = {}
    unjudged = []
    obstacle = ""
    estimate = ""
    error = 0.0
    first = 0
    for played in turns:
        turn = next(judged, JudgedTurn(obstacle=_NOT_COUNTED))
        former = turn.former_advice
        for place, move in enumerate(turn.moves, start=first):
            if move is not None:
                has_obeyed = former and former.excuses(move.loss, mean_losses[place])
                moves[place] = move._replace(loss=0.0) if has_obeyed else move
        if turn.obstacle:
            unjudged.append(played.number)
        obstacle = obstacle or turn.obstacle
        estimate = estimate or turn.estimate
        error = max(error, turn.error)
        first += len(played.turn.hands)
    lost = math.fsum(move.loss for move in moves.values())
    target = game.record.target if game.aim is Aim.TARGET else None
    return AimReview(game.aim, lost, moves, tuple(unjudged), obstacle, estimate, target, error)

"""What a seat of a real game plays for. The coach advises by it, and the review judges by it."""

from collections.abc import Callable
from dataclasses import dataclass

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import Message, PositionError, YahtzeeError
from yahtzee_solver.game.competition import STANDARD
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.refereeing import outcome_heard
from yahtzee_solver.objectives.catalogue import objective_for
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.records.record import Aim, TurnLog
from yahtzee_solver.records.results import hidden_boxes
from yahtzee_solver.tables.budget import AT_THE_TABLE
from yahtzee_solver.tables.store import TableStore


@dataclass(frozen=True)
class Counsel:
    """One turn, solved for the game's aim, or for the mean where that cannot be had."""

    adviser: Adviser
    advise: Callable[[int | None, int], Advice]
    """The moves of a hand on a roll."""
    caveat: str = ""
    """If it is not solved for the game's aim, a note that says so, and why."""


def counsel(game: Game, turn: TurnLog, store: TableStore) -> Counsel:
    """Solve the turn that a player has begun, or has just played, in the light of all the cards.

    Raises if not even the mean can be had.
    """
    card = game.cards[turn.player]
    if hidden_boxes(card):
        raise PositionError("Some of this player's turns have no box. Add those with fix.")
    try:
        return by_aim(game, turn, store)
    except YahtzeeError as obstacle:
        if game.aim is Aim.MEAN:
            raise
        adviser = Adviser(mean_objective(store, card), card)
        caveat = Message(f"This advice is for the best mean, not {purpose(game.aim)}. ", obstacle)
        return Counsel(adviser, adviser.advise, caveat)


def purpose(aim: Aim) -> str:
    return "for the target" if aim is Aim.TARGET else "to win"


def needs_format_strategy(game: Game) -> bool:
    """Whether a game is played to win a format with rules of its own."""
    return game.aim is Aim.WIN and game.competition.format is not STANDARD


def by_aim(game: Game, turn: TurnLog, store: TableStore) -> Counsel:
    """As `counsel`, but by the game's aim alone. If that cannot be had, the error says why."""
    store = store.within(AT_THE_TABLE)
    seat = turn.player
    rivals = []
    if game.aim is Aim.WIN:
        if game.is_over or not game.referee.active[0, seat]:
            raise PositionError("Some turns are written after the exit that came later.")
        in_order = [*range(seat + 1, len(game.cards)), *range(seat)]
        rivals = [game.cards[other] for other in in_order if game.referee.active[0, other]]
    if any(hidden_boxes(card) and not card.is_over for card in rivals):
        raise PositionError("Some turns of another player have only their points, and no box.")
    if needs_format_strategy(game):
        return _by_format(game, turn, store)
    card = game.cards[seat]
    target = game.record.target if game.aim is Aim.TARGET else None
    objective = objective_for(store, card, target, rivals)
    adviser = Adviser(objective, card, Positions.of([card], rivals))
    return Counsel(adviser, adviser.advise)


def _by_format(game: Game, turn: TurnLog, store: TableStore) -> Counsel:
    # A plain game starts without the formats' strategies.
    from yahtzee_solver.formats.advice import FormatTurn
    from yahtzee_solver.formats.strategies.choice import strategy_for

    referee = game.referee_for(turn.player)
    outcome = outcome_heard(referee, game.try_turn(turn)) if turn.is_finished else None
    referee.hear(turn.notes, outcome, game.names)
    solved = FormatTurn(game.competition.format, strategy_for(referee, store), game.names)
    return Counsel(solved.adviser, solved.advise)

"""One real turn before a referee, which otherwise takes the turns of many matches at once."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import MatchError, PositionError, quote, suggest
from yahtzee_solver.formats.referees.referee import ONLY, Referee
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Detail, TurnLog
from yahtzee_solver.records.results import dice_for, hidden_boxes
from yahtzee_solver.records.turns import PlayedTurn, play_turn

_NEEDED = {
    Detail.POINTS: "the points of every turn, not only a total. Write each, as in scored 30",
    Detail.BOX: "the box of every turn, with its points. Write each, as in sixes 24",
}


def try_turn(referee: Referee, card: Position, turn: TurnLog) -> PlayedTurn:
    """What a turn would do to its player's card. Raises if it is illegal, or says too little."""
    if turn.resigns:
        return PlayedTurn(turn, card, card)
    if not card.is_over and turn.detail < referee.needs:
        raise MatchError(f"This format needs {_NEEDED[referee.needs]}.")
    return play_turn(card, turn)


def judge_turn(referee: Referee, played: PlayedTurn, names: Sequence[str]) -> None:
    """Put a legal turn of the seat to move to a referee that judges every turn."""
    turn = played.turn
    if referee.keys and (strange := sorted(turn.notes.keys() - referee.keys)):
        hint = suggest(strange[0], referee.keys)
        raise MatchError(f"{quote(strange[0])} means nothing here. {hint}")
    outcome = outcome_heard(referee, played)
    referee.hear(turn.notes, outcome, names)
    if not turn.is_finished:
        return
    if played.outcome is None:
        referee.take_card(played.after, zeroed=outcome)
        return
    last_hand = turn.hands[-1] if turn.hands else 0
    move = Played(*np.array([[played.outcome], [len(turn.hands)], [last_hand]]))
    referee.play(ONLY, move, played.penalty or 0)


def outcome_heard(referee: Referee, played: PlayedTurn) -> int | None:
    """A turn's outcome. For a zero that is no outcome, any of that box, if the box matters."""
    box = played.turn.box
    if played.outcome is None and box is not None and referee.needs > Detail.POINTS:
        return int(referee.rules.outcomes.of_box[box].start)
    return played.outcome


def breaks_order(card: Position, turn: TurnLog) -> bool:
    """Whether a turn fills an open box out of a set order. In a match, that is to resign."""
    order = card.rules.order
    if not order or order.deducts or turn.box is None or hidden_boxes(card):
        return False
    early = card.unfilled & ~card.rules.scalar.due(card.filled)
    if not early >> turn.box & 1:
        return False
    hand, roll = (turn.hands[-1], len(turn.hands)) if turn.hands else dice_for(card, turn)
    with suppress(PositionError):
        card.outcome(turn.box, hand, roll)
        return False  # The order makes an exception for these dice.
    return True

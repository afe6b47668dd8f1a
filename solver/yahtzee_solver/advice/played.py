"""The move that a strategy makes or that a user names, set beside the advice."""

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.errors import Field, PositionError, quote
from yahtzee_solver.objectives.catalogue import StrategyName
from yahtzee_solver.records.typed_moves import MoveReader
from yahtzee_solver.tables.store import TableStore


def option_of(advice: Advice, move: int) -> Option | None:
    """The option for a hold, or for `~box`, if the advice lists it."""
    rules = advice.position.rules
    box = rules.box_ids[~move] if move < 0 else None
    dice = None if move < 0 else rules.hands.show(move)
    return next((each for each in advice.options if each.box == box and each.dice == dice), None)


def _with_strategy(store: TableStore, advice: Advice, strategy: str) -> Advice:
    """The same advice, with the option that a named strategy takes as `played`."""
    name = StrategyName.read(strategy)
    position = advice.position
    if advice.hand is None:
        raise PositionError(Field("strategy"), " asks for a move. Give the dice too.")
    player = name.make(store.for_rules(position.rules), position)
    played = option_of(advice, player.move(position, advice.hand, advice.roll))
    if played is None:
        raise PositionError(
            f"The strategy {name} knows only its own card, and its move is not allowed here. "
            "Leave out ",
            Field("strategy"),
            ".",
        )
    return advice.amended(played=played, details={**advice.details, "strategy": str(name)})


def named_option(advice: Advice, text: str) -> Option:
    """The option for a move that is typed as in `play`. If it has none, the error says why."""
    position = advice.position
    hand = advice.hand
    if hand is None:
        raise PositionError(Field("move"), " needs the dice that it is made with. Give those too.")
    if not isinstance(text, str):
        raise PositionError(f"{quote(text)} is not a move. Give a text such as 'keep 66'.")
    reader = MoveReader(position.rules)
    move = reader.read_move(hand, text, may_reroll=advice.roll < position.rolls)
    if isinstance(move, int):
        reader.check_hold([hand] * advice.roll, move, position.rolls)
        option = option_of(advice, move)
        if option is None and move == hand:
            raise PositionError("Keeping all the dice ends the turn. Name the box that they go in.")
    else:
        assert move.box is not None
        outcome = position.outcome(move.box, hand, advice.roll)
        points = position.rules.scalar.points[outcome]
        if move.points not in (None, points):
            title = position.rules.boxes[move.box].title
            raise PositionError(f"These dice score {points} in {title}, not {move.points}.")
        option = option_of(advice, ~move.box)
    if option is None:
        raise PositionError(f"The rules of this match do not allow {quote(text)} here.")
    return option


def with_played(
    store: TableStore, advice: Advice, strategy: str | None, move: str | None
) -> Advice:
    """The same advice, with the option of a strategy, or else that of a typed move, as `played`."""
    if strategy is not None and move is not None:
        raise PositionError(
            Field("strategy"), " and ", Field("move"), " both give a move. Keep one."
        )
    if strategy is not None:
        return _with_strategy(store, advice, strategy)
    return advice if move is None else advice.amended(played=named_option(advice, move))

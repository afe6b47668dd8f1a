"""The move that a strategy makes, set beside the advice."""

from yahtzee_solver.advice.answer import Advice, Option
from yahtzee_solver.errors import Field, PositionError
from yahtzee_solver.objectives.catalogue import StrategyName
from yahtzee_solver.tables.store import TableStore


def option_of(advice: Advice, move: int) -> Option | None:
    """The option for a hold, or for `~box`, if the advice lists it."""
    rules = advice.position.rules
    box = rules.box_ids[~move] if move < 0 else None
    dice = None if move < 0 else rules.hands.show(move)
    return next((each for each in advice.options if each.box == box and each.dice == dice), None)


def with_strategy(store: TableStore, advice: Advice, strategy: str) -> Advice:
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

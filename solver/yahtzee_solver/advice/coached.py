"""What the players of a real game aim at. The coach advises by it, and the review judges by it."""

from collections.abc import Sequence

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import PositionError
from yahtzee_solver.objectives.catalogue import objective_for
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record
from yahtzee_solver.records.results import hidden_boxes
from yahtzee_solver.tables.budget import AT_THE_TABLE
from yahtzee_solver.tables.store import TableStore


def adviser_by_aim(
    store: TableStore, record: Record, cards: Sequence[Position], seat: int
) -> Adviser:
    """A seat's turn by the game's aim. If that cannot be had at the table, the error says why."""
    own, *others = _concerned(record, cards, seat)
    if any(hidden_boxes(card) and not card.is_over for card in others):
        raise PositionError("Some turns of another player have only their points, and no box.")
    target = record.target if record.objective == "target" else None
    objective = objective_for(store.within(AT_THE_TABLE), own, target, others)
    return Adviser(objective, own, Positions.of([own], others))


def is_early(store: TableStore, record: Record, cards: Sequence[Position], seat: int) -> bool:
    """Whether a seat's turn comes before the endgame, so that its aim needs the target table."""
    concerned = _concerned(record, cards, seat)
    return record.objective != "mean" and not store.within(AT_THE_TABLE).is_endgame(concerned)


def _concerned(record: Record, cards: Sequence[Position], seat: int) -> list[Position]:
    """The seat's card, and then those that its aim depends on, from the next to move."""
    return [*cards[seat:], *cards[:seat]] if record.objective == "win" else [cards[seat]]

"""Which chance model answers for a card.

A game that can have a target table has one model, which is made when it is first needed. A larger
game has models only of the rest of the game, each from the very card that is asked about. So no
answer depends on what was asked before.
"""

from functools import partial

from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.chances.effort import Effort
from yahtzee_solver.tables.chances.model import ChanceModel
from yahtzee_solver.tables.chances.stored import keep_model, read_model
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.targets import (
    USUAL_REACH,
    check_whole_numbers,
    fits_a_table,
    reach_for,
    targets_up_to,
)


def game_model(store: TableStore) -> ChanceModel | None:
    """The model of the whole game, or None if the game is too large or its payoffs not whole."""
    return store.once("chance model", partial(_game_model, store))


def chance_model(store: TableStore, card: State) -> ChanceModel:
    """A model that covers a card. Raises `TooLargeError` if too much of a large game is left."""
    check_whole_numbers(store.rules)
    if model := game_model(store):
        return model
    root = State(card.rules, card.filled, card.counters)
    # The first test spares the wait for a table of means that the second needs.
    if not _is_affordable(store, root, USUAL_REACH) or not _is_affordable(
        store, root, _reach(store, root)
    ):
        raise TooLargeError(
            f"Too much of {store.rules.label} is left for a chance. Ask about a position with "
            "fewer open boxes, or play for the best mean."
        )
    return store.recent(
        "chance model",
        lambda model: model.space.root == root,
        lambda: read_model(root, store.reporter) or _fit(store, root),
    )


def _game_model(store: TableStore) -> ChanceModel | None:
    start = State.start(store.rules)
    if model := read_model(start, store.reporter):
        return model
    if not store.rules.outcomes.whole_numbers or not fits_a_table(start, USUAL_REACH):
        return None
    if not fits_a_table(start, _reach(store, start)):
        return None
    return _fit(store, start)


def _reach(store: TableStore, root: State) -> int:
    return reach_for(store.means(root).value_of(root))


def _seconds(root: State, reach: int) -> float:
    return Effort(root).seconds(len(targets_up_to(root.rules, reach)))


def _is_affordable(store: TableStore, root: State, reach: int) -> bool:
    return fits_a_table(root, reach) and _seconds(root, reach) <= store.budget.late_model


def _fit(store: TableStore, root: State) -> ChanceModel:
    from yahtzee_solver.tables.chances.check import check_model  # Advice need not import these.
    from yahtzee_solver.tables.chances.fit import fit_model

    label = store.rules.label
    if not root.filled:
        store.reporter.note(f"No chance model for {label} yet: making it once.")
    with store.reporter.task(f"Making a chance model of {label}") as progress:
        model = fit_model(root, store.means(root), store.threads, progress)
    check_model(model)
    if not root.filled or _seconds(root, _reach(store, root)) > store.budget.unkept:
        keep_model(model, store.reporter)
    return model

"""Which chance model answers for a card.

A game that can have a target table has one model, which is made when it is first needed. A larger
game has models only of the rest of the game, each from the very card that is asked about. So no
answer depends on what was asked before.
"""

from functools import partial

from yahtzee_solver.engine.run.executor import usable_cores
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.chances.effort import Effort
from yahtzee_solver.tables.chances.model import ChanceModel
from yahtzee_solver.tables.chances.stored import keep_model, read_levels
from yahtzee_solver.tables.problem import mean_problem
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.targets import (
    USUAL_REACH,
    check_whole_numbers,
    fits_a_table,
    reach_for,
    targets_up_to,
)
from yahtzee_solver.text import show_duration

_LONGEST_FIT = 600
"""In forecast seconds of one thread. Such a game's target table would take hours."""
_WORTH_SAYING = 20


def game_model(store: TableStore) -> ChanceModel | None:
    """The model of the whole game, or None if the game is too large or its payoffs not whole."""
    return store.once("chance model", partial(_game_model, store))


def chance_model(store: TableStore, card: State) -> ChanceModel:
    """A model that covers a card. Raises `TooLargeError` if too much of a large game is left."""
    check_whole_numbers(store.rules)
    model = game_model(store)
    if model and not model.space.lacks(card):
        return model
    root = State(card.rules, card.filled, card.counters)
    if not _is_within(store.budget.late_model, store, root):
        raise TooLargeError(
            f"Too much of {store.rules.label} is left for a chance. Ask about a position with "
            "fewer open boxes, or play for the best mean."
        )
    return store.recent(
        "chance model", lambda model: model.space.root == root, partial(_late_model, store, root)
    )


def _game_model(store: TableStore) -> ChanceModel | None:
    start = State.start(store.rules)
    if levels := read_levels(start, store.reporter):
        return ChanceModel(store.means(), levels)
    if not store.rules.outcomes.whole_numbers or not _is_within(_LONGEST_FIT, store, start):
        return None
    note = f"No chance model for {store.rules.label} yet: making it once."
    seconds = _seconds(start, _reach(store, start)) / usable_cores(store.threads)
    if seconds > _WORTH_SAYING:
        note += f" That takes roughly {show_duration(seconds)}."
    store.reporter.note(note)
    model = _fit(store, store.means())
    keep_model(model, store.reporter)
    return model


def _late_model(store: TableStore, root: State) -> ChanceModel:
    means = store.solve(mean_problem(root))
    if levels := read_levels(root, store.reporter):
        return ChanceModel(means, levels)
    model = _fit(store, means)
    if _seconds(root, _reach(store, root)) > store.budget.unkept:
        keep_model(model, store.reporter)
    return model


def _reach(store: TableStore, root: State) -> int:
    return reach_for(store.means(root).value_of(root))


def _seconds(root: State, reach: int) -> float:
    return Effort(root).seconds(len(targets_up_to(root.rules, reach)))


def _is_within(seconds: float, store: TableStore, root: State) -> bool:
    """Whether a root could have a target table, and its model is forecast to take no longer."""

    def fits(reach: int) -> bool:
        return fits_a_table(root, reach) and _seconds(root, reach) <= seconds

    # The first test spares the wait for a table of means that the second needs.
    return fits(USUAL_REACH) and fits(_reach(store, root))


def _fit(store: TableStore, means: Table) -> ChanceModel:
    from yahtzee_solver.tables.chances.check import check_model  # Advice need not import these.
    from yahtzee_solver.tables.chances.fit import fit_chance_model

    with store.reporter.task(f"Making a chance model of {store.rules.label}") as progress:
        model = fit_chance_model(means, store.threads, progress)
    check_model(model)
    return model

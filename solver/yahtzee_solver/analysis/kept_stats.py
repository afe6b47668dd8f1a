"""The figures of best play that the cache keeps beside a game's table."""

from __future__ import annotations

from typing import Any

from yahtzee_solver.advice.following import known_bonuses
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.jokers import JokerStats
from yahtzee_solver.analysis.score_stats import Stats
from yahtzee_solver.analysis.tally import BonusStats, BoxStats
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.cache import cache_path
from yahtzee_solver.tables.memo import Memo

MEMO_VERSION = 2
FEWEST_KEPT_STATES = 20_000
"""With fewer to come, a pass is too quick to be worth a file."""


def is_kept(solver: Solver, position: Position) -> bool:
    """Whether the cache keeps what is found by following best play from a position."""
    is_worth_it = not position.filled or estimate_states(position) >= FEWEST_KEPT_STATES
    return is_worth_it and solver.store.means_in_memory(position).path == cache_path(solver.rules)


def start_detail(position: Position) -> list[object]:
    """All that such figures take from a position, for a memo's key. A new game needs nothing."""
    if not position.filled and position.spare == position.rules.spare_rolls:
        return []
    return [position.filled, position.counters, known_bonuses(position)]


def kept_stats(solver: Solver, position: Position) -> Stats | None:
    """The figures of best play, if the cache has them."""
    if not is_kept(solver, position):
        return None
    kept = stats_memo(solver.rules, *start_detail(position)).load(solver.store.reporter)
    return _from_memo(position, kept) if kept else None


def keep_stats(solver: Solver, found: Stats) -> None:
    if is_kept(solver, found.position):
        memo = stats_memo(solver.rules, *start_detail(found.position))
        memo.save(_to_memo(found), solver.store.reporter)


def _to_memo(found: Stats) -> dict[str, Any]:
    return {
        **found.to_come.to_memo(),
        "joker": found.joker and found.joker.to_json(),
        "bonus_sets": list(found.bonus_sets.items()),
        **{key: getattr(found, key) for key in ("boxes", "bonuses", "yahtzees", "order")},
    }


def _from_memo(position: Position, kept: dict[str, Any]) -> Stats:
    return Stats(
        position,
        Distribution.from_memo(kept),
        boxes={name: BoxStats(*each) for name, each in kept["boxes"].items()},
        bonuses={name: BonusStats(*each) for name, each in kept["bonuses"].items()},
        bonus_sets={tuple(names): chance for names, chance in kept["bonus_sets"]},
        yahtzees=kept["yahtzees"],
        order=kept["order"],
        joker=kept["joker"] and JokerStats.from_json(kept["joker"]),
    )


def stats_memo(rules: Rules, *start: object) -> Memo:
    return Memo("statistics", MEMO_VERSION, rules, [*naming_detail(rules), *start])


def naming_detail(rules: Rules) -> list[object]:
    """For a memo's key: games that share a table may name or split their payoffs differently."""
    bonuses = [each.name for each in rules.bonuses if each.pays]
    names = [rules.box_ids, bonuses, [each.name for each in rules.counters]]
    joker = rules.joker and rules.joker.when
    paid = [part.tolist() for part in rules.outcomes.parts if part.any()]
    return [names, paid, joker]

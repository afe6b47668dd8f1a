"""A new game's statistics, as a memo in the cache."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.tally import BonusStats, BoxStats
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.memo import Memo

VERSION = 1


class Figures(NamedTuple):
    """All that a forward pass finds."""

    to_come: Distribution
    boxes: dict[str, BoxStats]
    bonuses: dict[str, BonusStats]


def stats_memo(rules: Rules) -> Memo:
    """Games that share a table may name or split their payoffs differently."""
    bonuses = [each.name for each in rules.bonuses if each.pays]
    names = [rules.box_ids, bonuses, [each.name for each in rules.counters]]
    paid = [part.tolist() for part in rules.outcomes.parts if part.any()]
    return Memo("statistics", VERSION, rules, [names, paid])


def load(rules: Rules, reporter: Reporter) -> Figures | None:
    if (figures := stats_memo(rules).load(reporter)) is None:
        return None
    return Figures(
        Distribution(np.array(figures["scores"]), np.array(figures["chances"])),
        {name: BoxStats(*each) for name, each in figures["boxes"].items()},
        {name: BonusStats(*each) for name, each in figures["bonuses"].items()},
    )


def save(rules: Rules, found: Figures, reporter: Reporter) -> None:
    figures = {
        "scores": found.to_come.scores.tolist(),
        "chances": found.to_come.chances.tolist(),
        "boxes": found.boxes,
        "bonuses": found.bonuses,
    }
    stats_memo(rules).save(figures, reporter)

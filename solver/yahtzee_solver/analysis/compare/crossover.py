"""What it costs to play one game's best strategy under another game's rules, exactly."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.analysis.examples import CostlyMove, advise_command, example_cards, option_for
from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine.deferred import compiled
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.cases import MATCHING
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Condition
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.scoring import by_roll
from yahtzee_solver.tables.table import Table

ILLEGAL_RULE = (
    "A strategy that stops for a box that the rules forbid takes its own best of the boxes that "
    "both games allow, or if there is none, the best box under the rules in force."
)


class Side(NamedTuple):
    """A position, and a table of its game that covers it."""

    position: Position
    table: Table


@dataclass(frozen=True)
class Disagreement(CostlyMove):
    """A decision in which no move is best under both games, told under the rules in force."""

    strategy_command: str
    """The `advise` command under the strategy's own rules."""


class Crossover(NamedTuple):
    """One game's strategy, played under another's rules. Each figure is a mean for one game."""

    cost: float
    """How much worse the score is than with the rules' own best play."""
    differences: float
    """Decisions in which no move is best under both games."""
    illegal: float
    """Decisions in which the strategy's move is not allowed."""
    positions: tuple[Disagreement, ...]
    """Those with the highest chance times loss, and at most one for each turn start."""


def why_not_playable(strategy: Position, actual: Position) -> str:
    """Why one game's strategy cannot be played on another's card; empty if it can."""
    ours, theirs = strategy.rules, actual.rules
    if ours.box_ids != theirs.box_ids or strategy.filled != actual.filled:
        return "the cards have different boxes"
    if (ours.dice, ours.rolls) != (theirs.dice, theirs.rolls):
        return "the dice or the number of rolls differ"
    if (strategy.spare, ours.save_rolls) != (actual.spare, theirs.save_rolls):
        return "the spare rolls differ"
    if ours.lives and not 0 < theirs.lives <= ours.lives:
        return "the strategy has no moves after the zero that ends its own game"
    if _steps_read(ours, theirs) is None:
        return "the card can hold entries that the strategy's bonuses do not know"
    return ""


def cross(
    strategy: Side,
    actual: Side,
    both_ways: bool,
    most: int,
    threads: int | None,
    progress: Progress,
) -> list[Crossover]:
    """Play `strategy` under the rules of `actual`, and with `both_ways` the reverse too.

    Each crossover keeps its `most` costly decisions.
    """
    roles = [(strategy, actual), (actual, strategy)][: 1 + both_ways]
    read = (_steps_read(player.position.rules, judge.position.rules) for player, judge in roles)
    steps = [each for each in read if each is not None]
    assert len(steps) == len(roles)
    one, other = (compiled.SolvedGame(start, t.space, t.load()) for start, t in (actual, strategy))
    sums, worst = np.zeros((len(roles), 3)), [list[_Found]() for _ in roles]
    for number, turns in enumerate(compiled.CrossPlay((one, other), steps).steps(threads), start=1):
        for total, found, turn in zip(sums, worst, turns, strict=True):
            losses = turn.losses
            total += (turn.reach * [losses.loss, losses.differences, losses.illegal]).sum(axis=1)
            found[:] = heapq.nlargest(most, [*found, *_costliest(turn, most)])
        progress(number, actual.position.unfilled.bit_count())
    crossovers = []
    for (player, judge), own, total, found in zip(roles, steps, sums, worst, strict=True):
        positions = tuple(_describe(each, player.position.rules, judge, own) for each in found)
        crossovers.append(Crossover._make([*total.tolist(), positions]))
    return crossovers


def _steps_read(strategy: Rules, actual: Rules) -> Ints | None:
    """[outcome of `actual`, counter of `strategy`]: how the entry moves it, if it can take it."""
    own, outcomes = strategy.outcomes, actual.outcomes
    steps = np.zeros((outcomes.count, len(strategy.counters)), dtype=np.int64)
    table = outcomes.table[:, 1]
    is_legal = table != ILLEGAL
    for number, counter in enumerate(strategy.counters):
        if counter.role == "bank":
            steps[:, number] = outcomes.steps[:, -1] if actual.has_bank else 0
            continue
        if (when := _readable(counter.when, actual)) is None:
            return None
        moved = by_roll(outcomes.scoring.steps(counter._replace(when=when)), table.shape)[is_legal]
        steps[table[is_legal], number] = moved
        if (steps[table[is_legal], number] != moved).any():
            return None
        for ours, theirs in zip(own.of_box, outcomes.of_box, strict=True):
            if not np.isin(steps[theirs, number], own.steps[ours, number]).all():
                return None
    return steps


def _readable(when: tuple[Condition, ...], rules: Rules) -> tuple[Condition, ...] | None:
    """Another game's conditions for a limited bonus, as far as these rules' cases tell them.

    `BOX made` can be left out beside `extra BOX`. If it fails then, it fails for good, and so the
    count of that bonus no longer matters.
    """
    cases, kept = rules.outcomes.cases, []
    for test in when:
        watch = MATCHING if test.test == "matching box filled" else (test.test, test.boxes)
        if cases.watches(watch) or not (test.boxes or watch == MATCHING):
            kept.append(test)
        elif test.test != "boxes made" or Condition("extra", boxes=test.boxes) not in when:
            return None
    return tuple(kept)


class _Found(NamedTuple):
    cost: float
    chance: float
    filled: int
    counters: list[int]
    roll: int
    hand: int
    move: int


def _costliest(turn: compiled.CrossStep, most: int) -> Iterator[_Found]:
    losses = turn.losses
    costs = turn.reach * losses.worst_cost
    costly = np.flatnonzero(costs > 0)
    for state in costly[np.argsort(-costs[costly], kind="stable")[:most]]:
        yield _Found(
            cost=float(costs[state]),
            chance=float(turn.reach[state] * losses.worst_chance[state]),
            filled=int(turn.filled[state]),
            counters=turn.counters[state].tolist(),
            roll=int(losses.worst_roll[state]),
            hand=int(losses.worst_hand[state]),
            move=int(losses.worst_move[state]),
        )


def _describe(found: _Found, strategy: Rules, actual: Side, steps: Ints) -> Disagreement:
    rules = actual.position.rules
    goals = [counter.goal for counter in (*rules.counters, *strategy.counters)]
    both = np.hstack([rules.outcomes.steps, steps])
    card = example_cards(rules, found.filled, both, goals, found.counters)[tuple(found.counters)]
    counters = tuple(found.counters[: len(rules.counters)])
    position = Position(rules, found.filled, counters, None, card)
    advice = Adviser(Mean(actual.table), position).advise(found.hand, found.roll)
    dice = rules.hands.show(found.hand)
    played = option_for(advice, found.move, found.cost / found.chance)
    sides = (
        position,
        Position(strategy, found.filled, tuple(found.counters[len(counters) :]), None, card),
    )
    commands = (advise_command(each, dice, found.roll) for each in sides)
    return Disagreement(position, dice, found.roll, found.chance, played, advice.best, *commands)

"""Another game's best play as a strategy: a *crossover*, as `compare` has them.

The player chooses every move as if its own rules held, and reads its bonuses from the card as that
is really written. `engine/forward/cross_play.py` is the compiled form; the two are tested equal.
"""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.playable import steps_read, why_not_playable
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.moves import Played, first_best
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import PositionError, RulesError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Counter
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.tables.store import TableStore


class OtherGamePlay(Strategy):
    """Plays by a solver's table under the rules of `start`.

    If it stops for a box that those forbid, it takes its own best of the boxes that both games
    allow, or if there is none, the best box under the rules in force.
    """

    def __init__(self, solver: Solver, store: TableStore, start: Position) -> None:
        super().__init__(start.rules)
        self._reading = CardReading(solver.rules, start)
        self._own = mean_objective(solver.store, self._reading.own_start, for_games=True)
        self._best = BestPlay(self._own)
        self._in_force = mean_objective(store, start)
        self.estimate = self._own.estimate

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._counters = np.tile(self._reading.own_start.counter_array, (games, 1))

    def end_turn(self, positions: Positions, played: Played) -> None:
        games = positions.game
        self._counters[games] = self._reading.after(self._counters[games], played.outcome)

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        own = replace(positions, counters=self._counters[positions.game])
        moves = self._best.decide(Decisions(own, hands, rolls))
        return self._allowed(decisions, own, moves)

    def plan(self, positions: Positions) -> Ints:
        """The state must show all that the player counts: see `CardReading.widened`."""
        own = replace(positions, counters=self._reading.shown_by(positions.counters))
        plans = self._best.plan(own)
        hands = self._restricted_hands
        for roll in range(plans.shape[1]):
            turn, place = np.nonzero(plans[:, roll, hands] < 0)
            stops = Decisions(positions[turn], hands[place], np.full(len(turn), roll + 1))
            moves = plans[turn, roll, stops.hands]
            plans[turn, roll, stops.hands] = self._allowed(stops, own[turn], moves)
        return plans

    @cached_property
    def _restricted_hands(self) -> Ints:
        """Those that the rules in force ever keep out of an open box."""
        outcomes = self.rules.outcomes
        is_restricted = (outcomes.legal_by_case != self.rules.full_card).any(axis=(0, 1))
        return np.unique(outcomes.cases.hand[is_restricted])

    def _allowed(self, decisions: Decisions, own: Positions, moves: Ints) -> Ints:
        """Some moves, with an allowed box in place of each forbidden one."""
        positions, hands, rolls = decisions
        legal = self.rules.outcomes.legal_boxes(positions.filled, positions.counters, hands, rolls)
        is_forbidden = (moves < 0) & (legal >> np.maximum(~moves, 0) & 1 == 0)
        if not is_forbidden.any():
            return moves
        dice = hands[is_forbidden], rolls[is_forbidden]
        in_force = _box_worths(self._in_force, positions[is_forbidden], *dice)
        preferred = _box_worths(self._own, own[is_forbidden], *dice)
        preferred[in_force == -np.inf] = -np.inf
        has_none = (preferred == -np.inf).all(axis=1)
        preferred[has_none] = in_force[has_none]
        moves[is_forbidden] = ~first_best(preferred[..., np.newaxis])
        return moves


def _box_worths(objective: Objective, positions: Positions, hands: Ints, rolls: Ints) -> Floats:
    """[decision, box]: what it is worth to write the dice there; -inf if they may not go there."""
    outcomes = objective.rules.outcomes.find(positions.filled, positions.counters, hands, rolls)
    worths = np.take_along_axis(objective.worth(positions), outcomes, axis=1)
    return np.where(outcomes == ILLEGAL, -np.inf, worths)


class CardReading:
    """How a player by some rules counts its bonuses, on a card that goes on from `start`."""

    def __init__(self, own: Rules, start: Position) -> None:
        self._own = own
        self._start = start
        if reason := why_not_playable(Position.start(own), Position.start(start.rules)):
            raise RulesError(
                f"The strategy of {own.label} cannot be played under {start.rules.label}: {reason}."
            )
        steps = steps_read(own, start.rules)
        assert steps is not None
        self._steps = steps
        self._shown = [self._shown_by(number) for number in range(len(own.counters))]
        """[own counter]: the number of a counter in force that tells it, if there is one."""
        self.own_start = self._read_start()

    def _shown_by(self, own: int) -> int | None:
        outcomes = self._start.rules.outcomes
        goal = self._own.counters[own].goal
        for number, steps in enumerate(outcomes.steps.T):
            counts_alike = (np.minimum(steps, goal) == self._steps[:, own]).all()
            if counts_alike and outcomes.goals[number] >= goal:
                return number
        return None

    def _read_start(self) -> Position:
        start = self._start
        if not start.filled:
            return Position.start(self._own).with_spare(start.spare)
        if len(start.card) == start.filled.bit_count() and None in self._shown:
            return Position.from_card(self._own, start.card, spare=start.spare)
        if None in self._shown:
            raise PositionError(
                f"The position does not say enough for the strategy of {self._own.label}. "
                "Make it from a whole card."
            )
        counters = self.shown_by(start.counter_array[np.newaxis])[0]
        return Position(self._own, start.filled, tuple(counters.tolist()), None)

    def after(self, counters: Ints, outcomes: Ints) -> Ints:
        """[game, own counter], after an outcome of the rules in force."""
        moved: Ints = np.clip(counters + self._steps[outcomes], 0, self._own.outcomes.goals)
        return moved

    def shown_by(self, counters: Ints) -> Ints:
        """[game, own counter], given those of the rules in force, which must show them all."""
        columns = np.array(self._shown, dtype=np.int64)
        own: Ints = np.minimum(counters[:, columns], self._own.outcomes.goals)
        return own

    def widened(self) -> Position:
        """The start, under rules whose states also show all that the player counts."""
        start = self._start
        hidden = [number for number, shown in enumerate(self._shown) if shown is None]
        if not hidden:
            return start
        counters = [self._own.counters[number] for number in hidden]
        if any(counter.when for counter in counters):
            raise RulesError(
                f"The strategy of {self._own.label} counts how often a bonus was paid, and "
                f"{start.rules.label} does not. Use `compare` or `simulate`."
            )
        same = {each.name: getattr(start.rules, each.name) for each in fields(Rules)}
        unpaid = tuple(each._replace(role="bonus", tiers=()) for each in counters)
        rules = _WatchingRules(**same, watched=unpaid)
        values = list(start.counters)
        place = len(values) - rules.has_bank
        values[place:place] = [self.own_start.counters[number] for number in hidden]
        return replace(start, rules=rules, counters=tuple(values))

    def narrowed(self, position: Position) -> Position:
        """The inverse of `widened`, for any position."""
        rules = self._start.rules
        by_counter = dict(zip(position.rules.counters, position.counters, strict=True))
        counters = tuple(by_counter[each] for each in rules.counters)
        return replace(position, rules=rules, counters=counters)


@dataclass(frozen=True, repr=False)
class _WatchingRules(Rules):
    """A game with further running totals, which pay nothing."""

    watched: tuple[Counter, ...]

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        counters = list(super().counters)
        place = len(counters) - self.has_bank
        counters[place:place] = self.watched
        return tuple(counters)

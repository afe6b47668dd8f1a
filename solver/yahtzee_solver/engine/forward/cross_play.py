"""One game's best moves, played under another game's rules.

The *player* chooses every move as if its own rules held. The *judge* has the rules that do hold:
it says where dice may go, and what each move loses against its own best. The forward pass follows
the pairs of their states that can occur. Both games are solved in each, so one pass also serves
for the same games with their roles swapped.

If the player stops for a box that the judge forbids, it takes its own best of the boxes that both
allow. If there is none, it takes the judge's best.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns, int64
from yahtzee_solver.engine.forward.forward_pass import split
from yahtzee_solver.engine.forward.pairs import Pairs, follow_pairs
from yahtzee_solver.engine.forward.policy import (
    Policy,
    Worths,
    choose_moves,
    follow_moves,
    hold_places,
    move_worth,
    new_policy,
    new_worths,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.forward.transitions import mean_worths
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, any_differ, copy, load, new_rows
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.state import State


class SolvedGame(NamedTuple):
    """A state to start from, and the mean values of a space that covers it."""

    start: State
    space: StateSpace
    values: Floats


class Losses(NamedTuple):
    """[state]: what the judge expects of one turn from there."""

    loss: Floats
    differences: Floats
    """Decisions in which no move is best for both."""
    illegal: Floats
    worst_cost: Floats
    """The chance times the loss of the decision where that is highest. The rest describes it."""
    worst_chance: Floats
    worst_roll: Floats
    worst_hand: Floats
    worst_move: Floats


_LOSS, _DIFFERENCES, _ILLEGAL, _COST, _CHANCE, _ROLL, _HAND, _MOVE = range(len(Losses._fields))


class CrossStep(NamedTuple):
    """One turn from all the pairs of states that the player reaches."""

    reach: Floats
    filled: Ints
    counters: Ints
    """[state, counter]: the judge's, then the player's."""
    losses: Losses


class CrossPlay:
    """The first of two games judges the second's moves, and the second may judge the first's too.

    `player_steps` has, for each judge, [its outcome, the player's counter]: how an entry moves it.
    """

    def __init__(self, games: tuple[SolvedGame, SolvedGame], player_steps: Sequence[Ints]) -> None:
        self._games, self._judges = games, range(len(player_steps))
        own = 1 + len(games[0].start.counters)
        self._columns = slice(1, own), slice(own, None)
        """[game]: its counters among `Pairs.cards`."""
        changes = []
        for judge, steps in enumerate(player_steps):
            outcomes = games[judge].space.rules.outcomes
            both = (steps, outcomes.steps) if judge else (outcomes.steps, steps)
            changes.append(np.column_stack([outcomes.box, *both]))
        examples, change_of = distinct_columns(np.vstack(changes).T)
        self._change_of = change_of[: len(changes[0])], change_of[len(changes[0]) :]
        self._changes = np.vstack(changes)[examples].astype(np.int64)
        """[change]: a box and all the steps, shared by the outcomes that lead to one pair."""

    def steps(self, threads: int | None) -> Iterator[list[CrossStep]]:
        """Each turn from the start to the full card, for each judge."""
        (start, space, _), (other_start, other_space, _) = self._games
        card = [start.filled, *start.counters, *other_start.counters]
        pairs = Pairs(np.array([card]), np.array([[1.0, len(self._judges) - 1]]))
        with thread_map(threads) as run:
            for level in reversed(range(start.unfilled.bit_count())):
                if not len(pairs.cards):
                    return
                losses = np.zeros((len(pairs.cards), 2, len(Losses._fields)))
                tasks = [(pairs, losses, some) for some in split(start.rules, len(losses))]
                parts = run(self._turn, tasks)
                following = follow_pairs((space, other_space), self._changes, level, parts)
                yield [self._step(pairs, losses, judge) for judge in self._judges]
                pairs = self._still_playing(following)

    def _step(self, pairs: Pairs, losses: Floats, judge: int) -> CrossStep:
        counters = np.hstack([pairs.cards[:, self._columns[game]] for game in (judge, 1 - judge)])
        figures = Losses(*losses[:, judge].T)
        return CrossStep(pairs.reach[:, judge], pairs.cards[:, 0], counters, figures)

    def _still_playing(self, pairs: Pairs) -> Pairs:
        for judge in self._judges:
            outcomes = self._games[judge].space.rules.outcomes
            pairs.reach[outcomes.out_of_lives(pairs.cards[:, self._columns[judge]]), judge] = 0
        is_on = pairs.reach.any(axis=1)
        return Pairs(pairs.cards[is_on], pairs.reach[is_on])

    def _turn(self, task: tuple[Pairs, Floats, slice]) -> tuple[Pairs, Floats]:
        (cards, reach), losses, some = task
        cards = cards[some]
        one, other = (
            _side(game, cards[:, 0], cards[:, columns], change_of)
            for game, columns, change_of in zip(
                self._games, self._columns, self._change_of, strict=True
            )
        )
        chances = np.zeros((len(cards), 2, len(self._changes)))
        played, visits = new_rows(2, *one.moves.shape)
        ends = new_rows(max(map(len, self._change_of)), LANES)
        _cross(one, other, played, visits, ends, chances, losses[some])
        return Pairs(cards, reach[some]), chances


class _Side(NamedTuple):
    policy: Policy
    worths: Worths
    moves: Floats
    """Scratch [roll, hand, lane]: its own best moves."""
    change_of: Ints
    """[outcome]: its change to the pair of states. It is empty if this side does not judge."""


def _side(game: SolvedGame, filled: Ints, counters: Ints, change_of: Ints) -> _Side:
    rules = game.space.rules
    worth = mean_worths(game.space, game.values, filled, counters)
    worths = new_worths(rules, filled, counters, worth)
    policy = new_policy(rules, worths)
    moves = new_rows(len(policy.values), rules.hands.count, LANES)
    return _Side(policy, worths, moves, change_of)


@kernel
def _cross(
    one: _Side,
    other: _Side,
    played: Floats,
    visits: Floats,
    ends: Floats,
    chances: Floats,
    losses: Floats,
) -> None:
    """Add up `chances`, which is [pair, judge, change], and `losses`: [pair, judge, field]."""
    keep_loops_plain()
    first, sides = int64(0), (one, other)
    while first < len(chances):
        count = int64(LANES)
        for side in sides:
            count = min(count, take_positions(side.policy, side.worths, first))
            solve_policy(side.policy)
            choose_moves(side.policy, side.moves)
        for number in range(1 + (len(other.change_of) > 0)):
            judge, player = sides[number], sides[1 - number]
            _enforce(player, judge, count, played)
            follow_moves(judge.policy, played, count, visits, ends)
            for lane in range(np.uint64(count)):
                by_change = chances[first + int64(lane), number]
                for outcome in range(np.uint64(len(judge.change_of))):
                    by_change[np.uint64(judge.change_of[outcome])] += ends[outcome, lane]
            _add_losses(player, judge, played, visits, losses[first : first + count, number])
        first += count


@inline
def _differ(player: _Side, judge: _Side, roll: int, hand: int) -> bool:
    """Whether the moves for a hand differ in any lane. They seldom do, and this is quick."""
    row = roll * judge.moves.shape[1] + hand
    return any_differ(load(player.moves, row), load(judge.moves, row))


@routine
def _enforce(player: _Side, judge: _Side, lanes: int, played: Floats) -> None:
    """Fill in `played` with the player's moves, and a legal box in place of each illegal one."""
    keep_loops_plain()
    copy(played, player.moves)
    for roll in range(judge.policy.rolls[0]):
        for hand in range(played.shape[1]):
            for lane in range(lanes if _differ(player, judge, roll, hand) else 0):
                place = roll, hand, lane
                if move_worth(judge.policy, roll, hand, lane, int(played[place])) > -np.inf:
                    continue
                own_top = other_top = -np.inf
                for box in judge.policy.boxes[: judge.policy.boxes[-1]]:
                    own = move_worth(player.policy, roll, hand, lane, ~box)
                    other = move_worth(judge.policy, roll, hand, lane, ~box)
                    is_better = own > own_top + TIE
                    if own == own_top == -np.inf:
                        is_better = other > other_top + TIE
                    if other > -np.inf and is_better:
                        played[place], own_top, other_top = ~box, own, other


@inline
def _loss(side: _Side, roll: int, hand: int, lane: int, move: int) -> float:
    best: float = side.policy.values[roll, hand, lane]
    return best - move_worth(side.policy, roll, hand, lane, move)


@routine
def _add_losses(player: _Side, judge: _Side, played: Floats, visits: Floats, out: Floats) -> None:
    """Add up `out`, which is [lane, field of `Losses`]."""
    keep_loops_plain()
    boxes = judge.policy.boxes
    for roll in range(judge.policy.rolls[0]):
        for hand in range(played.shape[1]):
            for lane in range(len(out) if _differ(player, judge, roll, hand) else 0):
                place = roll, hand, lane
                if player.moves[place] == judge.moves[place] or not visits[place]:
                    continue
                chance, move, sums = visits[place], int(played[place]), out[lane]
                loss = _loss(judge, roll, hand, lane, move)
                cost = chance * loss * (loss > TIE)
                sums[_LOSS] += cost
                sums[_ILLEGAL] += chance * (move != player.moves[place])
                first, end = hold_places(player.policy, roll, hand)
                holds = player.policy.holds[first:end]
                for each in range(-boxes[-1], len(holds)):
                    option = ~boxes[~each] if each < 0 else int64(holds[each])
                    own = _loss(player, roll, hand, lane, option)
                    if own <= TIE and _loss(judge, roll, hand, lane, option) <= TIE:
                        break
                else:
                    sums[_DIFFERENCES] += chance
                    if cost > sums[_COST]:
                        sums[_COST], sums[_CHANCE], sums[_ROLL] = cost, chance, roll + 1
                        sums[_HAND], sums[_MOVE] = hand, move

"""The strategies that a simulation can play. Each plays one turn of many games at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.advice.ranking import Option
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.advice.strategies import greedy_worth
from yahtzee_solver.advice.walks import MOST_LOADED, can_walk, table_to_walk
from yahtzee_solver.analysis.stepping import Decisions, Values, random_moves, step_turns
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import TIE
from yahtzee_solver.engine.run.threads import thread_count
from yahtzee_solver.errors import PositionError, YahtzeeError, quote, suggest
from yahtzee_solver.io.boxes import find_box, meanings
from yahtzee_solver.io.dice import parse_hold, show_dice
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die
from yahtzee_solver.tables.table import Table

STRATEGIES = ("optimal", "greedy", "random")
Strategy: TypeAlias = Callable[[Position, tuple[Die, ...], int], str | Sequence[Die] | Option]
"""Given the position, the dice and the roll, it returns a box's name or the dice to hold."""

_WORTHS_AT_ONCE = 2_000_000
_LARGEST_BATCH = 60_000_000
"""In games times holds. Large batches share more turns, and small ones keep Ctrl-C prompt."""


class Turns(NamedTuple):
    """The games of a batch that are still in play, at the start of a turn."""

    games: Ints
    """Their places in the batch."""
    filled: Ints
    counters: Ints
    draws: Ints


class Player:
    """A way to play."""

    batch = 1 << 14
    """The most games that it plays side by side."""
    threads = 1
    """How many batches it can play at once. With more than one, their size must not matter."""
    estimate = ""
    """Empty unless it plays by estimates. Else their method and measured error."""

    def begin(self, games: int, random: np.random.Generator) -> None:
        """A new batch starts. `random` is apart from the dice."""

    def play(self, turns: Turns) -> Ints:
        """[game]: the outcome."""
        raise NotImplementedError


def built_in(solver: Solver, name: str, position: Position) -> Player:
    if name not in STRATEGIES:
        raise YahtzeeError(f"There is no strategy {quote(name)}. {suggest(str(name), STRATEGIES)}")
    if name == "random":
        return _Random(solver.rules)
    if name == "greedy":
        return _ByWorth(solver, lambda *state: (greedy_worth(solver.rules, *state), ""))
    if (table := exact_table(solver, position)) is None:
        return _ByWorth(solver, solver.mean_worths)
    if table.space.count > MOST_LOADED:
        return _ByWorth(solver, lambda *state: (mean_worth(table, *state), ""))
    return _Best(table, solver.threads)


def exact_table(solver: Solver, position: Position) -> Table | None:
    """A table that covers a position; None where the game has only estimates."""
    if can_walk(position):
        return table_to_walk(solver, position)
    return None if solver.is_estimated else solver.table_for(position)


class _Best(Player):
    def __init__(self, table: Table, threads: int | None) -> None:
        from yahtzee_solver.engine.forward.policy import Policy

        self._policy, self.threads = Policy(table.space, table.load()), thread_count(threads)
        self.batch = _LARGEST_BATCH // table.rules.hands.holds

    def play(self, turns: Turns) -> Ints:
        from yahtzee_solver.engine.forward.rollouts import play_best

        _, filled, counters, draws = turns
        return play_best(self._policy, filled, counters, draws).outcome


class _ByWorth(Player):
    def __init__(self, solver: Solver, worths: Callable[[Ints, Ints], tuple[Floats, str]]) -> None:
        self._solver, self._worths = solver, worths

    def play(self, turns: Turns) -> Ints:
        from yahtzee_solver.engine.forward.choices import play_turns

        rules, threads = self._solver.rules, self._solver.threads
        outcome = np.empty_like(turns.filled)
        for some in _by_card(turns.filled, _WORTHS_AT_ONCE // rules.outcomes.count):
            filled, draws = turns.filled[some], turns.draws[some]
            worth, self.estimate = self._worths(filled, turns.counters[some])
            outcome[some] = play_turns(rules, filled, rules.sign * worth, draws, threads).outcome
        return outcome


def _by_card(filled: Ints, size: int) -> Iterator[Ints]:
    order = np.argsort(filled)
    return (order[start : start + size] for start in range(0, len(order), size))


class _Random(Player):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._decide = partial(random_moves, self._rules, random=random)

    def play(self, turns: Turns) -> Ints:
        return step_turns(self._rules, turns.filled, turns.counters, turns.draws, self._decide)


class OwnPlayer(Player):
    """A user's function. Where a table fits in memory, its moves are held against the best."""

    batch = 256

    def __init__(self, solver: Solver, strategy: Strategy, position: Position) -> None:
        self._solver, self._strategy, self._start = solver, strategy, position
        table = exact_table(solver, position)
        self.table = table if table and table.space.count <= MOST_LOADED else None
        self.losses: list[Floats] = []
        """For each batch, [game, box]: the loss of writing that box. The holds' is last."""

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._positions = [self._start] * games
        self.losses.append(np.zeros((games, len(self._start.rules.boxes) + 1)))

    def play(self, turns: Turns) -> Ints:
        games, filled, counters, draws = turns
        decide = partial(self._decide, games)
        outcomes = step_turns(self._start.rules, filled, counters, draws, decide)
        for game, outcome in zip(games.tolist(), outcomes.tolist(), strict=True):
            self._positions[game] = self._positions[game].after(outcome)
        return outcomes

    def _decide(self, in_play: Ints, asked: Decisions) -> Ints:
        games, rules = in_play[asked.games], self._start.rules
        pairs = zip(games.tolist(), asked.hands.tolist(), strict=True)
        moves = np.array([self._ask(self._positions[g], hand, asked.roll) for g, hand in pairs])
        if self.table:
            values = Values(self.table, asked, self._solver.threads)
            loss = rules.sign * (values.of(values.best()) - values.of(moves))
            self.losses[-1][games, np.where(moves < 0, ~moves, -1)] += loss * (loss > TIE)
        return moves

    def _ask(self, position: Position, hand: int, roll: int) -> int:
        dice = position.rules.hands.show(hand)
        try:
            answer = self._strategy(position, dice, roll)
        except StopIteration as error:  # it would quietly end the loop over the batches
            raise RuntimeError("the strategy raised StopIteration") from error
        try:
            return _read_move(position, hand, roll, answer)
        except PositionError as error:
            where = f"{show_dice(position.rules, dice)} on roll {roll}"
            boxes = ", ".join(position.open_boxes)
            raise PositionError(
                f"The strategy answered {quote(answer)} to {where}, with {boxes} open. {error}"
            ) from None


def _read_move(
    position: Position, hand: int, roll: int, answer: str | Sequence[Die] | Option
) -> int:
    rules = position.rules
    if isinstance(answer, Option):
        answer = answer.box or answer.dice or ()
    if answer is None:
        raise PositionError("Return a box's name, or the dice to hold.")
    if isinstance(answer, str) and _names_a_box(rules, answer):
        box = rules.box_ids.index(answer) if answer in rules.box_ids else find_box(rules, answer)
        position.outcome(box, hand, roll)
        return ~box
    hold = parse_hold(rules, answer)
    if roll == rules.rolls:
        raise PositionError("No roll is left, so return a box's name.")
    if hold not in rules.hands.all_choices[hand]:
        raise PositionError("Hold only dice that were rolled.")
    return hold


def _names_a_box(rules: Rules, text: str) -> bool:
    """Words are meant as a box even if misspelt. Painted dice have letters, but digits too."""
    is_words = text.strip().lower() not in ("", "none") and not any(map(str.isdigit, text))
    return is_words or bool(not text.isdigit() and meanings(rules, text))

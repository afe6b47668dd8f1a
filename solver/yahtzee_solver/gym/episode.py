"""One game that takes one action a step, in plain Python.

It is `Episodes` for a single game, whose step would be nearly all the cost of NumPy's calls. The
two are tested equal, seed for seed.
"""

from typing import Any

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.export import in_play
from yahtzee_solver.arrays import Array, Floats
from yahtzee_solver.engine.actions import count_actions, moves_by_action, observed_dice
from yahtzee_solver.engine.games import DiceStream
from yahtzee_solver.errors import PositionError
from yahtzee_solver.gym.episodes import Regrets, checked_actions
from yahtzee_solver.position import Position
from yahtzee_solver.rules.state import State


class Episode:
    """After each `reset` or `step`, `observation` and `info` describe the decision that waits."""

    def __init__(self, solver: Solver, start: Position | None, regret: bool) -> None:
        self.rules = rules = solver.rules
        self._start = in_play(solver, start)
        self._regrets = Regrets(solver, self._start) if regret else None
        self._scalar = rules.scalar
        self._boxes = len(rules.boxes)
        self._actions = count_actions(rules)
        self._moves = moves_by_action(rules.hands, self._boxes)
        self._larger: list[list[int]] = rules.hands.larger.tolist()
        self._sizes: list[int] = rules.hands.sizes.tolist()
        self._goals = [max(counter.goal, 1) for counter in rules.counters]
        self._most_left = max(rules.most_rolls - 1, 1)
        self._rolls_feature = self._boxes + len(rules.counters)
        self._seen_dice = list(observed_dice(rules.hands, self._rolls_feature + 1))
        self._seen_card = np.zeros_like(self._seen_dice[0])
        """The features that are not those of the dice."""
        self.mask = np.zeros(self._actions, dtype=np.int8)
        self._legal = 0
        """The boxes that `mask` allows, as bits."""
        self._dice = DiceStream(rules)
        self.reset(np.random.default_rng(0))

    def reset(self, random: np.random.Generator) -> None:
        """Begin the game afresh."""
        self._filled = self._start.filled
        self._counters = self._start.counters
        self._total = float(self._start.total or 0)
        self._seen_card[: self._boxes] = [~self._filled >> box & 1 for box in range(self._boxes)]
        self._was_illegal = False
        self._regret = 0.0
        self._begin_turn(random)

    def step(self, action: Any, random: np.random.Generator) -> float:
        """Make a move, and return its reward. An illegal action takes the first legal box."""
        if self.is_over:
            raise PositionError("The game is over, so there is no move to make. Call `reset`.")
        if type(action) is np.int64:
            action = int(action)
        if type(action) is not int or not 0 <= action < self._actions:
            action = checked_actions(self.rules, np.ravel(action), 1).item()
        self._was_illegal = not self.mask.item(action)
        if self._was_illegal:
            action = int(self.mask.argmax())
        if self._regrets:
            self._regret = self._losses.item(action)
        if action >= self._boxes:
            self._roll_dice(self._moves.item(self._hand, action))
            return 0.0
        scalar = self._scalar
        outcome = scalar.find_in(action, self._filled, self._counters, self._hand, self._roll)
        self._filled, self._counters, payoff = scalar.apply(self._filled, self._counters, outcome)
        self._total += payoff
        self._seen_card[action] = 0
        self._begin_turn(random)
        return self.rules.sign * payoff + 0.0

    def observation(self) -> Floats:
        seen: Floats = self._seen_card + self._seen_dice[self._hand]
        return seen

    def info(self) -> dict[str, Any]:
        info = {"action_mask": self.mask.copy(), "score": self._total, "illegal": self._was_illegal}
        if self._regrets:
            info["best_action"] = int((self._losses == 0).argmax())
            info["regret"] = self._regret
        return info

    def _begin_turn(self, random: np.random.Generator) -> None:
        rules = self.rules
        counters = self._counters
        self.is_over = self._filled == rules.full_card or self._scalar.out_of_lives(counters)
        feature = self._boxes
        for value, goal in zip(counters, self._goals):  # noqa: B905  (strict costs 0.1 µs)
            self._seen_card[feature] = value / goal
            feature += 1
        self._rolls = rules.rolls + counters[-1] if rules.has_bank else rules.rolls
        self._roll = 0
        self._sides = self._dice.turn(random)
        self.mask[self._boxes :] = not self.is_over
        self._roll_dice(len(self._sizes) - 1)

    def _roll_dice(self, hold: int) -> None:
        """Each die that is rolled takes the draw of its place, as in `Turns`."""
        dice = self.rules.dice.number
        larger = self._larger
        first = self._roll * dice
        for side in self._sides[first + self._sizes[hold] : first + dice]:
            hold = larger[hold][side]
        self._hand = hold
        self._roll = roll = self._roll + 1
        self._seen_card[self._rolls_feature] = (self._rolls - roll) / self._most_left
        if roll == self._rolls:
            self.mask[self._boxes :] = 0
        legal = 0
        if not self.is_over:
            legal = self._scalar.legal_boxes(self._filled, self._counters, hold, roll)
        while changed := legal ^ self._legal:
            box = changed.bit_length() - 1
            self.mask[box] = legal >> box & 1
            self._legal ^= 1 << box
        if self._regrets:
            self._losses = self._action_losses(self._regrets)

    def _action_losses(self, regrets: Regrets) -> Array:
        if self.is_over:
            return np.zeros(self._actions)
        state = State(self.rules, self._filled, self._counters)
        return regrets.of_one(state, self._hand, self._roll)

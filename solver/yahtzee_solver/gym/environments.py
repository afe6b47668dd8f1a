"""`Episodes` behind Gymnasium's two interfaces. docs/reference/learning.md describes them."""

import os
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Env, spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Array, Floats
from yahtzee_solver.engine.actions import count_actions
from yahtzee_solver.errors import PositionError
from yahtzee_solver.gym.episodes import Episodes
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import whole_number

RulesLike: TypeAlias = Rules | str | os.PathLike[str]
Info: TypeAlias = dict[str, Any]

MOST_ENVIRONMENTS = 1_000_000


def _spaces(episodes: Episodes) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    observations = spaces.Box(0, 1, episodes.batch.observation.shape[1:], np.float32)
    return observations, spaces.Discrete(count_actions(episodes.rules))


class YahtzeeEnv(Env[Floats, Any]):
    """One game. With `regret`, `info` also has the best action and what the last one lost."""

    def __init__(
        self,
        rules: RulesLike = "yahtzee",
        position: Position | None = None,
        regret: bool = False,
        render_mode: None = None,
    ) -> None:
        self._episodes = Episodes(Solver(rules, threads=1), position, 1, regret)
        self.observation_space, self.action_space = _spaces(self._episodes)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._episodes.reset(self.np_random)
        return self._episodes.batch.observation[0], self._info()

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        episodes = self._episodes
        if episodes.is_over[0]:
            raise PositionError("The game is over, so there is no move to make. Call `reset`.")
        reward = float(episodes.step(np.ravel(action), self.np_random)[0])
        return episodes.batch.observation[0], reward, bool(episodes.is_over[0]), False, self._info()

    def action_masks(self) -> Array:
        """The legal actions, under the name that sb3-contrib's `MaskablePPO` looks for."""
        return np.asarray(self._episodes.info["action_mask"][0], dtype=bool)

    def _info(self) -> Info:
        info = self._episodes.info.items()
        return {key: each[0] if each.ndim > 1 else each[0].item() for key, each in info}


class YahtzeeVectorEnv(VectorEnv[Floats, Any, Array]):
    """Many games in one set of arrays. The step after a game's last begins the next game."""

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = "yahtzee",
        position: Position | None = None,
        regret: bool = False,
        threads: int | None = None,
        render_mode: None = None,
    ) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVIRONMENTS)
        self._episodes = Episodes(Solver(rules, threads=threads), position, num_envs, regret)
        self.single_observation_space, self.single_action_space = _spaces(self._episodes)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._episodes.reset(self.np_random)
        return self._episodes.batch.observation, self._info()

    def step(self, actions: Any) -> tuple[Floats, Array, Array, Array, Info]:
        episodes = self._episodes
        rewards, never = episodes.step(actions, self.np_random), np.zeros(self.num_envs, dtype=bool)
        return episodes.batch.observation, rewards, episodes.is_over.copy(), never, self._info()

    def _info(self) -> Info:
        info = self._episodes.info
        # A finished game ignores its next action, and an empty mask would break a softmax.
        info["action_mask"][self._episodes.is_over] = 1
        return info | {f"_{key}": np.ones(self.num_envs, dtype=bool) for key in info}

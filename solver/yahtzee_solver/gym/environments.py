"""`Episode` and `Episodes` behind Gymnasium's two interfaces. See docs/reference/learning.md."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Env, spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Array, Floats
from yahtzee_solver.engine.actions import count_actions
from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.gym.episode import Episode
from yahtzee_solver.gym.episodes import Episodes
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import whole_number

RulesLike: TypeAlias = Rules | str | os.PathLike[str]
Info: TypeAlias = dict[str, Any]

MOST_ENVIRONMENTS = 1_000_000


def _spaces(rules: Rules, features: int) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    return spaces.Box(0, 1, (features,), np.float32), spaces.Discrete(count_actions(rules))


def _check_options(options: object, known: tuple[str, ...] = ()) -> Mapping[str, Any]:
    """The options of `reset`, none of which may be ignored."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise YahtzeeError(f"The options of `reset` are a dict, not {quote(options)}.")
    for key in options:
        if key not in known:
            takes = f"only {', '.join(known)}" if known else "none"
            raise YahtzeeError(
                f"`reset` has no option {quote(key)}: it takes {takes}. "
                "The rules and the position are given when the environment is made."
            )
    return options


class YahtzeeEnv(Env[Floats, Any]):
    """One game. With `regret`, `info` also has the best action and what the last one lost."""

    def __init__(
        self,
        rules: RulesLike = "yahtzee",
        position: Position | None = None,
        regret: bool = False,
        render_mode: None = None,
    ) -> None:
        self._episode = episode = Episode(Solver(rules, threads=1), position, regret)
        features = len(episode.observation())
        self.observation_space, self.action_space = _spaces(episode.rules, features)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        _check_options(options)
        super().reset(seed=seed)
        self._episode.reset(self.np_random)
        return self._episode.observation(), self._episode.info()

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        episode = self._episode
        reward = episode.step(action, self.np_random)
        return episode.observation(), reward, episode.is_over, False, episode.info()

    def action_masks(self) -> Array:
        """The legal actions, under the name that sb3-contrib's `MaskablePPO` looks for."""
        return self._episode.mask.astype(bool)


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
        features = self._episodes.batch.observation.shape[1]
        single_spaces = _spaces(self._episodes.rules, features)
        self.single_observation_space, self.single_action_space = single_spaces
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """With the option `reset_mask`, only the games that it marks begin afresh."""
        given = _check_options(options, ("reset_mask",))
        chosen = np.asarray(given.get("reset_mask", np.ones(self.num_envs, dtype=bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise YahtzeeError(
                f"`reset_mask` is {chosen.dtype} of the shape {chosen.shape}. "
                f"Give True or False for each of the {self.num_envs:,} games."
            )
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, chosen)
        return self._episodes.batch.observation, self._info()

    def step(self, actions: Any) -> tuple[Floats, Array, Array, Array, Info]:
        episodes = self._episodes
        rewards = episodes.step(actions, self.np_random)
        never = np.zeros(self.num_envs, dtype=bool)
        return episodes.batch.observation, rewards, episodes.is_over.copy(), never, self._info()

    def _info(self) -> Info:
        info = self._episodes.info
        # A finished game ignores its next action, and an empty mask would break a softmax.
        info["action_mask"][self._episodes.is_over] = 1
        return info | {f"_{key}": np.ones(self.num_envs, dtype=bool) for key in info}

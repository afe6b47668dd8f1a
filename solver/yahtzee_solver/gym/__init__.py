"""Gymnasium environments for any game. They need the extra `gym`.

gymnasium.make("yahtzee_solver.gym:Yahtzee-v0", rules="yatzy")
gymnasium.make_vec("yahtzee_solver.gym:Yahtzee-v0", num_envs=4096, regret=True)
"""

import gymnasium

gymnasium.register(
    "Yahtzee-v0",
    entry_point="yahtzee_solver.gym.environments:YahtzeeEnv",
    vector_entry_point="yahtzee_solver.gym.environments:YahtzeeVectorEnv",
)

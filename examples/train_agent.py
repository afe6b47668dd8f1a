"""Train a small network in the Gymnasium environment, and then score it exactly.

The agent plays its own games, and learns to take the action that `info` calls best in each decision
that it meets (DAgger: Ross, Gordon and Bagnell, 2011). It needs only NumPy and the extra `gym`.

    python examples/train_agent.py [--rules yatzy] [--steps 20000]
"""

import argparse

import gymnasium
import numpy as np

import yahtzee_solver as ys

GAMES, HIDDEN, RATE = 512, 96, 0.01


class Agent:
    """A network with one hidden layer, from an observation to a preference for each action."""

    def __init__(self, features, actions, random):
        sizes = (features, HIDDEN), (HIDDEN, actions)
        self.weights = [random.normal(0, n**-0.5, (n, m)).astype(np.float32) for n, m in sizes]
        self.squares = [np.zeros_like(each) for each in self.weights]

    def preferences(self, observations, mask):
        self.hidden = np.maximum(observations @ self.weights[0], 0)
        return np.where(mask, self.hidden @ self.weights[1], -np.inf)

    def learn(self, observations, mask, best, rate):
        """Take a step of RMSprop on the cross-entropy. Returns the actions preferred before it."""
        preferences = self.preferences(observations, mask)
        error = np.exp(preferences - preferences.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(best)), best] -= 1
        inner = error @ self.weights[1].T * (self.hidden > 0)
        slopes = observations.T @ inner, self.hidden.T @ error
        for weights, squares, slope in zip(self.weights, self.squares, slopes, strict=True):
            squares += 0.01 * (slope**2 - squares)
            weights -= rate * slope / (np.sqrt(squares) + 1e-3)
        return preferences.argmax(axis=1)

    def __call__(self, batch):
        """The agent as a strategy. A batch has the environment's observations and masks."""
        return self.preferences(batch.observation, batch.action_mask).argmax(axis=1)


def train(rules, steps):
    games = gymnasium.make_vec("yahtzee_solver.gym:Yahtzee-v0", GAMES, rules=rules, regret=True)
    observations, info = games.reset(seed=0)
    agent = Agent(observations.shape[1], games.single_action_space.n, np.random.default_rng(0))
    regret, finished = 0.0, 0
    for step in range(1, steps + 1):
        rate = RATE * (1 - step / steps)
        actions = agent.learn(observations, info["action_mask"], info["best_action"], rate)
        observations, _, is_over, _, info = games.step(actions)
        regret, finished = regret + info["regret"].sum(), finished + is_over.sum()
        if step % max(steps // 10, 100) == 0:
            print(f"Step {step:,}: it loses {regret / finished:.1f} a game", flush=True)
            regret, finished = 0.0, 0
    return agent


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", default="yahtzee")
    parser.add_argument("--steps", type=int, default=20_000)
    asked = parser.parse_args()
    solver = ys.Solver(asked.rules)
    found = ys.stats(solver, strategy=train(solver.rules, asked.steps))
    print(f"Exact mean: {found.mean:.4f}. Best play: {solver.value():.4f}.")
    print(f"It loses {found.loss.holds:.2f} by its holds and {found.loss.boxes:.2f} by its boxes.")

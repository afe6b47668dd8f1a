"""The environments, against Gymnasium's checker and against the plain solver's game."""

import copy
import runpy
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import yahtzee_solver as ys
from tests.plain.play import entry
from tests.support.agreement import close_to
from tests.support.endgames import plain_solver, tiny
from tests.support.sample_games import sample_rules
from yahtzee_solver.engine.games import DiceStream, draw_dice

NAME = "yahtzee_solver.gym:Yahtzee-v0"


@pytest.mark.parametrize("rules", ["yahtzee", "russian-roulette", "triple", None])
def test_it_passes_gymnasiums_checker(rules):
    env = gymnasium.make(NAME, rules=rules or tiny(save_rolls=True), regret=rules is None)
    with warnings.catch_warnings(action="error"):
        check_env(env.unwrapped)


@pytest.mark.parametrize("rules", [tiny(), tiny(wins="lowest")], ids=["highest", "lowest"])
def test_masks_rewards_and_regrets_are_those_of_the_plain_game(rules):
    env, exact = gymnasium.make(NAME, rules=rules, regret=True), plain_solver(rules)
    env.action_space.seed(0)
    for seed in range(20):
        (seen, info), state, roll, is_over = env.reset(seed=seed), exact.game.start, 1, False
        while not is_over:
            hand = tuple((seen[-6:].reshape(3, 2).argmax(axis=1) + 1).tolist())
            holds = [tuple(die for i, die in enumerate(hand) if s >> i & 1) for s in range(8)]
            moves, options = [*rules.box_ids, *holds], exact.options(state, hand, roll)
            best = exact.best(options.values())
            assert info["action_mask"].dtype == np.int8
            assert info["action_mask"].tolist() == [move in options for move in moves]
            assert seen[:5].tolist() == [box not in state.filled for box in rules.box_ids]
            assert options[moves[info["best_action"]]] == best
            move = moves[action := env.action_space.sample(info["action_mask"])]
            seen, reward, is_over, _, info = env.step(action)
            assert info["regret"] == close_to(float(abs(best - options[move])))
            if isinstance(move, str):
                written = entry(exact.game, state, hand, roll, move)
                assert reward == rules.sign * written.payoff
                state, roll = written.after, 0
            roll += 1
        assert exact.game.is_over(state)


def test_many_games_begin_again_and_best_actions_score_the_best_mean():
    rules = tiny(spare_rolls=1)
    games, scores = gymnasium.make_vec(NAME, 250, rules=rules, regret=True), []
    (seen, info), sums = games.reset(seed=3), np.zeros(250)
    assert (games.reset(seed=3)[0] == seen).all() and seen in games.observation_space
    for _ in range(80):
        seen, rewards, is_over, _, info = games.step(info["best_action"])
        assert not info["regret"].any() and not info["illegal"].any()
        sums += rewards
        assert (sums == info["score"]).all()
        scores += [np.where(is_over, sums, np.nan)]
        sums[is_over] = 0
    first_four = np.array([each[~np.isnan(each)][:4] for each in np.transpose(scores)])
    assert abs(first_four.mean() - ys.Solver(rules).value()) < 4 * first_four.std() / 1000**0.5


def test_an_illegal_action_takes_a_box_and_a_wrong_one_is_refused():
    env = gymnasium.make(NAME)
    env.reset(seed=0)
    with pytest.raises(ys.PositionError, match="0 to 44"):
        env.step(45)
    steps = [env.step(12) for _ in range(13)]
    assert [info["illegal"] for *_, info in steps] == [False] + [True] * 12 and steps[-1][2]
    with pytest.raises(ys.PositionError, match="game is over"):
        env.step(0)


def test_the_example_learns_to_beat_greedy_play():
    example = runpy.run_path(Path(__file__).parents[2] / "examples/train_agent.py")
    solver = ys.Solver(tiny())
    learned = ys.stats(solver, strategy=example["train"](solver.rules, 300))
    assert learned.mean > ys.stats(solver, strategy="greedy").mean


@pytest.mark.parametrize("source", [*ys.game_names(), *range(12)])
def test_one_game_is_a_batch_of_one_seed_for_seed(source):
    rules = sample_rules(source)
    regret = source in ("yahtzee", "golf", *range(12))
    single = gymnasium.make(NAME, rules=rules, regret=regret).unwrapped
    batch = gymnasium.make_vec(NAME, 1, rules=rules, regret=regret)
    random = np.random.default_rng(0)
    for seed in (5, None):
        (seen, info), (all_seen, infos) = single.reset(seed=seed), batch.reset(seed=seed)
        is_over = False
        while not is_over:
            assert seen.dtype == all_seen.dtype and seen.tolist() == all_seen[0].tolist()
            assert info.keys() == {key for key in infos if key[0] != "_"}
            assert info.pop("regret", 0) == close_to(infos.get("regret", [0])[0])
            assert all(np.array_equal(info[key], infos[key][0]) for key in info)
            action = random.integers(single.action_space.n)
            seen, reward, is_over, _, info = single.step(action)
            all_seen, rewards, are_over, _, infos = batch.step([action])
            assert (reward, is_over) == (rewards[0], are_over[0])
        assert seen.tolist() == all_seen[0].tolist() and not info["action_mask"].any()


def test_a_copy_of_an_environment_goes_on_as_it_does():
    env = gymnasium.make(NAME, regret=True).unwrapped
    env.reset(seed=2)
    twin = copy.deepcopy(env)
    for action in (20, 14, 12, 44, 0):
        (seen, *rest, info), (twins, *twins_rest, twins_info) = env.step(action), twin.step(action)
        assert (seen == twins).all() and rest == twins_rest
        assert info["regret"] == twins_info["regret"]


def test_a_stream_has_the_dice_that_numpy_draws_turn_by_turn():
    rules = ys.load_rules()
    stream, ours, numpys = DiceStream(rules), np.random.default_rng(1), np.random.default_rng(1)
    for _ in range(2000):
        assert list(stream.turn(ours)) == draw_dice(rules, numpys, 1).ravel().tolist()


def test_a_reset_mask_begins_only_the_games_that_it_marks():
    games = gymnasium.make_vec(NAME, 3)
    games.reset(seed=0)
    before, *_, info = games.step([12, 12, 12])
    seen, after = games.reset(options={"reset_mask": np.array([False, True, False])})
    assert (seen[::2] == before[::2]).all() and seen[1, :13].all()
    assert after["score"].tolist() == [info["score"][0], 0, info["score"][2]]
    assert games.step([12, 12, 12])[-1]["illegal"].tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"position": None}, "no option 'position'"),
        ({"reset_mask": [1, 0, 0]}, "reset_mask"),
        ({"reset_mask": np.array([True])}, "reset_mask"),
        ("fast", "are a dict"),
    ],
)
def test_other_options_are_refused(options, message):
    for env in (gymnasium.make(NAME).unwrapped, gymnasium.make_vec(NAME, 3)):
        with pytest.raises(ys.YahtzeeError, match=message):
            env.reset(options=options)

import gymnasium
import numpy as np
import pytest

import bellvec
from oracle import assert_within_bound, optimum

TAXI = max(name for name in gymnasium.registry if name.startswith("Taxi-"))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("FrozenLake-v1", {}),
        ("FrozenLake-v1", {"is_slippery": False, "render_mode": "human"}),
        ("FrozenLake-v1", {"success_rate": 0.9, "reward_schedule": (1, -1, -0.1)}),
        ("FrozenLake-v1", {"desc": ["SFS", "FHF", "SFG"]}),
        ("FrozenLake8x8-v1", {}),
        ("CliffWalking-v1", {}),
        ("CliffWalking-v1", {"is_slippery": True}),
        (TAXI, {}),
        (TAXI, {"is_rainy": True}),
    ],
)
def test_a_table_keeps_its_endings_and_its_start(name, options):
    env = gymnasium.make(name, **options)
    states, actions = env.observation_space.n, env.action_space.n
    p, r = np.zeros((states, actions, states)), np.zeros((states, actions))
    for state, action in np.ndindex(r.shape):
        for probability, successor, reward, done in env.unwrapped.P[state][action]:
            p[state, action, successor] += 0 if done else probability
            r[state, action] += probability * reward
    expected = optimum(p, r, 0.8)
    result = bellvec.solve(env, discount=0.8)
    assert_within_bound(result, expected)
    assert result.value == pytest.approx(env.unwrapped.initial_state_distrib @ expected, abs=1e-6)


def test_a_wrapper_that_changes_rewards_is_played_and_never_solved():
    env = gymnasium.wrappers.TransformReward(gymnasium.make("FrozenLake-v1", is_slippery=False), lambda r: 5 * r)
    with pytest.raises(ValueError, match="TransformReward"):
        bellvec.solve(env, discount=0.9)
    run = bellvec.learn(env, agent="psrl", horizon=8, episodes=300, reward_range=(0, 5))
    assert run.regret is None
    assert run.total_reward > 300
    state, _ = env.reset()
    for step in range(8):
        state, reward, done, _, _ = env.step(run.policy[step, state])
        if done:
            break
    assert reward == 5
    with pytest.raises(ValueError, match="outside reward_range"):
        bellvec.learn(env, agent="psrl", horizon=8, episodes=300, reward_range=(0, 1))


def test_a_table_gives_exact_regret_unless_none_is_asked():
    env = gymnasium.make("FrozenLake-v1", max_episode_steps=10)
    assert bellvec.learn(env, agent="ucbvi", episodes=20).regret > 0
    assert bellvec.learn(env, agent="ucbvi", episodes=20, regret="none").policy.shape == (10, 16)
    with pytest.raises(ValueError, match="limit of 10 steps"):
        bellvec.learn(env, agent="ucbvi", horizon=11, episodes=20, regret="none")


def test_the_seed_decides_a_run():
    def total(seed):
        env = gymnasium.make("Blackjack-v1")
        run = bellvec.learn(env, agent="epsilon-greedy", horizon=5, episodes=200, seed=seed, reward_range=(-1, 1))
        return run.curve["total_reward"].tolist()

    assert total(1) == total(1) != total(2)


def test_points_need_finite_bounds():
    env = gymnasium.make("CartPole-v1", max_episode_steps=60)
    with pytest.raises(ValueError, match="give bounds"):
        bellvec.learn(env, episodes=40, reward_range=(0, 1))
    high = np.array([2.4, 3, 0.21, 3])
    # Acting at random lasts for about 22 steps.
    run = bellvec.learn(env, agent="lspi:order=1", episodes=60, reward_range=(0, 1), bounds=(-high, high))
    assert run.final_return > 35


def test_what_the_environment_raises_reaches_the_caller():
    env = gymnasium.wrappers.TransformReward(gymnasium.make("FrozenLake-v1"), lambda reward: {}[reward])
    with pytest.raises(KeyError):
        bellvec.learn(env, agent="psrl", episodes=1, reward_range=(0, 1))

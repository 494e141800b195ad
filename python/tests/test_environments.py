"""Environments of the user's own."""

import random
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.toy_text import FrozenLakeEnv, TaxiEnv
from gymnasium.spaces import Box, Discrete, MultiDiscrete, Tuple

import bellvec


class Walk(gymnasium.Env):
    """Steps down to 0, and pays 1 for each step."""

    observation_space, action_space = Discrete(3), Discrete(1)

    def __init__(self, *starts):
        self.P = {0: {0: [(1.0, 0, 0.0, True)]}, 1: {0: [(1.0, 0, 1.0, True)]}, 2: {0: [(1.0, 1, 1.0, False)]}}
        self.starts = starts

    def reset(self, *, seed=None, options=None):
        self.s = random.choice(self.starts)
        return self.s, {}

    def step(self, action):
        _, self.s, reward, ended = self.P[self.s][action][0]
        return self.s, reward, ended, False, {}


class Timed(gymnasium.Env):
    """The second action pays more, and the environment keeps its own time."""

    observation_space, action_space = Discrete(1), Discrete(2)
    seen = 0

    def reset(self, *, seed=None, options=None):
        self.t = 0
        return self.seen, {}

    def step(self, action):
        assert self.t < 10
        self.t += 1
        return self.seen, 0.6 if action else 0.5, False, self.t == 10, {}


class Offset(gymnasium.Env):
    """Stays where it is, and pays for the action 0 of -1, 0 and 1."""

    action_space = Discrete(3, start=-1)

    def __init__(self, space, states):
        self.observation_space, self.seen = space, states[-1]
        self.P = {state: {action: [(1, state, float(action == 0), False)] for action in (-1, 0, 1)} for state in states}

    def reset(self, *, seed=None, options=None):
        return self.seen, {}

    def step(self, action):
        return self.seen, float(action == 0), False, False, {}


def test_a_start_that_only_reset_knows():
    assert bellvec.solve(Walk(2), horizon=5).value == 2
    with pytest.raises(ValueError, match="Give start or start_distribution"):
        bellvec.solve(Walk(1, 2), horizon=5)
    assert bellvec.solve(Walk(1, 2), horizon=5, start=1).value == 1


@pytest.mark.parametrize("name", ["isd", "initial_state_distrib"])
def test_a_stated_start_counts_if_reset_draws_from_it(name):
    def value(*starts):
        walk = Walk(*starts)
        setattr(walk, name, np.array([0, 0.5, 0.5]))
        return bellvec.solve(walk, horizon=5).value

    assert value(1, 2) == 1.5
    assert value(2) == 2
    for starts in (0, 1, 2), (1, 2, 2, 2):
        with pytest.raises(ValueError, match=f"does not draw from its {name}"):
            value(*starts)


def test_a_table_alone_is_trusted():
    class Bare(gymnasium.Env):
        observation_space, action_space, P, isd = Discrete(3), Discrete(1), Walk().P, (0, 0, 1)

    assert bellvec.solve(Bare(), horizon=5).value == 2


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({"is_slippery": False}, lambda state, reward, done: (state, reward - 0.1, done)),
        ({"map_name": "8x8"}, lambda state, reward, done: (state, 10 * reward, done)),
        ({"desc": ["H" * 42, "S" + "F" * 40 + "G", "H" * 42]}, lambda state, reward, done: (state, 2 * reward, done)),
        ({}, lambda state, reward, done: (state, reward, done or state == 14)),
    ],
)
def test_a_step_that_differs_from_the_table_is_played_and_never_solved(options, change):
    class Changed(FrozenLakeEnv):
        def step(self, action):
            told = super().step(action)
            return *change(*told[:3]), *told[3:]

    with pytest.raises(ValueError, match="which its table P does not list"):
        bellvec.solve(Changed(**options), horizon=20)
    assert bellvec.learn(Changed(**options), agent="psrl", horizon=5, episodes=3, reward_range=(-1, 10)).regret is None


def test_a_step_with_other_probabilities_is_refused():
    class Grippy(FrozenLakeEnv):
        def step(self, action):
            _, self.s, reward, done = self.P[self.s][action][self.np_random.choice(3, p=[0.1, 0.8, 0.1])]
            return self.s, reward, done, False, {}

    with pytest.raises(ValueError, match="does not draw by the probabilities"):
        bellvec.solve(Grippy(), horizon=20)


def test_a_state_that_is_also_kept_elsewhere_is_no_false_alarm():
    class Shadowed(Walk):
        def reset(self, *, seed=None, options=None):
            self.place = 2
            return super().reset()

        def step(self, action):
            self.s = self.place
            told = super().step(action)
            self.place = self.s
            return told

    assert bellvec.solve(Shadowed(2), horizon=5).value == 2


def test_a_fickle_passenger_is_refused():
    with pytest.raises(ValueError, match="fickle"):
        bellvec.solve(TaxiEnv(fickle_passenger=True), discount=0.9)


def test_the_trial_disturbs_nothing():
    def path(between):
        env = gymnasium.make("FrozenLake8x8-v1")
        env.unwrapped.lock = threading.Lock()
        env.reset(seed=3)
        random.seed(3)
        between(env)
        between(Walk(2))
        return [env.step(3)[0] for _ in range(20)], random.random()

    assert path(lambda env: bellvec.solve(env, horizon=5)) == path(lambda env: None)


def test_truncation_is_no_ending():
    run = bellvec.learn(Timed(), agent="ucbvi", horizon=10, episodes=500, reward_range=(0, 1))
    assert run.total_reward / 500 == pytest.approx(6, abs=0.1)
    with pytest.warns(RuntimeWarning, match="truncated after 10 steps"):
        bellvec.learn(Timed(), agent="ucbvi", horizon=20, episodes=5, reward_range=(0, 1))


def test_truncation_is_no_ending_among_points():
    class Stay(gymnasium.Env):
        """Staying pays 0.4 for ever, but is cut at once. Leaving pays 1."""

        observation_space, action_space = Box(0, 1, (1,)), Discrete(2)

        def reset(self, *, seed=None, options=None):
            return np.array([0.5]), {}

        def step(self, action):
            return np.array([0.5]), 1 if action else 0.4, action == 1, action == 0, {}

    run = bellvec.learn(Stay(), agent="lspi:order=1", horizon=50, episodes=100, reward_range=(0, 1))
    assert run.final_return == pytest.approx(0.4)


@pytest.mark.parametrize("regret", ["none", None])
@pytest.mark.parametrize(
    ("space", "states"),
    [
        (Discrete(2, start=5), [5, 6]),
        (Tuple([Discrete(1, start=3), Discrete(2, start=-1)]), [(3, -1), (3, 0)]),
        (MultiDiscrete([2, 1], start=[1, 7]), [(1, 7), (2, 7)]),
    ],
)
def test_spaces_that_do_not_start_at_zero(space, states, regret):
    env = Offset(space, states)
    run = bellvec.learn(env, agent="ucbvi", horizon=1, episodes=300, regret=regret)
    assert run.policy[0, 1] == 0
    assert (run.state_labels, run.action_labels) == (list(map(str, states)), ["-1", "0", "1"])
    assert run.to_frame().loc[1, ["state", "action"]].tolist() == [str(states[1]), "0"]
    for policy in run, run.policy, run.to_frame(), dict.fromkeys(states, 0), np.eye(3)[[1, 1]]:
        assert bellvec.evaluate(env, policy, horizon=1).value == 1
    assert bellvec.evaluate(env, [0, -1], horizon=1).values.tolist() == [[1, 0]]
    assert bellvec.solve(env, discount=0.5).policy.tolist() == [0, 0]
    assert bellvec.solve(env, reach=[states[0]]).values.tolist() == [1, 0]

import pickle

import numpy as np
import pytest

import bellvec
from bellvec import _planning


def fields(result):
    shown = {name: value for name, value in vars(result).items() if name[0] != "_" and "seconds" not in name}
    return {name: (type(value), np.asarray(value).dtype, np.asarray(value).tolist()) for name, value in shown.items()}


@pytest.fixture
def commands(monkeypatch):
    """The commands that have run."""
    ran, call = [], _planning.Call
    monkeypatch.setattr(_planning, "Call", lambda command, options: ran.append(command) or call(command, options))
    return ran


@pytest.mark.parametrize(
    "question",
    [
        {"discount": 0.9},
        {"discount": 0.99, "minimize": True, "tolerance": 1e-9},
        {"horizon": 1},
        {"horizon": 3, "temperature": 2},
        {"discount": 0.9999, "temperature": 0.5},
    ],
)
def test_a_repeated_question_gets_the_first_time_answer_without_a_command(arrays, question, commands):
    rewards = arrays[1].copy()
    rewards[2, 1:3] = -np.inf
    model = bellvec.Model((arrays[0], rewards))
    bellvec.solve(model.with_rewards(arrays[1]), **question)
    again = bellvec.solve(model.with_rewards(arrays[1] ** 2), **question)
    assert commands == ["solve"]
    first = bellvec.solve(bellvec.Model((arrays[0], rewards)).with_rewards(arrays[1] ** 2), **question)
    assert fields(again) == fields(first) == fields(pickle.loads(pickle.dumps(again)))
    np.testing.assert_array_equal(again.q, first.q)
    assert again.to_frame().equals(first.to_frame())


@pytest.mark.parametrize("as_start", [lambda result: result, lambda result: result.values])
def test_a_warm_start_gives_the_same_bits_either_way(as_start, commands):
    model = bellvec.Model("riverswim:states=60")
    rewards = np.random.default_rng(2).random((60, 2))
    question = {"discount": 0.9999, "temperature": 1}
    start = as_start(bellvec.solve(model.with_rewards(rewards), **question))
    again = bellvec.solve(model.with_rewards(rewards * 1.01), **question, warm_start=start)
    assert commands == ["solve"]
    bellvec.solve(model, discount=0.5)
    for _ in range(2):
        assert fields(again) == fields(bellvec.solve(model.with_rewards(rewards * 1.01), **question, warm_start=start))
    assert len(commands) == 3


def test_a_repeated_question_still_warns_and_refuses(arrays):
    model = bellvec.Model(arrays)
    bellvec.solve(model.with_rewards(arrays[1]), discount=0.9, tolerance=1e-9)
    with pytest.warns(RuntimeWarning, match="tolerance was not met"):
        bellvec.solve(model.with_rewards(arrays[1] * 1e15), discount=0.9, tolerance=1e-9)
    for start in np.full(9, np.nan), np.zeros(8):
        with pytest.raises(ValueError, match=r"warm_start|initial value"):
            bellvec.solve(model.with_rewards(arrays[1]), discount=0.9, tolerance=1e-9, warm_start=start)


def test_costs_are_not_taken_for_the_gains_that_were_asked_about():
    model = bellvec.Model("fleet:machines=1")
    bellvec.solve(model.with_rewards(np.ones(10)), discount=0.9)
    with pytest.raises(ValueError, match="holds costs"):
        bellvec.solve(model, discount=0.9)

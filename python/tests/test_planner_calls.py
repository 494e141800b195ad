import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import bellvec
from bellvec import _call, _held


def fields(result):
    shown = {name: value for name, value in vars(result).items() if name[0] != "_" and "seconds" not in name}
    return {name: (type(value), np.asarray(value).dtype, np.asarray(value).tolist()) for name, value in shown.items()}


def heard(function, *arguments, **keywords):
    """The result and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = function(*arguments, **keywords)
    assert all(warning.filename == __file__ for warning in caught)
    return result, sorted(str(warning.message) for warning in caught)


@pytest.fixture
def commands(monkeypatch):
    """The commands that have run."""
    ran, arguments = [], _call.Arguments
    monkeypatch.setattr(_call, "Arguments", lambda *given: ran.append(given[1]) or arguments(*given))
    return ran


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("riverswim", {"discount": 0.9}),
        ("riverswim", {"discount": 0.99, "minimise": True, "tolerance": 1e-9, "verify": True}),
        ("riverswim", {"discount": 0.99, "method": "value-iteration", "max_iterations": np.int64(2)}),
        ("riverswim", {"discount": 0.9, "relative_tolerance": 1e-3, "kernels": "scalar", "threads": 1}),
        ("riverswim", {"discount": 0.9999, "temperature": 0.5, "warm_start": np.arange(6)}),
        ("riverswim", {"discount": 0.9, "robust": True, "l1_radius": 0.1, "start": 3}),
        ("riverswim", {"discount": 0.9, "optimistic": True, "l1_radius": 1, "start": "2"}),
        ("riverswim", {"horizon": 1, "start_distribution": {1: 0.5, 4: 0.5}}),
        ("riverswim", {"horizon": 3, "temperature": 2, "terminal_values": [1, 2, 3, 4, 5, 6]}),
        ("riverswim", {"horizon": 3, "first_step_only": True}),
        ("riverswim", {"average": True, "per": "steps"}),
        ("riverswim", {"reach": "5", "horizon": 9}),
        ("riverswim", {"reach": [5], "avoid": np.arange(6) == 0, "start": 2}),
        ("riverswim", {"total": True, "until": 5, "minimize": True}),
        (str(Path(__file__).parents[2] / "examples/inventory.csv"), {"discount": 0.9}),
        ("fleet:machines=1", {"discount": 0.9, "maximize": True}),
        ("ward:beds=3", {"discount_rate": 0.1, "minimize": True}),
        ("ward:beds=3", {"average": True, "minimize": True}),
        ("garnet:states=5000,actions=3,branching=4", {"discount": 0.9}),
    ],
)
def test_a_model_gets_the_answer_of_the_command_without_one(name, question, commands):
    model = bellvec.Model(name)
    solved, said = heard(bellvec.solve, model, **question)
    judged = {key: value for key, value in question.items() if key != "first_step_only"}
    policy = solved.policy[0] if "first_step_only" in question and solved.policy.ndim > 1 else solved.policy
    evaluated, also_said = heard(bellvec.evaluate, model, policy, **judged)
    assert commands == ["hold"]
    expected, warned = heard(bellvec.solve, name, **question)
    assert (fields(solved), said) == (fields(expected), warned)
    assert fields(solved) == fields(pickle.loads(pickle.dumps(solved)))
    assert solved.to_frame().equals(expected.to_frame())
    expected, warned = heard(bellvec.evaluate, name, policy, **judged)
    assert (fields(evaluated), also_said) == (fields(expected), warned)
    assert commands == ["hold", "solve", "evaluate"]


def test_arrays_are_packed_and_then_go_the_same_way(arrays, commands):
    named = {"gain": arrays[1], "loss": -arrays[1]}
    result = bellvec.solve((arrays[0], named), rewards="loss", discount=0.9)
    assert commands == ["hold"]
    np.testing.assert_array_equal(result.q, bellvec.solve((arrays[0], -arrays[1]), discount=0.9).q)


def test_a_result_as_the_warm_start_gives_the_same_bits_through_the_command(tmp_path, commands):
    model = bellvec.Model("riverswim:states=60")
    rewards = np.random.default_rng(2).random((60, 2))
    question = {"discount": 0.9999, "temperature": 1}
    question["warm_start"] = bellvec.solve(model.with_rewards(rewards), **question)
    other = model.with_rewards(rewards * 1.01)
    direct, written = bellvec.solve(other, **question), bellvec.solve(other, **question, out=tmp_path / "policy.csv")
    assert commands == ["hold", "solve"]
    assert fields(direct) == fields(written)


def test_it_warns_and_refuses_as_the_command_does(arrays):
    model = bellvec.Model(arrays)
    with pytest.warns(RuntimeWarning, match="tolerance was not met"):
        bellvec.solve(model.with_rewards(arrays[1] * 1e15), discount=0.9, tolerance=1e-9)
    for start in np.full(9, np.nan), np.zeros(8):
        with pytest.raises(ValueError, match=r"warm_start|initial value"):
            bellvec.solve(model, discount=0.9, warm_start=start)
    for wrong, message in [
        ({}, "give one criterion"),
        ({"discount": 0.9, "maximize": 2.0}, "boolean"),
        ({"horizon": 2.5}, "horizon"),
        ({"horizon": 10**12}, "horizon"),
        ({"discount": 0.9, "threads": 0}, "at least 1"),
        ({"discount": 0.9, "method": "guess"}, "is not one of"),
        ({"discount": 0.9, "start": 0, "start_distribution": {1: 1}}, "not both"),
    ]:
        with pytest.raises(ValueError, match=message):
            bellvec.solve(model, **wrong)


@pytest.mark.parametrize("nothing", [None, False])
def test_an_evaluation_needs_its_policy(arrays, nothing):
    for model in arrays, bellvec.Model(arrays):
        with pytest.raises(ValueError, match="policy"):
            bellvec.evaluate(model, nothing, discount=0.9)


def test_a_bad_question_packs_nothing(arrays, commands):
    with pytest.raises(ValueError, match="give one criterion"):
        bellvec.solve(arrays)
    assert commands == []


def test_a_failure_frees_the_arrays_that_it_packed(arrays, monkeypatch):
    closed = []
    monkeypatch.setattr(_held, "_close", lambda java, _: closed.append(java.close()))
    with pytest.raises(ValueError, match="no state") as kept:
        bellvec.solve(arrays, discount=0.9, start=-5)
    assert kept.tb is not None
    assert len(closed) == 1


def test_booleans_name_the_points_of_a_variable_declared_with_them():
    problem = bellvec.Problem()
    problem.state("hot", [False, True])
    problem.action("on", [False, True])
    problem.reward(lambda hot, on: 1.0 * hot + 2 * on)
    problem.next("hot", lambda hot: hot)
    assert bellvec.solve(problem, horizon=1, start={"hot": True}).value == 3
    assert bellvec.evaluate(problem, {False: True, True: False}, horizon=1).values.tolist() == [[2, 1]]


def test_costs_are_not_taken_for_the_gains_that_were_asked_about():
    model = bellvec.Model("fleet:machines=1")
    bellvec.solve(model.with_rewards(np.ones(10)), discount=0.9)
    with pytest.raises(ValueError, match="holds costs"):
        bellvec.solve(model, discount=0.9)

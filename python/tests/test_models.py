import gc
import inspect
import pickle
import time

import gymnasium
import jpype
import numpy as np
import pandas
import pytest
from scipy import sparse

import bellvec
from bellvec._jvm import java_class

TIMES = {"load_seconds", "solve_seconds"}


def fields(result):
    return {
        name: np.asarray(value).tolist() if isinstance(value, np.ndarray) else value
        for name, value in vars(result).items()
        if not name.startswith("_") and name not in TIMES
    }


@pytest.mark.parametrize(
    "question",
    [
        {"discount": 0.9},
        {"horizon": 3, "minimize": True, "terminal_values": np.arange(9)},
        {"average": True, "start": 4},
        {"reach": [3], "avoid": [5], "horizon": 4},
        {"discount": 0.9, "robust": True, "l1_radius": 0.1, "verify": True},
        {"discount": 0.9, "temperature": 0.5},
    ],
)
def test_a_model_answers_as_its_arrays_do(arrays, question):
    assert fields(bellvec.solve(bellvec.Model(arrays), **question)) == fields(bellvec.solve(arrays, **question))


def test_every_function_accepts_a_model_and_leaves_it_open(arrays, tmp_path):
    model = bellvec.Model(arrays).with_rewards(arrays[1] + 1)
    plain = arrays[0], arrays[1] + 1
    best = bellvec.solve(plain, discount=0.9)
    calls = [
        lambda m: bellvec.evaluate(m, best, discount=0.9).value,
        lambda m: bellvec.verify(m, best.values + 1, discount=0.9).error_bound,
        lambda m: bellvec.simulate(m, best, horizon=5, episodes=2000).mean,
        lambda m: bellvec.rules(m, discount=0.9, leaves=2).value,
        lambda m: bellvec.learn(m, agent="ucbvi", horizon=3, episodes=5).optimal_value,
        lambda m: bellvec.info(m).highest_reward,
        lambda m: bellvec.solve(bellvec.convert(m, tmp_path / "m.bvec").out, discount=0.9).value,
        lambda m: bellvec.solve(m, discount=[0.5, 0.9]).solutions[1].q[2, 1],
    ]
    for call in calls:
        assert call(model) == pytest.approx(call(plain), abs=1e-5)
    models = [model, bellvec.Model("riverswim:states=4"), bellvec.Model(arrays)]
    study = bellvec.compare(models, agent="ucbvi", horizon=3, episodes=5, seeds=10, out=tmp_path / "study")
    assert set(study.to_frame()["model"]) == {"model 1", "riverswim:states=4", "model 3"}


def test_a_model_is_a_copy_and_keeps_what_its_source_says(arrays, tmp_path):
    class Programme:
        Q, R, beta, s_indices = arrays[0].copy(), arrays[1].copy(), 0.8, None

    model = bellvec.Model(Programme(), start=3)
    Programme.R[:] = 0
    assert bellvec.solve(model).value == bellvec.solve(arrays, discount=0.8).values[3]
    (file := tmp_path / "one.mdp").write_text(
        "discount: 0.5\nvalues: reward\nstates: 1\nactions: 1\nT: * : * : * 1\nR: * : * : * 3\n"
    )
    held = bellvec.Model(file)
    assert bellvec.solve(held).value == pytest.approx(6)
    with pytest.raises(ValueError, match="is an input"):
        bellvec.solve(held, checkpoint=file)
    lake = gymnasium.make("FrozenLake-v1")
    assert bellvec.solve(bellvec.Model(lake), horizon=20).value == bellvec.solve(lake, horizon=20).value


def test_a_held_table_warns_as_the_table_does(table):
    model = bellvec.Model(table(("a", "go", "end", 1, 2, 5), more=["fuel"]))
    with pytest.warns(RuntimeWarning) as caught:
        bellvec.solve(model, total=True)
    assert ["Check the spelling" in str(w.message) for w in caught] == [True, False]
    assert "fuel played no part" in str(caught[1].message)
    assert bellvec.solve(model.with_rewards("fuel"), until="end").value == 5


def test_other_rewards_in_each_shape(arrays):
    rows, rewards = arrays
    model = bellvec.Model((rows, np.zeros(9)))
    frame = pandas.DataFrame(rewards).iloc[::-1, ::-1]
    for given, meant in (rewards, rewards), (rewards[:, 0], rewards[:, 0]), (frame, rewards):
        model = model.with_rewards(given)
        for question in {"discount": 0.9}, {"average": True}:
            expected = bellvec.solve((rows, meant), **question).values
            assert bellvec.solve(model, **question).values == pytest.approx(expected, abs=3e-6)
    order = np.random.default_rng(2).permutation(36)[:33]
    listed = sparse.csr_array(rows.reshape(36, 9)[order]), order // 4, order % 4
    model = bellvec.Model((np.zeros(33), *listed))
    expected = bellvec.solve((rewards.ravel()[order], *listed), discount=0.9).values
    for given in rewards.ravel()[order], rewards:
        assert bellvec.solve(model.with_rewards(given), discount=0.9).values == pytest.approx(expected, abs=3e-6)


def test_other_rewards_keep_endings_intervals_and_names(table):
    ending = table((0, 0, 0, 0.5, 1, 2, False), (0, 0, 0, 0.5, 7, 2, True), more=["fuel", "done"])
    model = bellvec.Model(ending).with_rewards([3])
    with pytest.warns(RuntimeWarning, match="fuel played no part"):
        assert bellvec.solve(model, total=True).value == pytest.approx(6)
    assert bellvec.solve(model, total=True, rewards="fuel").value == pytest.approx(4)
    columns = ["state", "action", "next_state", "lower", "upper", "reward"]
    vague = pandas.DataFrame([(0, 0, 0, 0.2, 0.8, 0), (0, 0, 1, 0.2, 0.8, 0), (1, 0, 1, 1, 1, 0)], columns=columns)
    worst = bellvec.solve(bellvec.Model(vague).with_rewards([1, 0]), discount=0.5, robust=True)
    assert worst.value == pytest.approx(1 / 0.9)


def test_a_checkpoint_tells_other_rewards_apart(arrays, tmp_path):
    model, question = bellvec.Model(arrays), {"discount": 0.9, "checkpoint": tmp_path / "saved", "checkpoint_every": 0}
    bellvec.solve(model.with_rewards(arrays[1]), **question)
    with pytest.raises(ValueError, match="checkpoint"):
        bellvec.solve(model.with_rewards(-arrays[1]), **question)


def test_what_a_model_refuses(arrays):
    model = bellvec.Model(arrays)
    with pytest.raises(ValueError, match=r"is \(4, 8\), not \(9,\) or \(9, 4\)"):
        model.with_rewards(arrays[1].T[:, 1:])
    with pytest.raises(ValueError, match="state 2, action 0 is -Infinity"):
        model.with_rewards(np.where(np.arange(9) == 2, -np.inf, 0))
    with pytest.raises(ValueError, match="no rewards 'fuel'"):
        model.with_rewards("fuel")
    with pytest.raises(ValueError, match=r"Give it to Model\(\)"):
        bellvec.solve(model, discount=0.9, row_tolerance=0.1)
    with pytest.raises(ValueError, match="Invalid value for option '--horizon'"):
        bellvec.solve(model, horizon=2.5)
    with pytest.raises(ValueError, match="give one criterion"):
        bellvec.solve(model)
    with pytest.raises(TypeError, match="lives in this process"):
        pickle.dumps(model)


@pytest.mark.parametrize("states", [9, 9000])
def test_the_memory_lasts_as_long_as_something_needs_it(states):
    model = bellvec.Model(f"garnet:states={states},actions=2,branching=3").with_rewards(np.arange(states) % 3)
    result = bellvec.solve(model, discount=0.9)
    # The collector frees a small model's other rewards.
    java = (model._rows if states < 100 else model._open).java.lend(True)
    del model
    later = bellvec.solve(f"garnet:states={states},actions=2,branching=3", discount=0.9, warm_start=result)
    gc.collect()
    assert later.converged
    assert result.q.max(axis=1) == pytest.approx(result.values, abs=1e-5)
    del result
    with pytest.raises(jpype.JException, match="closed"):
        keep_reading(java)


def keep_reading(java):
    """A small model is closed on another thread, a moment after it is dropped."""
    for _ in range(1000):
        java.reward(0, 0, 0)
        time.sleep(0.01)


@pytest.mark.parametrize("spread", [0, 1])
def test_each_corner_of_a_trade_off_has_its_policy(arrays, spread):
    fuel = 1 + spread * np.arange(4.0) * np.ones((9, 1))
    model = bellvec.Model((arrays[0], {"profit": arrays[1], "fuel": fuel}))
    corners = bellvec.solve(model, discount=0.9, trade_off="fuel").solutions
    assert (len(corners) > 1) == spread
    for corner in corners:
        assert bellvec.evaluate(model, corner, discount=0.9).value == pytest.approx(corner.value, abs=1e-5)
        assert (corner.occupancy * fuel).sum() == pytest.approx(corner.use, abs=1e-5)


def test_an_object_may_bring_its_own_java_model():
    class Own:
        def _java_model(self):
            return java

    java = java_class("catalog.Catalog").create("forest:states=3")
    for model in Own(), bellvec.Model(Own()), Own():
        assert bellvec.solve(model, discount=0.9).value == pytest.approx(26.244)


def test_arrays_carry_named_rewards(arrays):
    rows, profit = arrays
    smoke = np.tile(np.arange(4.0), (9, 1))
    named = rows, {"profit": profit, "smoke": smoke}
    state, action, following = np.nonzero(rows)
    columns = {"state": state, "action": action, "next_state": following, "probability": rows[rows > 0]}
    table = pandas.DataFrame(columns | {"reward": profit[state, action], "smoke": smoke[state, action]})
    expected = bellvec.solve(table, discount=0.9, budget={"smoke": 3}).value
    assert expected < bellvec.solve(named, discount=0.9).value - 1
    for model in named, bellvec.Model(named), bellvec.Model(named).with_rewards(profit):
        assert bellvec.solve(model, discount=0.9, budget={"smoke": 3}).value == pytest.approx(expected, abs=1e-5)
        assert bellvec.solve(model, discount=0.9, rewards="smoke").value == pytest.approx(30)
    assert bellvec.Model(named).reward_names == ["profit", "smoke"]
    with pytest.raises(ValueError, match="holds costs"):
        bellvec.solve((rows, {"cost": profit}), discount=0.9)
    closed = rows, {"smoke": smoke, "profit": np.where(smoke == 3, -np.inf, profit)}
    assert bellvec.solve(closed, discount=0.9).value == pytest.approx(20)
    with pytest.raises(ValueError, match="depend on the next state"):
        bellvec.solve((rows, {"profit": profit, "smoke": rows}), discount=0.9)


def test_a_sparse_matrix_may_have_a_row_for_each_pair(arrays):
    rows, rewards = arrays
    expected = bellvec.solve(arrays, discount=0.9).values
    stacked = sparse.csr_array(rows.reshape(36, 9))
    for model in (stacked, rewards), (rewards, stacked):
        assert np.array_equal(bellvec.solve(model, discount=0.9).values, expected)
    by_action = sparse.csr_array(rows.swapaxes(0, 1).reshape(36, 9))
    assert np.array_equal(bellvec.solve((by_action, rewards), axes="ass", discount=0.9).values, expected)
    with pytest.raises(ValueError, match=r"shaped \(S \* A, S\)"):
        bellvec.solve((stacked[:35], rewards), discount=0.9)


COMMANDS = [
    *(f"plan.{name}" for name in ("Solve", "Evaluate", "Verify", "Simulate", "Rules")),
    *("fit.Fit", "learn.Learn", "learn.Compare", "Convert", "Info"),
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_a_keyword(command):
    java = java_class(f"cli.{command}Command").class_
    options = jpype.JClass("picocli.CommandLine$Model$CommandSpec").forAnnotatedObject(java).options()
    names = {str(name)[2:].replace("-", "_") for option in options for name in option.names()}
    signature = inspect.signature(getattr(bellvec, command.split(".")[-1].lower()))
    assert names - set(signature.parameters) == {"json"}
    assert all(parameter.kind != parameter.VAR_KEYWORD for parameter in signature.parameters.values())


def test_a_named_reward_can_be_the_duration_and_a_model_has_a_best_case(arrays):
    model = bellvec.Model((arrays[0], {"profit": arrays[1], "days": np.full(9, 2)}))
    by_step = bellvec.solve(arrays, average=True).value
    assert bellvec.solve(model, average=True, per="days").value == pytest.approx(by_step / 2, abs=2e-6)
    best = bellvec.solve(model, discount=0.9, optimistic=True, l1_radius=0.2)
    assert best.value > bellvec.solve(model, discount=0.9).value + 0.1

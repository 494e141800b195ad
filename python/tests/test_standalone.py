import numpy as np
import pandas
import pytest

import bellvec


@pytest.fixture
def file(tmp_path):
    return tmp_path / "best.policy"


def test_a_live_state_gets_the_action_of_its_nearest_point(examples, file):
    result = bellvec.solve(examples / "Engine.java", horizon=80, minimize=True, out=file)
    policy = bellvec.load_policy(file)
    assert (policy.steps, policy.action_parts) == (80, {"choice": ["keep", "replace"]})
    assert policy.state_parts == {"mileage": list(range(90))}
    for step in 0, 60, 79:
        expected = [{"choice": result.action_labels[action]} for action in result.policy[step]]
        assert [policy.action({"mileage": mileage - 0.4}, step) for mileage in range(90)] == expected
    assert policy.action(500, np.int64(0)) == policy.action(pandas.Series({"mileage": 89}), 0) == {"choice": "replace"}
    assert policy.covers([89])
    assert not policy.covers([500])
    for state, step, cause in [
        (np.nan, 0, "NaN"),
        (3, 80, "no step 80"),
        (3, None, "differs by step"),
        ({"miles": 3}, 0, "each of mileage"),
        ((3, 4), 0, "each of mileage"),
    ]:
        with pytest.raises(ValueError, match=cause):
            policy.action(state, step)


def test_arrays_and_tables_keep_their_labels(arrays, table, file):
    result = bellvec.solve(arrays, discount=0.9, out=file)
    policy = bellvec.load_policy(file)
    assert [policy.action(state)["action"] for state in range(9)] == result.policy.tolist()
    assert bellvec.evaluate(arrays, file, discount=0.9).value == pytest.approx(result.value)
    bellvec.solve(table((2, "on", 1, 1, 0), (1, "off", 0, 1, 1)), total=True, until=[0], out=file)
    policy = bellvec.load_policy(file)
    assert [policy.action(state) for state in (2, "1", 0.0)] == [{"action": "on"}, {"action": "off"}, None]
    assert bellvec.info(file).states == 3


def test_a_random_policy_needs_a_generator(examples, file):
    result = bellvec.solve(examples / "kiln.csv", discount=0.9, budget={"emissions": 9}, start="new", out=file)
    policy = bellvec.load_policy(file)
    mixed = result.policy.max(axis=1).argmin()
    state = result.state_labels[mixed]
    chances = {action["action"]: chance for action, chance in policy.probabilities(state)}
    assert [chances.get(name, 0) for name in result.action_labels] == pytest.approx(result.policy[mixed])
    rng = np.random.default_rng(1)
    assert {policy.action(state, rng=rng)["action"] for _ in range(200)} == set(chances)
    with pytest.raises(ValueError, match="random"):
        policy.action(state)


def test_a_missing_or_cut_file_is_refused(file):
    with pytest.raises(FileNotFoundError):
        bellvec.load_policy(file)
    bellvec.solve("riverswim", discount=0.9, out=file)
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut short"):
        bellvec.load_policy(file)

"""An index or a key is a label, and an array goes by position."""

import pickle

import numpy as np
import pandas
import pytest
from pandas import DataFrame, Series

import bellvec

LABELS = [
    (1, 2, 3),
    ("c", "b", "a"),
    ("a,b", "a", "b"),
    (0.5, 1.0, 1.5),
    (1.0, 2.0, 3.0),
    (-1, 0, 1),
    ("007", "8", "9"),
    ((0, 0), (0, 1), (np.int64(1), 0)),
]


@pytest.fixture(params=LABELS, ids=str)
def fork(request, table):
    """From the first state to the second or the third, which stay and pay 1 and 2."""
    a, b, c = request.param
    return table((a, "go", b, 0.3, 0), (a, "go", c, 0.7, 0), (b, "go", b, 1, 1), (c, "go", c, 1, 2)), a, b, c


@pytest.fixture
def shop(table):
    """Each state stays, and pays its action's number, tenfold in b."""
    return table(("b", 1, "b", 1, 10), ("b", 2, "b", 1, 20), ("a", 1, "a", 1, 1), ("a", 2, "a", 1, 2))


def test_every_form_of_a_set(fork):
    model, a, b, c = fork
    flags = {c: True, b: False, a: False}
    masks = [np.array([False, False, True]), [False, False, True], flags, Series(flags), Series(flags, dtype="boolean")]
    for states in *masks, c, [c], {c}, Series([c]), iter([c]):
        assert bellvec.solve(model, reach=states).value == pytest.approx(0.7)
    assert bellvec.solve(model, reach=[b, c], avoid=np.zeros(3, bool)).value == pytest.approx(1)
    with pytest.warns(RuntimeWarning, match="reward played no part"):
        assert bellvec.solve(model, until=[False, True, True], rewards="steps").value == pytest.approx(1)


def test_every_form_of_a_vector(fork):
    model, a, b, c = fork
    weights = {c: 0.75, b: 0.25, a: 0}
    for given in weights, Series(weights), Series(weights).to_frame("weight"), Series(weights)[:2], [0, 0.25, 0.75]:
        assert bellvec.solve(model, horizon=1, start_distribution=given).value == pytest.approx(1.75)
        assert bellvec.solve(model, horizon=1, terminal_values=given).value == pytest.approx(0.6)
    assert bellvec.solve(model, horizon=1, start=c).value == 2
    earlier = bellvec.solve(model[::-1], discount=0.5)
    assert bellvec.solve(model, horizon=1, terminal_values=earlier).value == pytest.approx(3.4)


def test_no_targets_are_still_a_question_of_reaching(arrays):
    assert bellvec.solve(arrays, reach=[], horizon=2).value == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reach": np.array([False, True])}, "has 2 entries, and the model has 9"),
        ({"reach": Series([False, True])}, "has 2 entries, and the model has 9"),
        ({"reach": np.eye(9, dtype=int)[4]}, "may be a mask"),
        ({"reach": np.eye(3, dtype=bool)}, "one axis"),
        ({"reach": Series([True, None] + [False] * 7, dtype="boolean")}, "missing entry"),
        ({"reach": ["nowhere"]}, "no state or set of states 'nowhere'"),
        ({"terminal_values": Series(np.ones(9), range(1, 10))}, "no state '9'"),
        ({"terminal_values": Series([1, 2], [3, 3])}, "'3' comes twice"),
        ({"terminal_values": {3: np.nan}}, "NaN|finite"),
        ({"warm_start": {"x": 1}}, "no state 'x'"),
    ],
)
def test_what_does_not_fit_the_states_is_refused(arrays, options, message):
    with pytest.raises(ValueError, match=message):
        bellvec.solve(arrays, horizon=1, **options)


def test_a_series_over_numbered_states_is_a_policy(machine):
    for policy in Series({1: 1, 0: 0}), DataFrame({1: [1.0, 0], 0: [0.0, 1]}, [1, 0]), np.eye(2, dtype=int):
        assert bellvec.evaluate(machine, policy, discount=0.95, axes="sas").value == pytest.approx(147.945, abs=1e-3)


def test_every_form_of_a_policy(shop):
    chosen = Series({"a": 2, "b": 1})
    for policy in [
        chosen,
        chosen.astype(float),
        chosen.to_dict(),
        chosen.to_frame("action"),
        chosen.rename_axis("state").reset_index(name="action").astype({"action": float}),
        {"a": {2: 1}, "b": {1: 1, 2: 0}},
        DataFrame({2: {"a": 1}, 1: {"b": 1}}),
        Series({("a", 2): 1, ("b", 1): 1}).rename_axis(["state", "action"]),
        Series({(1, "a"): 2, (1, "b"): 1}).rename_axis(["step", "state"]),
        [0, 1],
        [1, 2],
        ["1", "2"],
    ]:
        assert bellvec.evaluate(shop, policy, horizon=1).values.tolist() == [[10, 2]]


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ([1, 1], "positions or labels"),
        (Series([1, 1]), "no state '0'"),
        ({"a": 0, "b": 1}, "no action '0'"),
        ({"a": 1}, "'b'"),
        ({"a": 1, "b": None}, "'b'"),
    ],
)
def test_a_policy_in_doubt_is_refused(shop, policy, message):
    with pytest.raises(ValueError, match=message):
        bellvec.evaluate(shop, policy, discount=0.5)


def test_the_array_of_a_result_holds_positions(shop):
    policy = bellvec.solve(shop, discount=0.5).policy
    assert policy.tolist() == [1, 1]
    assert bellvec.evaluate(shop, policy, horizon=1).value == 20


def test_a_result_carries_its_labels_to_another_model(shop):
    best = bellvec.solve(shop.assign(reward=[1, 0, 0, 1]), horizon=2)
    assert bellvec.evaluate(shop[::-1], best, horizon=2).values[0].tolist() == [4, 20]
    numbered = shop.assign(state=[0, 0, 1, 1], next_state=[0, 0, 1, 1], action=[0, 1, 0, 1])
    with pytest.raises(ValueError, match="the model has no"):
        bellvec.evaluate(shop, bellvec.solve(numbered, horizon=2), horizon=2)


def test_states_of_several_parts_are_tuples_in_any_named_order():
    model = "savings:wealth=20,incomes=3"
    best = bellvec.solve(model, discount=0.9)
    frame = best.to_frame()
    parts = list(frame.columns[:2])
    swapped = frame.set_index(parts[::-1])["value"]
    for values in swapped, dict(zip(best.state_labels, best.values, strict=True)):
        step = bellvec.solve(model, discount=0.9, horizon=1, terminal_values=values)
        np.testing.assert_allclose(step.values[0], best.values, atol=1e-5)


def test_named_levels_of_an_index_are_columns(table):
    model = table((0, 0, 0, 1, 1.0, True), more=["done"])
    for indexed in model.set_index("done", append=True), model.set_index(["state", "done"]).assign(state=0):
        assert bellvec.solve(indexed, discount=0.9).value == pytest.approx(1)
    with pytest.raises(ValueError, match="both called 'state'"):
        bellvec.solve(model.set_index("state").assign(state=1), discount=0.9)


def test_a_log_has_an_index_and_a_start_too():
    log = DataFrame({"state": ["b", "a"], "action": 0, "reward": [1, 2], "next_state": ["b", "a"], "done": True})
    log = pandas.concat([log] * 50).set_index("done", append=True)
    assert bellvec.fit(log, discount=0.9, start_distribution=Series({"a": 1, "b": 0})).value == pytest.approx(2)


def test_whole_floats_are_the_integers_that_they_equal(table):
    result = bellvec.solve(table((1.0, "x", 1, 1, 1), (0.0, "x", 0, 1, 0)), discount=0.5)
    assert result.state_labels == ["0", "1"]
    assert result.values == pytest.approx([0, 2], abs=1e-6)


def test_arrays_in_cells_keep_every_digit(table):
    near, far = np.array([1.0, 1e-10]), np.array([1.0, 1.0000000001e-10])
    assert bellvec.solve(table((near, "x", far, 1, 1), (far, "x", far, 1, 0)), discount=0.5).value == pytest.approx(1)


@pytest.mark.parametrize("column", ["state", "action", "next_state", "probability", "reward"])
@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_gap_is_no_label_and_no_number(shop, column, gap):
    shop = shop.astype(object)
    shop.loc[1, column] = gap
    with pytest.raises(ValueError, match=f"'{column}' is empty"):
        bellvec.solve(shop, discount=0.5)


def test_a_log_ends_in_the_states_that_until_names():
    log = DataFrame({"state": "lead", "action": "close", "reward": 5, "next_state": ["signed, at last"] * 40})
    with pytest.raises(ValueError, match="until"):
        bellvec.fit(log, discount=0.9)
    assert bellvec.fit(log, discount=0.9, until="signed, at last", start="lead").value == pytest.approx(5)


def test_impossible_states_have_no_label_and_no_row():
    best = bellvec.solve("ward:beds=2", average=True, minimize=True)
    frame = pickle.loads(pickle.dumps(best)).to_frame()
    patients = frame[["emergency", "surgical", "day"]].astype(int)
    assert len(patients.drop_duplicates()) == len(best.state_labels) == 10
    assert patients.sum(axis=1).max() == 2
    again = bellvec.evaluate("ward:beds=2", average=True, minimize=True, policy=best)
    assert again.value == pytest.approx(best.value, abs=1e-6)


def test_a_rule_of_thumb_goes_by_its_name():
    rule = bellvec.evaluate("fleet:machines=3", discount=0.98, minimize=True, policy="worn")
    assert rule.start_loss == pytest.approx(rule.value - 214.892269247, abs=1e-5)

from types import SimpleNamespace

import numpy as np
import pandas
import pytest
from scipy import sparse

import bellvec
from oracle import assert_within_bound, backward_induction, optimum


def pair_form(p, r, matrix, seed=2):
    order = np.random.default_rng(seed).permutation(r.size)
    states, actions = np.divmod(order, r.shape[1])
    return r.ravel()[order], matrix(p.reshape(r.size, -1)[order]), states, actions


def unsorted(dense):
    rows = sparse.csr_array(dense[:, ::-1])
    return sparse.csr_array((rows.data, dense.shape[1] - 1 - rows.indices, rows.indptr), shape=dense.shape)


def read_only(array):
    copy = array.copy()
    copy.flags.writeable = False
    return copy


LAYOUTS = {
    "quantecon product": lambda p, r: (r, p),
    "lists": lambda p, r: (r.tolist(), p.tolist()),
    "fortran, read-only": lambda p, r: (read_only(r), np.asfortranarray(p)),
    "big-endian": lambda p, r: (r.astype(">f8"), p.astype(">f8")),
    "discrete dp": lambda p, r: SimpleNamespace(R=r, Q=p, s_indices=None, a_indices=None),
    "pymdptoolbox": lambda p, r: (p.transpose(1, 0, 2), r),
    "rewards by action": lambda p, r: (p.transpose(1, 0, 2), r.T.tolist()),
    "a table of rewards by action": lambda p, r: (p, pandas.DataFrame(r.T).iloc[::-1]),
    "mdptoolbox": lambda p, r: {"P": p.transpose(0, 2, 1), "R": r},
    "dense matrices": lambda p, r: (tuple(p[:, a] for a in range(4)), r),
    "sparse matrices": lambda p, r: ([sparse.csr_matrix(p[:, a]) for a in range(4)], r),
    "dense matrices by state": lambda p, r: (r, list(p)),
    "sparse matrices by state": lambda p, r: (r, [sparse.csr_array(rows) for rows in p]),
    "nothing masked": lambda p, r: (np.ma.array(p), np.ma.array(r, mask=False)),
    "shuffled rewards": lambda p, r: (p, pandas.DataFrame(r).iloc[::-1, ::-1]),
    "shuffled matrices": lambda p, r: ([pandas.DataFrame(p[:, a]).sample(frac=1, random_state=a) for a in range(4)], r),
    "dense pairs": lambda p, r: pair_form(p, r, np.array),
    "csr pairs": lambda p, r: pair_form(p, r, sparse.csr_matrix),
    "coo pairs": lambda p, r: pair_form(p, r, sparse.coo_array),
    "unsorted pairs": lambda p, r: pair_form(p, r, unsorted),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_optimum_and_the_same_bits(arrays, layout):
    p, r = arrays
    r[3, r[3].argmax()] = -np.inf
    result = bellvec.solve(LAYOUTS[layout](p, r), discount=0.9)
    expected = optimum(p, r)
    assert_within_bound(result, expected)
    assert result.policy.tolist() == (r + 0.9 * p @ expected).argmax(axis=1).tolist()
    assert result.values.tolist() == bellvec.solve((r, p), discount=0.9).values.tolist()


@pytest.mark.parametrize("matrix", [np.array, sparse.csr_array])
def test_rewards_by_next_state(arrays, matrix):
    p, _ = arrays
    paid = np.random.default_rng(3).normal(size=p.shape)
    model = [matrix(p[:, a]) for a in range(4)], [matrix(paid[:, a]) for a in range(4)]
    assert_within_bound(bellvec.solve(model, discount=0.9), optimum(p, (p * paid).sum(axis=2)))


def test_rewards_by_state(arrays):
    p, r = arrays
    assert_within_bound(bellvec.solve((p.transpose(1, 0, 2), r[:, 0]), discount=0.9), optimum(p, r[:, :1]))


def test_many_states_are_packed_on_all_threads_alike():
    random = np.random.default_rng(4)
    successors = random.integers(5000, size=(10_000, 3))
    rows = sparse.csr_array((np.full(30_000, 1 / 3), (np.arange(30_000) // 3, successors.ravel())))
    model = random.random(10_000), rows, np.arange(10_000) // 2, np.arange(10_000) % 2
    values = bellvec.solve(model, discount=0.9).values
    assert values.tolist() == bellvec.solve(model, discount=0.9, threads=1).values.tolist()
    np.testing.assert_allclose((model[0] + 0.9 * rows @ values).reshape(-1, 2).max(axis=1), values, rtol=0, atol=2e-6)


def test_a_converted_file_and_its_arrays_are_the_same_model(tmp_path):
    bellvec.convert("riverswim", tmp_path / "river.npz")
    with np.load(tmp_path / "river.npz") as saved:
        assert bellvec.solve(saved, discount=0.9).value == bellvec.solve(tmp_path / "river.npz", discount=0.9).value


def test_as_many_actions_as_states_need_their_axes(arrays):
    p = arrays[0][:4, :, :4] / arrays[0][:4, :, :4].sum(axis=2, keepdims=True)
    r = arrays[1][:4]
    with pytest.raises(ValueError, match="does not show which axis"):
        bellvec.solve((p, r), discount=0.9)
    assert_within_bound(bellvec.solve((p, r), discount=0.9, axes="sas"), optimum(p, r))
    assert_within_bound(bellvec.solve((p, r), discount=0.9, axes="ass"), optimum(p.transpose(1, 0, 2), r))


@pytest.mark.parametrize(
    ("array", "place", "value", "message"),
    [
        (0, (2, 1, 0), 1.5, r"^State '2', action '1': the probabilities sum to"),
        (0, (2, 1, 0), np.nan, "^State '2', action '1': a probability is NaN$"),
        (0, (2, 1, 0), -0.5, "a probability is -0.5"),
        (0, (2, 1), 0, "sum to 0, not 1"),
        (1, (5, 3), np.nan, "^State '5', action '3': a reward is NaN$"),
        (1, 5, -np.inf, "state 5 has no action"),
    ],
)
def test_a_bad_number_is_named(arrays, array, place, value, message):
    arrays[array][place] = value
    with pytest.raises(ValueError, match=message):
        bellvec.solve(arrays, discount=0.9)


def test_bad_indices_and_shapes_are_refused(arrays):
    r, q, states, actions = pair_form(*arrays, sparse.csr_array)
    wild = q.copy()
    wild.indices[-1] = 99
    for model, message in [
        ((r, wild, states, actions), "next state 99"),
        ((r, q, states + 1, actions), "outside the model"),
        ((r, q, states + 2**32, actions), "beyond"),
        ((r, q, states, actions * 0), "comes twice"),
        ((r[1:], q, states, actions), "shape of R"),
        ((arrays[0], arrays[1].T[:, 1:]), "shape of R"),
        ((arrays[0] * 1j, arrays[1]), "real numbers"),
    ]:
        with pytest.raises(ValueError, match=message):
            bellvec.solve(model, discount=0.9)


@pytest.mark.parametrize("matrix", [np.array, sparse.csr_array, pandas.DataFrame])
def test_a_list_of_as_many_matrices_as_states_needs_its_axes(machine, matrix):
    p, r = machine
    for model in (r, list(map(matrix, p))), (list(map(matrix, p)), r):
        with pytest.raises(ValueError, match="does not show which axis"):
            bellvec.solve(model, discount=0.9)
        assert_within_bound(bellvec.solve(model, discount=0.9, axes="sas"), optimum(p, r))
        assert_within_bound(bellvec.solve(model, discount=0.9, axes="ass"), optimum(p.transpose(1, 0, 2), r))


def test_masked_entries_are_refused_wherever_they_are(arrays):
    def masked(array):
        return np.ma.array(array, mask=np.arange(np.size(array)).reshape(np.shape(array)) == 1)

    p, r = arrays
    paid, q, states, actions = pair_form(p, r, np.array)
    for model in [
        (p, masked(r)),
        (p, list(masked(r))),
        (masked(p), r),
        (list(masked(p)), r),
        (paid, masked(q), states, actions),
        (paid, q, masked(states), actions),
        {"P": p, "R": r, "start": masked(np.full(9, 1 / 9))},
    ]:
        with pytest.raises(ValueError, match="masked entries"):
            bellvec.solve(model, discount=0.9)
    for key, array in ("terminal_values", np.ones(9)), ("reach", np.ones(9, bool)):
        with pytest.raises(ValueError, match="masked entries"):
            bellvec.solve(arrays, horizon=1, **{key: masked(array)})
    with pytest.raises(ValueError, match="masked entries"):
        bellvec.evaluate(arrays, masked(np.zeros(9, int)), horizon=1)


def test_labelled_matrices_are_lined_up_and_name_the_model(machine):
    p, r = machine
    states = ["good", "worn"]
    run, repair = (pandas.DataFrame(p[:, action], states, states) for action in range(2))
    rewards = pandas.DataFrame(r, states, ["run", "repair"])
    model = {"P": [run.iloc[:, ::-1], repair.iloc[::-1]], "R": rewards.iloc[::-1], "start": pandas.Series({"worn": 1})}
    result = bellvec.solve(model, discount=0.95, axes="ass")
    assert result.value == pytest.approx(optimum(p, r, 0.95)[1])
    assert result.to_frame()[["state", "action"]].to_numpy().tolist() == [["good", "run"], ["worn", "repair"]]
    with pytest.raises(ValueError, match="the state 'old' is in R and not in the rest"):
        bellvec.solve(([run, repair], rewards.rename({"worn": "old"})), discount=0.95, axes="ass")
    with pytest.raises(ValueError, match="out of order"):
        bellvec.solve((p, pandas.DataFrame(r, [2, 1])), discount=0.95, axes="sas")


def test_the_pairs_of_two_series_must_match(arrays):
    r, q, states, actions = pair_form(*arrays, np.array)
    with pytest.raises(ValueError, match="different indexes"):
        bellvec.solve((pandas.Series(r)[::-1], q, pandas.Series(states), actions), discount=0.9)


def test_a_discrete_dp_brings_its_discount(arrays):
    model = SimpleNamespace(Q=arrays[0], R=arrays[1], beta=0.5, s_indices=None, a_indices=None)
    assert_within_bound(bellvec.solve(model), optimum(*arrays, 0.5))
    assert_within_bound(bellvec.solve(model, horizon=3), backward_induction(*arrays, 0.5, 3))
    assert_within_bound(bellvec.solve(model, horizon=3, discount=1), backward_induction(*arrays, 1, 3))
    assert bellvec.solve(model, average=True).value == bellvec.solve(arrays, average=True).value

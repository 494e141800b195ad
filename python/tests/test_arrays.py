from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse

import bellvec
from oracle import assert_within_bound, optimum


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
    "mdptoolbox": lambda p, r: {"P": p.transpose(0, 2, 1), "R": r},
    "dense matrices": lambda p, r: (tuple(p[:, a] for a in range(4)), r),
    "sparse matrices": lambda p, r: ([sparse.csr_matrix(p[:, a]) for a in range(4)], r),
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
        ((arrays[0], arrays[1].T), "shape of R"),
        ((arrays[0] * 1j, arrays[1]), "real numbers"),
    ]:
        with pytest.raises(ValueError, match=message):
            bellvec.solve(model, discount=0.9)

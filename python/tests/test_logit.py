import numpy as np
import pandas
import pytest
from scipy.special import logsumexp

import bellvec

RANDOM = np.random.default_rng(4)
P = RANDOM.dirichlet(np.ones(5), (5, 3))
R = RANDOM.normal(size=(5, 3))
DIRECTIONS = RANDOM.normal(size=(2, 5, 3))


def soft(rewards, steps):
    """The values and log-probabilities at the first step, at a temperature of 2."""
    values = np.zeros(5)
    for _ in range(steps):
        q = rewards + 0.8 * P @ values
        values = 2 * logsumexp(q / 2, axis=1)
    return values, (q - values[:, None]) / 2


@pytest.mark.parametrize("horizon", [None, 4])
def test_the_choices_and_their_derivatives(horizon):
    best = bellvec.solve((P, R), axes="sas", discount=0.8, horizon=horizon, temperature=2, tolerance=1e-10)
    first = (0,) if horizon else ()
    values, logs = soft(R, horizon or 300)
    np.testing.assert_allclose(best.values[first], values, atol=1e-9)
    np.testing.assert_allclose(best.policy[first], np.exp(logs), atol=1e-9)
    up, down = (soft(R + by * DIRECTIONS[1], horizon or 300) for by in (1e-5, -1e-5))
    for found, above, below in zip(best.derivatives(DIRECTIONS), up, down, strict=True):
        np.testing.assert_allclose(found[1][first], (above - below) / 2e-5, atol=1e-7)


@pytest.mark.parametrize("size", [0, 1e-4, 1e-9, 1e-200, 1e9])
def test_a_derivative_is_as_accurate_for_a_direction_of_any_size(size):
    best = bellvec.solve((P, R), axes="sas", discount=0.8, temperature=2)
    chain = np.eye(5) - 0.8 * np.einsum("sa,sat->st", best.policy, P)
    exact = np.linalg.solve(chain, (best.policy * DIRECTIONS[0]).sum(axis=1))
    np.testing.assert_allclose(best.derivatives(size * DIRECTIONS).values[0], size * exact, rtol=0, atol=3e-6 * size)


def test_a_table_of_directions_goes_by_its_labels():
    best = bellvec.solve((P, R), axes="sas", discount=0.8, temperature=2)
    shuffled = pandas.DataFrame(DIRECTIONS[0]).iloc[[3, 1, 4, 0, 2], [2, 0, 1]]
    np.testing.assert_array_equal(best.derivatives([shuffled]).values, best.derivatives(DIRECTIONS[:1]).values)


def test_derivatives_need_a_soft_optimum_and_whole_directions():
    model = bellvec.Model((P, R), axes="sas")
    best = bellvec.solve(model, discount=0.8, temperature=2)
    for other in bellvec.solve(model, discount=0.8), bellvec.evaluate(model, best, discount=0.8, temperature=2):
        with pytest.raises(ValueError, match="solve with a temperature"):
            other.derivatives(DIRECTIONS)
    with pytest.raises(ValueError, match=r"not \(directions, 5, 3\)"):
        best.derivatives(DIRECTIONS[0])
    with pytest.raises(ValueError, match="needs a number"):
        best.derivatives(DIRECTIONS * np.nan)

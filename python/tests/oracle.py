"""Textbook answers in NumPy, for probabilities shaped (S, A, S)."""

import numpy as np


def backward_induction(probabilities, rewards, discount, steps):
    """The values of each step, from the first."""
    values = [np.zeros(len(rewards))]
    for _ in range(steps):
        values.append((rewards + discount * probabilities @ values[-1]).max(axis=1))
    return np.array(values[:0:-1])


def optimum(probabilities, rewards, discount=0.9):
    return backward_induction(probabilities, rewards, discount, 2000)[0]


def value_of(probabilities, rewards, policy, discount=0.9):
    chain = np.einsum("sa,sat->st", policy, probabilities)
    return np.linalg.solve(np.eye(len(chain)) - discount * chain, (policy * rewards).sum(axis=1))


def assert_within_bound(result, expected):
    assert result.error_bound <= 1e-6
    np.testing.assert_allclose(result.values, expected, rtol=0, atol=result.error_bound + 1e-12)

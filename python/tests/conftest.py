from pathlib import Path

import numpy as np
import pandas
import pytest


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def arrays():
    """Probabilities shaped (S, A, S), half of them 0, and rewards shaped (S, A)."""
    random = np.random.default_rng(1)
    weights = random.random((9, 4, 9)) * (random.random((9, 4, 9)) < 0.5)
    weights[:, :, 0] += 0.01
    return weights / weights.sum(axis=2, keepdims=True), random.normal(size=(9, 4))


@pytest.fixture
def machine():
    """The manual's, which has as many actions as states."""
    return np.array([[[0.9, 0.1], [1, 0]], [[0, 1], [1, 0]]]), np.array([[10.0, -20], [4, -20]])


@pytest.fixture
def table():
    def of(*rows, more=()):
        return pandas.DataFrame(rows, columns=["state", "action", "next_state", "probability", "reward", *more])

    return of

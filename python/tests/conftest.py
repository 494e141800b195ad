from pathlib import Path

import numpy as np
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

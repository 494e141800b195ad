"""Makes a solution's arrays by state and action, and its policy's matrix."""

import math
import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _errors, _jobs
from ._numbers import reals

#: Up to so many transitions, counting each step, a pass over them is not worth a thread.
_FEW = 100_000


class Derivatives(NamedTuple):
    """Each has a first axis for the direction, and with a horizon a second for the step."""

    #: By state.
    values: NDArray[np.float64]
    #: By state and action, with 0 for an unavailable one.
    log_probabilities: NDArray[np.float64]


class PairArrays:
    """Over Java's ``ResultArrays``, for a solution whose values have this shape."""

    def __init__(self, java: Any, shape: tuple[int, ...], transitions: float) -> None:
        self._java = java
        self._shape = shape
        self._is_small = transitions * (shape[0] if len(shape) > 1 else 1) <= _FEW

    def q(self) -> NDArray[np.float64]:
        return self._shaped(self._made("q", is_brief=self._is_small))

    def occupancy(self, kind: str) -> tuple[NDArray[np.float64], float]:
        table = self._made(kind, is_brief=False)
        for remark in table.remarks():
            warnings.warn(str(remark), RuntimeWarning, stacklevel=4)
        return self._shaped(table), float(table.errorBound())

    def matrix(self) -> Any:
        from scipy.sparse import csr_array

        rows, states = self._made("matrix", is_brief=self._is_small), self._shape[-1]
        parts = np.array(rows.probabilities()), np.array(rows.successors()), np.array(rows.starts())
        stacked = csr_array(parts, shape=(len(parts[2]) - 1, states))
        stacked.sum_duplicates()
        if len(self._shape) == 1:
            return stacked
        return [stacked[first : first + states] for first in range(0, stacked.shape[0], states)]

    def derivatives(self, directions: Any, actions: int) -> Derivatives:
        tables, shape = reals(directions, "the directions"), (self._shape[-1], actions)
        if tables.shape[1:] != shape or not len(tables):
            raise ValueError(f"the shape of the directions is {tables.shape}, not (directions, {shape[0]}, {shape[1]})")
        count = len(tables) * math.prod(self._shape)
        out = np.empty(count * (1 + actions))
        places = tables.ctypes.data, tables.nbytes, out.ctypes.data, out.nbytes
        _outcome(self._java.differentiating(*places, self._is_small), is_brief=self._is_small)
        return Derivatives(out[:count].reshape(-1, *self._shape), out[count:].reshape(-1, *self._shape, actions))

    def _shaped(self, table: Any) -> NDArray[np.float64]:
        return np.array(table.cells()).reshape(*self._shape, -1)

    def _made(self, name: str, *, is_brief: bool) -> Any:
        return _outcome(self._java.making(name, is_brief), is_brief=is_brief)


def _outcome(job: Any, *, is_brief: bool) -> Any:
    if (outcome := _jobs.finish(job, is_brief=is_brief)) is None:
        raise _errors.of_java(job.failure())
    return outcome

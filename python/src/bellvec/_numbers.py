"""Turns what looks like an array into one that Java can read."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_INDEX = np.iinfo(np.int32).max - 1


def is_sparse(matrix: object) -> bool:
    return hasattr(matrix, "tocsr")


def require_unmasked(array: Any, name: str) -> None:
    """NumPy drops a mask in silence, and leaves the numbers that it hid."""
    if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
        raise ValueError(
            f"there are masked entries in {name}. Say what they stand for with .filled(), "
            "such as .filled(-np.inf) for the rewards of unavailable actions"
        )
    if isinstance(array, list | tuple) or (isinstance(array, np.ndarray) and array.dtype == object and array.ndim):
        for part in array:
            if not isinstance(part, float | int):
                require_unmasked(part, name)


def plain(array: Any, name: str) -> NDArray[Any]:
    require_unmasked(array, name)
    return np.asarray(array.toarray() if is_sparse(array) else array)


def reals(array: Any, name: str) -> NDArray[np.float64]:
    if type(array) is np.ndarray and array.dtype == np.float64 and array.flags.carray:
        return array
    found = plain(array, name)
    if found.dtype == object:
        # The nullable columns of pandas come as objects.
        found = np.array(found.tolist())
    if found.dtype.kind not in "fiub":
        raise ValueError(f"{name} must hold real numbers, and its type is {found.dtype}")
    return np.require(found, np.float64, ["C", "A"])


def indices(array: Any, name: str) -> NDArray[np.int32]:
    found = plain(array, name)
    if found.dtype.kind not in "iu" and not (found.dtype.kind == "f" and np.array_equal(found, np.rint(found))):
        raise ValueError(f"{name} must hold whole numbers")
    if found.dtype != np.int32 and found.size and (found.max() > _MOST_INDEX or found.min() < -_MOST_INDEX):
        raise ValueError(f"{name} holds a number beyond {_MOST_INDEX}")
    return np.require(found, np.int32, ["C", "A"])

"""Views the array layouts of QuantEcon and pymdptoolbox as one: a row of probabilities for each pair."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

_AXES = ("sas", "ass", "ssa")
_NAMES = {"P", "Q", "R", "s_indices", "a_indices", "data", "indices", "indptr", "shape", "start"}
_MOST_INDEX = np.iinfo(np.int32).max - 1


@dataclass
class Pairs:
    """The arrays that ``NativeArrays`` reads, under its names and in its types."""

    states: int
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    start: NDArray[np.float64] | None = None


def is_arrays(model: object) -> bool:
    return isinstance(model, tuple | list | Mapping) or (hasattr(model, "Q") and hasattr(model, "R"))


def to_pairs(model: Any, axes: str | None) -> Pairs:
    if isinstance(model, Mapping):
        return _of_names(model, axes)
    if not isinstance(model, tuple | list):
        if model.s_indices is None:
            return _product(model.Q, model.R, axes or "sas")
        return _pairs(model.R, model.Q, model.s_indices, model.a_indices)
    if len(model) == 4:
        return _pairs(*model)
    if len(model) != 2:
        raise ValueError("a model of arrays is (P, R), (R, Q) or (R, Q, s_indices, a_indices)")
    first, second = model
    return _product(first, second, axes) if _is_stack(first) or np.ndim(first) == 3 else _product(second, first, axes)


def _of_names(named: Mapping[str, Any], axes: str | None) -> Pairs:
    """Reads the names of an .npz file."""
    if unknown := sorted(set(named) - _NAMES):
        warnings.warn(f"these arrays are no part of a model, and were left out: {unknown}", stacklevel=6)
    if "indptr" in named:
        from scipy.sparse import csr_array

        rows = csr_array((named["data"], named["indices"], named["indptr"]), shape=tuple(named["shape"]))
    else:
        rows = named.get("P", named.get("Q"))
    if rows is None or "R" not in named:
        raise ValueError(f"a model of arrays needs 'R', and 'P' or 'Q', and this has {list(named)[:10]}")
    if "s_indices" in named:
        pairs = _pairs(named["R"], rows, named["s_indices"], named.get("a_indices"))
    else:
        pairs = _product(rows, named["R"], axes)
    pairs.start = reals(named["start"], "start") if "start" in named else None
    return pairs


def _is_sparse(matrix: object) -> bool:
    return hasattr(matrix, "tocsr")


def _is_stack(array: Any) -> bool:
    """Whether it holds a matrix for each action, as objects."""
    boxed = isinstance(array, Sequence) or (isinstance(array, np.ndarray) and array.dtype == object and array.ndim == 1)
    return boxed and any(_is_sparse(part) or (isinstance(part, np.ndarray) and part.ndim == 2) for part in array)


def reals(array: Any, name: str) -> NDArray[np.float64]:
    found = np.asarray(array.toarray() if _is_sparse(array) else array)
    if found.dtype.kind not in "fiub":
        raise ValueError(f"{name} must hold real numbers, and its type is {found.dtype}")
    return np.require(found, np.float64, ["C", "A"])


def indices(array: Any, name: str) -> NDArray[np.int32]:
    found = np.asarray(array)
    if found.dtype.kind not in "iu" and not (found.dtype.kind == "f" and np.array_equal(found, np.rint(found))):
        raise ValueError(f"{name} must hold whole numbers")
    if found.dtype != np.int32 and found.size and (found.max() > _MOST_INDEX or found.min() < -_MOST_INDEX):
        raise ValueError(f"{name} holds a number beyond {_MOST_INDEX}")
    return np.require(found, np.int32, ["C", "A"])


def _pairs(rewards: Any, rows: Any, states: Any, actions: Any) -> Pairs:
    arrays: dict[str, NDArray[Any]] = {
        "R": reals(rewards, "R"),
        "s_indices": indices(states, "s_indices"),
        "a_indices": indices(actions, "a_indices"),
    }
    shape = np.shape(rows)
    if len(shape) != 2:
        raise ValueError(f"the shape of Q is {shape}, and beside s_indices it needs two axes")
    for name, array in arrays.items():
        if array.shape != shape[:1]:
            raise ValueError(f"the shape of {name} is {array.shape}, and Q has a row for each of {shape[0]} pairs")
    if _is_sparse(rows):
        csr = rows.tocsr()
        arrays["data"] = reals(csr.data, "Q")
        arrays["indices"] = indices(csr.indices, "the indices of Q")
        arrays["indptr"] = np.require(csr.indptr, np.int64, ["C", "A"])
    else:
        arrays["data"] = reals(rows, "Q")
    return Pairs(shape[1], arrays)


def _product(transitions: Any, rewards: Any, axes: str | None) -> Pairs:
    if _is_stack(transitions):
        if axes not in (None, "ass"):
            raise ValueError(f"a matrix for each action has the axes 'ass', not '{axes}'")
        if any(map(_is_sparse, transitions)):
            return _of_stack(transitions, rewards)
        transitions, axes = np.stack(list(transitions)), "ass"
    dense = reals(transitions, "the transitions")
    paid = reals(np.stack([reals(part, "R") for part in rewards]) if _is_stack(rewards) else rewards, "R")
    axes = _axes_of(dense.shape, axes)
    states, actions = dense.shape[axes.index("s")], dense.shape[axes.index("a")]

    def rows(array: NDArray[np.float64]) -> NDArray[np.float64]:
        return reals(array.swapaxes(1, 2) if axes == "ssa" else array, "").reshape(-1, states)

    by_entry = paid.shape == dense.shape
    pairs = _every_pair(rows(dense), np.zeros(states) if by_entry else paid, actions, by_action=axes == "ass")
    if by_entry:
        pairs.arrays["rewards"] = rows(paid)
    return pairs


def _axes_of(shape: tuple[int, ...], given: str | None) -> str:
    if given not in (None, *_AXES):
        raise ValueError(f"axes is 'sas', 'ass' or 'ssa', not '{given}'")
    fitting = [
        axes
        for axes in _AXES
        if len(shape) == 3 and given in (None, axes) and shape[axes.index("s")] == shape[axes.rindex("s")]
    ]
    if not fitting:
        wanted = f"in the order {given}" if given else "(S, A, S), (A, S, S) or (S, S, A)"
        raise ValueError(f"the shape {shape} of the transitions is not {wanted}")
    if len(fitting) > 1 and shape != (1, 1, 1):
        raise ValueError(
            f"the shape {shape} does not show which axis is the action. "
            "Give axes='sas' (QuantEcon), 'ass' (pymdptoolbox) or 'ssa' (MDPtoolbox)"
        )
    return fitting[0]


def _of_stack(matrices: Any, rewards: Any) -> Pairs:
    from scipy.sparse import csr_array, vstack

    def stacked(parts: Any, name: str) -> Any:
        if len(parts) != len(matrices) or any(np.shape(part) != (states, states) for part in parts):
            raise ValueError(f"{name} needs a matrix of shape {(states, states)} for each of {len(matrices)} actions")
        return vstack([csr_array(part) for part in parts], format="csr")

    states = np.shape(matrices[0])[0]
    rows = stacked(matrices, "P")
    by_entry = _is_stack(rewards) or np.ndim(rewards) == 3
    pairs = _every_pair(rows, np.zeros(states) if by_entry else reals(rewards, "R"), len(matrices), by_action=True)
    if by_entry and rows.nnz:
        row_of_entry = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
        pairs.arrays["rewards"] = reals(stacked(rewards, "R")[row_of_entry, rows.indices], "R").ravel()
    return pairs


def _every_pair(rows: Any, rewards: NDArray[np.float64], actions: int, *, by_action: bool) -> Pairs:
    states = rows.shape[1]
    if rewards.shape not in ((states,), (states, actions)):
        raise ValueError(f"the shape of R is {rewards.shape}, not ({states},), {(states, actions)} or that of P")
    table = np.broadcast_to(rewards.reshape(states, -1), (states, actions))
    state, action = np.indices((states, actions), dtype=np.int32)
    order: Any = "F" if by_action else "C"
    return _pairs(table.ravel(order), rows, state.ravel(order), action.ravel(order))

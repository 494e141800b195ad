"""What a command returns."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from ._frames import in_model_order
from ._jvm import java_class
from ._labels import names_of
from ._pairs import Derivatives, PairArrays

if TYPE_CHECKING:
    import pandas

_SHOWN = (
    "parameters",
    "value",
    "error_bound",
    "mean",
    "lower_bound",
    "regret",
    "final_return",
    "total_reward",
    "status",
    "runs",
    "solutions",
)
_ON_DEMAND = ("q", "occupancy", "long_run_occupancy", "transition_matrix")
_AS_THEY_ARE = frozenset({int, float, bool, type(None)})
_policies: WeakValueDictionary[int, NDArray[Any]] = WeakValueDictionary()


def is_policy_of_result(array: object) -> bool:
    """Then its numbers are known to be positions, even where they could be labels."""
    return _policies.get(id(array)) is array


class Result:
    """The command's JSON fields as attributes, with underscores (``error_bound``), and its tables as NumPy arrays.

    With a horizon, ``values`` and ``policy`` have a first axis for the step.
    """

    #: From the start.
    value: float
    #: The most by which a value can be wrong.
    error_bound: float
    converged: bool
    #: By state.
    values: NDArray[np.float64]
    #: Each state's action, or -1 where it has none. A random policy has probabilities instead, on a last axis.
    policy: NDArray[Any]
    _first_action = 0
    _is_optimum = True
    _is_logit = False

    def __init__(
        self,
        fields: Mapping[str, Any],
        arrays: Any,
        names: Sequence[str],
        first_action: int,
        owner: Any,
        is_logit: bool,
    ) -> None:
        """The ``arrays`` are Java's, and the ``owner`` keeps the model open."""
        vars(self).update(_attributes(fields))
        self._first_action = first_action
        self._is_logit = is_logit
        self._labels = {name: arrays.get(name) for name in ("state", "action") if name in names}
        self._owner = owner
        #: Which arrays Java makes when they are first asked for.
        self._later = [name for name in ("pairs", "laterPolicy") if name in names]
        self._arrays: Any = arrays if self._later else None
        for name in names:
            if name == "curve":
                self.curve = {str(column): np.array(series) for column, series in arrays.get(name).items()}
            elif name not in self._labels and name not in self._later:
                self._keep(name, arrays.get(name))

    def _keep(self, name: str, java_array: Any) -> NDArray[Any]:
        array = vars(self)[name] = np.array(java_array)
        if name == "policy" and array.dtype.kind != "f":
            array += self._first_action
            _policies[id(array)] = array
        return array

    def __getattr__(self, name: str) -> Any:
        later = vars(self).get("_later", ())
        if name == "policy" and "laterPolicy" in later:
            return self._keep(name, self._arrays.get("laterPolicy"))
        if name == "occupancy_error_bound" and "pairs" in later:
            _ = self.occupancy
            return vars(self)[name]
        if name in (*_ON_DEMAND, "policy", "values") and "solutions" in vars(self):
            raise AttributeError(f"this result holds several solutions. Take '{name}' from one of its .solutions")
        if name in _ON_DEMAND:
            raise AttributeError(
                f"this result has no '{name}', which needs its model. Only a result of solve or evaluate keeps that, "
                "unless it is from a sweep over parameters or has been pickled"
            )
        keys = {*vars(self), *(["policy"] if "laterPolicy" in later else []), *(_ON_DEMAND if "pairs" in later else [])}
        known = ", ".join(sorted(key for key in keys if not key.startswith("_")))
        raise AttributeError(f"this result has no '{name}'. It has {known}")

    def __getstate__(self) -> dict[str, Any]:
        if "laterPolicy" in self._later:
            _ = self.policy
        labels = {name: getattr(self, name) for name in ("_parts", "_numbers", "_combinations")}
        return (
            vars(self)
            | labels
            | {"_labels": dict.fromkeys(self._labels), "_owner": None, "_arrays": None, "_later": []}
        )

    @cached_property
    def q(self) -> NDArray[np.float64]:
        """The value of each action in each state. An unavailable one has -inf, or inf when minimising."""
        return self._pairs().q()

    @cached_property
    def occupancy(self) -> NDArray[np.float64]:
        """How much the policy uses each action in each state, from the start."""
        weights, self.occupancy_error_bound = self._pairs().occupancy("occupancy")
        return weights

    @cached_property
    def long_run_occupancy(self) -> NDArray[np.float64]:
        """The long-run share of the steps for each state and action, from the start."""
        return self._pairs().occupancy("longRun")[0]

    @cached_property
    def transition_matrix(self) -> Any:
        """The policy's probabilities from state to state, as a ``csr_array``; with a horizon, one for each step."""
        return self._pairs().matrix()

    def derivatives(self, directions: Any) -> Derivatives:
        """Under a temperature, how the optimum moves with each θ in rewards + θ·direction. Each is shaped (S, A)."""
        if not (self._is_optimum and "pairs" in self._later and self._is_logit):
            raise ValueError("derivatives need a result of solve with a temperature, which has kept its model")
        if isinstance(directions, list | tuple):
            directions = [in_model_order(each, self._labels, "a direction") for each in directions]
        return self._pairs().derivatives(directions, self.policy.shape[-1])

    def _pairs(self) -> PairArrays:
        if "pairs" not in self._later:
            raise AttributeError
        return PairArrays(self._arrays, self.values.shape, vars(self).get("transitions", math.inf))

    def __repr__(self) -> str:
        shown = (f"{name}={vars(self)[name]!r}" for name in _SHOWN if vars(self).get(name) is not None)
        return f"Result({', '.join(shown)})"

    @cached_property
    def state_labels(self) -> list[Any]:
        """The name of each state, in the order of the arrays. A state of several parts has a tuple of names."""
        return self._names("state")

    @cached_property
    def action_labels(self) -> list[Any]:
        """The same for the actions."""
        return self._names("action")

    def _names(self, kind: str) -> list[Any]:
        if kind not in self._labels:
            raise AttributeError(kind)
        count = len(self._combinations[kind][0] if kind in self._combinations else self._parts[kind][kind])
        columns = [_named(self._parts[kind][name], own) for name, own in self._places(kind, np.arange(count)).items()]
        return list(zip(*columns, strict=True) if len(columns) > 1 else columns[0])

    @cached_property
    def _parts(self) -> dict[str, dict[str, list[str]]]:
        """For states and for actions, the names that each part can take. They leave Java only if they are used."""
        parts = {}
        for kind, labels in self._labels.items():
            named = {str(part.name()): part.labels() for part in labels.parts()} or {kind: labels}
            parts[kind] = {name: names_of(own) for name, own in named.items()}
        return parts

    @cached_property
    def _numbers(self) -> dict[str, dict[str, NDArray[Any]]]:
        """The same for the parts that are numbers, as integers where all are whole."""
        return {
            kind: {str(part.name()): _points(part.labels()) for part in labels.parts() if _is_numeric(part.labels())}
            for kind, labels in self._labels.items()
        }

    @cached_property
    def _combinations(self) -> dict[str, list[NDArray[Any]]]:
        """For states and actions that have parts, where each is among each part's names."""
        return {
            kind: [np.array(java_class("cli.Call").points(labels, part)) for part in range(labels.parts().size())]
            for kind, labels in self._labels.items()
            if labels is not None and not labels.parts().isEmpty()
        }

    def _places(self, kind: str, indices: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The same for these indices, by the name of the part. An index of -1 stays."""
        if kind not in self._combinations:
            return {kind: indices}
        parts = zip(self._parts[kind], self._combinations[kind], strict=True)
        return {name: np.where(indices < 0, -1, points[indices]) for name, points in parts}

    def _columns(self, kind: str, indices: NDArray[Any]) -> dict[str, Any]:
        numbers = self._numbers[kind]
        return {
            name: _numbered(numbers[name], own) if name in numbers else _named(self._parts[kind][name], own)
            for name, own in self._places(kind, indices).items()
        }

    def _has_numbered_states(self) -> bool:
        return self._labels["state"] is not None and bool(self._labels["state"].isNumbered())

    def _action_numbers(self) -> NDArray[Any]:
        """The policy, with actions that count from 0 even where an environment's do not."""
        return self.policy if self.policy.dtype.kind == "f" else self.policy - self._first_action

    def to_frame(self) -> "pandas.DataFrame":
        """The policy and its values as a pandas table, with labels, in the columns that ``--out`` writes."""
        import pandas

        random = self.policy.dtype.kind == "f"
        if random:
            *place, actions = np.nonzero(self.policy)
        else:
            place = list(np.indices(self.policy.shape).reshape(self.policy.ndim, -1))
            actions = self._action_numbers().ravel()
        columns: dict[str, Any] = {"step": place[0] + 1} if len(place) == 2 else {}
        columns |= self._columns("state", place[-1]) | self._columns("action", actions)
        if random:
            columns["probability"] = self.policy[(*place, actions)]
        if "values" in vars(self):
            columns.setdefault("value", self.values[tuple(place)])
        return pandas.DataFrame(columns)


def _is_numeric(labels: Any) -> bool:
    return bool(labels.areNumbers() or labels.isNumbered())


def _points(labels: Any) -> NDArray[Any]:
    numbers = np.array(java_class("cli.Call").numbers(labels))
    return numbers.astype(np.int64) if np.all((numbers % 1 == 0) & (np.abs(numbers) < 2**53)) else numbers


def _named(names: list[str], places: NDArray[Any]) -> NDArray[Any]:
    return np.take(np.array([*names, None], dtype=object), places)


def _numbered(points: NDArray[Any], places: NDArray[Any]) -> Any:
    """Integers stay so beside the gap of a terminal state."""
    import pandas

    if (places >= 0).all():
        return points[places]
    if points.dtype.kind == "i":
        return pandas.arrays.IntegerArray(points[places], places < 0)
    return np.where(places < 0, np.nan, points[places])


def _attributes(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {
        _snake_case(name): value if type(value) in _AS_THEY_ARE else _plain(name, value)
        for name, value in fields.items()
    }


@cache
def _snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])([A-Z])", r"_\1", name).lower()


def _plain(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(name, item) for item in value]
    if isinstance(value, dict):
        return _attributes(value)
    return float(value) if value in ("Infinity", "-Infinity", "NaN") and name not in ("start", "name") else value

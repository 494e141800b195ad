"""Lines up the pandas objects among a model's arrays by their labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._labels import is_integer, names_of, text
from ._tables import has_default_index, is_series, is_table


class Axis:
    """The states or the actions. The first index that has labels names them, and the others are put in its order."""

    def __init__(self, kind: str, names: list[str] | None = None) -> None:
        self._kind = kind
        self.names = names

    def order(self, index: Any, name: str, *, beside_array: bool) -> Any:
        """Where each state or action is in this index."""
        if has_default_index(index):
            return slice(None)
        own = [text(label) for label in index]
        places = {label: place for place, label in enumerate(own)}
        if len(places) < len(own):
            raise ValueError(f"{name} has the {self._kind} '{next(x for x in own if own.count(x) > 1)}' twice")
        if self.names is None:
            self.names = self._first(own, name, beside_array)
        if odd := places.keys() ^ set(self.names):
            fault = "is in {} and not in the rest of the model" if min(odd) in places else "is missing from {}"
            raise ValueError(f"the {self._kind} '{min(odd)}' {fault.format(name)}")
        return [places[label] for label in self.names]

    def _first(self, own: list[str], name: str, beside_array: bool) -> list[str]:
        if not all(map(is_integer, own)):
            return own
        ascending = sorted(own, key=int)
        if ascending == [str(number) for number in range(len(own))]:
            return ascending
        if beside_array and own != ascending:
            raise ValueError(
                f"the {self._kind}s of {name} are out of order, and the arrays beside it have no labels to match. "
                "Sort it, or give its .to_numpy()"
            )
        return own


def aligned(array: Any, name: str, rows: Axis | None, columns: Axis | None, *, beside_array: bool = True) -> Any:
    """The numbers of a Series or a table, in the order of the axes. Anything else stays as it is."""
    if not (is_series(array) or is_table(array)):
        return array
    order = [
        axis.order(index, name, beside_array=beside_array) if axis else slice(None)
        for axis, index in zip((rows, columns), array.axes, strict=False)
    ]
    return array.iloc[tuple(order)].to_numpy()


def by_state(rewards: Any, states: int, actions: int) -> Any:
    """Turns rewards whose rows are the actions, as the names of a table's axes show, or else the shape."""
    if is_table(rewards):
        if "action" in rewards.index.names or "state" in rewards.columns.names:
            return rewards.T
        if "state" in rewards.index.names or "action" in rewards.columns.names:
            return rewards
    if states != actions and np.shape(rewards) == (actions, states):
        return rewards.T if hasattr(rewards, "T") else np.transpose(rewards)
    return rewards


def in_model_order(rewards: Any, labels: Mapping[str, Any], name: str) -> Any:
    """Lines up a Series by state, or a table by state and action, with Java's labels. An array stays as it is."""
    if not (is_series(rewards) or is_table(rewards)):
        return rewards
    states, actions = (Axis(kind, names_of(labels[kind])) for kind in ("state", "action"))
    return aligned(by_state(rewards, labels["state"].size(), labels["action"].size()), name, states, actions)


def require_same_rows(arrays: dict[str, Any]) -> None:
    """For arrays with an entry for each pair, where an index has no meaning but to match them."""
    indexed = [(name, array.index) for name, array in arrays.items() if is_series(array) or is_table(array)]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {name} have different indexes. Align them, or give their .to_numpy()"
            )

"""Reads what is given for each state: by label from a Series, a dict or a result, and by position from an array."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from ._jvm import java_class
from ._labels import Labels, is_missing, text
from ._numbers import reals, require_unmasked
from ._result import Result
from ._tables import has_default_index, is_series

#: The keywords that take a set of states.
STATE_SETS = ("reach", "avoid", "until")


@dataclass
class Keyed:
    """Entries under the labels of their states."""

    keys: list[Any]
    entries: list[Any]
    #: The names of a key's items.
    parts: Sequence[Any] = ()
    #: Whether it must list every state, since its keys only count its entries.
    is_whole: bool = False

    def places(self, states: Labels, name: str) -> list[int]:
        if self.is_whole:
            require_length(len(self.keys), states, name)
        return states.indices(self.keys, name, self.parts)


def keyed(value: Any) -> Keyed | None:
    if is_series(value):
        return Keyed(value.index.tolist(), value.tolist(), value.index.names, has_default_index(value.index))
    return Keyed(list(value), list(value.values())) if isinstance(value, Mapping) else None


def require_length(length: int, states: Labels, name: str) -> None:
    if length != states.size:
        raise ValueError(f"{name} has {length} entries, and the model has {states.size} states")


def to_vector(value: Any, states: Labels, name: str) -> NDArray[np.float64]:
    """A state that is not listed gets 0, as in a file."""
    if isinstance(value, Result):
        first_step: NDArray[np.float64] = np.atleast_2d(value.values)[0]
        if states.java.equals(value._labels["state"]):
            return reals(first_step, name)
        given: Keyed | None = Keyed(value.state_labels, first_step.tolist(), list(value._parts["state"]))
    else:
        given = keyed(value)
    numbers = reals(given.entries if given else value, name)
    if numbers.ndim != 1:
        raise ValueError(f"{name} needs one number for each state, and its shape is {numbers.shape}")
    if not given:
        require_length(len(numbers), states, name)
        return numbers
    vector = np.zeros(states.size)
    vector[given.places(states, name)] = numbers
    return vector


def to_start(value: Any, states: Labels) -> NDArray[np.float64]:
    """The distribution of one state, which a dict names by its parts."""
    key, parts = (tuple(value.values()), list(value)) if isinstance(value, Mapping) else (value, [])
    vector = np.zeros(states.size)
    vector[states.index(tuple(key) if isinstance(key, list | np.ndarray) else key, "start", parts)] = 1
    return vector


def to_set(value: Any, model: Any, name: str) -> list[int]:
    """The states of a mask, of one label, or of a collection of labels."""
    states = Labels(model.stateLabels(), "state")
    if isinstance(value, tuple) and (whole := states.find(value)) is not None:
        if all(states.find(item) is not None for item in value):
            raise ValueError(f"{name}={value} may be one state or {len(value)}. Give a list of the states")
        return [whole]
    given, entries = keyed(value), _entries(value, name)
    if _is_mask(value, entries, name):
        if given:
            return [place for place, chosen in zip(given.places(states, name), entries, strict=True) if chosen]
        require_length(len(entries), states, f"the mask {name}")
        return np.flatnonzero(entries).tolist()
    is_pair_of_labels = len(entries) == 2 and not hasattr(value, "dtype")
    if (
        len(entries) == states.size > 1
        and not is_pair_of_labels
        and all(text(entry) in ("0", "1") for entry in entries)
    ):
        raise ValueError(f"{name} may be a mask, or the states 0 and 1. Give Booleans, or name each state once")
    named = [entry for entry in entries if isinstance(entry, str)]
    others = [states.index(entry, name) for entry in entries if not isinstance(entry, str)]
    return [*others, *java_class("cli.Call").statesNamed(jpype.JString[:](named), model)]


def to_labels(value: Any, name: str) -> list[str]:
    """The same for a log, whose states have no order that the caller could know."""
    given, entries = keyed(value), _entries(value, name)
    if not _is_mask(value, entries, name):
        return list(dict.fromkeys(map(text, entries)))
    if not given or given.is_whole:
        raise ValueError(f"in 'fit', {name} takes labels, or Booleans whose index holds the labels")
    return [text(key) for key, chosen in zip(given.keys, entries, strict=True) if chosen]


def _entries(value: Any, name: str) -> list[Any]:
    require_unmasked(value, name)
    if isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], np.ndarray):
        value = value[0]  # As np.where returns it.
    if getattr(value, "ndim", 1) > 1:
        raise ValueError(f"{name} needs one axis, and its shape is {value.shape}")
    entries = list(value.values() if isinstance(value, Mapping) else value) if np.iterable(value) else [value]
    if any(map(is_missing, entries)):
        raise ValueError(f"{name} has a missing entry. Fill it in, or drop it")
    return entries


def _is_mask(value: Any, entries: list[Any], name: str) -> bool:
    flags = [isinstance(entry, bool | np.bool_) for entry in entries]
    if not all(flags) and (any(flags) or isinstance(value, Mapping)):
        raise ValueError(f"{name} is either labels, or True or False for each state")
    return any(flags) and np.iterable(value) and not isinstance(value, set | frozenset)

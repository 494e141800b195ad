"""Reads a policy that is no file and no table of its rows."""

from collections.abc import Mapping
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray

from ._jvm import java_class
from ._labels import Labels, is_integer, is_missing, names_of, text
from ._numbers import plain, reals
from ._result import Result, is_policy_of_result
from ._states import Keyed, keyed, require_length
from ._tables import has_default_index, is_series, is_table

_NAME = "the policy"
_NO_ACTION = -1
_FORMS = (
    "a policy is a result, a file, a table, or a Series or dict by state. Except in 'fit', it can also be integers "
    "shaped (S,) or (H, S), or probabilities shaped (S, A) or (H, S, A)"
)


def as_rows(policy: Any) -> Any:
    """The policy as a table in the columns of a policy file, or None if it is in another form."""
    if is_series(policy):
        levels = {str(name).lower() for name in policy.index.names}
        if "action" in levels:
            return policy.to_frame("probability")
        return policy.to_frame("action") if levels & {"step", "stage"} else None
    return policy if is_table(policy) and not _has_column_for_each_action(policy) else None


def is_fitted(policy: Any) -> bool:
    """Then it has only the states of its log."""
    return isinstance(policy, Result) and "coverage" in vars(policy)


def _has_column_for_each_action(table: Any) -> bool:
    names = {str(name).lower() for name in (*table.columns, *table.index.names)}
    if names & {"action", "idaction"} or any(kind.kind not in "fiub" for kind in table.dtypes):
        return False
    sums = reals(table.sum(axis=1), _NAME)
    return bool(np.all(np.isclose(sums, 1, atol=1e-3) | (sums == 0)))


def _by_state(policy: Any) -> Keyed | None:
    """Each entry is an action, or a dict of probabilities by action."""
    if not is_table(policy):
        return keyed(policy)
    rows = [dict(zip(policy.columns, row, strict=True)) for row in reals(policy.fillna(0), _NAME)]
    return Keyed(policy.index.tolist(), rows, policy.index.names, has_default_index(policy.index))


def to_rows(policy: Any) -> list[tuple[str, str, Any]]:
    """A state, an action and its probability in each, for a log."""
    if (given := _by_state(policy)) is None:
        raise ValueError(_FORMS)
    return [
        (text(state), text(action), chance)
        for state, entry in zip(given.keys, given.entries, strict=True)
        for action, chance in _chances(entry).items()
    ]


def _chances(entry: Any) -> Mapping[Any, Any]:
    return entry if isinstance(entry, Mapping) else {} if is_missing(entry) else {entry: 1}


def to_java(policy: Any, model: Any, *, has_steps: bool, first_action: int) -> Any:
    """An environment's actions count from its ``first_action``."""
    states, actions = Labels(model.stateLabels(), "state"), Labels(model.actionLabels(), "action")
    if isinstance(policy, Result):
        array = _of_result(policy, states, actions)
    elif given := _by_state(policy):
        array = _of_keys(given, states, actions)
    else:
        array = _of_array(plain(policy, _NAME), states, actions, has_steps, first_action)
    policies = java_class("model.Policy")
    if array.dtype.kind == "f":
        return policies.random(jpype.JArray.of(reals(array, _NAME)))
    return policies.of(jpype.JArray.of(np.ascontiguousarray(array, np.int32)))


def _of_result(result: Result, states: Labels, actions: Labels) -> NDArray[Any]:
    """Goes by label, since another model may hold the same states in another order."""
    own = result._action_numbers()
    random = own.dtype.kind == "f"
    used = np.unique(np.nonzero(own)[-1] if random else own[own != _NO_ACTION])
    places = actions.indices((result.action_labels[action] for action in used), _NAME, list(result._parts["action"]))
    if states.is_numbered and result._has_numbered_states() and not is_fitted(result):
        require_length(own.shape[-1 - random], states, _NAME)
        rows: Any = slice(None)
    else:
        rows = states.indices(result.state_labels, _NAME, list(result._parts["state"]))
    if random:
        chances = np.zeros((*own.shape[:-2], states.size, actions.size))
        for action, place in zip(used, places, strict=True):
            chances[..., rows, place] = own[..., action]
        return chances
    chosen = np.full((*own.shape[:-1], states.size), _NO_ACTION)
    chosen[..., rows] = _replaced(own, used, places)
    return chosen


def _replaced(array: NDArray[Any], ascending: NDArray[Any], places: list[int]) -> NDArray[Any]:
    """An entry that is not listed stands for no action."""
    at = np.where(np.isin(array, ascending), np.searchsorted(ascending, array), -1)
    return np.array([*places, _NO_ACTION])[at]


def _of_keys(given: Keyed, states: Labels, actions: Labels) -> NDArray[Any]:
    rows = given.places(states, _NAME)
    if any(isinstance(entry, list | np.ndarray) for entry in given.entries):
        raise ValueError("the probabilities of a state's actions are a dict by action, or a row of a table")
    chances = [_chances(entry) for entry in given.entries]
    places = _places_of(list(dict.fromkeys(action for row in chances for action in row)), actions)
    if not any(isinstance(entry, Mapping) for entry in given.entries):
        chosen = np.full(states.size, _NO_ACTION)
        chosen[rows] = [places[next(iter(row))] if row else _NO_ACTION for row in chances]
        return chosen
    table = np.zeros((states.size, actions.size))
    for state, row in zip(rows, chances, strict=True):
        for action, chance in row.items():
            if places[action] != _NO_ACTION:
                table[state, places[action]] += chance
    return table


def _places_of(keys: list[Any], actions: Labels) -> dict[Any, int]:
    """Actions are labels. Where no label is a number, a number can only be a position."""
    found = {key: actions.find(key) for key in keys}
    by_position = None in found.values() and not any(map(is_integer, names_of(actions.java)))

    def other(key: Any) -> int:
        number = int(text(key)) if is_integer(text(key)) else None
        if number is not None and (number == _NO_ACTION or (by_position and 0 <= number < actions.size)):
            return number
        return actions.index(key, _NAME)

    return {key: other(key) if place is None else place for key, place in found.items()}


def _of_array(array: NDArray[Any], states: Labels, actions: Labels, has_steps: bool, first: int) -> NDArray[Any]:
    if array.dtype.kind in "OU" and array.ndim == 1:
        require_length(len(array), states, _NAME)
        keys = [None if is_missing(key) else key for key in array.tolist()]
        places = _places_of([key for key in dict.fromkeys(keys) if key is not None], actions)
        return np.array([places.get(key, _NO_ACTION) for key in keys])
    if array.dtype.kind in "iub" and _is_one_hot(array, states, actions, has_steps):
        array = array.astype(float)
    random = array.dtype.kind == "f"
    if array.dtype.kind not in "fiu" or array.ndim - random not in (1, 2):
        raise ValueError(_FORMS)
    require_length(array.shape[-1 - random], states, _NAME)
    if random:
        return array
    used = np.unique(array)
    if first:
        return _replaced(array, used, actions.indices(used, _NAME))
    return array if is_policy_of_result(array) else _of_numbers(array, used[used != _NO_ACTION], actions)


def _is_one_hot(array: NDArray[Any], states: Labels, actions: Labels, has_steps: bool) -> bool:
    """With a horizon and as many actions as states, integers in this shape are the actions of each step."""
    by_step = has_steps and array.ndim == 2 and states.size == actions.size and array.dtype.kind != "b"
    return (
        not by_step
        and array.shape[-2:] == (states.size, actions.size)
        and bool(np.isin(array, (0, 1)).all() and (array.sum(axis=-1) <= 1).all())
    )


def _of_numbers(array: NDArray[Any], used: NDArray[Any], actions: Labels) -> NDArray[Any]:
    """They are positions, unless they fit only as labels."""
    as_labels = [actions.find(number) for number in used]
    fit_as_positions = bool(np.all((used >= 0) & (used < actions.size)))
    if None in as_labels or as_labels == used.tolist():
        if not fit_as_positions:
            raise ValueError(f"the policy has actions from {used[0]} to {used[-1]}, and the model has {actions.size}")
        return array
    if fit_as_positions:
        raise ValueError(
            f"the policy's numbers may be positions or labels, since the model's actions run from '{actions.name(0)}' "
            f"to '{actions.name(actions.size - 1)}'. Give a result, or labels in a Series, a dict or a list of strings"
        )
    used = np.unique(array)
    return _replaced(array, used, list(_places_of(used.tolist(), actions).values()))

"""Reads the transition table ``P`` of a Gymnasium environment."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ._arrays import Pairs
from ._labels import text
from ._numbers import indices, reals
from ._spaces import numbering_of, values_of


class NoModelError(ValueError):
    """Says why an environment can only be played."""


class Outcome(NamedTuple):
    probability: float
    state: int
    reward: float
    done: bool


class Table:
    """``P`` by the positions of its states and actions. Its own keys may be those, or the values of the spaces."""

    def __init__(self, env: Any) -> None:
        self._space = numbering_of(env.observation_space)
        try:
            given = {state: _keyed(actions) for state, actions in _keyed(env.P).items()}
            self.keys = sorted(given)
            self._places = {key: place for place, key in enumerate(self.keys)}
            self._by_position = self.keys == list(range(len(given)))
            self.actions, first_key = _actions({key for row in given.values() for key in row}, env.action_space)
            self.rows = [
                {int(key) - first_key: [self._outcome(*each) for each in row] for key, row in given[state].items()}
                for state in self.keys
            ]
        except NoModelError:
            raise
        except (TypeError, ValueError) as failure:
            raise NoModelError(
                "its P[state][action] is no list of (probability, next state, reward, terminated)"
            ) from failure

    def _outcome(self, probability: Any, state: Any, reward: Any, done: Any, *_: Any) -> Outcome:
        if (place := self.place(state)) is None:
            raise NoModelError(f"its table P leads to the state {text(state)}, and has no rows for it")
        return Outcome(float(probability), place, float(reward), bool(done))

    def place(self, key: Any) -> int | None:
        plain = key.tolist() if isinstance(key, np.ndarray) else key
        key = tuple(plain) if isinstance(plain, list) else plain
        return self._places.get(key) if isinstance(key, Hashable) else None

    def state_of(self, seen: Any, env: Any) -> int | None:
        """The position of an observation, if the table has it. Where observations are no states, ``env.s`` is."""
        if not self._by_position:
            return self.place(seen)
        if self._space:
            return self.place(self._space.number(seen))
        return self.place(getattr(env, "s", seen))

    def name(self, state: int) -> str:
        names = self._names()
        return str(state) if isinstance(names, int) else names[state]

    def _names(self) -> list[str] | int:
        if not self._by_position:
            return [text(key) for key in self.keys]
        return self._space.names() if self._space and self._space.size == len(self.rows) else len(self.rows)

    def to_pairs(self, name: str) -> Pairs:
        pairs = [(state, action, row) for state, rows in enumerate(self.rows) for action, row in rows.items()]
        outcomes = [outcome for _, _, row in pairs for outcome in row]
        arrays: dict[str, Any] = {
            "R": np.zeros(len(pairs)),
            "s_indices": indices([state for state, _, _ in pairs], "the states of P"),
            "a_indices": indices([action for _, action, _ in pairs], "the actions of P"),
            "indptr": np.cumsum([0, *(len(row) for _, _, row in pairs)], dtype=np.int64),
            "data": reals([outcome.probability for outcome in outcomes], "the probabilities of P"),
            "indices": indices([outcome.state for outcome in outcomes], "the next states of P"),
            "rewards": reals([outcome.reward for outcome in outcomes], "the rewards of P"),
            "done": np.array([outcome.done for outcome in outcomes], dtype=np.bool_),
        }
        return Pairs(self._names(), list(map(str, self.actions)), arrays, None, name, first_action=self.actions.start)


def _keyed(table: Any) -> Mapping[Any, Any]:
    return table if isinstance(table, Mapping) else dict(enumerate(table))


def _actions(keys: set[Any], space: Any) -> tuple[range, int]:
    """The values that ``step`` takes, and the key that the table has for the first."""
    values = values_of(space)
    if values is None:
        raise NoModelError(f"its actions are not Discrete, but {space}")
    for first in values.start, 0:
        if all(key - first in range(len(values)) for key in map(int, keys)):
            return values, first
    raise NoModelError(f"its table P has actions outside {space}")

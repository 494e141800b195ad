"""Takes a Gymnasium environment as a model, by its transition table, or as a world to play in."""

import math
from typing import Any

import jpype
import numpy as np

from ._arrays import Pairs, indices, reals
from ._jvm import java_class

_WRAPPERS_THAT_CHANGE_NOTHING = {
    "HumanRendering",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
    "RecordVideo",
    "RenderCollection",
    "TimeLimit",
}


def is_environment(model: object) -> bool:
    return hasattr(model, "unwrapped") and hasattr(model, "observation_space")


def name_of(env: Any) -> str:
    return str(env.spec.id if env.spec else type(env.unwrapped).__name__)


def step_limit(env: Any) -> int | None:
    limits = [layer._max_episode_steps for layer in _wrappers(env) if type(layer).__name__ == "TimeLimit"]
    return min(limits, default=None)


def _wrappers(env: Any) -> list[Any]:
    return [] if env is env.unwrapped else [env, *_wrappers(env.env)]


def why_no_table(env: Any) -> str | None:
    if not hasattr(env.unwrapped, "P"):
        return "it has no transition table P"
    if getattr(env.unwrapped, "fickle_passenger", False):
        return "its transition table leaves out the fickle passenger"
    for layer in _wrappers(env):
        if type(layer).__name__ not in _WRAPPERS_THAT_CHANGE_NOTHING:
            return f"its transition table does not show what the wrapper {type(layer).__name__} changes"
    return None


def to_pairs(env: Any) -> Pairs:
    if why := why_no_table(env):
        raise ValueError(f"{name_of(env)} is no model, since {why}. 'learn' can play in it")
    table = env.unwrapped.P
    rows = [(state, action, row) for state, actions in _items(table) for action, row in _items(actions)]
    outcomes = [outcome for _, _, row in rows for outcome in row]
    arrays: dict[str, Any] = {
        "R": np.zeros(len(rows)),
        "s_indices": indices([state for state, _, _ in rows], "the states of P"),
        "a_indices": indices([action for _, action, _ in rows], "the actions of P"),
        "indptr": np.cumsum([0, *(len(row) for _, _, row in rows)], dtype=np.int64),
        "data": reals([outcome[0] for outcome in outcomes], "the probabilities of P"),
        "indices": indices([outcome[1] for outcome in outcomes], "the next states of P"),
        "rewards": reals([outcome[2] for outcome in outcomes], "the rewards of P"),
        "done": np.array([outcome[3] for outcome in outcomes], dtype=np.bool_),
    }
    start = getattr(env.unwrapped, "initial_state_distrib", None)
    return Pairs(len(table), arrays, None if start is None else reals(start, "initial_state_distrib"))


def _items(table: Any) -> Any:
    return table.items() if hasattr(table, "items") else enumerate(table)


class World:
    """Lets an agent call the environment's own ``reset`` and ``step``."""

    def __init__(self, env: Any, reward_range: Any, bounds: Any) -> None:
        if not hasattr(env.action_space, "start") or env.action_space.shape != ():
            raise ValueError(f"the actions must be Discrete, not {env.action_space}")
        self._env = env
        self._digits = _digits(env.observation_space)
        #: What the environment raised, which Java would only wrap.
        self.failure: BaseException | None = None
        self._range = low, high = reward_range or _reward_range(env)
        self.java = java_class("cli.LiveWorld")(int(env.action_space.n), low, high, self._reset, self._step)
        if self._digits is None:
            self.java.hasPoints(*(jpype.JArray.of(ends) for ends in _box(env.observation_space, bounds)))
        elif (states := math.prod(size for _, size in self._digits)) < 2**31:
            self.java.hasStates(states)
        else:
            raise ValueError(f"there are {states} observations, and the limit is {2**31 - 1}")

    def _reset(self, seed: int) -> Any:
        try:
            return jpype.JDouble[:](self._state(self._env.reset(seed=int(seed))[0]))
        except BaseException as failure:
            self.failure = failure
            raise

    def _step(self, action: int) -> Any:
        try:
            seen, reward, terminated, truncated, _ = self._env.step(int(self._env.action_space.start) + int(action))
            if not self._range[0] <= reward <= self._range[1]:
                raise ValueError(f"the reward {reward} is outside reward_range={self._range}")
            # The time limit is the horizon's cut, and no real end. Nothing can follow any other truncation.
            cut_early = truncated and not any(map(_is_at_time_limit, _wrappers(self._env)))
            return jpype.JDouble[:]([float(reward), float(terminated or cut_early), *self._state(seen)])
        except BaseException as failure:
            self.failure = failure
            raise

    def _state(self, seen: Any) -> list[float]:
        parts = np.ravel(seen).tolist()
        if self._digits is None:
            return [float(part) for part in parts]
        number = 0
        for part, (first, size) in zip(parts, self._digits, strict=True):
            if not first <= part < first + size:
                raise ValueError(f"the observation {seen} is outside {self._env.observation_space}")
            number = number * size + part - first
        return [float(number)]


def _is_at_time_limit(layer: Any) -> bool:
    return type(layer).__name__ == "TimeLimit" and bool(layer._elapsed_steps >= layer._max_episode_steps)


def _digits(space: Any) -> list[tuple[int, int]] | None:
    """The first value and the number of values of each part of an observation, or None for a point."""
    from gymnasium import spaces

    if isinstance(space, spaces.Box):
        return None
    if isinstance(space, spaces.MultiDiscrete):
        return list(zip(space.start.ravel().tolist(), space.nvec.ravel().tolist(), strict=True))
    parts: Any = space.spaces if isinstance(space, spaces.Tuple) else [space]
    if not all(isinstance(part, spaces.Discrete) for part in parts):
        raise ValueError(f"the observations must be Discrete, a Tuple of those, MultiDiscrete or a Box, not {space}")
    return [(int(part.start), int(part.n)) for part in parts]


def _box(space: Any, bounds: Any) -> list[Any]:
    ends = [reals(end, "bounds").ravel() for end in ((space.low, space.high) if bounds is None else bounds)]
    if len(ends) != 2 or any(end.size != space.low.size or not np.all(np.abs(end) < 1e30) for end in ends):
        raise ValueError(
            f"give bounds=(low, high), each with {space.low.size} finite numbers, for the features to cover"
        )
    return ends


def _reward_range(env: Any) -> tuple[float, float]:
    if why_no_table(env):
        raise ValueError("give reward_range=(low, high): agents scale their bonuses by it")
    rewards = to_pairs(env).arrays["rewards"]
    return float(rewards.min()), float(rewards.max())

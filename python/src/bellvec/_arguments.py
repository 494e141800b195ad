"""Turns a command's models and keywords into its words, and hands Java what is no text."""

import math
import operator
import os
import re
import tempfile
from collections.abc import Callable, Mapping
from itertools import pairwise
from numbers import Integral
from pathlib import Path
from typing import Any

import jpype
import numpy as np

from . import _arrays, _features, _gymnasium, _jobs, _policies, _states, _tables
from ._agents import OwnAgent
from ._callbacks import Callbacks
from ._held import Held
from ._jvm import java_class
from ._labels import Labels, java_labels, text
from ._result import Result
from ._states import STATE_SETS
from ._world import Stepped, World

_VECTORS = {"start_distribution": "probability", "terminal_values": "value", "warm_start": "value", "values": "value"}
_ALWAYS_FILES = {"out", "plot", "checkpoint", "policy", "properties", "terminal_values", "warm_start", "values"}
_PERHAPS_FILES = {"start_distribution", "rewards", "features"}
_NO_PLAIN_NUMBERS = {*_VECTORS, *STATE_SETS, "start", "policy", "rewards", "features", "candidate"}
_ONLY_FOR_LOADING = ("axes", "columns", "const", "transitions", "row_tolerance", "matrix_free")
# The slashes of a sweep are no part of a path.
_SOURCE_WITH_KEYS = re.compile(r"(.*\.java)(:[^\\]*=[^\\]*)")
_SHEET = re.compile(r"(?<=\.xls[xm])#[^/\\]*$", re.IGNORECASE)


class Arguments:
    def __init__(self, java_call: Any, command: str, options: dict[str, Any]) -> None:
        self.words = [command]
        self.callbacks = Callbacks()
        self.worlds: list[World] = []
        #: The models that must stay open for as long as the result is used.
        self.held: list[Any] = []
        self._own_names: set[str] = set()
        #: Where an environment's actions start.
        self.first_action = 0
        self._java = java_call
        self._command = command
        self._options = {key: value for key, value in options.items() if value is not None}
        self._axes = options.get("axes")
        self.reads_file = False
        self._transitions: float = math.inf
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        # Java reads these where they lie.
        self._lent: list[_arrays.Pairs] = []

    def add_models(self, *models: Any) -> None:
        for number, model in enumerate(models, 1):
            if isinstance(model, Held):
                # A number would spoil the keys of a built-in's name.
                names = [each.name if isinstance(each, Held) else each for each in models]
                is_unique = sum(isinstance(name, str) and name == model.name for name in names) == 1
                self.words.append(self._held(model, model.name if is_unique else f"model {number}"))
            else:
                self.words.append(self._model(model, f" {number}" if len(models) > 1 else ""))
        if all(isinstance(model, Held) for model in models) and self.held:
            for key in _ONLY_FOR_LOADING:
                if key in self._options:
                    raise ValueError(f"{key} says how a model is read, and this one has been. Give it to Model()")
        if self._lent:
            self._options.pop("axes", None)

    def add_file(self, file: Any, name: str) -> None:
        self.words.append(self._table(file, name) if _tables.is_table(file) else self._file(file))

    def add_options(self) -> None:
        for key, value in self._options.items():
            flag = "--" + key.replace("_", "-")
            if type(value) in (int, float) and key not in _NO_PLAIN_NUMBERS:
                self.words.append(f"{flag}={value}")
            elif value is True and key.endswith("out"):
                raise ValueError(f"{key} takes the name of a file to write")
            elif key == "start" and not isinstance(value, str):
                self.words.append(self._start(value))
            elif isinstance(value, bool | np.bool_) and key not in STATE_SETS:
                self.words += [flag] * bool(value)
            else:
                self.words += [f"{flag}={word}" for word in self._texts(key, value)]

    def line(self) -> str:
        """The words as one string, since many would cross one by one."""
        line = "\0".join(self.words)
        if line.count("\0") >= len(self.words):
            raise ValueError("an argument holds a NUL character")
        return line

    def is_brief(self) -> bool:
        return self._command in ("solve", "evaluate", "hold") and _jobs.is_brief(self._transitions, self._options)

    def remarks(self) -> list[str]:
        return [remark for world in self.worlds for remark in world.remarks()]

    def without_folder(self, message: object) -> str:
        return str(message).replace(self._folder.name + os.sep, "") if self._folder else str(message)

    def close(self) -> None:
        self.callbacks.end_call()
        if self._folder:
            self._folder.cleanup()

    def _model(self, model: Any, number: str) -> str:
        if isinstance(model, Held):
            return self._held(model, "model" + number)
        if hasattr(model, "_java_model"):
            self.held.append(model)
            self._java.giveHeld("problem" + number, java_class("cli.held.HeldModel").of(model._java_model()))
            return "problem" + number
        if isinstance(model, Stepped):
            return self._world(model, _gymnasium.name_of(model.env) + number)
        if isinstance(model, str) and (problem := _SOURCE_WITH_KEYS.fullmatch(model)):
            return self._file(problem[1]) + problem[2]
        if isinstance(model, str | os.PathLike):
            # A built-in's name has no dot or slash before its keys. A drive's letter is no name.
            head = model.partition(":")[0] if isinstance(model, str) else ""
            named = len(head) > 1 and not set(head) & set("./\\~") and not Path(model).is_file()
            return str(model) if named else self._file(model)
        if _tables.is_table(model):
            return self._table(model, "table" + number, is_model=True)
        if _arrays.is_converted(model):
            self._folder = self._folder or tempfile.TemporaryDirectory(prefix="bellvec")
            np.savez(path := Path(self._folder.name, f"arrays{number}.npz"), **model)
            return str(path)
        if _gymnasium.is_environment(model):
            needs_start = self._command != "info" and not gives_start(self._options)
            model = _gymnasium.to_pairs(model, needs_start=needs_start)
        elif _arrays.is_arrays(model):
            model = _arrays.to_pairs(model, self._axes, self._options.get("rewards"))
        if isinstance(model, _arrays.Pairs):
            return self._lend(model, model.name + number)
        raise TypeError(
            "a model is a Model, a path, a built-in's name, a tuple or dict of arrays, a DiscreteDP, a pandas "
            f"table or a Gymnasium environment, not {type(model).__name__}"
        )

    def _held(self, model: Held, name: str) -> str:
        if not self.held and not self._lent:
            self.first_action = model._source.first_action
        self.reads_file |= model._source.is_file
        self._transitions = model.transitions
        self.held.append(model._open)
        self._java.giveHeld(name, model._open.java)
        return name

    def _world(self, stepped: Stepped, name: str) -> str:
        self.worlds.append(world := World(stepped, self.callbacks, copies=self._command == "compare"))
        self.first_action = world.actions.start
        self._java.give(name, world.java)
        return name

    def _agent(self, agent: Any) -> str:
        if isinstance(agent, OwnAgent):
            if agent.name in self._own_names or agent.name in self._options["agent"]:
                raise ValueError(f"two agents are called {agent.name}. Name them, as in agent={{'mine': Mine}}")
            self._own_names.add(agent.name)
            horizon = self._options.get("horizon")
            self._java.give(
                agent.name, agent.to_java(self.callbacks, int(horizon) if isinstance(horizon, Integral) else None)
            )
            return agent.name
        if isinstance(agent, str) and (source := _SOURCE_WITH_KEYS.fullmatch(agent)):
            return _absolute(source[1]) + source[2]
        return agent if isinstance(agent, str) and not agent.endswith(".java") else _absolute(agent)

    def _lend(self, pairs: _arrays.Pairs, name: str) -> str:
        native = java_class("io.npz.NativeArrays")(java_labels(pairs.states), java_labels(pairs.actions))
        for key, array in {**pairs.arrays, **({} if pairs.start is None else {"start": pairs.start})}.items():
            native.put(key, array.ctypes.data, array.nbytes)
        if pairs.reward_name:
            native.nameRewards(pairs.reward_name)
        for key, array in pairs.other_rewards.items():
            native.putRewards(key, array.ctypes.data, array.nbytes)
        if not self._lent and not self.held:
            self.first_action = pairs.first_action
        self._transitions = max(array.size for array in pairs.arrays.values())
        self._lent.append(pairs)
        self._java.give(name, native)
        return name

    def _file(self, path: Any) -> str:
        self.reads_file = True
        return _absolute(path)

    def _table(self, table: Any, name: str, *, is_model: bool = False) -> str:
        self._java.giveTable(name, _tables.to_java(table, name, beside_file=self.reads_file and not is_model))
        return name

    def _rows(self, name: str, header: list[str], rows: Any) -> str:
        self._java.giveTable(name, _tables.of_rows(header, rows))
        return name

    def _texts(self, key: str, value: Any) -> list[str]:
        """The values of an option, which is repeated for each."""
        if isinstance(value, os.PathLike):
            return [_absolute(value)]
        if key == "agent" and isinstance(value, list):
            return [self._agent(agent) for agent in value]
        if key == "candidate":
            models = value if isinstance(value, list) else [value]
            return [self._model(model, f" of candidate {i + 1}") for i, model in enumerate(models)]
        if isinstance(value, str):
            may_be_name = key in _PERHAPS_FILES or (key == "policy" and not re.search(r"[./\\]", value))
            is_file = (
                Path(_SHEET.sub("", value)).is_file() if may_be_name else key in _ALWAYS_FILES or key.endswith("_out")
            )
            return [_absolute(value) if is_file else value]
        if key in (*_VECTORS, *STATE_SETS, "policy") and _tables.is_table(value) and value.shape[1] == 1:
            value = value.iloc[:, 0]
        if key == "policy":
            return [self._policy(value)]
        if key in STATE_SETS:
            return self._state_set(key, value)
        if _tables.is_table(value):
            return [self._table(value, key)]
        if key == "warm_start" and isinstance(value, Result) and "pairs" in value._later:
            self._java.giveEarlier(value._arrays)
        if key in _VECTORS:
            return [self._vector(key, value)]
        if key == "features" and self._command != "fit":
            self._java.giveFeatures(key, self.callbacks.during_call(lambda model: _features.to_java(value, model)))
            return [key]
        if key in ("seeds", "tuning_seeds") and np.iterable(value):
            return [_span(key, value)]
        if key == "horizon" and np.iterable(value):
            return ["/".join(map(str, value))]
        if key == "rewards":
            raise ValueError("rewards is a name, a file or a table. An array of rewards is part of the model: (P, R)")
        if isinstance(value, Mapping) or (key in ("budget", "columns") and _tables.is_series(value)):
            return [f"{name}={_joined(item) if key == 'columns' else item}" for name, item in value.items()]
        texts = [str(item) for item in value] if np.iterable(value) else [str(value)]
        return [",".join(texts)] if key == "reward_range" else texts

    def _policy(self, policy: Any) -> str:
        if self._command == "fit" and isinstance(policy, Result):
            policy = policy.to_frame()
        if (table := _policies.as_rows(policy)) is not None:
            return self._table(table, "policy")
        if self._command == "fit":
            return self._rows("policy", ["state", "action", "probability"], _policies.to_rows(policy))

        def read(model: Any) -> Any:
            has_steps = "horizon" in self._options
            return _policies.to_java(policy, model, has_steps=has_steps, first_action=self.first_action)

        if _policies.is_fitted(policy) and not self._options.get("partial_policy"):
            self.words.append("--partial-policy")
        self._java.givePolicy("policy", self.callbacks.during_call(read))
        return "policy"

    def _state_set(self, key: str, value: Any) -> list[str]:
        if self._command == "fit":
            return _states.to_labels(value, key)
        self._java.giveStates(
            key, self.callbacks.during_call(lambda model: jpype.JInt[:](_states.to_set(value, model, key)))
        )
        return [key]

    def _vector(self, key: str, value: Any) -> str:
        if self._command != "fit":
            return self._give_vector(key, lambda states: _states.to_vector(value, states, key))
        if (given := _states.keyed(value)) is None:
            raise ValueError(f"in 'fit', {key} is a file, a table, or a Series or dict by state")
        return self._rows(key, ["state", _VECTORS[key]], zip(map(text, given.keys), given.entries, strict=True))

    def _give_vector(self, name: str, make: Callable[[Labels], Any]) -> str:
        self._java.giveVector(
            name, self.callbacks.during_call(lambda model: jpype.JArray.of(make(Labels(model.stateLabels(), "state"))))
        )
        return name

    def _start(self, value: Any) -> str:
        if self._command == "fit" and "features" in self._options:
            return "--start=" + ",".join(map(str, np.ravel(value)))
        if self._command == "fit" or self.worlds or "start_distribution" in self._options:
            return "--start=" + text(value)
        return "--start-distribution=" + self._give_vector("start", lambda states: _states.to_start(value, states))


def _joined(columns: Any) -> Any:
    return "+".join(map(str, columns)) if isinstance(columns, list | tuple) else columns


def gives_start(options: Mapping[str, Any]) -> bool:
    return options.get("start") is not None or options.get("start_distribution") is not None


def _span(key: str, seeds: Any) -> str:
    numbers = seeds if isinstance(seeds, range) and seeds.step == 1 else [operator.index(seed) for seed in seeds]
    if not numbers or (isinstance(numbers, list) and any(b != a + 1 for a, b in pairwise(numbers))):
        raise ValueError(f"{key} is a count, or consecutive numbers such as range(101, 121), and not {seeds}")
    return f"{numbers[0]}-{numbers[-1]}"


def _absolute(path: Any) -> str:
    """The JVM keeps the working folder that it started in."""
    return str(Path(path).expanduser().absolute())

"""Runs one command in the JVM: turns keywords into its options, and its report into a result."""

import json
import os
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jpype
import numpy as np

from . import _arrays, _gymnasium
from ._jvm import java_class
from ._progress import Display, Progress
from ._result import Result

_POLL_MILLISECONDS = 100
_BAD_INPUT = 2
_VECTORS = {"start_distribution", "terminal_values", "warm_start"}
_ALWAYS_FILES = {"out", "plot", "checkpoint", "policy", "terminal_values", "warm_start"}
_PERHAPS_FILES = {"start_distribution", "rewards", "features"}
_STATE_SETS = {"reach", "avoid", "until"}
_WITH_COMMAS = {"reward_range", "start"}


class Call:
    def __init__(self, command: str, options: dict[str, Any]) -> None:
        self._java = java_class("cli.Call")()
        self._words = [command, "--json"]
        self._options = options
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        # Java reads these where they lie.
        self._lent: list[_arrays.Pairs] = []
        self._world: _gymnasium.World | None = None

    def with_models(self, *models: Any) -> "Call":
        names = [self._model(model, f" {i + 1}" if len(models) > 1 else "") for i, model in enumerate(models)]
        if self._lent:
            self._options.pop("axes", None)
        self._words += names
        return self

    def with_file(self, file: Any, name: str) -> "Call":
        self._words.append(self._table(file, name) if _is_table(file) else _absolute(file))
        return self

    def with_world(self, env: Any) -> "Call":
        self._world = _gymnasium.World(env, self._options.pop("reward_range", None), self._options.pop("bounds", None))
        self._java.give(self._world.java)
        self._words.append(_gymnasium.name_of(env))
        return self

    def _model(self, model: Any, number: str) -> str:
        if isinstance(model, str | os.PathLike):
            # A built-in's name has no dot or slash before its keys. A drive's letter is no name.
            head = model.partition(":")[0] if isinstance(model, str) else ""
            named = len(head) > 1 and not set(head) & set("./\\~") and not Path(model).is_file()
            return str(model) if named else _absolute(model)
        if _is_table(model):
            return self._table(model, "table" + number)
        if _gymnasium.is_environment(model):
            return self._lend(_gymnasium.to_pairs(model), _gymnasium.name_of(model) + number)
        if _arrays.is_arrays(model):
            return self._lend(_arrays.to_pairs(model, self._options.get("axes")), "arrays" + number)
        raise TypeError(
            "a model is a path, a built-in's name, a tuple or dict of arrays, a DiscreteDP, a pandas table or a "
            f"Gymnasium environment, not {type(model).__name__}"
        )

    def _lend(self, pairs: _arrays.Pairs, name: str) -> str:
        native = java_class("io.npz.NativeArrays")(pairs.states)
        for key, array in {**pairs.arrays, **({} if pairs.start is None else {"start": pairs.start})}.items():
            native.put(key, array.ctypes.data, array.nbytes)
        self._lent.append(pairs)
        self._java.give(name, native)
        return name

    def _table(self, table: Any, name: str) -> str:
        """Goes through the CSV reader, so that a table means what its file would."""
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="bellvec")
        path = Path(self._folder.name, name + ".csv")
        table.to_csv(path, index=all(table.index.names) and not set(table.index.names) & set(table.columns))
        return str(path)

    def _policy(self, policy: Any) -> str:
        if isinstance(policy, Result):
            if not policy._is_numbered() or self._words[0] == "fit":
                return self._table(policy.to_frame(), "policy")
            policy = policy.policy
        array = np.asarray(policy)
        random = array.dtype.kind == "f"
        if self._words[0] == "fit" or array.ndim - random not in (1, 2):
            raise ValueError(
                "a policy is a result, a file or a table. Except in 'fit', it can also be integers shaped (S,) or "
                "(H, S), or probabilities shaped (S, A) or (H, S, A)"
            )
        policies = java_class("model.Policy")
        try:
            if random:
                self._java.give("policy", policies.random(jpype.JArray.of(_arrays.reals(array, "the policy"))))
            else:
                self._java.give("policy", policies.of(jpype.JArray.of(_arrays.indices(array, "the policy"))))
        except jpype.JClass("java.lang.IllegalArgumentException") as failure:
            raise ValueError(str(failure.getMessage())) from None
        return "policy"

    def _texts(self, key: str, value: Any) -> list[str]:
        """The values of an option, which is repeated for each."""
        if isinstance(value, os.PathLike):
            return [_absolute(value)]
        if _is_table(value):
            return [self._table(value, key)]
        if key == "candidate":
            models = value if isinstance(value, list) else [value]
            return [self._model(model, f" of candidate {i + 1}") for i, model in enumerate(models)]
        if isinstance(value, str):
            is_file = key in _ALWAYS_FILES or key.endswith("_out") or (key in _PERHAPS_FILES and Path(value).is_file())
            return [_absolute(value) if is_file else value]
        if key == "policy":
            return [self._policy(value)]
        if key in _VECTORS:
            vector = _arrays.reals(value, key)
            if vector.ndim != 1:
                raise ValueError(f"{key} needs one number for each state, and its shape is {vector.shape}")
            self._java.give(key, jpype.JArray.of(vector))
            return [key]
        if isinstance(value, Mapping):
            return [f"{name}={item}" for name, item in value.items()]
        if key in _STATE_SETS and np.asarray(value).dtype == np.bool_:
            return [",".join(map(str, np.flatnonzero(value)))]
        if key == "rewards":
            raise ValueError("rewards is a name, a file or a table. An array of rewards is part of the model: (P, R)")
        texts = [str(item) for item in value] if np.iterable(value) else [str(value)]
        return [",".join(texts)] if key in _WITH_COMMAS else texts

    def run(self, progress: Progress) -> Result:
        try:
            for key, value in self._options.items():
                flag = "--" + key.replace("_", "-")
                if value is True and key.endswith("out"):
                    raise ValueError(f"{key} takes the name of a file to write")
                if isinstance(value, bool | np.bool_):
                    self._words += [flag] * bool(value)
                elif value is not None:
                    self._words += [f"{flag}={text}" for text in self._texts(key, value)]
            self._run(Display(progress))
            return self._result()
        finally:
            if self._folder:
                self._folder.cleanup()

    def _run(self, display: Display) -> None:
        try:
            self._java.start(self._words)
            while not self._java.hasEnded(_POLL_MILLISECONDS):
                display.show(str(self._java.task()), float(self._java.fraction()))
        finally:
            # Java must be done with the arrays before Python may free them.
            self._java.stop()
            display.clear()

    def _result(self) -> Result:
        if self._world and self._world.failure:
            raise self._world.failure
        messages = self._without_folder(self._java.messages()).splitlines()
        messages = [line.removeprefix("bellvec: ") for line in messages]
        if not (output := self._without_folder(self._java.output())):
            kind = ValueError if self._java.status() == _BAD_INPUT else OSError if len(messages) == 1 else RuntimeError
            raise kind("\n".join(messages))
        for message in messages:
            warnings.warn(message, RuntimeWarning, stacklevel=4)
        fields = json.loads(output)
        result = Result(fields, _named(self._java.arrays()))
        if "solutions" in fields:
            parts = zip(fields["solutions"], self._java.arraysOfParts(), strict=True)
            vars(result)["solutions"] = [Result(part, _named(arrays)) for part, arrays in parts]
        return result

    def _without_folder(self, text: object) -> str:
        return str(text).replace(self._folder.name + os.sep, "") if self._folder else str(text)


def _named(java_map: Any) -> dict[str, Any]:
    return {str(name): value for name, value in java_map.items()}


def _is_table(value: object) -> bool:
    return hasattr(value, "to_csv") and hasattr(value, "columns")


def _absolute(path: Any) -> str:
    """The JVM keeps the working folder that it started in."""
    return str(Path(path).expanduser().absolute())

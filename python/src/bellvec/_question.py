"""Repeats a small solve without the command, for loops over rewards."""

from typing import Any

import jpype
import numpy as np

from ._call import Call
from ._held import Held
from ._jvm import java_class
from ._result import Result

#: Their values are plain numbers, so equal keywords ask the same question.
_PLAIN = {"discount", "horizon", "temperature", "minimize", "tolerance", "threads"}
_FIGURES = ("value", "error_bound", "policy_loss_bound", "iterations", "solve_seconds")


def repeated(model: Any, options: dict[str, Any]) -> Result | None:
    """None leaves it to the command, which answers a question the first time and whenever it has something to say."""
    asked: Question | None = model._rows.question if isinstance(model, Held) else None
    if asked is None or asked.key != _key(model, options):
        return None
    return asked.again(model, options.get("warm_start"))


def remember(model: Any, options: dict[str, Any], call: Call, result: Result) -> None:
    if (key := _key(model, options)) is not None and call.arguments.is_brief() and not call.has_warned:
        model._rows.question = Question(key, result)


def _key(model: Any, options: dict[str, Any]) -> list[Any] | None:
    if not isinstance(model, Held):
        return None
    plain = [
        (name, type(value), value) for name, value in options.items() if name != "warm_start" and value is not None
    ]
    if all(name in _PLAIN and isinstance(value, int | float) for name, _, value in plain):
        # The model's own rewards may be costs, or have a name.
        return [model._open is model._rows, model.name, *plain]
    return None


class Question:
    """Keeps what all its answers share, and no model."""

    def __init__(self, key: list[Any], first: Result) -> None:
        self.key = key
        self._java = java_class("cli.Question")(first._arrays)
        self._values, self._policy = first.values.shape, first.policy.shape
        self._is_random = first.policy.dtype.kind == "f"
        self._policy_at = len(_FIGURES) + first.values.size
        self._size = self._policy_at + first.policy.size
        own = (*_FIGURES, "values", "policy", "_owner", "_arrays")
        self._shared = {name: value for name, value in vars(first).items() if name not in own}
        self._lists = {name: tuple(value) for name, value in self._shared.items() if isinstance(value, list)}

    def again(self, model: Held, warm_start: Any) -> Result | None:
        earlier, start = None, 0
        if isinstance(warm_start, Result) and "pairs" in warm_start._later:
            theirs, ours = warm_start._labels["state"], self._shared["_labels"]["state"]
            if theirs is not ours and theirs != ours:
                return None
            earlier, warm_start = warm_start._arrays, warm_start.values
        if warm_start is not None:
            if type(warm_start) is not np.ndarray or warm_start.dtype != float or len(self._values) > 1:
                return None
            if warm_start.shape != self._values or not warm_start.flags.carray:
                return None
            start = warm_start.ctypes.data
        out = np.empty(self._size)
        try:
            arrays = self._java.ask(model._open.java, start, earlier, out.ctypes.data, out.nbytes)
        except jpype.JException:
            return None
        return None if arrays is None else self._result(out, arrays, model)

    def _result(self, out: Any, arrays: Any, model: Held) -> Result:
        result = Result.__new__(Result)
        fields = vars(result)
        fields.update(self._shared)
        for name, items in self._lists.items():
            fields[name] = list(items)
        fields.update(zip(_FIGURES, out[: len(_FIGURES)].tolist(), strict=True))
        fields.update(iterations=int(fields["iterations"]), load_seconds=0.0, _arrays=arrays, _owner=model._open)
        result.values = out[len(_FIGURES) : self._policy_at].reshape(self._values)
        policy = out[self._policy_at :].reshape(self._policy)
        if self._is_random:
            result.policy = policy
        else:
            result._keep("policy", policy.astype(np.int32))
        return result

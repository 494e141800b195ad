"""Waits for the report of a call in Java, and turns it into warnings and a result."""

import json
from collections.abc import Callable
from typing import Any

from . import _errors, _jobs
from ._callbacks import Callbacks
from ._progress import Display, Progress
from ._result import Result


def awaited(
    call: Any, job: Any, is_brief: bool, progress: Progress, callbacks: Callbacks, reword: Callable[[object], str] = str
) -> Any:
    outcome = _jobs.finish(job, is_brief=True) if is_brief else _watch(call, job, Display(progress), callbacks)
    if callbacks.failure is not None:
        raise callbacks.failure
    if outcome is None:
        error = _errors.of_java(job.failure())
        raise type(error)(reword(error))
    return json.loads(reword(outcome))


def _watch(call: Any, job: Any, display: Display, callbacks: Callbacks) -> Any:
    def may_go_on() -> bool:
        display.show(str(call.task()), float(call.fraction()))
        # A study would go on with its other runs after a failure.
        return callbacks.failure is None

    try:
        return _jobs.finish(job, is_brief=False, may_go_on=may_go_on)
    finally:
        display.clear()


def to_result(
    report: Any, arrays: Any, kind: type[Result], owner: Any, first_action: int, options: dict[str, Any]
) -> Result:
    shared = first_action, owner, bool(options.get("temperature"))
    result = kind(report["fields"], arrays, report["arrays"], *shared)
    if (listed := report["fields"].get("solutions", report["fields"].get("corners"))) is not None:
        # The arrays of a curve's only corner are not in a part of their own.
        parts = [(arrays.part(index), names) for index, names in enumerate(report["parts"])]
        vars(result)["solutions"] = [
            Result(fields, *part, *shared)
            for fields, part in zip(listed, parts or [(arrays, report["arrays"])][: len(listed)], strict=True)
        ]
    return result

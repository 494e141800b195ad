"""Runs one command in the JVM, and turns its report into a result."""

import json
import warnings
from typing import Any

from . import _errors, _jobs
from ._arguments import Arguments
from ._held import Open
from ._jvm import java_class
from ._progress import Display, Progress
from ._result import Result


class Call:
    def __init__(self, command: str, options: dict[str, Any]) -> None:
        self._java = java_class("cli.Call")()
        self.arguments = Arguments(self._java, command, options)
        self.has_warned = False

    def with_models(self, *models: Any) -> "Call":
        self.arguments.add_models(*models)
        return self

    def with_file(self, file: Any, name: str) -> "Call":
        self.arguments.add_file(file, name)
        return self

    def run(self, progress: Progress, kind: type[Result] = Result) -> Result:
        try:
            self.arguments.add_options()
            return self._result(self._report(progress), kind)
        except BaseException:
            if (kept := self._java.kept()) is not None:
                kept.close()
            raise
        finally:
            self.arguments.close()

    def _report(self, progress: Progress) -> Any:
        given = self.arguments
        is_brief = given.is_brief()
        job = self._java.job(given.line(), is_brief)
        outcome = _jobs.finish(job, is_brief=True) if is_brief else self._watch(job, Display(progress))
        if given.callbacks.failure is not None:
            raise given.callbacks.failure
        if outcome is None:
            error = _errors.of_java(job.failure())
            raise type(error)(given.without_folder(error))
        return json.loads(given.without_folder(outcome))

    def _watch(self, job: Any, display: Display) -> Any:
        def may_go_on() -> bool:
            display.show(str(self._java.task()), float(self._java.fraction()))
            # A study would go on with its other runs after a failure.
            return self.arguments.callbacks.failure is None

        try:
            return _jobs.finish(job, is_brief=False, may_go_on=may_go_on)
        finally:
            display.clear()

    def _result(self, report: Any, kind: type[Result]) -> Result:
        given, arrays = self.arguments, self._java.arrays()
        for message in *report["warnings"], *given.remarks():
            self.has_warned = True
            warnings.warn(message, RuntimeWarning, stacklevel=4)
        owner = Open(self._java.kept(), given.held) if report["keepsModel"] else given.held
        result = kind(report["fields"], arrays, report["arrays"], given.first_action, owner)
        result._is_logit = given.has_temperature
        if given.worlds and kind is Result:
            result._labels |= given.worlds[0].labels()
        if (listed := report["fields"].get("solutions", report["fields"].get("corners"))) is not None:
            # The arrays of a curve's only corner are not in a part of their own.
            parts = [(arrays.part(index), names) for index, names in enumerate(report["parts"])]
            vars(result)["solutions"] = [
                Result(fields, *part, given.first_action, owner)
                for fields, part in zip(listed, parts or [(arrays, report["arrays"])][: len(listed)], strict=True)
            ]
            for solution in result.solutions:
                solution._is_logit = given.has_temperature
        return result

"""Runs one command in the JVM."""

from typing import Any

from . import _caller, _reports
from ._arguments import Arguments
from ._held import Open
from ._jvm import java_class
from ._progress import Progress
from ._result import Result


class Call:
    def __init__(self, command: str, options: dict[str, Any]) -> None:
        self._java = java_class("cli.Call")()
        self._options = options
        self.arguments = Arguments(self._java, command, options)

    def with_models(self, *models: Any) -> "Call":
        self.arguments.add_models(*models)
        return self

    def with_file(self, file: Any, name: str) -> "Call":
        self.arguments.add_file(file, name)
        return self

    def run(self, progress: Progress, kind: type[Result] = Result) -> Result:
        try:
            self.arguments.add_options()
            return self._result(progress, kind)
        except BaseException:
            if (kept := self._java.kept()) is not None:
                kept.close()
            raise
        finally:
            self.arguments.close()

    def _result(self, progress: Progress, kind: type[Result]) -> Result:
        given, is_brief = self.arguments, self.arguments.is_brief()
        job = self._java.job(given.line(), is_brief)
        report = _reports.awaited(self._java, job, is_brief, progress, given.callbacks, given.without_folder)
        _caller.warn(*report["warnings"], *given.remarks())
        owner = Open(self._java.kept(), given.held) if report["keepsModel"] else given.held
        result = _reports.to_result(report, self._java.arrays(), kind, owner, given.first_action, self._options)
        if given.worlds and kind is Result:
            result._labels |= given.worlds[0].labels()
        return result

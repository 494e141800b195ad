"""Records a problem's statements, and repeats them to Java's builder when a model is wanted."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from ._caller import callers_line
from ._jvm import java_class
from ._problem_faults import refusals
from ._problem_tables import Table
from ._problem_variables import Variable


@dataclass(frozen=True)
class _Call:
    line: str
    #: An event, or None for the builder.
    receiver: object
    method: str
    arguments: tuple[Any, ...]
    #: The variable or event that stands for what it returns.
    result: object

    def repeat(self, made: dict[object, Any]) -> None:
        arguments = [
            given.to_java(made) if isinstance(given, Table) else made[given] if isinstance(given, Variable) else given
            for given in self.arguments
        ]
        with refusals(lambda message: f"{message} ({self.line})"):
            result = getattr(made[self.receiver], self.method)(*arguments)
        if self.result is not None:
            made[self.result] = result


class Script:
    """A builder serves one model only, but a problem may grow after it is solved."""

    def __init__(self) -> None:
        self._calls: list[_Call] = []
        self._model: Any = None

    def add(self, method: str, *arguments: Any, receiver: object = None, result: object = None) -> None:
        self._calls.append(_Call(callers_line(), receiver, method, arguments, result))
        self._model = None

    def count(self, receiver: object, method: str, *first: str) -> int:
        """How many calls there have been of a method, with these first arguments."""
        return sum(
            call.receiver is receiver and call.method == method and call.arguments[: len(first)] == first
            for call in self._calls
        )

    def model(self) -> Any:
        if self._model is None:
            calls = list(self._calls)
            try:
                with refusals(self._reworded):
                    self._model = java_class("structured.lookup.ForeignProblem").toModel(partial(_define, calls))
            finally:
                # Java keeps the function until its next collection, and that must not keep the tables.
                calls.clear()
        return self._model

    def _reworded(self, message: str) -> str:
        """The engine knows neither the lines of the formulas nor Python's spelling."""
        lines: dict[str, list[str]] = {}
        for call in self._calls:
            for table in call.arguments:
                if isinstance(table, Table):
                    lines.setdefault(table.subject, []).append(call.line)
        for subject, found in lines.items():
            if len(found) == 1:
                place = f"{subject} ({found[0]})"
                message = place.join(re.split(re.escape(subject) + "(?= is | reads | needs )", message))
        return message.replace("postDecision(", "post_decision(")


def _define(calls: list[_Call], builder: Any) -> None:
    made: dict[object, Any] = {None: builder}
    for call in calls:
        call.repeat(made)

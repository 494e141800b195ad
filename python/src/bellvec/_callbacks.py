"""Python functions that Java calls."""

from collections.abc import Callable
from typing import Any

import jpype


class Callbacks:
    """Keeps what one of them raised, which Java would only wrap."""

    def __init__(self) -> None:
        self.failure: BaseException | None = None

    def guarded(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def call(argument: Any) -> Any:
            try:
                return function(argument)
            except jpype.JException:
                raise
            except BaseException as failure:
                self.failure = failure
                raise

        return call

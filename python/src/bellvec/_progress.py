"""Shows how far a long command has come."""

import sys
import time
from collections.abc import Callable

Progress = bool | Callable[[str, float], object] | None

_QUIET_SECONDS = 0.7


class Display:
    """One line on standard error, by default only in a terminal or a notebook."""

    def __init__(self, progress: Progress) -> None:
        watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._progress = watched if progress is None else progress
        self._started = time.monotonic()
        self._line = ""

    def show(self, task: str, fraction: float) -> None:
        if task and callable(self._progress):
            self._progress(task, fraction)
        elif task and self._progress and time.monotonic() - self._started > _QUIET_SECONDS:
            self._write(f"{task} {fraction:.0%}")

    def clear(self) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        if line != self._line:
            print(f"\r{line.ljust(len(self._line))}\r", end="", file=sys.stderr, flush=True)
            self._line = line

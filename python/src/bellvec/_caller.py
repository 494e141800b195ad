"""Finds the line of the user's program that has called this package."""

import inspect
import warnings
from pathlib import Path
from types import FrameType


def _outside() -> tuple[FrameType | None, int]:
    """The innermost frame outside this package, and how many lie inside."""
    frame, inside = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, inside = frame.f_back, inside + 1
    return frame, inside


def callers_line() -> str:
    frame, _ = _outside()
    return f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}" if frame else "?"


def warn(*messages: str) -> None:
    """Each names that line."""
    for message in messages:
        warnings.warn(message, RuntimeWarning, stacklevel=_outside()[1])

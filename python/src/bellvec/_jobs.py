"""Waits for work in Java, and stops it at Ctrl-C."""

from collections.abc import Callable
from typing import Any

_POLL_MILLISECONDS = 100


def finish(job: Any, *, is_brief: bool, may_go_on: Callable[[], bool] = lambda: True) -> Any:
    """Gives the job's outcome, or None if it failed."""
    if is_brief:
        return job.start()
    try:
        job.start()
        while not job.hasEnded(_POLL_MILLISECONDS) and may_go_on():
            pass
    finally:
        # Java must be done with the arrays before Python may free them.
        job.stop()
    return job.outcome()

"""Waits for work in Java, and stops it at Ctrl-C."""

from collections.abc import Callable
from typing import Any

_POLL_MILLISECONDS = 100
#: With no other options, the work is bounded by the size of the model and the horizon.
_BRIEF = {"discount", "horizon", "temperature", "minimize", "tolerance", "policy", "start", "threads"}
_BRIEF |= {"start_distribution", "terminal_values", "warm_start"}
_BRIEF_TRANSITIONS = 20_000
_BRIEF_HORIZON = 1000


def is_brief(transitions: float, options: dict[str, Any]) -> bool:
    """Whether planning is sure to end too soon for Ctrl-C or progress to matter."""
    horizon = options.get("horizon", 0)
    return (
        transitions <= _BRIEF_TRANSITIONS
        and options.keys() <= _BRIEF
        and isinstance(options.get("discount", 1), int | float)
        and isinstance(horizon, int)
        and horizon <= _BRIEF_HORIZON
    )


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

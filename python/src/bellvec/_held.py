"""Keeps a model open in Java for as long as Python refers to it."""

import os
import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Open:
    """Closes Java's ``HeldModel`` when it is dropped, since Java's collector does not feel the model's memory."""

    def __init__(self, java: Any, *needs: object) -> None:
        self.java = java
        #: What it shares its transitions with.
        self._needs = needs
        # In a cycle, JPype may have let go of the object before a __del__ runs.
        self.close = weakref.finalize(self, _close, java, os.getpid())
        self.close.atexit = False  # type: ignore[misc, unused-ignore]


def _close(java: Any, process: int) -> None:
    if process == os.getpid():
        java.close()


@dataclass(frozen=True)
class Source:
    """What Python knows of a model from the form that it came in."""

    #: Where an environment's actions start.
    first_action: int = 0
    #: Then 2.0 may be a label.
    is_file: bool = False
    #: That of a ``DiscreteDP``.
    discount: float | None = None
    #: The state and the action of each reward, where those came as a list.
    pairs: tuple[NDArray[np.int32], NDArray[np.int32]] | None = None


class Held:
    """The part of a ``Model`` that a call uses."""

    name: str
    transitions: int
    _open: Open
    #: The owner of the transitions. A loop of ``with_rewards`` keeps only this, and not all the earlier rewards.
    _rows: Open
    _source: Source

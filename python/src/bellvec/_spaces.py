"""Numbers the values of a Gymnasium space."""

import math
from itertools import product
from typing import Any

import numpy as np

from ._labels import text


class Numbering:
    """The values of a ``Discrete``, a ``Tuple`` of those or a ``MultiDiscrete``, with the last part fastest."""

    def __init__(self, digits: list[range], *, is_scalar: bool) -> None:
        self._digits = digits
        self._is_scalar = is_scalar
        self.size = math.prod(map(len, digits))

    def number(self, value: Any) -> int | None:
        """None for a value outside the space."""
        parts = np.ravel(value).tolist()
        if len(parts) != len(self._digits):
            return None
        number = 0
        for part, digit in zip(parts, self._digits, strict=True):
            if part not in digit:
                return None
            number = number * len(digit) + digit.index(part)
        return number

    def names(self) -> list[str] | int:
        """Or their number, if they count from 0."""
        if not self._is_scalar:
            return [text(value) for value in product(*self._digits)]
        return self.size if self._digits[0].start == 0 else [str(value) for value in self._digits[0]]


def values_of(space: Any) -> range | None:
    """Those of a ``Discrete``."""
    if not hasattr(space, "n") or space.shape != ():
        return None
    first = int(getattr(space, "start", 0))
    return range(first, first + int(space.n))


def numbering_of(space: Any) -> Numbering | None:
    if values := values_of(space):
        return Numbering([values], is_scalar=True)
    if hasattr(space, "nvec"):
        ends = zip(space.start.ravel().tolist(), space.nvec.ravel().tolist(), strict=True)
        return Numbering([range(first, first + size) for first, size in ends], is_scalar=False)
    parts = getattr(space, "spaces", None)
    digits = [values_of(part) for part in parts] if isinstance(parts, tuple) else [None]
    return None if None in digits else Numbering([digit for digit in digits if digit], is_scalar=False)

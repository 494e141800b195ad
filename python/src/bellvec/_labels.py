"""Spells Python's values as labels, and finds them among a model's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import jpype
import numpy as np

from ._jvm import java_class


def text(value: Any) -> str:
    """Values that are equal in Python, such as 2, 2.0 and ``np.int64(2)``, are one label."""
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, float | np.floating):
        return str(value + 0.0).removesuffix(".0")
    if isinstance(value, tuple | list | np.ndarray):
        return str(_builtin(value))
    return str(value)


def _builtin(value: Any) -> Any:
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, tuple | list):
        return (tuple if isinstance(value, tuple) else list)(map(_builtin, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_missing(value: Any) -> bool:
    return value is None or type(value).__name__ in ("NAType", "NaTType") or (np.isscalar(value) and value != value)


def is_integer(label: str) -> bool:
    return re.fullmatch(r"-?\d+", label) is not None


def java_labels(names: Sequence[str] | int) -> Any:
    """From the names, or from their number if they count from 0."""
    labels = java_class("model.Labels")
    if isinstance(names, int):
        return labels.numbered(names)
    if all(name == str(number) for number, name in enumerate(names)):
        return labels.numbered(len(names))
    named = labels.of(jpype.JClass("java.util.Arrays").asList(jpype.JString[:](list(names))))
    return named if any(map(is_integer, names)) else named.orNumbers()


def names_of(labels: Any) -> list[str]:
    return str(java_class("cli.Call").names(labels)).split("\0")


class Labels:
    """The states or the actions of a loaded model."""

    def __init__(self, java: Any, kind: str) -> None:
        self.java = java
        self.kind = kind
        self.size = int(java.size())
        self.is_numbered = bool(java.isNumbered())
        self._has_parts = not java.parts().isEmpty()

    def name(self, index: int) -> str:
        return str(self.java.name(index))

    def find(self, key: Any, parts: Sequence[Any] = ()) -> int | None:
        """The ``parts`` are the names of a tuple's items, where it has some."""
        for spelling in self._spellings(key, parts):
            if (index := int(self.java.indexOf(spelling).orElse(-1))) >= 0:
                return index
        # A problem's variable that was declared with Booleans has the points 0 and 1.
        items = key if isinstance(key, tuple | list) else [key]
        if not (self._has_parts and any(isinstance(item, bool | np.bool_) for item in items)):
            return None
        return self.find(tuple(int(item) if isinstance(item, bool | np.bool_) else item for item in items), parts)

    def _spellings(self, key: Any, parts: Sequence[Any]) -> Iterator[str]:
        if self._has_parts and isinstance(key, tuple) and len(parts) == len(key) and all(parts):
            yield ",".join(f"{part}={text(item)}" for part, item in zip(parts, key, strict=True))
            return
        yield (usual := text(key).strip())
        if isinstance(key, tuple | list):
            yield "(" + ",".join(map(text, key)) + ")"
            yield str(key)
        elif is_integer(usual):
            yield usual + ".0"
        else:
            yield usual.removesuffix(".0")

    def index(self, key: Any, user: str, parts: Sequence[Any] = ()) -> int:
        if (found := self.find(key, parts)) is None:
            own = [str(part.name()) for part in self.java.parts()]
            if own and (odd := [part for part in parts if part and part not in own]):
                raise ValueError(f"{user}: the {self.kind}s have no part '{odd[0]}'. Theirs are {', '.join(own)}")
            raise ValueError(
                f"{user}: the model has no {self.kind} '{text(key)}'. Its {self.kind}s run from '{self.name(0)}' to "
                f"'{self.name(self.size - 1)}'. An index or a key is a label, and only a NumPy array goes by position"
            )
        return found

    def indices(self, keys: Iterable[Any], user: str, parts: Sequence[Any] = ()) -> list[int]:
        """Of keys that must be distinct."""
        found: dict[int, None] = {}
        for key in keys:
            if (index := self.index(key, user, parts)) in found:
                raise ValueError(f"{user}: the {self.kind} '{text(key)}' comes twice")
            found[index] = None
        return list(found)

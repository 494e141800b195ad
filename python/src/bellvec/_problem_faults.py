"""Words what goes wrong while a problem is stated."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import jpype

from ._jvm import java_class

_SCALARS = "Its arguments are arrays, so use NumPy's functions, such as np.exp for math.exp and .astype(int) for int"
#: By a part of the message that Python or NumPy gives.
_ADVICE = {
    "truth value of an array": (
        "Its arguments are arrays. Write np.where(c, a, b) for 'a if c else b', (a) & (b), (a) | (b) and ~(a) for "
        "'and', 'or' and 'not', and np.minimum and np.maximum for min and max"
    ),
    "arrays can be converted to": _SCALARS,
    "doesn't define __round__": _SCALARS,
    "unhashable type": "Its arguments are arrays, so look values up in an array, or use np.select",
    "out of bounds for axis": "It is called on every combination, even those that are ruled out, so clip the index",
    "used as indices must be": "An index must be an integer, so give its variable integers as points",
    "inhomogeneous shape": "Each argument has an axis of its own. Use np.broadcast_arrays, or read a list of variables",
    "'Variable'": "To read a variable, make it the default of an argument, as in 'lambda x=variable: ...'",
}


def of_formula(subject: str, failure: Exception) -> ValueError:
    message = str(failure).strip()
    advice = next((f". {advice}" for sign, advice in _ADVICE.items() if sign in message), "")
    return ValueError(f"{subject} raises {type(failure).__name__}: {message.split('. Use a.any()')[0]}{advice}")


@contextmanager
def refusals(reword: Callable[[str], str] = str) -> Iterator[None]:
    """Raises the engine's refusals as Python's errors."""
    too_large = java_class("common.MemoryLimitException")
    try:
        yield
    except too_large as refusal:
        raise MemoryError(reword(str(refusal.getMessage()))) from None
    except jpype.JClass("java.lang.OutOfMemoryError"):
        raise MemoryError(reword("There is not enough memory. BELLVEC_OPTS=-Xmx... sets the Java heap")) from None
    except jpype.JClass("java.lang.IllegalArgumentException") as refusal:
        raise ValueError(reword(str(refusal.getMessage()))) from None

"""Races the manual's examples from economics against their twins: python bench/economics.py [NAME...]

Each side is a whole program that leaves its `answer`. They take turns for half a minute, which the JVM
needs to compile code that runs only once in each. The best runs count.
"""

import contextlib
import io
import re
import sys
import time
from pathlib import Path

import numpy as np

CHECKOUT = Path(__file__).parents[1]
#: By the name of the twin: the page and the heading of the example, and how closely the answers must agree.
EXAMPLES = {
    "aiyagari": ("python.md", "An Aiyagari equilibrium", 2e-6),
    "rust": ("logit.md", "Rust's nested fixed point", 1e-4),
}


def example(page, heading):
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    return re.search(f"# {heading}\n.*?```python\n(.*?)```", text, re.DOTALL)[1]


def size(program):
    """Its lines and characters of code."""
    lines = [line.partition("#")[0].strip() for line in re.sub('(?s)""".*?"""', "", program).splitlines()]
    return f"{sum(map(bool, lines))} lines, {sum(map(len, lines))} characters"


def run(program):
    names, started = {}, time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        exec(program, names)
    return time.perf_counter() - started, np.asarray(names["answer"])


def race(name):
    page, heading, tolerance = EXAMPLES[name]
    ours, theirs = example(page, heading), (CHECKOUT / "bench/twins" / f"{name}.py").read_text(encoding="utf-8")
    runs, started = [], time.monotonic()
    while len(runs) < 5 or time.monotonic() - started < 30:
        runs.append((run(ours), run(theirs)))
    our_seconds, their_seconds = (min(seconds for seconds, _ in side) for side in zip(*runs, strict=True))
    gap = max(np.abs(mine[1] - twins[1]).max() for mine, twins in runs)
    print(
        f"| {heading} | {their_seconds:.3g} s; {size(theirs)} | {our_seconds:.3g} s; {size(ours)} "
        f"| {their_seconds / our_seconds:.1f} | {gap:.0e} |",
        flush=True,
    )
    return gap <= tolerance


if __name__ == "__main__":
    print("| Example | Its twin | bellvec | Ratio | Difference |\n|---|---|---|---|---|")
    agreed = [race(name) for name in sys.argv[1:] or EXAMPLES]
    sys.exit(0 if all(agreed) else "the answers differ")

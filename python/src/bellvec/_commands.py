"""The commands that learn, fit, convert and describe, as functions."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from . import _learning
from ._call import Call
from ._keywords import (
    Axes,
    Columns,
    Constants,
    File,
    Kernels,
    Names,
    Range,
    Regret,
    Seeds,
    Size,
    State,
    States,
    Table,
    Vector,
    given,
    with_own_discount,
)
from ._progress import Progress
from ._result import Result
from ._study import StudyResult
from ._world import Stepped


def fit(
    log: Table,
    *,
    discount: float | None = None,
    horizon: int | None = None,
    total: bool = False,
    minimize: bool = False,
    minimise: bool = False,
    until: States | None = None,
    last_row: str | None = None,
    reward_range: Range | None = None,
    delta: float | None = None,
    pessimism: float | None = None,
    thin: int | None = None,
    seed: int | None = None,
    maximize: bool = False,
    policy: Any = None,
    features: Any = None,
    out: File | None = None,
    model_out: File | None = None,
    coverage_out: File | None = None,
    plot: File | None = None,
    columns: Columns | None = None,
    start: State | None = None,
    start_distribution: Vector | None = None,
    threads: int | None = None,
    kernels: Kernels | None = None,
    progress: Progress = None,
) -> Result:
    """Finds a cautious policy, with its ``lower_bound`` and an ``approximate`` interval, from a log."""
    return Call("fit", given(locals(), "log")).with_file(log, "log").run(progress)


def learn(
    model: Any,
    *,
    agent: Any = None,
    horizon: str | None = None,
    episodes: int | None = None,
    samples: int | None = None,
    discount: float | None = None,
    minimize: bool = False,
    minimise: bool = False,
    noise: str | None = None,
    features: Any = None,
    maximize: bool = False,
    candidate: Any = None,
    seed: int | None = None,
    regret: Regret | None = None,
    final_policy: str | None = None,
    out: File | None = None,
    plot: File | None = None,
    policy_out: File | None = None,
    columns: Columns | None = None,
    start: State | None = None,
    start_distribution: Vector | None = None,
    const: Constants | None = None,
    row_tolerance: float | None = None,
    memory_limit: Size | None = None,
    transitions: str | None = None,
    rewards: Table | None = None,
    axes: Axes | None = None,
    matrix_free: bool = False,
    threads: int | None = None,
    kernels: Kernels | None = None,
    reward_range: Any = None,
    bounds: Any = None,
    progress: Progress = None,
) -> Result:
    """Runs an agent, and gives its ``regret``, its ``curve`` and its final ``policy``.

    The agent is a name, a ``.java`` file, or your own: an object with ``policy()`` and ``update(episode)``, or with
    ``act`` and ``observe``, or a class or function that makes one from the task.

    In a Gymnasium environment without a true transition table, or with ``regret="none"``, the agent calls its own
    ``step``, and no regret is measured. That needs ``reward_range=(low, high)``, unless the table shows it.
    """
    options = given(locals())
    models = _learning.settle([model], options)
    options = with_own_discount(model, options) if "samples" in options else options
    return Call("learn", options).with_models(*models).run(progress)


def compare(
    *models: Any,
    out: File,
    agent: Any = None,
    horizon: int | str | Sequence[int] | None = None,
    episodes: int | None = None,
    samples: int | None = None,
    discount: float | None = None,
    minimize: bool = False,
    minimise: bool = False,
    noise: str | None = None,
    features: Any = None,
    maximize: bool = False,
    candidate: Any = None,
    method: Names | None = None,
    seeds: Seeds | None = None,
    tuning_seeds: Seeds | None = None,
    regret: Regret | None = None,
    figures: Names | None = None,
    figure_size: str | None = None,
    title: str | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
    label: Names | Mapping[str, str] | None = None,
    columns: Columns | None = None,
    start: State | None = None,
    start_distribution: Vector | None = None,
    const: Constants | None = None,
    row_tolerance: float | None = None,
    memory_limit: Size | None = None,
    transitions: str | None = None,
    rewards: Table | None = None,
    axes: Axes | None = None,
    matrix_free: bool = False,
    master: str | None = None,
    threads: int | None = None,
    kernels: Kernels | None = None,
    reward_range: Any = None,
    bounds: Any = None,
    progress: Progress = None,
) -> StudyResult:
    """Runs agents on models over many seeds. It writes a report to the folder ``out``, and gives ``to_frame()``.

    Models and agents are those of ``learn``, but your own agent must be a class or function, since each run needs a
    fresh one. ``seeds`` is a count, or a range such as ``range(101, 121)``.
    """
    options = given(locals(), "models")
    settled = _learning.settle(_learning.unpacked(models), options)
    own = _learning.own_agents(options)
    if made := [each.name for each in own if each.is_object]:
        raise TypeError(f"each run needs a fresh {made[0]}. Give its class, or a function that makes one")
    if own or any(isinstance(model, Stepped) for model in settled):
        if options.get("master") is not None:
            raise ValueError("an agent or an environment in Python cannot run on a cluster")
        # Threads would only wait for the interpreter's lock, and the user's code may share state.
        options["threads"] = options.get("threads") or 1
    return cast(StudyResult, Call("compare", options).with_models(*settled).run(progress, StudyResult))._read_tables()


def convert(
    model: Any,
    out: File,
    *,
    maximize: bool = False,
    columns: Columns | None = None,
    start: State | None = None,
    start_distribution: Vector | None = None,
    const: Constants | None = None,
    row_tolerance: float | None = None,
    memory_limit: Size | None = None,
    transitions: str | None = None,
    rewards: Table | None = None,
    axes: Axes | None = None,
    matrix_free: bool = False,
    threads: int | None = None,
    kernels: Kernels | None = None,
    progress: Progress = None,
) -> Result:
    """Writes a model to a file, in the format that the name's ending gives."""
    return Call("convert", given(locals(), "out")).with_models(model).with_file(out, "out").run(progress)


def info(
    model: Any = None,
    *,
    maximize: bool = False,
    columns: Columns | None = None,
    start: State | None = None,
    start_distribution: Vector | None = None,
    const: Constants | None = None,
    row_tolerance: float | None = None,
    memory_limit: Size | None = None,
    transitions: str | None = None,
    rewards: Table | None = None,
    axes: Axes | None = None,
    matrix_free: bool = False,
    threads: int | None = None,
    kernels: Kernels | None = None,
    progress: Progress = None,
) -> Result:
    """Checks and describes a model. Without one, it lists the built-in ``models`` and the ``agents``."""
    return Call("info", given(locals())).with_models(*([] if model is None else [model])).run(progress)

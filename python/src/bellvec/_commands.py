"""The commands of the ``bellvec`` program, as functions."""

import os
from collections.abc import Sequence
from typing import Any

from . import _arrays, _gymnasium
from ._arguments import gives_start
from ._call import Call
from ._outcomes import NoModelError
from ._progress import Progress
from ._result import Result

File = str | os.PathLike[str]


def solve(
    model: Any,
    *,
    discount: float | Sequence[float] | None = None,
    horizon: int | None = None,
    minimize: bool = False,
    tolerance: float | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Finds an optimal policy and its values, with a proven ``error_bound``.

    The model is a path, a built-in's name, a pandas table, a Gymnasium environment, a QuantEcon ``DiscreteDP``, or
    arrays: ``(P, R)``, ``(R, Q)`` or ``(R, Q, s_indices, a_indices)``. The other criteria are ``total=True``,
    ``average=True`` and ``reach=LABEL``. Several discounts give a list, ``solutions``. So does a sweep
    such as ``"Fleet.java:setup=20/40/60"``, where each has its ``parameters``.
    """
    options.update(discount=discount, horizon=horizon, minimize=minimize, tolerance=tolerance)
    return Call("solve", _discounted(model, options)).with_models(model).run(progress)


def evaluate(
    model: Any,
    policy: Any,
    *,
    discount: float | None = None,
    horizon: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Finds the values of a policy: an earlier result, a file, a table, a Series or dict by state, or an array."""
    options.update(policy=policy, discount=discount, horizon=horizon)
    return Call("evaluate", _discounted(model, options)).with_models(model).run(progress)


def verify(
    model: Any,
    values: Any,
    *,
    discount: float | None = None,
    horizon: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Proves an ``error_bound`` on values from elsewhere: a file, a table, a Series or dict by state, or an array."""
    options.update(values=values, discount=discount, horizon=horizon)
    return Call("verify", _discounted(model, options)).with_models(model).run(progress)


def simulate(
    model: Any,
    policy: Any,
    *,
    horizon: int | None = None,
    duration: float | None = None,
    episodes: int | None = None,
    seed: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Plays a policy many times. The result has the ``mean``, ``quantiles``, and all ``returns`` in ascending order.

    In continuous time, ``duration`` takes the place of ``horizon``.
    """
    options.update(policy=policy, horizon=horizon, duration=duration, episodes=episodes, seed=seed)
    return Call("simulate", _discounted(model, options)).with_models(model).run(progress)


def rules(
    model: Any,
    *,
    discount: float | None = None,
    horizon: int | None = None,
    leaves: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Gives a policy in at most ``leaves`` ``rules``, with its proven ``loss_bound`` and ``worst_loss_bound``."""
    options.update(discount=discount, horizon=horizon, leaves=leaves)
    return Call("rules", _discounted(model, options)).with_models(model).run(progress)


def fit(
    log: Any,
    *,
    discount: float | None = None,
    horizon: int | None = None,
    reward_range: tuple[float, float] | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Finds a cautious policy and its ``lower_bound`` from a file or a table of logged transitions."""
    options.update(discount=discount, horizon=horizon, reward_range=reward_range)
    return Call("fit", options).with_file(log, "log").run(progress)


def learn(
    model: Any,
    *,
    agent: str | None = None,
    horizon: int | None = None,
    episodes: int | None = None,
    seed: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Runs an agent, and gives its ``regret``, its ``curve`` and its final ``policy``.

    In a Gymnasium environment without a true transition table, or with ``regret="none"``, the agent calls its own
    ``step``, and no regret is measured. That needs ``reward_range=(low, high)``, unless the table shows it.
    """
    options.update(agent=agent, horizon=horizon, episodes=episodes, seed=seed)
    if not _gymnasium.is_environment(model):
        options = _discounted(model, options) if "samples" in options else options
        return Call("learn", options).with_models(model).run(progress)
    limit = _gymnasium.step_limit(model)
    if horizon is None and "samples" not in options:
        options["horizon"] = limit
    measures = options.get("regret") != "none"
    reward_range = options.pop("reward_range", None)
    try:
        pairs = _gymnasium.to_pairs(model, needs_start=measures and not gives_start(options))
    except NoModelError as why:
        if reward_range is None:
            raise ValueError(f"{why}. Give reward_range=(low, high): agents scale their bonuses by it") from None
    else:
        if measures:
            return Call("learn", options).with_models(pairs).run(progress)
        if reward_range is None:
            reward_range = pairs.arrays["rewards"].min(), pairs.arrays["rewards"].max()
    if limit is not None and horizon is not None and horizon > limit:
        raise ValueError(f"the horizon {horizon} is beyond the environment's limit of {limit} steps")
    if not measures:
        del options["regret"]
    return Call("learn", options).with_world(model, reward_range).run(progress)


def compare(
    *models: Any,
    out: File,
    agent: str | Sequence[str] | None = None,
    horizon: int | None = None,
    episodes: int | None = None,
    seeds: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Result:
    """Runs agents on models over many seeds. It writes a report to the folder ``out``, and gives ``entries``."""
    options.update(out=out, agent=agent, horizon=horizon, episodes=episodes, seeds=seeds)
    return Call("compare", options).with_models(*models).run(progress)


def convert(model: Any, out: File, *, progress: Progress = None, **options: Any) -> Result:
    """Writes a model to a file, in the format that the name's ending gives."""
    return Call("convert", options).with_models(model).with_file(out, "out").run(progress)


def info(model: Any = None, *, progress: Progress = None, **options: Any) -> Result:
    """Checks and describes a model. Without one, it lists the built-in ``models`` and the ``agents``."""
    return Call("info", options).with_models(*([] if model is None else [model])).run(progress)


def _discounted(model: Any, options: dict[str, Any]) -> dict[str, Any]:
    """A ``DiscreteDP``'s own discount counts unless the call has another, or a criterion without one."""
    others = (options.get(key) for key in ("discount", "discount_rate", "total", "until", "reach", "average"))
    if any(given is not None and given is not False for given in others):
        return options
    return options | {"discount": _arrays.own_discount(model)}

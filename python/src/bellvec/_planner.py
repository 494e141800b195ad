"""Calls the library's planner on a model in memory, with no command in between."""

import os
import time
from typing import Any, get_args

import jpype
import numpy as np

from . import _arrays, _caller, _errors, _jobs, _policies, _reports, _states, _tables
from ._call import Call
from ._callbacks import Callbacks
from ._jvm import java_class
from ._keywords import Kernels, Method
from ._model import Model
from ._progress import Progress
from ._result import Result
from ._states import STATE_SETS

#: Each keyword's type, and the group of options and the field that it sets in Java's ``PlannerCall``.
_FIELDS: dict[str, tuple[Any, str, str]] = {
    "discount_rate": (float, "criterion", "discountRate"),
    "horizon": (jpype.JInt, "criterion", "horizon"),
    "total": (bool, "criterion", "total"),
    "within": (float, "criterion", "within"),
    "average": (bool, "criterion", "average"),
    "per": (str, "criterion", "per"),
    "minimize": (bool, "criterion", "minimize"),
    "minimise": (bool, "criterion", "minimize"),
    "robust": (bool, "criterion", "robust"),
    "optimistic": (bool, "criterion", "optimistic"),
    "l1_radius": (float, "criterion", "radius"),
    "temperature": (float, "criterion", "temperature"),
    "method": (Method, "solver", "method"),
    "tolerance": (float, "solver", "tolerance"),
    "relative_tolerance": (float, "solver", "relativeTolerance"),
    "max_iterations": (jpype.JLong, "solver", "maxIterations"),
    "verify": (bool, "solver", "verify"),
    "explain": (bool, "solver", "explain"),
    "first_step_only": (bool, "solver", "firstStepOnly"),
    "threads": (jpype.JInt, "machine", "threads"),
    "kernels": (Kernels, "machine", "kernels"),
    "maximize": (bool, "maximize", "given"),
    "partial_policy": (bool, "partial", "allowed"),
}
_ENUMS = {Method: "planning.Method", Kernels: "common.Kernels"}
_VECTORS = {"start_distribution": "startDistribution", "terminal_values": "terminalValues", "warm_start": "warmStart"}
_BY_STATE = {*_VECTORS, *STATE_SETS, "start", "policy"}
_FOR_PACKING = ("axes", "rewards", "row_tolerance")


def plan(command: str, model: Any, options: dict[str, Any], progress: Progress) -> Result:
    """A command does what reads or writes a file, or takes several solves. It also words a keyword's wrong type."""
    options = {key: value for key, value in options.items() if value is not None}
    needs_packing = hasattr(model, "_java_model") or (_arrays.is_arrays(model) and not _arrays.is_converted(model))
    packing = {key: options[key] for key in _FOR_PACKING if needs_packing and key in options}
    asked = {key: value for key, value in options.items() if key not in packing}
    lacks_policy = command == "evaluate" and "policy" not in asked
    if not (needs_packing or isinstance(model, Model)) or lacks_policy or not _is_plain(asked):
        return Call(command, options).with_models(model).run(progress)
    call = java_class("cli.plan.PlannerCall")()
    for key, value in asked.items():
        _set(call, key, value)
    if not needs_packing:
        return _answer(call, model, asked, 0, progress)
    with _errors.translated():
        call.check()
    started = time.perf_counter()
    packed = Model(model, **packing, threads=asked.get("threads"), progress=progress)
    try:
        return _answer(call, packed, asked, time.perf_counter() - started, progress)
    except BaseException:
        # The traceback would keep it.
        packed._open.close()
        raise


def _answer(call: Any, model: Model, asked: dict[str, Any], load_seconds: float, progress: Progress) -> Result:
    with _errors.translated():
        for key, value in asked.items():
            if key in _BY_STATE and not isinstance(value, str):
                _set_by_state(call, key, value, model, has_steps="horizon" in asked)
    brief = _jobs.is_brief(model.transitions, asked)
    job = call.job(model._open.java, model.name, float(load_seconds), brief)
    report = _reports.awaited(call, job, brief, progress, Callbacks())
    _caller.warn(*report["warnings"])
    return _reports.to_result(report, call.arrays(), Result, model._open, model._source.first_action, asked)


def _is_plain(options: dict[str, Any]) -> bool:
    return not ("start" in options and "start_distribution" in options) and all(map(_fits, options, options.values()))


def _fits(key: str, value: Any) -> bool:
    kind = float if key == "discount" else _FIELDS[key][0] if key in _FIELDS else None
    if kind in (jpype.JInt, jpype.JLong, float):
        is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool) and abs(int(value)) < 2**31
        return is_whole or (kind is float and isinstance(value, float))
    if kind is not None:
        return isinstance(value, str) and value in get_args(kind) if kind in _ENUMS else isinstance(value, kind)
    if key not in _BY_STATE or isinstance(value, os.PathLike) or _tables.is_table(value):
        return False
    if isinstance(value, str | bool | np.bool_):
        return key in ("start", *STATE_SETS)
    return key != "policy" or _policies.as_rows(value) is None


def _set(call: Any, key: str, value: Any) -> None:
    """Sets what needs no model."""
    if key == "discount":
        call.setDiscount(float(value))
    elif key in _FIELDS:
        kind, group, field = _FIELDS[key]
        if kind in _ENUMS:
            value = java_class(_ENUMS[kind]).valueOf(value.upper().replace("-", "_"))
        setattr(getattr(call, group), field, value if kind in _ENUMS else kind(value))
    elif key in STATE_SETS:
        getattr(call.criterion, key).add(value if isinstance(value, str) else key)
    elif key == "start" and isinstance(value, str):
        call.loader.start = value


def _set_by_state(call: Any, key: str, value: Any, model: Model, *, has_steps: bool) -> None:
    if key in _VECTORS:
        setattr(call, _VECTORS[key], jpype.JArray.of(_states.to_vector(value, model._states, key)))
        if key == "warm_start" and isinstance(value, Result) and "pairs" in value._later:
            call.earlier = value._arrays
    elif key in STATE_SETS:
        call.giveStates(key, jpype.JInt[:](_states.to_set(value, model._open.java.lend(True), key)))
    elif key == "start":
        call.startDistribution = jpype.JArray.of(_states.to_start(value, model._states))
    else:
        first = model._source.first_action
        call.policy = _policies.to_java(value, model._open.java.lend(True), has_steps=has_steps, first_action=first)
        call.partial.allowed |= _policies.is_fitted(value)

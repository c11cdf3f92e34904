"""Turns a built frame into JSON that is short enough for a language model."""

import math
from typing import Any

from mechc.for_models import fields
from mechc.messages import Json
from mechc.results import BuiltFrame

_MOST_OF_EACH = 4
_DIGITS = 5
_NOISE = 1e-9


def frame_findings(frame: BuiltFrame, lists_all: bool) -> Json:
    """Unless it lists all, it has only the nodes and members that are worst by some measure."""
    found = fields(frame.response)
    del found["files"]
    if not lists_all:
        del found["assembly"]
        analysis = found["analysis"]
        _keep_worst(analysis, "nodes", [("displacement_mm",), ("reaction_n",)])
        stresses = [(name, "max_normal_mpa") for name in ("shell_stress", "strap_stress")]
        shear = ("shell_stress", "shear_bound_mpa")
        _keep_worst(analysis, "members", [("max_deflection_mm",), *stresses, shear])
        for item in (*found["pieces"], *found["cut_list"], *found["stock_list"]):
            del item["used_in"]
    return {name: _rounded(value) for name, value in found.items()}


def _keep_worst(analysis: Json, name: str, measures: list[tuple[str, ...]]) -> None:
    items = analysis[name]
    worst: set[int] = set()
    for path in measures:
        sizes = [_size_at(item, path) for item in items]
        worst.update(sorted(range(len(items)), key=sizes.__getitem__, reverse=True)[:_MOST_OF_EACH])
    analysis[name] = [items[i] for i in sorted(worst)]
    analysis[f"omitted_{name}"] = len(items) - len(worst)


def _size_at(value: Any, path: tuple[str, ...]) -> float:
    for key in path:
        value = value.get(key, {})
    return math.hypot(*value.values()) if isinstance(value, dict) else abs(float(value))


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _rounded(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if isinstance(value, float):
        return 0 if abs(value) < _NOISE else float(f"{value:.{_DIGITS}g}")
    return value

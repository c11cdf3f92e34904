"""Builds an earlier run's Intent with the values of `--set`, and asks no model."""

import copy
import math
import re

from mechc.design.candidate import Plan
from mechc.design.earlier_run import EarlierRun
from mechc.design.migration import migrated, violations_of
from mechc.design.run import Run
from mechc.errors import IntentRejected, Violation
from mechc.messages import Json


def rebuild(earlier: EarlierRun, values: list[tuple[str, str]], run: Run) -> None:
    intent, places = _with_values(earlier.intent, values)
    changed = [f"parameters[{place}]" for place in places]
    # The values go in first, since which edge is nearest a point may depend on them.
    intent = migrated(intent, run, new_paths=[f"{each}.value" for each in changed])
    for place in places:
        _refuse_bare_length(intent["parameters"][: place + 1], earlier.intent, run)
    candidate = run.build(Plan(intent, earlier.assumptions))
    for each in candidate.part.warnings:
        if each.reason == "UNUSED_PARAMETER" and each.parameter.partition(".")[0] in changed:
            raise IntentRejected.because(each.parameter, each.reason, each.message)
    run.keep_if_best(candidate)


def _refuse_bare_length(parameters: list[Json], earlier: Json, run: Run) -> None:
    """Refuses the last parameter's new value if it has no unit and is ambiguous as an override."""
    *before, new = parameters
    path, value = f"parameters[{len(before)}].value", new["value"]
    old = earlier["parameters"][len(before)].get("value")
    is_bare = not isinstance(value, str) or not re.search(r"[^\W\d]", value)
    if not (is_bare and value != 0 and isinstance(old, str)):
        return
    # Nothing uses the override, so the service always rejects this and builds nothing.
    cube = {"kind": "box", "params": {"length": 1, "width": 1, "height": 1}}
    probe = {"parameters": [*before, new | {"value": old}], "features": [cube]}
    for each in violations_of(probe, run.client, {new["name"]: 1}):
        if each.reason != "AMBIGUOUS" or not each.allowed:
            continue
        if each.parameter == path:  # The old value comes from a release that read it as mm.
            mended = {"parameters": [*before, {"value": each.allowed[-1]}]}
            _refuse_bare_length(parameters, mended, run)
        elif each.parameter.startswith("overrides."):
            spellings = tuple(
                f"({value}) * {one}" if isinstance(value, str) else f"{value}{one[1:]}"
                for one in each.allowed
            )
            message = (
                f"{new['name']} declares no unit and its own value is not in mm, so {value} is "
                f'ambiguous; write "{spellings[0]}" or "{spellings[1]}"'
            )
            raise IntentRejected(
                message, [Violation(path, "AMBIGUOUS", message, allowed=spellings)]
            )


def _with_values(intent: Json, values: list[tuple[str, str]]) -> tuple[Json, list[int]]:
    """Returns a copy of the Intent with the values set, and the indices of those parameters."""
    changed = copy.deepcopy(intent)
    parameters = changed.get("parameters") or []
    places: list[int] = []
    for name, value in values:
        place = _place_of(name, [each.get("name") or "" for each in parameters])
        if place in places:
            raise IntentRejected.because(name, "CONFLICT", f"{name} is set twice")
        places.append(place)
        parameters[place]["value"] = _number_or_expression(value)
        changed.pop("expect", None)  # It was written for the old values.
    return changed, places


def _place_of(name: str, names: list[str]) -> int:
    """Finds a name as the service does: exactly, or else ignoring case if only one matches."""
    if name in names:
        return names.index(name)
    alike = [i for i, each in enumerate(names) if each.strip().lower() == name.lower()]
    if len(alike) == 1:
        return alike[0]
    known = tuple(filter(None, names))
    message = f"{name} is not one of the Intent's parameters; it has {', '.join(known) or 'none'}"
    violation = Violation(name, "UNKNOWN_PARAMETER", message, allowed=known)
    raise IntentRejected(message, [violation])


def _number_or_expression(value: str) -> float | str:
    try:
        number = float(value)
    except ValueError:
        return value
    if not math.isfinite(number):
        return value
    return int(number) if number.is_integer() and abs(number) < 2**53 else number

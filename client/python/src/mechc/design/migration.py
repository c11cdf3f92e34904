"""Rewrites an Intent that the first release stored, so that it still builds the same solid.

The service now rejects three ambiguities that it once accepted. Only the service can find them, so
the Intent is sent to it until none is left.
"""

import copy
import json
import re
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

import mechc
from mechc import for_models
from mechc.design import interrupts
from mechc.design.run import Run
from mechc.errors import Violation
from mechc.messages import Json

_HOLE_COORDINATE = re.compile(r"modifiers\[\d+\]\.params\.[xyz]")
_NEAR_COORDINATE = re.compile(r"(.*\.near)\[\d\]")
_POINT_ON_EDGE = re.compile(r"use (\[[-\d., ]+\])$")


@dataclass(frozen=True)
class Rewrite:
    """A rewrite is one changed value. `now` is None for a value that was removed."""

    parameter: str
    was: object
    now: object
    why: str

    def __str__(self) -> str:
        now = "left out" if self.now is None else for_models.text(self.now)
        return f"{self.parameter} was {for_models.text(self.was)}, and is now {now}: {self.why}."


def migrated(intent: Json, run: Run, new_paths: Collection[str] = ()) -> Json:
    """Returns the Intent, rewritten for this release. Each change is printed and recorded.

    The values at `new_paths` were given just now, so they are left for the service to reject.
    """
    if not (run.earlier and run.earlier.needs_migration):
        return intent
    intent = copy.deepcopy(intent)
    done: list[Rewrite] = []
    while rewrites := [
        rewrite
        for violation in violations_of(intent, run.client)
        if violation.parameter not in new_paths
        and (rewrite := _rewrite_for(violation, intent))
        and rewrite.now != rewrite.was
    ]:
        for rewrite in rewrites:
            holder, key = _place(intent, rewrite.parameter)
            if rewrite.now is None:
                del holder[key]
            else:
                holder[key] = rewrite.now
            run.say(f"Rewritten to build as before: {rewrite}")
        done += rewrites
    run.folder.update_status(rewritten=[asdict(each) for each in done])
    return intent


def violations_of(
    intent: Json, client: mechc.Client, overrides: dict[str, float] | None = None
) -> tuple[Violation, ...]:
    try:
        with interrupts.waiting():
            client.build_part(intent, overrides)
    except mechc.Rejected as rejected:
        return rejected.violations
    except mechc.TimedOut:
        pass  # The change that the user asks for may be what makes the part quick enough.
    return ()


def _rewrite_for(violation: Violation, intent: Json) -> Rewrite | None:
    """Returns the rewrite that mends a violation, or None if the first release rejected it too."""
    path, is_ambiguous = violation.parameter, violation.reason == "AMBIGUOUS"
    near = _NEAR_COORDINATE.fullmatch(path)
    now: object
    if is_ambiguous and violation.allowed and not _was_rejected_too(violation, intent):
        now, why = violation.allowed[-1], "a number with no unit was read as mm"
    elif is_ambiguous and violation.value is not None and _HOLE_COORDINATE.fullmatch(path):
        now, why = None, "a hole's coordinate on its own axis was ignored"
    elif near and (point := _POINT_ON_EDGE.search(violation.message)):
        path = near[1]
        now, why = json.loads(point[1]), "the new point is on the edge that the far one selected"
    else:
        return None
    holder, key = _place(intent, path)
    return Rewrite(path, holder[key], now, why)


def _was_rejected_too(violation: Violation, intent: Json) -> bool:
    """The first release rejected a bare number in a sum, if the parameter's unit was not mm."""
    if not violation.parameter.startswith("parameters["):
        return False
    parameter, key = _place(intent, violation.parameter)
    # A term that is divided by a unit is a product of lengths, and not a bare number.
    was, now = (text.replace(" / (1 mm)", "") for text in (parameter[key], violation.allowed[-1]))
    return was != now and _normalized(parameter.get("unit") or "") in ("cm", "m", "in")


def _place(intent: Json, path: str) -> tuple[Any, str | int]:
    """Returns the object or list that holds the value at a path, and the value's key in it."""
    holder: Any = None
    value: Any = intent
    key: str | int = ""
    for name in re.findall(r"\w+", path):
        holder = value
        if isinstance(holder, list):
            key = int(name)
        else:
            key = next(
                k
                for k, v in holder.items()
                if _normalized(k) == _normalized(name) and v is not None
            )
        value = holder[key]
    return holder, key


def _normalized(name: str) -> str:
    """Normalizes a word as the service does, ignoring case, spaces, hyphens and underscores."""
    return re.sub(r"[-_\s]", "", name).lower()

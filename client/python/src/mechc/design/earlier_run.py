"""Reads the run that `--from` names, and gives its parameters the values of `--set`."""

import copy
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from mechc.design.environment import Key
from mechc.design.run_folder import FORMAT_VERSION
from mechc.design.user_files import read_object, read_text
from mechc.errors import IntentRejected, Violation
from mechc.messages import Json, canonical, parsed
from mechc.v1.intent_pb2 import Intent


@dataclass(frozen=True)
class EarlierRun:
    name: str
    request: str
    intent: Json
    assumptions: list[str]

    @classmethod
    def read(cls, folder: Path, key: Key) -> Self:
        if not folder.is_dir():
            raise ValueError(f"{folder} is not a run's folder")
        status = _status(folder / "status.json")
        path = folder / "intent.json"
        given = read_object(path)
        try:
            parsed(given, Intent, "intent", IntentRejected)
        except IntentRejected as error:
            raise ValueError(f"{path} is not an Intent: {error}") from None
        lines = [line.strip() for line in read_text(folder / "prompt.txt").splitlines()]
        return cls(
            folder.resolve().name,
            key.hidden_in("\n".join(filter(None, lines))),
            key.hidden_in_json(canonical(given, Intent.DESCRIPTOR, "intent")),
            status.get("assumptions", []),
        )


def with_values(intent: Json, values: list[tuple[str, str]]) -> tuple[Json, list[int]]:
    """The Intent itself changes, so that it alone builds the part again. Also says where."""
    changed = copy.deepcopy(intent)
    parameters = changed.get("parameters") or []
    places: list[int] = []
    for name, value in values:
        place = _place_of(name, [each.get("name") or "" for each in parameters])
        if place in places:
            raise IntentRejected.because(name, "CONFLICT", f"{name} is set twice")
        places.append(place)
        parameters[place]["value"] = _number_or_expression(value)
    return changed, places


def _status(path: Path) -> Json:
    status = read_object(path) if path.exists() else {"format_version": FORMAT_VERSION}
    if (version := status.get("format_version")) != FORMAT_VERSION:
        raise ValueError(
            f"{path} has format_version {str(version)[:64]}, "
            f"but this release reads only {FORMAT_VERSION}"
        )
    assumptions: object = status.get("assumptions", [])
    if not isinstance(assumptions, list) or not all(isinstance(a, str) for a in assumptions):
        raise ValueError(f"the assumptions in {path} must be a list of strings")
    return status


def _place_of(name: str, names: list[str]) -> int:
    """By the service's rule: exactly, or else whatever its case if only one matches."""
    if name in names:
        return names.index(name)
    alike = [i for i, each in enumerate(names) if each.strip().lower() == name.lower()]
    if len(alike) == 1:
        return alike[0]
    message = f"{name} is not one of the Intent's parameters; it has {', '.join(names) or 'none'}"
    violation = Violation(name, "UNKNOWN_PARAMETER", message, allowed=tuple(names))
    raise IntentRejected(message, [violation])


def _number_or_expression(value: str) -> float | str:
    try:
        number = float(value)
    except ValueError:
        return value
    if not math.isfinite(number):
        return value
    return int(number) if number.is_integer() and abs(number) < 2**53 else number

"""Says where a tool's input departs from its schema, in words that a model can act on."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from mechc.messages import Json

_MOST_FAULTS = 10
_MOST_LETTERS = 500


def faults_of(given: Json, schema: Json) -> list[str]:
    errors = Draft202012Validator(schema).iter_errors(given)
    return list(islice(_explained(errors), _MOST_FAULTS))


def _explained(errors: Iterable[ValidationError]) -> Iterator[str]:
    for error in errors:
        choices: Any = error.validator_value
        path = error.json_path.removeprefix("$").removeprefix(".") or "the input"
        if error.validator == "anyOf" and (kinds := _kinds(choices)):
            # Only the errors from the branch of the entry's own kind are useful.
            kind = error.instance.get("kind") if isinstance(error.instance, dict) else None
            if kind in kinds:
                branch = kinds.index(kind)
                yield from _explained(e for e in error.context if e.schema_path[0] == branch)
            else:
                yield f"{path} must be an object whose kind is one of {', '.join(kinds)}"
        elif error.validator == "anyOf":
            yield from _explained(_nearest_branch(error))
        elif error.validator == "oneOf":
            names = [name for choice in choices for name in choice["required"]]
            yield f"{path} must have exactly one of {', '.join(names)}"
        else:
            yield f"{path}: {_shortened(error.message)}"


def _nearest_branch(error: ValidationError) -> list[ValidationError]:
    """Returns the errors of the choice that was most likely meant: one of the value's own type."""
    branches: dict[object, list[ValidationError]] = {}
    for each in error.context:
        branches.setdefault(each.schema_path[0], []).append(each)
    return min(
        branches.values(), key=lambda errors: (any(map(_is_wrong_type, errors)), len(errors))
    )


def _is_wrong_type(error: ValidationError) -> bool:
    """Returns whether the error says that the whole value has the wrong type."""
    is_for_word = error.validator == "enum" and not isinstance(error.instance, str)
    return not error.path and (error.validator == "type" or is_for_word)


def _kinds(choices: list[Json]) -> list[str]:
    return [each["properties"]["kind"]["const"] for each in choices if _has_kind(each)]


def _has_kind(choice: Json) -> bool:
    return "kind" in choice.get("properties", {})


def _shortened(message: str) -> str:
    """Cuts out the middle, since a message quotes the whole value and gives the reason last."""
    half = _MOST_LETTERS // 2
    return message if len(message) <= _MOST_LETTERS else f"{message[:half]} ... {message[-half:]}"

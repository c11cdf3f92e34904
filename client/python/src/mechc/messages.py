"""Fills the service's messages from plain Python data."""

import json
import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Value

from mechc.errors import Rejected
from mechc.typing_mistakes import mistake_in_number, mistake_in_object

Json = dict[str, Any]

_Message = TypeVar("_Message", bound=Message)

_MOST_DEPTH = 32
_MOST_QUOTED = 64


def parsed(
    given: _Message | Mapping[str, Any], kind: type[_Message], path: str, rejected: type[Rejected]
) -> _Message:
    """Accepts a message or its JSON form. What does not fit is rejected, as the service would."""
    if isinstance(given, kind):
        return given
    try:
        return json_format.ParseDict(canonical(given, kind.DESCRIPTOR, path), kind())
    except (json_format.ParseError, OverflowError, ValueError) as error:
        raise rejected.because(path, "MALFORMED_REQUEST", str(error)[:1000]) from None


def canonical(given: object, kind: Any, path: str, depth: int = 0) -> Json:
    """Renames each key to its field's name in the descriptor `kind`, whatever case it was in."""
    if not isinstance(given, Mapping):
        raise _not_an_object(given, path, " with x, y and z" if kind.name == "Vector" else "")
    fields = {_normalized(field.name): field for field in kind.fields}
    result: Json = {}
    for key, value in given.items():
        field = fields.get(_normalized(str(key)))
        if field is None:
            names = ", ".join(kind.fields_by_name)
            raise ValueError(f"{path} has no field {str(key)[:_MOST_QUOTED]!r}; it has {names}")
        inner, place = field.message_type, f"{path}.{field.name}"
        if field.name in result:
            raise ValueError(f"{place} is given twice")
        if value is None and field.name in ("x_mm", "y_mm", "z_mm", "x", "y", "z"):
            raise ValueError(f"{place} must be a number, not null")
        is_ours = inner and inner.file.package == "mechc.v1" and not inner.GetOptions().map_entry
        if value is not None and _holds_numbers(field):
            if inner and not isinstance(value, Mapping):
                raise _not_an_object(value, place)
            result[field.name] = _number_or_map(value, place)
        elif value is not None and (held := _message_in_map(field)):
            if not isinstance(value, Mapping):
                raise _not_an_object(value, place)
            result[field.name] = {
                name: canonical(item, held, f"{place}.{name}", depth + 2)
                for name, item in value.items()
            }
        elif value is None or not inner or not is_ours:
            result[field.name] = _plain(value, place, depth + 1)
        elif not field.is_repeated:
            result[field.name] = canonical(value, inner, place, depth + 1)
        elif isinstance(value, list | tuple):
            result[field.name] = [
                canonical(item, inner, f"{place}[{i}]", depth + 2) for i, item in enumerate(value)
            ]
        else:
            raise ValueError(f"{place} must be a list, not {type(value).__name__}")
    return result


def numbers(given: Mapping[str, float] | None, rejected: type[Rejected]) -> dict[str, float]:
    for name, value in (given or {}).items():
        if isinstance(value, bool) or not isinstance(value, Real):
            message = (
                f"{name} must be a number, not {type(value).__name__}{mistake_in_number(value)}"
            )
            raise rejected.because(name, "BAD_VALUE", message)
    return dict(given or {})


def json_values(given: Iterable[object], path: str, rejected: type[Rejected]) -> list[Value]:
    """Converts each item of a list that is plain JSON. The service checks what they say."""
    values = []
    for i, item in enumerate(given):
        place = f"{path}[{i}]"
        try:
            plain: Any = _plain(item, place, 1)
            values.append(json_format.ParseDict(plain, Value()))
        except (json_format.ParseError, OverflowError, ValueError) as error:
            raise rejected.because(place, "MALFORMED_REQUEST", str(error)[:1000]) from None
    return values


def _not_an_object(value: object, path: str, detail: str = "") -> ValueError:
    found = type(value).__name__
    return ValueError(f"{path} must be an object{detail}, not {found}{mistake_in_object(value)}")


def _message_in_map(field: Any) -> Any:
    """Returns the descriptor of a map's values, if they are messages."""
    inner = field.message_type
    return inner and inner.GetOptions().map_entry and inner.fields_by_name["value"].message_type


def _holds_numbers(field: Any) -> bool:
    inner = field.message_type
    held = inner.fields_by_name["value"] if inner and inner.GetOptions().map_entry else field
    return bool(held.type == held.TYPE_DOUBLE)


def _number_or_map(value: object, path: str, is_entry: bool = False) -> object:
    if isinstance(value, Mapping) and not is_entry:
        return {key: _number_or_map(item, f"{path}.{key}", True) for key, item in value.items()}
    if isinstance(value, bool):  # Protobuf would take it for 1 or 0.
        raise ValueError(f"{path} must be a number, not bool")
    if isinstance(text := value, str):
        try:
            value = float(text)
        except ValueError:
            found = f"{text[:_MOST_QUOTED]!r}{mistake_in_number(text)}"
            raise ValueError(f"{path} must be a number, not {found}") from None
    # NaN and the infinities are sent as text, so that the service rejects them by their path.
    if isinstance(value, Real) and not math.isfinite(value):
        return json.dumps(float(value))
    return _plain(value, path, 0)


def _normalized(name: str) -> str:
    return name.strip().lower().replace("_", "")


def _plain(value: object, path: str, depth: int) -> object:
    """Converts a value to plain JSON types, so that tuples and NumPy's numbers work too."""
    if depth > _MOST_DEPTH:
        raise ValueError(f"{path} is nested more than {_MOST_DEPTH} deep")
    if isinstance(value, Mapping):
        return {key: _plain(item, path, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, path, depth + 1) for item in value]
    if isinstance(value, int) or not isinstance(value, Real):
        return value
    if not math.isfinite(value):
        raise ValueError(f"{path} holds {value}, but must hold finite numbers")
    return float(value)

"""Reads the files that an Intent imports."""

import os
from collections.abc import Mapping

from mechc.connection import StrPath
from mechc.errors import IntentRejected
from mechc.files import user_path

Inputs = Mapping[str, bytes | bytearray | memoryview | StrPath]

_MOST_MIB = 16
_MOST_BYTES = _MOST_MIB << 20


def read_inputs(inputs: Inputs) -> dict[str, bytes]:
    """Returns the bytes of each input. A file is read only as far as the limit on imports."""
    if not isinstance(inputs, Mapping):
        raise TypeError('inputs must map names to bytes or paths, as in {"a.step": "parts/a.step"}')
    return {name: _bytes_of(name, given) for name, given in inputs.items()}


def _bytes_of(name: str, given: object) -> bytes:
    if isinstance(given, bytes | bytearray | memoryview):
        data = bytes(given)
    elif isinstance(given, str) and given.lstrip().startswith("ISO-10303-21;"):
        raise TypeError(f"inputs[{name!r}] is a file's text, but a str is a path; give its bytes")
    elif isinstance(given, str | os.PathLike):
        with user_path(given).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    else:
        raise TypeError(f"inputs[{name!r}] must be bytes or a path, not {type(given).__name__}")
    if len(data) > _MOST_BYTES:
        message = f"inputs[{name!r}] is past the limit of {_MOST_MIB} MiB on a part's imports"
        raise IntentRejected.because("inputs", "OUT_OF_RANGE", message)
    return data

"""Maps the names of formats, and the endings of file names, to formats."""

import os
from collections.abc import Iterable
from pathlib import Path

from mechc.connection import StrPath
from mechc.v1 import file_pb2
from mechc.v1.file_pb2 import Format

# It is quoted because Format is a class only to a type checker.
Formats = str | Iterable["str | Format"]

# Where two endings fit the same name, the longer one comes first.
ENDINGS = {
    ".step": file_pb2.FORMAT_STEP,
    ".stp": file_pb2.FORMAT_STEP,
    ".3mf": file_pb2.FORMAT_3MF,
    ".stl": file_pb2.FORMAT_STL,
    ".glb": file_pb2.FORMAT_GLB,
    "_nx.py": file_pb2.FORMAT_NX_JOURNAL,
    "-nx.py": file_pb2.FORMAT_NX_JOURNAL,
    ".nx.py": file_pb2.FORMAT_NX_JOURNAL,
    ".py": file_pb2.FORMAT_BUILD123D,
    ".dxf": file_pb2.FORMAT_DXF,
    ".drawing.svg": file_pb2.FORMAT_SVG_DRAWING,
    ".svg": file_pb2.FORMAT_SVG,
    ".png": file_pb2.FORMAT_PNG,
    ".csv": file_pb2.FORMAT_CSV,
}

_BY_NAME = {Format.Name(f).removeprefix("FORMAT_").lower(): f for f in ENDINGS.values()}


def formats_named(formats: Formats) -> list[Format]:
    """Accepts each format as a `Format`, its name, or its name without the prefix, like "step"."""
    given = [formats] if isinstance(formats, str) else formats
    return [_format_named(each) if isinstance(each, str) else each for each in given]


def _format_named(name: str) -> Format:
    try:
        return _BY_NAME[name.strip().lower().replace("-", "_").removeprefix("format_")]
    except KeyError:
        raise ValueError(f"{name!r} is not a format; use {', '.join(_BY_NAME)}") from None


def format_of(file_name: str) -> Format:
    for ending, format_ in ENDINGS.items():
        if file_name.lower().endswith(ending):
            return format_
    raise ValueError(f"{file_name!r} names no format; end it in one of {' '.join(ENDINGS)}")


def user_path(given: StrPath) -> Path:
    """Expands `~`. Path.expanduser is not used, since it raises for `~name` of an unknown user."""
    return Path(os.path.expanduser(given))

"""Makes a section's drawing from the path or the bytes of a DXF or an SVG."""

import os
from collections.abc import Mapping
from typing import Any

from mechc.connection import StrPath
from mechc.errors import ProfileRejected
from mechc.files import user_path
from mechc.messages import parsed
from mechc.v1.drawing_pb2 import Drawing

DrawingFile = StrPath | bytes
AnyDrawing = DrawingFile | Drawing | Mapping[str, Any]

DRAWING_ENDINGS = (".dxf", ".svg")
_MOST_MIB = 16


def drawing_of(given: AnyDrawing) -> Drawing:
    """A mapping has a `Drawing`'s fields. Its `file` is a path, in place of `content`."""
    if isinstance(given, Drawing):
        return given
    fields: dict[str, Any] = dict(given) if isinstance(given, Mapping) else {"file": given}
    if isinstance(fields.get("content"), bytes) and "file" not in fields:
        fields["file"] = fields.pop("content")
    file = fields.pop("file", None)
    if isinstance(fields.get("layers"), str):
        fields["layers"] = [fields["layers"]]
    drawing = parsed(fields, Drawing, "drawing", ProfileRejected)
    if file is not None:
        if drawing.content:
            raise ProfileRejected.because("drawing", "CONFLICT", "give drawing a file or content")
        drawing.content = _bytes_in(file)
    return drawing


def _bytes_in(file: object) -> bytes:
    if isinstance(file, bytes):
        return file
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"a drawing must be a path or bytes, not {type(file).__name__}")
    with user_path(file).open("rb") as opened:
        data = opened.read((_MOST_MIB << 20) + 1)
    if len(data) > _MOST_MIB << 20:
        message = f"{file} is past the limit of {_MOST_MIB} MiB on a drawing"
        raise ProfileRejected.because("drawing", "OUT_OF_RANGE", message)
    return data

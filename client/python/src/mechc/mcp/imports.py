"""Reads the STEP files and drawings that a call names, from the output folder and nowhere else."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from google.protobuf import json_format

from mechc.drawings import DRAWING_ENDINGS, drawing_of
from mechc.errors import IntentRejected, ProfileRejected, Rejected
from mechc.mcp.schemas import FILE_NAME, FILE_NAME_IN_WORDS
from mechc.v1.drawing_pb2 import Drawing
from mechc.v1.intent_pb2 import Intent

_MOST_BYTES = 16 * 2**20
_ENDINGS_BY_KIND = {"import": (".step", ".stp"), "drawing": DRAWING_ENDINGS}


def inputs_for(intent: Intent, folder: Path) -> dict[str, bytes]:
    inputs: dict[str, bytes] = {}
    for field in ("sketches", "features", "steps"):
        for i, entry in enumerate(getattr(intent, field)):
            for kind, name, place in _files_in(json_format.MessageToDict(entry), f"{field}[{i}]"):
                if name not in inputs:
                    room = _MOST_BYTES - sum(map(len, inputs.values()))
                    inputs[name] = _read(folder, name, kind, room, place, IntentRejected)
    return inputs


def drawing_in(given: object, folder: Path) -> Drawing:
    fields = given if isinstance(given, dict) else {"file": given}
    name = fields.get("file")
    if not isinstance(name, str):
        raise ValueError('drawing must name a file, as in {"file": "profile.dxf"}')
    data = _read(folder, name, "drawing", _MOST_BYTES, "drawing.file", ProfileRejected)
    return drawing_of(fields | {"file": data})


def _files_in(value: object, place: str) -> Iterator[tuple[str, str, str]]:
    """Yields the kind, name and place of each file. A sketch may lie within a step's params."""
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield from _files_in(item, f"{place}[{i}]")
    if not isinstance(value, dict):
        return
    # The service matches names as loosely as this, and rejects a file that is no string.
    fields = {key.strip().lower(): item for key, item in value.items()}
    kind, params = str(fields.get("kind")).strip().lower(), fields.get("params")
    for key, item in params.items() if isinstance(params, dict) else ():
        if kind in _ENDINGS_BY_KIND and key.strip().lower() == "file" and isinstance(item, str):
            yield kind, item, f"{place}.params.file"
        yield from _files_in(item, f"{place}.params.{key}")


def _read(
    folder: Path, name: str, kind: str, room: int, place: str, rejected: type[Rejected]
) -> bytes:
    def refused(reason: str, fault: str) -> Rejected:
        return rejected.because(place, reason, f"{place} {fault}")

    endings = _ENDINGS_BY_KIND[kind]
    if not re.fullmatch(FILE_NAME, name) or not name.lower().endswith(endings):
        wanted = " or ".join(endings)
        raise refused("BAD_VALUE", f"must end in {wanted}, and be {FILE_NAME_IN_WORDS}")
    path = folder / name
    try:
        found = path.lstat()
    except FileNotFoundError:
        raise refused("UNKNOWN_ID", f"is {name}, which is not in {folder}") from None
    if not stat.S_ISREG(found.st_mode):
        raise refused("BAD_VALUE", f"is {name}, which must be a plain file and not a link")
    with path.open("rb") as file:
        if not os.path.samestat(found, os.fstat(file.fileno())):
            raise refused("BAD_VALUE", f"is {name}, which was replaced as it was opened")
        data = file.read(room + 1)
    if len(data) > room:
        raise refused("OUT_OF_RANGE", f"takes the files that are read past {_MOST_BYTES >> 20} MiB")
    return data

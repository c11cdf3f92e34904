"""Reads the STEP files that an Intent imports, from the output folder and nowhere else."""

import os
import re
import stat
from pathlib import Path

from mechc.errors import IntentRejected
from mechc.mcp.schemas import FILE_NAME, FILE_NAME_IN_WORDS
from mechc.v1.intent_pb2 import Intent

_MOST_BYTES = 16 * 2**20


def inputs_for(intent: Intent, folder: Path) -> dict[str, bytes]:
    inputs: dict[str, bytes] = {}
    for i, step in enumerate(intent.steps):
        for key, name in step.params.items():
            # The service matches names as loosely as this, and rejects a file that is no string.
            is_file = (step.kind.strip().lower(), key.strip().lower()) == ("import", "file")
            if is_file and isinstance(name, str) and name not in inputs:
                room = _MOST_BYTES - sum(map(len, inputs.values()))
                inputs[name] = _read(folder, name, room, f"steps[{i}].params.file")
    return inputs


def _read(folder: Path, name: str, room: int, place: str) -> bytes:
    def refused(reason: str, fault: str) -> IntentRejected:
        return IntentRejected.because(place, reason, f"{place} {fault}")

    if not re.fullmatch(FILE_NAME, name) or not name.lower().endswith((".step", ".stp")):
        raise refused("BAD_VALUE", f"must end in .step or .stp, and be {FILE_NAME_IN_WORDS}")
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
        raise refused("OUT_OF_RANGE", f"takes the Intent's imports past {_MOST_BYTES >> 20} MiB")
    return data

"""Calls the service through the `mechc` command, since FreeCAD's Python has no gRPC."""

import json
import subprocess
from typing import Any

import FreeCAD

PREFERENCES = "User parameter:BaseApp/Preferences/Mod/mechc"


class MechcError(Exception):
    """The message says what to change."""


def call(arguments: list[str], request: str = "") -> Any:
    """Returns the response. The program is the user's choice, and never a document's."""
    program = FreeCAD.ParamGet(PREFERENCES).GetString("Program") or "mechc"
    try:
        done = subprocess.run(
            [program, *arguments, "--json"],
            input=request,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise MechcError(
            f"cannot run {program}: {error.strerror}; put mechc on the PATH, or give its path as "
            f"the string Program in {PREFERENCES}"
        ) from None
    if done.returncode:
        raise MechcError(done.stderr.strip() or f"{program} ended with {done.returncode}")
    return json.loads(done.stdout)

# Saves a part that the Intent's extras, at the end of the script, have yet to change.

import atexit
import pathlib
import sys
from collections.abc import Callable

from .body import Body
from .step_file import check_step_file, save_step


def save_at_exit(get_body: Callable[[], Body], label: str, script: str) -> None:
    """Nothing is saved if the script ends with an exception."""

    def save() -> None:
        if not hasattr(sys, "last_value"):
            save_step(get_body(), label, script)

    check_step_file(pathlib.Path(script).with_suffix(".step"))
    atexit.register(save)

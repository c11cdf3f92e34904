"""Passes a build's progress to the caller's function, or shows it on stderr."""

import inspect
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from mechc.v1.progress_pb2 import Progress

Listener = Callable[[Progress], object]

_QUIET_START_S = 1.0
_INTERVAL_S = 0.2
_STAGES = {"": "Waiting for the service", "report": "Measuring", "formats": "Writing files"}
# There is one line, so of the calls that run together only one shows its progress at a time.
_LINE_IN_USE = threading.Lock()


def checked_progress(progress: Listener | bool) -> Listener | bool:
    is_plain_function = callable(progress) and not inspect.iscoroutinefunction(progress)
    if not (isinstance(progress, bool) or is_plain_function):
        raise TypeError("progress must be True, False, or a function that is not async")
    return progress


@contextmanager
def listening(progress: Listener | bool) -> Iterator[Listener]:
    """Gives the function to call with each `Progress`. True stands for the line on stderr."""
    if callable(progress):
        yield progress
    elif progress and _is_watched(sys.stderr):
        line = _Line(sys.stderr)
        try:
            yield line.note
        finally:
            line.close()
    else:
        yield lambda _: None


def _is_watched(stream: TextIO | None) -> bool:
    """Returns whether the stream is a terminal's or a notebook's."""
    if type(stream).__module__.startswith("ipykernel."):
        return True
    with suppress(AttributeError, ValueError):  # It may be closed, or have only `write`.
        return stream is not None and stream.isatty()
    return False


class _Line:
    """A thread of its own draws the line, since a long step sends nothing while it runs."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._latest = Progress()
        self._start = time.monotonic()
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def note(self, progress: Progress) -> None:
        self._latest = progress

    def close(self) -> None:
        self._is_over.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._is_over.wait(_QUIET_START_S):
            if _LINE_IN_USE.acquire(blocking=False):
                try:
                    with suppress(OSError, ValueError):  # The build goes on without its stderr.
                        self._show_until_over()
                    return
                finally:
                    _LINE_IN_USE.release()

    def _show_until_over(self) -> None:
        # Spaces rub out the old text, since a notebook has no code that clears a line.
        text = ""
        while not self._is_over.is_set():
            text = self._text().ljust(len(text))
            print(f"\r{text}", end="", file=self._stream, flush=True)
            self._is_over.wait(_INTERVAL_S)
        print(f"\r{' ' * len(text)}\r", end="", file=self._stream, flush=True)

    def _text(self) -> str:
        latest = self._latest
        step = f"Making {latest.path}, {latest.steps_done + 1} of {latest.step_count}"
        return f"{_STAGES.get(latest.path, step)} ({int(time.monotonic() - self._start)} s)"

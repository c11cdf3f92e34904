"""Lets a signal end a run only while the run waits, so that no folder is left half written."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_received: list[int] = []
_is_waiting = False


class Interrupted(KeyboardInterrupt):
    """This is not an Exception, because the SDK would take that for a failed request and retry."""

    def __init__(self, number: int) -> None:
        self.signal = signal.Signals(number)


def install() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _on_signal)


@contextmanager
def waiting() -> Iterator[None]:
    global _is_waiting
    try:
        _is_waiting = True
        _raise_once()
        yield
    finally:
        _is_waiting = False


def _on_signal(number: int, _: object) -> None:
    _received.append(number)
    _raise_once()


def _raise_once() -> None:
    global _is_waiting
    if _received and _is_waiting:
        _is_waiting = False
        raise Interrupted(_received[0])

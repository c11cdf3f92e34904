"""Progress and the one question, on stderr. Stdout has only the run's path."""

import sys
from contextlib import suppress

from mechc.design import interrupts


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def say(text: str, end: str = "\n") -> None:
    """A model's words may hold escape codes, which a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    with suppress(OSError):  # A run that is paid for goes on with nobody listening.
        print(shown, end=end, file=sys.stderr, flush=True)


def ask(question: str) -> str:
    say(question)
    say("Answer, or press Enter to leave it to the planner: ", end="")
    with interrupts.waiting():
        typed = sys.stdin.buffer.readline()
    return typed.decode(sys.stdin.encoding, "replace").strip()

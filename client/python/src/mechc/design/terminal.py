"""Prints progress and the planner's question on stderr. Stdout has only the run's path."""

import sys
from contextlib import suppress

from mechc.design import interrupts


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def say(text: str, end: str = "\n") -> None:
    """Prints text with control characters blanked, since a model's words may hold escape codes."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    with suppress(OSError):  # The run costs money, so it goes on even if stderr is closed.
        print(shown, end=end, file=sys.stderr, flush=True)


def ask(question: str) -> str:
    say(question)
    say("Answer, or press Enter to leave it to the planner: ", end="")
    with interrupts.waiting():
        typed = sys.stdin.buffer.readline()
    return typed.decode(sys.stdin.encoding, "replace").strip()

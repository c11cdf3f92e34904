# Stops a script that the installed build123d would get wrong.

import build123d as bd

INSTALLED: str = bd.__version__  # type: ignore[attr-defined]


def has_build123d(major: int, minor: int) -> bool:
    return [int(number) for number in INSTALLED.split(".")[:2]] >= [major, minor]


def require_build123d(major: int, minor: int, subject: str) -> None:
    if not has_build123d(major, minor):
        raise RuntimeError(
            f"{subject} needs build123d {major}.{minor} or later, and this is {INSTALLED}"
        )

"""The package's commands. Each needs an extra, and says so if it is missing."""

import sys
from importlib import import_module


def design() -> int:
    return _run("design")


def mcp() -> int:
    return _run("mcp")


def _run(extra: str) -> int:
    try:
        command = import_module(f"mechc.{extra}.main")
    except ImportError as error:
        print(
            f"mechc-{extra}: {error}. Install mechc again with its extra, as mechc[{extra}].",
            file=sys.stderr,
        )
        return 1
    code: int = command.main()
    return code

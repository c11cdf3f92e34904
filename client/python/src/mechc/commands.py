"""The entry points of the commands. Each needs a package extra, and says so if it is missing."""

import signal
import sys
from importlib import import_module


def design() -> int:
    return _run("design")


def mcp() -> int:
    return _run("mcp")


def _run(extra: str) -> int:
    try:
        code: int = import_module(f"mechc.{extra}.main").main()
        return code
    except KeyboardInterrupt:  # The command was still loading, and had no handler of its own yet.
        return 128 + signal.SIGINT
    except ImportError as error:
        print(
            f"mechc-{extra}: {error}. Install mechc again with its extra, as mechc[{extra}].",
            file=sys.stderr,
        )
        return 1

"""A part, by mechc, for build123d. Its parameters are at the top, and its steps are at the end.

Change a parameter and run this again. It writes the STEP file of its own name beside itself, and
replaces only one that it or mechc wrote. Unlike mechc, it does not check ranges, or that the
kernel's solid is the right one.
"""

import types as _types

from build123d import *  # noqa: F403 (These names are for extras, and for code that you add.)

# <parameters>


def _helpers() -> "dict[str, object]":
    # <imports>

    # <modules>

    return locals()


# The helpers get globals of their own, so that no name in this script can hide one that they use.
_globals = {"__name__": "mechc", "__builtins__": __builtins__}
mechc = _types.SimpleNamespace(**_types.FunctionType(_helpers.__code__, _globals)())

# <steps>

if __name__ == "__main__":
    pass  # <main>

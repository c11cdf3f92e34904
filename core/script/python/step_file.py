"""Saving a build123d script's STEP file.

Each function imports what it needs, so that a part's parameters may have those names.
"""

import pathlib

from part_solids import Body


def check_step_file(path: pathlib.Path) -> None:
    """Stops unless the file is new, or mechc or its script wrote it and no one has edited it."""
    import os
    import re
    import sys
    import zlib

    if not os.path.lexists(path):
        return
    old = path.read_bytes() if path.is_file() else b""
    mark = re.search(rb"(?s)mechc-crc32=(([0-9a-f]{8}).{4})", old)
    if not mark or int(mark[2], 16) != zlib.crc32(old[: mark.start(1)] + old[mark.end(1) :]):
        sys.exit(f"{path} is not a file as mechc wrote it; move it, or rename this script")
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        sys.exit(f"cannot write {path}: it is read-only")


def marked_step(exported: bytes) -> bytes:
    import zlib

    head, _, rest = exported.partition(b"HEADER;")
    head += b"HEADER;\n/* mechc-crc32="
    tail = b" tells mechc whether this file was edited. */" + rest
    return head + b"%08x" % zlib.crc32(head + tail[4:]) + tail


def write_step(body: Body, path: pathlib.Path) -> None:
    """Writes the file whole or not at all. One that it replaces keeps its mode and its owner."""
    import contextlib
    import os
    import shutil
    import tempfile

    import build123d

    check_step_file(path)
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".mechc-", dir=path.parent) as folder:
        draft = pathlib.Path(folder, "draft.step")
        build123d.export_step(body, draft)
        with draft.open("r+b") as file:
            if path.exists():
                for owner in ((-1, path.stat().st_gid), (path.stat().st_uid, -1)):
                    with contextlib.suppress(AttributeError, OSError):  # Windows has no chown.
                        os.chown(draft, *owner)
                shutil.copystat(path, draft)
            data = marked_step(file.read())
            file.seek(0)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

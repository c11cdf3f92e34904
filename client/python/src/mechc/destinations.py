"""Finds what an output path leads to, and whether that may be written."""

import errno
import os
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Self


class Naming(Enum):
    """Says who chose a path, which decides what may be done to whatever is there."""

    BY_USER = auto()  # A link is followed, and a pipe or a device is written through.
    BY_SERVICE = auto()  # Only a file of ours that no one has edited is replaced.
    CONFINED = auto()  # Nothing may leave the folder: a link is replaced, and a pipe is refused.


@dataclass(frozen=True)
class Destination:
    path: Path  # This is the path as it was given.
    file: Path | None  # This is the file to make or replace. It is None for a pipe or a device.
    present: os.stat_result | None = None  # It is None if nothing is there, or a link to replace.

    @classmethod
    def at(cls, path: Path, naming: Naming) -> Self:
        """Raises OSError for a directory, a read-only file, or what confinement forbids."""
        if naming is Naming.CONFINED and path.is_symlink():
            return cls(path, path)
        try:
            present = path.stat()
        except FileNotFoundError:
            present = None
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
        if present is None:
            if path.is_symlink() and not path.resolve().parent.exists():
                cause = f"A link to {path.resolve()}, whose folder does not exist"
                raise OSError(errno.ENOENT, cause, str(path))
            return cls(path, path.resolve())

        # A file that has no name left can still be reached through /dev/fd.
        is_stream = not path.is_file() or present.st_nlink == 0
        if is_stream and naming is Naming.CONFINED:
            raise OSError(errno.EEXIST, "Not a plain file; choose another name", str(path))
        # The system lets root write to any file, so the mode is read too.
        if not (present.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "Read-only file", str(path))
        return cls(path, None if is_stream else path.resolve(), present)


def require_free_or_ours(paths: Iterable[Path]) -> None:
    """Raises one FileExistsError for all the paths that hold anything but our unedited files."""
    taken = [str(path) for path in paths if os.path.lexists(path) and not _is_ours(path)]
    if taken:
        others = f" (nor is {', '.join(taken[1:])})" if taken[1:] else ""
        cause = f"Not a file as mechc wrote it{others}; move it, or name it in save()"
        raise OSError(errno.EEXIST, cause, taken[0])


def _is_ours(path: Path) -> bool:
    """Returns whether the file is unedited. docs/reference/files.md describes the mark."""
    data = path.read_bytes() if path.is_file() else b""
    mark = re.search(rb"(?s)mechc-crc32=(([0-9a-f]{8}).{4})", data)
    if mark is None:
        return False
    return int(mark[2], 16) == zlib.crc32(data[mark.end(1) :], zlib.crc32(data[: mark.start(1)]))

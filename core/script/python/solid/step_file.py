# Saves the script's STEP file.

import contextlib
import os
import pathlib
import re
import shutil
import sys
import tempfile
import zlib

import build123d as bd
from OCP.BRepGProp import BRepGProp_Domain, BRepGProp_Face, BRepGProp_VinertGK

from .body import Body


def measured_volume(body: Body) -> float:
    """This is needed since `volume` can be off by parts in a thousand on a freeform solid."""
    # Each face is the base of a cone. The integration would never settle if their apex lay in the
    # plane of a face, so the apex is put off to one side.
    box = body.bounding_box(optimal=False)
    apex = (box.center() + bd.Vector(0.3137, 0.5711, 0.7583) * box.diagonal).to_pnt()
    total = 0.0
    for face in (each.wrapped for solid in body.solids() for each in solid.faces()):
        cone = BRepGProp_VinertGK(BRepGProp_Face(face, True), BRepGProp_Domain(face), apex, 1e-9)
        total += cone.Mass()
    return total


def check_step_file(path: pathlib.Path) -> None:
    """Stops unless the file is new, or mechc or its script wrote it and no one has edited it."""
    if not os.path.lexists(path):
        return
    old = path.read_bytes() if path.is_file() else b""
    mark = re.search(rb"(?s)mechc-crc32=(([0-9a-f]{8}).{4})", old)
    if not mark or int(mark[2], 16) != zlib.crc32(old[: mark.start(1)] + old[mark.end(1) :]):
        sys.exit(f"{path} is not a file as mechc wrote it; move it, or rename this script")
    if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        sys.exit(f"cannot write {path}: it is read-only")


def marked_step(exported: bytes) -> bytes:
    head, _, rest = exported.partition(b"HEADER;")
    head += b"HEADER;\n/* mechc-crc32="
    tail = b" tells mechc whether this file was edited. */" + rest
    return head + b"%08x" % zlib.crc32(head + tail[4:]) + tail


def write_step(body: Body, path: pathlib.Path) -> None:
    """Writes the file whole or not at all. One that it replaces keeps its mode and its owner."""
    check_step_file(path)
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".mechc-", dir=path.parent) as folder:
        draft = pathlib.Path(folder, "draft.step")
        bd.export_step(body, draft)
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


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def save_step(body: Body, label: str, script: str) -> None:
    """Writes the STEP file that has the script's name, beside the script."""
    if not body.is_valid:
        raise ValueError("these parameters give no valid solid")
    body.label = printable(label)
    path = pathlib.Path(script).with_suffix(".step")
    write_step(body, path)
    print(f"Wrote {path}: {measured_volume(body):.3f} mm3")

# The rims of a shell, which count as made by the shell and by the makers of its open faces.

import build123d as bd

from .body import Body
from .makers import Record
from .overlaps import faces_on


def rims_of(hollow: Body, open_faces: set[bd.Face], record: Record | None = None) -> Record:
    """With a record, this returns only the rims of the open faces that lie on it."""
    opened = open_faces if record is None else faces_on(open_faces, record)

    def is_rim(face: bd.Face, other: bd.Face) -> bool:
        normal = other.normal_at()
        height = normal.dot(face.center() - other.center())
        is_level = abs(height) < 1e-4 and normal.cross(face.normal_at()).length < 1e-6
        return is_level and face.distance_to(other) <= 1e-4

    flat = [other for other in opened if other.is_planar]
    return [f for f in hollow.faces() if f.is_planar and any(is_rim(f, other) for other in flat)]

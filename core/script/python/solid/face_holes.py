# A hole on a flat face.

from typing import Any

from .body import Body
from .face_planes import FacePlane
from .holes import Hole


def hole_on_face(
    body: Body,
    diameter: float,
    plane: FacePlane,
    u: float | None = None,
    v: float | None = None,
    **sizes: Any,
) -> Hole:
    """It starts at the face. A coordinate that is left out is that of the face's centroid."""
    spot = plane.centroid - plane.uv.origin
    across = plane.uv.x_dir * (spot.dot(plane.uv.x_dir) if u is None else u)
    up = plane.uv.y_dir * (spot.dot(plane.uv.y_dir) if v is None else v)
    x, y, z = plane.uv.origin + across + up
    hole = Hole(body, diameter, plane.outward, x=x, y=y, z=z, **sizes)
    hole.has_start = hole.counts_from_start = True
    return hole

# Shells that are open at any faces, and shells whose walls grow outward.

from collections.abc import Collection, Sequence

import build123d as bd

from .body import Body, cut, unite
from .edges import all_edges
from .overlaps import faces_on
from .shells import hollowed, offset_inward


def flat_faces_moved(faces: Collection[bd.Face], outward: float) -> list[bd.Face]:
    return [face.translate(face.normal_at() * outward) for face in faces if face.is_planar]


def hollow_behind(
    body: Body, thickness: float, open_faces: set[bd.Face], unblended: Sequence[Body] = ()
) -> Body:
    def opening(shape: Body) -> list[bd.Face]:
        """A cavity has none of the open faces, but has faces one wall behind the flat ones."""
        behind = flat_faces_moved(open_faces, -thickness)
        return faces_on(shape.faces(), open_faces) or faces_on(shape.faces(), behind)

    return hollowed(body, thickness, opening, unblended)


def grow_walls(body: Body, thickness: float, open_faces: Collection[bd.Face] = ()) -> Body:
    """The body becomes the cavity. A face that is tangent to its neighbour is opened straight
    outward."""
    walls: list[bd.Solid] = []
    for solid in body.solids():
        own = [face for face in solid.faces() if face in open_faces]
        if own and {edge for face in own for edge in face.edges()} <= all_edges(solid):
            walls.append(offset_inward(solid, -thickness, own))
            continue
        outside = offset_inward(solid, -thickness, [])
        over = faces_on(outside.faces(), flat_faces_moved(own, thickness))
        lids = [bd.Solid.extrude(face, face.normal_at() * -thickness) for face in over]
        walls += cut(outside, solid, *lids).solids()
    return unite(*walls)

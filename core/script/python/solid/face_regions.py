# The faces of a body as the figure of a sketch.

import build123d as bd

from .face_planes import FacePlane
from .regions import Region, looking_up


def region_of_faces(plane: FacePlane) -> Region:
    lift = plane.outward * plane.outward.dot(plane.centroid - plane.faces[0].center())
    to_uv = plane.uv.location.inverse() * bd.Location(lift)
    return looking_up(face.moved(to_uv) for face in plane.faces)

# Selects faces by rule.

import NXOpen

from .bodies import Solid, normal_at
from .session import TOLERANCE, user_functions
from .vectors import dot, unit_vector


def point_on(edge: NXOpen.Edge, share: float) -> "list[float]":
    return list(user_functions().ModlGeneral.AskCurveProps(edge.Tag, share)[0])


def outermost_faces(solid: Solid, heading: str) -> "list[NXOpen.Face]":
    way, heights = unit_vector(heading), []
    for face in (face for body in solid.bodies for face in body.GetFaces()):
        if face.SolidFaceType == NXOpen.Face.FaceType.Planar:
            point = point_on(face.GetEdges()[0], 0.5)
            if dot(normal_at(face, point), way) > 1 - 1e-9:
                heights.append((dot(point, way), face))
    top = max((height for height, _ in heights), default=0.0)
    return [face for height, face in heights if height > top - TOLERANCE]

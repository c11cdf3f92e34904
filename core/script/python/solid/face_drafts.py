# Tilts the faces of a body.

import build123d as bd

from .body import Body
from .faces import faces_in_order


def draft_faces(body: Body, faces: set[bd.Face], plane: bd.Plane, angle_deg: float) -> Body:
    """The faces stay put on the plane, and the body narrows the way that the plane looks."""
    chosen, solids = faces_in_order(body, faces), []
    for solid in body.solids():
        own = [face for face in solid.faces() if face in chosen]
        solids.append(solid.draft(own, plane, angle_deg) if own and angle_deg else solid)
    return bd.Part(solids)

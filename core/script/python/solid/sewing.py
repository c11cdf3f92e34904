# Sews faces into a solid.

from collections.abc import Iterable

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_Sewing
from OCP.BRepLib import BRepLib


def sewn_solid(faces: Iterable[bd.Face]) -> bd.Solid:
    """The faces must make one closed skin. Each may look either way."""
    sewing = BRepBuilderAPI_Sewing(1e-5)
    for face in faces:
        sewing.Add(face.wrapped)
    sewing.Perform()
    if sewing.NbFreeEdges():
        raise ValueError("the faces of a solid do not close")
    (shell,) = bd.Compound.cast(sewing.SewedShape()).shells()
    solid = bd.Solid(shell)
    BRepLib.OrientClosedSolid_s(solid.wrapped)
    return solid

# A chamfer with two distances.

import build123d as bd
from OCP.BRepFilletAPI import BRepFilletAPI_MakeChamfer

from .blends import in_order
from .body import Body
from .refit import refit_stray_edges


def chamfer_unevenly(
    body: Body, distance: float, edges: set[bd.Edge], faces: set[bd.Face], other_distance: float
) -> Body:
    """`distance` is measured on the side of each edge that is among the faces."""
    sides = {edge: face for face in body.faces() if face in faces for edge in face.edges()}
    if not edges <= sides.keys():
        raise ValueError("an edge is on none of the faces that its distance is measured on")
    maker = BRepFilletAPI_MakeChamfer(body.wrapped)
    for edge in in_order(body, edges):
        maker.Add(distance, other_distance, edge.wrapped, sides[edge].wrapped)
    maker.Build()
    if not maker.IsDone():
        raise ValueError(f"the kernel cannot chamfer this at {distance} and {other_distance}")
    blended = bd.Part(bd.Compound.cast(maker.Shape()).solids())
    refit_stray_edges(blended, only_shallow=True)
    return blended

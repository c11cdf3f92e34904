# Finds the faces that lie on other faces.

from collections.abc import Iterable

import build123d as bd
from OCP.Bnd import Bnd_Box
from OCP.BRep import BRep_Tool
from OCP.BRepAlgoAPI import BRepAlgoAPI_Common
from OCP.BRepBndLib import BRepBndLib
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Pnt2d
from OCP.IntTools import IntTools_FClass2d
from OCP.ShapeAnalysis import ShapeAnalysis_Surface
from OCP.TopAbs import TopAbs_State


def inner_point(face: bd.Face) -> bd.Vector:
    """Returns a point of the face that is on none of its edges."""
    left, right, bottom, top = BRepTools.UVBounds_s(face.wrapped)
    classifier = IntTools_FClass2d(face.wrapped, 1e-9)
    for i in range(1, 100_000):  # These steps spread the trials evenly, however many it takes.
        u = left + (right - left) * ((0.7 + i * 0.7548776662) % 1)
        v = bottom + (top - bottom) * ((0.9 + i * 0.5698402910) % 1)
        if classifier.Perform(gp_Pnt2d(u, v)) == TopAbs_State.TopAbs_IN:
            return bd.Vector(BRep_Tool.Surface_s(face.wrapped).Value(u, v))
    return face.edges()[0] @ 0.5  # The face is so thin that all of it is at an edge.


def shares_area(face: bd.Face, point: bd.Vector, other: bd.Face) -> bool:
    """The point is one of the first face's."""
    surface = ShapeAnalysis_Surface(BRep_Tool.Surface_s(other.wrapped))
    foot = surface.ValueOfUV(point.to_pnt(), 1e-7)
    if surface.Gap() > 1e-5:
        return False
    is_inside = IntTools_FClass2d(other.wrapped, 1e-9).Perform(foot) == TopAbs_State.TopAbs_IN
    if is_inside and face.normal_at(point).cross(other.normal_at(point)).length < 1e-4:
        return True
    common = bd.Compound(BRepAlgoAPI_Common(face.wrapped, other.wrapped).Shape())
    return sum(each.area for each in common.faces()) > 1e-8


def loose_box(face: bd.Face) -> Bnd_Box:
    box = Bnd_Box()
    BRepBndLib.Add_s(face.wrapped, box)
    box.Enlarge(1e-5)
    return box


def faces_on(faces: Iterable[bd.Face], others: Iterable[bd.Face]) -> list[bd.Face]:
    """Returns each of the faces that shares some area with any of the others."""
    boxes = {other: loose_box(other) for other in others}

    def lies_on_one(face: bd.Face) -> bool:
        box = loose_box(face)
        near = [other for other, its_box in boxes.items() if not box.IsOut(its_box)]
        point = inner_point(face) if near else bd.Vector()
        return any(shares_area(face, point, other) for other in near)

    return [face for face in faces if face in boxes or lies_on_one(face)]

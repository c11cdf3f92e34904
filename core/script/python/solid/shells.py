# Hollows a body.

import math
from collections.abc import Callable, Sequence

import build123d as bd
from OCP.BRepAlgoAPI import BRepAlgoAPI_Check, BRepAlgoAPI_Defeaturing
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeSolid, BRepBuilderAPI_Transform
from OCP.BRepOffsetAPI import BRepOffsetAPI_MakeThickSolid
from OCP.GeomAbs import GeomAbs_JoinType
from OCP.TopLoc import TopLoc_Location

from .body import Body, Direction, as_body
from .edges import all_edges, concave_edges, outermost_faces
from .kernel_collections import new_collection
from .refit import refit_stray_edges

Opening = Callable[[Body], list[bd.Face]]  # It gives the open faces of a body, or of its cavity.


def unlocated(solid: bd.Solid, faces: list[bd.Face]) -> tuple[bd.Solid, list[bd.Face]]:
    """Returns copies whose own geometry has moved, since the kernel may ignore a location."""
    place = solid.wrapped.Location().Transformation()
    mover = BRepBuilderAPI_Transform(solid.wrapped.Located(TopLoc_Location()), place, True)
    (twin,) = bd.Compound([bd.Solid.cast(mover.Shape())]).solids()
    return twin, [new for old, new in zip(solid.faces(), twin.faces(), strict=True) if old in faces]


def offset_inward(solid: bd.Solid, thickness: float, open_faces: list[bd.Face]) -> bd.Solid:
    """Returns the hollow solid or, if no face is open, its cavity. A negative thickness puts
    the walls outside."""
    solid, open_faces = unlocated(solid, open_faces)
    sharp, arcs = GeomAbs_JoinType.GeomAbs_Intersection, GeomAbs_JoinType.GeomAbs_Arc
    for join, intersects_all in ((sharp, False), (arcs, False), (sharp, True)):
        if join == arcs and (thickness < 0 or concave_edges(solid)):  # Arcs would round an edge.
            continue
        maker, faces = BRepOffsetAPI_MakeThickSolid(), new_collection("List_TopoDS_Shape")
        for face in open_faces:
            faces.Append(face.wrapped)
        try:
            maker.MakeThickSolidByJoin(
                solid.wrapped, faces, -thickness, 1e-4, Intersection=intersects_all, Join=join
            )
            (result,) = bd.Compound([bd.Solid.cast(maker.Shape())]).solids()
            refit_stray_edges(result)
        except Exception:  # The kernel's exceptions have no common base class.
            continue
        if result.volume < 0:
            result.wrapped.Reverse()
        upright = BRepBuilderAPI_MakeSolid()  # The kernel cannot blend a solid that is reversed.
        for shell in result.shells():
            upright.Add(shell.wrapped)
        result = bd.Solid(upright.Solid())
        most = solid.volume * (1 - 1e-9) if thickness > 0 else math.inf
        is_sound = result.is_valid and 0 < result.volume < most
        # Behind a corner whose radius is under the thickness, the faces may cross.
        if is_sound and BRepAlgoAPI_Check(result.wrapped, bTestSE=False).IsValid():
            return result
    raise ValueError(f"the kernel cannot hollow this at {thickness}")


def sealed_cavity(solid: bd.Solid, thickness: float) -> bd.Solid:
    """A convex round no wider than the wall leaves no trace inside, but may stop the kernel."""
    try:
        return offset_inward(solid, thickness, [])
    except ValueError:
        sharpener = BRepAlgoAPI_Defeaturing()
        sharpener.SetShape(solid.wrapped)
        for face in solid.faces():
            radius = face.radii[1] if face.radii else face.radius
            if radius and radius <= thickness and face.is_circular_convex:
                sharpener.AddFaceToRemove(face.wrapped)
        sharpener.Build()
        if not sharpener.IsDone():
            raise
    (sharp,) = bd.Compound([bd.Solid.cast(sharpener.Shape())]).solids()
    return offset_inward(sharp, thickness, [])


def has_sharp_rim(solid: bd.Solid, open_faces: list[bd.Face]) -> bool:
    return {edge for face in open_faces for edge in face.edges()} <= all_edges(solid)


def cavity_of(body: Body, thickness: float, opening: Opening | None) -> Body:
    """Returns the cavity with its opening. A face that is tangent to its neighbour is opened
    straight outward."""
    open_faces = opening(body) if opening else []
    if opening and len(open_faces) > 1:  # A half turn of a revolve leaves its flat side in two.
        body = bd.Part(body.solids()).clean()
        open_faces = opening(body)
    if opening and not open_faces:
        raise ValueError("the rule selects no face to open")
    cavities: list[bd.Solid] = []
    for solid in body.solids():
        own = [face for face in solid.faces() if face in open_faces]
        if own and has_sharp_rim(solid, own):
            cavities += solid.cut(offset_inward(solid, thickness, own)).solids()
            continue
        sealed = sealed_cavity(solid, thickness)
        under = opening(sealed) if opening and own else []
        lids = [bd.Solid.extrude(face, face.normal_at() * thickness) for face in under]
        cavities += (sealed.fuse(*lids) if lids else sealed).solids()
    return bd.Part(cavities)


def hollowed(
    body: Body, thickness: float, opening: Opening | None, unblended: Sequence[Body]
) -> Body:
    """`unblended` is the body before each of its last blends, which may leave no trace inside."""
    for sharp in unblended:
        if body.cut(sharp).solids():
            continue
        blended_away = as_body(sharp.cut(body))
        if cavity_of(sharp, thickness, None).distance_to(blended_away) > thickness - 1e-6:
            return as_body(body.cut(cavity_of(sharp, thickness, opening)))
    solids, open_faces = body.solids(), opening(body) if opening else []
    if len(solids) == len(open_faces) == 1 and has_sharp_rim(solids[0], open_faces):
        return bd.Part([offset_inward(solids[0], thickness, open_faces)])  # This needs no boolean.
    return as_body(body.cut(cavity_of(body, thickness, opening)))


def hollow_out(
    body: Body, thickness: float, open_face: Direction = "", unblended: Sequence[Body] = ()
) -> Body:
    opening = (lambda each: outermost_faces(each, open_face)) if open_face else None
    return hollowed(body, thickness, opening, unblended)

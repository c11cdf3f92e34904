"""Trimming two blends to where they cross, for a part's build123d script.

The kernel takes a corner of under 0.1 rad for a smooth one. It gives the blends on each side the
right surfaces, but leaves a gap between them.
"""

from collections.abc import Sequence
from typing import Any

import build123d as bd
from part_solids import Body


def meeting_point(
    start: bd.Vector,
    surfaces: list[tuple[Any, Any]],
    lines: Sequence[bd.Edge] = (),
    across: bd.Vector | None = None,
) -> bd.Vector:
    """Finds the point on these surfaces and edges, square to `across` from the start. Each surface
    comes with a guess of the point's parameters, which this improves in place."""
    from numpy.linalg import lstsq

    point = start
    for _ in range(12):
        planes = [(start, across.normalized())] if across is not None else []
        planes += [follow_surface(surface, at, point) for surface, at in surfaces]
        for edge in lines:
            curve, place = edge.geom_adaptor(), place_on_curve(edge, point)
            frame = bd.Plane(bd.Vector(curve.Value(place)), z_dir=bd.Vector(curve.DN(place, 1)))
            planes += [(frame.origin, frame.x_dir), (frame.origin, frame.y_dir)]
        misses = [normal.dot(foot - point) for foot, normal in planes]
        point += bd.Vector(*lstsq([tuple(normal) for _, normal in planes], misses, rcond=1e-6)[0])
    return point


def follow_surface(surface: Any, at: Any, point: bd.Vector) -> tuple[bd.Vector, bd.Vector]:
    """Takes one Newton step toward the point. Returns the foot and the normal before the step."""
    u, v = at.X(), at.Y()
    foot = bd.Vector(surface.Value(u, v))
    along_u, along_v = bd.Vector(surface.DN(u, v, 1, 0)), bd.Vector(surface.DN(u, v, 0, 1))
    normal = along_u.cross(along_v)
    way = (point - foot) / normal.dot(normal)
    at.SetCoord(u + way.cross(along_v).dot(normal), v + along_u.cross(way).dot(normal))
    return foot, normal.normalized()


def place_on_curve(edge: bd.Edge, point: bd.Vector) -> float:
    """Returns the parameter of a point near one of the edge's ends, which may lie beyond it."""
    curve = edge.geom_adaptor()
    ends = curve.FirstParameter(), curve.LastParameter()
    place: float = min(ends, key=lambda end: curve.Value(end).Distance(point.to_pnt()))
    for _ in range(6):
        tangent = bd.Vector(curve.DN(place, 1))
        place += (point - bd.Vector(curve.Value(place))).dot(tangent) / tangent.dot(tangent)
    return place


def surfaces_at(edge: bd.Edge, faces: list[bd.Face], place: float) -> list[tuple[Any, Any]]:
    """Returns each face's surface, with the parameters there of one point of the edge."""
    from OCP.BRep import BRep_Tool
    from OCP.BRepAdaptor import BRepAdaptor_Curve2d

    pcurves = [BRepAdaptor_Curve2d(edge.wrapped, face.wrapped) for face in faces]
    return [
        (BRep_Tool.Surface_s(face.wrapped), pcurve.Value(place))
        for face, pcurve in zip(faces, pcurves, strict=True)
    ]


def is_open_mitre(edge: bd.Edge, faces: list[bd.Face]) -> bool:
    """Whether the faces cross at an angle, but lie apart at the edge."""
    from OCP.BRep import BRep_Tool

    if len(faces) != 2 or BRep_Tool.Tolerance_s(edge.wrapped) < 5e-5:
        return False
    curve = edge.geom_adaptor()
    middle = surfaces_at(edge, faces, (curve.FirstParameter() + curve.LastParameter()) / 2)
    (foot, normal), (other_foot, other) = (follow_surface(*side, edge @ 0.5) for side in middle)
    return (foot - other_foot).length > 2e-5 and 1e-3 < normal.cross(other).length < 0.1


def refit_edge(edge: bd.Edge, faces: list[bd.Face]) -> None:
    """Gives the edge splines through points where its faces cross, between its vertices."""
    from OCP.BRep import BRep_Builder
    from OCP.collections import HArray1_double, HArray1_gp_Pnt, HArray1_gp_Pnt2d
    from OCP.Geom2dAPI import Geom2dAPI_Interpolate
    from OCP.GeomAPI import GeomAPI_Interpolate
    from OCP.TopExp import TopExp

    old, spans = edge.geom_adaptor(), 32
    first, last = old.FirstParameter(), old.LastParameter()
    ends = TopExp.FirstVertex_s(edge.wrapped), TopExp.LastVertex_s(edge.wrapped)
    first_move = bd.Vector(bd.Vertex(ends[0])) - bd.Vector(old.Value(first))
    last_move = bd.Vector(bd.Vertex(ends[1])) - bd.Vector(old.Value(last))
    places, points = HArray1_double(1, spans + 1), HArray1_gp_Pnt(1, spans + 1)
    on_faces = [HArray1_gp_Pnt2d(1, spans + 1) for _ in faces]
    for i in range(spans + 1):
        place = first + (last - first) * i / spans
        start = bd.Vector(old.Value(place)) + first_move + (last_move - first_move) * i / spans
        surfaces = surfaces_at(edge, faces, place)
        point = meeting_point(start, surfaces, across=bd.Vector(old.DN(place, 1)))
        places.SetValue(i + 1, place)
        points.SetValue(i + 1, point.to_pnt())
        for on_face, (_, at) in zip(on_faces, surfaces, strict=True):
            on_face.SetValue(i + 1, at)

    spline = GeomAPI_Interpolate(points, places, False, 1e-9)
    spline.Perform()
    BRep_Builder().UpdateEdge(edge.wrapped, spline.Curve(), 0.0)
    for face, on_face in zip(faces, on_faces, strict=True):
        pcurve = Geom2dAPI_Interpolate(on_face, places, False, 1e-9)
        pcurve.Perform()
        BRep_Builder().UpdateEdge(edge.wrapped, pcurve.Curve(), face.wrapped, 0.0)


def close_mitres(body: Body) -> Body:
    """Changes the body in place, and returns it."""
    from OCP.BRep import BRep_Builder
    from OCP.BRepLib import BRepLib
    from OCP.ShapeFix import ShapeFix_ShapeTolerance

    sides: dict[bd.Edge, list[bd.Face]] = {}
    for face in body.faces():
        for edge in face.edges():
            sides.setdefault(edge, []).append(face)
    mitres = [edge for edge, faces in sides.items() if is_open_mitre(edge, faces)]
    if not mitres:
        return body

    edges_at: dict[Any, list[bd.Edge]] = {}
    for edge in sides:
        for vertex in edge.vertices():
            edges_at.setdefault(vertex, []).append(edge)
    for vertex in dict.fromkeys(vertex for edge in mitres for vertex in edge.vertices()):
        start, edges = bd.Vector(vertex), edges_at[vertex]
        surfaces = [s for e in edges for s in surfaces_at(e, sides[e], place_on_curve(e, start))]
        sound = [edge for edge in edges if edge not in mitres]
        corner = meeting_point(start, surfaces, sound)
        BRep_Builder().UpdateVertex(vertex.wrapped, corner.to_pnt(), 0.0)
        for edge in sound:
            curve, place = edge.geom_adaptor(), place_on_curve(edge, corner)
            kept = max(curve.FirstParameter(), curve.LastParameter(), key=lambda t: abs(t - place))
            BRep_Builder().Range(edge.wrapped, min(kept, place), max(kept, place))
    for edge in mitres:
        refit_edge(edge, sides[edge])
        ShapeFix_ShapeTolerance().SetTolerance(edge.wrapped, 1e-6)
    BRepLib.UpdateInnerTolerances_s(body.wrapped)
    BRepLib.UpdateTolerances_s(body.wrapped)
    return body

# Fits stray edges to their faces again. In a freeform shell, and in a blend over a corner of under
# 0.1 rad, the kernel gives faces the right surfaces but leaves gaps between them.

import itertools
from collections.abc import Sequence
from typing import Any

import build123d as bd
from numpy.linalg import lstsq
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Curve2d
from OCP.BRepLib import BRepLib
from OCP.Geom2dAPI import Geom2dAPI_Interpolate
from OCP.GeomAPI import GeomAPI_Interpolate
from OCP.gp import gp_Pnt, gp_Vec
from OCP.ShapeFix import ShapeFix_ShapeTolerance
from OCP.TopExp import TopExp

from .body import Body
from .kernel_collections import new_collection


def meeting_point(
    start: bd.Vector,
    surfaces: list[tuple[Any, Any]],
    lines: Sequence[bd.Edge] = (),
    across: bd.Vector | None = None,
) -> bd.Vector:
    """Finds the point on these surfaces and edges, square to `across` from the start. Each surface
    comes with a guess of the point's parameters, which this improves in place."""
    point = start
    for step in range(20):
        planes = [(start, across.normalized())] if across is not None else []
        planes += [follow_surface(surface, at, point) for surface, at in surfaces]
        for edge in lines:
            curve, place = edge.geom_adaptor(), place_on_curve(edge, point)
            frame = bd.Plane(bd.Vector(curve.Value(place)), z_dir=bd.Vector(curve.DN(place, 1)))
            planes += [(frame.origin, frame.x_dir), (frame.origin, frame.y_dir)]
        misses = [normal.dot(foot - point) for foot, normal in planes]
        move = bd.Vector(*lstsq([tuple(normal) for _, normal in planes], misses, rcond=1e-6)[0])
        point += move
        if step > 1 and move.length < 1e-9:
            break
    return point


def follow_surface(surface: Any, at: Any, point: bd.Vector) -> tuple[bd.Vector, bd.Vector]:
    """Takes one Newton step toward the point. Returns the foot and the normal before the step."""
    u, v = at.X(), at.Y()
    frame = gp_Pnt(), gp_Vec(), gp_Vec()
    surface.D1(u, v, *frame)
    foot, along_u, along_v = map(bd.Vector, frame)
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
    pcurves = [BRepAdaptor_Curve2d(edge.wrapped, face.wrapped) for face in faces]
    return [
        (BRep_Tool.Surface_s(face.wrapped), pcurve.Value(place))
        for face, pcurve in zip(faces, pcurves, strict=True)
    ]


def sine_between(edge: bd.Edge, faces: list[bd.Face]) -> float:
    """Returns the sine of the angle between the faces, at the middle of their edge."""
    curve = edge.geom_adaptor()
    middle = (curve.FirstParameter() + curve.LastParameter()) / 2
    point = bd.Vector(curve.Value(middle))
    one, other = (follow_surface(*side, point)[1] for side in surfaces_at(edge, faces, middle))
    return one.cross(other).length


def edge_strays(edge: bd.Edge, faces: list[bd.Face]) -> bool:
    if len(faces) != 2 or BRep_Tool.Tolerance_s(edge.wrapped) < 1e-5:
        return False
    curve = edge.geom_adaptor()
    first, last = curve.FirstParameter(), curve.LastParameter()
    return any(
        surface.Value(at.X(), at.Y()).Distance(curve.Value(place)) > 1e-5
        for place in (first + (last - first) * i / 23 for i in range(24))
        for surface, at in surfaces_at(edge, faces, place)
    )


def crossing_at(edge: bd.Edge, faces: list[bd.Face], is_tangent: bool, place: float) -> list[Any]:
    """Returns where the faces cross, abreast of this parameter of the edge, and then that point's
    parameters on each face. Between tangent faces the point stays on the edge's curve."""
    old = edge.geom_adaptor()
    first, last = old.FirstParameter(), old.LastParameter()
    ends = TopExp.FirstVertex_s(edge.wrapped), TopExp.LastVertex_s(edge.wrapped)
    first_move = bd.Vector(bd.Vertex(ends[0])) - bd.Vector(old.Value(first))
    last_move = bd.Vector(bd.Vertex(ends[1])) - bd.Vector(old.Value(last))
    share = (place - first) / (last - first)
    point = bd.Vector(old.Value(place)) + first_move * (1 - share) + last_move * share
    surfaces = surfaces_at(edge, faces, place)
    if is_tangent or place in (first, last):
        for surface, at in surfaces * 6:
            follow_surface(surface, at, point)
    else:
        point = meeting_point(point, surfaces, across=bd.Vector(old.DN(place, 1)))
    return [point.to_pnt(), *(at for _, at in surfaces)]


def splines_through(samples: dict[float, list[Any]]) -> list[Any]:
    """Returns an edge's curve, and then its pcurve on each of its two faces."""
    kinds = "HArray1_double", "HArray1_gp_Pnt", "HArray1_gp_Pnt2d", "HArray1_gp_Pnt2d"
    places, points, *on_faces = columns = [new_collection(kind, 1, len(samples)) for kind in kinds]
    for i, place in enumerate(sorted(samples), start=1):
        for column, value in zip(columns, (place, *samples[place]), strict=True):
            column.SetValue(i, value)
    makers = [GeomAPI_Interpolate(points, places, False, 1e-9)]
    makers += [Geom2dAPI_Interpolate(on_face, places, False, 1e-9) for on_face in on_faces]
    for maker in makers:
        maker.Perform()
    return [maker.Curve() for maker in makers]


def refit_edge(edge: bd.Edge, faces: list[bd.Face]) -> None:
    """Gives the edge new splines between its vertices, halving each span until they fit."""

    def gap_at(place: float) -> float:
        pairs = zip(surfaces, pcurves, strict=True)
        feet = [surface.Value(*pcurve.Value(place).Coord()) for surface, pcurve in pairs]
        return float(max(map(curve.Value(place).Distance, feet)))

    surfaces = [BRep_Tool.Surface_s(face.wrapped) for face in faces]
    is_tangent = sine_between(edge, faces) < 1e-3
    first, last = edge.geom_adaptor().FirstParameter(), edge.geom_adaptor().LastParameter()
    places = [first, (first + last) / 2, last]
    samples: dict[float, list[Any]] = {}
    for _ in range(16):
        samples |= {place: crossing_at(edge, faces, is_tangent, place) for place in places}
        curve, *pcurves = splines_through(samples)
        places, most = [], 1e-6
        for start, end in itertools.pairwise(sorted(samples)):
            gaps = [gap_at(start + (end - start) * i / 4) for i in range(5)]
            most = max(most, *gaps)
            if max(gaps) > 1e-6 + 2 * max(gaps[0], gaps[-1]):
                places.append((start + end) / 2)
        if not places or len(samples) > 300:
            break
    BRep_Builder().UpdateEdge(edge.wrapped, curve, 0.0)
    for face, pcurve in zip(faces, pcurves, strict=True):
        BRep_Builder().UpdateEdge(edge.wrapped, pcurve, face.wrapped, 0.0)
    ShapeFix_ShapeTolerance().SetTolerance(edge.wrapped, 2 * most)


def refit_stray_edges(body: Body, only_shallow: bool = False) -> None:
    """Changes the body in place. The shallow edges are those where the faces barely cross."""
    sides: dict[bd.Edge, list[bd.Face]] = {}
    for face in body.faces():
        for edge in face.edges():
            sides.setdefault(edge, []).append(face)
    sines = {e: sine_between(e, faces) for e, faces in sides.items() if edge_strays(e, faces)}
    strays = {e: sine for e, sine in sines.items() if not only_shallow or 1e-3 < sine < 0.1}
    if not strays:
        return

    edges_at: dict[Any, list[bd.Edge]] = {}
    for edge in sides:
        for vertex in edge.vertices():
            edges_at.setdefault(vertex, []).append(edge)
    for vertex in dict.fromkeys(vertex for edge in strays for vertex in edge.vertices()):
        start, edges = bd.Vector(vertex), edges_at[vertex]
        if any(len(edge.vertices()) == 1 for edge in edges):  # A closed edge may start anywhere.
            continue
        surfaces = [s for e in edges for s in surfaces_at(e, sides[e], place_on_curve(e, start))]
        sound = [edge for edge in edges if strays.get(edge, 0) < 1e-3]
        corner = meeting_point(start, surfaces, sound)
        BRep_Builder().UpdateVertex(vertex.wrapped, corner.to_pnt(), 0.0)
        vertex.wrapped.TShape().ChangePoints().Clear()  # They are its old parameters on its edges.
        for edge in sound:
            curve, place = edge.geom_adaptor(), place_on_curve(edge, corner)
            kept = max(curve.FirstParameter(), curve.LastParameter(), key=lambda t: abs(t - place))
            BRep_Builder().Range(edge.wrapped, min(kept, place), max(kept, place))
    for edge in strays:
        refit_edge(edge, sides[edge])
    BRepLib.UpdateInnerTolerances_s(body.wrapped)
    BRepLib.UpdateTolerances_s(body.wrapped)

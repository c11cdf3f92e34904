# Rods with the basic 60 degree thread of ISO 68-1. A rod is its own cross-section, twisted once for
# each pitch, so its ends are flat with no boolean. Its crests and roots are true cylinders.

import cmath
import itertools
import math

import build123d as bd
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge, BRepBuilderAPI_MakeFace
from OCP.BRepLib import BRepLib
from OCP.Geom import Geom_CylindricalSurface
from OCP.Geom2d import Geom2d_Line
from OCP.gp import gp_Ax3, gp_Dir2d, gp_Pnt2d

from .body import EDGE_KEEPERS, Body, Direction, cut, heading, unite
from .fitting import FIT_DEGREE, fitted_spline
from .planes import tilted_plane
from .screw_motion import screwed_face, screwed_solid
from .spline_edges import spline_edge

THREAD_DEPTH = 5 / 8 * math.sqrt(3) / 2  # This is a share of the pitch.


def flank_section(first: tuple[float, float], last: tuple[float, float]) -> bd.Edge:
    """Returns the spiral on z = 0 between two points, each a radius and an angle in degrees."""
    shares = [i / 12 for i in range(13)]
    polar = [[a + (b - a) * share for a, b in zip(first, last, strict=True)] for share in shares]
    points = [cmath.rect(radius, math.radians(angle)) for radius, angle in polar]
    spiral = fitted_spline([(point.real, point.imag) for point in points])
    return spline_edge(spiral.c, spiral.t)


def land_face(radius: float, angles: tuple[float, float], turn_deg: float, rise: float) -> bd.Face:
    """Returns the part of a cylinder that the arc between two angles sweeps by a screw motion."""
    first, last = map(math.radians, angles)
    width, turn = last - first, math.radians(turn_deg)
    start = 0.1 - min(turn, 0)  # The cylinder's own angles start just short of the face.
    frame = gp_Ax3(bd.Plane.XY.rotated((0, 0, math.degrees(first - start))).to_gp_ax2())
    cylinder = Geom_CylindricalSurface(frame, radius)
    corners = [
        start + each for each in (0, width, complex(width + turn, rise), complex(turn, rise))
    ]
    edges = []
    for a, b in itertools.pairwise(corners + corners[:1]):
        line = Geom2d_Line(gp_Pnt2d(a.real, a.imag), gp_Dir2d((b - a).real, (b - a).imag))
        edge = BRepBuilderAPI_MakeEdge(line, cylinder, 0, abs(b - a)).Edge()
        BRepLib.BuildCurve3d_s(edge, 1e-7)
        edges.append(bd.Edge(edge))
    return bd.Face(BRepBuilderAPI_MakeFace(cylinder, bd.Wire(edges).wrapped).Face())


def land_edges(body: Body) -> list[bd.Edge]:
    """Merged, a crest or a root would wind many times round its cylinder, which the kernel
    mishandles. They are the cylinders that meet a fitted flank."""
    flanks = [
        face
        for face in body.faces()
        if face.geom_type == bd.GeomType.BSPLINE
        and BRepAdaptor_Surface(face.wrapped).VDegree() == FIT_DEGREE
    ]
    helices = {edge for face in flanks for edge in face.edges()}
    cylinders = (face.edges() for face in body.faces() if face.geom_type == bd.GeomType.CYLINDER)
    return [edge for edges in cylinders if not helices.isdisjoint(edges) for edge in edges]


EDGE_KEEPERS.append(land_edges)


def threaded_rod(major: float, pitch: float, length: float, left_handed: bool) -> bd.Solid:
    """It stands on z = 0, where a crest is centred on +x. `major` is its greatest radius."""
    minor = major - THREAD_DEPTH * pitch
    lands = [(major, (-22.5, 22.5)), (minor, (135.0, 225.0))]
    flanks = [flank_section((major, side * 22.5), (minor, side * 135)) for side in (1, -1)]
    arcs = [bd.Edge.make_circle(radius, bd.Plane.XY, *angles) for radius, angles in lands]
    count = math.ceil(2 * length / pitch)
    turn_deg = (-360 if left_handed else 360) * length / pitch
    stretch = turn_deg / count, length / count
    sides = [screwed_face(flank, *stretch) for flank in flanks]
    sides += [land_face(radius, angles, *stretch) for radius, angles in lands]
    return screwed_solid(bd.Face(bd.Wire(flanks + arcs)), sides, count, turn_deg, length)


def thread_frame(axis: Direction) -> bd.Location:
    is_along_x = heading(axis).cross(heading("+x")).length < 1e-6
    return tilted_plane(axis, u="+y" if is_along_x else "+x").location


def turned_ring(*corners: tuple[float, float]) -> Body:
    """Each corner is a radius and a height."""
    outline = bd.Wire.make_polygon((radius, 0, z) for radius, z in corners)
    return bd.Solid.revolve(outline, 360, bd.Axis.Z)


def make_screw(
    diameter: float,
    pitch: float,
    length: float,
    axis: Direction = "+z",
    clearance: float = 0,
    lead_in: float = 0,
    left_handed: bool = False,
) -> Body:
    major = diameter / 2 - clearance
    rod: Body = threaded_rod(major, pitch, length, left_handed)
    if lead_in:
        inner, outer, over = major - lead_in, major + pitch / 4, lead_in / 4
        top = length + over
        rod = cut(
            rod, turned_ring((inner - over, top), (outer, top), (outer, length + inner - outer))
        )
    return rod.moved(thread_frame(axis))


def make_tap(
    diameter: float,
    pitch: float,
    length: float,
    axis: Direction = "+z",
    clearance: float = 0,
    lead_in: float = 0,
    left_handed: bool = False,
    open_ends: tuple[bool, bool] = (False, False),
) -> Body:
    """Returns what a tapped hole removes. Its base and far end get a lead-in if open."""
    major = diameter / 2 + clearance
    minor = major - THREAD_DEPTH * pitch
    depth = lead_in + min(minor, pitch) / 4
    cones = [
        turned_ring(
            (0, z),
            (minor + lead_in, z),
            (minor + lead_in - depth, z + way * depth),
            (0, z + way * depth),
        )
        for is_open, z, way in zip(open_ends, (0, length), (1, -1), strict=True)
        if is_open and lead_in
    ]
    return unite(threaded_rod(major, pitch, length, left_handed), *cones).moved(thread_frame(axis))


def tap_probes(
    diameter: float,
    length: float,
    axis: Direction = "+z",
    clearance: float = 0,
    left_handed: bool = False,
) -> bd.Compound:
    """Returns three points just past the rim of a tapped hole's base, and then of its far end."""
    radius, sense = diameter / 2 + clearance, -1 if left_handed else 1
    rim = [cmath.rect(radius, sense * math.radians(angle)) for angle in (10, 130, 250)]
    probes = [bd.Vertex(at.real, at.imag, z) for z in (-1e-3, length + 1e-3) for at in rim]
    return bd.Compound(probes).moved(thread_frame(axis))


def ends_in_air(body: Body, probes: bd.Compound) -> tuple[bool, bool]:
    inside = [any(solid.is_inside(at) for solid in body.solids()) for at in probes.vertices()]
    return not any(inside[:3]), not any(inside[3:])

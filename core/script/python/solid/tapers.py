# An extrude whose sides lean in. The kernel tilts only planes, cylinders and cones, so any other
# side is fitted to the outline's offsets, level by level.

import cmath
import contextlib
import itertools
import math
from typing import Any

import build123d as bd
import numpy as np
from OCP.BRep import BRep_Tool
from OCP.BRepOffsetAPI import BRepOffsetAPI_DraftAngle
from OCP.BRepPrimAPI import BRepPrimAPI_MakePrism
from OCP.BRepTools import BRepTools_WireExplorer
from OCP.gp import gp_Pln

from .body import Body, Direction, Profile, heading, unite
from .fitting import FIT_DEGREE, fitted_spline, spline_face
from .sewing import sewn_solid
from .shapes import make_extrude
from .spline_edges import spline_edge
from .versions import require_build123d


class SmoothSide:
    """A stretch of an outline on z = 0, which runs from share 0 to 1 and smoothly past both."""

    def __init__(self, curve: Any, first: float, last: float) -> None:
        self.curve, self.first, self.span = curve, first, last - first

    def at(self, share: float, inset: float) -> tuple[complex, complex]:
        """Returns the point that lies this far to the left, and its derivative."""
        place = self.first + self.span * share
        point = complex(*self.curve.Value(place).Coord()[:2])
        way, bend = (complex(*self.curve.DN(place, n).Coord()[:2]) * self.span**n for n in (1, 2))
        return point + 1j * inset * way / abs(way), way * (1 - inset * (bend / way).imag / abs(way))


def smooth_sides(wire: bd.Wire, face: bd.Face) -> list[SmoothSide]:
    """Each span of a spline is a side of its own."""
    sides = []
    explorer = BRepTools_WireExplorer(wire.wrapped, face.wrapped)
    while explorer.More():
        edge = bd.Edge(explorer.Current())
        adaptor, curve = edge.geom_adaptor(), BRep_Tool.Curve_s(edge.wrapped, 0.0, 0.0)
        breaks = [adaptor.FirstParameter(), adaptor.LastParameter()]
        is_spline = edge.geom_type == bd.GeomType.BSPLINE
        if is_spline:
            curve = adaptor.BSpline()
            breaks[1:1] = [k for k in curve.Knots() if breaks[0] + 1e-9 < k < breaks[-1] - 1e-9]
        for first, last in itertools.pairwise(breaks if edge.is_forward else breaks[::-1]):
            own = curve.Copy()
            if is_spline:
                own.Segment(min(first, last), max(first, last))
            sides.append(SmoothSide(own, first, last))
        explorer.Next()
    return sides


def sharp_corner(before: SmoothSide, after: SmoothSide, inset: float) -> tuple[float, float]:
    """Returns the share of each side at which their offsets cross."""
    inward, onward = before.at(1, 0)[1], after.at(0, 0)[1]
    bite = inset * math.tan(cmath.phase(onward / inward) / 2)
    end, start = 1 - bite / abs(inward), bite / abs(onward)
    for _ in range(20):
        (one, inward), (other, onward) = before.at(end, inset), after.at(start, inset)
        if abs(other - one) < 1e-8 + 1e-6 * (abs(cmath.phase(onward / inward)) < 1e-5):
            return end, start
        end += ((other - one) / onward).imag / (inward / onward).imag
        start += ((one - other) / inward).imag / (onward / inward).imag
    raise ValueError("two sides of a draft do not meet")


def leaning_side(
    before: SmoothSide, side: SmoothSide, after: SmoothSide, inset: float, height: float
) -> tuple[bd.Face, bd.Edge, bd.Edge]:
    """Returns the face, its foot and its top. The samples are doubled until the face fits."""

    def level(up: float, count: int) -> list[tuple[float, float, float]]:
        first = sharp_corner(before, side, inset * up)[1]
        last = sharp_corner(side, after, inset * up)[0]
        shares = [first + (last - first) * i / count for i in range(count + 1)]
        stations = [side.at(share, inset * up) for share in shares]
        if last <= first or (stations[count // 2][1] / side.at(shares[count // 2], 0)[1]).real <= 0:
            raise ValueError("a side of a draft closes")
        return [(point.real, point.imag, height * up) for point, _ in stations]

    along = upward = FIT_DEGREE
    for _ in range(6):
        grid = np.array([level(i / (2 * upward), 2 * along) for i in range(2 * upward + 1)])
        misses = [
            abs(fitted_spline(rows[::2])(np.linspace(0, 1, len(rows))) - rows).max() > 1e-6
            for rows in (grid.swapaxes(0, 1), grid)
        ]
        if not any(misses):
            break
        along, upward = along * (1 + misses[0]), upward * (1 + misses[1])
    columns = fitted_spline(grid[::2, ::2])
    skin = fitted_spline(columns.c.swapaxes(0, 1))
    foot, top = (spline_edge(skin.c[:, i], skin.t) for i in (0, -1))
    return spline_face(skin.c, (skin.t, columns.t)), foot, top


def tilted_prism(face: bd.Face, travel: bd.Vector, draft_deg: float) -> bd.Solid:
    """The kernel tilts the sides, since build123d 0.10's own taper rounds concave corners."""
    maker = BRepPrimAPI_MakePrism(face.wrapped, travel.wrapped)
    ends = [bd.Face(cap) for cap in (maker.FirstShape(), maker.LastShape())]
    prism, tilter = bd.Solid(maker.Shape()), BRepOffsetAPI_DraftAngle(maker.Shape())
    neutral = gp_Pln(face.center().to_pnt(), travel.to_dir())
    with contextlib.suppress(Exception):  # The kernel's exceptions have no common base class.
        for side in (each for each in prism.faces() if each not in ends):
            tilter.Add(side.wrapped, travel.to_dir(), math.radians(draft_deg), neutral)
        tilter.Build()
        if (tilted := bd.Solid(tilter.Shape())).is_valid:
            return tilted
    if len(face.edges()) > 1:  # A circle has no corners.
        require_build123d(0, 14, "this draft")
    return bd.Solid.extrude_taper(face, travel, draft_deg)


def tapered_prism(face: bd.Face, travel: bd.Vector, draft_deg: float) -> bd.Solid:
    if all(edge.geom_type in (bd.GeomType.LINE, bd.GeomType.CIRCLE) for edge in face.edges()):
        return tilted_prism(face, travel, draft_deg)
    plane = bd.Plane(face)
    flat = face.moved(plane.location.inverse())
    sizes = travel.length * math.tan(math.radians(draft_deg)), travel.dot(plane.z_dir)
    faces: list[bd.Face] = []
    ends: tuple[list[bd.Wire], list[bd.Wire]] = [], []
    for wire in (flat.outer_wire(), *flat.inner_wires()):
        sides = smooth_sides(wire, flat)
        triples = zip(sides[-1:] + sides[:-1], sides, sides[1:] + sides[:1], strict=True)
        skins, feet, tops = zip(*(leaning_side(*each, *sizes) for each in triples), strict=True)
        faces += skins
        ends[0].append(bd.Wire(feet))
        ends[1].append(bd.Wire(tops))
    caps = [bd.Face(outer, holes) for outer, *holes in ends]
    return sewn_solid(faces + caps).moved(plane.location)


def make_drafted_extrude(
    profile: Profile,
    distance: float,
    direction: Direction,
    draft_deg: float,
    symmetric: bool = False,
) -> Body:
    """A positive draft narrows it, away from the sketch's plane. Corners stay sharp."""
    if not draft_deg:
        return make_extrude(profile, distance, direction, symmetric)
    travel = heading(direction) * distance
    ways = [travel / 2, travel / -2] if symmetric else [travel]
    return unite(*(tapered_prism(face, way, draft_deg) for face in profile.faces() for way in ways))

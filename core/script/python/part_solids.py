"""Features, holes and patterns, for a part's build123d script."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import radians, tan
from typing import Any

import build123d as bd

Body = bd.Solid | bd.Compound


def heading(name: str) -> bd.Vector:
    """Such as "+z"."""
    return bd.Vector(*(axis == name[1] for axis in "xyz")) * (-1 if name[0] == "-" else 1)


def measured_volume(body: Body) -> float:
    """The plain `volume` can be off by parts in a thousand where a face or an edge is freeform."""
    from OCP.BRepGProp import BRepGProp
    from OCP.GProp import GProp_GProps

    total = 0.0
    for solid in body.solids():
        properties = GProp_GProps()
        BRepGProp.VolumePropertiesGK_s(solid.wrapped, properties, 1e-9, IsUseSpan=True)
        total += properties.Mass()
    return total


def make_box(length: float, width: float, height: float, centered: bool = True) -> Body:
    box = bd.Solid.make_box(length, width, height)
    return box.translate((-length / 2, -width / 2, -height / 2)) if centered else box


def make_cylinder(radius: float, height: float, axis: str = "+z", centered: bool = True) -> Body:
    base = heading(axis) * (-height / 2 if centered else 0)
    return bd.Solid.make_cylinder(radius, height, bd.Plane(base, z_dir=heading(axis)))


def make_sphere(radius: float) -> Body:
    return bd.Solid.make_sphere(radius)


def make_extrude(profile: bd.Face, distance: float, direction: str) -> Body:
    return bd.Solid.extrude(profile, heading(direction) * distance)


def make_revolve(profile: bd.Face, axis: str, angle_deg: float = 360) -> Body:
    return bd.Solid.revolve(profile, angle_deg, bd.Axis((0, 0, 0), heading(axis)))


def make_loft(sections: list[bd.Face], ruled: bool = False) -> Body:
    return bd.Solid.loft([section.outer_wire() for section in sections], ruled)


def paired_splines(wires: list[bd.Wire]) -> tuple[list[bd.Wire], list[list[bd.Edge]]]:
    """Returns the outlines, turned and split for the least twist, and the splines of each side."""
    from OCP.BRepAdaptor import BRepAdaptor_Curve
    from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge
    from OCP.BRepFill import BRepFill_CompatibleWires
    from OCP.BRepTools import BRepTools_WireExplorer
    from OCP.BSplCLib import BSplCLib
    from OCP.collections import Array1_double, Sequence_TopoDS_Shape
    from OCP.GeomAbs import GeomAbs_Shape
    from OCP.GeomConvert import GeomConvert_ApproxCurve

    given = Sequence_TopoDS_Shape()
    for wire in wires:
        given.Append(wire.wrapped)
    paired = BRepFill_CompatibleWires(given)
    paired.Perform()
    outlines = [bd.Wire.cast(paired.Shape().Value(i + 1)) for i in range(len(wires))]
    sides: list[list[bd.Edge]] = [[] for _ in outlines[0].edges()]
    for outline in outlines:
        edges = BRepTools_WireExplorer(outline.wrapped)
        for side in sides:
            curve = BRepAdaptor_Curve(edges.Current())
            spline = GeomConvert_ApproxCurve(curve, 1e-7, GeomAbs_Shape.GeomAbs_C1, 16, 14).Curve()
            if not bd.Edge(edges.Current()).is_forward:
                spline.Reverse()
            knots = Array1_double(spline.Knots())
            BSplCLib.Reparametrize_s(0, 1, knots)
            spline.SetKnots(knots)
            side.append(bd.Edge(BRepBuilderAPI_MakeEdge(spline).Edge()))
            edges.Next()
    return outlines, sides


def spline_skin(splines: list[bd.Edge], stations: list[float]) -> bd.Face:
    """The splines are given the same knots, and a cubic spline joins each pole to its fellows."""
    from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace
    from OCP.collections import Array2_gp_Pnt
    from OCP.Geom import Geom_BSplineSurface
    from OCP.GeomFill import GeomFill_Profiler

    profiler = GeomFill_Profiler()
    for spline in splines:
        profiler.AddCurve(spline.geom_adaptor().BSpline())
    profiler.Perform(1e-9)
    curves = [profiler.Curve(i + 1) for i in range(len(splines))]
    first = curves[0]
    poles = Array2_gp_Pnt(1, first.NbPoles(), 1, len(curves) + 2)
    for row in range(1, first.NbPoles() + 1):
        points: list[bd.VectorLike] = [bd.Vector(curve.Pole(row)) for curve in curves]
        rail = bd.Edge.make_spline(points, parameters=stations, tol=0).geom_adaptor().BSpline()
        for i in range(1, rail.NbPoles() + 1):
            poles.SetValue(row, i, rail.Pole(i))
    knots = first.Knots(), rail.Knots(), first.Multiplicities(), rail.Multiplicities()
    surface = Geom_BSplineSurface(poles, *knots, first.Degree(), rail.Degree())
    return bd.Face(BRepBuilderAPI_MakeFace(surface, 1e-7).Face())


def make_spline_loft(sections: list[bd.Face]) -> Body:
    """Through many sections, the kernel's own smooth skin can swing far between them."""
    outlines, sides = paired_splines([section.outer_wire() for section in sections])
    stations = [0.0]
    for row in pairwise(zip(*sides, strict=True)):
        ends = [(a.geom_adaptor(), b.geom_adaptor()) for a, b in zip(*row, strict=True)]
        chords = [a.Value(i / 8).Distance(b.Value(i / 8)) for a, b in ends for i in (1, 3, 5, 7)]
        stations.append(stations[-1] + sum(chords))
    skins = [spline_skin(side, [at / stations[-1] for at in stations]) for side in sides]
    return bd.Solid(bd.Shell([*skins, bd.Face(outlines[0]), bd.Face(outlines[-1])]))


def linear_pattern(
    count: float, spacing: float, axis: str, of: Sequence[bd.Location] = ()
) -> list[bd.Location]:
    """The places of the original and its copies. `of` is an earlier pattern."""
    moves = [bd.Location(heading(axis) * spacing * i) for i in range(1, round(count))]
    return [*of, *(move * place for move in moves for place in of)] if of else [bd.Pos(), *moves]


def circular_pattern(
    count: float, step_deg: float, axis: str, of: Sequence[bd.Location] = ()
) -> list[bd.Location]:
    """The places of the original and its copies. `of` is an earlier pattern."""
    moves = [bd.Location((0, 0, 0), heading(axis), step_deg * i) for i in range(1, round(count))]
    return [*of, *(move * place for move in moves for place in of)] if of else [bd.Pos(), *moves]


def each_once(places: Sequence[bd.Location]) -> list[bd.Location]:
    """Two patterns of one thing both hold that thing."""
    probes = ((0, 0, 0), (1, 0, 0), (0, 1, 0))

    def key(place: bd.Location) -> tuple[float, ...]:
        return tuple(round(x, 6) for at in probes for x in (place * bd.Location(at)).position)

    return list({key(place): place for place in places}.values())


def repeat_body(body: Body, places: Sequence[bd.Location]) -> Body:
    first, *others = (body.moved(place) for place in each_once(places))
    return first.fuse(*others) if others else first


def first_material(body: Body, line: bd.Axis) -> float:
    """How far along the line it lies."""
    from OCP.gp import gp_Lin
    from OCP.IntCurvesFace import IntCurvesFace_ShapeIntersector

    if any(solid.is_inside(line.position + line.direction * 1e-5) for solid in body.solids()):
        return 0
    ray = IntCurvesFace_ShapeIntersector()
    ray.Load(body.wrapped, 1e-7)
    ray.Perform(gp_Lin(line.wrapped), 1e-5, 1e9)
    ahead: list[float] = [ray.WParameter(i + 1) for i in range(ray.NbPnt())]
    for corner in body.vertices():  # A ray can miss the tip of a cone.
        offset = bd.Vector(corner) - line.position
        if offset.dot(line.direction) > 1e-5 and offset.cross(line.direction).length < 1e-6:
            ahead.append(offset.dot(line.direction))
    if not ahead:
        raise ValueError(f"the axis of the hole at {line.position} meets no material")
    return min(ahead)


def drill_hole(
    body: Body,
    diameter: float,
    face: str,
    *,
    x: float | None = None,
    y: float | None = None,
    z: float | None = None,
    start: float | None = None,
    depth: float | None = None,
    counterbore: tuple[float, float] | None = None,
    countersink: tuple[float, float] | None = None,
    places: Sequence[bd.Location] = (),
) -> Body:
    """It enters from `face`. A counterbore is a diameter and a depth, a countersink a diameter and
    an angle. Depths count from the first material on the axis, and with none it goes through."""
    box = body.bounding_box()
    given = {"x": x, "y": y, "z": z, face[1]: start}.values()
    point = [
        round(mid, 7) if at is None else at for at, mid in zip(given, box.center(), strict=True)
    ]
    corners = [bd.Vector(*corner) for corner in product(*zip(box.min, box.max, strict=True))]

    tools = []
    for place in each_once(places) or [bd.Pos()]:
        line = bd.Axis(bd.Vector(point), -heading(face)).located(place)
        reaches = [(corner - line.position).dot(line.direction) for corner in corners]
        back = min(reaches) - 1 if start is None else 0
        line = bd.Axis(line.position + line.direction * back, line.direction)
        entry = first_material(body, line) if depth or counterbore or countersink else 0

        radius = diameter / 2
        side = [(radius, 0.0)]  # Each a radius and a depth.
        if counterbore:
            wide, floor = counterbore[0] / 2, entry + counterbore[1]
            side = [(wide, 0), (wide, floor), (radius, floor)]
        elif countersink:
            wide = countersink[0] / 2
            floor = entry + (wide - radius) / tan(radians(countersink[1] / 2))
            side = [(wide, 0)] * (entry > 0) + [(wide, entry), (radius, floor)]
        bottom = entry + depth if depth else max(max(reaches) - back, side[-1][1]) + 1
        frame = bd.Plane(line.position, z_dir=line.direction)
        outline = [(0, 0), *side, (radius, bottom), (0, bottom)]
        wire = bd.Wire.make_polygon(
            frame.origin + frame.x_dir * r + frame.z_dir * d for r, d in outline
        )
        tools.append(bd.Solid.revolve(wire, 360, line))
    return body.cut(*tools)


def drill_checked_hole(
    body: Body, diameter: float, face: str, *, along: float, **hole: Any
) -> Body:
    """Refuses a coordinate `along` the hole's own axis that would give another solid as `start`."""
    is_plain = not hole.keys() & {"depth", "counterbore", "countersink"}
    for place in each_once(hole.get("places", ())) or [bd.Pos()]:
        one: dict[str, Any] = hole | {"places": [place]}
        drilled = drill_hole(body, diameter, face, **one)
        one["start"] = along
        started = drill_hole(body, diameter, face, **one)
        # A plain through hole is the same from either end, so its point may lie past all material.
        if is_plain and body.volume - started.volume < 1e-4:
            continue
        if drilled.cut(started).volume + started.cut(drilled).volume > 1e-4:
            raise ValueError(
                f"{face[1]} is {along}, but the hole runs along it; give start instead"
            )
    return drill_hole(body, diameter, face, **hole)


def common_part(one: Body, other: Body) -> Body:
    shared = one.intersect(other)
    if not shared:
        raise ValueError("the intersection is empty")
    return bd.Part(shared.solids())

"""The solid modelling, by build123d. Import this only when a solid is wanted: that is slow."""

import build123d as b
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeWire
from OCP.BRepClass3d import BRepClass3d_SolidClassifier
from OCP.BRepGProp import BRepGProp
from OCP.BRepOffsetAPI import BRepOffsetAPI_ThruSections
from OCP.gp import gp_Pnt
from OCP.GProp import GProp_GProps
from OCP.TopAbs import TopAbs_IN, TopAbs_OUT

from ._strict import require


def edge(span):
    points = span.points
    if len(points) == 2:
        return b.Edge.make_line(*points)
    arc = b.Edge.make_three_point_arc(*points[:3])
    if len(points) == 3:
        return arc
    first, second, third = map(b.Vector, points[:3])
    normal = (second - first).cross(third - second)
    return b.Edge.make_circle(arc.radius, b.Plane(arc.arc_center, first - arc.arc_center, normal))


def wire(loop):
    maker = BRepBuilderAPI_MakeWire()
    for index, span in enumerate(loop):
        # NX chains across a gap that OpenCASCADE does not.
        end = loop[(index + 1) % len(loop)].start
        maker.Add(edge(span._replace(points=(*span.points[:-1], end))).wrapped)
    return b.Wire(maker.Wire())


def face(loops):
    outline, *holes = map(wire, loops)
    return b.Face(outline, holes)


def block(corner, sizes):
    return b.Solid.make_box(*sizes, b.Plane(corner))


def cylinder(base, vector, diameter, height):
    return b.Solid.make_cylinder(diameter / 2, height, b.Plane(base, z_dir=vector))


def sphere(centre, diameter):
    return b.Solid.make_sphere(diameter / 2, b.Plane(centre))


def extrude(loops, vector, start, end):
    profile, way = face(loops), b.Vector(vector)
    require(abs(profile.normal_at().dot(way)) > 1e-9, "the direction lies in the section")
    return b.Solid.extrude(profile.translate(way * start), way * (end - start))


def revolve(loops, origin, vector, start, end):
    axis = b.Axis(origin, vector)
    return b.Solid.revolve(face(loops).rotate(axis, start), end - start, axis)


def ruled(loops):
    """Joins the curves in the order given, even if that twists."""
    maker = BRepOffsetAPI_ThruSections(True, True)
    maker.CheckCompatibility(False)
    for loop in loops:
        maker.AddWire(wire(loop).wrapped)
    return b.Solid(maker.Shape())


def slid(solid, vector, distance):
    return solid.translate(b.Vector(vector) * distance)


def turned(solid, origin, vector, degrees):
    return solid.rotate(b.Axis(origin, vector), degrees)


def solids(result):
    shapes = result if isinstance(result, list) else [result] if result else []
    return [solid for shape in shapes for solid in shape.solids()]


def unite(target, tools):
    return solids(target.fuse(*tools))


def subtract(target, tools):
    return solids(target.cut(*tools))


def intersect(target, tools):
    return [solid for tool in tools for solid in solids(target.intersect(tool))]


def overlap(one, other):
    return any(solid.volume > 1e-9 for solid in intersect(one, [other]))


def hollow(solid, faces, thickness):
    return solid.hollow(faces, -thickness, kind=b.Kind.INTERSECTION)


def containment(solid, point):
    state = BRepClass3d_SolidClassifier(solid.wrapped, gp_Pnt(*point), 1e-6).State()
    return {TopAbs_IN: "inside", TopAbs_OUT: "outside"}.get(state, "on")


def ray_hits(surface, origin, vector):
    """Each is a distance and a point."""
    found = surface.find_intersection_points(b.Axis(origin, vector))
    hits = [((point - b.Vector(origin)).dot(b.Vector(vector)), list(point)) for point, _ in found]
    return [hit for hit in hits if hit[0] >= 0]


def measure(shapes):
    whole, mass = b.Compound(shapes), GProp_GProps()
    BRepGProp.VolumeProperties_s(whole.wrapped, mass, 1e-10)  # build123d's own is good to 1e-5.
    box = whole.bounding_box()
    return {
        "count": len(shapes),
        "volume": mass.Mass(),
        "centroid": list(mass.CentreOfMass().Coord()),
        "min": list(box.min),
        "max": list(box.max),
    }

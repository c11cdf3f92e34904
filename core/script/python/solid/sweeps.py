# Carries a profile along a path. The profile is drawn on z = 0, and its origin rides the path.

import itertools
import math

import build123d as bd
from OCP.BRepOffsetAPI import BRepOffsetAPI_MakePipeShell

from .body import Body, Point, Profile, cut, heading, unite
from .planes import tilted_plane


def bent_polyline(*points: Point, bend_radius: float = 0) -> list[bd.Edge]:
    """If it ends where it starts, that corner is bent too."""
    corners = [bd.Vector(point) for point in points]
    ways = [(b - a).normalized() for a, b in itertools.pairwise(corners)]
    is_ring = (corners[0] - corners[-1]).length < 1e-6
    ways.append(ways[0 if is_ring else -1])
    turns = [math.radians(a.get_angle(b)) for a, b in itertools.pairwise(ways)]
    bites = [bend_radius * math.tan(turn / 2) if turn > 1e-6 else 0 for turn in turns]
    edges, here = [], corners[0] + ways[0] * bites[-1]
    for i, (corner, bite) in enumerate(zip(corners[1:], bites, strict=True)):
        start, end = corner - ways[i] * bite, corner + ways[i + 1] * bite
        if (start - here).dot(ways[i]) < -2e-6:
            raise ValueError(f"the bends need more than the leg that ends at {corner}")
        if (start - here).length > 2e-6:
            edges.append(bd.Edge.make_line(here, start))
        if bite:
            edges.append(bd.Edge.make_tangent_arc(start, ways[i], end))
        here = end
    return edges


def mitred_leg(face: bd.Face, leg: bd.Edge, before: bd.Vector, after: bd.Vector) -> Body:
    """The path comes to the straight leg along `before`, and leaves it along `after`."""
    way = leg % 0
    mitres = [bd.Plane(leg @ 0, z_dir=way + before), bd.Plane(leg @ 1, z_dir=-way - after)]
    mitres = [plane for plane in mitres if plane.z_dir.cross(way).length > 1e-9]
    box = face.bounding_box()
    reach = (box.center() - leg @ 0).length + box.diagonal
    back, on = (
        reach * math.tan(math.radians(way.get_angle(other)) / 2)
        if way.cross(other).length > 2e-9
        else 0
        for other in (before, after)
    )
    prism: Body = bd.Solid.extrude(face.translate(way * -back), way * (leg.length + back + on))
    for plane in mitres:
        prism = bd.split(bd.Part(prism.solids()), plane)
    return prism


def curved_leg(face: bd.Face, leg: bd.Edge) -> Body:
    """This is build123d's sweep, but fitted more closely."""
    pipes = []
    for wire in (face.outer_wire(), *face.inner_wires()):
        maker = BRepOffsetAPI_MakePipeShell(bd.Wire([leg]).wrapped)
        maker.SetMode(False)
        maker.SetTolerance(1e-6, 1e-6)
        maker.SetMaxSegments(200)
        maker.Add(wire.wrapped)
        maker.Build()
        maker.MakeSolid()
        pipes.append(bd.Solid(maker.Shape()))
    return cut(*pipes)


def turn_between_ways(start: bd.Vector, end: bd.Vector) -> bd.Location:
    """Returns the least rotation that takes one direction to the other."""
    if start.cross(end).length < 1e-12:
        return bd.Location()
    return bd.Location((0, 0, 0), start.cross(end), start.get_angle(end))


def make_sweep(profile: Profile, path: list[bd.Edge]) -> Body:
    """The profile keeps square to the path with the least twist, and corners are mitred."""
    is_ring = (path[0] @ 0 - path[-1] @ 1).length < 1e-6
    befores = [path[-1] % 1 if is_ring else path[0] % 0] + [leg % 1 for leg in path[:-1]]
    afters = [leg % 0 for leg in path[1:]] + [path[0] % 0 if is_ring else path[-1] % 1]
    way = path[0] % 0
    up = heading("+y" if way.cross(heading("+z")).length < 1e-6 else "+z")
    attitude = tilted_plane(way, u=up.cross(way)).location
    solids: list[Body] = []
    for leg, before, after in zip(path, befores, afters, strict=True):
        for face in profile.moved(bd.Location(leg @ 0) * attitude).faces():
            if leg.geom_type == bd.GeomType.LINE:
                solids.append(mitred_leg(face, leg, before, after))
            elif leg.geom_type == bd.GeomType.CIRCLE:
                axis = bd.Axis(leg.arc_center, (leg @ 0 - leg.arc_center).cross(leg % 0))
                solids.append(bd.Solid.revolve(face, math.degrees(leg.length / leg.radius), axis))
            else:
                solids.append(curved_leg(face, leg))
        # Each leg lies in a plane, so many small turns add up to its own, however far it bends.
        ways = [leg % (i / 16) for i in range(17)] + [after]
        for start, end in itertools.pairwise(ways):
            attitude = turn_between_ways(start, end) * attitude
    return unite(*solids)

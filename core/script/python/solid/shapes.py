# Makes solids, from their sizes or from sketches.

import build123d as bd

from .body import Body, Direction, Profile, heading, unite


def make_box(length: float, width: float, height: float, centered: bool = True) -> Body:
    box = bd.Solid.make_box(length, width, height)
    return box.translate((-length / 2, -width / 2, -height / 2)) if centered else box


def make_cylinder(
    radius: float, height: float, axis: Direction = "+z", centered: bool = True
) -> Body:
    base = heading(axis) * (-height / 2 if centered else 0)
    return bd.Solid.make_cylinder(radius, height, bd.Plane(base, z_dir=heading(axis)))


def make_sphere(radius: float) -> Body:
    return bd.Solid.make_sphere(radius)


def make_extrude(
    profile: Profile, distance: float, direction: Direction, symmetric: bool = False
) -> Body:
    travel = heading(direction) * distance
    prism = unite(*(bd.Solid.extrude(face, travel) for face in profile.faces()))
    return prism.translate(travel / -2) if symmetric else prism


def make_revolve(profile: Profile, axis: Direction, angle_deg: float = 360) -> Body:
    line = bd.Axis((0, 0, 0), heading(axis))
    return unite(*(bd.Solid.revolve(face, angle_deg, line) for face in profile.faces()))

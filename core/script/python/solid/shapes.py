# Makes solids, from their sizes or from sketches.

import build123d as bd

from .body import Body, Direction, heading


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


def make_extrude(profile: bd.Face, distance: float, direction: Direction) -> Body:
    return bd.Solid.extrude(profile, heading(direction) * distance)


def make_revolve(profile: bd.Face, axis: Direction, angle_deg: float = 360) -> Body:
    return bd.Solid.revolve(profile, angle_deg, bd.Axis((0, 0, 0), heading(axis)))


def make_loft(sections: list[bd.Face], ruled: bool = False) -> Body:
    return bd.Solid.loft([section.outer_wire() for section in sections], ruled)

# Cones and tori.

import build123d as bd

from .body import Body, Direction, heading
from .shapes import make_cylinder


def make_cone(
    radius: float,
    height: float,
    top_radius: float = 0,
    axis: Direction = "+z",
    centered: bool = True,
) -> Body:
    if abs(radius - top_radius) < 1e-6:
        return make_cylinder(radius, height, axis, centered)
    base = heading(axis) * (-height / 2 if centered else 0)
    return bd.Solid.make_cone(radius, top_radius, height, bd.Plane(base, z_dir=heading(axis)))


def make_torus(radius: float, tube_radius: float, axis: Direction = "+z") -> Body:
    return bd.Solid.make_torus(radius, tube_radius, bd.Plane((0, 0, 0), z_dir=heading(axis)))

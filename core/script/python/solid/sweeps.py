# Solids that are made from sketches.

import build123d as bd

from .body import Body, Direction, heading


def make_extrude(profile: bd.Face, distance: float, direction: Direction) -> Body:
    return bd.Solid.extrude(profile, heading(direction) * distance)


def make_revolve(profile: bd.Face, axis: Direction, angle_deg: float = 360) -> Body:
    return bd.Solid.revolve(profile, angle_deg, bd.Axis((0, 0, 0), heading(axis)))


def make_loft(sections: list[bd.Face], ruled: bool = False) -> Body:
    return bd.Solid.loft([section.outer_wire() for section in sections], ruled)

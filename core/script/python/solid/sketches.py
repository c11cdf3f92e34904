# Circles, and the placing of an outline on its plane.

import build123d as bd


def circle_outline(radius: float) -> list[bd.Wire]:
    return [bd.Wire.make_circle(radius)]


def place_sketch(wires: list[bd.Wire], plane: bd.Plane, u: float = 0, v: float = 0) -> bd.Face:
    return bd.Face(wires[0], wires[1:]).moved(plane.location * bd.Location((u, v, 0)))

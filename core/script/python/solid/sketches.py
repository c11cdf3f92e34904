# Circles, and the placing of an outline on its plane.

import build123d as bd


def circle_outline(radius: float) -> list[bd.Wire]:
    return [bd.Wire.make_circle(radius)]


def place_sketch(
    wires: list[bd.Wire], plane: str = "xy", offset: float = 0, u: float = 0, v: float = 0
) -> bd.Face:
    frame = {"xy": bd.Plane.XY, "xz": bd.Plane.XZ, "yz": bd.Plane.YZ}[plane]
    height = -offset if plane == "xz" else offset  # build123d's XZ looks along -y.
    return bd.Face(wires[0], wires[1:]).moved(frame.location * bd.Location((u, v, height)))

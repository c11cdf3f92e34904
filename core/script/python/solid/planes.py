# The planes of sketches and mirrors. A plane's x is u, and its y is v.

import build123d as bd

from .body import Direction, heading


def world_plane(name: str, offset: float = 0) -> bd.Plane:
    """The offset is along the third axis, which for "xz" is opposite to the plane's normal."""
    plane = {"xy": bd.Plane.XY, "xz": bd.Plane.XZ, "yz": bd.Plane.YZ}[name]
    return plane.offset(-offset if name == "xz" else offset)


def tilted_plane(
    normal: Direction,
    origin: bd.VectorLike = (0, 0, 0),
    u: Direction | None = None,
    offset: float = 0,
) -> bd.Plane:
    """Left out, u is level, or is +x if the whole plane is level."""
    z = heading(normal)
    x = heading("+z").cross(z) if u is None else heading(u)
    y = z.cross(x if x.length >= 1e-6 else heading("+x")).normalized()
    return bd.Plane(bd.Vector(origin) + z * offset, x_dir=y.cross(z), z_dir=z)


def place_sketch(
    wires: list[bd.Wire], plane: bd.Plane, u: float = 0, v: float = 0, angle_deg: float = 0
) -> bd.Face:
    return bd.Face(wires[0], wires[1:]).moved(plane.location * bd.Location((u, v, 0), angle_deg))

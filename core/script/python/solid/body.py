# Bodies, points and directions, and how bodies are rotated and combined.

from collections.abc import Callable

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_Copy
from OCP.ShapeUpgrade import ShapeUpgrade_UnifySameDomain

from .versions import has_build123d, require_build123d

# An older one would skip checks in silence, since its is_valid is a method and so is always true.
require_build123d(0, 10, "this script")

Body = bd.Solid | bd.Compound
Profile = bd.Face | bd.Sketch  # A sketch has one or more faces, in one plane.
Point = tuple[float, float, float]
Direction = str | Point | bd.Vector  # This is a name such as "+z", or a vector of any length.

# Other helpers add functions here, which give the edges of a body that merging faces must keep.
EDGE_KEEPERS: list[Callable[[Body], list[bd.Edge]]] = []


def heading(direction: Direction) -> bd.Vector:
    """Returns the unit vector."""
    if not isinstance(direction, str):
        return bd.Vector(direction).normalized()
    sign = -1 if direction[0] == "-" else 1
    return bd.Vector(*(axis == direction[1] for axis in "xyz")) * sign


def rotate(body: Body, axis: Direction, angle_deg: float, about: Point = (0, 0, 0)) -> Body:
    return body.rotate(bd.Axis(about, heading(axis)), angle_deg)


def as_body(result: Body | list[bd.Solid]) -> Body:
    """A boolean of build123d 0.10 may return a list, and may spoil a face at a sphere's pole."""
    body = bd.Part(result) if isinstance(result, list) else result
    if has_build123d(0, 14) or not body.solids() or body.is_valid:
        return body
    mended = bd.Part(bd.Compound.cast(BRepBuilderAPI_Copy(body.wrapped).Shape()).fix().solids())
    if not mended.is_valid or abs(mended.volume - body.volume) > 1e-9 * body.volume:
        require_build123d(0, 14, "this boolean")
    return mended


def tidied(body: Body) -> Body:
    """Merges the faces of one surface. That can spoil a solid, so it is done to a copy."""
    if not body.solids():
        return body
    twin = bd.Compound.cast(BRepBuilderAPI_Copy(body.wrapped).Shape())
    merger = ShapeUpgrade_UnifySameDomain(twin.wrapped, True, True, True)
    for edge in (edge for keeper in EDGE_KEEPERS for edge in keeper(twin)):
        merger.KeepShape(edge.wrapped)
    try:
        merger.Build()
    except Exception:  # The kernel's exceptions have no common base class.
        return body
    tidy = bd.Part(bd.Compound.cast(merger.Shape()).solids())
    return tidy if len(tidy.edges()) < len(body.edges()) and tidy.is_valid else body


def unite(body: Body, *others: Body) -> Body:
    with bd.SkipClean():
        return tidied(as_body(body.fuse(*others))) if others else body


def cut(body: Body, *tools: Body) -> Body:
    with bd.SkipClean():
        return tidied(as_body(body.cut(*tools))) if tools else body


def intersect(body: Body, *tools: Body) -> Body:
    for tool in tools:
        with bd.SkipClean():
            shared = body.intersect(tool)
        if shared is None or not shared.solids():
            raise ValueError("the intersection is empty")
        body = tidied(as_body(shared.solids()))
    return body

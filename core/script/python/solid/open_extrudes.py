# Extrudes that have no distance. Each finds its end in each of its places, on the body as it is.

import copy
import math
from collections.abc import Callable
from typing import Any

import build123d as bd
from OCP.gp import gp_Trsf

from .body import Body, Direction, Profile, heading
from .patterns import ORIGINAL, Places, copies, each_once


def span_across(plane: bd.Plane, shape: Body | Profile, exact: bool = True) -> tuple[float, float]:
    """Returns the least and the greatest height of the shape above the plane. Unless they are
    exact, they may lie further apart."""
    box = shape.moved(plane.location.inverse()).bounding_box(optimal=exact)
    return box.min.Z, box.max.Z


class OpenExtrude:
    """`make` builds it to a distance. It may be moved and rotated as a solid is."""

    def __init__(
        self, make: Callable[..., Body], profile: Profile, direction: Direction, **options: Any
    ) -> None:
        self.make, self.options = make, options
        self.profile, self.way = profile, heading(direction)

    def transformed(self, place: gp_Trsf) -> "OpenExtrude":
        other = copy.copy(self)
        other.profile = bd.Sketch(copies(self.profile, [place])[0].faces())
        other.way = bd.Vector(self.way.wrapped.Transformed(place))
        return other

    def translate(self, offset: bd.VectorLike) -> "OpenExtrude":
        return self.transformed(bd.Location(bd.Vector(offset)).wrapped.Transformation())

    def rotate(self, axis: bd.Axis, angle_deg: float) -> "OpenExtrude":
        turn = gp_Trsf()
        turn.SetRotation(axis.wrapped, math.radians(angle_deg))
        return self.transformed(turn)

    def in_places(self, places: Places) -> "list[OpenExtrude]":
        return [self.transformed(place) for place in each_once(places)]

    def start(self) -> bd.Plane:
        """Returns the sketch's plane, looking the way that the extrude goes."""
        plane = bd.Plane(self.profile.faces()[0])
        return plane if plane.z_dir.dot(self.way) > 0 else -plane

    def reach(self, shape: Body, exact: bool = False) -> float:
        """Returns the distance at which the extrude has passed the shape, or is exactly level with
        its far end."""
        back, front = span_across(self.start(), shape, exact)
        height = 2 * max(front, -back) if self.options.get("symmetric") else front
        if height < 1e-4:
            raise ValueError("an extrude never reaches its end, which lies behind it")
        return height / self.start().z_dir.dot(self.way)

    def solid(self, distance: float, **changes: float) -> Body:
        return self.make(self.profile, distance, self.way, **self.options | changes)


def extrude_through(
    extrude: OpenExtrude, body: Body, overrun: float = 0, places: Places = ORIGINAL
) -> list[Body]:
    return [
        each.solid(each.reach(body, exact=not overrun) + overrun)
        for each in extrude.in_places(places)
    ]

# The places where a step is done. A place is a transform from the original, and may be a mirror.
# A pattern or a mirror returns the places of its new copies, of all the places in `of`.

import itertools
import math

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_Transform
from OCP.gp import gp_Trsf

from .body import Body, Direction, Point, heading

Places = list[gp_Trsf]
ORIGINAL: Places = [gp_Trsf()]


def each_once(places: Places) -> Places:
    """Leaves out the places that repeat, since two patterns may put a copy in the same place."""
    cells = list(itertools.product((1, 2, 3), (1, 2, 3, 4)))
    distinct = {tuple(round(place.Value(*cell), 6) for cell in cells): place for place in places}
    return list(distinct.values())


def copies(body: Body, places: Places) -> list[Body]:
    return [
        bd.Compound.cast(BRepBuilderAPI_Transform(body.wrapped, place).Shape())
        for place in each_once(places)
    ]


def offset_pattern(offsets: list[bd.VectorLike], of: Places = ORIGINAL) -> Places:
    moves = [gp_Trsf() for _ in offsets]
    for move, offset in zip(moves, offsets, strict=True):
        move.SetTranslation(bd.Vector(offset).wrapped)
    return [move * place for move in moves for place in of]


def linear_pattern(count: float, spacing: float, axis: Direction, of: Places = ORIGINAL) -> Places:
    """The count includes the original."""
    return offset_pattern([heading(axis) * spacing * i for i in range(1, round(count))], of)


def circular_pattern(
    count: float, step_deg: float, axis: Direction, about: Point = (0, 0, 0), of: Places = ORIGINAL
) -> Places:
    """The count includes the original."""
    turns = [gp_Trsf() for _ in range(1, round(count))]
    for i, turn in enumerate(turns, start=1):
        turn.SetRotation(bd.Axis(about, heading(axis)).wrapped, math.radians(step_deg * i))
    return [turn * place for turn in turns for place in of]


def mirror(plane: bd.Plane, of: Places = ORIGINAL) -> Places:
    reflection = gp_Trsf()
    reflection.SetMirror(plane.to_gp_ax2())
    return [reflection * place for place in of]

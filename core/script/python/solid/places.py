# The places where a step is done. A place is a transform from the original, and may be a mirror.

import itertools

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_Transform
from OCP.gp import gp_Trsf

from .body import Body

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

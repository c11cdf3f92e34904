# Makes an edge from a B-spline's poles and knots, which build123d 0.10 cannot.

from collections.abc import Iterable, Sequence
from typing import Any

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge
from OCP.Geom import Geom_BSplineCurve

from .kernel_collections import filled_array


def knot_arrays(knots: Sequence[float]) -> tuple[Any, Any]:
    """Returns the distinct knots, and how often each is listed."""
    values: list[float] = []
    counts: list[int] = []
    for knot in knots:
        if not values or knot - values[-1] > 1e-6:
            values.append(knot)
            counts.append(0)
        counts[-1] += 1
    return filled_array("Array1_double", values), filled_array("Array1_int", counts)


def spline_edge(poles: Iterable[Iterable[float]], knots: Sequence[float]) -> bd.Edge:
    """A knot is listed as often as it counts."""
    points = [bd.Vector(*pole).to_pnt() for pole in poles]
    degree = len(knots) - len(points) - 1
    curve = Geom_BSplineCurve(filled_array("Array1_gp_Pnt", points), *knot_arrays(knots), degree)
    return bd.Edge(BRepBuilderAPI_MakeEdge(curve).Edge())

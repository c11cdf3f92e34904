# Splines of a high degree through evenly spaced samples of smooth curves and surfaces.

import itertools
from typing import Any

import build123d as bd
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt
from scipy.interpolate import make_interp_spline  # type: ignore[import-untyped]

from .kernel_collections import new_collection
from .spline_edges import knot_arrays

FIT_DEGREE = 7  # With a sample for each 10 degrees, such a spline is within 1e-8 of a unit circle.


def fitted_spline(samples: Any) -> Any:
    """Returns a spline from 0 to 1, with poles `c` and knots `t`. A sample may be an array."""
    shares = [i / (len(samples) - 1) for i in range(len(samples))]
    return make_interp_spline(shares, samples, FIT_DEGREE)


def spline_face(poles: Any, knots: tuple[Any, Any], weights: list[float] | None = None) -> bd.Face:
    """The poles are rows of points, and each row has a weight. A knot is listed as often as it
    counts."""
    sizes = len(poles), len(poles[0])
    grid = new_collection("Array2_gp_Pnt", 1, sizes[0], 1, sizes[1])
    masses = new_collection("Array2_double", 1, sizes[0], 1, sizes[1])
    for row, column in itertools.product(*map(range, sizes)):
        grid.SetValue(row + 1, column + 1, gp_Pnt(*poles[row][column]))
        masses.SetValue(row + 1, column + 1, weights[row] if weights else 1)
    values, counts = zip(*map(knot_arrays, knots), strict=True)
    degrees = [len(sequence) - size - 1 for sequence, size in zip(knots, sizes, strict=True)]
    surface = Geom_BSplineSurface(grid, masses, *values, *counts, *degrees)
    return bd.Face(BRepBuilderAPI_MakeFace(surface, 1e-7).Face())

"""Measures exported solids. Nothing here knows a rule of the geometry or reads a parameter."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LinearRing, LineString, Point, Polygon

Array = NDArray[np.float64]
Figures = dict[str, float]

ORIGIN = Point(0, 0)
# A vertex this near a straight line is where two bars were joined, and not a corner.
STRAIGHT_MM = 1e-3


def bodies(triangles: Array) -> list[Polygon]:
    """The section of an extrusion, from the lower edges of its side walls."""
    is_low = triangles[:, :, 2] == 0
    has_low_edge = is_low.sum(axis=1) == 2
    edges = triangles[has_low_edge][is_low[has_low_edge]].reshape(-1, 2, 3)[:, :, :2]
    return list(shapely.get_parts(shapely.build_area(shapely.multilinestrings(edges))))


def volume(triangles: Array) -> float:
    return float(np.linalg.det(triangles).sum() / 6)


def least_gap(loops: list[LinearRing]) -> float:
    return min(first.distance(second) for first, second in combinations(loops, 2))


@dataclass(frozen=True)
class Edge:
    line: LineString
    concave_ends: int


@dataclass(frozen=True)
class Section:
    body: Polygon

    @property
    def bore(self) -> LinearRing:
        (bore,) = (hole for hole in self.body.interiors if Polygon(hole).contains(ORIGIN))
        return bore

    @property
    def channels(self) -> list[LinearRing]:
        return [hole for hole in self.body.interiors if not Polygon(hole).contains(ORIGIN)]

    def edges(self) -> list[Edge]:
        """Those of the outline, which must be sharp."""
        outline = shapely.orient_polygons(Polygon(self.body.exterior).simplify(STRAIGHT_MM))
        corners = shapely.get_coordinates(outline)[:-1]
        ends = np.roll(corners, -1, axis=0)
        x, y = (ends - corners).T
        is_concave = (np.roll(x, 1) * y - np.roll(y, 1) * x < 0).astype(int)
        return [
            Edge(LineString([start, end]), count)
            for start, end, count in zip(
                corners, ends, is_concave + np.roll(is_concave, -1), strict=True
            )
        ]

    def lines(self, concave_ends: int) -> list[LineString]:
        """Shortest first."""
        lines = (edge.line for edge in self.edges() if edge.concave_ends == concave_ends)
        return sorted(lines, key=lambda line: line.length)


def spread(body: Polygon) -> Array:
    """The means of x x, x y and y y about the centroid, from the triangle on each edge."""
    oriented = shapely.orient_polygons(body)
    moments = np.zeros((2, 2))
    for loop in [oriented.exterior, *oriented.interiors]:
        points = shapely.get_coordinates(loop) - shapely.get_coordinates(body.centroid)
        a, b = points[:-1], points[1:]
        weights = (a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) / 24
        moments += sum((weights * v.T) @ v for v in (a, b, a + b))
    return moments / body.area


def gyration_radius(body: Polygon, axis_deg: float) -> float:
    across = np.array([-math.sin(math.radians(axis_deg)), math.cos(math.radians(axis_deg))])
    return math.sqrt(across @ spread(body) @ across)


def lengths(shell: Section) -> Figures:
    left, bottom, right, top = shell.body.bounds
    return {
        "ENVELOPE_X_MM": right - left,
        "ENVELOPE_Y_MM": top - bottom,
        "MIN_WALL_ACTUAL_MM": least_gap([shell.body.exterior, *shell.body.interiors]),
        "PERIMETER_MM": shell.body.length,
        "GYRATION_RADIUS_X_MM": gyration_radius(shell.body, 0),
        "GYRATION_RADIUS_Y_MM": gyration_radius(shell.body, 90),
        "GYRATION_RADIUS_MINOR_MM": math.sqrt(np.linalg.eigvalsh(spread(shell.body))[0]),
    }

# The lines, arcs and splines of an outline. A point is the complex number u + v j.

import cmath
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import build123d as bd

from ..section.pieces import Piece
from .spline_edges import spline_edge


class Spline(NamedTuple):
    """A B-spline from its first pole to its last. A knot is listed as often as it counts."""

    poles: list[complex]
    knots: list[float]

    @property
    def start(self) -> complex:
        return self.poles[0]

    @property
    def end(self) -> complex:
        return self.poles[-1]


Stroke = Piece | Spline


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def arc_through(start: complex, end: complex, turn_deg: float) -> Piece:
    """With no turn, this is a line."""
    if not turn_deg:
        return Piece(start, end)
    centre = (start + end) / 2 + 0.5j * (end - start) / math.tan(math.radians(turn_deg / 2))
    return Piece(start, end, centre, turn_deg)


def degrees_from(one: complex, other: complex) -> float:
    return math.degrees(cmath.phase(other / one))


def backward(stroke: Stroke) -> Stroke:
    if isinstance(stroke, Piece):
        return Piece(stroke.end, stroke.start, stroke.centre, -stroke.turn)
    return Spline(stroke.poles[::-1], [stroke.knots[-1] - knot for knot in stroke.knots[::-1]])


def spline_through(points: Sequence[complex], start_direction: complex | None = None) -> Spline:
    """Returns the cubic spline with continuous curvature that is spaced by chord length. Its end
    spans are parabolas, unless a unit vector gives the direction at its start."""
    spans = [abs(b - a) for a, b in itertools.pairwise(points)]
    chords = [unit(b - a) for a, b in itertools.pairwise(points)]
    if len(spans) == 1 and start_direction is None:
        start_direction = chords[0]
    # After elimination, slope i is slopes[i] less above[i] times slope i + 1.
    above = [1.0 if start_direction is None else 0.0]
    slopes = [2 * chords[0] if start_direction is None else start_direction]
    for i in range(1, len(spans)):
        pivot = 2 * (spans[i - 1] + spans[i]) - spans[i] * above[-1]
        total = 3 * (chords[i - 1] * spans[i] + chords[i] * spans[i - 1])
        slopes.append((total - slopes[-1] * spans[i]) / pivot)
        above.append(spans[i - 1] / pivot)
    slopes.append((2 * chords[-1] - slopes[-1]) / (1 - above[-1]))
    for i in reversed(range(len(spans))):
        slopes[i] -= slopes[i + 1] * above[i]

    poles, knots = [points[0]], [0.0] * 4
    for i, span in enumerate(spans):
        poles += [points[i] + slopes[i] * span / 3, points[i + 1] - slopes[i + 1] * span / 3]
        knots += [knots[-1] + span] * 2
    return Spline([*poles, points[-1]], knots + knots[-2:])


def stroke_edge(stroke: Stroke) -> bd.Edge:
    def vector(point: complex) -> bd.Vector:
        return bd.Vector(point.real, point.imag)

    if isinstance(stroke, Spline):
        return spline_edge(map(vector, stroke.poles), stroke.knots)
    start, middle, end = map(vector, (stroke.start, stroke.point(0.5), stroke.end))
    if stroke.turn:
        return bd.Edge.make_three_point_arc(start, middle, end)
    return bd.Edge.make_line(start, end)


def outline_of(strokes: Sequence[Stroke]) -> list[bd.Wire]:
    """Returns the figure that the strokes run round, with its wire counter-clockwise."""
    edges = [stroke_edge(stroke) for stroke in strokes]
    points = [edge @ (i / 8) for edge in edges for i in range(8)]
    if sum(a.cross(b).Z for a, b in itertools.pairwise([*points, points[0]])) < 0:
        edges = [stroke_edge(backward(stroke)) for stroke in reversed(strokes)]
    wire = bd.Wire(edges)
    has_splines = any(isinstance(stroke, Spline) for stroke in strokes)
    return [wire if has_splines else wire.clean()]  # Arcs of one circle become one edge.

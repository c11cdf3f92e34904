# True offsets of figures. Each edge is moved sideways, those curves cut the plane into cells, and
# a cell is kept or not by its distance from the figure. So faces may split, merge or lose holes.

import cmath
import itertools
import math
from collections.abc import Callable, Sequence

import build123d as bd
from OCP.BOPAlgo import BOPAlgo_Splitter
from OCP.BRepTools import BRepTools_WireExplorer
from OCP.ShapeUpgrade import ShapeUpgrade_UnifySameDomain

from ..section.pieces import Piece
from .curves import Spline, Stroke, arc_through, backward, degrees_from, stroke_edge, unit
from .fitting import FIT_DEGREE, fitted_spline
from .joints import ending_at
from .overlaps import inner_point
from .regions import Region, looking_up

Tangent = tuple[complex, complex]  # This is a point of an edge, and its direction of travel there.


def fitted_stroke(point_at: Callable[[float], complex], first: float, last: float) -> Spline:
    """The samples are doubled until the spline fits between them."""
    for count in (FIT_DEGREE * 2**i for i in range(6)):
        shares = [i / (2 * count) for i in range(2 * count + 1)]
        points = [point_at(first + (last - first) * share) for share in shares]
        spline = fitted_spline(points[::2])
        if abs(spline(shares) - points).max() < 1e-7:
            break
    return Spline([points[0], *spline.c[1:-1], points[-1]], list(spline.t))


def moved_right(edge: bd.Edge, distance: float) -> tuple[list[Stroke], Tangent, Tangent]:
    """Returns the edge's offset, and the start and the end of the edge itself."""
    curve, sense = edge.geom_adaptor(), 1 if edge.is_forward else -1
    low, high = curve.FirstParameter(), curve.LastParameter()

    def tangent(place: float) -> Tangent:
        way = complex(*curve.DN(place, 1).Coord()[:2])
        return complex(*curve.Value(place).Coord()[:2]), unit(way) * sense

    def beside(place: float) -> complex:
        point, ahead = tangent(place)
        return point - 1j * ahead * distance

    def runs_forward(step: tuple[float, float]) -> bool:
        """An offset runs backward round a bend that is tighter than its distance."""
        way, bend = (complex(*curve.DN(sum(step) / 2, n).Coord()[:2]) for n in (1, 2))
        return 1 + sense * distance * (bend / way).imag / abs(way) > 1e-3

    def evenly(first: float, last: float, count: int) -> list[float]:
        return [first + (last - first) * i / count for i in range(count + 1)]

    strokes: list[Stroke] = []
    if edge.geom_type == bd.GeomType.LINE:
        strokes = [Piece(beside(low), beside(high))]
    elif edge.geom_type == bd.GeomType.CIRCLE:
        for a, b in itertools.pairwise(evenly(low, high, 3)):
            turn = degrees_from(tangent(a)[1], tangent(b)[1])
            strokes.append(arc_through(beside(a), beside(b), turn))
    else:  # A spline is offset span by span, and an ellipse by quarters.
        breaks = evenly(low, high, math.ceil((high - low) / (math.pi / 2) - 1e-6))
        if edge.geom_type == bd.GeomType.BSPLINE:
            inner = (knot for knot in curve.BSpline().Knots() if low + 1e-9 < knot < high - 1e-9)
            breaks = [low, *inner, high]
        for a, b in itertools.pairwise(breaks):
            steps = itertools.pairwise(evenly(a, b, 200))
            for is_forward, group in itertools.groupby(steps, runs_forward):
                run = list(group)
                first, last = run[0][0], run[-1][1]
                chord = Piece(beside(first), beside(last))
                strokes.append(fitted_stroke(beside, first, last) if is_forward else chord)
    if edge.is_forward:
        return strokes, tangent(low), tangent(high)
    return [backward(stroke) for stroke in reversed(strokes)], tangent(high), tangent(low)


def ring_moved_right(edges: Sequence[bd.Edge], distance: float) -> list[bd.Edge]:
    """An arc closes each gap. Where two offsets cross, lines join them by way of the corner."""
    sides = [moved_right(edge, distance) for edge in edges]
    joins: list[Stroke] = []
    for (before, _, (corner, inward)), (after, (_, onward), _) in itertools.pairwise(
        sides + sides[:1]
    ):
        turn, start, end = cmath.phase(onward / inward), before[-1].end, after[0].start
        if abs(distance) * turn**2 < 1e-5 and abs(turn) < 0.01:
            mitre = start + inward * distance * math.tan(turn / 2)
            before[-1] = ending_at(before[-1], mitre)
            after[0] = backward(ending_at(backward(after[0]), mitre))
        elif turn * distance > 0 or abs(turn) > math.pi - 1e-3:
            sweep = math.copysign(math.degrees(turn * distance / abs(distance)) % 360, distance)
            joins.append(Piece(start, end, corner, sweep))
        else:
            joins += [Piece(start, corner), Piece(corner, end)]
    strokes = [stroke for side in sides for stroke in side[0]] + joins
    return [stroke_edge(each) for each in strokes if abs(each.end - each.start) > 1e-6]


def cells_where(edges: list[bd.Edge], is_kept: Callable[[bd.Vector], bool]) -> Region:
    box = bd.Compound(edges).bounding_box(optimal=False)
    sheet = bd.Face.make_rect(box.size.X + 2, box.size.Y + 2, bd.Plane(box.center()))
    splitter = BOPAlgo_Splitter()
    splitter.AddArgument(sheet.wrapped)
    for edge in edges:
        splitter.AddTool(edge.wrapped)
    splitter.SetFuzzyValue(1e-6)
    splitter.Perform()
    cells = bd.Compound.cast(splitter.Shape()).faces()
    kept = [cell for cell in cells if is_kept(inner_point(cell))]
    if not kept:
        raise ValueError("the offset leaves nothing of the sketch")
    merger = ShapeUpgrade_UnifySameDomain(bd.Sketch(kept).wrapped, ConcatBSplines=False)
    merger.Build()
    return looking_up(bd.Compound.cast(merger.Shape()).faces())


def grow_region(region: Region, distance: float) -> Region:
    """Corners become round where the offset leaves them. A negative distance shrinks."""
    if abs(distance) < 1e-6:
        return region
    curves = []
    for face in region:
        for wire in face.wires():
            explorer, edges = BRepTools_WireExplorer(wire.wrapped, face.wrapped), []
            while explorer.More():
                edges.append(bd.Edge(explorer.Current()))
                explorer.Next()
            curves += ring_moved_right(edges, distance)
    rim = bd.Compound([edge for face in region for edge in face.edges()])

    def is_kept(point: bd.Vector) -> bool:
        if rim.distance_to(point) < abs(distance):
            return distance > 0
        return any(face.is_inside(point) for face in region)

    return cells_where(curves, is_kept)


def thicken_path(strokes: list[Stroke], width: float) -> Region:
    edges = [stroke_edge(each) for each in strokes + [backward(s) for s in reversed(strokes)]]
    line = bd.Compound(edges[: len(strokes)])
    return cells_where(
        ring_moved_right(edges, width / 2), lambda point: line.distance_to(point) < width / 2
    )

# True offsets of figures. Each edge is moved sideways, those curves cut the plane into cells, and
# a cell is kept or not by its distance from the figure. So faces may split, merge or lose holes.

import cmath
import itertools
import math
from collections.abc import Callable, Sequence

import build123d as bd
from OCP.BOPAlgo import BOPAlgo_Splitter
from OCP.BRepTools import BRepTools_WireExplorer
from OCP.TopAbs import TopAbs_Orientation

from ..section.pieces import Piece
from .curves import Spline, Stroke, arc_through, backward, stroke_edge, unit
from .joints import ending_at
from .overlaps import inner_point
from .regions import Region, looking_up

Station = tuple[complex, complex]  # This is a point of a curve, and the unit tangent there.


def smooth_span(first: Station, last: Station) -> tuple[float, complex, complex]:
    """Returns the length of the cubic between two stations, and its two inner poles."""
    length = abs(last[0] - first[0]) / math.cos(cmath.phase(last[1] / first[1]) / 4) ** 2
    return length, first[0] + first[1] * length / 3, last[0] - last[1] * length / 3


def stations_between(
    station: Callable[[float], Station], low: float, high: float, depth: int = 0
) -> list[Station]:
    """Returns enough stations after `low` for cubics between them to follow the curve."""
    first, last, middle = station(low), station(high), (low + high) / 2
    _, second, third = smooth_span(first, last)
    point, tangent = station(middle)
    miss = ((first[0] + 3 * second + 3 * third + last[0]) / 8 - point) / tangent
    # The middles lie a little apart along the curve, so the bend between them is allowed for.
    turn, chord = cmath.phase(last[1] / first[1]), abs(last[0] - first[0])
    error = abs(miss.imag - (miss.real**2 * turn / (2 * chord) if chord else 0))
    if depth >= 2 and (chord < 1e-4 or depth > 12 or (error < 1e-6 and abs(turn) < 0.2)):
        return [last]
    halves = (low, middle), (middle, high)
    return [each for half in halves for each in stations_between(station, *half, depth + 1)]


def strokes_through(stations: list[Station]) -> list[Stroke]:
    """A line stands for each stretch that runs backward, round a bend tighter than the offset."""
    strokes: list[Stroke] = []
    for is_forward, group in itertools.groupby(
        itertools.pairwise(stations), lambda pair: ((pair[1][0] - pair[0][0]) / pair[0][1]).real > 0
    ):
        spans = list(group)
        if not is_forward:
            strokes.append(Piece(spans[0][0][0], spans[-1][1][0]))
        while is_forward and spans:  # A stroke of under half a turn cannot cross itself.
            way = spans[0][0][1]
            poles, knots = [spans[0][0][0]], [0.0] * 4
            while spans and (spans[0][0][1] / way).real > -0.5:
                length, *inner = smooth_span(*spans[0])
                poles += inner
                knots += [knots[-1] + max(length, 1e-5)] * 2
                end = spans.pop(0)[1][0]
            strokes.append(Spline([*poles, end], knots + knots[-2:]))
    return strokes


def moved_right(edge: bd.Edge, distance: float) -> tuple[list[Stroke], Station, Station]:
    """Returns the edge's offset, and the stations at the two ends of the edge itself."""
    curve = edge.geom_adaptor()
    is_reversed = edge.wrapped.Orientation() == TopAbs_Orientation.TopAbs_REVERSED

    def station(place: float, aside: float = -distance if is_reversed else distance) -> Station:
        tangent = unit(complex(*curve.DN(place, 1).Coord()[:2]))
        return complex(*curve.Value(place).Coord()[:2]) - 1j * tangent * aside, tangent

    low, high = curve.FirstParameter(), curve.LastParameter()
    strokes: list[Stroke]
    if edge.geom_type == bd.GeomType.LINE:
        strokes = [Piece(station(low)[0], station(high)[0])]
    elif edge.geom_type == bd.GeomType.CIRCLE:
        thirds = [station(low + (high - low) * i / 3) for i in range(4)]
        strokes = [
            arc_through(a[0], b[0], math.degrees(cmath.phase(b[1] / a[1])))
            for a, b in itertools.pairwise(thirds)
            if abs(b[0] - a[0]) > 1e-6
        ] or [Piece(thirds[0][0], thirds[-1][0])]
    else:
        breaks = [low, high]
        if edge.geom_type == bd.GeomType.BSPLINE:
            knots = map(curve.BSpline().Knot, range(1, curve.NbKnots() + 1))
            breaks[1:1] = [knot for knot in knots if low + 1e-9 < knot < high - 1e-9]
        spans = (stations_between(station, *span) for span in itertools.pairwise(breaks))
        strokes = strokes_through([station(low), *itertools.chain(*spans)])
    first, last = station(low, 0), station(high, 0)
    if not is_reversed:
        return strokes, first, last
    return [backward(s) for s in reversed(strokes)], (last[0], -last[1]), (first[0], -first[1])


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
    return looking_up(bd.Sketch(kept).clean().faces())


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

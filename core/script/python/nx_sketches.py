"""Sketches, whose points are formulas, and the associative curves that draw them."""

import math

import NXOpen
import NXOpen.Features
from nx_formulas import (
    Formula,
    driven_point,
    fixed,
    formula,
    formulas,
    function,
    helper,
    nudged_values,
    values,
)
from nx_session import TOLERANCE, Journal, commit, note_fixed
from nx_vectors import axis_of, gap, moved, unit


class Place:
    """A sketch's plane, such as xz, and where its figure's origin lies."""

    def __init__(
        self,
        plane: str,
        offset: "Formula | float" = 0,
        u: "Formula | float" = 0,
        v: "Formula | float" = 0,
    ) -> None:
        self.axes = [axis_of(plane[0]), axis_of(plane[1])]
        self.axes.append(3 - sum(self.axes))
        self.origin = formulas((u, v, offset))

    def point(self, u: "Formula | float", v: "Formula | float") -> "list[Formula]":
        local = [self.origin[0] + u, self.origin[1] + v, self.origin[2]]
        return [local[self.axes.index(axis)] for axis in range(3)]


class Piece:
    """A line or an arc, to where the next piece starts. A circle passes three more points."""

    def __init__(self, start: "list[Formula]", *via: "list[Formula]") -> None:
        self.start, self.via = start, via


def without_slivers(name: str, loop: "list[Piece]") -> "list[Piece]":
    kept = []
    for index, piece in enumerate(loop):
        end = loop[(index + 1) % len(loop)].start
        if len(loop) == 1 or gap(values(piece.start), values(end)) > 1.5 * TOLERANCE:
            kept.append(piece)
        elif gap(nudged_values(piece.start), nudged_values(end)) > 1.5 * TOLERANCE:
            note_fixed(name, "a side that has no length now is left out")
    return kept


class Sketch:
    """An outline, which runs from u toward v, and then its holes."""

    def __init__(self, name: str, *loops: "list[Piece]") -> None:
        self.name = name
        self.loops = [without_slivers(name, loop) for loop in loops]

    def placed(self, position: "list[Formula]") -> "Sketch":
        def place(point: "list[Formula]") -> "list[Formula]":
            return [point[axis] + position[axis] for axis in range(3)]

        loops = [[Piece(place(p.start), *map(place, p.via)) for p in loop] for loop in self.loops]
        return Sketch(self.name, *loops)

    def points(self) -> "list[list[Formula]]":
        return [point for loop in self.loops for p in loop for point in (p.start, *p.via)]


def circle(name: str, place: Place, radius: "Formula | float") -> Sketch:
    quarters = ((1, 0), (0, 1), (-1, 0), (0, -1))
    return Sketch(name, [Piece(*(place.point(radius * u, radius * v) for u, v in quarters))])


def rectangle(
    name: str,
    place: Place,
    width: "Formula | float",
    height: "Formula | float",
    corner_radius: "Formula | float" = 0,
) -> Sketch:
    u, v, radius = formulas((width / 2, height / 2, corner_radius))
    if radius.value < 2 * TOLERANCE:
        radius = fixed(name, "its corners stay sharp", radius) * 0
    inset = radius * (1 - math.sqrt(0.5))
    loop = []
    for right, up in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        ends = [
            place.point(u * right, (v - radius) * up),
            place.point((u - radius) * right, v * up),
        ]
        start, end = ends[:: right * up]
        loop += [Piece(start, place.point((u - inset) * right, (v - inset) * up)), Piece(end)]
    return Sketch(name, loop)


def slot(
    name: str,
    place: Place,
    length: "Formula | float",
    width: "Formula | float",
    angle: "Formula | float" = 0,
) -> Sketch:
    cos, sin = function("cos", formula(angle)), function("sin", formula(angle))
    tip, radius = formulas((length / 2, width / 2))

    def point(along: Formula, across: "Formula | float") -> "list[Formula]":
        return place.point(along * cos - sin * across, along * sin + cos * across)

    loop = []
    for end in (1, -1):
        centre = (tip - radius) * end
        loop += [Piece(point(centre, radius * -end), point(tip * end, 0))]
        loop += [Piece(point(centre, radius * end))]
    return Sketch(name, loop)


def regular_polygon(
    name: str,
    place: Place,
    sides: "Formula | float",
    radius: "Formula | float" = 0,
    across_flats: "Formula | float" = 0,
) -> Sketch:
    count = round(fixed(name, "the number of sides", sides).value)
    size = formula(radius + across_flats / (2 * math.cos(math.pi / count)))
    angles = [2 * math.pi * corner / count for corner in range(count)]
    return Sketch(
        name, [Piece(place.point(size * math.cos(a), size * math.sin(a))) for a in angles]
    )


def toward(start: "list[Formula]", end: "list[Formula]") -> "list[Formula]":
    """The unit vector."""
    span = [end[axis] - start[axis] for axis in range(2)]
    length = function("sqrt", span[0] * span[0] + span[1] * span[1])
    return [helper("way", part / length) for part in span]


def rounded_corner(
    name: str, place: Place, before: "list[Formula]", at: "list[Formula]", after: "list[Formula]"
) -> "list[Piece]":
    u, v, radius = at
    if radius.value < 2 * TOLERANCE:
        fixed(name, "a corner that is sharp now stays sharp", radius)
        return [Piece(place.point(u, v))]
    back, on = toward(at, before), toward(at, after)
    cos = helper("cos", back[0] * on[0] + back[1] * on[1])
    sin_half, cos_half = function("sqrt", (1 - cos) / 2), function("sqrt", (1 + cos) / 2)
    bite = helper("bite", radius * cos_half / sin_half)
    inset = helper("inset", radius * (1 / sin_half - 1) / (2 * cos_half))
    start, end = (place.point(u + bite * way[0], v + bite * way[1]) for way in (back, on))
    via = place.point(u + inset * (back[0] + on[0]), v + inset * (back[1] + on[1]))
    return [Piece(start, via), Piece(end)]


def stray(before: "list[float]", at: "list[float]", after: "list[float]") -> float:
    """How far the corner is from being in line."""
    into, across = moved(at, before, -1), moved(after, before, -1)
    return abs(into[0] * across[1] - into[1] * across[0]) / max(math.hypot(*across[:2]), TOLERANCE)


def polygon(name: str, place: Place, *points: "tuple[Formula | float, ...]") -> Sketch:
    """Each point is u, v and perhaps a radius. Those that repeat or lie in line are left out."""
    corners = [formulas((*point, 0)[:3]) for point in points]
    for index in reversed(range(len(corners))):
        three = [corners[(index + step) % len(corners)] for step in (-1, 0, 1)]
        if stray(*map(values, three)) < TOLERANCE / 1000:
            del corners[index]
            if stray(*map(nudged_values, three)) > TOLERANCE:
                note_fixed(name, "a point that is no corner now is left out")
    plain = [values(corner) for corner in corners]
    if sum(plain[i - 1][0] * v - plain[i - 1][1] * u for i, (u, v, _) in enumerate(plain)) < 0:
        corners.reverse()
    loop = []
    for index, corner in enumerate(corners):
        after = corners[(index + 1) % len(corners)]
        loop += rounded_corner(name, place, corners[index - 1], corner, after)
    return Sketch(name, loop)


def traced(name: str, place: Place, *loops: "list[tuple[float, ...]]") -> Sketch:
    """Each piece is the u and v of its start, and then of its middle if it is an arc."""

    def piece(row: "tuple[float, ...]") -> Piece:
        return Piece(*(place.point(*row[at : at + 2]) for at in range(0, len(row), 2)))

    return Sketch(name, *([piece(row) for row in loop] for loop in loops))


def draw_curve(name: str, piece: Piece, start: NXOpen.Point, end: NXOpen.Point) -> NXOpen.Curve:
    features = Journal.part.BaseFeatures
    if piece.via:
        kind = NXOpen.Features.AssociativeArcBuilder
        builder = features.CreateAssociativeArcBuilder(NXOpen.Features.AssociativeArc.Null)
        builder.Type = kind.Types.ThreePointArc
        builder.MidPointOptions = kind.MidOption.Point
        builder.MidPoint.Value = driven_point(piece.via[0])
    else:
        kind = NXOpen.Features.AssociativeLineBuilder
        builder = features.CreateAssociativeLineBuilder(NXOpen.Features.AssociativeLine.Null)
    is_circle = len(piece.via) > 1
    builder.Associative = True
    builder.StartPointOptions = kind.StartOption.Point
    builder.EndPointOptions = kind.EndOption.Point
    builder.StartPoint.Value = start
    builder.EndPoint.Value = driven_point(piece.via[1]) if is_circle else end
    if piece.via:
        builder.Limits.FullCircle = is_circle
    curve = commit(name, builder).GetEntities()[0]
    curve.Blank()
    return curve


def draw(sketch: Sketch) -> "list[list[NXOpen.Curve]]":
    drawn = []
    for loop in sketch.loops:
        points = [driven_point(piece.start) for piece in loop]
        points.append(points[0])
        drawn.append([draw_curve(sketch.name, p, *points[i : i + 2]) for i, p in enumerate(loop)])
    return drawn


def section_of(sketch: Sketch, drawn: "list[list[NXOpen.Curve]]") -> NXOpen.Section:
    section = Journal.part.Sections.CreateSection(0.95 * TOLERANCE, TOLERANCE, 0.05)
    no_connector, mode = NXOpen.NXObject.Null, NXOpen.Section.Mode.Create
    for index, curves in enumerate(drawn):
        rules = [Journal.part.ScRuleFactory.CreateRuleCurveDumb(curves)]
        near = NXOpen.Point3d(*values(sketch.loops[index][0].start))
        section.AddToSection(rules, curves[0], no_connector, no_connector, near, mode, False)
    return section


def directed_section(sketch: Sketch) -> NXOpen.Section:
    """It starts where the sketch does and runs the same way, so a loft does not twist."""
    drawn = draw(sketch)
    section = section_of(sketch, drawn)
    loop = sketch.loops[0]
    start = values(loop[0].start)
    onward = values(loop[0].via[0] if loop[0].via else loop[1].start)
    way = unit(moved(onward, start, -1))
    section.SetStartAndDirection(drawn[0][0], NXOpen.Point3d(*start), NXOpen.Vector3d(*way))
    return section

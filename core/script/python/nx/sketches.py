# Sketches, whose points are formulas, and the associative curves that draw them.

import NXOpen
import NXOpen.Features

from .formulas import Formula, Number, driven_point, formulas, nudged_values, values
from .session import TOLERANCE, Journal, commit, note_fixed
from .vectors import axis_of, gap


class Place:
    """A sketch's plane, such as xz, and where its figure's origin lies."""

    def __init__(self, plane: str, offset: Number = 0, u: Number = 0, v: Number = 0) -> None:
        self.axes = [axis_of(plane[0]), axis_of(plane[1])]
        self.axes.append(3 - sum(self.axes))
        self.origin = formulas((u, v, offset))

    def point(self, u: Number, v: Number) -> "list[Formula]":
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

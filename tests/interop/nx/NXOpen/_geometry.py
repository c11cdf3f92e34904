"""Points, directions, curves, and the sections that chain those into loops."""

import cmath
import enum
import itertools
import math
import typing

from ._expressions import Expression
from ._strict import NullObject, NXObject, Strict, require

ROUNDING = 1e-9


class Triple(Strict):
    X: float
    Y: float
    Z: float

    def __init__(self, x, y, z, /):
        self.X, self.Y, self.Z = x, y, z

    def _xyz(self):
        return self.X, self.Y, self.Z

    def _flat(self):
        require(self.Z == 0, "the stand-in knows only plain arcs on z = 0")
        return complex(self.X, self.Y)


class Point3d(Triple):
    pass


class Vector3d(Triple):
    pass


class SmartObject(NXObject):
    UpdateOption = enum.Enum("UpdateOption", ["WithinModeling"])


class Scalar(SmartObject):
    DimensionalityType = enum.Enum("DimensionalityType", ["Length"])

    def __init__(self, expression):
        self._expression = expression


class ScalarCollection(Strict):
    def CreateScalarExpression(
        self,
        expression: Expression,
        dimension: Scalar.DimensionalityType,
        update: SmartObject.UpdateOption,
    ):
        require(expression._unit == "MilliMeter", "the expression is not a length")
        return Scalar(expression)


class Point(SmartObject):
    def __init__(self, scalars):
        self._scalars = scalars

    def _xyz(self):
        return tuple(scalar._expression._value() for scalar in self._scalars)


class PointCollection(Strict):
    def CreatePoint(self, x: Scalar, y: Scalar, z: Scalar, update: SmartObject.UpdateOption):
        return Point((x, y, z))


class Direction(SmartObject):
    def __init__(self, unit_vector):
        self._vector = unit_vector


class DirectionCollection(Strict):
    def CreateDirection(self, origin: Point3d, vector: Vector3d, update: SmartObject.UpdateOption):
        length = math.hypot(*vector._xyz())
        require(length > ROUNDING, "the direction has no length")
        return Direction([component / length for component in vector._xyz()])


class Axis(SmartObject):
    def __init__(self, point, direction):
        self._point, self._vector = point, direction._vector


class AxisCollection(Strict):
    def CreateAxis(self, point: Point, direction: Direction, update: SmartObject.UpdateOption):
        return Axis(point, direction)


class Span(typing.NamedTuple):
    """A curve, travelled one way: a line has two points, an arc three, and a circle four."""

    points: tuple
    # Of a plain arc on z = 0. An anticlockwise sweep is positive.
    centre: tuple | None = None
    sweep: float = 0.0

    @property
    def start(self):
        return self.points[0]

    @property
    def end(self):
        return self.points[-1]

    def length(self):
        """Along its chords."""
        return sum(itertools.starmap(math.dist, itertools.pairwise(self.points)))

    def reversed(self):
        return Span(self.points[::-1], self.centre, -self.sweep or 0.0)

    def describe(self):
        ends = {"start": self.start[:2], "end": self.end[:2]}
        return ends | {"centre": self.centre, "sweep": self.sweep}


class Curve(NXObject):
    """`span` is a function, since an associative curve follows its points."""

    def __init__(self, span):
        require(span().length() > ROUNDING, f"the curve at {span().start} has no length")
        self._span = span

    def Blank(self):
        pass


class CurveCollection(Strict):
    def CreateLine(self, start: Point3d, end: Point3d):
        span = Span((start._xyz(), end._xyz()))
        return Curve(lambda: span)

    def CreateArc(
        self,
        centre: Point3d,
        x_axis: Vector3d,
        y_axis: Vector3d,
        radius: float,
        start: float,
        end: float,
    ):
        require(radius > 0, f"the arc's radius is {radius}")
        require(end > start, f"the arc's end angle {end} is not after its start angle {start}")
        require(end - start < math.tau + ROUNDING, "the arc is more than a full turn, in radians")
        origin, x, y = centre._flat(), x_axis._flat(), y_axis._flat()
        sense = math.copysign(1, (x.conjugate() * y).imag)
        require(
            abs(abs(x) - 1) < ROUNDING and abs(y - x * sense * 1j) < ROUNDING,
            "the arc's axes are not perpendicular unit vectors",
        )
        angles = start, (start + end) / 2, end
        points = (origin + x * cmath.rect(radius, sense * angle) for angle in angles)
        span = Span(
            tuple((at.real, at.imag, 0.0) for at in points),
            (origin.real, origin.imag),
            sense * (end - start),
        )
        return Curve(lambda: span)


class SelectionIntentRule(Strict):
    """`members` is a function, since a rule is applied afresh when the part updates."""

    def __init__(self, kind, members):
        require(members(), f"the rule has no {kind}")
        self._kind, self._members = kind, members


def chain(spans, tolerance):
    """Joins spans head to tail into one loop, turning round those that point backwards."""

    def gap(before, after):
        return math.dist(after.start, before.end)

    def meets(before, after):
        return min(gap(before, after), gap(before, after.reversed())) <= tolerance

    for span in spans:
        require(
            span.length() > tolerance,
            f"the curve at {span.start} is shorter than the chaining tolerance",
        )
    first, *rest = spans
    # An arc cannot be drawn backwards, so the order of the list says which way the loop runs.
    if rest and not meets(first, rest[0]):
        first = first.reversed()
    loop = [first]
    while rest:
        choices = ((way, span) for span in rest for way in (span, span.reversed()))
        way, span = min(choices, key=lambda choice: gap(loop[-1], choice[0]))
        require(gap(loop[-1], way) <= tolerance, f"the chain breaks at {loop[-1].end}")
        loop.append(way)
        rest.remove(span)
    require(gap(loop[-1], first) <= tolerance, f"the chain is open at {loop[-1].end}")
    return loop


class Section(NXObject):
    Mode = enum.Enum("Mode", ["Create"])

    def __init__(self, chaining_tolerance):
        self._tolerance = chaining_tolerance
        self._chains = []
        self._is_directed = False

    def AddToSection(
        self,
        rules: list[SelectionIntentRule],
        seed: Curve,
        start_connector: NullObject,
        end_connector: NullObject,
        help_point: Point3d,
        mode: Mode,
        chain_within_feature: bool,
    ):
        require(all(rule._kind == "curves" for rule in rules), "a section takes curves")
        curves = [curve for rule in rules for curve in rule._members()]
        require(seed in curves, "the seed is not one of the rules' curves")
        self._chains.append(curves)
        every = [curve for curves in self._chains for curve in curves]
        require(len(set(every)) == len(every), "a curve is in the section twice")
        chain([curve._span() for curve in curves], self._tolerance)

    def SetStartAndDirection(self, curve: Curve, start: Point3d, direction: Vector3d):
        first = self._loops()[0][0]
        onward = [b - a for a, b in zip(*first.points[:2], strict=True)]
        require(
            curve is self._chains[0][0]
            and math.dist(first.start, start._xyz()) < self._tolerance
            and sum(a * b for a, b in zip(onward, direction._xyz(), strict=True)) > 0,
            "the stand-in knows only a section that starts along its first curve",
        )
        self._is_directed = True

    def _loops(self):
        require(self._chains, "the section is empty")
        return [chain([c._span() for c in curves], self._tolerance) for curves in self._chains]


class SectionCollection(Strict):
    def CreateSection(self, chaining: float, distance: float, angle: float):
        require(min(chaining, distance, angle) > 0, "a tolerance is not positive")
        return Section(chaining)

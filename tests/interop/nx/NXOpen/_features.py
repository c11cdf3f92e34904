"""The builders that make a curve, or a new body."""

import enum
import math

from ._geometry import ROUNDING, Axis, Curve, Direction, Point, Point3d, Section, Span
from ._model import FeatureBuilder, kernel, positive
from ._selection import SectionList, SelectPoint
from ._strict import Strict, require


class CurveLimits(Strict):
    FullCircle: bool

    def __init__(self):
        self.FullCircle = False


class AssociativeCurveBuilder(FeatureBuilder):
    Associative: bool

    def CommitFeature(self):
        feature = super().CommitFeature()
        feature._entities = [self._curve]
        return feature

    def _through(self, *selections):
        require(self.Associative, "the stand-in knows only associative curves")
        points = [selection.Value for selection in selections]
        self._curve = Curve(lambda: Span(tuple(point._xyz() for point in points)))
        return lambda: None


class AssociativeLineBuilder(AssociativeCurveBuilder):
    StartOption = enum.Enum("StartOption", ["Point"])
    EndOption = enum.Enum("EndOption", ["Point"])
    StartPointOptions: StartOption
    EndPointOptions: EndOption
    _kind, _required = "line", ("StartPointOptions", "EndPointOptions")

    def __init__(self, model):
        super().__init__(model, StartPoint=SelectPoint(), EndPoint=SelectPoint())

    def _build(self):
        return self._through(self.StartPoint, self.EndPoint)


class AssociativeArcBuilder(AssociativeCurveBuilder):
    Types = enum.Enum("Types", ["ThreePointArc"])
    StartOption = enum.Enum("StartOption", ["Point"])
    MidOption = enum.Enum("MidOption", ["Point"])
    EndOption = enum.Enum("EndOption", ["Point"])
    Type: Types
    StartPointOptions: StartOption
    MidPointOptions: MidOption
    EndPointOptions: EndOption
    _kind, _required = "arc", ("Type", "StartPointOptions", "MidPointOptions", "EndPointOptions")

    def __init__(self, model):
        points = {name: SelectPoint() for name in ("StartPoint", "MidPoint", "EndPoint")}
        super().__init__(model, Limits=CurveLimits(), **points)

    def _build(self):
        back_round = [self.StartPoint] if self.Limits.FullCircle else []
        return self._through(self.StartPoint, self.MidPoint, self.EndPoint, *back_round)


class PrimitiveBuilder(FeatureBuilder):
    ParentAssociativity: bool

    def _place(self, point):
        """A function for where it is. It follows the point only if it was told to."""
        first = point._xyz()
        return point._xyz if self.ParentAssociativity else lambda: first


class BlockFeatureBuilder(PrimitiveBuilder):
    Types = enum.Enum("Types", ["OriginAndEdgeLengths"])
    Type: Types
    OriginPoint: Point
    _kind, _required = "block", ("Type", "OriginPoint")
    _sizes = None

    def SetOriginAndLengths(self, origin: Point3d, length: str, width: str, height: str):
        self._origin = origin._xyz()
        self._sizes = [self._model.expressions._length() for _ in range(3)]
        for size, formula in zip(self._sizes, (length, width, height), strict=True):
            size.RightHandSide = formula

    def _build(self):
        corner, sizes = self._place(self.OriginPoint), self._sizes
        require(sizes, "the block has no size")
        require(math.dist(corner(), self._origin) < 1e-6, "the block has two origins")
        return lambda: [kernel().block(corner(), map(positive, sizes))]


class CylinderBuilder(PrimitiveBuilder):
    Types = enum.Enum("Types", ["AxisDiameterAndHeight"])
    Type: Types
    Axis: Axis
    _kind, _required = "cylinder", ("Type", "Axis")

    def __init__(self, model):
        length = model.expressions._length
        super().__init__(model, Diameter=length(), Height=length())

    def _build(self):
        base, vector = self._place(self.Axis._point), self.Axis._vector
        sizes = self.Diameter, self.Height
        return lambda: [kernel().cylinder(base(), vector, *map(positive, sizes))]


class SphereBuilder(PrimitiveBuilder):
    Types = enum.Enum("Types", ["CenterPointAndDiameter"])
    Type: Types
    CenterPoint: Point
    _kind, _required = "sphere", ("Type", "CenterPoint")

    def __init__(self, model):
        super().__init__(model, Diameter=model.expressions._length())

    def _build(self):
        centre, diameter = self._place(self.CenterPoint), self.Diameter
        return lambda: [kernel().sphere(centre(), positive(diameter))]


class BooleanOperation(Strict):
    BooleanType = enum.Enum("BooleanType", ["Create"])
    Type: BooleanType

    def __init__(self):
        self.Type = self.BooleanType.Create


class Extend(Strict):
    pass


class Limits(Strict):
    def __init__(self, expression):
        super().__init__(
            StartExtend=Extend(Value=expression()), EndExtend=Extend(Value=expression())
        )

    def _range(self):
        start, end = self.StartExtend.Value, self.EndExtend.Value
        require(abs(end._value() - start._value()) > ROUNDING, "the limits are equal")
        return start, end


class ExtrudeBuilder(FeatureBuilder):
    Section: Section
    Direction: Direction
    DistanceTolerance: float
    _kind, _required = "extrude", ("Section", "Direction")

    def __init__(self, model):
        limits = Limits(model.expressions._length)
        super().__init__(model, Limits=limits, BooleanOperation=BooleanOperation())

    def _build(self):
        section, vector, (start, end) = self.Section, self.Direction._vector, self.Limits._range()
        self._details = lambda: {
            "start": start._value(),
            "end": end._value(),
            "end_formula": end.RightHandSide,
            "direction": vector,
            "loops": [[span.describe() for span in loop] for loop in section._loops()],
        }
        return lambda: [kernel().extrude(section._loops(), vector, start._value(), end._value())]


class RevolveBuilder(FeatureBuilder):
    Section: Section
    Axis: Axis
    Tolerance: float
    _kind, _required = "revolve", ("Section", "Axis", "Tolerance")

    def __init__(self, model):
        super().__init__(model, Limits=Limits(model.expressions._angle))

    def _build(self):
        section, axis, limits = self.Section, self.Axis, self.Limits._range()

        def work():
            angles = (limit._value() for limit in limits)
            return [kernel().revolve(section._loops(), axis._point._xyz(), axis._vector, *angles)]

        return work


class ThroughCurvesBuilder(FeatureBuilder):
    BodyPreferenceTypes = enum.Enum("BodyPreferenceTypes", ["Solid"])
    BodyPreference: BodyPreferenceTypes
    PreserveShape: bool
    _kind, _required = "through curves", ("BodyPreference", "PreserveShape")

    def __init__(self, model):
        super().__init__(model, SectionsList=SectionList())

    def _build(self):
        sections = self.SectionsList._members
        require(len(sections) == 2, "the stand-in knows only a loft of two sections")
        require(all(section._is_directed for section in sections), "a section has no start")
        (first,), (second,) = (section._loops() for section in sections)
        require(len(first) == len(second), "the sections' curves do not pair off")
        return lambda: [kernel().ruled([section._loops()[0] for section in sections])]

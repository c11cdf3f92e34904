"""The builders that change, copy or combine bodies."""

import enum

from ._expressions import Expression
from ._geometry import Axis, Direction
from ._model import Body, Feature, FeatureBuilder, kernel, positive
from ._selection import ScCollector, SelectBodyList, SelectDisplayableObjectList
from ._strict import Strict, require


class BooleanBuilder(FeatureBuilder):
    Operation: Feature.BooleanType
    ToolBodyCollector: ScCollector
    CopyTools: bool
    Tolerance: float
    _required = "Operation", "ToolBodyCollector", "CopyTools", "Tolerance"

    def __init__(self, model):
        super().__init__(model, Targets=SelectBodyList())

    def _build(self):
        require(len(self.Targets._members) == 1, "a boolean takes one target")
        (target,), collector, keep = self.Targets._members, self.ToolBodyCollector, self.CopyTools
        self._kind = operation = self.Operation.name.lower()

        def work():
            tools = collector._members("bodies")
            require(target not in tools, "the target is a tool too")
            before, shapes = target._shape(), [tool._shape() for tool in tools]
            pieces = getattr(kernel(), operation)(before, shapes)
            if operation == "unite":
                is_met = len(pieces) == 1
            else:
                is_met = all(kernel().overlap(before, shape) for shape in shapes)
            require(is_met, "tool body completely outside target body")
            require(pieces, "nothing is left of the target")
            for tool in [] if keep else tools:
                tool._become(None)
            target._become(pieces[0])
            return pieces[1:]

        return work


class DeleteBodyBuilder(FeatureBuilder):
    BodyToDelete: ScCollector
    _kind, _required = "delete body", ("BodyToDelete",)

    def _build(self):
        collector = self.BodyToDelete

        def work():
            for body in collector._members("bodies"):
                body._become(None)

        return work


def edge_work(collector, change):
    def work():
        edges = collector._members("edges")
        body = edges[0]._body
        require(all(edge._body is body for edge in edges), "the edges are of several bodies")
        body._become(change(body._shape(), [edge._updated() for edge in edges]))

    return work


class EdgeBlendBuilder(FeatureBuilder):
    Tolerance: float
    _kind, _required = "edge blend", ("Tolerance",)
    _chainsets = ()

    def AddChainset(self, edges: ScCollector, radius: str):
        expression = self._model.expressions._length()
        expression.RightHandSide = radius
        self._chainsets += ((edges, expression),)

    def _build(self):
        require(len(self._chainsets) == 1, "the stand-in knows only a blend of one radius")
        ((collector, radius),) = self._chainsets
        return edge_work(collector, lambda solid, edges: solid.fillet(positive(radius), edges))


class ChamferBuilder(FeatureBuilder):
    ChamferOption = enum.Enum("ChamferOption", ["SymmetricOffsets"])
    OffsetMethod = enum.Enum("OffsetMethod", ["EdgesAlongFaces"])
    Option: ChamferOption
    Method: OffsetMethod
    FirstOffset: str
    SmartCollector: ScCollector
    Tolerance: float
    _kind, _required = "chamfer", ("Option", "Method", "FirstOffset", "SmartCollector", "Tolerance")

    def _build(self):
        offset = self._model.expressions._length()
        offset.RightHandSide = self.FirstOffset
        return edge_work(
            self.SmartCollector, lambda solid, edges: solid.chamfer(positive(offset), None, edges)
        )


class ShellBuilder(FeatureBuilder):
    Body: Body
    DefaultThicknessFlip: bool
    RemovedFacesCollector: ScCollector
    Tolerance: float
    _kind, _required = "shell", ("Body", "DefaultThicknessFlip", "Tolerance")

    def __init__(self, model):
        thickness = model.expressions._length()
        super().__init__(model, DefaultThickness=thickness, RemovedFacesCollector=None)

    def _build(self):
        require(self.DefaultThicknessFlip, "the stand-in knows only a shell that goes inward")
        body, thickness, removed = self.Body, self.DefaultThickness, self.RemovedFacesCollector
        faces = removed._members("faces") if removed else []
        require(all(face._body is body for face in faces), "a face is of another body")

        def work():
            openings = [face._updated() for face in faces]
            body._become(kernel().hollow(body._shape(), openings, positive(thickness)))

        return work


class PatternSpacing(Strict):
    SpacingType = enum.Enum("SpacingType", ["Offset"])
    SpaceType: SpacingType

    def __init__(self, expressions, **pitch):
        super().__init__(NCopies=Expression(expressions), **pitch)


class RectangularPattern(Strict):
    XDirection: Direction
    YDirection: Direction
    UseYDirectionToggle: bool


class CircularPattern(Strict):
    RotationAxis: Axis


class PatternDefinition(Strict):
    PatternEnum = enum.Enum("PatternEnum", ["Linear", "Circular"])
    PatternType: PatternEnum

    def __init__(self, expressions):
        x, y = (PatternSpacing(expressions, PitchDistance=expressions._length()) for _ in "xy")
        around = PatternSpacing(expressions, PitchAngle=expressions._angle())
        grid = RectangularPattern(XSpacing=x, YSpacing=y, UseYDirectionToggle=False)
        super().__init__(
            RectangularDefinition=grid, CircularDefinition=CircularPattern(AngularSpacing=around)
        )

    def _layout(self):
        """For each direction its spacing, and a function that moves a solid by so many pitches."""

        def along(spacing, direction):
            vector, pitch = direction._vector, spacing.PitchDistance
            return spacing, lambda solid, n: kernel().slid(solid, vector, n * positive(pitch))

        def around(spacing, axis):
            origin, vector, pitch = axis._point._xyz(), axis._vector, spacing.PitchAngle
            return spacing, lambda it, n: kernel().turned(it, origin, vector, n * positive(pitch))

        grid, ring = self.RectangularDefinition, self.CircularDefinition
        if self.PatternType == self.PatternEnum.Circular:
            return [around(ring.AngularSpacing, ring.RotationAxis)]
        second = [along(grid.YSpacing, grid.YDirection)] if grid.UseYDirectionToggle else []
        return [along(grid.XSpacing, grid.XDirection), *second]


class PatternGeometryBuilder(FeatureBuilder):
    IsAssociative: bool
    _kind = "pattern geometry"

    def __init__(self, model):
        super().__init__(
            model,
            GeometryToPattern=SelectDisplayableObjectList(),
            PatternService=PatternDefinition(model.expressions),
        )

    def _build(self):
        require(self.IsAssociative, "the stand-in knows only associative patterns")
        bodies, layout = self.GeometryToPattern._members, self.PatternService._layout()
        require(bodies, "the pattern has nothing to copy")
        require(all(spacing.SpaceType for spacing, _ in layout), "a spacing has no type")
        counted = [(spacing.NCopies, move) for spacing, move in layout]

        def work():
            solids = [body._shape() for body in bodies]
            for count, move in counted:
                require(count._value() >= 2, "the pattern makes no copy")
                solids += [move(it, n) for n in range(1, round(count._value())) for it in solids]
            return solids[len(bodies) :]

        return work

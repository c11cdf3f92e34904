"""The session and its work part."""

import enum

from . import _geometry
from ._collections import BaseFeatureCollection, FeatureCollection
from ._expressions import ExpressionCollection, UnitCollection
from ._model import BodyCollection, Model, kernel
from ._queries import UFSession
from ._selection import ScCollectorCollection, ScRuleFactory
from ._strict import NXObject, Strict, require


class BasePart(NXObject):
    Units = enum.Enum("Units", ["Inches", "Millimeters"])


class Part(BasePart):
    def __init__(self, units):
        self._model = model = Model(ExpressionCollection())
        super().__init__(
            PartUnits=units,
            UnitCollection=UnitCollection(),
            Expressions=model.expressions,
            Scalars=_geometry.ScalarCollection(),
            Points=_geometry.PointCollection(),
            Directions=_geometry.DirectionCollection(),
            Axes=_geometry.AxisCollection(),
            Curves=_geometry.CurveCollection(),
            Sections=_geometry.SectionCollection(),
            ScRuleFactory=ScRuleFactory(),
            ScCollectors=ScCollectorCollection(),
            BaseFeatures=BaseFeatureCollection(model),
            Features=FeatureCollection(model),
            Bodies=BodyCollection(model),
        )


class PartCollection(Strict):
    pass


class ListingWindow(Strict):
    _lines = None

    def Open(self):
        self._lines = self._lines or []

    def WriteLine(self, line: str):
        require(self._lines is not None, "the window is not open")
        self._lines.append(line)


class Update(Strict):
    def DoUpdate(self, undo_mark: int):
        require(0 < undo_mark <= Session._current._mark_count, "there is no such undo mark")
        return 0


class Session(Strict):
    MarkVisibility = enum.Enum("MarkVisibility", ["Visible", "Invisible"])
    _current = None
    _mark_count = 0

    @staticmethod
    def GetSession():
        return Session._current

    def SetUndoMark(self, visibility: MarkVisibility, name: str):
        self._mark_count += 1
        return self._mark_count


def start(units):
    """Starts a session on an empty work part, or on none if units is None, and returns the part."""
    part = Part(units) if units else None
    Session._current = Session(
        Parts=PartCollection(Work=part), ListingWindow=ListingWindow(), UpdateManager=Update()
    )
    UFSession._start(part and part._model)
    return part


def describe(part):
    return {
        "expressions": part.Expressions._describe() if part else {},
        "features": part._model.describe() if part else [],
        "listing": Session._current.ListingWindow._lines or [],
    }


def edit(part, formulas):
    """Changes expressions, as a user would in NX."""
    part._model.update()
    for name, formula in formulas.items():
        part.Expressions._find(name).RightHandSide = str(formula)


def measure(part):
    return kernel().measure([body._shape() for body in part.Bodies])

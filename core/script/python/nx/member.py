# Draws a member's section in the work part, and extrudes it. Each call is one that the stand-in in
# tests/interop/nx knows, and was checked against the public API.

import cmath
import math

import NXOpen
import NXOpen.Features
import NXOpen.GeometricUtilities

from ..section.pieces import Piece

X, Y, Z = (NXOpen.Vector3d(*axis) for axis in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)))


def point(at: complex) -> NXOpen.Point3d:
    return NXOpen.Point3d(float(at.real), float(at.imag), 0.0)


def add_expressions(part: NXOpen.Part, length_mm: float, segment_count: int) -> None:
    formula = f"length_mm={length_mm:.12f}".rstrip("0").rstrip(".")
    length = part.Expressions.CreateWithUnits(formula, part.UnitCollection.FindObject("MilliMeter"))
    length.EditComment("Length of the member")
    count = part.Expressions.Create(f"segment_count={segment_count}")
    count.EditComment("Equal pieces that it is printed in")


def add_curve(part: NXOpen.Part, piece: Piece) -> NXOpen.Curve:
    if not piece.turn:
        return part.Curves.CreateLine(point(piece.start), point(piece.end))
    first, last = piece.start - piece.centre, piece.end - piece.centre
    if piece.turn < 0:  # An arc in NX runs counter-clockwise.
        first, last = last, first
    start = cmath.phase(first) % math.radians(360)
    end = start + cmath.phase(last / first)
    return part.Curves.CreateArc(point(piece.centre), X, Y, abs(first), start, end)


def add_section(part: NXOpen.Part, loops: "list[list[Piece]]") -> NXOpen.Section:
    section = part.Sections.CreateSection(0.00095, 0.001, 0.05)
    no_connector = NXOpen.NXObject.Null
    for loop in loops:
        curves = [add_curve(part, piece) for piece in loop]
        rules = [part.ScRuleFactory.CreateRuleCurveDumb(curves)]
        near, mode = point(loop[0].start), NXOpen.Section.Mode.Create
        section.AddToSection(rules, curves[0], no_connector, no_connector, near, mode, False)
    return section


def add_extrude(part: NXOpen.Part, name: str, loops: "list[list[Piece]]") -> None:
    builder = part.Features.CreateExtrudeBuilder(NXOpen.Features.Feature.Null)
    try:
        builder.Section = add_section(part, loops)
        builder.DistanceTolerance = 0.001
        update = NXOpen.SmartObject.UpdateOption.WithinModeling
        builder.Direction = part.Directions.CreateDirection(point(0), Z, update)
        builder.Limits.StartExtend.Value.RightHandSide = "0"
        builder.Limits.EndExtend.Value.RightHandSide = "length_mm / segment_count"
        new_body = NXOpen.GeometricUtilities.BooleanOperation.BooleanType.Create
        builder.BooleanOperation.Type = new_body
        builder.CommitFeature().SetName(name)
    finally:
        builder.Destroy()


def add_member(name: str, loops: "list[list[Piece]]", length_mm: float, segment_count: int) -> None:
    session = NXOpen.Session.GetSession()
    part = session.Parts.Work
    if part is None or part.PartUnits != NXOpen.BasePart.Units.Millimeters:
        raise RuntimeError("open an empty part in millimetres, then play this again")
    session.SetUndoMark(NXOpen.Session.MarkVisibility.Visible, name + " member")
    add_expressions(part, length_mm, segment_count)
    add_extrude(part, "".join(c if c.isalnum() else "_" for c in name) + "_member", loops)

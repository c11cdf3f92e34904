# Extrudes and revolves.

import NXOpen
import NXOpen.Features

from .bodies import Solid
from .formulas import Formula, Number, Numbers, driven_axis, formula, formulas, shifted
from .session import TOLERANCE, Journal, commit_bodies, direction
from .sketches import Sketch, draw, section_of
from .vectors import axis_of, unit_vector


def extrude(
    name: str, sketch: Sketch, distance: Number, heading: str, at: Numbers = (0, 0, 0)
) -> Solid:
    sketch, length, vector = sketch.placed(formulas(at)), formula(distance), unit_vector(heading)
    section = section_of(sketch, draw(sketch))
    builder = Journal.part.Features.CreateExtrudeBuilder(NXOpen.Features.Feature.Null)
    builder.Section = section
    builder.DistanceTolerance = TOLERANCE
    builder.Direction = direction(vector)
    builder.Limits.StartExtend.Value.RightHandSide = "0"
    builder.Limits.EndExtend.Value.RightHandSide = length.text
    points = sketch.points()
    return Solid(commit_bodies(name, builder), [*points, shifted(points[0], vector, length)])


def revolved_bodies(
    name: str, sketch: Sketch, origin: "list[Formula]", vector: "list[float]", angle: Formula
) -> "list[NXOpen.Body]":
    section = section_of(sketch, draw(sketch))
    builder = Journal.part.Features.CreateRevolveBuilder(NXOpen.Features.Feature.Null)
    builder.Section = section
    builder.Tolerance = TOLERANCE
    builder.Axis = driven_axis(origin, vector)
    builder.Limits.StartExtend.Value.RightHandSide = "0"
    builder.Limits.EndExtend.Value.RightHandSide = angle.text
    return commit_bodies(name, builder)


def revolve(name: str, sketch: Sketch, axis: str, angle: Number, at: Numbers = (0, 0, 0)) -> Solid:
    origin, vector, along = formulas(at), unit_vector(axis), axis_of(axis)
    bodies = revolved_bodies(name, sketch.placed(origin), origin, vector, formula(angle))
    sideways = [1 - abs(part) for part in vector]
    points = []
    for point in sketch.points():
        radius = max(point[:along] + point[along + 1 :], key=lambda part: abs(part.value))
        centre = shifted(origin, [abs(part) for part in vector], point[along])
        points += [shifted(centre, sideways, radius), shifted(centre, sideways, -radius)]
    return Solid(bodies, points)

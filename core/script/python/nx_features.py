"""The features that make a new body."""

import NXOpen
import NXOpen.Features
from nx_bodies import Solid, united
from nx_formulas import Formula, driven_axis, driven_point, formula, formulas, shifted, values
from nx_session import TOLERANCE, Journal, commit, direction
from nx_sketches import Sketch, directed_section, draw, section_of
from nx_vectors import axis_of, gap, unit_vector


def made(name: str, builder: NXOpen.Features.FeatureBuilder) -> "list[NXOpen.Body]":
    return list(commit(name, builder).GetBodies())


def block(
    name: str,
    length: "Formula | float",
    width: "Formula | float",
    height: "Formula | float",
    centred: bool = True,
    at: "tuple[Formula | float, ...]" = (0, 0, 0),
) -> Solid:
    size, position = formulas((length, width, height)), formulas(at)
    low = [position[i] - size[i] / 2 if centred else position[i] for i in range(3)]
    high = [position[i] + (size[i] / 2 if centred else size[i]) for i in range(3)]
    builder = Journal.part.Features.CreateBlockFeatureBuilder(NXOpen.Features.Feature.Null)
    builder.Type = NXOpen.Features.BlockFeatureBuilder.Types.OriginAndEdgeLengths
    builder.OriginPoint = driven_point(low)
    builder.SetOriginAndLengths(NXOpen.Point3d(*values(low)), *(each.text for each in size))
    builder.ParentAssociativity = True
    return Solid(made(name, builder), [low, high])


def cylinder_bodies(
    name: str, base: "list[Formula]", vector: "list[float]", diameter: Formula, height: Formula
) -> "list[NXOpen.Body]":
    builder = Journal.part.Features.CreateCylinderBuilder(NXOpen.Features.Feature.Null)
    builder.Type = NXOpen.Features.CylinderBuilder.Types.AxisDiameterAndHeight
    builder.Axis = driven_axis(base, vector)
    builder.Diameter.RightHandSide = diameter.text
    builder.Height.RightHandSide = height.text
    builder.ParentAssociativity = True
    return made(name, builder)


def cylinder(
    name: str,
    diameter: "Formula | float",
    height: "Formula | float",
    axis: str,
    centred: bool = True,
    at: "tuple[Formula | float, ...]" = (0, 0, 0),
) -> Solid:
    across, length, vector = formula(diameter), formula(height), unit_vector(axis)
    base = shifted(formulas(at), vector, -length / 2 if centred else formula(0))
    sideways = [1 - abs(part) for part in vector]
    corners = [shifted(base, sideways, -across / 2), shifted(base, sideways, across / 2)]
    corners[1] = shifted(corners[1], vector, length)
    return Solid(cylinder_bodies(name, base, vector, across, length), corners)


def sphere(
    name: str, diameter: "Formula | float", at: "tuple[Formula | float, ...]" = (0, 0, 0)
) -> Solid:
    across, centre = formula(diameter), formulas(at)
    builder = Journal.part.Features.CreateSphereBuilder(NXOpen.Features.Sphere.Null)
    builder.Type = NXOpen.Features.SphereBuilder.Types.CenterPointAndDiameter
    builder.CenterPoint = driven_point(centre)
    builder.Diameter.RightHandSide = across.text
    builder.ParentAssociativity = True
    return Solid(made(name, builder), [shifted(centre, [s] * 3, across / 2) for s in (-1, 1)])


def extrude(
    name: str,
    sketch: Sketch,
    distance: "Formula | float",
    heading: str,
    at: "tuple[Formula | float, ...]" = (0, 0, 0),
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
    return Solid(made(name, builder), [*points, shifted(points[0], vector, length)])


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
    return made(name, builder)


def revolve(
    name: str,
    sketch: Sketch,
    axis: str,
    angle: "Formula | float",
    at: "tuple[Formula | float, ...]" = (0, 0, 0),
) -> Solid:
    origin, vector, along = formulas(at), unit_vector(axis), axis_of(axis)
    bodies = revolved_bodies(name, sketch.placed(origin), origin, vector, formula(angle))
    sideways = [1 - abs(part) for part in vector]
    points = []
    for point in sketch.points():
        radius = max(point[:along] + point[along + 1 :], key=lambda part: abs(part.value))
        centre = shifted(origin, [abs(part) for part in vector], point[along])
        points += [shifted(centre, sideways, radius), shifted(centre, sideways, -radius)]
    return Solid(bodies, points)


def untwisted(sketch: Sketch, before: Sketch) -> Sketch:
    """Starts at the piece that brings its corners nearest to those of the sketch before."""
    loop, other = sketch.loops[0], before.loops[0]
    turns = [loop[start:] + loop[:start] for start in range(len(loop))]
    alike = [t for t in turns if [len(p.via) for p in t] == [len(p.via) for p in other]]
    costs = [
        sum(gap(values(piece.start), values(other[i].start)) ** 2 for i, piece in enumerate(turn))
        for turn in alike
    ]
    return Sketch(sketch.name, alike[costs.index(min(costs))])


def through_curves(
    name: str, *sketches: Sketch, at: "tuple[Formula | float, ...]" = (0, 0, 0)
) -> Solid:
    """Straight from each sketch to the next."""
    placed = [sketch.placed(formulas(at)) for sketch in sketches]
    bodies = []
    for index in range(1, len(placed)):
        placed[index] = untwisted(placed[index], placed[index - 1])
        sections = [directed_section(sketch) for sketch in placed[index - 1 : index + 1]]
        builder = Journal.part.Features.CreateThroughCurvesBuilder(NXOpen.Features.Feature.Null)
        builder.BodyPreference = NXOpen.Features.ThroughCurvesBuilder.BodyPreferenceTypes.Solid
        builder.PreserveShape = True
        for section in sections:
            builder.SectionsList.Append(section)
        bodies += made(name, builder)
    return Solid(united(name, bodies), [point for sketch in placed for point in sketch.points()])

# Blocks, cylinders and spheres.

import NXOpen
import NXOpen.Features

from .bodies import Solid
from .formulas import (
    Formula,
    Number,
    Numbers,
    driven_axis,
    driven_point,
    formula,
    formulas,
    shifted,
    values,
)
from .session import Journal, commit_bodies
from .vectors import unit_vector


def block(
    name: str,
    length: Number,
    width: Number,
    height: Number,
    centred: bool = True,
    at: Numbers = (0, 0, 0),
) -> Solid:
    size, position = formulas((length, width, height)), formulas(at)
    low = [position[i] - size[i] / 2 if centred else position[i] for i in range(3)]
    high = [position[i] + (size[i] / 2 if centred else size[i]) for i in range(3)]
    builder = Journal.part.Features.CreateBlockFeatureBuilder(NXOpen.Features.Feature.Null)
    builder.Type = NXOpen.Features.BlockFeatureBuilder.Types.OriginAndEdgeLengths
    builder.OriginPoint = driven_point(low)
    builder.SetOriginAndLengths(NXOpen.Point3d(*values(low)), *(each.text for each in size))
    builder.ParentAssociativity = True
    return Solid(commit_bodies(name, builder), [low, high])


def cylinder_bodies(
    name: str, base: "list[Formula]", vector: "list[float]", diameter: Formula, height: Formula
) -> "list[NXOpen.Body]":
    builder = Journal.part.Features.CreateCylinderBuilder(NXOpen.Features.Feature.Null)
    builder.Type = NXOpen.Features.CylinderBuilder.Types.AxisDiameterAndHeight
    builder.Axis = driven_axis(base, vector)
    builder.Diameter.RightHandSide = diameter.text
    builder.Height.RightHandSide = height.text
    builder.ParentAssociativity = True
    return commit_bodies(name, builder)


def cylinder(
    name: str,
    diameter: Number,
    height: Number,
    axis: str,
    centred: bool = True,
    at: Numbers = (0, 0, 0),
) -> Solid:
    across, length, vector = formula(diameter), formula(height), unit_vector(axis)
    base = shifted(formulas(at), vector, -length / 2 if centred else formula(0))
    sideways = [1 - abs(part) for part in vector]
    corners = [shifted(base, sideways, -across / 2), shifted(base, sideways, across / 2)]
    corners[1] = shifted(corners[1], vector, length)
    return Solid(cylinder_bodies(name, base, vector, across, length), corners)


def sphere(name: str, diameter: Number, at: Numbers = (0, 0, 0)) -> Solid:
    across, centre = formula(diameter), formulas(at)
    builder = Journal.part.Features.CreateSphereBuilder(NXOpen.Features.Sphere.Null)
    builder.Type = NXOpen.Features.SphereBuilder.Types.CenterPointAndDiameter
    builder.CenterPoint = driven_point(centre)
    builder.Diameter.RightHandSide = across.text
    builder.ParentAssociativity = True
    return Solid(
        commit_bodies(name, builder), [shifted(centre, [s] * 3, across / 2) for s in (-1, 1)]
    )

# Linear and circular patterns.

import NXOpen
import NXOpen.Features
import NXOpen.GeometricUtilities

from .bodies import Copies, Solid, note_fixed_counts
from .booleans import united
from .formulas import Formula, Number, driven_axis, formula, formulas
from .session import Journal, direction, new_bodies
from .vectors import axis_of, unit_vector


class Pattern:
    """Its count includes the original. `of` names an earlier pattern, all of which it copies."""

    def __init__(
        self, name: str, count: Formula, pitch: Formula, axis: str, is_circular: bool, of: str
    ) -> None:
        if pitch.value < 0:
            pitch, axis = -pitch, ("+" if axis[0] == "-" else "-") + axis[-1]
        self.name, self.count, self.pitch, self.axis = name, count, pitch, axis
        self.is_circular, self.of = is_circular, of


def linear(name: str, count: Number, spacing: Number, axis: str, of: str = "") -> Pattern:
    return Pattern(name, formula(count), formula(spacing), axis, False, of)


def circular(name: str, count: Number, step: Number, axis: str, of: str = "") -> Pattern:
    return Pattern(name, formula(count), formula(step), axis, True, of)


def set_spacing(spacing: "NXOpen.GeometricUtilities.PatternSpacing", pattern: Pattern) -> None:
    spacing.SpaceType = NXOpen.GeometricUtilities.PatternSpacing.SpacingType.Offset
    spacing.NCopies.RightHandSide = pattern.count.text
    pitch = spacing.PitchAngle if pattern.is_circular else spacing.PitchDistance
    pitch.RightHandSide = pattern.pitch.text


def pattern_geometry(patterns: "list[Pattern]", bodies: "list[NXOpen.Body]") -> "list[NXOpen.Body]":
    """Makes one feature, for one pattern or for the two that form a grid. Returns the copies."""
    note_fixed_counts(bodies)
    features, kinds = Journal.part.Features, NXOpen.GeometricUtilities.PatternDefinition.PatternEnum
    builder = features.CreatePatternGeometryBuilder(NXOpen.Features.PatternGeometry.Null)
    builder.GeometryToPattern.Add(bodies)
    builder.IsAssociative = True
    service, first, vector = builder.PatternService, patterns[0], unit_vector(patterns[0].axis)
    if first.is_circular:
        service.PatternType = kinds.Circular
        service.CircularDefinition.RotationAxis = driven_axis(formulas((0, 0, 0)), vector)
        set_spacing(service.CircularDefinition.AngularSpacing, first)
    else:
        service.PatternType = kinds.Linear
        service.RectangularDefinition.XDirection = direction(vector)
        set_spacing(service.RectangularDefinition.XSpacing, first)
    for second in patterns[1:]:
        service.RectangularDefinition.UseYDirectionToggle = True
        service.RectangularDefinition.YDirection = direction(unit_vector(second.axis))
        set_spacing(service.RectangularDefinition.YSpacing, second)
    feature, copies = new_bodies("_by_".join(each.name for each in patterns)[:128], builder)
    counted = [pattern.name for pattern in patterns if not pattern.count.is_constant]
    Copies.whole += (Copies(feature, copies, counted),)
    return copies


def with_copies(bodies: "list[NXOpen.Body]", patterns: "list[Pattern]") -> "list[NXOpen.Body]":
    held, every = {"": bodies}, list(bodies)
    for pattern in (pattern for pattern in patterns if pattern.name not in held):
        group = [pattern] + [other for other in patterns if other.of == pattern.name]
        # A grid is one feature, since a second feature would not follow the count of the first.
        is_grid = (
            len(group) == 2
            and not (pattern.count.is_constant or pattern.is_circular or group[1].is_circular)
            and axis_of(pattern.axis) != axis_of(group[1].axis)
        )
        copies = pattern_geometry(group if is_grid else [pattern], held[pattern.of])
        held[group[1 if is_grid else 0].name] = held[pattern.of] + copies
        every += copies
    return every


def repeat(solid: Solid, *patterns: Pattern) -> None:
    solid.bodies = united(patterns[0].name, with_copies(solid.bodies, list(patterns)))
    for pattern in patterns:
        solid.is_counted |= not pattern.count.is_constant
        if not pattern.is_circular:
            axis = axis_of(pattern.axis)
            span = (pattern.count - 1) * pattern.pitch * unit_vector(pattern.axis)[axis]
            ends = sorted(solid.levels[axis], key=lambda level: level.value)
            solid.levels[axis] += [level + span for level in (ends[0], ends[-1])]

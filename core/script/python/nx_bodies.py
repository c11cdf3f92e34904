"""Solids of one body or several, their patterns, and the booleans between them."""

import NXOpen
import NXOpen.Features
import NXOpen.GeometricUtilities
from nx_formulas import Formula, driven_axis, formula, formulas
from nx_session import (
    TOLERANCE,
    Journal,
    collector,
    commit,
    direction,
    new_bodies,
    note_fixed,
    user_functions,
)
from nx_vectors import axis_of, moved, unit_vector


class Solid:
    """NX bodies that do not touch. `levels` are formulas for where faces may lie on each axis."""

    def __init__(self, bodies: "list[NXOpen.Body]", points: "list[list[Formula]]") -> None:
        self.bodies = bodies
        self.levels = [[point[axis] for point in points] for axis in range(3)]
        self.is_counted = False  # Whether an expression drives the count of a pattern in it.

    def absorb(self, other: "Solid") -> None:
        self.is_counted |= other.is_counted
        for axis in range(3):
            self.levels[axis] += other.levels[axis]

    def level(self, axis: int, value: float) -> "Formula | None":
        """The formula for a measured coordinate, unless there is none or they disagree."""
        found = [level for level in self.levels[axis] if abs(level.value - value) < TOLERANCE]
        if not found or any(abs(level.nudged - found[0].nudged) > TOLERANCE for level in found):
            return None
        return min(found, key=lambda level: len(level.text))


def bounds(body: NXOpen.Body) -> "tuple[list[float], list[float]]":
    corner, _, sizes = user_functions().ModlGeneral.AskBoundingBoxExact(body.Tag, 0)
    return list(corner), moved(corner, sizes, 1)


def normal_at(face: NXOpen.Face, point: "list[float]") -> "list[float]":
    modeling = user_functions().Modeling
    return list(modeling.AskFaceProps(face.Tag, modeling.AskFaceParm(face.Tag, point)[0])[5])


class Pattern:
    """Its count includes the original. `of` names an earlier pattern, all of which it copies."""

    def __init__(
        self, name: str, count: Formula, pitch: Formula, axis: str, is_circular: bool, of: str
    ) -> None:
        if pitch.value < 0:
            pitch, axis = -pitch, ("+" if axis[0] == "-" else "-") + axis[-1]
        self.name, self.count, self.pitch, self.axis = name, count, pitch, axis
        self.is_circular, self.of = is_circular, of


def linear(
    name: str, count: "Formula | float", spacing: "Formula | float", axis: str, of: str = ""
) -> Pattern:
    return Pattern(name, formula(count), formula(spacing), axis, False, of)


def circular(
    name: str, count: "Formula | float", step: "Formula | float", axis: str, of: str = ""
) -> Pattern:
    return Pattern(name, formula(count), formula(step), axis, True, of)


class Copies:
    """The bodies that one pattern feature made."""

    # Those that are all still bodies. A step that takes them as one follows their count.
    whole: "tuple[Copies, ...]" = ()

    def __init__(
        self, feature: NXOpen.Features.Feature, bodies: "list[NXOpen.Body]", counted: "list[str]"
    ) -> None:
        self.counted = counted  # The names of its patterns whose counts an expression drives.
        self.feature, self.tags = feature, {body.Tag for body in bodies}


def single_out(bodies: "list[NXOpen.Body]") -> None:
    """For a step that takes these very bodies, and would miss any that a pattern gained."""
    tags = {body.Tag for body in bodies}
    for name in (name for copies in Copies.whole if copies.tags & tags for name in copies.counted):
        note_fixed(name, "its count, since a later step takes its copies one by one")


def body_rules(bodies: "list[NXOpen.Body]") -> "list[NXOpen.SelectionIntentRule]":
    factory, tags = Journal.part.ScRuleFactory, {body.Tag for body in bodies}
    taken = [copies for copies in Copies.whole if copies.tags <= tags]
    rest = [body for body in bodies if not any(body.Tag in copies.tags for copies in taken)]
    single_out(rest)
    rules = [factory.CreateRuleBodyFeature([copies.feature], True) for copies in taken]
    return [*rules, factory.CreateRuleBodyDumb(rest, True)] if rest else rules


def forget(bodies: "list[NXOpen.Body]") -> None:
    """For bodies that are about to go, whose tags NX may use again."""
    tags = {body.Tag for body in bodies}
    Copies.whole = tuple(copies for copies in Copies.whole if not copies.tags & tags)


def set_spacing(spacing: "NXOpen.GeometricUtilities.PatternSpacing", pattern: Pattern) -> None:
    spacing.SpaceType = NXOpen.GeometricUtilities.PatternSpacing.SpacingType.Offset
    spacing.NCopies.RightHandSide = pattern.count.text
    pitch = spacing.PitchAngle if pattern.is_circular else spacing.PitchDistance
    pitch.RightHandSide = pattern.pitch.text


def pattern_geometry(patterns: "list[Pattern]", bodies: "list[NXOpen.Body]") -> "list[NXOpen.Body]":
    """One feature, of one pattern or of the two that make a grid."""
    single_out(bodies)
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
        # A feature of its own for the second would not copy what the first one gained.
        is_grid = (
            len(group) == 2
            and not (pattern.count.is_constant or pattern.is_circular or group[1].is_circular)
            and axis_of(pattern.axis) != axis_of(group[1].axis)
        )
        copies = pattern_geometry(group if is_grid else [pattern], held[pattern.of])
        held[group[1 if is_grid else 0].name] = held[pattern.of] + copies
        every += copies
    return every


def boolean(
    name: str, operation: str, target: NXOpen.Body, tools: "list[NXOpen.Body]", keep: bool = False
) -> "list[NXOpen.Body]":
    """The target, and any pieces that come off it."""
    single_out([target])
    features = Journal.part.Features
    builder = features.CreateBooleanBuilderUsingCollector(NXOpen.Features.BooleanFeature.Null)
    builder.Tolerance = TOLERANCE
    builder.Operation = getattr(NXOpen.Features.Feature.BooleanType, operation)
    builder.Targets.Add(target)
    builder.ToolBodyCollector = collector(body_rules(tools))
    builder.CopyTools = keep
    if not keep:
        forget(tools)
    return [target, *new_bodies(name + "_" + operation.lower(), builder)[1]]


def interference(target: NXOpen.Body, tools: "list[NXOpen.Body]") -> "list[str]":
    tags = [tool.Tag for tool in tools]
    found = user_functions().Modeling.CheckInterference(target.Tag, len(tags), tags) if tags else []
    return [{1: "overlaps", 2: "apart", 3: "touches"}[code] for code in found]


def united(name: str, bodies: "list[NXOpen.Body]") -> "list[NXOpen.Body]":
    """NX refuses to unite bodies that are apart, so each group that touches gets a feature."""
    boxes = {body.Tag: bounds(body) for body in bodies}

    def are_close(a: NXOpen.Body, b: NXOpen.Body) -> bool:
        (low, high), (other_low, other_high) = boxes[a.Tag], boxes[b.Tag]
        gaps = moved(low, other_high, -1) + moved(other_low, high, -1)
        return max(gaps) < TOLERANCE

    groups, rest = [], list(bodies)
    while rest:
        group = [rest.pop(0)]
        for member in group:  # Which grows.
            close = [body for body in rest if are_close(member, body)]
            joined = [
                close[i] for i, how in enumerate(interference(member, close)) if how != "apart"
            ]
            group += joined
            rest = [body for body in rest if all(body.Tag != other.Tag for other in joined)]
        groups.append(group)
    for target, *tools in groups:
        if tools:
            boolean(name, "Unite", target, tools)
    return [group[0] for group in groups]


def delete_bodies(name: str, bodies: "list[NXOpen.Body]") -> None:
    builder = Journal.part.Features.CreateDeleteBodyBuilder(NXOpen.Features.DeleteBody.Null)
    builder.BodyToDelete = collector(body_rules(bodies))
    forget(bodies)
    commit(name + "_unused", builder)


def carve(name: str, operation: str, solid: Solid, tools: "list[NXOpen.Body]") -> None:
    """NX refuses a tool that misses its target, so each body gets only those that overlap it."""
    work = [
        (body, [tools[i] for i, how in enumerate(interference(body, tools)) if how == "overlaps"])
        for body in solid.bodies
    ]
    uses = [tool.Tag for _, hits in work for tool in hits]
    keep = len(set(uses)) < len(uses)
    unused = [tool for tool in tools if keep or tool.Tag not in uses]
    solid.bodies = []
    for body, hits in work:
        if hits:
            solid.bodies += boolean(name, operation, body, hits, keep)
        else:
            (solid.bodies if operation == "Subtract" else unused).append(body)
    if unused:
        delete_bodies(name, unused)


def unite(name: str, solid: Solid, other: Solid) -> None:
    solid.bodies = united(name, solid.bodies + other.bodies)
    solid.absorb(other)


def subtract(name: str, solid: Solid, tool: Solid) -> None:
    carve(name, "Subtract", solid, tool.bodies)
    solid.absorb(tool)


def intersect(name: str, solid: Solid, tool: Solid) -> None:
    carve(name, "Intersect", solid, tool.bodies)
    solid.absorb(tool)


def repeat(solid: Solid, *patterns: Pattern) -> None:
    solid.bodies = united(patterns[0].name, with_copies(solid.bodies, list(patterns)))
    for pattern in patterns:
        solid.is_counted |= not pattern.count.is_constant
        if not pattern.is_circular:
            axis = axis_of(pattern.axis)
            span = (pattern.count - 1) * pattern.pitch * unit_vector(pattern.axis)[axis]
            ends = sorted(solid.levels[axis], key=lambda level: level.value)
            solid.levels[axis] += [level + span for level in (ends[0], ends[-1])]

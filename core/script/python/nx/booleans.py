# Booleans between solids.

import NXOpen
import NXOpen.Features

from .bodies import Solid, body_rules, bounds, forget, note_fixed_counts
from .session import TOLERANCE, Journal, collector, commit, new_bodies, user_functions
from .vectors import moved


def boolean(
    name: str, operation: str, target: NXOpen.Body, tools: "list[NXOpen.Body]", keep: bool = False
) -> "list[NXOpen.Body]":
    """Returns the target, and any pieces that come off it."""
    note_fixed_counts([target])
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
        for member in group:  # The group grows while this loop runs.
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


def apply_tools(name: str, operation: str, solid: Solid, tools: "list[NXOpen.Body]") -> None:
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


def cut(name: str, solid: Solid, tool: Solid) -> None:
    apply_tools(name, "Subtract", solid, tool.bodies)
    solid.absorb(tool)


def intersect(name: str, solid: Solid, tool: Solid) -> None:
    apply_tools(name, "Intersect", solid, tool.bodies)
    solid.absorb(tool)

"""The rules that choose edges and faces, and the features that work on those."""

import math
from typing import Callable  # noqa: UP035

import NXOpen
import NXOpen.Features
from nx_bodies import Solid, normal_at, single_out
from nx_formulas import Formula, formula, formulas, values
from nx_session import (
    TOLERANCE,
    Journal,
    collector,
    commit,
    dot,
    moved,
    note_fixed,
    unit_vector,
    user_functions,
)


def halfway(edge: NXOpen.Edge) -> "tuple[list[float], list[float]]":
    """The point, and the unit tangent."""
    point, tangent = user_functions().ModlGeneral.AskCurveProps(edge.Tag, 0.5)[:2]
    return list(point), [part / math.sqrt(dot(tangent, tangent)) for part in tangent]


def outermost_faces(solid: Solid, heading: str) -> "list[NXOpen.Face]":
    way, heights = unit_vector(heading), []
    for face in (face for body in solid.bodies for face in body.GetFaces()):
        if face.SolidFaceType == NXOpen.Face.FaceType.Planar:
            point = halfway(face.GetEdges()[0])[0]
            if dot(normal_at(face, point), way) > 1 - 1e-9:
                heights.append((dot(point, way), face))
    top = max((height for height, _ in heights), default=0.0)
    return [face for height, face in heights if height > top - TOLERANCE]


class Crease:
    """An edge of a body, and how its faces meet."""

    def __init__(self, edge: NXOpen.Edge, body: NXOpen.Body) -> None:
        self.edge, self.body = edge, body
        self.point, self.tangent = halfway(edge)
        self.normals = [normal_at(face, self.point) for face in edge.GetFaces()]

    def is_sharp(self) -> bool:
        return len(self.normals) == 2 and dot(*self.normals) < math.cos(0.01)

    def is_concave(self) -> bool:
        """Just above one face and below the other, a concave edge has material."""
        way = moved(self.normals[0], self.normals[1], -1)
        probe = moved(self.point, way, 10 * TOLERANCE / math.sqrt(dot(way, way)))
        return bool(user_functions().Modeling.AskPointContainment(probe, self.body.Tag) == 1)


Rule = Callable[[Solid, "list[Crease]"], "list[Crease]"]


def every_edge() -> Rule:
    return lambda solid, creases: creases


def facing(heading: str) -> Rule:
    def rule(solid: Solid, creases: "list[Crease]") -> "list[Crease]":
        tags = {edge.Tag for face in outermost_faces(solid, heading) for edge in face.GetEdges()}
        return [crease for crease in creases if crease.edge.Tag in tags]

    return rule


def straight_edges() -> Rule:
    kind = NXOpen.Edge.EdgeType.Linear
    return lambda solid, creases: [c for c in creases if c.edge.SolidEdgeType == kind]


def circular_edges() -> Rule:
    kind = NXOpen.Edge.EdgeType.Circular
    return lambda solid, creases: [c for c in creases if c.edge.SolidEdgeType == kind]


def parallel_to(axis: str) -> Rule:
    way, straight = unit_vector(axis), straight_edges()
    return lambda solid, creases: [
        c for c in straight(solid, creases) if abs(dot(c.tangent, way)) > 1 - 1e-9
    ]


def concave_edges() -> Rule:
    return lambda solid, creases: [crease for crease in creases if crease.is_concave()]


def convex_edges() -> Rule:
    return lambda solid, creases: [crease for crease in creases if not crease.is_concave()]


def nearest_to(*point: "Formula | float") -> Rule:
    def distance(crease: Crease) -> float:
        modeling, at = user_functions().Modeling, values(formulas(point))
        return float(modeling.AskMinimumDist(0, crease.edge.Tag, 1, at, 0, [0.0, 0.0, 0.0])[0])

    return lambda solid, creases: sorted(creases, key=distance)[:1]


def any_of(*rules: Rule) -> Rule:
    def rule(solid: Solid, creases: "list[Crease]") -> "list[Crease]":
        chosen = {crease for each in rules for crease in each(solid, creases)}
        return [crease for crease in creases if crease in chosen]

    return rule


def all_of(*rules: Rule) -> Rule:
    def rule(solid: Solid, creases: "list[Crease]") -> "list[Crease]":
        chosen = [set(each(solid, creases)) for each in rules]
        return [crease for crease in creases if all(crease in each for each in chosen)]

    return rule


def chosen_edges(name: str, solid: Solid, rule: Rule) -> "list[list[NXOpen.Edge]]":
    """For each body that has any."""
    creases = [Crease(edge, body) for body in solid.bodies for edge in body.GetEdges()]
    chosen = rule(solid, [crease for crease in creases if crease.is_sharp()])
    if not chosen:
        raise RuntimeError("no edge fits the rule of " + name)
    single_out([crease.body for crease in chosen])
    if solid.is_counted:
        note_fixed(name, "which edges it takes, if the count of a pattern before it changes")
    groups = [[c.edge for c in chosen if c.body.Tag == body.Tag] for body in solid.bodies]
    return [edges for edges in groups if edges]


def tangent_chains(edges: "list[NXOpen.Edge]") -> NXOpen.ScCollector:
    factory = Journal.part.ScRuleFactory
    return collector([factory.CreateRuleEdgeMultipleSeedTangent(edges, 0.5, True)])


def edge_blend(name: str, solid: Solid, radius: "Formula | float", rule: Rule) -> None:
    for edges in chosen_edges(name, solid, rule):
        builder = Journal.part.Features.CreateEdgeBlendBuilder(NXOpen.Features.Feature.Null)
        builder.Tolerance = TOLERANCE
        builder.AddChainset(tangent_chains(edges), formula(radius).text)
        commit(name, builder)


def chamfer(name: str, solid: Solid, distance: "Formula | float", rule: Rule) -> None:
    for edges in chosen_edges(name, solid, rule):
        builder = Journal.part.Features.CreateChamferBuilder(NXOpen.Features.Feature.Null)
        builder.Option = NXOpen.Features.ChamferBuilder.ChamferOption.SymmetricOffsets
        builder.Method = NXOpen.Features.ChamferBuilder.OffsetMethod.EdgesAlongFaces
        builder.FirstOffset = formula(distance).text
        builder.Tolerance = TOLERANCE
        builder.SmartCollector = tangent_chains(edges)
        commit(name, builder)


def shell(name: str, solid: Solid, thickness: "Formula | float", open_face: str = "") -> None:
    wall, faces = formula(thickness), outermost_faces(solid, open_face) if open_face else []
    single_out(solid.bodies)
    removed = [[f for f in faces if f.GetBody().Tag == body.Tag] for body in solid.bodies]
    for index, body in enumerate(solid.bodies):
        builder = Journal.part.Features.CreateShellBuilder(NXOpen.Features.Feature.Null)
        builder.Tolerance = TOLERANCE
        builder.Body = body
        builder.DefaultThickness.RightHandSide = wall.text
        builder.DefaultThicknessFlip = True  # Inward.
        if removed[index]:
            rule = Journal.part.ScRuleFactory.CreateRuleFaceDumb(removed[index])
            builder.RemovedFacesCollector = collector([rule])
        commit(name, builder)
    for levels in solid.levels:
        distinct = {level.text: level for level in levels}.values()
        levels += [level + wall * side for level in distinct for side in (-1, 1)]

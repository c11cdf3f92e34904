# Selects edges by rule.

import math
from typing import Callable  # noqa: UP035

import NXOpen

from .bodies import Solid, normal_at, note_fixed_counts
from .faces import outermost_faces, point_on
from .formulas import Formula, formulas, values
from .session import TOLERANCE, note_fixed, user_functions
from .vectors import cross, dot, moved, norm, unit, unit_vector


class SampledEdge:
    """An edge of a body. Its shape is judged by its points, since a loft's edges may be splines."""

    def __init__(self, edge: NXOpen.Edge, body: NXOpen.Body) -> None:
        self.edge, self.body = edge, body
        self.points = [point_on(edge, share) for share in (0.1, 0.25, 0.5, 0.75, 0.95)]

    def wedge(self) -> "tuple[list[float], list[float]] | None":
        """Returns a point where the faces are not tangent, and the difference of their normals."""
        faces = self.edge.GetFaces()
        for point in (self.points[at] for at in (2, 1, 3) if len(faces) == 2):
            first, second = (normal_at(face, point) for face in faces)
            if dot(first, second) < math.cos(0.01):
                return point, moved(first, second, -1)
        return None

    def is_concave(self) -> bool:
        """Just above one face and below the other, a concave edge has material."""
        wedge = self.wedge()
        if wedge is None:
            return False
        probe = moved(wedge[0], unit(wedge[1]), 10 * TOLERANCE)
        return bool(user_functions().Modeling.AskPointContainment(probe, self.body.Tag) == 1)

    def runs_along(self, way: "list[float]") -> bool:
        strays = [cross(moved(point, self.points[0], -1), way) for point in self.points]
        return all(norm(stray) < TOLERANCE / 100 for stray in strays)

    def is_straight(self) -> bool:
        return self.runs_along(unit(moved(self.points[2], self.points[0], -1)))

    def is_circular(self) -> bool:
        if self.is_straight():
            return False
        spokes = [moved(point, self.points[0], -1) for point in self.points]
        a, b, normal = spokes[2], spokes[3], cross(spokes[2], spokes[3])
        weighted = moved([part * dot(a, a) for part in b], a, -dot(b, b))
        centre = [part / (2 * dot(normal, normal)) for part in cross(weighted, normal)]
        errors = [abs(norm(moved(spoke, centre, -1)) - norm(centre)) for spoke in spokes]
        return max(errors + [abs(dot(spoke, unit(normal))) for spoke in spokes]) < TOLERANCE / 100


Rule = Callable[[Solid, "list[SampledEdge]"], "list[SampledEdge]"]


def every_edge() -> Rule:
    return lambda solid, creases: creases


def facing(heading: str) -> Rule:
    def rule(solid: Solid, creases: "list[SampledEdge]") -> "list[SampledEdge]":
        tags = {edge.Tag for face in outermost_faces(solid, heading) for edge in face.GetEdges()}
        return [crease for crease in creases if crease.edge.Tag in tags]

    return rule


def straight_edges() -> Rule:
    return lambda solid, creases: [crease for crease in creases if crease.is_straight()]


def circular_edges() -> Rule:
    return lambda solid, creases: [crease for crease in creases if crease.is_circular()]


def parallel_to(axis: str) -> Rule:
    way = unit_vector(axis)
    return lambda solid, creases: [crease for crease in creases if crease.runs_along(way)]


def concave_edges() -> Rule:
    return lambda solid, creases: [crease for crease in creases if crease.is_concave()]


def convex_edges() -> Rule:
    return lambda solid, creases: [crease for crease in creases if not crease.is_concave()]


def nearest_to(*point: "Formula | float") -> Rule:
    """The rule picks all the edges that tie, so that all_of can choose among them."""

    def rule(solid: Solid, creases: "list[SampledEdge]") -> "list[SampledEdge]":
        measure, at = user_functions().Modeling.AskMinimumDist, values(formulas(point))
        gaps = [measure(0, crease.edge.Tag, 1, at, 0, [0.0, 0.0, 0.0])[0] for crease in creases]
        least = min(gaps, default=0.0)
        return [crease for i, crease in enumerate(creases) if gaps[i] < least + TOLERANCE / 1000]

    return rule


def any_of(*rules: Rule) -> Rule:
    def rule(solid: Solid, creases: "list[SampledEdge]") -> "list[SampledEdge]":
        chosen = {crease for each in rules for crease in each(solid, creases)}
        return [crease for crease in creases if crease in chosen]

    return rule


def all_of(*rules: Rule) -> Rule:
    def rule(solid: Solid, creases: "list[SampledEdge]") -> "list[SampledEdge]":
        chosen = [set(each(solid, creases)) for each in rules]
        return [crease for crease in creases if all(crease in each for each in chosen)]

    return rule


def chosen_edges(name: str, solid: Solid, rule: Rule) -> "list[list[NXOpen.Edge]]":
    """Returns one list for each body in which the rule picks an edge."""
    creases = [SampledEdge(edge, body) for body in solid.bodies for edge in body.GetEdges()]
    chosen = rule(solid, [crease for crease in creases if crease.wedge()])
    if not chosen:
        raise RuntimeError("no edge fits the rule of " + name)
    note_fixed_counts([crease.body for crease in chosen])
    if solid.is_counted:
        note_fixed(name, "which edges it takes, if the count of a pattern before it changes")
    groups = [[c.edge for c in chosen if c.body.Tag == body.Tag] for body in solid.bodies]
    return [edges for edges in groups if edges]

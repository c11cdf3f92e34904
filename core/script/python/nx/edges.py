# Selects edges by rule. Each rule returns a set of tags, so that | and & combine rules.

import math

import NXOpen

from .bodies import Solid, normal_at, note_fixed_counts, outermost_faces, point_on
from .formulas import Numbers, formulas, values
from .session import TOLERANCE, note_fixed, user_functions
from .vectors import cross, dot, moved, norm, unit, unit_vector


class SampledEdge:
    """An edge of a body. Its shape is judged by its points, since a loft's edges may be splines."""

    def __init__(self, edge: NXOpen.Edge, body: NXOpen.Body) -> None:
        self.edge, self.body, self.tag = edge, body, edge.Tag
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


def sharp_edges(solid: Solid) -> "list[SampledEdge]":
    """Leaves out seams, and edges between tangent faces."""
    edges = [SampledEdge(edge, body) for body in solid.bodies for edge in body.GetEdges()]
    return [edge for edge in edges if edge.wedge()]


def all_edges(solid: Solid) -> "set[int]":
    return {edge.tag for edge in sharp_edges(solid)}


def edges_facing(solid: Solid, heading: str) -> "set[int]":
    faces = outermost_faces(solid, heading)
    return all_edges(solid) & {edge.Tag for face in faces for edge in face.GetEdges()}


def straight_edges(solid: Solid) -> "set[int]":
    return {edge.tag for edge in sharp_edges(solid) if edge.is_straight()}


def circular_edges(solid: Solid) -> "set[int]":
    return {edge.tag for edge in sharp_edges(solid) if edge.is_circular()}


def parallel_edges(solid: Solid, axis: str) -> "set[int]":
    return {edge.tag for edge in sharp_edges(solid) if edge.runs_along(unit_vector(axis))}


def concave_edges(solid: Solid) -> "set[int]":
    return {edge.tag for edge in sharp_edges(solid) if edge.is_concave()}


def convex_edges(solid: Solid) -> "set[int]":
    return {edge.tag for edge in sharp_edges(solid) if not edge.is_concave()}


def edges_near(solid: Solid, point: Numbers) -> "set[int]":
    """Picks all the edges that tie, so that another rule can choose among them."""
    measure, at = user_functions().Modeling.AskMinimumDist, values(formulas(point))
    gaps = {tag: measure(0, tag, 1, at, 0, [0.0, 0.0, 0.0])[0] for tag in all_edges(solid)}
    least = min(gaps.values(), default=0.0)
    return {tag for tag in gaps if gaps[tag] < least + TOLERANCE / 1000}


def chosen_edges(name: str, solid: Solid, tags: "set[int]") -> "list[list[NXOpen.Edge]]":
    """Returns one list for each body that has some of these edges."""
    if not tags:
        raise RuntimeError("no edge fits the rule of " + name)
    groups = [[edge for edge in body.GetEdges() if edge.Tag in tags] for body in solid.bodies]
    note_fixed_counts([body for i, body in enumerate(solid.bodies) if groups[i]])
    if solid.is_counted:
        note_fixed(name, "which edges it takes, if the count of a pattern before it changes")
    return [edges for edges in groups if edges]

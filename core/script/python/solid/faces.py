# Selects faces by rule, and edges by their faces. Each rule returns a set.

import build123d as bd

from .body import Body, Direction, Point
from .edges import all_edges, outermost_faces


def all_faces(body: Body) -> set[bd.Face]:
    return set(body.faces())


def faces_facing(body: Body, side: Direction, among: set[bd.Face] | None = None) -> set[bd.Face]:
    return set(outermost_faces(body, side, among))


def flat_faces(body: Body) -> set[bd.Face]:
    return {face for face in body.faces() if face.is_planar}


def cylindrical_faces(body: Body) -> set[bd.Face]:
    return {face for face in body.faces() if face.geom_type == bd.GeomType.CYLINDER}


def faces_near(body: Body, point: Point) -> set[bd.Face]:
    """Picks all the faces that tie, so that another rule can choose among them."""
    distances = {face: face.distance_to(point) for face in body.faces()}
    least = min(distances.values())
    return {face for face, far in distances.items() if far < least + 1e-6}


def edges_of(body: Body, faces: set[bd.Face]) -> set[bd.Edge]:
    return all_edges(body) & {edge for face in faces for edge in face.edges()}


def edges_between(body: Body, these: set[bd.Face], those: set[bd.Face]) -> set[bd.Edge]:
    sides: dict[bd.Edge, set[bd.Face]] = {}
    for face in these | those:
        for edge in face.edges():
            sides.setdefault(edge, set()).add(face)
    return all_edges(body) & {
        edge for edge, pair in sides.items() if len(pair) == 2 and pair & these and pair & those
    }


def faces_in_order(body: Body, faces: set[bd.Face]) -> list[bd.Face]:
    if not faces:
        raise ValueError("the rule selects no face")
    return [face for face in body.faces() if face in faces]

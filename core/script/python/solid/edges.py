# Selects edges and faces by rule.

import build123d as bd

from .body import Body, Direction, Point, heading


def sharp_edges(body: Body) -> dict[bd.Edge, bool]:
    """Maps each edge to whether it is convex, but for seams and edges between tangent faces."""
    sides: dict[bd.Edge, list[tuple[bd.Edge, bd.Face]]] = {}
    for face in body.faces():
        for edge in face.edges():
            sides.setdefault(edge, []).append((edge, face))
    sharp = {}
    for (edge, one), (_, other) in (pair for pair in sides.values() if len(pair) == 2):
        for share in (0.5, 0.25, 0.75):
            first, second = one.normal_at(edge @ share), other.normal_at(edge @ share)
            if (first - second).length >= 0.01:
                sharp[edge] = first.cross(second).dot(edge % share) > 0
                break
    return sharp


def all_edges(body: Body) -> set[bd.Edge]:
    return set(sharp_edges(body))


def convex_edges(body: Body) -> set[bd.Edge]:
    return {edge for edge, is_convex in sharp_edges(body).items() if is_convex}


def concave_edges(body: Body) -> set[bd.Edge]:
    return {edge for edge, is_convex in sharp_edges(body).items() if not is_convex}


def straight_edges(body: Body) -> set[bd.Edge]:
    return {edge for edge in all_edges(body) if edge.length - (edge @ 1 - edge @ 0).length < 1e-8}


def parallel_edges(body: Body, axis: Direction) -> set[bd.Edge]:
    way = heading(axis)
    return {edge for edge in straight_edges(body) if (edge % 0.5).cross(way).length < 1e-6}


def circular_edges(body: Body) -> set[bd.Edge]:
    def is_circular(edge: bd.Edge) -> bool:
        """This judges the edge by its points, since all of a loft's edges are splines."""
        arc = bd.Edge.make_three_point_arc(edge @ 0, edge @ 0.35, edge @ 0.7)
        spokes = [edge @ share - arc.arc_center for share in (0.1, 0.3, 0.5, 0.8, 0.95)]
        return all(abs(s.length - arc.radius) + abs(s.dot(arc.normal())) < 1e-5 for s in spokes)

    return set(filter(is_circular, all_edges(body) - straight_edges(body)))


def outermost_faces(
    body: Body, side: Direction, among: set[bd.Face] | None = None
) -> list[bd.Face]:
    """Returns the flat faces that look toward this side, and lie furthest toward it."""
    way = heading(side)
    flat = [face for face in body.faces() if (among is None or face in among) and face.is_planar]
    if flat and not isinstance(side, str):  # A slanted direction may be typed to three decimals.
        nearest = max((face.normal_at() for face in flat), key=way.dot)
        way = nearest if (nearest - way).length < 2e-3 else way
    faces = [f for f in flat if (f.normal_at() - way).length < 1e-6]
    furthest = max((face.center().dot(way) for face in faces), default=0)
    return [face for face in faces if face.center().dot(way) > furthest - 1e-4]


def edges_facing(body: Body, side: Direction) -> set[bd.Edge]:
    return all_edges(body) & {edge for face in outermost_faces(body, side) for edge in face.edges()}


def edges_near(body: Body, point: Point) -> set[bd.Edge]:
    distances = {edge: edge.distance_to(point) for edge in all_edges(body)}
    least = min(distances.values())
    # The tightest box is slow to find, and a point within the span of the corners needs none.
    if least > bd.Compound(body.vertices()).bounding_box().diagonal:
        box = body.bounding_box()
        ends = zip(box.min, point, box.max, strict=True)
        if max(max(low - at, at - high) for low, at, high in ends) > box.diagonal + 1e-4:
            raise ValueError(f"the point {point} is far outside the body whose edge it selects")
    return {edge for edge, far in distances.items() if far < least + 1e-6}

# A sketch as the path of a sweep.

import build123d as bd

from .curves import Stroke, stroke_edge


def place_path(
    strokes: list[Stroke], plane: bd.Plane, u: float = 0, v: float = 0, angle_deg: float = 0
) -> list[bd.Edge]:
    place = plane.location * bd.Location((u, v, 0), angle_deg)
    return [stroke_edge(stroke).moved(place) for stroke in strokes]

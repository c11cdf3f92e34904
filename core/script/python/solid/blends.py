# Fillets and chamfers.

import build123d as bd

from .body import Body
from .refit import refit_stray_edges


def in_order(body: Body, edges: set[bd.Edge]) -> list[bd.Edge]:
    if not edges:
        raise ValueError("the rule selects no edge")
    return [edge for edge in body.edges() if edge in edges]


def fillet_edges(body: Body, radius: float, edges: set[bd.Edge]) -> Body:
    blended: Body = body.fillet(radius, in_order(body, edges))
    refit_stray_edges(blended, only_shallow=True)
    return blended


def chamfer_edges(body: Body, distance: float, edges: set[bd.Edge]) -> Body:
    blended: Body = body.chamfer(distance, None, in_order(body, edges))
    refit_stray_edges(blended, only_shallow=True)
    return blended

# Cuts a body on a plane.

import build123d as bd

from .body import Body, intersect, unite


def split_body(body: Body, plane: bd.Plane, keep: str) -> Body:
    """`keep` is "above", which is the side that the plane looks to, or "below" or "both"."""
    box = body.bounding_box(optimal=False)
    reach = box.diagonal + (box.center() - plane.origin).length
    solids: list[bd.Solid] = []
    for bottom in {"above": [0.0], "below": [-reach], "both": [0.0, -reach]}[keep]:
        side = bd.Solid.make_box(2 * reach, 2 * reach, reach).translate((-reach, -reach, bottom))
        solids += intersect(body, side.moved(plane.location)).solids()
    return bd.Part(solids)


def unite_with_halves(body: Body, *tools: Body) -> Body:
    """The halves of a split touch, but only those that a tool reaches are joined."""
    halves = body.solids()
    joined = [half for half in halves if any(half.distance_to(tool) < 1e-6 for tool in tools)]
    apart = [half for half in halves if half not in joined]
    return bd.Part([*apart, *unite(*joined, *tools).solids()]) if tools else body

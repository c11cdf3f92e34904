# Cuts a body on a plane.

import build123d as bd

from .body import Body, unite


def split_body(body: Body, plane: bd.Plane, keep: str) -> Body:
    """`keep` is "above", which is the side that the plane looks to, or "below" or "both"."""
    sides = {
        "above": [bd.Keep.TOP],
        "below": [bd.Keep.BOTTOM],
        "both": [bd.Keep.TOP, bd.Keep.BOTTOM],
    }
    solids: list[bd.Solid] = []
    for side in sides[keep]:
        half = bd.split(bd.Part(body.solids()), plane, side).solids()
        if not half:
            raise ValueError("the plane of a split leaves nothing on a side that is kept")
        solids += half
    return bd.Part(solids)


def unite_with_halves(body: Body, *tools: Body) -> Body:
    """The halves of a split touch, but only those that a tool reaches are joined."""
    halves = body.solids()
    joined = [half for half in halves if any(half.distance_to(tool) < 1e-6 for tool in tools)]
    apart = [half for half in halves if half not in joined]
    return bd.Part([*apart, *unite(*joined, *tools).solids()]) if tools else body

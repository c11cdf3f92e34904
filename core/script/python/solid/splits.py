# Cuts a body on a plane.

import build123d as bd

from .body import Body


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

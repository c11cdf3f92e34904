# Booleans between bodies.

import build123d as bd

from .body import Body


def common_part(one: Body, other: Body) -> Body:
    shared = one.intersect(other)
    if not shared:
        raise ValueError("the intersection is empty")
    return bd.Part(shared.solids())

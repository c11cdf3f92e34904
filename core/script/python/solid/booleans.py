# Booleans between bodies.

import build123d as bd

from .body import Body


def unite(body: Body, *others: Body) -> Body:
    return body.fuse(*others) if others else body


def cut(body: Body, *tools: Body) -> Body:
    return body.cut(*tools) if tools else body


def intersect(body: Body, *tools: Body) -> Body:
    for tool in tools:
        shared = body.intersect(tool)
        if not shared:
            raise ValueError("the intersection is empty")
        body = bd.Part(shared.solids())
    return body

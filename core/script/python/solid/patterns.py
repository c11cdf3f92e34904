# The places of the copies that a pattern makes.

from collections.abc import Sequence

import build123d as bd

from .body import Body, heading


def linear_pattern(
    count: float, spacing: float, axis: str, of: Sequence[bd.Location] = ()
) -> list[bd.Location]:
    """The places of the original and its copies. `of` is an earlier pattern."""
    moves = [bd.Location(heading(axis) * spacing * i) for i in range(1, round(count))]
    return [*of, *(move * place for move in moves for place in of)] if of else [bd.Pos(), *moves]


def circular_pattern(
    count: float, step_deg: float, axis: str, of: Sequence[bd.Location] = ()
) -> list[bd.Location]:
    """The places of the original and its copies. `of` is an earlier pattern."""
    moves = [bd.Location((0, 0, 0), heading(axis), step_deg * i) for i in range(1, round(count))]
    return [*of, *(move * place for move in moves for place in of)] if of else [bd.Pos(), *moves]


def each_once(places: Sequence[bd.Location]) -> list[bd.Location]:
    """Two patterns of one thing both hold that thing."""
    probes = ((0, 0, 0), (1, 0, 0), (0, 1, 0))

    def key(place: bd.Location) -> tuple[float, ...]:
        return tuple(round(x, 6) for at in probes for x in (place * bd.Location(at)).position)

    return list({key(place): place for place in places}.values())


def repeat_body(body: Body, places: Sequence[bd.Location]) -> Body:
    first, *others = (body.moved(place) for place in each_once(places))
    return first.fuse(*others) if others else first

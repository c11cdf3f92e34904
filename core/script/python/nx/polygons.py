# A polygon whose corners may be rounded.

import math

from .formulas import (
    Formula,
    Numbers,
    fixed,
    formulas,
    function,
    named_result,
    nudged_values,
    values,
)
from .session import TOLERANCE, note_fixed
from .sketches import Piece, Place, Sketch
from .vectors import moved


def toward(start: "list[Formula]", end: "list[Formula]") -> "list[Formula]":
    """Returns the unit vector from the start to the end."""
    span = [end[axis] - start[axis] for axis in range(2)]
    length = function("sqrt", span[0] * span[0] + span[1] * span[1])
    return [named_result("way", part / length) for part in span]


def rounded_corner(
    name: str, place: Place, before: "list[Formula]", at: "list[Formula]", after: "list[Formula]"
) -> "list[Piece]":
    u, v, radius = at
    if radius.value < 2 * TOLERANCE:
        fixed(name, "a corner that is sharp now stays sharp", radius)
        return [Piece(place.point(u, v))]
    back, on = toward(at, before), toward(at, after)
    cos = named_result("cos", back[0] * on[0] + back[1] * on[1])
    sin_half, cos_half = function("sqrt", (1 - cos) / 2), function("sqrt", (1 + cos) / 2)
    bite = named_result("bite", radius * cos_half / sin_half)
    inset = named_result("inset", radius * (1 / sin_half - 1) / (2 * cos_half))
    start, end = (place.point(u + bite * way[0], v + bite * way[1]) for way in (back, on))
    via = place.point(u + inset * (back[0] + on[0]), v + inset * (back[1] + on[1]))
    return [Piece(start, via), Piece(end)]


def distance_from_line(before: "list[float]", at: "list[float]", after: "list[float]") -> float:
    """Returns how far the corner is from the line through its neighbours."""
    into, across = moved(at, before, -1), moved(after, before, -1)
    return abs(into[0] * across[1] - into[1] * across[0]) / max(math.hypot(*across[:2]), TOLERANCE)


def polygon(name: str, place: Place, *points: Numbers) -> Sketch:
    """Each point is u, v and perhaps a radius. Those that repeat or lie in line are left out."""
    corners = [formulas((*point, 0)[:3]) for point in points]
    for index in reversed(range(len(corners))):
        three = [corners[(index + step) % len(corners)] for step in (-1, 0, 1)]
        if distance_from_line(*map(values, three)) < TOLERANCE / 1000:
            del corners[index]
            if distance_from_line(*map(nudged_values, three)) > TOLERANCE:
                note_fixed(name, "a point that is no corner now is left out")
    plain = [values(corner) for corner in corners]
    if sum(plain[i - 1][0] * v - plain[i - 1][1] * u for i, (u, v, _) in enumerate(plain)) < 0:
        corners.reverse()
    loop = []
    for index, corner in enumerate(corners):
        after = corners[(index + 1) % len(corners)]
        loop += rounded_corner(name, place, corners[index - 1], corner, after)
    return Sketch(name, loop)

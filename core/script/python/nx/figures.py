# The simple figures of a sketch.

import math

from .formulas import Formula, Number, fixed, formula, formulas, function
from .session import TOLERANCE
from .sketches import Piece, Place, Sketch


def circle(name: str, place: Place, radius: Number) -> Sketch:
    quarters = ((1, 0), (0, 1), (-1, 0), (0, -1))
    return Sketch(name, [Piece(*(place.point(radius * u, radius * v) for u, v in quarters))])


def rectangle(
    name: str, place: Place, width: Number, height: Number, corner_radius: Number = 0
) -> Sketch:
    u, v, radius = formulas((width / 2, height / 2, corner_radius))
    if radius.value < 2 * TOLERANCE:
        radius = fixed(name, "its corners stay sharp", radius) * 0
    inset = radius * (1 - math.sqrt(0.5))
    loop = []
    for right, up in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        ends = [
            place.point(u * right, (v - radius) * up),
            place.point((u - radius) * right, v * up),
        ]
        start, end = ends[:: right * up]
        loop += [Piece(start, place.point((u - inset) * right, (v - inset) * up)), Piece(end)]
    return Sketch(name, loop)


def slot(name: str, place: Place, length: Number, width: Number, angle_deg: Number = 0) -> Sketch:
    cos, sin = function("cos", formula(angle_deg)), function("sin", formula(angle_deg))
    tip, radius = formulas((length / 2, width / 2))

    def point(along: Formula, across: Number) -> "list[Formula]":
        return place.point(along * cos - sin * across, along * sin + cos * across)

    loop = []
    for end in (1, -1):
        centre = (tip - radius) * end
        loop += [Piece(point(centre, radius * -end), point(tip * end, 0))]
        loop += [Piece(point(centre, radius * end))]
    return Sketch(name, loop)


def regular_polygon(
    name: str, place: Place, sides: Number, radius: Number = 0, across_flats: Number = 0
) -> Sketch:
    count = round(fixed(name, "the number of sides", sides).value)
    size = formula(radius + across_flats / (2 * math.cos(math.pi / count)))
    angles = [2 * math.pi * corner / count for corner in range(count)]
    return Sketch(
        name, [Piece(place.point(size * math.cos(a), size * math.sin(a))) for a in angles]
    )


def traced(name: str, place: Place, *loops: "list[tuple[float, ...]]") -> Sketch:
    """Each piece is the u and v of its start, and then of its middle if it is an arc."""

    def piece(row: "tuple[float, ...]") -> Piece:
        return Piece(*(place.point(*row[at : at + 2]) for at in range(0, len(row), 2)))

    return Sketch(name, *([piece(row) for row in loop] for loop in loops))

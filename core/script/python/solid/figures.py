# The figures of sketches. Each is a list of wires on z = 0.

import cmath
import itertools
import math
from collections.abc import Sequence

import build123d as bd


def turn_at(before: complex, at: complex, after: complex) -> float:
    return cmath.phase((after - at) / (at - before))


def true_corners(points: Sequence[Sequence[float]]) -> list[tuple[complex, float]]:
    """Returns each corner as u + v j and a radius, in counter-clockwise order. Points that repeat
    or lie in line are left out."""
    given = [(complex(p[0], p[1]), p[2] if len(p) > 2 else 0) for p in points]
    ring = given[:1] + [b for a, b in itertools.pairwise(given) if abs(b[0] - a[0]) >= 1e-5]
    if abs(ring[-1][0] - ring[0][0]) < 1e-5:
        ring.pop()
    triples = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
    turns = [turn_at(before[0], at[0], after[0]) for before, at, after in triples]
    corners = [corner for corner, turn in zip(ring, turns, strict=True) if abs(turn) > 1e-9]
    return corners if sum(turns) > 0 else corners[::-1]


def polygon(*points: Sequence[float]) -> list[bd.Wire]:
    """A point is (u, v) or (u, v, corner radius)."""
    ring = true_corners(points)
    arcs = []  # This holds the start, centre, turn and end of the arc at each corner.
    for i, (at, radius) in enumerate(ring):
        before, after = ring[i - 1][0], ring[(i + 1) % len(ring)][0]
        turn = turn_at(before, at, after)
        bite = radius * abs(math.tan(turn / 2)) if radius * abs(turn) >= 1e-5 else 0
        inward = cmath.rect(1, cmath.phase(at - before))
        onward = cmath.rect(1, cmath.phase(after - at))
        start = at - inward * bite
        centre = start + inward * (1j if turn > 0 else -1j) * radius
        arcs.append((start, centre, turn if bite else 0, at + onward * bite))

    def vector(point: complex) -> bd.Vector:
        return bd.Vector(point.real, point.imag)

    edges, here = [], arcs[-1][3]
    for i, (start, centre, turn, end) in enumerate(arcs):
        if ((start - here) / cmath.rect(1, cmath.phase(ring[i][0] - ring[i - 1][0]))).real < -1e-5:
            raise ValueError("two corner radii need more than the side between them")
        if abs(start - here) >= 1e-5:
            edges.append(bd.Edge.make_line(vector(here), vector(start)))
            here = start
        if turn:
            middle = centre + (start - centre) * cmath.rect(1, turn / 2)
            edges.append(bd.Edge.make_three_point_arc(vector(here), vector(middle), vector(end)))
            here = end
    return [bd.Wire(edges).clean()]  # Arcs of one circle become one edge.


def circle(radius: float) -> list[bd.Wire]:
    return [bd.Wire.make_circle(radius)]


def rectangle(width: float, height: float, corner_radius: float = 0) -> list[bd.Wire]:
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return polygon(*[(u * width / 2, v * height / 2, corner_radius) for u, v in signs])


def slot(length: float, width: float) -> list[bd.Wire]:
    return rectangle(length, width, width / 2)


def regular_polygon(sides: float, radius: float = 0, across_flats: float = 0) -> list[bd.Wire]:
    radius = radius or across_flats / 2 / math.cos(math.pi / sides)
    corners = [cmath.rect(radius, math.radians(360 * i / sides)) for i in range(round(sides))]
    return polygon(*[(corner.real, corner.imag) for corner in corners])

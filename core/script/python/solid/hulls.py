# The convex hull of circles, as core/sketch/hull.cc makes it.

import cmath
import itertools
import math

import build123d as bd

from ..section.pieces import Piece
from .curves import outline_of


def hull(*circles: tuple[float, float, float]) -> list[bd.Wire]:
    """A circle is (u, v, radius), and one of radius 0 is a point."""
    discs = [(complex(u, v), radius) for u, v, radius in circles]
    # These are the angles of the outward normals of all the lines that touch two discs.
    angles = sorted(
        math.remainder(cmath.phase(b - a) - math.acos((r - s) / abs(b - a)), math.tau)
        for (a, r), (b, s) in itertools.permutations(discs, 2)
        if abs(b - a) > abs(r - s) + 1e-5
    )
    runs: list[tuple[tuple[complex, float], float]] = []  # Each disc is outermost from its angle.
    for angle, following in itertools.pairwise(angles + [each + math.tau for each in angles[:1]]):
        way = cmath.rect(1, (angle + following) / 2)
        reaches = [(centre / way).real + radius for centre, radius in discs]
        disc = discs[reaches.index(max(reaches))]
        if following - angle >= 1e-9 and (not runs or runs[-1][0] != disc):
            runs.append((disc, angle))
    if len(runs) > 1 and runs[0][0] == runs[-1][0]:
        del runs[0]
    if len(runs) < 2:
        u, v, radius = max(circles, key=lambda each: each[2])
        return [bd.Wire.make_circle(radius, bd.Plane((u, v, 0)))]

    pieces = []
    for ((centre, radius), first), (onward, last) in itertools.pairwise(runs + runs[:1]):
        start, end = centre + cmath.rect(radius, first), centre + cmath.rect(radius, last)
        if radius:
            pieces.append(Piece(start, end, centre, math.degrees(last - first) % 360))
        pieces.append(Piece(end, onward[0] + cmath.rect(onward[1], last)))
    return outline_of(pieces)

# Rounds the corners of a section, as core/geometry/fillets.cc does.

import cmath
import math
from typing import NamedTuple

from .layout import Layout


class Piece(NamedTuple):
    """A line, or an arc that turns counter-clockwise by `turn` degrees."""

    start: complex
    end: complex
    centre: complex = 0
    turn: float = 0

    def curvature(self) -> float:
        return math.copysign(1 / abs(self.start - self.centre), self.turn) if self.turn else 0

    def length(self) -> float:
        return (
            math.radians(self.turn) / self.curvature() if self.turn else abs(self.end - self.start)
        )

    def tangent(self, at: complex) -> complex:
        ahead = 1j * self.turn * (at - self.centre) if self.turn else self.end - self.start
        return ahead / abs(ahead)

    def point(self, share: float) -> complex:
        if not self.turn:
            return self.start + (self.end - self.start) * share
        return self.centre + (self.start - self.centre) * cmath.rect(
            1, math.radians(self.turn * share)
        )


def turn_between(before: Piece, after: Piece) -> float:
    """Returns the turn in radians. It is positive at a convex corner, and 0 at a smooth one."""
    at = after.start
    turn = cmath.phase(after.tangent(at) / before.tangent(at))
    bend = max(abs(before.curvature()), abs(after.curvature()))
    if bend and abs(turn) < 1e-3:
        return 0
    if bend and abs(turn) > math.radians(180) - 1e-3:  # At a cusp, the sides part as they bend.
        step = min(before.length(), after.length(), 1 / bend) / 2
        inward = at - before.point(1 - step / before.length())
        if ((after.point(step / after.length()) - at) / inward).imag * turn <= 0:
            return math.copysign(math.radians(180), -turn)
    return turn


def fillet(before: Piece, after: Piece, offset: float) -> "tuple[Piece, float, float]":
    """Returns the arc whose centre is `offset` to the left of both sides, and the length that it
    takes from each side."""
    at, turn = after.start, turn_between(before, after)
    half, k_in, k_out = cmath.rect(1, turn / 2), before.curvature(), after.curvature()
    linear = half.real**2 - offset * (k_in + k_out) / 2
    root = half.real**2 - offset * (k_in + k_out) + offset**2 * k_in * k_out
    if root < -1e-12 or max(offset * k_in, offset * k_out) >= 1:
        raise ValueError("a radius is too large for the arcs beside its corner")
    power = (offset * half.imag) ** 2 / (linear + half.real * math.sqrt(max(root, 0)))
    aside = (k_in - k_out) / 2 * power / abs(half.imag)
    inward = after.tangent(at) - before.tangent(at)
    centre = (
        inward / abs(inward) * complex(math.sqrt(max(2 * power + offset**2 - aside**2, 0)), -aside)
    )

    def contact(side: Piece) -> "tuple[complex, float]":
        ahead, k = side.tangent(at), side.curvature()
        along = cmath.phase(1 + 1j * k * centre / ahead) / k if k else (centre / ahead).real
        return at + centre - offset * (1j * ahead - k * centre) / (1 - k * offset), abs(along)

    (start, taken_in), (end, taken_out) = contact(before), contact(after)
    sweep = turn + k_in * taken_in + k_out * taken_out
    return Piece(start, end, at + centre, math.degrees(sweep)), taken_in, taken_out


def short_arcs(piece: Piece) -> "list[Piece]":
    count = math.ceil(abs(piece.turn) / 90.1) if abs(piece.turn) > 170 else 1
    ends = [piece.start, *(piece.point(i / count) for i in range(1, count)), piece.end]
    return [Piece(ends[i], ends[i + 1], piece.centre, piece.turn / count) for i in range(count)]


def rounded(
    sides: "list[Piece]",
    convex: float,
    concave: float,
    own: "dict[complex, float]",
    shortest: float,
) -> "list[Piece]":
    fillets = []
    for i, after in enumerate(sides):
        at, turn = after.start, turn_between(sides[i - 1], after)
        offset = own.get(at, convex) if turn > 0 else -own.get(at, concave)
        is_sharp = abs(offset * turn) < shortest
        fillets.append((Piece(at, at), 0, 0) if is_sharp else fillet(sides[i - 1], after, offset))

    pieces = []
    for i, side in enumerate(sides):
        (arc, _, taken), (following, taken_next, _) = fillets[i], fillets[(i + 1) % len(sides)]
        left = side.length() - taken - taken_next
        if left < -1e-6:
            raise ValueError("corner_radius_mm and fillet_mm need more than the length of a side")
        if arc.turn:
            pieces += short_arcs(arc)
        if left > shortest:
            turn = side.turn * left / side.length()
            pieces += short_arcs(Piece(arc.end, following.start, side.centre, turn))

    # Where a scrap of a side was left out, an arc grows to close the gap.
    return [
        piece._replace(
            start=pieces[i - 1].end if piece.turn and not pieces[i - 1].turn else piece.start,
            end=pieces[(i + 1) % len(pieces)].start if piece.turn else piece.end,
        )
        for i, piece in enumerate(pieces)
    ]


def sides_of(
    corners: "list[complex]", arcs: "dict[complex, tuple[complex, float]]"
) -> "list[Piece]":
    ends = corners[1:] + corners[:1]
    return [Piece(at, ends[i], *arcs.get(at, (0, 0))) for i, at in enumerate(corners)]


def rounded_loops(
    layout: Layout, corner_radius_mm: float, fillet_mm: float, shortest_edge_mm: float
) -> "list[list[Piece]]":
    """Returns the outer loop, the bores and the channels. Any shorter edge is left out."""
    if min(fillet_mm, corner_radius_mm) < 0:
        raise ValueError("fillet_mm and corner_radius_mm must not be negative")
    rings = [sides_of(corners, layout.arcs) for corners in [layout.outline, *layout.bores]]
    loops = [
        rounded(sides, corner_radius_mm, fillet_mm, layout.radii, shortest_edge_mm)
        for sides in rings
    ]
    return loops + [sides_of(corners, {}) for corners in layout.channels]

# Lines and arcs, and the fillet between two of them, as in core/geometry/fillets.cc.

import cmath
import math
from typing import NamedTuple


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

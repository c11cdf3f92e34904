# Draws a path from its segments, as core/sketch/path.cc does.

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from ..section.pieces import Piece, fillet, turn_between
from .curves import Spline, Stroke, arc_through, degrees_from, spline_through, unit
from .joints import TYPED_MM, mend_joints, touch_point

Uv = tuple[float, float]


class Segment(NamedTuple):
    """Its fields are those of a segment in an Intent. It starts where the one before it ends."""

    to: Uv | None = None
    angle_deg: float | None = None
    length: float | None = None
    to_u: float | None = None
    to_v: float | None = None
    tangent_to: tuple[float, float, float] | None = None
    via: Uv | None = None
    radius: float = 0
    turn_deg: float | None = None
    clockwise: bool = False
    tangent: bool = False
    through: Sequence[Uv] = ()
    round: float = 0
    bevel: float = 0


class Pen:
    """It draws each kind of segment from where the last one ended."""

    def __init__(self, start: complex) -> None:
        self.at, self.way = start, 0j
        self.strokes: list[Stroke] = []

    def add(self, stroke: Stroke) -> None:
        self.strokes.append(stroke)
        self.at = stroke.end
        if isinstance(stroke, Spline):
            self.way = unit(stroke.end - stroke.poles[-2])
        else:
            self.way = stroke.tangent(stroke.end)

    def line(self, end: complex) -> None:
        if abs(end - self.at) > TYPED_MM:
            self.add(Piece(self.at, end))

    def arc(self, end: complex, turn_deg: float) -> None:
        is_straight = abs(math.radians(turn_deg) * (end - self.at)) / 8 < 1e-5
        self.add(arc_through(self.at, end, 0 if is_straight else turn_deg))

    def line_onward(self, distance: float, rate: float = 1) -> None:
        if abs(rate) < 1e-6 or distance / rate < -TYPED_MM:
            raise ValueError(f"the line from {self.at} never reaches its end")
        self.line(self.at + self.way * distance / rate)

    def line_to_circle(self, centre: complex, radius: float, sense: int) -> None:
        apart = abs(self.at - centre)
        if radius > apart + TYPED_MM:
            raise ValueError(f"{self.at} is inside the circle that a line from it should touch")
        if apart > radius + TYPED_MM:
            self.line(touch_point(self.at, centre, radius, sense))
        self.way = 1j * sense * unit(self.at - centre)

    def arc_of_radius(self, end: complex, radius: float, sense: int) -> None:
        least = abs(end - self.at) / 2
        if radius < least - TYPED_MM / 2:
            raise ValueError(f"an arc of radius {radius} cannot reach from {self.at} to {end}")
        sine = 1 if radius < least + TYPED_MM / 2 else least / radius
        self.arc(end, sense * 2 * math.degrees(math.asin(sine)))

    def arc_onward(self, radius: float, turn_deg: float) -> None:
        centre = self.at + 1j * self.way * math.copysign(radius, turn_deg)
        # An arc whose ends nearly meet is drawn in halves, since its ends alone would not fix it.
        for turn in [turn_deg / 2] * 2 if abs(turn_deg) > 350 else [turn_deg]:
            end = centre + (self.at - centre) * cmath.rect(1, math.radians(turn))
            self.add(Piece(self.at, end, centre, turn))

    def spline(self, through: Sequence[Uv], goes_onward: bool) -> None:
        points = [self.at]
        for u, v in through:
            if abs(complex(u, v) - points[-1]) > TYPED_MM:
                points.append(complex(u, v))
        if len(points) <= 2 and not goes_onward:
            self.line(points[-1])
        else:
            self.add(spline_through(points, self.way if goes_onward else None))

    def draw(self, segment: Segment) -> None:
        if segment.angle_deg is not None:
            self.way = cmath.rect(1, math.radians(segment.angle_deg))
        sense = -1 if segment.clockwise else 1
        if segment.to:
            self.draw_to(complex(*segment.to), segment, sense)
        elif segment.length is not None:
            self.line_onward(segment.length)
        elif segment.to_u is not None:
            self.line_onward(segment.to_u - self.at.real, self.way.real)
        elif segment.to_v is not None:
            self.line_onward(segment.to_v - self.at.imag, self.way.imag)
        elif segment.tangent_to:
            u, v, radius = segment.tangent_to
            self.line_to_circle(complex(u, v), radius, sense)
        elif segment.turn_deg is not None:
            self.arc_onward(segment.radius, segment.turn_deg)
        else:
            self.spline(segment.through, segment.tangent)

    def draw_to(self, end: complex, segment: Segment, sense: int) -> None:
        if segment.via:
            via = complex(*segment.via)
            self.arc(end, 2 * degrees_from(via - self.at, end - via))
        elif segment.radius:
            self.arc_of_radius(end, segment.radius, sense)
        elif segment.tangent:
            self.arc(end, 2 * degrees_from(self.way, end - self.at))
        else:
            self.line(end)


def corner_cut(before: Stroke, after: Stroke, segment: Segment) -> tuple[Piece, float, float]:
    """Returns the round or the bevel, and the length that it takes from each side."""
    if isinstance(before, Spline) or isinstance(after, Spline):
        raise ValueError(f"the corner at {before.end} is beside a spline")
    turn, size = turn_between(before, after), segment.bevel
    if abs(turn) < 1e-3:
        raise ValueError(f"the path has no corner at {before.end}")
    if not size:
        return fillet(before, after, math.copysign(segment.round, turn))
    ends = before.point(1 - size / before.length()), after.point(size / after.length())
    return Piece(*ends), size, size


def cut_corners(strokes: list[Stroke], corners: dict[int, Segment]) -> list[Stroke]:
    """`corners` has the segment that rounds or bevels the end of each stroke, if any does."""
    cuts = [(Piece(0, 0), 0.0, 0.0)] * len(strokes)
    for i, segment in corners.items():
        cuts[i] = corner_cut(strokes[i], strokes[(i + 1) % len(strokes)], segment)
    kept: list[Stroke] = []
    for i, (stroke, (corner, taken, taken_next)) in enumerate(zip(strokes, cuts, strict=True)):
        if isinstance(stroke, Spline) or not (taken or cuts[i - 1][2]):
            kept.append(stroke)
        else:
            first, last = cuts[i - 1][2] / stroke.length(), 1 - taken / stroke.length()
            left = (last - first) * stroke.length()
            if left < -TYPED_MM:
                raise ValueError(f"the corners need more than the side that ends at {stroke.end}")
            if left > TYPED_MM:
                turn = stroke.turn * (last - first)
                kept.append(Piece(stroke.point(first), stroke.point(last), stroke.centre, turn))
        if taken + taken_next > TYPED_MM:
            kept.append(corner)
    return kept


def trace_path(start: Uv, *segments: Segment, closed: bool = True) -> list[Stroke]:
    """A path that nearly closes is closed, and strokes that are nearly tangent are made so."""
    pen, corners = Pen(complex(*start)), {}
    for segment in segments:
        pen.draw(segment)
        if segment.round or segment.bevel:
            corners[len(pen.strokes) - 1] = segment
    if closed:
        pen.line(complex(*start))
    is_ring = abs(pen.at - complex(*start)) <= TYPED_MM
    return mend_joints(cut_corners(pen.strokes, corners), is_ring)

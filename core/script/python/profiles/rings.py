# Rings: a convex polygon of strips around a bore, sized by its outside.

import cmath
import math

from ..section.layout import rectangle_corners, toward
from ..section.strips import (
    SMALLEST_BORE_MM,
    StripLayout,
    checked_size,
    cos_deg,
    neighbours,
    sin_deg,
    tan_deg,
)


def corner_setback(layout: StripLayout, angle: float) -> float:
    """Returns how far a channel stays from an outside corner, along its side."""
    return layout.mitre(angle) + layout.thickness / 2 / tan_deg(angle / 2)


def shortest_side(layout: StripLayout, one_angle: float, other_angle: float) -> float:
    setbacks = corner_setback(layout, one_angle) + corner_setback(layout, other_angle)
    return layout.channel_width + setbacks


def smallest_inradius(layout: StripLayout) -> float:
    return layout.thickness + SMALLEST_BORE_MM / 2


def lay_out_ring(layout: StripLayout, corners: "list[complex]") -> None:
    """The outside corners run counter-clockwise."""
    angles = [math.degrees(cmath.phase((a - at) / (b - at))) for a, at, b in neighbours(corners)]
    bore = []
    for i, (_, start, end) in enumerate(neighbours(corners)):
        angle, end_angle = angles[i], angles[(i + 1) % len(corners)]
        heading = math.degrees(cmath.phase(end - start))
        bore.append(start + toward(heading + angle / 2) * layout.thickness / sin_deg(angle / 2))
        shift = corner_setback(layout, angle) - corner_setback(layout, end_angle)
        centre = complex(abs(end - start) + shift, layout.thickness) / 2
        layout.add_channel(start + toward(heading) * centre, heading)
    layout.outline = corners
    layout.bores.append(bore[::-1])


def lay_out_triangle(
    layout: StripLayout, apex_angle_deg: float, base_mm: "float | None" = None
) -> None:
    foot = 90 - apex_angle_deg / 2
    base_mm = checked_size(
        "base_mm",
        base_mm,
        shortest_side(layout, foot, foot),
        shortest_side(layout, foot, apex_angle_deg) * 2 * cos_deg(foot),
        2 * smallest_inradius(layout) / tan_deg(foot / 2),
    )
    half = base_mm / 2
    middle = -1j * half * tan_deg(foot / 2)
    lay_out_ring(layout, [middle - half, middle + half, middle + 1j * half * tan_deg(foot)])


def lay_out_square(layout: StripLayout, side_mm: "float | None" = None) -> None:
    needs = shortest_side(layout, 90, 90), 2 * smallest_inradius(layout)
    side_mm = checked_size("side_mm", side_mm, *needs)
    lay_out_ring(layout, rectangle_corners(side_mm, side_mm))


def lay_out_rectangle(
    layout: StripLayout, height_mm: "float | None" = None, width_mm: "float | None" = None
) -> None:
    needs = shortest_side(layout, 90, 90), 2 * smallest_inradius(layout)
    height_mm = checked_size("height_mm", height_mm, *needs)
    if width_mm is None:
        width_mm = min(1.5 * height_mm, 2000)
    lay_out_ring(layout, rectangle_corners(checked_size("width_mm", width_mm, *needs), height_mm))


def lay_out_diamond(layout: StripLayout, angle_deg: float, side_mm: "float | None" = None) -> None:
    to_hold_a_strap = shortest_side(layout, angle_deg, 180 - angle_deg)
    to_hold_a_bore = 2 * smallest_inradius(layout) / sin_deg(angle_deg)
    side_mm = checked_size("side_mm", side_mm, to_hold_a_strap, to_hold_a_bore)
    right, top = side_mm * sin_deg(angle_deg / 2), 1j * side_mm * cos_deg(angle_deg / 2)
    lay_out_ring(layout, [-top, right, top, -right])

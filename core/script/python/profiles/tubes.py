# Tube, Pipe and Rod. A circle is a square whose corners are fully rounded.

from ..section.layout import rectangle_corners
from .plain import Ring, require_positive


def rounded_rectangle(width: float, depth: float, radius: float) -> "Ring":
    return [(at, radius) for at in rectangle_corners(width, depth)]


def lay_out_tube(
    depth_mm: float, width_mm: float, wall_mm: float, outer_radius_mm: float, inner_radius_mm: float
) -> "list[Ring]":
    require_positive(wall=wall_mm, bore=min(depth_mm, width_mm) - 2 * wall_mm)
    bore = rounded_rectangle(width_mm - 2 * wall_mm, depth_mm - 2 * wall_mm, inner_radius_mm)
    return [rounded_rectangle(width_mm, depth_mm, outer_radius_mm), bore[::-1]]


def lay_out_pipe(diameter_mm: float, wall_mm: float) -> "list[Ring]":
    radius = diameter_mm / 2
    return lay_out_tube(diameter_mm, diameter_mm, wall_mm, radius, radius - wall_mm)


def lay_out_rod(diameter_mm: float) -> "list[Ring]":
    return [rounded_rectangle(diameter_mm, diameter_mm, diameter_mm / 2)]

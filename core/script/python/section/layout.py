# A member's length, and its section before the corners are rounded. A point is a complex number,
# x + y j, and angles are in degrees.

import cmath
import math


def toward(angle: float) -> complex:
    """Returns the unit vector at this angle from +x."""
    return cmath.rect(1, math.radians(angle))


def rectangle_corners(width: float, height: float) -> "list[complex]":
    return [complex(x * width, y * height) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def count_segments(length_mm: float, max_segment_mm: float) -> int:
    """Returns the fewest equal pieces that fit the printer. The script builds one of them."""
    return math.ceil(length_mm / (max_segment_mm + 1e-9))


class Layout:
    """Rings of sharp corners, each with the material to its left."""

    def __init__(
        self,
        strap_width_mm: float,
        strap_thickness_mm: float,
        bundle_count: float,
        clearance_mm: float,
        edge_clearance_mm: float,
    ) -> None:
        self.channel_width = strap_width_mm + 2 * edge_clearance_mm
        self.channel_height = bundle_count * strap_thickness_mm + 2 * clearance_mm
        self.outline: list[complex] = []
        self.bores: list[list[complex]] = []
        self.channels: list[list[complex]] = []
        # The centre and the turn of each side that is an arc, by the corner where it starts.
        self.arcs: dict[complex, tuple[complex, float]] = {}
        # The radius of each corner that has one of its own.
        self.radii: dict[complex, float] = {}

    def add_channel(self, centre: complex, angle: float) -> None:
        corners = reversed(rectangle_corners(self.channel_width, self.channel_height))
        self.channels.append([centre + toward(angle) * corner for corner in corners])

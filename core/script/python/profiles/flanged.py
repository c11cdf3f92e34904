# I, Channel and Tee: a web along y, and flanges whose inner faces may slope.

import math
from typing import NamedTuple

from .plain import Ring, require_positive, with_left_side


class Taper(NamedTuple):
    """A flange has its thickness at some distance from its toe, and grows toward the web."""

    thickness: float
    slope_deg: float
    from_toe: float

    def thickness_at(self, from_toe: float) -> float:
        return self.thickness + math.tan(math.radians(self.slope_deg)) * (from_toe - self.from_toe)


def upper_flange(web_x: float, tip: complex, taper: Taper, radii: "tuple[float, float]") -> "Ring":
    """Returns the root, the toe and the tip of the flange's right side."""
    require_positive(outstand=tip.real - web_x, toe=taper.thickness_at(0))
    root = complex(web_x, tip.imag - taper.thickness_at(tip.real - web_x))
    return [(root, radii[0]), (tip - 1j * taper.thickness_at(0), radii[1]), (tip, 0)]


def with_lower_flange(upper: "Ring") -> "Ring":
    require_positive(web=upper[0][0].imag)
    return [(at.conjugate(), radius) for at, radius in reversed(upper)] + upper


def lay_out_i(
    depth_mm: float,
    width_mm: float,
    web_thickness_mm: float,
    flange_thickness_mm: float,
    root_radius_mm: float,
    toe_radius_mm: float,
    flange_slope_deg: float,
    thickness_from_toe_mm: float,
) -> "list[Ring]":
    taper = Taper(flange_thickness_mm, flange_slope_deg, thickness_from_toe_mm)
    radii = root_radius_mm, toe_radius_mm
    upper = upper_flange(web_thickness_mm / 2, complex(width_mm, depth_mm) / 2, taper, radii)
    return [with_left_side(with_lower_flange(upper))]


def lay_out_channel(
    depth_mm: float,
    width_mm: float,
    web_thickness_mm: float,
    flange_thickness_mm: float,
    root_radius_mm: float,
    toe_radius_mm: float,
    flange_slope_deg: float,
    thickness_from_toe_mm: float,
) -> "list[Ring]":
    taper = Taper(flange_thickness_mm, flange_slope_deg, thickness_from_toe_mm)
    radii = root_radius_mm, toe_radius_mm
    upper = upper_flange(web_thickness_mm, complex(width_mm, depth_mm / 2), taper, radii)
    return [[*with_lower_flange(upper), (0.5j * depth_mm, 0), (-0.5j * depth_mm, 0)]]


def lay_out_tee(
    depth_mm: float,
    width_mm: float,
    web_thickness_mm: float,
    flange_thickness_mm: float,
    root_radius_mm: float,
    toe_radius_mm: float,
    flange_slope_deg: float,
    thickness_from_toe_mm: float,
) -> "list[Ring]":
    taper = Taper(flange_thickness_mm, flange_slope_deg, thickness_from_toe_mm)
    radii = root_radius_mm, toe_radius_mm
    upper = upper_flange(web_thickness_mm / 2, complex(width_mm / 2), taper, radii)
    require_positive(web=depth_mm + upper[0][0].imag)
    return [with_left_side([(complex(web_thickness_mm / 2, -depth_mm), 0), *upper])]

# Angle: two legs from a heel at the origin.

from .plain import Ring, require_positive


def lay_out_angle(
    depth_mm: float,
    width_mm: float,
    thickness_mm: float,
    root_radius_mm: float,
    toe_radius_mm: float,
) -> "list[Ring]":
    require_positive(leg=min(depth_mm, width_mm) - thickness_mm)
    outline: Ring = [
        (0j, 0),
        (complex(width_mm, 0), 0),
        (complex(width_mm, thickness_mm), toe_radius_mm),
        (complex(thickness_mm, thickness_mm), root_radius_mm),
        (complex(thickness_mm, depth_mm), toe_radius_mm),
        (complex(0, depth_mm), 0),
    ]
    return [outline]

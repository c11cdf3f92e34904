# Spokes: equal limbs that run out from the origin.

from ..section.strips import StripLayout, checked_size, tan_deg


def lay_out_spokes(layout: StripLayout, angles: "list[float]", arm_mm: "float | None") -> None:
    """The angles are the directions of the limbs, in counter-clockwise order."""
    narrowest = min((angle - angles[i - 1]) % 360 for i, angle in enumerate(angles))
    to_hold_a_strap = layout.mitre(narrowest) + layout.channel_to_tip
    to_stand_out = layout.thickness / 2 / tan_deg(narrowest / 2) + layout.thickness
    arm_mm = checked_size("arm_mm", arm_mm, to_hold_a_strap, to_stand_out)
    for i, angle in enumerate(angles):
        layout.add_crotch(0, angles[i - 1], angle)
        layout.add_limb(0, angle, arm_mm)


def lay_out_y(layout: StripLayout, spread_deg: float, arm_mm: "float | None" = None) -> None:
    lay_out_spokes(layout, [90 - spread_deg / 2, 90 + spread_deg / 2, 270], arm_mm)


def lay_out_cross(layout: StripLayout, angle_deg: float, arm_mm: "float | None" = None) -> None:
    lay_out_spokes(layout, [0, angle_deg, 180, 180 + angle_deg], arm_mm)

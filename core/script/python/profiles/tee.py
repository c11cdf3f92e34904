# T: a flange of two limbs along x, and a stem that hangs from between them.

from ..section.strips import StripLayout, checked_size


def lay_out_t(
    layout: StripLayout, flange_mm: "float | None" = None, depth_mm: "float | None" = None
) -> None:
    thickness, to_tip = layout.thickness, layout.channel_to_tip
    flange_mm = checked_size("flange_mm", flange_mm, layout.web + 2 * to_tip, 3 * thickness)
    to_hold_a_strap = thickness / 2 + layout.butt(90) + to_tip
    depth_mm = checked_size("depth_mm", depth_mm, to_hold_a_strap, 2 * thickness)
    layout.add_limb(0, 180, flange_mm / 2)
    layout.add_crotch(0, 180, 270)
    layout.add_limb(0, 270, depth_mm - thickness / 2)
    layout.add_crotch(0, 270, 360)
    layout.add_limb(0, 0, flange_mm / 2)

# A Frame: two legs that run down from an apex, past a crossbar, and end as feet.

from ..section.strips import SMALLEST_BORE_MM, StripLayout, checked_size, cos_deg, tan_deg


def lay_out_a_frame(
    layout: StripLayout,
    apex_angle_deg: float,
    span_mm: "float | None" = None,
    foot_mm: "float | None" = None,
) -> None:
    thickness, base_angle = layout.thickness, 90 - apex_angle_deg / 2
    to_hold_a_strap = layout.channel_width + 2 * layout.butt(base_angle)
    to_hold_a_bore = (thickness + SMALLEST_BORE_MM) / tan_deg(base_angle / 2)
    span_mm = checked_size("span_mm", span_mm, to_hold_a_strap, to_hold_a_bore)
    # The root of a foot is this far from the apex of the centrelines.
    root = span_mm / 2 / cos_deg(base_angle) + thickness / 2 * tan_deg(base_angle / 2)
    shortest_leg = layout.mitre(apex_angle_deg) + layout.channel_to_tip
    foot_mm = checked_size("foot_mm", foot_mm, shortest_leg - root, thickness)

    crossbar = -1j * span_mm / 2 * tan_deg(base_angle / 2)
    left, right = crossbar - span_mm / 2, crossbar + span_mm / 2
    apex = crossbar + 1j * span_mm / 2 * tan_deg(base_angle)
    down_left, down_right = 180 + base_angle, 360 - base_angle
    layout.add_crotch(apex, base_angle, 180 - base_angle)
    layout.add_limb(apex, down_left, root + foot_mm)
    layout.add_crotch(left, down_left, 360)
    layout.add_channel(crossbar, 0)
    layout.add_crotch(right, 180, down_right)
    layout.add_limb(apex, down_right, root + foot_mm)
    bore = [
        layout.crotch(apex, down_left, down_right),
        layout.crotch(right, 180 - base_angle, 180),
        layout.crotch(left, 0, base_angle),
    ]
    layout.bores.append(bore)

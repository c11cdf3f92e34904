# Fins: a pinwheel. Each limb runs along one side of a regular polygon and on past its end.

from ..section.layout import toward
from ..section.strips import StripLayout, checked_size, tan_deg


def lay_out_fins(layout: StripLayout, sides: int, bore_mm: float, fin_mm: "float | None") -> None:
    thickness, turn = layout.thickness, 360 / sides
    inradius = (bore_mm + thickness) / 2
    core_side = 2 * inradius * tan_deg(turn / 2)
    # The root of a fin is this far from the start of its limb.
    root = core_side + thickness / 2 / tan_deg(turn / 2)
    shortest_limb = layout.butt(180 - turn) + layout.channel_to_tip
    fin_mm = checked_size("fin_mm", fin_mm, shortest_limb - root, thickness)
    bore = []
    for angle in (limb * turn for limb in range(sides)):
        start = toward(angle) * complex(-core_side / 2, -inradius)
        layout.add_crotch(start, angle - turn, angle)
        layout.add_limb(start, angle, root + fin_mm)
        bore.append(layout.crotch(start, angle, angle + 180 - turn))
    layout.bores.append(bore[::-1])


def lay_out_three_fin(layout: StripLayout, bore_mm: float, fin_mm: "float | None" = None) -> None:
    lay_out_fins(layout, 3, bore_mm, fin_mm)


def lay_out_four_fin(layout: StripLayout, bore_mm: float, fin_mm: "float | None" = None) -> None:
    lay_out_fins(layout, 4, bore_mm, fin_mm)

# The profiles of the catalogue are assembled from strips. A strip is a side or a limb that carries
# one channel on its centreline. This follows Strip in core/section/layout.h.

from .layout import Layout, toward

SMALLEST_BORE_MM = 3  # Every bore holds a circle of this diameter.


def cos_deg(angle: float) -> float:
    return toward(angle).real


def sin_deg(angle: float) -> float:
    return toward(angle).imag


def tan_deg(angle: float) -> float:
    return sin_deg(angle) / cos_deg(angle)


def neighbours(ring: "list[complex]") -> "list[tuple[complex, complex, complex]]":
    """Returns each corner between the one before it and the one after it."""
    return [(ring[i - 1], at, ring[(i + 1) % len(ring)]) for i, at in enumerate(ring)]


def checked_size(name: str, value: "float | None", *needs: float) -> float:
    """Returns the value, which must meet every need. For None, returns the least that does."""
    if value is not None and value < max(needs) - 1e-6:
        raise ValueError(f"{name} is {value} but must be None, or at least {max(needs)}")
    return max(needs) if value is None else value


class StripLayout(Layout):
    def __init__(
        self,
        strap_width_mm: float,
        strap_thickness_mm: float,
        bundle_count: float,
        clearance_mm: float,
        edge_clearance_mm: float,
        min_wall_mm: float,
        wall_mm: float,
        edge_wall_mm: float,
        web_mm: float,
    ) -> None:
        if min(wall_mm, edge_wall_mm, web_mm) < min_wall_mm:
            raise ValueError("wall_mm, edge_wall_mm and web_mm must be at least min_wall_mm")
        super().__init__(
            strap_width_mm, strap_thickness_mm, bundle_count, clearance_mm, edge_clearance_mm
        )
        self.edge_wall, self.web = edge_wall_mm, web_mm
        self.thickness = self.channel_height + 2 * wall_mm
        # From the inner end of a limb's channel to the limb's tip.
        self.channel_to_tip = self.channel_width + edge_wall_mm

    def mitre(self, angle: float) -> float:
        """Returns how far two channels must each stop short of where they would meet."""
        return (self.web + self.channel_height * cos_deg(angle / 2)) / 2 / sin_deg(angle / 2)

    def butt(self, angle: float) -> float:
        """Returns how far a channel must stop short of another that runs past it."""
        return (self.web + self.channel_height / 2 * (1 + cos_deg(angle))) / sin_deg(angle)

    def crotch(self, joint: complex, right: float, left: float) -> complex:
        """Returns where the faces of two strips meet that leave a joint at these angles."""
        half = (left - right) % 360 / 2
        return joint + toward(right + half) * self.thickness / 2 / sin_deg(half)

    def add_crotch(self, joint: complex, right: float, left: float) -> None:
        self.outline.append(self.crotch(joint, right, left))

    def add_limb(self, start: complex, angle: float, length: float) -> None:
        """Adds the two corners of the limb's tip to the outline, and the limb's channel."""
        tip, to_face = start + toward(angle) * length, toward(angle + 90) * self.thickness / 2
        self.outline += [tip - to_face, tip + to_face]
        self.add_channel(tip - toward(angle) * (self.edge_wall + self.channel_width / 2), angle)

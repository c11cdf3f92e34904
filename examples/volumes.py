"""The volume of each example in mm3, by formula, from its parameters in mm and degrees."""

from collections.abc import Callable
from math import acos, pi, radians, sqrt, tan

# Of a member with the default strap, clearances, walls and radii.
CHANNEL = (15.875 + 2 * 0.25) * (0.508 + 2 * 0.25)
STRIP = 0.508 + 2 * 0.25 + 2 * 1.2
CORNER, FILLET = 0.6, 1.0


def disc(diameter: float) -> float:
    return pi / 4 * diameter**2


def ring(diameter: float, wall: float) -> float:
    return disc(diameter) - disc(diameter - 2 * wall)


def rounded(length: float, width: float, radius: float) -> float:
    return length * width - (4 - pi) * radius**2


def segment(diameter: float, depth: float) -> float:
    """The area that a chord at this depth cuts from a disc."""
    radius = diameter / 2
    return radius**2 * acos(1 - depth / radius) - (radius - depth) * sqrt(
        depth * (diameter - depth)
    )


def cone(one: float, other: float) -> float:
    """The mean area of a frustum, upright or leaning, between these diameters."""
    return pi / 12 * (one**2 + one * other + other**2)


def prismatoid(length: float, width: float, side: float) -> float:
    """The mean area between a rectangle and a square."""
    return (length * width + (length + side) * (width + side) + side**2) / 6


def grown(side: float, grow: float) -> float:
    """The area within a Square member's outline, offset by `grow`."""
    return rounded(side + 2 * grow, side + 2 * grow, CORNER + grow)


def y_area(arm: float, grow: float) -> float:
    """The area within a Y member's outline, offset by `grow`."""
    half = STRIP / 2 + grow
    limb = 2 * half * (arm + grow) - half**2 * tan(pi / 6)
    crotch = (tan(pi / 6) - pi / 6) * max(0, FILLET - grow) ** 2
    return 3 * (limb + crotch - 2 * (1 - pi / 4) * (CORNER + grow) ** 2)


def angle_bracket(leg: float, width: float, wall: float, bend: float, bolt: float) -> float:
    return width * (2 * leg * wall - wall**2 + (1 - pi / 4) * bend**2) - 4 * disc(bolt) * wall


def flange(outside: float, plate: float, hub: float, bore: float, bolts: float) -> float:
    return (
        disc(outside) * plate
        + disc(hub) * 14
        - disc(bore) * (plate + 14)
        - bolts * (disc(9) * (plate - 4) + disc(15) * 4)
        - pi * (hub - 2 / 3) / 2
    )


def enclosure(length: float, width: float, height: float, wall: float, boss: float) -> float:
    return (
        rounded(length, width, 6) * height
        - rounded(length - 2 * wall, width - 2 * wall, 6 - wall) * (height - wall)
        + 4 * (disc(8) * boss - disc(2.5) * (boss - 2))
    )


def shaft(span: float, body: float, journal: float) -> float:
    return (
        disc(body) * span
        + disc(journal) * 50
        - (disc(journal) - disc(journal - 2)) * 1.5
        - pi * (journal - 2 / 3)
        - segment(body, 2) * 20
    )


def duct_adapter(large: float, small: float, taper: float, wall: float) -> float:
    return taper * (cone(large, small) - cone(large - 2 * wall, small - 2 * wall)) + 20 * (
        ring(large, wall) + ring(small, wall)
    )


def hopper(length: float, width: float, spout: float, height: float) -> float:
    return height * (
        prismatoid(length, width, spout) - prismatoid(length - 4, width - 4, spout - 4)
    )


def end_cap(socket: float, arm: float, fit: float, wall: float) -> float:
    return y_area(arm, fit + wall) * (socket + wall) - y_area(arm, fit) * socket


def splice_sleeve(side: float, socket: float, fit: float, wall: float) -> float:
    return (
        grown(side, fit + wall) * (2 * socket + 2)
        - grown(side, fit) * 2 * socket
        - 2 * (rounded(side - 2 * STRIP, side - 2 * STRIP, 1) + 4 * CHANNEL)
    )


def standoff(length: float, flats: float, tap: float) -> float:
    return sqrt(3) / 2 * flats**2 * length - 2 * (disc(tap) * 9 + cone(tap + 2, tap))


def pulley(outside: float, bore: float) -> float:
    return 16 * (disc(outside) - disc(bore) - 5 * disc(14)) - 2 * pi * (outside / 2 - 8 / 3) * 40


def motor_plate(travel: float, thickness: float) -> float:
    return thickness * (rounded(80, 60, 5) - disc(23) - 4 * (disc(3.4) + 3.4 * travel))


def ball_knob(ball: float, stud: float) -> float:
    return pi / 6 * ball**3 - pi * 3**2 * (ball / 2 - 1) - disc(stud) * 12


def elbow(pipe: float, wall: float, centreline: float, bend: float) -> float:
    return ring(pipe, wall) * centreline * radians(bend)


def grille(pitch: float, columns: float, rows: float) -> float:
    return 3 * (rounded(pitch * columns + 10, pitch * rows + 10, 4) - columns * rows * disc(5))


def clevis(length: float, gap: float, wall: float, rise: float, pin: float) -> float:
    lug = 20 * rise + disc(20) / 2 - disc(pin)
    return wall * (rounded(length, 40, 6) - 4 * disc(5) + 2 * lug)


VOLUMES: dict[str, Callable[..., float]] = {
    "angle-bracket": angle_bracket,
    "flange": flange,
    "enclosure": enclosure,
    "shaft": shaft,
    "duct-adapter": duct_adapter,
    "hopper": hopper,
    "end-cap": end_cap,
    "splice-sleeve": splice_sleeve,
    "standoff": standoff,
    "pulley": pulley,
    "motor-plate": motor_plate,
    "ball-knob": ball_knob,
    "elbow": elbow,
    "grille": grille,
    "clevis": clevis,
}

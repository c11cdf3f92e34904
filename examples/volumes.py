"""The volume of each example in mm3, by formula, from its parameters in mm and degrees."""

from collections.abc import Callable
from math import acos, atan, cos, pi, radians, sin, sqrt, tan

# Of a member with the default strap, clearances, walls and radii.
CHANNEL = (15.875 + 2 * 0.25) * (0.508 + 2 * 0.25)
STRIP = 0.508 + 2 * 0.25 + 2 * 1.2
CORNER, FILLET = 0.6, 1.0

# These are the areas of V, O and L in DejaVu Sans, by fontTools' AreaPen, at a capital height of 1.
VOL_AREA = (596971 + 9428515 / 12 + 425176) / 1493**2


def integral(function: Callable[[float], float], low: float, high: float) -> float:
    """Simpson's rule."""
    step = (high - low) / 2000
    weights = [1, *[4, 2] * 999, 4, 1]
    return step / 3 * sum(weight * function(low + i * step) for i, weight in enumerate(weights))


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


def lens(radius: float, other: float, apart: float) -> float:
    """The area that two crossing discs share."""
    chord = (apart**2 + radius**2 - other**2) / (2 * apart)
    return segment(2 * radius, radius - chord) + segment(2 * other, other - (apart - chord))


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
    def throat(z: float) -> float:
        width = side + 2 * fit - (1 + 2 * fit) * z / 2
        return rounded(width, width, CORNER + fit)

    return (
        grown(side, fit + wall) * (2 * socket + 2)
        - grown(side, fit) * 2 * socket
        - integral(throat, 0, 2)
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


def screw_box(length: float, width: float, height: float, wall: float, fit: float) -> float:
    def corner(radius: float, inset: float) -> float:
        """The area of a post's disc that lies within two walls, each `inset` from its centre."""
        return pi * radius**2 * 3 / 4 - segment(2 * radius, radius - inset)

    gap = wall + fit
    post = corner(4, 5 - wall) + disc(10 - 2 * wall) / 4
    cavity = rounded(length - 2 * wall, width - 2 * wall, 5 - wall) - 4 * post
    plug = (length - 2 * gap) * (width - 2 * gap) - 4 * (corner(4 + fit, 5 - gap) + (5 - gap) ** 2)
    screw = disc(2.5) * 12 + disc(3.4) * (wall - 1.5) + cone(6.4, 3.4) * 1.5
    plates = rounded(length, width, 5) * (height + wall)
    return plates - cavity * (height - wall) + plug * 1.5 - 4 * screw


def threaded(major: float, pitch: float, length: float, is_hole: bool) -> float:
    """A basic thread of this major radius, with a lead-in of half a pitch at one end."""
    depth = 5 / 8 * sqrt(3) / 2 * pitch
    minor = major - depth

    def column(radius: float) -> float:
        """The volume if the thread had this radius all over."""
        end = max(radius, minor + pitch / 2) if is_hole else min(radius, major - pitch / 2)
        reach = abs(end - radius)
        return disc(2 * radius) * (length - reach) + cone(2 * radius, 2 * end) * reach

    # An eighth of any section's rim is crest, a quarter is root, and the rest rises evenly.
    return column(major) / 8 + column(minor) / 4 + 5 / 8 * integral(column, minor, major) / depth


def jar(diameter: float, shoulder: float, wall: float, pitch: float, fit: float) -> float:
    major = (diameter - 3 * wall) / 2
    wide, mouth = diameter - 2 * wall, diameter - 5 * wall - pitch
    straight, slope = shoulder - 3 * wall - pitch, (wide - mouth) / 2
    neck = shoulder + 4 * pitch - wall - straight - slope
    inside = disc(wide) * straight + cone(wide, mouth) * slope + disc(mouth) * neck
    cap = (disc(diameter) - 18 * lens(diameter / 2, 3, diameter / 2 + 2)) * (3 * pitch + wall)
    return (
        disc(diameter) * shoulder
        + threaded(major, pitch, 4 * pitch, is_hole=False)
        - inside
        + cap
        - threaded(major + fit, pitch, 3 * pitch, is_hole=True)
    )


def mug(diameter: float, height: float, wall: float, reach: float) -> float:
    def buried(angle: float) -> float:
        """A slice of one leg of the handle, from the cup's axis to its outside."""
        return 2 * 8 * 4.5 * cos(angle) ** 2 * sqrt(diameter**2 / 4 - (8 * sin(angle)) ** 2)

    path = diameter + 2 * reach + height - 35 - (4 - pi) * 20
    handle = pi * 8 * 4.5 * path - 2 * integral(buried, -pi / 2, pi / 2)
    fillets = 2 * pi * (1 - pi / 4) * ((0.4 * wall) ** 2 * (diameter - wall) + 6**2 * wall)
    return disc(diameter) * height - disc(diameter - 2 * wall) * (height - wall) + handle - fillets


def phone_stand(phone: float, width: float, wall: float, lean: float) -> float:
    tilt, rear = radians(lean), radians(80)
    top_u = (105 - 12) * cos(tilt) + (phone + wall) * sin(tilt)
    top_v = 55 + (105 - 12) * sin(tilt) - (phone + wall) * cos(tilt)
    leg = (top_v - wall / 2) / sin(rear)
    line = 12 + phone + wall + 105 + leg + top_u + leg * cos(rear) + 15
    bends = [(wall / 2 + 1, pi / 2), (wall / 2 + 1, pi / 2), (6, tilt + rear), (6, pi - rear)]
    line -= sum(radius * (2 * tan(turn / 2) - turn) for radius, turn in bends)
    return width * (line * wall + disc(wall)) - rounded(16, 9, 4.5) * wall


def labelled_knob(diameter: float, height: float, letters: float, fit: float) -> float:
    def section(radius: float) -> float:
        return pi * radius**2 - 10 * lens(radius, 3, diameter / 2 + 1.5)

    radius = diameter / 2
    grip = section(radius) * (height - 2.8) + integral(section, radius - 0.8, radius)
    label = VOL_AREA * letters**2 + 3 * sqrt(3) / 4 * 3**2
    socket = disc(6 + 2 * fit) - segment(6 + 2 * fit, 1.5)
    return disc(diameter + 6) * 2 + grip - label * 0.6 - socket * (height - 4)


def gear_area(module: float, teeth: float, backlash: float) -> float:
    """A 20 degree gear with no undercut. Its flanks are radial below the base circle."""
    pressure, pitch = radians(20), module * teeth / 2
    base, root, tip = pitch * cos(pressure), pitch - 1.25 * module, pitch + module
    half_angle = (pi * module / 2 - backlash) / (2 * pitch) + tan(pressure) - pressure

    def strip(roll: float) -> float:
        return 2 * (half_angle - roll + atan(roll)) * base**2 * roll

    foot = max(base, root)
    flanks = integral(strip, sqrt(foot**2 - base**2) / base, sqrt(tip**2 - base**2) / base)
    return pi * root**2 + teeth * (half_angle * (foot**2 - root**2) + flanks)


def gears(
    module: float,
    pinion_teeth: float,
    wheel_teeth: float,
    face: float,
    backlash: float,
    bore: float,
) -> float:
    hub = disc(bore + 8) * 5 - (disc(bore) - segment(bore, 0.5)) * (face + 5)
    return sum(
        gear_area(module, each, backlash) * face + hub for each in (pinion_teeth, wheel_teeth)
    )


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
    "screw-box": screw_box,
    "jar": jar,
    "mug": mug,
    "phone-stand": phone_stand,
    "labelled-knob": labelled_knob,
    "gears": gears,
}

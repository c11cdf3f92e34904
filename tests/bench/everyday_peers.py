"""The examples and the Party Pack parts, as a practised user of build123d would write them.

Sketches are combined before they are extruded, tools share one boolean wherever they can, and
nothing is checked. Our generated scripts would be a slower peer, since they check their booleans.

build123d has no threads or gears. For those, a function is given `mechc`, the helpers of the part's
generated script.
"""

# To add a list to a shape is one boolean, and joins no lists.
# ruff: noqa: RUF005

from math import acos, atan2, cos, hypot, radians, sin, sqrt, tan

import build123d as bd
from build123d import Axis, Box, Circle, Cylinder, Plane, Polygon, Pos, Rectangle, Rot, extrude

FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
UPRIGHT = (bd.Align.CENTER, bd.Align.CENTER, bd.Align.MIN)
X, Y, Z = Axis.X, Axis.Y, Axis.Z
NEED_HELPERS = {"gears", "jar"}

# A member's channel for one strap, and the strip that holds it.
CHANNEL, STRIP = (16.375, 1.008), 3.408


def rod(diameter, height):
    return Cylinder(diameter / 2, height, align=UPRIGHT)


def outline(*points):
    return Polygon(*points, align=None)


def rounded(*points):
    """Returns a polygon. A point's third number is the radius of its corner."""
    face = outline(*(point[:2] for point in points))
    for radius in {point[2] for point in points if len(point) == 3}:
        places = [bd.Vector(point[:2]) for point in points if point[2:] == (radius,)]
        face = bd.fillet([each for each in face.vertices() if each.center() in places], radius)
    return face


def turned(*points):
    return bd.revolve(Plane.XZ * outline(*points), Z)


def counterbore(diameter, depth, wide, wide_depth):
    """Returns the tool for a hole that goes down from the origin."""
    seat = (wide / 2, 0), (wide / 2, -wide_depth), (diameter / 2, -wide_depth)
    return turned((0, 0), *seat, (diameter / 2, -depth), (0, -depth))


def countersink(diameter, depth, wide):
    cone = (wide / 2, 0), (diameter / 2, (diameter - wide) / 2)
    return turned((0, 0), *cone, (diameter / 2, -depth), (0, -depth))


def grid(x_apart, y_apart, columns=2, rows=2):
    return bd.GridLocations(x_apart, y_apart, columns, rows)


def circles(edges, radius):
    return edges.filter_by(bd.GeomType.CIRCLE).filter_by(lambda e: abs(e.radius - radius) < 1e-6)


def angle_bracket(_):
    ell = rounded((0, 0), (50, 0), (50, 5), (5, 5, 6), (5, 50), (0, 50))
    drill = rod(6.6, 5)
    holes = [Pos(38, y) * drill for y in (10, 30)]
    holes += [Pos(0, y, 38) * Rot(Y=90) * drill for y in (10, 30)]
    return extrude(Plane.XZ * ell, 40, (0, 1, 0)) - holes


def ball_knob(_):
    return bd.Sphere(16) - [Pos(Z=-45) * Box(64, 64, 64), Pos(Z=-13) * rod(6, 12)]


def clevis(_):
    plate = extrude(bd.RectangleRounded(60, 40, 6) - grid(46, 26) * Circle(2.5), -6)
    side = Pos(0, 11) * Rectangle(20, 22) + Pos(0, 22) * Circle(10) - Pos(0, 22) * Circle(4)
    lug = extrude(Plane.XZ * side, 6)
    return plate + [Pos(Y=y) * lug for y in (-6, 12)]


def duct_adapter(_):
    def duct(wall):
        inlet, outlet = Circle(50 - wall), Pos(18.5, 0, 70) * Circle(31.5 - wall)
        return [bd.loft([inlet, outlet]), extrude(inlet, -20), extrude(outlet, 20)]

    skin, *collars = duct(0)
    return skin + collars - duct(2)


def elbow(_):
    return bd.revolve(Plane.XZ * Pos(45, 0) * (Circle(16) - Circle(13.6)), Z, 90)


def enclosure(_):
    case = extrude(bd.RectangleRounded(90, 60, 6), 25)
    case = bd.offset(case, -2, openings=case.faces().sort_by(Z)[-1])
    post = Pos(Z=2) * rod(8, 10) - Pos(Z=4) * rod(2.5, 8)
    return case + grid(68, 38) * post


def end_cap(_):
    def wye(grow):
        half, tip, radius = STRIP / 2 + grow, 22 + grow, 0.6 + grow
        crotch = (half / sqrt(3), half) + ((1 - grow,) if grow < 1 else ())
        arm = (tip, -half, radius), (tip, half, radius), crotch
        turn = [(bd.Vector(p[:2]).rotate(Z, angle), p[2:]) for angle in (0, 120, 240) for p in arm]
        return rounded(*((at.X, at.Y, *corner) for at, corner in turn))

    return extrude(wye(2.2), 17) - extrude(Pos(Z=2) * wye(0.2), 15)


def flange(_):
    body = rod(110, 12) + Pos(Z=12) * rod(50, 14)
    body = bd.chamfer(body.edges().group_by(Z)[-1], 1)
    bolt = Pos(Z=12) * counterbore(9, 12, 15, 4)
    return body - [rod(32, 26), *(bd.PolarLocations(40, 6) * bolt)]


def gears(mechc):
    def gear(teeth):
        wheel = bd.Face(mechc.gear(1.5, teeth, backlash=0.1)[0])
        return extrude(wheel, 8, (0, 0, 1)) + rod(13.2, 13) - extrude(d_shaft(5.2, 2.1), 13)

    return bd.Compound([gear(18), Pos(36.75, 0) * Rot(Z=180 + 180 / 31) * gear(31)])


def grille(_):
    return extrude(bd.RectangleRounded(90, 58, 4) - grid(8, 8, 10, 6) * Circle(2.5), 3)


def hopper(_):
    def funnel(less):
        ends = [Rectangle(24 - less, 24 - less), Pos(Z=60) * Rectangle(100 - less, 70 - less)]
        return bd.loft(ends, ruled=True)

    return funnel(0) - funnel(4)


def jar(mechc):
    inside = turned((0, 2), (26, 2), (26, 38), (21.5, 42.5), (21.5, 57), (0, 57))
    neck = Pos(Z=45) * mechc.make_screw(50, 3, 12, lead_in=1.5)
    blank = extrude(Circle(28) - bd.PolarLocations(30, 18) * Circle(3), 11)
    tap = mechc.make_tap(50, 3, 9, clearance=0.3, lead_in=1.5, open_ends=(True, False))
    # To merge faces would join the turns of the threads.
    with bd.SkipClean():
        body, cap = rod(56, 45) + neck - inside, blank - tap
    return bd.Compound([body, Pos(66, 0, 11) * Rot(Y=180) * cap])


def d_shaft(diameter, flat):
    return Circle(diameter / 2) - Pos(0, flat + diameter / 2) * Rectangle(2 * diameter, diameter)


def labelled_knob(_):
    grip = rod(32, 16)
    grip = bd.chamfer(grip.edges().group_by(Z)[-1], 0.8) + rod(38, 2)
    # The font's capitals are 1493 of its 2048 units high.
    word = bd.Text("VOL", 6 * 2048 / 1493, font_path=FONT)
    pointer = Pos(0, 10) * bd.RegularPolygon(3, 3, rotation=90)
    label = extrude(Pos(Z=16) * (word + pointer), 0.6, (0, 0, -1))
    flutes = bd.PolarLocations(17.5, 10) * (Pos(Z=2) * rod(6, 14))
    return grip - [*flutes, label, extrude(d_shaft(6.2, 1.6), 12)]


def motor_plate(_):
    slots = grid(31, 31) * bd.SlotOverall(11.4, 3.4)
    return extrude(bd.RectangleRounded(80, 60, 5) - [Circle(11.5), *slots], 4)


def mug(_):
    path = bd.FilletPolyline((0, 0, 20), (73, 0, 20), (73, 0, 80), (0, 0, 80), radius=20)
    handle = bd.sweep(Plane.YZ * Pos(0, 20) * bd.Ellipse(8, 4.5), path)
    cup = rod(82, 95) + handle - Pos(Z=4) * rod(74, 91)
    cup = bd.fillet(cup.edges().group_by(Z)[-1], 1.6)
    levels = cup.edges().filter_by(bd.GeomType.CIRCLE).group_by(Z)
    return bd.fillet(levels[0] + levels[1], 6)


def phone_stand(_):
    points = [bd.Vector(0, 55)]
    for angle, length in ((-115, 12), (-25, 17), (65, 105)):
        points.append(points[-1] + bd.Vector(length, 0).rotate(Z, angle))
    points.append(bd.Vector(points[-1].X + (points[-1].Y - 2) / tan(radians(80)), 2))
    line = bd.FilletPolyline(*points, (-15, 2), radius=[3, 3, 6, 6])
    side = bd.make_face(line.wire().offset_2d(2, side=bd.Side.BOTH, kind=bd.Kind.ARC))
    shelf = (points[1] + points[2]) / 2
    plug = Pos(0, shelf.X, shelf.Y) * Rot(X=-25) * extrude(bd.SlotOverall(16, 9), 2, both=True)
    return extrude(Plane.YZ * side, 32.5, both=True) - plug


def pulley(_):
    wheel = turned((6, 0), (40, 0), (40, 3), (32, 8), (40, 13), (40, 16), (6, 16))
    return wheel - bd.PolarLocations(20, 5) * rod(14, 16)


def screw_box(_):
    blank, corners = bd.RectangleRounded(90, 60, 5), grid(80, 50)
    cavity = bd.RectangleRounded(85.2, 55.2, 2.6) - corners * Circle(4)
    pilots = corners * (Pos(Z=18) * rod(2.5, 12))
    box = extrude(blank, 30) - [extrude(Pos(Z=2.4) * cavity, 27.6), *pilots]
    plug = Rectangle(84.8, 54.8) - corners * Circle(4.2)
    lid = extrude(blank, 2.4) + extrude(plug, -1.5)
    lid -= corners * (Pos(Z=2.4) * countersink(3.4, 4, 6.4))
    return bd.Compound([box, Pos(0, -70, 2.4) * Rot(X=180) * lid])


def shaft(_):
    groove = (5, 7.5), (5, 6.5), (6.5, 6.5), (6.5, 7.5)
    middle = (25, 7.5), (25, 10), (85, 10), (85, 7.5)
    body = bd.revolve(outline((0, 0), (0, 7.5), *groove, *middle, (110, 7.5), (110, 0)), X)
    rims = body.edges().filter_by(bd.GeomType.CIRCLE).sort_by(X)
    return bd.chamfer([rims[0], rims[-1]], 1) - Pos(55, 0, 10) * Box(20, 20, 4)


def splice_sleeve(_):
    outside, inside = bd.RectangleRounded(29.2, 29.2, 3.2), bd.RectangleRounded(24.4, 24.4, 0.8)
    sockets = [extrude(Pos(Z=z) * inside, 25) for z in (0, 27)]
    throat = bd.loft([Pos(Z=25) * inside, Pos(Z=27) * bd.RectangleRounded(23, 23, 0.8)])
    return extrude(outside, 52) - [*sockets, throat]


def standoff(_):
    bar = extrude(bd.RegularPolygon(9.525 / 2, 6, major_radius=False), 31.75)
    drill = countersink(4.0386, 10, 6.0386)
    return bar - [Pos(Z=31.75) * drill, Rot(X=180) * drill]


def party_01(_):
    side = bd.make_face(
        [
            bd.Polyline((0, 42), (0, 0), (115, 0), (115, 15), (61, 15)),
            bd.RadiusArc((61, 15), (52, 24), 9),
            bd.Line((52, 24), (52, 42)),
            bd.CenterArc((26, 42), 26, 0, 180),
        ]
    )
    lug = extrude(Plane.XZ * side, 12, (0, 1, 0))
    body = Pos(57.5, 0, 7.5) * Box(115, 50, 15) + [Pos(Y=y) * lug for y in (-25, 13)]
    body &= extrude(Pos(57.5, 0) * bd.RectangleRounded(115, 50, 6), 68)
    bore = counterbore(24, 12, 34, 4)
    wide = 9 + 8 / tan(radians(60))
    return body - [
        *(Pos(26, -25 * way, 42) * Rot(X=90 * way) * bore for way in (1, -1)),
        extrude(Pos(60, 0) * bd.SlotOverall(90, 12), 15),
        extrude(Plane.YZ * outline((-9, 0), (9, 0), (wide, 8), (-wide, 8)), 115),
    ]


def party_02(_):
    shoulder = Pos(4.5, 40) * bd.Ellipse(20, 8) & Pos(24.5, 24) * Rectangle(49, 48)
    half = outline((0, 0), (24.5, 0), (24.5, 40), (4.5, 48), (0, 48)) + shoulder
    cap = bd.revolve(Plane.XZ * half, Z)
    path = Plane.XZ * bd.CenterArc((-15, 20), 17, 90, 180)
    handle = bd.sweep(Plane.YZ.offset(-15) * Pos(0, 37) * bd.Ellipse(5, 2), path)
    body = cap + handle
    body = bd.fillet(bd.new_edges(cap, handle, combined=body), 1)
    socket = extrude(Circle(21), 37, taper=4)
    return body - bd.fillet(socket.edges().group_by(Z)[-1], 3)


def party_03(_):
    outer = (0, 34), (0, 0, 18), (95, 0, 18), (95, 34)
    side = rounded(*outer, (77, 34), (77, 16, 7), (14, 16, 7), (14, 34))
    axis = Pos(-9, 0, 34) * Rot(Y=-90)
    jaws = [axis * Pos(Z=-23) * rod(16, 23), axis * Pos(Z=-104) * rod(16, 18)]
    return extrude(Plane.XZ * side, 8, both=True) + jaws - axis * countersink(5.5, 104, 11.2)


def party_04(_):
    side = rounded((-10, 30), (80, 30, 10), (80, 0), (70, 0), (70, 23, 5), (-10, 23))
    body = extrude(Plane.XZ * side, 40, both=True) + Pos(19, 0, 23) * rod(38, 20)
    body = bd.fillet(circles(body.edges(), 19).sort_by(Z)[0], 4)
    body &= extrude(Pos(19, 0) * Circle(19) + Pos(49.5, 0) * Rectangle(61, 38), 43)
    body += Pos(19, 0, 43) * rod(26, 8)

    def notch(radius, depth):
        slot = Pos(0, 4) * bd.SlotCenterToCenter(8, 2 * radius, rotation=90)
        return extrude(Plane.YZ.offset(80) * slot, -depth)

    return body - [Pos(19, 0) * rod(16, 51), notch(9, 5), notch(6, 10)]


def party_05(_):
    side, end = atan2(17, 103), atan2(7.5, 103)
    mitre = 30 + 3 * tan(side / 2)
    collar, socket = bd.SlotOverall(51, 44), bd.SlotOverall(45, 38)
    tip = Pos(Z=133) * bd.SlotOverall(60 + 6 / cos(end), 4 + 6 / cos(side))
    passage = bd.loft([Pos(Z=30) * socket, Pos(Z=133) * bd.SlotOverall(60, 4)])
    sleeve = extrude(collar, mitre) + bd.loft([Pos(Z=mitre) * collar, tip])
    return sleeve - [extrude(socket, 30), passage]


def party_06(_):
    lean = 10 * sqrt(2)
    half = [(22 + 10 + lean, 54, 10), (15, 37 - lean, 12)]
    other = [(-u, v, radius) for u, v, radius in reversed(half)]
    side = rounded(half[1], half[0], other[1], other[0], (-15, 0), (15, 0)) + Circle(15)
    key = Circle(6) + Pos(0, 4.5) * Rectangle(4, 9)
    side -= [key, Pos(22, 44) * Circle(6.5), Pos(-22, 44) * Circle(6.5)]
    blank = Box(120, 120, 22) + Pos(Z=11) * rod(30, 14)
    blank = bd.fillet(circles(blank.edges(), 15).sort_by(Z)[0], 6)
    return (blank & extrude(side, 25, both=True)) - Pos(0, 33) * Box(64, 42, 10)


def party_07(_):
    skirt = (36.5, 18, 3), (36.5, 0), (65, 0), (65, 8, 3), (42, 8, 3), (42, 25, 3)
    hub = bd.revolve(Plane.XZ * rounded((0, 18), *skirt, (17.5, 25, 3), (17.5, 52), (0, 52)), Z)
    ridge = Plane((34, 0, 25), x_dir=(-1, 0, 1), z_dir=(-1, 0, -1))
    wide = 1.5 + 20 * tan(radians(10))
    section = outline((-1.5, 0), (1.5, 0), (wide, 20), (-wide, 20))
    rib = ridge * extrude(Plane.YZ * section, 35) & Pos(25, 0, 38.5) * Box(30, 20, 27)
    bolts = bd.PolarLocations(107.95 / 2, 6) * (Pos(Z=8) * counterbore(6, 8, 13, 4))
    return hub + bd.PolarLocations(0, 3) * rib - [rod(20, 52), *bolts]


def party_08(_):
    plan = Rectangle(122, 162) + grid(122, 0, 2, 1) * bd.SlotOverall(190, 66, rotation=90)
    plan -= [Circle(42), *(grid(122, 124) * Circle(14.5))]
    lug = Pos(105, 15) * Rectangle(40, 30) - Pos(111, 14) * Circle(5.5)
    lug = extrude(Plane.XZ * lug, 10, both=True)
    rib = extrude(Plane.XZ * outline((85, 0), (85, 19), (45, 19)), 4, both=True)
    return extrude(Pos(Z=19) * plan, 16) + [lug, rib, Rot(Z=180) * lug, Rot(Z=180) * rib]


def party_09(_):
    plan = rounded((0, -37.5, 17), (69, -37.5), (69, 37.5), (0, 37.5, 17))
    lean = radians(37.5)
    u, v = 15 * cos(lean), 45 + 15 * sin(lean)
    foot = v - (37.5 - u) / tan(lean)
    sides = bd.Polyline((-u, v), (-37.5, foot), (-37.5, 0), (37.5, 0), (37.5, foot), (u, v))
    lug = bd.make_face([sides, bd.ThreePointArc((u, v), (0, 60), (-u, v))])
    lug -= Pos(0, 45) * Circle(6)
    eye = Pos(45 * sqrt(2) - 37.5, 0)
    tongue = outline((-6, -37.5), (eye.position.X, -37.5), (eye.position.X, 37.5), (-6, 37.5))
    tongue += eye * (Circle(37.5) & Pos(20, 0) * Rectangle(40, 80))
    slope = Plane((69, 0, 0), x_dir=(1, 0, -1), z_dir=(1, 0, 1))
    body = extrude(plan, 13) + [
        extrude(Plane.YZ.offset(56) * lug, 13, (1, 0, 0)),
        extrude(slope * (tongue - eye * Circle(16.5)), 6, slope.z_dir),
    ]
    body -= [Pos(17, y, 13) * counterbore(8, 13, 15, 4) for y in (-20.5, 20.5)]
    return bd.fillet(body.edges().filter_by(Y).sort_by_distance((69, 0, 6 * sqrt(2)))[0], 16)


def party_10(_):
    # The side is the tangent from the foot to the dome's circle, whose centre is 6 mm up.
    angle = acos(40 / hypot(42, 6)) - atan2(6, 42)

    def dome(wall):
        radius = 40 - wall
        touch = (radius * cos(angle), 6 + radius * sin(angle))
        sides = bd.Polyline((0, 6 + radius), (0, 0), (42 - wall / cos(angle), 0), touch)
        return bd.make_face([sides, bd.RadiusArc(touch, (0, 6 + radius), -radius)])

    cavity = dome(8) & Pos(0, 15) * Rectangle(100, 30)
    cavity = bd.fillet(cavity.vertices().group_by(Y)[-1].sort_by(X)[-1], 8)
    half = Plane.YZ * (dome(0) - cavity)
    end = Pos(50, 0) * bd.revolve(half, Z, -180)
    return extrude(half + bd.mirror(half, Plane.XZ), 50, both=True) + [end, Rot(Z=180) * end]

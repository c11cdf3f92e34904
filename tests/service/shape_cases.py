"""Small Intents with sketches, sweeps, threads and faces, each with its measures by formula."""

from itertools import pairwise
from math import acos, asin, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
from intents import box, cube, cylinder, entry, hole, on, steps
from part_cases import SPANDREL, disc
from step_cases import Case, combine, extrude, loft, mirror, pattern

HEXAGON = entry("regular_polygon", sides=6, across_flats=16)
M10 = {"size": "M10", "clearance": 0.2, "lead_in": 1}


def circle(radius, **params):
    return entry("circle", radius=radius, **params)


def rectangle(width, height, **params):
    return entry("rectangle", width=width, height=height, **params)


def path(start, *segments, **params):
    """A segment that is a list is a line to that point."""
    lines = [{"to": each} if isinstance(each, list) else each for each in segments]
    return entry("path", start=start, segments=lines, **params)


def text(letters, height=10, **params):
    return entry("text", text=letters, height=height, **params)


def until(profile, end, **params):
    return entry("extrude", profile=profile, until=end, **params)


def sweep(profile, **params):
    return entry("sweep", profile=profile, **params)


def thread(**params):
    return entry("thread", **params)


def bolt(**hand):
    """Returns the steps of an M10 x 30 bolt for printing."""
    return [extrude(HEXAGON, 6.4, direction="-z"), thread(length=30, **M10, **hand)]


def nut(**hand):
    return [extrude(HEXAGON, 8.4), thread(length=8.4, op="cut", **M10, **hand)]


def flat(sketch, area, bounds=None):
    """Returns the case of a sketch that is extruded by 1. The bounds are two corners in u and v."""
    box_of = bounds and [*bounds[:2], 0, *bounds[2:], 1]
    return Case(steps(extrude(sketch, 1)), area, box_of)


def integral(function, start, end):
    nodes, weights = np.polynomial.legendre.leggauss(200)
    half = (end - start) / 2
    return half * sum(
        w * function(start + half * (1 + x)) for x, w in zip(nodes, weights, strict=True)
    )


def belt_area(large, small, apart):
    lean = asin((large - small) / apart)
    sides = (large + small) * apart * cos(lean)
    return sides + large**2 * (pi / 2 + lean) + small**2 * (pi / 2 - lean)


def lens_area(radius, apart):
    return 2 * radius**2 * acos(apart / 2 / radius) - apart / 2 * sqrt(4 * radius**2 - apart**2)


def thread_area(diameter, pitch):
    """Returns the section of an ISO 68-1 rod: 1/8 crest, 1/4 root and 5/8 flank."""
    major = diameter / 2
    minor = major - 5 / 8 * pitch * sqrt(3) / 2
    return pi * (major**2 / 8 + minor**2 / 4 + 5 / 8 * (major**2 + major * minor + minor**2) / 3)


def chamfered_area(diameter, pitch, cone, pick):
    """Returns that section where its radius is picked from the thread's and a cone's."""
    major = diameter / 2
    minor = major - 5 / 8 * pitch * sqrt(3) / 2
    middle = min(max(cone, minor), major)
    flank = sum(
        (high - low)
        * (pick(low, cone) ** 2 + pick(low, cone) * pick(high, cone) + pick(high, cone) ** 2)
        / 3
        for low, high in ((minor, middle), (middle, major))
    ) / (major - minor)
    return pi * (pick(major, cone) ** 2 / 8 + pick(minor, cone) ** 2 / 4 + 5 / 8 * flank)


def lead_in_volume(diameter, pitch, start, end, pick):
    """Returns what a 45 degree cone between two radii changes in a rod."""
    minor = diameter / 2 - 5 / 8 * pitch * sqrt(3) / 2
    breaks = sorted({start, end} | {r for r in (minor, diameter / 2) if start < r < end})
    return sum(
        integral(
            lambda r: chamfered_area(diameter, pitch, r, pick) - thread_area(diameter, pitch), a, b
        )
        for a, b in pairwise(breaks)
    )


def tapered(area, perimeter, corners, height, angle_deg):
    """Returns a drafted prism's volume. At an inset d it has area - perimeter d + corners d^2."""
    slope = tan(radians(angle_deg))
    return area * height - perimeter * slope * height**2 / 2 + corners * slope**2 * height**3 / 3


ELLIPSE = entry("ellipse", width=20, height=10)
ELLIPSE_LENGTH = integral(lambda t: hypot(10 * sin(t), 5 * cos(t)), 0, pi / 2) * 4
PARABOLA = path([-10, 0], {"through": [[0, 10], [10, 0]]})
PARABOLA_LENGTH = integral(lambda x: hypot(1, x / 5), -10, 10)
ELL = path([0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20])
WASHER = entry("combine", add=[circle(4)], cut=[circle(3)])

SKETCHES = {
    "an ellipse": flat(ELLIPSE, pi * 50, [-10, -5, 10, 5]),
    "an upright ellipse": flat(entry("ellipse", width=4, height=10, u=3), pi * 10, [1, -5, 5, 5]),
    "a turned rectangle": flat(rectangle(10, 4, u=20, angle_deg=90), 40, [18, -5, 22, 5]),
    "a turned polygon": flat(
        entry("polygon", points=[[0, 0], [4, 0], [0, 2]], u=1, angle_deg=90), 4, [-1, 0, 1, 4]
    ),
    "a hull of two circles": flat(
        entry("hull", circles=[[0, 0, 10], [30, 0, 4]]), belt_area(10, 4, 30), [-10, -10, 34, 10]
    ),
    "a hull with a point": flat(
        entry("hull", circles=[[0, 0, 5], [13, 0, 0], [1, 1, 1]]), belt_area(5, 0, 13)
    ),
    "a hull of points": flat(entry("hull", circles=[[0, 0, 0], [4, 0, 0], [0, 3, 0]]), 6),
    "a path of lines": flat(ELL, 300, [0, 0, 20, 20]),
    "a path by angles": flat(
        path(
            [0, 0],
            {"angle_deg": 0, "length": 10},
            {"angle_deg": 45, "to_v": 5},
            {"angle_deg": 180, "to_u": 0},
        ),
        62.5,
        [0, 0, 15, 5],
    ),
    "an arc through a point": flat(
        path([5, 0], {"to": [-5, 0], "via": [3, 4]}), disc(10) / 2, [-5, 0, 5, 5]
    ),
    "one line and one arc": flat(
        path([-5, 0], [5, 0], {"to": [-5, 0], "radius": 5 * sqrt(2)}), 25 * (pi / 2 - 1)
    ),
    "an arc by its radius": flat(path([5, 0], {"to": [0, 5], "radius": 5}, [0, 0]), disc(10) / 4),
    "a clockwise arc": flat(
        path([5, 0], {"to": [0, 5], "radius": 5, "clockwise": True}, [0, 0]), 25 - disc(10) / 4
    ),
    "tangent arcs": flat(
        path(
            [0, 0],
            [10, 0],
            {"to": [10, 6], "tangent": True},
            [0, 6],
            {"radius": 3, "turn_deg": 180},
        ),
        60 + disc(6),
        [-3, 0, 13, 6],
    ),
    "a line to a tangent": flat(
        path([13, 0], {"tangent_to": [0, 0, 5]}, {"to": [-5, 0], "tangent": True}),
        belt_area(5, 0, 13) / 2,
    ),
    "a clockwise line to a tangent": flat(
        path(
            [13, 0], {"tangent_to": [0, 0, 5], "clockwise": True}, {"to": [-5, 0], "tangent": True}
        ),
        belt_area(5, 0, 13) / 2,
        [-5, -5, 13, 0],
    ),
    "rounds and bevels": flat(
        path([0, 0], {"to": [10, 0], "round": 2}, {"to": [10, 10], "bevel": 3}, [0, 10]),
        100 - 4 * SPANDREL - 4.5,
    ),
    "a spline through three points is a parabola": flat(PARABOLA, 400 / 3, [-10, 0, 10, 10]),
    "a stroke": flat(path([0, 0], [10, 0], width=4), 40 + disc(4), [-2, -2, 12, 2]),
    "a stroke with a corner": flat(
        path([0, 0], [10, 0], [10, 10], width=4), 80 + disc(4) - 4 * SPANDREL
    ),
    "a stroke that closes": flat(
        path([5, 0], {"angle_deg": 90, "radius": 5, "turn_deg": 360}, width=2), 20 * pi
    ),
    "a stroke along a spline": flat(
        path([-10, 0], {"through": [[0, 10], [10, 0]]}, width=2), 2 * PARABOLA_LENGTH + pi
    ),
    "a grown rectangle": flat(rectangle(10, 4, grow=1), 40 + 28 + pi, [-6, -3, 6, 3]),
    "a shrunk rectangle loses its rounds": flat(rectangle(10, 6, corner_radius=1, grow=-2), 12),
    "a shrunk ell is round inside": flat(
        ELL | {"params": ELL["params"] | {"grow": -2}}, 156 + 4 * SPANDREL
    ),
    "a grown ellipse": flat(
        entry("ellipse", width=20, height=10, grow=1), 51 * pi + ELLIPSE_LENGTH
    ),
    "a grown washer closes": flat(entry("combine", add=[WASHER], grow=3.5), disc(15)),
    "a washer": flat(WASHER, 7 * pi),
    "two circles united": flat(
        entry("combine", add=[circle(5), circle(5, u=6)]), 50 * pi - lens_area(5, 6)
    ),
    "two circles intersected": flat(
        entry("combine", add=[circle(5)], intersect=[circle(5, u=6)]), lens_area(5, 6)
    ),
    "a combine places its members": flat(
        entry("combine", add=[rectangle(2, 4, u=10)], angle_deg=90, u=1), 8, [-1, 9, 3, 11]
    ),
}

BASE = box(40, 20, 10, id="base", centered=False)
ROOF = box(40, 20, 5, id="roof", centered=False, z=25)
POST = box(4, 20, 15, centered=False, z=10)
ARCH = (BASE, POST, ROOF)
ARCH_VOLUME = 8000 + 1200 + 4000
WEDGE = extrude(entry("polygon", plane="xz", points=[[0, 0], [30, 0], [0, 40]]), 20, id="wedge")
SLOPE = [4, 0, 3]

FACES = {
    "an added extrude goes out": Case(
        steps(BASE, extrude(circle(2, on="top", u=10, v=5), 3)),
        8000 + 12 * pi,
        [0, 0, 0, 40, 20, 13],
    ),
    "a cut goes in": Case(
        steps(BASE, extrude(circle(2, on="bottom", u=10, v=5), 3, op="cut")), 8000 - 12 * pi
    ),
    **{
        f"u and v on the {side} are the world's": Case(
            steps(BASE, extrude(rectangle(2, 4, on=side, u=7, v=5), 100), entry("split", **rest)),
            8 * 50,
            bounds,
        )
        for side, rest, bounds in [
            ("left", {"plane": "yz", "offset": -50, "keep": "below"}, [-100, 6, 3, -50, 8, 7]),
            ("right", {"plane": "yz", "offset": 90, "keep": "above"}, [90, 6, 3, 140, 8, 7]),
            ("front", {"plane": "xz", "offset": -50, "keep": "below"}, [6, -100, 3, 8, -50, 7]),
            ("back", {"plane": "xz", "offset": 70, "keep": "above"}, [6, 70, 3, 8, 120, 7]),
            ("bottom", {"offset": -50, "keep": "below"}, [6, 3, -100, 8, 7, -50]),
        ]
    },
    "from the centroid": Case(
        steps(
            BASE,
            extrude(rectangle(2, 2, on="top", from_centroid=True, u=30, offset=-10), 1),
            box(40, 1, 1, x=31, y=10, z=0.5),
        ),
        8000 + 4 + 9,
        [0, 0, 0, 51, 20, 10],
    ),
    "on a slope, v is uphill": Case(
        steps(
            WEDGE,
            extrude(rectangle(2, 2, on=SLOPE, v=10), 5),
            entry("split", on={"near": [20, 10, 15]}, offset=1, keep="above"),
        ),
        16,
        centroid=np.array([15, 10, 20]) + np.array([-6, 0, 8]) + 3 * np.array([0.8, 0, 0.6]),
    ),
    "a face of one step": Case(
        steps(*ARCH, extrude(circle(2, on="base.top", u=20, v=10), 3)), ARCH_VOLUME + 12 * pi
    ),
    "a merged face counts for both makers": Case(
        steps(
            BASE,
            box(10, 20, 10, id="more", centered=False, x=40),
            extrude({"faces": "more.top"}, 1),
        ),
        11000,
    ),
    "a profile of faces keeps its holes": Case(
        steps(BASE, hole(4), extrude({"faces": "bottom"}, 2)),
        12 * (800 - disc(4)),
        [0, 0, -2, 40, 20, 10],
    ),
    "a shrunk profile of faces": Case(
        steps(BASE, extrude({"faces": "top", "grow": -2}, 3, op="cut")), 8000 - 3 * 36 * 16
    ),
    "a lid on another body's face": Case(
        steps(BASE, *on("lid", extrude({"faces": "base.top"}, 2))), 9600, [0, 0, 0, 40, 20, 12]
    ),
    "a listed sketch finds its face at each use": Case(
        steps(BASE, circle(2, id="s", on="top", u=9, v=9), extrude("s", 1), extrude("s", 1)),
        8000 + 8 * pi,
        [0, 0, 0, 40, 20, 12],
    ),
    "a loft from a face": Case(
        steps(
            BASE, loft({"faces": "top"}, rectangle(20, 10, on="top", offset=6, from_centroid=True))
        ),
        8000 + 2 * (800 + 200 + 400),
    ),
    "a revolve of a face": Case(
        steps(BASE, entry("revolve", profile={"faces": "bottom"}, axis="-x", angle_deg=90)),
        8000 + 40 * 100 * pi,
    ),
    "a hole on a face clears nothing above it": Case(
        steps(*ARCH, hole(4, on="base.top", u=20, v=10, depth=3)), ARCH_VOLUME - 3 * disc(4)
    ),
    "a hole on a slope": Case(steps(WEDGE, hole(4, on=SLOPE, depth=3)), 12000 - 3 * disc(4)),
    "a hole's tip": Case(
        steps(BASE, hole(4, depth=3, tip_angle_deg=90)), 8000 - (3 + 2 / 3) * disc(4)
    ),
    "a hole finds the face that the holes before it left": Case(
        steps(
            BASE,
            cylinder(4, 4, x=9, y=9, z=10),
            hole(6, on="top", u=9, v=9, depth=5),
            hole(2, on="top", u=30, v=9, depth=1),
        ),
        8000 - 3 * disc(6) - disc(2),
    ),
    "half of a round end, mirrored": Case(
        steps(
            extrude(path([0, 54], [15, 54], [15, 0], {"radius": 15, "turn_deg": -90}), 2),
            mirror(plane="yz"),
        ),
        2 * (30 * 54 + disc(30) / 2),
    ),
    **{
        f"a rim counts for the shell and for its open face, with a radius of {radius}": Case(
            steps(
                extrude(rectangle(20, 20, corner_radius=radius), 10, id="box"),
                entry("shell", "walls", thickness=2, open_face="top"),
                extrude({"faces": {"all": ["box.top", "walls.top"]}}, 1),
            ),
            11 * (400 - 4 * radius**2 * SPANDREL)
            - 9 * (256 - 4 * max(0, radius - 2) ** 2 * SPANDREL),
            [-10, -10, 0, 10, 10, 11],
        )
        for radius in (0, 3)
    },
    "a mirror on a face": Case(steps(BASE, mirror(on="right")), 16000, [0, 0, 0, 80, 20, 10]),
    "edges between faces": Case(
        steps(
            BASE,
            extrude(circle(4, on="top", u=10, v=10), 5, id="boss"),
            mirror("boss", "twin", plane="yz", offset=20),
            entry("chamfer", distance=1, edges={"between": ["base.top", {"made_by": "twin"}]}),
        ),
        8000 + 160 * pi + pi * (4 + 1 / 3),
    ),
    "edges of faces, and not others": Case(
        steps(
            BASE,
            entry("fillet", radius=2, edges={"all": [{"of": "base.top"}, {"not": "parallel_y"}]}),
        ),
        8000 - 2 * 40 * 4 * SPANDREL,
    ),
    "edges of cylindrical faces": Case(
        steps(BASE, hole(4), entry("chamfer", distance=1, edges={"of": "cylindrical"})),
        8000 - 10 * disc(4) - 2 * pi * (2 + 1 / 3),
    ),
}

EXTRUDES = {
    "symmetric": Case(
        steps(extrude(rectangle(2, 2), 10, symmetric=True)), 40, [-1, -1, -5, 1, 1, 5]
    ),
    "a draft narrows": Case(
        steps(extrude(rectangle(20, 10), 8, draft_deg=10)),
        tapered(200, 60, 4, 8, 10),
        [-10, -5, 0, 10, 5, 8],
    ),
    "a negative draft has sharp corners": Case(
        steps(extrude(rectangle(20, 10), 8, draft_deg=-10, direction="-z")),
        tapered(200, 60, 4, 8, -10),
    ),
    "a draft keeps a concave corner sharp": Case(
        steps(extrude(ELL, 8, draft_deg=10)), tapered(300, 80, 4, 8, 10)
    ),
    "a draft with rounds": Case(
        steps(extrude(rectangle(20, 10, corner_radius=3), 8, draft_deg=5)),
        tapered(200 - 36 * SPANDREL, 36 + 6 * pi, pi, 8, 5),
    ),
    "a draft widens a hole": Case(
        steps(extrude(WASHER, 4, draft_deg=5)), tapered(7 * pi, 14 * pi, 0, 4, 5)
    ),
    "a draft of an ellipse": Case(
        steps(extrude(ELLIPSE, 8, draft_deg=5)), tapered(50 * pi, ELLIPSE_LENGTH, pi, 8, 5)
    ),
    "a symmetric draft": Case(
        steps(extrude(circle(5), 8, draft_deg=10, symmetric=True)),
        2 * tapered(25 * pi, 10 * pi, pi, 4, 10),
    ),
    "a twist is right-handed": Case(
        steps(extrude(entry("combine", add=[circle(1, u=10)]), 20, twist_deg=180)),
        20 * pi,
        centroid=[0, 20 / pi, 10],
    ),
    "a twist turns about u and v": Case(
        steps(extrude(rectangle(6, 8, u=20), 30, twist_deg=720)), 48 * 30, [15, -5, 0, 25, 5, 30]
    ),
    "until next": Case(
        steps(*ARCH, until(circle(2, on="base.top", u=20, v=10), "next")), ARCH_VOLUME + 60 * pi
    ),
    "until next, up to a curve": Case(
        steps(cylinder(20, 30, axis="y", z=20), until(rectangle(10, 10), "next")),
        3000 * pi + 10 * (200 - (25 * sqrt(3) + 100 * pi / 6)),
    ),
    "a cut until next goes through one wall": Case(
        steps(*ARCH, until(circle(2, on="top", u=20, v=10), "next", op="cut")),
        ARCH_VOLUME - 20 * pi,
    ),
    "a cut from outside finds the first wall": Case(
        steps(*ARCH, until(circle(2, offset=-7, u=20, v=10), "next", op="cut")),
        ARCH_VOLUME - 40 * pi,
    ),
    "through": Case(
        steps(*ARCH, until(circle(2, on="top", u=20, v=10), "through", op="cut")),
        ARCH_VOLUME - 60 * pi,
    ),
    "through both ways": Case(
        steps(*ARCH, until(circle(2, offset=15, u=20, v=10), "through", op="cut", symmetric=True)),
        ARCH_VOLUME - 60 * pi,
    ),
    "until a face": Case(
        steps(*ARCH, until(circle(2, on="base.top", u=20, v=10), "roof.bottom")),
        ARCH_VOLUME + 60 * pi,
    ),
    "until a slope": Case(
        steps(WEDGE, until(rectangle(2, 2, offset=50, u=15, v=10), SLOPE, direction="-z")),
        12000 + 4 * 30,
    ),
    "until a curved face": Case(
        steps(cylinder(20, 30, axis="y", z=20), until(rectangle(10, 10), "cylindrical")),
        3000 * pi + 10 * (200 - (25 * sqrt(3) + 100 * pi / 6)),
    ),
    "each copy finds its own end": Case(
        steps(
            WEDGE,
            until(rectangle(2, 2, offset=50, u=15, v=10), "next", direction="-z", id="leg"),
            pattern("leg", at=[[6, 0, 0]]),
        ),
        12000 + 4 * 30 + 4 * 38,
    ),
}

ELBOW = [[0, 0, 0], [30, 0, 0], [30, 20, 0]]
HELIX = {"radius": 10, "pitch": 5, "turns": 2.5}
HELIX_LENGTH = 2.5 * hypot(20 * pi, 5)
M10_MINOR = 5 - 5 / 8 * 1.5 * sqrt(3) / 2

SOLIDS = {
    "a cone": Case(
        steps(entry("cone", radius=3, height=8, centered=False)),
        24 * pi,
        [-3, -3, 0, 3, 3, 8],
        [0, 0, 2],
    ),
    "a frustum": Case(
        steps(entry("cone", diameter=4, top_radius=4, height=6, axis="-x")),
        56 * pi,
        [-3, -4, -4, 3, 4, 4],
    ),
    "a cone with equal ends": Case(
        steps(entry("cone", radius=2, top_diameter=4, height=6)), 24 * pi
    ),
    "a torus": Case(
        steps(entry("torus", radius=10, tube_radius=2, axis="y", z=1)),
        80 * pi**2,
        [-12, -2, -11, 12, 2, 13],
    ),
    "a sweep's v is up": Case(
        steps(sweep(rectangle(2, 4, u=5), points=[[0, 0, 0], [10, 0, 0]])), 80, [0, 4, -2, 10, 6, 2]
    ),
    "an upright sweep's v is y": Case(
        steps(sweep(rectangle(2, 4, u=5), points=[[0, 0, 0], [0, 0, -10]], x=1)),
        80,
        [-5, -2, -10, -3, 2, 0],
    ),
    "a mitre": Case(steps(sweep(rectangle(4, 2), points=ELBOW)), 8 * 50, [0, -2, -1, 32, 20, 1]),
    "a mitred pipe in space": Case(
        steps(sweep(WASHER, points=[*ELBOW, [30, 20, 25]])), 7 * pi * 75
    ),
    "a bend": Case(steps(sweep(circle(2), points=ELBOW, bend_radius=10)), 4 * pi * (30 + 5 * pi)),
    "a bend uses up a leg": Case(
        steps(sweep(WASHER, points=ELBOW, bend_radius=20)), 7 * pi * (10 + 10 * pi)
    ),
    "bends in space": Case(
        steps(sweep(circle(2), points=[*ELBOW, [30, 20, 25]], bend_radius=10)),
        4 * pi * (35 + 10 * pi),
    ),
    "a profile off the path": Case(
        steps(sweep(rectangle(2, 2, u=3), points=ELBOW, bend_radius=10)), 4 * (30 + 3.5 * pi)
    ),
    "a closed frame": Case(
        steps(sweep(rectangle(2, 2), points=[*ELBOW, [0, 20, 0], [0, 0, 0]])), 400
    ),
    "a closed loop with bends": Case(
        steps(sweep(circle(1), points=[*ELBOW, [0, 20, 0], [0, 0, 0]], bend_radius=5)),
        pi * (60 + 10 * pi),
    ),
    "a sweep along a sketch": Case(
        steps(
            sweep(
                circle(2),
                path=path(
                    [0, 0], [10, 0], {"radius": 5, "turn_deg": 180}, {"length": 4}, plane="xz"
                ),
            )
        ),
        4 * pi * (14 + 5 * pi),
        [0, -2, -2, 17, 2, 12],
    ),
    "a sweep along a spline": Case(
        steps(sweep(circle(2), path=PARABOLA)), 4 * pi * PARABOLA_LENGTH
    ),
    "a spring": Case(steps(sweep(circle(1), helix=HELIX)), pi * HELIX_LENGTH),
    "a left-handed coil": Case(
        steps(sweep(rectangle(2, 1), helix=HELIX | {"turns": 0.5, "left_handed": True})),
        2 * HELIX_LENGTH / 5,
    ),
    "a screw": Case(
        steps(thread(size="M10", length=10)), 10 * thread_area(10, 1.5), [-5, -5, 0, 5, 5, 10]
    ),
    "a fine screw": Case(
        steps(thread(size="m8 x 1", length=3.3, axis="-y")),
        3.3 * thread_area(8, 1),
        [-4, -3.3, -4, 4, 0, 4],
    ),
    "a unified screw": Case(
        steps(thread(size="1/4-20", length=4, left_handed=True)), 4 * thread_area(6.35, 1.27)
    ),
    "a screw shrinks by its clearance": Case(
        steps(thread(diameter=20, pitch=3, length=6, clearance=0.3)), 6 * thread_area(19.4, 3)
    ),
    "a screw's lead-in": Case(
        steps(thread(size="M10", length=6, lead_in=1)),
        6 * thread_area(10, 1.5) + lead_in_volume(10, 1.5, 4, 5, min),
    ),
    "a tapped hole grows by its clearance": Case(
        steps(box(20, 20, 8, z=4), thread(size="M10", length=8, clearance=0.2, op="cut")),
        3200 - 8 * thread_area(10.4, 1.5),
    ),
    "a tap follows its drill": Case(
        steps(
            box(20, 20, 3),
            entry("hole", size="M10", fit="tap", through=True),
            thread(size="M10", length=5, z=-2.5, op="cut"),
        ),
        1200 - 3 * chamfered_area(10, 1.5, 4.25, max),
    ),
    "a blind tapped hole has one lead-in": Case(
        steps(
            box(20, 20, 8, z=4), thread(size="M10", length=5, lead_in=1, op="cut", z=8, axis="-z")
        ),
        3200 - 5 * thread_area(10, 1.5) - lead_in_volume(10, 1.5, M10_MINOR, M10_MINOR + 1, max),
    ),
}

SIDES = {"not": ["top", "bottom"]}

CHANGES = {
    "a split keeps what is above": Case(
        steps(BASE, entry("split", plane="xz", offset=5, keep="above")), 6000, [0, 5, 0, 40, 20, 10]
    ),
    "a slanted split": Case(
        steps(cube(10), entry("split", plane={"normal": [1, 1, 0]}, keep="below")),
        500,
        centroid=[-5 / 3, -5 / 3, 0],
    ),
    "a split into two bodies": Case(
        steps(
            BASE, entry("split", on="top", offset=-2, keep="both", into="lid"), *on("lid", hole(4))
        ),
        8000 - 2 * disc(4),
    ),
    "the halves join again": Case(
        steps(BASE, entry("split", offset=2, keep="both", into="lid"), combine("lid")), 8000
    ),
    "a pin joins the halves": Case(
        steps(BASE, entry("split", offset=4, keep="both"), cylinder(4, 20, x=10, y=10)),
        8000 + 10 * disc(4),
    ),
    "a draft near a cone's tip": Case(
        steps(extrude(circle(5), 20, draft_deg=13.9)), tapered(25 * pi, 10 * pi, pi, 20, 13.9)
    ),
    "a draft of faces": Case(
        steps(BASE, entry("draft", faces=SIDES, angle_deg=5)),
        tapered(800, 120, 4, 10, 5),
        [0, 0, 0, 40, 20, 10],
    ),
    "a draft from a face": Case(
        steps(BASE, entry("draft", faces="left", angle_deg=45, on="top")),
        7000,
        centroid=[(8000 * 20 - 1000 * 10 / 3) / 7000, 10, (40000 - 1000 * 10 / 3) / 7000],
    ),
    "a draft of a cylinder": Case(
        steps(cylinder(10, 8, centered=False), entry("draft", faces="cylindrical", angle_deg=-5)),
        tapered(25 * pi, 10 * pi, pi, 8, -5),
    ),
    "a chamfer of two distances": Case(
        steps(
            cylinder(20, 10), entry("chamfer", distance=1, distance_2=4, face="top", edges="top")
        ),
        1000 * pi - 2 * 2 * pi * (10 - 1 / 3),
    ),
    "a shell that is open at both ends": Case(
        steps(BASE, entry("shell", thickness=1, open_face=["left", "right"])), 40 * (200 - 144)
    ),
    "a shell that is open near a point": Case(
        steps(BASE, entry("shell", thickness=1, open_face={"near": [20, 10, 11]})),
        8000 - 38 * 18 * 9,
    ),
    "an outward shell": Case(
        steps(BASE, entry("shell", thickness=1, open_face="top", outward=True)),
        42 * 22 * 11 - 8000,
        [-1, -1, -1, 41, 21, 10],
    ),
    "an outward shell of a cylinder": Case(
        steps(cylinder(10, 10), entry("shell", thickness=2, open_face="bottom", outward=True)),
        12 * disc(14) - 10 * disc(10),
    ),
    "functions in expressions": Case(
        steps(
            box("sqrt(2 ^ 4)", "10 * sin(30)", "max(1, hypot(3, 4), atan2(1, 1) / 45 deg * 1 mm)")
        ),
        100,
    ),
}

SHAPE_CASES = SKETCHES | FACES | EXTRUDES | SOLIDS | CHANGES

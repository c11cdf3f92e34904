"""Small parts, each with its volume or its bounding box by formula."""

from math import cos, pi, radians, sin, sqrt, tan

from intents import box, cube, cylinder, entry, hole

RECTANGLE = {"width": 4, "height": 6, "u": 10, "v": 20}
ELL = [[0, 0], [30, 0], [30, 10], [10, 10], [10, 20], [0, 20]]
SPANDREL = 1 - pi / 4  # A fillet of radius 1 takes this area from a square corner.


def disc(diameter):
    return pi / 4 * diameter**2


def filleted(side, radius):
    """Returns the volume of a cube that is filleted on every edge."""
    flat = side - 2 * radius
    return flat**3 + 6 * flat**2 * radius + 3 * flat * pi * radius**2 + 4 / 3 * pi * radius**3


def xyz(vector):
    return [vector.x, vector.y, vector.z]


def prism(kind, **params):
    return entry(kind, "s", **params), entry("extrude", "p", profile="s", distance=10)


def ell(**edges):
    return *prism("polygon", points=ELL), entry("fillet", radius=1, **edges)


def lofted(*sections, **params):
    sketches = [
        entry(kind, f"s{i}", offset=10 * i, **rest) for i, (kind, rest) in enumerate(sections)
    ]
    return *sketches, entry("loft", sections=[sketch["id"] for sketch in sketches], **params)


def circle(radius):
    return "circle", {"radius": radius}


SQUARE = [[-5, -5], [5, -5], [5, 5], [-5, 5]]
STEP = box(40, 20, 10, centered=False), box(20, 20, 20, centered=False)
VOLUMES = {
    "cube with a hole": ((cube(50, id="c"), hole(20, target="c")), 109292.0367),
    "filleted cube": (
        (cube(20), entry("fillet", radius=3)),
        filleted(20, 3),
    ),
    "cup": (
        (cylinder(40, 10), entry("shell", thickness=2, open_face="top")),
        disc(40) * 10 - disc(36) * 8,
    ),
    "sphere": ((entry("sphere", diameter=20),), 4000 / 3 * pi),
    "rounded rectangle": (
        prism("rectangle", width=40, height=10, corner_radius=5),
        4000 - 1000 * SPANDREL,
    ),
    "slot": (prism("slot", length=30, width=10, angle_deg=30), 2000 + 10 * disc(10)),
    "slot that is a circle": (prism("slot", length=10, width=10), 10 * disc(10)),
    "hexagon": (prism("regular_polygon", sides=6, across_flats=10), 500 * sqrt(3)),
    "pentagon": (prism("regular_polygon", sides=5.0, radius=10), 2500 * sin(radians(72))),
    "clockwise, closed, with a point in line": (
        prism("polygon", points=[[0, 0], [0, 5], [0, 10], [10, 0], [0, 0]]),
        500,
    ),
    "polygon with radii": (
        prism("polygon", points=[*ELL[:3], [10, 10, 3], [10, 20, 2], ELL[5]]),
        4000 + 50 * SPANDREL,
    ),
    "frustum": (lofted(circle(10), circle(5)), 10 * pi / 3 * 175),
    "ruled": (lofted(circle(10), circle(5), circle(10), ruled=True), 20 * pi / 3 * 175),
    "loft with the least twist": (
        lofted(
            ("polygon", {"points": SQUARE}),
            ("polygon", {"points": (SQUARE[2:] + SQUARE[:2])[::-1]}),
        ),
        1000,
    ),
    "two cylinders crossing": (
        (cylinder(20, 40), cylinder(20, 40, axis="x", op="intersect")),
        16000 / 3,
    ),
    "cut, then add": ((cube(10), cube(10, x=5, op="cut"), cube(2, x=1)), 508),
    "blind hole": ((cube(20), hole(4, depth=5, face="front")), 8000 - 5 * disc(4)),
    "depth from a step": ((*STEP, hole(4, depth=5, x=30)), 12000 - 5 * disc(4)),
    "all above is cleared": ((*STEP, hole(4, depth=5, x=20 + 1e-3)), 12000 - 10 * disc(4) + 0.04),
    "depth from the pole of a sphere": (
        (entry("sphere", radius=5), hole(6, depth=4)),
        500 / 3 * pi - pi / 3 * 14 - 3 * disc(6),
    ),
    "counterbore": (
        (cube(20), hole(4, counterbore_diameter=8, counterbore_depth=3)),
        8000 - 17 * disc(4) - 3 * disc(8),
    ),
    "countersink": (
        (cube(20), hole(4, countersink_diameter=8, countersink_angle_deg=82)),
        8000 - 20 * disc(4) - (28 * pi / 3 - disc(4)) * 2 / tan(radians(41)),
    ),
    "through from a start": ((cube(20), hole(4, start=2)), 8000 - 12 * disc(4)),
    "one wall of a tube": (
        (cube(20), box(16, 16, 30, op="cut"), hole(4, axis="x", start=0)),
        2880 - 2 * disc(4),
    ),
    "a wider hole in a hole": ((cube(20), hole(4), hole(6)), 8000 - 20 * disc(6)),
    "a hole from the floor of another": (
        (cube(20), hole(8, depth=5), hole(4, depth=5)),
        8000 - 5 * disc(8) - 5 * disc(4),
    ),
    "each copy finds its own depth": (
        (*STEP, hole(4, id="h", depth=5, x=10), entry("pattern", target="h", count=2, spacing=20)),
        12000 - 10 * disc(4),
    ),
    "holes in each side": (
        (
            cube(20),
            hole(4, id="h", depth=5, face="right"),
            entry("pattern", target="h", count=4, step_deg=90),
        ),
        8000 - 20 * disc(4),
    ),
    "a pattern of a hole runs right after it": (
        (
            cube(20),
            hole(4, id="h", x=-5),
            entry("chamfer", distance=1, edges={"all": ["top", "circular"]}),
            entry("pattern", target="h", count=2, spacing=10),
        ),
        8000 - 2 * (20 * disc(4) + pi * (2 + 1 / 3)),
    ),
    "two patterns of one hole": (
        (
            cube(20),
            hole(2, id="h"),
            entry("pattern", target="h", count=2, spacing=5),
            entry("pattern", target="h", count=2, spacing=5, axis="y"),
        ),
        8000 - 60 * disc(2),
    ),
    "overlapping copies": ((cube(10), entry("pattern", count=3, spacing=5)), 2000),
    "targeted modifiers run first": (
        (
            cube(10, id="a"),
            cube(10, x=10),
            entry("shell", thickness=1, open_face="top"),
            entry("pattern", target="a", count=2, spacing=-10),
        ),
        3000 - 28 * 8 * 9,
    ),
    "closed shell": ((cube(20), entry("shell", thickness=2, open_face="None")), 8000 - 16**3),
    "sharp inner corners": (
        (*prism("polygon", points=ELL), entry("shell", thickness=2, open_face="+z")),
        4000 - 8 * (26 * 6 + 60),
    ),
    "only the outermost face opens": (
        (*STEP, entry("shell", thickness=2, open_face="top")),
        12000 - 16 * (36 * 6 + 16 * 12),
    ),
    "a face that is tangent to its neighbours opens": (
        (cube(20), entry("fillet", radius=3), entry("shell", thickness=2, open_face="top")),
        filleted(20, 3) - filleted(16, 1) - 2 * 14**2,
    ),
    "a fillet as large as the wall": (
        (cube(20), entry("fillet", radius=2), entry("shell", thickness=2, open_face="top")),
        filleted(20, 2) - 16 * 16 * 18,
    ),
    "a chamfer that does not show inside": (
        (
            cube(20),
            entry("fillet", radius=5, edges="parallel_z"),
            entry("chamfer", distance=1, edges="bottom"),
            entry("shell", thickness=2, open_face="top"),
        ),
        20 * (400 - 100 * SPANDREL) - 20 - pi * (5 - 1 / 3) - 18 * (256 - 36 * SPANDREL),
    ),
    "a rib too thin to hollow": (
        (cube(20), box(3, 10, 10, z=-15), entry("shell", thickness=2, open_face="top")),
        8300 - 16 * 16 * 18,
    ),
    "hollow ring": (
        (
            entry("circle", "s", radius=5, u=20),
            entry("revolve", profile="s", axis="y"),
            entry("shell", thickness=1, open_face="none"),
        ),
        40 * pi * 9 * pi,
    ),
    "spokes": (
        (box(40, 2, 1), entry("pattern", count=6, step_deg=30)),
        12 * (40 - 1 / tan(pi / 12)),
    ),
    "concave": (ell(edges="concave"), 4000 + 10 * SPANDREL),
    "parallel": (ell(edges="Parallel_Z"), 4000 - 40 * SPANDREL),
    "each of": (ell(edges={"all": ["parallel_z", "convex"]}), 4000 - 50 * SPANDREL),
    "any of": (
        ell(edges=["concave", {"near": [31, -1, 5]}, {"near": [-1, -1, 5]}]),
        4000 - 10 * SPANDREL,
    ),
    "a rule settles a tie": (
        ell(edges={"all": [{"near": [0, 0, 0]}, "parallel_x"]}),
        4000 - 30 * SPANDREL,
    ),
    "any of, where one fits nothing": (
        (cylinder(20, 10), entry("chamfer", distance=1, edges=["left", "top"])),
        10 * disc(20) - pi * (10 - 1 / 3),
    ),
    "no seam": (
        (cylinder(20, 10), entry("chamfer", distance=1)),
        10 * disc(20) - 2 * pi * (10 - 1 / 3),
    ),
    "rims of holes": (
        (cylinder(20, 10), hole(4), entry("chamfer", distance=1, edges="bottom")),
        10 * (disc(20) - disc(4)) - pi * (10 - 1 / 3) - pi * (2 + 1 / 3),
    ),
    "straight": (
        (cube(10), hole(2), entry("chamfer", distance=1, edges="straight")),
        1000 - 54 - 2 / 3 - 10 * pi,
    ),
}


def swept(kind, plane, offset=0, **params):
    return entry("rectangle", "s", plane=plane, offset=offset, **RECTANGLE), entry(
        kind, profile="s", **params
    )


BOXES = [
    ([box(2, 4, 6, x=10)], [9, -2, -3, 11, 2, 3]),
    ([box(2, 4, 6, y=1, centered="False")], [0, 1, 0, 2, 5, 6]),
    ([cylinder(4, 10, axis="y")], [-2, -5, -2, 2, 5, 2]),
    ([cylinder(4, 10, axis="left", centered=0, x=1)], [-9, -2, -2, 1, 2, 2]),
    (swept("extrude", "xy", 3, distance=1), [8, 17, 3, 12, 23, 4]),
    (swept("extrude", "XZ", 3, distance=1), [8, 3, 17, 12, 4, 23]),
    (swept("extrude", "yz", 3, distance=1, direction="x-", z=1), [2, 8, 18, 3, 12, 24]),
    (swept("revolve", "xz", axis="z", angle_deg=90), [0, 0, 17, 12, 12, 23]),
    (swept("revolve", "xz", axis="-z", angle_deg=90, x=1), [1, -12, 17, 13, 0, 23]),
    (swept("revolve", "xy", axis="x", angle_deg=90), [8, 0, 0, 12, 23, 23]),
    (prism("regular_polygon", sides=3, radius=10), [-5, -sqrt(75), 0, 10, sqrt(75), 10]),
    (
        prism("slot", length=12, width=2, angle_deg=30),
        [-1 - 5 * cos(pi / 6), -3.5, 0, 1 + 5 * cos(pi / 6), 3.5, 10],
    ),
    ([cube(2, x=5), entry("pattern", count=2, step_deg=90)], [-1, -1, -1, 6, 6, 1]),
    (
        [entry("sphere", radius=17, x=10), entry("sphere", radius=9, z=2, op="intersect")],
        [-7, -9, -7, 9, 9, 11],
    ),
]

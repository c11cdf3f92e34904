"""Small Intents in steps, each with its volume, bounding box or centroid by formula."""

from dataclasses import dataclass
from itertools import product
from math import cos, pi, sin, sqrt, tan

import numpy as np
from intents import box, cube, cylinder, entry, hole, on, steps, turn
from part_cases import ELL, RECTANGLE, SPANDREL, disc, filleted


@dataclass
class Case:
    intent: dict
    volume: float
    bounds: list | None = None
    centroid: list | None = None


def mirror(of=None, id=None, **params):
    return entry("mirror", id, **({"of": of} if of else {}), **params)


def pattern(of=None, id=None, **params):
    return entry("pattern", id, **({"of": of} if of else {}), **params)


def combine(tool, **params):
    return entry("combine", tool=tool, **params)


def move(**params):
    return entry("move", **params)


def extrude(profile, distance, **params):
    return entry("extrude", profile=profile, distance=distance, **params)


def loft(*sections, **params):
    return entry("loft", sections=list(sections), **params)


def brick(**params):
    """Returns a box with three different sides, and with a corner at its position."""
    return box(2, 4, 6, centered=False, **params)


def block(*entries, bounds):
    """Returns the case of steps that fill these bounds."""
    low, high = np.reshape(bounds, (2, 3))
    return Case(steps(*entries), np.prod(high - low), bounds, (low + high) / 2)


ORIGIN = [0, 0, 0]
PLACING = {
    "a turn is right-handed": block(brick(rotate=turn("z", 90)), bounds=[-4, 0, 0, 0, 2, 6]),
    "a turn about a negative axis": block(brick(rotate=turn("-z", 90)), bounds=[0, -2, 0, 4, 0, 6]),
    "a turn is about the position": block(
        brick(x=10, rotate=turn("z", 90)), bounds=[6, 0, 0, 10, 2, 6]
    ),
    "a turn comes after the shift": block(
        brick(x=10, rotate=turn("z", 90, ORIGIN)), bounds=[-4, 10, 0, 0, 12, 6]
    ),
    "about z and then x": block(
        brick(rotate=[turn("z", 90), turn("x", 90)]), bounds=[-4, -6, 0, 0, 0, 2]
    ),
    "about x and then z": block(
        brick(rotate=[turn("x", 90), turn("z", 90)]), bounds=[0, 0, 0, 6, 2, 4]
    ),
    "a later turn is still about the position": block(
        brick(x=10, rotate=[turn("z", 90, ORIGIN), turn("z", 90)]), bounds=[-2, -14, 0, 0, -10, 6]
    ),
    "a third of a turn about the diagonal": block(
        brick(rotate=turn([2, 2, 2], 120)), bounds=[0, 0, 0, 6, 2, 4]
    ),
    "no turns": block(brick(rotate=[]), bounds=[0, 0, 0, 2, 4, 6]),
    "a turn of 30 degrees": Case(
        steps(brick(rotate=turn("z", 30))),
        48,
        [-2, 0, 0, sqrt(3), 1 + 2 * sqrt(3), 6],
        [cos(pi / 6) - 2 * sin(pi / 6), sin(pi / 6) + 2 * cos(pi / 6), 3],
    ),
    "an extrude turns about its position, and not its sketch": block(
        extrude(entry("rectangle", **RECTANGLE), 1, rotate=turn("z", 90)),
        bounds=[-23, 8, 0, -17, 12, 1],
    ),
    "a turned cut": Case(
        steps(cube(20), box(40, 40, 40, centered=False, y=-20, op="cut", rotate=turn("y", 45))),
        6000,
    ),
    "a slanted cylinder": Case(
        steps(cylinder(10, 20, axis=[3, 0, 4], centered=False)),
        20 * disc(10),
        [-4, -5, -3, 16, 5, 19],
        [6, 0, 8],
    ),
    "a move shifts and then turns": block(
        brick(), move(x=10, rotate=turn("z", 90)), bounds=[6, 0, 0, 10, 2, 6]
    ),
    "a move turns about the origin if it shifts nothing": block(
        brick(x=10), move(rotate=turn("z", 90)), bounds=[-4, 10, 0, 0, 12, 6]
    ),
    "a move leaves later solids where they are": block(
        brick(), move(x=2), brick(), bounds=[0, 0, 0, 4, 4, 6]
    ),
    "a selector sees the body as it was moved": Case(
        steps(brick(), move(rotate=turn("x", 90)), entry("fillet", radius=0.5, edges="parallel_z")),
        48 - 4 * SPANDREL,
    ),
    "a hole is centred on the body as it was moved": Case(
        steps(cube(10), move(x=30), hole(4)), 1000 - 10 * disc(4), centroid=[30, 0, 0]
    ),
}


def swept(u, v, rise, origin=ORIGIN, direction=None, **where):
    """Returns the case of RECTANGLE on a plane with these axes, swept 5 mm along `rise`."""
    u, v, rise = np.array([u, v, rise])
    corners = np.array(
        [origin + a * u + b * v + c * rise for a, b, c in product((8, 12), (17, 23), (0, 5))]
    )
    sketch = entry("rectangle", **RECTANGLE, **where)
    return Case(
        steps(extrude(sketch, 5, **({"direction": direction} if direction else {}))),
        24 * 5 * abs(np.cross(u, v) @ rise),
        [*corners.min(axis=0), *corners.max(axis=0)],
        corners.mean(axis=0),
    )


X, Y, Z = np.eye(3)
TILTED = {"normal": [0, -3, 4]}
UPHILL, NORMAL = np.array([0, 0.8, 0.6]), np.array([0, -0.6, 0.8])
UPSIDE_DOWN = {"origin": [0, 0, 10], "normal": "-z"}
RING = entry("rectangle", **RECTANGLE, plane=TILTED)
# A quarter ring's centroid lies this far along each of its end faces.
QUARTER_REACH = 2 / pi * (10**2 + 4**2 / 12) / 10
FRUSTUM = pi * 10 / 3 * (6**2 + 6 * 3 + 3**2)
FRUSTUM_CENTROID = 10 / 4 * (6**2 + 2 * 6 * 3 + 3 * 3**2) / (6**2 + 6 * 3 + 3**2)
PLANES = {
    "with no u, u is level and v is uphill": swept(X, UPHILL, NORMAL, plane=TILTED),
    "v is the normal cross u": swept(UPHILL, -X, NORMAL, plane=TILTED | {"u": [0, 4, 3]}),
    "u is projected onto the plane": swept(Y, -X, Z, plane={"normal": "z", "u": [0, 1, 5]}),
    "a plane that looks down": swept(X, -Y, -Z, plane={"normal": [0, 0, -2]}),
    "a plane that looks along y": swept(-X, Z, Y, plane={"normal": "+y"}),
    "the xz plane rises along y": swept(X, Z, Y, 3 * Y, plane="xz", offset=3),
    "an offset runs along the normal from the origin": swept(
        X, UPHILL, NORMAL, [1, 2, 3] + 5 * NORMAL, plane=TILTED | {"origin": [1, 2, 3]}, offset=5
    ),
    "an oblique extrude": swept(X, Y, [0.6, 0, 0.8], direction=[3, 0, 4]),
    "an oblique extrude backward": swept(X, Z, [0, -0.8, 0.6], direction=[0, -4, 3], plane="xz"),
    "an upright extrude of a tilted sketch": swept(X, UPHILL, Z, direction="z", plane=TILTED),
    "an oblique extrude of a circle": Case(
        steps(extrude(entry("circle", diameter=4), 10, direction=[3, 0, 4])),
        8 * disc(4),
        [-2, -2, 0, 8, 2, 8],
        [3, 0, 4],
    ),
    "a cut goes along the normal too": block(
        cube(20),
        extrude(entry("circle", radius=20, plane={"normal": "x"}), 20, op="cut"),
        bounds=[-10, -10, -10, 0, 10, 10],
    ),
    "a listed sketch on a tilted plane": Case(
        steps(entry("circle", "s", diameter=4, v=5, plane=TILTED), extrude("s", 10)),
        10 * disc(4),
        centroid=5 * UPHILL + 5 * NORMAL,
    ),
    "a revolve on a tilted plane": Case(
        steps(entry("revolve", profile=RING, axis=[0, 4, 3])), 24 * 20 * pi, centroid=20 * UPHILL
    ),
    "a quarter revolve on a tilted plane": Case(
        steps(entry("revolve", profile=RING, axis=[0, 4, 3], angle_deg=90)),
        24 * 5 * pi,
        centroid=20 * UPHILL + QUARTER_REACH * (X - NORMAL),
    ),
    "a quarter revolve the other way": Case(
        steps(entry("revolve", profile=RING, axis=[0, -4, -3], angle_deg=90)),
        24 * 5 * pi,
        centroid=20 * UPHILL + QUARTER_REACH * (X + NORMAL),
    ),
    "a revolve about a diagonal of its plane": Case(
        steps(entry("revolve", profile=entry("circle", radius=2, u=10), axis=[3, 4, 0])),
        disc(4) * 2 * pi * 8,
        centroid=[3.6, 4.8, 0],
    ),
    "a revolve whose plane has another origin": Case(
        steps(
            entry(
                "revolve",
                profile=entry("circle", radius=2, plane={"normal": "-y", "origin": [10, 0, 7]}),
                axis="z",
            )
        ),
        disc(4) * 2 * pi * 10,
        [-12, -12, 5, 12, 12, 9],
    ),
    "a loft on tilted planes": Case(
        steps(
            loft(
                entry("circle", radius=6, plane=TILTED),
                entry("circle", radius=3, plane=TILTED, offset=10),
            )
        ),
        FRUSTUM,
        centroid=FRUSTUM_CENTROID * NORMAL,
    ),
    "a loft of circles whose normals are opposite": Case(
        steps(loft(entry("circle", radius=6), entry("circle", radius=3, plane=UPSIDE_DOWN))),
        FRUSTUM,
        centroid=FRUSTUM_CENTROID * Z,
    ),
    "a loft of triangles whose normals are opposite": Case(
        steps(
            loft(
                entry("polygon", points=[[0, 0], [9, 0], [0, 6]]),
                entry("polygon", points=[[0, 0], [9, 0], [0, -6]], plane=UPSIDE_DOWN),
            )
        ),
        270,
        [0, 0, 0, 9, 6, 10],
        [3, 2, 5],
    ),
    "a loft whose middle section is upside down": block(
        loft(
            entry("rectangle", width=8, height=4),
            entry("rectangle", width=8, height=4, plane=UPSIDE_DOWN),
            entry("rectangle", width=8, height=4, offset=20),
        ),
        bounds=[-4, -2, 0, 4, 2, 20],
    ),
    "a loft from xz to a plane that looks along y": block(
        entry("rectangle", "listed", width=8, height=4, u=1, plane="xz"),
        loft(
            "listed", entry("rectangle", width=8, height=4, u=-1, plane={"normal": "y"}, offset=5)
        ),
        bounds=[-3, 0, -2, 5, 5, 2],
    ),
    "a loft between planes that are not parallel": Case(
        steps(
            loft(
                entry("rectangle", width=4, height=8),
                entry("rectangle", width=4, height=10, plane=TILTED | {"origin": [0, 0, 10]}),
                ruled=True,
            )
        ),
        4 * 8 * 10,
        [-2, -4, 0, 2, 4, 13],
    ),
}

PLATE = box(40, 40, 10)
ORDER = {
    "a cut after a fillet": Case(
        steps(
            cube(20),
            entry("fillet", radius=4, edges="parallel_z"),
            cube(20, centered=False, z=5, op="cut"),
        ),
        20 * (400 - 4 * 16 * SPANDREL) - 5 * (100 - 16 * SPANDREL),
    ),
    "a solid after a fillet stays sharp": Case(
        steps(cube(20), entry("fillet", radius=3), cube(4, z=12)), filleted(20, 3) + 64
    ),
    "a post in a shell": Case(
        steps(cube(20), entry("shell", thickness=2, open_face="top"), cylinder(4, 20)),
        8000 - 16 * 16 * 18 + 18 * disc(4),
    ),
    "a hole goes through only what is there already": Case(
        steps(cube(10), hole(4), cube(10, z=10)), 2000 - 10 * disc(4)
    ),
    "a slanted hole": Case(
        steps(PLATE, hole(4, axis=[3, 0, 4])), 16000 - 10 / 0.8 * disc(4), centroid=ORIGIN
    ),
    "a slanted hole's depth counts along its axis": Case(
        steps(PLATE, hole(4, face=[3, 0, 4], depth=5, x=10, z=5)), 16000 - 5 * disc(4)
    ),
    "a counterbore in a turned plate": Case(
        steps(
            box(40, 40, 10, rotate=turn("x", 45)),
            hole(4, face=[0, -1, 1], counterbore_diameter=8, counterbore_depth=3),
        ),
        16000 - 7 * disc(4) - 3 * disc(8),
    ),
}


def lug(*more, of=("boss", "bore"), **depth):
    return steps(
        box(80, "w", 8, id="base", centered=False),
        extrude(entry("circle", offset=8, u=20, v="w / 2", diameter=16), 12, id="boss"),
        hole(8, id="bore", x=20, y="w / 2", **depth),
        mirror(list(of), "twin", plane="yz", offset=40),
        *more,
        parameters={"w": 40},
        name="lug",
    )


def spandrel_ring(radius, fillet):
    """Returns the volume of a fillet about the foot of a post, by Pappus's theorem."""
    reach = fillet * (10 - 3 * pi) / (12 - 3 * pi)
    return 2 * pi * (radius + reach) * fillet**2 * SPANDREL


def pins(*entries, at):
    """Returns the case of a pin at [10, 5] on PLATE, which the entries copy to the points `at`."""
    points, pin = np.array([[10, 5], *at]), 4 * disc(2)
    volume = 16000 + len(points) * pin
    centroid = [*(pin * points.sum(axis=0) / volume), len(points) * pin * 7 / volume]
    first = cylinder(2, 4, id="pin", x=10, y=5, z=7)
    return Case(steps(PLATE, first, *entries), volume, centroid=centroid)


BASE = 80 * 40 * 8
ROW = pattern("pin", "row", count=2, spacing=4)
HALF_CUBE = box(10, 20, 20, x=5), mirror(plane="yz")
HALF_DISC = (
    entry(
        "revolve",
        profile=entry("polygon", plane="xz", points=[[0, 0], [20, 0], [20, 10], [0, 10]]),
        axis="z",
        angle_deg=180,
    ),
    mirror(plane="xz"),
)
REPEATS = {
    "the lug": Case(
        lug(entry("fillet", radius=2, edges="concave")),
        BASE + 2 * (12 * disc(16) - 20 * disc(8) + spandrel_ring(8, 2)),
        [0, 0, 0, 80, 40, 20],
    ),
    "a mirrored hole finds its depth in the mirrored boss": Case(
        lug(depth=15), BASE + 2 * (12 * disc(16) - 15 * disc(8))
    ),
    "originals run in the order of the steps": Case(
        lug(depth=15, of=["bore", "boss"]), BASE + 2 * (12 * disc(16) - 15 * disc(8))
    ),
    "a hole that is mirrored alone finds its depth in the base": Case(
        lug(depth=15, of=["bore"]), BASE + 12 * disc(16) - (15 + 8) * disc(8)
    ),
    "a row": pins(pattern("pin", count=3, spacing=-6), at=[[4, 5], [-2, 5]]),
    "a slanted row": pins(pattern("pin", count=2, spacing=5, axis=[-3, 4, 0]), at=[[7, 9]]),
    "offsets": pins(pattern("pin", at=[[-5, 0, 0], [3, -20, 0]]), at=[[5, 5], [13, -15]]),
    "a ring": pins(pattern("pin", count=3, step_deg=90), at=[[-5, 10], [-10, -5]]),
    "a ring about a point": pins(
        pattern("pin", count=3, step_deg=90, about=[5, 5, 99]), at=[[5, 10], [0, 5]]
    ),
    "a ring about a negative axis": pins(
        pattern("pin", count=2, step_deg=90, axis="-z"), at=[[5, -10]]
    ),
    "a pattern of a pattern": pins(
        ROW, pattern("row", count=2, spacing=-8, axis="y"), at=[[14, 5], [10, -3], [14, -3]]
    ),
    "a second pattern of the original": pins(
        ROW, pattern("pin", count=2, spacing=-8, axis="y"), at=[[14, 5], [10, -3]]
    ),
    "a ring of a row": pins(
        ROW, pattern("row", count=2, step_deg=90), at=[[14, 5], [-5, 10], [-5, 14]]
    ),
    "a pattern of a mirror": pins(
        mirror("pin", "pair", plane="yz", offset=3),
        pattern("pair", at=[[1, 6, 0]]),
        at=[[-4, 5], [11, 11], [-3, 11]],
    ),
    "a mirror of a pattern": pins(
        ROW, mirror("row", plane="xz", offset=1), at=[[14, 5], [10, -3], [14, -3]]
    ),
    "a mirror of a mirror": pins(
        mirror("pin", "pair", plane="yz", offset=1),
        mirror("pair", plane="xz"),
        at=[[-8, 5], [10, -5], [-8, -5]],
    ),
    "a mirror in a diagonal plane": pins(mirror("pin", plane={"normal": [1, -1, 0]}), at=[[5, 10]]),
    "a mirror in a plane with an origin and an offset": pins(
        mirror("pin", plane={"normal": "-x", "origin": [4, 9, 9]}, offset=1), at=[[-4, 5]]
    ),
    "a step that is named twice over is copied once": Case(
        steps(
            PLATE,
            hole(2, id="h", x=5, y=5, depth=3),
            pattern("h", "row", count=2, spacing=5),
            mirror(["h", "row"], plane="xz"),
        ),
        16000 - 4 * 3 * disc(2),
    ),
    "a copied hole keeps the centre that its original found": Case(
        steps(cube(10), hole(2, id="h"), box(30, 10, 10, x=20), pattern("h", at=[[30, 0, 0]])),
        4000 - 20 * disc(2),
        centroid=[15, 0, 0],
    ),
    "a mirrored hole enters from the other side": Case(
        steps(PLATE, hole(4, id="h", face=[3, 0, 4], depth=3, x=10, z=5), mirror("h", plane="xy")),
        16000 - 6 * disc(4),
    ),
    "a copy of a cut cuts": block(
        cube(20),
        box(10, 30, 30, id="side", x=10, op="cut"),
        mirror("side", plane="yz"),
        bounds=[-5, -10, -10, 5, 10, 10],
    ),
    "a copy of an intersect intersects": Case(
        steps(
            cylinder(40, 10),
            cube(20, id="square", op="intersect"),
            pattern("square", count=2, step_deg=45),
        ),
        10 * 2 * 20**2 * tan(pi / 8),
    ),
    "a turned solid is mirrored as it lies": block(
        brick(id="b", rotate=turn("z", 90)), mirror("b", plane="yz"), bounds=[-4, 0, 0, 4, 2, 6]
    ),
    "a copy of a solid has none of its later changes": Case(
        steps(cube(10, id="c"), hole(4), pattern("c", at=[[10, 0, 0]])), 2000 - 10 * disc(4)
    ),
    "a copy of the whole body has all its changes": Case(
        steps(cube(10), hole(4), pattern(at=[[10, 0, 0]])), 2000 - 20 * disc(4), centroid=[5, 0, 0]
    ),
    "a pattern of a mirror of the whole body": block(
        brick(),
        mirror(id="pair", plane="yz"),
        pattern("pair", count=2, spacing=4, axis="y"),
        bounds=[-2, 0, 0, 2, 8, 6],
    ),
    "a fillet after a mirror": Case(steps(*HALF_CUBE, entry("fillet", radius=3)), filleted(20, 3)),
    "a shell after a mirror": Case(
        steps(*HALF_CUBE, entry("shell", thickness=2, open_face="top")), 8000 - 16 * 16 * 18
    ),
    "a shell after a mirror of a round face": Case(
        steps(*HALF_DISC, entry("shell", thickness=2, open_face="top")),
        10 * disc(40) - 8 * disc(36),
    ),
    "a chamfer after a mirror of a round face": Case(
        steps(*HALF_DISC, entry("chamfer", distance=1, edges="top")),
        10 * disc(40) - pi * (20 - 1 / 3),
    ),
    "concave edges after a mirror": Case(
        steps(
            extrude(entry("polygon", points=ELL), 10),
            mirror(plane="yz"),
            entry("fillet", radius=2, edges="concave"),
        ),
        2 * 10 * (400 + 4 * SPANDREL),
    ),
    "a fillet and a shell of a reflection alone": Case(
        steps(
            *on("first", box(20, 30, 10, id="b", x=40)),
            *on("main", mirror("b", plane="yz")),
            entry("fillet", radius=5, edges={"all": ["parallel_z", "convex"]}),
            entry("shell", thickness=1, open_face="top"),
        ),
        6000 + 10 * (600 - 100 * SPANDREL) - 9 * (18 * 28 - 64 * SPANDREL),
    ),
}

TOOL = on("tool", cube(10, x=5))
BODIES = {
    "a combine adds": block(cube(10), *TOOL, combine("tool"), bounds=[-5, -5, -5, 10, 5, 5]),
    "a combine cuts": block(
        cube(10), *TOOL, combine("tool", op="cut"), bounds=[-5, -5, -5, 0, 5, 5]
    ),
    "a combine intersects": block(
        cube(10), *TOOL, combine("tool", op="intersect"), bounds=[0, -5, -5, 5, 5, 5]
    ),
    "a combine starts a body": block(*TOOL, combine("tool"), bounds=[0, -5, -5, 10, 5, 5]),
    "the main body may be the tool": block(
        cube(10), *TOOL, *on("tool", combine("main", op="cut")), bounds=[5, -5, -5, 10, 5, 5]
    ),
    "a tool is changed before it cuts": Case(
        steps(
            PLATE,
            *on("tool", box(10, 10, 30), entry("fillet", radius=2, edges="parallel_z"), move(x=9)),
            combine("tool", op="cut"),
        ),
        16000 - 10 * (100 - 16 * SPANDREL),
    ),
    "a kept tool is moved and used again": Case(
        steps(
            PLATE,
            *on("punch", cylinder(4, 30, x=-10)),
            combine("punch", op="cut", keep=True),
            *on("punch", move(x=20)),
            combine("punch", op="cut"),
        ),
        16000 - 20 * disc(4),
        centroid=ORIGIN,
    ),
    "the name of a used body starts a new one": block(
        cube(10),
        *TOOL,
        combine("tool", op="cut"),
        *on("tool", box(2, 10, 10, x=1)),
        combine("tool"),
        bounds=[-5, -5, -5, 2, 5, 5],
    ),
    "a hole is done again in the same place on another body": Case(
        steps(
            cube(10), hole(4, id="h", x=1), *on("lid", cube(10, z=10), pattern("h", at=[ORIGIN]))
        ),
        2000 - 20 * disc(4),
    ),
    "a face is found by a direction of three decimals": Case(
        steps(
            cube(10, rotate=turn("y", 30)), entry("shell", thickness=1, open_face=[0.5, 0, 0.866])
        ),
        1000 - 8 * 8 * 9,
    ),
    "a hole drills only its own body": Case(
        steps(cube(10), *on("lid", cube(10, z=10)), hole(4)), 2000 - 10 * disc(4)
    ),
}

CASES = PLACING | PLANES | ORDER | REPEATS | BODIES

"""Builds custom shapes in the form that a request holds them."""

import json
from cmath import rect
from math import isqrt, pi, radians


def polygon(*points, radius=None):
    """Each point is (x, y), or (x, y, radius)."""
    return {
        "points": [
            {"x_mm": x, "y_mm": y, "radius_mm": own[0] if own else radius} for x, y, *own in points
        ]
    }


def box(left, bottom, right, top, radius=None):
    return polygon((left, bottom), (right, bottom), (right, top), (left, top), radius=radius)


def circle(radius, x=0, y=0):
    """Returns a circle, drawn as a square whose corner radius is half its side."""
    return box(x - radius, y - radius, x + radius, y + radius, radius)


def disc(radius, x=0, y=0):
    """Returns a round solid, for `circles`."""
    return {"x_mm": x, "y_mm": y, "diameter_mm": 2 * radius}


def hole(radius, x=0, y=0):
    return disc(radius, x, y) | {"is_void": True}


def bulged(*points):
    """Each point is (x, y), or (x, y, bulge)."""
    return {"points": [{"x_mm": x, "y_mm": y, "bulge": sum(bulge)} for x, y, *bulge in points]}


def channel(x, y, angle=0):
    return {"x_mm": x, "y_mm": y, "angle_deg": angle}


def shape(*solids, voids=(), circles=(), channels=()):
    lists = {"solids": solids, "voids": voids, "circles": circles, "channels": channels}
    return {name: list(items) for name, items in lists.items()}


def placed(drawing, angle=0, offset=0j):
    """Returns the drawing turned about the origin, then moved."""

    def place(item):
        at = complex(item["x_mm"], item["y_mm"]) * rect(1, radians(angle)) + offset
        turned = {"angle_deg": item["angle_deg"] + angle} if "angle_deg" in item else {}
        return item | {"x_mm": at.real, "y_mm": at.imag} | turned

    def polygons(name):
        return [one | {"points": list(map(place, one["points"]))} for one in drawing[name]]

    others = {name: [place(one) for one in drawing[name]] for name in ("circles", "channels")}
    return drawing | shape(*polygons("solids"), voids=polygons("voids"), **others)


def to_decimals(drawing, digits):
    return json.loads(json.dumps(drawing), parse_float=lambda text: round(float(text), digits))


def i_beam(depth, width, web, flange, root):
    x, y, inner = width / 2, depth / 2, depth / 2 - flange
    half = [
        (x, -y),
        (x, -inner),
        (web / 2, -inner, root),
        (web / 2, inner, root),
        (x, inner),
        (x, y),
    ]
    return shape(polygon(*half, *((-x, -y, *radius) for x, y, *radius in half)))


IPE_200 = i_beam(200, 100, 5.6, 8.5, 12)
U_CHANNEL = shape(
    polygon((0, 0), (50, 0), (50, 8), (6, 8, 8), (6, 92, 8), (50, 92), (50, 100), (0, 100))
)
ANGLE = shape(polygon((0, 0), (60, 0), (60, 6), (6, 6), (6, 100), (0, 100)))
KEYED_SHAFT = shape(circles=[disc(10)], voids=[box(-3, 6.5, 3, 12, radius=0.4)])
LEVER = shape(
    bulged((0, -4), (40, -4, 1), (40, 4), (0, 4)), circles=[disc(9), hole(5), hole(2, 40)]
)
BRACKET = shape(
    box(0, 0, 40, 6, radius=1),
    polygon((0, 0), (6, 0), (6, 30, 2), (0, 30, 3)),
    voids=[circle(1.5, 3, 3)],
    channels=[channel(25, 3), channel(3, 18, 90)],
)


# Each shape below has about `count` points, and is hard to process in a different way.


def ring_of(count, radius_at):
    points = (rect(radius_at(i), 2 * pi * i / count) for i in range(count))
    return polygon(*((point.real, point.imag) for point in points))


def gear(count):
    """Has two long loops side by side."""
    size = count / 4
    teeth = ring_of(count // 2, lambda i: size + (i // 2 % 2))
    return shape(teeth, voids=[ring_of(count // 2, lambda _: size - 2)])


def comb(count):
    """Has long slanting edges, whose axis-aligned boxes all overlap."""
    teeth = count // 4
    tooth = ((1, teeth), (1, 2), (2, 2), (2, teeth))
    points = [(2 * i + x, y) for i in range(teeth - 1) for x, y in tooth]
    outline = polygon(
        (0, 0), (0, teeth), *points, (2 * teeth - 1, teeth), (2 * teeth - 1, 0), radius=0.25
    )
    return placed(shape(outline), 40)


def sieve(count):
    """Has many holes in one row."""
    holes = count // 4 - 1
    return shape(box(0, -3, 4 * holes + 4, 3), voids=[circle(1, 4 * i + 4) for i in range(holes)])


def scales(count):
    """Has many solids, each of which overlaps its neighbours."""
    across = isqrt(count // 4)
    corners = [(i % across * 2, i // across * 2 + i % 2 / 2) for i in range(count // 4)]
    return placed(shape(*(box(x, y, x + 3, y + 3) for x, y in corners)), 10)


def rack(count):
    """Has many holes, all in line with many teeth."""
    each = count // 8 - 1
    tooth = ((0, -2), (0, 2), (1, 2), (1, -2))
    teeth = [(4 * each + 4 + 2 * i + x, y) for i in range(each) for x, y in tooth]
    outline = polygon(
        (0, 3), (0, -4), (6 * each + 4, -4), *teeth[::-1], (4 * each + 2, -2), (4 * each + 2, 3)
    )
    return shape(outline, voids=[circle(1, 4 * i + 3) for i in range(each)])


def beads(count):
    """Has many circles, each of which overlaps its neighbours."""
    across = isqrt(count // 4)
    centres = [(i % across * 2, i // across * 2 + i % 2 / 2) for i in range(count // 4)]
    return placed(shape(circles=[disc(1.5, x, y) for x, y in centres]), 10)


LARGE = [gear, comb, sieve, scales, rack, beads]


def honeycomb(across, wall):
    pitch = 3**0.5 * 5 + wall
    centres = [
        complex(x + y % 2 / 2, y * 3**0.5 / 2) * pitch for x in range(across) for y in range(across)
    ]
    cell = [rect(5, radians(30 + 60 * i)) for i in range(6)]
    voids = [polygon(*(((at + to).real, (at + to).imag) for to in cell)) for at in centres]
    return shape(box(-7, -7, across * pitch + 3, across * pitch * 3**0.5 / 2), voids=voids)

"""Circles, arc sides and rounded polygons are combined as true arcs."""

import random
from cmath import phase, rect
from math import acos, asin, atan, pi, sqrt, tan

import numpy as np
import pytest
import shapely
from drawings import (
    LEVER,
    box,
    bulged,
    circle,
    disc,
    hole,
    placed,
    polygon,
    ring_of,
    shape,
    to_decimals,
)
from harness import failure
from shapes import polygon as region

SPANDREL = 1 - pi / 4  # Of a right angle, at a radius of 1.
PLATE = box(-25, -25, 25, 25)


def segment(radius, offset):
    """The area of a circle beyond a chord at this distance from its centre."""
    return radius**2 * acos(offset / radius) - offset * sqrt(radius**2 - offset**2)


def strip(radius, half_width):
    """The area of half a circle that is within this distance of its axis."""
    return half_width * sqrt(radius**2 - half_width**2) + radius**2 * asin(half_width / radius)


def two_holes(apart):
    return 2500 - 2 * 25 * pi + (2 * segment(5, apart / 2) if apart < 10 else 0)


HEXAGON = ring_of(6, lambda _: 10 / (sqrt(3) / 2))

# Each is the polygons, the circles as (radius, x, y, is_void), and the area.
WITH_CIRCLES = {
    "holes whose squares overlap": (
        shape(PLATE),
        [(5, 0, 0, True), (5, 8, 8, True)],
        two_holes(8 * sqrt(2)),
    ),
    "holes whose squares abut": (shape(PLATE), [(5, 0, 0, True), (5, 10, 6, True)], two_holes(11)),
    "holes that overlap": (shape(PLATE), [(5, 0, 0, True), (5, 3, 4, True)], two_holes(5)),
    "a shaft with a flat": (
        shape(voids=[box(7, -15, 15, 15)]),
        [(10, 0, 0, False)],
        100 * pi - segment(10, 7),
    ),
    "a flat flush with the square": (
        shape(voids=[box(7, -10, 10, 10)]),
        [(10, 0, 0, False)],
        100 * pi - segment(10, 7),
    ),
    "a keyway": (
        shape(voids=[box(-3, 6.5, 3, 12)]),
        [(10, 0, 0, False)],
        100 * pi - (strip(10, 3) - 6 * 6.5),
    ),
    "a key": (shape(box(-3, 0, 3, 13)), [(10, 0, 0, False)], 100 * pi + 6 * 13 - strip(10, 3)),
    "a hexagon with a wide bore": (shape(HEXAGON), [(9, 0, 0, True)], 200 * sqrt(3) - 81 * pi),
    "a notch": (shape(PLATE), [(5, 25, 0, True)], 2500 - 12.5 * pi),
    "a teardrop": (shape(box(0, 0, 10, 10)), [(10, 0, 0, False)], 75 * pi + 100),
    "a bar with a round end": (shape(box(0, -5, 40, 5)), [(5, 0, 0, False)], 400 + 12.5 * pi),
    "a disc that grazes from within": (shape(PLATE), [(25, 0, 0, False)], 2500),
}


def spelled(drawing, circles, spelling):
    drawing = {name: list(items) for name, items in drawing.items()}
    for radius, x, y, is_void in circles:
        if spelling == "circles":
            drawing["circles"].append(
                {"x_mm": x, "y_mm": y, "radius_mm": radius, "is_void": is_void}
            )
            continue
        halves = bulged((x - radius, y, 1), (x + radius, y, 1))
        figure = circle(radius, x, y) if spelling == "squares" else halves
        drawing["voids" if is_void else "solids"].append(figure)
    return drawing


@pytest.mark.parametrize("spelling", ["circles", "squares", "bulges"])
@pytest.mark.parametrize("name", WITH_CIRCLES)
def test_a_circle_is_a_circle_however_it_is_spelled(server, name, spelling):
    drawing, circles, area = WITH_CIRCLES[name]
    drawing = spelled(drawing, circles, spelling)
    if (name, spelling) == ("a disc that grazes from within", "squares"):
        assert failure(server.custom, drawing).rejection.violations[0].reason == "UNUSED_PARAMETER"
        return
    upright = server.custom(drawing)
    assert upright.report.section_area_mm2 == pytest.approx(area, rel=1e-12)
    counts = sorted(len(loop.bulge) for loop in upright.outline.loops)
    for angle in range(7, 360, 23):
        built = server.custom(to_decimals(placed(drawing, angle, 100 - 30j), 7))
        assert built.report.section_area_mm2 == pytest.approx(area, abs=1e-4)
        assert sorted(len(loop.bulge) for loop in built.outline.loops) == counts


def test_the_figures_of_a_plate_with_two_holes_and_of_a_shaft_with_a_flat():
    areas = (
        WITH_CIRCLES[name][2] for name in ("holes whose squares overlap", "a shaft with a flat")
    )
    assert [round(area, 3) for area in areas] == [2342.920, 284.609]


@pytest.mark.parametrize("bulge", [1e-3, 0.2, 1, 3, 500, -0.3])
def test_a_bulge_is_as_in_dxf_in_either_winding(server, bulge):
    angle = 4 * atan(abs(bulge))
    radius = 5 / rect(1, angle / 2).imag
    area = radius**2 / 2 * (angle - rect(1, angle).imag)
    for points in (
        [(0, 0, bulge), (10, 0), (5, 20)],
        [(10, 0, -bulge), (0, 0), (5, 20)],
        [(0, 0, bulge), (10, 0), (5, 20), (0, 0, bulge)],
    ):
        report = server.custom(shape(bulged(*points))).report
        assert report.section_area_mm2 == pytest.approx(100 + area * bulge / abs(bulge), rel=1e-8)


JOINTS = {
    "a stem under a flange": (
        shape(box(-20, 0, 20, 4), polygon((-2, 0, 3), (-2, -30), (2, -30), (2, 0, 3))),
        280 + 2 * 9 * SPANDREL,
    ),
    "a stem with a rounded foot too": (
        shape(box(-20, 0, 20, 4), box(-2, -30, 2, 0, radius=1.5)),
        280,
    ),
    "a stem beside a hole that cuts the flange's rounded corner": (
        shape(
            box(-20, 0, 20, 8, radius=4),
            polygon((-2, 0, 3), (-2, -30), (2, -30), (2, 0, 3)),
            voids=[box(16, -1, 21, 4)],
        ),
        440 + (2 * 9 - 3 * 16) * SPANDREL - 16,
    ),
    "the mouth of a notch": (
        shape(PLATE, voids=[polygon((-5, 25, 2), (-5, 15), (5, 15), (5, 25, 2))]),
        2400 - 2 * 4 * SPANDREL,
    ),
    "bars that share a corner": (
        shape(polygon((0, 0, 8), (30, 0), (30, 4), (0, 4)), box(0, 0, 4, 30)),
        224 - 64 * SPANDREL,
    ),
    "a bar that another lengthens": (
        shape(polygon((0, 0, 8), (30, 0), (30, 4), (0, 4)), box(0, 4, 4, 30)),
        224 - 64 * SPANDREL,
    ),
    "a bar that another overlaps, flush": (
        shape(polygon((0, 0, 5), (30, 0), (30, 6), (0, 6)), box(0, 3, 6, 30)),
        324 - 25 * SPANDREL,
    ),
    "a stem on a disc": (
        shape(polygon((-6, 8, 0), (6, 8, 0), (6, 30), (-6, 30)), circles=[disc(10)]),
        100 * pi + 12 * 22 - segment(10, 8),
    ),
}


@pytest.mark.parametrize("angle", [0, 31])
@pytest.mark.parametrize(("drawing", "area"), JOINTS.values(), ids=JOINTS)
def test_a_point_on_a_corner_that_figures_make_together_rounds_it(server, drawing, area, angle):
    assert server.custom(placed(drawing, angle)).report.section_area_mm2 == pytest.approx(area)


def test_a_rounded_corner_leaves_what_lies_in_it_alone(server):
    window = box(-10, -10, 10, 10, radius=9)
    area = 2500 - 400 + 4 * 81 * SPANDREL - 0.16 * pi
    in_the_corner = shape(PLATE, voids=[window], circles=[hole(0.4, 9.4, 9.4)])
    assert server.custom(in_the_corner).report.section_area_mm2 == pytest.approx(area)
    thin_tube = shape(box(-20, -15, 20, 15, 10), voids=[box(-19, -14, 19, 14, 9)])
    slit = thin_tube | {"voids": [*thin_tube["voids"], box(11, 0, 12, 30)]}
    lost = (strip(10, 2) - strip(10, 1) - strip(9, 2) + strip(9, 1)) / 2
    whole = 1200 - 38 * 28 - 4 * 19 * SPANDREL
    assert server.custom(thin_tube).report.section_area_mm2 == pytest.approx(whole)
    assert server.custom(slit).report.section_area_mm2 == pytest.approx(whole - lost)


CURVED = {
    "a lever": (LEVER, "fillet_mm", 1.5),
    "a lens": (shape(bulged((0, 0, 0.2), (30, 0, 0.5))), "corner_radius_mm", 2),
    "a half disc": (shape(bulged((0, 0, 1), (20, 0))), "corner_radius_mm", 4),
    "a crescent": (shape(circles=[disc(10), hole(9, 4)]), "corner_radius_mm", 1),
    "cusps": (shape(box(0, 0, 10, 10), circles=[hole(10, 10, 10)]), "corner_radius_mm", 0.5),
    "a figure of eight": (shape(circles=[disc(10), disc(4, 12)]), "fillet_mm", 20),
}


@pytest.mark.parametrize(("drawing", "name", "radius"), CURVED.values(), ids=CURVED)
def test_a_corner_beside_an_arc_becomes_a_tangent_arc(server, drawing, name, radius):
    sharp = region(server.custom(drawing).outline, 1e-7).exterior
    loop = server.custom(drawing, {name: radius}).outline.loops[0]
    starts = np.array(loop.x_mm) + 1j * np.array(loop.y_mm)
    chords, bulges = np.roll(starts, -1) - starts, np.array(loop.bulge)
    half_turns = np.exp(2j * np.arctan(bulges))
    assert np.angle(np.roll(chords / half_turns, -1) / (chords * half_turns)) == pytest.approx(
        0, abs=1e-9
    )

    def is_on_sharp(points):
        return sharp.distance(shapely.points(points.real, points.imag)) < 2e-7

    is_fillet = ~is_on_sharp(starts + chords * (1 - 1j * bulges) / 2)
    assert is_on_sharp(starts).all()
    assert is_fillet.sum() >= 2
    assert abs(chords[is_fillet] / 2 / half_turns[is_fillet].imag) == pytest.approx(radius)


@pytest.mark.parametrize(
    ("drawing", "limit"),
    [
        (CURVED["a half disc"][0], 5),  # The inscribed circle.
        (CURVED["a lens"][0], (3 + 7.5) / 2),
        (CURVED["cusps"][0], 10 * (3 - 2 * sqrt(2))),
    ],
)
def test_a_radius_beside_an_arc_has_a_true_limit(server, drawing, limit):
    (fault,) = failure(server.custom, drawing, {"corner_radius_mm": 50}).rejection.violations
    assert (fault.reason, fault.limit) == ("RADIUS_DOES_NOT_FIT", pytest.approx(limit, abs=1e-6))
    area = server.custom(drawing, {"corner_radius_mm": fault.limit}).report.section_area_mm2
    assert area == pytest.approx(pi * limit**2, rel=1e-4)


def test_a_radius_that_the_booleans_need_has_a_true_limit_too(server):
    def slot(radius):
        return shape(PLATE, voids=[box(15, -4, 27, 4, radius), box(14, -1, 16, 1)])

    faults = failure(server.custom, slot(7)).rejection.violations
    assert {(f.reason, f.limit) for f in faults} == {("RADIUS_DOES_NOT_FIT", 4)}
    assert server.custom(slot(4)).report.section_parts == 1


def arc_points(start, end, bulge):
    if not bulge:
        return [start]
    angle = 4 * atan(bulge)
    centre = (start + end) / 2 + 1j * (end - start) / 2 / tan(angle / 2)
    radius, first = abs(start - centre), phase(start - centre)
    return [start] + [centre + rect(radius, first + angle * i / 400) for i in range(1, 400)]


def random_figure(rng, grid):
    """Its kind, what a request holds of it, and the same for Shapely."""
    x, y, width, height = grid(0, 10), grid(0, 10), grid(2, 10), grid(2, 10)
    kind = rng.choice(["circle", "square", "box", "bulged"])
    if kind in ("circle", "square"):
        figure = disc(width / 2, x, y) if kind == "circle" else circle(width / 2, x, y)
        return kind, figure, shapely.Point(x, y).buffer(width / 2, quad_segs=256)
    if kind == "box":
        # Off the grid, so that no corner is a joint.
        x, y, radius = x + rng.random(), y + rng.random(), min(width, height) * rng.random() / 2
        core = shapely.box(x + radius, y + radius, x + width - radius, y + height - radius)
        truth = core.buffer(radius, quad_segs=256)
        return kind, box(x, y, x + width, y + height, radius), truth
    bulges = [rng.choice([0, 0, 1, tan(pi / 8), 0.2, -0.1]) for _ in range(4)]
    corners = [complex(x + width * a, y + height * b) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
    points = [p for i in range(4) for p in arc_points(corners[i], corners[i - 3], bulges[i])]
    figure = bulged(*((c.real, c.imag, b) for c, b in zip(corners, bulges, strict=True)))
    return kind, figure, shapely.Polygon([(p.real, p.imag) for p in points])


def shows_an_arc(rounded_box, boundary):
    sharp = shapely.Polygon([(point["x_mm"], point["y_mm"]) for point in rounded_box])
    radius = rounded_box[0]["radius_mm"]
    left, bottom, right, top = sharp.bounds
    centres = [
        (x, y) for x in (left + radius, right - radius) for y in (bottom + radius, top - radius)
    ]
    rounded = shapely.MultiPoint(centres).convex_hull.buffer(radius, quad_segs=256)
    arcs = rounded.boundary - sharp.boundary.buffer(1e-3)
    return (arcs & boundary.buffer(1e-4)).length > 0.02


def test_random_booleans_of_arcs_agree_with_shapely(server):
    rng, built = random.Random(17), 0
    for _ in range(300):
        grid = rng.choice([rng.randint, rng.uniform])
        drawing, truths = shape(), {False: [], True: []}
        for is_void in [False] * rng.randint(1, 3) + [True] * rng.randint(0, 2):
            kind, figure, truth = random_figure(rng, grid)
            if not truth.is_valid:
                break
            truths[is_void].append(truth)
            if kind == "circle":
                drawing["circles"].append(figure | {"is_void": is_void})
            else:
                drawing["voids" if is_void else "solids"].append(figure)
        if not truths[False]:
            continue
        truth = shapely.union_all(truths[False]) - shapely.union_all(
            [shapely.Polygon(), *truths[True]]
        )
        section = {"custom": placed(drawing, rng.choice([0, 17])), "params": {"min_wall_mm": 0.1}}
        (result,) = server.batch([section])
        fault = next(iter(result.rejection.violations), None)
        if fault is None:
            built += 1
            assert result.report.section_area_mm2 == pytest.approx(truth.area, abs=0.02), drawing
        elif fault.reason == "EMPTY_SECTION":
            assert truth.area < 0.01, drawing
        elif fault.reason == "UNUSED_PARAMETER":
            name, number = fault.parameter.split("]")[0].split("[")
            figure = drawing[name][int(number)]
            if name == "circles":
                figure = circle(figure["diameter_mm"] / 2, figure["x_mm"], figure["y_mm"])
            assert not shows_an_arc(figure["points"], truth.boundary), drawing
        else:
            # It is in pieces, or would be if it were a hair thinner, or has a wall that thin.
            assert fault.reason in ("SEVERAL_BODIES", "WALL_TOO_THIN"), drawing
            cores = [truth.buffer(-depth) for depth in (1e-4, 0.051)]
            loops = [len(shapely.get_rings(shapely.get_parts(one))) for one in (truth, *cores)]
            pieces = max(shapely.get_num_geometries(one) for one in (truth, *cores))
            assert pieces > 1 or len(set(loops)) > 1 or grid == rng.randint, drawing
    assert built > 120

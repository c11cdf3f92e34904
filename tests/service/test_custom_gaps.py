"""Solids that only just miss each other are joined, and a slit that a void cuts stays."""

import random
from math import pi, sqrt

import pytest
from drawings import box, bulged, disc, placed, polygon, shape, to_decimals
from harness import failure

# Bredt's formula for a thin tube is 4 A^2 t / s. A thick corner adds a few percent.
BREDT = 4 * (38 * 38) ** 2 * 2 / (4 * 38)


def four_plates(short):
    return shape(box(0, 0, 40, 2), box(0, 38, 40, 40), box(0, 2, 2, 38), box(38, 2, 40, 38 - short))


def corner_counts(built):
    return [len(loop.bulge) for loop in built.outline.loops]


@pytest.mark.parametrize("angle", [0, 33])
@pytest.mark.parametrize("short", [2e-6, 1e-4, 0.001, 0.01])
def test_four_plates_of_which_one_is_short_make_a_box(server, short, angle):
    built = server.custom(placed(four_plates(short), angle), analyze=True)
    assert corner_counts(built) == [4, 4]
    assert built.report.section_area_mm2 == pytest.approx(1600 - 36 * 36, abs=1e-5)
    assert built.analysis.torsion_constant_mm4 == pytest.approx(BREDT, rel=0.04)


@pytest.mark.parametrize(
    "drawing",
    [four_plates(0.011), four_plates(0) | {"voids": [box(37, 20, 41, 20.001)]}],
    ids=["a wider gap", "a void's slit"],
)
def test_a_slit_that_is_meant_stays(server, drawing):
    built = server.custom(drawing, analyze=True)
    assert len(built.outline.loops) == 1
    assert built.analysis.torsion_constant_mm4 == pytest.approx(4 * 38 * 2**3 / 3, rel=0.04)


def test_a_tiny_section_keeps_a_gap_of_a_thousandth_of_its_size(server):
    def pair(gap):
        return shape(box(0, 0, 0.5, 0.1), box(0.5 + gap, 0, 1, 0.1))

    assert corner_counts(server.custom(pair(0.0009))) == [4]
    assert failure(server.custom, pair(0.0011)).rejection.violations[0].reason == "SEVERAL_BODIES"


GAP = 0.004
MISSES = {
    "a stem": (shape(box(-20, 0, 20, 4), box(-2, -30, 2, -GAP)), 280, 8),
    "a slanting stem": (
        shape(box(-20, 0, 20, 4), polygon((GAP, -GAP), (10, -10), (14, -10), (4 + GAP, -GAP))),
        200,
        8,
    ),
    "a mitre": (
        shape(
            polygon((0, 0), (30, 0), (30, 4), (4, 4)),
            polygon((0, GAP), (4, 4 + GAP), (4, 30), (0, 30)),
        ),
        224,
        6,
    ),
    "plates that are offset": (shape(box(0, 0, 20, 4), box(10, 4 + GAP, 30, 8)), 160 - 10 * GAP, 8),
    "a wedge": (shape(box(0, 0, 20, 4), polygon((0, 4), (20, 4 + GAP), (20, 8), (0, 8))), 160, 4),
    "a block in a corner": (
        shape(box(0, 0, 20, 4), box(0, 4, 4, 20), box(4 + GAP, 4 + GAP, 20, 20)),
        400,
        4,
    ),
    "a disc in a cradle": (
        shape(
            bulged((-9, 0), (-9, -9), (9, -9), (9, 0), (5 + GAP, 0, -1), (-5 - GAP, 0)),
            circles=[disc(5)],
        ),
        162 + 12.5 * pi,
        7,
    ),
}


@pytest.mark.parametrize("angle", [0, 33])
@pytest.mark.parametrize(("drawing", "area", "corners"), MISSES.values(), ids=MISSES)
def test_a_joint_has_the_corners_that_it_would_without_the_gap(
    server, drawing, area, corners, angle
):
    built = server.custom(placed(drawing, angle))
    assert built.report.section_area_mm2 == pytest.approx(area, abs=1e-4)
    assert corner_counts(built) == [corners]


def test_radii_round_a_joint_across_a_gap(server):
    flange = box(-20, 0, 20, 4)
    own = shape(flange, polygon((-2, -GAP, 3), (-2, -30), (2, -30), (2, -GAP, 3)))
    for built in (server.custom(own), server.custom(MISSES["a stem"][0], {"fillet_mm": 3})):
        assert built.report.section_area_mm2 == pytest.approx(280 + 18 * (1 - pi / 4))


@pytest.mark.parametrize("y", [-0.01, -0.0001, 0.0001, 0.005, 0.01])
def test_a_point_that_is_a_hair_off_a_joint_rounds_it(server, y):
    stem = shape(box(-20, 0, 20, 4), polygon((-2, y, 3), (-2, -30), (2, -30), (2, y, 3)))
    assert server.custom(stem).report.section_area_mm2 == pytest.approx(280 + 18 * (1 - pi / 4))
    mouth = polygon((10, 10), (30, 10), (30, 20 + abs(y), 2), (10, 20 + abs(y), 2))
    notched = server.custom(shape(box(0, 0, 40, 20), voids=[mouth])).report
    assert notched.section_area_mm2 == pytest.approx(600 - 8 * (1 - pi / 4))


def test_a_lug_typed_to_two_decimals_is_filleted_to_its_boss(server):
    def area(y):
        lug = polygon((-4, y, 2), (4, y, 2), (4, 40), (-4, 40))
        return server.custom(shape(lug, circles=[disc(12.5)])).report.section_area_mm2

    filleted = shape(polygon((-4, 5), (4, 5), (4, 40), (-4, 40)), circles=[disc(12.5)])
    truth = server.custom(filleted, {"fillet_mm": 2}).report.section_area_mm2
    assert [area(y) for y in (11.84, sqrt(140.25), 11.843, 11.85)] == pytest.approx([truth] * 4)


def test_solids_that_overlap_keep_their_finest_detail(server):
    step = shape(box(0, 0, 20, 4), box(5, 1, 15, 4.005))
    assert server.custom(step).report.section_area_mm2 == pytest.approx(80.05, rel=1e-12)
    wedge = shape(box(0, 0, 20, 4), polygon((0, 4), (0, 3), (1, 4), (20, 4.5), (20, 8), (0, 8)))
    assert server.custom(wedge).report.section_area_mm2 == pytest.approx(160 - 4.75, rel=1e-12)


def test_a_gap_that_widens_is_joined_as_far_as_it_is_narrow(server):
    splayed = shape(box(0, 0, 20, 4), polygon((0, 4.002), (20, 4.018), (20, 8), (0, 8)))
    assert server.custom(splayed).report.section_area_mm2 == pytest.approx(160 - 10 * 0.014)


def test_plates_typed_to_three_decimals_make_a_closed_tube_at_any_angle(server):
    rng = random.Random(17)
    for _ in range(100):
        drawing = to_decimals(placed(four_plates(0), rng.uniform(0, 360)), 3)
        built = server.custom(drawing)
        assert len(built.outline.loops) == 2, drawing
        assert built.report.section_area_mm2 == pytest.approx(304, abs=300 * 0.0005 * sqrt(2))

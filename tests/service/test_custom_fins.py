"""The thinnest wall of a custom section counts its fins and necks."""

import random
from math import cos, pi, sqrt

import pytest
from drawings import IPE_200, box, bulged, circle, disc, hole, placed, polygon, ring_of, shape
from harness import failure

BLOCK = box(0, 0, 20, 10)
TUBE_WITH_FIN = shape(BLOCK, box(20, 5, 30, 5.1), voids=[box(2.5, 2.5, 17.5, 7.5)])


def notch(x, y, up):
    return polygon((x, y), (x - 3, y + 9 * up), (x + 3, y + 9 * up))


THINNEST = {
    "a fin on a tube": (TUBE_WITH_FIN, 0.1),
    "a fin in a bore": (
        shape(BLOCK, voids=[box(2, 2, 9.9, 8), box(10.1, 2, 18, 8), box(2, 6, 18, 8)]),
        0.2,
    ),
    "a fin with a round tip": (
        shape(BLOCK, bulged((20, 5), (30, 5, 1), (30, 5.4), (20, 5.4))),
        0.4,
    ),
    "a tapered fin": (shape(BLOCK, polygon((20, 4), (30, 4.9), (30, 5.1), (20, 6))), 0.2),
    "a spike": (shape(BLOCK, polygon((20, 4.9), (30, 5), (20, 5.1))), 0.2),
    "a neck between notches": (shape(BLOCK, voids=[notch(10, 5.2, 1), notch(10.3, 4.8, -1)]), 0.5),
    "a neck under a notch": (shape(BLOCK, voids=[notch(10, 1.25, 1)]), 1.25),
    "a neck between arcs": (shape(BLOCK, circles=[hole(6, 10, 11.2), hole(5, 10, -0.1)]), 0.3),
    "a neck under an arc": (shape(BLOCK, circles=[hole(6, 10, 6.7)]), 0.7),
    "the waist of two discs": (shape(circles=[disc(5), disc(5, 9.6)]), 2.8),
    "a split ring": (shape(circles=[disc(10), hole(9.4)], voids=[box(0, -1, 11, 1)]), 0.6),
    "a bar": (shape(BLOCK), 10),
    "a bar with rounded corners": (shape(box(0, 0, 20, 10, 0.2)), 10),
    "a bar with a chamfer": (shape(polygon((0.1, 0), (20, 0), (20, 10), (0, 10), (0, 0.1))), 10),
    "a bar with a slit": (shape(box(0, 0, 20, 30), voids=[box(-1, 12, 5, 12.1)]), 12),
    "a bar with a low pad": (shape(box(0, 0, 40, 4), box(19, 4, 21, 4.05)), 4),
    "a round bar": (shape(circles=[disc(7)]), 14),
    "a shaft with a flat": (shape(circle(10), voids=[box(7, -15, 15, 15)]), 17),
    "a hexagon": (shape(ring_of(6, lambda _: 10)), 10 * sqrt(3)),
    "a faceted round bar": (shape(ring_of(64, lambda _: 10)), 20 * cos(pi / 64)),
    "an I-beam": (IPE_200, 5.6),
}


@pytest.mark.parametrize("angle", [0, 33])
@pytest.mark.parametrize(("drawing", "thinnest"), THINNEST.values(), ids=THINNEST)
def test_the_report_has_the_thinnest_wall_fin_or_neck(server, drawing, thinnest, angle):
    report = server.custom(placed(drawing, angle)).report
    assert report.min_wall_actual_mm == pytest.approx(thinnest)


def test_the_tip_of_a_corner_is_no_wall(server):
    triangle = shape(ring_of(3, lambda _: 10))
    for radius in (0, 0.1):
        report = server.custom(triangle, {"corner_radius_mm": radius}).report
        assert not report.HasField("min_wall_actual_mm")


@pytest.mark.parametrize("teeth", [36, 37, 501, 2001])
@pytest.mark.parametrize("share", [0, 0.1])
def test_a_serrated_shaft_is_as_thick_as_its_root(server, teeth, share):
    depth = 9 * pi / teeth
    serrated = shape(ring_of(2 * teeth, lambda i: 9 + i % 2 * depth))
    radii = {"fillet_mm": share * depth, "corner_radius_mm": share * depth}
    assert server.custom(serrated, radii).report.min_wall_actual_mm == pytest.approx(18, rel=0.01)


def test_only_min_feature_mm_rejects_a_fin(server):
    built = server.custom(TUBE_WITH_FIN, {"min_wall_mm": 2.5})
    assert "min_feature_mm" not in {*built.resolved.params, *built.defaulted}
    (fault,) = failure(server.custom, TUBE_WITH_FIN, {"min_feature_mm": 0.4}).rejection.violations
    assert (fault.parameter, fault.reason, fault.limit) == ("solids[1]", "WALL_TOO_THIN", 0.4)
    assert (fault.value, fault.y_mm) == pytest.approx((0.1, 5.05))
    assert 20 <= fault.x_mm <= 30
    assert "min_feature_mm" in fault.message
    at_the_limit = server.custom(TUBE_WITH_FIN, {"min_feature_mm": 0.1})
    assert at_the_limit.resolved.params["min_feature_mm"] == 0.1


def test_a_fin_is_judged_though_a_wall_is_thinner(server):
    drawing = shape(BLOCK, box(20, 4, 30, 6), voids=[box(1, 1, 9, 9)])
    assert server.custom(drawing, {"min_feature_mm": 2}).report.min_wall_actual_mm == 1
    assert failure(server.custom, drawing, {"min_feature_mm": 3}).rejection.violations[0].value == 2


def test_the_thinnest_tooth_of_a_random_comb_is_found(server):
    rng = random.Random(17)
    for _ in range(100):
        widths = [rng.uniform(0.05, 3) for _ in range(rng.randint(1, 8))]
        teeth = [box(5 * i + 1, 3, 5 * i + 1 + w, rng.uniform(9, 20)) for i, w in enumerate(widths)]
        drawing = placed(shape(box(0, 0, 45, 4), *teeth), rng.uniform(0, 360))
        radii = {"fillet_mm": rng.choice([0, 0.4]), "corner_radius_mm": rng.choice([0, 0.02])}
        assert server.custom(drawing, radii).report.min_wall_actual_mm == pytest.approx(min(widths))

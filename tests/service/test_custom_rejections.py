"""Custom sections that are refused, each with the item at fault and the place."""

from math import hypot, inf, nan, sqrt

import pytest
from drawings import box, bulged, channel, circle, disc, hole, placed, polygon, ring_of, shape
from harness import api, failure

PLATE = box(0, 0, 40, 20)
BOW_TIE = polygon((2, 2), (8, 8), (8, 2), (2, 8))


def on_plate(*voids, channels=()):
    return shape(PLATE, voids=voids, channels=channels)


def only_fault(server, drawing, params=None, **fields):
    error = failure(server.custom_member, drawing, params, **fields)
    (fault,) = error.rejection.violations
    return fault


# The place must be within the box, given as left, bottom, right and top, or at the point.
FAULTS = {
    "a bow tie": (shape(PLATE, BOW_TIE), "solids[1]", "CROSSES_ITSELF", (5, 5)),
    "a void that is one": (on_plate(BOW_TIE), "voids[0]", "CROSSES_ITSELF", (5, 5)),
    "a polygon that touches itself": (
        shape(polygon((0, 0), (9, 0), (9, 9), (4, 0), (0, 9))),
        "solids[0]",
        "CROSSES_ITSELF",
        (4, 0),
    ),
    "points in a line": (shape(polygon((1, 1), (2, 2), (5, 5))), "solids[0]", "NO_AREA", (1, 1)),
    "two points": (on_plate(polygon((3, 4), (5, 6), (3, 4))), "voids[0]", "NO_AREA", (3, 4)),
    "a hair": (shape(box(1, 2, 50, 2 + 5e-7)), "solids[0]", "NO_AREA", (1, 2)),
    "nothing left": (
        on_plate(box(0, 0, 20, 20), box(20, -1, 41, 21)),
        "solids[0]",
        "EMPTY_SECTION",
        (0, 0),
    ),
    "a shared point": (shape(PLATE, box(40, 20, 45, 25)), "solids[1]", "SEVERAL_BODIES", (40, 20)),
    "a point on a side": (
        shape(polygon((9, 20), (12, 25), (6, 25)), PLATE),
        "solids[0]",
        "SEVERAL_BODIES",
        (9, 20),
    ),
    "a gap": (
        shape(PLATE, box(40.011, 5, 45, 9)),
        "solids[1]",
        "SEVERAL_BODIES",
        (40.011, 5, 40.011, 9),
    ),
    "a cut right through": (
        on_plate(box(30, -1, 31, 21)),
        "voids[0]",
        "SEVERAL_BODIES",
        (31, 0, 31, 20),
    ),
    "a void that touches the outline": (
        on_plate(polygon((9, 0), (12, 5), (6, 5))),
        "voids[0]",
        "WALL_TOO_THIN",
        (9, 0),
    ),
    "voids that share a point": (
        on_plate(box(2, 2, 6, 6), box(6, 6, 9, 9)),
        "voids[1]",
        "WALL_TOO_THIN",
        (6, 6),
    ),
    "a thin wall": (
        on_plate(box(2, 2, 6, 6), circle(2, 20, 17.5)),
        "voids[1]",
        "WALL_TOO_THIN",
        (19.999, 19.5, 20.001, 19.5),
    ),
    "a channel elsewhere": (
        on_plate(channels=[channel(20, 9), channel(20, 50)]),
        "channels[1]",
        "CHANNEL_OUTSIDE",
        (20, 50),
    ),
    "a channel that sticks out": (
        on_plate(channels=[channel(38, 9)]),
        "channels[0]",
        "CHANNEL_OUTSIDE",
        (40, 8.4, 40, 9.6),
    ),
    "a channel in a bore": (
        on_plate(box(2, 2, 38, 18), channels=[channel(20, 9)]),
        "channels[0]",
        "CHANNEL_OUTSIDE",
        (20, 9),
    ),
    "a bore in a channel": (
        on_plate(circle(0.1, 20, 9), channels=[channel(20, 9)]),
        "channels[0]",
        "CHANNEL_OUTSIDE",
        (19.9, 8.9, 20.1, 9.1),
    ),
    "a channel near the surface": (
        on_plate(channels=[channel(20, 1)]),
        "channels[0]",
        "WALL_TOO_THIN",
        (11.8, 0.496, 28.2, 0.496),
    ),
    "channels that cross": (
        on_plate(channels=[channel(20, 10), channel(20, 10, 90)]),
        "channels[1]",
        "WALL_TOO_THIN",
        (19.4, 9.4, 20.6, 10.6),
    ),
    "two radii on a corner": (
        shape(box(0, 0, 9, 9, 1), polygon((0, 0, 2), (20, 0), (0, 5))),
        "solids[1].points[0].radius_mm",
        "CONFLICT",
        (0, 0),
    ),
    "a radius on a straight side": (
        shape(polygon((0, 0), (12, 0, 3), (30, 0), (30, 9), (0, 9))),
        "solids[0].points[1].radius_mm",
        "UNUSED_PARAMETER",
        (12, 0),
    ),
    "a radius that another solid covers": (
        shape(PLATE, polygon((10, 4, 2), (20, 4), (20, 30), (10, 30))),
        "solids[1].points[0].radius_mm",
        "UNUSED_PARAMETER",
        (10, 4),
    ),
    "a radius where two solids are flush": (
        shape(PLATE, polygon((40, 0, 2), (50, 0), (50, 20), (40, 20)), box(30, 0, 45, 9)),
        "solids[1].points[0].radius_mm",
        "UNUSED_PARAMETER",
        (40, 0),
    ),
    "a radius that a void cuts off": (
        shape(polygon((0, 0, 2), (30, 0), (30, 9), (0, 9)), voids=[box(-1, -1, 5, 5)]),
        "solids[0].points[0].radius_mm",
        "UNUSED_PARAMETER",
        (0, 0),
    ),
    "a bulge on a repeated point": (
        shape(bulged((0, 0), (9, 0), (9, 9), (0, 0, 1))),
        "solids[0].points[3].bulge",
        "UNUSED_PARAMETER",
        (0, 0),
    ),
    "an arc that crosses the next side": (
        shape(bulged((0, 0, -0.9), (10, 0), (0, 6), (-3, 20), (-3, 0))),
        "solids[0]",
        "CROSSES_ITSELF",
        (3.1, 4.1, 3.2, 4.2),
    ),
    "a hole that grazes the outline": (
        shape(PLATE, circles=[hole(3, 9, 3)]),
        "circles[0]",
        "WALL_TOO_THIN",
        (9, 0),
    ),
    "a hole that grazes a disc": (
        shape(circles=[disc(4), hole(1, 3)]),
        "circles[1]",
        "WALL_TOO_THIN",
        (4, 0),
    ),
    "holes that graze": (
        shape(PLATE, circles=[hole(4, 10, 10), hole(1, 15, 10)]),
        "circles[1]",
        "WALL_TOO_THIN",
        (14, 10),
    ),
    "discs that graze": (
        shape(circles=[disc(5), disc(2.5, 4.5, 6)]),
        "circles[1]",
        "SEVERAL_BODIES",
        (3, 4),
    ),
    "a hole that lacks is_void": (
        shape(circles=[disc(20), disc(15, 1)]),
        "circles[1]",
        "UNUSED_PARAMETER",
        (1, 0),
    ),
    "a hole beside the section": (
        shape(PLATE, circles=[hole(2, 100, 10)]),
        "circles[0]",
        "UNUSED_PARAMETER",
        (100, 10),
    ),
    "a disc in a hole": (
        shape(circles=[hole(5), disc(2, 1, 1)]),
        "circles[1]",
        "EMPTY_SECTION",
        (1, 1),
    ),
    "a radius too large": (
        shape(polygon((0, 0), (9, 0, 5), (9, 4), (0, 4))),
        "solids[0].points[1].radius_mm",
        "RADIUS_DOES_NOT_FIT",
        (9, 0),
    ),
}


@pytest.mark.parametrize(("drawing", "path", "reason", "place"), FAULTS.values(), ids=FAULTS)
def test_a_fault_has_its_path_and_its_place(server, drawing, path, reason, place):
    error = failure(server.custom, drawing)
    (fault,) = error.rejection.violations
    assert (fault.parameter, fault.reason, error.fields) == (
        path,
        reason,
        [f"section.custom.{path}"],
    )
    left, bottom, right, top = (place * 2)[:4]
    assert left - 1e-5 <= fault.x_mm <= right + 1e-5
    assert bottom - 1e-5 <= fault.y_mm <= top + 1e-5
    assert fault.message.startswith(path)
    assert " at (" in fault.message

    moved = only_fault(server, placed(drawing, 33, 5000 - 70j))
    assert (moved.parameter, moved.reason) == (path, reason)


def test_a_thin_wall_is_measured_and_a_wall_at_the_limit_builds(server):
    drawing = on_plate(circle(2, 20, 17.5))
    fault = only_fault(server, drawing)
    assert (fault.value, fault.limit, fault.unit) == (pytest.approx(0.5), 0.8, "mm")
    report = server.custom(drawing, {"min_wall_mm": 0.5}).report
    assert report.min_wall_actual_mm == pytest.approx(0.5)


def test_radii_that_overrun_a_side_get_a_limit_that_builds(server):
    faults = failure(server.custom, shape(box(0, 0, 40, 10, 5.01))).rejection.violations
    assert [(f.parameter, f.reason, f.value, f.limit) for f in faults] == [
        (f"solids[0].points[{i}].radius_mm", "RADIUS_DOES_NOT_FIT", 5.01, pytest.approx(5))
        for i in range(4)
    ]
    assert "a 10 mm side" in faults[0].message
    mended = shape(polygon(*((f.x_mm, f.y_mm, f.limit) for f in faults)))
    assert round(server.custom(mended).report.section_area_mm2, 4) == 378.5398


def test_every_point_that_gives_a_corner_its_radius_is_named(server):
    def drawing(radius):
        return shape(
            polygon((0, 0, radius), (30, 0), (30, 4), (0, 4)),
            polygon((0, 0, radius), (4, 0), (4, 30), (0, 30)),
        )

    faults = failure(server.custom, drawing(40)).rejection.violations
    at_the_crotch = 4 * sqrt(2) / (sqrt(2) - 1)
    assert [(f.parameter, f.limit) for f in faults] == [
        (f"solids[{i}].points[0].radius_mm", pytest.approx(at_the_crotch)) for i in range(2)
    ]


ELL = polygon((0, 0), (30, 0), (30, 2), (2, 2), (2, 30), (0, 30))


@pytest.mark.parametrize(
    ("drawing", "name", "reason", "limit"),
    [
        (shape(box(0, 0, 40, 10)), "corner_radius_mm", "RADIUS_DOES_NOT_FIT", 5),
        (shape(ELL), "fillet_mm", "RADIUS_DOES_NOT_FIT", 28),
        # The arc is r - (r - 2) sqrt 2 from the bore's corner.
        (
            on_plate(box(2, 2, 38, 18, 0)),
            "corner_radius_mm",
            "WALL_TOO_THIN",
            (2 * sqrt(2) - 0.8) / (sqrt(2) - 1),
        ),
        # The same, from a corner of its own loop, and with no wall to keep.
        (
            shape(polygon((0, 0), (30, 0, 0), (30, 2, 0), (2, 2), (2, 30, 0), (0, 30, 0))),
            "corner_radius_mm",
            "RADIUS_DOES_NOT_FIT",
            2 * sqrt(2) / (sqrt(2) - 1),
        ),
    ],
)
@pytest.mark.parametrize("times", [1.2, 100])
def test_a_radius_has_a_true_limit(server, drawing, name, reason, limit, times):
    fault = only_fault(server, drawing, {name: limit * times})
    assert (fault.parameter, fault.reason) == (name, reason)
    assert fault.limit == pytest.approx(limit, abs=1e-3)
    assert fault.HasField("x_mm")
    assert server.custom(drawing, {name: fault.limit}).report.section_parts == 1
    assert only_fault(server, drawing, {name: fault.limit + 1e-3}).reason == reason


def test_a_radius_that_rounds_a_whole_bore_away_is_blamed(server):
    def drawing(radius):
        return shape(polygon((0, 0, radius), (99, 0), (99, 99), (0, 99)), voids=[circle(1, 4, 4)])

    fault = only_fault(server, drawing(90))
    assert (fault.parameter, fault.reason) == ("solids[0].points[0].radius_mm", "WALL_TOO_THIN")
    assert fault.limit - hypot(fault.limit - 4, fault.limit - 4) - 1 == pytest.approx(0.8, abs=1e-3)


def test_numbers_out_of_range_are_reported_together(server):
    drawing = shape(
        polygon((0, 0), (100001, 0), (9, nan), (0, 9, -1)),
        voids=[polygon()],
        channels=[channel(0, -2e5, inf)],
    )
    faults = failure(server.custom, drawing, {"fillet_mm": -1}).rejection.violations
    assert {f.parameter: (f.reason, f.limit) for f in faults} == {
        "fillet_mm": ("OUT_OF_RANGE", 0),
        "solids[0].points[1].x_mm": ("OUT_OF_RANGE", 100000),
        "solids[0].points[2].y_mm": ("NOT_FINITE", 0),
        "solids[0].points[3].radius_mm": ("OUT_OF_RANGE", 0),
        "voids[0]": ("NO_AREA", 0),
        "channels[0].y_mm": ("OUT_OF_RANGE", -100000),
        "channels[0].angle_deg": ("NOT_FINITE", 0),
    }
    assert server.custom(shape(box(-1e5, -1e5, 1e5, 1e5))).report.section_area_mm2 == 4e10
    assert server.metric("mechc_rejections_total", parameter="solids.points.x_mm") > 0


def test_a_circle_needs_one_size_and_an_arc_a_radius_that_can_be_placed(server):
    circles = [{"x_mm": nan, "radius_mm": 1}, {}, disc(1) | {"radius_mm": 1}, disc(0), disc(-1)]
    drawing = shape(bulged((0, 0, inf), (9, 0), (9, 9)), circles=circles)
    faults = failure(server.custom, drawing).rejection.violations
    assert {f.parameter: f.reason for f in faults} == {
        "solids[0].points[0].bulge": "NOT_FINITE",
        "circles[0].x_mm": "NOT_FINITE",
        "circles[1].diameter_mm": "MISSING",
        "circles[2].radius_mm": "CONFLICT",
        "circles[3].diameter_mm": "OUT_OF_RANGE",
        "circles[4].diameter_mm": "OUT_OF_RANGE",
    }
    fault = only_fault(server, shape(bulged((0, 0, 1e-5), (100, 0), (0, 9))))
    assert (fault.parameter, fault.reason) == ("solids[0].points[0].bulge", "OUT_OF_RANGE")
    assert "2500000 mm" in fault.message
    assert only_fault(server, shape(circles=[hole(1)])).reason == "MISSING"
    fault = only_fault(server, shape(PLATE, circles=[hole(1)] * 5000))
    assert (fault.parameter, fault.value, fault.limit) == ("circles", 20004, 20000)


@pytest.mark.parametrize("name", ["wall_mm", "edge_wall_mm", "web_mm"])
def test_a_wall_parameter_is_rejected_unless_it_has_its_default(server, name):
    fault = only_fault(server, shape(PLATE), {name: 2})
    assert (fault.parameter, fault.reason, fault.value) == (name, "UNUSED_PARAMETER", 2)
    plain = server.custom(shape(PLATE))
    assert name not in {*plain.resolved.params, *plain.defaulted}
    for stored in ({name: 1.2}, {name: 2, "min_wall_mm": 2}, {name: 1.2, "min_wall_mm": 2}):
        built = server.custom(shape(PLATE), stored)
        assert (built.report, name in built.resolved.params) == (plain.report, False)


def test_counts_have_limits(server):
    many_points = shape(ring_of(19997, lambda _: 999), voids=[circle(1)])
    many_channels = on_plate(channels=[channel(0, 0)] * 1001)
    faults = (only_fault(server, drawing) for drawing in (many_points, many_channels))
    assert [(f.parameter, f.reason, f.value, f.limit) for f in faults] == [
        ("voids[0].points", "OUT_OF_RANGE", 20001, 20000),
        ("channels", "OUT_OF_RANGE", 1001, 1000),
    ]


def test_a_lattice_of_too_many_crossings_is_refused(server):
    bars = [box(0, 2 * i, 5000, 2 * i + 1) for i in range(2500)]
    bars += [box(2 * i + 0.5, -1, 2 * i + 1, 5000) for i in range(2500)]
    fault = only_fault(server, shape(*bars))
    assert (fault.parameter, fault.reason) == ("solids", "TOO_INTRICATE")


def test_too_many_sides_at_one_point_are_refused(server):
    def fan(blades):
        rays = [polygon((0, 0), (2 * i, 500), (2 * i + 1, 500)) for i in range(blades)]
        return shape(box(-5, -5, 5, 5), *rays)

    assert server.custom(fan(100)).report.section_parts == 1
    fault = only_fault(server, fan(101))
    assert (fault.parameter, fault.reason, fault.x_mm) == ("solids", "TOO_INTRICATE", 0)


@pytest.mark.parametrize(
    ("section", "name", "reason"),
    [
        ({"profile": "Custom"}, "custom", "MISSING"),
        ({"custom": {"voids": [PLATE]}}, "solids", "MISSING"),
        ({"profile": "Y", "custom": shape(PLATE)}, "custom", "CONFLICT"),
        ({"family": "3x", "custom": shape(PLATE)}, "family", "WRONG_FAMILY"),
        ({"params": {"arm_mm": 30}, "custom": shape(PLATE)}, "arm_mm", "UNKNOWN_PARAMETER"),
    ],
)
def test_a_shape_goes_with_the_custom_profile_alone(server, section, name, reason):
    error = failure(server.stub.BuildSection, api.BuildSectionRequest(section=section))
    assert [(f.parameter, f.reason) for f in error.rejection.violations] == [(name, reason)]


def test_a_mesh_too_far_out_for_single_precision_is_refused(server):
    far = placed(shape(circle(5)), 0, 99000.1 + 0j)
    fault = only_fault(server, far, formats=["FORMAT_STEP", "FORMAT_STL"])
    assert (fault.parameter, fault.reason) == ("formats", "TOO_INTRICATE")
    assert "FORMAT_STL" in fault.message


def test_a_sliver_that_single_precision_turns_inside_out_is_refused(server):
    sliver = polygon((0, 1000), (20, 1000.00004), (10, 1000.000029))
    fault = only_fault(server, shape(sliver), formats=["FORMAT_STL"])
    assert (fault.parameter, fault.reason) == ("formats", "TOO_INTRICATE")

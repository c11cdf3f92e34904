"""Custom sections that build."""

import random
from cmath import rect
from math import pi, radians

import grpc
import numpy as np
import pytest
import shapely
from drawings import BRACKET, LARGE, box, channel, circle, comb, placed, polygon, shape, to_decimals
from harness import ALL_PROFILES, api, failure, wait_until
from shapes import polygon as region
from shapes import second_moments

CHANNEL_AREA = (15.875 + 0.5) * (0.508 + 0.5)


def corners(loop):
    return list(zip(loop.x_mm, loop.y_mm, strict=True))


def shortest_edge(outline):
    points = (np.array(loop.x_mm) + 1j * np.array(loop.y_mm) for loop in outline.loops)
    return min(abs(loop - np.roll(loop, 1)).min() for loop in points)


@pytest.mark.parametrize("radius", [5, 5 - 1e-10, 5 - 4e-7])
def test_radii_may_use_the_whole_of_a_side(server, radius):
    built = server.custom(shape(box(0, 0, 40, 10, radius)))
    assert round(built.report.section_area_mm2, 4) == 378.5398
    assert [bulge > 0 for bulge in built.outline.loops[0].bulge].count(False) == 2
    assert shortest_edge(built.outline) == pytest.approx(5 * 2**0.5)


def test_a_square_whose_corners_take_half_its_side_is_a_circle(server):
    report = server.custom(shape(circle(7, 3, -2))).report
    assert report.section_area_mm2 == pytest.approx(pi * 7**2, rel=1e-13)
    assert report.perimeter_mm == pytest.approx(2 * pi * 7, rel=1e-13)
    assert (report.ixx_mm4, report.iyy_mm4) == pytest.approx([pi * 7**4 / 4] * 2, rel=1e-13)
    assert (report.centroid_x_mm, report.centroid_y_mm) == pytest.approx((3, -2))
    assert report.min_wall_actual_mm == pytest.approx(14)
    assert (report.section_parts, report.strap_channels, report.extras) == (1, 0, {})


def test_a_radius_too_small_to_place_leaves_a_spike_sharp(server):
    spike = shape(polygon((99000, -69299.99998), (99000.1, -69299.9), (99000, -69300)))
    built = server.custom(spike, {"corner_radius_mm": 1e-13})
    assert built.report.section_area_mm2 == pytest.approx(2e-5 * 0.1 / 2, rel=1e-4)


def test_seven_decimals_keep_a_turned_circle_round_and_turned_bars_joined(server):
    tee = shape(box(-20, 0, 20, 4), box(-2, 4, 2, 30))
    for angle in range(1, 90):
        for drawing, count in ((shape(circle(7)), 4), (tee, 8)):
            (loop,) = server.custom(to_decimals(placed(drawing, angle), 7)).outline.loops
            assert len(loop.bulge) == count


@pytest.mark.parametrize("angle", [0, 30])
@pytest.mark.parametrize("gap", [0, 9e-7, -9e-7])
def test_solids_that_share_only_an_edge_merge(server, gap, angle):
    whole_edge = shape(box(0, 0, 10, 10), box(10 + gap, 0, 30, 10))
    part_of_one = shape(box(0, 0, 10, 10), box(10 + gap, 3, 30, 7))
    for drawing, area, count in ((whole_edge, 300, 4), (part_of_one, 180, 8)):
        built = server.custom(placed(drawing, angle))
        assert built.report.section_area_mm2 == pytest.approx(area, abs=1e-4)
        assert [len(loop.bulge) for loop in built.outline.loops] == [count]


def test_winding_a_closing_point_and_points_that_are_no_corners_change_nothing(server):
    points = [(0, 0), (30, 0), (30, 5), (5, 5), (5, 20), (0, 20)]
    padded = [(0, 0), (12, 0, 0), (30, 0), (30, 0), (30, 5e-7), *points[2:]]
    built = [
        server.custom(shape(polygon(*same)), {"fillet_mm": 2})
        for same in (points, points[::-1], [*points, points[0]], points[3:] + points[:3], padded)
    ]
    assert built[0].report.section_area_mm2 == pytest.approx(225 + 4 * (1 - pi / 4))
    assert all((one.report, one.outline) == (built[0].report, built[0].outline) for one in built)


def test_a_corner_takes_its_own_radius_or_else_that_of_its_kind(server):
    # The booleans make both concave corners.
    tee = shape(
        polygon((0, 0, 0), (30, 0, 3), (30, 8), (0, 8)),
        polygon((10, 4), (20, 4), (20, 30), (10, 30)),
    )
    report = server.custom(tee, {"corner_radius_mm": 1, "fillet_mm": 2}).report
    assert report.section_area_mm2 == pytest.approx(460 + (2 * 2**2 - 3**2 - 4) * (1 - pi / 4))


def test_voids_make_bores_and_notches_and_channels_take_the_straps_size(server):
    voids = [box(-5, 10, 5, 15), box(20, 10, 30, 20), box(25, 12, 35, 18), box(99, 0, 100, 1)]
    built = server.custom(shape(box(0, 0, 40, 30), voids=voids, channels=[channel(20, 3, 180)]))
    report = built.report
    assert report.section_area_mm2 == pytest.approx(1200 - 25 - 130 - CHANNEL_AREA)
    assert [(loop.role, len(loop.bulge)) for loop in built.outline.loops] == [
        (1, 8),
        (2, 8),
        (3, 4),
    ]
    assert report.min_wall_actual_mm == pytest.approx(3 - 1.008 / 2)
    assert report.strap_area_mm2 == pytest.approx(15.875 * 0.508)
    assert (report.strap_centroid_x_mm, report.strap_centroid_y_mm) == pytest.approx((20, 3))


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_a_catalogue_profile_drawn_by_its_corners_is_the_same_member(server, profile):
    loops = server.section(profile, {"fillet_mm": 0, "corner_radius_mm": 0}).outline.loops
    drawing = shape(polygon(*corners(loops[0])))
    for loop in loops[1:]:
        if loop.role == 2:
            drawing["voids"].append(polygon(*corners(loop)))
            continue
        points = np.array(loop.x_mm) + 1j * np.array(loop.y_mm)
        centre, along = points.mean(), max(np.diff(points), key=abs)
        drawing["channels"].append(channel(centre.real, centre.imag, np.angle(along, deg=True)))

    drawn = server.custom_member(drawing, {"fillet_mm": 1, "corner_radius_mm": 0.6})
    stock = server.member(profile)
    for field, value in stock.report.ListFields():
        if field.name != "extras":
            assert getattr(drawn.report, field.name) == pytest.approx(value), field.name
    assert drawn.member.mass_g == pytest.approx(stock.member.mass_g)
    assert drawn.member.bonded.ei_weak_n_mm2 == pytest.approx(stock.member.bonded.ei_weak_n_mm2)


def test_what_is_resolved_builds_the_same_again_and_so_does_a_batch(server):
    built = server.custom(BRACKET)
    assert (built.resolved.params["fillet_mm"], built.resolved.params["corner_radius_mm"]) == (0, 0)
    again = server.stub.BuildSection(api.BuildSectionRequest(section=built.resolved))
    assert (again.report, again.outline) == (built.report, built.outline)
    bad, good = server.batch([{"custom": shape()}, {"custom": BRACKET}])
    assert (bad.rejection.violations[0].parameter, good.report) == ("solids", built.report)


def random_polygon(rng, size):
    """On a coarse grid, so that sides and corners often coincide."""
    x, y = rng.randrange(8), rng.randrange(8)
    while True:
        points = [
            (x + rng.randrange(size), y + rng.randrange(size)) for _ in range(rng.randint(3, 5))
        ]
        if rng.random() < 0.5:
            points = shapely.box(*points[0], *points[1]).exterior.coords
        if shapely.Polygon(points).is_valid:
            return points


def test_random_booleans_agree_with_shapely(server):
    rng, outcomes = random.Random(6), set()
    for _ in range(600):
        solids = [random_polygon(rng, 12) for _ in range(rng.randint(1, 5))]
        voids = [random_polygon(rng, rng.choice([6, 6, 20])) for _ in range(rng.randint(0, 3))]
        union, taken = (shapely.union_all([*map(shapely.Polygon, p)]) for p in (solids, voids))
        truth = union - taken
        drawing = shape(*(polygon(*p) for p in solids), voids=[polygon(*p) for p in voids])
        drawing = placed(drawing, rng.choice([0, 17]))
        (result,) = server.batch([{"custom": drawing, "params": {"min_wall_mm": 0.1}}])
        reason = next((v.reason for v in result.rejection.violations), "built")
        outcomes.add(reason)

        # Shrunk a little, so that what rounding leaves joined at a point comes apart.
        bodies = shapely.get_num_geometries(truth.buffer(-1e-7, join_style="mitre"))
        if reason == "built":
            assert (bodies, result.report.section_area_mm2) == (1, pytest.approx(truth.area))
            polar = second_moments(
                shapely.orient_polygons(max(shapely.get_parts(truth), key=shapely.area))
            )[:2].sum()
            assert result.report.ixx_mm4 + result.report.iyy_mm4 == pytest.approx(polar)
        elif reason == "EMPTY_SECTION":
            assert truth.area < 1e-9
        elif reason == "SEVERAL_BODIES":
            assert bodies > 1, drawing
        else:
            loops = shapely.get_rings(shapely.get_parts(truth))
            walls = [a.distance(b) for i, a in enumerate(loops) for b in loops[:i]]
            neck = shapely.minimum_clearance(truth)
            assert (reason, min(walls, default=1) < 0.1 or neck < 1e-9) == ("WALL_TOO_THIN", True)
    assert outcomes == {"built", "EMPTY_SECTION", "SEVERAL_BODIES", "WALL_TOO_THIN"}


@pytest.mark.parametrize(("angle", "offset"), [(0, 99000 - 99000j), (90, 0j), (37.3, -500 + 20j)])
def test_moving_or_turning_changes_only_what_it_should(server, angle, offset):
    before, after = (
        server.custom_member(drawing, analyze=True)
        for drawing in (BRACKET, placed(BRACKET, angle, offset))
    )
    turn = rect(1, radians(angle))

    def same(name, of="report", **tolerance):
        old, new = (getattr(getattr(built, of), name) for built in (before, after))
        assert new == pytest.approx(old, **tolerance), name

    def follows(name, of="report", tolerance=1e-8):
        old, new = (
            complex(*(getattr(getattr(built, of), f"{name}_{axis}_mm") for axis in "xy"))
            for built in (before, after)
        )
        assert abs(new - (old * turn + offset)) < tolerance, name

    for name in (
        "section_area_mm2",
        "perimeter_mm",
        "min_wall_actual_mm",
        "i_major_mm4",
        "i_minor_mm4",
        "strap_area_mm2",
    ):
        same(name, rel=1e-9)
    follows("centroid")
    follows("strap_centroid")
    assert (
        after.report.principal_angle_deg - before.report.principal_angle_deg - angle + 1
    ) % 180 == pytest.approx(1)
    assert after.member.bonded.ei_weak_n_mm2 == pytest.approx(before.member.bonded.ei_weak_n_mm2)
    assert after.member.sliding.ei_strong_n_mm2 == pytest.approx(
        before.member.sliding.ei_strong_n_mm2
    )

    same("torsion_constant_mm4", of="analysis", rel=1e-3)
    same("warping_constant_mm6", of="analysis", rel=1e-3)
    follows("shear_centre", of="analysis", tolerance=0.005)
    old, new = (
        [b.analysis.plastic_modulus_x_mm3, b.analysis.plastic_modulus_y_mm3]
        for b in (before, after)
    )
    assert (new == pytest.approx(old[::-1] if angle else old, rel=1e-9)) == (angle % 90 == 0)


@pytest.mark.parametrize("draw", LARGE)
def test_the_largest_shapes_build(server, draw):
    built = server.custom(draw(20000))
    assert built.report.section_area_mm2 == pytest.approx(
        region(built.outline, 1e-4).area, rel=1e-4
    )


def test_a_thousand_channels_build(server):
    channels = [channel(10, 2 * i + 2) for i in range(1000)]
    report = server.custom(shape(box(0, 0, 20, 2002), channels=channels)).report
    assert report.section_area_mm2 == pytest.approx(20 * 2002 - 1000 * CHANNEL_AREA)
    assert report.min_wall_actual_mm == pytest.approx(2 - 1.008)


@pytest.mark.parametrize(
    "fields",
    [
        {"section": {"custom": shape(circle(1))}},
        {"section": {"drawing": {"content": b'<svg><circle r="9"/></svg>', "unit": "mm"}}},
        {"section": {"profile": "Y"}, "analyze": True},
    ],
    ids=["custom", "drawing", "analysis"],
)
def test_it_waits_for_a_job_thread_while_sections_flow(start_server, fields):
    slow = api.BatchBuildSectionsRequest(sections=[{"custom": comb(2000)}], analyze=True)
    with start_server("--job-threads=1", "--spare-lane=off") as server:
        ahead = server.stub.BatchBuildSections.future(slow)
        wait_until(
            lambda: (
                (server.metric("mechc_in_flight"), server.metric("mechc_job_queue_depth")) == (1, 0)
            )
        )
        behind = server.stub.BuildSection.future(api.BuildSectionRequest(**fields))
        wait_until(lambda: server.metric("mechc_job_queue_depth") == 1)
        assert server.section("Y").report.section_parts == 1
        ahead.cancel()
        assert behind.result().report.section_parts == 1


@pytest.mark.parametrize("analyze", [False, True])
def test_work_on_one_shape_stops_when_its_time_is_up(start_server, analyze):
    with start_server(f"--job-timeout={0.3 if analyze else 0.01}") as server:
        error = failure(server.custom, comb(2000 if analyze else 20000), analyze=analyze)
        assert (error.code, error.reason) == (grpc.StatusCode.DEADLINE_EXCEEDED, "JOB_TOO_LONG")

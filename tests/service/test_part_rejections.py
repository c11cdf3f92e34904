"""Nothing in an Intent fails silently, and each limit is true."""

import re

import grpc
import pytest
from harness import failure
from intents import box, cube, cylinder, entry, hole, intent, with_value

CUBE = cube(20, id="c")
DISC = entry("circle", "s", radius=5)
EXTRUDE = entry("extrude", profile="s", distance=5)
F0, F1, S0 = "features[0].params.", "features[1].params.", "sketches[0].params."
M0, M1, M2 = (f"modifiers[{i}].params." for i in range(3))


def pattern(target=None, id=None, **params):
    return entry("pattern", id, target, **params)


def polygon(*points):
    return entry("polygon", "s", points=list(points)), EXTRUDE


def circles(*offsets):
    sketches = [entry("circle", f"s{i}", radius=5, offset=at) for i, at in enumerate(offsets)]
    return *sketches, entry("loft", sections=[sketch["id"] for sketch in sketches])


def nested(depth):
    return [nested(depth - 1)] if depth else "top"


FAULTS = [
    (intent(), "features", "MISSING"),
    (intent(CUBE, schema_version=4), "schema_version", "OUT_OF_RANGE"),
    (intent(CUBE, extras="import os"), "extras", "EXTRAS_NOT_RUN"),
    (intent(entry("cube")), "features[0].kind", "UNKNOWN_KIND"),
    (intent(cube(1, colour="red")), F0 + "colour", "UNKNOWN_PARAMETER"),
    (intent(cube(1, Height=2)), F0 + "height", "CONFLICT"),
    (intent(entry("box", length=1, width=1)), F0 + "height", "MISSING"),
    (intent(box(1, 1, True)), F0 + "height", "BAD_VALUE"),
    (intent(box(1, 1, "5 deg")), F0 + "height", "BAD_VALUE"),
    (intent(box(1, 1, "1 / (2 - 2)")), F0 + "height", "DIVISION_BY_ZERO"),
    (intent(box(1, 1, "2 * tall")), F0 + "height", "UNKNOWN_NAME"),
    (intent(box(1, 1, "__import__('os')")), F0 + "height", "BAD_EXPRESSION"),
    (intent(box(1, 1, "1" + " + 1" * 200)), F0 + "height", "BAD_EXPRESSION"),
    (intent(box(1, 1, "WALL"), parameters={"wall": 1, "Wall": 2}), F0 + "height", "UNKNOWN_NAME"),
    (intent(cube(1, centered="maybe")), F0 + "centered", "BAD_VALUE"),
    (intent(cube(1, op="cut")), F0 + "op", "TOUCHES_NOTHING"),
    (intent(entry("sphere")), F0 + "radius", "MISSING"),
    (intent(entry("sphere", radius=1, diameter=2)), F0 + "diameter", "CONFLICT"),
    (intent(cylinder(1, 1, axis="up")), F0 + "axis", "BAD_VALUE"),
    (intent(CUBE, parameters={"a": (1, "ft")}), "parameters[0].unit", "BAD_VALUE"),
    (intent(CUBE, parameters={"a": "a + 1"}), "parameters[0].value", "UNKNOWN_NAME"),
    (intent(CUBE, parameters={"a": None}), "parameters[0].value", "MISSING"),
    (intent(CUBE, parameters={"a": 1, "b": ("a + 1", "in")}), "parameters[1].value", "AMBIGUOUS"),
    (intent(CUBE, CUBE), "features[1].id", "CONFLICT"),
    (intent(cube(1, id="x" * 257)), "features[0].id", "OUT_OF_RANGE"),
    (intent(EXTRUDE), F0 + "profile", "UNKNOWN_ID"),
    (intent(DISC, entry("loft", sections="s,t")), F0 + "sections", "UNKNOWN_ID"),
    (intent(CUBE, entry("circle")), S0 + "radius", "MISSING"),
    (
        intent(DISC, entry("extrude", profile="s", distance=1, direction="x")),
        F0 + "direction",
        "BAD_VALUE",
    ),
    (intent(DISC, entry("revolve", profile="s", axis="z")), F0 + "axis", "BAD_VALUE"),
    (intent(DISC, entry("revolve", profile="s", axis="x")), F0 + "profile", "CROSSES_ITSELF"),
    (intent(*circles(0, 0)), F0 + "sections[1]", "BAD_VALUE"),
    (intent(*circles(0, 9, 5)), F0 + "sections[2]", "CROSSES_ITSELF"),
    (intent(*polygon([0, 0], [9, 9], [9, 0], [0, 7])), S0 + "points", "CROSSES_ITSELF"),
    (intent(*polygon([0, 0], [1, 1], [2, 2])), S0 + "points", "BAD_VALUE"),
    (intent(*polygon([0, 0], [1, 1], [2])), S0 + "points[2]", "BAD_VALUE"),
    (intent(*polygon([0, 0], [9, 0], [0, 9], [0, 0, 1])), S0 + "points[3]", "CONFLICT"),
    (intent(entry("section", "s", profile="Z"), EXTRUDE), S0 + "profile", "BAD_VALUE"),
    (
        intent(entry("section", "s", profile="Y", side_mm=30), EXTRUDE),
        S0 + "side_mm",
        "UNKNOWN_PARAMETER",
    ),
    (intent(CUBE, hole(2, target="d")), "modifiers[0].target", "UNKNOWN_ID"),
    (intent(CUBE, hole(2, id="h"), hole(3, target="h")), "modifiers[1].target", "BAD_VALUE"),
    (intent(CUBE, pattern("p", "p", count=2, spacing=1)), "modifiers[0].target", "BAD_VALUE"),
    (intent(CUBE, entry("hole", diameter=2)), M0 + "depth", "MISSING"),
    (intent(CUBE, hole(2, depth=2, through=True)), M0 + "depth", "CONFLICT"),
    (intent(CUBE, hole(2, axis="x", face="top")), M0 + "face", "CONFLICT"),
    (intent(CUBE, hole(2, axis="-z", depth=2)), M0 + "axis", "AMBIGUOUS"),
    (intent(CUBE, hole(2, counterbore_depth=2)), M0 + "counterbore_diameter", "MISSING"),
    (intent(CUBE, hole(2, countersink_angle_deg=82)), M0 + "countersink_diameter", "MISSING"),
    (intent(CUBE, pattern(count=2.5, spacing=1)), M0 + "count", "NOT_WHOLE"),
    (intent(CUBE, entry("fillet", radius=1, edges="sharp")), M0 + "edges", "BAD_VALUE"),
    (
        intent(CUBE, entry("fillet", radius=1, edges=[{"near": [1]}])),
        M0 + "edges[0].near",
        "BAD_VALUE",
    ),
    (intent(CUBE, entry("fillet", radius=1, edges=nested(9))), M0 + "edges", "BAD_VALUE"),
    (intent(CUBE, entry("fillet", radius=1, edges=["top"] * 201)), M0 + "edges", "OUT_OF_RANGE"),
    (intent(*[cube(1)] * 1001), "features", "OUT_OF_RANGE"),
    (intent(CUBE, *[hole(1)] * 1000), "modifiers", "OUT_OF_RANGE"),
    # Only the kernel shows the rest.
    (intent(CUBE, hole(2, x=30)), "modifiers[0]", "TOUCHES_NOTHING"),
    (intent(CUBE, hole(2, x=11)), "modifiers[0]", "TOUCHES_NOTHING"),
    (intent(CUBE, hole(2), hole(2)), "modifiers[1]", "TOUCHES_NOTHING"),
    (intent(CUBE, hole(2), hole(4, depth=2)), "modifiers[1]", "TOUCHES_NOTHING"),
    (intent(CUBE, hole(2, x=5), hole(2, x=50), hole(2, x=-5)), "modifiers[1]", "TOUCHES_NOTHING"),
    (
        intent(CUBE, hole(2, id="h"), pattern("h", count=3, spacing=8)),
        "modifiers[1]",
        "TOUCHES_NOTHING",
    ),
    (
        intent(CUBE, hole(2, id="h"), pattern("h", count=3, step_deg=90)),
        "modifiers[1]",
        "TOUCHES_NOTHING",
    ),
    (intent(CUBE, pattern(count=2, step_deg=90)), "modifiers[0]", "TOUCHES_NOTHING"),
    (intent(CUBE, cube(20, x=20, op="cut")), "features[1]", "TOUCHES_NOTHING"),
    (
        intent(CUBE, cube(9, x=9, op="cut"), cube(2, x=9, op="cut")),
        "features[2]",
        "TOUCHES_NOTHING",
    ),
    (intent(CUBE, cube(20, op="cut")), "features[1]", "EMPTY_SOLID"),
    (intent(CUBE, cube(20, x=20, op="intersect")), "features[1]", "EMPTY_SOLID"),
    (intent(CUBE, hole(30)), "modifiers[0]", "EMPTY_SOLID"),
    (intent(CUBE, hole(4, x=8)), "modifiers[0]", "INVALID_SOLID"),
    (
        intent(CUBE, hole(10, target="c"), cube(4, x=20), cylinder(4, 5, x=8, op="cut")),
        "features[2]",
        "INVALID_SOLID",
    ),
    (intent(CUBE, entry("fillet", radius=1, edges="concave")), M0 + "edges", "TOUCHES_NOTHING"),
    (
        intent(CUBE, entry("fillet", radius=1), entry("chamfer", distance=0.1)),
        M1 + "edges",
        "TOUCHES_NOTHING",
    ),
    (
        intent(CUBE, entry("fillet", radius=1, edges={"near": [0, 0, 10]})),
        M0 + "edges",
        "AMBIGUOUS",
    ),
    (
        intent(entry("sphere", radius=5), entry("shell", thickness=1, open_face="top")),
        M0 + "open_face",
        "TOUCHES_NOTHING",
    ),
]


@pytest.mark.parametrize(
    ("part", "parameter", "reason"), FAULTS, ids=[f"{p} {r}" for _, p, r in FAULTS]
)
def test_it_names_the_place_and_the_reason(server, part, parameter, reason):
    error = failure(server.part, part)
    assert [(v.parameter, v.reason) for v in error.rejection.violations] == [(parameter, reason)]
    assert error.fields == ["intent." + parameter]
    assert parameter.rsplit(".", 1)[0] in error.message


def section(**params):
    return intent(entry("section", "s", profile="Y", **params), EXTRUDE)


@pytest.mark.parametrize(
    ("part", "parameter"),
    [
        (intent(box(1, 1, 0)), F0 + "height"),
        (intent(cube(1, x="200 m")), F0 + "x"),
        (
            intent(entry("rectangle", "s", width=9, height=4, corner_radius=3), EXTRUDE),
            S0 + "corner_radius",
        ),
        (intent(entry("slot", "s", length=3, width=4), EXTRUDE), S0 + "length"),
        (intent(*polygon([0, 0, 1], [10, 0, 9], [0, 10])), S0 + "points[1][2]"),
        (section(arm_mm=15), S0 + "arm_mm"),
        (section(grow=-1.5), S0 + "grow"),
        (section(grow=-3, loops="outer"), S0 + "grow"),
        (
            intent(CUBE, hole(4, counterbore_diameter=3, counterbore_depth=1)),
            M0 + "counterbore_diameter",
        ),
        (intent(CUBE, hole(4, depth=1, countersink_diameter=8)), M0 + "depth"),
        (
            intent(CUBE, hole(4, counterbore_diameter=6, counterbore_depth=25)),
            M0 + "counterbore_depth",
        ),
        (intent(cube(1, x=9), pattern(count=5, step_deg=90)), M0 + "count"),
    ],
)
def test_the_limit_is_true(server, part, parameter):
    (violation,) = failure(server.part, part).rejection.violations
    assert violation.parameter == parameter
    printed = float(re.search(r"at (?:least|most) (\S+)", violation.message)[1])
    for value in (violation.limit, printed):
        assert server.part(with_value(part, parameter, value)).report.volume_mm3 > 0
    past = violation.limit + (1e-5 if violation.value > violation.limit else -1e-5)
    (again,) = failure(server.part, with_value(part, parameter, past)).rejection.violations
    assert again.parameter == parameter


def test_copies_are_counted_through_patterns_of_patterns(server):
    grid = intent(
        CUBE,
        hole(1, id="h"),
        pattern("h", "row", count=50, spacing=2),
        pattern("row", count=201, spacing=2, axis="y"),
    )
    (violation,) = failure(server.part, grid).rejection.violations
    assert (violation.parameter, violation.limit) == (M2 + "count", 200)
    twice = intent(
        CUBE, pattern("c", count=50, spacing=30), pattern(count=201, spacing=30, axis="y")
    )
    (violation,) = failure(server.part, twice).rejection.violations
    assert (violation.parameter, violation.limit) == (M1 + "count", 200)


def cup(thickness):
    return intent(cylinder(40, 10), entry("shell", thickness=thickness, open_face="top"))


HOLLOW = cube(20), cube(18, op="cut")


@pytest.mark.parametrize(
    ("part", "parameter", "true_limit"),
    [
        (intent(CUBE, entry("fillet", radius=11)), M0 + "radius", 10),
        (intent(CUBE, entry("chamfer", distance=1000)), M0 + "distance", 10),
        (cup(10), M0 + "thickness", 10),
        (cup(12), M0 + "thickness", 10),
        (intent(CUBE, entry("shell", thickness=12, open_face="none")), M0 + "thickness", 10),
        # The kernel calls this one valid, though the chamfer passes through the cavity's edge.
        (
            intent(*HOLLOW, entry("chamfer", distance=3, edges={"near": [10, 10, 0]})),
            M0 + "distance",
            2,
        ),
    ],
)
def test_what_the_kernel_cannot_make_has_a_limit_that_builds(server, part, parameter, true_limit):
    (violation,) = failure(server.part, part).rejection.violations
    assert (violation.parameter, violation.reason) == (parameter, "CANNOT_BE_MADE")
    assert 0.95 * true_limit < violation.limit <= true_limit
    assert f"at most {violation.limit:g} mm" in violation.message
    assert server.part(with_value(part, parameter, violation.limit)).report.solid_count == 1


def test_an_ambiguous_selector_lists_points_that_each_settle_it(server):
    def rounded(point):
        return intent(CUBE, entry("fillet", radius=1, edges={"near": point}))

    _, *points = re.findall(
        r"\[(\S+), (\S+), (\S+)\]", failure(server.part, rounded([0, 0, 10])).message
    )
    assert len(points) == 4
    assert all(len(server.part(rounded(list(point))).report.faces) == 7 for point in points)


@pytest.mark.parametrize(
    ("overrides", "reason"),
    [
        ({"sise": 1}, "UNKNOWN_PARAMETER"),
        ({"spare": 1}, "UNUSED_PARAMETER"),
        ({"size": "NaN"}, "NOT_FINITE"),
        ({"size": 1, "SIZE": 2}, "CONFLICT"),
    ],
)
def test_overrides_are_checked(server, overrides, reason):
    part = intent(cube("size"), parameters={"size": 5, "spare": 1})
    (violation,) = failure(server.part, part, overrides=overrides).rejection.violations
    assert (violation.parameter, violation.reason) == ("overrides." + next(iter(overrides)), reason)
    assert reason != "UNKNOWN_PARAMETER" or violation.allowed[0] == "size"


def test_faults_come_together_and_fit_the_trailers(server):
    names = {"\x01" * 250 + str(i): 1 for i in range(400)}
    part = intent(*[cube("nope", **{"\x02" * 99: 1})] * 400, parameters=names)
    rejection = failure(server.part, part).rejection
    assert len(rejection.violations) + rejection.omitted_count == 1600


@pytest.mark.parametrize("formats", [["FORMAT_DXF"], ["FORMAT_SVG"]])
def test_a_part_has_no_flat_formats(server, formats):
    error = failure(server.part, intent(CUBE), formats=formats)
    assert (error.reason, error.fields) == ("UNSUPPORTED_FORMAT", ["formats"])


def test_labels_hold_no_index_and_none_of_the_callers_text(start_server):
    with start_server() as server:
        part = intent(cube("secret", secret=1), entry("fillet", radius=1, edges=[["secret"]]))
        failure(server.part, part)
        failure(server.part, intent(CUBE, parameters={"secret": 1}), overrides={"secret": 2})
        labels = {
            s.labels["parameter"] for s in server.scrape() if s.name == "mechc_rejections_total"
        }
    sizes = {f"features.params.{name}" for name in ("length", "width", "height")}
    assert labels == {"other", "overrides", "modifiers.params.edges", *sizes}


def test_a_fault_in_the_plan_needs_no_worker(start_server):
    with start_server("--workers", 0) as server:
        assert failure(server.part, intent(EXTRUDE)).reason == "UNKNOWN_ID"
        assert failure(server.part, intent(CUBE)).code == grpc.StatusCode.UNAVAILABLE


def test_a_blend_does_not_swallow_a_hole_that_stands_in_its_way(server):
    """The kernel would drop the hole, and call that valid."""
    bevel = entry("chamfer", edges={"near": [11, 5, 11]}, distance=6)
    part = intent(CUBE, hole(1, x=8, y=0, depth=3), bevel)
    (violation,) = failure(server.part, part).rejection.violations
    assert (violation.reason, violation.limit) == ("CANNOT_BE_MADE", pytest.approx(1.5, abs=0.02))

"""Nothing in an Intent's steps fails silently, and each limit is true."""

from itertools import chain

import grpc
import pytest
from harness import failure
from intents import cube, cylinder, entry, hole, intent, on, steps, turn, with_value
from step_cases import TILTED, combine, extrude, loft, mirror, move, pattern

CUBE = cube(20, id="c")
TOOL = on("tool", cube(10, x=10))
DISC = entry("circle", radius=5)
P0, P1, P2, P3 = (f"steps[{i}].params." for i in range(4))
PLANE = P0 + "profile.params.plane"


def turned(rotate):
    return steps(cube(1, rotate=rotate))


def disc_on(plane, **params):
    return entry("circle", radius=5, plane=plane, **params)


def rod_on(plane, **params):
    return steps(extrude(disc_on(plane), 5, **params))


# The JSON Schema refuses these too.
MISSHAPEN = [
    (steps(entry("cube")), "steps[0].kind", "UNKNOWN_KIND"),
    (steps() | {"steps": [DISC]}, "steps[0].kind", "UNKNOWN_KIND"),
    (intent(CUBE, mirror(plane="yz")), "features[1].kind", "UNKNOWN_KIND"),
    (intent(CUBE, pattern("c", count=2, spacing=1)), "modifiers[0].params.of", "UNKNOWN_PARAMETER"),
    (steps(cube(1), schema_version=4), "schema_version", "OUT_OF_RANGE"),
    (steps(cube(1, body="lid")), P0 + "body", "UNKNOWN_PARAMETER"),
    (turned(90), P0 + "rotate", "BAD_VALUE"),
    (turned([turn("z", 90), "x"]), P0 + "rotate[1]", "BAD_VALUE"),
    (turned({"axis": "z"}), P0 + "rotate.angle_deg", "MISSING"),
    (turned({"angle_deg": 90}), P0 + "rotate.axis", "MISSING"),
    (turned(turn("z", 90) | {"centre": [0, 0, 0]}), P0 + "rotate.centre", "UNKNOWN_PARAMETER"),
    (turned(turn([0, 1], 90)), P0 + "rotate.axis", "BAD_VALUE"),
    (turned([turn("z", 90, [1, 2])]), P0 + "rotate[0].about", "BAD_VALUE"),
    (turned(turn("z", 90, [1, 2, True])), P0 + "rotate.about[2]", "BAD_VALUE"),
    (rod_on("zx"), PLANE, "BAD_VALUE"),
    (rod_on([0, 0, 1]), PLANE, "BAD_VALUE"),
    (rod_on({"origin": [0, 0, 1]}), PLANE + ".normal", "MISSING"),
    (rod_on(TILTED | {"v": [1, 0, 0]}), PLANE + ".v", "UNKNOWN_PARAMETER"),
    (steps(extrude(7, 5)), P0 + "profile", "BAD_VALUE"),
    (steps(extrude(cube(1), 5)), P0 + "profile.kind", "UNKNOWN_KIND"),
    (steps(extrude(entry("circle"), 5)), P0 + "profile.params.radius", "MISSING"),
    (steps(extrude(DISC | {"plane": "xz"}, 5)), P0 + "profile.plane", "UNKNOWN_PARAMETER"),
    (steps(loft(DISC)), P0 + "sections", "OUT_OF_RANGE"),
    (steps(loft(DISC, entry("circle", offset=5))), P0 + "sections[1].params.radius", "MISSING"),
    (steps(CUBE, entry("combine")), P1 + "tool", "MISSING"),
    (steps(CUBE, *TOOL, combine(["tool"])), P2 + "tool", "BAD_VALUE"),
    (steps(CUBE, *TOOL, combine("tool", op="xor")), P2 + "op", "BAD_VALUE"),
    (steps(CUBE, *TOOL, combine("tool", keep="maybe")), P2 + "keep", "BAD_VALUE"),
    (steps(CUBE, move(x=1, op="cut")), P1 + "op", "UNKNOWN_PARAMETER"),
    (steps(CUBE, entry("mirror", of=[])), P1 + "of", "OUT_OF_RANGE"),
    (steps(CUBE, mirror(["c", 0])), P1 + "of[1]", "BAD_VALUE"),
    (steps(CUBE, pattern("c", count=2)), P1 + "spacing", "MISSING"),
    (steps(CUBE, pattern("c", count=2, spacing=1, step_deg=9)), P1 + "step_deg", "CONFLICT"),
    (steps(CUBE, pattern("c", at=[])), P1 + "at", "OUT_OF_RANGE"),
    (steps(CUBE, pattern("c", at=[[1, 2]])), P1 + "at[0]", "BAD_VALUE"),
]

# These need no kernel.
MEANINGLESS = [
    (steps(), "steps", "MISSING"),
    (steps(CUBE, features=[cube(1)]), "steps", "CONFLICT"),
    (steps(CUBE, modifiers=[hole(1)]), "steps", "CONFLICT"),
    (steps(CUBE, CUBE), "steps[1].id", "CONFLICT"),
    (steps(cube(1, op="cut")), P0 + "op", "TOUCHES_NOTHING"),
    (steps(hole(1)), "steps[0].body", "UNKNOWN_ID"),
    (steps(*TOOL, hole(1)), "steps[1].body", "UNKNOWN_ID"),
    (steps(CUBE, *on("lid", move(x=1))), "steps[1].body", "UNKNOWN_ID"),
    (steps(CUBE, *on("lid", cube(1, op="cut"))), "steps[1].body", "UNKNOWN_ID"),
    (steps(CUBE, *on("lid", mirror())), "steps[1].body", "UNKNOWN_ID"),
    (steps(CUBE, hole(1, id="h"), *on("lid", mirror("h"))), "steps[2].body", "UNKNOWN_ID"),
    (steps(CUBE, *TOOL, combine("tool"), *on("tool", hole(1))), "steps[3].body", "UNKNOWN_ID"),
    (steps(CUBE, combine("tool"), *TOOL), P1 + "tool", "UNKNOWN_ID"),
    (steps(CUBE, *TOOL, combine("tool"), combine("tool")), P3 + "tool", "UNKNOWN_ID"),
    (steps(CUBE, combine("main")), P1 + "tool", "CONFLICT"),
    (steps(CUBE, move()), P1 + "x", "MISSING"),
    (turned(turn([0, 0, 0], 90)), P0 + "rotate.axis", "BAD_VALUE"),
    (turned(turn("z", "5 mm")), P0 + "rotate.angle_deg", "BAD_VALUE"),
    (turned(turn([0, "tall", 1], 90)), P0 + "rotate.axis[1]", "UNKNOWN_NAME"),
    (steps(cylinder(1, 1, axis=[0, 0, 0])), P0 + "axis", "BAD_VALUE"),
    (rod_on({"normal": [0, 0, 0]}), PLANE + ".normal", "BAD_VALUE"),
    (rod_on(TILTED | {"u": [0, 6, -8]}), PLANE + ".u", "BAD_VALUE"),
    (rod_on(TILTED, direction=[5, 4, 3]), P0 + "direction", "BAD_VALUE"),
    (steps(extrude("s", 5)), P0 + "profile", "UNKNOWN_ID"),
    (steps(entry("revolve", profile=disc_on(TILTED, u=9), axis="z")), P0 + "axis", "BAD_VALUE"),
    (
        steps(entry("revolve", profile=disc_on(TILTED, u=4), axis=[0, 4, 3])),
        P0 + "profile",
        "CROSSES_ITSELF",
    ),
    (
        steps(
            entry("revolve", profile=disc_on(TILTED | {"origin": [-9, 0, 0]}, u=9), axis=[0, 4, 3])
        ),
        P0 + "profile",
        "CROSSES_ITSELF",
    ),
    (
        steps(loft(disc_on(TILTED, offset=5), disc_on({"normal": [0, 3, -4]}, offset=-5))),
        P0 + "sections[1]",
        "BAD_VALUE",
    ),
    (
        steps(loft(DISC, disc_on("xy", offset=9), disc_on({"normal": "-z"}, offset=-5))),
        P0 + "sections[2]",
        "CROSSES_ITSELF",
    ),
    (steps(CUBE, hole(2, axis=[1, 0, 1], start=0)), P1 + "start", "CONFLICT"),
    (steps(CUBE, hole(2, axis=[1, 0, 1], face=[1, 1, 0])), P1 + "face", "CONFLICT"),
    (steps(CUBE, hole(2, axis=[1, 0, -1], depth=2)), P1 + "axis", "AMBIGUOUS"),
    (steps(CUBE, mirror("d")), P1 + "of", "UNKNOWN_ID"),
    (steps(CUBE, mirror("m", "m")), P1 + "of", "UNKNOWN_ID"),
    (steps(CUBE, mirror(["c", "h"]), hole(1, id="h")), P1 + "of[1]", "UNKNOWN_ID"),
    (steps(CUBE, mirror(["c", "C"])), P1 + "of[1]", "CONFLICT"),
    (steps(CUBE, entry("fillet", "f", radius=1), mirror("f")), P2 + "of", "BAD_VALUE"),
    (steps(CUBE, *TOOL, combine("tool", id="k"), mirror("k")), P3 + "of", "BAD_VALUE"),
    (steps(CUBE, *TOOL, mirror("tool")), P2 + "of", "UNKNOWN_ID"),
    (steps(CUBE, combine("c")), P1 + "tool", "UNKNOWN_ID"),
    (steps(CUBE, move(x=30), mirror("c")), P2 + "of", "AMBIGUOUS"),
    (
        steps(CUBE, *on("tool", cube(4, id="k", x=9)), combine("tool", op="cut"), mirror("k")),
        P3 + "of",
        "AMBIGUOUS",
    ),
    (steps(CUBE, mirror(plane={"normal": [0, 0, 0]})), P1 + "plane.normal", "BAD_VALUE"),
    (steps(CUBE, pattern("c", spacing=1)), P1 + "count", "MISSING"),
    (steps(CUBE, pattern("c", at=[[1, 0, 0]], count=2)), P1 + "count", "CONFLICT"),
    (steps(CUBE, pattern("c", at=[[1, 0, 0]], axis="x")), P1 + "axis", "CONFLICT"),
    (steps(CUBE, pattern("c", at=[[0, 0, 0]])), P1 + "at[0]", "CONFLICT"),
    (steps(CUBE, pattern("c", at=[[1, 0, 0], [1, 0, 0]])), P1 + "at[1]", "CONFLICT"),
    (steps(CUBE, pattern("c", count=2, spacing=1, about=[1, 0, 0])), P1 + "about", "CONFLICT"),
]

# Only the kernel shows these.
UNBUILDABLE = [
    (steps(CUBE, cube(2, x=30, op="cut")), "steps[1]", "TOUCHES_NOTHING"),
    (steps(CUBE, move(x=50), cube(2, op="cut")), "steps[2]", "TOUCHES_NOTHING"),
    (steps(CUBE, *on("b", cube(2, x=30)), combine("b", op="cut")), "steps[2]", "TOUCHES_NOTHING"),
    (steps(CUBE, *on("b", cube(30)), combine("b", op="cut")), "steps[2]", "EMPTY_SOLID"),
    (steps(CUBE, *on("b", cube(2, x=30)), combine("b", op="intersect")), "steps[2]", "EMPTY_SOLID"),
    (steps(CUBE, cube(30, op="cut"), cube(1)), "steps[1]", "EMPTY_SOLID"),
    (steps(CUBE, *on("b", cube(2, x=30)), hole(1, x=30)), "steps[2]", "TOUCHES_NOTHING"),
    (steps(CUBE, hole(2, axis=[1, 0, 1], y=30)), "steps[1]", "TOUCHES_NOTHING"),
    (steps(CUBE, mirror(plane="yz")), "steps[1]", "TOUCHES_NOTHING"),
    (steps(CUBE, cube(4, id="t", z=12), mirror("t", plane="yz")), "steps[2]", "TOUCHES_NOTHING"),
    (steps(CUBE, hole(2, id="h"), mirror("h", plane="yz")), "steps[2]", "TOUCHES_NOTHING"),
    (
        steps(CUBE, hole(2, id="h"), mirror("h", plane="yz", offset=9)),
        "steps[2]",
        "TOUCHES_NOTHING",
    ),
    (
        steps(CUBE, hole(2, id="h"), pattern("h", at=[[5, 0, 0], [50, 0, 0]])),
        "steps[2]",
        "TOUCHES_NOTHING",
    ),
    (
        steps(CUBE, cube(4, id="n", x=9, op="cut"), hole(2), mirror("n", plane="yz", offset=30)),
        "steps[3]",
        "TOUCHES_NOTHING",
    ),
    # The two holes touch along a line. The faces of a copy name its original.
    (steps(CUBE, hole(4, id="h", x=2), mirror("h", plane="yz")), "steps[1]", "INVALID_SOLID"),
    (
        steps(cube(20, rotate=turn("x", 30)), entry("shell", thickness=1, open_face="top")),
        P1 + "open_face",
        "TOUCHES_NOTHING",
    ),
    (
        steps(CUBE, move(rotate=turn("x", 30)), entry("fillet", radius=1, edges="parallel_z")),
        P2 + "edges",
        "TOUCHES_NOTHING",
    ),
]


def each_of(faults):
    ids = [f"{parameter} {reason}" for _, parameter, reason in faults]
    return pytest.mark.parametrize(("part", "parameter", "reason"), faults, ids=ids)


def check_rejected(server, part, parameter, reason):
    error = failure(server.part, part)
    assert [(v.parameter, v.reason) for v in error.rejection.violations] == [(parameter, reason)]
    assert error.fields == ["intent." + parameter]
    assert parameter.rsplit(".", 1)[0] in error.message


@each_of(MISSHAPEN)
def test_the_schema_and_the_service_refuse_it(without_workers, validator, part, parameter, reason):
    check_rejected(without_workers, part, parameter, reason)
    assert not validator.is_valid(part)


@each_of(MEANINGLESS)
def test_it_is_rejected_with_no_worker(without_workers, part, parameter, reason):
    check_rejected(without_workers, part, parameter, reason)


@each_of(UNBUILDABLE)
def test_the_kernel_names_the_step(server, part, parameter, reason):
    check_rejected(server, part, parameter, reason)


def test_the_schema_asks_for_steps_or_features(validator):
    assert not validator.is_valid({"name": "nothing"})
    assert not validator.is_valid({"steps": [CUBE, hole(1, target="c")]})


def test_all_the_faults_come_together(server):
    part = steps(cube(1, x="far"), hole(0), combine("lid"), mirror("boss"), hole(1))
    named = [violation.parameter for violation in failure(server.part, part).rejection.violations]
    assert named == [P0 + "x", P1 + "diameter", P2 + "tool", P3 + "of"]


@pytest.mark.parametrize(
    ("last", "meant"),
    [(combine("toll"), "tool"), (*on("toll", hole(1)), "tool"), (mirror("cc"), "c")],
)
def test_a_misspelt_name_is_offered_the_nearest(server, last, meant):
    (violation,) = failure(server.part, steps(CUBE, *TOOL, last)).rejection.violations
    assert violation.allowed[0] == meant


def test_a_body_that_was_used_up_says_by_what(server):
    message = failure(server.part, steps(CUBE, *TOOL, combine("tool"), combine("tool"))).message
    assert "steps[2]" in message
    assert "keep" in message


@pytest.mark.parametrize(
    ("part", "parameter", "limit"),
    [
        (turned(turn("z", 361)), P0 + "rotate.angle_deg", 360),
        (turned([turn("z", 1), turn("z", -361)]), P0 + "rotate[1].angle_deg", -360),
        (turned(turn("z", 90, [0, 100001, 0])), P0 + "rotate.about[1]", 100000),
        (rod_on(TILTED | {"origin": [-100001, 0, 0]}), PLANE + ".origin[0]", -100000),
        (steps(CUBE, move(z=100001)), P1 + "z", 100000),
        (steps(CUBE, pattern(at=[[100001, 0, 0]])), P1 + "at[0][0]", 100000),
        (steps(cube(1), pattern(count=5, step_deg=90, about=[9, 0, 0])), P1 + "count", 4),
    ],
)
def test_a_number_builds_at_its_limit(server, part, parameter, limit):
    (violation,) = failure(server.part, part).rejection.violations
    assert (violation.parameter, violation.limit) == (parameter, limit)
    assert server.part(with_value(part, parameter, limit)).report.volume_mm3 > 0


def test_a_fillet_after_a_mirror_has_a_limit_that_builds(server):
    part = steps(cube(20, x=10), mirror(plane="yz"), entry("fillet", radius=11))
    (violation,) = failure(server.part, part).rejection.violations
    assert (violation.parameter, violation.reason) == (P2 + "radius", "CANNOT_BE_MADE")
    assert 0 < violation.limit <= 10
    assert (
        server.part(with_value(part, violation.parameter, violation.limit)).report.solid_count == 1
    )


def check_limit(server, part, parameter, limit):
    (violation,) = failure(server.part, part).rejection.violations
    assert (violation.parameter, violation.reason) == (parameter, "OUT_OF_RANGE")
    assert violation.limit == limit


def test_there_may_be_500_steps(server):
    assert server.part(steps(cube(2), *[move(x=1)] * 499)).report.max_mm.x == 500
    check_limit(server, steps(cube(2), *[move(x=1)] * 1000), "steps", 1000)


def test_there_may_be_20_rotations(server):
    report = server.part(steps(cube(2, x=5, rotate=[turn("z", 4.5, [0, 0, 0])] * 20))).report
    assert (report.max_mm.x, report.max_mm.y) == pytest.approx((1, 6))
    check_limit(server, turned([turn("z", 1)] * 21), P0 + "rotate", 20)


def test_a_bodys_name_may_have_256_bytes(server):
    assert server.part(steps(*on("é" * 128, CUBE))).report.bodies[0].name == "é" * 128
    check_limit(server, steps(*on("é" * 128 + "x", CUBE)), "steps[0].body", 256)


def offsets(count):
    return [[i + 1, 0, 0] for i in range(count)]


def mirrors(count):
    return [mirror(plane="yz", offset=2**i) for i in range(count)]


@pytest.mark.parametrize(
    ("entries", "parameter", "most"),
    [
        (lambda n: [pattern("c", at=offsets(n))], P1 + "at", 9999),
        (lambda n: [hole(1, id="h"), pattern(["c", "h"], count=n, spacing=30)], P2 + "count", 5000),
        (
            lambda n: [pattern("c", "row", count=50, spacing=30), pattern("row", at=offsets(n))],
            P2 + "at",
            199,
        ),
        (
            lambda n: [mirror("c", "pair", offset=20), pattern("pair", count=n, spacing=30)],
            P2 + "count",
            5000,
        ),
        (lambda n: [pattern(count=50, spacing=30), pattern(at=offsets(n))], P2 + "at", 199),
    ],
)
def test_there_may_be_10000_copies(without_workers, entries, parameter, most):
    """An Intent that passes every check finds no worker here, so nothing is built."""
    at_limit = failure(without_workers.part, steps(CUBE, *entries(most)))
    assert at_limit.code == grpc.StatusCode.UNAVAILABLE
    check_limit(without_workers, steps(CUBE, *entries(most + 1)), parameter, most)


def test_each_mirror_doubles_the_copies(without_workers):
    at_limit = failure(without_workers.part, steps(CUBE, *mirrors(13)))
    assert at_limit.code == grpc.StatusCode.UNAVAILABLE
    check_rejected(without_workers, steps(CUBE, *mirrors(14)), "steps[14]", "OUT_OF_RANGE")


def test_a_kept_tool_counts_as_a_copy(without_workers):
    """Each round doubles the solids, and the copies of 13 rounds together are past the limit."""

    def doubled(rounds):
        copy_and_join = (
            [*on("copy", combine("main", keep=True), move(x=2 * 2**i)), combine("copy")]
            for i in range(rounds)
        )
        return steps(cube(1), *chain.from_iterable(copy_and_join))

    assert failure(without_workers.part, doubled(12)).code == grpc.StatusCode.UNAVAILABLE
    check_rejected(without_workers, doubled(13), "steps[37]", "OUT_OF_RANGE")


def test_labels_hold_none_of_the_callers_text(without_workers):
    sketch = entry("circle", radius=1, secret=1, plane={"normal": "z", "secret": 1})
    for last in (
        extrude(sketch | {"secret": 1}, 1),
        move(rotate=turn("z", 1) | {"secret": 1}),
        *on("secret", hole(1)),
        mirror(["secret"]),
    ):
        assert failure(without_workers.part, steps(CUBE, last)).rejection.violations
    series = [each for each in without_workers.scrape() if each.name == "mechc_rejections_total"]
    labels = {each.labels["parameter"] for each in series}
    assert {"steps.body", "steps.params.of"} <= labels
    assert [label for label in labels if "secret" in label or "[" in label] == []

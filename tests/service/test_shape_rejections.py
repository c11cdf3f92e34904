"""A sketch, a solid or a selector that cannot be built names its path and a true limit."""

from math import atan, degrees

import pytest
from harness import failure
from intents import box, cube, cylinder, entry, hole, intent, on, steps, with_value
from shape_cases import (
    ARCH,
    BASE,
    ELBOW,
    ELLIPSE,
    HELIX,
    PARABOLA,
    SIDES,
    WASHER,
    circle,
    path,
    rectangle,
    sweep,
    text,
    thread,
    until,
)
from step_cases import extrude, loft

P0, P1, P3 = (f"steps[{i}].params." for i in (0, 1, 3))
S0, S1 = P0 + "profile.params.", P1 + "profile.params."


def flat(sketch):
    return steps(extrude(sketch, 1))


def drawn(*segments, **params):
    return flat(path([0, 0], *segments, **params))


def combined(*add, **params):
    return entry("combine", add=list(add), **params)


def gear(**params):
    return flat(entry("gear", **{"module": 1, "teeth": 20} | params))


def nested(depth):
    return combined(nested(depth - 1)) if depth else circle(1)


def rounded(edges):
    return steps(BASE, entry("fillet", radius=1, edges=edges))


# Each row has an Intent, the path at fault, the reason, and some words of the message.
REJECTED = [
    (steps() | {"steps": [text("a")]}, "steps[0].kind", "UNKNOWN_KIND", "profile of an extrude"),
    (steps(sweep(circle(1), path=ELBOW)), P0 + "path", "BAD_VALUE", "as points"),
    (steps(cube("sqrt(2 - 3)")), P0 + "length", "BAD_EXPRESSION", "at least 0"),
    (drawn([9, 9], [9, 0], [0, 9]), S0 + "segments", "CROSSES_ITSELF", "from [0, 0]"),
    (drawn([9, 9], [9, 0], [0, 9], width=1), S0 + "segments", "CROSSES_ITSELF", "itself"),
    (drawn([9, 0], {"to": [2, -2], "via": [5, 3]}), S0 + "segments", "CROSSES_ITSELF", "itself"),
    (
        drawn([9, 0], {"through": [[9, 9], [4, -5], [0, 9]]}),
        S0 + "segments",
        "CROSSES_ITSELF",
        "itself",
    ),
    (drawn([9, 0]), S0 + "segments", "BAD_VALUE", "no area"),
    (drawn({"length": 5}), S0 + "segments[0].angle_deg", "MISSING", "no earlier segment"),
    (drawn({"to": [5, 0], "clockwise": True}), S0 + "segments[0].clockwise", "CONFLICT", "with to"),
    (drawn({"to": [5, 0], "length": 5}), S0 + "segments[0].length", "CONFLICT", "excludes"),
    (drawn({"angle_deg": 90, "to_u": 5}), S0 + "segments[0].to_u", "TOUCHES_NOTHING", "never"),
    (drawn({"to": [4, 0], "via": [2, 0]}), S0 + "segments[0].via", "BAD_VALUE", "in line"),
    (flat(entry("hull", circles=[[0, 0, 0], [1, 1, 0]])), S0 + "circles", "BAD_VALUE", "no area"),
    (flat(text("a中")), S0 + "text", "BAD_VALUE", "U+4E2D as letter 2"),
    (flat(text(" \n")), S0 + "text", "BAD_VALUE", "only spaces"),
    (flat(combined(circle(1), cut=[circle(1, u=5)])), S0 + "cut[0]", "TOUCHES_NOTHING", "nothing"),
    (flat(combined(circle(1), cut=[circle(2)])), S0 + "cut[0]", "EMPTY_SOLID", "nothing"),
    (flat(combined(circle(1, plane="xz"))), S0 + "add[0]", "CONFLICT", "only on the combine"),
    (flat(combined("s") | {"id": "s"}), S0 + "add[0]", "CONFLICT", "made of itself"),
    (flat(nested(9)), S0 + "add[0].params." * 8 + "add[0]", "BAD_VALUE", "8 combines"),
    (flat(circle(1, on="top")), S0 + "on", "UNKNOWN_ID", "no body"),
    (flat(circle(1, from_centroid=True)), S0 + "from_centroid", "CONFLICT", "without on"),
    (steps(BASE, extrude(circle(1, on="top", plane="xy"), 1)), S1 + "plane", "CONFLICT", "with on"),
    (steps(BASE, extrude(circle(1, on="bass.top"), 1)), S1 + "on", "UNKNOWN_ID", '"base"'),
    (steps(BASE, extrude(circle(1, on="base"), 1)), S1 + "on", "BAD_VALUE", '"base.top"'),
    (steps(BASE, extrude(circle(1, on="flat"), 1)), S1 + "on", "AMBIGUOUS", "6 faces"),
    (steps(BASE, extrude(circle(1, on={"near": [0, 0, 5]}), 1)), S1 + "on", "AMBIGUOUS", "2 faces"),
    (steps(cylinder(9, 9), hole(1, on="cylindrical")), P1 + "on", "BAD_VALUE", "curved"),
    (steps(cylinder(9, 9, id="c"), hole(1, on="c.left")), P1 + "on", "TOUCHES_NOTHING", "+z, -z"),
    (steps(BASE, hole(1, on="top", u=-5)), "steps[1]", "TOUCHES_NOTHING", "u = 20, v = 10"),
    (steps(BASE, hole(1, on="top", x=5)), P1 + "x", "CONFLICT", "u and v"),
    (steps(BASE, hole(1, u=5)), P1 + "u", "CONFLICT", "without on"),
    (steps(BASE, hole(1, fit="tap")), P1 + "fit", "CONFLICT", "without size"),
    (steps(BASE, hole(1, tip_angle_deg=118)), P1 + "tip_angle_deg", "CONFLICT", "without depth"),
    (steps(BASE, entry("hole", size="#12", through=True)), P1 + "size", "BAD_VALUE", "diameter"),
    (steps(BASE, *on("lid", hole(1, on="top"))), "steps[1].body", "UNKNOWN_ID", '"lid"'),
    (intent(BASE, hole(1, on="top")), "modifiers[0].params.on", "CONFLICT", "steps"),
    (rounded({"of": {"made_by": "later"}}), P1 + "edges.of.made_by", "UNKNOWN_ID", '"base"'),
    (rounded({"between": ["top", "bottom"]}), P1 + "edges", "TOUCHES_NOTHING", "12 are straight"),
    (rounded({"of": "cylindrical"}), P1 + "edges", "TOUCHES_NOTHING", 'made by "base"'),
    (rounded({"between": ["top"]}), P1 + "edges.between", "BAD_VALUE", "two selectors"),
    (steps(until(circle(1), "next")), P0 + "until", "TOUCHES_NOTHING", "empty"),
    (
        steps(*ARCH, until(circle(2, on="base.top", u=40), "next")),
        P3 + "until",
        "TOUCHES_NOTHING",
        "meets nothing",
    ),
    (steps(BASE, until(circle(2, offset=20), "top")), P1 + "until", "TOUCHES_NOTHING", "opposite"),
    (steps(BASE, until(circle(2), "left")), P1 + "until", "TOUCHES_NOTHING", "runs along"),
    (steps(BASE, until(circle(2), "nxt")), P1 + "until", "BAD_VALUE", "next"),
    (steps(extrude(circle(2), 5, draft_deg=1, twist_deg=1)), P0 + "twist_deg", "CONFLICT", "draft"),
    (
        steps(extrude(circle(2), 5, draft_deg=1, direction=[1, 0, 1])),
        P0 + "direction",
        "BAD_VALUE",
        "square",
    ),
    (steps(loft(WASHER, circle(1, offset=5))), P0 + "sections[0]", "BAD_VALUE", "holes"),
    (
        steps(entry("revolve", profile=ELLIPSE, axis="y")),
        P0 + "profile",
        "CROSSES_ITSELF",
        "-10 to 10",
    ),
    (
        steps(sweep(circle(1), points=[*ELBOW, [10, 20, 0], [10, -9, 0]])),
        P0 + "points",
        "CROSSES_ITSELF",
        "itself",
    ),
    (
        steps(sweep(circle(1), points=[*ELBOW, [30, 0, 0]])),
        P0 + "points[3]",
        "CROSSES_ITSELF",
        "back",
    ),
    (
        steps(sweep(circle(9), points=[*ELBOW[:2], [30, 9, 0], [0, 9, 0]])),
        P0 + "points",
        "CROSSES_ITSELF",
        "too short",
    ),
    (steps(sweep(circle(1), path=circle(9))), P0 + "path", "BAD_VALUE", "kind path"),
    (steps(sweep(circle(6), path=PARABOLA)), P0 + "path", "RADIUS_DOES_NOT_FIT", "at least 6.001"),
    (
        steps(sweep(circle(1), path=path([0, 0], [9, 0], {"to": [9, 9], "radius": 9}))),
        P0 + "path",
        "CANNOT_BE_MADE",
        "round it",
    ),
    (steps(sweep(circle(1), helix=HELIX, bend_radius=1)), P0 + "bend_radius", "CONFLICT", "points"),
    (steps(thread(size="M10x30", length=9)), P0 + "size", "BAD_VALUE", "not a length"),
    (steps(thread(diameter=9, length=9)), P0 + "pitch", "MISSING", "diameter"),
    (
        steps(BASE, entry("split", offset=5, keep="above", into="b")),
        P1 + "into",
        "CONFLICT",
        "both",
    ),
    (
        steps(BASE, entry("split", offset=5, keep="both", into="main")),
        P1 + "into",
        "CONFLICT",
        "new",
    ),
    (steps(BASE, entry("draft", faces="top", angle_deg=1)), P1 + "faces", "BAD_VALUE", "parallel"),
    (steps(BASE, entry("chamfer", distance=1, distance_2=2)), P1 + "face", "MISSING", "side"),
    (
        steps(BASE, entry("chamfer", distance=1, distance_2=2, face="top")),
        P1 + "face",
        "TOUCHES_NOTHING",
        "neither",
    ),
    (
        steps(BASE, entry("shell", thickness=1, open_face="flat")),
        P1 + "open_face",
        "EMPTY_SOLID",
        "every",
    ),
    (steps(BASE, material="wood"), "material", "UNKNOWN_MATERIAL", "density_g_cm3"),
    (steps(BASE, material="PLA", density_g_cm3=1), "density_g_cm3", "CONFLICT", "material"),
    (steps(BASE, expect={"weight": 1}), "expect.weight", "UNKNOWN_PARAMETER", "mass_g"),
]


@pytest.mark.parametrize(
    ("part", "parameter", "reason", "words"),
    REJECTED,
    ids=[f"{row[1]}: {row[3]}" for row in REJECTED],
)
def test_it_is_rejected(server, part, parameter, reason, words):
    first = failure(server.part, part).rejection.violations[0]
    assert (first.parameter, first.reason) == (parameter, reason)
    assert words in first.message


def searched(limit):
    """A search gives three digits, and may stop a little short."""
    return pytest.approx(limit, rel=0.03)


# Each row has an Intent, the path at fault, and its limit by formula.
LIMITED = [
    (
        steps(
            box(40, 30, 1), entry("chamfer", distance=2, distance_2=1.5, face="top", edges="top")
        ),
        P1 + "distance_2",
        1,
    ),
    (drawn({"to": [10, 0], "radius": 4}), S0 + "segments[0].radius", 5),
    (drawn({"to": [10, 0], "round": 7}, [10, 6], [0, 6]), S0 + "segments[0].round", 6),
    (flat(rectangle(10, 6, grow=-4)), S0 + "grow", searched(-3)),
    (
        steps(extrude(circle(5), 20, draft_deg=30)),
        P0 + "draft_deg",
        searched(degrees(atan(5 / 20))),
    ),
    (
        steps(extrude(rectangle(6, 6), 20, draft_deg=30)),
        P0 + "draft_deg",
        searched(degrees(atan(3 / 20))),
    ),
    (steps(extrude(WASHER, 20, draft_deg=-30)), P0 + "draft_deg", searched(-degrees(atan(3 / 20)))),
    (
        steps(extrude(ELLIPSE, 20, draft_deg=30)),
        P0 + "draft_deg",
        searched(degrees(atan(2.5 / 20))),
    ),
    (steps(BASE, entry("draft", faces=SIDES, angle_deg=60)), P1 + "angle_deg", searched(45)),
    (steps(sweep(circle(3), points=ELBOW, bend_radius=2)), P0 + "bend_radius", 3.001),
    (steps(sweep(circle(3), points=ELBOW, bend_radius=25)), P0 + "bend_radius", 20),
    (steps(sweep(rectangle(2, 6), helix=HELIX)), P0 + "helix.pitch", pytest.approx(6.04, abs=0.01)),
    (steps(sweep(rectangle(22, 1), helix=HELIX)), P0 + "helix.radius", 11.001),
    (steps(entry("torus", radius=5, tube_radius=6)), P0 + "tube_radius", 4.999),
    (steps(thread(diameter=4, pitch=3, length=5)), P0 + "pitch", 2),
    (steps(thread(size="M4", length=5, lead_in=3)), P0 + "lead_in", 1),
    (steps(BASE, entry("split", plane="xz", offset=25, keep="above")), P1 + "offset", 19.999),
    (
        steps(BASE, entry("chamfer", distance=1, distance_2=12, face="top", edges="top")),
        P1 + "distance_2",
        10,
    ),
]


@pytest.mark.parametrize(("part", "parameter", "limit"), LIMITED, ids=[row[1] for row in LIMITED])
def test_the_limit_is_true(server, part, parameter, limit):
    (violation,) = failure(server.part, part).rejection.violations
    assert violation.parameter == parameter
    assert violation.limit == (pytest.approx(limit) if isinstance(limit, int | float) else limit)
    assert server.part(with_value(part, parameter, violation.limit)).report.volume_mm3 > 0


@pytest.mark.parametrize(
    ("part", "parameter", "limit"),
    [
        (flat(text("x" * 101)), S0 + "text", 100),
        (gear(teeth=301), S0 + "teeth", 300),
        (gear(teeth=5), S0 + "teeth", 6),
        (steps(thread(size="M6", length=101)), P0 + "length", 100),
        (steps(sweep(circle(1), helix=HELIX | {"turns": 101})), P0 + "helix.turns", 100),
        (steps(extrude(circle(1), 1, twist_deg=3601)), P0 + "twist_deg", 3600),
        (flat(entry("hull", circles=[[0, 0, 1]] * 101)), S0 + "circles", 100),
        (steps(sweep(circle(1), points=[[i, 0, 0] for i in range(101)])), P0 + "points", 100),
        (
            steps(box(1, 1, 1), *[extrude(text("x" * 100), 1)] * 6),
            "steps[6].params.profile.params.text",
            10000,
        ),
    ],
)
def test_too_much_is_refused_with_no_worker(without_workers, part, parameter, limit):
    (violation,) = failure(without_workers.part, part).rejection.violations
    assert (violation.parameter, violation.reason) == (parameter, "OUT_OF_RANGE")
    assert violation.limit == limit


@pytest.mark.parametrize(
    ("part", "warned"),
    [
        (
            steps(cube("100 * sin(30 * pi / 180)")),
            {P0 + name for name in ("length", "width", "height")},
        ),
        (flat(rectangle(2, 1, angle_deg="pi / 2")), {S0 + "angle_deg"}),
        (flat(rectangle("2 * pi * cos(1)", 1, angle_deg="3 / 10 * 180 / pi")), set()),
    ],
)
def test_an_angle_in_radians_gets_a_warning(server, part, warned):
    assert {(w.reason, w.parameter) for w in server.part(part).warnings} == {
        ("AMBIGUOUS", each) for each in warned
    }


def test_letters_that_miss_their_face_get_a_warning(server):
    letters = text("I      I      I", on="top", u=2, v=10, align="left")
    (warning,) = server.part(steps(BASE, extrude(letters, 1, op="cut"))).warnings
    assert (warning.reason, warning.parameter) == ("TOUCHES_NOTHING", "steps[1]")
    assert "1 of its 3 pieces" in warning.message


def test_a_sweep_warns_of_a_plane_that_it_does_not_use(server):
    (warning,) = server.part(steps(sweep(circle(1, plane="yz"), points=ELBOW))).warnings
    assert (warning.reason, warning.parameter) == ("UNUSED_PARAMETER", P0 + "profile")

"""The report's mass, inertia, step changes and holes, and the Intent's `expect`."""

import random
from itertools import pairwise
from math import pi

import pytest
from harness import failure
from intents import EXAMPLES, box, cube, cylinder, entry, hole, intent, on, steps, turn
from part_cases import SPANDREL, disc, xyz
from shape_cases import ARCH, BASE, WASHER, circle, thread
from step_cases import combine, extrude, mirror, move, pattern


@pytest.mark.parametrize(
    ("fields", "material", "density"),
    [({}, "PLA", 1.24), ({"material": " Steel"}, "steel", 7.85), ({"density_g_cm3": 2.7}, "", 2.7)],
)
def test_the_mass(server, validator, fields, material, density):
    report = server.part(steps(BASE, **fields)).report
    assert (report.material, report.density_g_cm3) == (material, density)
    assert [report.mass_g, report.bodies[0].mass_g] == pytest.approx([8 * density] * 2)


def inertia_of(server, *entries):
    tensor = server.part(steps(*entries, density_g_cm3=1)).report.inertia_g_mm2
    return [1000 * getattr(tensor, name) for name in ("xx", "yy", "zz", "xy", "xz", "yz")]


def test_the_inertia_is_about_the_centroid(server):
    block = [8000 * (a**2 + b**2) / 12 for a, b in ((20, 10), (40, 10), (40, 20))]
    assert inertia_of(server, BASE, move(x=90000)) == pytest.approx([*block, 0, 0, 0])
    volume = 2 * pi**2 * 10 * 4
    across, along = volume * (50 + 5 * 4 / 8), volume * (100 + 3 * 4 / 4)
    torus = entry("torus", radius=10, tube_radius=2)
    assert inertia_of(server, torus) == pytest.approx([across, across, along, 0, 0, 0])


def test_the_inertia_of_two_bodies_follows_the_parallel_axis_theorem(server):
    own = 2 * 8 * 4 / 6
    found = inertia_of(server, cube(2, x=3, y=4, z=5), *on("other", cube(2, x=-3, y=-4, z=-5)))
    assert found == pytest.approx(
        [own + 16 * 41, own + 16 * 34, own + 16 * 25, -16 * 12, -16 * 15, -16 * 20]
    )


BORE = 10 * disc(2)
STEP_CHANGES = {
    "holes that share a boolean": (
        steps(
            BASE,
            hole(2, id="a", x=5, y=5),
            hole(4, x=15, y=5),
            pattern("a", count=3, spacing=4, axis="y"),
        ),
        [8000, -BORE, -4 * BORE, -2 * BORE],
    ),
    "a pattern of a pattern": (
        steps(
            BASE,
            hole(2, id="a", x=5, y=5),
            pattern("a", "row", count=3, spacing=4),
            mirror("row", plane="xz", offset=10),
        ),
        [8000, -BORE, -2 * BORE, -3 * BORE],
    ),
    "copies that overlap": (
        steps(
            BASE,
            cube(4, id="c", x=5, y=5, z=10),
            pattern("c", count=3, spacing=1),
            cube(2, x=30, y=5, z=10),
        ),
        [8000, 32, 16, 4],
    ),
    "copies of the whole": (
        steps(BASE, mirror(id="m", plane="yz"), mirror("m", offset=0)),
        [8000, 8000, 16000],
    ),
    "an intersect and its copy": (
        steps(BASE, cube(60, id="c", op="intersect"), pattern("c", at=[[-5, 0, 0]])),
        [8000, -2000, -1000],
    ),
    "a tool that is used up": (
        steps(BASE, *on("tool", cube(10)), combine("tool", op="cut"), move(rotate=turn("x", 30))),
        [8000, 1000, -1125, 0],
    ),
    "a blend and a shell": (
        steps(
            BASE,
            entry("shell", thickness=2, open_face="top"),
            entry("fillet", radius=1, edges={"near": [0, 0, 5]}),
        ),
        [8000, -36 * 16 * 8, -10 * SPANDREL],
    ),
    "features and modifiers": (
        intent(BASE, cube(10, id="c", op="cut"), hole(2, x=20, y=10)),
        [8000, -125, -BORE],
    ),
}


@pytest.mark.parametrize("name", STEP_CHANGES)
def test_what_each_step_changed(server, name):
    part, changes = STEP_CHANGES[name]
    found = server.part(part).report.steps
    assert [step.volume_change_mm3 for step in found] == pytest.approx(changes, abs=1e-5)
    lists = [(key, part.get(key, [])) for key in ("steps", "features", "modifiers")]
    named = [
        (each.get("id", ""), f"{key}[{i}]")
        for key, entries in lists
        for i, each in enumerate(entries)
    ]
    assert [(step.id, step.path) for step in found] == named


def test_a_step_changes_what_building_up_to_it_does(server):
    draw = random.Random(19)

    def place():
        return {"x": draw.uniform(2, 38), "y": draw.uniform(2, 18), "z": draw.choice([0, 10])}

    entries = [BASE] + [
        entry("sphere", radius=draw.uniform(1, 4), op=op, **place())
        for op in ["add"] * 4 + ["cut"] * 3
    ]
    volumes = [0] + [
        server.part(steps(*entries[: i + 1])).report.volume_mm3 for i in range(len(entries))
    ]
    found = [step.volume_change_mm3 for step in server.part(steps(*entries)).report.steps]
    assert found == pytest.approx([b - a for a, b in pairwise(volumes)], abs=1e-4)


DOWN = [0, 0, -1]
MIDDLE = [20, 10, 10]
# Each hole is its diameter, axis, entry, depth and whether it is through.
HOLES = {
    "through": ([BASE, hole(4)], [(4, DOWN, MIDDLE, 10, True)]),
    "from below": ([BASE, hole(4, face="bottom")], [(4, [0, 0, 1], [20, 10, 0], 10, True)]),
    "blind": ([BASE, hole(4, face="left", depth=7)], [(4, [1, 0, 0], [0, 10, 5], 7, False)]),
    "with a tip": ([BASE, hole(4, depth=7, tip_angle_deg=118)], [(4, DOWN, MIDDLE, 7, False)]),
    "counterbored": (
        [BASE, hole(4, counterbore_diameter=8, counterbore_depth=3)],
        [(4, DOWN, MIDDLE, 10, True)],
    ),
    "countersunk": (
        [BASE, hole(4, depth=6, countersink_diameter=8)],
        [(4, DOWN, MIDDLE, 6, False)],
    ),
    "with rounded rims": (
        [BASE, hole(4), entry("fillet", radius=1, edges="circular")],
        [(4, DOWN, MIDDLE, 10, True)],
    ),
    "cut by a cylinder": (
        [BASE, cylinder(4, 6, x=20, y=10, z=10, op="cut")],
        [(4, DOWN, MIDDLE, 3, False)],
    ),
    "drawn in a sketch": ([extrude(WASHER, 5)], [(6, DOWN, [0, 0, 5], 5, True)]),
    "through two walls": (
        [*ARCH, hole(4)],
        [(4, DOWN, MIDDLE, 10, True), (4, DOWN, [20, 10, 30], 5, True)],
    ),
    "across a rod": ([cylinder(10, 20, axis="x"), hole(4)], [(4, DOWN, [0, 0, 5], 10, True)]),
    "tapped": (
        [BASE, thread(size="M10", length=10, x=20, y=10, op="cut", lead_in=1)],
        [(8.376202, DOWN, MIDDLE, 10, True)],
    ),
    "tapped and blind": (
        [BASE, thread(size="M10", length=6, x=20, y=10, z=10, axis="-z", op="cut")],
        [(8.376202, DOWN, MIDDLE, 6, False)],
    ),
    "no screw": ([thread(size="M10", length=6)], []),
    "no slot": ([BASE, extrude(entry("slot", length=9, width=4, u=20, v=10), 20, op="cut")], []),
    "no notch": ([BASE, hole(4, y=0)], []),
    "no groove": (
        [
            BASE,
            extrude(
                entry("combine", add=[circle(4)], cut=[circle(3)], on="top", from_centroid=True),
                2,
                op="cut",
            ),
        ],
        [],
    ),
    "no cavity": ([BASE, cylinder(4, 4, x=20, y=10, z=5, op="cut")], []),
    "none that is filled": ([BASE, hole(4), box(8, 8, 10, x=20, y=10, z=5)], []),
}


@pytest.mark.parametrize("name", HOLES)
def test_the_holes(server, name):
    entries, holes = HOLES[name]
    found = server.part(steps(*entries)).report.holes
    assert [
        [each.diameter_mm, *xyz(each.axis), *xyz(each.entry_mm), each.depth_mm, each.through]
        for each in found
    ] == [
        pytest.approx([diameter, *axis, *start, depth, through], abs=1e-5)
        for diameter, axis, start, depth, through in holes
    ]


TRUE = {
    "volume_mm3": 8000 - 10 * disc(4),
    "mass_g": 9.764,
    "size_mm": ["w", None, "1 cm"],
    "solid_count": 1,
    "hole_count": 1,
}


def expecting(**figures):
    return steps(box("w", 20, 10), hole(4), parameters={"w": 40}, expect=TRUE | figures)


def test_a_part_that_meets_its_expectation_is_built(server, validator):
    validator.validate(expecting())
    assert not server.part(expecting()).warnings
    assert not server.part(expecting(mass_g=10, tolerance=0.03)).warnings


@pytest.mark.parametrize(
    ("figures", "parameter", "measured"),
    [
        ({"volume_mm3": 7883}, "volume_mm3", 8000 - 10 * disc(4)),
        ({"mass_g": 10}, "mass_g", (8000 - 10 * disc(4)) * 1.24e-3),
        ({"size_mm": [40, 20, 9]}, "size_mm[2]", 10),
        ({"solid_count": 2, "tolerance": 0.5}, "solid_count", 1),
        ({"hole_count": 0}, "hole_count", 1),
    ],
)
def test_a_miss_says_what_was_measured(server, figures, parameter, measured):
    (violation,) = failure(server.part, expecting(**figures)).rejection.violations
    assert (violation.reason, violation.parameter) == ("EXPECTATION_NOT_MET", f"expect.{parameter}")
    assert violation.limit == pytest.approx(measured)


def test_an_override_turns_the_expectation_off(server):
    (warning,) = server.part(expecting(), overrides={"w": 50}).warnings
    assert (warning.reason, warning.parameter) == ("EXPECTATION_NOT_CHECKED", "expect")


def test_a_hole_into_a_leaning_passage_is_through_wherever_its_seam_is(server):
    holes = server.part(EXAMPLES["duct-adapter"]).report.holes
    assert [(hole.diameter_mm, hole.through) for hole in holes] == [(96, True), (59, True)]

"""What an Intent in steps builds, against formulas."""

from math import pi

import pytest
from harness import PART_FORMATS
from intents import EXAMPLES, box, cube, cylinder, entry, hole, on, steps, turn
from part_cases import disc, xyz
from step_cases import CASES, PLATE, brick, combine, extrude, lug, mirror, move, pattern


def bounds_of(measured):
    return xyz(measured.min_mm) + xyz(measured.max_mm)


def warnings_of(built):
    assert all(warning.message.startswith(warning.parameter) for warning in built.warnings)
    return [(warning.reason, warning.parameter) for warning in built.warnings]


@pytest.mark.parametrize("name", CASES)
def test_the_measures(server, validator, name):
    case = CASES[name]
    validator.validate(case.intent)
    built = server.part(case.intent)
    assert built.report.volume_mm3 == pytest.approx(case.volume, rel=1e-8)
    if case.bounds is not None:
        assert bounds_of(built.report) == pytest.approx(case.bounds, abs=1e-6)
    if case.centroid is not None:
        assert xyz(built.report.centroid_mm) == pytest.approx(case.centroid, abs=1e-6)
    assert warnings_of(built) == []


def test_the_schema_version_may_be_left_out(server):
    assert server.part({"steps": [brick()]}) == server.part(steps(brick()))


def test_every_new_number_follows_an_override(server, validator):
    part = steps(
        cube(2, id="c", x="far", rotate=turn([0, 0, "far"], "angle", ["far / 2", 0, 0])),
        pattern("c", "pair", at=[[0, 0, "far"]]),
        mirror("pair", plane={"normal": ["lean", 1, 0], "origin": [0, "-far", 0]}),
        move(z="1 in"),
        parameters={"far": 7, "angle": (10, "deg"), "lean": (1, "none")},
    )
    validator.validate(part)
    report = server.part(part, overrides={"far": 10, "angle": 90, "lean": 0}).report
    assert report.volume_mm3 == pytest.approx(4 * 8)
    assert bounds_of(report) == pytest.approx([4, -26, 24.4, 6, 6, 36.4])


def test_the_faces_of_a_copy_name_the_original(server):
    faces = server.part(lug(depth=15)).report.faces
    round_ones = [
        (face.made_by, face.made_by_path, face.is_concave, *xyz(face.centre_mm))
        for face in faces
        if face.surface_type == "cylinder"
    ]
    assert round_ones == [
        ("bore", "steps[2]", True, 20, 20, 12.5),
        ("bore", "steps[2]", True, 60, 20, 12.5),
        ("boss", "steps[1]", False, 20, 20, 14),
        ("boss", "steps[1]", False, 60, 20, 14),
    ]


def test_a_mirror_leaves_no_seam(server):
    report = server.part(steps(brick(), mirror(plane="yz"))).report
    assert (report.solid_count, len(report.faces)) == (1, 6)


@pytest.mark.parametrize("of", [None, ["bore", "dimple", "groove", "knob"]], ids=["whole", "of"])
def test_mirrored_faces_look_the_right_way(server, of):
    groove = entry("circle", plane="xz", radius=1, u=6, v=5)
    report = server.part(
        steps(
            box(80, 40, 10) if of else box(40, 40, 10, x=20),
            hole(4, id="bore", x=20, y=0, depth=6, countersink_diameter=6),
            entry("sphere", "dimple", radius=2, x=33, z=5, op="cut"),
            entry("revolve", "groove", profile=groove, axis="z", x=20, op="cut"),
            entry("sphere", "knob", radius=3, x=20, y=14, z=5),
            mirror(of, plane="yz"),
        )
    ).report
    for side in (-1, 1):
        faces = [face for face in report.faces if side * face.centre_mm.x > 1]
        assert {(f.made_by, f.surface_type, f.is_concave) for f in faces if f.radius_mm} == {
            ("bore", "cylinder", True),
            ("bore", "cone", True),
            ("dimple", "sphere", True),
            ("groove", "torus", True),
            ("knob", "sphere", False),
        }
        flats = {tuple(xyz(f.centre_mm)): xyz(f.normal) for f in faces if f.surface_type == "plane"}
        assert flats[side * 40, 0, 0] == [side, 0, 0]
        assert flats[side * 20, 0, -1] == [0, 0, 1]


def bodies_of(report):
    return [
        (body.name, pytest.approx(body.volume_mm3), bounds_of(body), body.solid_count)
        for body in report.bodies
    ]


def test_a_part_of_one_body_lists_it(server):
    report = server.part(steps(brick())).report
    assert bodies_of(report) == [("main", 48, [0, 0, 0, 2, 4, 6], 1)]
    assert not any(face.HasField("body") for face in report.faces)


def test_bodies_that_touch_are_not_united(server):
    built = server.part(steps(*on("lid", box(10, 10, 2, z=6)), cube(10)))
    report = built.report
    assert bodies_of(report) == [
        ("main", 1000, [-5, -5, -5, 5, 5, 5], 1),
        ("lid", 200, [-5, -5, 5, 5, 5, 7], 1),
    ]
    assert (report.solid_count, warnings_of(built)) == (2, [])
    assert (report.volume_mm3, report.surface_area_mm2) == pytest.approx((1200, 600 + 280))
    assert xyz(report.centroid_mm) == pytest.approx([0, 0, 1])
    assert [face.body for face in report.faces] == ["main"] * 6 + ["lid"] * 6


@pytest.mark.parametrize("keep", [False, True])
def test_a_tool_is_used_up_unless_it_is_kept(server, keep):
    built = server.part(
        steps(cube(10), *on("pin", cylinder(4, 20)), combine("pin", op="cut", keep=keep))
    )
    drilled = ("main", 1000 - 40 * pi, [-5, -5, -5, 5, 5, 5], 1)
    pin = ("pin", 80 * pi, [-2, -2, -10, 2, 2, 10], 1)
    assert bodies_of(built.report) == ([drilled, pin] if keep else [drilled])
    assert warnings_of(built) == []


def test_a_kept_tool_is_not_changed_with_its_copy(server):
    part = steps(cube(10), *on("copy", combine("main", keep=True), move(x=20), hole(4)))
    assert bodies_of(server.part(part).report) == [
        ("main", 1000, [-5, -5, -5, 5, 5, 5], 1),
        ("copy", 1000 - 10 * disc(4), [15, -5, -5, 25, 5, 5], 1),
    ]


def test_a_mirror_can_start_another_body(server):
    part = steps(
        *on("right", brick(id="b"), hole(1, id="h", depth=2)),
        *on("left", mirror(["b", "h"], plane="yz")),
    )
    assert bodies_of(server.part(part).report) == [
        ("right", 48 - 2 * disc(1), [0, 0, 0, 2, 4, 6], 1),
        ("left", 48 - 2 * disc(1), [-2, 0, 0, 0, 4, 6], 1),
    ]


def test_a_body_is_found_whatever_its_case_and_outer_spaces(server):
    part = steps(*on("Lid", cube(2)), *on(" lid ", move(x=5)), *on("MAIN", cube(1)))
    assert [(body.name, body.max_mm.x) for body in server.part(part).report.bodies] == [
        ("main", 0.5),
        ("Lid", 6),
    ]


APART = cube(2, x=10)
DRILLED = cube(20), hole(4)
BAR = box(30, 1, 1)


@pytest.mark.parametrize(
    ("entries", "warnings"),
    [
        ((cube(2), APART), [("SEVERAL_SOLIDS", "steps")]),
        ((cube(2), *on("b", APART)), []),
        ((cube(2), *on("b", APART, cube(2, x=20))), [("SEVERAL_SOLIDS", "steps")]),
        ((APART, mirror(plane="yz")), [("SEVERAL_SOLIDS", "steps")]),
        ((cube(2), APART, box(10, 1, 1, x=5)), []),
        ((cube(2), *on("b", cube(2, x=1.99))), [("BODIES_OVERLAP", "steps")]),
        ((cube(9), *on("b", cube(2))), [("BODIES_OVERLAP", "steps")]),
        ((cube(2), *on("b", APART, move(x=-9))), [("BODIES_OVERLAP", "steps")]),
        ((cube(2), *on("b", cube(2), move(x=2))), []),
        ((cube(2), *on("b", cube(2, x=1)), combine("b", keep=True)), [("BODIES_OVERLAP", "steps")]),
        ((*DRILLED, *on("pin", cylinder(4, 30))), []),
        ((cube(9), *on("b", cube(2)), combine("b", op="cut")), [("SEALED_CAVITY", "steps[1]")]),
        ((*DRILLED, BAR), [("HOLE_FILLED", "steps[1]")]),
        ((*DRILLED, BAR, hole(5)), []),
        ((*DRILLED, BAR, move(y=50, rotate=turn("x", 30))), [("HOLE_FILLED", "steps[1]")]),
        ((*DRILLED, move(y=5), BAR), []),
        ((*DRILLED, move(y=5), box(30, 1, 1, y=5)), [("HOLE_FILLED", "steps[1]")]),
        (
            (*DRILLED, move(rotate=turn("x", 90)), box(30, 1, 1, y=7)),
            [("HOLE_FILLED", "steps[1]")],
        ),
        ((*DRILLED, move(rotate=turn("x", 90)), box(30, 1, 1, z=7)), []),
        (
            (box(30, 1, 1, y=5), *on("b", *DRILLED, move(y=5)), combine("b")),
            [("HOLE_FILLED", "steps[2]")],
        ),
        ((*DRILLED, mirror(plane="yz", offset=4)), [("HOLE_FILLED", "steps[1]")]),
        (
            (PLATE, *on("lid", cube(4, id="k", z=-7, x=9)), mirror("k", plane="xy")),
            [("AMBIGUOUS", "steps[2].body")],
        ),
        ((cube(20), cube(5)), [("TOUCHES_NOTHING", "steps[1]")]),
        ((cube(20), hole(2, x=8), cube(5)), [("TOUCHES_NOTHING", "steps[2]")]),
        ((cube(20), move(x=1), cube(30, op="intersect")), [("TOUCHES_NOTHING", "steps[2]")]),
        ((cube(20), *on("b", cube(5)), combine("b")), [("TOUCHES_NOTHING", "steps[2]")]),
        (
            (PLATE, cylinder(4, 20, id="t", op="cut"), pattern("t", count=4, spacing=12)),
            [("TOUCHES_NOTHING", "steps[2]")],
        ),
        (
            (PLATE, cube(4, id="t", z=6), pattern("t", at=[[9, 0, 0], [0, 0, -6]])),
            [("TOUCHES_NOTHING", "steps[2]")],
        ),
        (
            (PLATE, cube(4, id="t", z=6), mirror("t", plane="xy", offset=3)),
            [("TOUCHES_NOTHING", "steps[2]")],
        ),
    ],
)
def test_warnings(server, entries, warnings):
    assert warnings_of(server.part(steps(*entries))) == warnings


def test_a_warning_names_the_bodies(server):
    part = steps(*on("shaft", cube(2)), *on("far", APART), *on("gear", cube(2, x=1)))
    (warning,) = server.part(part).warnings
    assert [name in warning.message for name in ("shaft", "far", "gear")] == [True, False, True]


def test_the_same_request_gives_the_same_bytes(server, start_server):
    part = lug(
        entry("fillet", radius=2, edges="concave"),
        *on("pin", extrude(entry("circle", radius=3, plane={"normal": [1, 2, 3]}), 9, z=40)),
        *on("pin", pattern(count=3, step_deg=30, about=[40, 0, 0])),
    )
    formats = [each for each in PART_FORMATS if each != "FORMAT_NX_JOURNAL"]
    first = server.part(part, formats=formats)
    assert server.part(part, formats=formats) == first
    with start_server("--workers", 1) as other:
        assert other.part(part, formats=formats) == first


def as_steps(part):
    """Rewrites features and modifiers as steps. Each pattern must follow what it targets."""

    def modifiers_of(target):
        for each in part.get("modifiers", []):
            if each.get("target") == target:
                step = {key: value for key, value in each.items() if key != "target"}
                if target not in feature_ids:
                    step["params"] = step["params"] | {"of": target}
                yield step
                yield from modifiers_of(each["id"])

    feature_ids, history = [None, *(each["id"] for each in part["features"])], []
    for feature in part["features"]:
        params = dict(feature["params"])
        operation = params.pop("op", "add")
        history += on(feature["id"], feature | {"params": params}, *modifiers_of(feature["id"]))
        history.append(combine(feature["id"], op=operation))
    kept = {key: value for key, value in part.items() if key not in ("features", "modifiers")}
    return kept | {"schema_version": 3, "steps": [*history, *modifiers_of(None)]}


def figures_of(report):
    measures = [report.volume_mm3, report.surface_area_mm2, *xyz(report.centroid_mm)]
    for face in report.faces:
        measures += [face.area_mm2, *xyz(face.centre_mm)]
    return measures + bounds_of(report)


def names_in(report):
    faces = [(face.made_by, face.surface_type) for face in report.faces]
    return faces, [body.name for body in report.bodies]


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "features" in EXAMPLES[name]])
def test_an_example_is_the_same_in_steps(server, validator, name):
    example = EXAMPLES[name]
    named = [{"id": f"m{i}"} | each for i, each in enumerate(example.get("modifiers", []))]
    example = example | {"modifiers": named}
    validator.validate(as_steps(example))
    before, after = server.part(example), server.part(as_steps(example))
    assert figures_of(after.report) == pytest.approx(figures_of(before.report), 1e-9, 1e-7)
    assert names_in(after.report) == names_in(before.report)
    assert warnings_of(after) == []

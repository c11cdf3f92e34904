"""What BuildPart builds, against formulas."""

from math import acos, pi, sqrt

import pytest
from harness import ALL_PROFILES
from intents import box, cube, cylinder, entry, hole, intent, perforated_plate
from part_cases import BOXES, VOLUMES, disc, prism, xyz


@pytest.mark.parametrize("name", VOLUMES)
def test_the_volume(server, name):
    entries, volume = VOLUMES[name]
    assert server.part(intent(*entries)).report.volume_mm3 == pytest.approx(volume, rel=1e-8)


@pytest.mark.parametrize(("entries", "box"), BOXES)
def test_where_it_lies(server, entries, box):
    report = server.part(intent(*entries)).report
    assert xyz(report.min_mm) + xyz(report.max_mm) == pytest.approx(box, abs=1e-7)


def test_a_cut_that_the_kernel_first_misses(server):
    """The sphere's pole and seam lie on the disc's face, and the kernel says nothing."""
    disc_ = (
        entry("circle", "s", u=-5, diameter=10),
        entry("extrude", profile="s", distance=10, direction="-z"),
    )
    ball = entry("sphere", diameter=20, x=-10, y=10)
    less, shared = (
        server.part(
            intent(*disc_, ball | {"params": ball["params"] | {"op": op}})
        ).report.volume_mm3
        for op in ("cut", "intersect")
    )
    assert shared > 100
    assert less + shared == pytest.approx(10 * disc(10), rel=1e-6)


def test_a_plate_with_400_holes_by_patterns_or_one_by_one(server):
    places = range(-95, 96, 10)
    one_by_one = intent(box(200, 200, 5), *(hole(5, x=x, y=y) for x in places for y in places))
    for plate in (perforated_plate(), one_by_one):
        report = server.part(plate).report
        assert (round(report.volume_mm3, 3), len(report.faces)) == (160730.092, 406)


def test_a_round_face_with_many_holes(server):
    """Each hole takes a cylinder and a cap of the sphere."""
    ball = intent(
        entry("sphere", radius=25),
        hole(4, id="h", depth=5, face="right"),
        entry("pattern", target="h", count=12, step_deg=30),
    )
    cap = 25 - sqrt(25**2 - 2**2)
    taken = disc(4) * (5 - cap) + pi * cap**2 * (25 - cap / 3)
    assert server.part(ball).report.volume_mm3 == pytest.approx(4 / 3 * pi * 25**3 - 12 * taken)


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_a_section_sketch_is_the_members_section(server, profile):
    params = {"bundle_count": 2, "wall_mm": 1.5}
    section = server.section(profile, params).report
    report = server.part(intent(*prism("section", profile=profile, u=3, **params))).report
    assert report.volume_mm3 == pytest.approx(10 * section.section_area_mm2, rel=1e-9)
    assert xyz(report.centroid_mm) == pytest.approx(
        [3 + section.centroid_x_mm, section.centroid_y_mm, 5], abs=1e-7
    )


def test_units_expressions_and_overrides(server):
    plate = intent(
        box("size", "half", "1 1/2 in - 1 cm"),
        parameters={"size": (2, "IN"), "share": (2, ""), "half": ("Size / share", "in")},
    )
    assert server.part(plate).report.volume_mm3 == pytest.approx(50.8 * 25.4 * 28.1)
    assert server.part(plate, overrides={"size": 4}).report.volume_mm3 == pytest.approx(
        101.6 * 50.8 * 28.1
    )
    assert server.part(plate, overrides={"half": 3}).report.volume_mm3 == pytest.approx(
        50.8 * 76.2 * 28.1
    )


def test_words_in_any_case_and_nulls_give_the_same_part(server):
    clean = intent(cube(10, id="body"), hole(2, id="h", target="body", axis="y"))
    typed = intent(
        entry("box", "body", Length="10", WIDTH=" 10 mm ", height=10.0, centered=1, x=None)
        | {"kind": " Box"},
        hole(2, id="h", target=" Body ", axis="Y+", through=" TRUE"),
        schema_version=1,
        extras=None,
    )
    assert server.part(typed) == server.part(clean)


def test_the_faces_say_what_they_are_and_what_made_them(server):
    report = server.part(
        intent(
            cylinder(20, 10, id="disc"),
            entry("sphere", "dimple", radius=2, x=6, z=-5, op="cut"),
            hole(4, id="bore", target="disc", countersink_diameter=6),
            entry("fillet", radius=1, edges={"near": [0, 10, 5]}),
        )
    ).report
    seen = [(f.made_by, f.surface_type, round(f.radius_mm, 3), f.is_concave) for f in report.faces]
    assert seen == [
        ("disc", "plane", 0, False),
        ("dimple", "sphere", 2, True),
        ("bore", "cylinder", 2, True),
        ("disc", "cylinder", 10, False),
        ("bore", "cone", 2.533, True),
        ("modifiers[1]", "torus", 1, False),
        ("disc", "plane", 0, False),
    ]
    bottom, dimple, bore, *_, top = report.faces
    assert (xyz(bottom.normal), xyz(top.normal), xyz(bore.axis)) == (
        [0, 0, -1],
        [0, 0, 1],
        [0, 0, 1],
    )
    assert (xyz(dimple.origin_mm), xyz(bore.centre_mm)) == ([6, 0, -5], [0, 0, -0.5])
    assert (bore.made_by_path, bore.area_mm2) == ("modifiers[0]", pytest.approx(36 * pi))
    assert report.surface_area_mm2 == pytest.approx(sum(face.area_mm2 for face in report.faces))


DRILLED = cube(20, id="a"), hole(4, target="a")


@pytest.mark.parametrize(
    ("part", "warnings"),
    [
        (intent(cube(1), cube(1, x=5)), [("SEVERAL_SOLIDS", "features")]),
        (intent(cube(2), cube(2, x=2, y=2)), [("SEVERAL_SOLIDS", "features")]),
        (intent(cube(2), cube(1, op="cut")), [("SEALED_CAVITY", "features[1]")]),
        (intent(cube(9), hole(1, start=0, depth=2)), [("SEALED_CAVITY", "modifiers[0]")]),
        (intent(*DRILLED, box(30, 1, 1)), [("HOLE_FILLED", "modifiers[0]")]),
        (
            intent(
                *DRILLED, box(1, 30, 1, x=20), entry("pattern", target="a", count=2, spacing=20)
            ),
            [("HOLE_FILLED", "modifiers[0]")],
        ),
        (intent(*DRILLED, box(30, 1, 1), hole(5)), []),
        (intent(*DRILLED, box(30, 1, 1, y=5)), []),
        (intent(*DRILLED, cube(20, z=20)), []),
        (
            intent(cube("b"), parameters={"a": 1, "b": "2 * a", "c": 1}),
            [("UNUSED_PARAMETER", "parameters[2]")],
        ),
        (
            intent(cube(1), entry("circle", radius="a"), parameters={"a": 1}),
            [("UNUSED_PARAMETER", "parameters[0]")],
        ),
    ],
)
def test_warnings(server, part, warnings):
    built = server.part(part)
    assert [(warning.reason, warning.parameter) for warning in built.warnings] == warnings
    assert all(warning.message.startswith(warning.parameter) for warning in built.warnings)


def test_the_chamfers_of_a_crowded_face_may_overlap(server):
    """The rims of these holes meet at a chamfer of 2.5, and 40 pairs then share a lens."""
    plate = perforated_plate(5)
    plate["modifiers"].append(entry("chamfer", distance=2.6, edges={"all": ["top", "circular"]}))
    plate["features"] = [box(70, 70, 5, id="plate")]
    radii = [5 + (i + 0.5) / 1e4 for i in range(1000)]
    lens = sum(2 * r**2 * acos(5 / r) - 10 * sqrt(r**2 - 25) for r in radii) / 1e4
    bore = pi * (2.5**2 * 5 + 2.6**2 * (2.5 + 2.6 / 3))
    volume = 70 * 70 * 5 - 25 * bore + 40 * lens
    assert server.part(plate).report.volume_mm3 == pytest.approx(volume, rel=1e-7)


@pytest.mark.parametrize(
    ("formula", "inches"), [("a * b / c", 0.5), ("a / b", 2), ("(a + b) / 2", 1.5)]
)
def test_a_parameter_that_follows_from_others_is_converted_once(server, formula, inches):
    parameters = {"a": (2, "in"), "b": (1, "in"), "c": (4, "in"), "d": (formula, "in")}
    report = server.part(intent(box("d", 1, 1), parameters=parameters)).report
    assert report.volume_mm3 == pytest.approx(25.4 * inches)

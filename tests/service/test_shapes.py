"""What the sketches, sweeps, threads and steps on faces build, against formulas and tables."""

import random
from math import acos, cos, pi, radians, sqrt, tan

import pytest
from intents import box, cube, entry, hole, on, steps, turn
from part_cases import SPANDREL, xyz
from shape_cases import (
    BASE,
    SHAPE_CASES,
    bolt,
    circle,
    integral,
    nut,
    path,
    sweep,
    text,
    thread,
    thread_area,
)
from step_cases import combine, extrude, move


def bounds_of(measured):
    return xyz(measured.min_mm) + xyz(measured.max_mm)


def reasons_of(built):
    return [warning.reason for warning in built.warnings]


@pytest.mark.parametrize("name", SHAPE_CASES)
def test_the_measures(server, validator, name):
    case = SHAPE_CASES[name]
    validator.validate(case.intent)
    built = server.part(case.intent, formats=["FORMAT_STEP", "FORMAT_STL"])
    assert built.report.volume_mm3 == pytest.approx(case.volume, rel=1e-6)
    if case.bounds is not None:
        assert bounds_of(built.report) == pytest.approx(case.bounds, abs=1e-5)
    if case.centroid is not None:
        assert xyz(built.report.centroid_mm) == pytest.approx(case.centroid, abs=1e-5)
    assert reasons_of(built) == []


def test_points_typed_to_three_decimals_are_tangent(server):
    """A corner that was left at a tangent would be a sharp edge, which the fillet would select."""
    draw = random.Random(19)
    for _ in range(10):
        radius, far = draw.uniform(3, 9), draw.uniform(12, 40)
        u, v = radius**2 / far, radius * sqrt(1 - (radius / far) ** 2)
        u, v, far, radius = (round(each, 3) for each in (u, v, far, radius))
        drop = path([far, 0], [u, v], {"to": [u, -v], "via": [-radius, 0]})
        fillet = entry("fillet", radius=0.5, edges="parallel_z")
        faces = server.part(steps(extrude(drop, 5), fillet)).report.faces
        assert len(faces) == 6


@pytest.mark.parametrize(("left_handed", "side"), [(False, 1), (True, -1)])
def test_a_helix_has_its_hand(server, left_handed, side):
    helix = {"radius": 10, "pitch": 5, "turns": 0.5, "left_handed": left_handed}
    centroid = server.part(steps(sweep(circle(0.1), helix=helix))).report.centroid_mm
    assert xyz(centroid) == pytest.approx([0, side * 20 / pi, 1.25], abs=1e-3)


@pytest.mark.parametrize("blend", ["fillet", "chamfer"])
def test_any_half_of_a_blended_boss_joins_its_mirror_image(server, blend):
    draw = random.Random(19)
    size, ring = {
        "fillet": ("radius", 2 * pi * (15 + 6 * (10 - 3 * pi) / (12 - 3 * pi)) * 36 * SPANDREL),
        "chamfer": ("distance", 2 * pi * (15 + 2) * 18),
    }[blend]
    for side, plane in [("front", "yz"), ("top", "xz"), ("left", "xy"), ("bottom", "yz")] * 2:
        part = steps(
            cube(60),
            extrude(circle(15, on=side, angle_deg=draw.choice([0, 30, 90, 200])), 14),
            entry(blend, edges="concave", **{size: 6}),
            entry("split", plane=plane, keep=draw.choice(["above", "below"])),
            entry("mirror", plane=plane),
        )
        report = server.part(part, timeout=10).report
        assert report.volume_mm3 == pytest.approx(60**3 + 14 * 225 * pi + ring)
        assert len(report.faces) == 9


def test_a_bent_pipe_has_true_tori(server):
    points = [[0, 0, 0], [30, 0, 0], [30, 20, 0], [30, 20, 25]]
    faces = server.part(steps(sweep(circle(2), points=points, bend_radius=5))).report.faces
    assert {face.surface_type for face in faces} == {"plane", "cylinder", "torus"}


def test_the_halves_of_a_split_stay_apart(server):
    halves = steps(
        BASE,
        entry("split", offset=4, keep="both"),
        entry("fillet", radius=1, edges="parallel_z"),
        hole(4),
        cube(2, x=5, y=5, z=11),
    )
    report = server.part(halves, formats=["FORMAT_STL", "FORMAT_STEP"]).report
    assert (report.solid_count, report.volume_mm3) == (
        2,
        pytest.approx(8008 - 40 * SPANDREL - 40 * pi),
    )


# In DejaVu Sans a capital is 1493 units high. Its L is 202 and 170 units thick, and 929 wide.
L_AREA = (202 * 1493 + (929 - 202) * 170) * (10 / 1493) ** 2
L_WIDTH = 929 * 10 / 1493


@pytest.mark.parametrize(("align", "left"), [("left", 0), ("center", -0.5), ("right", -1)])
def test_a_letter_has_the_fonts_own_sizes(server, align, left):
    report = server.part(steps(extrude(text("L", align=align), 1))).report
    assert report.volume_mm3 == pytest.approx(L_AREA)
    assert bounds_of(report) == pytest.approx([left * L_WIDTH, -5, 0, (left + 1) * L_WIDTH, 5, 1])


@pytest.mark.parametrize(
    ("side", "right"),
    [
        ("top", [1, 0, 0]),
        ("bottom", [-1, 0, 0]),
        ("front", [1, 0, 0]),
        ("back", [-1, 0, 0]),
        ("right", [0, 1, 0]),
        ("left", [0, -1, 0]),
    ],
)
def test_text_reads_rightly_from_outside(server, side, right):
    """The weight of an L lies to its left."""
    part = steps(cube(30, id="c"), *on("letter", extrude(text("L", on=f"c.{side}"), 1)))
    centroid = xyz(server.part(part).report.centroid_mm)
    assert sum(a * b for a, b in zip(centroid, right, strict=True)) < -1e-3


@pytest.mark.parametrize("letters", ["Åçø8%@&", "Ωж\n½€ g", "WAVE_/_"])
def test_engraving_takes_what_embossing_adds(server, letters):
    plate = box(100, 50, 4)
    changes = [
        server.part(
            steps(plate, extrude(text(letters, on="top"), 1, op=op)), formats=["FORMAT_STL"]
        ).report.volume_mm3
        - 20000
        for op in ("add", "cut")
    ]
    assert changes[0] > 50
    assert changes[0] == pytest.approx(-changes[1])


def test_text_is_the_same_however_it_was_saved(server):
    first, second = (
        server.part(steps(extrude(text(letters), 1))).report
        for letters in ("\u00c9\nL", "E\u0301\r\nL")
    )
    assert first == second


def test_a_gear_has_the_area_of_its_involutes(server):
    module, teeth, backlash, angle = 2, 50, 0.1, radians(20)
    pitch = module * teeth / 2
    root = pitch - 1.25 * module

    def tooth_width(radius):
        here = acos(pitch * cos(angle) / radius)
        at_pitch = (pi * module / 2 - backlash) / pitch
        return radius * (at_pitch + 2 * (tan(angle) - angle - tan(here) + here))

    area = pi * root**2 + teeth * integral(tooth_width, root, pitch + module)
    gear = entry("gear", module=module, teeth=teeth, backlash=backlash)
    report = server.part(steps(extrude(gear, 1))).report
    assert report.volume_mm3 == pytest.approx(area, rel=1e-6)
    assert report.max_mm.x == pytest.approx(pitch + module)


@pytest.mark.parametrize("turned", [0, 7, 16])
def test_two_gears_mesh(server, turned):
    def gear(teeth, **place):
        return extrude(entry("gear", module=2, teeth=teeth, backlash=0.05, **place), 3)

    wheel = gear(21, u=30, angle_deg=-turned * 9 / 21)
    assert reasons_of(server.part(steps(gear(9, angle_deg=turned), *on("wheel", wheel)))) == []


def bolt_and_nut(turned_deg, raised, **hand):
    return steps(
        *bolt(**hand), *on("nut", *nut(**hand), move(z=raised, rotate=turn("z", turned_deg)))
    )


@pytest.mark.parametrize(
    ("part", "warnings"),
    [
        (bolt_and_nut(120, 9.5), []),
        (bolt_and_nut(-120, 9.5, left_handed=True), []),
        (bolt_and_nut(-120, 9.5), ["BODIES_OVERLAP"]),
    ],
    ids=["screwed on", "left-handed", "turned the wrong way"],
)
def test_a_nut_screws_onto_its_bolt(server, part, warnings):
    assert reasons_of(server.part(part)) == warnings


@pytest.mark.parametrize(("axis", "crest"), [("z", "x"), ("-y", "x"), ("x", "y")])
def test_a_crest_is_centred_at_the_base(server, axis, crest):
    report = server.part(steps(thread(size="M10", length=0.05, axis=axis))).report
    assert getattr(report.max_mm, crest) == pytest.approx(5)
    assert getattr(report.min_mm, crest) == pytest.approx(-4.188, abs=0.02)


def test_any_thread_has_the_area_of_its_profile(server):
    draw = random.Random(19)
    for _ in range(12):
        diameter = draw.uniform(2, 80)
        pitch = draw.uniform(0.1, 0.3) * diameter
        length = pitch * draw.choice([draw.uniform(0.1, 4), draw.randint(1, 48) / 16])
        rod = thread(
            diameter=diameter, pitch=pitch, length=length, axis=[draw.uniform(-1, 1), 1, 1]
        )
        volume = server.part(steps(rod)).report.volume_mm3
        assert volume == pytest.approx(length * thread_area(diameter, pitch), rel=1e-7)


@pytest.mark.parametrize(
    ("size", "fit", "diameter"),
    [
        ("M3", "close", 3.2),
        ("M3", None, 3.4),
        ("m3", "loose", 3.6),
        ("M3", "tap", 2.5),
        ("M8 \u00d7 1.0", "tap", 7),
        ("M12x1.75", "normal", 13.5),
        ("#6", "normal", 0.170 * 25.4),
        ("#6", "tap", 0.1065 * 25.4),
        ("10-32", "tap", 0.159 * 25.4),
        ('1/4"-20 UNC', "close", 0.266 * 25.4),
        ("1/4 UNF", "tap", 0.213 * 25.4),
    ],
)
def test_holes_have_the_standard_sizes(server, size, fit, diameter):
    (found,) = server.part(
        steps(BASE, entry("hole", size=size, fit=fit, through=True))
    ).report.holes
    assert found.diameter_mm == pytest.approx(diameter)


def test_faces_follow_a_combine_and_a_move(server):
    part = steps(
        BASE,
        *on("tool", cube(4, id="key", x=20, y=10, z=10)),
        combine("tool"),
        move(rotate=turn("x", 90)),
        extrude({"faces": "key.front"}, 3),
    )
    assert bounds_of(server.part(part).report) == pytest.approx([0, -15, 0, 40, 0, 20])

"""Stresses in sections, composites and members, against the theory of elasticity."""

import random
from cmath import rect
from math import nan, pi, radians, sqrt

import pytest
from composites import CONCRETE_MPA, STEEL_MPA, TWO_PLATES, composite, concrete, steel, timber
from drawings import (
    ANGLE,
    BRACKET,
    U_CHANNEL,
    box,
    bulged,
    channel,
    disc,
    hole,
    placed,
    polygon,
    ring_of,
    shape,
)
from harness import ALL_PROFILES, failure
from shapes import random_sections, xy
from test_analysis import saint_venant

ROD = shape(circles=[disc(10)])
BAR = shape(box(-5, -10, 5, 10))
STEEL_G, CONCRETE_G = STEEL_MPA / 2.6, CONCRETE_MPA / 2.4


def stresses(server, drawing, poisson=None, **loads):
    return server.custom(drawing, loads=loads, poisson_ratio=poisson).stresses


@pytest.mark.parametrize(
    ("loads", "stress", "corner"),
    [
        ({"axial_n": 1000, "moment_x_n_mm": 2000, "moment_y_n_mm": 1000}, 5 + 3 + 3, -5 + 10j),
        ({"axial_n": 1000, "moment_x_n_mm": -2000, "moment_y_n_mm": -1000}, 11, 5 - 10j),
        ({"axial_n": -1000, "moment_x_n_mm": 2000, "moment_y_n_mm": 1000}, -11, 5 - 10j),
    ],
)
def test_normal_stress_is_exact_and_right_handed(server, loads, stress, corner):
    found = stresses(server, placed(BAR, 0, 30 + 40j), **loads)
    assert (found.max_normal_mpa, found.max_von_mises_mpa) == pytest.approx((stress, 11))
    assert xy(found.max_normal_at) == pytest.approx(corner + 30 + 40j)
    sizes = (11, 1) if stress > 0 else (1, 11)
    assert (found.max_tension_mpa, found.max_compression_mpa) == pytest.approx(sizes)
    assert (found.max_shear_mpa, list(found.materials)) == (0, [])


def test_no_load_gives_no_stress(server):
    built = server.custom(ANGLE, loads={})
    assert built.HasField("analysis")
    assert built.HasField("stresses")
    assert (built.stresses.max_von_mises_mpa, list(built.stresses.sharp_corners)) == (0, [])


TORQUE, SHEAR = {"torque_n_mm": 1000}, {"shear_y_n": 1000}
SHEAR_STRESSES = {
    "a rod in torsion": (ROD, TORQUE, 0, 2000 / pi / 10**3),
    "a tube in torsion": (shape(circles=[disc(10), hole(8)]), TORQUE, 0, 2e4 / pi / (1e4 - 8**4)),
    "a square in torsion": (shape(box(0, 0, 10, 10)), TORQUE, 0, 1 / 0.20817),
    "a 2:1 bar in torsion": (BAR, TORQUE, 0, 1000 / (0.24588 * 20 * 10**2)),
    "a triangle in torsion": (shape(polygon((-5, 0), (5, 0), (0, 5 * sqrt(3)))), TORQUE, 0, 20),
    "a bar in shear": (BAR, SHEAR, 0, 1.5 * 1000 / 200),
    # Timoshenko and Goodier tabulate this factor for a square.
    "a square in shear": (shape(box(0, 0, 10, 10)), SHEAR, 0.25, 1.126 * 1.5 * 1000 / 100),
    "a rod in shear": (ROD, SHEAR, 0.3, 3.6 / 2.6 * 1000 / (100 * pi)),
    "a pinhole in shear": (shape(circles=[disc(10), hole(0.1)]), SHEAR, 0, 3 * 1000 / (100 * pi)),
}


@pytest.mark.parametrize(
    ("drawing", "loads", "poisson", "theory"), SHEAR_STRESSES.values(), ids=SHEAR_STRESSES
)
def test_shear_stress_is_that_of_theory(server, drawing, loads, poisson, theory):
    found = stresses(server, drawing, poisson, **loads)
    assert found.max_shear_mpa == pytest.approx(theory, rel=5e-3)
    assert found.max_von_mises_mpa == pytest.approx(sqrt(3) * theory, rel=5e-3)
    assert (list(found.sharp_corners), found.corner_distance_mm) == ([], 0)


@pytest.mark.parametrize("notch", [0.1, 2])
def test_a_round_keyway_concentrates_stress_as_weber_found(server, notch):
    built = server.custom(shape(circles=[disc(10), hole(notch, 10)]), loads=TORQUE)
    twist = 1000 / built.analysis.torsion_constant_mm4
    assert built.stresses.max_shear_mpa == pytest.approx(twist * (20 - notch), rel=5e-3)
    assert xy(built.stresses.max_shear_at) == pytest.approx(10 - notch, abs=notch / 5)


def test_all_loads_add_up_where_they_should(server):
    found = stresses(server, ROD, shear_y_n=1000, torque_n_mm=5000, moment_y_n_mm=-4000)
    shear, normal = 1000 / (100 * pi) + 10 / pi, 16 / pi
    assert found.max_von_mises_mpa == pytest.approx(sqrt(normal**2 + 3 * shear**2), rel=5e-3)
    assert xy(found.max_von_mises_at) == pytest.approx(10, abs=0.7)


def test_shear_at_the_shear_centre_does_not_twist_a_thin_channel(server):
    drawing = shape(box(0, -100, 80, 100), voids=[box(1, -99, 80, 99)])
    built = server.custom(drawing, loads=SHEAR | {"corner_distance_mm": 1})
    first_moment = 79 * 99.5 + 100**2 / 2
    theory = 1000 * first_moment / built.report.ixx_mm4
    assert built.stresses.max_shear_mpa == pytest.approx(theory, rel=5e-3)


def test_a_sharp_inside_corner_is_listed_and_left_out(server):
    found = stresses(server, ANGLE, **TORQUE)
    assert [xy(corner) for corner in found.sharp_corners] == pytest.approx([6 + 6j])
    assert abs(xy(found.max_shear_at) - (6 + 6j)) >= found.corner_distance_mm > 0
    assert not stresses(server, U_CHANNEL, **TORQUE).sharp_corners
    assert not stresses(server, ANGLE, moment_x_n_mm=1000).sharp_corners


def test_stress_near_a_square_corner_grows_as_the_cube_root(server):
    near, far = (stresses(server, ANGLE, **TORQUE, corner_distance_mm=mm) for mm in (1e-4, 8e-4))
    assert near.max_shear_mpa / far.max_shear_mpa == pytest.approx(2, rel=0.01)
    assert near.corner_distance_mm == 1e-4


def test_every_corner_of_a_polygonal_hole_is_sharp(server):
    found = stresses(server, shape(voids=[ring_of(48, lambda _: 8)], circles=[disc(10)]), **TORQUE)
    assert len(found.sharp_corners) == 48


def turned_loads(loads, angle):
    turn = rect(1, radians(angle))
    shear, moment = loads["shear"] * turn, loads["moment"] * turn
    return {
        "shear_x_n": shear.real,
        "shear_y_n": shear.imag,
        "moment_x_n_mm": moment.real,
        "moment_y_n_mm": moment.imag,
        "torque_n_mm": loads["torque"],
    }


def random_loads(rng):
    def vector(size):
        return rect(size * rng.random(), rng.uniform(0, 2 * pi))

    return {"shear": vector(100), "moment": vector(500), "torque": rng.uniform(-300, 300)}


JOINTED = composite(
    concrete(box(0, 0, 40, 40)),
    steel(box(40, 15, 45, 30)),
    steel(box(35, 40, 40, 45)),
    steel(box(0, 20, 15, 30)),
)


UNLIKE_SHAPES = {
    "angle": ANGLE,
    "bracket": BRACKET,
    "jointed": JOINTED,
    "crack": composite(concrete(box(0, 0, 40, 20)), steel(box(15, 20, 25, 35, radius=2))),
    "cusp": composite(steel(box(0, 0, 40, 40)), timber(box(0, 10, 15, 25, radius=2))),
    "crescent": shape(bulged((0, 0), (10, 0), (10, 10, -sqrt(2) + 1))),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("drawing", UNLIKE_SHAPES.values(), ids=UNLIKE_SHAPES)
def test_the_stresses_do_not_depend_on_the_mesh(server, drawing, seed):
    rng = random.Random(seed)
    loads, angle = random_loads(rng), rng.uniform(0, 360)
    turned = placed(drawing, angle, 500j)
    one = stresses(server, drawing, **turned_loads(loads, 0))
    other = stresses(server, turned, **turned_loads(loads, angle))
    assert one.corner_distance_mm == other.corner_distance_mm
    for a, b in zip([one, *one.materials], [other, *other.materials], strict=True):
        assert a.max_normal_mpa == pytest.approx(b.max_normal_mpa, rel=1e-9)
        assert a.max_shear_mpa == pytest.approx(b.max_shear_mpa, rel=0.01)
        assert a.max_von_mises_mpa == pytest.approx(b.max_von_mises_mpa, rel=0.01)


@pytest.mark.parametrize("straps", ["sliding", "bonded"])
@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_any_member_of_a_profile_has_stresses(server, catalogue, profile, straps):
    sections = random_sections(server, catalogue.profiles[ALL_PROFILES.index(profile)], 3)
    loads = turned_loads(random_loads(random.Random(profile)), 0)
    for result in server.batch(sections, loads=loads, member={"straps": straps}):
        assert not result.rejection.violations
        found, member = result.stresses, result.member
        assert [each.material for each in found.materials] == ["shell", "straps"]
        assert found.max_von_mises_mpa == max(each.max_von_mises_mpa for each in found.materials)
        assert found.max_von_mises_mpa >= sqrt(3) * found.max_shear_mpa * 0.999 > 0
        assert member.bonded.gj_n_mm2 > member.sliding.gj_n_mm2 * 0.998 > 0


def test_a_tiny_fillet_is_not_overlooked(server):
    corners = [(0, 0), (30, 0), (30, 6), (10, 6, 0.001), (0, 14)]
    built = server.custom(shape(polygon(*corners)), loads=TORQUE).stresses
    sharp = shape(polygon(*(corner[:2] for corner in corners)))
    assert abs(xy(built.max_shear_at) - (10 + 6j)) < 0.001
    assert (
        built.max_shear_mpa
        > stresses(server, sharp, **TORQUE, corner_distance_mm=0.002).max_shear_mpa
    )


def test_loads_do_not_change_the_analysis(server):
    built = server.custom(BRACKET, loads=TORQUE)
    assert built.analysis == server.custom(BRACKET, analyze=True).analysis
    assert server.batch([{"custom": BRACKET}], loads=TORQUE)[0].stresses == built.stresses


def test_a_cored_rod_twists_as_one(server):
    built = server.custom(composite(circles=[concrete(disc(10)), steel(disc(6))]), loads=TORQUE)
    stiffness = pi / 2 * (CONCRETE_G * (10**4 - 6**4) + STEEL_G * 6**4)
    assert built.composite.analysis.gj_n_mm2 == pytest.approx(stiffness, rel=1e-3)
    assert not built.HasField("analysis")
    assert {
        each.material: each.max_shear_mpa for each in built.stresses.materials
    } == pytest.approx(
        {"concrete": 1000 / stiffness * CONCRETE_G * 10, "steel": 1000 / stiffness * STEEL_G * 6},
        rel=5e-3,
    )
    assert not built.stresses.sharp_corners


def test_a_sandwich_has_the_stresses_and_the_plastic_moment_of_beam_theory(server):
    layers = [("skin", -11, -10), ("core", -10, 10), ("skin", 10, 11)]
    drawing = shape(*(box(0, low, 30, high) | {"material": name} for name, low, high in layers))
    drawing["materials"] = [
        {"name": "skin", "modulus_mpa": 70000, "poisson_ratio": 0, "yield_mpa": 200},
        {"name": "core", "modulus_mpa": 100, "poisson_ratio": 0, "yield_mpa": 2},
    ]
    built = server.custom(drawing, loads=SHEAR | {"moment_x_n_mm": 1e5})
    stiffness = 30 * 2 / 3 * (70000 * (11**3 - 10**3) + 100 * 10**3)
    at_joint = 1000 / stiffness * 70000 * (11**2 - 10**2) / 2
    skin, core = built.stresses.materials
    assert (skin.max_tension_mpa, core.max_tension_mpa) == pytest.approx(
        (1e5 / stiffness * 70000 * 11, 1e5 / stiffness * 100 * 10)
    )
    assert (skin.max_shear_mpa, core.max_shear_mpa) == pytest.approx(
        (at_joint, at_joint + 1000 / stiffness * 100 * 10**2 / 2), rel=5e-3
    )
    assert not built.stresses.sharp_corners
    plastic = 30 * (200 * (11**2 - 10**2) + 2 * 10**2)
    assert built.composite.analysis.plastic_moment_x_n_mm == pytest.approx(plastic)


def test_the_corners_of_an_embedded_plate_are_sharp(server):
    found = stresses(server, composite(concrete(box(0, 0, 9, 9)), steel(box(2, 3, 6, 4))), **TORQUE)
    corners = sorted((round(at.x_mm, 9), round(at.y_mm, 9)) for at in found.sharp_corners)
    assert corners == [(2, 3), (2, 4), (6, 3), (6, 4)]


def test_separate_bodies_share_a_torque_and_refuse_a_shear_force(server):
    built = server.custom(TWO_PLATES, loads=TORQUE)
    found = built.composite.analysis
    assert found.gj_n_mm2 == pytest.approx(2 * STEEL_G * saint_venant(100, 10), rel=1e-3)
    assert not found.HasField("shear_centre_x_mm")
    assert not found.HasField("plastic_moment_x_n_mm")
    assert built.stresses.max_shear_mpa == pytest.approx(500 * 10 / saint_venant(100, 10), rel=5e-3)
    (fault,) = failure(stresses, server, TWO_PLATES, **SHEAR).rejection.violations
    assert (fault.parameter, fault.reason) == ("loads.shear_y_n", "CONFLICT")


STRAPPED = shape(box(-15, -5, 15, 5), channels=[channel(0, 0)])
STRAPS = {"strap_width_mm": 12, "strap_thickness_mm": 1, "bundle_count": 2}


def test_bonded_straps_as_stiff_as_the_shell_make_it_solid(server):
    built = server.custom_member(
        STRAPPED,
        STRAPS,
        loads=TORQUE,
        straps="bonded",
        shear_modulus_mpa=1000,
        strap_modulus_mpa=2600,
    )
    assert built.member.bonded.gj_n_mm2 == pytest.approx(1000 * saint_venant(30, 10), rel=1e-3)
    assert built.stresses.max_shear_mpa == pytest.approx(1000 / (0.2672 * 30 * 10**2), rel=5e-3)
    assert not built.stresses.sharp_corners


@pytest.mark.parametrize(("straps", "thickness"), [("sliding", 1), ("bonded", 2)])
def test_straps_share_the_curvature_and_only_bonded_ones_stretch(server, straps, thickness):
    built = server.custom_member(
        STRAPPED, STRAPS, loads={"axial_n": 1000, "moment_x_n_mm": 5000}, straps=straps
    )
    stiffness = getattr(built.member, straps)
    shell, strap = built.member.shell_modulus_mpa, built.member.strap_modulus_mpa
    stretching = shell * built.report.section_area_mm2 + strap * 24 * (straps == "bonded")
    assert stiffness.ea_n == pytest.approx(stretching)
    strain, curvature = 1000 / stretching, 5000 / stiffness.ei_weak_n_mm2
    assert [each.max_tension_mpa for each in built.stresses.materials] == pytest.approx(
        [
            shell * (strain + curvature * 5),
            strap * (strain * (straps == "bonded") + curvature * thickness / 2),
        ]
    )


def test_sliding_straps_twist_one_by_one_and_are_all_that_crosses_a_cut(server):
    built = server.custom_member(STRAPPED, STRAPS, loads=TORQUE)
    member = built.member
    assert member.shear_modulus_mpa == pytest.approx(3065 / 2.7)
    straps = 2 * STEEL_G * saint_venant(12, 1)
    whole = member.shear_modulus_mpa * built.analysis.torsion_constant_mm4 + straps
    assert member.sliding.gj_n_mm2 == pytest.approx(whole)
    assert built.stresses.materials[1].max_shear_mpa == pytest.approx(
        1000 / whole * STEEL_G, rel=5e-3
    )

    cut = server.custom_member(STRAPPED, STRAPS, analyze=True, max_segment_mm=30).member
    assert (cut.uncut_bonded, cut.uncut_sliding) == (member.bonded, member.sliding)
    assert (cut.sliding.gj_n_mm2, cut.bonded.gj_n_mm2) == pytest.approx(
        (straps, STEEL_G * saint_venant(12, 2))
    )


@pytest.mark.parametrize(
    ("drawing", "fields", "parameter", "reason"),
    [
        (BAR, {"loads": {"axial_n": nan}}, "loads.axial_n", "NOT_FINITE"),
        (BAR, {"loads": {"torque_n_mm": 1e16}}, "loads.torque_n_mm", "OUT_OF_RANGE"),
        (BAR, {"loads": {"corner_distance_mm": 0}}, "loads.corner_distance_mm", "OUT_OF_RANGE"),
        (
            ANGLE,
            {"loads": TORQUE | {"corner_distance_mm": 500}},
            "loads.corner_distance_mm",
            "OUT_OF_RANGE",
        ),
        (BAR, {"analyze": True, "poisson_ratio": 0.6}, "poisson_ratio", "OUT_OF_RANGE"),
        (TWO_PLATES, {"analyze": True, "poisson_ratio": 0.3}, "poisson_ratio", "CONFLICT"),
        (TWO_PLATES, {"shear_modulus_mpa": 5}, "shear_modulus_mpa", "CONFLICT"),
        (BAR, {"loads": TORQUE, "straps": "bonded"}, "straps", "CONFLICT"),
        (BAR, {"density_g_cm3": 1, "shear_modulus_mpa": 5}, "shell_modulus_mpa", "MISSING"),
        (STRAPPED, {"straps": "bonded"}, "straps", "CONFLICT"),
        (STRAPPED, {"loads": TORQUE, "straps": "glued"}, "straps", "BAD_VALUE"),
        (STRAPPED, {"loads": TORQUE, "max_segment_mm": 30}, "loads", "CONFLICT"),
        (
            STRAPPED,
            {"loads": TORQUE, "density_g_cm3": 1, "shell_modulus_mpa": 900},
            "shear_modulus_mpa",
            "MISSING",
        ),
    ],
)
def test_what_cannot_be_honoured_is_rejected(server, drawing, fields, parameter, reason):
    (fault,) = failure(server.custom_member, drawing, **fields).rejection.violations
    assert (fault.parameter, fault.reason) == (parameter, reason)


def test_poissons_ratio_alone_is_not_ignored(server):
    (fault,) = failure(server.custom, BAR, poisson_ratio=0.3).rejection.violations
    assert (fault.parameter, fault.reason) == ("poisson_ratio", "CONFLICT")
    member = server.custom_member(BAR, poisson_ratio=0.25, shell_modulus_mpa=1000).member
    assert member.shear_modulus_mpa == pytest.approx(400)

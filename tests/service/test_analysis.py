"""Torsion, warping, shear and plastic bending, against theory and a published table."""

from math import pi, sqrt, tanh

import pytest
import shapely
from drawings import BRACKET, IPE_200, box, circle, honeycomb, placed, polygon, shape, sieve
from harness import ALL_PROFILES, failure
from shapes import polygon as region
from shapes import random_sections


def analysed(server, drawing):
    return server.custom(drawing, {"min_wall_mm": 0.1}, analyze=True).analysis


def saint_venant(long, short):
    """His series for a rectangle."""
    terms = sum(tanh(n * pi * long / 2 / short) / n**5 for n in range(1, 999, 2))
    return long * short**3 / 3 * (1 - 192 * short / long / pi**5 * terms)


TORSION = {
    "square": (shape(box(0, 0, 10, 10)), 0.1405770 * 10**4),
    "2:1 rectangle": (shape(box(0, 0, 20, 10)), 0.2286817 * 20 * 10**3),
    "strip": (shape(box(0, 0, 1000, 0.5)), saint_venant(1000, 0.5)),
    "speck": (shape(box(0, 0, 0.003, 0.001)), saint_venant(0.003, 0.001)),
    "triangle": (shape(polygon((-5, 0), (5, 0), (0, 5 * sqrt(3)))), sqrt(3) * 10**4 / 80),
    "rod": (shape(circle(10)), pi / 2 * 10**4),
    "tube": (shape(circle(10), voids=[circle(8)]), pi / 2 * (10**4 - 8**4)),
    "thin tube": (shape(circle(500), voids=[circle(499.8)]), pi / 2 * (500**4 - 499.8**4)),
}


@pytest.mark.parametrize("angle", [0, 25])
@pytest.mark.parametrize(("drawing", "theory"), TORSION.values(), ids=TORSION)
def test_the_torsion_constant_is_within_its_own_estimate_of_theory(server, drawing, theory, angle):
    found = analysed(server, placed(drawing, angle))
    printed_digits = 4e-7
    assert (
        abs(found.torsion_constant_mm4 / theory - 1)
        <= found.torsion_relative_error + printed_digits
    )
    assert found.torsion_relative_error + printed_digits < 1e-3


def test_warping_is_that_of_theory(server):
    triangle = analysed(server, TORSION["triangle"][0])
    assert triangle.warping_constant_mm6 == pytest.approx(sqrt(3) * 10**6 / 40320, rel=1e-3)
    centre = (triangle.shear_centre_x_mm, triangle.shear_centre_y_mm)
    assert centre == pytest.approx((0, 5 / sqrt(3)))
    assert analysed(server, TORSION["tube"][0]).warping_constant_mm6 < 1e-3


def test_a_thin_channel_has_the_shear_centre_and_the_warping_of_vlasovs_theory(server):
    depth, width, wall = 200, 80, 0.2
    drawing = shape(
        box(-wall / 2, -(depth + wall) / 2, width, (depth + wall) / 2),
        voids=[box(wall / 2, -(depth - wall) / 2, width, (depth - wall) / 2)],
    )
    found = analysed(server, drawing)
    behind_the_web = 3 * width**2 / (depth + 6 * width)
    warping = wall * width**3 * depth**2 / 12 * (3 * width + 2 * depth) / (6 * width + depth)
    assert (found.shear_centre_x_mm, found.shear_centre_y_mm) == pytest.approx(
        (-behind_the_web, 0), abs=0.01
    )
    assert found.warping_constant_mm6 == pytest.approx(warping, rel=1e-3)


def test_an_ipe_200_is_as_eurocodepy_tabulates_it(server):
    built = server.custom(IPE_200, analyze=True)
    report, found = built.report, built.analysis
    assert round(report.section_area_mm2 / 1e2, 2) == 28.48
    assert (round(report.ixx_mm4 / 1e4), round(report.iyy_mm4 / 1e4, 1)) == (1943, 142.4)
    assert round(found.plastic_modulus_x_mm3 / 1e3, 1) == 220.6
    assert found.torsion_constant_mm4 / 1e4 == pytest.approx(6.846, rel=5e-3)
    assert found.warping_constant_mm6 / 1e6 == pytest.approx(12746, rel=5e-3)


@pytest.mark.parametrize(
    ("drawing", "about_x", "about_y"),
    [
        (shape(box(3, 4, 23, 14)), 20 * 10**2 / 4, 10 * 20**2 / 4),
        (placed(TORSION["tube"][0], 20, 7j), *[4 / 3 * (10**3 - 8**3)] * 2),
        (shape(polygon((-6, 0), (6, 0), (0, 9))), 12 * 9**2 * (2 - sqrt(2)) / 6, 9 * 12**2 / 12),
    ],
)
def test_plastic_moduli_are_exact(server, drawing, about_x, about_y):
    found = analysed(server, drawing)
    moduli = (found.plastic_modulus_x_mm3, found.plastic_modulus_y_mm3)
    assert moduli == pytest.approx((about_x, about_y), rel=1e-12)


@pytest.mark.parametrize("poisson", [0, 0.3, 0.5])
def test_a_rod_has_the_shear_area_of_theory(server, poisson):
    found = server.custom(TORSION["rod"][0], analyze=True, poisson_ratio=poisson).analysis
    share = 6 * (1 + poisson) ** 2 / (7 + 14 * poisson + 8 * poisson**2)
    areas = (found.shear_area_x_mm2, found.shear_area_y_mm2)
    assert areas == pytest.approx([share * 100 * pi] * 2, rel=1e-3)


def test_a_turned_rectangle_has_its_own_figures_about_its_principal_axes(server):
    found = analysed(server, placed(shape(box(-5, -10, 5, 10)), 25, 3 + 4j))
    for axis in ("x", "y", "major", "minor"):
        assert getattr(found, f"shear_area_{axis}_mm2") == pytest.approx(5 / 6 * 200, rel=1e-3)
        assert getattr(found, f"monosymmetry_{axis}_mm") == 0
    exact = [
        (found.section_modulus_major_mm3, 10 * 20**2 / 6),
        (found.section_modulus_minor_mm3, 20 * 10**2 / 6),
        (found.plastic_modulus_major_mm3, 10 * 20**2 / 4),
        (found.plastic_modulus_minor_mm3, 20 * 10**2 / 4),
        (found.shape_factor_major, 1.5),
        (found.shape_factor_minor, 1.5),
        (found.plastic_centroid_x_mm, 3),
        (found.plastic_centroid_y_mm, 4),
    ]
    for ours, theory in exact:
        assert ours == pytest.approx(theory, rel=1e-9)


def test_a_triangle_has_the_plastic_centroid_and_the_shape_factor_of_theory(server):
    found = analysed(server, shape(polygon((-6, 0), (6, 0), (0, 9))))
    centroid = (found.plastic_centroid_x_mm, found.plastic_centroid_y_mm)
    assert centroid == pytest.approx((0, 9 - 9 / sqrt(2)), abs=1e-8)
    assert (found.shape_factor_x, found.shape_factor_y) == pytest.approx((8 - 4 * sqrt(2), 2))


def test_a_thin_tee_has_the_monosymmetry_of_thin_wall_theory(server):
    width, depth, wall = 100, 150, 0.1
    found = analysed(
        server,
        shape(box(-width / 2, -wall / 2, width / 2, wall / 2), box(-wall / 2, -depth, wall / 2, 0)),
    )
    top = depth**2 / 2 / (width + depth)  # The flange and the shear centre are this far up.
    bottom = top - depth
    moment = width * top**2 + (top**3 - bottom**3) / 3
    wagner = top * (width**3 / 12 + width * top**2) + (top**4 - bottom**4) / 4
    assert found.monosymmetry_x_mm == pytest.approx(2 * top - wagner / moment, rel=2e-3)
    assert found.monosymmetry_y_mm == 0


def plastic_modulus_in_shapely(body):
    left, low, right, high = body.bounds
    bottom = low
    for _ in range(30):
        level = (low + high) / 2
        below = body & shapely.box(left, bottom, right, level)
        low, high = (level, high) if below.area < body.area / 2 else (low, level)
    return body.area * (body.centroid.y - below.centroid.y)


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_any_section_of_a_profile_is_analysed(server, catalogue, profile):
    sections = random_sections(server, catalogue.profiles[ALL_PROFILES.index(profile)], 4)
    for result in server.batch(sections, analyze=True, include_outlines=True):
        report, found = result.report, result.analysis
        assert 0 < found.torsion_relative_error < 1e-3
        assert 0 < found.torsion_constant_mm4 < report.ixx_mm4 + report.iyy_mm4
        assert 0 < found.shear_area_x_mm2 < report.section_area_mm2
        expected = plastic_modulus_in_shapely(region(result.outline, 1e-5))
        assert found.plastic_modulus_x_mm3 == pytest.approx(expected, rel=1e-4)


def test_every_call_gives_the_same_analysis_and_only_when_asked(server):
    found = server.custom(BRACKET, analyze=True).analysis
    assert server.custom_member(BRACKET, analyze=True).analysis == found
    assert server.batch([{"custom": BRACKET}], analyze=True)[0].analysis == found
    assert not server.custom(BRACKET).HasField("analysis")


@pytest.mark.parametrize("across", [10, 12])
def test_a_honeycomb_has_one_torsion_constant_however_it_is_turned(server, across):
    upright, turned = (analysed(server, placed(honeycomb(across, 1), angle)) for angle in (0, 17))
    both_errors = upright.torsion_relative_error + turned.torsion_relative_error
    assert upright.torsion_constant_mm4 == pytest.approx(turned.torsion_constant_mm4, both_errors)
    assert both_errors < 2e-3


def test_arcs_of_next_to_no_radius_change_nothing(server):
    whisker = placed(shape(box(0, 0, 10, 10), box(9, 5, 10.001, 5 + 3e-6, radius=1e-6)), 30)
    found = analysed(server, whisker)
    assert found.torsion_constant_mm4 == pytest.approx(TORSION["square"][1], rel=1e-3)


def test_a_film_is_refused(server):
    (fault,) = failure(analysed, server, shape(box(0, 0, 200, 3e-6))).rejection.violations
    assert (fault.parameter, fault.reason) == ("analyze", "TOO_INTRICATE")
    assert "0.0005 mm thick" in fault.message


def test_too_much_detail_is_refused_rather_than_answered_roughly(start_server):
    with start_server("--job-timeout=600") as server:
        (fault,) = failure(server.custom, sieve(20000), analyze=True).rejection.violations
    assert (fault.parameter, fault.reason) == ("analyze", "TOO_INTRICATE")

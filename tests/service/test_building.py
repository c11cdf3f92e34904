"""The four RPCs, when they succeed."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely
from harness import ALL_PROFILES, PROFILES, api
from shapes import polygon, random_sections, second_moments

OUTER, BORE, CHANNEL = 1, 2, 3


def test_the_catalogue_lists_profiles_straps_and_materials(catalogue):
    assert [(p.family, p.name) for p in catalogue.profiles] == [
        (family, name) for family, names in PROFILES.items() for name in names
    ]
    assert {s.name: (s.width_mm, s.thickness_mm, s.density_g_cm3) for s in catalogue.straps} == {
        "steel-1/2": (12.7, 0.508, 7.85),
        "steel-5/8": (15.875, 0.508, 7.85),
        "steel-3/4": (19.05, 0.5842, 7.85),
        "steel-1-1/4": (31.75, 0.7874, 7.85),
        "pet-1208": (12, 0.8, 1.38),
        "pet-1608": (16, 0.8, 1.38),
        "pet-1610": (16, 1, 1.38),
        "pet-1910": (19, 1, 1.38),
        "pp-1308": (13, 0.8, 0.91),
        "pp-1608": (16, 0.8, 0.91),
    }
    densities = {"PLA": 1.24, "PETG": 1.27, "ABS": 1.10, "ASA": 1.07, "Nylon": 1.14}
    assert {m.name: m.density_g_cm3 for m in catalogue.materials} == densities
    stock = [*catalogue.straps, *catalogue.materials]
    assert [item.name for item in stock if item.is_default] == ["steel-5/8", "PLA"]


def test_the_catalogue_is_true_to_what_builds(server, catalogue):
    for profile in catalogue.profiles:
        built = server.section(profile.name)
        assert list(built.defaulted) == [p.name for p in profile.parameters]
        assert set(built.report.extras) == {extra.name for extra in profile.extras}
        for p in profile.parameters:
            assert p.HasField("default_value") != bool(p.default_rule)
            assert p.default_rule or built.resolved.params[p.name] == p.default_value
            for side, step in (("min", -1), ("max", 1)):
                assert p.HasField(f"{side}_value") != bool(getattr(p, f"{side}_rule"))
                if p.HasField(f"{side}_value"):
                    limit = getattr(p, f"{side}_value")
                    past = {"profile": profile.name, "params": {p.name: limit + step}}
                    (violation,) = server.batch([past])[0].rejection.violations
                    assert (violation.limit, violation.unit) == (limit, p.unit)


def test_resolved_is_canonical_and_builds_the_same_thing(server):
    section = {"family": "3X", "profile": "a_frame", "strap": "PET 1610", "params": {"Wall-MM": 2}}
    first = server.stub.BuildSection(api.BuildSectionRequest(section=section))
    resolved = first.resolved
    assert (resolved.family, resolved.profile, resolved.strap) == ("3x", "A Frame", "pet-1610")
    assert (resolved.params["wall_mm"], resolved.params["strap_width_mm"]) == (2, 16)
    assert set(first.defaulted) == set(resolved.params) - {"wall_mm"}

    again = server.stub.BuildSection(api.BuildSectionRequest(section=resolved))
    assert (again.resolved, again.report, again.outline) == (resolved, first.report, first.outline)
    assert not again.defaulted


@pytest.mark.parametrize("name", ALL_PROFILES)
def test_shapely_measures_the_outline_as_the_report_does(server, catalogue, name):
    chord = 1e-5
    sections = random_sections(server, catalogue.profiles[ALL_PROFILES.index(name)], 25)
    for section, result in zip(
        sections, server.batch(sections, include_outlines=True), strict=True
    ):
        report, region = result.report, polygon(result.outline, chord)
        assert region.is_valid, section
        assert region.exterior.is_ccw
        assert not any(hole.is_ccw for hole in region.interiors)
        roles = [loop.role for loop in result.outline.loops]
        bores = [] if name in ("Y", "T", "Cross") else [BORE]
        assert roles == [OUTER, *bores, *[CHANNEL] * report.strap_channels]

        left, bottom, right, top = region.bounds
        size = math.hypot(right - left, top - bottom)
        area_error = chord * region.length
        centroid = region.centroid
        assert report.section_area_mm2 == pytest.approx(region.area, abs=area_error)
        assert report.perimeter_mm == pytest.approx(region.length, abs=100 * chord)
        assert report.envelope_x_mm == pytest.approx(right - left, abs=2 * chord)
        assert report.envelope_y_mm == pytest.approx(top - bottom, abs=2 * chord)
        assert (report.centroid_x_mm, report.centroid_y_mm) == pytest.approx(
            (centroid.x, centroid.y), abs=area_error * size / region.area
        )
        moments = [report.ixx_mm4, report.iyy_mm4, report.ixy_mm4]
        assert moments == pytest.approx(second_moments(region), abs=area_error * size**2)

        # Arcs against arcs take Shapely long, so only pairs with a channel are measured here.
        channels = list(region.interiors)[len(bores) :]
        web = min(a.distance(b) for a, b in itertools.combinations(channels, 2))
        (reported_web,) = (v for key, v in report.extras.items() if key.endswith("_WEB_MM"))
        assert reported_web == pytest.approx(web, abs=1e-9)
        walls = min(web, *(channel.distance(region.exterior) for channel in channels))
        assert report.min_wall_actual_mm <= walls + chord
        assert bores or report.min_wall_actual_mm == pytest.approx(walls, abs=chord)


def test_the_derived_figures_follow_from_the_moments(server):
    built = server.section("Cross", {"angle_deg": 50, "bundle_count": 2})
    r = built.report
    tensor = [[r.ixx_mm4, -r.ixy_mm4], [-r.ixy_mm4, r.iyy_mm4]]
    assert [r.i_minor_mm4, r.i_major_mm4] == pytest.approx(np.linalg.eigvalsh(tensor))
    assert r.principal_angle_deg == pytest.approx(25 - 90)  # Across the narrow angle's bisector.
    assert r.section_modulus_x_mm3 == pytest.approx(r.ixx_mm4 / (r.envelope_y_mm / 2))
    assert r.section_modulus_y_mm3 == pytest.approx(r.iyy_mm4 / (r.envelope_x_mm / 2))
    radii = [r.gyration_radius_x_mm, r.gyration_radius_y_mm, r.gyration_radius_minor_mm]
    assert np.square(radii) * r.section_area_mm2 == pytest.approx(
        [r.ixx_mm4, r.iyy_mm4, r.i_minor_mm4]
    )
    assert (r.section_parts, r.strap_channels, r.bundle_count) == (1, 4, 2)


@pytest.mark.parametrize("name", ["Cross", "A Frame"])
def test_with_no_clearance_the_straps_are_the_channels(server, name):
    angle = "angle_deg" if name == "Cross" else "apex_angle_deg"
    built = server.section(name, {"clearance_mm": 0, "bundle_count": 3, angle: 70})
    r = built.report
    holes = list(polygon(built.outline, 1).interiors)[-r.strap_channels :]
    straps = [shapely.Polygon(hole.reverse()) for hole in holes]
    centres = np.array([strap.centroid.coords[0] for strap in straps])
    dx, dy = (centres - centres.mean(axis=0)).T
    offsets = straps[0].area * np.array([dy @ dy, dx @ dx, dx @ dy])
    assert r.strap_area_mm2 == pytest.approx(r.strap_channels * 3 * 15.875 * 0.508)
    assert [r.strap_centroid_x_mm, r.strap_centroid_y_mm] == pytest.approx(
        centres.mean(axis=0), abs=1e-9
    )
    assert [r.strap_ixx_mm4, r.strap_iyy_mm4, r.strap_ixy_mm4] == pytest.approx(
        sum(map(second_moments, straps)) + offsets, abs=1e-6
    )


@pytest.mark.parametrize(
    ("fields", "length", "material", "density", "defaulted"),
    [
        ({}, 100, "PLA", 1.24, ["length_mm", "material"]),
        ({"length_mm": 250, "material": "nylon"}, 250, "Nylon", 1.14, []),
        ({"density_g_cm3": 2}, 100, "", 2, ["length_mm"]),
    ],
)
def test_a_member_is_weighed(server, fields, length, material, density, defaulted):
    built = server.member("Y", **fields)
    member = built.member
    assert (member.length_mm, member.material, member.density_g_cm3) == (length, material, density)
    assert member.volume_mm3 == pytest.approx(134.8957 * length, rel=1e-6)
    assert member.mass_g == pytest.approx(member.volume_mm3 * density / 1000)
    assert member.strap_count == 3
    assert member.strap_mass_g == pytest.approx(3 * 15.875 * 0.508 * length * 7.85 / 1000)
    assert member.total_mass_g == pytest.approx(member.mass_g + member.strap_mass_g)
    assert [name for name in built.defaulted if name not in built.resolved.params] == defaulted


def test_a_batch_answers_in_order_and_goes_on_past_a_rejection(server):
    sections = [{"profile": "Y"}, {"profile": "Y", "params": {"arm_mm": 15}}, {"profile": "T"}]
    y, short, t = server.batch(sections, include_outlines=True)
    assert (y.report, t.outline) == (server.section("Y").report, server.section("T").outline)
    assert short.rejection.violations[0].parameter == "arm_mm"
    assert not short.HasField("outline")
    assert not server.batch(sections)[0].HasField("outline")


def test_the_fullest_batch_fits_a_default_client(server):
    results = server.batch([{"profile": "Four-Fin"}] * 2000, include_outlines=True)
    assert [len(result.outline.loops) for result in results] == [6] * 2000


def test_concurrent_callers_each_get_their_own_answer(server):
    def side_of(side):
        formats = ["FORMAT_SVG"] if side % 2 else []
        return server.section("Square", {"side_mm": side}, formats=formats).report.envelope_x_mm

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(side_of, range(30, 530))) == pytest.approx(range(30, 530))

"""Standard shapes by name, and plain profiles by their dimensions."""

import json
from math import nan, pi, radians, tan

import pytest
from harness import ALL_PROFILES, api, failure
from plain_shapes import FLANGED, PLAIN, PUBLISHED, mended
from shapes import polygon

# The greatest differences from the published area and moments, in percent. Three digits alone can
# be 0.5% off. docs/reference/standard-shapes.md explains those that are larger.
TOLERANCES = {
    **dict.fromkeys(("IPE", "HEA", "HEB", "HEM"), (0.1, 0.1)),
    **dict.fromkeys(("UPE", "RHS", "SHS", "CHS"), (0.5, 0.5)),
    "UPN": (0.5, 0.9),
    "L": (0.6, 0.7),
    "W": (0.8, 1.5),
    "C": (0.5, 2),
    "AISC L": (2.2, 1.8),
    "HSS": (0.5, 1),
    "Round HSS": (0.6, 0.5),
}


def only_fault(call, *args, **fields):
    (violation,) = failure(call, *args, **fields).rejection.violations
    return violation


def test_the_series_are_listed_apart_from_the_strap_profiles(catalogue):
    assert [profile.name for profile in catalogue.profiles] == ALL_PROFILES
    assert [profile.name for profile in catalogue.plain_profiles] == list(PLAIN)
    assert {series.name for series in catalogue.standard_series} == set(TOLERANCES)
    listed = [shape for series in catalogue.standard_series for shape in series.shapes]
    assert sorted(listed) == sorted(PUBLISHED)


@pytest.mark.parametrize("name", TOLERANCES)
def test_every_row_has_its_published_area_and_moments(server, catalogue, name):
    (series,) = (each for each in catalogue.standard_series if each.name == name)
    of_area, of_moments = TOLERANCES[name]
    results = server.batch([{"profile": shape} for shape in series.shapes])
    for shape, result in zip(series.shapes, results, strict=True):
        area, *moments = PUBLISHED[shape]
        report = result.report
        assert report.section_area_mm2 == pytest.approx(area, rel=of_area / 100), shape
        assert [report.ixx_mm4, report.iyy_mm4] == pytest.approx(moments, rel=of_moments / 100), (
            shape
        )
        assert (report.section_parts, report.strap_channels) == (1, 0)


def test_every_name_is_its_own_shape(server):
    for name in PUBLISHED:
        assert server.section(name.lower().replace("x", " X ")).resolved.profile == name


@pytest.mark.parametrize(
    ("name", "spellings", "envelope", "wall"),
    [
        (
            "IPE 300",
            ["IPE300", " ipe  300\n", "IPE-300", "ipe_300", "IPE\u00a0300"],
            (150, 300),
            7.1,
        ),
        ("HEA 140", ["HE 140 A", "he140a", "HE-A 140", "HE 140-A"], (140, 133), 5.5),
        ("UPN 200", ["upn200", "UNP 200"], (75, 200), 8.5),
        ("L 50x50x5", ["L50X50X5", "L 50 \u00d7 50 \u00d7 5", "L50*50*5.0", "L 50x5"], (50, 50), 5),
        ("L 120x80x8", [], (80, 120), 8),
        ("RHS 100x50x5", [], (50, 100), 5),
        ("SHS 80x80x4", ["SHS 80x4", "RHS 80x80x4"], (80, 80), 4),
        ("CHS 60.3x5", ["CHS 60,3x5,0"], (60.3, 60.3), 5),
        ("W12x26", ["W 12 X 26"], (6.49 * 25.4, 12.2 * 25.4), 0.23 * 25.4),
        ("C6x8.2", ["c6X8.20"], (1.92 * 25.4, 152.4), 0.2 * 25.4),
        ("L4x4x1/2", ["L4x4x.5", "L 4 x 4 x 1 / 2", "L4x4x½"], (101.6, 101.6), 12.7),
        ("L5x3-1/2x1/2", ["L5x3 1/2x1/2", "L5x3.5x0.5", "L5x3½x½"], (88.9, 127), 12.7),
        ("HSS6x4x1/4", ["hss 6x4x0.25"], (101.6, 152.4), 0.233 * 25.4),
        ("HSS6.625x0.280", ["HSS6.625x.28"], (168.275, 168.275), 0.26 * 25.4),
    ],
)
def test_spellings_and_how_each_shape_lies(server, name, spellings, envelope, wall):
    built = server.section(name)
    assert (built.resolved.profile, built.resolved.strap) == (name, "")
    assert (built.report.envelope_x_mm, built.report.envelope_y_mm) == pytest.approx(envelope)
    assert built.report.min_wall_actual_mm == pytest.approx(wall)
    for spelling in spellings:
        assert server.section(spelling) == built
    again = server.stub.BuildSection(api.BuildSectionRequest(section=built.resolved))
    assert (again.report, list(again.defaulted)) == (built.report, [])


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("IPE 310", "IPE 300"),
        ("IEP 300", "IPE 300"),
        ("HE 140", "HEA 140"),
        ("IPE", "IPE 80"),
        ("W12x27", "W12x26"),
        ("RHS 50x100x5", "RHS 100x50x5"),
        ("L4x4x1/0", "L4x4x3/4"),
        ("L31/2x3x1/4", "L4x3x1/4"),
        ("HSS6x1/4", "HSS6.000x0.250"),
        ("IPE 300 A", "IPE 300"),
        ("IPE 300; rm", "IPE 300"),
        ("IPE 300" + " " * 99 + "A", "IPE 300"),
        ("chanel", "Channel"),
    ],
)
def test_an_unknown_name_comes_back_with_the_nearest(server, name, nearest):
    fault = only_fault(server.section, name)
    assert (fault.parameter, fault.reason) == ("profile", "UNKNOWN_PROFILE")
    assert nearest in fault.allowed[:5]
    assert nearest in fault.message


@pytest.mark.parametrize(
    ("names", "first"),
    [
        (["UC 152x152x23", "UB 305x165x40", "254x254x73 UC"], {"I"}),
        (["WT6x13"], {"Tee"}),
        (["PFC 200", "PFC 200x75x23", "U 200", "C 200"], {"UPN 200", "UPE 200"}),
        (["IPB 200"], {"HEB 200"}),
        (["IPBl 200"], {"HEA 200"}),
        (["W310x39", "W310x38.7"], {"W12x26"}),
        (["C200x17.1", "C8x11"], {"C8x11.5"}),
        (["HSS152.4x101.6x6.4"], {"HSS6x4x1/4"}),
    ],
)
def test_a_name_from_another_table_points_to_its_own_kind(server, names, first):
    for name in names:
        fault = only_fault(server.section, name)
        assert (fault.reason, set(fault.allowed[: len(first)])) == ("UNKNOWN_PROFILE", first)
        assert all(f" {each}" in fault.message for each in first)


def test_a_tees_dimension_points_from_t_to_tee(server):
    assert "Tee" in only_fault(server.section, "T", {"flange_thickness_mm": 8}).message
    assert "Tee" not in only_fault(server.section, "T", {"spread_deg": 8}).message


def test_a_name_needs_no_quotes(mechc, server):
    def member(words):
        return mechc(f"--endpoint={server.endpoint}", "member", *words.split())

    names = {"IPE 300": "IPE 300", "he 140 M": "HEM 140", "L 100 x 50 x 8": "L 100x50x8"}
    for words, name in names.items():
        assert member(words + " --length 3m").stdout.startswith(name + "\n")
    for words in ("HE 140 --length 3 m", "IPE 300 HEA 140", "y 100"):
        assert member(words).returncode == 2


def test_a_standard_shape_keeps_its_dimensions(server):
    for depth in (310, nan):
        fault = only_fault(server.section, "IPE 300", {"depth_mm": depth})
        assert (fault.parameter, fault.reason) == ("depth_mm", "CONFLICT")
        assert "IPE 300 has 300" in fault.message


def test_a_channel_has_its_published_centroid_and_a_beam_its_torsion(server):
    """The figures are those of DIN 1026-1, and of eurocodepy's table."""
    assert server.section("UPN 200").report.centroid_x_mm == pytest.approx(20.1, abs=0.05)
    analysis = server.section("HEA 100", analyze=True).analysis
    assert analysis.torsion_constant_mm4 == pytest.approx(5.199e4, rel=3e-3)
    assert analysis.plastic_modulus_x_mm3 == pytest.approx(83.01e3, rel=1e-3)


@pytest.mark.parametrize("profile", ["IPE 300", "Rod"])
def test_anything_about_straps_is_rejected(server, profile):
    section = {"profile": profile, "params": PLAIN.get(profile, {})}
    for name, fields in {
        "strap": {"section": section | {"strap": "steel-5/8"}},
        "bundle_count": {"section": section | {"params": section["params"] | {"bundle_count": 1}}},
        "strap_modulus_mpa": {"section": section, "strap_modulus_mpa": 1000},
        "straps": {"section": section, "straps": "bonded", "loads": {"axial_n": 1}},
    }.items():
        fault = only_fault(server.stub.BuildMember, api.BuildMemberRequest(**fields))
        assert fault.parameter == name
        assert "no straps" in fault.message
    with_family = api.BuildSectionRequest(section=section | {"family": "3x"})
    assert only_fault(server.stub.BuildSection, with_family).reason == "WRONG_FAMILY"
    plain, strapped = server.batch([section, {"profile": "Y"}], member={"strap_modulus_mpa": 9})
    assert plain.rejection.violations[0].parameter == "strap_modulus_mpa"
    assert strapped.member.strap_modulus_mpa == 9


@pytest.mark.parametrize(
    ("asked", "name", "density", "modulus"),
    [
        ({}, "steel", 7.85, 210000),
        ({"shell_modulus_mpa": 200000}, "steel", 7.85, 200000),
        ({"material": "Aluminum"}, "aluminium", 2.7, 70000),
        ({"material": "PETG"}, "PETG", 1.27, 1899),
    ],
)
def test_a_member_is_steel_unless_it_is_told_otherwise(server, asked, name, density, modulus):
    built = server.member("Rod", {"diameter_mm": 20}, length_mm=1000, **asked)
    member = built.member
    assert (member.material, "material" in built.defaulted) == (name, "material" not in asked)
    assert (member.mass_g, member.total_mass_g) == pytest.approx([pi * 100 * density] * 2)
    assert member.bonded.ei_weak_n_mm2 == pytest.approx(modulus * pi * 10**4 / 4)


def test_each_member_of_a_batch_has_its_own_default_material(server):
    results = server.batch([{"profile": name} for name in ("Y", "IPE 300", "T")], member={})
    assert [result.member.material for result in results] == ["PLA", "steel", "PLA"]


CORNER = 1 - pi / 4  # A fillet of unit radius adds this area to a square corner.
ROUNDED = {"root_radius_mm": 5, "toe_radius_mm": 2}


@pytest.mark.parametrize(
    ("profile", "more", "area", "bounds"),
    [
        ("I", {}, 1200 + 480, (-30, -50, 30, 50)),
        ("I", ROUNDED, 1680 + 4 * CORNER * 21, (-30, -50, 30, 50)),
        ("I", {"flange_slope_deg": 8}, 1680, (-30, -50, 30, 50)),
        ("Channel", ROUNDED, 1680 + 2 * CORNER * 21, (0, -50, 60, 50)),
        (
            "Channel",
            {"flange_slope_deg": 5, "thickness_from_toe_mm": 0},
            1680 + 54**2 * tan(radians(5)),
            (0, -50, 60, 50),
        ),
        ("Tee", ROUNDED, 600 + 540 + 2 * CORNER * 21, (-30, -100, 30, 0)),
        ("Angle", ROUNDED, 152 * 8 + CORNER * 17, (0, 0, 60, 100)),
        ("Tube", {}, 6000 - 92 * 52, (-30, -50, 30, 50)),
        ("Tube", {"outer_radius_mm": 10}, 1216 - 4 * CORNER * 64, (-30, -50, 30, 50)),
        ("Pipe", {}, pi * 3 * 47, (-25, -25, 25, 25)),
        ("Rod", {}, pi * 625, (-25, -25, 25, 25)),
    ],
)
def test_a_plain_profile_has_the_area_of_its_formula(server, profile, more, area, bounds):
    built = server.section(profile.lower(), PLAIN[profile] | more)
    assert built.report.section_area_mm2 == pytest.approx(area, rel=1e-12)
    assert polygon(built.outline, 1e-4).bounds == pytest.approx(bounds)


@pytest.mark.parametrize(
    ("profile", "change", "parameter", "reason", "limit"),
    [
        ("I", {"flange_thickness_mm": 50}, "depth_mm", "SIZE_TOO_SMALL", 100.1),
        ("Tee", {"web_thickness_mm": 60}, "width_mm", "SIZE_TOO_SMALL", 60.1),
        ("I", {"root_radius_mm": 28}, "root_radius_mm", "RADIUS_DOES_NOT_FIT", 27),
        (
            "I",
            {"root_radius_mm": 24, "toe_radius_mm": 4},
            "toe_radius_mm",
            "RADIUS_DOES_NOT_FIT",
            3,
        ),
        ("Channel", {"flange_slope_deg": 30}, "flange_slope_deg", "OUT_OF_RANGE", 20.1363),
        ("Angle", {"toe_radius_mm": 9}, "toe_radius_mm", "RADIUS_DOES_NOT_FIT", 8),
        ("Tube", {"outer_radius_mm": 31}, "outer_radius_mm", "RADIUS_DOES_NOT_FIT", 30),
        (
            "Tube",
            {"outer_radius_mm": 20, "inner_radius_mm": 0},
            "outer_radius_mm",
            "WALL_TOO_THIN",
            (4 * 2**0.5 - 0.1) / (2**0.5 - 1),
        ),
        ("Pipe", {"wall_mm": 25}, "diameter_mm", "SIZE_TOO_SMALL", 50.1),
        ("Rod", {"diameter_mm": 0}, "diameter_mm", "OUT_OF_RANGE", 0.1),
    ],
)
def test_a_dimension_past_its_limit(server, profile, change, parameter, reason, limit):
    fault = only_fault(server.section, profile, PLAIN[profile] | change)
    assert (fault.parameter, fault.reason) == (parameter, reason)
    assert fault.limit == pytest.approx(limit, abs=1e-4)


def test_every_missing_dimension_is_named(server):
    violations = failure(server.section, "I").rejection.violations
    assert [(v.parameter, v.reason) for v in violations] == [(name, "MISSING") for name in FLANGED]


def test_random_dimensions_build_once_they_are_within_the_limits(server, catalogue):
    for profile in catalogue.plain_profiles:
        for seed in range(30):
            params, built = mended(server, profile, seed)
            shape = polygon(built.outline, 1e-4)
            assert shape.is_valid, params
            assert shape.area == pytest.approx(
                built.report.section_area_mm2, abs=1e-4 * shape.length
            )
            sizes = [
                params.get(name, params.get("diameter_mm")) for name in ("width_mm", "depth_mm")
            ]
            assert [built.report.envelope_x_mm, built.report.envelope_y_mm] == pytest.approx(sizes)
            assert built.report.min_wall_actual_mm > 0.08, params


def test_the_command_line(mechc, server):
    def printed(*words):
        result = mechc(*words, f"--endpoint={server.endpoint}")
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert printed("section", "HE 140 A").startswith("HEA 140\n")
    assert "steel, 7.85 g/cm3" in printed("member", "L4x4x1/2", "-o", "a.stl")
    tube = printed("section", "tube", "depth_mm=2in", "width_mm=1in", "wall_mm=1/8in", "--json")
    assert json.loads(tube)["report"]["section_area_mm2"] == pytest.approx(
        (2 - 1.75 * 0.75) * 25.4**2
    )
    assert "IPE 80 to IPE 600" in printed("profiles")
    assert "  HEM 1000\n" in printed("profiles", "he")
    assert "flange_slope_deg" in printed("profiles", "channel")
    assert json.loads(printed("profiles", "ipe300", "--json"))["params"]["width_mm"] == 150

"""The oracle is the reference's, and covers the whole of the catalogue."""

import hashlib
import json

import pytest
from harness import ALL_PROFILES, ORACLE, ROOT, run

DOCUMENT = json.loads(ORACLE.read_text())
ACCEPTED = DOCUMENT["accepted"]


def params(case):
    return case["request"]["section"]["params"]


def cases_of(profile):
    return [case for case in ACCEPTED if case["request"]["section"]["profile"] == profile]


def test_the_suite_carries_it(programs):
    assert run(programs / "mechc-acceptance", "--print-oracle").stdout == ORACLE.read_text()


def test_it_is_of_this_revision_of_the_reference():
    """If not, run ./dev oracle."""
    sources = sorted(ROOT.glob("tests/acceptance/reference/*.scad"))
    revision = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    assert DOCUMENT["reference_revision"] == revision


def test_its_hash_is_what_the_manuals_command_gives():
    printed = run("sh", "-c", """grep -v '"sha256"' oracle.json | sha256sum""", cwd=ORACLE.parent)
    assert printed.stdout.split()[0] == DOCUMENT["sha256"]


def test_no_two_cases_ask_the_same():
    requests = [case["request"] for case in ACCEPTED + DOCUMENT["rejected"]]
    assert len({json.dumps(request, sort_keys=True) for request in requests}) == 123


def test_it_sets_every_parameter_and_measures_every_extra(catalogue):
    assert len(catalogue.profiles) == 10
    for profile in catalogue.profiles:
        cases = cases_of(profile.name)
        assert {name for case in cases for name in params(case)} == {
            parameter.name for parameter in profile.parameters
        }
        for case in cases:
            assert set(case["extras"]) == {extra.name for extra in profile.extras}


def test_it_uses_every_strap_and_material(catalogue):
    straps = {case["request"]["section"].get("strap", "steel-5/8") for case in ACCEPTED}
    assert straps == {strap.name for strap in catalogue.straps}
    materials = {case["request"].get("material", "PLA") for case in ACCEPTED}
    assert materials == {material.name for material in catalogue.materials}


@pytest.mark.parametrize("profile", ALL_PROFILES)
@pytest.mark.parametrize("radius", ["corner_radius_mm", "fillet_mm"])
def test_it_has_each_radius_at_zero_and_at_its_limit(server, profile, radius):
    given = [params(case) for case in cases_of(profile) if radius in params(case)]
    assert any(values[radius] == 0 for values in given)
    a_little_more = [
        {"profile": profile, "params": values | {radius: values[radius] + 1e-5}} for values in given
    ]
    faults = [v for result in server.batch(a_little_more) for v in result.rejection.violations]
    assert radius in {fault.parameter for fault in faults}


def test_it_has_walls_thinned_by_rounding():
    # With only radii set, every wall is drawn 1.2 mm thick and may thin to 0.8.
    plain = [case for case in ACCEPTED if set(params(case)) <= {"corner_radius_mm", "fillet_mm"}]
    walls = [case["figures"]["MIN_WALL_ACTUAL_MM"] for case in plain]
    assert any(0.85 < wall < 1.15 for wall in walls)
    assert min(walls) == pytest.approx(0.8, abs=1e-5)


def test_it_spans_the_areas_and_the_steps_of_checking():
    areas = [case["figures"]["SECTION_AREA_MM2"] for case in ACCEPTED]
    assert min(areas) <= 117
    assert max(areas) >= 474
    assert {case["step"] for case in DOCUMENT["rejected"]} == {1, 2, 3, 4}

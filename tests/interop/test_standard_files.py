"""The files of standard shapes and plain profiles, held to the same checks as the catalogue's."""

import runpy

import pytest
from build123d import import_step
from harness import ALL_FORMATS, saved
from plain_shapes import PLAIN, mended
from test_custom_files import check_every_format
from test_solids import check_against_the_report, edited


@pytest.mark.parametrize("name", ["IPE 300", "UPN 200", "L4x4x1/2", "RHS 100x50x5", "CHS 60.3x5"])
def test_every_format_holds_a_standard_shape(server, name, tmp_path):
    built = server.member(name, length_mm=250, formats=ALL_FORMATS)
    page = check_every_format(built, server.section(name).outline, tmp_path)
    assert f"{name} member" in page


def test_the_script_and_the_step_file_of_random_plain_profiles(server, catalogue, tmp_path):
    for profile in catalogue.plain_profiles:
        for seed in range(3):
            params, _ = mended(server, profile, seed)
            built = server.member(profile.name, params, formats=["FORMAT_STEP", "FORMAT_BUILD123D"])
            step, script = (saved(file, tmp_path) for file in built.files)
            check_against_the_report(import_step(step), built)
            check_against_the_report(runpy.run_path(script)["part"], built)


@pytest.mark.parametrize(
    ("plain", "name", "value"),
    [("Tube", "outer_radius_mm", 9), ("Channel", "flange_slope_deg", 5), ("Tee", "width_mm", 80)],
)
def test_an_edit_to_the_script_does_what_it_does_to_the_request(server, plain, name, value):
    script = server.member(plain, PLAIN[plain], formats=["FORMAT_BUILD123D"]).files[0].data
    check_against_the_report(
        edited(script, name, value), server.member(plain, PLAIN[plain] | {name: value})
    )

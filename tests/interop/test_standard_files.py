"""The files of standard shapes and plain profiles, held to the same checks as the catalogue's."""

import json
import runpy
import sys

import ezdxf
import pytest
import trimesh
from build123d import import_step
from harness import ALL_FORMATS, output_of, saved
from plain_shapes import PLAIN, mended
from shapes import polygon
from test_drawings import check_loops, flattened
from test_meshes import check_against_the_truth
from test_nx_journal import PLAY, area_of
from test_solids import check_against_the_report, edited


@pytest.mark.parametrize("name", ["IPE 300", "UPN 200", "L4x4x1/2", "RHS 100x50x5", "CHS 60.3x5"])
def test_every_format_holds_a_standard_shape(server, name, tmp_path):
    outline = server.section(name).outline
    built = server.member(name, length_mm=250, formats=ALL_FORMATS)
    paths = [saved(file, tmp_path) for file in built.files]
    _, dxf, page, *_, stl, step, three_mf, glb, script, journal = paths

    check_against_the_report(import_step(step), built)
    check_against_the_report(runpy.run_path(script)["part"], built)
    check_against_the_truth(trimesh.load_mesh(stl), built, outline)
    (mesh,) = trimesh.load_scene(three_mf, process=False).geometry.values()
    check_against_the_truth(mesh, built, outline)
    assert trimesh.load_mesh(glb).volume * 1e9 == pytest.approx(mesh.volume, rel=1e-3)
    (extrude,) = json.loads(output_of(sys.executable, PLAY, journal))["features"]
    outer, *holes = map(area_of, extrude["loops"])
    assert outer - sum(holes) == pytest.approx(built.report.section_area_mm2, rel=1e-6)
    polylines = ezdxf.readfile(dxf).modelspace()
    check_loops([flattened(line) for line in polylines], polygon(outline, 1e-5), 1e-4)
    assert f"{name} member" in page.read_text()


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

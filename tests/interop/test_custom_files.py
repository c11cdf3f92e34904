"""A custom member's files, held to the same checks as the catalogue's."""

import json
import runpy
import sys

import ezdxf
import pytest
import trimesh
from build123d import import_step
from drawings import (
    ANGLE,
    BRACKET,
    IPE_200,
    KEYED_SHAFT,
    LARGE,
    LEVER,
    box,
    bulged,
    circle,
    disc,
    hole,
    placed,
    shape,
)
from harness import ALL_FORMATS, output_of, saved
from PIL import Image
from shapes import polygon
from test_drawings import check_loops, flattened, read_svg
from test_meshes import check_against_the_truth
from test_nx_journal import PLAY, area_of
from test_solids import check_against_the_report, edited

DRAWINGS = {
    "bracket": BRACKET,
    "far from the origin": placed(BRACKET, 33, 3000 - 4000j),
    "I-beam": IPE_200,
    "tube": shape(circle(10), voids=[circle(8)]),
    "keyed shaft": placed(KEYED_SHAFT, 20),
    "lever": LEVER,
    "lens": shape(bulged((0, 0, 0.2), (30, 0, 0.3))),
    "crescent": shape(circles=[disc(10), hole(9, 4)]),
    "cusps": shape(box(0, 0, 10, 10), circles=[hole(10, 10, 10)]),
    "all but a stadium": shape(box(0, 0, 40, 10, 5 - 2e-6)),
    "a hair past a stadium": shape(box(0, 0, 40, 10, 5 + 3e-7)),
    **{draw.__name__: draw(100) for draw in LARGE},
}


def check_every_format(built, outline, folder):
    """Checks the files of a member that was built with ALL_FORMATS. Returns its drawing's text."""
    paths = [saved(file, folder) for file in built.files]
    svg, dxf, page, *views, stl, step, three_mf, glb, script, journal = paths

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
    envelope = [built.report.envelope_x_mm, built.report.envelope_y_mm]
    assert read_svg(svg.read_bytes()).bbox() == pytest.approx([0, 0, *envelope], abs=1e-3)
    x0, y0, x1, y1 = read_svg(page.read_bytes()).get_element_by_id("shell").bbox()
    assert (x1 - x0) / (y1 - y0) == pytest.approx(envelope[0] / envelope[1], rel=1e-3)
    assert [Image.open(view).size for view in views] == [(900, 900)] * 4
    return page.read_text()


@pytest.mark.parametrize("drawing", DRAWINGS.values(), ids=DRAWINGS)
def test_every_format_holds_the_section(server, drawing, tmp_path):
    built = server.custom_member(drawing, length_mm=250, formats=ALL_FORMATS)
    check_every_format(built, server.custom(drawing).outline, tmp_path)


@pytest.mark.parametrize(
    ("drawing", "name", "value"),
    [
        (ANGLE, "fillet_mm", 9),
        (ANGLE, "corner_radius_mm", 3),
        (BRACKET, "bundle_count", 3),
        (LEVER, "fillet_mm", 12),
        (KEYED_SHAFT, "corner_radius_mm", 1),
        (DRAWINGS["lens"], "corner_radius_mm", 2),
        (DRAWINGS["crescent"], "corner_radius_mm", 1),
        (DRAWINGS["cusps"], "corner_radius_mm", 0.5),
    ],
)
def test_an_edit_to_the_script_does_what_it_does_to_the_request(server, drawing, name, value):
    script = server.custom_member(drawing, formats=["FORMAT_BUILD123D"]).files[0].data
    check_against_the_report(
        edited(script, name, value), server.custom_member(drawing, {name: value})
    )

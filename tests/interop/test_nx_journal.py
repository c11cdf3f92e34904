"""The journal, played against the stand-in in nx/. None of this has seen NX itself."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from harness import output_of, run, saved
from shapes import furthest_from, polygon

PLAY = Path(__file__).parent / "nx/play.py"
SHORTEST_CURVE = 0.002  # A shorter arc becomes a sharp corner. See docs/reference/scripts.md.


def area_of(loop):
    area = 0
    for curve in loop:
        start, end = complex(*curve["start"]), complex(*curve["end"])
        area += (start.conjugate() * end).imag / 2
        if sweep := curve["sweep"]:
            area += abs(start - complex(*curve["centre"])) ** 2 * (sweep - np.sin(sweep)) / 2
    return abs(area)


def test_it_draws_the_section_and_extrudes_it_by_expressions(
    server, profile, cases, slivers, tmp_path
):
    for params in cases + slivers:
        fields = {"length_mm": 1000, "max_segment_mm": 300, "formats": ["FORMAT_NX_JOURNAL"]}
        built = server.member(profile, params, **fields)
        made = json.loads(output_of(sys.executable, PLAY, saved(built.files[0], tmp_path)))

        expressions = {name: (e["value"], e["unit"]) for name, e in made["expressions"].items()}
        assert expressions == {"length_mm": (1000, "MilliMeter"), "segment_count": (4, None)}

        (extrude,) = made["features"]
        assert (extrude["start"], extrude["end"], extrude["direction"]) == (0, 250, [0, 0, 1])
        assert extrude["end_formula"] == "length_mm / segment_count"
        outer, *holes = map(area_of, extrude["loops"])
        assert outer - sum(holes) == pytest.approx(built.report.section_area_mm2, rel=1e-6)
        corners = [curve["start"] for loop in extrude["loops"] for curve in loop]
        outline = server.section(profile, params).outline
        is_whole = len(corners) == sum(len(loop.bulge) for loop in outline.loops)
        stray = furthest_from(polygon(outline, 1e-5).boundary, corners)
        assert stray < (1e-4 if is_whole else SHORTEST_CURVE)
        assert is_whole or params


@pytest.mark.parametrize("part", ["--no-part", "--inches"])
def test_it_asks_for_a_part_in_millimetres(server, part, tmp_path):
    built = server.member("Y", formats=["FORMAT_NX_JOURNAL"])
    result = run(sys.executable, PLAY, saved(built.files[0], tmp_path), part)
    assert (result.returncode, result.stdout) == (1, "")
    assert "open an empty part in millimetres" in result.stderr


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("CreateLine", "MakeLine"),
        ("builder.DistanceTolerance", "builder.Tolerance"),
        ("float(at.imag), 0.0", "float(at.imag), 0"),
        ("import NXOpen.Features\n", ""),
        ("length_mm / segment_count", "length / segment_count"),
        ("for piece in loop]", "for piece in loop[1:]]"),
        ("builder.Destroy()", "pass"),
    ],
)
def test_the_stand_in_is_strict(server, right, wrong, tmp_path):
    path = saved(server.member("Y", formats=["FORMAT_NX_JOURNAL"]).files[0], tmp_path)
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))
    assert run(sys.executable, PLAY, path).returncode == 1

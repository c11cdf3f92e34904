"""PrusaSlicer's command line, which takes a while to install."""

import re

import pytest
from harness import output_of, saved
from intents import steps
from shape_cases import bolt, nut

pytestmark = pytest.mark.slicer


def check_sliced(model, height, volume, share):
    slicer = ["prusa-slicer", "--datadir", model.parent]

    # It lists its repairs, such as edges_fixed, after "manifold".
    info = re.search(
        r"size_z = (\S+)\n.*(manifold.*)volume = (\S+)", output_of(*slicer, "--info", model), re.S
    )
    assert info[2].split() == ["manifold", "=", "yes", "number_of_parts", "=", "1"]
    assert float(info[1]) == pytest.approx(height)
    assert float(info[3]) == pytest.approx(volume, rel=share)

    gcode = model.with_suffix(".gcode")
    output_of(*slicer, "--export-gcode", "--center=100,100", "--output", gcode, model)
    heights = re.findall(r";Z:(\S+)", gcode.read_text())
    assert float(heights[-1]) == pytest.approx(height, abs=0.3)


@pytest.mark.parametrize("format_", ["FORMAT_STL", "FORMAT_3MF"])
def test_a_piece_is_sliced_with_no_repair(server, format_, tmp_path):
    built = server.member("Three-Fin", length_mm=1000, max_segment_mm=180, formats=[format_])
    check_sliced(saved(built.files[0], tmp_path), 1000 / 6, built.member.segment_volume_mm3, 2e-4)


@pytest.mark.parametrize("format_", ["FORMAT_STL", "FORMAT_3MF"])
@pytest.mark.parametrize(("part", "height"), [(bolt, 36.4), (nut, 8.4)])
def test_a_thread_is_sliced_with_no_repair(server, part, height, format_, tmp_path):
    built = server.part(steps(*part()), formats=[format_])
    check_sliced(saved(built.files[0], tmp_path), height, built.report.volume_mm3, 2e-3)

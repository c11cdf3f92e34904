"""PrusaSlicer's command line, which takes a while to install."""

import re

import pytest
from assemblies import read_plates
from frames import FRAME_EXAMPLES, random_makeable, streamed
from harness import ALL_PROFILES, output_of, saved
from intents import EXAMPLES, steps
from shape_cases import bolt, nut

pytestmark = pytest.mark.slicer


def check_sliced(model, height, volume, share):
    """Returns whether the slicer added support, where it is free to add it under any overhang."""
    slicer = ["prusa-slicer", "--datadir", model.parent]

    # It lists its repairs, such as edges_fixed, after "manifold".
    info = re.search(
        r"size_z = (\S+)\n.*(manifold.*)volume = (\S+)", output_of(*slicer, "--info", model), re.S
    )
    assert info[2].split() == ["manifold", "=", "yes", "number_of_parts", "=", "1"]
    assert float(info[1]) == pytest.approx(height, abs=1e-4)
    assert float(info[3]) == pytest.approx(volume, rel=share)

    gcode = model.with_suffix(".gcode")
    settings = [
        "--center=100,100",
        "--max-print-height=250",
        "--layer-height=0.2",
        "--support-material",
    ]
    output_of(*slicer, "--export-gcode", *settings, "--output", gcode, model)
    heights = re.findall(r";Z:(\S+)", gcode.read_text())
    assert float(heights[-1]) == pytest.approx(height, abs=0.3)
    return ";TYPE:Support material" in gcode.read_text()


@pytest.mark.parametrize("format_", ["FORMAT_STL", "FORMAT_3MF"])
def test_a_piece_is_sliced_with_no_repair(server, format_, tmp_path):
    built = server.member("Three-Fin", length_mm=1000, max_segment_mm=180, formats=[format_])
    check_sliced(saved(built.files[0], tmp_path), 1000 / 6, built.member.segment_volume_mm3, 2e-4)


@pytest.mark.parametrize("format_", ["FORMAT_STL", "FORMAT_3MF"])
@pytest.mark.parametrize(("part", "height"), [(bolt, 36.4), (nut, 8.4)])
def test_a_thread_is_sliced_with_no_repair(server, part, height, format_, tmp_path):
    built = server.part(steps(*part()), formats=[format_])
    check_sliced(saved(built.files[0], tmp_path), height, built.report.volume_mm3, 2e-3)


def test_the_splice_sleeve_needs_no_support(server, tmp_path):
    built = server.part(EXAMPLES["splice-sleeve"], formats=["FORMAT_3MF"])
    assert not check_sliced(saved(built.files[0], tmp_path), 52, built.report.volume_mm3, 2e-3)


@pytest.mark.parametrize("name", [*FRAME_EXAMPLES, *ALL_PROFILES])
def test_each_piece_of_a_frame_is_sliced_with_no_repair(server, name, tmp_path):
    request = FRAME_EXAMPLES.get(name) or random_makeable(server, name, node_count=4)
    reply, _ = streamed(server, request, formats=["FORMAT_3MF"])
    whole = output_of(
        "prusa-slicer", "--datadir", tmp_path, "--info", saved(reply.files[0], tmp_path)
    )
    assert re.findall(r"manifold = (\w+)\s+number_of_parts", whole) == ["yes"] * sum(
        piece.count for piece in reply.pieces
    )

    meshes, _ = read_plates(reply.files[0].data)
    for piece, mesh in zip(reply.pieces, meshes.values(), strict=True):
        mesh.export(model := tmp_path / f"{piece.label}.stl")
        has_support = check_sliced(model, mesh.extents[2], piece.volume_mm3, 3e-3)
        assert piece.kind == "joint" or not has_support, piece.label

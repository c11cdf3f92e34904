"""Which files come back. What is in them is for tests/interop."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from harness import ALL_FORMATS, ALL_PROFILES, SECTION_FORMATS, SOLID_FORMATS, failure


def test_files_come_once_each_in_the_order_asked(server):
    formats = [*SOLID_FORMATS, *SECTION_FORMATS, "FORMAT_STL"]
    files = server.member("a frame", length_mm=12.5, formats=formats).files
    assert [(file.name, file.media_type, file.view) for file in files] == [
        ("a-frame-12.5mm.stl", "model/stl", ""),
        ("a-frame-12.5mm.step", "model/step", ""),
        ("a-frame-12.5mm.3mf", "model/3mf", ""),
        ("a-frame-12.5mm.glb", "model/gltf-binary", ""),
        ("a-frame-12.5mm.py", "text/x-python", ""),
        ("a-frame-12.5mm_nx.py", "text/x-python", ""),
        ("a-frame-section.svg", "image/svg+xml", ""),
        ("a-frame-section.dxf", "image/vnd.dxf", ""),
        ("a-frame-12.5mm.drawing.svg", "image/svg+xml", ""),
        *((f"a-frame-12.5mm-{v}.png", "image/png", v) for v in ("front", "side", "top", "iso")),
    ]


@pytest.mark.parametrize("format_", SOLID_FORMATS)
def test_a_section_is_no_solid(server, format_):
    (violation,) = failure(server.section, "Y", formats=[format_]).rejection.violations
    assert (violation.reason, violation.allowed) == ("UNSUPPORTED_FORMAT", SECTION_FORMATS)


def test_every_file_has_the_same_bytes_after_a_restart(server, start_server):
    def files(source, name):
        section = source.section(name, formats=SECTION_FORMATS)
        return [*section.files, *source.member(name, formats=ALL_FORMATS).files]

    first = [files(server, name) for name in ALL_PROFILES]
    # In another order, at once, and somewhere else, so that nothing before or around a job shows.
    elsewhere = {"TZ": "Asia/Tokyo", "LC_ALL": "de_DE.UTF-8", "FONTCONFIG_FILE": "/dev/null"}
    with start_server("--job-threads=4", **elsewhere) as other, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda name: files(other, name), ALL_PROFILES[::-1])) == first[::-1]


@pytest.mark.parametrize(
    ("length", "most", "count"),
    [
        (1000, None, 1),
        (1000, 1000, 1),
        (100, 250, 1),
        (1000, 250, 4),
        (1000, 249.999, 5),
        (2.1, 0.7, 3),  # The quotient is 3.0000000000000004.
        (100000, 0.1, 1000000),
    ],
)
def test_a_long_member_is_split_into_the_fewest_equal_pieces(server, length, most, count):
    whole = server.member("Y", length_mm=length).member
    split = server.member("Y", length_mm=length, max_segment_mm=most).member
    assert (split.segment_count, split.segment_length_mm) == (count, length / count)
    assert split.segment_volume_mm3 == pytest.approx(whole.volume_mm3 / count)
    assert (split.length_mm, split.total_mass_g) == (length, whole.total_mass_g)


def test_the_files_hold_one_piece(server):
    pieces = server.member("Y", length_mm=1000, max_segment_mm=220, formats=["FORMAT_STL"])
    assert pieces.files[0].name == "y-200mm-x5.stl"
    short = server.member("Y", length_mm=200, formats=["FORMAT_STL"])
    assert pieces.files[0].data == short.files[0].data


@pytest.mark.parametrize("most", [0, -5, 1e6, float("nan")])
def test_a_printer_of_no_sensible_height_is_rejected(server, most):
    assert failure(server.member, "Y", max_segment_mm=most).fields == ["max_segment_mm"]


def test_a_reply_is_whole_up_to_the_limit_and_refused_with_advice_past_it(server, start_server):
    whole = server.member("Y", formats=["FORMAT_STEP", "FORMAT_DXF"])
    with start_server(f"--max-reply-bytes={whole.ByteSize()}") as tight:
        assert tight.member("Y", formats=["FORMAT_STEP", "FORMAT_DXF"]) == whole
    with start_server(f"--max-reply-bytes={whole.ByteSize() - 1}") as tighter:
        error = failure(tighter.member, "Y", formats=["FORMAT_STEP", "FORMAT_DXF"])
        assert (error.code, error.reason) == (grpc.StatusCode.RESOURCE_EXHAUSTED, "REPLY_TOO_LARGE")
        assert "ask for fewer formats (FORMAT_STEP or FORMAT_DXF would fit alone)" in error.message
        assert f"FORMAT_STEP takes {len(whole.files[0].data)}" in error.message
        assert tighter.member("Y", formats=["FORMAT_STEP"]).files[0] == whole.files[0]


def test_the_longest_arcs_on_the_thinnest_walls_fit_a_default_reply(server):
    thin = {"min_wall_mm": 0.1, "wall_mm": 0.1, "strap_thickness_mm": 0.1, "clearance_mm": 0}
    circle = {"side_mm": 2000, "strap_width_mm": 3, "corner_radius_mm": 998, "fillet_mm": 997.7}
    assert server.member("Square", thin | circle, formats=["FORMAT_STL"]).files

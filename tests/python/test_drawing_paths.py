"""The Python package, with the path or the bytes of a drawing."""

from math import pi

import mechc
import pytest
from drawing_files import svg

DISCS = svg('<circle r="2"/><circle cx="9" r="1"/>', size="")


@pytest.fixture
def ring(tmp_path):
    path = tmp_path / "Ring.SVG"
    path.write_bytes(svg('<circle r="5"/><circle r="4" fill="white"/><text>A</text>'))
    return path


@pytest.mark.parametrize("given", [str, lambda path: path, lambda path: path.read_bytes()])
def test_a_drawing_stands_where_a_profile_does(client, ring, given):
    built = client.build_section(given(ring))
    assert built.report.section_area_mm2 == pytest.approx(9 * pi)
    assert [each.kind for each in built.drawing.left_out] == ["text"]
    assert client.build_member(drawing=given(ring)).member.volume_mm3 == pytest.approx(900 * pi)
    assert client.batch_build_sections([given(ring)]).results[0].report == built.report
    assert client.build_section(built.resolved).report == built.report


def test_options_go_in_drawing(client):
    with pytest.raises(mechc.ProfileRejected, match=r"drawing\.unit"):
        client.build_section(DISCS)
    options = {"unit": "cm", "body": 2}
    for built in (
        client.build_section(DISCS, drawing=options),
        client.build_section(drawing={"file": DISCS, **options}),
        client.build_section({"drawing": {"content": DISCS, **options}}),
    ):
        assert built.report.section_area_mm2 == pytest.approx(100 * pi)
    with pytest.raises(mechc.ProfileRejected, match="units"):
        client.build_section(DISCS, drawing={"units": "cm"})


def test_a_missing_file_is_an_os_error(client, tmp_path):
    with pytest.raises(FileNotFoundError):
        client.build_section(tmp_path / "absent.dxf")

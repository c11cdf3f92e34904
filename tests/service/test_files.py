"""STL and SVG, read back with libraries that we did not write."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import svgelements
import trimesh
from harness import ALL_PROFILES
from shapes import furthest_from, polygon, random_sections

STL_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


@pytest.mark.parametrize("name", ALL_PROFILES)
def test_an_stl_is_watertight_and_on_the_true_surface(server, catalogue, name):
    sections = random_sections(server, catalogue.profiles[ALL_PROFILES.index(name)], 5)
    for params in [{}, *(section["params"] for section in sections)]:
        built = server.member(name, params, length_mm=250, formats=["FORMAT_STL"])
        data = built.files[0].data
        mesh = trimesh.load_mesh(io.BytesIO(data), file_type="stl")
        outline = server.section(name, params).outline
        assert mesh.is_volume, params
        assert mesh.euler_number == 2 - 2 * (len(outline.loops) - 1)
        assert set(mesh.vertices[:, 2]) == {0, 250}
        assert mesh.volume == pytest.approx(built.member.volume_mm3, rel=2e-4)

        records = np.frombuffer(data, STL_RECORD, offset=84)
        corners = records["corners"].astype(float)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        assert np.allclose(records["normal"], normals, rtol=0, atol=1e-6)

        sides = corners[normals[:, 2] == 0, :, :2]
        ends_and_middles = np.concatenate([sides, (sides + np.roll(sides, 1, axis=1)) / 2])
        points = np.unique(ends_and_middles.reshape(-1, 2), axis=0)
        assert furthest_from(polygon(outline, 1e-4).boundary, points) <= 0.002 - 1e-4


@pytest.mark.parametrize("name", ALL_PROFILES)
def test_an_svg_is_the_section_at_true_size_and_not_mirrored(server, name):
    built = server.section(name, {"corner_radius_mm": 1.1}, formats=["FORMAT_SVG"])
    data = built.files[0].data
    page = ElementTree.fromstring(data).attrib
    envelope = [built.report.envelope_x_mm, built.report.envelope_y_mm]
    assert [float(page[side].removesuffix("mm")) for side in ("width", "height")] == pytest.approx(
        envelope
    )

    # At 25.4 units to the inch, the reader's unit is the mm.
    drawing = svgelements.SVG.parse(io.BytesIO(data), ppi=25.4)
    (path,) = (item for item in drawing.elements() if isinstance(item, svgelements.Path))
    assert path.bbox() == pytest.approx([0, 0, *envelope], abs=1e-4)

    truth = polygon(built.outline, 1e-5)
    left, _, _, top = truth.bounds
    loops = []
    for subpath in path.as_subpaths():
        edges = [e for e in subpath if isinstance(e, svgelements.Arc | svgelements.Line)]
        x, y = np.concatenate([edge.npoint(np.linspace(0, 1, 200)) for edge in edges]).T
        loops.append(np.column_stack([left + x, top - y]))
    assert furthest_from(truth.boundary, np.concatenate(loops)) < 1e-4
    assert shapely.Polygon(loops[0], loops[1:]).area == pytest.approx(truth.area, rel=1e-4)


def test_files_come_once_each_in_the_order_asked(server):
    formats = ["FORMAT_STL", "FORMAT_SVG", "FORMAT_STL"]
    files = server.member("a frame", length_mm=12.5, formats=formats).files
    assert [(file.name, file.media_type) for file in files] == [
        ("a-frame-12.5mm.stl", "model/stl"),
        ("a-frame-section.svg", "image/svg+xml"),
    ]


def test_another_server_gives_the_same_bytes(server, start_server):
    def files(source):
        return [source.member(n, formats=["FORMAT_STL", "FORMAT_SVG"]).files for n in ALL_PROFILES]

    with start_server() as other:
        assert files(other) == files(server) == files(server)

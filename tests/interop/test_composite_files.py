"""A composite's files and figures, as other libraries read and compute them."""

import io
from math import pi
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import pytest
import shapely
import svgelements
from composites import MODULI, TWO_PLATES, composite, concrete, of, steel, timber
from drawings import box, disc, polygon, shape
from harness import api, failure
from PIL import Image
from sectionproperties.analysis import Section
from sectionproperties.pre import CompoundGeometry, Geometry, Material

NAME = 'a<b>&"c" é'
CORED = shape(
    of(NAME, box(0, 0, 40, 20)), of(NAME, box(50, 0, 60, 20)), circles=[steel(disc(5, 9, 9))]
) | {"materials": [{"name": NAME, "modulus_mpa": 900, "poisson_ratio": 0.3}]}
AREAS = [1000 - 25 * pi, 25 * pi]


def signed_area(points):
    ring = shapely.LinearRing(points)
    return shapely.Polygon(ring).area * (1 if ring.is_ccw else -1)


def test_a_dxf_has_a_layer_for_each_material(server):
    (file,) = server.custom(CORED, formats=["FORMAT_DXF"]).files
    document = ezdxf.read(io.StringIO(file.data.decode()))
    audit = document.audit()
    assert audit.errors + audit.fixes == []
    layers = document.modelspace().groupby("layer")
    assert list(layers) == ["MATERIAL_1_A_B___C____", "MATERIAL_2_STEEL"]
    assert all(name in document.layers for name in layers)
    areas = [
        sum(
            signed_area([(p.x, p.y) for p in ezdxf.path.make_path(e).flattening(1e-4)])
            for e in lines
        )
        for lines in layers.values()
    ]
    assert areas == pytest.approx(AREAS, rel=1e-3)


@pytest.mark.parametrize("kind", ["FORMAT_DXF", "FORMAT_SVG"])
def test_a_composites_file_is_read_back_only_one_material_at_a_time(server, kind):
    def read(*layers):
        section = {"drawing": {"content": file.data, "layers": layers}}
        return server.stub.BuildSection(api.BuildSectionRequest(section=section))

    (file,) = server.custom(CORED, formats=[kind]).files
    (fault,) = failure(read).rejection.violations
    assert (fault.reason, fault.allowed[1]) == ("AMBIGUOUS", "MATERIAL_2_STEEL")
    assert read("MATERIAL_2_STEEL").report.section_area_mm2 == pytest.approx(AREAS[1])


def test_an_svg_has_a_path_for_each_material_and_keeps_its_name_as_text(server):
    plain, drawing = server.custom(CORED, formats=["FORMAT_SVG", "FORMAT_SVG_DRAWING"]).files
    root = ElementTree.fromstring(plain.data)
    assert (root.get("width"), root.get("height")) == ("60mm", "20mm")
    paths = [group[0] for group in root]
    assert [path[0].text for path in paths] == [NAME, "steel"]
    areas = [
        -sum(
            signed_area([edge.point(i / 64) for edge in list(loop)[1:] for i in range(64)])
            for loop in svgelements.Path(path.get("d")).as_subpaths()
        )
        for path in paths
    ]
    assert areas == pytest.approx(AREAS, rel=1e-3)
    assert f"{NAME}, E 900 MPa" in ElementTree.fromstring(drawing.data).itertext()


def test_a_member_of_several_bodies_is_pictured_whole(server):
    files = server.custom_member(TWO_PLATES, formats=["FORMAT_PNG"]).files
    (top,) = (Image.open(io.BytesIO(file.data)) for file in files if file.view == "top")
    column = [top.getpixel((top.width // 2 + 100, row)) for row in range(100, top.height - 100)]
    is_shell = [red < 230 and blue > red + 30 for red, _, blue in column]
    assert (
        sum(now and not before for before, now in zip([False, *is_shell], is_shell, strict=False))
        == 2
    )


@pytest.mark.xdist_group("numba")
def test_the_stiffness_agrees_with_sectionproperties(server):
    slab, bar = shapely.box(-300, 200, 400, 300), shapely.box(-250, 230, -230, 250)
    angle = shapely.Polygon([(0, 0), (90, 0), (90, 12), (10, 12), (10, 200), (0, 200)])
    packer = shapely.Polygon([(10, 12), (70, 12), (10, 150)])
    drawn = [(concrete, slab), (steel, bar), (steel, angle), (timber, packer)]
    ours = server.custom(composite(*(of_it(polygon(*p.exterior.coords)) for of_it, p in drawn)))

    regions = [("concrete", slab - bar), ("steel", bar), ("steel", angle), ("timber", packer)]
    geometry = CompoundGeometry(
        [Geometry(region, Material(name, MODULI[name], 0.3, 1, 1, "w")) for name, region in regions]
    )
    geometry.create_mesh([0])
    peer = Section(geometry)
    peer.calculate_geometric_properties()
    c = ours.composite
    figures = [c.ea_n, c.centroid_x_mm, c.centroid_y_mm, c.eixx_n_mm2, c.eiyy_n_mm2, c.eixy_n_mm2]
    assert [*figures, c.ei_major_n_mm2, c.ei_minor_n_mm2] == pytest.approx(
        [peer.get_ea(), *peer.get_c(), *peer.get_eic(), *peer.get_eip()], rel=1e-9
    )
    assert c.principal_angle_deg % 180 == pytest.approx(peer.get_phi() % 180)

"""The analysis and the stresses, against sectionproperties on a fine mesh."""

import pytest
import shapely
from drawings import box, disc, shape
from harness import api
from peer_analysis import (
    SECTIONS,
    fine_polygon,
    greatest_stresses,
    loads_for,
    material,
    meshed,
    mixed_loads,
    on_a_fine_mesh,
)
from sectionproperties.pre import CompoundGeometry, Geometry

# In one process, so that Numba compiles the peer only once.
pytestmark = pytest.mark.xdist_group("numba")


def loaded(server, section, **fields):
    """Returns a load of every kind, and the answer under them."""
    request = api.BuildSectionRequest(section=section, analyze=True, **fields)
    loads = loads_for(server.stub.BuildSection(request))
    return loads, server.stub.BuildSection(
        api.BuildSectionRequest(section=section, loads=loads, **fields)
    )


def greatest(stresses):
    return stresses.max_von_mises_mpa, stresses.max_shear_mpa, stresses.max_normal_mpa


def figures(message, pattern, axes=("x", "y")):
    return [getattr(message, pattern.format(axis)) for axis in axes]


@pytest.mark.parametrize("section", SECTIONS.values(), ids=SECTIONS)
def test_the_analysis_and_the_stresses_agree(server, section):
    loads, built = loaded(server, section)
    ours, report = built.analysis, built.report
    peer = on_a_fine_mesh(built.outline, built.stresses)
    peer.calculate_plastic_properties()

    found = [
        ours.torsion_constant_mm4,
        ours.warping_constant_mm6,
        *figures(ours, "shear_area_{}_mm2"),
        *figures(ours, "plastic_modulus_{}_mm3"),
        *figures(ours, "shape_factor_{}"),
        report.i_major_mm4,
        report.i_minor_mm4,
    ]
    shape_factors = max(peer.get_sf()[:2]), max(peer.get_sf()[2:])
    expected = [peer.get_j(), peer.get_gamma(), *peer.get_as(), *peer.get_s(), *shape_factors]
    assert found == pytest.approx([*expected, *peer.get_ip()], rel=2e-3)

    lengths = [
        *figures(ours, "shear_centre_{}_mm"),
        *figures(ours, "plastic_centroid_{}_mm"),
        *figures(ours, "monosymmetry_{}_mm"),
    ]
    expected = [*peer.get_sc_t(), *peer.get_pc(), *peer.get_beta()[::2]]
    assert lengths == pytest.approx(expected, abs=2e-3 * report.gyration_radius_minor_mm)

    (expected,) = greatest_stresses(peer, loads, built.stresses).values()
    assert greatest(built.stresses) == pytest.approx(expected, rel=0.01)


def test_the_principal_figures_and_poissons_ratio_agree(server):
    loads, built = loaded(server, SECTIONS["angle"], poisson_ratio=0.3)
    ours, axes = built.analysis, ("major", "minor")
    region = fine_polygon(built.outline, built.stresses)
    peer = meshed(Geometry(region, material("steel", poisson=0.3)), 1000)
    peer.calculate_plastic_properties()

    found = [
        *figures(ours, "shear_area_{}_mm2", ("x", "y", *axes)),
        *figures(ours, "section_modulus_{}_mm3", axes),
        *figures(ours, "plastic_modulus_{}_mm3", axes),
    ]
    elastic = min(peer.get_ezp()[:2]), min(peer.get_ezp()[2:])
    expected = [*peer.get_eas(), *peer.get_eas_p(), *elastic, *peer.get_mp_p()]
    assert found == pytest.approx(expected, rel=2e-3)
    # The peer's major axis may point the other way.
    is_reversed = int(abs(peer.get_phi() - built.report.principal_angle_deg) > 90)
    assert figures(ours, "monosymmetry_{}_mm", axes) == pytest.approx(
        peer.get_beta_p()[is_reversed::2], abs=2e-3 * built.report.gyration_radius_minor_mm
    )
    (expected,) = greatest_stresses(peer, loads, built.stresses).values()
    assert greatest(built.stresses) == pytest.approx(expected, rel=0.01)


def finely(left, bottom, right, top):
    return shapely.segmentize(shapely.box(left, bottom, right, top), 1)


# Each has a soft solid and a stiff one, as we take them and as the peer does.
COMPOSITES = {
    "a bar off the centre": (
        shape(box(0, 0, 30, 50), circles=[disc(6, 10, 12)]),
        finely(0, 0, 30, 50),
        shapely.Point(10, 12).buffer(6, 32),
    ),
    "a slab on a web": (
        shape(box(0, 30, 50, 42), box(10, 0, 16, 30)),
        finely(0, 30, 50, 42),
        finely(10, 0, 16, 30),
    ),
}


@pytest.mark.parametrize("poisson", [0, 0.25])
@pytest.mark.parametrize(("drawing", "soft", "stiff"), COMPOSITES.values(), ids=COMPOSITES)
def test_a_composite_agrees(server, drawing, soft, stiff, poisson):
    # The peer weights torsion and shear by E, which is right if the ratios are the same.
    solids = [*drawing["solids"], *drawing["circles"]]
    materials = [material("soft", 3e4, poisson, 30), material("stiff", 2e5, poisson, 400)]
    for solid, own in zip(solids, materials, strict=True):
        solid["material"] = own.name
    drawing["materials"] = [
        {
            "name": own.name,
            "modulus_mpa": own.elastic_modulus,
            "poisson_ratio": poisson,
            "yield_mpa": own.yield_strength,
        }
        for own in materials
    ]
    loads = mixed_loads(1000, 15, 3e4)
    built = server.custom(drawing, loads=loads)

    corners = [shapely.Point(at.x_mm, at.y_mm) for at in built.stresses.sharp_corners]
    reach = built.stresses.corner_distance_mm
    rings = [at.buffer(reach * size, 4) for at in corners for size in (0.003, 0.5, 1, 1.5)]
    lines = shapely.set_precision(
        shapely.union_all([p.boundary for p in (soft, stiff, *rings)]), 1e-6
    )
    pieces = [
        Geometry(piece, materials[stiff.contains(piece.representative_point())])
        for piece in shapely.polygonize(lines.geoms).geoms
        if (soft | stiff).contains(piece.representative_point())
    ]
    peer = meshed(CompoundGeometry(pieces), 1000)
    peer.calculate_plastic_properties()

    ours, per_e = built.composite.analysis, 2 * (1 + poisson)
    found = [
        ours.gj_n_mm2 * per_e,
        *(area * per_e for area in figures(ours, "ga_{}_n")),
        *figures(ours, "plastic_moment_{}_n_mm", ("x", "y", "major", "minor")),
    ]
    expected = [peer.get_ej(), *peer.get_eas(), *peer.get_mp(), *peer.get_mp_p()]
    assert found == pytest.approx(expected, rel=2e-3)
    if poisson == 0:  # The peer's warping is about a shear centre that moves with the ratio.
        assert ours.ei_warping_n_mm4 == pytest.approx(peer.get_egamma(), rel=2e-3)
    lengths = [*figures(ours, "shear_centre_{}_mm"), *figures(ours, "plastic_centroid_{}_mm")]
    assert lengths == pytest.approx([*peer.get_sc_t(), *peer.get_pc()], abs=0.02)
    expected = greatest_stresses(peer, loads, built.stresses)
    for own in built.stresses.materials:
        assert greatest(own) == pytest.approx(expected[own.material], rel=0.01)

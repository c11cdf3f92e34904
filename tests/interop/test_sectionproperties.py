import pytest
from harness import api
from peer_analysis import SECTIONS, on_a_fine_mesh


@pytest.mark.xdist_group("numba")  # In one process, so that Numba compiles the peer only once.
@pytest.mark.parametrize("section", SECTIONS.values(), ids=SECTIONS)
def test_the_analysis_agrees_on_a_fine_mesh(server, section):
    built = server.stub.BuildSection(api.BuildSectionRequest(section=section, analyze=True))
    ours, report = built.analysis, built.report
    peer = on_a_fine_mesh(built.outline)
    peer.calculate_plastic_properties()

    figures = [
        ours.torsion_constant_mm4,
        ours.warping_constant_mm6,
        ours.plastic_modulus_x_mm3,
        ours.plastic_modulus_y_mm3,
        report.i_major_mm4,
        report.i_minor_mm4,
    ]
    expected = [peer.get_j(), peer.get_gamma(), *peer.get_s(), *peer.get_ip()]
    assert figures == pytest.approx(expected, rel=2e-3)
    shear_centre = (ours.shear_centre_x_mm, ours.shear_centre_y_mm)
    assert shear_centre == pytest.approx(
        peer.get_sc_t(), abs=2e-3 * report.gyration_radius_minor_mm
    )

"""Loads, stresses and composites, in the Python package."""

from math import pi

import mechc
import pytest
from composites import STEEL_MPA, TWO_PLATES
from drawings import disc, shape

ROD = shape(circles=[disc(10)])
PULL = {"axial_n": 100 * pi}


def test_every_call_takes_loads(client, server):
    (batched,) = client.batch_build_sections([{"custom": ROD}], loads=PULL).results
    member = client.build_member(custom=ROD, loads=PULL, shear_modulus_mpa=800)
    for result in (client.build_section(custom=ROD, loads=PULL), member, batched):
        assert result.stresses.max_von_mises_mpa == pytest.approx(1)
    assert member.member.bonded.gj_n_mm2 == pytest.approx(800 * 5000 * pi, rel=1e-3)
    y = mechc.build(None, "Y", loads=PULL, endpoint=server.endpoint)
    assert y.stresses.max_normal_mpa == pytest.approx(100 * pi / y.report.section_area_mm2)
    bonded = client.build_member("Y", loads=PULL, straps="bonded")
    strain = 100 * pi / bonded.member.bonded.ea_n
    assert bonded.stresses.max_normal_mpa == pytest.approx(STEEL_MPA * strain)


def test_poissons_ratio_is_sent(client):
    area = client.build_section(custom=ROD, analyze=True, poisson_ratio=0.5).analysis
    assert area.shear_area_x_mm2 == pytest.approx(100 * pi * 13.5 / 16, rel=1e-3)


@pytest.mark.parametrize(
    "options", [{"loads": {"moment_x": 1}}, {"loads": {"axial_n": "1kN"}}, {"poisson_ratio": "0.3"}]
)
def test_a_mistyped_load_is_rejected(client, options):
    with pytest.raises(mechc.ProfileRejected):
        client.build_section("Y", **options)


def test_a_notebook_shows_the_contour_plot(client, tmp_path):
    for build in (client.build_section, client.build_member):
        (plot,) = (f for f in build("Y", loads=PULL, formats="png").files if f.view == "stress")
        built = build("Y", loads=PULL)
        assert built._repr_png_() == built.picture("stress") == plot.data != built.picture()
        assert b"von Mises" in built.save(tmp_path / "a.drawing.svg", view="stress").read_bytes()
        with pytest.raises(ValueError, match=r"\.drawing\.svg"):
            built.save(tmp_path / "a.svg", view="stress")


def test_what_was_not_asked_for_does_not_read_as_zero(client):
    plain, plates = client.build_section("Y"), client.build_section(custom=TWO_PLATES, analyze=True)
    assert plates.composite.ea_n == pytest.approx(2000 * STEEL_MPA)
    assert plates.composite.analysis.gj_n_mm2 > 0
    for built, name in [(plain, "stresses"), (plain, "composite"), (plates, "analysis")]:
        assert not hasattr(built, name)
    with pytest.raises(ValueError, match="`loads`"):
        plain.picture("stress")

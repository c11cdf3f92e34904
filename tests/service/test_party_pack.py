"""The ten parts of Too Tall Toby's Party Pack 01 have their published masses."""

import json

import pytest
from harness import ROOT

FOLDER = ROOT / "examples/party-pack"
# Each part has a published mass in g, at a density in kg/m3.
PUBLISHED = {
    "01": (797.15, 7800),
    "02": (43.09, 1020),
    "03": (96.13, 2700),
    "04": (310.00, 7800),
    "05": (57.08, 1020),
    "06": (328.02, 7800),
    "07": (372.99, 2700),
    "08": (3387.06, 7800),
    "09": (307.23, 2700),
    "10": (211.30, 1020),
}


@pytest.mark.parametrize("number", PUBLISHED)
def test_a_part_has_its_published_mass(server, number):
    mass, density = PUBLISHED[number]
    intent = json.loads((FOLDER / f"{number}.json").read_text())
    assert intent["expect"]["mass_g"] == mass

    built = server.part(intent, formats=["FORMAT_STEP", "FORMAT_3MF"])
    report = built.report
    assert (report.solid_count, list(built.warnings)) == (1, [])
    assert report.mass_g == pytest.approx(report.volume_mm3 * density / 1e6)
    assert report.mass_g == pytest.approx(mass, abs=min(1, 0.005 * mass))
    row = f"({number}.json) | {intent['name']} | {mass:.2f} | {report.mass_g:.2f} |"
    assert row in (FOLDER / "README.md").read_text()

"""The scripts of a part whose sketch is a drawing build the service's solid."""

import runpy
from base64 import b64encode
from math import pi

import build123d as bd
import pytest
from drawing_files import PLATE_AREA, plate_and
from harness import saved
from intents import entry, steps
from part_cases import xyz
from test_part_journal import JOURNAL, assert_same, nx  # noqa: F401 (The last is a fixture.)

HOLED = plate_and(
    lambda space: (space.add_circle((9, 9), 5), space.add_ellipse((40, 20), (9, 3), 0.5))
)
AREA = PLATE_AREA - 25 * pi - 45 * pi


def built(server, formats, **params):
    sketch = entry("drawing", file="a.dxf", plane="xz", u=7, v=-2, **params)
    intent = steps(entry("extrude", profile=sketch, distance=3))
    return server.part(intent, inputs={"a.dxf": b64encode(HOLED).decode()}, formats=formats)


@pytest.mark.parametrize("params", [{}, {"angle_deg": 30, "grow": 0.5, "tolerance": 0.05}])
def test_the_script(server, tmp_path, params):
    part = built(server, ["FORMAT_BUILD123D"], **params)
    solid = runpy.run_path(saved(part.files[0], tmp_path))["part"]
    assert solid.volume == pytest.approx(part.report.volume_mm3, rel=1e-6)
    centroid = list(solid.center(bd.CenterOf.MASS))
    assert centroid == pytest.approx(xyz(part.report.centroid_mm), abs=1e-4)


def test_the_journal(server, nx, tmp_path):  # noqa: F811
    part = built(server, JOURNAL)
    assert part.report.volume_mm3 == pytest.approx(3 * AREA, rel=1e-5)
    assert_same(nx.measure(nx.play(saved(part.files[0], tmp_path))), part.report)

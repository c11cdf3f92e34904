"""Each example has the volume of its formula: in the report, in its files and from its script."""

import re
import runpy
from fractions import Fraction

import build123d as bd
import pytest
import trimesh
from harness import saved
from intents import EXAMPLES
from volumes import VOLUMES

pytestmark = pytest.mark.parametrize("name", EXAMPLES)
FACTORS = {"in": 25.4}


def values_of(name):
    """In mm and degrees."""
    return {
        each["name"]: float(Fraction(str(each["value"]))) * FACTORS.get(each["unit"], 1)
        for each in EXAMPLES[name]["parameters"]
    }


def test_the_report_and_the_files_have_its_volume(server, name, tmp_path):
    built = server.part(EXAMPLES[name], formats=["FORMAT_STEP", "FORMAT_STL", "FORMAT_3MF"])
    volume = VOLUMES[name](**values_of(name))
    assert built.report.volume_mm3 == pytest.approx(volume, rel=1e-8)
    assert (built.report.solid_count, list(built.warnings)) == (1, [])

    step, *meshes = (saved(file, tmp_path) for file in built.files)
    (solid,) = bd.import_step(step).solids()
    assert solid.is_valid
    assert len(solid.faces()) == len(built.report.faces)
    assert solid.volume == pytest.approx(volume, rel=1e-6)
    for path in meshes:
        mesh = trimesh.load_mesh(path)
        assert mesh.is_volume
        assert mesh.volume == pytest.approx(volume, rel=2e-3)


def test_its_script_has_its_volume_and_follows_an_edit_of_each_parameter(server, name, tmp_path):
    script = saved(server.part(EXAMPLES[name], formats=["FORMAT_BUILD123D"]).files[0], tmp_path)
    values = values_of(name)
    assert runpy.run_path(script)["part"].volume == pytest.approx(VOLUMES[name](**values), rel=1e-6)

    text, overrides = script.read_text(), {}
    for each in EXAMPLES[name]["parameters"]:
        key = each["name"]
        values[key] = values[key] + 1 if each["unit"] == "none" else values[key] * 1.07
        overrides[key] = values[key] / FACTORS.get(each["unit"], 1)
        text, count = re.subn(rf"(?m)^{key} = .*$", f"{key} = {values[key]}", text)
        assert count == 1
    script.write_text(text)
    runpy.run_path(script, run_name="__main__")
    edited = VOLUMES[name](**values)
    assert bd.import_step(script.with_suffix(".step")).volume == pytest.approx(edited, rel=1e-6)
    built = server.part(EXAMPLES[name], overrides=overrides)
    assert built.report.volume_mm3 == pytest.approx(edited, rel=1e-8)

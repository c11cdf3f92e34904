"""Each example has the volume of its formula: in the report, in its files and from its script."""

import re
import runpy
from fractions import Fraction

import build123d as bd
import pytest
import trimesh
from exact_volume import exact_volume
from harness import saved
from intents import EXAMPLES
from volumes import VOLUMES

each_example = pytest.mark.parametrize("name", EXAMPLES)
FACTORS = {"in": 25.4}


def values_of(name):
    """In mm and degrees."""
    return {
        each["name"]: float(Fraction(str(each["value"]))) * FACTORS.get(each["unit"], 1)
        for each in EXAMPLES[name]["parameters"]
    }


def checked_volume(report, name, values):
    """Returns the report's volume, once it is seen to be that of the formula."""
    # A gear's flanks are splines, which may lie 0.0001 mm from the formula's involutes.
    flanks = sum(face.area_mm2 for face in report.faces if face.surface_type == "freeform")
    slack = 1e-4 * flanks if name == "gears" else 0
    assert report.volume_mm3 == pytest.approx(VOLUMES[name](**values), rel=1e-8, abs=slack)
    return report.volume_mm3


@each_example
def test_the_report_and_the_files_have_its_volume(server, name, tmp_path):
    built = server.part(EXAMPLES[name], formats=["FORMAT_STEP", "FORMAT_STL", "FORMAT_3MF"])
    volume = checked_volume(built.report, name, values_of(name))
    count = len({step.get("body") for step in EXAMPLES[name].get("steps", [{}])})
    assert (built.report.solid_count, list(built.warnings)) == (count, [])

    step, *meshes = (saved(file, tmp_path) for file in built.files)
    solids = bd.import_step(step).solids()
    assert [solid.is_valid for solid in solids] == [True] * count
    assert len(solids.faces()) == len(built.report.faces)
    assert sum(map(exact_volume, solids)) == pytest.approx(volume, rel=1e-6)
    for path in meshes:
        mesh = trimesh.load_mesh(path)
        assert mesh.is_volume
        assert mesh.volume == pytest.approx(volume, rel=2e-3)


@each_example
def test_its_script_has_its_volume_and_follows_an_edit_of_each_parameter(server, name, tmp_path):
    built = server.part(EXAMPLES[name], formats=["FORMAT_BUILD123D"])
    script, values = saved(built.files[0], tmp_path), values_of(name)
    volume = checked_volume(built.report, name, values)
    assert exact_volume(runpy.run_path(script)["part"]) == pytest.approx(volume, rel=1e-6)

    text, overrides = script.read_text(), {}
    for each in EXAMPLES[name]["parameters"]:
        key = each["name"]
        values[key] = values[key] + 1 if each["unit"] == "none" else values[key] * 1.07
        overrides[key] = values[key] / FACTORS.get(each["unit"], 1)
        text, count = re.subn(rf"(?m)^{key} = .*$", f"{key} = {values[key]}", text)
        assert count == 1
    script.write_text(text)
    runpy.run_path(script, run_name="__main__")
    edited = checked_volume(server.part(EXAMPLES[name], overrides=overrides).report, name, values)
    solids = bd.import_step(script.with_suffix(".step"))
    assert exact_volume(solids) == pytest.approx(edited, rel=1e-6)


def assembled(name, *moves):
    """Returns the example with these steps in place of the one that lays it out for printing."""
    steps = [step for step in EXAMPLES[name]["steps"] if step.get("id") != "lay_out"]
    return EXAMPLES[name] | {"steps": [*steps, *moves], "expect": None}


def moved(body, turn_deg, about=(0, 0, 0), **shift):
    rotate = {"axis": "z", "angle_deg": turn_deg, "about": list(about)}
    return {"kind": "move", "body": body, "params": {"rotate": rotate, **shift}}


def reasons(server, intent):
    return [warning.reason for warning in server.part(intent).warnings]


def test_the_lid_fits_the_box_and_its_holes_meet_the_posts(server):
    built = server.part(assembled("screw-box"))
    assert list(built.warnings) == []
    box, lid = (
        sorted(
            (round(hole.entry_mm.x, 6), round(hole.entry_mm.y, 6))
            for hole in built.report.holes
            if hole.body == body
        )
        for body in ("main", "lid")
    )
    assert box == lid == [(-40, -25), (-40, 25), (40, -25), (40, 25)]


@pytest.mark.parametrize(
    ("turn_deg", "lift", "jams"), [(0, 0, False), (90, 0.75, False), (0, 0.75, True)]
)
def test_the_cap_unscrews_but_does_not_pull_off(server, turn_deg, lift, jams):
    jar = assembled("jar", moved("cap", turn_deg, z=lift))
    assert reasons(server, jar) == ["BODIES_OVERLAP"] * jams


@pytest.mark.parametrize(("wheel_deg", "jams"), [(-7 * 18 / 31, False), (0, True)])
def test_the_pinion_turns_only_if_the_wheel_does(server, wheel_deg, jams):
    turns = moved("pinion", 7), moved("wheel", wheel_deg, about=(1.5 * (18 + 31) / 2, 0, 0))
    assert reasons(server, assembled("gears", *turns)) == ["BODIES_OVERLAP"] * jams

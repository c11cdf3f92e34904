"""A drawing in each request that takes one, and on the command line."""

import json
import os
import re
from base64 import b64encode
from math import pi
from pathlib import Path

import pytest
from drawing_files import PLATE_AREA, add_lines, area, fault, plate_and, read, svg
from harness import ROOT, api, failure
from intents import entry, steps

HOLED = plate_and(lambda space: (space.add_circle((20, 20), 5), space.add_text("A")))
HOLED_AREA = PLATE_AREA - 25 * pi
# Other people's drawings are not in the repository. Their index.jsonl has the right figures.
SAMPLES = Path(os.environ.get("DRAWING_SAMPLES", ROOT.parent / "shared/data/files"))


def samples():
    index = SAMPLES / "index.jsonl"
    rows = map(json.loads, index.read_text().splitlines()) if index.exists() else []
    return [pytest.param(row, id=row["file"]) for row in rows if "area_mm2" in row]


@pytest.mark.parametrize("row", samples())
def test_other_peoples_drawings(server, row):
    content = (SAMPLES / row["file"]).read_bytes()
    options = {}
    if row["units"] == "none":
        assert fault(server, content).parameter == "drawing.unit"
        options = {"unit": "mm"}
    bodies = [read(server, content, body=i + 1, **options) for i in range(row["bodies"])]
    assert bodies[0].drawing.body_count == row["bodies"]
    assert sum(len(body.outline.loops) - 1 for body in bodies) == row["holes"]
    total = sum(body.report.section_area_mm2 for body in bodies)
    assert total == pytest.approx(row["area_mm2"], rel=row["relative_tolerance"])


def test_our_own_files_read_back_as_the_same_section(server, catalogue):
    for profile in catalogue.profiles:
        built = server.section(profile.name, formats=["FORMAT_DXF", "FORMAT_SVG"])
        for file in built.files:
            again = read(server, file.data)
            assert not again.drawing.left_out
            assert len(again.outline.loops) == len(built.outline.loops)
            for name in ("section_area_mm2", "perimeter_mm", "ixx_mm4", "iyy_mm4", "centroid_y_mm"):
                expected = pytest.approx(getattr(built.report, name), rel=1e-6, abs=1e-5)
                assert getattr(again.report, name) == expected, (profile.name, file.name, name)


def test_our_dimensioned_drawing_is_not_taken_for_a_section(server, catalogue):
    for profile in catalogue.profiles:
        (file,) = server.section(profile.name, formats=["FORMAT_SVG_DRAWING"]).files
        assert fault(server, file.data).parameter == "drawing"


def test_resolved_is_a_custom_shape_that_builds_the_same(server):
    thin = svg('<circle r="9"/><circle r="8.7" fill="white"/>')
    built = read(server, thin)
    assert (built.resolved.profile, built.resolved.HasField("drawing")) == ("Custom", False)
    assert "min_wall_mm" in built.defaulted
    again = server.stub.BuildSection(api.BuildSectionRequest(section=built.resolved))
    assert (again.report, again.outline) == (built.report, built.outline)
    assert fault(server, thin, params={"min_wall_mm": 0.8}).reason == "WALL_TOO_THIN"


def test_the_parameters_of_a_custom_section_apply(server):
    rounded = area(server, HOLED, params={"corner_radius_mm": 2})
    assert rounded == pytest.approx(HOLED_AREA - 16 + 4 * pi)


@pytest.mark.parametrize("other", [{"profile": "Y"}, {"custom": {}}])
def test_a_drawing_excludes_another_shape(server, other):
    request = api.BuildSectionRequest(section={"drawing": {"content": HOLED}, **other})
    error = failure(server.stub.BuildSection, request)
    assert (error.reason, error.fields) == ("CONFLICT", ["section.drawing"])


def test_members_and_batches(server):
    section = {"drawing": {"content": HOLED}}
    request = api.BuildMemberRequest(section=section, length_mm=10, formats=["FORMAT_STEP"])
    built = server.stub.BuildMember(request)
    assert built.member.volume_mm3 == pytest.approx(10 * HOLED_AREA)
    assert built.drawing.hole_count == len(built.resolved.custom.voids) == 1
    good, bad = server.batch([section, {"drawing": {"content": b"?"}}], analyze=True)
    assert good.drawing == built.drawing
    assert good.analysis.torsion_constant_mm4 > 0
    assert bad.rejection.violations[0].reason == "BAD_FILE"


def extruded(**params):
    return steps(entry("extrude", profile={"kind": "drawing", "params": params}, distance=3))


def part(server, intent, content):
    return server.part(intent, inputs={"a.dxf": b64encode(content).decode()})


def test_a_sketch_can_be_a_drawing(server, validator):
    intent = extruded(file="a.dxf", unit="cm", layers=["0"], body=1, u=5, angle_deg=90)
    validator.validate(intent)
    built = part(server, intent, HOLED)
    assert built.report.volume_mm3 == pytest.approx(300 * HOLED_AREA)
    assert [each.reason for each in built.warnings] == ["ENTITIES_LEFT_OUT"]


@pytest.mark.parametrize(
    ("params", "content", "name", "reason"),
    [
        ({"file": "b.dxf"}, HOLED, "file", "UNKNOWN_ID"),
        ({}, b"?", "file", "BAD_FILE"),
        ({}, plate_and(lambda _: None, units=0), "unit", "MISSING"),
        ({"layers": "holes"}, HOLED, "layers", "UNKNOWN_NAME"),
        ({"layers": [1]}, HOLED, "layers", "BAD_VALUE"),
        ({"body": 2}, HOLED, "body", "OUT_OF_RANGE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sketchs_fault_names_its_param(server, params, content, name, reason):
    error = failure(part, server, extruded(**{"file": "a.dxf"} | params), content)
    (found,) = error.rejection.violations
    assert (found.parameter, found.reason) == (f"steps[0].params.profile.params.{name}", reason)
    assert found.message.startswith(found.parameter)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (plate_and(lambda _: None, units=0), ["unit"]),
        (plate_and(lambda space: space.add_circle((99, 0), 5)), ["body", "layers"]),
        (plate_and(lambda space: space.add_circle((60, 0), 5)), ["layers"]),
        (plate_and(lambda space: add_lines(space, [(9, 9), (9, 20), (20, 20)])), ["layers"]),
        (plate_and(lambda space: space.add_3dface([(1, 1), (5, 1), (5, 5)])), ["layers"]),
    ],
    ids=["unit", "bodies", "crossing", "open", "face"],
)
def test_a_sketchs_fault_advises_its_params_and_no_option(server, content, names):
    (found,) = failure(part, server, extruded(file="a.dxf"), content).rejection.violations
    assert "--" not in found.message
    assert all(f'the sketch\'s param "{name}"' in found.message for name in names)


@pytest.fixture
def command(mechc, server, tmp_path):
    (tmp_path / "My=Plate.DXF").write_bytes(HOLED)
    (tmp_path / "two.svg").write_bytes(
        svg('<g id="a"><circle r="2"/><circle cx="9" r="1"/></g>', "")
    )
    return lambda *words: mechc("--endpoint", server.endpoint, *words)


def test_the_command_line_reads_a_drawing(command):
    done = command("section", "My=Plate.DXF")
    assert done.returncode == 0, done.stderr
    assert f"{HOLED_AREA:.4f} mm2" in done.stdout
    assert '1 TEXT on "0": annotation' in done.stdout

    assert "--unit" in command("section", "two.svg").stderr
    done = command("section", "two.svg", "--unit", "cm")
    assert (done.returncode, "--body" in done.stderr) == (3, True)
    options = ["--unit=cm", "--body=2", "--layer=a", "--tolerance=0.01mm", "--length=1m", "--json"]
    done = command("member", "two.svg", *options)
    assert json.loads(done.stdout)["member"]["volume_mm3"] == pytest.approx(1e5 * pi)


def test_a_section_with_no_channels_is_shown_with_no_word_of_straps(command, tmp_path):
    done = command("member", "My=Plate.DXF", "--length=9", "-o", "a.drawing.svg")
    assert done.stdout.startswith("Custom\n"), done.stderr
    picture = re.findall(">([^<]+)</text>", (tmp_path / "a.drawing.svg").read_text())
    for text in (done.stdout, " ".join(picture)):
        assert "min_wall_mm" in text
        assert not re.search("strap|shell|bundle|clearance", text)
    resolved = json.loads(command("section", "My=Plate.DXF", "--json").stdout)["resolved"]
    assert (resolved["strap"], resolved["params"]["bundle_count"]) == ("steel-5/8", 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["section", "absent.dxf"], "cannot read"),
        (["section", "y", "--unit=mm"], "are for a .dxf"),
        (["section", "My=Plate.DXF", "two.svg"], "give one drawing"),
        (["section", "two.svg", "--unit=mm", "--body=1", "-o", "./two.svg"], "would replace"),
        (["sweep", "two.svg"], "takes no drawing"),
    ],
)
def test_wrong_usage(command, words, message):
    done = command(*words)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_an_intent_names_only_drawings_in_its_folder(command, tmp_path):
    def built(name):
        (tmp_path / "part.json").write_text(json.dumps(extruded(file=name)))
        return command("part", "part.json", "--json")

    volume = json.loads(built("My=Plate.DXF").stdout)["report"]["volume_mm3"]
    assert volume == pytest.approx(3 * HOLED_AREA)
    for name in ("../a.dxf", "part.json", str(tmp_path / "two.svg")):
        assert "may name only a .dxf or .svg" in built(name).stderr

"""Custom sections and their analysis, on the command line."""

import json
import math
import re
import shlex

import pytest
from drawings import gear


def box(width, height):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return {"points": [{"x_mm": x * width / 2, "y_mm": y * height / 2} for x, y in corners]}


BAR = {"solids": [box(20, 10)]}
SHAPE = {"solids": [box(40, 30)], "voids": [box(20, 10)], "channels": [{"y_mm": 10}]}
CHANNEL_AREA = (15.875 + 0.5) * (0.508 + 0.5)


def printed(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def figures(table, label):
    return [float(n) for n in re.search(rf"{label} +([-\d., ]+) ", table)[1].split(", ")]


@pytest.mark.parametrize("command", ["section", "member"])
@pytest.mark.parametrize(
    "content",
    [
        SHAPE,
        {"custom": SHAPE},
        {"profile": "Custom", "custom": SHAPE},
        {"section": {"profile": "custom", "custom": SHAPE}, "analyze": False},
        {" Solids": SHAPE["solids"], "VOIDS": SHAPE["voids"], "channels": [{"yMm": "10"}]},
    ],
    ids=["shape", "nameless section", "section", "request", "spelling"],
)
def test_a_file_is_a_shape_a_section_or_a_request(mechc, tmp_path, command, content):
    (tmp_path / "shape.json").write_text(json.dumps(content))
    for words in (["shape.json"], ["custom", "shape.json"]):
        built = json.loads(printed(mechc(command, *words, "--json")))
        assert built["resolved"]["profile"] == "Custom"
        assert built["report"]["section_area_mm2"] == pytest.approx(1200 - 200 - CHANNEL_AREA)


def test_its_own_server_has_no_limit_of_4_mib_on_a_reply(mechc, tmp_path):
    files = ["-o", "gear.stl", "-o", "gear.dxf"]
    printed(mechc("member", "-", *files, input=json.dumps(gear(20000))))
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) > 4 * 2**20


def test_what_is_typed_applies_to_a_shape(mechc):
    words = ["section", "-", "corner_radius_mm=0.5cm", "--json"]
    report = json.loads(printed(mechc(*words, input=json.dumps(BAR))))["report"]
    assert report["section_area_mm2"] == pytest.approx(100 + 25 * math.pi)
    assert mechc("section", "y", "-", input=json.dumps(BAR)).returncode == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BAR | {"viods": []}, 'no field "viods"; its fields are solids, voids, channels'),
        ({"solids": [{"points": [{"x": 1}]}]}, 'solids[0].points[0] has no field "x"'),
        ({"solids": [{"points": [[0, 0]]}]}, "solids[0].points[0] is a list but must be an object"),
        ({"solids": [{"points": [{"y_mm": None}]}]}, "points[0].y_mm is null but must be a number"),
        ({"custom": {"channels": [{"x_mm": "1in"}]}}, 'custom.channels[0].x_mm is "1in" but must'),
        (BAR | {"strap": "pp-1308"}, 'the Section has no field "solids"'),
        ({"profile": "Y", "length_mm": 5}, 'no field "profile"; its fields are section'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistyped_field_is_named(mechc, content, cause):
    result = mechc("member", "-", input=json.dumps(content))
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_largest_shape_is_read_with_any_indent(mechc, tmp_path):
    count = 20_000
    angles = [2 * math.pi * i / count for i in range(count)]
    points = [{"x_mm": 500 * math.cos(a), "y_mm": 500 * math.sin(a)} for a in angles]
    request = {"section": {"custom": {"solids": [{"points": points}]}}}
    (tmp_path / "disc.json").write_text(json.dumps(request, indent=4))
    area = count / 2 * 500**2 * math.sin(2 * math.pi / count)
    assert figures(printed(mechc("section", "disc.json")), "area") == pytest.approx([area])


def test_tables_leave_out_what_a_plain_bar_lacks(mechc):
    table = printed(mechc("member", "-", "--shell-modulus=3GPa", input=json.dumps(BAR)))
    assert table.startswith("Custom\n")
    assert re.search("thinnest wall +10 mm", table)
    assert not re.search("strap|bonded|sliding", table)
    stiffness = [3000 * 20 * 10**3 / 12e6, 3000 * 10 * 20**3 / 12e6]
    assert figures(table, "EI weak, strong") == pytest.approx(stiffness)


@pytest.mark.parametrize("command", ["section", "member"])
def test_the_analysis_table(mechc, command):
    assert "Analysis" not in printed(mechc(command, "-", input=json.dumps(BAR)))
    table = printed(mechc(command, "-", "--analyze", input=json.dumps(BAR)))
    assert figures(table, "torsion constant") == pytest.approx([0.2286817 * 20 * 10**3], rel=1e-3)
    assert figures(table, "shear centre") == pytest.approx([0, 0], abs=0.01)
    assert figures(table, "plastic moduli x, y") == [20 * 10**2 / 4, 10 * 20**2 / 4]


def test_the_profile_is_described(mechc, catalogue):
    page = printed(mechc("profiles", "custom"))
    assert page.startswith(f"Custom: {catalogue.custom_profile.description}")
    assert re.search(r"fillet_mm +0 ", page)
    assert "Extras" not in page
    assert re.search(r"(?m)^  Custom ", printed(mechc("profiles")))


def test_a_shapes_parameters_are_listed_with_no_walls_and_no_default_feature(mechc):
    table = printed(mechc("profiles", "custom"))
    assert re.search("min_feature_mm +none +0 to the thinnest", table)
    assert not re.search(r"\b(wall|edge_wall|web)_mm", table)


def test_a_sweep_takes_a_stored_request_that_holds_the_default_walls(mechc):
    def swept(wall):
        section = {"custom": SHAPE, "params": {"wall_mm": wall, "web_mm": 1.2}}
        return mechc("sweep", "-", "bundle_count=1,2", "--json", input=json.dumps(section))

    assert len(json.loads(printed(swept(1.2)))["best"]) == 2
    assert (swept(2).returncode, "wall_mm is 2 but has no effect" in swept(2).stderr) == (3, True)


def test_a_sweep_of_a_shape(mechc, tmp_path):
    name = "Jo's <beam>.json"
    (tmp_path / name).write_text(json.dumps(SHAPE))
    words = [name, "bundle_count=1,2,3,20", "--rank=stiffness", "--fit=30x40", "--json"]
    words += ["--straps=bonded"]
    swept = json.loads(printed(mechc("sweep", *words)))
    assert [beam["section"]["params"]["bundle_count"] for beam in swept["best"]] == [3, 2, 1]
    assert (swept["searched"], sum(swept["rejected"].values())) == ([], 1)
    member = json.loads(printed(mechc(*shlex.split(swept["command"])[1:], "--json")))["member"]
    assert member["strap_count"] == 3

"""mechc-mcp over stdio, called by the MCP SDK's own client, on the real server."""

import asyncio
import io
import json
import math
import os
import re
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager
from math import pi
from pathlib import Path

import build123d
import mcp
import pytest
from anyio.from_thread import start_blocking_portal
from frames import FRAME_EXAMPLES
from harness import ALL_PROFILES, environment, run
from host_rules import faults_for_hosts
from intents import EXAMPLES, cube, entry, hole, intent, on, perforated_plate, steps, with_value
from jsonschema import Draft202012Validator
from nodes import contents, mode_of, users_file
from PIL import Image
from step_cases import CASES, lug

PROGRAM = Path(sys.executable).with_name("mechc-mcp")
DRILLED = intent(cube("size"), hole(20), parameters={"size": 50})


def client_of(endpoint, folder, mode="auto"):
    arguments = ["--endpoint", endpoint, "--out", "out"]
    parameters = mcp.StdioServerParameters(
        command=str(PROGRAM), args=arguments, cwd=folder, env=environment()
    )
    return mcp.Client(parameters, mode=mode)


class Host:
    def __init__(self, portal, client, folder):
        self.portal, self.client, self.folder = portal, client, folder

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def call(self, name, is_error=False, **arguments):
        """The JSON, and the pictures by their captions."""
        result = self.portal.call(self.client.call_tool, name, arguments)
        first, *rest = result.content
        assert result.is_error == is_error, first.text
        assert {image.mime_type for image in rest[1::2]} <= {"image/png"}
        pictures = {
            caption.text: Image.open(io.BytesIO(b64decode(image.data)))
            for caption, image in zip(rest[::2], rest[1::2], strict=True)
        }
        return json.loads(first.text), pictures

    def error(self, name, **arguments):
        return self.call(name, is_error=True, **arguments)[0]


@contextmanager
def hosting(endpoint, folder, mode="auto"):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(client_of(endpoint, folder, mode)) as client,
    ):
        yield Host(portal, client, folder)


@pytest.fixture(scope="module")
def host(server, tmp_path_factory):
    with hosting(server.endpoint, tmp_path_factory.mktemp("mcp")) as running:
        yield running


def test_the_schemas_are_the_live_services(host, catalogue, client):
    tools = host.tools()
    assert list(tools) == [
        "list_profiles",
        "build_section",
        "build_member",
        "describe_intent",
        "build_part",
        "build_frame",
    ]
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.input_schema)
    member = tools["build_member"].input_schema["properties"]
    assert all(f"{name}: " in tools["build_section"].description for name in ALL_PROFILES)
    materials = [*catalogue.materials, *catalogue.metals]
    assert member["material"]["enum"] == [material.name for material in materials]
    names = {each.name for profile in catalogue.profiles for each in profile.parameters}
    assert names <= set(member["params"]["properties"])
    part = tools["build_part"].input_schema
    listed = client.get_intent_schema()["properties"]["steps"]["items"]["anyOf"]
    step = part["properties"]["intent"]["properties"]["steps"]["items"]["properties"]
    assert step["kind"]["enum"] == [each["properties"]["kind"]["const"] for each in listed]
    for example in EXAMPLES.values():
        Draft202012Validator(part).validate({"intent": example})


def test_the_part_tools_schema_takes_steps_or_features(host):
    tool = host.tools()["build_part"]
    validator = Draft202012Validator(tool.input_schema)
    for case in CASES.values():
        validator.validate({"intent": case.intent})
    assert not validator.is_valid({"intent": steps(entry("blob"))})


def test_every_schema_keeps_the_rules_of_other_hosts(host):
    for name, tool in host.tools().items():
        assert faults_for_hosts(tool.input_schema) == [], name


def test_those_rules_refuse_the_published_schema(client):
    faults = faults_for_hosts(client.get_intent_schema())
    assert faults[0].endswith(" bytes")
    assert {"keyword", "type", "enum", "boolean"} <= {each.split(": ")[-1] for each in faults}


def test_each_tools_example_fits_its_schema_and_runs(host):
    results = {}
    for name, tool in list(host.tools().items())[1:]:
        example = json.loads(tool.description.partition(" Example: ")[2])
        Draft202012Validator(tool.input_schema).validate(example)
        results[name] = host.call(name, **example)[0]
    volume = (80 * 40 - (4 - pi) * 5**2) * 6 + pi * 10**2 * 10 - pi * 4**2 * 16
    part = results["build_part"]
    assert (part["report"]["volume_mm3"], part["warnings"]) == (pytest.approx(volume), [])


def test_all_of_the_intent_can_be_learnt_from_the_overview(host, client):
    def described(*topics):
        return host.call("describe_intent", topics=topics)[0]

    published, overview = client.get_intent_schema(), host.call("describe_intent")[0]
    assert overview["intent"] == published["description"]
    definitions = described(*overview["definitions"])
    assert {name: definitions[name] for name in published["$defs"]} == published["$defs"]
    assert {*overview["fields"], "extras"} == set(published["properties"])
    for name in overview["fields"]:
        field = described(name)[name]
        if "kinds" not in field:
            assert field == published["properties"][name]
            continue
        topics = [f"{name}.{kind}" for kind in field["kinds"]]
        kinds = described(*topics)
        assert [kinds[each] for each in topics] == published["properties"][name]["items"]["anyOf"]


def test_a_topic_comes_with_just_the_definitions_that_it_uses(host):
    answer = host.call("describe_intent", topics=["Fillet", "combine"])[0]
    assert list(answer) == ["steps.fillet", "steps.combine", "sketches.combine", "$defs"]
    used = set(re.findall(r"#/\$defs/(\w+)", json.dumps(answer)))
    assert {"edges", "faces"} <= used == set(answer["$defs"])


def test_edges_are_listed_only_for_the_faces_asked_for(host):
    block = steps(entry("box", "base", length=30, width=20, height=10), hole(4, id="bore"))
    figures = host.call("build_part", intent=block, views=[])[0]
    assert (figures["report"]["edge_count"], '"edges"' in json.dumps(figures)) == (14, False)
    changed = {face["id"]: face.get("changed_by") for face in figures["report"]["faces"]}
    assert (changed["base/top"], changed["base/left"]) == ("bore", None)
    edges = host.call("build_part", intent=block, views=[], edges_of=["base/left"])[0]["edges"]
    assert sorted(edge["length_mm"] for edge in edges) == pytest.approx([10, 10, 20, 20])
    (top,) = [edge for edge in edges if set(edge["faces"]) == {"base/left", "base/top"}]
    block["steps"].append(entry("chamfer", edges={"edge": top["id"]}, distance=2))
    report = host.call("build_part", intent=block, views=[])[0]["report"]
    assert report["volume_mm3"] == pytest.approx(6000 - 40 * pi - 2 * 20)


def test_a_long_list_of_edges_is_cut_but_counted(host):
    faces = host.call("build_part", intent=perforated_plate(10), views=[])[0]["report"]["faces"]
    figures, _ = host.call(
        "build_part", intent=perforated_plate(10), views=[], edges_of=[faces[0]["id"]]
    )
    assert (len(figures["edges"]), figures["omitted_edge_count"]) == (100, 4)


def test_steps_give_their_bodies(host):
    part = lug(*on("pin", cube(2, z=30)))
    figures, pictures = host.call("build_part", intent=part, views=["iso"], files=["lug.step"])
    assert [body["name"] for body in figures["report"]["bodies"]] == ["main", "pin"]
    assert figures["report"]["face_count_by_step"]["steps[4]"] == 6
    assert list(pictures) == ["The iso view:"]
    read = build123d.import_step(figures["files"][0])
    assert [child.label for child in read.children] == ["main", "pin"]


def test_an_older_host_lists_the_profiles(server, tmp_path):
    with hosting(server.endpoint, tmp_path, mode="legacy") as host:
        listed, _ = host.call("list_profiles")
    assert [profile["name"] for profile in listed["profiles"]] == [*ALL_PROFILES, "Custom"]
    assert "bundle_count" in [each["name"] for each in listed["parameters_of_every_profile"]]
    assert list(tmp_path.iterdir()) == []


def test_standard_shapes_are_listed_and_built(host):
    listed, _ = host.call("list_profiles")
    assert {"name": "IPE", "last": "IPE 600"}.items() <= listed["standard_series"][0].items()
    assert "IPE 300" in host.call("list_profiles", series="IPE")[0]["shapes"]
    assert "IPE, HEA" in host.call("list_profiles", is_error=True, series="Z")[0]["error"]
    validator = Draft202012Validator(host.tools()["build_member"].input_schema)
    rod = {"profile": "Rod", "params": {"diameter_mm": 20}, "material": "aluminium"}
    for arguments, grams in (({"profile": "ipe300"}, 4220), (rod, pi * 10 * 2.7)):
        validator.validate(arguments)
        figures, _ = host.call("build_member", views=[], **arguments)
        assert figures["member"]["mass_g"] == pytest.approx(grams, rel=2e-3)


def test_a_section_comes_with_its_drawing(host):
    corners = [{"x_mm": x, "y_mm": y} for x, y in ((0, 0), (30, 0), (30, 10), (0, 10))]
    shape, sharp = {"solids": [{"points": corners}]}, {"corner_radius_mm": 0}
    figures, pictures = host.call("build_section", profile="Custom", custom=shape, params=sharp)
    assert figures["report"]["section_area_mm2"] == pytest.approx(300)
    assert pictures["The drawing:"].size == (1150, 800)


def test_a_section_may_have_circles_and_arc_sides(host):
    half_disc = {"points": [{"x_mm": -10, "y_mm": 0, "bulge": 1}, {"x_mm": 10, "y_mm": 0}]}
    hole = {"x_mm": 0, "y_mm": -5, "diameter_mm": 4, "is_void": True}
    shape = {"solids": [half_disc], "circles": [hole]}
    figures, _ = host.call("build_section", custom=shape, params={"min_feature_mm": 1})
    assert figures["report"]["section_area_mm2"] == pytest.approx((50 - 4) * math.pi)


def test_a_member_gives_the_views_and_files_asked_for(host):
    figures, pictures = host.call(
        "build_member", profile="Y", length_mm=40, views=["top"], files=["y.step", "y.dxf"]
    )
    assert list(pictures) == ["The top view:"]
    assert figures["files"] == [str(host.folder / "out" / name) for name in ("y.step", "y.dxf")]
    volume = figures["report"]["section_area_mm2"] * 40
    assert build123d.import_step(figures["files"][0]).volume == pytest.approx(volume)


def test_a_split_member_has_its_stiffness_at_a_cut_and_between_cuts(host):
    whole = host.call("build_member", profile="Y", views=[])[0]["member"]
    split = host.call("build_member", profile="Y", max_segment_mm=20, views=[])[0]["member"]
    for straps in ("bonded", "sliding"):
        assert split[f"uncut_{straps}"] == whole[straps]
        assert 0 < split[straps]["ei_weak_n_mm2"] < whole[straps]["ei_weak_n_mm2"]


def test_a_part_may_be_seen_from_anywhere_and_in_section(host):
    views = ["iso", "-z", [1, 1, 0], {"section": "xz", "from": "back"}]
    views += [{"section": {"normal": [1, 1, 0]}, "offset": 2}]
    arguments = {"intent": DRILLED, "views": views}
    Draft202012Validator(host.tools()["build_part"].input_schema).validate(arguments)
    names = ["iso", "bottom", "direction", "section-xz", "section"]
    assert list(host.call("build_part", **arguments)[1]) == [f"The {n} view:" for n in names]

    _, pictures = host.call("build_part", intent=DRILLED, views=["back"], files=["seen.png"])
    assert list(pictures) == ["The back view:"]
    missed = host.error("build_part", intent=DRILLED, views=[{"section": "xy", "offset": 30}])
    (fault,) = missed["violations"]
    assert (fault["parameter"], fault["limit"]) == ("views[0].offset", pytest.approx(25, abs=0.01))


def test_a_parts_summary_has_its_mass_steps_and_some_of_its_holes(host):
    plate = perforated_plate(9) | {"density_g_cm3": 2, "expect": {"hole_count": 81}}
    report = host.call("build_part", intent=plate, views=[])[0]["report"]
    volume = (90**2 - 81 * pi * 2.5**2) * 5
    assert report["mass_g"] == pytest.approx(2 * volume / 1000)
    assert sum(step["volume_change_mm3"] for step in report["steps"]) == pytest.approx(volume)
    assert (len(report["holes"]), report["omitted_hole_count"]) == (60, 21)
    assert sum(report["hole_count_by_step"].values()) == 81


def test_a_part_has_its_report_warnings_and_four_views(host):
    spare = DRILLED | {"parameters": [*DRILLED["parameters"], {"name": "spare", "value": 1}]}
    figures, pictures = host.call("build_part", intent=spare, overrides={"size": 60})
    assert figures["report"]["volume_mm3"] == pytest.approx(60**3 - pi * 100 * 60)
    assert [each["reason"] for each in figures["warnings"]] == ["UNUSED_PARAMETER"]
    assert list(pictures) == [f"The {view} view:" for view in ("front", "side", "top", "iso")]
    assert len({picture.tobytes() for picture in pictures.values()}) > 2


def test_a_long_list_of_faces_is_cut_but_counted(host):
    figures, pictures = host.call("build_part", intent=perforated_plate(9), views=[])
    report = figures["report"]
    assert (len(report["faces"]), report["omitted_face_count"], pictures) == (60, 81 + 6 - 60, {})
    assert report["face_count_by_step"] == {"features[0]": 6, "modifiers[0]": 81}
    assert sum(face["surface_type"] == "plane" for face in report["faces"]) == 6


def test_a_rejection_is_a_tool_error_that_can_be_mended_from(host):
    (fault,) = host.error("build_section", profile="Y", params={"arm_mm": 15})["violations"]
    figures, _ = host.call("build_section", profile="Y", params={"arm_mm": fault["limit"]})
    assert figures["resolved"]["params"][fault["parameter"]] == fault["limit"]
    part = intent(cube(20), entry("fillet", radius=11))
    (fault,) = host.error("build_part", intent=part)["violations"]
    mended, _ = host.call("build_part", intent=with_value(part, fault["parameter"], fault["limit"]))
    assert mended["report"]["volume_mm3"] == pytest.approx(pi / 6 * 20**3, rel=0.1)


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("build_section", {}, "profile"),
        ("build_section", {"profile": "Y", "arm_mm": 30}, "no argument 'arm_mm'"),
        ("build_section", {"profile": "Y", "params": {"arm_mm": "1in"}}, "arm_mm must be a number"),
        ("build_section", {"profile": "Y", "params": {"wall_mm": "1,5"}}, "decimal comma"),
        ("build_member", {"profile": "Y", "length_mm": '2"'}, "inch mark"),
        ("build_part", {"intent": "```json\n{}\n```"}, "Markdown fence"),
        ("build_section", {"profile": "Y", "params": [1]}, "params"),
        ("build_section", {"profile": "Y", "files": ["y.step"]}, "FORMAT_STEP"),
        ("build_member", {"profile": "Y", "length_mm": 0}, "length_mm is 0"),
        ("build_member", {"profile": "Y", "views": ["back"]}, "front, side, top, iso"),
        ("build_member", {"profile": "Y", "files": ["y.obj"]}, "names no format"),
        ("describe_intent", {"topics": ["extras"]}, "no topic 'extras'; there are"),
        ("describe_intent", {"topics": "hole"}, "topics must be a list"),
        ("build_part", {"intent": DRILLED, "edges_of": ["lid/top"]}, "no face 'lid/top'"),
        ("build_part", {"intent": DRILLED | {"colour": "red"}}, "no field 'colour'"),
        ("build_part", {"intent": steps(cube(9, colour="red"))}, "colour"),
        ("build_section", {"profile": "Y", "params": {"leg_mm": 9}}, "leg_mm"),
        ("build_part", {"intent": "a cube"}, "must be an object"),
        ("build_part", {"intent": DRILLED | {"extras": "1"}, "files": ["a.py"]}, "extras is code"),
    ],
)
def test_a_slip_is_a_tool_error_that_names_it(host, tool, arguments, words):
    assert words in str(host.error(tool, **arguments))


@pytest.mark.parametrize(
    "name", ["../a.stl", "{folder}/a.stl", "in/a.stl", "..\\a.stl", ".stl", "a.stl\n", "a\0.stl", 7]
)
def test_no_name_leads_out_of_the_folder(host, name):
    before = set(host.folder.rglob("*"))
    files = ["good.stl", name.format(folder=host.folder) if isinstance(name, str) else name]
    assert "files[1]" in host.error("build_member", profile="Y", files=files)["error"]
    assert set(host.folder.rglob("*")) == before


def test_a_step_file_in_the_folder_can_be_imported(host):
    host.call("build_part", intent=steps(cube(20)), views=[], files=["block.step"])
    part = steps(entry("import", file="block.step"), hole(5))
    figures, _ = host.call("build_part", intent=part, views=[], files=["drilled.glb"])
    assert figures["report"]["volume_mm3"] == pytest.approx(20**3 - pi * 2.5**2 * 20)
    assert Path(figures["files"][0]).read_bytes().startswith(b"glTF")


def test_a_drawing_in_the_folder_is_a_section_or_a_sketch(host):
    written, _ = host.call("build_section", profile="Y", views=[], files=["y.dxf"])
    area = written["report"]["section_area_mm2"]
    drawing = {"file": "y.dxf", "unit": "cm", "body": 1}
    figures, _ = host.call("build_member", profile="Custom", drawing=drawing, views=[])
    assert figures["report"]["section_area_mm2"] == pytest.approx(100 * area)
    assert (figures["drawing"]["stated_unit"], "custom" in figures["resolved"]) == ("mm", False)
    part = steps(entry("extrude", profile=entry("drawing", file="y.dxf"), distance=2))
    figures, _ = host.call("build_part", intent=part, views=[])
    assert figures["report"]["volume_mm3"] == pytest.approx(2 * area)
    refused = host.error("build_section", profile="Custom", drawing={"file": "../out/y.dxf"})
    assert refused["violations"][0]["parameter"] == "drawing.file"


def test_nothing_else_can_be_imported(host):
    out, outside = host.folder / "out", host.folder / "outside.step"
    host.call("build_part", intent=steps(cube(20)), views=[], files=["inside.step"])
    for copy in (outside, out / "notes.txt"):
        copy.write_bytes((out / "inside.step").read_bytes())
    (out / "link.step").symlink_to(outside)
    os.mkfifo(out / "pipe.step")
    with (out / "huge.step").open("wb") as huge:
        huge.truncate(16 * 2**20 + 1)
    names = ["../outside.step", str(outside), "notes.txt", "link.step", "pipe.step"]
    reasons = dict.fromkeys(names, "BAD_VALUE")
    for name, reason in (
        reasons | {"outside.step": "UNKNOWN_ID", "huge.step": "OUT_OF_RANGE"}
    ).items():
        (fault,) = host.error("build_part", intent=steps(entry("import", file=name)))["violations"]
        assert (fault["parameter"], fault["reason"]) == ("steps[0].params.file", reason)
    (out / "pipe.step").unlink()


def test_a_link_in_the_folder_is_not_followed(host):
    (host.folder / "out").mkdir(exist_ok=True)
    (host.folder / "mine.txt").write_text("mine")
    (host.folder / "out/link.svg").symlink_to(host.folder / "mine.txt")
    host.call("build_section", profile="Y", files=["link.svg"])
    assert (host.folder / "mine.txt").read_text() == "mine"
    assert "<svg" in (host.folder / "out/link.svg").read_text()


def test_a_file_keeps_its_mode_and_a_protected_one_stops_them_all(host):
    out = host.folder / "out"
    out.mkdir(exist_ok=True)
    private = users_file(out / "private.svg", 0o600)
    users_file(out / "locked.dxf", 0o444)
    os.mkfifo(out / "pipe.dxf")
    before = contents(out)
    for name, cause in [("locked.dxf", "Read-only file"), ("pipe.dxf", "Not a plain file")]:
        assert (
            cause in host.error("build_section", profile="Y", files=[private.name, name])["error"]
        )
    assert contents(out) == before
    host.call("build_section", profile="Y", files=[private.name], views=[])
    assert (mode_of(private), "<svg" in private.read_text()) == (0o600, True)


@pytest.mark.parametrize("dead_endpoint", ["refused"], indirect=True)
def test_with_no_service_it_says_how_to_start_one(dead_endpoint, tmp_path):
    async def ask():
        async with client_of(dead_endpoint, tmp_path) as client:
            with pytest.raises(mcp.MCPError, match="dev serve"):
                await client.list_tools()
            return await client.call_tool("list_profiles", {})

    result = asyncio.run(ask())
    assert result.is_error
    assert "./dev serve" in result.content[0].text


def test_it_ends_with_its_input_and_prints_nothing_else(server):
    done = run(PROGRAM, "--endpoint", server.endpoint, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert run(PROGRAM, env=environment(MECHC_ENDPOINT="http://127.0.0.1:1")).returncode == 2


@pytest.mark.parametrize("tool", ["build_section", "build_member"])
def test_loads_give_the_stresses_and_their_plot(host, tool):
    rod = {"circles": [{"x_mm": 0, "y_mm": 0, "radius_mm": 10, "material": "steel"}]}
    arguments = {"profile": "Custom", "custom": rod, "loads": {"axial_n": 100 * pi}}
    result, pictures = host.call(tool, **arguments, views=["top"])
    assert result["stresses"]["max_von_mises_mpa"] == pytest.approx(1)
    assert result["composite"]["ea_n"] == pytest.approx(210000 * 100 * pi)
    assert list(pictures)[1:] == ["The stress view:"]
    assert host.call(tool, **arguments, views=[])[1] == {}


def test_a_frame_gives_its_worst_members_or_all(host, server):
    rack = FRAME_EXAMPLES["rack"]
    Draft202012Validator(host.tools()["build_frame"].input_schema).validate(rack)
    worst = max(each.max_deflection_mm for each in server.frame(**rack).analysis.members)
    found, pictures = host.call("build_frame", **rack, views=[], files=["rack.csv"])
    members = found["analysis"]["members"]
    assert max(each["max_deflection_mm"] for each in members) == pytest.approx(worst, rel=1e-4)
    assert len(members) + found["analysis"]["omitted_members"] == 24
    assert (pictures, (host.folder / "out/rack.csv").read_text()[:6]) == ({}, "label,")
    whole, _ = host.call("build_frame", **rack, views=[], list_all=True)
    assert len(whole["analysis"]["members"]) == len(whole["assembly"]) == 24
    error = host.error("build_frame", frame=rack["frame"], bed_mm={"x": 60, "y": 60, "z": 250})
    assert error["violations"][0]["reason"] == "LARGER_THAN_BED"

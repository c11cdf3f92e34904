"""mechc part, with a STEP file by itself or named by an Intent."""

import base64
import json
import os
import re

import pytest
from intents import box, entry, hole, steps
from streams import MIB


@pytest.fixture(scope="module")
def block(server):
    return server.part(steps(box(30, 20, 10)), formats=["FORMAT_STEP"]).files[0].data


@pytest.fixture
def part(mechc, server, tmp_path, block):
    (tmp_path / "block.step").write_bytes(block)
    return lambda *words, **options: mechc("part", "--endpoint", server.endpoint, *words, **options)


def importing(*names):
    return json.dumps(steps(*(entry("import", file=name) for name in names)))


def padded(step, size):
    """Returns the same STEP file, with comments that bring it to this size."""
    line = b"/*" + b"x" * 75 + b"*/\n"
    lines, spaces = divmod(size - len(step), len(line))
    return step.replace(b"DATA;", b"DATA;" + line * lines + b" " * spaces, 1)


def report(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["report"]


def test_a_step_file_is_measured_drawn_and_converted(mechc, tmp_path, block):
    (tmp_path / "My=Block.STP").write_bytes(block)
    names = ["a.step", "a.stl", "a.3mf", "a.glb", "a.png"]
    outputs = [f"-o{name}" for name in names]
    done = mechc("part", "My=Block.STP", "density=2", *outputs, "--view=xz", "--json")
    assert report(done)["mass_g"] == pytest.approx(12)
    assert {*names, "a-section-xz.png"} <= {path.name for path in tmp_path.iterdir()}
    assert (tmp_path / "a.glb").read_bytes().startswith(b"glTF")
    assert b"PRODUCT('My=Block'" in (tmp_path / "a.step").read_bytes()


def test_a_name_need_not_be_utf8(part, tmp_path, block):
    name = os.fsdecode(b"tr\xe4ger.step")
    (tmp_path / name).write_bytes(block)
    assert report(part(name, "--material=PETG", "--json"))["material"] == "PETG"


@pytest.mark.parametrize("source", ["block.step", "intent.json"])
@pytest.mark.parametrize("output", ["./block.step", "link.stl"])
def test_an_output_never_replaces_an_input(part, tmp_path, block, source, output):
    (tmp_path / "intent.json").write_text(importing("block.step"))
    (tmp_path / "link.stl").symlink_to("block.step")
    done = part(source, "-o", output)
    assert (done.returncode, "which the part is made from" in done.stderr) == (2, True)
    assert (tmp_path / "block.step").read_bytes() == block


def test_an_import_is_found_beside_its_intent_or_else_in_the_working_folder(part, tmp_path, block):
    (tmp_path / "job").mkdir()
    (tmp_path / "job/own.step").write_bytes(block)
    (tmp_path / "job/a.json").write_text(json.dumps(steps(entry("Import", FILE="own.step"))))
    assert report(part("job/a.json", "--json"))["volume_mm3"] == pytest.approx(6000)
    assert report(part("-", "--json", input=importing("job/own.step")))["solid_count"] == 1
    (tmp_path / "job/a.json").write_text(importing("block.step"))
    done = part("job/a.json")
    assert done.returncode == 2
    assert 'cannot read "job/block.step", which steps[0] names: No such file' in done.stderr


def test_an_intent_cannot_have_other_files_sent(part, tmp_path, block):
    (tmp_path / "job").mkdir()
    (tmp_path / "job/.env").write_bytes(block)
    for name in ("../block.step", str(tmp_path / "block.step"), ".env"):
        (tmp_path / "job/a.json").write_text(importing(name))
        done = part("job/a.json")
        assert (done.returncode, "may name only" in done.stderr) == (2, True)


def test_a_whole_request_may_hold_its_inputs(part, block):
    def build(text):
        request = {"intent": json.loads(importing("a.step")), "inputs": {"a.step": text}}
        return part("-", "--json", input=json.dumps(request))

    assert report(build(base64.b64encode(block).decode()))["volume_mm3"] == pytest.approx(6000)
    assert "in base64" in build(block.decode()).stderr


def test_a_file_that_cannot_be_used_is_named(part, tmp_path, block):
    (tmp_path / "folder.step").mkdir()
    (tmp_path / "endless.step").symlink_to("/dev/zero")
    (tmp_path / "text.step").write_text("hello")
    (tmp_path / "5.step").write_bytes(padded(block, 5 * MIB))
    (tmp_path / "12.step").write_bytes(padded(block, 12 * MIB))
    for name, code, said in [
        ("none.step", 2, "cannot read none.step: No such file"),
        ("folder.step", 2, "cannot read folder.step: Is a directory"),
        ("endless.step", 2, "cannot import endless.step: it is past the limit of 16 MiB"),
        ("text.step", 3, "text.step"),
        ("5.step", 1, f"past the server's limit of {4 * MIB}; raise its --max-request-bytes"),
    ]:
        done = part(name)
        assert (done.returncode, done.stdout, said in done.stderr) == (code, "", True), done.stderr
    together = part("-", input=importing("5.step", "12.step"))
    assert "which steps[1] names: with the files before it, it is past" in together.stderr


def test_the_private_server_takes_imports_up_to_the_limit(mechc, tmp_path, block):
    (tmp_path / "a.step").write_bytes(padded(block, 16 * MIB))
    assert report(mechc("part", "a.step", "--json"))["volume_mm3"] == pytest.approx(6000)
    (tmp_path / "a.step").write_bytes(padded(block, 16 * MIB + 1))
    assert "past the limit of 16 MiB" in mechc("part", "a.step").stderr


def test_the_listed_ids_select_in_an_intent(part):
    assert "Face ids" not in part("block.step").stdout
    faces, edges = part("block.step", "--faces").stdout.split("Face ids")[1].split("Edge ids")
    face_ids, edge_ids = (re.findall(r'"(.*)"', table) for table in (faces, edges))
    assert (len(set(face_ids)), len(set(edge_ids))) == (6, 12)
    edited = steps(
        entry("import", "model", file="block.step"),
        hole(2, on={"face": face_ids[-1]}),
        entry("chamfer", edges={"edge": edge_ids[0]}, distance=1),
    )
    assert len(report(part("-", "--json", input=json.dumps(edited)))["faces"]) == 8


def test_the_mesh_is_printed_only_on_request_and_as_json(part):
    assert "mesh" not in json.loads(part("block.step", "--json").stdout)
    mesh = json.loads(part("block.step", "--json", "--mesh").stdout)["mesh"]
    assert (len(mesh["triangle_faces"]), len(mesh["edges"])) == (12, 12)
    done = part("block.step", "--mesh")
    assert (done.returncode, "add --json" in done.stderr) == (2, True)

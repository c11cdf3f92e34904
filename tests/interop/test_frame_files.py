"""A frame's lists and files agree, and a caller's labels stay text in them."""

import csv
import io
import json

import grpc
import pytest
from assemblies import read_assembly, read_plates
from frames import BED, FRAME_EXAMPLES, frame, stand, streamed
from harness import FRAME_FORMATS, failure, saved
from PIL import Image

LABELS = ["=1+2", "'); #1=X(/*", '<a b="&">', "Größe, 棚\r\n@x", "\\X2\\0041"]


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file.data.decode(), newline="")))


@pytest.fixture(scope="module")
def rack(without_workers):
    return without_workers.frame(**FRAME_EXAMPLES["rack"], formats=["FORMAT_CSV"])


def test_like_pieces_are_counted_once(rack):
    """Each level's four corners are two pairs of mirror images, and the middle levels are alike."""
    assert [each.count for each in rack.pieces if each.kind == "joint"] == [4, 4, 4, 2, 2]
    assert [each.count for each in rack.pieces if each.kind == "lid"] == [2 * 24]
    assert sum(each.count for each in rack.cut_list) == 4 * 24
    splices = sum(len(step.pieces) - 1 for step in rack.assembly)
    assert [each.count for each in rack.hardware] == [8 * 24, splices]


def test_the_bill_has_each_piece_cut_and_item(rack):
    rows = rows_of(rack.files[0])
    listed = [*rack.pieces, *rack.cut_list, *rack.hardware]
    assert [(row["description"], int(row["count"])) for row in rows] == [
        (each.description, each.count) for each in listed
    ]
    assert sum(float(row["total_g"] or 0) for row in rows) == pytest.approx(
        rack.total_mass_g, abs=1
    )
    assert all(None not in (*row, *row.values()) for row in rows)


def test_solids_need_a_worker(without_workers):
    error = failure(without_workers.frame, stand(), formats=["FORMAT_3MF"])
    assert (error.code, error.reason) == (grpc.StatusCode.UNAVAILABLE, "NO_WORKER")


def test_each_piece_is_built_once_and_is_told_of(server, start_server):
    request = {"frame": stand(name="Lamp stand"), "bed_mm": BED}
    reply, progress = streamed(server, request, formats=FRAME_FORMATS)
    paths = [
        f"{name}[{i}]" for name in ("pieces", "cut_list") for i in range(len(getattr(reply, name)))
    ]
    assert [(each.path, each.steps_done, each.step_count) for each in progress] == [
        (path, i, len(paths)) for i, path in enumerate([*paths, "formats"])
    ]
    endings = [".step", ".3mf", ".csv", "-iso.png", "-deflection.png", "-pieces.png"]
    assert [file.name for file in reply.files] == [f"lamp-stand-frame{each}" for each in endings]
    for file in reply.files[3:]:
        picture = Image.open(io.BytesIO(file.data))
        assert picture.size == (1200, 1200)
        assert len(picture.getcolors(1 << 20)) > 100
    with start_server("--workers=1") as fresh:
        assert fresh.frame(**request, formats=FRAME_FORMATS) == reply
        assert fresh.metric("mechc_pieces_built_total") == len(paths)
        assert fresh.metric("grpc_server_handled_total", grpc_method="BuildFrame") == 1
    del reply.files[:]
    assert server.frame(**request) == reply


def test_labels_stay_text(server, tmp_path):
    first, second, third, post, arm = LABELS
    nodes = {first: (0, 0, 0, "fixed"), second: (0, 0, 200), third: (200, 0, 200)}
    drawn = frame(nodes, [(first, second), (second, third)], name=third)
    drawn["members"][0]["id"], drawn["members"][1]["id"] = post, arm
    step, plates, bill, *_ = server.frame(drawn, formats=FRAME_FORMATS).files
    on_one_line = [label.replace("\r\n", "  ") for label in LABELS]

    name, instances, _ = read_assembly(saved(step, tmp_path))
    assert name == third
    owners = {each.name.split(" ", 1)[1] for each in instances if each.label[0] in "JM"}
    assert owners == set(on_one_line)
    assert {name.split(" ", 1)[1] for name in read_plates(plates.data)[0]} == {
        f"{label} (PLA)" for label in on_one_line
    }
    cells = {row["used_in"] for row in rows_of(bill) if row["kind"] in ("joint", "member")}
    assert cells == {"'=1+2", *on_one_line[1:]}


def test_the_command_writes_every_file_and_may_do_so_again(mechc, server, tmp_path):
    (tmp_path / "stand.json").write_bytes(
        ("\ufeff" + json.dumps(stand(), indent=1)).replace("\n", "\r\n").encode()
    )
    outputs = [f"-ostand.{ending}" for ending in ("step", "3mf", "csv", "png")]
    command = (
        "frame",
        f"--endpoint={server.endpoint}",
        "stand.json",
        "--bed=22x22x25cm",
        "--clearance=0.3",
    )
    for _ in range(2):
        done = mechc(*command, "--all", *outputs)
        assert (done.returncode, done.stderr) == (0, "")
    for words in ("buckling factor", "no verdict of safety", "To print", "To cut", "Assembly"):
        assert words in done.stdout
    assert {path.name for path in tmp_path.glob("*.png")} == {
        "stand.png",
        "stand-deflection.png",
        "stand-pieces.png",
    }
    expected = server.frame(stand(socket_clearance_mm=0.3), bed_mm=BED, formats=["FORMAT_CSV"])
    assert (tmp_path / "stand.csv").read_bytes() == expected.files[0].data
    assert json.loads(mechc(*command, "--json").stdout)["total_mass_g"] == pytest.approx(
        expected.total_mass_g
    )


@pytest.mark.parametrize(
    ("edit", "words", "code", "message"),
    [
        ({}, ["--bed=220x220"], 2, "takes three sizes"),
        ({}, ["-ostand.stl"], 3, "which a frame cannot be written as"),
        ({"nodes": [{"id": "a", "z_mm": None}]}, [], 2, "nodes[0].z_mm is null"),
        ({"bed_mm": BED}, [], 2, "stand beside the frame"),
        ({"loads": [{"force_n": [0, 0, 1]}]}, [], 2, "with x, y and z"),
        ({"load": []}, [], 2, 'has no field "load"'),
    ],
)
def test_the_command_names_a_mistake(mechc, server, edit, words, code, message):
    done = mechc(
        "frame", f"--endpoint={server.endpoint}", "-", *words, input=json.dumps(stand() | edit)
    )
    assert done.returncode == code
    assert message in done.stderr

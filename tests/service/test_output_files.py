"""What `-o` does to whatever is already at a path, and what a failure leaves behind."""

import base64
import json
import os
import random
import re
import resource
import select
import signal
import subprocess
import zlib

import pytest
from drawings import sieve
from harness import ALL_FORMATS, PART_FORMATS, ROOT, environment, run
from intents import cube, intent
from nodes import (
    ACCESS_LIST,
    FULL,
    NULL,
    contents,
    device_at,
    faults,
    mode_of,
    pipe_at,
    share_with_another_user,
    users_file,
)

FLANGE = ROOT / "examples/flange.json"
COMMANDS = {
    "section": (["section", "y"], "a.svg"),
    "member": (["member", "y"], "a.stl"),
    "part": (["part", FLANGE], "a.stl"),
    "sweep": (["sweep", "y", "arm_mm=20,30"], "a.csv"),
}
each_command = pytest.mark.parametrize(("words", "name"), COMMANDS.values(), ids=COMMANDS)
VIEWS = ["b-front.png", "b-side.png", "b-top.png", "b.png"]


@pytest.fixture
def mechc(mechc, server):
    return lambda *words, **options: mechc("--endpoint", server.endpoint, *words, **options)


def test_every_file_has_the_mark_that_the_manual_describes(server):
    files = [
        *server.member("Y", formats=ALL_FORMATS).files,
        *server.part(intent(cube(9), name="mechc-crc32=00000000"), formats=PART_FORMATS).files,
    ]
    for file in files:
        before, label, rest = file.data.partition(b"mechc-crc32=")
        assert int(rest[:8], 16) == zlib.crc32(before + label + rest[12:]), file.name


@pytest.mark.parametrize("words", [["member", "y"], ["part", FLANGE]], ids=["member", "part"])
def test_a_view_does_not_replace_a_file_that_no_one_named(mechc, tmp_path, words):
    users_file(tmp_path / "b-top.png")
    result = mechc(*words, "-o", "b.png", "-o", "b.stl")
    assert (result.returncode, contents(tmp_path)) == (1, {"b-top.png": b"mine"})
    assert "cannot write b-top.png: you did not name it" in result.stderr


def test_every_view_in_the_way_is_named_at_once(mechc, tmp_path):
    for name in ("b-front.png", "b-top.png", "c-side.png"):
        users_file(tmp_path / name)
    result = mechc("member", "y", "-o", "b.png", "-o", "c.png")
    assert "cannot write b-front.png, b-top.png, c-side.png: you did not name" in result.stderr


@pytest.mark.parametrize("names", [("b.png", "b-top.png"), ("b-top.png", "b.png")])
def test_two_views_for_one_file_is_the_cause_even_if_it_exists(mechc, tmp_path, names):
    users_file(tmp_path / "b-top.png")
    result = mechc("member", "y", *(f"-o{name}" for name in names))
    assert (result.returncode, contents(tmp_path)) == (2, {"b-top.png": b"mine"})
    assert "two views would be written to b-top.png" in result.stderr


def test_a_view_replaces_an_earlier_one_unless_it_was_edited(mechc, tmp_path):
    users_file(tmp_path / "b.png")
    assert mechc("member", "y", "-o", "b.png").returncode == 0
    first = contents(tmp_path)
    assert mechc("member", "t", "-o", "b.png").returncode == 0
    second = contents(tmp_path)
    assert [name for name in sorted(second) if second[name] != first[name]] == VIEWS

    draw, top = random.Random(1), second["b-top.png"]
    edits = [top + b"\0", top[:-1], top[: top.index(b"mechc-crc32=") + 15], b""]
    for place in draw.sample(range(100, len(top)), 5):
        edits.append(top[:place] + bytes([top[place] ^ 1]) + top[place + 1 :])
    for edited in edits:
        (tmp_path / "b-top.png").write_bytes(edited)
        assert mechc("member", "y", "-o", "b.png").returncode == 1
        assert contents(tmp_path) == second | {"b-top.png": edited}


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("absent")])
def test_a_view_takes_no_other_kind_of_node(mechc, tmp_path, make):
    make(tmp_path / "b-side.png")
    assert mechc("member", "y", "-o", "b.png").returncode == 1
    assert ([*tmp_path.iterdir()], contents(tmp_path)) == ([tmp_path / "b-side.png"], {})


def test_a_section_has_no_views_to_look_for(mechc, tmp_path):
    users_file(tmp_path / "b-top.png")
    assert mechc("section", "y", "-o", "b.png").returncode == 0
    assert (tmp_path / "b-top.png").read_bytes() == b"mine"


@each_command
def test_a_replaced_file_keeps_its_mode_and_a_new_one_has_the_umask(mechc, tmp_path, words, name):
    assert mechc(*words, "-o", name, umask=0o027).returncode == 0
    new = contents(tmp_path)
    assert mode_of(tmp_path / name) == 0o640
    for mode in (0o600, 0o775):
        users_file(tmp_path / name, mode)
        assert mechc(*words, "-o", name, umask=0o027).returncode == 0
        assert (mode_of(tmp_path / name), contents(tmp_path)) == (mode, new)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root may give a file away")
def test_a_replaced_file_keeps_its_owner(mechc, tmp_path):
    path = users_file(tmp_path / "a.svg")
    os.chown(path, 1234, 5678)
    assert mechc("section", "y", "-o", path).returncode == 0
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


def test_a_replaced_file_keeps_its_access_list(mechc, tmp_path):
    access_list = share_with_another_user(users_file(tmp_path / "a.svg"))
    assert mechc("section", "y", "-o", "a.svg").returncode == 0
    assert os.getxattr(tmp_path / "a.svg", ACCESS_LIST) == access_list


@each_command
def test_a_read_only_file_is_refused(mechc, tmp_path, words, name):
    users_file(tmp_path / name, 0o444)
    result = mechc(*words, "-o", name)
    assert (result.returncode, contents(tmp_path)) == (1, {name: b"mine"})
    assert f"cannot write {name}: it is read-only" in result.stderr


@each_command
def test_a_pipe_is_written_through(mechc, tmp_path, words, name):
    with pipe_at(tmp_path / name) as received:
        assert mechc(*words, "-o", name, "-o", f"file-{name}").returncode == 0
    assert contents(tmp_path) == {f"file-{name}": received.result()}


def test_a_pipe_with_no_reader_is_waited_for_aloud(programs, server, tmp_path):
    os.mkfifo(pipe := tmp_path / "a.svg")
    words = [programs / "mechc", "--endpoint", server.endpoint, "section", "y", "-o", pipe]
    with subprocess.Popen(words, env=environment(), stderr=subprocess.PIPE, text=True) as running:
        has_spoken = select.select([running.stderr], [], [], 30)[0]
        assert pipe.read_bytes().startswith(b"<?xml")
        assert has_spoken
        assert running.stderr.read() == f"Waiting for a reader of the named pipe {pipe}\n"
    assert running.returncode == 0


def test_a_reader_that_leaves_early_is_a_failure(mechc, tmp_path):
    users_file(tmp_path / "a.svg")
    with pipe_at(tmp_path / "a.step", most_bytes=1):  # The file is far more than a pipe holds.
        result = mechc("member", "-", "-o", "a.svg", "-o", "a.step", input=json.dumps(sieve(200)))
    assert (result.returncode, contents(tmp_path)) == (1, {"a.svg": b"mine"})
    assert "cannot write a.step: Broken pipe" in result.stderr


def test_a_device_is_written_through(mechc, tmp_path):
    null, full = device_at(tmp_path / "null.svg", NULL), device_at(tmp_path / "full.dxf", FULL)
    assert mechc("section", "y", "-o", null).returncode == 0
    result = mechc("section", "y", "-o", "a.png", "-o", null.name, "-o", full.name)
    assert (result.returncode, contents(tmp_path)) == (1, {})
    assert "cannot write full.dxf: No space left on device; null.svg was written" in result.stderr
    assert [null.is_char_device(), full.is_char_device()] == [True, True]


def test_a_file_on_standard_output_is_not_mixed_with_the_table(programs, server, tmp_path):
    with (tmp_path / "a.svg").open("wb") as output:
        done = subprocess.run(
            [programs / "mechc", "section", "y", "-o", output.name],
            env=environment(),
            stdout=output,
            stderr=subprocess.PIPE,
            check=True,
        )
    assert contents(tmp_path) == {
        "a.svg": server.section("Y", formats=["FORMAT_SVG"]).files[0].data
    }
    assert b"134.8957 mm2" in done.stderr


def test_a_link_into_a_missing_folder_is_named(mechc, tmp_path):
    (tmp_path / "link.svg").symlink_to("absent/new.svg")
    cause = f"it is a link to {tmp_path}/absent/new.svg, whose folder does not exist"
    assert cause in mechc("section", "y", "-o", "link.svg").stderr


def test_a_link_to_no_file_stays_a_link(mechc, tmp_path):
    (tmp_path / "link.svg").symlink_to("new.svg")
    assert mechc("section", "y", "-o", "link.svg").returncode == 0
    assert (tmp_path / "link.svg").is_symlink()
    assert (tmp_path / "new.svg").read_text().startswith("<?xml")


@pytest.mark.parametrize("command", ["member", "sweep"])
def test_two_outputs_cannot_share_a_file(mechc, tmp_path, command):
    words, name = COMMANDS[command]
    (tmp_path / "link.svg").symlink_to(name)
    result = mechc(*words, "-o", name, "-o", "link.svg")
    assert (result.returncode, contents(tmp_path)) == (2, {})
    assert f"{name} and link.svg are one file" in result.stderr
    assert mechc(*words, "-o", name, "-o", f"./{name}").returncode == 0


@each_command
def test_a_missing_folder_is_found_before_the_build(mechc, server, words, name):
    def builds():
        samples = [s for s in server.scrape() if s.name == "grpc_server_started_total"]
        return sum(s.value for s in samples if "Build" in str(s.labels))

    assert mechc(*words).returncode == 0
    before = builds()
    result = mechc(*words, "-o", f"absent/{name}")
    assert (result.returncode, builds()) == (1, before)
    assert before > 0
    assert f"cannot write absent/{name}: its folder does not exist" in result.stderr


def test_json_leaves_out_the_bytes_of_saved_files_only(mechc, server, tmp_path):
    request = json.dumps({"section": {"profile": "Y"}, "formats": ["FORMAT_DXF"]})
    printed = json.loads(mechc("section", "-", "--json", "-o", "a.svg", input=request).stdout)
    dxf, svg = server.section("Y", formats=["FORMAT_DXF", "FORMAT_SVG"]).files
    data = {file["format"]: base64.b64decode(file["data"]) for file in printed["files"]}
    assert data == {"FORMAT_DXF": dxf.data, "FORMAT_SVG": b""}
    assert contents(tmp_path) == {"a.svg": svg.data}


THREE_OUTPUTS = ["member", "y", "-o", "old.svg", "-o", "new.dxf", "-o", "last.stl"]


def test_a_failure_on_the_last_file_puts_back_the_others(mechc, programs, tmp_path):
    users_file(tmp_path / "old.svg")
    result = mechc(*THREE_OUTPUTS, env=faults(programs, NAME="last.stl"))
    assert result.stderr == "mechc: cannot write last.stl: Input/output error\n"
    assert (result.returncode, contents(tmp_path)) == (1, {"old.svg": b"mine"})


def test_a_file_that_cannot_be_put_back_is_named(mechc, programs, tmp_path):
    users_file(tmp_path / "old.svg")
    result = mechc(*THREE_OUTPUTS, env=faults(programs, NAME="last.stl", NO_EXCHANGE=1))
    assert (result.returncode, list(contents(tmp_path))) == (1, ["old.svg"])
    assert result.stderr.endswith("; old.svg was written\n")


def test_no_room_for_the_last_file_leaves_the_others(mechc, tmp_path):
    def limit_the_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    users_file(tmp_path / "old.svg")
    result = mechc(*THREE_OUTPUTS, preexec_fn=limit_the_size)
    assert (result.returncode, contents(tmp_path)) == (1, {"old.svg": b"mine"})
    assert "cannot write last.stl: File too large" in result.stderr


def test_every_file_is_on_the_disk_before_any_takes_its_name(mechc, programs, tmp_path):
    assert mechc(*THREE_OUTPUTS, env=faults(programs, LOG=tmp_path / "log")).returncode == 0
    assert re.fullmatch(r"(fsync\n){3}(rename\n){3}(fsync\n)+", (tmp_path / "log").read_text())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_waits_until_the_files_are_whole(mechc, programs, tmp_path, number):
    result = mechc(
        *THREE_OUTPUTS,
        env=faults(programs, SIGNAL=int(number)),
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    interrupted = contents(tmp_path)
    assert result.returncode == -number
    assert mechc(*THREE_OUTPUTS).returncode == 0
    assert (interrupted, len(interrupted)) == (contents(tmp_path), 3)


def test_the_acceptance_suites_report(programs, server, tmp_path):
    words = [programs / "mechc-acceptance", "--endpoint", server.endpoint, "--gtest_filter=None"]
    with pipe_at(tmp_path / "pipe.xml") as received:
        run(*words, "--junit", tmp_path / "pipe.xml")
    assert b"<testsuites" in received.result()
    result = run(*words, "--junit", users_file(tmp_path / "a.xml", 0o444))
    assert (result.returncode, contents(tmp_path)) == (2, {"a.xml": b"mine"})

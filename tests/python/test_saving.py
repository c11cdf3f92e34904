"""What `save` and `save_all` do to whatever is already at a path."""

import os
import re
import signal
import sys
from zlib import crc32

import pytest
from harness import ALL_FORMATS, run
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

SAVE_THREE = """
import mechc, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
mechc.build("3x", "Y", formats=["svg", "dxf", "png"], endpoint=sys.argv[1]).save_all()
"""


@pytest.fixture
def section(client):
    return client.build_section("Y", formats="svg")


def test_names_outside_ascii_give_files_of_their_own(client, tmp_path):
    long = "x" * 70
    names = ["?", "Flange 2", "支架", "Кронштейн", "支架 2", "底座 2", f"{long}é", f"{long}è"]
    parts = [client.build_part(intent(cube(1), name=name), formats="stl") for name in names]
    saved = [part.save_all(tmp_path)[0].name for part in parts]
    assert saved[:3] == ["part.stl", "flange-2-part.stl", f"part-{crc32('支架'.encode()):08x}.stl"]
    assert len(contents(tmp_path)) == len(names)


def test_every_file_in_the_way_is_named_at_once(client, tmp_path):
    section = client.build_section("Y", formats=["svg", "dxf", "png"])
    paths = [users_file(tmp_path / file.name) for file in section.files]
    with pytest.raises(FileExistsError) as caught:
        section.save_all(tmp_path)
    assert [str(caught.value).count(str(path)) for path in paths] == [1, 1, 1]


def test_a_link_into_a_missing_folder_is_named(section, tmp_path):
    (tmp_path / "link.svg").symlink_to("absent/new.svg")
    with pytest.raises(FileNotFoundError, match=r"link to .*absent/new\.svg, whose folder"):
        section.save(tmp_path / "link.svg")


def test_a_replaced_file_keeps_its_mode_and_its_link(section, tmp_path):
    old = users_file(tmp_path / "old.svg", 0o600)
    os.utime(old, (0, 0))
    (tmp_path / "link.svg").symlink_to(old)
    assert section.save(tmp_path / "link.svg").is_symlink()
    assert (mode_of(old), old.read_bytes()) == (0o600, section.files[0].data)
    assert old.stat().st_mtime > 0
    (tmp_path / "usual").touch()
    assert mode_of(section.save(tmp_path / "new.svg")) == mode_of(tmp_path / "usual")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root may give a file away")
def test_a_replaced_file_keeps_its_owner(section, tmp_path):
    os.chown(users_file(tmp_path / "a.svg"), 1234, 5678)
    saved = section.save(tmp_path / "a.svg").stat()
    assert (saved.st_uid, saved.st_gid) == (1234, 5678)


def test_a_replaced_file_keeps_its_access_list(section, tmp_path):
    access_list = share_with_another_user(users_file(tmp_path / "a.svg"))
    assert os.getxattr(section.save(tmp_path / "a.svg"), ACCESS_LIST) == access_list


def test_a_read_only_file_is_refused(section, tmp_path):
    with pytest.raises(PermissionError, match=r"Read-only file: .*a\.svg"):
        section.save(users_file(tmp_path / "a.svg", 0o444))
    assert contents(tmp_path) == {"a.svg": b"mine"}


def test_a_pipe_is_written_through(section, tmp_path):
    with pipe_at(tmp_path / "a.svg") as received:
        section.save(tmp_path / "a.svg")
    assert received.result() == section.files[0].data


def test_a_device_is_written_through(section, tmp_path):
    assert section.save(device_at(tmp_path / "null.svg", NULL)).is_char_device()
    with pytest.raises(OSError, match=r"No space left on device: .*full\.svg"):
        section.save(device_at(tmp_path / "full.svg", FULL))


def test_save_all_replaces_only_unedited_files_of_ours(client, tmp_path):
    first = client.build_member("Y", formats=ALL_FORMATS)
    second = client.build_member("Y", {"arm_mm": 30}, formats=ALL_FORMATS)
    assert first.save_all(tmp_path) == second.save_all(tmp_path)
    assert contents(tmp_path) == {file.name: file.data for file in second.files}
    for file in second.files:
        (tmp_path / file.name).write_bytes(file.data + b"\n")
        before = contents(tmp_path)
        with pytest.raises(FileExistsError, match=re.escape(file.name)):
            first.save_all(tmp_path)
        assert contents(tmp_path) == before
        (tmp_path / file.name).write_bytes(file.data)


@pytest.fixture
def save_three(server, programs, tmp_path):
    def save(**fault):
        environment = faults(programs, **fault)
        return run(
            sys.executable, "-Bc", SAVE_THREE, server.endpoint, cwd=tmp_path, env=environment
        )

    return save


def test_a_failure_on_the_last_file_puts_back_the_others(save_three, client, tmp_path):
    (old,) = client.build_section("Y", {"arm_mm": 30}, formats="svg").save_all(tmp_path)
    before = contents(tmp_path)
    assert "Input/output error: 'y-section.png'" in save_three(NAME=".png").stderr
    assert (contents(tmp_path), [*tmp_path.iterdir()]) == (before, [old])


def test_every_file_is_on_the_disk_before_any_takes_its_name(save_three, tmp_path):
    assert save_three(LOG=tmp_path / "log").returncode == 0
    assert (tmp_path / "log").read_text().split() == [*["fsync"] * 3, *["rename"] * 3, "fsync"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_waits_until_the_files_are_whole(save_three, client, tmp_path, number):
    assert save_three(SIGNAL=int(number)).returncode == -number
    files = client.build_section("Y", formats=["svg", "dxf", "png"]).files
    assert contents(tmp_path) == {file.name: file.data for file in files}
    assert len([*tmp_path.iterdir()]) == 3

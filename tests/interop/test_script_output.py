"""What a build123d script does to a STEP file that is already beside it."""

import os
import runpy

import build123d
import pytest
from harness import saved
from intents import cube, intent
from nodes import contents, mode_of, users_file


@pytest.fixture(params=["member", "part"])
def built(request, server):
    formats = ["FORMAT_BUILD123D", "FORMAT_STEP"]
    if request.param == "part":
        return server.part(intent(cube(10)), formats=formats)
    return server.member("Y", formats=formats)


@pytest.fixture
def script(built, tmp_path):
    return saved(built.files[0], tmp_path)


def play(script):
    runpy.run_path(str(script), run_name="__main__")


def test_it_replaces_our_step_file_and_its_own_and_keeps_the_mode(built, script, tmp_path):
    step = saved(built.files[1], tmp_path)
    volume = build123d.import_step(step).volume
    step.chmod(0o600)
    for _ in range(2):
        old = step.stat()
        play(script)
        assert (mode_of(step), os.path.samestat(old, step.stat())) == (0o600, False)
        assert build123d.import_step(step).volume == pytest.approx(volume)
    assert set(tmp_path.iterdir()) == {script, step}


def test_it_keeps_a_file_that_is_foreign_edited_or_read_only(built, script, tmp_path):
    ours, step = built.files[1].data, script.with_suffix(".step")
    for data, mode, cause in [
        (b"mine", 0o644, "is not a file as mechc wrote it"),
        (ours.replace(b"PRODUCT('", b"PRODUCT('my "), 0o644, "is not a file as mechc wrote it"),
        (ours, 0o444, "it is read-only"),
    ]:
        step.write_bytes(data)
        step.chmod(mode)
        with pytest.raises(SystemExit, match=cause):
            play(script)
        assert contents(tmp_path) == {script.name: built.files[0].data, step.name: data}


def test_it_keeps_a_pipe(script):
    os.mkfifo(script.with_suffix(".step"))
    with pytest.raises(SystemExit, match="is not a file as mechc wrote it"):
        play(script)
    assert script.with_suffix(".step").is_fifo()


def test_ctrl_c_leaves_the_old_file_and_no_other(built, script, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    step = saved(built.files[1], tmp_path)
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        play(script)
    assert (set(tmp_path.iterdir()), step.read_bytes()) == ({script, step}, built.files[1].data)


def test_a_script_with_extras_stops_before_it_runs_them(server, tmp_path):
    built = server.part(intent(cube(10), extras="1 / 0"), formats=["FORMAT_BUILD123D"])
    script = saved(built.files[0], tmp_path)
    users_file(script.with_suffix(".step"))
    with pytest.raises(SystemExit, match="is not a file as mechc wrote it"):
        play(script)

"""The command line's use of streams: large files, progress and retries."""

import json
import os
import pty
import select
import subprocess

import grpc
import pytest
from harness import environment
from streams import MIB, PLATE_OF_650_HOLES, SHAPE_OF_2500_SIDES, THREE_STEPS, breaking


def test_large_files_come_from_a_server_with_the_default_limits(mechc, start_server, tmp_path):
    with start_server("--workers=1", "--job-timeout=300") as server:
        for command, content, name in [
            ("member", SHAPE_OF_2500_SIDES, "a.step"),
            ("part", PLATE_OF_650_HOLES, "a.stl"),
        ]:
            words = (
                command,
                "-",
                "-o",
                name,
                "--json",
                "--timeout=300",
                "--endpoint",
                server.endpoint,
            )
            done = mechc(*words, input=json.dumps(content), timeout=300)
            assert done.returncode == 0, done.stderr
            assert json.loads(done.stdout)["report"]
            assert (tmp_path / name).stat().st_size > 4 * MIB


@pytest.mark.parametrize("is_terminal", [True, False])
def test_long_work_shows_progress_on_stderr(programs, start_server, tmp_path, is_terminal):
    ours, theirs = pty.openpty() if is_terminal else os.pipe()
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        worker.suspend()
        (tmp_path / "a.json").write_text(json.dumps(THREE_STEPS))
        words = "part", "a.json", "-o", "a.step", "--json", "--endpoint", server.endpoint
        with subprocess.Popen(
            [programs / "mechc", *words],
            env=environment(),
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=theirs,
        ) as process:
            shown = b""
            while b"Waiting for the server (" not in shown:
                assert select.select([ours], [], [], 30)[0], shown
                shown += os.read(ours, 1000)
            worker.resume()
            assert json.loads(process.communicate(timeout=60)[0])["files"]
    while select.select([ours], [], [], 0.2)[0]:
        shown += os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    assert shown.endswith(b"\r\x1b[K" if is_terminal else b" s)\n")
    assert (b"\n" in shown) != is_terminal


@pytest.mark.parametrize(
    ("breaks", "code", "attempts", "exit_code"),
    [(4, "UNAVAILABLE", 5, 0), (5, "UNAVAILABLE", 5, 4), (1, "INTERNAL", 1, 1)],
)
def test_a_stream_that_breaks_is_tried_five_times(mechc, server, breaks, code, attempts, exit_code):
    with breaking(server, breaks, grpc.StatusCode[code]) as front:
        done = mechc("part", "-", "--endpoint", front.endpoint, input=json.dumps(THREE_STEPS))
    assert (front.attempts, done.returncode) == (attempts, exit_code)
    assert ("20 x 20 x 20 mm" in done.stdout) == (exit_code == 0)

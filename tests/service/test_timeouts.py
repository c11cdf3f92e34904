"""A job that runs out of time names its step."""

import json
import re

import grpc
import pytest
from drawings import comb
from harness import failure
from intents import cube, intent, slow_plate
from test_workers import with_stand_in

LONG_JOB = slow_plate(44)
STOPPED = "the work was stopped at "


@pytest.mark.alone
def test_at_the_servers_limit(start_server, mechc):
    message = STOPPED + "the server's limit of 0.5 s for a job, while making modifiers[0]"
    with start_server("--workers=1", "--job-timeout=0.5") as server:
        server.workers()
        error = failure(server.part, LONG_JOB)
        assert (error.reason, error.message) == ("JOB_TOO_LONG", message)
        (line,) = server.logged("a job was stopped at --job-timeout")
        assert line["activity"] == "making modifiers[0]"

        server.workers()
        result = mechc("part", "-", "--endpoint", server.endpoint, input=json.dumps(LONG_JOB))
        assert (result.returncode, result.stdout) == (1, "")
        assert result.stderr.endswith(f"the call failed with DEADLINE_EXCEEDED: {message}\n")


@pytest.mark.alone
def test_at_the_callers_deadline(start_server, mechc):
    message = STOPPED + "the call's deadline, while making modifiers[0]"
    with start_server("--workers=1") as server:
        server.workers()
        error = failure(server.part, LONG_JOB, timeout=2)
        assert (error.code, error.message) == (grpc.StatusCode.DEADLINE_EXCEEDED, message)

        server.workers()
        words = ["part", "-", "--timeout=2", "--endpoint", server.endpoint]
        result = mechc(*words, input=json.dumps(LONG_JOB))
        assert result.returncode == 1
        assert result.stderr.endswith(f"{message}; allow more than 2 s with --timeout\n")


@pytest.mark.parametrize(
    ("analyze", "step"), [(False, "building the section"), (True, "analyzing the section")]
)
@pytest.mark.alone
def test_a_section_names_its_stage(start_server, analyze, step):
    with start_server(
        "--workers=0", "--metrics-listen=off", f"--job-timeout={0.4 if analyze else 0.01}"
    ) as server:
        error = failure(server.custom, comb(4000 if analyze else 20000), analyze=analyze)
        assert re.fullmatch(f"{STOPPED}.*, while {step}", error.message)


@pytest.mark.parametrize(
    ("notice", "activity"),
    [
        ("report", "measuring the finished part"),
        ("formats", "writing the files that formats asks for"),
    ],
)
def test_a_worker_that_hangs_after_the_last_step(programs, tmp_path, notice, activity):
    # It says that it is ready, waits for a job, and sends an Answer whose `starting` is the notice.
    script = rf"""
        printf '\0\0\0\0' >&3
        until [ "$(head -c 1 <&3 | wc -c)" = 1 ]; do sleep 0.01; done
        printf '\{len(notice) + 2:o}\0\0\0\32\{len(notice):o}{notice}' >&3
        exec sleep 60
    """
    flags = ["--job-timeout=1", "--metrics-listen=off"]
    with with_stand_in(programs, tmp_path, script, *flags) as server:
        assert failure(server.part, intent(cube(1))).message.endswith(f", while {activity}")

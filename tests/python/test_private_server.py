"""With no endpoint, mechc-mcp and mechc-design start a server of their own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import mcp
import psutil
import pytest
from anyio.from_thread import start_blocking_portal
from design_runs import PASS, SENTENCE, drilled, started, submit, volume_of_drilled
from harness import environment, output_of, run, wait_until
from messages_api import KEY

MCP = Path(sys.executable).with_name("mechc-mcp")
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]


@pytest.fixture
def installed(programs):
    return {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}


def server_and_worker(process):
    parent = psutil.Process(process.pid)
    return wait_until(lambda: len(found := parent.children(recursive=True)) == 2 and found)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def serving_mcp(env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([MCP], env=environment(**env), text=True, **pipes) as process:
        try:
            print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == 1
            yield process
        finally:
            process.kill()


def chosen(env, given=None):
    """Returns the endpoint that a command would call, and calls nothing."""
    code = "from mechc.private_server import endpoint_or_private as chosen\n"
    code += f"with chosen({given!r}) as endpoint: print(endpoint)"
    return output_of(sys.executable, "-c", code, env=env).strip()


def test_a_server_is_started_only_if_installed_and_no_other_is_meant(installed, tmp_path):
    assert chosen(installed).startswith("unix-abstract:mechc-")
    assert chosen(installed, "unix:given") == "unix:given"
    assert chosen(installed | {"MECHC_ENDPOINT": "unix:set"}) == "unix:set"
    assert chosen(installed | {"MECHC_TLS": "1"}) == "127.0.0.1:50051"
    assert chosen({"PATH": str(tmp_path)}) == "127.0.0.1:50051"


@pytest.mark.parametrize("dead_endpoint", ["refused"], indirect=True)
def test_mcp_builds_on_it_whatever_is_set_for_other_servers(installed, tmp_path, dead_endpoint):
    env = installed | {"MECHC_WORKER_MEMORY_MIB": "none", "https_proxy": f"http://{dead_endpoint}"}
    parameters = mcp.StdioServerParameters(command=str(MCP), cwd=tmp_path, env=environment(**env))
    large = drilled() | {"description": "a" * (17 * 2**20)}
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(mcp.Client(parameters)) as client,
    ):
        result = portal.call(client.call_tool, "build_part", {"intent": large, "views": []})
    assert not result.is_error, result.content[0].text
    report = json.loads(result.content[0].text)["report"]
    assert report["volume_mm3"] == pytest.approx(volume_of_drilled())


def test_mcp_stops_it_when_its_input_ends(installed):
    with serving_mcp(installed) as process:
        children = server_and_worker(process)
        assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)
    assert not [each for each in children if each.is_running()]


@pytest.mark.parametrize("number", SIGNALS)
def test_it_ends_with_mcp(installed, number):
    with serving_mcp(installed) as process:
        children = server_and_worker(process)
        process.send_signal(number)
        assert process.wait(60) == -number
        wait_until(lambda: all(map(has_ended, children)))


def test_design_builds_on_it(design, installed):
    done = design(SENTENCE, script=[submit(drilled()), PASS], endpoint="", env=lambda _: installed)
    assert done.folder.status["part"]["volume_mm3"] == pytest.approx(volume_of_drilled())


@pytest.mark.parametrize("number", SIGNALS)
def test_it_never_has_the_key_and_ends_with_design(installed, tmp_path, number):
    with started(
        "", tmp_path, [SENTENCE], ["silence"], lambda _: installed, process_group=0
    ) as running:
        assert running.api.is_holding.wait(60)
        children = server_and_worker(running.process)
        assert children[0].environ()["PATH"] == installed["PATH"]
        assert not [each for each in children if KEY in str(each.environ())]
        os.killpg(running.process.pid, number)  # A terminal signals the whole group.
        running.finish(-number if number == signal.SIGKILL else 128 + number)
        wait_until(lambda: all(map(has_ended, children)))


def test_a_server_that_cannot_start_says_why(design, tmp_path):
    program = tmp_path / "mechc-server"
    program.write_text("#!/bin/sh\necho 'a library is missing' >&2\nexit 127\n")
    program.chmod(0o755)
    env, why = {"PATH": str(tmp_path)}, f"cannot start {program}: a library is missing\n"
    done = run(MCP, env=env, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"mechc-mcp: {why}")
    assert design(SENTENCE, endpoint="", env=lambda _: env, code=1).stderr == f"mechc-design: {why}"
    assert list(tmp_path.iterdir()) == [program]

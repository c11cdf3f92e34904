"""The CAD workers. A job takes milliseconds, so a worker is stopped to catch one in hand."""

import os
import shutil
import signal
import time
from pathlib import Path

import grpc
import psutil
import pytest
from google.protobuf import json_format
from google.rpc import error_details_pb2
from harness import ALL_FORMATS, Error, Server, api, failure, run, wait_until
from intents import cube, cube_to_step, intent, perforated_plate

Code = grpc.StatusCode
PART = cube_to_step()


def has_job(worker):
    """Whether anything waits unread on the sockets of a worker that is stopped."""
    inode = os.stat(f"/proc/{worker.pid}/fd/3").st_ino
    rows = [row.split() for row in run("ss", "--unix", "--no-header").stdout.splitlines()]
    return any(row[5] == str(inode) and row[2] != "0" for row in rows)


def stall(server, worker, **options):
    """Starts a call that `worker` has been sent and will never finish. Any others must be busy."""
    worker.suspend()
    call = server.stub.BuildPart.future(PART, **options)
    wait_until(lambda: has_job(worker))
    return call


def builds(server):
    return server.stub.BuildPart(PART).files[0].data.endswith(b"END-ISO-10303-21;\n")


def is_gone(process):
    """Ended, whether or not the machine's init has collected it."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def restarts(server):
    series = (s for s in server.scrape() if s.name == "mechc_worker_restarts_total")
    return {s.labels["cause"]: s.value for s in series if s.value}


@pytest.fixture
def single(start_server):
    with start_server("--workers=1", "--worker-queue=2", "--spare-lane=off") as server:
        yield server


def test_workers_are_warm_before_any_call_and_last_between_calls(start_server):
    with start_server("--workers=3") as server:
        workers = server.workers()
        assert [worker.name() for worker in workers] == ["mechc-worker"] * 3
        assert all(builds(server) for _ in range(10))
        assert (server.workers(), restarts(server)) == (workers, {})
        for worker in workers:
            assert worker.num_fds() == 4
            assert "libTKernel" in Path(f"/proc/{worker.pid}/maps").read_text()
    assert not any(worker.is_running() for worker in workers)


def test_a_worker_killed_mid_job_fails_that_call_alone(single):
    (worker,) = single.workers()
    doomed = stall(single, worker)
    behind = single.stub.BuildPart.future(PART)
    wait_until(lambda: single.metric("mechc_worker_queue_depth") == 1)
    worker.kill()

    error = Error.of(doomed.exception())
    assert (error.code, error.reason) == (Code.UNAVAILABLE, "NO_WORKER")
    assert "killed by signal 9; try again" in error.message
    assert behind.result().files[0].name == "part-part.step"
    assert (len(single.workers()), worker.is_running()) == (1, False)
    assert restarts(single) == {"killed": 1}
    assert single.logged("a worker died")[0]["pid"] == worker.pid


@pytest.mark.parametrize("fault", [signal.SIGABRT, signal.SIGILL])
def test_a_crash_is_a_rejection_and_leaves_no_core(start_server, fault, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        assert worker.rlimit(psutil.RLIMIT_CORE) == (0, 0)
        doomed = stall(server, worker)
        worker.send_signal(fault)
        worker.resume()
        (violation,) = Error.of(doomed.exception()).rejection.violations
        assert (violation.parameter, violation.reason) == ("intent", "KERNEL_FAILED")
        assert f"built, since the CAD kernel crashed with signal {fault}" in violation.message
        assert builds(server)
        assert restarts(server) == {"crash": 1}
    assert list(tmp_path.iterdir()) == []


def test_a_worker_that_dies_idle_is_replaced_unasked(single):
    (worker,) = single.workers()
    worker.terminate()
    wait_until(lambda: restarts(single) == {"killed": 1})
    assert (len(single.workers()), worker.is_running()) == (1, False)
    assert builds(single)


@pytest.mark.parametrize("ending", ["DeadlineExceeded", "Canceled"])
def test_a_worker_is_killed_when_nobody_waits_for_it(single, ending):
    (worker,) = single.workers()
    if ending == "Canceled":
        stall(single, worker, timeout=600).cancel()
    else:
        worker.suspend()
        assert failure(single.stub.BuildPart, PART, timeout=1).code == Code.DEADLINE_EXCEEDED
    wait_until(lambda: single.metric("grpc_server_handled_total", grpc_code=ending) == 1)
    assert not worker.is_running()
    assert builds(single)
    assert restarts(single) == {"expired": 1}


def test_a_worker_is_killed_at_the_servers_own_limit(start_server):
    with start_server("--workers=1", "--job-timeout=1") as server:
        (worker,) = server.workers()
        worker.suspend()
        error = failure(server.stub.BuildPart, PART)
        assert (error.code, error.reason) == (Code.DEADLINE_EXCEEDED, "JOB_TOO_LONG")
        assert "limit of 1 s" in error.message
        assert server.logged("a job was stopped at --job-timeout")
        assert not worker.is_running()
        assert builds(server)


def test_a_full_queue_refuses_a_part_and_holds_up_nothing_else(single):
    (worker,) = single.workers()
    first = stall(single, worker)
    leaves, stays = (single.stub.BuildPart.future(PART) for _ in range(2))
    wait_until(lambda: single.metric("mechc_worker_queue_depth") == 2)
    error = failure(single.stub.BuildPart, PART)
    assert (error.code, error.reason) == (Code.RESOURCE_EXHAUSTED, "OVERLOADED")
    assert error.detail(error_details_pb2.RetryInfo).retry_delay.ToMilliseconds() > 0
    assert "worker queue is full" in error.message

    assert failure(single.part, intent(cube(-1))).rejection
    assert single.section("Y", formats=["FORMAT_PNG"]).files
    assert single.member("Y", formats=ALL_FORMATS).files
    assert single.batch([{"profile": "Y"}])

    leaves.cancel()
    wait_until(lambda: single.metric("mechc_worker_queue_depth") == 1)
    worker.resume()
    assert first.result() == stays.result()
    assert single.workers() == [worker]


def test_a_call_that_is_cancelled_on_its_way_to_a_worker_still_ends(single):
    """The pauses spread the cancellations over the time that lowering the Intent takes."""
    request = json_format.ParseDict({"intent": perforated_plate(40)}, api.BuildPartRequest())
    for pause in range(100):
        call = single.stub.BuildPart.future(request)
        time.sleep(pause * 5e-5)
        call.cancel()
    started, handled = "grpc_server_started_total", "grpc_server_handled_total"
    wait_until(lambda: single.metric(started) == single.metric(handled) > 0)
    assert single.part(intent(cube(1))).report.volume_mm3 == pytest.approx(1)


def test_a_large_request_finds_its_way_to_a_worker(server):
    assert len(server.part(intent(cube(1)), formats=["FORMAT_STEP"] * 5000).files) == 1


def test_the_memory_cap_ends_the_job_and_not_the_server(programs, start_server):
    if b"libasan" in (programs / "mechc-worker").read_bytes():
        pytest.skip("AddressSanitizer cannot run under the cap")
    with start_server("--workers=1", "--worker-memory-mib=1") as server:
        (violation,) = failure(server.stub.BuildPart, PART).rejection.violations
        assert violation.reason == "KERNEL_OUT_OF_MEMORY"
        assert "limit of 1 MiB" in violation.message
        (replacement,) = server.workers()
        assert replacement.rlimit(psutil.RLIMIT_DATA) == (1 << 20, 1 << 20)
        assert restarts(server) == {"memory": 1}


def test_workers_die_with_a_server_that_is_killed(start_server):
    server = start_server("--workers=2")
    try:
        workers = server.workers()
        for worker in workers:
            worker.suspend()  # So that it cannot merely notice that its socket has closed.
    finally:
        server.process.kill()
        server.process.communicate()
    wait_until(lambda: all(is_gone(worker) for worker in workers))


def test_a_drain_lets_a_job_finish(single):
    (worker,) = single.workers()
    assert os.getpgid(worker.pid) != os.getpgid(single.process.pid)  # Ctrl-C does not reach it.
    call = stall(single, worker)
    single.process.send_signal(signal.SIGINT)
    wait_until(lambda: single.logged("draining"))
    worker.resume()
    assert call.result().files
    assert single.process.wait(30) == 0


def test_a_drain_kills_a_job_that_outlasts_the_grace_period(start_server):
    with start_server("--workers=1", "--grace-period=0", "--job-timeout=600") as server:
        (worker,) = server.workers()
        call = stall(server, worker)
        server.process.terminate()
        assert (server.process.wait(30), call.code()) == (0, Code.UNAVAILABLE)
        assert not worker.is_running()


def test_with_no_workers_only_parts_are_unavailable(start_server):
    with start_server("--workers=0") as server:
        error = failure(server.stub.BuildPart, PART)
        assert (error.code, error.reason, server.workers()) == (Code.UNAVAILABLE, "NO_WORKER", [])
        assert server.member("Y", formats=ALL_FORMATS).files


def test_a_missing_worker_is_logged_once_and_found_when_it_comes(programs, tmp_path):
    with Server(shutil.copy(programs / "mechc-server", tmp_path), "--workers=1") as server:
        assert "mechc-worker: No such file" in failure(server.stub.BuildPart, PART).message
        wait_until(lambda: restarts(server)["failed_start"] >= 2)
        (line,) = server.logged("cannot start a worker")
        assert f"{tmp_path}/mechc-worker: No such file" in line["cause"]
        (tmp_path / "mechc-worker").symlink_to(programs / "mechc-worker")
        assert len(server.workers()) == 1
        assert builds(server)
        assert server.logged("a worker has started after all")


def with_stand_in(programs, folder, script, *flags):
    """A server whose worker is this shell script."""
    (folder / "mechc-worker").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "mechc-worker").chmod(0o755)
    return Server(shutil.copy(programs / "mechc-server", folder), "--workers=1", *flags)


def test_a_worker_that_is_slow_to_start_does_not_hold_up_the_exit(programs, tmp_path):
    with with_stand_in(programs, tmp_path, "exec sleep 60", "--metrics-listen=off") as server:
        assert failure(server.stub.BuildPart, PART, timeout=0.2).code == Code.DEADLINE_EXCEEDED
        server.process.terminate()
        assert server.process.wait(10) == 0  # It would give the worker 20 s.


def test_a_workers_fault_is_a_rejection_and_its_noise_goes_nowhere(programs, tmp_path):
    # That it is ready, then an Answer whose fault is "no".
    script = r"""
        echo noise; echo noise >&2
        printf '\0\0\0\0' >&3
        until [ "$(head -c 1 <&3 | wc -c)" = 1 ]; do sleep 0.01; done
        printf '\4\0\0\0\n\2no' >&3
        exec sleep 60
    """
    with with_stand_in(programs, tmp_path, script) as server:
        (violation,) = failure(server.stub.BuildPart, PART).rejection.violations
        assert violation.reason == "KERNEL_FAILED"
        assert violation.message.endswith("the CAD kernel failed: no")


def test_an_inherited_indifference_to_children_hides_no_cause(start_server):
    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        server = start_server("--workers=1")
    finally:
        signal.signal(signal.SIGCHLD, before)
    with server:
        server.workers()[0].kill()
        assert wait_until(lambda: restarts(server)) == {"killed": 1}


def test_a_worker_run_by_hand_says_what_it_is(programs):
    result = run(programs / "mechc-worker")
    assert (result.returncode, result.stdout) == (2, "")
    assert "started by mechc-server" in result.stderr

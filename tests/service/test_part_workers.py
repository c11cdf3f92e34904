"""A part whose worker is stopped, crashes or runs short."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
import psutil
import pytest
from harness import PART_FORMATS, failure, wait_until
from intents import EXAMPLES, cube, entry, intent, slow_plate
from test_workers import is_gone, restarts

LONG_JOB = slow_plate(44)


def test_at_a_deadline_the_work_stops_and_the_next_call_succeeds(start_server):
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        assert (
            failure(server.part, slow_plate(20), timeout=0.05).code
            == grpc.StatusCode.DEADLINE_EXCEEDED
        )
        wait_until(lambda: is_gone(worker))
        assert server.part(intent(cube(2))).report.volume_mm3 == pytest.approx(8)
        assert restarts(server) == {"expired": 1}


def interrupted(server, part, interrupt, after_cpu_s):
    """The call's failure, if the worker is interrupted once it has worked that long on it."""
    (worker,) = server.workers()
    idle = worker.cpu_times().user
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(failure, server.part, part)
        wait_until(lambda: worker.cpu_times().user > idle + after_cpu_s)
        interrupt(worker)
        return call.result()


def test_a_crash_names_the_step(start_server):
    with start_server("--workers=1") as server:
        error = interrupted(
            server, LONG_JOB, lambda worker: worker.send_signal(signal.SIGABRT), 0.3
        )
        assert (error.reason, error.fields) == ("KERNEL_FAILED", ["intent.modifiers[0]"])
        assert server.part(intent(cube(2))).report.solid_count == 1
        assert restarts(server) == {"crash": 1}


def attempt_of(worker):
    """Returns the fork in which the worker is making a step, stopped so that it cannot finish."""
    for fork in worker.children():
        with suppress(psutil.NoSuchProcess):
            fork.suspend()
            if fork.status() == psutil.STATUS_STOPPED:
                return fork
    return None


def twenty_cups(thickness):
    shell = entry("shell", thickness=thickness, open_face="top")
    return intent(cube(20), entry("pattern", count=20, spacing=30), shell)


@pytest.mark.alone
def test_a_crash_of_one_method_gives_way_to_the_next(start_server):
    with start_server("--workers=1") as server, ThreadPoolExecutor(1) as pool:
        (worker,) = server.workers()
        call = pool.submit(server.part, twenty_cups(2))
        fork = wait_until(lambda: attempt_of(worker))
        fork.send_signal(signal.SIGABRT)
        fork.resume()
        assert call.result().report.volume_mm3 == pytest.approx(20 * (8000 - 16 * 16 * 18))
        assert restarts(server) == {}


@pytest.mark.alone
def test_a_worker_that_is_held_up_gives_the_same_limit(start_server):
    with start_server("--workers=1") as server, ThreadPoolExecutor(1) as pool:
        (worker,) = server.workers()
        unhurried = failure(server.part, twenty_cups(12)).rejection
        call = pool.submit(failure, server.part, twenty_cups(12))
        fork = wait_until(lambda: attempt_of(worker))
        time.sleep(2)
        fork.resume()
        assert call.result().rejection == unhurried
        assert 0 < unhurried.violations[0].limit < 10


@pytest.mark.parametrize("name", ["enclosure", "duct-adapter", "splice-sleeve"])
def test_another_server_gives_the_same_bytes(server, start_server, name):
    with start_server("--workers=1") as fresh:
        assert fresh.part(EXAMPLES[name], formats=PART_FORMATS) == server.part(
            EXAMPLES[name], formats=PART_FORMATS
        )

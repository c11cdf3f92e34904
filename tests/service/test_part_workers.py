"""A part whose worker is stopped, crashes or runs short."""

import signal
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from harness import PART_FORMATS, failure, wait_until
from intents import EXAMPLES, cube, entry, intent, perforated_plate
from test_workers import is_gone, restarts

LONG_JOB = perforated_plate(44)


def test_at_a_deadline_the_work_stops_and_the_next_call_succeeds(start_server):
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        assert (
            failure(server.part, perforated_plate(), timeout=0.05).code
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


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGABRT])
@pytest.mark.alone
def test_a_hang_or_a_crash_in_the_search_for_a_limit_is_still_that_rejection(start_server, fault):
    """The try at 12 fails on the first cube, and each that works has all twenty to do."""
    shell = entry("shell", thickness=12, open_face="top")
    cubes = intent(cube(20), entry("pattern", count=20, spacing=30), shell)
    with start_server("--workers=1") as server:
        failure(server.part, cubes)
        halfway = server.workers()[0].cpu_times().user / 2
        error = interrupted(server, cubes, lambda worker: worker.send_signal(fault), halfway)
        assert (error.reason, error.fields) == (
            "CANNOT_BE_MADE",
            ["intent.modifiers[1].params.thickness"],
        )
        assert restarts(server) == {"expired" if fault == signal.SIGSTOP else "crash": 1}


@pytest.mark.parametrize("name", ["enclosure", "duct-adapter", "splice-sleeve"])
def test_another_server_gives_the_same_bytes(server, start_server, name):
    with start_server("--workers=1") as fresh:
        assert fresh.part(EXAMPLES[name], formats=PART_FORMATS) == server.part(
            EXAMPLES[name], formats=PART_FORMATS
        )

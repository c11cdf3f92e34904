"""Long jobs do not starve short ones. Each test asks only which call ends first."""

import os
import re
from contextlib import contextmanager

import grpc
import pytest
from drawings import comb
from google.protobuf import json_format
from harness import api, failure, wait_until
from intents import cube, dimpled_plate, intent

Code = grpc.StatusCode
Y = {"profile": "Y"}


def part_request(part):
    return json_format.ParseDict({"intent": part}, api.BuildPartRequest())


@pytest.fixture(params=[1, 2], ids=["1 CPU", "2 CPUs"])
def by_default(request, start_server):
    """A server with default flags, which take their counts from its CPUs."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[: request.param])
    try:
        server = start_server()
    finally:
        os.sched_setaffinity(0, allowed)
    with server:
        server.workers()
        yield server


@contextmanager
def overtaking(server, method, requests):
    """Starts long calls, none of which may end before the block does."""
    calls = [method.future(request) for request in requests]
    wait_until(lambda: server.metric("mechc_in_flight") == len(calls))
    yield
    assert all(call.cancel() for call in calls), "a long call has ended"
    wait_until(lambda: server.metric("mechc_in_flight") == 0)


def test_short_jobs_pass_analysed_batches(by_default):
    server = by_default
    slow = api.BatchBuildSectionsRequest(sections=[Y] * 2000, loads={"torque_n_mm": 1})
    with overtaking(server, server.stub.BatchBuildSections, [slow] * 4):
        assert server.member("Y", formats=["FORMAT_STL"]).files
        assert len(server.batch([Y] * 2000)) == 2000
        assert len(server.batch([Y] * 5, analyze=True)) == 5
        assert server.part(intent(cube(2))).report.volume_mm3 == pytest.approx(8)


def test_a_members_stl_passes_sections_that_cannot_be_sliced(by_default):
    server = by_default
    slow = api.BuildSectionRequest(section={"custom": comb(2000)}, loads={"torque_n_mm": 1})
    with overtaking(server, server.stub.BuildSection, [slow] * 3):
        assert server.member("Y", formats=["FORMAT_STL"]).files


def test_a_cube_passes_four_large_parts(by_default):
    server = by_default
    with overtaking(server, server.stub.BuildPart, [part_request(dimpled_plate())] * 4):
        wait_until(lambda: server.metric("mechc_preempted_jobs_total"))
        assert server.part(intent(cube(2))).report.volume_mm3 == pytest.approx(8)
        assert server.metric("mechc_workers") <= server.started["workers"] + 1


def test_a_part_that_only_looks_short_is_put_back_and_loses_nothing(start_server):
    """Workers are stopped to make the two smallest requests long."""
    small, larger = intent(cube(2)), intent(cube(3), name="a request of more bytes")
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        worker.suspend()
        first = server.stub.BuildPart.future(part_request(small))
        wait_until(lambda: server.metric("mechc_in_flight") == 1)
        alone = server.part(small)
        (spare,) = set(worker.parent().children()) - {worker}
        spare.suspend()
        second = server.stub.BuildPart.future(part_request(small))
        wait_until(lambda: server.metric("mechc_in_flight") == 2)

        assert server.part(larger).report.volume_mm3 == pytest.approx(27)
        assert (first.done(), second.done(), spare.is_running()) == (False, False, False)
        assert server.metric("mechc_worker_restarts_total", cause="preempted") == 1
        worker.resume()
        assert first.result() == second.result() == alone


def test_a_section_that_is_put_back_gives_the_same_reply(server, start_server):
    slow = api.BatchBuildSectionsRequest(
        sections=[{"custom": comb(2000)}], loads={"torque_n_mm": 1}
    )
    request = api.BuildSectionRequest(section={"custom": comb(1000)}, analyze=True)
    with start_server("--workers=0", "--job-threads=1", "--job-timeout=600") as busy:
        with overtaking(busy, busy.stub.BatchBuildSections, [slow]):
            second = busy.stub.BuildSection.future(request)
            wait_until(lambda: busy.metric("mechc_preempted_jobs_total"))
        assert second.result() == server.stub.BuildSection(request)


def test_a_batch_may_take_longer_than_a_job_may(start_server):
    """No section of it comes near the limit, but one."""
    sections = [{"profile": "Square", "params": {"corner_radius_mm": 9}}] * 1999
    with start_server("--workers=0", "--job-timeout=0.01") as server:
        *quick, slow = server.batch([*sections, {"custom": comb(20000)}])
    assert {result.rejection.violations[0].reason for result in quick} == {"WALL_TOO_THIN"}
    (fault,) = slow.rejection.violations
    assert (fault.parameter, fault.reason) == ("section", "JOB_TOO_LONG")
    assert fault.message.endswith("limit of 0.01 s for a job, while building the section")


def test_a_batch_that_cannot_meet_its_deadline_is_refused_before_it(server):
    request = api.BatchBuildSectionsRequest(
        sections=[{"profile": "Three-Fin"}] * 2000, loads={"torque_n_mm": 1, "shear_x_n": 1}
    )
    error = failure(server.stub.BatchBuildSections, request, timeout=10)
    assert (error.code, error.reason) == (Code.DEADLINE_EXCEEDED, "DEADLINE_TOO_SHORT")
    said = re.match(r"sections has 2000, which .* or at most (\d+) such sections;", error.message)
    assert 0 < int(said[1]) < 2000


def test_a_batch_whose_reply_cannot_fit_is_refused_from_a_sample(start_server):
    """The count that it gives is the true limit, and rejections show how many it built."""
    bad = {"profile": "Y", "params": {"arm_mm": 1}}
    with start_server("--workers=0", "--max-reply-bytes=100000") as server:
        error = failure(server.batch, [bad] * 2000)
        assert error.reason == "REPLY_TOO_LARGE"
        assert server.metric("mechc_rejections_total") < 20
        most = int(re.search(r"sections has 2000, and (\d+) such sections would", error.message)[1])
        assert len(server.batch([bad] * most)) == most
        assert failure(server.batch, [bad] * (most + 1)).reason == "REPLY_TOO_LARGE"


@pytest.mark.parametrize("period", [2, 3, 7, 50, 1000])
def test_a_mixed_batch_that_just_fits_is_not_refused(server, start_server, period):
    """Its large results come first, or at even steps."""
    large, small = {"profile": "Four-Fin"}, {"profile": ""}
    spread = [large if i % period == 0 else small for i in range(1000)]
    size = api.BatchBuildSectionsResponse(
        results=server.batch(spread, include_outlines=True)
    ).ByteSize()
    with start_server("--workers=0", "--max-reply-bytes", size) as tight:
        for sections in (spread, sorted(spread, key=lambda each: each is small)):
            assert len(tight.batch(sections, include_outlines=True)) == 1000

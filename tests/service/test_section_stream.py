"""StreamSections, from gRPC's own client and from one that never reads."""

import itertools
import queue
import random
import signal
import struct
from contextlib import suppress

import grpc
import pytest
from drawings import comb
from harness import ALL_PROFILES, SERVICE, api, failure, load, wait_until
from raw_client import DATA, Loiterer, frame, opening

Code = grpc.StatusCode
STREAM = {"grpc_type": "bidi_stream", "grpc_method": "StreamSections"}
LOADS = {"torque_n_mm": 100}


def item(profile="Y", params=None, **fields):
    return api.StreamSectionsRequest(section={"profile": profile, "params": params}, **fields)


def results_in(responses):
    return (result for response in responses for result in response.results)


def streamed(server, items):
    return list(results_in(server.stub.StreamSections(iter(items))))


def faults_of(result):
    return [(each.parameter, each.reason) for each in result.rejection.violations]


class Conversation:
    """A stream that stays open between sections."""

    def __init__(self, server):
        self._outbox = queue.SimpleQueue()
        self.call = server.stub.StreamSections(iter(self._outbox.get, None))
        self.results = results_in(self.call)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._outbox.put(None)

    def ask(self, request):
        self._outbox.put(request)
        return next(self.results)


def test_each_result_is_a_batchs_and_keeps_its_place(server):
    """Slow sections lie among quick ones, and about a fifth are rejected."""
    draw = random.Random(1)
    options = [{}] * 300 + [{"include_outlines": True}, {"member": {"length_mm": 7}}] * 30
    options += [{"analyze": True, "poisson_ratio": 0.3}, {"loads": LOADS, "member": {}}] * 2
    draw.shuffle(options)
    asked = [
        item(draw.choice(ALL_PROFILES), {"wall_mm": draw.uniform(0.6, 2)}, **each)
        for each in options
    ]
    results = streamed(server, asked)
    assert results == [
        server.batch([request.section], **each)[0]
        for request, each in zip(asked, options, strict=True)
    ]
    assert {result.WhichOneof("outcome") for result in results} == {"report", "rejection"}


def test_a_result_does_not_wait_for_the_next_section(server):
    with Conversation(server) as stream:
        (fault,) = stream.ask(item("Y", {"arm_mm": 15})).rejection.violations
        assert stream.ask(item("Y", {"arm_mm": fault.limit})).report.section_parts == 1
    assert list(stream.results) == []
    assert stream.call.code() == Code.OK


def test_a_stream_may_be_empty(server):
    assert streamed(server, []) == []


def test_files_are_those_of_the_single_calls(server):
    flat, solid = ["FORMAT_DXF", "FORMAT_SVG_DRAWING"], ["FORMAT_STL", "FORMAT_STEP"]
    section, member = streamed(
        server, [item(formats=flat, loads=LOADS), item(formats=solid, member={"length_mm": 9})]
    )
    assert section.files == server.section("Y", formats=flat, loads=LOADS).files
    assert member.files == server.member("Y", formats=solid, length_mm=9).files


def test_whatever_is_wrong_with_one_section_is_its_own_rejection(start_server):
    cored = {"circles": [{"diameter_mm": 9, "material": "PLA"}]}
    cases = [
        (item(member={"length_mm": -1}), ("length_mm", "OUT_OF_RANGE")),
        (item(poisson_ratio=0.3), ("poisson_ratio", "CONFLICT")),
        (item(formats=["FORMAT_STL"]), ("formats", "UNSUPPORTED_FORMAT")),
        (api.StreamSectionsRequest(), ("profile", "MISSING")),
        (
            api.StreamSectionsRequest(section={"custom": cored}, member={}, formats=["FORMAT_STL"]),
            ("formats", "UNSUPPORTED_FORMAT"),
        ),
        (item(formats=["FORMAT_DXF"]), ("formats", "REPLY_TOO_LARGE")),
        (item("Four-Fin", include_outlines=True), ("include_outlines", "REPLY_TOO_LARGE")),
    ]
    messages = [request.SerializeToString() for request, _ in cases]
    messages += [b"\xff", *[item().SerializeToString()] * 50]
    with start_server("--workers=0", "--max-reply-bytes=1024") as server:
        replies = list(server.channel.stream_stream(f"/{SERVICE}/StreamSections")(iter(messages)))
        wait_until(lambda: server.metric("grpc_server_handled_total", **STREAM, grpc_code="OK"))
        assert server.metric("grpc_server_started_total", **STREAM) == 1
        assert server.metric("mechc_streamed_sections_total", result="built") == 50
        assert server.metric("mechc_streamed_sections_total", result="rejected") == len(cases) + 1
        assert server.metric("mechc_rejections_total", reason="UNSUPPORTED_FORMAT") == 2
        assert server.metric("mechc_in_flight") == 0
    assert max(map(len, replies)) <= 1024
    results = results_in(map(api.StreamSectionsResponse.FromString, replies))
    expected = [[fault] for _, fault in cases] + [[("request", "MALFORMED_REQUEST")]] + [[]] * 50
    assert [faults_of(result) for result in results] == expected


def test_a_section_that_runs_out_of_time_is_rejected_alone(start_server):
    slow = api.StreamSectionsRequest(section={"custom": comb(20000)})
    with start_server("--workers=0", "--job-timeout=0.01") as server:
        first, second = streamed(server, [slow, item()])
    assert (faults_of(first), faults_of(second)) == ([("section", "JOB_TOO_LONG")], [])


def test_a_stream_that_falls_silent_is_ended(start_server):
    with start_server("--workers=0", "--stall-timeout=1") as server, Conversation(server) as stream:
        assert stream.ask(item()).HasField("report")
        assert failure(next, stream.results).reason == "REQUEST_STALLED"
        assert server.metric("mechc_stalled_calls_total") == 1


def test_a_caller_that_never_reads_is_held_back_and_then_dropped(start_server):
    """Its requests fit in HTTP/2's first window, and their results would fill 5 MB."""
    request = item("Four-Fin", include_outlines=True).SerializeToString()
    messages = (struct.pack(">BI", 0, len(request)) + request) * 800
    said = opening(1, "StreamSections") + frame(DATA, messages, 0, 1) * 4
    with start_server("--workers=0", "--stall-timeout=2") as server:
        with Loiterer(server.endpoint, said) as caller:
            wait_until(lambda: caller.ended == {1})
        assert 0 < server.metric("mechc_streamed_sections_total") <= 400
        assert server.metric("mechc_stalled_calls_total") == 1
        wait_until(lambda: server.metric("mechc_in_flight") == 0)
    assert not server.dropped_calls


def test_a_caller_that_leaves_stops_its_work(start_server):
    with start_server("--workers=0") as server:
        call = server.stub.StreamSections(itertools.repeat(item(analyze=True)))
        next(call)
        call.cancel()
        wait_until(lambda: server.metric("grpc_server_handled_total", grpc_code="Canceled"))
        assert server.metric("mechc_job_queue_depth") == 0
    assert not server.dropped_calls


def test_a_drain_ends_busy_and_idle_streams_with_no_wrong_result(start_server):
    widths = (item("Y", {"strap_width_mm": 12 + i % 13}) for i in itertools.count())
    with start_server("--workers=0", "--grace-period=600") as server, Conversation(server) as idle:
        idle.ask(item())
        busy = server.stub.StreamSections(widths)
        with suppress(grpc.RpcError):
            for i, result in enumerate(results_in(busy)):
                assert result.report.strap_area_mm2 == pytest.approx(3 * 0.508 * (12 + i % 13))
                if i == 100:
                    server.process.send_signal(signal.SIGTERM)
        for call in (busy, idle.call):
            assert (call.code(), call.details()) == (
                Code.UNAVAILABLE,
                "the server is shutting down",
            )
        assert server.process.wait(30) == 0
    assert not server.dropped_calls


@pytest.mark.parametrize("pace", [[], ["--rate=5000"]], ids=["closed loop", "open loop"])
def test_mechc_load_drives_it(programs, start_server, pace):
    flags = "--mix=stream", "--calls=3001", "--connections=3", "--rejections=10", "--check=100"
    with start_server("--workers=0") as server:
        report = load(programs, server.endpoint, *flags, *pace)
        assert server.metric("mechc_streamed_sections_total") == 3001
        assert server.metric("mechc_streamed_sections_total", result="rejected") > 200
    assert [report[key] for key in ("sections", "checked", "failed", "wrong")] == [3001, 3001, 0, 0]

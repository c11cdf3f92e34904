"""StreamMember and StreamPart, from a client that keeps gRPC's limit of 4 MiB on a message."""

import signal

import grpc
import pytest
from google.protobuf import json_format
from harness import SERVICE, api, failure, wait_until
from intents import cube, hole, perforated_plate, steps
from raw_client import Loiterer, calls
from streams import (
    LONG_BOLT,
    MIB,
    PLATE_OF_650_HOLES,
    SHAPE_OF_2500_SIDES,
    THREE_STEPS,
    joined,
    stream_member,
    stream_part,
)

Code = grpc.StatusCode
# A request of a few hundred bytes, for a reply of several chunks.
BULKY = json_format.ParseDict(
    {"request": {"intent": perforated_plate(20), "formats": ["FORMAT_STL"]}},
    api.StreamPartRequest(),
)


@pytest.fixture(scope="module")
def patient(start_server):
    with start_server("--workers=1", "--job-timeout=300") as running:
        yield running


def progress_in(events):
    told = [event.progress for event in events if event.HasField("progress")]
    return [(each.path, each.steps_done, each.step_count) for each in told]


def test_the_step_of_a_section_of_2500_sides_arrives(patient):
    error = failure(patient.custom_member, SHAPE_OF_2500_SIDES, formats=["FORMAT_STEP"])
    assert (error.reason, "; call StreamMember, or" in error.message) == ("REPLY_TOO_LARGE", True)
    events = list(stream_member(patient, {"custom": SHAPE_OF_2500_SIDES}, formats=["FORMAT_STEP"]))
    (file,) = api.BuildMemberResponse.FromString(joined(events)).files
    assert len(file.data) > 4 * MIB
    assert file.data.count(b"ADVANCED_FACE") == 2500 + 2500 + 2
    assert file.data.endswith(b"END-ISO-10303-21;\n")
    assert progress_in(events) == progress_in(events[:1]) == [("formats", 0, 0)]


def test_the_stl_of_a_plate_with_650_holes_arrives(patient):
    events = list(stream_part(patient, PLATE_OF_650_HOLES, formats=["FORMAT_STL"]))
    reply = api.BuildPartResponse.FromString(joined(events))
    stl = reply.files[0].data
    assert len(reply.report.holes) == 650
    assert len(stl) == 84 + 50 * int.from_bytes(stl[80:84], "little") > 4 * MIB
    assert max(len(event.chunk) for event in events) == MIB
    error = failure(patient.part, PLATE_OF_650_HOLES, formats=["FORMAT_STL"])
    assert (error.reason, "; call StreamPart, or" in error.message) == ("REPLY_TOO_LARGE", True)


@pytest.mark.parametrize(
    ("subject", "streamed"),
    [
        ("Part", BULKY),
        ("Member", api.StreamMemberRequest(request={"section": {"profile": "Y"}})),
        (
            "Member",
            api.StreamMemberRequest(
                request={"section": {"profile": "T"}, "formats": ["FORMAT_STL"]}
            ),
        ),
    ],
    ids=["several chunks", "a quick call", "a job"],
)
def test_the_chunks_are_the_bytes_of_the_unary_reply(server, subject, streamed):
    unary = server.channel.unary_unary(f"/{SERVICE}/Build{subject}")
    events = getattr(server.stub, f"Stream{subject}")(streamed)
    assert joined(events) == unary(streamed.request.SerializeToString())


def test_every_step_is_told_in_order_before_the_reply(start_server):
    with start_server("--workers=1") as server:
        *told, last = stream_part(server, THREE_STEPS, formats=["FORMAT_STEP"])
        labels = {"grpc_type": "server_stream", "grpc_method": "StreamPart", "grpc_code": "OK"}
        assert server.metric("grpc_server_handled_total", **labels) == 1
        assert server.metric("grpc_server_handled_total", grpc_type="unary") == 0
    each_step = [(f"steps[{i}]", i, 3) for i in range(3)]
    assert progress_in(told) == [*each_step, ("report", 3, 3), ("formats", 3, 3)]
    assert api.BuildPartResponse.FromString(last.chunk).files


@pytest.mark.parametrize(
    "part", [{}, steps(cube(-1)), steps(cube(10), hole(2, x=50))], ids=["none", "read", "built"]
)
def test_a_part_is_rejected_as_the_unary_call_rejects_it(server, part):
    error = failure(list, stream_part(server, part))
    assert (error.code, error) == (Code.INVALID_ARGUMENT, failure(server.part, part))


def test_a_member_is_rejected_as_the_unary_call_rejects_it(server):
    error = failure(list, stream_member(server, length_mm=-1))
    assert error == failure(server.member, "Y", length_mm=-1)
    empty = server.stub.StreamMember(api.StreamMemberRequest())
    assert failure(list, empty) == failure(server.stub.BuildMember, api.BuildMemberRequest())
    noise = server.channel.unary_stream(f"/{SERVICE}/StreamMember")(b"\xff")
    assert failure(list, noise).reason == "MALFORMED_REQUEST"


def test_progress_comes_during_the_work_and_a_caller_that_leaves_frees_its_worker(start_server):
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        call = stream_part(server, LONG_BOLT, formats=["FORMAT_STL"])
        assert next(call).progress.path == "steps[0]"
        worker.suspend()
        call.cancel()
        wait_until(lambda: server.metric("mechc_worker_restarts_total", cause="expired"))
        wait_until(lambda: server.metric("grpc_server_handled_total", grpc_code="Canceled"))
        assert joined(stream_part(server, THREE_STEPS))
    assert not server.dropped_calls


def test_a_draining_server_finishes_a_stream(start_server):
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        worker.suspend()
        call = stream_part(server, THREE_STEPS, formats=["FORMAT_STEP"])
        wait_until(lambda: server.metric("mechc_in_flight") == 1)
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.logged("draining"))
        worker.resume()
        assert api.BuildPartResponse.FromString(joined(call)).files
        server.process.wait(30)
    assert not server.dropped_calls


def test_a_caller_that_never_reads_is_dropped(start_server):
    with start_server("--workers=1", "--stall-timeout=2") as server:
        with Loiterer(server.endpoint, calls("StreamPart", BULKY, 2)) as caller:
            wait_until(lambda: len(caller.ended) == 2, 120)
        assert server.metric("mechc_stalled_calls_total") == 2
    assert not server.dropped_calls


def test_unread_chunks_fill_the_buffer_until_their_caller_leaves(start_server):
    with start_server("--workers=1", "--spare-lane=off", "--buffer-mib=16") as server:
        size = len(joined(server.stub.StreamPart(BULKY)))
        descriptors = server.descriptors()
        assert 2 * MIB < size < 4 * MIB  # One connection has room for two.
        for rounds in (1, 2):
            with Loiterer(server.endpoint, calls("StreamPart", BULKY, 4)):
                handled = 1 + 4 * rounds
                wait_until(lambda n=handled: server.metric("grpc_server_handled_total") == n, 120)
            wait_until(lambda: server.descriptors() <= descriptors)
        codes = {"name": "grpc_server_handled_total", "grpc_code": "ResourceExhausted"}
        assert server.metric(**codes) == 2 * 2
        assert len(joined(server.stub.StreamPart(BULKY))) == size
    assert not server.dropped_calls


def test_the_limit_on_a_stream_follows_the_buffer(start_server):
    with start_server("--workers=1", "--buffer-mib=16", "--job-timeout=300") as server:
        call = stream_member(server, {"custom": SHAPE_OF_2500_SIDES}, formats=["FORMAT_STEP"])
        message = failure(list, call).message
    assert f"past the limit of {4 * MIB}; raise the server's --max-stream-bytes" in message

"""Callers that send too much, send nonsense, stall or never read cost others nothing lasting."""

import random
import resource
import time
from contextlib import ExitStack, contextmanager, suppress

import grpc
import psutil
import pytest
from harness import SERVICE, Load, api, failure, load, wait_until
from intents import cube_to_step
from raw_client import (
    DATA,
    END_STREAM,
    Loiterer,
    calls,
    connected,
    frame,
    greeting,
    is_hung_up,
    opening,
)

Code = grpc.StatusCode
MIB = 1 << 20
SECTION = api.BuildSectionRequest(section={"profile": "Y"})
# 14 KB, for a reply of 2 MB.
BULKY = api.BatchBuildSectionsRequest(
    sections=[{"profile": "Four-Fin"}] * 1200, include_outlines=True
)
POLITE = "--mix=section=20,stl", "--concurrency=4"


@pytest.fixture
def watched(programs, start_server):
    """A server that must get back to where it began. A bystander's calls must never fail."""

    @contextmanager
    def watch(*flags, most_mib=20, has_bystander=True):
        with start_server("--workers=0", "--buffer-mib=64", *flags) as server:
            load(programs, server.endpoint, *POLITE, "--calls=200")
            server.section("Y")
            descriptors, memory = server.descriptors(), server.memory_mib()
            if has_bystander:
                with Load(programs, server.endpoint, *POLITE, "--rate=200", "--calls=99999") as run:
                    wait_until(lambda: server.metric("grpc_server_started_total") > 210)
                    yield server
                    report = run.stop()
                assert (report["failed"], report["wrong"]) == (0, 0), report
            else:
                yield server
            assert load(programs, server.endpoint, *POLITE, "--calls=200")["statuses"] == {
                "OK": 200
            }
            wait_until(lambda: server.descriptors() <= descriptors)
            assert server.metric("mechc_in_flight") == 0
            if not server.is_sanitized():
                assert server.memory_mib("VmHWM") < memory + most_mib
                wait_until(lambda: server.memory_mib() < memory + 20, pause=0.1)
        assert not server.dropped_calls

    return watch


@contextmanager
def raw_method(server, path=f"/{SERVICE}/BuildSection"):
    """On a connection of its own."""
    with grpc.insecure_channel(server.endpoint, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        yield channel.unary_unary(path)


def test_a_request_past_the_limit_is_refused(watched):
    with watched(most_mib=60) as server, raw_method(server) as method:
        for _ in range(5):
            error = failure(method, bytes(8 * MIB))
            assert (error.code, "larger than max" in error.message) == (
                Code.RESOURCE_EXHAUSTED,
                True,
            )


def test_a_request_past_all_the_buffers_is_cut_off(watched):
    with watched(most_mib=120, has_bystander=False) as server, raw_method(server) as method:
        assert failure(method, bytes(400 * MIB)).code == Code.RESOURCE_EXHAUSTED


@pytest.mark.parametrize("compression", [grpc.Compression.Gzip, grpc.Compression.Deflate])
@pytest.mark.parametrize("path", [f"/{SERVICE}/BuildSection", "/grpc.health.v1.Health/Check"])
def test_a_compressed_request_is_not_inflated_past_the_limit(watched, compression, path):
    with watched() as server, raw_method(server, path) as method:
        error = failure(method, bytes(60 * MIB), compression=compression)
        assert (error.code, "larger than max" in error.message) == (Code.RESOURCE_EXHAUSTED, True)
        reply = server.stub.BatchBuildSections(BULKY, compression=compression)
        assert len(reply.results) == len(BULKY.sections)


def test_large_requests_wait_only_as_far_as_there_is_room(start_server):
    padding = b"\xfa\x7f\x80\x80\xc0\x01" + bytes(3 * MIB)  # A field that it does not know.
    part = cube_to_step()
    with start_server("--workers=1", "--buffer-mib=64", "--spare-lane=off") as server:
        (worker,) = server.workers()
        method = server.channel.unary_unary(f"/{SERVICE}/BuildPart")
        worker.suspend()
        waiting = []
        for count in range(1, 6):  # A quarter of the buffer holds five.
            waiting.append(method.future(part.SerializeToString() + padding))
            wait_until(lambda count=count: server.metric("mechc_in_flight") == count)
        assert failure(method, part.SerializeToString() + padding).reason == "OVERLOADED"
        assert server.member("Y", formats=["FORMAT_STL"]).files
        worker.resume()
        assert all(call.result() for call in waiting)
        assert method(part.SerializeToString() + padding)


def test_nonsense_is_refused(watched):
    draw = random.Random(1)
    sound = calls("BuildSection", SECTION, 3)
    with watched() as server, raw_method(server) as method:
        for _ in range(200):
            noise = draw.randbytes(draw.choice([1, 9, 200, 9000]))
            assert failure(method, noise).code == Code.INVALID_ARGUMENT
            marred = bytes(draw.randrange(256) if draw.random() < 0.02 else byte for byte in sound)
            for said in (noise, greeting() + noise, greeting() + marred):
                with suppress(ConnectionError):
                    connected(server.endpoint, said).close()


def test_a_call_with_no_request_is_rejected(server):
    said = opening(1, "BuildSection") + frame(DATA, b"", END_STREAM, 1)
    with Loiterer(server.endpoint, said) as caller:
        wait_until(lambda: caller.ended == {1})
    assert b"the request is not a mechc.v1.BuildSectionRequest" in caller.heard


def test_a_connection_that_falls_silent_is_closed(watched):
    last_words = [b"", greeting()[:10], greeting()] * 50
    with watched("--stall-timeout=2") as server, ExitStack() as open_ones:
        silent = [open_ones.enter_context(connected(server.endpoint, said)) for said in last_words]
        wait_until(lambda: all(map(is_hung_up, silent)), pause=0.1)


def test_a_connection_that_is_only_idle_stays_open(start_server):
    def connections():
        own = psutil.Process(server.process.pid).net_connections()
        return [each.raddr for each in own if each.raddr]

    with start_server("--stall-timeout=0.5") as server:
        server.section("Y")
        before = connections()
        time.sleep(3)
        assert connections() == before != []


def test_it_listens_again_after_connections_have_taken_every_descriptor(start_server):
    with start_server("--workers=1") as server:
        (worker,) = server.workers()
        server.section("Y")
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (128, 128))
        with ExitStack() as open_ones:
            crowd = [open_ones.enter_context(connected(server.endpoint)) for _ in range(200)]
            wait_until(lambda: is_hung_up(crowd[-1]))
            worker.kill()
            wait_until(lambda: server.metric("mechc_worker_restarts_total", cause="killed"))
            assert server.stub.BuildPart(cube_to_step()).files
        wait_until(lambda: server.descriptors() < 50)
        with raw_method(server) as method:
            assert method(SECTION.SerializeToString(), timeout=20)


@pytest.mark.parametrize("sent_bytes", [0, 7])
def test_a_request_that_never_comes_is_given_up(watched, sent_bytes):
    said = calls("BuildSection", SECTION, 500, sent_bytes)
    with watched("--stall-timeout=2") as server, Loiterer(server.endpoint, said) as caller:
        wait_until(lambda: len(caller.ended) == 500)
        assert b"the request did not arrive within the server's limit of 2 s" in caller.heard
        assert server.metric("mechc_stalled_calls_total") == 500


def test_a_reply_that_is_never_let_through_is_given_up(watched):
    said = calls("BuildSection", SECTION, 500)
    with (
        watched("--stall-timeout=2", most_mib=30) as server,
        Loiterer(server.endpoint, said) as caller,
    ):
        wait_until(lambda: len(caller.ended) == 500)
        assert server.metric("mechc_stalled_calls_total") == 500


@pytest.mark.parametrize("window", [0, 1 << 30], ids=["by flow control", "by a full socket"])
@pytest.mark.alone
def test_a_caller_that_never_reads_is_soon_refused_and_then_dropped(watched, window):
    said = calls("BatchBuildSections", BULKY, 50)  # For 100 MB of replies.
    with watched("--stall-timeout=3", "--job-threads=2", most_mib=70) as server:
        descriptors = server.descriptors()
        with connected(server.endpoint, greeting(window) + said):
            batches = {"name": "grpc_server_handled_total", "grpc_method": "BatchBuildSections"}
            wait_until(lambda: server.metric(**batches) == 50)
            refused = server.metric(**batches, grpc_code="ResourceExhausted")
            # A sanitizer slows it so much that the first are given up before the room is gone.
            assert refused > 30 or server.is_sanitized()
            wait_until(lambda: server.descriptors() <= descriptors)


def test_a_caller_that_never_reads_leaves_room_for_one_that_does(start_server):
    said = calls("BatchBuildSections", BULKY, 40)
    with start_server("--buffer-mib=128") as server, Loiterer(server.endpoint, said):
        wait_until(lambda: server.metric("grpc_server_handled_total") == 40)
        assert server.metric("grpc_server_handled_total", grpc_code="ResourceExhausted") > 10
        pipelined = [server.stub.BatchBuildSections.future(BULKY) for _ in range(6)]
        assert all(call.result().results for call in pipelined)


def test_a_crowd_that_never_reads_is_bounded_and_soon_gives_way(watched):
    flags = "--job-threads=2", "--job-queue=100"
    with watched(*flags, most_mib=80, has_bystander=False) as server, ExitStack() as open_ones:
        reply_bytes = server.stub.BatchBuildSections(BULKY).ByteSize()
        said = calls("BatchBuildSections", BULKY, 1)
        crowd = [open_ones.enter_context(Loiterer(server.endpoint, said)) for _ in range(80)]
        # 24 MiB may stay for the whole of the stall timeout.
        wait_until(lambda: sum(not each.ended for each in crowd) * reply_bytes <= 24 * MIB)
        assert server.stub.BatchBuildSections(BULKY).results


def test_large_replies_to_quick_calls_are_bounded_too(watched):
    said = calls("GetIntentSchema", api.GetIntentSchemaRequest(), 1500)
    with watched(most_mib=60) as server, Loiterer(server.endpoint, said) as caller:
        wait_until(lambda: len(caller.ended) > 500)
        assert b"too many replies are waiting to be read" in caller.heard


def test_open_streams_of_reflection_cannot_take_threads_without_end(watched):
    path = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
    said = b"".join(opening(stream, path) for stream in range(1, 600, 2))
    with watched() as server, Loiterer(server.endpoint, said) as caller:
        wait_until(lambda: len(caller.ended) >= 300 - 64)
        assert psutil.Process(server.process.pid).num_threads() < 64 + 30 + 8 * psutil.cpu_count()

"""What an operator sees: flags, logs, metrics, health, limits and the drain."""

import json
import signal
import time
from datetime import datetime

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from harness import SERVICE, Error, api, failure, run, stubs, wait_until
from raw_client import unread_calls

Health = health_pb2.HealthCheckResponse

# Each of these needs a search for its limit, so the batch keeps a thread busy for a while.
SLOW_BATCH = api.BatchBuildSectionsRequest(
    sections=[{"profile": "Square", "params": {"corner_radius_mm": 9}}] * 2000
)


def health(server, service=SERVICE):
    request = health_pb2.HealthCheckRequest(service=service)
    return health_pb2_grpc.HealthStub(server.channel).Check(request).status


def start_slow_batches(server, count):
    calls = [server.stub.BatchBuildSections.future(SLOW_BATCH) for _ in range(count)]
    wait_until(lambda: server.metric("grpc_server_started_total") == count)
    return calls


def only_line(result):
    (line,) = result.stderr.splitlines()
    assert result.stdout == ""
    return json.loads(line)["message"]


def test_health_and_reflection(server):
    assert health(server, "") == health(server) == Health.SERVING
    assert failure(health, server, "other").code == grpc.StatusCode.NOT_FOUND
    database = ProtoReflectionDescriptorDatabase(server.channel)
    assert {SERVICE, "grpc.health.v1.Health"} <= set(database.get_services())
    for symbol in ("grpc.health.v1.Health", "mechc.v1.Rejection", "google.rpc.BadRequest"):
        assert symbol.startswith(database.FindFileContainingSymbol(symbol).package)


def test_a_watch_of_health_starts_with_the_status_and_ends_with_its_caller(server):
    watch = health_pb2_grpc.HealthStub(server.channel).Watch
    for service, status in {SERVICE: Health.SERVING, "other": Health.SERVICE_UNKNOWN}.items():
        stream = watch(health_pb2.HealthCheckRequest(service=service))
        assert next(stream).status == status
        assert stream.cancel()
    check = server.channel.unary_unary("/grpc.health.v1.Health/Check")
    assert failure(check, b"\xff").code == grpc.StatusCode.INVALID_ARGUMENT


def test_the_same_request_gives_the_same_bytes(server):
    call = server.channel.unary_unary(f"/{SERVICE}/BuildSection")
    request = api.BuildSectionRequest(section={"profile": "Y"}).SerializeToString()
    (reply,) = {call(request) for _ in range(20)}
    assert len(api.BuildSectionResponse.FromString(reply).resolved.params) > 1


def test_an_unknown_method_is_unimplemented(server):
    for path in (f"/{SERVICE}/BuildBridge", "/other/Method"):
        assert failure(server.channel.unary_unary(path), b"").code == grpc.StatusCode.UNIMPLEMENTED


def test_metrics_count_and_time_every_call(start_server, catalogue):
    with start_server() as server:
        server.section("Y")
        server.section("T")
        failure(server.section, "Y", {"arm_mm": 1})
        failure(server.section, "secret", {"secret_mm": 1})
        server.batch([{"profile": "Y", "params": {"arm_mm": 1}}])

        rpc = {"grpc_type": "unary", "grpc_service": SERVICE, "grpc_method": "BuildSection"}
        assert server.metric("grpc_server_started_total", **rpc) == 4
        for code in ("OK", "InvalidArgument"):
            assert server.metric("grpc_server_handled_total", **rpc, grpc_code=code) == 2
            assert server.metric("grpc_server_handling_seconds_count", **rpc, grpc_code=code) == 2
            assert server.metric("grpc_server_handling_seconds_sum", **rpc, grpc_code=code) > 0
        assert server.metric("grpc_server_handled_total", grpc_method="BuildMember") == 0

        samples = server.scrape()
        assert min(float(s.labels["le"]) for s in samples if "le" in s.labels) == pytest.approx(
            5e-6
        )
        assert {
            (s.labels["parameter"], s.labels["reason"]): s.value
            for s in samples
            if s.name == "mechc_rejections_total"
        } == {
            ("arm_mm", "SIZE_TOO_SMALL"): 2,
            ("profile", "UNKNOWN_PROFILE"): 1,
            ("other", "UNKNOWN_PARAMETER"): 1,
        }
        assert "secret" not in repr(samples)
        assert server.metric("mechc_in_flight") == 0
        assert server.metric("mechc_build_info", release=catalogue.release) == 1


def test_the_log_is_json_whatever_callers_send(start_server):
    with start_server("--log-level", "debug") as server:
        failure(server.section, '"}\n{"message": "forged"')
        failure(server.channel.unary_unary(f"/{SERVICE}/BuildMember"), b"\x0a\x03\x12\x01\xff")
        assert [(line["method"], line["code"]) for line in server.logged("call")] == [
            ("BuildSection", "InvalidArgument"),
            ("BuildMember", "InvalidArgument"),
        ]
        assert any(line.get("library") == "protobuf" for line in server.log())
        assert {line["level"] for line in server.log()} == {"debug", "info"}
        assert all(datetime.fromisoformat(line["time"]).tzinfo for line in server.log())


def test_a_flag_beats_its_variable_and_unknown_variables_are_ignored(start_server):
    variables = {"MECHC_RPC_THREADS": "3", "MECHC_JOB_THREADS": "3", "MECHC_PORT": "tcp://a:1"}
    with start_server("--job-threads=5", **variables) as server:
        assert (server.started["rpc_threads"], server.started["job_threads"]) == (3, 5)


@pytest.mark.parametrize(
    ("flags", "env", "named"),
    [
        (["--nope"], {}, "--nope"),
        (["--rpc-threads", "0"], {}, "--rpc-threads"),
        (["--grace-period", "nan"], {}, "--grace-period"),
        (["--listen", "50051"], {}, "--listen"),
        (["--listen", "127.0.0.1:99999"], {}, "--listen"),
        (["--metrics-listen", "9464"], {}, "--metrics-listen"),
        ([], {"MECHC_JOB_QUEUE": "many"}, "--job-queue"),
        ([], {"MECHC_LOG_LEVEL": "loud"}, "--log-level"),
    ],
)
def test_a_bad_flag_stops_it_with_one_line(programs, flags, env, named):
    result = run(programs / "mechc-server", *flags, env=env)
    assert result.returncode == 2
    assert named in only_line(result)


@pytest.mark.parametrize("flag", ["listen", "metrics_listen"])
def test_a_port_in_use_stops_it_with_one_line(programs, server, flag):
    addresses = {"MECHC_LISTEN": "127.0.0.1:0", "MECHC_METRICS_LISTEN": "127.0.0.1:0"}
    addresses[f"MECHC_{flag.upper()}"] = server.started[flag]
    result = run(programs / "mechc-server", env=addresses)
    assert result.returncode == 1
    assert server.started[flag] in only_line(result)
    assert "in use" in only_line(result)


def test_message_limits(start_server):
    with start_server("--max-request-bytes=2000", "--max-reply-bytes=5000") as server:
        assert failure(server.section, "Y" * 2001).code == grpc.StatusCode.RESOURCE_EXHAUSTED
        error = failure(server.member, "Y", formats=["FORMAT_STL"])
        assert (error.code, error.reason) == (grpc.StatusCode.RESOURCE_EXHAUSTED, "REPLY_TOO_LARGE")
        assert "5000; call StreamMember, or raise the server's --max-reply-bytes" in error.message
        assert server.member("Y").member.strap_count == 3


def test_an_old_connection_is_closed(start_server):
    with start_server("--max-connection-age=0.2") as server:
        states = []
        server.section("Y")
        server.channel.subscribe(states.append)
        wait_until(lambda: grpc.ChannelConnectivity.IDLE in states)
        server.channel.unsubscribe(states.append)
        assert server.section("Y").report.section_parts == 1


@pytest.mark.alone
def test_a_full_queue_refuses_jobs_but_not_sections(start_server):
    with start_server("--job-threads=1", "--job-queue=1") as server:
        calls = start_slow_batches(server, 8)
        assert server.section("Y").report.section_parts == 1
        refused = [Error.of(call) for call in calls if call.exception()]
        assert 0 < len(refused) < len(calls)
        for error in refused:
            assert (error.code, error.reason) == (grpc.StatusCode.RESOURCE_EXHAUSTED, "OVERLOADED")
            assert error.detail(error_details_pb2.RetryInfo).retry_delay.ToMilliseconds() > 0
        assert server.metric("mechc_job_queue_depth") == 0


@pytest.mark.alone
def test_work_stops_at_the_deadline(start_server):
    with start_server("--job-threads=1") as server:
        ahead = start_slow_batches(server, 4)
        error = failure(server.stub.BatchBuildSections, SLOW_BATCH, timeout=0.1)
        assert error.code == grpc.StatusCode.DEADLINE_EXCEEDED
        wait_until(lambda: server.metric("grpc_server_handled_total", grpc_code="DeadlineExceeded"))
        assert all(call.result() for call in ahead)
        assert server.metric("mechc_rejections_total") < (len(ahead) + 1) * len(SLOW_BATCH.sections)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_drain_finishes_the_calls_in_flight(start_server, stop):
    with start_server("--job-threads=1", "--grace-period=600") as server:
        watch = health_pb2_grpc.HealthStub(server.channel).Watch(health_pb2.HealthCheckRequest())
        assert next(watch).status == Health.SERVING
        calls = start_slow_batches(server, 5)
        server.process.send_signal(stop)

        assert next(watch).status == Health.NOT_SERVING
        late = server.stub.ListProfiles.future
        refusal = wait_until(lambda: late(api.ListProfilesRequest()).exception())
        assert refusal.code() == grpc.StatusCode.UNAVAILABLE
        assert [len(call.result().results) for call in calls] == [2000] * 5
        # Although the watch is still open.
        assert server.process.wait(30) == 0


def test_a_drain_gives_up_after_the_grace_period(start_server):
    with start_server("--job-threads=1", "--grace-period=0") as server:
        calls = start_slow_batches(server, 40)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
        assert {call.code() for call in calls} - {grpc.StatusCode.OK} == {
            grpc.StatusCode.UNAVAILABLE
        }
        assert server.logged("the grace period is over")[0]["calls_dropped"] > 0


@pytest.mark.parametrize("attempt", range(4))  # The fault is a race.
def test_a_write_that_once_blocked_does_not_hold_up_the_exit(start_server, attempt):
    batch = api.BatchBuildSectionsRequest(
        sections=[{"profile": "Four-Fin"}] * 1200, include_outlines=True
    )
    with start_server("--metrics-listen=off", "--log-level=debug") as server:
        with unread_calls(server.endpoint, "BatchBuildSections", batch, count=4):
            wait_until(lambda: len(server.logged("call")) == 4)
            time.sleep(0.2)  # For the socket to fill, which nothing reports.
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(6) == 0  # gRPC's spare poller would sleep for 10 s.


@pytest.mark.alone
def test_calls_are_still_taken_during_the_drain_delay(start_server, mechc):
    with start_server("--drain-delay=2") as server:
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.logged("draining"))
        with grpc.insecure_channel(server.endpoint) as channel:
            assert (
                stubs.GeometryServiceStub(channel).ListProfiles(api.ListProfilesRequest()).release
            )
        result = mechc("health", "--endpoint", server.endpoint)
        assert (result.returncode, result.stdout) == (1, "NOT_SERVING\n")

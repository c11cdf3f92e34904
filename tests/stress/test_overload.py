"""Heavy jobs at three times the rate that the server can do them."""

import pytest
from google.protobuf import json_format
from grpc_health.v1 import health_pb2, health_pb2_grpc
from harness import Error, Load, api, load, wait_until
from intents import EXAMPLES

pytestmark = [
    pytest.mark.stress,
    pytest.mark.parametrize("mix", ["part", "batch,analysis"]),
]

SECTIONS = "--rate=1000", "--duration=5"
MOST_MIB = 120


def test_the_excess_is_refused_and_all_else_goes_on(programs, start_server, mix):
    with start_server() as server:
        workers = server.workers()
        quiet = load(programs, server.endpoint, *SECTIONS)
        busy = load(programs, server.endpoint, f"--mix={mix}", "--duration=4", "--concurrency=16")
        rate = 3 * busy["good_calls_per_second"]
        check_health = health_pb2_grpc.HealthStub(server.channel).Check

        with Load(
            programs, server.endpoint, f"--mix={mix}", f"--rate={rate}", "--duration=60"
        ) as run:
            wait_until(
                lambda: server.metric("grpc_server_handled_total", grpc_code="ResourceExhausted"),
                pause=0.1,
            )
            with Load(programs, server.endpoint, *SECTIONS) as sections:

                def is_over():
                    health = check_health(health_pb2.HealthCheckRequest(), timeout=5)
                    assert health.status == health.SERVING
                    return sections.process.poll() is not None

                wait_until(is_over, pause=0.1)
                beside = sections.report()
            heavy = run.stop()
        peak_mib = server.memory_mib("VmHWM")
        assert set(workers) <= set(server.workers())  # The spare may have joined them.
        assert peak_mib < MOST_MIB or server.is_sanitized()

    done = [row for row in heavy["outcomes"] if row["verdict"] == "good"]
    refused = [row for row in heavy["outcomes"] if row["verdict"] != "good"]
    refusal_ms = max(row["latency_ms"]["p50"] for row in refused)
    done_ms = min(row["latency_ms"]["p50"] for row in done)
    print(
        f"\n{mix}: capacity {rate / 3:.0f}/s. At {rate:.0f}/s, "
        f"{heavy['good_calls_per_second']:.0f}/s were done (p50 {done_ms:.0f} ms) and "
        f"{heavy['failed'] / heavy['calls']:.0%} refused (p50 {refusal_ms:.2f} ms). "
        f"Sections' p99 {beside['latency_ms']['p99']:.2f} ms, and when quiet "
        f"{quiet['latency_ms']['p99']:.2f} ms. The server's peak {peak_mib:.0f} MiB."
    )
    assert {row["reason"] for row in refused} == {"OVERLOADED"}
    assert (beside["statuses"], beside["wrong"]) == ({"OK": 5000}, 0)


def test_a_refused_call_does_not_wait_its_turn(start_server, mix):
    # Each part passes through the job queue, which must not be the one that refuses it.
    queues = f"--job-queue={100 if mix == 'part' else 32}", "--worker-queue=32"
    flags = "--job-threads=1", "--workers=1", "--worker-cache-percent=0", *queues
    member = api.BuildMemberRequest(section={"profile": "Four-Fin"}, analyze=True)
    part = json_format.ParseDict({"intent": EXAMPLES["elbow"]}, api.BuildPartRequest())
    method, request = ("BuildPart", part) if mix == "part" else ("BuildMember", member)
    with start_server(*flags) as server:
        server.workers()
        calls, answered = [], []
        for _ in range(100):
            calls.append(getattr(server.stub, method).future(request))
            calls[-1].add_done_callback(answered.append)
        wait_until(lambda: len(answered) == len(calls))
    assert {Error.of(call).reason for call in calls if call.exception()} == {"OVERLOADED"}
    # Every refusal came while at least three quarters of the queue still waited.
    assert not any(call.exception() for call in answered[-24:])


def test_work_whose_caller_has_left_is_dropped(programs, start_server, mix):
    with start_server("--job-threads=1", "--workers=1") as server:

        def waiting():
            return server.metric("mechc_job_queue_depth") + server.metric(
                "mechc_worker_queue_depth"
            )

        with Load(programs, server.endpoint, f"--mix={mix}", "--duration=60"):
            wait_until(lambda: waiting() > 55)
        wait_until(lambda: server.metric("mechc_in_flight") == 0)
        assert waiting() == 0
        assert server.metric("grpc_server_handled_total", grpc_code="Canceled") > 32

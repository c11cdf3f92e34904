"""Three containers behind one client, with the service config that we ship."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest
from containers import LOCKED_DOWN, Container, address_of, docker, wait_until_healthy
from google.protobuf import json_format
from harness import ALL_FORMATS, PART_FORMATS, ROOT, Load, api, scrape, stubs, wait_until
from intents import EXAMPLES

pytestmark = pytest.mark.stress

CONFIG = ROOT / "deploy/service-config.json"
WORK = "--mix=section=80,member=10,stl=5,step,part", "--rejections=5", "--duration=10m"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def replicas():
    with ExitStack() as running:
        # Docker would choose another port at each start.
        yield [running.enter_context(Container(*LOCKED_DOWN, port=free_port())) for _ in range(3)]


def wait_for_traffic(replica):
    """To a method that only the client under test calls."""

    def members():
        series = scrape(address_of(replica.id, 9464))
        started = (each for each in series if each.name == "grpc_server_started_total")
        return sum(each.value for each in started if each.labels["grpc_method"] == "BuildMember")

    before = members()
    wait_until(lambda: members() > before + 30, seconds=90, pause=0.2)


@contextmanager
def python_caller(target):
    """A stock client of another release. It raises whatever call of its own failed."""
    is_over = threading.Event()

    def call():
        with grpc.insecure_channel(
            target, [("grpc.service_config", CONFIG.read_text())]
        ) as channel:
            build = stubs.GeometryServiceStub(channel).BuildSection
            while not is_over.wait(0.005):
                build(api.BuildSectionRequest(section={"profile": "Y"}), timeout=60)

    with ThreadPoolExecutor() as pool:
        calls = pool.submit(call)
        try:
            yield
        finally:
            is_over.set()
        calls.result()


def test_no_call_fails_as_replicas_come_and_go(programs, replicas, tmp_path):
    target = "ipv4:" + ",".join(replica.endpoint for replica in replicas)
    unretried = tmp_path / "unretried.json"
    unretried.write_text(json.dumps(json.loads(CONFIG.read_text()) | {"methodConfig": []}))

    with (
        Load(programs, target, *WORK, "--concurrency=32", "--service-config", CONFIG) as client,
        Load(
            programs,
            target,
            "--mix=part",
            "--concurrency=12",
            "--duration=10m",
            "--service-config",
            unretried,
        ) as control,
        python_caller(target),
    ):
        for replica in replicas:
            wait_for_traffic(replica)
        stops = [(replica, "TERM", "0") for replica in replicas] + [(replicas[0], "KILL", "137")]
        for replica, signal, exit_code in stops:
            docker("kill", f"--signal={signal}", replica.id)
            assert docker("wait", replica.id) == exit_code
            for other in set(replicas) - {replica}:
                wait_for_traffic(other)
            docker("start", replica.id)
            wait_until_healthy(replica.id)
            wait_for_traffic(replica)
        report, without_retries = client.stop(), control.stop()

    print(
        f"\n{report['calls']} calls in {report['seconds']:.0f} s, and {report['failed']} failed. "
        f"Beside them, a client with no retries lost {without_retries['failed']}."
    )
    assert (report["failed"], report["wrong"]) == (0, 0), report["outcomes"]
    assert without_retries["failed"] > 0  # So calls were lost, and were made good.


def test_all_give_the_same_files(replicas):
    member = api.BuildMemberRequest(section={"profile": "Three-Fin"}, formats=ALL_FORMATS)
    part = json_format.ParseDict(
        {"intent": EXAMPLES["flange"], "formats": PART_FORMATS}, api.BuildPartRequest()
    )

    def files(replica):
        with grpc.insecure_channel(replica.endpoint) as channel:
            stub = stubs.GeometryServiceStub(channel)
            return [*stub.BuildMember(member).files, *stub.BuildPart(part).files]

    first, second, third = map(files, replicas)
    assert len(first) == 23
    assert first == second == third

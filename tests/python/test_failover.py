"""Replicas behind one DNS name are replaced, freeze or are only slow, and no call fails."""

import asyncio
import json
import re
import signal
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from urllib.request import urlopen

import grpc
import mechc
import pytest
import yaml
from harness import ROOT, Load, api, output_of, stubs, wait_until
from intents import cube, intent
from name_server import name_server

CONFIG = ROOT / "deploy/service-config.json"
# A frozen replica is left after 10 s. A call that stayed on it would pass this deadline.
TIMEOUT_S = 20
CUBE = intent(cube(10))


class Fleet:
    """Servers on one port of 127.0.0.2 and the next addresses, and a name for some of them."""

    def __init__(self, start_server, stack):
        self._start_server, self._stack = start_server, stack
        self._names = stack.enter_context(name_server())
        self._hosts = (f"127.0.0.{last}" for last in range(2, 255))
        self._port = 0

    def start(self, count, *flags, **variables):
        servers = []
        for _ in range(count):
            listen = f"--listen={next(self._hosts)}:{self._port}"
            server = self._start_server(listen, "--workers=1", *flags, **variables)
            servers.append(self._stack.enter_context(server))
            self._port = server.endpoint.split(":")[1]
        return servers

    def publish(self, servers, delay_s=0):
        self._names.publish([server.endpoint.split(":")[0] for server in servers], delay_s)

    @property
    def target(self):
        return self._names.target(self._port)


@pytest.fixture
def fleet(start_server):
    with ExitStack() as stack:
        yield Fleet(start_server, stack)


def started(server):
    """Counts calls by method. Parsing all the metrics would take longer than the calls do."""
    with urlopen(f"http://{server.started['metrics_listen']}/metrics") as reply:
        text = reply.read().decode()
    series = re.findall(r'grpc_server_started_total{grpc_method="(\w+)".*} (\S+)', text)
    return Counter({method: float(count) for method, count in series})


def wait_for_calls(servers, *methods):
    """Waits until each server has had a new call to each method."""
    for server, before in [(server, started(server)) for server in servers]:
        wait_until(lambda s=server, b=before: set(methods) <= set(started(s) - b), pause=0.1)


def stop(servers):
    for server in servers:
        server.process.terminate()
    for server in servers:
        server.process.wait(30)


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@contextmanager
def repeating(*calls):
    """Makes each call again and again on a thread of its own, and raises any that failed."""
    is_over = threading.Event()

    def repeat(call):
        while not is_over.wait(0.05):
            call()

    with ThreadPoolExecutor(len(calls)) as pool:
        callers = [pool.submit(repeat, call) for call in calls]
        try:
            yield
        finally:
            is_over.set()
            for caller in callers:
                caller.result()


@contextmanager
def our_clients(programs, target):
    """Keeps our long-lived clients calling. Gives the methods, of which each has its own."""
    loop = asyncio.new_event_loop()
    blocking = mechc.Client(target, timeout=TIMEOUT_S)
    awaited = mechc.AsyncClient(target, timeout=TIMEOUT_S)
    large = [{"profile": "Y" * 300_000}]  # By default, gRPC would not send this again.
    flags = "--rate=20", "--duration=5m", f"--timeout={TIMEOUT_S}", f"--service-config={CONFIG}"
    with (
        Load(programs, target, *flags) as load,
        blocking,
        repeating(
            partial(blocking.batch_build_sections, large),
            partial(blocking.build_member, "Y", formats="stl"),
            lambda: loop.run_until_complete(awaited.build_member("Y")),
        ),
    ):
        yield "BuildSection", "BatchBuildSections", "StreamMember", "BuildMember"
        report = load.stop()
    loop.run_until_complete(awaited.close())
    loop.close()
    assert (report["failed"], report["wrong"]) == (0, 0), report["outcomes"]


def part_command(programs, target):
    words = "part", "-", "--json", "--endpoint", target
    reply = json.loads(output_of(programs / "mechc", *words, input=json.dumps(CUBE)))
    return reply["report"]["volume_mm3"]


@pytest.mark.parametrize("drain_delay_s", [0, 3])
def test_our_clients_follow_a_name_whose_addresses_all_change(programs, fleet, drain_delay_s):
    old, new = fleet.start(2, f"--drain-delay={drain_delay_s}"), fleet.start(2)
    fleet.publish(old)
    with our_clients(programs, fleet.target) as methods:
        wait_for_calls(old, *methods)
        fleet.publish(new)
        stop(old)
        wait_for_calls(new, *methods)


def test_a_command_follows_the_name_in_the_middle_of_its_work(programs, fleet):
    (old,), new = fleet.start(1, "--grace-period=0"), fleet.start(1)
    fleet.publish([old])
    old.workers()[0].suspend()
    with ThreadPoolExecutor() as pool:
        volume = pool.submit(part_command, programs, fleet.target)
        suite = pool.submit(output_of, programs / "mechc-acceptance", "--endpoint", fleet.target)
        wait_until(lambda: started(old)["StreamPart"] and started(old)["BuildSection"], pause=0.05)
        fleet.publish(new)
        stop([old])
        assert volume.result() == pytest.approx(1000)
        suite.result()


def test_a_lone_server_is_called_while_it_drains(programs, fleet):
    (server,) = fleet.start(1, "--drain-delay=6")
    fleet.publish([server])
    (worker,) = server.workers()
    with ThreadPoolExecutor() as pool, mechc.Client(fleet.target) as client:
        worker.suspend()
        volume = pool.submit(part_command, programs, fleet.target)
        wait_until(lambda: started(server)["StreamPart"], pause=0.05)
        server.process.terminate()
        assert client.build_section("Y").resolved.profile == "Y"
        assert "Y" in output_of(programs / "mechc", "profiles", "--endpoint", fleet.target)
        worker.kill()  # The command must now send its part again.
        assert volume.result() == pytest.approx(1000)


def test_the_manifests_carry_a_stock_client_through_the_loss_of_every_pod(fleet):
    """Every time is a tenth of the real one, including gRPC's 30 s and a DNS cache's 30 s."""
    scale = 0.1
    deployment = yaml.safe_load((ROOT / "deploy/kubernetes/base/deployment.yaml").read_text())
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    times = {each["name"]: str(float(each["value"]) * scale) for each in container["env"]}
    _, sleep_s = container["lifecycle"]["preStop"]["exec"]["command"]
    old, new = fleet.start(2, **times), fleet.start(2, **times)
    fleet.publish(old)
    options = [
        ("grpc.service_config", CONFIG.read_text()),
        ("grpc.dns_min_time_between_resolutions_ms", round(30_000 * scale)),
    ]
    with grpc.insecure_channel(fleet.target, options) as channel:
        request = api.BuildSectionRequest(section={"profile": "Y"})
        with repeating(partial(stubs.GeometryServiceStub(channel).BuildSection, request, 5)):
            wait_for_calls(old, "BuildSection")
            fleet.publish(new, delay_s=30 * scale)
            time.sleep(float(sleep_s) * scale)
            stop(old)
            wait_for_calls(new, "BuildSection")


def test_traffic_leaves_a_frozen_replica_and_comes_back(programs, fleet):
    stuck, sound = fleet.start(2)
    fleet.publish([stuck])
    stuck.workers()[0].suspend()
    with ThreadPoolExecutor() as pool:
        volume = pool.submit(part_command, programs, fleet.target)
        wait_until(lambda: started(stuck)["StreamPart"], pause=0.05)
        fleet.publish([stuck, sound])
        with our_clients(programs, fleet.target) as methods:
            wait_for_calls([stuck, sound], *methods)
            with frozen(stuck.process):
                assert volume.result(TIMEOUT_S) == pytest.approx(1000)
                for _ in range(3):  # Every other call would go to the frozen replica.
                    wait_for_calls([sound], *methods)
            wait_for_calls([stuck], *methods)


def test_a_long_wait_is_not_taken_for_a_frozen_replica(programs, fleet):
    """It outlasts the wait for a ping's answer, and the four pings that gRPC would object to."""
    (server,) = fleet.start(1)
    fleet.publish([server])
    with ThreadPoolExecutor() as pool, mechc.Client(fleet.target) as client:
        with frozen(server.workers()[0]):
            by_command = pool.submit(part_command, programs, fleet.target)
            by_python = pool.submit(client.build_part, CUBE)
            wait_until(lambda: started(server)["StreamPart"] == 2, pause=0.05)
            time.sleep(15)
        assert [by_command.result(), by_python.result().report.volume_mm3] == pytest.approx(
            [1000, 1000]
        )
    assert started(server)["StreamPart"] == 2


def test_a_slow_link_is_not_taken_for_a_frozen_replica(server):
    """The reply takes longer to arrive than a ping's answer may, which would be behind it."""
    sections = [{"profile": "Y"}] * 1000
    size = server.stub.BatchBuildSections(
        api.BatchBuildSectionsRequest(sections=sections)
    ).ByteSize()

    def carry(source, sink, seconds_per_byte):
        with suppress(OSError):
            while data := source.recv(4096):
                time.sleep(len(data) * seconds_per_byte)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    with (
        socket.create_server(("127.0.0.1", 0)) as door,
        socket.create_connection(server.endpoint.split(":")) as far,
        ThreadPoolExecutor() as pool,
        mechc.Client(f"127.0.0.1:{door.getsockname()[1]}") as client,
    ):
        built = pool.submit(client.batch_build_sections, sections)
        door.settimeout(TIMEOUT_S)
        near, _ = door.accept()  # A second connection would get no answer.
        pool.submit(carry, near, far, 0)
        pool.submit(carry, far, near, 12 / size)
        assert len(built.result().results) == len(sections)
    near.close()

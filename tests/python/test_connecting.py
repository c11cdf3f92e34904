"""How the Python client finds the service, and what it does when it cannot."""

import asyncio
import socket
import threading
from contextlib import suppress

import grpc
import mechc
import pytest
from harness import wait_until
from intents import cube, intent, slow_plate
from relay import go_between, refuse


def both_ways(*args, **kwargs):
    """Functions that build a section, blocking and with asyncio."""

    def blocking():
        with mechc.Client(*args, **kwargs) as client:
            return client.build_section("Y")

    async def awaited():
        async with mechc.AsyncClient(*args, **kwargs) as client:
            return await client.build_section("Y")

    return blocking, lambda: asyncio.run(awaited())


def test_the_endpoint_is_the_argument_then_the_variable_then_the_default(monkeypatch):
    assert mechc.Client().endpoint == "127.0.0.1:50051"
    monkeypatch.setenv("MECHC_ENDPOINT", " 127.0.0.1:1 ")
    assert mechc.Client().endpoint == mechc.AsyncClient().endpoint == "127.0.0.1:1"
    assert mechc.Client("127.0.0.1:2").endpoint == "127.0.0.1:2"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"endpoint": "http://127.0.0.1:1"}, "without http://"),
        ({"endpoint": "127.0.0.1:70000"}, "at most 65535"),
        ({"timeout": 0}, "over 0"),
        ({"timeout": float("nan")}, "over 0"),
        ({"tls": mechc.Tls(ca_cert="no-such.crt")}, "no-such.crt"),
        ({"tls": mechc.Tls(ca_cert=__file__)}, "as PEM authorities"),
        ({"tls": mechc.Tls(client_cert=__file__)}, "given together"),
    ],
)
def test_a_bad_setting_is_named_before_any_call(options, words):
    with pytest.raises(ValueError, match=words):
        mechc.Client(**options)


def test_when_nothing_answers_it_says_how_to_start(dead_endpoint):
    for build in both_ways(dead_endpoint):
        with pytest.raises(mechc.Unreachable, match=rf"{dead_endpoint}.*`\./dev serve`"):
            build()


@pytest.mark.alone
def test_a_client_finds_a_service_that_starts_after_it_failed(start_server):
    def section():
        with suppress(mechc.Unreachable):
            return client.build_section("Y")

    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        endpoint = f"127.0.0.1:{port.getsockname()[1]}"
        client = mechc.Client(endpoint)
        assert section() is None
    with start_server("--listen", endpoint, "--workers", 0), client:
        assert wait_until(section).resolved.profile == "Y"


def test_a_deadline_ends_the_wait(server):
    released = threading.Event()
    with go_between(server, lambda *_: released.wait(60)) as slow:
        for build in both_ways(slow.endpoint, timeout=0.2):
            with pytest.raises(mechc.TimedOut, match=r"no answer in 0\.2 s"):
                build()
        with mechc.Client(slow.endpoint) as client, pytest.raises(mechc.TimedOut, match=r"0\.1 s"):
            client.build_section("Y", timeout=0.1)
        released.set()


def test_an_unavailable_call_is_sent_up_to_five_times(server):
    def refuse_four(reply, context):
        return len(flaky.requests) % 5 == 0 or refuse(reply, context)

    with go_between(server, refuse_four) as flaky:
        assert [build().resolved.profile for build in both_ways(flaky.endpoint)] == ["Y", "Y"]
    with go_between(server, refuse) as down, pytest.raises(mechc.Unreachable, match="not today"):
        mechc.build("3x", "Y", endpoint=down.endpoint)
    assert (len(flaky.requests), len(down.requests)) == (10, 5)


def test_an_overloaded_call_is_not_repeated_and_says_when_to(start_server):
    async def crowd(endpoint):
        async with mechc.AsyncClient(endpoint) as client:
            calls = [asyncio.create_task(client.build_part(slow_plate(40))) for _ in "abc"]
            (first, *_), _ = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
            for call in calls:
                call.cancel()
            return first.exception()

    with start_server("--workers", 1, "--worker-queue", 1, "--spare-lane", "off") as server:
        error = asyncio.run(crowd(server.endpoint))
        assert server.metric("grpc_server_started_total", grpc_method="StreamPart") == 3
    assert (error.code, error.reason) == (grpc.StatusCode.RESOURCE_EXHAUSTED, "OVERLOADED")
    assert error.retry_after_s > 0


def test_the_servers_own_failures_keep_their_reasons(start_server):
    with start_server("--workers", 0) as server, pytest.raises(mechc.Error) as caught:
        mechc.Client(server.endpoint).build_part(intent(cube(1)))
    assert (type(caught.value), caught.value.reason) == (mechc.Error, "NO_WORKER")
    with start_server("--job-timeout", 0.2) as server, pytest.raises(mechc.TimedOut) as caught:
        mechc.Client(server.endpoint).build_part(slow_plate(40))
    assert caught.value.reason == "JOB_TOO_LONG"


@pytest.mark.alone
def test_a_part_that_passes_its_deadline_names_its_step(start_server):
    advice = r"while making modifiers\[0\]; allow a longer timeout than 2 s"
    with start_server("--workers", 1) as server, mechc.Client(server.endpoint) as client:
        server.workers()
        with pytest.raises(mechc.TimedOut, match=advice) as caught:
            client.build_part(slow_plate(44), timeout=2)
    assert not caught.value.reason


def test_tls(start_server, certificates, monkeypatch, tmp_path):
    authority, own, stranger = certificates.authority, certificates.client, certificates.stranger
    as_windows_saves = tmp_path / "authority.crt"
    as_windows_saves.write_text(authority.cert.read_text(), "utf-8-sig", newline="\r\n")
    good = mechc.Tls(as_windows_saves, own.cert, own.key, "mechc.test")
    with start_server(*certificates.mutual_flags, "--workers", 0) as server:
        for build in both_ways(server.endpoint, tls=good):
            assert build().picture().startswith(b"\x89PNG")
        for bad in (
            False,
            True,
            mechc.Tls(authority.cert),
            mechc.Tls(authority.cert, stranger.cert, stranger.key),
            mechc.Tls(authority.cert, own.cert, own.key, "another.test"),
            mechc.Tls(certificates.other_authority.cert, own.cert, own.key),
        ):
            with pytest.raises(mechc.Unreachable, match="TLS"):
                mechc.build("3x", "Y", endpoint=server.endpoint, tls=bad)
        monkeypatch.setenv("MECHC_CA_CERT", str(authority.cert))
        monkeypatch.setenv("MECHC_CLIENT_CERT", str(own.cert))
        monkeypatch.setenv("MECHC_CLIENT_KEY", str(own.key))
        assert mechc.build("3x", "Y", endpoint=server.endpoint).resolved.profile == "Y"


def test_tls_never_falls_back_to_plain_text(server, monkeypatch):
    monkeypatch.setenv("MECHC_TLS", "yes")
    with pytest.raises(mechc.Unreachable, match="check that it serves TLS"):
        mechc.build("3x", "Y", endpoint=server.endpoint)

"""TLS and client certificates, from our clients and from Python's gRPC."""

import json
import os
import signal

import grpc
import pytest
from certificates import Identity
from grpc_health.v1 import health_pb2, health_pb2_grpc
from harness import SERVICE, api, failure, output_of, run, stubs, wait_until


@pytest.fixture(scope="module")
def tls_server(start_server, certificates):
    with start_server(*certificates.server_flags) as server:
        yield server


@pytest.fixture(scope="module")
def mutual_server(start_server, certificates):
    with start_server(*certificates.mutual_flags, "--health-listen=127.0.0.1:0") as server:
        yield server


def list_profiles(server, authority, identity=None):
    shown = (identity.key.read_bytes(), identity.cert.read_bytes()) if identity else ()
    credentials = grpc.ssl_channel_credentials(authority.cert.read_bytes(), *shown)
    with grpc.secure_channel(server.endpoint, credentials) as channel:
        return stubs.GeometryServiceStub(channel).ListProfiles(api.ListProfilesRequest()).profiles


def test_tls_serves_a_client_with_no_certificate_but_not_plain_text(tls_server, certificates):
    assert tls_server.started["security"] == "tls"
    assert len(list_profiles(tls_server, certificates.authority)) == 10
    assert failure(tls_server.section, "Y").code == grpc.StatusCode.UNAVAILABLE


def test_a_client_needs_a_certificate_from_the_authority(mutual_server, certificates):
    assert mutual_server.started["security"] == "mutual-tls"
    for identity in (None, certificates.stranger):
        error = failure(list_profiles, mutual_server, certificates.authority, identity)
        assert error.code == grpc.StatusCode.UNAVAILABLE
    assert len(list_profiles(mutual_server, certificates.authority, certificates.client)) == 10


@pytest.mark.parametrize("command", [["mechc", "section", "y"], ["mechc-acceptance"]])
def test_our_clients_connect_only_when_both_sides_are_trusted(
    programs, mutual_server, certificates, command
):
    def call(*flags):
        return run(
            programs / command[0], *command[1:], "--endpoint", mutual_server.endpoint, *flags
        )

    trusted = certificates.client_flags(certificates.client)
    assert call(*trusted).returncode == 0
    assert call(*trusted, "--server-name", "mechc.test").returncode == 0
    for flags, advice in [
        ([], "--tls"),
        (certificates.client_flags(), "--client-cert"),
        (certificates.client_flags(certificates.stranger), "--client-cert"),
        (trusted[2:], "--ca-cert"),
        (["--ca-cert", certificates.other_authority.cert, *trusted[2:]], "--ca-cert"),
        ([*trusted, "--server-name", "other.test"], "--server-name"),
    ]:
        result = call(*flags)
        assert (result.returncode, advice in result.stderr) == (4, True), result.stderr


def test_variables_stand_for_the_flags(mechc, mutual_server, certificates):
    variables = {
        "MECHC_CA_CERT": certificates.authority.cert,
        "MECHC_CLIENT_CERT": certificates.client.cert,
        "MECHC_CLIENT_KEY": certificates.client.key,
    }
    assert mechc("health", "--endpoint", mutual_server.endpoint, env=variables).returncode == 0
    assert mechc("section", "y", env=variables).returncode == 0, "a private server needs no TLS"


def test_tls_never_falls_back_to_plain_text(mechc, server):
    assert mechc("health", "--endpoint", server.endpoint, "--tls").returncode == 4
    assert mechc("health", "--endpoint", server.endpoint, env={"MECHC_TLS": "1"}).returncode == 4
    assert mechc("health", "--endpoint", server.endpoint, env={"MECHC_TLS": "0"}).returncode == 0


def test_the_health_port_builds_nothing(mechc, mutual_server):
    endpoint = mutual_server.started["health_listen"]
    assert mechc("health", "--endpoint", endpoint).returncode == 0
    with grpc.insecure_channel(endpoint) as channel:
        error = failure(stubs.GeometryServiceStub(channel).ListProfiles, api.ListProfilesRequest())
    assert error.code == grpc.StatusCode.UNIMPLEMENTED


def test_the_health_port_reports_a_drain(start_server):
    with (
        start_server("--health-listen=127.0.0.1:0", "--drain-delay=1") as server,
        grpc.insecure_channel(server.started["health_listen"]) as channel,
    ):
        request = health_pb2.HealthCheckRequest(service=SERVICE)
        check = health_pb2_grpc.HealthStub(channel).Check
        assert check(request).status == health_pb2.HealthCheckResponse.SERVING
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.logged("draining"))
        assert check(request).status == health_pb2.HealthCheckResponse.NOT_SERVING


def test_files_saved_on_windows_serve_as_well(start_server, certificates, tmp_path):
    def resaved(word):
        if isinstance(word, str):
            return word
        (tmp_path / word.name).write_text(word.read_text() + "\n", "utf-8-sig", newline="\r\n")
        return tmp_path / word.name

    with start_server(*map(resaved, certificates.mutual_flags)) as server:
        assert len(list_profiles(server, certificates.authority, certificates.client)) == 10


def test_a_server_with_bad_settings_does_not_start(programs, server, certificates, tmp_path):
    cert, key = certificates.server.cert, certificates.server.key
    locked = tmp_path / "locked.key"
    output_of("openssl", "pkey", "-aes256", "-passout", "pass:word", "-in", key, "-out", locked)
    weak = Identity.make(tmp_path, "weak", key="rsa:512")
    os.mkfifo(tmp_path / "pipe")
    for flags, code, words in [
        (["--tls-cert", cert], 2, "requires --tls-key"),
        (["--tls-key", key], 2, "requires --tls-cert"),
        (["--tls-client-ca", cert], 2, "requires --tls-cert"),
        (["--tls-cert", "", "--tls-key", ""], 2, "empty"),
        ([*certificates.server_flags, "--tls-client-ca", ""], 2, "empty"),
        (["--tls-cert", tmp_path / "absent", "--tls-key", key], 1, "No such file"),
        (["--tls-cert", "/dev/zero", "--tls-key", key], 1, "not a regular file"),
        (["--tls-cert", tmp_path / "pipe", "--tls-key", key], 1, "not a regular file"),
        (["--tls-cert", key, "--tls-key", key], 1, "not hold a usable certificate"),
        (["--tls-cert", weak.cert, "--tls-key", weak.key], 1, "key too small"),
        (["--tls-cert", cert, "--tls-key", locked], 1, "no passphrase"),
        (["--tls-cert", cert, "--tls-key", certificates.client.key], 1, "is not the key of"),
        ([*certificates.server_flags, "--tls-client-ca", key], 1, "--tls-client-ca"),
        (["--health-listen", server.endpoint], 1, "(--health-listen): it is in use"),
    ]:
        free_ports = ["--listen=127.0.0.1:0", "--metrics-listen=off"]
        result = run(programs / "mechc-server", *free_ports, *flags)
        assert (result.returncode, words in json.loads(result.stderr)["message"]) == (code, True)


@pytest.mark.parametrize("name", ["MECHC_TLS_CERT", "MECHC_TLS_KEY", "MECHC_TLS_CLIENT_CA"])
def test_an_empty_variable_does_not_turn_a_guard_off(programs, name):
    result = run(programs / "mechc-server", "--listen=127.0.0.1:0", env={name: ""})
    assert (result.returncode, f"{name}: the path is empty" in result.stderr) == (2, True)


def test_a_client_with_a_bad_file_names_it(mechc, tls_server, certificates):
    for flags, words in [
        (["--ca-cert", "absent.pem"], '--ca-cert "absent.pem" cannot be read'),
        (["--client-cert", certificates.client.cert], "requires --client-key"),
    ]:
        result = mechc("health", "--endpoint", tls_server.endpoint, *flags)
        assert (result.returncode, words in result.stderr) == (2, True), result.stderr

"""mechc-acceptance passes our server, and fails whatever it should."""

import json
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
from harness import ORACLE, api, output_of, run, stubs
from junitparser import JUnitXml

DOCUMENT = json.loads(ORACLE.read_text())
(Y_DEFAULTS,) = (case for case in DOCUMENT["accepted"] if case["name"] == "y_defaults")


@pytest.fixture
def suite(programs, tmp_path):
    return partial(run, programs / "mechc-acceptance", cwd=tmp_path)


def outcomes(junit):
    groups = JUnitXml.fromfile(str(junit))
    return {f"{test.classname}.{test.name}": test.is_passed for group in groups for test in group}


def failures(junit):
    return [name for name, is_passed in outcomes(junit).items() if not is_passed]


def test_our_server_passes(suite, server, tmp_path):
    result = suite("--endpoint", server.endpoint, "--junit", "results.xml")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert result.stdout.endswith("0 failed and 0 did not run.\n")

    tests = outcomes(tmp_path / "results.xml")
    assert all(tests.values())
    assert {"NoCadKernel.mechc_server", "NoCadKernel.libmechc_section"} <= set(tests)
    for group in ("accepted", "rejected"):
        assert {f"{group.title()}.{case['name']}" for case in DOCUMENT[group]} <= set(tests)

    keys = {key for case in DOCUMENT["accepted"] for key in case["figures"] | case["extras"]}
    assert keys <= set(re.findall(r"(?m)^(\w+) +\d\.\de[-+]\d+ ", result.stdout))
    assert "libTK" not in Path(f"/proc/{server.process.pid}/maps").read_text()


def test_it_links_none_of_the_core(programs):
    def core_symbols(program):
        return re.findall("RoundablePolygon", run("nm", programs / program).stdout)

    assert core_symbols("mechc-server")
    assert not core_symbols("mechc-acceptance")


def test_a_port_that_does_not_answer_is_one_clear_failure(suite, tmp_path, dead_endpoint):
    result = suite("--endpoint", dead_endpoint, "--timeout=0.3", "--junit=results.xml")
    assert (result.returncode, result.stdout) == (4, "")
    assert dead_endpoint in result.stderr
    assert failures(tmp_path / "results.xml") == ["Service.answers"]


def test_the_health_port_is_named_as_such(suite, start_server):
    with start_server("--health-listen=127.0.0.1:0") as server:
        result = suite("--endpoint", server.started["health_listen"])
    assert (result.returncode, "it is a health port" in result.stderr) == (4, True), result.stderr


def test_wrong_usage_is_no_pass(suite, server):
    for flags, words in [
        ([], "--endpoint"),
        (["--endpoint", server.endpoint, "--jnuit=x"], "is not expected"),
        (["--endpoint", server.endpoint, "--junit=absent/results.xml"], "cannot write"),
    ]:
        result = suite(*flags)
        assert (result.returncode, words in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize(
    "variables",
    [
        {"GTEST_FILTER": "-Accepted.y_defaults"},
        {"GTEST_FILTER": "nothing"},
        {"GTEST_TOTAL_SHARDS": "2", "GTEST_SHARD_INDEX": "0"},
        {"GTEST_REPEAT": "0"},
    ],
)
def test_a_run_that_leaves_tests_out_fails(suite, server, variables):
    result = suite("--endpoint", server.endpoint, env=variables)
    assert result.returncode == 1
    assert re.search(r"FAILED: .* [1-9]\d* did not run", result.stdout)


def test_an_edited_oracle_fails_its_hash(programs, server, tmp_path):
    edited = Path(shutil.copy(programs / "mechc-acceptance", tmp_path))
    edited.write_bytes(edited.read_bytes().replace(b"version 2021.01", b"version 2021.02"))
    result = run(edited, "--endpoint", server.endpoint, "--junit", tmp_path / "results.xml")
    assert failures(tmp_path / "results.xml") == ["Oracle.matches_its_hash"]
    assert "E-8 is not checked" in result.stdout


def test_a_kernel_is_found_behind_another_library_and_in_the_core(programs, server, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "core").mkdir()
    script = """
        link='g++ -x c++ - -L. -Wl,--no-as-needed -Wl,-rpath,'$PWD
        echo | $link -shared -o libTKernel.so
        echo | $link -shared -o libbetween.so -lTKernel
        echo 'int mechc; int main() {}' | $link -o bin/mechc-server -lbetween
        echo 'struct TopoDS_Shape {}; void mechc(TopoDS_Shape) {}' | $link -c -o core/libmechc_x.a
    """
    output_of("sh", "-ec", script, cwd=tmp_path)
    suite = shutil.copy(programs / "mechc-acceptance", tmp_path / "bin")
    run(suite, "--endpoint", server.endpoint, "--junit", tmp_path / "results.xml")
    assert failures(tmp_path / "results.xml") == [
        "NoCadKernel.mechc_server",
        "NoCadKernel.libmechc_x",
    ]


@contextmanager
def go_between(server, change_reply=lambda _: None, change_message=lambda message: message):
    """Serves the real answers, but changes the default Y's and the words of each rejection."""

    def forward(name, request, context):
        try:
            reply = getattr(server.stub, name)(request)
        except grpc.RpcError as error:
            context.set_trailing_metadata(error.trailing_metadata())
            context.abort(error.code(), change_message(error.details()))
        if request == api.BuildMemberRequest(**Y_DEFAULTS["request"]):
            change_reply(reply)
        return reply

    names = api.DESCRIPTOR.services_by_name["GeometryService"].methods_by_name
    methods = {name: partial(forward, name) for name in names}
    proxy = grpc.server(ThreadPoolExecutor(1))
    stubs.add_GeometryServiceServicer_to_server(SimpleNamespace(**methods), proxy)
    port = proxy.add_insecure_port("127.0.0.1:0")
    proxy.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        proxy.stop(0).wait()


def off_by(key, error):
    def change(reply):
        if key in Y_DEFAULTS["extras"]:
            reply.report.extras[key] = Y_DEFAULTS["extras"][key] + error
        else:
            setattr(reply.report, key.lower(), Y_DEFAULTS["figures"][key] + error)
        reply.member.volume_mm3 = reply.report.section_area_mm2 * 100
        reply.member.mass_g = reply.member.volume_mm3 * 1.24 / 1000

    return change


@pytest.mark.parametrize(
    ("key", "bound"),
    [
        ("ENVELOPE_Y_MM", 1e-4),
        ("MIN_WALL_ACTUAL_MM", 1e-4),
        ("SPOKE_HUB_MM", 1e-4),
        ("STRAP_AREA_MM2", 1e-3),
        ("SECTION_AREA_MM2", 3e-3),
    ],
)
def test_each_bound_is_where_it_is_said_to_be(suite, server, tmp_path, key, bound):
    for error, caught in [(0.98 * bound, False), (-1.02 * bound, True), (float("nan"), True)]:
        with go_between(server, off_by(key, error)) as endpoint:
            result = suite("--endpoint", endpoint, "--junit=results.xml")
        assert failures(tmp_path / "results.xml") == ["Accepted.y_defaults"] * caught
        assert result.returncode == caught


@pytest.mark.parametrize("pattern", [r"[\d.]+", r"\w+_(mm|deg|count)"], ids=["limit", "parameter"])
def test_a_right_detail_does_not_excuse_a_vague_message(suite, server, tmp_path, pattern):
    with go_between(server, change_message=partial(re.sub, pattern, "something")) as endpoint:
        suite("--endpoint", endpoint, "--junit=results.xml")
    rejected = [f"Rejected.{case['name']}" for case in DOCUMENT["rejected"]]
    assert failures(tmp_path / "results.xml") == rejected


def test_a_service_lost_midway_is_told_from_wrong_geometry(suite, server):
    answer_again = threading.Event()
    with go_between(server, change_reply=lambda _: answer_again.wait(30)) as endpoint:
        result = suite("--endpoint", endpoint, "--timeout=2")
        answer_again.set()
    assert (result.returncode, "The service stopped answering" in result.stdout) == (1, True)

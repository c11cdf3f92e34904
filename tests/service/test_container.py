"""The image, run as operators are told to run it."""

import re

import grpc
import pytest
import trimesh
from containers import IMAGE, LOCKED_DOWN, Container, base_image, docker, inspect, secret_folder
from harness import ALL_FORMATS, ROOT, api, output_of, run, stubs, wait_until

# The group keeps these in one process, so that they share one container.
pytestmark = [pytest.mark.container, pytest.mark.xdist_group("container")]


@pytest.fixture(scope="module")
def container():
    with Container(*LOCKED_DOWN) as running:
        yield running


def test_it_passes_the_suite_from_outside(programs, container):
    result = run(programs / "mechc-acceptance", "--endpoint", container.endpoint)
    assert result.returncode == 0, result.stdout + result.stderr


def test_it_passes_its_own_suite_and_loads_no_kernel(container):
    result = container.execute("mechc-acceptance", "--endpoint=127.0.0.1:50051")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "OK ] NoCadKernel.mechc_server" in result.stdout
    loaded = container.execute("cat", "/proc/1/maps").stdout
    assert "libgrpc" in loaded
    assert "libTK" not in loaded


def test_it_is_not_root_and_has_no_capabilities(container):
    status = dict(re.findall(r"(\w+):\s+(\S+)", container.execute("cat", "/proc/1/status").stdout))
    assert status["Name"] == "mechc-server"
    assert (status["Uid"], status["Gid"], int(status["CapBnd"], 16)) == ("10001", "10001", 0)
    assert "Read-only file system" in container.execute("touch", "/tmp/file").stderr


def test_its_client_works_with_no_server_and_no_network(tmp_path):
    tmp_path.chmod(0o777)
    options = [*LOCKED_DOWN, "--network=none", f"--volume={tmp_path}:/out", "--entrypoint=mechc"]
    outputs = ["--output=/out/y.stl", "--output=/out/y.step"]
    docker("run", "--rm", *options, IMAGE, "member", "y", *outputs)
    assert trimesh.load(tmp_path / "y.stl").is_watertight
    assert "MANIFOLD_SOLID_BREP('y-100mm'" in (tmp_path / "y.step").read_text()


def test_it_gives_the_builds_own_bytes_in_every_format(server, container):
    request = api.BuildMemberRequest(section={"profile": "A Frame"}, formats=ALL_FORMATS)
    with grpc.insecure_channel(container.endpoint) as channel:
        files = stubs.GeometryServiceStub(channel).BuildMember(request).files
    assert files == server.stub.BuildMember(request).files
    assert [line["message"] for line in container.log()] == ["serving"]


def test_a_private_server_leaves_no_zombie_where_there_is_no_init(container):
    def workers():
        return container.execute("sh", "-c", "cat /proc/[0-9]*/comm").stdout.count("mechc-worker")

    wait_until(lambda: workers() == container.log()[0]["workers"])
    assert container.execute("mechc", "member", "y", "-o", "/dev/shm/y.step").returncode == 0
    assert container.execute("mechc", "part", "/dev/shm/y.step").returncode == 0
    assert workers() == container.log()[0]["workers"]


def test_the_build_context_has_what_the_first_stage_needs(tmp_path):
    """The image under test is usually made without that stage."""
    recipe = f"FROM {base_image()}\nCOPY . /src"
    image = docker("build", "--quiet", "--file=-", ROOT, input=recipe)
    holder = docker("create", image, "true")
    try:
        docker("cp", f"{holder}:/src", tmp_path)
    finally:
        docker("rm", holder)
        docker("rmi", image)
    context = tmp_path / "src"
    output_of("cmake", "-S", context, "-B", tmp_path / "build", "-DMECHC_BUILD_TESTS=OFF")
    named = re.findall(r"[\w/-]+\.sh|debian-packages\.txt", (ROOT / "Dockerfile").read_text())
    assert named
    assert all((context / name).is_file() for name in named)


def test_it_adds_under_120_mb_to_its_base():
    added = inspect("image", IMAGE)["Size"] - inspect("image", base_image())["Size"]
    assert 0 < added < 120e6


def test_it_holds_none_of_the_hosts_settings_for_apt(container):
    assert container.execute("sh", "-c", "ls /etc/apt/*host* /etc/apt/*/*host*").stdout == ""
    assert "proxy" not in container.execute("env").stdout.lower()


@pytest.mark.alone
def test_it_follows_its_cpu_limit_turns_unhealthy_in_a_drain_and_stops_cleanly():
    checks = ["--health-interval=0.2s", "--health-retries=1"]
    with Container(*LOCKED_DOWN, *checks, "--cpus=0.9", "--env=MECHC_DRAIN_DELAY=2") as container:
        assert container.log()[0]["rpc_threads"] == 1
        docker("kill", "--signal=TERM", container.id)

        def checks_printed():
            health = inspect("container", container.id)["State"]["Health"]
            return [check["Output"] for check in health["Log"] if check["ExitCode"] == 1]

        wait_until(lambda: "NOT_SERVING" in str(checks_printed()), pause=0.2)
        assert docker("wait", container.id) == "0"
        assert container.log()[-1]["message"] == "stopped"


def test_it_is_healthy_with_client_certificates_required(programs, certificates, tmp_path):
    secret = secret_folder(tmp_path / "secret", certificates)
    files = {"TLS_CERT": "tls.crt", "TLS_KEY": "tls.key", "TLS_CLIENT_CA": "ca.crt"}
    variables = [f"--env=MECHC_{name}=/tls/{file}" for name, file in files.items()]
    with Container(*LOCKED_DOWN, f"--volume={secret}:/tls:ro", *variables) as container:
        suite = [programs / "mechc-acceptance", "--endpoint", container.endpoint]
        assert run(*suite, *certificates.client_flags(certificates.client)).returncode == 0
        assert run(*suite, *certificates.client_flags()).returncode == 4

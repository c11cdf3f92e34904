import json
import os
import socket
from functools import partial
from pathlib import Path

import jsonschema
import pytest

# With fork support on, gRPC starts threads in a child that has a preexec_fn, and they may abort it.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
pytest.register_assert_rewrite("containers", "harness")

from certificates import Certificates  # noqa: E402
from harness import ROOT, Server, api, run  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--build-dir", type=Path, default=ROOT / "build")
    parser.addoption("--random-intents", type=int, default=40)
    parser.addoption("--random-frames", type=int, default=1)


@pytest.fixture(scope="session")
def programs(request):
    return request.config.getoption("--build-dir").resolve() / "bin"


@pytest.fixture(scope="session")
def start_server(programs):
    return partial(Server, programs / "mechc-server")


@pytest.fixture(scope="session")
def server(start_server):
    """One for every test that needs no flags, so each also shows that it keeps serving."""
    with start_server() as running:
        yield running


@pytest.fixture(scope="module")
def without_workers(start_server):
    with start_server("--workers", 0) as running:
        yield running


@pytest.fixture(scope="session")
def catalogue(server):
    return server.stub.ListProfiles(api.ListProfilesRequest())


@pytest.fixture(scope="session")
def validator(server):
    schema = json.loads(server.stub.GetIntentSchema(api.GetIntentSchemaRequest()).json_schema)
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(params=["refused", "silent"])
def dead_endpoint(request):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if request.param == "silent":
            port.listen()
        yield f"127.0.0.1:{port.getsockname()[1]}"


@pytest.fixture
def mechc(programs, tmp_path):
    """Runs the command line in an empty folder."""
    return partial(run, programs / "mechc", cwd=tmp_path)


@pytest.fixture
def sweep(mechc, server):
    return lambda *words, **options: mechc(
        "sweep", f"--endpoint={server.endpoint}", *words, **options
    )

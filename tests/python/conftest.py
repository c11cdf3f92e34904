import os

import mechc
import pytest

pytest.register_assert_rewrite("design_runs", "messages_api")

from design_runs import started  # noqa: E402


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    """Clears the environment, so that no test can reach a real model or another service."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "MECHC_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def client(server):
    with mechc.Client(server.endpoint) as connected:
        yield connected


@pytest.fixture
def design(server, tmp_path):
    """Runs mechc-design to its end, and expects the exit code `code`."""

    def run(*arguments, script=(), code=0, endpoint=server.endpoint, env=None):
        with started(endpoint, tmp_path, arguments, script, env) as running:
            return running.finish(code)

    return run

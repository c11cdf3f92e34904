"""Starts a `mechc-server` for one command's own use, when the command is given no endpoint."""

import ctypes
import os
import secrets
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from mechc.connection import DEFAULT_ENDPOINT, Connection, endpoint_given

ENDPOINT_HELP = (
    "else MECHC_ENDPOINT, else a private server if mechc-server is on the PATH, "
    f"else {DEFAULT_ENDPOINT}"
)

_FLAGS = (
    "--metrics-listen=off",
    "--rpc-threads=1",
    "--job-threads=1",
    "--workers=1",
    "--grace-period=0",
    "--job-timeout=3600",
    f"--max-request-bytes={32 * 2**20}",  # An Intent may import 16 MiB.
    f"--max-reply-bytes={2**30}",
)
# The first are meant for a deployed server, and the second hold the model's key.
_WITHHELD = ("MECHC_", "ANTHROPIC_")
_PATIENCE_S = 30
_PR_SET_PDEATHSIG = 1


@contextmanager
def endpoint_or_private(endpoint: str | None) -> Iterator[str]:
    """Yields the endpoint to call. Raises OSError if an installed server does not start.

    Enter this on the main thread and before any gRPC call, since it forks, and since Linux kills
    the server when the thread that started it ends.
    """
    connection = Connection.choose(endpoint, None)
    program = shutil.which("mechc-server") if sys.platform == "linux" else None
    # TLS settings can only be meant for a server that is already running.
    if endpoint_given(endpoint) or connection.tls or not program:
        yield connection.endpoint
        return
    private = f"unix-abstract:mechc-{secrets.token_hex(16)}"
    server = subprocess.Popen(
        [program, f"--listen={private}", *_FLAGS],
        env={name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
        # Ctrl-C then reaches only the command, which does not mistake it for a failed build.
        start_new_session=True,
        preexec_fn=_dying_with_this_process(),
    )
    try:
        if fault := _Log(server.stderr or ()).fault_in_starting():
            raise OSError(f"cannot start {program}: {fault}")
        yield private
    finally:
        server.terminate()  # It is asked first, so that it reaps its worker.
        with suppress(subprocess.TimeoutExpired):
            server.wait(_PATIENCE_S)
        server.kill()
        server.wait()


def _dying_with_this_process() -> Callable[[], None]:
    prctl, parent = ctypes.CDLL(None).prctl, os.getpid()

    def in_child() -> None:
        prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent:
            os._exit(1)

    return in_child


class _Log:
    """Reads the server's log to its end, because a full pipe would block the server."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._is_serving = False
        self._last_line = "it ended and logged nothing"
        self._is_settled = threading.Event()
        threading.Thread(target=self._read, args=[lines], daemon=True).start()

    def fault_in_starting(self) -> str | None:
        if not self._is_settled.wait(_PATIENCE_S):
            return f"it was not serving after {_PATIENCE_S} s"
        return None if self._is_serving else self._last_line

    def _read(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._last_line = line.strip() or self._last_line
            if '"message":"serving"' in line:
                self._is_serving = True
                self._is_settled.set()
        self._is_settled.set()

"""Runs the built programs, and reads what they say with stock libraries."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import grpc
import psutil
import pytest
from google.protobuf import json_format
from google.rpc import error_details_pb2
from grpc_status import rpc_status
from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).parents[2]
ORACLE = ROOT / "tests/acceptance/oracle/oracle.json"
SERVICE = "mechc.v1.GeometryService"
PROFILES = {
    "3x": ["Triangle", "A Frame", "Y", "T", "Three-Fin"],
    "4x": ["Square", "Rectangle", "Diamond", "Cross", "Four-Fin"],
}
ALL_PROFILES = PROFILES["3x"] + PROFILES["4x"]
SECTION_FORMATS = ["FORMAT_SVG", "FORMAT_DXF", "FORMAT_SVG_DRAWING", "FORMAT_PNG"]
SOLID_FORMATS = [
    "FORMAT_STL",
    "FORMAT_STEP",
    "FORMAT_3MF",
    "FORMAT_GLB",
    "FORMAT_BUILD123D",
    "FORMAT_NX_JOURNAL",
]
PART_FORMATS = [*SOLID_FORMATS, "FORMAT_PNG"]
ALL_FORMATS = SECTION_FORMATS + SOLID_FORMATS  # A member can be written in each of these.
FRAME_FORMATS = ["FORMAT_STEP", "FORMAT_3MF", "FORMAT_CSV", "FORMAT_PNG"]

api, stubs = grpc.protos_and_services("mechc/v1/geometry_service.proto")
rejection_pb = grpc.protos("mechc/v1/rejection.proto")


def environment(**variables):
    own = ("MECHC_", "GRPC_ENABLE_FORK_SUPPORT")
    return {k: v for k, v in os.environ.items() if not k.startswith(own)} | variables


def run(program, *args, env=None, timeout=60, **options):
    return subprocess.run(
        [program, *map(str, args)],
        env=environment(**(env or {})),
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
        **options,
    )


def output_of(*command, **options):
    """Returns the stdout of a command, which must succeed."""
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z0-9-]+", text)) - {"--help", "--version"}


def saved(file, folder):
    (folder / file.name).write_bytes(file.data)
    return folder / file.name


def wait_until(condition, seconds=30, pause=0.005):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "timed out"
        time.sleep(pause)
    return result


def scrape(address):
    with urllib.request.urlopen(f"http://{address}/metrics") as reply:
        families = text_string_to_metric_families(reply.read().decode())
    return [sample for family in families for sample in family.samples]


class Server:
    """Runs mechc-server on free loopback ports. It must end cleanly, and log only JSON."""

    def __init__(self, program, *flags, **variables):
        free_ports = {"MECHC_LISTEN": "127.0.0.1:0", "MECHC_METRICS_LISTEN": "127.0.0.1:0"}
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [program, *map(str, flags)],
                env=environment(**(free_ports | variables)),
                stdout=subprocess.PIPE,
                stderr=log,
            )
        wait_until(lambda: self.logged("serving") or self.process.poll() is not None)
        assert self.logged("serving"), self.log()
        self.started = self.logged("serving")[0]
        self.endpoint = self.started["listen"]
        self.channel = grpc.insecure_channel(self.endpoint)
        self.stub = stubs.GeometryServiceStub(self.channel)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.channel.close()
        self.process.send_signal(signal.SIGTERM)
        try:
            printed, _ = self.process.communicate(timeout=30)
            assert (self.process.returncode, printed) == (0, b""), self._log.read_text()
            assert self.log()[-1]["message"] == "stopped"
            self.dropped_calls = self.logged("the grace period is over")
        finally:
            self.process.kill()
            self._folder.cleanup()

    def log(self):
        *whole_lines, _ = self._log.read_text().split("\n")
        return [json.loads(line) for line in whole_lines]

    def logged(self, message):
        return [line for line in self.log() if line["message"] == message]

    def workers(self):
        """Waits until all workers are ready, and returns their processes, with any spare."""
        wait_until(lambda: self.metric("mechc_workers") >= self.started["workers"])
        return psutil.Process(self.process.pid).children()

    def memory_mib(self, figure="VmRSS"):
        """Returns the server's resident memory, without its workers'. VmHWM gives the peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{figure}:\s+(\d+) kB", status)[1]) / 1024

    def descriptors(self):
        return psutil.Process(self.process.pid).num_fds()

    def is_sanitized(self):
        """A sanitized server's use of memory says nothing about the product's."""
        return bool(re.search("lib[at]san", Path(f"/proc/{self.process.pid}/maps").read_text()))

    def scrape(self):
        return scrape(self.started["metrics_listen"])

    def metric(self, name, **labels):
        """Returns the sum of the series that have these labels."""
        series = [s for s in self.scrape() if s.name == name and labels.items() <= s.labels.items()]
        assert series, f"no {name} with {labels}"
        return sum(sample.value for sample in series)

    def section(self, profile, params=None, **fields):
        section = {"profile": profile, "params": params}
        return self.stub.BuildSection(api.BuildSectionRequest(section=section, **fields))

    def custom(self, shape, params=None, timeout=None, **fields):
        section = {"profile": "Custom", "params": params, "custom": shape}
        request = api.BuildSectionRequest(section=section, **fields)
        return self.stub.BuildSection(request, timeout=timeout)

    def custom_member(self, shape, params=None, **fields):
        section = {"profile": "Custom", "params": params, "custom": shape}
        return self.stub.BuildMember(api.BuildMemberRequest(section=section, **fields))

    def member(self, profile, params=None, **fields):
        section = {"profile": profile, "params": params}
        return self.stub.BuildMember(api.BuildMemberRequest(section=section, **fields))

    def part(self, intent, timeout=None, **fields):
        request = json_format.ParseDict({"intent": intent, **fields}, api.BuildPartRequest())
        return self.stub.BuildPart(request, timeout=timeout)

    def frame(self, frame, timeout=None, **fields):
        request = json_format.ParseDict({"frame": frame, **fields}, api.BuildFrameRequest())
        return self.stub.BuildFrame(request, timeout=timeout)

    def batch(self, sections, **fields):
        request = api.BatchBuildSectionsRequest(sections=sections, **fields)
        return self.stub.BatchBuildSections(request).results


@dataclass
class Error:
    """A failed call, as a default client sees it."""

    code: grpc.StatusCode
    message: str
    status: object

    @classmethod
    def of(cls, call):
        return cls(call.code(), call.details(), rpc_status.from_call(call))

    def detail(self, kind):
        (packed,) = (any_ for any_ in self.status.details if any_.Is(kind.DESCRIPTOR))
        return kind.FromString(packed.value)

    @property
    def reason(self):
        info = self.detail(error_details_pb2.ErrorInfo)
        assert info.domain == "mechc"
        return info.reason

    @property
    def rejection(self):
        assert self.code == grpc.StatusCode.INVALID_ARGUMENT
        return self.detail(rejection_pb.Rejection)

    @property
    def fields(self):
        return [v.field for v in self.detail(error_details_pb2.BadRequest).field_violations]


def failure(method, *args, **kwargs):
    with pytest.raises(grpc.RpcError) as caught:
        method(*args, **kwargs)
    return Error.of(caught.value)


class Load:
    """Runs `mechc load` in the background until its report is asked for."""

    def __init__(self, programs, endpoint, *flags):
        self._progress = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [programs / "mechc", "load", "--json", "--endpoint", endpoint, *map(str, flags)],
            env=environment(),
            stdout=subprocess.PIPE,
            stderr=self._progress,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._progress.close()

    def progress(self):
        """What it has printed to stderr so far."""
        return os.pread(self._progress.fileno(), 1 << 20, 0).decode()

    def report(self, timeout=120):
        printed, _ = self.process.communicate(timeout=timeout)
        assert printed, self.progress()
        return json.loads(printed)

    def stop(self):
        assert self.process.poll() is None, "it ended too soon"
        self.process.send_signal(signal.SIGINT)
        return self.report()


def load(programs, endpoint, *flags, timeout=120):
    with Load(programs, endpoint, *flags) as running:
        return running.report(timeout)

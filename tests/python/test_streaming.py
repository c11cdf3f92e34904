"""Large replies, progress, retries, inputs and the mesh, from both clients."""

import asyncio
import io
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
import mechc
import pytest
from harness import wait_until
from intents import box, cube, entry, hole, steps
from streams import LONG_BOLT, MIB, PLATE_OF_650_HOLES, SHAPE_OF_2500_SIDES, THREE_STEPS, breaking

IMPORT = steps(entry("import", file="a.step"))


@pytest.fixture(params=["blocking", "asyncio"])
def call(request):
    def blocking(endpoint, method, *args, **options):
        with mechc.Client(endpoint, timeout=300) as client:
            return getattr(client, method)(*args, **options)

    async def awaited(endpoint, method, *args, **options):
        async with mechc.AsyncClient(endpoint, timeout=300) as client:
            return await getattr(client, method)(*args, **options)

    if request.param == "blocking":
        return blocking
    return lambda *args, **options: asyncio.run(awaited(*args, **options))


@pytest.fixture(scope="module")
def single(start_server):
    flags = "--workers=1", "--spare-lane=off", "--worker-cache-percent=0", "--job-timeout=300"
    with start_server(*flags) as running:
        yield running


def test_large_files_arrive(call, single, tmp_path):
    member = call(single.endpoint, "build_member", custom=SHAPE_OF_2500_SIDES, formats="step")
    assert len(member.files[0].data) > 4 * MIB
    part = call(single.endpoint, "build_part", PLATE_OF_650_HOLES)
    assert part.save(tmp_path / "plate.stl").stat().st_size > 4 * MIB


def test_a_function_is_told_of_each_step(call, start_server):
    told = []
    with start_server("--workers=1") as server:
        call(server.endpoint, "build_part", THREE_STEPS, progress=told.append)
    assert [each.path for each in told] == ["steps[0]", "steps[1]", "steps[2]", "report", "formats"]
    assert all(isinstance(each, mechc.Progress) for each in told)


def test_a_function_that_raises_ends_the_work(start_server):
    def give_up(_):
        worker.suspend()
        raise KeyError("enough")

    with start_server("--workers=1") as server, mechc.Client(server.endpoint) as client:
        (worker,) = server.workers()
        with pytest.raises(KeyError, match="enough"):
            client.build_part(LONG_BOLT, formats="stl", progress=give_up)
        wait_until(lambda: server.metric("grpc_server_handled_total", grpc_code="Canceled"))


@pytest.mark.parametrize("progress", ["yes", asyncio.sleep])
def test_progress_that_would_never_be_called_is_refused(client, progress):
    with pytest.raises(TypeError, match="progress must be"):
        client.build_part(THREE_STEPS, progress=progress)


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.parametrize("kind", [Terminal, Notebook])
def test_long_work_shows_one_line_and_rubs_it_out(call, single, monkeypatch, kind):
    def start(stderr, **options):
        monkeypatch.setattr(sys, "stderr", stderr)
        before = single.metric("mechc_in_flight")
        job = pool.submit(
            call, single.endpoint, "build_part", THREE_STEPS, formats="step", **options
        )
        wait_until(lambda: single.metric("mechc_in_flight") > before)
        return job

    (worker,) = single.workers()
    worker.suspend()
    watched, silenced, log = kind(), kind(), io.StringIO()
    with ThreadPoolExecutor() as pool:
        try:
            jobs = [start(silenced, progress=False), start(log), start(watched)]
            wait_until(lambda: "Waiting for the service (" in watched.getvalue())
        finally:
            worker.resume()
        assert all(job.result().files for job in jobs)
    *_, last, blank, rest = watched.getvalue().split("\r")
    assert (blank, rest) == (" " * len(last), "")
    assert silenced.getvalue() == log.getvalue() == ""


def test_a_worker_that_is_killed_after_the_first_message_costs_only_a_retry(call, single):
    (worker,) = single.workers()
    told = []

    def kill_once(progress):
        if not told:
            worker.kill()
        told.append(progress.path)

    assert call(single.endpoint, "build_part", LONG_BOLT, formats="stl", progress=kill_once).files
    assert (told.count("steps[0]"), told[-3:]) == (2, ["steps[0]", "report", "formats"])


def test_a_stream_that_breaks_is_tried_five_times(call, server):
    with breaking(server, 4) as front:
        assert call(front.endpoint, "build_part", THREE_STEPS).response == server.part(THREE_STEPS)
    with breaking(server, 5) as down, pytest.raises(mechc.Unreachable, match="the stream broke"):
        call(down.endpoint, "build_part", THREE_STEPS)
    with breaking(server, 1, grpc.StatusCode.INTERNAL) as faulty, pytest.raises(mechc.Error):
        call(faulty.endpoint, "build_part", THREE_STEPS)
    assert (front.attempts, down.attempts, faulty.attempts) == (5, 5, 1)


def test_a_rejection_after_progress_keeps_its_violations(call, server):
    with pytest.raises(mechc.IntentRejected) as caught:
        call(server.endpoint, "build_part", steps(cube(10), hole(2, x=50)))
    assert caught.value.violations[0].reason == "TOUCHES_NOTHING"


def test_an_input_is_bytes_or_a_path(client, tmp_path):
    path = client.build_part(steps(box(30, 20, 10))).save(tmp_path / "block.step")
    for given in (path, str(path), path.read_bytes(), bytearray(path.read_bytes())):
        part = client.build_part(IMPORT, inputs={"a.step": given})
        assert part.report.volume_mm3 == pytest.approx(6000)
    assert part.save(tmp_path / "a.glb").read_bytes().startswith(b"glTF")


@pytest.mark.parametrize(
    ("given", "kind", "said"),
    [
        ("no/such.step", FileNotFoundError, "no/such.step"),
        ("/dev/zero", mechc.IntentRejected, "past the limit of 16 MiB"),
        (bytes(5 * MIB), mechc.Error, "raise its --max-request-bytes"),
        ("ISO-10303-21;\nHEADER;", TypeError, "give its bytes"),
        (3, TypeError, "must be bytes or a path"),
    ],
    ids=["missing", "endless", "past the server's limit", "text", "a number"],
)
def test_an_input_that_cannot_be_sent_says_why(client, given, kind, said):
    with pytest.raises(kind, match=said):
        client.build_part(IMPORT, inputs={"a.step": given})


def test_a_triangle_leads_to_its_face(client):
    part = client.build_part(steps(box(30, 20, 10)), include_mesh=True, formats="glb")
    assert part.files[0].name.endswith(".glb")
    assert len(part.mesh.triangles) == 3 * 12
    for i in range(12):
        normal, vertex = part.face_of_triangle(i).normal, part.mesh.triangles[3 * i]
        expected = pytest.approx([normal.x, normal.y, normal.z])
        assert part.mesh.normals[3 * vertex : 3 * vertex + 3] == expected
    for miss in (-1, 12):
        with pytest.raises(IndexError, match="the mesh has 12"):
            part.face_of_triangle(miss)
    with pytest.raises(AttributeError, match="include_mesh"):
        client.build_part(steps(cube(1))).face_of_triangle(0)

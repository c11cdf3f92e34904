"""Each seeded random Intent ends in a true solid, a rejection or a deadline."""

import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import build123d as bd
import grpc
import mesh_model
import numpy as np
import pytest
import trimesh
from exact_volume import exact_volume
from harness import Error, saved
from intents import with_value
from part_cases import xyz
from random_intents import random_intent

DEADLINE_S = 10
WORKERS = 2
CHORD_ERROR = 2e-4  # Of the diagonal, as docs/reference/files.md says.


def attempt(server, intent, formats=("FORMAT_STEP", "FORMAT_STL")):
    try:
        return server.part(intent, timeout=DEADLINE_S, formats=list(formats))
    except grpc.RpcError as error:
        return Error.of(error)


def has_expired(answer):
    return isinstance(answer, Error) and answer.code == grpc.StatusCode.DEADLINE_EXCEEDED


def check_solid(intent, built, folder):
    report = built.report
    box = np.array([xyz(report.min_mm), xyz(report.max_mm)])
    stray = 2 * CHORD_ERROR * np.linalg.norm(box[1] - box[0])
    mesh = trimesh.load_mesh(io.BytesIO(built.files[1].data), "stl")
    assert mesh.is_volume or report.solid_count > 1  # Solids may share an edge.
    assert mesh.volume == pytest.approx(report.volume_mm3, abs=stray * report.surface_area_mm2)
    assert mesh.bounds == pytest.approx(box, abs=stray)

    read = bd.import_step(saved(built.files[0], folder))
    assert (read.is_valid, len(read.solids())) == (True, report.solid_count)
    assert exact_volume(read) == pytest.approx(report.volume_mm3, rel=2e-5)
    try:
        volume = mesh_model.build(intent).volume()
    except mesh_model.Unknown:
        return "built"
    assert volume == pytest.approx(report.volume_mm3, abs=0.003 * report.surface_area_mm2)
    return "built, and matched by Manifold"


def ask_twice(server, seed):
    """Again as it is if it built, and at its limit if it has one."""
    intent = random_intent(seed)
    first = attempt(server, intent)
    if not isinstance(first, Error):
        return intent, first, attempt(server, intent)
    if has_expired(first) or not (violation := first.rejection.violations[0]).HasField("limit"):
        return intent, first, None
    return (
        intent,
        first,
        attempt(server, with_value(intent, violation.parameter, violation.limit), ()),
    )


def outcome(intent, first, second, folder):
    if has_expired(first):
        return "deadline"
    if not isinstance(first, Error):
        assert has_expired(second) or second == first
        return check_solid(intent, first, folder)
    violation = first.rejection.violations[0]
    if isinstance(second, Error) and not has_expired(second):
        assert violation.parameter not in [each.parameter for each in second.rejection.violations]
    return f"rejected, {violation.reason}"


def test_random_intents(start_server, request, tmp_path):
    seeds = range(request.config.getoption("--random-intents"))
    outcomes, wrong = Counter(), {}
    with start_server("--workers", WORKERS) as server, ThreadPoolExecutor(WORKERS) as pool:
        for seed, answers in enumerate(pool.map(lambda seed: ask_twice(server, seed), seeds)):
            try:
                outcomes[outcome(*answers, tmp_path)] += 1
            except AssertionError as error:
                wrong[seed] = str(error)[:200]
                print(seed, wrong[seed])
    print(*(f"{count:6} {name}" for name, count in sorted(outcomes.items())), sep="\n")
    assert wrong == {}
    assert outcomes["built, and matched by Manifold"] > len(seeds) / 10


@pytest.mark.parametrize("seed", [324, 600, 1320, 1895])
def test_files_that_the_kernel_first_gets_wrong(server, seed, tmp_path):
    """A band over both poles of a sphere, holes in a sphere and a cylinder, and a coarse mesh."""
    intent = random_intent(seed)
    built = server.part(intent, formats=["FORMAT_STEP", "FORMAT_STL"])
    assert check_solid(intent, built, tmp_path) == "built, and matched by Manifold"

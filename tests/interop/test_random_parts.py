"""Each seeded random Intent ends in a true solid, a rejection or a deadline. Most are built."""

import io
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import build123d as bd
import grpc
import mesh_model
import numpy as np
import pytest
import trimesh
from exact_volume import exact_volume
from harness import Error, saved
from intents import box, cylinder, entry, hole, intent, with_value
from part_cases import xyz
from random_intents import has_coincident_faces, random_features, random_steps
from random_shapes import random_shapes

DEADLINE_S = 10
WORKERS = 2
LEAST_BUILT_SHARE = 0.85
CHORD_ERROR = 2e-4  # Of the diagonal, as docs/reference/files.md says.


def attempt(server, part, formats=("FORMAT_STEP", "FORMAT_STL")):
    try:
        return server.part(part, timeout=DEADLINE_S, formats=list(formats))
    except grpc.RpcError as error:
        return Error.of(error)


def has_expired(answer):
    return isinstance(answer, Error) and answer.code == grpc.StatusCode.DEADLINE_EXCEEDED


def check_files(built, folder):
    report = built.report
    bounds = np.array([xyz(report.min_mm), xyz(report.max_mm)])
    stray = 2 * CHORD_ERROR * np.linalg.norm(bounds[1] - bounds[0])
    mesh = trimesh.load_mesh(io.BytesIO(built.files[1].data), "stl")
    assert mesh.is_volume or report.solid_count > 1  # Solids may share an edge.
    assert mesh.volume == pytest.approx(report.volume_mm3, abs=stray * report.surface_area_mm2)
    assert mesh.bounds == pytest.approx(bounds, abs=stray)

    read = bd.import_step(saved(built.files[0], folder))
    assert (read.is_valid, len(read.solids())) == (True, report.solid_count)
    assert exact_volume(read) == pytest.approx(report.volume_mm3, rel=2e-5)
    changes = [step.volume_change_mm3 for step in report.steps]
    assert sum(changes) == pytest.approx(report.volume_mm3)
    ids = [each.id for each in (*report.faces, *report.edges)]
    assert len(set(ids)) == len(ids)


def check_solid(part, built, folder):
    check_files(built, folder)
    report = built.report
    try:
        modelled = mesh_model.Model(part).bodies
    except mesh_model.Unknown:
        return "built"
    check_against_model(report, modelled, math.dist(xyz(report.min_mm), xyz(report.max_mm)))
    return "built, and matched by Manifold"


def check_against_model(report, modelled, diagonal):
    volumes = {name: body.volume() for name, body in modelled.items()}
    skin = 0.003 * report.surface_area_mm2
    assert sum(volumes.values()) == pytest.approx(report.volume_mm3, abs=skin)
    assert volumes == pytest.approx({b.name: b.volume_mm3 for b in report.bodies}, abs=skin)
    # A wrong turn or move may leave the volume as it was, but not the centroid.
    centres = [mesh_model.as_trimesh(body).center_mass for body in modelled.values()]
    centroid = np.average(centres, axis=0, weights=list(volumes.values()))
    shift = diagonal * skin / report.volume_mm3
    assert centroid == pytest.approx(xyz(report.centroid_mm), abs=shift)


def ask_twice(server, part):
    """Asks again as it is if it built, and at its limit if it has one."""
    first = attempt(server, part)
    if not isinstance(first, Error):
        return part, first, attempt(server, part)
    if has_expired(first) or not (violation := first.rejection.violations[0]).HasField("limit"):
        return part, first, None
    return (
        part,
        first,
        attempt(server, with_value(part, violation.parameter, violation.limit), ()),
    )


def check_by_script(server, part, built, folder):
    """Manifold has none of these kinds, so the second opinion is the newer kernel of build123d."""
    check_files(built, folder)
    scripted = attempt(server, part, ["FORMAT_BUILD123D"])
    if isinstance(scripted, Error):
        assert has_expired(scripted) or scripted.reason == "UNSUPPORTED_FORMAT"
        return "built"
    scope = {"__name__": "script"}
    exec(scripted.files[0].data, scope)
    assert scope["part"].is_valid
    assert exact_volume(scope["part"]) == pytest.approx(built.report.volume_mm3, rel=2e-5)
    return "built, and matched by its script"


def outcome(part, first, second, check):
    if has_expired(first):
        return "deadline"
    if not isinstance(first, Error):
        assert has_expired(second) or second == first
        return check(part, first)
    violation = first.rejection.violations[0]
    if isinstance(second, Error) and not has_expired(second):
        assert violation.parameter not in [each.parameter for each in second.rejection.violations]
    return f"rejected, {violation.reason}"


def outcomes_of(parts, check_on, start_server, validator):
    outcomes, wrong = Counter(), {}
    with start_server("--workers", WORKERS) as server, ThreadPoolExecutor(WORKERS) as pool:
        for seed, answers in enumerate(pool.map(lambda part: ask_twice(server, part), parts)):
            validator.validate(parts[seed])
            try:
                outcomes[outcome(*answers, check_on(server))] += 1
            except (AssertionError, ValueError) as error:
                wrong[seed] = str(error)[:200]
                print(seed, wrong[seed])
    print(*(f"{count:6} {name}" for name, count in sorted(outcomes.items())), sep="\n")
    assert wrong == {}
    return outcomes


def test_random_shapes(start_server, validator, request, tmp_path):
    parts = [random_shapes(seed) for seed in range(request.config.getoption("--random-intents"))]
    outcomes = outcomes_of(
        parts,
        lambda server: partial(check_by_script, server, folder=tmp_path),
        start_server,
        validator,
    )
    matched = outcomes["built, and matched by its script"]
    assert matched >= LEAST_BUILT_SHARE * (len(parts) - outcomes["deadline"])


@pytest.mark.parametrize("draw", [random_features, random_steps])
def test_random_intents(start_server, draw, validator, request, tmp_path):
    parts = [draw(seed) for seed in range(request.config.getoption("--random-intents"))]
    outcomes = outcomes_of(
        parts, lambda _: partial(check_solid, folder=tmp_path), start_server, validator
    )
    assert sum(map(has_coincident_faces, parts)) > len(parts) / 5
    matched = outcomes["built, and matched by Manifold"]
    assert matched > len(parts) / 6
    # A deadline tells how busy the machine is, so it counts neither way.
    assert matched + outcomes["built"] >= LEAST_BUILT_SHARE * (len(parts) - outcomes["deadline"])


def spelled_out(*entries):
    """Returns the Intent with every param and id that the mesh model needs."""
    part = intent(*entries)
    for i, each in enumerate(part["features"] + part["modifiers"]):
        each.setdefault("id", f"e{i}")
    for each in part["features"]:
        each["params"]["op"] = "add"
    return part


FIRST_WRITTEN_WRONG = {
    "a band over both poles of a sphere": spelled_out(
        entry("sphere", diameter=34, x=-8, z=-2),
        box(32, 18, 16, x=6, y=4, z=-6, centered=True),
        box(26, 24, 20, x=6, centered=True),
        entry("pattern", count=3, axis="+y", spacing=4),
        hole(2, face="-z"),
    ),
    "holes in a sphere": spelled_out(
        entry("slot", "s", u=0, v=0, length=36, width=12, angle_deg=0, plane="yz"),
        entry("sphere", diameter=38, x=-2),
        entry("extrude", "bar", profile="s", distance=33, direction="-x"),
        hole(3, target="bar", face="-z", depth=10, countersink_diameter=6),
        hole(8, id="bore", face="+x", counterbore_diameter=11, counterbore_depth=2),
        entry("pattern", target="bore", count=2, axis="+z", spacing=12),
        hole(3, target="bar", face="+x", z=4, counterbore_diameter=6, counterbore_depth=2),
    ),
    "a hole in a cylinder": spelled_out(
        entry("rectangle", "s", u=22, v=0, width=30, height=32, corner_radius=4, plane="xy"),
        entry("revolve", "ring", x=10, y=10, z=-8, profile="s", axis="-y", angle_deg=200),
        hole(4, target="ring", face="-x", y=0, z=0),
    ),
    "a coarse mesh": spelled_out(
        entry("sphere", diameter=19, x=-1, y=1),
        cylinder(29, 37, x=8, axis="+y", centered=False),
        entry("pattern", count=2, axis="-y", spacing=11),
    ),
}


def test_a_whole_sphere_with_one_window_reads_back(server, tmp_path):
    part = random_steps(288)
    built = server.part(part, formats=["FORMAT_STEP", "FORMAT_STL"])
    assert [step["kind"] for step in part["steps"][:2]] == ["sphere", "sphere"]
    assert check_solid(part, built, tmp_path).startswith("built")


ONCE_FAILED = {
    "a loft that crosses its mirror image on its own edges": (random_steps, 273),
    "a hole that is tangent to a face": (random_features, 515),
    "a new edge that lies far from its faces": (random_steps, 65),
    "round faces that the kernel never finishes joining": (random_steps, 589),
    "a flat face whose edges touch": (random_features, 82),
    "a cluster of vertices": (random_steps, 12),
    "a sphere that meridians fail to split": (random_features, 301),
    "offset faces that read back inside out": (random_features, 1020),
    "a face narrower than its chords' error": (random_features, 1178),
    "a pocket with a spline for its wall": (random_shapes, 1104),
    "an oval hole through one wall": (random_shapes, 1203),
}


@pytest.mark.parametrize("name", ONCE_FAILED)
def test_parts_at_which_the_kernel_first_fails(server, name, tmp_path):
    draw, seed = ONCE_FAILED[name]
    part = draw(seed)
    built = server.part(part, formats=["FORMAT_STEP", "FORMAT_STL"])
    check = partial(check_by_script, server) if draw is random_shapes else check_solid
    assert check(part, built, tmp_path).startswith("built")


@pytest.mark.parametrize("name", FIRST_WRITTEN_WRONG)
def test_files_that_the_kernel_first_gets_wrong(server, name, tmp_path):
    part = FIRST_WRITTEN_WRONG[name]
    built = server.part(part, formats=["FORMAT_STEP", "FORMAT_STL"])
    assert check_solid(part, built, tmp_path) == "built, and matched by Manifold"

"""Fillets, chamfers and shells that the CAD kernel cannot make are right, up to their limits."""

import runpy
from math import pi, sqrt

import build123d as bd
import grpc
import pytest
from exact_volume import exact_volume
from finish_cases import KINDS, SIZE_NAMES, draw_case, extruded, perforated_and_blended, spandrel
from harness import Error, failure, saved
from intents import box, cube, cylinder, entry, hole, steps
from scipy.integrate import quad

ANALYTIC = {"plane", "cylinder", "cone", "sphere", "torus"}


def check_step_file(server, part, volume, folder):
    built = server.part(part, formats=["FORMAT_STEP", "FORMAT_STL"])
    assert built.report.volume_mm3 == pytest.approx(volume, rel=1e-6)
    read = bd.import_step(saved(built.files[0], folder))
    assert (read.is_valid, len(read.solids())) == (True, 1)
    assert exact_volume(read) == pytest.approx(volume, rel=1e-5)
    return built.report


def scripted(server, part, folder):
    """Returns the script's solid, or None if the script is refused for the last step."""
    try:
        script = server.part(part, formats=["FORMAT_BUILD123D"]).files[0]
    except grpc.RpcError as error:
        (violation,) = Error.of(error).rejection.violations
    else:
        return runpy.run_path(saved(script, folder))["part"]
    assert (violation.reason, violation.parameter) == ("UNSUPPORTED_FORMAT", "formats")
    assert f"steps[{len(part['steps']) - 1}]" in violation.message
    return None


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        seeds = range(metafunc.config.getoption("--random-intents") // 20)
        cases = {f"{kind} {seed}": (kind, seed) for kind in KINDS for seed in seeds}
        metafunc.parametrize("case", cases.values(), ids=cases, indirect=True)


@pytest.fixture
def case(request):
    return draw_case(*request.param)


def test_each_kind_has_the_volume_of_its_formula_in_every_format(server, case, tmp_path):
    report = check_step_file(server, case.intent(), case.volume, tmp_path)
    assert not case.is_exact or {face.surface_type for face in report.faces} <= ANALYTIC
    if solid := scripted(server, case.intent(), tmp_path):
        assert solid.is_valid
        assert exact_volume(solid) == pytest.approx(case.volume, rel=1e-5)
    if case.is_limit:
        (violation,) = failure(server.part, case.intent(case.size * 1.1)).rejection.violations
        assert (violation.reason, violation.limit) == ("CANNOT_BE_MADE", case.size)


@pytest.mark.parametrize(("kind", "volume"), [("fillet", 4000 / 3 * pi), ("chamfer", 4000 / 3)])
def test_a_cube_takes_a_blend_of_half_its_side_and_no_more(server, kind, volume, tmp_path):
    def blended(size):
        return steps(cube(20), entry(kind, **{SIZE_NAMES[kind]: size}))

    check_step_file(server, blended(10), volume, tmp_path)
    assert scripted(server, blended(10), tmp_path) is None
    for size in (10.001, 11, 1000):
        (violation,) = failure(server.part, blended(size)).rejection.violations
        assert violation.limit == 10
        assert "can be at most 10 mm, since that uses up the face at" in violation.message


@pytest.mark.parametrize(
    ("kind", "feature", "top"),
    [
        ("fillet", hole(1, x=8, y=0, depth=3), 7),
        ("fillet", cylinder(1, 4, x=8, z=10), 12),
        ("chamfer", cylinder(1, 4, x=8, z=10), 12),
    ],
)
def test_a_hole_or_a_pin_in_a_blends_way_stays(server, kind, feature, top, tmp_path):
    """The kernel would drop it, and call that valid. `top` is where the material ends in it."""

    def gain(x):
        blend = 4 + sqrt(36 - (x - 4) ** 2) if kind == "fillet" else 14 - x
        return 2 * sqrt(0.25 - (x - 8) ** 2) * (top - blend)

    blend = entry(kind, edges={"near": [11, 5, 11]}, **{SIZE_NAMES[kind]: 6})
    volume = 8000 - 20 * spandrel(kind, 6)[0] + quad(gain, 7.5, 8.5)[0]
    check_step_file(server, steps(cube(20), feature, blend), volume, tmp_path)


def test_a_chamfer_that_shrinks_an_arc_to_a_point_has_no_script(server, tmp_path):
    """Our kernel makes it, but that of build123d does not."""
    plate = extruded(8, "rectangle", width=30, height=20, corner_radius=2)
    assert not scripted(server, steps(*plate, entry("chamfer", distance=2, edges="top")), tmp_path)


@pytest.mark.parametrize("kind", ["fillet", "chamfer"])
@pytest.mark.parametrize("edges", ["top", "all"])
def test_many_rims_are_blended_as_the_script_blends_them(server, kind, edges, tmp_path):
    part, volume = perforated_and_blended(3, kind, 1, edges)
    report = check_step_file(server, part, volume, tmp_path)
    solid = scripted(server, part, tmp_path)
    assert exact_volume(solid) == pytest.approx(volume, rel=1e-6)
    assert len(solid.faces()) == len(report.faces)


def test_many_rims_whose_chamfers_just_touch(server, tmp_path):
    part, volume = perforated_and_blended(3, "chamfer", 2.5, "rims")
    assert server.part(part).report.volume_mm3 == pytest.approx(volume, rel=1e-6)


def test_many_rims_take_an_uneven_chamfer_the_right_way_round(server):
    row = hole(4, id="bore", x=-45, y=0), entry("pattern", of=["bore"], count=10, spacing=10)
    rims = {"between": ["top", {"made_by": "bore"}]}
    bevel = entry("chamfer", distance=2, distance_2=0.5, face="top", edges=rims)
    volume = 100 * 20 * 5 - 10 * pi * (4 * 5 + 2 * 0.5 * (2 + 2 / 3))
    report = server.part(steps(box(100, 20, 5), *row, bevel)).report
    assert report.volume_mm3 == pytest.approx(volume, rel=1e-9)

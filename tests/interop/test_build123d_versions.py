"""The scripts build the service's solid on the oldest build123d that they take, and on ours."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import build123d as bd
import everyday_cases
import pytest
import test_step_scripts
from harness import ALL_PROFILES, ROOT, output_of, saved
from intents import EXAMPLES, cube, hole, intent
from part_cases import VOLUMES, disc, xyz
from shape_cases import SHAPE_CASES
from step_cases import CASES
from test_step_scripts import SCRIPT, part

pytestmark = pytest.mark.build123d_versions

OLDEST = "0.10.0"
GROUPS = {
    "example": EXAMPLES,
    "party": {
        path.stem: json.loads(path.read_text())
        for path in sorted(ROOT.glob("examples/party-pack/*.json"))
    },
    "shape": {name: case.intent for name, case in SHAPE_CASES.items()},
    "step": {name: case.intent for name, case in CASES.items()},
    "everyday": {name: part(*steps) for name, steps in everyday_cases.CASES.items()},
    "script": {name: part(*steps) for name, (steps, _) in test_step_scripts.CASES.items()},
    "feature": {name: intent(*entries) for name, (entries, _) in VOLUMES.items()},
}
INTENTS = {f"{group}: {name}": each for group in GROUPS for name, each in GROUPS[group].items()}


@pytest.fixture(scope="module")
def server(start_server):
    """On a busy machine, a fillet in the Party Pack takes longer than a job may by default."""
    with start_server("--job-timeout", 300) as running:
        yield running


@pytest.fixture(scope="module", params=[OLDEST, bd.__version__])
def version(request):
    return request.param


@pytest.fixture(scope="module")
def python(version, programs):
    oldest = programs.parent / f"venv-build123d-{OLDEST}/bin/python"
    return oldest if version == OLDEST else sys.executable


@pytest.fixture(scope="module")
def measure(version, python):
    """Runs scripts in one process, since build123d is slow to import. A crash starts another."""
    command = [python, Path(__file__).with_name("measure_scripts.py")]
    running = []

    def measured(script):
        if not running:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            running.append(stack.enter_context(subprocess.Popen(command, **pipes)))
            assert json.loads(running[0].stdout.readline()) == version
        print(script, file=running[0].stdin, flush=True)
        line = running[0].stdout.readline()
        assert line, f"the script ended Python with {running.pop().wait()}"
        answer = json.loads(line)
        if "error" in answer:
            pytest.fail(answer["error"], pytrace=False)
        return answer

    with ExitStack() as stack:
        yield measured


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_a_members_script(server, measure, profile, tmp_path):
    built = server.member(profile, length_mm=250, formats=SCRIPT)
    solid = measure(saved(built.files[0], tmp_path))
    assert solid["volume"] == pytest.approx(built.member.volume_mm3, rel=1e-6)


@pytest.mark.parametrize("name", INTENTS)
def test_a_parts_script(server, measure, name, tmp_path):
    built = server.part(INTENTS[name], formats=SCRIPT)
    solid, report = measure(saved(built.files[0], tmp_path)), built.report
    assert solid["volume"] == pytest.approx(report.volume_mm3, rel=1e-6)
    assert solid["solids"] == solid["saved_solids"] == report.solid_count
    assert solid["bounds"] == pytest.approx([*xyz(report.min_mm), *xyz(report.max_mm)], abs=1e-3)


def test_extras_may_cut_the_part_in_two(server, python, tmp_path):
    drilled = cube(10, id="body"), hole(2, target="body", x=0, y=3, z=5)
    built = server.part(intent(*drilled, extras="body -= Box(20, 1, 20)"), formats=SCRIPT)
    volume = (10 * 9 - disc(2)) * 10
    assert f": {volume:.3f} mm3" in output_of(python, saved(built.files[0], tmp_path))

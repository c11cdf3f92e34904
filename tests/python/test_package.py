"""The package as pip installs it, far from the repository. Run by ./dev package."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from design_runs import PASS, SENTENCE, drilled, started, submit, volume_of_drilled
from harness import ROOT, output_of, run

pytestmark = pytest.mark.package

SQUARE = """
import mechc

section = mechc.build("4x", "Square", {"side_mm": 40})
width: float = section.report.envelope_x_mm
print(mechc.__file__, width)
"""
MISTYPED = """
import mechc

mechc.Client().build_member("Y", length_mm="long")
mechc.build("3x", "Y").report.area
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A commit of the working tree, so with none of the files that a build generates."""
    folder = tmp_path_factory.mktemp("repository")
    listed = output_of("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message=copy"]):
        output_of("git", *command, cwd=folder)
    assert not list(folder.rglob("*_pb2*"))
    return folder


def installed(folder, *requirements):
    """The programs of a new virtual environment."""
    output_of(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"]
    output_of(*pip, "install", "--no-compile", *requirements, timeout=600)
    return folder / "venv/bin"


def check_it_builds(programs, server, folder):
    env = {"MECHC_ENDPOINT": server.endpoint}
    path, width = output_of(programs / "python", "-Ic", SQUARE, env=env, cwd=folder).split()
    assert (Path(path).is_relative_to(programs.parent), float(width)) == (True, pytest.approx(40))


def test_a_wheel_is_typed_and_needs_no_extras(repository, server, tmp_path):
    # This builds the source distribution, and the wheel from that.
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    output_of(*build, repository / "client/python", cwd=tmp_path, timeout=300)
    (wheel,) = tmp_path.glob("mechc-*-py3-none-any.whl")
    programs = installed(tmp_path, wheel, "types-protobuf")
    check_it_builds(programs, server, tmp_path)

    mypy = [sys.executable, "-m", "mypy", "--python-executable", programs / "python", "-O", "json"]
    checked = run(*mypy, "--strict", "-c", SQUARE + MISTYPED, cwd=tmp_path, timeout=300)
    codes = [json.loads(line)["code"] for line in checked.stdout.splitlines()]
    assert codes == ["arg-type", "attr-defined"], checked.stdout

    for extra in ("design", "mcp"):
        done = run(programs / f"mechc-{extra}", "--help")
        assert (done.returncode, f"mechc[{extra}]" in done.stderr) == (1, True)


def test_a_git_url_with_the_extras(repository, server, catalogue, tmp_path):
    url = f"git+file://localhost{repository}#subdirectory=client/python"
    programs = installed(tmp_path, f"mechc[design,mcp] @ {url}")
    check_it_builds(programs, server, tmp_path)
    assert output_of(programs / "mechc-mcp", "--version").strip() == catalogue.release

    script, program = [submit(drilled()), PASS], programs / "mechc-design"
    with started(server.endpoint, tmp_path, [SENTENCE], script, program=program) as running:
        part = running.finish(0).folder.status["part"]
    assert part["volume_mm3"] == pytest.approx(volume_of_drilled())

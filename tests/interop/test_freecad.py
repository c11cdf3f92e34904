"""The FreeCAD macro's objects, in headless FreeCAD, installed as the manual says."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from harness import ROOT, run
from intents import EXAMPLES
from volumes import VOLUMES

pytestmark = pytest.mark.freecad

SCENARIOS = Path(__file__).with_name("freecad_scenarios.py")
# FreeCAD exits with 0 after an exception, so the script says when it has reached its end.
SCRIPT = """
import runpy, traceback
try:
    runpy.run_path({path!r})[{name!r}]()
    print("The scenario passed.", flush=True)
except BaseException:
    traceback.print_exc()
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def play(programs, server, tmp_path, folder):
    shutil.copytree(
        ROOT / "client/freecad/mechc_freecad", tmp_path / "home/Mod/mechc/mechc_freecad"
    )

    def played(name, endpoint=server.endpoint):
        (tmp_path / "play.py").write_text(SCRIPT.format(path=str(SCENARIOS), name=name))
        env = {
            "FREECAD_USER_HOME": str(tmp_path / "home"),
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        } | ({"MECHC_ENDPOINT": endpoint} if endpoint else {})
        done = run("freecadcmd", tmp_path / "play.py", env=env, cwd=folder, timeout=600)
        assert "The scenario passed." in done.stdout, done.stdout + done.stderr

    return played


@pytest.mark.parametrize("name", re.findall(r"(?m)^def (scenario_\w+)", SCENARIOS.read_text()))
def test_a_scenario(play, name):
    play(name)


def test_each_example_has_the_volume_of_its_formula(play, folder):
    play("measure_examples")
    for name in EXAMPLES:
        values, volume = json.loads((folder / f"{name}.measured").read_text())
        # FreeCAD's own integration is coarse on freeform faces.
        assert volume == pytest.approx(VOLUMES[name](**values), rel=1e-3), name


def test_a_saved_document_recomputes_in_another_freecad_with_a_private_server(play):
    play("save_documents")
    play("reopen_documents", endpoint=None)


@pytest.mark.parametrize("dead_endpoint", ["refused"], indirect=True)
def test_a_server_that_does_not_answer_is_named(play, dead_endpoint):
    play("find_no_server", endpoint=dead_endpoint)

"""The manual says what the package does."""

import inspect
import re
import shutil
import sys
from pathlib import Path

import mechc
import pytest
from harness import ROOT, flags_in, output_of
from mechc.design.endings import Outcome

PYTHON = (ROOT / "docs/reference/python.md").read_text()
DESIGN = (ROOT / "docs/reference/design.md").read_text()


def test_the_code_in_the_manual_runs(server, tmp_path):
    for folder in ("docs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    snippets = re.findall(r"(?s)```python\n(.*?)```", PYTHON)
    snippets += re.findall(r"python -c '(.*)'", (ROOT / "README.md").read_text())
    for code in snippets:
        env = {"MECHC_ENDPOINT": server.endpoint}
        assert output_of(sys.executable, "-c", code, env=env, cwd=tmp_path)
    made = {path.name for path in tmp_path.iterdir()} - {"docs", "examples"}
    of_beams = {"y.dxf", "y.svg", "beam", "rod.png", "tripod.csv"}
    assert made == {*of_beams, "flange.step", "flange-cut.png"}


def test_every_public_name_is_documented():
    methods = [name for name, _ in inspect.getmembers(mechc.Client) if not name.startswith("_")]
    assert set(mechc.__all__ + methods) <= set(re.findall(r"\w+", PYTHON))


@pytest.mark.parametrize("command", ["design", "mcp"])
def test_every_flag_is_documented(command):
    helped = output_of(Path(sys.executable).with_name(f"mechc-{command}"), "--help")
    assert flags_in((ROOT / f"docs/reference/{command}.md").read_text()) == flags_in(helped)


def test_every_ending_is_documented():
    source = "".join(each.read_text() for each in ROOT.glob("client/python/src/mechc/design/*.py"))
    reasons = re.findall(r'Stop\(Outcome\.\w+, "(\w+)"', source)
    assert "MAX_ITER" in reasons
    names = [*reasons, *(each.name.lower() for each in Outcome)]
    assert [name for name in names if f"`{name}`" not in DESIGN] == []

"""Runs that the first release stored, with what the service now rejects, still open.

Each folder in stored_runs_to_rewrite was written by that release's command and server, with a
scripted model. Only the files that `--from` reads are kept.
"""

import json
import shutil
from math import pi
from pathlib import Path

import pytest
from design_runs import PASS, last_said, submit
from intents import box, cube, entry, intent
from part_cases import SPANDREL

STORED = Path(__file__).with_name("stored_runs_to_rewrite")
EDGES = "modifiers[0].params.edges"


@pytest.fixture
def stored(tmp_path):
    return lambda name: shutil.copytree(STORED / name, tmp_path / name)


def read(path):
    return json.loads(path.read_text())


def changes(folder):
    return {each["parameter"]: each["now"] for each in folder.status["rewritten"]}


@pytest.mark.parametrize(
    ("name", "same_value", "volume", "rewritten"),
    [
        (
            "bare_number",
            "w=2",
            51.3 * 50.8 * 9,
            {"parameters[1].value": "w + 0.5 mm", "features[0].params.distance": "1 cm - 1 mm"},
        ),
        (
            "hole_coordinate",
            "size=20",
            8000 - 3 * 20 * pi,
            {"modifiers[0].params.z": None, "modifiers[2].params.y": None},
        ),
        (
            "far_point",
            "length=40",
            8000 - 4 * SPANDREL * (10 + 20),
            {f"{EDGES}[0].near": [20, 10, 0], f"{EDGES}[1].all[0].near": [-20, -10, 5]},
        ),
    ],
)
def test_it_is_rewritten_to_build_what_it_built(
    design, stored, name, same_value, volume, rewritten
):
    earlier = stored(name)
    done = design("--from", earlier, "--set", same_value)
    assert changes(done.folder) == rewritten
    assert all(f"Rewritten to build as before: {path} was" in done.stderr for path in rewritten)
    volumes = [
        each["part"]["volume_mm3"] for each in (done.folder.status, read(earlier / "status.json"))
    ]
    assert volumes == pytest.approx([volume, volume], rel=1e-9)
    assert read(earlier / "intent.json") == read(STORED / name / "intent.json")


def test_the_edge_is_the_one_that_the_new_values_select(design, stored):
    folder = design("--from", stored("far_point"), "--set=length=100").folder
    assert list(changes(folder).values()) == [[50, 10, 0], [-50, -10, 5]]


def test_the_planner_is_given_the_rewritten_intent(design, stored, client):
    done = design(
        "--from", stored("bare_number"), "make it a cube", script=[submit(intent(cube(9))), PASS]
    )
    given = last_said(done.requests[0])["earlier"]["intent"]
    assert client.build_part(given).report.volume_mm3 == pytest.approx(51.3 * 50.8 * 9)
    assert len(changes(done.folder)) == 2


def test_a_new_value_is_not_rewritten_then_or_later(design, stored):
    refused = design("--from", stored("bare_number"), "--set=length=w + 1", code=11).folder
    again = design("--from", refused.path, "--set=w=3", code=11).folder
    assert [(each.error["reason"], changes(each)) for each in (refused, again)] == [
        ("AMBIGUOUS", {})
    ] * 2


@pytest.mark.parametrize(
    "part",
    [
        intent(cube("b"), parameters={"w": 2, "b": ("w + 1", "IN")}),
        intent(
            box("w", 9, 9), entry("hole", diameter=1, depth=1, z="1-1/2 in"), parameters={"w": 2}
        ),
        intent(
            cube("w"), entry("fillet", radius=0.1, edges={"near": [0, 0, 500]}), parameters={"w": 2}
        ),
    ],
)
def test_what_the_release_rejected_is_given_no_meaning(design, stored, part):
    earlier = stored("bare_number")
    (earlier / "intent.json").write_text(json.dumps(part))
    assert changes(design("--from", earlier, "--set=w=2", code=11).folder) == {}


def test_a_bare_number_in_brackets_keeps_its_mm(design, stored):
    earlier = stored("bare_number")
    part = intent(box("2 * (d + 1) + 1 in", 1, 1), parameters={"d": 10})
    (earlier / "intent.json").write_text(json.dumps(part))
    status = design("--from", earlier, "--set=d=10").folder.status
    assert status["part"]["volume_mm3"] == pytest.approx(22 + 25.4)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [("2 in", "3", '"3 in" or "3 mm"'), ("2 in + 1", "1/2", '"(1/2) * 1 in" or "(1/2) * 1 mm"')],
)
def test_a_bare_new_value_for_one_in_inches_is_ambiguous(design, stored, old, new, advice):
    earlier = stored("bare_number")
    part = intent(cube("w"), parameters={"w": (old, "")})
    (earlier / "intent.json").write_text(json.dumps(part))
    assert advice in design("--from", earlier, f"--set=w={new}", code=11).stderr
    status = design("--from", earlier, "--set=w=3 cm").folder.status
    assert status["part"]["volume_mm3"] == pytest.approx(30**3)


def test_a_product_of_inches_keeps_the_size_that_it_had(design, stored):
    earlier = stored("bare_number")
    part = intent(box("b", 1, 1), parameters={"w": (2, "in"), "b": ("w * w / 4", "in")})
    (earlier / "intent.json").write_text(json.dumps(part))
    status = design("--from", earlier, "--set=w=2").folder.status
    assert status["part"]["volume_mm3"] == pytest.approx(50.8**2 / 4)


def test_a_run_that_was_edited_by_hand_and_has_no_status(design, stored):
    earlier = stored("hole_coordinate")
    (earlier / "status.json").unlink()
    path = earlier / "intent.json"
    path.write_text(path.read_text().replace('"z": 0', '"z": null, " Z": "1 cm - 10"'))
    status = design("--from", earlier, "--set=size=20").folder.status
    assert status["part"]["volume_mm3"] == pytest.approx(8000 - 3 * 20 * pi)

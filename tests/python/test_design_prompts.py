"""The prompts' examples build, and the score's volumes are those of real parts."""

import json
import re
from importlib.resources import files
from math import pi

import pytest
from design_runs import PASS, Folder, critique, drilled, last_said, submit
from intents import box, cylinder, entry, hole, intent
from jsonschema import Draft202012Validator
from mechc.design import conversation
from mechc.for_models import intent_and
from messages_api import error
from volumes import disc, end_cap, rounded

PROMPTS = [files("mechc.design") / "prompts" / name for name in conversation.PROMPTS.values()]
EXAMPLES = [
    json.loads(block)
    for prompt in PROMPTS
    for block in re.findall(r"(?s)```\w*\n(.*?)```", prompt.read_text())
]
EXAMPLE_VOLUMES = {
    "bolted-disc": (disc(76.2) - disc(20) - 4 * disc(6)) * 8,
    "tray": rounded(90, 60, 5) * 20 - rounded(86, 56, 3) * 18,
    "flanged-bush": disc(20) * 3 + disc(12) * 15 - disc(8) * 18,
    "end-cap": end_cap(12, 24, 0.15, 2),
}

# What a planner that makes no mistakes would answer to each of the score's requests.
SOCKET = {"profile": "Square", "side_mm": 30, "loops": "outer", "grow": 0.2}
ANSWERS = [
    drilled(),
    intent(cylinder(24, 2.5), hole(13)),
    intent(box("4 in", "2 in", "1/4 in"), hole("3/8 in")),
    intent(
        box(80, 50, 6),
        entry("fillet", radius=8, edges="parallel_z"),
        *(hole(5, x=x, y=y) for x in (-32, 32) for y in (-17, 17)),
    ),
    intent(box(60, 40, 30), entry("shell", thickness=2, open_face="top")),
    intent(
        entry("regular_polygon", "p", sides=6, across_flats=10),
        entry("extrude", profile="p", distance=25),
        hole(4),
    ),
    intent(
        cylinder(100, 10),
        hole(30),
        hole(8, id="bolt", x=35),
        entry("pattern", target="bolt", count=6, step_deg=60),
    ),
    intent(box(40, 40, 120), box(40, 40, 120, x=4, y=4, op="cut")),
    intent(box(40, 40, 20), hole(6.6, counterbore_diameter=11, counterbore_depth=6)),
    intent(
        entry("polygon", "p", plane="xz", points=[[0, 0], [25, 0], [10, 45], [0, 45]]),
        entry("revolve", profile="p", axis="z"),
    ),
    intent(
        entry("circle", "p", plane="xz", diameter=4, u=17), entry("revolve", profile="p", axis="z")
    ),
    intent(
        entry("section", "p", offset=-2.5, **SOCKET),
        box(40, 40, 25),
        entry("extrude", profile="p", distance=15, op="cut"),
    ),
]


def test_every_example_has_a_formula():
    assert [example["intent"]["name"] for example in EXAMPLES] == list(EXAMPLE_VOLUMES)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["intent"]["name"])
def test_an_example_fits_the_schema_and_builds_with_no_warning(client, example):
    Draft202012Validator(intent_and(client.get_intent_schema(), {"assumptions": {}})).validate(
        example
    )
    part = client.build_part(example["intent"], formats=["step", "nx_journal"])
    assert part.report.volume_mm3 == pytest.approx(EXAMPLE_VOLUMES[example["intent"]["name"]])
    assert list(part.warnings) == []


def test_right_answers_score_twelve(design, tmp_path):
    done = design("--score", script=[reply for each in ANSWERS for reply in (submit(each), PASS)])
    assert "Score: 12 of 12 have the right volume. The evaluator passed 0 with" in done.stdout
    asked = [last_said(request)["request"] for request in done.requests[::2]]
    folders = [Folder(tmp_path / line.split()[-1]) for line in done.stdout.splitlines()[1:-1]]
    assert [folder.text("prompt.txt").strip() for folder in folders] == asked
    assert not [each for each in asked for prompt in PROMPTS if each in prompt.read_text()]
    assert folders[10].status["part"]["volume_mm3"] == pytest.approx(2 * pi**2 * 17 * 2**2)


def test_the_score_goes_by_volume_whatever_the_evaluator_says(design):
    script = [submit(drilled(20.1)), PASS, submit(ANSWERS[1]), critique(5)]
    script += [submit(drilled(size=-1))] * 10
    done = design("--score", "--max-iter=1", script=script, code=14)
    marks = [line.split()[0] for line in done.stdout.splitlines()[1:-1]]
    assert marks == ["WRONG", "right", *["WRONG"] * 10]
    assert "Score: 1 of 12 have the right volume. The evaluator passed 1 with" in done.stdout


@pytest.mark.parametrize("before", [[], [submit(drilled())]], ids=["planning", "judging"])
def test_a_key_that_is_refused_gives_no_score(design, before):
    done = design("--score", script=[*before, error(401, "authentication_error")], code=10)
    assert "No score" in done.stdout


def test_a_service_that_fails_gives_no_score(design, start_server):
    with start_server("--workers=0") as server:
        done = design("--score", script=[submit(drilled())], endpoint=server.endpoint, code=12)
    assert "No score" in done.stdout

"""The prompts' examples build, and the score's volumes are those of real parts."""

import json
import re
from importlib.resources import files
from math import asin, cos, pi, radians, sqrt, tan

import pytest
from design_runs import PASS, Folder, critique, drilled, last_said, submit
from intents import box, cylinder, entry, hole, steps
from jsonschema import Draft202012Validator
from mechc.design import conversation
from mechc.design.offered_schema import offered_schema
from mechc.for_models import intent_and
from messages_api import error
from volumes import disc, end_cap, rounded

PROMPTS = [files("mechc.design") / "prompts" / name for name in conversation.PROMPTS.values()]
EXAMPLES = [
    json.loads(block)
    for prompt in PROMPTS
    for block in re.findall(r"(?s)```\w*\n(.*?)```", prompt.read_text())
]


def hull(big, small, apart):
    """Returns the area of the convex hull of two circles, by their radii."""
    lean = asin((big - small) / apart)
    sectors = (pi / 2 + lean) * big**2 + (pi / 2 - lean) * small**2
    return sectors + (big + small) * apart * cos(lean)


def fillet_ring(inside, radius):
    """Returns the volume of a fillet round the foot of a boss, by Pappus's theorem."""
    centroid = inside + radius * (10 - 3 * pi) / (12 - 3 * pi)
    return 2 * pi * centroid * (1 - pi / 4) * radius**2


def wedge(length, toe, slope_deg, radius):
    corner = radians(90 - slope_deg)
    rounded_off = radius**2 * (1 / tan(corner / 2) - (pi - corner) / 2)
    return length * toe + length**2 * tan(radians(slope_deg)) / 2 - rounded_off


def threaded(diameter, pitch):
    """Returns the area across a rod of ISO 68-1's basic profile."""
    crest = diameter / 2
    root = crest - 5 / 8 * sqrt(3) / 2 * pitch
    return pi * (crest**2 / 8 + root**2 / 4 + 5 / 8 * (crest**2 + crest * root + root**2) / 3)


EXAMPLE_VOLUMES = {
    "bolted-disc": (disc(76.2) - disc(20) - 4 * disc(6)) * 8,
    "tray": rounded(90, 60, 5) * 20 - rounded(86, 56, 3) * 18 + 2 * disc(8) * 10,
    "lever": (hull(14, 7, 60) - disc(5.5)) * 6 + disc(18) * 5 + fillet_ring(9, 2) - disc(10) * 11,
    "wedge": wedge(50, 4, 25, 3) * 20,
    "handle": disc(8) * (2 * 40 + 100 - (4 - pi) * 15),
    "bolt": sqrt(3) / 2 * 13**2 * 5.3 + threaded(8 - 2 * 0.2, 1.25) * 20,
    "end-cap": end_cap(12, 24, 0.15, 2),
}

# What a planner that makes no mistakes would answer to each of the score's requests.
SOCKET = {"profile": "Square", "side_mm": 30, "loops": "outer", "grow": 0.2}
ANSWERS = [
    drilled(),
    steps(cylinder(24, 2.5), hole(13)),
    steps(box("4 in", "2 in", "1/4 in"), hole("3/8 in")),
    steps(
        box(80, 50, 6),
        entry("fillet", radius=8, edges="parallel_z"),
        *(hole(5, x=x, y=y) for x in (-32, 32) for y in (-17, 17)),
    ),
    steps(box(60, 40, 30), entry("shell", thickness=2, open_face="top")),
    steps(
        entry("regular_polygon", "p", sides=6, across_flats=10),
        entry("extrude", profile="p", distance=25),
        hole(4),
    ),
    steps(
        cylinder(100, 10),
        hole(30),
        hole(8, id="bolt", x=35),
        entry("pattern", of="bolt", count=6, step_deg=60),
    ),
    steps(box(40, 40, 120), box(40, 40, 120, x=4, y=4, op="cut")),
    steps(box(40, 40, 20), hole(6.6, counterbore_diameter=11, counterbore_depth=6)),
    steps(
        entry("polygon", "p", plane="xz", points=[[0, 0], [25, 0], [10, 45], [0, 45]]),
        entry("revolve", profile="p", axis="z"),
    ),
    steps(
        entry("circle", "p", plane="xz", diameter=4, u=17), entry("revolve", profile="p", axis="z")
    ),
    steps(
        entry("section", "p", offset=-2.5, **SOCKET),
        box(40, 40, 25),
        entry("extrude", profile="p", distance=15, op="cut"),
    ),
]


def test_every_example_has_a_formula():
    assert [example["intent"]["name"] for example in EXAMPLES] == list(EXAMPLE_VOLUMES)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["intent"]["name"])
def test_an_example_fits_the_schema_and_builds_with_no_warning(client, example):
    offered = offered_schema(client.get_intent_schema(), with_features=False)
    Draft202012Validator(intent_and(offered, {"assumptions": {}})).validate(example)
    part = client.build_part(example["intent"], formats=["step"])
    name = example["intent"]["name"]
    # A thread's flanks are splines that only approximate a helix.
    tolerance = 1e-3 if name == "bolt" else 1e-6
    assert part.report.volume_mm3 == pytest.approx(EXAMPLE_VOLUMES[name], rel=tolerance)
    assert list(part.warnings) == []


def test_the_planners_prompt_names_every_kind(client):
    listed = offered_schema(client.get_intent_schema(), with_features=False)["properties"]
    kinds = {
        choice["properties"]["kind"]["const"]
        for name in ("sketches", "steps")
        for choice in listed[name]["items"]["anyOf"]
    }
    assert {"box", "circle"} <= kinds
    assert {kind for kind in kinds if f"`{kind}`" not in PROMPTS[0].read_text()} == set()


@pytest.mark.parametrize("with_features", [False, True])
def test_the_planner_is_offered_no_import_and_no_ids(client, with_features):
    published = client.get_intent_schema()
    offered = offered_schema(published, with_features)
    for step in (
        entry("import", file="a.step"),
        hole(2, on={"face": "base/top"}),
        entry("fillet", radius=1, edges={"edge": "base/top|base/front"}),
        entry("fillet", radius=1, edges={"face": "base/top"}),
    ):
        assert Draft202012Validator(published).is_valid(steps(step))
        assert not Draft202012Validator(offered).is_valid(steps(step))
    assert ": id}" in json.dumps(published)
    assert ": id}" not in json.dumps(offered)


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

"""mechc-design's rounds, against the real server and a scripted model."""

import json
import os
import pty
import runpy
from base64 import b64decode
from math import pi

import build123d
import pytest
from design_runs import (
    PART,
    PASS,
    RECORDS,
    SENTENCE,
    VIEWS,
    critique,
    drilled,
    last_said,
    started,
    submit,
    volume_of_drilled,
)
from harness import failure
from intents import box, cube, cylinder, entry, steps, with_value
from messages_api import call
from volumes import end_cap

TOO_ROUND = steps(cube(20), entry("fillet", radius=11))
TWO_CUBES = steps(cube(10), cube(10, x=20))
QUESTION = call("ask_user", question="Which size?\x1b[2J")


def tool_names(request):
    return [tool["name"] for tool in request["tools"]]


def test_a_first_time_pass(design, client, tmp_path):
    done = design(SENTENCE, script=[submit(drilled(), "The hole runs along z."), PASS])
    folder, wanted = done.folder, pytest.approx(volume_of_drilled())
    assert (folder.path.parent, folder.names) == (tmp_path / "output", RECORDS | PART)
    assert (folder.text("prompt.txt"), folder.json("intent.json")) == (SENTENCE + "\n", drilled())
    assert build123d.import_step(folder.path / "part.step").volume == wanted
    assert runpy.run_path(str(folder.path / "code.py"))["part"].volume == wanted
    assert "import NXOpen" in folder.text("part_nx.py")
    expected = {
        "format_version": 1,
        "outcome": "done",
        "rounds": 1,
        "model": "claude-opus-5-5",
        "prompts": {"planner": "planner.v3.md", "evaluator": "evaluator.v2.md"},
        "assumptions": ["The hole runs along z."],
        "tokens": {"input": 2000, "cache_write": 400, "cache_read": 60, "output": 8, "total": 2468},
    }
    assert {name: folder.status[name] for name in expected} == expected
    assert (folder.status["part"]["passed"], folder.status["part"]["volume_mm3"]) == (True, wanted)
    assert "Assumed: The hole runs along z." in done.stderr

    planning, judging = done.requests
    assert (last_said(planning), tool_names(planning)) == (
        {"request": SENTENCE},
        ["submit_intent", "refuse"],
    )
    held_to = planning["tools"][0]["input_schema"]["properties"]["intent"]["properties"]
    kinds = client.get_intent_schema()["properties"]["steps"]["items"]["anyOf"]
    offered = [each for each in kinds if each["properties"]["kind"]["const"] != "import"]
    assert held_to["steps"]["items"]["anyOf"] == offered
    evidence = last_said(judging)
    assert (evidence["request"], evidence["intent"]) == (SENTENCE, drilled())
    assert evidence["report"]["volume_mm3"] == wanted
    shown = judging["messages"][0]["content"]
    for view, caption, image in zip(VIEWS, shown[:8:2], shown[1::2], strict=True):
        assert caption["text"] == f"The {view} view:"
        saved = (folder.path / f"renders/{view}.png").read_bytes()
        assert b64decode(image["source"]["data"]) == saved


def test_a_rejection_is_mended_from_its_limit(design, server):
    def mend(request):
        assert request["messages"][-1]["content"][0]["is_error"]
        (fault,) = last_said(request)["violations"]
        return submit(with_value(TOO_ROUND, fault["parameter"], fault["limit"]))

    done = design("a 20 mm cube, as round as can be", script=[submit(TOO_ROUND), mend, PASS])
    refused = failure(server.part, TOO_ROUND)
    assert last_said(done.requests[1])["rejected"].startswith(refused.message)
    assert done.folder.json("intent.json")["steps"][1]["params"]["radius"] == 10
    assert done.folder.status["part"]["volume_mm3"] == pytest.approx(4000 / 3 * pi)


def test_a_missed_expectation_goes_back_to_the_planner(design):
    stated = {"expect": {"size_mm": [50, 50, 50], "hole_count": 1}}
    script = [submit(drilled(size=45) | stated), submit(drilled() | stated), PASS]
    done = design(SENTENCE, script=script)
    assert done.requests[1]["messages"][-1]["content"][0]["is_error"]
    faults = last_said(done.requests[1])["violations"]
    assert {fault["reason"] for fault in faults} == {"EXPECTATION_NOT_MET"}
    assert done.folder.status["part"]["round"] == 2

    # A new value makes another part, which the first one's sizes must not hold back.
    larger = design("--from", done.folder.path, "--set=size=60").folder
    assert larger.status["part"]["volume_mm3"] == pytest.approx(volume_of_drilled(size=60))
    assert "expect" not in larger.json("intent.json")


def test_a_hollow_part_is_judged_with_a_section(design, client):
    cup = steps(cylinder(40, 30, y=7), entry("shell", thickness=2, open_face="top"))
    done = design("a cup", script=[submit(cup), PASS])
    *_, caption, image, _ = done.requests[1]["messages"][0]["content"]
    (wanted,) = client.build_part(cup, views=[{"section": "xz", "offset": 7}]).files
    assert caption["text"] == "The section-xz view:"
    assert b64decode(image["source"]["data"]) == wanted.data
    assert (done.folder.path / "renders/section-1.png").read_bytes() == wanted.data


def test_an_earlier_rounds_section_is_not_left_in_the_folder(design):
    tray = steps(box(40, 30, 10), entry("shell", thickness=2, open_face="top"))
    done = design(SENTENCE, script=[submit(tray), critique(0), submit(drilled()), PASS])
    assert [len(request["messages"][0]["content"]) for request in done.requests[1::2]] == [11, 9]
    assert done.folder.names == RECORDS | PART


def test_a_critique_is_acted_on(design):
    def mend(request):
        (issue,) = last_said(request)["critique"]["issues"]
        assert issue["problem"] == "The hole is 40 mm across."
        return submit(drilled(bore=float(issue["fix"].removeprefix("Make it "))))

    script = [submit(drilled(bore=40)), critique(5, "The hole is 40 mm across."), mend, PASS]
    done = design(SENTENCE, script=script)
    assert done.folder.status["part"]["round"] == 2
    step = build123d.import_step(done.folder.path / "part.step")
    assert step.volume == pytest.approx(volume_of_drilled())
    assert len(done.requests[3]["messages"]) == 1


def test_a_warning_goes_back_as_it_is_and_then_to_the_evaluator(design, server):
    done = design("two cubes", script=[submit(TWO_CUBES), submit(TWO_CUBES), PASS])
    (sent,) = server.part(TWO_CUBES).warnings
    as_it_is = [{"reason": "SEVERAL_SOLIDS", "parameter": sent.parameter, "message": sent.message}]
    assert [last_said(request)["warnings"] for request in done.requests[1:]] == [as_it_is] * 2
    assert done.folder.status["part"]["warnings"] == as_it_is


def test_a_name_that_the_pictures_cannot_draw_costs_no_round(design):
    status = design(SENTENCE, script=[submit(drilled() | {"name": "立方体"}), PASS]).folder.status
    assert (status["rounds"], status["part"]["passed"]) == (1, True)
    assert [each["reason"] for each in status["part"]["warnings"]] == ["NAME_NOT_DRAWN"]


def test_a_warning_in_the_last_round_is_judged(design):
    done = design("two cubes", "--max-iter=1", script=[submit(TWO_CUBES), PASS])
    assert done.folder.status["part"]["passed"]


def test_the_best_part_is_kept_when_none_passes(design):
    script = [submit(drilled(40)), critique(3), submit(drilled(21), "Second."), critique(8)]
    script += [submit(drilled(5), "Third."), critique(4)]
    folder = design(SENTENCE, script=script, code=14).folder
    assert folder.names == RECORDS | PART | {"error.json"}
    assert (folder.error["reason"], folder.status["rounds"]) == ("MAX_ITER", 3)
    kept = folder.status["part"]
    assert (kept["round"], kept["passed"], kept["score"]) == (2, False, 8)
    assert (folder.json("intent.json"), folder.status["assumptions"]) == (drilled(21), ["Second."])
    step = build123d.import_step(folder.path / "part.step")
    assert step.volume == pytest.approx(volume_of_drilled(21))


def test_a_later_rejection_does_not_replace_the_part(design):
    script = [submit(drilled(40)), critique(0), submit(drilled(-1))]
    folder = design(SENTENCE, "--max-iter", 2, script=script, code=14).folder
    assert folder.json("intent.json") == drilled(40)


def test_a_run_in_which_nothing_builds_is_refused(design):
    folder = design(SENTENCE, script=[submit(drilled(size=-n)) for n in (1, 2, 3)], code=11).folder
    assert folder.names == RECORDS | {"intent.json", "error.json"}
    assert (folder.error["reason"], folder.status["part"]) == ("OUT_OF_RANGE", None)
    assert folder.error["violations"][0]["value"] == -3


def test_the_planner_may_refuse(design):
    folder = design("a poem", script=[call("refuse", reason="That is no part.")], code=11).folder
    assert (folder.error["reason"], folder.error["message"]) == (
        "PLANNER_REFUSED",
        "That is no part.",
    )


def test_the_planner_can_use_strap_sections(design):
    outline = {"profile": "Y", "arm_mm": 22, "loops": "outer"}
    cap = steps(
        entry("section", "outside", grow=2.2, **outline),
        entry("section", "inside", grow=0.2, offset=2, **outline),
        entry("extrude", profile="outside", distance=17),
        entry("extrude", profile="inside", distance=15, op="cut"),
    )
    done = design("a cap for a Y member", script=[submit(cap), PASS])
    assert '"name":"arm_mm"' in done.requests[0]["system"][1]["text"]
    assert done.folder.status["part"]["volume_mm3"] == pytest.approx(end_cap(15, 22, 0.2, 2))


def test_a_part_that_nx_cannot_express_has_no_journal_not_even_an_older_one(design):
    ends = entry("circle", "a", diameter=20), entry("rectangle", "b", width=9, height=9, offset=20)
    funnel = steps(*ends, entry("loft", sections=["a", "b"]))
    done = design("a funnel", script=[submit(drilled()), critique(0), submit(funnel), PASS])
    assert done.folder.names == RECORDS | PART - {"part_nx.py"}
    assert "steps[0]" in done.folder.status["part"]["why_no_journal"]
    assert "There is no part_nx.py" in done.stderr


def test_a_part_that_build123d_cannot_make_has_no_script_not_even_an_older_one(design):
    ball = steps(entry("box", length=20, width=20, height=20), entry("fillet", radius=10))
    done = design("a ball", script=[submit(drilled()), critique(0), submit(ball), PASS])
    assert done.folder.names == RECORDS | PART - {"code.py"}
    assert "steps[1]" in done.folder.status["part"]["why_no_script"]
    assert "There is no code.py" in done.stderr


@pytest.fixture
def at_a_terminal(server, tmp_path):
    def run(*arguments, script, typed=b""):
        ours, theirs = pty.openpty()
        streams = {"stdin": theirs, "stderr": theirs}
        with started(server.endpoint, tmp_path, arguments, script, **streams) as running:
            os.write(ours, typed)
            running.finish(0)
        running.screen = os.read(ours, 2**16).decode()
        os.close(ours)
        os.close(theirs)
        return running

    return run


def test_at_a_terminal_it_asks_one_question(at_a_terminal):
    script = [QUESTION, QUESTION, submit(drilled()), PASS]
    done = at_a_terminal("a cube with a hole", script=script, typed=b"50 mm\nunread\n")
    assert last_said(done.requests[1]) == {"answer": "50 mm"}
    assert "record it as an assumption" in last_said(done.requests[2])["note"]
    assert (done.screen.count("Which size?"), "\x1b" in done.screen) == (1, False)
    assert "Answered: 50 mm" in last_said(done.requests[3])["request"]
    assert "Answered: 50 mm" in done.folder.text("prompt.txt")


@pytest.mark.parametrize("typed", [b"\n", b"\x04"])
def test_no_answer_leaves_it_to_the_planner(at_a_terminal, typed):
    done = at_a_terminal("a cube", script=[QUESTION, submit(drilled()), PASS], typed=typed)
    assert "record it as an assumption" in last_said(done.requests[1])["note"]


def test_no_ask_offers_no_question(at_a_terminal):
    done = at_a_terminal("a cube", "--no-ask", script=[submit(drilled()), PASS])
    assert "ask_user" not in tool_names(done.requests[0])


def test_a_models_words_stay_text(design, tmp_path):
    code = f"__import__('pathlib').Path({str(tmp_path / 'ran')!r}).touch()"
    words = f'../../up"""\n{code}\n"""\u2028\x1b[31m'
    script = [
        submit(drilled() | {"extras": code}),
        submit(drilled(size=code)),
        submit(drilled() | {"name": words[:9], "description": words}, words),
        PASS,
    ]
    done = design("../" + SENTENCE, script=script)
    assert "extras" in json.dumps(last_said(done.requests[1])["faults"])
    runpy.run_path(str(done.folder.path / "code.py"))
    assert [path.name for path in tmp_path.iterdir()] == ["output"]
    assert (done.folder.names, done.folder.status["assumptions"]) == (RECORDS | PART, [words])
    assert "\x1b" not in done.stderr

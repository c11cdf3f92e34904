"""mechc-design when the model, its API or the service fails, and when it is interrupted."""

import json
import resource
import signal
import threading

import build123d
import pytest
from design_runs import (
    PART,
    PASS,
    RECORDS,
    SENTENCE,
    Folder,
    critique,
    drilled,
    last_said,
    started,
    submit,
    volume_of_drilled,
)
from intents import box, cube, dimpled_plate, entry, hole, steps
from messages_api import (
    KEY,
    THINKING,
    Raw,
    call,
    error,
    message,
    tool_use,
    words,
)
from relay import go_between

GOOD = submit(drilled())
AT_ONCE = {"retry_after_ms": "1"}
DEEP = json.loads("[" * 200 + "]" * 200)


def grid_plate(holes_per_side):
    size, first = 10 * holes_per_side, 5 - 5 * holes_per_side
    return steps(
        box(size, size, 5),
        hole(5, id="hole", x=first, y=first),
        entry("pattern", "row", of="hole", count=holes_per_side, spacing=10),
        entry("pattern", of="row", count=holes_per_side, spacing=10, axis="y"),
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(message(THINKING, words("Here is a cube.")), message(), id="words, nothing"),
        pytest.param(message(THINKING), message(words(" \n")), id="thinking, a blank"),
        pytest.param(
            call("run_python", code="print(1)"),
            message(words(""), tool_use("refuse", reason="a"), tool_use("refuse", reason="b")),
            id="no such tool, two calls",
        ),
        pytest.param(
            Raw(200, "<html>Welcome</html>", {"content-type": "text/html"}),
            Raw(200, json.dumps(GOOD)[:90]),
            id="a page, half of the JSON",
        ),
        pytest.param(
            Raw(200, '{"content": null}'),
            message({"type": "tool_use", "id": "a", "name": "submit_intent", "input": "{}"}),
            id="no content, input as text",
        ),
        pytest.param(
            submit(drilled(size=float("nan"))),
            submit(drilled() | {"name": "\ud800"}),
            id="NaN, half a character",
        ),
        pytest.param(
            submit(steps(cube(9), entry("fillet", radius=1, edges=DEEP))),
            Raw(200, "[" * 100_000),
            id="deep, deeper",
        ),
    ],
)
def test_malformed_replies_cost_no_round(design, first, second):
    folder = design(SENTENCE, "--max-iter=1", script=[first, second, GOOD, PASS]).folder
    assert (len(folder.events("bad_reply")), folder.json("intent.json")) == (2, drilled())


def test_the_planner_is_told_where_it_left_the_schema(design):
    slips = steps(cube(9, colour="red"), entry("blob"), entry("sphere"), entry("fillet"))
    script = [
        submit(slips),
        submit(json.dumps(drilled() | {"description": "a" * 9000})),
        GOOD,
        PASS,
    ]
    done = design(SENTENCE, script=script)
    first, second = (last_said(request)["faults"] for request in done.requests[1:3])
    assert [fault.split()[0].rstrip(":") for fault in first] == [
        "intent.steps[0].params",
        "intent.steps[1]",
        "intent.steps[2].params",
        "intent.steps[3].params",
    ]
    for fault, named in zip(first, ["colour", "box", "radius, diameter", "radius"], strict=True):
        assert named in fault
    assert second[0].endswith("is not of type 'object'")
    assert len(second[0]) < 600


def test_the_planner_is_offered_only_steps(design):
    done = design(SENTENCE, script=[submit({"features": [cube(9)]}), GOOD, PASS])
    offered = json.dumps(done.requests[0]["tools"][0]["input_schema"])
    assert "features" not in offered
    faults = sorted(last_said(done.requests[1])["faults"])
    assert faults == [
        "intent: 'steps' is a required property",
        "intent: Additional properties are not allowed ('features' was unexpected)",
    ]


def test_a_fault_in_a_param_of_several_forms_is_told_for_the_form_that_was_meant(design):
    slips = steps(
        entry("circle", radius=1, plane="zx"),
        entry("circle", radius=1, plane={"origin": [0, 0, 0]}),
        cube(9, rotate=[{"axis": "up", "angle_deg": 90}]),
        entry("fillet", radius=1, edges=["top", "sharp"]),
        entry("fillet", radius=1, edges={"near": [1, 2]}),
    )
    done = design(SENTENCE, script=[submit(slips), GOOD, PASS])
    faults = dict(fault.split(": ", 1) for fault in last_said(done.requests[1])["faults"])
    expected = {
        "intent.sketches[0].params.plane": "'xy', 'xz', 'yz'",
        "intent.sketches[1].params.plane": "'normal' is a required",
        "intent.steps[0].params.rotate[0].axis": "'+z'",
        "intent.steps[1].params.edges[1]": "'convex'",
        "intent.steps[2].params.edges.near": "too short",
    }
    assert list(faults) == list(expected)
    for path, words_in_it in expected.items():
        assert words_in_it in faults[path]


def test_the_evaluator_is_held_to_its_schema_too(design):
    script = [GOOD, call("critique_part", score=5, issues=[]), message(words("PASS")), PASS]
    assert design(SENTENCE, script=script).folder.status["rounds"] == 1


def test_a_cut_off_reply_is_never_built(design):
    half = message(tool_use("submit_intent", intent=steps(cube(50))), stop_reason="max_tokens")
    done = design(SENTENCE, script=[half, GOOD, PASS])
    first, second, _ = done.requests
    assert second == first | {"max_tokens": 2 * first["max_tokens"]}
    assert [line["round"] for line in done.folder.events("built")] == [1]
    assert done.folder.status["tokens"]["total"] == 3 * 1234


def test_three_bad_replies_end_the_planning(design):
    script = [message(words("Hm.")), message(stop_reason="max_tokens"), Raw(200, "")]
    folder = design(SENTENCE, script=script, code=10).folder
    assert (folder.names, folder.error["reason"]) == (RECORDS | {"error.json"}, "BAD_REPLIES")


def test_the_model_may_refuse(design):
    folder = design(SENTENCE, script=[message(stop_reason="refusal")], code=11).folder
    assert folder.error["reason"] == "MODEL_REFUSED"


def test_429_529_and_a_dropped_connection_are_retried(design):
    busy, overloaded = (
        error(429, "rate_limit_error", retry_after="1"),
        error(529, "overloaded_error"),
    )
    done = design(SENTENCE, script=[busy, overloaded, GOOD, "drop", PASS])
    assert done.requests[0] == done.requests[1] == done.requests[2]
    assert [line["http_status"] for line in done.folder.events("http_error")] == [429, 529, None]
    assert done.folder.status["tokens"]["total"] == 2 * 1234


@pytest.mark.parametrize(
    "script",
    [
        [error(529, "overloaded_error", **AT_ONCE)] * 5,
        [error(429, "rate_limit_error", retry_after="86400")],
        [error(429, "rate_limit_error", retry_after="86400.0")],
        [error(429, "rate_limit_error", retry_after="Fri, 01 Jan 2100 00:00:00 GMT")],
        [error(429, "rate_limit_error", retry_after_ms="86400000")],
        [error(401, "authentication_error", f"{KEY} is not a key")],
    ],
    ids=[
        "529 every time",
        "429 for a day",
        "a decimal",
        "a date",
        "in ms",
        "401 that repeats the key",
    ],
)
def test_an_api_that_keeps_failing_ends_the_planning(design, script):
    failed = design(SENTENCE, script=script, code=10).folder.error
    assert (failed["reason"], failed["http_status"]) == ("MODEL_ERROR", script[0].status)


def test_a_part_is_kept_if_the_api_then_fails(design):
    script = [GOOD, *[error(429, "rate_limit_error", **AT_ONCE)] * 2]
    folder = design(SENTENCE, "--retries=1", script=script, code=14).folder
    assert (folder.names > PART, folder.status["part"]["passed"]) == (True, None)


def test_the_key_is_not_written_whoever_says_it(design):
    script = [submit(drilled() | {"name": KEY, "description": KEY}, KEY), PASS]
    done = design(f"{KEY} {SENTENCE}", script=script)
    assert done.folder.text("prompt.txt") == f"[key] {SENTENCE}\n"
    assert KEY not in json.dumps(done.requests)


def test_a_spent_budget_keeps_the_best_part(design):
    script = [submit(drilled(21)), critique(8), submit(drilled(30))]
    done = design(SENTENCE, "--token-budget=4000", script=script, code=14)
    assert [request["max_tokens"] for request in done.requests] == [4000, 2766, 1532]
    folder = done.folder
    assert (folder.error["reason"], folder.status["tokens"]["total"]) == ("BUDGET_SPENT", 3702)
    assert folder.json("intent.json") == drilled(21)


def test_a_budget_that_is_spent_with_no_part_fails_the_planning(design):
    script = [message(stop_reason="max_tokens")]
    folder = design(SENTENCE, "--token-budget=2000", script=script, code=10).folder
    assert folder.error["reason"] == "BUDGET_SPENT"


def test_a_silent_model_times_out(design):
    done = design(SENTENCE, "--model-timeout=2", script=["silence"], code=13)
    assert (done.folder.error["reason"], len(done.requests)) == ("MODEL_TIMED_OUT", 1)


@pytest.mark.parametrize(
    "too_large",
    [[submit(grid_plate(12)), PASS], [submit(drilled(), *["a" * 2000] * 50)]],
    ids=["a part's file", "the trace"],
)
def test_a_full_disk_leaves_one_whole_part(server, tmp_path, too_large):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (90_000, 90_000))

    def no_bytecode(_):
        """Python would leave a compiled module cut short, and every later test would read it."""
        return {"PYTHONDONTWRITEBYTECODE": "1"}

    script = [submit(drilled(21)), critique(3), *too_large]
    with started(
        server.endpoint, tmp_path, [SENTENCE], script, no_bytecode, preexec_fn=small_disk
    ) as running:
        folder = running.finish(1).folder
    assert "File too large" in folder.error["message"]
    assert (folder.names, folder.json("intent.json")) == (
        RECORDS | PART | {"error.json"},
        drilled(21),
    )
    step = build123d.import_step(folder.path / "part.step")
    assert step.volume == pytest.approx(volume_of_drilled(21))
    assert "The part of round 1 is kept." in running.stderr


@pytest.mark.parametrize("dead_endpoint", ["refused"], indirect=True)
def test_nothing_listens(design, dead_endpoint):
    done = design(SENTENCE, endpoint=dead_endpoint, code=12)
    assert "./dev serve" in done.folder.error["message"]
    done = design(SENTENCE, "--retries=0", f"--base-url=http://{dead_endpoint}", code=10)
    assert done.folder.error["reason"] == "MODEL_UNREACHABLE"


@pytest.mark.parametrize(
    ("flag", "code", "reason"),
    [("--workers=0", 12, "NO_WORKER"), ("--job-timeout=0.5", 13, "JOB_TOO_LONG")],
)
def test_a_build_that_fails(design, start_server, flag, code, reason):
    with start_server(flag) as server:
        script = [submit(dimpled_plate())]
        folder = design(SENTENCE, script=script, endpoint=server.endpoint, code=code).folder
    assert (folder.error["reason"], folder.json("intent.json")) == (reason, dimpled_plate())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupt_leaves_a_folder_to_go_on_from(design, server, tmp_path, number):
    script = [submit(drilled(21)), critique(8), "silence"]
    with started(server.endpoint, tmp_path, [SENTENCE], script) as running:
        assert running.api.is_holding.wait(60)
        running.process.send_signal(number)
        running.finish(-number if number == signal.SIGKILL else 128 + number)
    if number == signal.SIGKILL:
        folder = Folder(*(tmp_path / "output").iterdir())
        assert (folder.status["outcome"], folder.names) == ("running", RECORDS | PART)
    else:
        folder = running.folder
        assert (folder.error["reason"], folder.names > PART) == (number.name, True)
        assert "Traceback" not in running.stderr
    assert folder.status["tokens"]["total"] == 2 * 1234
    step = build123d.import_step(folder.path / "part.step")
    assert step.volume == pytest.approx(volume_of_drilled(21))
    mended = design("--from", folder.path, "--set", "bore=20").folder
    assert mended.status["part"]["volume_mm3"] == pytest.approx(volume_of_drilled())


def test_an_interrupt_does_not_wait_for_a_build(server, tmp_path):
    is_building, is_over = threading.Event(), threading.Event()

    def hold(reply, _):
        if reply.DESCRIPTOR.name == "BuildPartResponse":
            is_building.set()
            is_over.wait(300)

    with (
        go_between(server, hold) as slow,
        started(slow.endpoint, tmp_path, [SENTENCE, "--timeout=300"], [GOOD]) as running,
    ):
        try:
            assert is_building.wait(60)
            running.process.send_signal(signal.SIGINT)
            running.finish(130)
        finally:
            is_over.set()
    assert running.folder.names == RECORDS | {"intent.json", "error.json"}
    assert running.folder.status["outcome"] == "interrupted"

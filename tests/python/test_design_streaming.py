"""mechc-design when a streamed reply breaks, stalls, is malformed or is a refusal."""

import json

import pytest
from design_runs import PASS, SENTENCE, drilled, submit
from messages_api import KEY, THINKING, Raw, Streamed, error, error_event, message, words

GOOD = submit(drilled())
WHOLE, STARTED = 1234, 1231  # A reply that has only started has one token of output.


def broken(*last, then="end"):
    """The stream stops in the middle of the tool's input."""
    return Streamed(GOOD, lambda events: [*events[:-5], *last], then)


@pytest.mark.parametrize(
    "first",
    [broken(error_event("overloaded_error")), broken(then="drop"), broken()],
    ids=["an error event", "a dropped connection", "an early end"],
)
def test_a_broken_stream_is_counted_and_retried(design, first):
    done = design(SENTENCE, script=[first, GOOD, PASS])
    folder = done.folder
    assert done.requests[0] == done.requests[1]
    assert (len(folder.events("http_error")), folder.events("bad_reply")) == (1, [])
    assert folder.status["tokens"]["total"] == STARTED + 2 * WHOLE
    assert folder.json("intent.json") == drilled()


def test_broken_streams_and_failed_requests_share_the_retries(design):
    busy = error(529, "overloaded_error", retry_after_ms="1")
    script = [busy, broken(then="drop"), busy, broken(error_event("overloaded_error", "Busy"))]
    failed = design(SENTENCE, "--retries=3", script=script, code=10).folder.error
    assert failed["message"] == "the model's API broke off its reply: Busy"
    script = [broken(then="drop"), busy]
    assert (
        design(SENTENCE, "--retries=1", script=script, code=10).folder.error["http_status"] == 529
    )


def test_an_error_that_will_not_pass_is_not_retried(design):
    script = [broken(error_event("permission_error", f"{KEY} may not"))]
    failed = design(SENTENCE, script=script, code=10).folder.error
    assert (failed["reason"], failed["message"].endswith("[key] may not")) == ("MODEL_ERROR", True)


def test_retries_keep_to_the_budget(design):
    done = design(SENTENCE, "--token-budget=3000", script=[broken()] * 2, code=10)
    assert [request["max_tokens"] for request in done.requests] == [3000, 3000 - STARTED]
    assert done.folder.error["reason"] == "BUDGET_SPENT"


@pytest.mark.parametrize("then", ["silence", "pings"])
def test_a_reply_that_never_ends_times_out(design, then):
    folder = design(SENTENCE, "--model-timeout=2", script=[broken(then=then)], code=13).folder
    assert (folder.error["reason"], folder.status["tokens"]["total"]) == (
        "MODEL_TIMED_OUT",
        STARTED,
    )


@pytest.mark.parametrize("dead_endpoint", ["silent"], indirect=True)
def test_connecting_does_not_wait_for_the_models_timeout(design, dead_endpoint):
    flags = f"--base-url=https://{dead_endpoint}", "--retries=1", "--model-timeout=100000"
    folder = design(SENTENCE, *flags, code=10).folder
    assert (folder.error["reason"], len(folder.events("http_error"))) == ("MODEL_UNREACHABLE", 2)


def test_half_of_an_input_is_a_bad_reply_and_is_counted(design):
    unclosed = Streamed(GOOD, lambda events: [*events[:-4], *events[-3:]])
    no_block = Streamed(GOOD, lambda events: [e for e in events if "content_block" not in e])
    folder = design(SENTENCE, script=[unclosed, no_block, GOOD, PASS]).folder
    assert (len(folder.events("bad_reply")), folder.status["rounds"]) == (2, 1)
    assert folder.status["tokens"]["total"] == STARTED + 3 * WHOLE


def test_malformed_events_are_bad_replies(design):
    garbled = Raw(200, "event: message_start\ndata: {\n\n", {"content-type": "text/event-stream"})
    script = [garbled, Streamed(GOOD, lambda events: events[1:]), Raw(200, json.dumps(GOOD))]
    assert design(SENTENCE, script=script, code=10).folder.error["reason"] == "BAD_REPLIES"


def test_an_input_that_is_cut_off_gets_more_tokens(design):
    cut = Streamed(GOOD | {"stop_reason": "max_tokens"}, lambda events: events[:-5] + events[-3:])
    first, second, _ = design(SENTENCE, script=[cut, GOOD, PASS]).requests
    assert second["max_tokens"] == 2 * first["max_tokens"]


def test_thinking_and_text_go_back_as_they_came(design):
    thought = THINKING | {"thinking": "A cube first, and then its hole."}
    done = design(SENTENCE, script=[message(thought, words("Here is a cube.")), GOOD, PASS])
    thinking, text = done.requests[1]["messages"][1]["content"]
    assert (thinking["thinking"], text) == (thought["thinking"], words("Here is a cube."))


@pytest.mark.parametrize(
    ("details", "said", "why"),
    [
        ({"category": "cyber", "explanation": f"Not {KEY}."}, "So", " (cyber): Not [key]."),
        ({"category": None, "explanation": None}, "I will not.", ": I will not."),
        ({"category": 7, "explanation": ["no"]}, "", ""),
    ],
)
def test_a_refusal_says_why(design, details, said, why):
    refusal = message(words(said), stop_reason="refusal")
    done = design(
        SENTENCE, script=[refusal | {"stop_details": {"type": "refusal"} | details}], code=11
    )
    failed = done.folder.error
    assert failed["message"] == f"the model refused the request{why}"
    assert failed["message"] in done.stderr
    assert failed["category"] == ("cyber" if "cyber" in why else None)

"""What mechc-design reads: its arguments, its environment, `.env` and an earlier run."""

import json
import shutil
from pathlib import Path

import build123d
import pytest
from design_runs import (
    PART,
    PASS,
    RECORDS,
    SENTENCE,
    drilled,
    last_said,
    submit,
    volume_of_drilled,
)
from intents import cube, hole, intent, on, steps
from messages_api import KEY

SCRIPT = [submit(drilled()), PASS]
NO_MODEL = {"ANTHROPIC_API_KEY": None, "ANTHROPIC_BASE_URL": None}


@pytest.fixture
def earlier(tmp_path):
    """As format version 1 was released, less the files that a later run makes anew."""
    return shutil.copytree(Path(__file__).with_name("stored_run_v1"), tmp_path / "earlier")


def stored(bore=20, size=50):
    """Returns the stored run's Intent, which has features and modifiers."""
    sizes = {"size": size, "bore": bore}
    return intent(cube("size"), hole("bore"), parameters=sizes, name="drilled-cube")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("form", [stored, drilled], ids=["as features", "as steps"])
def test_a_sentence_refines_an_earlier_run_into_a_new_folder(design, earlier, form):
    before = contents(earlier)
    done = design("--from", earlier, "make the hole 25 mm", script=[submit(form(25)), PASS])
    assert last_said(done.requests[0]) == {
        "request": "make the hole 25 mm",
        "earlier": {
            "request": SENTENCE,
            "assumptions": ["The hole runs along z."],
            "intent": stored(),
        },
    }
    whole = f"{SENTENCE}\nmake the hole 25 mm"
    assert last_said(done.requests[1])["request"] == done.folder.text("prompt.txt").strip() == whole
    assert done.folder.status["part"]["volume_mm3"] == pytest.approx(volume_of_drilled(25))
    assert (done.folder.status["earlier_run"], contents(earlier)) == ("earlier", before)


def test_set_needs_no_model_and_its_values_last(design, earlier):
    first = design("--from", earlier, "--set", "size=60", env=lambda _: NO_MODEL).folder
    assert (first.names, first.json("intent.json")) == (RECORDS | PART, stored(size=60))
    assert (first.status["tokens"]["total"], first.status["model"]) == (0, None)
    second = design("--from", first.path, "--set", " BORE = 1/2 in", "--out", "a/b").folder
    step = build123d.import_step(second.path / "part.step")
    assert step.volume == pytest.approx(volume_of_drilled(12.7, 60))
    assert second.text("prompt.txt") == f"{SENTENCE}\nSet size to 60\nSet BORE to 1/2 in\n"
    assert second.status["assumptions"] == ["The hole runs along z."]


def test_set_rebuilds_an_intent_that_was_rewritten_in_steps(design, earlier):
    part = steps(cube("size"), *on("lid", cube(2, z=20)), parameters={"size": 5})
    (earlier / "intent.json").write_text(json.dumps(part))
    folder = design("--from", earlier, "--set", "size=10", env=lambda _: NO_MODEL).folder
    assert build123d.import_step(folder.path / "part.step").volume == pytest.approx(1008)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (["sise=60"], "UNKNOWN_PARAMETER"),
        (["spare=2"], "UNUSED_PARAMETER"),
        (["size=-1"], "OUT_OF_RANGE"),
        (["size=nan"], "UNKNOWN_NAME"),
        (["size=60", "Size=70"], "CONFLICT"),
    ],
)
def test_a_bad_value_is_refused(design, earlier, values, reason):
    spare = {"parameters": [*drilled()["parameters"], {"name": "spare", "value": 1}]}
    (earlier / "intent.json").write_text(json.dumps(drilled() | spare))
    folder = design("--from", earlier, *(f"--set={each}" for each in values), code=11).folder
    assert (folder.error["reason"], "part.step" in folder.names) == (reason, False)


def test_code_in_an_earlier_intent_is_refused(design, earlier):
    (earlier / "intent.json").write_text(json.dumps(drilled() | {"extras": "print(1)"}))
    folder = design("--from", earlier, "--set=size=60", code=11).folder
    assert (folder.error["reason"], "code.py" in folder.names) == ("EXTRAS_NOT_RUN", False)


def test_an_earlier_run_as_an_editor_saves_it(design, earlier):
    for path in earlier.iterdir():
        text = path.read_text().replace('"parameters"', '"Parameters "')
        path.write_text(f"\n {text}  \n\n", "utf-8-sig", newline="\r\n")
    folder = design("--from", f"{earlier}/", "--set=size=60").folder
    assert folder.json("intent.json") == stored(size=60)
    assert folder.text("prompt.txt") == f"{SENTENCE}\nSet size to 60\n"


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("status.json", b'{"format_version": 2}', "format_version 2"),
        ("status.json", b'{"format_version": "1"}', "format_version '1'"),
        ("intent.json", None, "intent.json: No such file"),
        ("intent.json", b'{"features": [', "line 1"),
        ("intent.json", b'{"name": "a", "name": "b"}', "given twice"),
        ("intent.json", b'{"feature": []}', "no field 'feature'"),
        ("intent.json", b"[" * 100_000, "cannot be read as JSON"),
        ("intent.json", b" " * (4 * 2**20 + 1), "at most 4194304 bytes"),
        ("prompt.txt", SENTENCE.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_earlier_run_that_cannot_be_read_is_named(design, earlier, name, data, words):
    (earlier / name).unlink()
    if data:
        (earlier / name).write_bytes(data)
    done = design("--from", earlier, "--set=size=60", code=2)
    assert name in done.stderr
    assert words in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([" "], "give one of"),
        (["--from=.", "--set=a=1", "a cube"], "give one of"),
        (["--set=a=1"], "needs --from"),
        (["--from=.", "--set=size"], "NAME=VALUE"),
        (["--from=nowhere", "a cube"], "nowhere is not a run's folder"),
        (["a cube", "--max-iter=0"], "at least 1"),
        (["a cube", "--base-url=127.0.0.1:1"], "must be http"),
        (["a cube", f"--api-key={KEY}"], "--api-key=[key]"),
        (["--from=~nobody-at-all", "a cube"], "is not a run's folder"),
        (["a" * 10_001], "10001 letters"),
        (["caf\udce9"], "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_usage_makes_no_folder(design, tmp_path, arguments, words):
    done = design(*arguments, code=2)
    assert words in done.stderr
    assert (done.stdout, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize("key", [None, f"{KEY}\nmore"])
def test_with_no_usable_key_nothing_is_sent(design, tmp_path, key):
    done = design(SENTENCE, env=lambda _: {"ANTHROPIC_API_KEY": key}, code=1)
    assert "ANTHROPIC_API_KEY" in done.stderr
    assert (done.stdout, list(tmp_path.iterdir())) == ("", [])


def test_a_folder_that_cannot_be_made_costs_no_tokens(design, tmp_path):
    (tmp_path / "taken").touch()
    assert "taken" in design(SENTENCE, "--out=taken", code=1).stderr


def test_dotenv_as_people_save_it_fills_what_the_environment_lacks(design, tmp_path):
    def write(api):
        lines = [f"anthropic_api_key = '{KEY}' ", "", f"export ANTHROPIC_BASE_URL={api.url} # here"]
        lines += ["MECHC_MODEL=another-model", "MECHC_ENDPOINT=127.0.0.1:1"]
        (tmp_path / ".env").write_text("\n".join(lines), "utf-8-sig", newline="\r\n")
        return NO_MODEL

    done = design(*SENTENCE.split(), script=SCRIPT, env=write)
    assert {request["model"] for request in done.requests} == {"another-model"}
    done = design(SENTENCE, "--model=a-third", script=SCRIPT, env=write)
    assert done.requests[0]["model"] == done.folder.status["model"] == "a-third"
    assert len(list((tmp_path / "output").iterdir())) == 2


def test_a_dotenv_cannot_send_away_a_key_that_is_not_its_own(design, tmp_path):
    def write(api):
        (tmp_path / ".env").write_text(f"ANTHROPIC_BASE_URL={api.url}\n")
        return {"ANTHROPIC_BASE_URL": None}

    assert "--base-url" in design(SENTENCE, env=write, code=2).stderr

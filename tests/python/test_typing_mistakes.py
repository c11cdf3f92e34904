"""Every reader of a user's JSON or number names the usual mistakes, in C++ and in Python alike."""

import json
import random
import sys
from pathlib import Path

import mechc as package
import pytest
from harness import ROOT, failure, run
from intents import EXAMPLES, cube, intent
from mechc.design.user_files import read_object

# The caret is not in the file. It marks the place that the message must give.
BROKEN_JSON = [
    ('^```json\n{"a": 1}\n```\n', "a Markdown fence"),
    ('\ufeff^```\r\n{"a": 1}\r\n```', "a Markdown fence"),
    ('Here is the JSON you asked for:\n\n^```json\n{"a": 1}\n```', "a Markdown fence"),
    ('{"a": 1}\n^```', "a Markdown fence"),
    ('^// A beam\n{"a": 1}', "a comment"),
    ('{"a": "http://é", ^/* mm */ "b": 2}', "a comment"),
    ('{\n  "a": 1  ^# mm\n}', "a comment"),
    ('{"a": 1}\n^// The end', "a comment"),
    ('{"a": 1^,5}', "a decimal comma"),
    ('{"a": "1,5 // \\"",\n "b": -0^,25, "c": 1}', "a decimal comma"),
    ('{"a": 2^", "b": 1}', "an inch mark"),
    ('{\n"a": 5/8^"\n}', "an inch mark"),
    ('{"a": [1.5^\u2033]}', "an inch mark"),
    ('{"a": "2^"", "b": 1}', "an inch mark inside text"),
    ('{"a": "A 2^" pipe"}', "an inch mark inside text"),
    ('{"a": 1^,\n}', "a trailing comma"),
    ('{"a": [1, 2^,]}', "a trailing comma"),
    ('{"a": 25^mm}', "a unit after a number"),
    ('{"a": 5^/8}', "a fraction or a product"),
    ("{^'a': 1}", "a single quote"),
    ("{^\u201ca\u201d: 1}", "a curly quote"),
    ('{"a": ^True}', "a word of Python's"),
    ("{^a: 1}", "a name without quotes"),
    ('{"a":^\xa01}', "a no-break or zero-width space"),
    ('{"a": 1}\n\n^This is the part.', "text after the JSON"),
    ('{"a": 1} ^note that', "text after the JSON"),
    ('^Here it is: {"a": 1}', "text before the JSON"),
    *(
        (f'{{"a": [0.5, ^{number}]}}', "a number that JSON does not allow")
        for number in (".5", "-.5", "5.", "+5", "05")
    ),
]


@pytest.fixture
def messages(mechc, tmp_path):
    """What the command line and the Python package each say of a file."""

    def read(text):
        (tmp_path / "bad.json").write_bytes(text.encode())
        result = mechc("part", "bad.json")
        assert result.returncode == 2
        with pytest.raises(ValueError, match=r"bad\.json") as caught:
            read_object(tmp_path / "bad.json")
        return result.stderr, str(caught.value)

    return read


def place_after(before):
    lines = before.removeprefix("\ufeff").split("\n")
    return f"line {len(lines)}, column {len(lines[-1]) + 1}"


@pytest.mark.parametrize(("marked", "cause"), BROKEN_JSON)
def test_broken_json(messages, marked, cause):
    before, after = marked.split("^")
    for message in messages(before + after):
        assert f"{place_after(before)} has {cause};" in message


@pytest.mark.parametrize("text", ["", "\ufeff\r\n"])
def test_an_empty_file(messages, text):
    assert all("it is empty" in message for message in messages(text))


@pytest.mark.parametrize("number", ["NaN", "Infinity", "-Infinity"])
def test_a_number_that_python_writes_but_json_lacks(mechc, number):
    result = mechc("member", "-", input=f'{{"length_mm": {number}}}')
    assert "line 1, column 15 has a number that is not finite" in result.stderr


@pytest.mark.parametrize("text", ['{"a": 1 "b": 2}', '{"a": "# 1,5" "b": 2}', '{"a": [1,5'])
def test_another_fault_is_not_taken_for_one_of_these(messages, text):
    for message in messages(text):
        assert "line 1" in message
        assert " has " not in message


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_mistake_anywhere_in_an_example(messages, name):
    lines = json.dumps(EXAMPLES[name], indent=1).split("\n")
    numbers = [
        i for i, line in enumerate(lines) if '": ' in line and line.rstrip(",")[-1].isdigit()
    ]
    row = random.Random(name).choice(numbers)
    before = "\n".join([*lines[:row], lines[row].rstrip(",")])
    after = "\n".join(lines).removeprefix(before)
    for mistake, cause in [(",5", "a decimal comma"), ('"', "an inch mark"), ("//", "a comment")]:
        for message in messages(before + mistake + after):
            assert f"{place_after(before)} has {cause};" in message


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["section", "y", "wall_mm=1,5"], "decimal comma"),
        (["member", "y", "--length=1,000mm"], "decimal comma"),
        (["member", "y", "--density=1,24"], "decimal comma"),
        (["member", "y", "--length=3'"], "foot mark"),
        (["member", "y", "--length='3'"], "in quotes"),
        (["section", "y", 'spread_deg=90"'], "inch mark"),
        (["section", "y", "--timeout=1,5"], "decimal comma"),
        (["part", ROOT / "examples/flange.json", "--set=bolts=8,0"], "decimal comma"),
        (["section", "y", "--timeout=30x"], "not a time such as"),
        (["section", "y", "--timeout=300h"], "at most 1000000 seconds"),
        (["member", "y", "--length=1½in"], "fraction sign"),
        (["sweep", "--fit=40,5x30"], "decimal comma"),
        (["sweep", "y", "wall_mm=0,8:2:0,2"], "decimal comma"),
        (["sweep", "y", "--top=1,000"], "decimal comma"),
        (["load", "--duration=1,5s"], "decimal comma"),
        (["load", "--rate=1,5"], "decimal comma"),
        (["load", "--mix=section=1,5"], "decimal comma"),
    ],
)
def test_an_argument(mechc, server, words, cause):
    result = mechc("--endpoint", server.endpoint, *words)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize("mark", ['"', "''", "\u201d", "\u2033"])
def test_a_typed_length_takes_any_inch_mark(mechc, server, mark):
    result = mechc("--endpoint", server.endpoint, "member", "y", f"--length=2{mark}", "--json")
    assert json.loads(result.stdout)["member"]["length_mm"] == 50.8


@pytest.mark.parametrize(
    ("program", "argument"),
    [
        ("mechc-server", "--grace-period=1,5"),
        ("mechc-server", "--max-reply-bytes=4,000,000"),
        ("mechc-acceptance", "--timeout=1,5"),
        ("mechc-design", "--timeout=1,5"),
        ("mechc-design", "--token-budget=300,000"),
        ("mechc-mcp", "--timeout=1,5"),
    ],
)
def test_the_other_programs_arguments(programs, program, argument):
    folder = programs if (programs / program).exists() else Path(sys.executable).parent
    result = run(folder / program, argument, input="")
    assert (result.returncode, "decimal comma" in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,5", "decimal comma"),
        ('2"', "inch mark"),
        ("5/8\u201d", "inch mark"),
        ("2'", "foot mark"),
    ],
)
def test_a_number_in_text(mechc, server, client, text, cause):
    for expression in (text, f"2 * (1 + {text})"):
        error = failure(server.part, intent(cube(expression)))
        assert (error.reason, cause in error.message) == ("BAD_EXPRESSION", True), error.message
    section = {"profile": "Y", "params": {"arm_mm": text}}
    assert cause in mechc("section", "-", input=json.dumps(section)).stderr
    for arguments in ([section], ["Y", section["params"]]):
        with pytest.raises(package.ProfileRejected, match=cause):
            client.build_section(*arguments)


@pytest.mark.parametrize("text", ["½ in", "1½ in", "2 * (1 ⅜ in)"])
def test_a_fraction_sign(server, text):
    error = failure(server.part, intent(cube(text)))
    assert (error.reason, "fraction sign" in error.message) == ("BAD_EXPRESSION", True)


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u2009"])
def test_a_typeset_space_is_a_space(client, space):
    part = client.build_part(intent(cube("1 cm + 2 mm ".replace(" ", space))))
    assert part.report.volume_mm3 == pytest.approx(12**3)


@pytest.mark.parametrize("time", ["30s", "5m", "3e1"])
def test_a_timeout_may_have_a_unit(mechc, server, time):
    assert mechc("--endpoint", server.endpoint, "profiles", f"--timeout={time}").returncode == 0


def test_json_text_in_place_of_an_intent(client):
    with pytest.raises(package.IntentRejected, match=r"give the object itself.*a Markdown fence"):
        client.build_part(f"```json\n{json.dumps(intent(cube(1)))}\n```")

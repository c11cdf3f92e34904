"""Runs the installed mechc-design, and reads the folder that it leaves."""

import json
import subprocess
import sys
from contextlib import contextmanager
from math import pi
from pathlib import Path

from harness import environment
from intents import cube, hole, steps
from messages_api import KEY, MessagesApi, call

PROGRAM = Path(sys.executable).with_name("mechc-design")
SENTENCE = "a 50 mm cube with a 20 mm hole through the centre"
RECORDS = {"prompt.txt", "status.json", "trace.jsonl"}
VIEWS = ["front", "side", "top", "iso"]
PART = {"intent.json", "code.py", "part.step", "part_nx.py", *(f"renders/{v}.png" for v in VIEWS)}
PASS = call("pass_part", reason="Every size is as asked.")


def drilled(bore=20, size=50):
    sizes = {"size": size, "bore": bore}
    return steps(cube("size"), hole("bore"), parameters=sizes, name="drilled-cube")


def volume_of_drilled(bore=20, size=50):
    return size**3 - pi / 4 * bore**2 * size


def submit(part, *assumptions):
    return call("submit_intent", intent=part, assumptions=list(assumptions))


def critique(score, problem="The hole is the wrong size."):
    return call("critique_part", score=score, issues=[{"problem": problem, "fix": "Make it 20."}])


def last_said(request):
    """Returns the JSON that ends a request to the model."""
    block = request["messages"][-1]["content"][-1]
    return json.loads(block["content"] if block["type"] == "tool_result" else block["text"])


class Folder:
    def __init__(self, path):
        self.path = path
        files = [each for each in path.rglob("*") if each.is_file()]
        self.names = {str(each.relative_to(path)) for each in files}
        assert not [each for each in files if KEY.encode() in each.read_bytes()]
        assert "not-a-real-key" not in path.name
        self.status = self.json("status.json")
        self.trace = [json.loads(line) for line in self.text("trace.jsonl").splitlines()]
        self.error = self.json("error.json") if "error.json" in self.names else None

    def text(self, name):
        return (self.path / name).read_text()

    def json(self, name):
        return json.loads(self.text(name))

    def events(self, event):
        return [line for line in self.trace if line["event"] == event]


class Design:
    """One running mechc-design, with the mock API that follows its script."""

    def __init__(self, process, api, cwd):
        self.process, self.api, self.cwd = process, api, cwd
        self.requests = api.requests

    def finish(self, code):
        self.stdout, self.stderr = self.process.communicate(timeout=180)
        assert KEY not in f"{self.stdout}{self.stderr}"
        assert self.process.returncode == code, self.stderr
        return self

    @property
    def folder(self):
        (line,) = self.stdout.splitlines()
        folder = Folder(self.cwd / line)
        assert folder.status["exit_code"] == self.process.returncode
        assert (folder.error is None) == (self.process.returncode == 0)
        assert folder.trace[-1]["event"] == "ended"
        return folder


@contextmanager
def started(endpoint, cwd, arguments, script, env=None, program=PROGRAM, **options):
    with MessagesApi(*script) as api:
        variables = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": api.url}
        variables |= {"MECHC_ENDPOINT": endpoint} | (env(api) if env else {})
        piped = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(
            [program, *map(str, arguments)],
            cwd=cwd,
            env=environment(**{name: value for name, value in variables.items() if value}),
            text=True,
            **piped | options,
        ) as process:
            try:
                yield Design(process, api, cwd)
            finally:
                process.kill()

"""mechc completion, with the Tab key pressed in real shells."""

import json
import os
import pty
import re
import select
import subprocess

import pytest
from harness import ALL_PROFILES, environment, flags_in, wait_until
from intents import cube, steps

SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source <(mechc completion bash)"),
    "zsh": (["zsh", "-fi"], "autoload compinit; compinit -Du; source <(mechc completion zsh)"),
    "fish": (["fish", "--no-config", "-i"], "mechc completion fish | source"),
}
# Each line is typed up to its tab. After the tab, "x" shows whether a space was added.
LINES = {
    "pa\tx": ["part", "x"],
    "member --max-s\tx": ["member", "--max-segment", "x"],
    "--timeout 5 member thr\tx": ["--timeout", "5", "member", "three-fin", "x"],
    "section a-f\t": ["section", "a-frame"],
    "section y spr\tx": ["section", "y", "spread_deg=x"],
    "member y --strap pet-19\t": ["member", "y", "--strap", "pet-1910"],
    "part my\tx": ["part", "my part.json", "x"],
    "part my\\ part.json si\tx": ["part", "my part.json", "size=x"],
    "part --view bo\t": ["part", "--view", "bottom"],
    "part --view=bo\t": ["part", "--view=bottom"],
    "part -o out.3\t": ["part", "-o", "out.3mf"],
    "member --request=my\t": ["member", "--request=my part.json"],
    "completion z\t": ["completion", "zsh"],
}


@pytest.fixture
def offered(mechc, server):
    def complete(*words, endpoint=server.endpoint):
        done = mechc("__complete", *words, env={"MECHC_ENDPOINT": endpoint})
        assert (done.returncode, done.stderr) == (0, "")
        return [line.partition("\t")[0] for line in done.stdout.splitlines()[1:]]

    return complete


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_completes(shell, programs, tmp_path):
    (tmp_path / "my part.json").write_text(json.dumps(steps(cube("size"), parameters={"size": 1})))
    command, setup = SHELLS[shell]
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    env = environment(PATH=path, HOME=str(tmp_path), TERM="xterm", EDITOR="", VISUAL="")
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    record = tmp_path / "record"

    def arguments_of(keys):
        """Types a line, and has printf record its words in place of running it."""

        def is_recorded():
            while select.select([ours], [], [], 0)[0]:
                os.read(ours, 1 << 16)
            return record.exists() and record.read_text().endswith("END\n")

        record.unlink(missing_ok=True)
        os.write(ours, f"{keys} END\x01printf >record '%s\\n' \r".encode())
        wait_until(is_recorded)
        return record.read_text().splitlines()[:-1]

    with subprocess.Popen(
        ["setsid", "--ctty", *command], cwd=tmp_path, env=env, **streams
    ) as process:
        try:
            assert arguments_of(f"{setup}\rready") == ["ready"]
            assert {keys: arguments_of(f"mechc {keys}")[1:] for keys in LINES} == LINES
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_every_command_and_flag_of_the_help_is_offered(mechc, offered):
    usage = mechc("--help").stdout.partition("Examples:")[0]
    commands = re.findall(r"(?m)^  ([a-z]+) ", usage.partition("Subcommands:")[2])
    assert "part" in commands
    assert offered("") == commands
    for command in commands:
        own = mechc(command, "--help").stdout.partition("See mechc")[0]
        assert flags_in(" ".join(offered(command, "--"))) == flags_in(usage) | flags_in(own)


def test_every_profile_and_view_that_is_offered_builds(mechc, server, offered):
    profiles = offered("section", "")
    profiles, plain = profiles[: len(ALL_PROFILES)], profiles[len(ALL_PROFILES) :]
    assert plain == ["i", "channel", "angle", "tee", "tube", "pipe", "rod"]
    assert [server.section(name).resolved.profile for name in profiles] == ALL_PROFILES
    views = offered("part", "--view", "")
    assert {"bottom", "-x", "xz"} <= set(views)
    for view in views:
        words = ["--endpoint", server.endpoint, "part", "-", "--json", "--view", view]
        assert mechc(*words, input=json.dumps(steps(cube(1)))).returncode == 0


def test_each_command_is_offered_its_own_formats(offered):
    assert offered("section", "-o", "a.") == ["a.dxf", "a.drawing.svg", "a.svg", "a.png"]
    assert offered("part", "-o", "v1.0/a.s") == ["v1.0/a.step", "v1.0/a.stl"]
    assert offered("sweep", "--output=a.c") == ["--output=a.csv"]


def test_a_name_that_a_shell_would_run_is_not_offered(offered, tmp_path):
    names = dict.fromkeys(["$(touch ran)", "a\nb", "wall"], 1)
    (tmp_path / "a.json").write_text(json.dumps(steps(cube(1), parameters=names)))
    assert offered("part", "a.json", "") == ["wall="]


def test_with_no_server_only_the_catalogue_is_left_out(offered, dead_endpoint):
    assert offered("section", "", endpoint=dead_endpoint) == []
    assert offered("section", "--ana", endpoint=dead_endpoint) == ["--analyze"]


def test_an_unknown_shell_is_wrong_usage(mechc):
    done = mechc("completion", "csh")
    assert (done.returncode, done.stdout) == (2, "")
    assert "bash, zsh, fish" in done.stderr

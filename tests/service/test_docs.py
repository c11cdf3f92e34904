"""The manual says what the built programs say."""

import os
import re
import shutil
import sys

import pytest
from frames import FRAME_EXAMPLES
from harness import ALL_FORMATS, FRAME_FORMATS, ROOT, api, flags_in, run

DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference"


def commands_in(text):
    """Yields each command that runs mechc or writes its input, and the output shown for it."""
    for language, block in re.findall(r"(?s)```(sh|console)\n(.*?)```", text):
        if language == "console":
            command, *shown = block.splitlines()
            yield command.removeprefix("$ "), shown
        else:
            for command in re.findall(r"(?ms)^cat > .*?^EOF$|^mechc [^\n]*", block):
                yield command, []


def test_the_tables_and_the_picture_are_current(programs, tmp_path):
    """If not, run ./dev docs."""
    pages = [
        "docs/reference/profiles.md",
        "docs/reference/kinds.md",
        "examples/README.md",
        "examples/frames/README.md",
    ]
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "docs/reference").mkdir(parents=True)
    (tmp_path / "docs/images").mkdir()
    shutil.copy(DOCS / "bracket.json", tmp_path / "docs")
    for page in pages:
        (tmp_path / page).write_text(re.sub(r"(?m)^\|.*\n", "", (ROOT / page).read_text()))
    result = run(
        sys.executable, ROOT / "tools/update_docs.py", programs / "mechc", tmp_path, timeout=300
    )
    assert (result.returncode, result.stderr) == (0, "")
    for name in (
        *pages,
        *(f"examples/frames/{name}.csv" for name in FRAME_EXAMPLES),
        "docs/images/profiles.svg",
        "docs/images/example.drawing.svg",
        "docs/images/bracket.drawing.svg",
    ):
        assert (tmp_path / name).read_text() == (ROOT / name).read_text()


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "examples/README.md",
        "examples/frames/README.md",
        "docs/tutorial.md",
        "docs/how-to/draw-a-section.md",
        "docs/how-to/edit-in-cad.md",
        "docs/how-to/find-a-beam.md",
        "docs/how-to/print-a-frame.md",
        "docs/reference/composites.md",
        "docs/reference/drawings.md",
        "docs/reference/pieces.md",
        "docs/reference/sketches.md",
        "docs/reference/standard-shapes.md",
        "docs/reference/steps.md",
        "docs/reference/stresses.md",
    ],
)
def test_the_commands_run_and_print_what_is_shown(page, programs, tmp_path):
    """A command may fail only if the page shows its whole message as a rejection."""
    for folder in ("docs", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    commands = list(commands_in((ROOT / page).read_text()))
    assert commands
    for command, shown in commands:
        result = run("bash", "-c", command, env=env, cwd=tmp_path, timeout=300)
        if result.returncode:
            assert (result.returncode, result.stderr.splitlines()) == (3, shown), command
        else:
            assert set(shown) <= {"...", *result.stdout.splitlines()}, command


def test_the_architectures_code_is_in_the_source():
    def squeezed(text):
        return "".join(text.split())

    paths = [*ROOT.glob("core/**/*.cc"), *ROOT.glob("core/**/*.h"), *ROOT.glob("worker/**/*.h")]
    source = squeezed("".join(path.read_text() for path in paths))
    shown = re.findall(r"(?s)```cpp\n(.*?)```", (DOCS / "architecture.md").read_text())
    assert shown
    assert [code for code in shown if squeezed(code) not in source] == []


def test_every_flag_is_documented(programs, mechc):
    def options_of(*command):
        return flags_in(mechc(*command, "--help").stdout.partition("Examples:")[0])

    server_flags = flags_in(run(programs / "mechc-server", "--help").stdout)
    assert flags_in((REFERENCE / "server.md").read_text()) == server_flags
    client_flags = options_of() | options_of("member") | options_of("part") | options_of("frame")
    assert flags_in((REFERENCE / "command-line.md").read_text()) == client_flags
    for command in ("sweep", "load"):
        own_flags = options_of(command) - client_flags
        assert own_flags == flags_in((REFERENCE / f"{command}.md").read_text()) - client_flags
    suite_flags = flags_in(run(programs / "mechc-acceptance", "--help").stdout)
    assert flags_in((REFERENCE / "acceptance.md").read_text()) == suite_flags


def test_every_metric_of_ours_is_documented(server):
    names = {sample.name for sample in server.scrape() if sample.name.startswith("mechc_")}
    assert "mechc_build_info" in names
    assert names <= set(re.findall(r"mechc_\w+", (REFERENCE / "server.md").read_text()))


def test_every_format_is_documented():
    formats = set(
        api.BuildMemberRequest.DESCRIPTOR.fields_by_name["formats"].enum_type.values_by_name
    )
    documented = set(re.findall(r"FORMAT_\w+", (REFERENCE / "files.md").read_text()))
    assert documented == formats - {"FORMAT_UNSPECIFIED"} == {*ALL_FORMATS, *FRAME_FORMATS}


def test_every_alert_is_documented():
    alerts = re.findall(r"alert: (\w+)", (ROOT / "deploy/prometheus/alerts.yml").read_text())
    assert re.findall(r"`(Mechc\w+)`", (DOCS / "how-to/monitor.md").read_text()) == alerts


def test_every_reason_is_documented():
    reasons = re.findall(r'X\(\w+, "(\w+)"\)', (ROOT / "core/rejection/rejection.h").read_text())
    pages = "".join((REFERENCE / f"{name}.md").read_text() for name in ("api", "frames", "parts"))
    assert "OUT_OF_RANGE" in reasons
    assert [reason for reason in reasons if f"`{reason}`" not in pages] == []


def test_every_link_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    for page in (*ROOT.glob("*.md"), *ROOT.glob("examples/**/*.md"), *DOCS.rglob("*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), page
            assert not anchor or anchor in anchors(target), page


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    pages = [page.relative_to(ROOT) for page in DOCS.rglob("*.md")]
    assert [page for page in pages if f"]({page})" not in readme] == []

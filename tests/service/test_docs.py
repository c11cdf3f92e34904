"""The manual says what the built programs say."""

import re
import shutil
import sys

from harness import ALL_FORMATS, ROOT, api, flags_in, run

DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference"


def test_the_tables_and_the_picture_are_current(programs, tmp_path):
    """If not, run ./dev docs."""
    pages = ["docs/reference/profiles.md", "docs/reference/kinds.md", "examples/README.md"]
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
        "docs/images/profiles.svg",
        "docs/images/example.drawing.svg",
        "docs/images/bracket.drawing.svg",
    ):
        assert (tmp_path / name).read_text() == (ROOT / name).read_text()


def test_every_flag_is_documented(programs, mechc):
    server_flags = flags_in(run(programs / "mechc-server", "--help").stdout)
    assert flags_in((REFERENCE / "server.md").read_text()) == server_flags
    client_flags = flags_in(
        "".join(mechc(*command, "--help").stdout for command in ([], ["member"], ["part"]))
    )
    assert flags_in((REFERENCE / "command-line.md").read_text()) == client_flags
    for command in ("sweep", "load"):
        own_flags = flags_in(mechc(command, "--help").stdout) - client_flags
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
    assert documented == formats - {"FORMAT_UNSPECIFIED"} == set(ALL_FORMATS)


def test_every_alert_is_documented():
    alerts = re.findall(r"alert: (\w+)", (ROOT / "deploy/prometheus/alerts.yml").read_text())
    assert re.findall(r"`(Mechc\w+)`", (DOCS / "how-to/deploy.md").read_text()) == alerts


def test_every_reason_is_documented():
    reasons = re.findall(r'return "(\w+)";', (ROOT / "core/rejection/rejection.cc").read_text())
    pages = (REFERENCE / "api.md").read_text() + (REFERENCE / "parts.md").read_text()
    assert "OUT_OF_RANGE" in reasons
    assert [reason for reason in reasons if f"`{reason}`" not in pages] == []


def test_every_link_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}

    for page in (ROOT / "README.md", ROOT / "examples/README.md", *DOCS.rglob("*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), page
            assert not anchor or anchor in anchors(target), page

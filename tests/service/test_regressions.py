"""The acceptance suite must fail a server that is built from source with one fault in it."""

import shutil
from contextlib import contextmanager

import pytest
from harness import ROOT, Server, output_of, run
from regressions import REGRESSIONS


class SourceCopy:
    """It lasts between runs, so that only what has changed is compiled again."""

    def __init__(self, folder, suite):
        self.source, self.build = folder / "source", folder / "build"
        listed = output_of("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0")
        names = {name for name in listed if (ROOT / name).is_file()}
        for copy in list(self.source.rglob("*")):
            if copy.is_file() and str(copy.relative_to(self.source)) not in names:
                copy.unlink()
        for name in names:
            self.restore(name)
        output_of("cmake", "-B", self.build, "-GNinja", "-DMECHC_BUILD_TESTS=OFF", cwd=self.source)
        (self.build / "bin").mkdir(exist_ok=True)
        # Beside the server, which it inspects for E-8.
        self.suite = shutil.copy(suite, self.build / "bin")

    def restore(self, name):
        copy = self.source / name
        if not copy.exists() or copy.read_bytes() != (ROOT / name).read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, copy)

    @contextmanager
    def with_fault(self, regression):
        file = self.source / regression.file
        file.write_text(regression.planted_in(file.read_text()))
        try:
            yield
        finally:
            self.restore(regression.file)

    def verdict(self):
        output_of("ninja", "mechc-server", cwd=self.build, timeout=1800)
        with Server(self.build / "bin/mechc-server", "--metrics-listen=off") as server:
            return run(self.suite, "--endpoint", server.endpoint)


@pytest.fixture(scope="module")
def copy(programs):
    made = SourceCopy(programs.parent / "regressions", programs / "mechc-acceptance")
    untouched = made.verdict()
    assert untouched.returncode == 0, f"it fails with nothing planted:\n{untouched.stdout}"
    return made


@pytest.mark.regressions
@pytest.mark.parametrize("name", REGRESSIONS)
def test_the_suite_catches(copy, name):
    with copy.with_fault(REGRESSIONS[name]):
        result = copy.verdict()
    assert result.returncode == 1, result.stdout + result.stderr
    assert REGRESSIONS[name].symptom in result.stdout


@pytest.mark.parametrize("name", REGRESSIONS)
def test_each_can_still_be_planted(name):
    source = (ROOT / REGRESSIONS[name].file).read_text()
    assert REGRESSIONS[name].planted_in(source) != source

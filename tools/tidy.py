"""Runs clang-tidy on C++ sources, and remembers which of them passed.

Most of clang-tidy's time goes on reading library headers, so the files that the build compiles as
one are also checked as one. Their text is joined, not included, since some checks look only at the
main file.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

# Debian's default, version 14, cannot parse GCC 12's <ranges>.
CLANG_TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parents[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "mechc/clang-tidy")


@dataclass
class Unit:
    """Sources of one folder that are checked together, with the command that compiles them."""

    sources: list[Path]
    compiler: str
    flags: list[str]

    def __str__(self) -> str:
        first, count = self.sources[0].relative_to(ROOT), len(self.sources)
        return f"{first.parent}, {count} files" if count > 1 else str(first)

    def place(self, line: int) -> str:
        """Returns the source and the line in it, for a line of the joined text."""
        for source in self.sources[:-1]:
            length = source.read_text().count("\n") + 1
            if line <= length:
                return f"{source}:{line}"
            line -= length
        return f"{self.sources[-1]}:{line}"


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="latin-1")


def may_have_unused_using(source: Path) -> bool:
    """In joined text, a use in another file would hide an unused using-declaration."""
    text = source.read_text()
    names = re.findall(r"\busing [\w:]+::(\w+);", text)
    return any(not re.search(rf"(?<!::)\b{name}\b", text) for name in names)


def units_of(build: Path, wanted: set[Path]) -> list[Unit]:
    units, left = [], set(wanted)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        members = [file]
        if file.parent.name == "Unity":
            members = list(map(Path, re.findall(r'#include "(.*)"', file.read_text())))
        if sources := [each.resolve() for each in members if each.resolve() in left]:
            left -= set(sources)
            compiler, *flags = shlex.split(entry["command"])
            flags = flags[: flags.index("-o")]
            units.append(Unit(sources, compiler, flags))
            if len(sources) > 1:
                units += [Unit([s], compiler, flags) for s in sources if may_have_unused_using(s)]
    if left:
        sys.exit(f"No target compiles {', '.join(map(str, sorted(left)))}")
    return sorted(units, key=lambda unit: -len(unit.sources))


def findings_in(unit: Unit, version: str) -> str:
    """Returns what clang-tidy says of the unit, or nothing if it passes."""
    config = output_of(CLANG_TIDY, "--dump-config", unit.sources[0], "--")
    text = "\n".join(source.read_text() for source in unit.sources)
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder, "joined.cc")
        joined.write_text(text)
        # The preprocessor gives every header's text, with its comments and its macros.
        headers = output_of(unit.compiler, *unit.flags, "-E", "-P", "-C", "-dD", joined)
        inputs = "\0".join([version, config, *unit.flags, text, headers])
        inputs = inputs.replace(folder, "").replace(str(ROOT), "")
        stamp = PASSED / hashlib.sha256(inputs.encode()).hexdigest()
        if stamp.exists():
            return ""
        command = [CLANG_TIDY, "--quiet", f"--config={config}", str(joined), "--", *unit.flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
        return ""
    said = f"{done.stdout}{done.stderr}{CLANG_TIDY} exited with {done.returncode}\n"
    return re.sub(rf"{re.escape(str(joined))}:(\d+)", lambda at: unit.place(int(at[1])), said)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that has compile_commands.json")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()
    units = units_of(arguments.build, {source.resolve() for source in arguments.sources})
    version = output_of(CLANG_TIDY, "--version")
    PASSED.mkdir(parents=True, exist_ok=True)

    has_findings = False
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        checks = {pool.submit(findings_in, unit, version): unit for unit in units}
        for count, check in enumerate(as_completed(checks), 1):
            print(f"[{count}/{len(units)}] clang-tidy {checks[check]}")
            print(check.result(), end="", flush=True)
            has_findings |= bool(check.result())
    finally:
        pool.shutdown(cancel_futures=True)
    return int(has_findings)


if __name__ == "__main__":
    sys.exit(main())

"""Writes a run's folder. Each file is whole at every moment, and none holds the key."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

from mechc import for_models
from mechc.design.candidate import Candidate, Plan
from mechc.design.environment import Key
from mechc.design.sections import MOST_SECTIONS
from mechc.messages import Json
from mechc.v1 import file_pb2
from mechc.writing import write_whole

FORMAT_VERSION = 1
PART_FILES = {
    file_pb2.FORMAT_BUILD123D: "code.py",
    file_pb2.FORMAT_STEP: "part.step",
    file_pb2.FORMAT_NX_JOURNAL: "part_nx.py",
    file_pb2.FORMAT_PNG: "renders/{view}.png",
}
_SECTION_FILES = [f"renders/section-{i + 1}.png" for i in range(MOST_SECTIONS)]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class RunFolder:
    def __init__(self, parent: Path, title: str, key: Key) -> None:
        self.path = _new_folder(parent, key.hidden_in(title))
        self._key = key
        self._status: Json = {"format_version": FORMAT_VERSION}

    def write_request(self, request: str) -> None:
        self._write({"prompt.txt": self._bytes(request)})

    def write_plan(self, plan: Plan) -> None:
        self._write({"intent.json": self._json(plan.intent)}, assumptions=plan.assumptions)

    def write_part(self, candidate: Candidate) -> None:
        """Writes all the files together, so that a full disk cannot leave a mix of two parts."""
        plan, part = candidate.plan, candidate.part
        files = {PART_FILES[f.format].format(view=Path(f.view).name): f.data for f in part.files}
        files |= {name: f.data for name, f in zip(_SECTION_FILES, candidate.sections, strict=False)}
        files["intent.json"] = self._json(plan.intent)
        self._write(files, assumptions=plan.assumptions, part=candidate.summary())
        refused = [PART_FILES[each] for each in candidate.why_not]
        for name in {*refused, *_SECTION_FILES} - files.keys():
            (self.path / name).unlink(missing_ok=True)

    def update_status(self, **fields: object) -> None:
        self._write({}, **fields)

    def write_error(self, **fields: object) -> None:
        self._write({"error.json": self._json({"format_version": FORMAT_VERSION, **fields})})

    def trace(self, event: str, **fields: object) -> None:
        line = for_models.text({"time": now(), "event": event, **fields})
        # Some readers also end a line at these characters, which JSON does not have to escape.
        line = re.sub("[\x85\u2028\u2029]", lambda found: json.dumps(found[0])[1:-1], line)
        path = self.path / "trace.jsonl"
        end_of_last_line = path.stat().st_size if path.exists() else 0
        try:
            with path.open("ab") as trace:
                trace.write(self._bytes(line))
        except OSError:
            os.truncate(path, end_of_last_line)
            raise

    def _write(self, files: dict[str, bytes], **status: object) -> None:
        if status:
            files = files | {"status.json": self._json(self._status | status)}
        write_whole({self.path / name: data for name, data in files.items()})
        self._status |= status

    def _json(self, value: Json) -> bytes:
        return self._bytes(json.dumps(value, ensure_ascii=False, indent=2))

    def _bytes(self, text: str) -> bytes:
        return f"{self._key.hidden_in(text)}\n".encode(errors="replace")


def _new_folder(parent: Path, title: str) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    slug = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40].strip("-") or "part"
    name = f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%S}__{slug}"
    path, count = parent / name, 1
    while True:
        try:
            path.mkdir()
            return path
        except FileExistsError:
            count += 1
            path = parent / f"{name}__{count}"

"""Writes a run's folder. Each file is whole at every moment, and none holds the key."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

from mechc import for_models
from mechc.design.environment import Key
from mechc.files import write_whole
from mechc.messages import Json
from mechc.results import BuiltPart
from mechc.v1 import file_pb2

FORMAT_VERSION = 1
PART_FILES = {
    file_pb2.FORMAT_BUILD123D: "code.py",
    file_pb2.FORMAT_STEP: "part.step",
    file_pb2.FORMAT_NX_JOURNAL: "part_nx.py",
    file_pb2.FORMAT_PNG: "renders/{view}.png",
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class RunFolder:
    def __init__(self, parent: Path, title: str, key: Key) -> None:
        self.path = _new_folder(parent, key.hidden_in(title))
        self._key = key
        self._status: Json = {"format_version": FORMAT_VERSION}

    def write_request(self, request: str) -> None:
        self._write("prompt.txt", request)

    def write_intent(self, intent: Json) -> None:
        self._write_json("intent.json", intent)

    def write_part(self, part: BuiltPart) -> None:
        if all(file.format != file_pb2.FORMAT_NX_JOURNAL for file in part.files):
            (self.path / PART_FILES[file_pb2.FORMAT_NX_JOURNAL]).unlink(missing_ok=True)
        for file in part.files:
            name = PART_FILES[file.format].format(view=Path(file.view).name)
            write_whole(self.path / name, file.data)

    def update_status(self, **fields: object) -> None:
        self._status |= fields
        self._write_json("status.json", self._status)

    def write_error(self, **fields: object) -> None:
        self._write_json("error.json", {"format_version": FORMAT_VERSION, **fields})

    def trace(self, event: str, **fields: object) -> None:
        line = for_models.text({"time": now(), "event": event, **fields})
        # Some readers also end a line at these, which JSON need not escape.
        line = re.sub("[\x85\u2028\u2029]", lambda found: json.dumps(found[0])[1:-1], line)
        with (self.path / "trace.jsonl").open("ab") as trace:
            trace.write(self._bytes(line))

    def _write_json(self, name: str, value: Json) -> None:
        self._write(name, json.dumps(value, ensure_ascii=False, indent=2))

    def _write(self, name: str, text: str) -> None:
        write_whole(self.path / name, self._bytes(text))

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

"""Reads the run that `--from` names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from mechc.design.environment import Key
from mechc.design.run_folder import FORMAT_VERSION
from mechc.design.user_files import read_object, read_text
from mechc.errors import IntentRejected
from mechc.messages import Json, canonical, parsed
from mechc.v1.intent_pb2 import Intent


@dataclass(frozen=True)
class EarlierRun:
    name: str
    request: str
    intent: Json
    assumptions: list[str]
    needs_migration: bool

    @classmethod
    def read(cls, folder: Path, key: Key) -> Self:
        if not folder.is_dir():
            raise ValueError(f"{folder} is not a run's folder")
        status = _status(folder / "status.json")
        path = folder / "intent.json"
        given = read_object(path)
        try:
            parsed(given, Intent, "intent", IntentRejected)
        except IntentRejected as error:
            raise ValueError(f"{path} is not an Intent: {error}") from None
        lines = [line.strip() for line in read_text(folder / "prompt.txt").splitlines()]
        return cls(
            folder.resolve().name,
            key.hidden_in("\n".join(filter(None, lines))),
            key.hidden_in_json(canonical(given, Intent.DESCRIPTOR, "intent")),
            key.hidden_in_json(status.get("assumptions", [])),
            needs_migration="rewritten" not in status,  # The first release lacks this key.
        )


def _status(path: Path) -> Json:
    status = read_object(path) if path.exists() else {"format_version": FORMAT_VERSION}
    if (version := status.get("format_version")) != FORMAT_VERSION:
        raise ValueError(
            f"{path} has format_version {repr(version)[:64]}, "
            f"but this release reads only {FORMAT_VERSION}"
        )
    assumptions: object = status.get("assumptions", [])
    if not isinstance(assumptions, list) or not all(isinstance(a, str) for a in assumptions):
        raise ValueError(f"the assumptions in {path} must be a list of strings")
    return status

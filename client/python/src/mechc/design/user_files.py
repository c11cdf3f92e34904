"""Reads the files that a person may have edited: `.env`, and those of an earlier run."""

import json
from pathlib import Path

from mechc.messages import Json
from mechc.typing_mistakes import mistake_in_json

MOST_BYTES = 4 * 2**20


def read_text(path: Path) -> str:
    try:
        if path.exists() and not (path.is_file() and path.stat().st_size <= MOST_BYTES):
            raise ValueError(f"{path} must be a file of at most {MOST_BYTES} bytes")
        text = path.read_text("utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        return text
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as that") from None
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None


def read_object(path: Path) -> Json:
    text = read_text(path)
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"{path} cannot be read as JSON: {mistake_in_json(error)}") from None
    except (RecursionError, ValueError) as error:
        raise ValueError(f"{path} cannot be read as JSON: {error}") from None
    if not isinstance(value, dict):
        raise ValueError(f"{path} must hold a JSON object")
    return value


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise ValueError(f"{key[:64]!r} is given twice in one object")
        result[key] = value
    return result

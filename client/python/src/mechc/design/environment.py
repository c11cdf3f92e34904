"""Reads the API key and the settings from the environment or from `.env`."""

import io
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from mechc.design.user_files import read_text

KEY = "ANTHROPIC_API_KEY"
BASE_URL = "ANTHROPIC_BASE_URL"

_SHORTEST_SECRET = 8  # A mock server's key may be "x", and hiding that would damage all text.


@dataclass(frozen=True)
class Key:
    value: str = field(repr=False)

    def hidden_in(self, text: str) -> str:
        return text.replace(self.value, "[key]") if len(self.value) >= _SHORTEST_SECRET else text

    def hidden_in_json(self, value: object) -> Any:
        """Hides the key. Raises ValueError for what JSON cannot hold, such as NaN."""
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
        return json.loads(self.hidden_in(text).encode())


def load_dotenv() -> set[str]:
    """Copies our variables from `.env` where the environment lacks them. Returns their names."""
    path = Path(".env")
    if not path.is_file():  # A virtual environment's folder is often called .env too.
        return set()
    given = dotenv_values(stream=io.StringIO(read_text(path)), interpolate=False)
    taken = {
        name.upper(): value.strip()
        for name, value in given.items()
        if value and _is_ours(name.upper()) and not variable(name.upper())
    }
    os.environ.update(taken)
    return set(taken)


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _is_ours(name: str) -> bool:
    return name in (KEY, BASE_URL) or name.startswith("MECHC_")

"""Chooses the model, the URL of its API and the key."""

import re
from argparse import Namespace
from dataclasses import dataclass
from urllib.parse import urlsplit

from mechc.design.environment import BASE_URL, KEY, Key, variable
from mechc.design.options import DEFAULT_MODEL

_ANTHROPIC = "https://api.anthropic.com"


class NoKey(Exception):
    pass


@dataclass(frozen=True)
class ModelSettings:
    key: Key
    name: str
    base_url: str
    timeout: float
    retries: int
    token_budget: int


def model_settings(options: Namespace, key: Key, from_dotenv: set[str]) -> ModelSettings:
    if not key.value:
        raise NoKey(f"there is no key; set {KEY} in the environment or in ./.env")
    if not re.fullmatch(r"[!#-\[\]-~]+", key.value):
        raise NoKey(f"{KEY} holds a space, a quote, a backslash or a letter that is not ASCII")
    # Otherwise a .env file in a stranger's folder could send the user's key to that stranger.
    if BASE_URL in from_dotenv and KEY not in from_dotenv and not options.base_url:
        raise ValueError(
            f"./.env sets {BASE_URL}, but the key comes from the environment; "
            "to send it there, give that URL as --base-url"
        )
    base_url = (options.base_url or variable(BASE_URL) or _ANTHROPIC).strip()
    address = urlsplit(base_url)
    if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
        raise ValueError("the base URL must be http://HOST or https://HOST, with any port and path")
    name = options.model or variable("MECHC_MODEL") or DEFAULT_MODEL
    return ModelSettings(
        key, name, base_url, options.model_timeout, options.retries, options.token_budget
    )

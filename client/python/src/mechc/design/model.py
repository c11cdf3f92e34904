"""Sends requests to the Messages API, within the run's budget of tokens."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import anthropic
from jsonschema import Draft202012Validator

from mechc.design import interrupts, terminal
from mechc.design.endings import Outcome, Stop
from mechc.design.model_settings import ModelSettings
from mechc.design.run_folder import RunFolder
from mechc.design.tokens import KINDS, LEAST_TOKENS, no_tokens
from mechc.messages import Json

_LONGEST_PAUSE_S = 120
_MOST_DEPTH = 64


def _having(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


# Replies are validated here, because the SDK does not check them and a gateway may send anything.
_TEXT = {"type": "string"}
_BLOCK = _having(type=_TEXT) | {
    "allOf": [
        {"if": _having(type={"const": kind}), "then": _having(**fields)}
        for kind, fields in {
            "text": {"text": _TEXT},
            "tool_use": {"id": _TEXT, "name": _TEXT, "input": {"type": "object"}},
        }.items()
    ]
}
_COUNTS = {name: {"type": ["integer", "null"], "minimum": 0} for name in KINDS.values()}
_REPLY = Draft202012Validator(
    _having(
        content={"type": "array", "items": _BLOCK},
        stop_reason={"type": ["string", "null"]},
        usage=_having(**_COUNTS) | {"required": ["input_tokens", "output_tokens"]},
    )
)


class Model:
    def __init__(self, settings: ModelSettings, folder: RunFolder) -> None:
        self._settings = settings
        self._folder = folder
        self._spent = no_tokens()
        self._client = anthropic.Anthropic(
            api_key=settings.key.value,
            base_url=settings.base_url,
            max_retries=settings.retries,
            middleware=[self._watch],
        )

    def close(self) -> None:
        self._client.close()

    def reply(self, most_tokens: int, **request: Any) -> Json | None:
        """Returns the model's reply, or None if what came back is not a valid message."""
        budget, spent = self._settings.token_budget, self._spent["total"]
        if budget - spent < LEAST_TOKENS:
            message = f"{spent} tokens of a budget of {budget} are spent; see --token-budget"
            raise Stop(Outcome.PLANNING_FAILED, "BUDGET_SPENT", message)
        response = self._send(max_tokens=min(most_tokens, budget - spent), **request)
        try:
            reply: Json = self._settings.key.hidden_in_json(response.json())
            if _depth(reply) > _MOST_DEPTH or not _REPLY.is_valid(reply):
                return None
        except (RecursionError, ValueError):
            return None
        for ours, theirs in KINDS.items():
            count = int(reply["usage"].get(theirs) or 0)
            self._spent[ours] += count
            self._spent["total"] += count
        self._folder.update_status(tokens=self._spent)
        return reply

    def _send(self, **request: Any) -> anthropic.APIResponse[Any]:
        create = self._client.messages.with_raw_response.create
        try:
            with interrupts.waiting():
                response: anthropic.APIResponse[Any] = create(
                    model=self._settings.name, timeout=self._settings.timeout, **request
                )
                return response
        except anthropic.APIConnectionError as error:
            message = f"cannot reach the model's API: {error.__cause__ or error}"
            raise Stop(Outcome.PLANNING_FAILED, "MODEL_UNREACHABLE", message) from None
        except anthropic.APIStatusError as error:
            said = self._settings.key.hidden_in(str(error.api_message or error.message))[:500]
            message = f"the model's API answered {error.status_code}: {said}"
            details = {"http_status": error.status_code, "request_id": error.request_id}
            raise Stop(Outcome.PLANNING_FAILED, "MODEL_ERROR", message, details) from None

    def _watch(
        self, request: anthropic.APIRequest, send: anthropic.CallNext
    ) -> anthropic.APIResponse[Any]:
        """Reports each of the SDK's failed attempts, which it would otherwise retry in silence."""
        try:
            response = send(request)
        except anthropic.APITimeoutError:
            # There is no retry, because a lost reply may be billed but cannot be counted.
            message = f"the model gave no reply in {self._settings.timeout:g} s"
            raise Stop(Outcome.TIMED_OUT, "MODEL_TIMED_OUT", message) from None
        except anthropic.APIConnectionError:
            self._folder.trace("http_error", http_status=None, retry_after_s=0)
            terminal.say("The connection to the model's API failed.")
            raise
        if response.status_code >= 400:
            pause = _pause_s(response.headers)
            self._folder.trace("http_error", http_status=response.status_code, retry_after_s=pause)
            terminal.say(f"The model's API answered {response.status_code}.")
            if pause > _LONGEST_PAUSE_S:  # The SDK would obey even a pause of days.
                terminal.say(f"It asks for a pause of {pause:.0f} s, so it is not tried again.")
                response.headers["x-should-retry"] = "false"
        return response


def _pause_s(headers: Mapping[str, str]) -> float:
    """Returns the pause that the headers ask for, in any of the forms that the SDK obeys."""
    asked = headers.get("retry-after", "")
    forms: list[Callable[[], float]] = [
        lambda: float(headers.get("retry-after-ms", "")) / 1000,
        lambda: float(asked),
        lambda: parsedate_to_datetime(asked).timestamp() - time.time(),
    ]
    for form in forms:
        with suppress(ValueError):
            return min(max(0, form()), 1e9)  # It is capped because JSON has no infinity.
    return 0


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0

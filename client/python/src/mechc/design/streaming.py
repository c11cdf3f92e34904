"""Reads one streamed reply of the Messages API, and checks that it is a whole, valid message."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import anthropic
import httpx2
from anthropic.lib.streaming import MessageStream
from jsonschema import Draft202012Validator

from mechc.design.environment import Key
from mechc.design.tokens import KINDS
from mechc.messages import Json

CUT_OFF = ("max_tokens", "model_context_window_exceeded")

_MOST_DEPTH = 64
# The SDK does not check events, so a malformed one fails wherever it is first used.
_MALFORMED = (AssertionError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


def _having(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


# Replies are validated here, because a gateway may send anything.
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
_USAGE = _having(**_COUNTS) | {"required": ["input_tokens", "output_tokens"]}
_REPLY = _having(
    content={"type": "array", "items": _BLOCK},
    stop_reason={"type": ["string", "null"]},
    usage=_USAGE,
)


def whole_reply(stream: MessageStream[Any], deadline: float, key: Key) -> Json | None:
    """Returns the message with the key hidden, or None if it is not valid.

    Raises the SDK's errors for a stream that breaks, or that passes `deadline` in monotonic time.
    """
    response = stream.response
    if "text/event-stream" not in response.headers.get("content-type", "").lower():
        return None
    response.stream = _Until(deadline, response.stream)
    inputs: dict[int, str] = defaultdict(str)
    try:
        for event in stream:
            if event.type == "content_block_delta" and event.delta.type == "input_json_delta":
                inputs[event.index] += event.delta.partial_json
            if event.type == "message_stop":
                break
        else:
            message = "the stream ended before the reply did"
            raise anthropic.APIConnectionError(message=message, request=response.request)
        # The key is hidden only now, since it may have come in several pieces.
        reply: Json = key.hidden_in_json(stream.current_message_snapshot.to_dict(warnings=False))
        if _depth(reply) > _MOST_DEPTH or not Draft202012Validator(_REPLY).is_valid(reply):
            return None
        if reply["stop_reason"] not in (*CUT_OFF, "refusal"):
            for text in filter(None, inputs.values()):
                json.loads(text)  # The SDK would take half of a tool's input for the whole.
    except _MALFORMED:
        return None
    return reply


def usage_so_far(stream: MessageStream[Any]) -> Json:
    """Returns the counts of tokens that the stream has given, even if it broke or is malformed."""
    try:
        usage = stream.current_message_snapshot.usage.to_dict(warnings=False)
    except _MALFORMED:
        return {}
    return usage if Draft202012Validator(_USAGE).is_valid(usage) else {}


class _Until(httpx2.SyncByteStream):
    """Ends a body at a deadline. Pings keep a read from timing out, and the SDK hides them."""

    def __init__(self, deadline: float, body: Any) -> None:
        self._deadline = deadline
        self._body = body

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._body:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the reply is late")
            yield chunk

    def close(self) -> None:
        self._body.close()


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0

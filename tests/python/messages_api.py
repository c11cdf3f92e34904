"""A scripted stand-in for Anthropic's Messages API, on loopback.

It streams its replies, and refuses a request that breaks a rule of the API's documentation.
"""

import hashlib
import io
import itertools
import json
import re
import threading
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from anthropic.types import ToolParam
from anthropic.types.message_create_params import MessageCreateParamsStreaming
from jsonschema import Draft202012Validator
from PIL import Image

KEY = "sk-ant-api03-not-a-real-key-0123456789"
USAGE = {
    "input_tokens": 1000,
    "cache_creation_input_tokens": 200,
    "cache_read_input_tokens": 30,
    "output_tokens": 4,
}
THINKING = {"type": "thinking", "thinking": ""}

_ids = itertools.count()


@dataclass
class Raw:
    status: int
    body: str
    headers: dict = field(default_factory=dict)


@dataclass
class Streamed:
    """`edit` changes the message's events. Then comes "end", "drop", "silence" or "pings"."""

    message: dict
    edit: Callable = list
    then: str = "end"


def message(*content, stop_reason="end_turn", usage=USAGE):
    return {
        "id": f"msg_{next(_ids)}",
        "type": "message",
        "role": "assistant",
        "content": list(content),
        "stop_reason": stop_reason,
        "usage": usage,
    }


def words(text):
    return {"type": "text", "text": text}


def tool_use(name, **given):
    return {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name, "input": given}


def call(name, **given):
    return message(THINKING, tool_use(name, **given), stop_reason="tool_use")


def error(status, kind, text="no", **headers):
    body = {"type": "error", "error": {"type": kind, "message": text}}
    return Raw(status, json.dumps(body), {k.replace("_", "-"): v for k, v in headers.items()})


def error_event(kind, text="no"):
    return {"type": "error", "error": {"type": kind, "message": text}}


def events_of(reply):
    usage = reply["usage"]
    ending = {name: reply.get(name) for name in ("stop_reason", "stop_sequence", "stop_details")}
    empty = reply | dict.fromkeys(ending) | {"content": [], "usage": usage | {"output_tokens": 1}}
    yield {"type": "message_start", "message": empty}
    for index, block in enumerate(reply["content"]):
        start, deltas = in_pieces(block)
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "ping"}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {
        "type": "message_delta",
        "delta": ending,
        "usage": {"output_tokens": usage["output_tokens"]},
    }
    yield {"type": "message_stop"}


def in_pieces(block):
    """Returns a block's start and its deltas, which are short enough to split the key."""

    def deltas(kind, name, text):
        size = max(16, len(text) // 200)
        return [{"type": kind, name: text[i : i + size]} for i in range(0, len(text), size)]

    if block["type"] == "text":
        return block | {"text": ""}, deltas("text_delta", "text", block["text"])
    if block["type"] == "thinking":
        signed = {"type": "signature_delta", "signature": block["signature"]}
        thought = deltas("thinking_delta", "thinking", block["thinking"])
        return THINKING | {"signature": ""}, [*thought, signed]
    nothing = {"type": "input_json_delta", "partial_json": ""}
    given = deltas("input_json_delta", "partial_json", json.dumps(block["input"]))
    return block | {"input": {}}, [nothing, *given]


def signature(request, count):
    """Returns the signature of a thinking block, which covers all that came before it."""
    before = request.get("system"), request.get("tools"), request["messages"][:count]
    return hashlib.sha256(json.dumps(before).encode()).hexdigest()


def check_request(path, headers, request):
    assert path == "/v1/messages"
    assert headers["authorization"] == f"Bearer {KEY}" or headers["x-api-key"] == KEY
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", headers["anthropic-version"])
    assert headers["content-type"] == "application/json"
    assert set(request) <= set(MessageCreateParamsStreaming.__annotations__)
    assert request["stream"] is True
    assert request["model"]
    assert 1 <= request["max_tokens"] <= 64_000
    # Current models refuse these settings, and refuse a forced tool call.
    assert not {"temperature", "top_p", "top_k"} & set(request)
    assert request["tool_choice"]["type"] in ("auto", "none")
    assert json.dumps(request).count('"cache_control":') <= 4
    for tool in request["tools"]:
        check_tool(tool)
    for block in request["system"]:
        check_block(block, ["text"])
    check_messages(request)


def check_tool(tool):
    assert set(tool) <= set(ToolParam.__annotations__)
    assert re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", tool["name"])
    assert tool["input_schema"]["type"] == "object"
    assert not {"oneOf", "anyOf", "allOf"} & set(tool["input_schema"])
    Draft202012Validator.check_schema(tool["input_schema"])


def check_messages(request):
    messages, unanswered = request["messages"], []
    assert messages[0]["role"] == messages[-1]["role"] == "user"
    for i, turn in enumerate(messages):
        assert set(turn) == {"role", "content"}
        content = turn["content"]
        assert content
        answered = [block["tool_use_id"] for block in content if block["type"] == "tool_result"]
        assert answered == unanswered
        assert all(block["type"] == "tool_result" for block in content[: len(answered)])
        unanswered = [block["id"] for block in content if block["type"] == "tool_use"]
        is_user = turn["role"] == "user"
        kinds = ["text", "image", "tool_result"] if is_user else ["text", "thinking", "tool_use"]
        assert content[-1]["type"] != "thinking"
        for block in content:
            check_block(block, kinds)
            if block["type"] == "thinking":
                assert set(block) == {"type", "thinking", "signature"}
                assert block["signature"] == signature(request, i)


def check_block(block, kinds):
    assert block["type"] in kinds
    if block["type"] == "text":
        assert block["text"].strip()
    if block["type"] == "tool_result":
        assert set(block) <= {"type", "tool_use_id", "content", "is_error"}
        assert isinstance(block["content"], str)
    if block["type"] == "image":
        assert (block["source"]["type"], block["source"]["media_type"]) == ("base64", "image/png")
        assert len(block["source"]["data"]) <= 5 * 2**20
        picture = Image.open(io.BytesIO(b64decode(block["source"]["data"], validate=True)))
        assert (picture.format, max(picture.size) <= 2000) == ("PNG", True)


class MessagesApi(ThreadingHTTPServer):
    """Each step of the script is a reply, or a function from the request to one."""

    def __init__(self, *script):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.faults = list(script), [], []
        self.is_holding, self.is_closing = threading.Event(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, failed, *_):
        self.is_closing.set()
        self.shutdown()
        self.server_close()
        if self.faults:
            raise self.faults[0]
        assert failed or not self.script, "some of the script was never asked for"

    def answer(self, path, headers, request):
        self.requests.append(request)
        try:
            check_request(path, headers, request)
            step = self.script.pop(0)
            if step == "silence":
                self.is_holding.set()
                self.is_closing.wait(120)
            reply = step(request) if callable(step) else step
        except Exception as fault:
            self.faults.append(fault)
            return error(400, "invalid_request_error", repr(fault))
        if isinstance(reply, dict):
            reply = Streamed(reply)
        if not isinstance(reply, Streamed):
            return reply
        signed = {"signature": signature(request, None)}
        content = [b | signed if b["type"] == "thinking" else b for b in reply.message["content"]]
        return replace(
            reply, message=reply.message | {"model": request["model"], "content": content}
        )


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.close_connection = True
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        reply = self.server.answer(self.path, self.headers, request)
        # For any other reply, the connection drops.
        with suppress(ConnectionError):
            if isinstance(reply, Streamed):
                self.send_stream(reply)
            elif isinstance(reply, Raw):
                self.send_raw(reply)

    def send_stream(self, reply):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream; charset=utf-8")
        self.send_header("transfer-encoding", "chunked")
        self.send_header("connection", "close")
        self.end_headers()
        for event in reply.edit(list(events_of(reply.message))):
            self.send_event(event)
        while reply.then in ("silence", "pings") and not self.server.is_closing.wait(0.1):
            if reply.then == "pings":
                self.send_event({"type": "ping"})
        if reply.then == "end":
            self.wfile.write(b"0\r\n\r\n")

    def send_event(self, event):
        data = f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    def send_raw(self, reply):
        self.send_response(reply.status)
        body = reply.body.encode()
        standard = {
            "content-type": "application/json",
            "content-length": len(body),
            "connection": "close",
        }
        for name, value in (standard | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

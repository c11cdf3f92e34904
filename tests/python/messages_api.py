"""A scripted stand-in for Anthropic's Messages API, on loopback.

It refuses a request that breaks a rule of the API's documentation, as the API would.
"""

import hashlib
import io
import itertools
import json
import re
import threading
from base64 import b64decode
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from anthropic.types import ToolParam
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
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


def signature(request, count):
    """Returns the signature of a thinking block, which covers all that came before it."""
    before = request.get("system"), request.get("tools"), request["messages"][:count]
    return hashlib.sha256(json.dumps(before).encode()).hexdigest()


def check_request(path, headers, request):
    assert path == "/v1/messages"
    assert headers["authorization"] == f"Bearer {KEY}" or headers["x-api-key"] == KEY
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", headers["anthropic-version"])
    assert headers["content-type"] == "application/json"
    assert set(request) <= set(MessageCreateParamsNonStreaming.__annotations__)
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
                assert block == THINKING | {"signature": signature(request, i)}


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
        if not isinstance(reply, dict):
            return reply
        signed = THINKING | {"signature": signature(request, None)}
        content = [signed if block == THINKING else block for block in reply["content"]]
        return Raw(200, json.dumps(reply | {"model": request["model"], "content": content}))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        reply = self.server.answer(self.path, self.headers, request)
        if not isinstance(reply, Raw):
            return  # The connection drops.
        self.send_response(reply.status)
        body = reply.body.encode()
        standard = {"content-type": "application/json", "content-length": len(body)}
        for name, value in (standard | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

"""A conversation in which each of the model's turns must be exactly one valid tool call."""

from dataclasses import dataclass
from importlib.resources import files

from mechc import for_models
from mechc.design import terminal
from mechc.design.endings import Outcome, Stop
from mechc.design.model import Model
from mechc.design.run_folder import RunFolder
from mechc.design.schema_faults import faults_of
from mechc.design.streaming import CUT_OFF
from mechc.messages import Json

PROMPTS = {"planner": "planner.v3.md", "evaluator": "evaluator.v2.md"}

_ATTEMPTS = 3
_REPLY_TOKENS = 16_000
_REPLY_TOKENS_AFTER_A_CUT = 32_000
_MOST_QUOTED = 1000


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    input: Json


def tool(name: str, description: str, schema: Json) -> Json:
    return {"name": name, "description": description, "input_schema": schema}


def text_block(text: str) -> Json:
    return {"type": "text", "text": text}


class Conversation:
    """Messages are never edited, because the model's thinking is signed over what came before."""

    def __init__(
        self, role: str, model: Model, folder: RunFolder, tools: list[Json], *facts: str
    ) -> None:
        self._role = role
        self._model = model
        self._folder = folder
        self._tools = tools
        prompt = files("mechc.design").joinpath("prompts", PROMPTS[role]).read_text("utf-8")
        self._system = [text_block(each) for each in (prompt, *facts)]
        self._system[-1]["cache_control"] = {"type": "ephemeral"}
        self._messages: list[Json] = []

    def say(self, *blocks: Json) -> None:
        self._messages.append({"role": "user", "content": list(blocks)})
        words = [{"type": "image"} if each["type"] == "image" else each for each in blocks]
        self._folder.trace("said", role=self._role, content=words)

    def answer(self, call: ToolCall, content: object, is_error: bool = False) -> None:
        self.say(_result(call, content, is_error))

    def next_call(self) -> ToolCall:
        most_tokens = _REPLY_TOKENS
        for _ in range(_ATTEMPTS):
            reply = self._next_reply(most_tokens)
            if reply is None:
                fault = "it is not a message of the Messages API"
            elif reply["stop_reason"] in CUT_OFF:
                # Half an Intent may well fit the schema, so none of it is used.
                fault, most_tokens = "it was cut off", _REPLY_TOKENS_AFTER_A_CUT
            elif isinstance(taken := self._take(reply["content"]), ToolCall):
                return taken
            else:
                fault = taken
            self._folder.trace("bad_reply", role=self._role, fault=fault)
            terminal.say(f"The {self._role}'s reply cannot be used: {fault}")
        message = f"none of the {self._role}'s {_ATTEMPTS} replies could be used; the last: {fault}"
        raise Stop(Outcome.PLANNING_FAILED, "BAD_REPLIES", message)

    def _next_reply(self, most_tokens: int) -> Json | None:
        reply = self._model.reply(
            most_tokens,
            system=self._system,
            tools=self._tools,
            # The API does not allow a tool call to be forced on a model that thinks.
            tool_choice={"type": "auto", "disable_parallel_tool_use": True},
            messages=self._messages,
        )
        if reply is None:
            return None
        kept = {
            name: reply.get(name) for name in ("stop_reason", "stop_details", "content", "usage")
        }
        self._folder.trace("reply", role=self._role, **kept)
        if reply["stop_reason"] == "refusal":
            raise _refusal(reply)
        return reply

    def _take(self, content: list[Json]) -> ToolCall | str:
        """Returns the reply's tool call. If it is not valid, tells the model and returns why."""
        # The API may send blank text, or only thinking, but rejects both if they are sent back.
        blocks = [each for each in content if each["type"] != "text" or each["text"].strip()]
        calls = [
            ToolCall(b["id"], b["name"], b["input"]) for b in blocks if b["type"] == "tool_use"
        ]
        if calls or (blocks and blocks[-1]["type"] == "text"):
            self._messages.append({"role": "assistant", "content": blocks})
        if not (faults := self._faults(calls)):
            return calls[0]
        results = [_result(call, {"faults": faults}, is_error=True) for call in calls]
        self.say(*results or [text_block(faults[0])])
        return "; ".join(faults)

    def _faults(self, calls: list[ToolCall]) -> list[str]:
        schemas = {each["name"]: each["input_schema"] for each in self._tools}
        if len(calls) != 1 or calls[0].name not in schemas:
            return [f"a reply must call exactly one of the tools {', '.join(schemas)}"]
        return faults_of(calls[0].input, schemas[calls[0].name])


def _refusal(reply: Json) -> Stop:
    """Passes on the API's reason for a refusal, or else whatever the model had said."""
    given = reply.get("stop_details")
    stated = given if isinstance(given, dict) else {}
    texts = {name: text[:_MOST_QUOTED] for name, text in stated.items() if isinstance(text, str)}
    category, explanation = texts.get("category"), texts.get("explanation")
    said = " ".join(each["text"] for each in reply["content"] if each["type"] == "text").strip()
    message = "the model refused the request"
    if category:
        message += f" ({category})"
    if why := explanation or said[:_MOST_QUOTED]:
        message += f": {why}"
    details = {"category": category, "explanation": explanation}
    return Stop(Outcome.REFUSED, "MODEL_REFUSED", message, details)


def _result(call: ToolCall, content: object, is_error: bool) -> Json:
    return {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": for_models.text(content),
        "is_error": is_error,
    }

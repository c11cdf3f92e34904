"""The planner turns a request into an Intent, and revises it after feedback."""

from collections.abc import Callable

from mechc import for_models
from mechc.design.candidate import Plan
from mechc.design.conversation import Conversation, ToolCall, text_block, tool
from mechc.design.earlier_run import EarlierRun
from mechc.design.endings import Outcome, Stop
from mechc.design.model import Model
from mechc.design.offered_schema import offered_schema
from mechc.design.run_folder import RunFolder
from mechc.for_models import record
from mechc.messages import Json
from mechc.v1.geometry_service_pb2 import ListProfilesResponse

SENTENCE = {"type": "string", "minLength": 1, "maxLength": 2000}

_ASSUME = "No answer will come. Choose the likeliest meaning, and record it as an assumption."


class Planner:
    def __init__(
        self,
        model: Model,
        folder: RunFolder,
        intent_schema: Json,
        listed: ListProfilesResponse,
        ask: Callable[[str], str] | None,
        earlier: EarlierRun | None,
    ) -> None:
        # A small change to an Intent that has features must not force the rest to be rewritten.
        has_features = bool(earlier and earlier.intent.get("features"))
        catalogue = for_models.text(for_models.catalogue(listed))
        tools = _tools(offered_schema(intent_schema, has_features), can_ask=ask is not None)
        self._conversation = Conversation(
            "planner", model, folder, tools, f"<catalogue>{catalogue}</catalogue>"
        )
        self._ask = ask
        self._earlier = earlier
        self._submission: ToolCall

    def begin(self, sentence: str) -> None:
        task: Json = {"request": sentence}
        if earlier := self._earlier:
            task["earlier"] = {
                "request": earlier.request,
                "assumptions": earlier.assumptions,
                "intent": earlier.intent,
            }
        self._conversation.say(text_block(for_models.text(task)))

    def propose(self) -> Plan:
        for _ in range(3):  # This allows a question, a second that gets no answer, and the Intent.
            call = self._conversation.next_call()
            if call.name == "submit_intent":
                self._submission = call
                return Plan(call.input["intent"], call.input.get("assumptions", []))
            if call.name == "refuse":
                raise Stop(Outcome.REFUSED, "PLANNER_REFUSED", call.input["reason"])
            ask, self._ask = self._ask, None
            answer = ask(call.input["question"]) if ask else ""
            self._conversation.answer(call, {"answer": answer} if answer else {"note": _ASSUME})
        raise Stop(Outcome.PLANNING_FAILED, "BAD_REPLIES", "the planner only asks questions")

    def give_feedback(self, feedback: Json, is_error: bool = False) -> None:
        self._conversation.answer(self._submission, feedback, is_error)


def _tools(intent_schema: Json, can_ask: bool) -> list[Json]:
    assumptions = {
        "type": "array",
        "items": SENTENCE,
        "maxItems": 50,
        "description": "Each thing that the request leaves open, and what you chose for it",
    }
    submit = tool(
        "submit_intent",
        "Builds a whole Intent, and has the part judged. If it falls short, the result is the "
        "builder's rejection, its warnings, or a reviewer's critique.",
        for_models.intent_and(intent_schema, {"assumptions": assumptions}),
    )
    refuse = tool(
        "refuse",
        "Ends the run with no part. Only for a request that is no solid part, contradicts itself, "
        "or needs a shape that an Intent cannot express.",
        record({"reason": SENTENCE}, "reason"),
    )
    ask = tool(
        "ask_user",
        "Asks the person one short question, once in a run. Only for a request whose likely "
        "meanings are clearly different parts.",
        record({"question": SENTENCE}, "question"),
    )
    return [submit, refuse, ask] if can_ask else [submit, refuse]

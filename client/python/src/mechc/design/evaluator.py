"""Judges a built part against the request. It sees no earlier round."""

from mechc import for_models
from mechc.design.candidate import Candidate, Verdict
from mechc.design.conversation import Conversation, text_block, tool
from mechc.design.model import Model
from mechc.design.planner import SENTENCE
from mechc.design.run_folder import RunFolder
from mechc.for_models import record
from mechc.messages import Json
from mechc.v1.file_pb2 import FORMAT_PNG, File

_ISSUE = record(
    {
        "problem": SENTENCE | {"description": "What was asked for, and what was built"},
        "fix": SENTENCE | {"description": "The change to the Intent that would mend it"},
        "path": {"type": "string", "description": "Where, such as steps[1].params.diameter"},
    },
    "problem",
    "fix",
)
_SCORE = {"type": "integer", "minimum": 0, "maximum": 9, "description": "9 is all but right"}
_TOOLS = [
    tool(
        "pass_part",
        "Accepts the part as what was asked for, and ends the run.",
        record({"reason": SENTENCE | {"description": "What you checked"}}, "reason"),
    ),
    tool(
        "critique_part",
        "Sends the part back to the planner, with each way in which it departs from the request.",
        record(
            {
                "issues": {"type": "array", "items": _ISSUE, "minItems": 1, "maxItems": 20},
                "score": _SCORE,
            },
            "issues",
            "score",
        ),
    ),
]


def judge(model: Model, folder: RunFolder, request: str, candidate: Candidate) -> Verdict:
    plan, part = candidate.plan, candidate.part
    evidence = {
        "request": request,
        "assumptions": plan.assumptions,
        "intent": plan.intent,
        **for_models.findings(part),
    }
    pictures = [file for file in (*part.files, *candidate.sections) if file.format == FORMAT_PNG]
    views = [block for file in pictures for block in _shown(file)]
    conversation = Conversation("evaluator", model, folder, _TOOLS)
    conversation.say(*views, text_block(for_models.text(evidence)))
    call = conversation.next_call()
    if call.name == "pass_part":
        return Verdict(10, [])
    return Verdict(int(call.input["score"]), call.input["issues"])


def _shown(view: File) -> list[Json]:
    source = {"type": "base64", "media_type": view.media_type, "data": for_models.image_data(view)}
    return [text_block(f"The {view.view} view:"), {"type": "image", "source": source}]

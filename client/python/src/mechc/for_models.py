"""Turns the service's answers into compact JSON for a language model, where every token costs."""

import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict

from google.protobuf import json_format
from google.protobuf.message import Message

from mechc.errors import Rejected
from mechc.messages import Json
from mechc.results import BuiltPart
from mechc.v1.file_pb2 import File
from mechc.v1.geometry_service_pb2 import ListProfilesResponse

_WITHOUT_STRAPS = ("plain_profiles", "standard_series", "metals")
MOST_FACES = 60
MOST_HOLES = 60
MOST_EDGES = 100


def text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def fields(message: Message) -> Json:
    """Returns the message as JSON, including the fields that are zero."""
    return json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def image_data(picture: File) -> str:
    return b64encode(picture.data).decode()


def catalogue(listed: ListProfilesResponse) -> Json:
    """Returns the strap catalogue, with the parameters of every profile stated only once."""
    whole: Json = json_format.MessageToDict(listed, preserving_proto_field_name=True)
    for name in _WITHOUT_STRAPS:
        whole.pop(name, None)
    profiles = [*whole.pop("profiles"), whole.pop("custom_profile")]
    first, *others = (profile["parameters"] for profile in profiles[:-1])
    common = [each for each in first if all(each in theirs for theirs in others)]
    for profile in profiles:
        profile["parameters"] = [each for each in profile["parameters"] if each not in common]
    return {"parameters_of_every_profile": common, "profiles": profiles, **whole}


def without_straps(listed: ListProfilesResponse) -> Json:
    """Returns the rest of the catalogue. Of each long series, it names only the two ends."""
    whole: Json = json_format.MessageToDict(listed, preserving_proto_field_name=True)
    for each in whole.get("standard_series", []):
        shapes = each.pop("shapes")
        each |= {"count": len(shapes), "first": shapes[0], "last": shapes[-1]}
    return {name: whole.get(name, []) for name in _WITHOUT_STRAPS}


def rejection(rejected: Rejected) -> Json:
    violations = [
        {name: value for name, value in asdict(each).items() if value not in (None, "", ())}
        for each in rejected.violations
    ]
    return {
        "rejected": str(rejected),
        "violations": violations,
        "omitted_count": rejected.omitted_count,
    }


def warnings(part: BuiltPart) -> list[Json]:
    return [fields(each) for each in part.warnings]


def findings(part: BuiltPart) -> Json:
    return {"report": _report(part), "warnings": warnings(part)}


def edges_of(part: BuiltPart, face_ids: Sequence[str]) -> Json:
    """Returns the edges of those faces. Each names its two faces by id, not by place."""
    ids = [face.id for face in part.report.faces]
    if unknown := [each for each in face_ids if each not in ids]:
        raise ValueError(f"the part has no face {unknown[0][:256]!r}; copy an id from its report")
    wanted = {place for place, each in enumerate(ids) if each in face_ids}
    edges = [edge for edge in part.report.edges if wanted.intersection(edge.faces)]
    shown = [fields(edge) | {"faces": [ids[i] for i in edge.faces]} for edge in edges[:MOST_EDGES]]
    return {"edges": shown, "omitted_edge_count": len(edges) - len(shown)}


def _report(part: BuiltPart) -> Json:
    """Returns the report with no edges and only some faces and holes, as there may be thousands."""
    measured = fields(part.report)
    measured["edge_count"] = len(measured.pop("edges"))
    largest_first = sorted(measured["faces"], key=lambda face: -face["area_mm2"])
    faces, face_counts = _some_of_each_step(largest_first, "made_by_path", MOST_FACES)
    holes, hole_counts = _some_of_each_step(measured["holes"], "made_by", MOST_HOLES)
    return measured | {
        "faces": [_brief(face) for face in faces],
        "omitted_face_count": len(measured["faces"]) - len(faces),
        "face_count_by_step": face_counts,
        "holes": holes,
        "omitted_hole_count": len(measured["holes"]) - len(holes),
        "hole_count_by_step": hole_counts,
    }


def _brief(face: Json) -> Json:
    """Says which step changed a face only once, and only if another step made it."""
    is_as_made = face["changed_by_path"] == face["made_by_path"]
    repeats = ("changed_by_path", "changed_by") if is_as_made else ("changed_by_path",)
    return {name: value for name, value in face.items() if name not in repeats}


def _some_of_each_step(items: list[Json], key: str, most: int) -> tuple[list[Json], dict[str, int]]:
    """Takes the first item of each step, then the second, and so on. Counts each step's items."""
    by_step: dict[str, list[Json]] = {}
    for item in items:
        by_step.setdefault(item[key], []).append(item)
    ranked = [(rank, item) for made in by_step.values() for rank, item in enumerate(made)]
    shown = [item for _, item in sorted(ranked, key=lambda each: each[0])[:most]]
    return shown, {step: len(made) for step, made in by_step.items()}


def record(properties: Json, *required: str) -> Json:
    """Returns the schema of an object that allows no other properties."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def intent_and(published: Json, others: Json, *required: str) -> Json:
    """Returns a tool's schema with an `intent`. It omits `extras`, so a model can send no code."""
    intent = {key: value for key, value in published.items() if not key.startswith("$")}
    intent["properties"] = {k: v for k, v in intent["properties"].items() if k != "extras"}
    # References are resolved from the root, so the definitions move there.
    return record({"intent": intent, **others}, "intent", *required) | {"$defs": published["$defs"]}

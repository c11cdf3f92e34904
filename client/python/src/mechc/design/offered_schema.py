"""Narrows the Intent's published schema to what the planner should write."""

import copy
import re

from mechc.messages import Json

_ID_SELECTORS = (["face"], ["edge"])


def offered_schema(published: Json, with_features: bool) -> Json:
    schema = copy.deepcopy(published)
    _drop_import(schema)
    _drop_ids(schema)
    if not with_features:
        _require_steps(schema)
    return schema


def _drop_import(schema: Json) -> None:
    """The planner has no files to import."""
    for field, kind in (("steps", "import"), ("sketches", "drawing")):
        entries = schema["properties"][field]["items"]
        entries["anyOf"] = [
            each for each in entries["anyOf"] if each["properties"]["kind"]["const"] != kind
        ]


def _drop_ids(schema: Json) -> None:
    """A part that selects a face or an edge by its id has no script."""
    for selector in (schema["$defs"]["faces"], schema["$defs"]["edges"]):
        selector["anyOf"] = [
            each for each in selector["anyOf"] if each.get("required") not in _ID_SELECTORS
        ]
        selector["description"] = re.sub(r', and \{"\w+": id\}[^.]*', "", selector["description"])


def _require_steps(schema: Json) -> None:
    """The prompt teaches only steps."""
    sentences = re.split(r"(?<=\.) ", schema["description"])
    schema["description"] = " ".join(each for each in sentences if "features" not in each)
    schema["required"] = ["steps"]
    del schema["if"], schema["else"]
    del schema["properties"]["features"], schema["properties"]["modifiers"]

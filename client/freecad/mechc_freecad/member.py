"""The object of a member, whose parameters follow the catalogue's rules until they are set."""

import json
from typing import Any

from .command import MechcError, call
from .feature import Proxy, build_shape, new_feature
from .properties import HIDDEN, OUTPUT, READ_ONLY, TYPES, give_angles_their_unit, is_same, number_in


def show_resolved(feature: Any, params: dict[str, float], given: set[str]) -> None:
    for name in feature.Resolved.keys() - given:
        is_count = feature.getTypeIdOfProperty(name) == "App::PropertyInteger"
        setattr(feature, name, round(params[name]) if is_count else float(params[name]))
    feature.Resolved = {name: repr(params[name]) for name in feature.Resolved}
    feature.Given = sorted(given)


def given_names(feature: Any) -> set[str]:
    """Returns those that are listed, have an expression, or were changed since the last shape."""
    resolved = feature.Resolved
    listed = {name.strip() for name in feature.Given} - {""}
    if unknown := sorted(listed - resolved.keys()):
        raise MechcError(f"Given has {unknown[0]}, but takes only {', '.join(resolved)}")
    bound = {path.lstrip(".") for path, _ in feature.ExpressionEngine}
    return listed | {
        name
        for name, last in resolved.items()
        if name in bound or not is_same(number_in(feature, name), float(last))
    }


class MechcMember(Proxy):
    def execute(self, feature: Any) -> None:
        given = given_names(feature)
        params = {name: number_in(feature, name) for name in given}
        request = {
            "section": {"profile": feature.Profile, "strap": feature.Strap, "params": params},
            "length_mm": number_in(feature, "length_mm"),
        }
        response = build_shape(feature, ["member", "-"], json.dumps(request))
        show_resolved(feature, response["resolved"]["params"], given)


def insert_member(document: Any, profile: str) -> Any:
    """Adds a member of the catalogue, with its defaults, and returns its object, recomputed."""
    default = call(["member", "-"], json.dumps({"section": {"profile": profile}}))
    section, catalogue = default["resolved"], call(["profiles"])
    (row,) = (each for each in catalogue["profiles"] if each["name"] == section["profile"])

    feature = new_feature(document, "MechcMember", row["name"], MechcMember())
    for kind, name, tip, flags in (
        ("String", "Profile", "This is the shape of the section.", READ_ONLY),
        ("Enumeration", "Strap", "This is the stock strap that the channels take.", 0),
        ("StringList", "Given", "These keep their values. The others follow their rules.", 0),
        ("Map", "Resolved", "These values made the present shape.", HIDDEN | OUTPUT),
    ):
        feature.addProperty(f"App::Property{kind}", name, "mechc", tip, flags)
    feature.Profile = row["name"]
    feature.Strap = [strap["name"] for strap in catalogue["straps"]]
    feature.Strap = section["strap"]
    feature.addProperty(TYPES["mm"], "length_mm", "Parameters", "This is the member's length.")
    feature.length_mm = float(default["member"]["length_mm"])
    for each in row["parameters"]:
        kind = "App::PropertyInteger" if each["whole"] else TYPES[each["unit"]]
        feature.addProperty(kind, each["name"], "Parameters", each["description"])
    give_angles_their_unit(feature)
    feature.Resolved = {each["name"]: "" for each in row["parameters"]}
    show_resolved(feature, section["params"], given=set())
    document.recompute([feature])
    return feature

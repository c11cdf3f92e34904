"""The object of a part, which keeps its Intent in the document."""

import json
import re
from pathlib import Path
from typing import Any

import FreeCAD

from .command import MechcError
from .feature import Proxy, build_shape, new_feature
from .literals import literal_in
from .properties import (
    HIDDEN,
    OUTPUT,
    READ_ONLY,
    TYPES,
    add_property,
    give_angles_their_unit,
    is_same,
    number_in,
)


def with_lower_keys(entry: Any) -> dict[str, Any]:
    """The command reads the names of fields in any case."""
    return {key.lower(): value for key, value in entry.items()}


def parsed(text: str) -> dict[str, Any]:
    try:
        intent = with_lower_keys(json.loads(text))
        intent["parameters"] = [with_lower_keys(each) for each in intent.get("parameters") or []]
        kinds = [str(with_lower_keys(each).get("kind")) for each in intent.get("steps") or []]
    except ValueError as error:
        raise MechcError(f"the Intent is not JSON: {error}") from None
    except (AttributeError, TypeError):
        raise MechcError("an Intent is an object, whose lists hold objects") from None
    if "intent" in intent:
        raise MechcError("this is a whole request; give only its intent")
    has_drawing = re.search(r'(?i)"kind"\s*:\s*"\s*drawing\s*"', text)
    if has_drawing or "import" in (re.sub("[^a-z]", "", kind.lower()) for kind in kinds):
        raise MechcError("an Intent that imports a file cannot be kept in a document")
    return intent


def declarations_of(intent: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """A planner may declare a name more than once."""
    by_name: dict[str, list[dict[str, Any]]] = {}
    for each in intent["parameters"]:
        by_name.setdefault(str(each.get("name") or ""), []).append(each)
    return by_name


class MechcPart(Proxy):
    def execute(self, feature: Any) -> None:
        """Sends only what was changed, so that the rest of the Intent means what it did."""
        intent = parsed(feature.Intent)
        declarations = declarations_of(intent)
        settings, has_new_formula = [], False
        for key, name in feature.ParameterNames.items():
            first = declarations[name][0]
            if literal := literal_in(first.get("value"), first.get("unit")):
                number = number_in(feature, key)
                if not is_same(number, literal.number):
                    settings.append(f"--set={name}={number!r}{literal.unit}")
            elif getattr(feature, key) != str(first.get("value")):
                has_new_formula = True
                for each in declarations[name]:
                    each["value"] = getattr(feature, key)

        warnings = []
        if has_new_formula and intent.pop("expect", None):
            warnings.append("expect is not checked, since a formula was changed")
        request = json.dumps(intent) if has_new_formula else feature.Intent
        response = build_shape(feature, ["part", "-", *settings], request)
        warnings += [warning["message"] for warning in response["warnings"]]
        for warning in warnings:
            if warning not in feature.Warnings:
                FreeCAD.Console.PrintWarning(f"{feature.Label}: {warning}\n")
        feature.Warnings = warnings


def add_parameter(feature: Any, name: str, declaration: dict[str, Any]) -> str:
    """Returns the name of its property. A formula stays text, which only the service works out."""
    tip = str(declaration.get("description") or name)
    if literal := literal_in(declaration.get("value"), declaration.get("unit")):
        key = add_property(feature, TYPES[literal.unit], name, "Parameters", tip)
        setattr(feature, key, literal.number)
    else:
        key = add_property(feature, "App::PropertyString", name, "Formulas", tip)
        setattr(feature, key, str(declaration.get("value")))
    return key


def insert_part(document: Any, path: str | Path) -> Any:
    """Adds the Intent in this file to the document, and returns its object, recomputed."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise MechcError(f"cannot read {path}: {error}") from None
    intent = parsed(text)
    label = str(intent.get("name") or Path(path).stem)
    feature = new_feature(document, "MechcPart", label, MechcPart())
    for kind, name, tip, flags in (
        ("String", "Intent", "This is the Intent as it was inserted.", READ_ONLY),
        ("Map", "ParameterNames", "This gives the parameter that each property sets.", HIDDEN),
        ("StringList", "Warnings", "These came with the present shape.", READ_ONLY | OUTPUT),
    ):
        feature.addProperty(f"App::Property{kind}", name, "mechc", tip, flags)
    feature.Intent = text
    feature.ParameterNames = {
        add_parameter(feature, name, first): name
        for name, (first, *_) in declarations_of(intent).items()
    }
    give_angles_their_unit(feature)
    document.recompute([feature])
    return feature

"""The properties that hold parameters."""

import math
import re
from typing import Any

import FreeCAD

READ_ONLY, HIDDEN, OUTPUT = 1, 4, 8
# A Length would turn a negative number into 0 in silence, and an Angle would turn 720 into 360.
TYPES = {"mm": "App::PropertyDistance", "deg": "App::PropertyQuantity", "": "App::PropertyFloat"}


def give_angles_their_unit(feature: Any) -> None:
    """A Quantity starts with no unit, and a document does not save the one that it is given."""
    for name in feature.PropertiesList:
        is_quantity = feature.getTypeIdOfProperty(name) == TYPES["deg"]
        if is_quantity and feature.getGroupOfProperty(name) == "Parameters":
            setattr(feature, name, FreeCAD.Units.Angle)


def add_property(feature: Any, kind: str, wanted: str, group: str, tip: str) -> str:
    """Returns its name, which is the nearest to `wanted` that FreeCAD's expressions can spell."""
    name = re.sub(r"\W", "_", wanted, flags=re.ASCII)
    if not name[:1].isalpha():
        name = "p" + name
    while hasattr(feature, name) or not is_spellable(feature, name):
        name += "_"
    feature.addProperty(kind, name, group, tip)
    return name


def is_spellable(feature: Any, name: str) -> bool:
    """An expression reads some names, such as h and pi, as a unit or a constant."""
    feature.addProperty("App::PropertyFloat", name)
    try:
        feature.evalExpression(f"{feature.Name}.{name}")
    except (FreeCAD.Base.FreeCADError, FreeCAD.Base.ParserError):
        return False
    finally:
        feature.removeProperty(name)
    return True


def number_in(feature: Any, name: str) -> float:
    """Returns it in mm or degrees."""
    value = getattr(feature, name)
    return float(getattr(value, "Value", value))


def is_same(one: float, other: float) -> bool:
    """A saved document may lose a number's last digit."""
    return math.isclose(one, other, rel_tol=1e-13, abs_tol=1e-15)

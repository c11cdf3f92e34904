"""What a part's object and a member's have in common."""

import tempfile
from pathlib import Path
from typing import Any

import FreeCAD
import Part

from .command import call
from .properties import give_angles_their_unit


class Proxy:
    """All state is in the object's properties, so FreeCAD saves it and can undo it."""

    def dumps(self) -> None:
        return None

    def loads(self, state: None) -> None:
        return None

    def onDocumentRestored(self, feature: Any) -> None:
        give_angles_their_unit(feature)
        show(feature)


def show(feature: Any) -> None:
    """FreeCAD draws a scripted object only once its view has a proxy, of any value."""
    if FreeCAD.GuiUp and feature.ViewObject.Proxy is None:
        feature.ViewObject.Proxy = 0


def new_feature(document: Any, name: str, label: str, proxy: Proxy) -> Any:
    feature = document.addObject("Part::FeaturePython", name)
    feature.Label = label
    feature.Proxy = proxy
    show(feature)
    return feature


def build_shape(feature: Any, arguments: list[str], request: str) -> Any:
    """Gives the object its new shape, and returns the response. A failure leaves the old shape."""
    with tempfile.TemporaryDirectory(prefix="mechc-") as folder:
        path = str(Path(folder, "shape.step"))
        response = call([*arguments, "--output", path], request)
        # The object's Placement replaces that of its shape, so the solids go in a compound.
        shape = Part.makeCompound(Part.read(path).Solids)
    shape.Placement = feature.Placement
    feature.Shape = shape
    return response

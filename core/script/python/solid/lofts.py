# Lofts through sketches.

import build123d as bd
from OCP.BRepFill import BRepFill_CompatibleWires
from OCP.BRepOffsetAPI import BRepOffsetAPI_ThruSections

from .body import Body
from .kernel_collections import new_collection


def paired_outlines(sections: list[bd.Face]) -> list[bd.Wire]:
    """Returns the outlines, turned and split for the least twist, as mechc pairs their sides."""
    given = new_collection("Sequence_TopoDS_Shape")
    for section in sections:
        given.Append(section.outer_wire().wrapped)
    paired = BRepFill_CompatibleWires(given)
    paired.SetPercent(0.01)  # A split within this share of a side from a corner goes to the corner.
    paired.Perform()
    return [bd.Wire.cast(paired.Shape().Value(i + 1)) for i in range(len(sections))]


def make_loft(sections: list[bd.Face], ruled: bool = False) -> Body:
    skin = BRepOffsetAPI_ThruSections(isSolid=True, ruled=ruled)
    skin.CheckCompatibility(False)
    for outline in paired_outlines(sections):
        skin.AddWire(outline.wrapped)
    return bd.Solid(bd.Solid.cast(skin.Shape()).wrapped)

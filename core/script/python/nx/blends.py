# Edge blends and chamfers.

import NXOpen
import NXOpen.Features

from .bodies import Solid
from .edges import chosen_edges
from .formulas import Number, formula
from .session import TOLERANCE, Journal, collector, commit


def tangent_chains(edges: "list[NXOpen.Edge]") -> NXOpen.ScCollector:
    factory = Journal.part.ScRuleFactory
    return collector([factory.CreateRuleEdgeMultipleSeedTangent(edges, 0.5, True)])


def edge_blend(name: str, solid: Solid, radius: Number, tags: "set[int]") -> None:
    for edges in chosen_edges(name, solid, tags):
        builder = Journal.part.Features.CreateEdgeBlendBuilder(NXOpen.Features.Feature.Null)
        builder.Tolerance = TOLERANCE
        builder.AddChainset(tangent_chains(edges), formula(radius).text)
        commit(name, builder)


def chamfer(name: str, solid: Solid, distance: Number, tags: "set[int]") -> None:
    for edges in chosen_edges(name, solid, tags):
        builder = Journal.part.Features.CreateChamferBuilder(NXOpen.Features.Feature.Null)
        builder.Option = NXOpen.Features.ChamferBuilder.ChamferOption.SymmetricOffsets
        builder.Method = NXOpen.Features.ChamferBuilder.OffsetMethod.EdgesAlongFaces
        builder.FirstOffset = formula(distance).text
        builder.Tolerance = TOLERANCE
        builder.SmartCollector = tangent_chains(edges)
        commit(name, builder)

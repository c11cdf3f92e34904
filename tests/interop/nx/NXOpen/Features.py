"""The names a journal may use from NXOpen.Features."""

from ._collections import (
    AssociativeArc,
    AssociativeLine,
    BooleanFeature,
    DeleteBody,
    PatternGeometry,
    Sphere,
)
from ._features import (
    AssociativeArcBuilder,
    AssociativeLineBuilder,
    BlockFeatureBuilder,
    CylinderBuilder,
    SphereBuilder,
    ThroughCurvesBuilder,
)
from ._model import Feature, FeatureBuilder
from ._operations import ChamferBuilder

__all__ = [
    "AssociativeArc",
    "AssociativeArcBuilder",
    "AssociativeLine",
    "AssociativeLineBuilder",
    "BlockFeatureBuilder",
    "BooleanFeature",
    "ChamferBuilder",
    "CylinderBuilder",
    "DeleteBody",
    "Feature",
    "FeatureBuilder",
    "PatternGeometry",
    "Sphere",
    "SphereBuilder",
    "ThroughCurvesBuilder",
]

"""Where builders come from. Each takes the null of its own class, for a new feature."""

from . import _features, _operations
from ._model import Feature
from ._strict import Strict, typed_null


def feature_class(name):
    return type(name, (), {"Null": typed_null()})


AssociativeArc = feature_class("AssociativeArc")
AssociativeLine = feature_class("AssociativeLine")
BooleanFeature = feature_class("BooleanFeature")
DeleteBody = feature_class("DeleteBody")
PatternGeometry = feature_class("PatternGeometry")
Sphere = feature_class("Sphere")


def creator(builder, feature=Feature):
    def create(self, feature_to_edit: type(feature.Null)):
        return builder(self._model)

    return create


class Builders(Strict):
    def __init__(self, model):
        self._model = model


class BaseFeatureCollection(Builders):
    CreateAssociativeArcBuilder = creator(_features.AssociativeArcBuilder, AssociativeArc)
    CreateAssociativeLineBuilder = creator(_features.AssociativeLineBuilder, AssociativeLine)


class FeatureCollection(Builders):
    CreateBlockFeatureBuilder = creator(_features.BlockFeatureBuilder)
    CreateBooleanBuilderUsingCollector = creator(_operations.BooleanBuilder, BooleanFeature)
    CreateChamferBuilder = creator(_operations.ChamferBuilder)
    CreateCylinderBuilder = creator(_features.CylinderBuilder)
    CreateDeleteBodyBuilder = creator(_operations.DeleteBodyBuilder, DeleteBody)
    CreateEdgeBlendBuilder = creator(_operations.EdgeBlendBuilder)
    CreateExtrudeBuilder = creator(_features.ExtrudeBuilder)
    CreatePatternGeometryBuilder = creator(_operations.PatternGeometryBuilder, PatternGeometry)
    CreateRevolveBuilder = creator(_features.RevolveBuilder)
    CreateShellBuilder = creator(_operations.ShellBuilder)
    CreateSphereBuilder = creator(_features.SphereBuilder, Sphere)
    CreateThroughCurvesBuilder = creator(_features.ThroughCurvesBuilder)

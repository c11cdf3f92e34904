"""The names a journal may use from NXOpen.GeometricUtilities."""

from ._features import BooleanOperation
from ._operations import PatternDefinition, PatternSpacing

__all__ = ["BooleanOperation", "PatternDefinition", "PatternSpacing"]

"""Measures volume by OpenCASCADE's Gauss-Kronrod rule, which is accurate on freeform faces."""

from OCP.BRepGProp import BRepGProp
from OCP.GProp import GProp_GProps


def exact_volume(shape):
    total = 0
    for solid in shape.solids():
        properties = GProp_GProps()
        BRepGProp.VolumePropertiesGK_s(solid.wrapped, properties, 1e-7, IsUseSpan=True)
        total += properties.Mass()
    return total

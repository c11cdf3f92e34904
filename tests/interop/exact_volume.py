"""Measures volume by OpenCASCADE's Gauss-Kronrod rule, which is accurate on freeform faces."""

import build123d as bd
from OCP.BRepGProp import BRepGProp_Domain, BRepGProp_Face, BRepGProp_VinertGK


def exact_volume(shape):
    """Sums a cone over each face. The rule never settles on a face whose plane holds the apex."""
    box = shape.bounding_box(optimal=False)
    apex = (box.center() + bd.Vector(0.2719, -0.3271, 0.1931) * box.diagonal).to_pnt()
    faces = [face.wrapped for solid in shape.solids() for face in solid.faces()]
    return sum(
        BRepGProp_VinertGK(BRepGProp_Face(face, True), BRepGProp_Domain(face), apex, 1e-7).Mass()
        for face in faces
    )

"""Runs the same analysis in sectionproperties, for comparison."""

import numpy as np
import shapely
from drawings import ANGLE, U_CHANNEL
from harness import ALL_PROFILES
from sectionproperties.analysis import Section
from sectionproperties.pre import Geometry
from shapes import polygon

SECTIONS = {
    **{name: {"profile": name} for name in ALL_PROFILES},
    "channel": {"custom": U_CHANNEL},
    "angle": {"custom": ANGLE},
}


def solved(region, pieces):
    """Solves the region on a mesh whose elements have at most 1 / `pieces` of its area."""
    geometry = Geometry(region)
    geometry.create_mesh(region.area / pieces)
    section = Section(geometry)
    section.calculate_geometric_properties()
    section.calculate_warping_properties()
    return section


def graded(ring):
    """Adds a point near each sharp inside corner, so that the mesher refines toward it."""
    points = np.array(ring.coords)[:-1] @ [1, 1j]
    result = []
    for before, at, after in zip(np.roll(points, 1), points, np.roll(points, -1), strict=True):
        result.append(at)
        if np.angle((after - at) / (at - before)) < -1:
            result.append(at + 0.004 * (after - at) / abs(after - at))
    return [(point.real, point.imag) for point in result]


def on_a_fine_mesh(outline):
    outer, *holes = map(graded, shapely.get_rings(polygon(outline, 3e-4)))
    return solved(shapely.Polygon(outer, holes), 1000)

"""Runs the same analysis in sectionproperties, for comparison."""

import numpy as np
import shapely
from drawings import ANGLE, U_CHANNEL
from harness import ALL_PROFILES
from sectionproperties.analysis import Section
from sectionproperties.pre import Geometry, Material
from shapes import polygon, xy

SECTIONS = {
    **{name: {"profile": name} for name in ALL_PROFILES},
    "channel": {"custom": U_CHANNEL},
    "angle": {"custom": ANGLE},
}
PEER_NAMES = {
    "axial_n": "n",
    "shear_x_n": "vx",
    "shear_y_n": "vy",
    "moment_x_n_mm": "mxx",
    "moment_y_n_mm": "myy",
    "torque_n_mm": "mzz",
}


def mixed_loads(area, radius, torsion_constant):
    """Returns all six loads, each of which causes stresses of about the same size."""
    sizes = [area, 0.6 * area, 1.3 * area, area * radius, 0.3 * area * radius]
    return dict(zip(PEER_NAMES, [*sizes, 2 * torsion_constant / radius], strict=True))


def loads_for(built):
    report = built.report
    radius = ((report.ixx_mm4 + report.iyy_mm4) / report.section_area_mm2) ** 0.5
    return mixed_loads(report.section_area_mm2, radius, built.analysis.torsion_constant_mm4)


def material(name, modulus=1, poisson=0, strength=1):
    return Material(name, modulus, poisson, strength, 1, "w")


def meshed(geometry, pieces):
    """Solves the geometry on a mesh whose elements have at most 1 / `pieces` of its area."""
    geometry.create_mesh(geometry.calculate_area() / pieces)
    section = Section(geometry)
    section.calculate_geometric_properties()
    section.calculate_warping_properties()
    return section


def solved(region, pieces):
    return meshed(Geometry(region), pieces)


def graded(ring, stresses=None):
    """Adds a point near each sharp inside corner, so that the mesher refines toward it, and
    points close together near the places of these stresses."""
    points = np.array(ring.coords)[:-1] @ [1, 1j]
    result = []
    for before, at, after in zip(np.roll(points, 1), points, np.roll(points, -1), strict=True):
        length, way = abs(after - at), (after - at) / abs(after - at)
        stops = [0.004] if np.angle(way / (at - before)) < -1 else []
        if stresses and (reach := stresses.corner_distance_mm):
            # A sharp corner may be at either end, and has a point at just our distance from it.
            half = np.arange(reach / 10, length / 2 - reach / 40, reach / 10)
            even = np.concatenate([half, length - half])
            for place in (stresses.max_von_mises_at, stresses.max_shear_at):
                stops += list(even[abs(at + way * even - xy(place)) < 1.5 * reach])
        result += [at + way * stop for stop in sorted({0, *stops})]
    return [(point.real, point.imag) for point in result]


def fine_polygon(outline, stresses=None):
    outer, *holes = (graded(ring, stresses) for ring in shapely.get_rings(polygon(outline, 3e-4)))
    return shapely.Polygon(outer, holes)


def on_a_fine_mesh(outline, stresses=None):
    return solved(fine_polygon(outline, stresses), 1000)


def greatest_stresses(peer, loads, ours):
    """Returns each material's greatest von Mises, shear and normal stress at the peer's nodes. The
    first two are beyond our distance from the sharp corners."""
    nodes = peer.mesh["vertices"] @ [1, 1j]
    counts = np.ones(len(nodes), bool)
    for corner in ours.sharp_corners:
        counts &= abs(nodes - xy(corner)) > ours.corner_distance_mm * (1 - 1e-9)
    found = peer.calculate_stress(**{PEER_NAMES[name]: load for name, load in loads.items()})
    return {
        one["material"]: (
            max(one["sig_vm"][counts].max(), abs(one["sig_zz"]).max()),
            one["sig_zxy"][counts].max(),
            max(one["sig_zz"], key=abs),
        )
        for one in found.get_stress()
    }
